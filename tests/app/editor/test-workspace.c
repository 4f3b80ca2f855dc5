/* What the real window holds beyond the model's text comes back when that model is next opened. */
#include "app/explore/hy-figure-dialog.h"
#include "app/explore/hy-plot-page.h"
#include "hy-test-editor.h"

#define NOTICE "as you left them"
#define FIRST_JUMP(gamma) sqrt(2 / (gamma))

/* As the user does. A question would keep it open. */
static void close_window(HyWindow *window) {
  g_object_add_weak_pointer(G_OBJECT(window), (gpointer *)&window);
  gtk_window_close(GTK_WINDOW(window));
  HY_WAIT_UNTIL(g_atomic_pointer_get(&window) == NULL);
}

static HyWindow *reopen(HyWindow *window) {
  g_autofree char *path = g_file_get_path(hy_document_get_file(hy_window_get_document(window)));
  close_window(window);
  return hy_test_window_on(path);
}

static void set_value(HyWindow *window, const char *name, const char *text) {
  g_autofree char *entry = g_strconcat("Value of ", name, NULL);
  hy_test_enter(window, entry, text);
  hy_test_solved(window);
}

static guint describe(HyPlotPage *page, HyFigure *figure) {
  *figure = (HyFigure){0};
  return hy_plot_page_describe(page, figure) ? figure->n_traces : 0;
}

/* Lasts until the main loop runs. */
static HyFigure figure_with_runs(HyWindow *window, guint count) {
  HyPlotPage *page = hy_test_find(window, HY_TYPE_PLOT_PAGE, NULL);
  HyFigure figure;
  HY_WAIT_UNTIL(describe(page, &figure) == count);
  return figure;
}

static double first_jump_of(const HyTrace *trace) {
  return hy_arc_t(trace->arc, trace->arc->jump_rows[0]);
}

static void test_values_runs_and_reset(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = hy_test_window_on(hy_scratch_write(scratch, "a.hyarc", HY_TEST_BALL));
  set_value(window, "gamma", "2");
  hy_test_activate(window, "pin", NULL);
  hy_test_activate(
      window, "open-path",
      g_variant_new_bytestring(hy_scratch_write(scratch, "lab.csv", "t,j,h,v\n0,0,1,0\n1,0,0,-2\n")));
  figure_with_runs(window, 3);
  hy_test_activate(window, "plot", g_variant_new_string("flows"));
  GtkWidget *entry = hy_test_find(window, GTK_TYPE_ENTRY, "Value of gamma");
  gtk_widget_grab_focus(entry);
  gtk_editable_set_text(GTK_EDITABLE(entry), "8");

  window = reopen(window);
  HyDocument *document = hy_window_get_document(window);
  hy_test_assert_first_jump(window, FIRST_JUMP(8.0));
  g_assert_cmpstr(hy_document_get_view(document, "plot"), ==, "flows");
  HyFigure figure = figure_with_runs(window, 3);
  hy_assert_close(first_jump_of(&figure.traces[1]), FIRST_JUMP(2.0), 1e-7);
  hy_assert_matches(figure.traces[1].label, " = 2$");
  hy_assert_matches(figure.traces[2].label, "lab.csv");
  g_assert_false(hy_test_is_modified(window));
  g_assert_cmpstr(hy_scratch_read(scratch, "a.hyarc"), ==, HY_TEST_BALL);
  HY_WAIT_UNTIL(hy_test_shows_text(window, NOTICE));
  hy_test_screenshot(window, "restored");

  hy_test_click(window, "Reset");
  hy_test_assert_first_jump(window, FIRST_JUMP(9.8));
  figure_with_runs(window, 1);
  g_assert_null(hy_document_get_view(document, "plot"));
  window = reopen(window);
  hy_test_assert_first_jump(window, FIRST_JUMP(9.8));
  g_assert_false(hy_test_shows_text(window, NOTICE));
}

static void test_switching_models(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *path = hy_scratch_write(scratch, "a.hyarc", HY_TEST_BALL);
  g_autoptr(HyTestWindow) window = hy_test_window_on(path);
  set_value(window, "gamma", "2");
  for (int pass = 0; pass < 2; pass++) {
    hy_test_activate(window, "open-bundled", g_variant_new_string("bouncing-ball"));
    hy_test_solved(window);
    double gamma = hy_document_get_inputs(hy_window_get_document(window))->parameters[0];
    g_assert_true(gamma != 2 && (gamma == 3) == (pass == 1));
    set_value(window, "gamma", "3");
    hy_test_activate(window, "open-path", g_variant_new_bytestring(path));
    hy_test_assert_first_jump(window, FIRST_JUMP(2.0));
  }
}

