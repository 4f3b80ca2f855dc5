#include "hy-terminal.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define BAR_WIDTH 24
#define FIRST_BAR_MICROSECONDS 300000
#define NEXT_BAR_MICROSECONDS 100000
/* timeout(1) and job schedulers send one signal twice: to the process, and to its group. */
#define ECHO_MICROSECONDS 500000
#define ERASE_LINE "\r\033[K"

/* Not g_printerr(), which turns λ into ? wherever the locale is unset, as it is in batch jobs. */
void hy_remark(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  fprintf(stderr, "%s\n", text);
}

HyExit hy_complain(HyExit status, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  hy_remark("hyarc-cli: error: %s", text);
  return status;
}

HyExit hy_complain_located(const char *text) {
  if (!strstr(text, ": error: "))
    return hy_complain(HY_EXIT_FAILURE, "%s", text);
  hy_remark("%s", text);
  return HY_EXIT_FAILURE;
}

HyExit hy_complain_diagnostic(HyExit status, const HyDiagnostic *diagnostic) {
  g_autofree char *text = hy_diagnostic_format(diagnostic);
  hy_complain_located(text);
  return status;
}

HyExit hy_complain_option(const char *option, const GError *error) {
  return hy_complain(HY_EXIT_USAGE, "--%s: %s", option, error->message);
}

HyExit hy_finish_output(HyOutput *output) {
  g_autoptr(GError) error = NULL;
  return hy_output_commit(output, &error) ? HY_EXIT_OK : hy_complain(HY_EXIT_FAILURE, "%s", error->message);
}

HyExit hy_print(const char *text) {
  g_autoptr(HyOutput) output = hy_output_new_stdout();
  hy_output_print(output, text);
  return hy_finish_output(output);
}

static GCancellable *interrupt;
static int is_catching, caught_signal;

/* Runs on a thread of its own, and not in a signal handler, so it may take locks. */
static void on_signal(int number) {
  static gint64 caught_time;
  if (g_atomic_int_get(&is_catching) && g_atomic_int_compare_and_exchange(&caught_signal, 0, number)) {
    caught_time = g_get_monotonic_time();
    g_cancellable_cancel(interrupt);
  } else if (!caught_time || g_get_monotonic_time() - caught_time > ECHO_MICROSECONDS) {
    _exit(128 + number);
  }
}

#ifdef G_OS_UNIX
static gpointer await_signals(gpointer signals) {
  for (int number; sigwait(signals, &number) == 0;)
    on_signal(number);
  return NULL;
}

void hy_signals_init(void) {
  static sigset_t signals;
  interrupt = g_cancellable_new();
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  sigprocmask(SIG_BLOCK, &signals, NULL);
  g_thread_unref(g_thread_new("signals", await_signals, &signals));
}
#else
void hy_signals_init(void) {
  interrupt = g_cancellable_new();
  signal(SIGINT, on_signal);
}
#endif

GCancellable *hy_interrupt_catch(void) {
  g_atomic_int_set(&is_catching, TRUE);
  return interrupt;
}

HyExit hy_interrupt_release(void) {
  g_atomic_int_set(&is_catching, FALSE);
  int number = g_atomic_int_get(&caught_signal);
  return number ? 128 + number : HY_EXIT_OK;
}

HyProgress hy_progress_start(gboolean is_silent) {
  return (HyProgress){
      .is_wanted = !is_silent && isatty(STDERR_FILENO),
      .next_time = g_get_monotonic_time() + FIRST_BAR_MICROSECONDS,
  };
}

void hy_progress_show(HyProgress *progress, double share, const char *format, ...) {
  if (!progress->is_wanted || g_get_monotonic_time() < progress->next_time)
    return;
  progress->next_time = g_get_monotonic_time() + NEXT_BAR_MICROSECONDS;
  progress->is_shown = TRUE;
  share = fmin(fmax(share, 0), 1);
  char bar[BAR_WIDTH + 1] = "";
  for (int i = 0; i < BAR_WIDTH; i++)
    bar[i] = i < share * BAR_WIDTH - 0.5 ? '#' : '-';
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  fprintf(stderr, ERASE_LINE "[%s] %3d%%  %s", bar, (int)(100 * share), text);
}

void hy_progress_end(HyProgress *progress) {
  if (progress->is_shown)
    fputs(ERASE_LINE, stderr);
  progress->is_shown = FALSE;
}
