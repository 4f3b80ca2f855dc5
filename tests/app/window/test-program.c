/* The program itself, started as a user starts it. */
#include "hy-test-gui.h"
#include "hy-test-models.h"
#include "hy-test.h"

static const char *program;

static GSubprocess *start(const char *const *words) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
  /* A program chooses GTK's renderer for itself. */
  g_subprocess_launcher_unsetenv(launcher, words[0] == program ? "GSK_RENDERER" : "LD_PRELOAD");
  GSubprocess *process = g_subprocess_launcher_spawnv(launcher, words, &error);
  g_assert_no_error(error);
  return process;
}

static void assert_succeeds(GSubprocess *process) {
  HY_WAIT_UNTIL(!g_subprocess_get_identifier(process));
  g_assert_true(g_subprocess_get_successful(process));
}

static void focus_window(const char *title) {
  g_autoptr(GSubprocess) user = start((const char *[]){"xdotool", "search", "--sync", "--onlyvisible",
                                                       "--name", title, "windowfocus", "--sync", NULL});
  assert_succeeds(user);
}

/* Ctrl+Q ends it with status 0, once it has a window of that title. */
static void assert_opens(const char *argument, const char *title) {
  g_autoptr(GSubprocess) hyarc = start((const char *[]){program, argument, NULL});
  focus_window(title);
  g_autoptr(GSubprocess) keys = start((const char *[]){"xdotool", "key", "ctrl+q", NULL});
  assert_succeeds(keys);
  assert_succeeds(hyarc);
}

static void test_arguments(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  assert_opens(NULL, "^Bouncing ball");
  assert_opens("thermostat", "^Thermostat");
  assert_opens(hy_scratch_write(scratch, "my ball.hyarc", HY_TEST_BALL), "^Test ball");
}

/* The draft goes into a window that is not on the screen yet. */
static void test_start_with_a_draft(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "hyarc/drafts/left.draft", "[File 1]\nText=% Left behind\\nstate x = 1\\n\n");
  g_setenv("XDG_STATE_HOME", hy_scratch_path(scratch, ""), TRUE);
  g_autoptr(GSubprocess) hyarc = start((const char *[]){program, NULL});
  g_unsetenv("XDG_STATE_HOME");
  focus_window("Left behind");
  g_subprocess_force_exit(hyarc);
  g_assert_true(g_subprocess_wait(hyarc, NULL, NULL));
  g_assert_cmpint(g_subprocess_get_term_sig(hyarc), ==, SIGKILL);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_assert_cmpint(argc, ==, 2);
  program = argv[1];
  g_test_add_func("/program/arguments", test_arguments);
  g_test_add_func("/program/start-with-a-draft", test_start_with_a_draft);
  return g_test_run();
}
