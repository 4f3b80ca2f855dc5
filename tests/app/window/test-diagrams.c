/* Simulink diagrams in the window. The ball first lands at t = sqrt(4 / gamma). */
#include "hy-test-diagram.h"
#include "hy-test-window.h"

static gboolean lands_at(HyWindow *window, double t) {
  const HyArc *arc = hy_test_solved(window);
  return arc != NULL && hy_test_is_close(hy_test_jump_time(arc, 0), t, 1e-8);
}

static void test_open_tune_and_watch(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "init.m", BALL_SET_UP);
  g_autoptr(HyTestWindow) window = hy_test_window_new();
  hy_test_activate(window, "open", NULL);
  hy_test_choose_file(hy_test_write_diagram(scratch, BALL, HY_FORMAT_SLX));
  HY_WAIT_UNTIL(lands_at(window, 1));
  hy_test_enter(window, "Value of gamma", "1");
  g_assert_true(lands_at(window, 2));

  g_autofree char *heavier = hy_test_replace(BALL, "-gamma", "-16 * gamma");
  hy_test_write_diagram(scratch, heavier, HY_FORMAT_SLX);
  HY_WAIT_UNTIL(lands_at(window, 0.5));
}

static void test_error_names_the_block(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "init.m", BALL_SET_UP);
  g_autofree char *diagram = hy_test_replace(BALL, "-gamma", "fzero(x)");
  g_autoptr(HyTestWindow) window = hy_test_window_new();
  hy_test_activate(window, "open-path",
                   g_variant_new_bytestring(hy_test_write_diagram(scratch, diagram, HY_FORMAT_MDL)));
  g_assert_null(hy_test_solved(window));
  g_assert_true(hy_test_shows_text(window, "f, line 2: "));
  hy_test_write_diagram(scratch, BALL, HY_FORMAT_MDL);
  HY_WAIT_UNTIL(lands_at(window, 1));
}

int main(int argc, char **argv) {
  hy_test_window_init(&argc, &argv);
  g_test_add_func("/diagrams/open-tune-and-watch", test_open_tune_and_watch);
  g_test_add_func("/diagrams/error-names-the-block", test_error_names_the_block);
  return g_test_run();
}
