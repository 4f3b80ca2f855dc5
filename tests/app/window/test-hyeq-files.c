/* HyEQ files in the window. */
#include "hy-test-window.h"
#include "hy-test.h"

/* A timer that is reset at `period`. */
#define TIMER_MAPS "f = @(x) 1;\ng = @(x) 0;\nC = @(x) x <= period;\nD = @(x) x >= period;\n"
#define SOLVE "HyEQsolver(f, g, C, D, 0, [0 10], [0 100], 1);\n"

static HyWindow *window_on(const char *path) {
  HyWindow *window = hy_test_window_new();
  hy_test_activate(window, "open-path", g_variant_new_bytestring(path));
  hy_test_solved(window);
  return window;
}

static void assert_first_jump(HyWindow *window, double t) {
  const HyArc *arc = hy_test_solved(window);
  g_assert_nonnull(arc);
  g_assert_cmpuint(arc->n_jumps, >, 0);
  hy_assert_close(hy_arc_t(arc, arc->jump_rows[0]), t, 1e-8);
}

static void test_sliders_and_skipped(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = window_on(hy_scratch_write(
      scratch, "run.m", "period = 3;\nlog = fopen('log.txt');\n" TIMER_MAPS "f = @(x) 1.5;\n" SOLVE));
  hy_test_enter(window, "Value of period", "6");
  assert_first_jump(window, 4);

  gtk_expander_set_expanded(hy_test_find(window, GTK_TYPE_EXPANDER, "1 statement skipped"), TRUE);
  g_assert_true(hy_test_shows_text(window, "fopen"));
  GtkExpander *minor = hy_test_find(window, GTK_TYPE_EXPANDER, "Other Numbers");
  g_assert_null(hy_test_lookup(minor, GTK_TYPE_SCALE, NULL));
  gtk_expander_set_expanded(minor, TRUE);
  g_assert_nonnull(hy_test_lookup(minor, GTK_TYPE_SCALE, NULL));
  hy_test_screenshot(window, "hyeq-skipped");
  hy_test_click(window, "Line 2");
  hy_test_find(window, GTK_TYPE_TEXT_VIEW, NULL);
}

static void test_missing_value(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window =
      window_on(hy_scratch_write(scratch, "run.m", "period = input('Period?');\n" TIMER_MAPS SOLVE));
  g_assert_null(hy_test_solved(window));
  hy_test_screenshot(window, "hyeq-missing");
  hy_test_enter(window, "Value of period", "2 +");
  g_assert_null(hy_test_solved(window));
  hy_test_enter(window, "Value of period", "2,5");
  assert_first_jump(window, 2.5);
}

static void test_call_chooser(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = window_on(
      hy_scratch_write(scratch, "run.m", "period = 3;\n" TIMER_MAPS SOLVE "period = 4;\n" TIMER_MAPS SOLVE));
  assert_first_jump(window, 3);
  gtk_drop_down_set_selected(hy_test_find(window, GTK_TYPE_DROP_DOWN, "Solver call"), 1);
  assert_first_jump(window, 4);
  g_assert_cmpuint(gtk_drop_down_get_selected(hy_test_find(window, GTK_TYPE_DROP_DOWN, "Solver call")), ==,
                   1);
}

static void test_lone_class(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = window_on(hy_scratch_write(
      scratch, "Timer.m",
      "classdef Timer < HybridSystem\nproperties\nperiod = 3;\nend\nmethods\n"
      "function y = flowMap(this, x)\ny = ones(size(x));\nend\n"
      "function y = jumpMap(this, x)\ny = 0 * x;\nend\n"
      "function y = flowSetIndicator(this, x)\ny = max(x) <= this.period;\nend\n"
      "function y = jumpSetIndicator(this, x)\ny = max(x) >= this.period;\nend\nend\nend\n"));
  GtkWidget *start = hy_test_find(window, GTK_TYPE_ENTRY, "Initial state (x0)");
  g_assert_true(gtk_widget_has_css_class(start, "warning"));
  hy_test_enter(window, "Initial state (x0)", "1, 2");
  assert_first_jump(window, 1);
  g_assert_false(gtk_widget_has_css_class(start, "warning"));
  hy_test_screenshot(window, "hyeq-class");
}

static void test_folder(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "timer/f.m", "function y = f(x, parameters)\ny = 1;\nend\n");
  hy_scratch_write(scratch, "timer/g.m", "function y = g(x, parameters)\ny = 0;\nend\n");
  hy_scratch_write(scratch, "timer/C.m", "function y = C(x, parameters)\ny = x <= parameters.period;\nend\n");
  hy_scratch_write(scratch, "timer/D.m", "function y = D(x, parameters)\ny = x >= parameters.period;\nend\n");
  hy_scratch_write(scratch, "timer/initialize.m",
                   "x0 = 0;\nT = 10;\nJ = 20;\nrule = 1;\nparameters.period = 2;\n");
  g_autoptr(HyTestWindow) window = hy_test_window_new();
  hy_test_activate(window, "open-folder", NULL);
  hy_test_choose_file(hy_scratch_path(scratch, "timer"));
  hy_test_find(window, GTK_TYPE_SCALE, "period");
  assert_first_jump(window, 2);
}

int main(int argc, char **argv) {
  hy_test_window_init(&argc, &argv);
  g_test_add_func("/hyeq-files/sliders-and-skipped", test_sliders_and_skipped);
  g_test_add_func("/hyeq-files/missing-value", test_missing_value);
  g_test_add_func("/hyeq-files/call-chooser", test_call_chooser);
  g_test_add_func("/hyeq-files/lone-class", test_lone_class);
  g_test_add_func("/hyeq-files/folder", test_folder);
  return g_test_run();
}
