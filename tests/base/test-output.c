#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/hy-output.h"
#include "hy-test.h"

#define NOBODY 65534

static void test_replaces_at_commit(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *path = hy_scratch_write(scratch, "file", "old");
  g_chmod(path, 0640);
  g_autoptr(HyOutput) output = hy_output_open(path, NULL);
  hy_output_print(output, "new ");
  hy_output_print_number(output, 0.5);
  g_assert_true(hy_output_flush(output));
  g_assert_cmpstr(hy_scratch_read(scratch, "file"), ==, "old");
  g_assert_true(hy_output_commit(output, NULL));
  g_assert_cmpstr(hy_scratch_read(scratch, "file"), ==, "new 0.5");
  GStatBuf status;
  g_assert_no_errno(g_stat(path, &status));
  g_assert_cmpint(status.st_mode & 0777, ==, 0640);
  g_assert_cmpuint(hy_scratch_count(scratch), ==, 1);
}

static void test_abandoned(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  HyOutput *output = hy_output_open(hy_scratch_path(scratch, "file"), NULL);
  hy_output_print(output, "new");
  hy_output_flush(output);
  hy_output_free(output);
  g_assert_cmpuint(hy_scratch_count(scratch), ==, 0);
}

/* A long solve comes between the two, and may be killed. */
static void test_no_litter_before_writing(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyOutput) output = hy_output_open(hy_scratch_path(scratch, "file"), NULL);
  g_assert_cmpuint(hy_scratch_count(scratch), ==, 0);
  g_assert_true(hy_output_commit(output, NULL));
  g_assert_cmpstr(hy_scratch_read(scratch, "file"), ==, "");
}

static void test_growing(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *texts[] = {"first", "second"};
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(HyOutput) output = hy_output_open_growing(hy_scratch_path(scratch, "file"), NULL);
    hy_output_print(output, texts[i]);
    hy_output_flush(output);
    g_assert_cmpstr(hy_scratch_read(scratch, "file"), ==, "first");
    g_assert_true(hy_output_commit(output, NULL));
    g_assert_cmpstr(hy_scratch_read(scratch, "file"), ==, texts[i]);
  }
}

static void check_refused(const char *path, GFileError code) {
  g_autoptr(GError) error = NULL;
  g_autofree char *text = g_strnfill(200000, 'x');
  g_assert_false(hy_output_save(path, text, strlen(text), &error));
  g_assert_error(error, G_FILE_ERROR, (int)code);
  g_assert_nonnull(strstr(error->message, path));
}

static void test_links(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "folder/file", "old");
  g_assert_no_errno(symlink("folder/file", hy_scratch_path(scratch, "link")));
  g_assert_no_errno(symlink("absent", hy_scratch_path(scratch, "dangling")));
  g_assert_no_errno(symlink("loop", hy_scratch_path(scratch, "loop")));
  g_assert_true(hy_output_save(hy_scratch_path(scratch, "link"), "new", 3, NULL));
  g_assert_true(hy_output_save(hy_scratch_path(scratch, "dangling"), "made", 4, NULL));
  g_assert_cmpstr(hy_scratch_read(scratch, "folder/file"), ==, "new");
  g_assert_cmpstr(hy_scratch_read(scratch, "absent"), ==, "made");
  check_refused(hy_scratch_path(scratch, "loop"), G_FILE_ERROR_LOOP);
}

static void test_pipes(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *path = hy_scratch_path(scratch, "pipe");
  g_assert_no_errno(mkfifo(path, 0600));
  int reader = open(path, O_RDONLY | O_NONBLOCK);
  g_assert_true(hy_output_save(path, "new", 3, NULL));
  char text[8] = "";
  g_assert_cmpint(read(reader, text, sizeof text - 1), ==, 3);
  g_assert_cmpstr(text, ==, "new");

  g_autoptr(HyOutput) output = hy_output_open(path, NULL);
  close(reader);
  signal(SIGPIPE, SIG_IGN);
  hy_output_print(output, "lost");
  g_autoptr(GError) error = NULL;
  g_assert_false(hy_output_commit(output, &error));
  g_assert_error(error, G_FILE_ERROR, G_FILE_ERROR_PIPE);
}

