/* The language reference, opened from the real window. */
#include "app/reference/hy-reference-window.h"
#include "hy-test-models.h"
#include "hy-test-window.h"

static void test_reference(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  hy_test_press(window, "F1");
  GtkWidget *reference = hy_test_find(NULL, HY_TYPE_REFERENCE_WINDOW, NULL);
  hy_test_wait_for_frame(reference);
  hy_test_assert_controls_named(reference);
  GtkEditable *search = hy_test_find(reference, GTK_TYPE_SEARCH_ENTRY, "Search");
  gtk_editable_set_text(search, "JSPAN");
  HY_WAIT_UNTIL(hy_test_shows_text(reference, "1 of "));
  hy_test_click(reference, "Next Match");
  HY_WAIT_UNTIL(hy_test_shows_text(reference, "2 of "));
  hy_test_screenshot(reference, "reference");
  gtk_editable_set_text(search, "(no such words");
  HY_WAIT_UNTIL(hy_test_shows_text(reference, "Not found"));

  g_object_add_weak_pointer(G_OBJECT(reference), (gpointer *)&reference);
  g_clear_pointer(&window, hy_test_window_destroy);
  HY_WAIT_UNTIL(g_atomic_pointer_get(&reference) == NULL);
}

int main(int argc, char **argv) {
  hy_test_window_init(&argc, &argv);
  g_test_add_func("/reference-window/search", test_reference);
  return g_test_run();
}
