#include "app/widgets/hy-math-label.h"
#include "hy-test-gui.h"

#define TAIL " and a good many words after it, which a narrow panel has no room for"

/* Wherever the mathematics stands, a label that may be cut short needs no more room than a few letters. */
static void test_least_width(void) {
  static const char *const formulas[] = {"$V = x^2$", "$x$"};
  for (guint i = 0; i < G_N_ELEMENTS(formulas); i++)
    for (int before = 0; before < 16; before++) {
      GtkWidget *child = g_object_new(GTK_TYPE_LABEL, "wrap", before > 0, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                      "ellipsize", PANGO_ELLIPSIZE_END, "lines", 12, NULL);
      g_autoptr(GtkWidget) label = g_object_ref_sink(g_object_new(HY_TYPE_MATH_LABEL, "child", child, NULL));
      g_autofree char *prose = g_strdup_printf("%.*s%s" TAIL, before, "abcdefghijklmnop", formulas[i]);
      hy_math_label_set_prose(HY_MATH_LABEL(label), prose);
      int least;
      gtk_widget_measure(label, GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
      g_test_message("%s", prose);
      g_assert_cmpint(least, <, 100);
    }
}

/* GTK's boxes insist that no width makes a widget higher than its least height. */
static void test_least_height(void) {
  GtkWidget *child =
      g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, "lines", 12, NULL);
  GtkWidget *label = g_object_new(HY_TYPE_MATH_LABEL, "child", child, NULL);
  GtkWidget *low = g_object_new(HY_TYPE_MATH_LABEL, "child", gtk_label_new(NULL), NULL);
  g_autoptr(GtkWidget) row = g_object_ref_sink(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
  hy_math_label_set_prose(HY_MATH_LABEL(label), "A high $e^{x^{x^2}}$" TAIL);
  hy_math_label_set_prose(HY_MATH_LABEL(low), "A low $x_{i_{j_k}}$");
  gtk_box_append(GTK_BOX(row), label);
  gtk_box_append(GTK_BOX(row), low);
  int least, wide;
  gtk_widget_measure(row, GTK_ORIENTATION_VERTICAL, -1, &least, NULL, NULL, NULL);
  gtk_widget_measure(row, GTK_ORIENTATION_VERTICAL, 100000, &wide, NULL, NULL, NULL);
  g_assert_cmpint(least, ==, wide);
}

int main(int argc, char **argv) {
  hy_test_gui_init(&argc, &argv);
  g_test_add_func("/math-label/least-width", test_least_width);
  g_test_add_func("/math-label/least-height", test_least_height);
  return g_test_run();
}
