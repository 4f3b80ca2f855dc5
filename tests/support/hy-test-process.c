#include "hy-test-process.h"

#include <sys/resource.h>

#define DEFAULT_CPU_SECONDS 60
#define DEFAULT_MEGABYTES 4000

/* A sanitizer reserves terabytes of addresses, so it has to watch the memory itself. It also makes the
 * program several times as slow and as large. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define IS_SANITIZED TRUE
#else
#define IS_SANITIZED FALSE
#endif
#define SANITIZER_COST 5
#define SANITIZER_MEGABYTES 400

static void set_cap(int resource, rlim_t cap) {
  setrlimit(resource, &(struct rlimit){cap, cap});
}

static void set_caps(gpointer data) {
  const HyLaunch *launch = data;
  set_cap(RLIMIT_CORE, 0);
  set_cap(RLIMIT_CPU, (rlim_t)launch->cpu_seconds * (IS_SANITIZED ? SANITIZER_COST : 1));
  if (!IS_SANITIZED)
    set_cap(RLIMIT_AS, (rlim_t)launch->megabytes * 1000 * 1000);
  if (launch->file_bytes)
    set_cap(RLIMIT_FSIZE, launch->file_bytes);
}

/* A cap on the address space would count what a graphics driver only reserves. */
void hy_process_cap_self(guint cpu_seconds, guint megabytes) {
  set_cap(RLIMIT_CPU, (rlim_t)cpu_seconds * (IS_SANITIZED ? SANITIZER_COST : 1));
  if (!IS_SANITIZED)
    set_cap(RLIMIT_DATA, (rlim_t)megabytes * 1000 * 1000);
}

/* A sanitizer's own exit status is 1, which a test may be expecting. */
static void set_sanitizer_options(GSubprocessLauncher *launcher, const HyLaunch *launch) {
  g_autofree char *options = g_strdup_printf("exitcode=99:allocator_may_return_null=1:hard_rss_limit_mb=%u",
                                             SANITIZER_MEGABYTES + SANITIZER_COST * launch->megabytes);
  g_subprocess_launcher_setenv(launcher, "ASAN_OPTIONS", options, TRUE);
  g_subprocess_launcher_setenv(launcher, "UBSAN_OPTIONS", "exitcode=99:print_stacktrace=1", TRUE);
}

GSubprocess *hy_process_start(const HyLaunch *launch, const char *const *argv) {
  HyLaunch settings = launch ? *launch : (HyLaunch){0};
  settings.cpu_seconds = settings.cpu_seconds ? settings.cpu_seconds : DEFAULT_CPU_SECONDS;
  settings.megabytes = settings.megabytes ? settings.megabytes : DEFAULT_MEGABYTES;
  g_autoptr(GSubprocessLauncher) launcher =
      g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_subprocess_launcher_set_child_setup(launcher, set_caps, &settings, NULL);
  g_subprocess_launcher_set_cwd(launcher, settings.folder);
  set_sanitizer_options(launcher, &settings);
  for (const char *const *entry = settings.environment; entry && *entry; entry++) {
    g_auto(GStrv) sides = g_strsplit(*entry, "=", 2);
    g_subprocess_launcher_setenv(launcher, sides[0], sides[1], TRUE);
  }
  g_autoptr(GError) error = NULL;
  GSubprocess *process = g_subprocess_launcher_spawnv(launcher, argv, &error);
  g_assert_no_error(error);
  return process;
}

static char *take_text(GBytes *bytes) {
  gsize size;
  g_autofree char *data = g_bytes_unref_to_data(bytes, &size);
  return size ? g_strndup(data, size) : g_strdup("");
}

HyFinished *hy_process_finish(GSubprocess *process) {
  GBytes *out, *err;
  g_autoptr(GError) error = NULL;
  g_subprocess_communicate(process, NULL, NULL, &out, &err, &error);
  g_assert_no_error(error);
  HyFinished *finished = g_new(HyFinished, 1);
  finished->status = g_subprocess_get_if_exited(process) ? g_subprocess_get_exit_status(process)
                                                         : -g_subprocess_get_term_sig(process);
  finished->out = take_text(out);
  finished->err = take_text(err);
  g_object_unref(process);
  return finished;
}

void hy_finished_free(HyFinished *finished) {
  g_free(finished->out);
  g_free(finished->err);
  g_free(finished);
}

const char *hy_cli_path(void) {
  const char *path = g_getenv("HYARC_CLI");
  if (!path)
    g_error("HYARC_CLI must name the hyarc-cli to test; `meson test` sets it");
  return path;
}

GSubprocess *hy_cli_start(const HyLaunch *launch, const char *arguments) {
  g_autofree char *program = g_shell_quote(hy_cli_path());
  g_autofree char *line = g_strconcat(program, " ", arguments, NULL);
  g_auto(GStrv) argv = NULL;
  g_assert_true(g_shell_parse_argv(line, NULL, &argv, NULL));
  return hy_process_start(launch, (const char *const *)argv);
}

HyFinished *hy_cli_run(const HyLaunch *launch, int status, const char *format, ...) {
  va_list list;
  va_start(list, format);
  g_autofree char *arguments = g_strdup_vprintf(format, list);
  va_end(list);
  HyFinished *finished = hy_process_finish(hy_cli_start(launch, arguments));
  if (finished->status != status)
    g_error("hyarc-cli %.500s: status %d, not %d: %.4000s", arguments, finished->status, status,
            finished->err);
  return finished;
}
