/* The manual, opened from the real window. */
#include "app/reference/hy-manual.h"
#include "app/reference/hy-markdown-view.h"
#include "app/reference/hy-reference-window.h"
#include "hy-test-models.h"
#include "hy-test-window.h"

static void test_reference(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  hy_test_press(window, "F1");
  GtkWidget *reference = hy_test_find(NULL, HY_TYPE_REFERENCE_WINDOW, NULL);
  hy_test_wait_for_frame(reference);
  hy_test_assert_controls_named(reference);
  g_assert_true(hy_test_shows_text(reference, "language"));
  hy_test_activate(window, "manual", g_variant_new_string("tutorial"));
  GtkEditable *search = hy_test_find(reference, GTK_TYPE_SEARCH_ENTRY, "Search");
  gtk_editable_set_text(search, "JSPAN");
  HY_WAIT_UNTIL(hy_test_shows_text(reference, "1 of "));
  hy_test_click(reference, "Next Match");
  HY_WAIT_UNTIL(hy_test_shows_text(reference, "2 of "));
  g_assert_true(hy_test_shows_text(hy_test_find(reference, HY_TYPE_MARKDOWN_VIEW, NULL), "jspan"));
  hy_test_screenshot(reference, "reference");
  gtk_editable_set_text(search, "(no such words");
  HY_WAIT_UNTIL(hy_test_shows_text(reference, "Not found"));

  g_object_add_weak_pointer(G_OBJECT(reference), (gpointer *)&reference);
  g_clear_pointer(&window, hy_test_window_destroy);
  HY_WAIT_UNTIL(g_atomic_pointer_get(&reference) == NULL);
}

static void test_pages_and_links(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  hy_test_activate(window, "manual", g_variant_new_string("plots"));
  GtkWidget *reference = hy_test_find(NULL, HY_TYPE_REFERENCE_WINDOW, NULL);
  GtkWidget *view = hy_test_find(reference, HY_TYPE_MARKDOWN_VIEW, NULL);
  hy_test_click(reference, "Next section");
  hy_test_find(view, GTK_TYPE_LABEL, "Moving about");
  gboolean is_handled = FALSE;
  g_signal_emit_by_name(hy_test_find(view, GTK_TYPE_LABEL, NULL), "activate-link", "window.md#verification",
                        &is_handled);
  g_assert_true(is_handled);
  hy_test_find(view, GTK_TYPE_LABEL, "Verification");
  hy_test_find(reference, GTK_TYPE_LABEL, "The window");
}

static void check_links(const HyManual *manual, const char *page, const char *markup) {
  /* These are about the code, or are mostly pictures. */
  static const char *const left_out[] = {"architecture", "solver", "performance", "install", "gallery", NULL};
  for (const char *at = markup; (at = strstr(at, "href=\"")); at++) {
    g_autofree char *link = g_strndup(at + 6, strcspn(at + 6, "\""));
    g_autofree char *name = g_strndup(link, strcspn(link, "."));
    if (hy_manual_follow(manual, page, link) < 0 && !g_strv_contains(left_out, name))
      g_test_fail_printf("%s.md links to %s, which is not in the manual", page, link);
  }
}

static void test_every_link_leads_somewhere(void) {
  g_autoptr(HyManual) manual = hy_manual_new();
  const HyManualSection *section;
  for (guint i = 0; (section = hy_manual_section(manual, i)); i++)
    for (guint block = 0; block < section->n_blocks; block++)
      for (guint cell = 0; cell < section->blocks[block]->cells->len; cell++)
        check_links(manual, section->page, section->blocks[block]->cells->pdata[cell]);
  g_assert_cmpint(hy_manual_follow(manual, "plots", "#no-such-heading"), ==, -1);
}

int main(int argc, char **argv) {
  hy_test_window_init(&argc, &argv);
  g_test_add_func("/reference-window/search", test_reference);
  g_test_add_func("/reference-window/pages-and-links", test_pages_and_links);
  g_test_add_func("/reference-window/every-link-leads-somewhere", test_every_link_leads_somewhere);
  return g_test_run();
}