static void test_an_edit_wins_and_a_pinned_run_stays(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  HyWindow *before = hy_test_window_on(hy_scratch_write(scratch, "a.hyarc", HY_TEST_BALL));
  set_value(before, "gamma", "2");
  set_value(before, "lambda", "0.5");
  hy_test_activate(before, "pin", NULL);
  close_window(before);
  g_autoptr(GString) text = g_string_new(HY_TEST_BALL);
  g_string_replace(text, "9.8", "4", 1);
  g_string_replace(text, "-gamma", "-2 * gamma", 1);
  g_autoptr(HyTestWindow) window = hy_test_window_on(hy_scratch_write(scratch, "a.hyarc", text->str));
  hy_test_assert_first_jump(window, FIRST_JUMP(8.0));
  g_assert_cmpfloat(hy_document_get_inputs(hy_window_get_document(window))->parameters[1], ==, 0.5);
  HyFigure figure = figure_with_runs(window, 2);
  hy_assert_close(first_jump_of(&figure.traces[1]), FIRST_JUMP(2.0), 1e-7);
  hy_assert_matches(figure.traces[1].label, "before an edit");
}

static void test_save_is_no_edit(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = hy_test_window_on(hy_scratch_write(scratch, "a.hyarc", HY_TEST_BALL));
  hy_test_activate(window, "pin", NULL);
  set_value(window, "gamma", "2");
  hy_test_activate(window, "save", NULL);
  hy_test_solved(window);
  hy_assert_matches(hy_scratch_read(scratch, "a.hyarc"), "gamma = 2 ");
  hy_assert_matches(figure_with_runs(window, 2).traces[1].label, " = 9.8$");
}

static void test_nothing_to_say(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = hy_test_window_on(
      hy_scratch_write(scratch, "a.hyarc", HY_TEST_BALL "step moon\n set gamma = 1.6\nend\n"));
  set_value(window, "gamma", "2");
  hy_test_activate(window, "save", NULL);
  hy_test_solved(window);
  hy_test_activate(window, "plot", g_variant_new_string("jumps"));
  window = reopen(window);
  g_assert_false(hy_test_shows_text(window, NOTICE));
  hy_test_activate(window, "next-step", NULL);
  hy_test_assert_first_jump(window, FIRST_JUMP(1.6));
  window = reopen(window);
  hy_test_assert_first_jump(window, FIRST_JUMP(2.0));
  g_assert_false(hy_test_shows_text(window, NOTICE));
}

static void test_a_lesson_puts_the_sliders_aside(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = hy_test_window_on(
      hy_scratch_write(scratch, "a.hyarc", HY_TEST_BALL "step moon\n set gamma = 1.6\nend\n"));
  set_value(window, "gamma", "2");
  hy_test_activate(window, "plot", g_variant_new_string("jumps"));
  hy_test_activate(window, "next-step", NULL);
  hy_test_assert_first_jump(window, FIRST_JUMP(1.6));
  window = reopen(window);
  hy_test_assert_first_jump(window, FIRST_JUMP(2.0));
  hy_test_activate(window, "next-step", NULL);
  hy_test_click(window, "Leave Lesson");
  hy_test_assert_first_jump(window, FIRST_JUMP(2.0));
  g_assert_cmpstr(hy_document_get_view(hy_window_get_document(window), "plot"), ==, "jumps");
}

static void test_script(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_test_write_mat(hy_scratch_path(scratch, "data.mat"), 2);
  g_autoptr(GString) script = g_string_new(HY_TEST_LOADING_SCRIPT);
  g_string_replace(script, "rate = 1", "rate = input('Rate?')", 1);
  g_autoptr(HyTestWindow) window = hy_test_window_on(hy_scratch_write(scratch, "run.m", script->str));
  set_value(window, "rate", "4");
  hy_test_activate(window, "pin", NULL);
  window = reopen(window);
  hy_test_assert_first_jump(window, 0.5);
  hy_assert_close(first_jump_of(&figure_with_runs(window, 2).traces[1]), 0.5, 1e-7);

  close_window(window);
  hy_test_write_mat(hy_scratch_path(scratch, "data.mat"), 3);
  window = hy_test_window_on(hy_scratch_path(scratch, "run.m"));
  hy_test_assert_first_jump(window, 0.75);
  hy_assert_close(first_jump_of(&figure_with_runs(window, 2).traces[1]), 0.5, 1e-7);

  /* A run with too many samples to keep. */
  hy_document_set_option(hy_window_get_document(window), HY_OPTION_SAMPLE,
                         (HyOptionValue){NULL, (double[]){1e-5}, 1}, NULL);
  g_assert_cmpuint(hy_test_solved(window)->n_rows, >, 70000);
  hy_test_activate(window, "pin", NULL);
  hy_test_activate(window, "reset", NULL);
  close_window(window);
  hy_test_write_mat(hy_scratch_path(scratch, "data.mat"), 4);
  window = hy_test_window_on(hy_scratch_path(scratch, "run.m"));
  HY_WAIT_UNTIL(hy_test_shows_text(window, "could not be brought back"));
  hy_assert_close(first_jump_of(&figure_with_runs(window, 2).traces[1]), 0.5, 1e-7);
}

