/* The Equations view, and mathematics in labels and lessons, in the real window. */
#include "app/equations/hy-formula-view.h"
#include "app/widgets/hy-math-label.h"
#include "hy-test-models.h"
#include "hy-test-window.h"
#include "hy-test.h"

static void test_equations_follow_the_document(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  hy_test_activate(window, "equations", NULL);
  GtkWidget *set = hy_test_find(window, HY_TYPE_FORMULA_VIEW, "C = {x : h ≥ 0}");
  g_autoptr(cairo_surface_t) image = hy_test_capture(set);
  g_assert_cmpuint(hy_test_count_color(image, 0x000000, 110), >, 50);
  hy_document_set_value(hy_window_get_document(window), HY_SLOT_PARAMETER, 1, 0.25);
  hy_test_find(window, HY_TYPE_FORMULA_VIEW, "λ = 0.25");
  hy_document_set_text(hy_window_get_document(window), HY_TEST_BALL "output rise = 2 * h\n");
  hy_test_find(window, HY_TYPE_FORMULA_VIEW, "rise = 2 h");
}

static void test_choice_changes_the_equations(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with("param floor = true\nstate h = 1\n"
                                                       "flow when h >= 0 || ~floor\n  h' = -1\nend\n");
  hy_test_activate(window, "equations", NULL);
  hy_test_find(window, HY_TYPE_FORMULA_VIEW, "C = {h : h ≥ 0}");
  hy_document_set_value(hy_window_get_document(window), HY_SLOT_PARAMETER, 0, 0);
  hy_test_find(window, HY_TYPE_FORMULA_VIEW, "C = ℝ");
}

static void on_text_read(GObject *clipboard, GAsyncResult *result, gpointer text) {
  *(char **)text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
}

static void assert_copies(GtkWidget *widget, const char *pattern) {
  GdkClipboard *clipboard = gtk_widget_get_clipboard(widget);
  HY_WAIT_UNTIL(gdk_clipboard_get_content(clipboard) != NULL);
  g_autofree char *text = NULL;
  gdk_clipboard_read_text_async(clipboard, NULL, on_text_read, &text);
  HY_WAIT_UNTIL(text != NULL);
  hy_assert_matches(text, pattern);
  gdk_clipboard_set_content(clipboard, NULL);
}

static void choose(GtkWidget *view, const char *item) {
  GtkWidget *popover = hy_test_find(view, GTK_TYPE_POPOVER_MENU, NULL);
  gtk_widget_activate(gtk_widget_get_parent(hy_test_find(popover, GTK_TYPE_LABEL, item)));
  HY_WAIT_UNTIL(!gtk_widget_get_visible(popover));
}

static void test_copy_and_export(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  hy_test_activate(window, "equations", NULL);
  GtkWidget *set = hy_test_find(window, HY_TYPE_FORMULA_VIEW, "C = {x : h ≥ 0}");
  hy_test_wait_for_frame(set);
  hy_test_point(set, 20, 10, "click 3");
  choose(GTK_WIDGET(window), "Copy as LaTeX");
  assert_copies(set, "^C = \\\\\\{x : h \\\\ge 0\\\\\\}$");
  g_assert_true(gtk_widget_is_focus(set));
  hy_test_press(set, "ctrl+c");
  assert_copies(set, "^C = ");
  hy_test_press(set, "Menu");
  choose(GTK_WIDGET(window), "Copy All as LaTeX");
  assert_copies(set, "(?s)begin\\{align\\*\\}.*\\\\dot\\{h\\}.*\\\\lambda = ");
  gtk_widget_activate_action(set, "equations.copy-image", "s", "formula");
  g_assert_true(gdk_content_formats_contain_gtype(gdk_clipboard_get_formats(gtk_widget_get_clipboard(set)),
                                                  GDK_TYPE_TEXTURE));

  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *files[][2] = {{"a.tex", "\\ge 0"}, {"a.svg", ">≥<"}, {"a.pdf", "%PDF"}, {"a.png", "PNG"}};
  for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
    gtk_widget_activate_action(set, "equations.export", "s", "formula");
    hy_test_choose_file(hy_scratch_path(scratch, files[i][0]));
    HY_WAIT_UNTIL(hy_scratch_count(scratch) == i + 1);
    g_assert_nonnull(strstr(hy_scratch_read(scratch, files[i][0]), files[i][1]));
  }
}

static int height_of(GtkWidget *widget) {
  hy_test_wait_for_frame(widget);
  return gtk_widget_get_height(widget);
}

static void test_mathematics_in_labels(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(
      "param k_p = 2 % Gain on \\dot{x}_1 (1/s^2)\n"
      "param theta = 1 % Bound on $\\frac{1}{2}\\|x\\|^2$ in $\\mathcal{C}$, a long label that has to wrap\n"
      "state x = 1 % Plain <b>words</b>\n"
      "flow\n x' = -k_p * x + theta\nend\n"
      "step first \"Decay\"\n % With `k_p` at $5 or $6, $\\dot{x} = -k_p x + \\dfrac{\\theta}{\\sqrt{1 + "
      "0}}$ settles in my_file.\nend\n");
  hy_test_activate(window, "next-step", NULL);
  GtkWidget *gain = hy_test_find(window, GTK_TYPE_LABEL, "Gain on x\u03071 (1/s2)");
  g_assert_true(HY_IS_MATH_LABEL(gtk_widget_get_parent(gain)));
  hy_test_find(window, GTK_TYPE_LABEL, "Plain <b>words</b>");
  GtkWidget *text = hy_test_find(window, GTK_TYPE_LABEL, "With k_p at $5 or $6, x\u0307");
  hy_test_screenshot(window, "mathematics");
  /* The fraction gets its room, also after the type has grown. */
  g_assert_cmpfloat(height_of(text), >, 2 * hy_widget_font_size(text));
  double size = hy_widget_font_size(text);
  gtk_widget_add_css_class(GTK_WIDGET(window), "presenting");
  HY_WAIT_UNTIL(hy_widget_font_size(text) > size);
  g_assert_cmpfloat(height_of(text), >, 2 * hy_widget_font_size(text));

  /* Its characters are blanks, so any ink is the typesetter's. */
  g_autoptr(cairo_surface_t) symbol = hy_test_capture(hy_test_find(window, GTK_TYPE_LABEL, "θ"));
  g_assert_cmpuint(hy_test_count_color(symbol, 0x000000, 110), >, 10);
}

int main(int argc, char **argv) {
  hy_test_window_init(&argc, &argv);
  g_test_add_func("/equations-view/follows-the-document", test_equations_follow_the_document);
  g_test_add_func("/equations-view/copy-and-export", test_copy_and_export);
  g_test_add_func("/equations-view/mathematics-in-labels", test_mathematics_in_labels);
  g_test_add_func("/equations-view/follows-a-choice", test_choice_changes_the_equations);
  return g_test_run();
}
