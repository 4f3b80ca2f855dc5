/* The smallest window, in a language whose words are longer. Meson runs this for each translation. */
#include <glib/gi18n-lib.h>

#include "app/window/hy-summary-details.h"
#include "base/hy-program.h"
#include "hy-test-models.h"
#include "hy-test-window.h"
#include "model/hy-bundled.h"

static HyWindow *small_window(void) {
  HyWindow *window = hy_test_window_with(HY_TEST_BALL);
  gtk_window_set_default_size(GTK_WINDOW(window), 1024, 700);
  HY_WAIT_UNTIL(gtk_widget_get_width(GTK_WIDGET(window)) <= 1024);
  return window;
}

/* Returns how many labels there are. */
static guint check_labels_are_whole(GtkWidget *widget) {
  if (GTK_IS_LABEL(widget) && pango_layout_is_ellipsized(gtk_label_get_layout(GTK_LABEL(widget))))
    g_error("“%s” is cut short", gtk_label_get_text(GTK_LABEL(widget)));
  guint count = GTK_IS_LABEL(widget);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    count += gtk_widget_get_mapped(child) ? check_labels_are_whole(child) : 0;
  return count;
}

static void test_shortcuts_are_whole(void) {
  g_autoptr(HyTestWindow) window = small_window();
  hy_test_activate(window, "shortcuts", NULL);
  GtkWidget *dialog = GTK_WIDGET(gtk_widget_get_root(hy_test_find(NULL, GTK_TYPE_SHORTCUT_LABEL, NULL)));
  hy_test_wait_for_frame(dialog);
  g_assert_cmpuint(check_labels_are_whole(dialog), >, 50);
  g_assert_cmpint(gtk_widget_get_width(dialog), <=, 1024);
}

static void test_details_are_whole(void) {
  g_autoptr(HyTestWindow) window = small_window();
  hy_test_activate(window, "edit", NULL);
  hy_test_activate(window, "details", NULL);
  GtkWidget *details = hy_test_find(window, HY_TYPE_SUMMARY_DETAILS, NULL);
  hy_test_wait_for_frame(details);
  g_assert_cmpuint(check_labels_are_whole(details), ==, 12);
}

static void test_groups_of_models(void) {
  g_autoptr(HyTestWindow) window = small_window();
  hy_test_activate(window, "models", NULL);
  GtkEditable *search = hy_test_find(NULL, GTK_TYPE_SEARCH_ENTRY, _("Search models"));
  GtkRoot *picker = gtk_widget_get_root(GTK_WIDGET(search));
  g_autoptr(GPtrArray) models = hy_bundled_list();
  for (guint i = 0; i < models->len; i++) {
    const char *group = ((const HyBundledModel *)models->pdata[i])->group;
    const char *title = g_dpgettext2(GETTEXT_PACKAGE, "group of models", group);
    /* Without a translation, the very same string comes back. */
    g_assert_true(title != group);
    g_assert_true(hy_test_shows_text(picker, title));
  }
  gtk_editable_set_text(search, C_("group of models", "Lessons"));
  HY_WAIT_UNTIL(!hy_test_lookup(picker, GTK_TYPE_FLOW_BOX_CHILD, "Thermostat"));
  g_assert_nonnull(hy_test_lookup(picker, GTK_TYPE_FLOW_BOX_CHILD, "Lesson 1"));
}

int main(int argc, char **argv) {
  hy_program_init();
  hy_test_window_init(&argc, &argv);
  g_assert_cmpstr(_("Overview"), !=, "Overview");
  g_test_add_func("/translated/shortcuts-are-whole", test_shortcuts_are_whole);
  g_test_add_func("/translated/details-are-whole", test_details_are_whole);
  g_test_add_func("/translated/groups-of-models", test_groups_of_models);
  return g_test_run();
}
