/* The Equations view, in the real window. */
#include "app/equations/hy-formula-view.h"
#include "hy-test-models.h"
#include "hy-test-window.h"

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

int main(int argc, char **argv) {
  hy_test_window_init(&argc, &argv);
  g_test_add_func("/equations-view/follows-the-document", test_equations_follow_the_document);
  return g_test_run();
}
