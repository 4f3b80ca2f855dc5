/* Starting up, waiting, and finding widgets. */
#include "hy-test-gui.h"

#include "hy-test-leaks.h"

void hy_test_gui_init(int *argc, char ***argv) {
  g_test_init(argc, argv, NULL);
  gtk_init();
  adw_init();
  hy_test_excuse_library_leaks();
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, "gtk-cursor-blink", FALSE,
               "gtk-recent-files-enabled", FALSE, NULL);
}

static gboolean wake_up(gpointer data) {
  return G_SOURCE_CONTINUE;
}

void hy_test_iterate(gint64 since, const char *awaited) {
  const char *seconds = g_getenv("HYARC_TEST_PATIENCE");
  if (g_get_monotonic_time() - since >
      (seconds ? g_ascii_strtoll(seconds, NULL, 10) : 60) * G_TIME_SPAN_SECOND)
    g_error("Waited in vain at %s", awaited);
  /* Another thread or process may meet the condition without waking this one. */
  guint alarm = g_timeout_add(20, wake_up, NULL);
  g_main_context_iteration(NULL, TRUE);
  g_source_remove(alarm);
}

static void set_true(gboolean *flag) {
  *flag = TRUE;
}

void hy_test_wait_for_frame(GtkWidget *widget) {
  HY_WAIT_UNTIL(gtk_widget_get_mapped(widget));
  g_autoptr(GdkFrameClock) clock = g_object_ref(gtk_widget_get_frame_clock(widget));
  gboolean painted = FALSE;
  gulong handler = g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(set_true), &painted);
  gtk_widget_queue_draw(widget);
  HY_WAIT_UNTIL(painted);
  g_signal_handler_disconnect(clock, handler);
}

GtkWindow *hy_test_show(GtkWidget *widget, int width, int height) {
  GtkWindow *window = GTK_WINDOW(adw_window_new());
  adw_window_set_content(ADW_WINDOW(window), widget);
  gtk_window_set_default_size(window, width, height);
  gtk_window_present(window);
  hy_test_wait_for_frame(GTK_WIDGET(window));
  return window;
}

static char *label_property(GtkWidget *widget) {
  GtkAccessible *accessible = GTK_ACCESSIBLE(widget);
  if (!gtk_test_accessible_has_property(accessible, GTK_ACCESSIBLE_PROPERTY_LABEL))
    return NULL;
  /* GTK has no getter, but its check returns the value where that is not the expected one. */
  return gtk_test_accessible_check_property(accessible, GTK_ACCESSIBLE_PROPERTY_LABEL, "");
}

static const char *inner_text(GtkWidget *widget) {
  if (GTK_IS_LABEL(widget))
    return *gtk_label_get_text(GTK_LABEL(widget)) ? gtk_label_get_text(GTK_LABEL(widget)) : NULL;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child)) {
    const char *text = gtk_widget_get_visible(child) && !GTK_IS_NATIVE(child) ? inner_text(child) : NULL;
    if (text)
      return text;
  }
  return NULL;
}

static gboolean is_button(GtkWidget *widget) {
  return GTK_IS_BUTTON(widget) || GTK_IS_CHECK_BUTTON(widget) || GTK_IS_MENU_BUTTON(widget);
}

char *hy_test_name_of(GtkWidget *widget) {
  if (GTK_IS_INSCRIPTION(widget)) {
    GString *text = g_string_new(gtk_inscription_get_text(GTK_INSCRIPTION(widget)));
    g_string_replace(text, "\u00a0", " ", 0);
    return g_string_free(text, FALSE);
  }
  gboolean named_by_text = GTK_IS_LABEL(widget) || is_button(widget) || GTK_IS_LIST_BOX_ROW(widget) ||
                           GTK_IS_FLOW_BOX_CHILD(widget) || GTK_IS_EXPANDER(widget);
  char *name = GTK_IS_LABEL(widget) ? NULL : label_property(widget);
  if (!name && named_by_text)
    name = g_strdup(inner_text(widget));
  return name ? name : g_strdup(gtk_widget_get_tooltip_text(widget));
}

