#include "app/explore/hy-controls.h"

#include "base/hy-number.h"

/* Of a drop-down: so many choices, and so many characters. */
#define SEARCH_FROM 15
#define LONGEST_WHOLE_TEXT 7
/* In a form. */
#define CONTROL_WIDTH 170

void hy_widget_describe(gpointer widget, const char *name, const char *description) {
  hy_widget_set_name(widget, "%s", name);
  gtk_widget_set_tooltip_text(widget, description ? description : name);
}

void hy_widget_set_error(gpointer widget, gboolean has_error) {
  hy_widget_set_style(widget, "error", has_error);
  gtk_accessible_update_state(widget, GTK_ACCESSIBLE_STATE_INVALID,
                              has_error ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE, -1);
}

static void set_up_label(GtkListItemFactory *factory, GtkListItem *item) {
  gtk_list_item_set_child(item, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "max-width-chars", 28, NULL));
}

static void bind_label(GtkListItemFactory *factory, GtkListItem *item) {
  GtkLabel *label = GTK_LABEL(gtk_list_item_get_child(item));
  const char *text = gtk_string_object_get_string(gtk_list_item_get_item(item));
  gboolean is_long = g_utf8_strlen(text, -1) > LONGEST_WHOLE_TEXT;
  gtk_label_set_text(label, text);
  gtk_label_set_ellipsize(label, is_long ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE);
  gtk_label_set_width_chars(label, is_long ? LONGEST_WHOLE_TEXT : -1);
}

static void offer_search(GtkDropDown *drop_down) {
  GListModel *model = gtk_drop_down_get_model(drop_down);
  gtk_drop_down_set_enable_search(drop_down, model && g_list_model_get_n_items(model) >= SEARCH_FROM);
}

void hy_drop_down_set_up(GtkDropDown *drop_down) {
  GtkExpression *name = gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string");
  gtk_drop_down_set_expression(drop_down, name);
  gtk_expression_unref(name);
  g_signal_connect(drop_down, "notify::model", G_CALLBACK(offer_search), NULL);

  g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
  g_signal_connect(factory, "setup", G_CALLBACK(set_up_label), NULL);
  g_signal_connect(factory, "bind", G_CALLBACK(bind_label), NULL);
  gtk_drop_down_set_list_factory(drop_down, gtk_drop_down_get_factory(drop_down));
  gtk_drop_down_set_factory(drop_down, factory);
}

GtkWidget *hy_drop_down_new(GtkStringList *choices) {
  GtkWidget *drop_down = gtk_drop_down_new(NULL, NULL);
  hy_drop_down_set_up(GTK_DROP_DOWN(drop_down));
  gtk_drop_down_set_model(GTK_DROP_DOWN(drop_down), G_LIST_MODEL(choices));
  g_object_unref(choices);
  return drop_down;
}

GtkWidget *hy_form_row_new(const char *title, GtkWidget *control, GtkWidget *button, GtkWidget *below) {
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 4, NULL);
  GtkWidget *label = GTK_WIDGET(hy_paragraph_new(title, NULL));
  gtk_widget_add_css_class(GTK_WIDGET(grid), "form-row");
  gtk_widget_set_vexpand(label, TRUE);
  hy_widget_set_name(control, "%s", title);
  gtk_widget_set_valign(control, GTK_ALIGN_CENTER);
  if (gtk_widget_get_halign(control) == GTK_ALIGN_FILL)
    gtk_widget_set_size_request(control, CONTROL_WIDTH, -1);
  GtkWidget *held =
      g_object_new(ADW_TYPE_CLAMP, "maximum-size", CONTROL_WIDTH, "child", control, "hexpand", FALSE, NULL);
  gtk_grid_attach(grid, label, 0, 0, 1, 1);
  gtk_grid_attach(grid, held, 1, 0, 1, 1);
  gtk_grid_attach(grid, button, 2, 0, 1, 1);
  if (below)
    gtk_grid_attach(grid, below, 0, 1, 3, 1);
  return g_object_new(ADW_TYPE_PREFERENCES_ROW, "child", grid, "activatable", FALSE, "focusable", FALSE,
                      "vexpand", FALSE, NULL);
}

gboolean hy_editable_get_number(gpointer editable, double empty, double *value) {
  g_autofree char *text = g_strstrip(g_strdelimit(g_strdup(gtk_editable_get_text(editable)), ",", '.'));
  *value = empty;
  return !*text || hy_number_parse(text, value);
}