static void test_cancelled_run(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = hy_test_window_on(hy_scratch_write(scratch, "a.hyarc", HY_TEST_SLOW));
  HyDocument *document = hy_window_get_document(window);
  hy_document_set_option(document, HY_OPTION_TSPAN, (HyOptionValue){NULL, (double[]){0, 1e12}, 2}, NULL);
  double t, j;
  HY_WAIT_UNTIL(hy_document_get_progress(document, &t, &j));
  hy_test_activate(window, "cancel", NULL);
  const HyArc *arc = hy_test_solved(window);
  double end = hy_arc_t(arc, arc->n_rows - 1);
  hy_test_activate(window, "pin", NULL);
  hy_test_activate(window, "reset", NULL);
  window = reopen(window);
  arc = figure_with_runs(window, 2).traces[1].arc;
  g_assert_cmpfloat(hy_arc_t(arc, arc->n_rows - 1), ==, end);
}

static GtkWidget *open_figure_dialog(HyWindow *window) {
  hy_test_activate(window, "export-figure", NULL);
  return hy_test_find(NULL, HY_TYPE_FIGURE_DIALOG, NULL);
}

static void test_figure(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = hy_test_window_on(hy_scratch_write(scratch, "a.hyarc", HY_TEST_BALL));
  GtkWidget *dialog = open_figure_dialog(window);
  gtk_drop_down_set_selected(hy_test_find(dialog, GTK_TYPE_DROP_DOWN, "Unit"), HY_UNIT_PIXELS);
  HY_WAIT_UNTIL(gtk_spin_button_get_value(hy_test_find(dialog, GTK_TYPE_SPIN_BUTTON, "Width")) > 600);
  gtk_spin_button_set_value(hy_test_find(dialog, GTK_TYPE_SPIN_BUTTON, "Width"), 1230);
  g_assert_cmpstr(hy_document_get_view(hy_window_get_document(window), "size"), ==, "1230 x 378 px");
  gtk_editable_set_text(hy_test_find(dialog, GTK_TYPE_ENTRY, "Title"), "Figure 3");
  gtk_editable_set_text(hy_test_find(dialog, GTK_TYPE_ENTRY, "Label of h"), "Height");
  gtk_drop_down_set_selected(hy_test_find(dialog, GTK_TYPE_DROP_DOWN, "Line of flows"), HY_LINE_DOTTED);
  gtk_window_close(GTK_WINDOW(dialog));

  /* The second time round, the dialog was not opened in between. */
  window = reopen(reopen(window));
  dialog = open_figure_dialog(window);
  g_assert_cmpfloat(gtk_spin_button_get_value(hy_test_find(dialog, GTK_TYPE_SPIN_BUTTON, "Width")), ==, 1230);
  g_assert_cmpstr(gtk_editable_get_text(hy_test_find(dialog, GTK_TYPE_ENTRY, "Title")), ==, "Figure 3");
  g_assert_cmpstr(gtk_editable_get_text(hy_test_find(dialog, GTK_TYPE_ENTRY, "Label of h")), ==, "Height");
  g_assert_cmpuint(gtk_drop_down_get_selected(hy_test_find(dialog, GTK_TYPE_DROP_DOWN, "Line of flows")), ==,
                   HY_LINE_DOTTED);
  gtk_window_close(GTK_WINDOW(dialog));
}

static void test_damaged_file(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *model = hy_scratch_write(scratch, "a.hyarc", HY_TEST_BALL);
  HyWindow *before = hy_test_window_on(model);
  set_value(before, "gamma", "2");
  hy_test_activate(before, "pin", NULL);
  close_window(before);
  g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "hyarc", "workspaces", NULL);
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  g_autofree char *path = g_build_filename(folder, g_dir_read_name(dir), NULL);
  g_assert_true(g_file_set_contents(path, "not a workspace", -1, NULL));
  g_autoptr(HyTestWindow) window = hy_test_window_on(model);
  hy_test_assert_first_jump(window, FIRST_JUMP(9.8));
}

int main(int argc, char **argv) {
  hy_test_window_init(&argc, &argv);
  g_test_add_func("/workspace/values-runs-and-reset", test_values_runs_and_reset);
  g_test_add_func("/workspace/switching-models", test_switching_models);
  g_test_add_func("/workspace/an-edit-wins-and-a-pinned-run-stays", test_an_edit_wins_and_a_pinned_run_stays);
  g_test_add_func("/workspace/save-is-no-edit", test_save_is_no_edit);
  g_test_add_func("/workspace/nothing-to-say", test_nothing_to_say);
  g_test_add_func("/workspace/a-lesson-puts-the-sliders-aside", test_a_lesson_puts_the_sliders_aside);
  g_test_add_func("/workspace/script", test_script);
  g_test_add_func("/workspace/cancelled-run", test_cancelled_run);
  g_test_add_func("/workspace/figure", test_figure);
  g_test_add_func("/workspace/damaged-file", test_damaged_file);
  return g_test_run();
}