typedef gboolean (*Match)(GtkWidget *widget, gconstpointer data);

static GtkWidget *search_below(GtkWidget *widget, Match match, gconstpointer data) {
  if (!gtk_widget_get_mapped(widget))
    return NULL;
  if (match(widget, data))
    return widget;
  GtkWidget *found = NULL;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
       child = gtk_widget_get_next_sibling(child))
    found = search_below(child, match, data);
  return found;
}

static GtkWidget *search(gpointer root, Match match, gconstpointer data) {
  if (root)
    return search_below(root, match, data);
  GListModel *windows = gtk_window_get_toplevels();
  GtkWidget *found = NULL;
  /* The newest window first: a dialog hides its parent. */
  for (guint i = g_list_model_get_n_items(windows); i > 0 && !found; i--) {
    g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i - 1);
    found = search_below(window, match, data);
  }
  return found;
}

typedef struct {
  GType type; /* G_TYPE_INVALID: any sensitive button */
  const char *name;
  gboolean whole;
} Query;

static gboolean matches_query(GtkWidget *widget, gconstpointer data) {
  const Query *query = data;
  if (query->type ? !G_TYPE_CHECK_INSTANCE_TYPE(widget, query->type)
                  : !(is_button(widget) && gtk_widget_is_sensitive(widget)))
    return FALSE;
  if (!query->name)
    return TRUE;
  g_autofree char *name = hy_test_name_of(widget);
  return name && (query->whole ? g_str_equal(name, query->name) : strstr(name, query->name) != NULL);
}

GtkWidget *hy_test_lookup(gpointer root, GType type, const char *name) {
  GtkWidget *found = search(root, matches_query, &(Query){type, name, TRUE});
  return found ? found : search(root, matches_query, &(Query){type, name, FALSE});
}

gpointer hy_test_find(gpointer root, GType type, const char *name) {
  g_autofree char *awaited =
      g_strdup_printf("finding a %s named “%s”", type ? g_type_name(type) : "button", name ? name : "");
  GtkWidget *found;
  for (gint64 since = g_get_monotonic_time(); !(found = hy_test_lookup(root, type, name));)
    hy_test_iterate(since, awaited);
  return found;
}

gboolean hy_test_shows_text(gpointer root, const char *text) {
  return hy_test_lookup(root, GTK_TYPE_LABEL, text) || hy_test_lookup(root, GTK_TYPE_INSCRIPTION, text);
}

static gboolean is_control(GtkWidget *widget) {
  return is_button(widget) || GTK_IS_ENTRY(widget) || GTK_IS_SEARCH_ENTRY(widget) || GTK_IS_SCALE(widget) ||
         GTK_IS_SPIN_BUTTON(widget) || GTK_IS_DROP_DOWN(widget) || GTK_IS_SWITCH(widget) ||
         GTK_IS_TEXT_VIEW(widget) || GTK_IS_COLOR_BUTTON(widget);
}

static gboolean lacks_name(GtkWidget *widget, gconstpointer data) {
  if (!is_control(widget) || gtk_widget_get_ancestor(widget, GTK_TYPE_WINDOW_CONTROLS))
    return FALSE;
  /* GTK's own parts of a control go by its name. */
  for (GtkWidget *above = gtk_widget_get_parent(widget); above && !GTK_IS_NATIVE(above);
       above = gtk_widget_get_parent(above))
    if (is_control(above) || ADW_IS_SPLIT_BUTTON(above))
      return FALSE;
  g_autofree char *name = hy_test_name_of(widget);
  return !name &&
         !gtk_test_accessible_has_relation(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
}

void hy_test_assert_controls_named(gpointer root) {
  GtkWidget *nameless = search(root, lacks_name, NULL);
  if (!nameless)
    return;
  g_autoptr(GString) path = g_string_new(G_OBJECT_TYPE_NAME(nameless));
  for (GtkWidget *above = gtk_widget_get_parent(nameless); above; above = gtk_widget_get_parent(above))
    g_string_append_printf(path, " in %s", G_OBJECT_TYPE_NAME(above));
  g_error("A control has no accessible name: %s", path->str);
}