/* As after `3>>file` in a shell. */
static void test_redirection(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  int descriptor = open(hy_scratch_write(scratch, "file", "old "), O_WRONLY | O_APPEND);
  g_autofree char *path = g_strdup_printf("/dev/fd/%d", descriptor);
  g_assert_true(hy_output_save(path, "new", 3, NULL));
  close(descriptor);
  g_assert_cmpstr(hy_scratch_read(scratch, "file"), ==, "old new");
}

static void test_bad_places(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  check_refused(hy_scratch_path(scratch, "no/folder"), G_FILE_ERROR_NOENT);
  check_refused(hy_scratch_path(scratch, ""), G_FILE_ERROR_ISDIR);
  check_refused("", G_FILE_ERROR_NOENT);
  check_refused("/dev/full", G_FILE_ERROR_NOSPC);
}

static void test_folder_vanishes(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyOutput) output = hy_output_open(hy_scratch_write(scratch, "folder/file", "old"), NULL);
  g_assert_no_errno(g_rename(hy_scratch_path(scratch, "folder"), hy_scratch_path(scratch, "moved")));
  g_autoptr(GError) error = NULL;
  g_assert_false(hy_output_commit(output, &error));
  g_assert_error(error, G_FILE_ERROR, G_FILE_ERROR_NOENT);
  g_assert_cmpstr(hy_scratch_read(scratch, "moved/file"), ==, "old");
}

/* Runs `attempt` on an older file in a child process, and returns the child's wait status. */
static int check_older_file_survives(void (*attempt)(const char *path)) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *path = hy_scratch_write(scratch, "file", "old");
  pid_t child = fork();
  if (child == 0) {
    attempt(path);
    _exit(0);
  }
  int status;
  g_assert_cmpint(waitpid(child, &status, 0), ==, child);
  g_chmod(hy_scratch_path(scratch, ""), 0700);
  g_assert_cmpstr(hy_scratch_read(scratch, "file"), ==, "old");
  return status;
}

static void run_out_of_room(const char *path) {
  signal(SIGXFSZ, SIG_IGN);
  g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &(struct rlimit){100000, 100000}));
  check_refused(path, G_FILE_ERROR_FAILED);
}

/* Root may write anywhere. */
static void meet_permissions(const char *path, int folder_mode, int file_mode) {
  g_autofree char *folder = g_path_get_dirname(path);
  g_chmod(path, file_mode);
  g_chmod(folder, folder_mode);
  if (getuid() == 0)
    g_assert_no_errno(setuid(NOBODY));
  check_refused(path, G_FILE_ERROR_ACCES);
}

static void meet_read_only_folder(const char *path) {
  meet_permissions(path, 0555, 0666);
}

static void meet_read_only_file(const char *path) {
  meet_permissions(path, 0777, 0444);
}

static void get_killed(const char *path) {
  HyOutput *output = hy_output_open(path, NULL);
  hy_output_print(output, "half");
  hy_output_flush(output);
  raise(SIGKILL);
}

static void get_killed_behind_links(const char *path) {
  g_autofree char *hard = g_strconcat(path, ".hard", NULL), *soft = g_strconcat(path, ".soft", NULL);
  g_assert_no_errno(link(path, hard));
  g_assert_no_errno(symlink(hard, soft));
  get_killed(soft);
}

static void test_failures(void) {
  g_assert_cmpint(WTERMSIG(check_older_file_survives(get_killed_behind_links)), ==, SIGKILL);
  g_assert_cmpint(check_older_file_survives(run_out_of_room), ==, 0);
  g_assert_cmpint(check_older_file_survives(meet_read_only_folder), ==, 0);
  g_assert_cmpint(check_older_file_survives(meet_read_only_file), ==, 0);
  g_assert_cmpint(WTERMSIG(check_older_file_survives(get_killed)), ==, SIGKILL);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/output/replaces-at-commit", test_replaces_at_commit);
  g_test_add_func("/output/abandoned", test_abandoned);
  g_test_add_func("/output/no-litter-before-writing", test_no_litter_before_writing);
  g_test_add_func("/output/growing", test_growing);
  g_test_add_func("/output/links", test_links);
  g_test_add_func("/output/pipes", test_pipes);
  g_test_add_func("/output/redirection", test_redirection);
  g_test_add_func("/output/bad-places", test_bad_places);
  g_test_add_func("/output/folder-vanishes", test_folder_vanishes);
  g_test_add_func("/output/failures-keep-the-older-file", test_failures);
  return g_test_run();
}
