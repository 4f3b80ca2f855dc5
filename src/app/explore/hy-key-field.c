#include "app/explore/hy-key-field.h"

#include <glib/gi18n-lib.h>

#include "app/explore/hy-controls.h"
#include "base/hy-text.h"
#include "view/hy-key-text.h"

#define OFFERS_IN_LINE 3
#define MAX_OFFERS 6

struct _HyKeyField {
  GtkGrid parent;
  HyTermEntry *entry;
  GtkWidget *reset;
  GtkBox *lines;
  GPtrArray *offers; /* GtkToggleButton, in `lines` */

  const HyKeyFieldSpec *spec;
  HyDocument *document;
  char *usual, *shown;
};

G_DEFINE_FINAL_TYPE(HyKeyField, hy_key_field, GTK_TYPE_GRID)

static char *dup_value(HyKeyField *self) {
  const char *given = hy_document_get_view(self->document, self->spec->key);
  g_auto(GStrv) terms = hy_list_split(given ? given : self->usual);
  char *value = g_strjoinv(", ", terms);
  if (self->usual && g_str_equal(value, "none"))
    *value = '\0';
  return value;
}

static void set_value(HyKeyField *self, const char *text) {
  g_autofree char *value = g_strstrip(g_strdup(text));
  const char *nothing = self->usual ? "none" : NULL;
  hy_document_set_view(self->document, self->spec->key,
                       !*value                              ? nothing
                       : g_strcmp0(value, self->usual) == 0 ? NULL
                                                            : value);
}

static const char *value_of_offer(gpointer offer) {
  return g_object_get_data(offer, "value");
}

void hy_key_field_show(HyKeyField *self) {
  g_autofree char *value = dup_value(self);
  if (g_strcmp0(value, self->shown) != 0)
    hy_term_entry_set_text(self->entry, value);
  hy_text_assign(&self->shown, value);
  hy_button_set_offered(self->reset, hy_document_get_view(self->document, self->spec->key) != NULL);
  for (guint i = 0; i < self->offers->len; i++)
    gtk_toggle_button_set_active(self->offers->pdata[i],
                                 g_str_equal(value, value_of_offer(self->offers->pdata[i])));
}

static void on_offer_toggled(HyKeyField *self, GtkToggleButton *offer) {
  gboolean is_active = gtk_toggle_button_get_active(offer);
  if (is_active != (g_strcmp0(self->shown, value_of_offer(offer)) == 0))
    set_value(self, is_active ? value_of_offer(offer) : "");
}

static void on_reset(HyKeyField *self) {
  gtk_widget_child_focus(GTK_WIDGET(self->entry), GTK_DIR_TAB_FORWARD);
  hy_document_set_view(self->document, self->spec->key, NULL);
}

void hy_key_field_start_offers(HyKeyField *self, const char *usual) {
  hy_text_assign(&self->usual, usual);
  g_clear_pointer(&self->shown, g_free);
  g_ptr_array_set_size(self->offers, 0);
  hy_box_remove_all(self->lines);
}

void hy_key_field_offer(HyKeyField *self, const char *value, const char *title) {
  if (self->offers->len == MAX_OFFERS)
    return;
  if (self->offers->len % OFFERS_IN_LINE == 0)
    gtk_box_append(self->lines, g_object_new(GTK_TYPE_BOX, "spacing", 4, "margin-top", 4, NULL));
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", title, "ellipsize", PANGO_ELLIPSIZE_END,
                                  "max-width-chars", 16, NULL);
  GtkWidget *offer = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", label, NULL);
  g_autofree char *name = g_strdup_printf("%s: %s", _(self->spec->title), title);
  hy_widget_describe(offer, name, NULL);
  gtk_widget_add_css_class(offer, "offer");
  g_object_set_data_full(G_OBJECT(offer), "value", g_strdup(value), g_free);
  g_signal_connect_swapped(offer, "toggled", G_CALLBACK(on_offer_toggled), self);
  gtk_box_append(GTK_BOX(gtk_widget_get_last_child(GTK_WIDGET(self->lines))), offer);
  g_ptr_array_add(self->offers, offer);
}

static void hy_key_field_finalize(GObject *object) {
  HyKeyField *self = HY_KEY_FIELD(object);
  g_ptr_array_unref(self->offers);
  g_object_unref(self->document);
  g_free(self->usual);
  g_free(self->shown);
  G_OBJECT_CLASS(hy_key_field_parent_class)->finalize(object);
}

static void hy_key_field_class_init(HyKeyFieldClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = hy_key_field_finalize;
}

static void hy_key_field_init(HyKeyField *self) {
  self->offers = g_ptr_array_new();
  self->entry = g_object_new(HY_TYPE_TERM_ENTRY, "hexpand", TRUE, NULL);
  self->lines = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
  self->reset = hy_small_button_new("edit-undo-symbolic", _("Back to the Usual"));
  g_object_set(self->reset, "valign", GTK_ALIGN_START, "margin-top", 5, NULL);
  g_signal_connect_swapped(self->entry, "accepted", G_CALLBACK(set_value), self);
  g_signal_connect_swapped(self->reset, "clicked", G_CALLBACK(on_reset), self);
  gtk_grid_attach(GTK_GRID(self), GTK_WIDGET(self->entry), 1, 0, 1, 1);
  gtk_grid_attach(GTK_GRID(self), self->reset, 2, 0, 1, 1);
  gtk_grid_attach(GTK_GRID(self), GTK_WIDGET(self->lines), 1, 1, 2, 1);
}

HyKeyField *hy_key_field_new(HyExplorer *explorer, const HyKeyFieldSpec *spec, GtkSizeGroup *titles) {
  HyKeyField *self = g_object_new(HY_TYPE_KEY_FIELD, "column-spacing", 6, NULL);
  self->spec = spec;
  self->document = g_object_ref(hy_explorer_get_document(explorer));
  GtkWidget *title = g_object_new(GTK_TYPE_LABEL, "label", _(spec->title), "xalign", 0.0, "valign",
                                  GTK_ALIGN_START, "margin-top", 8, "tooltip-text", _(spec->help), NULL);
  gtk_size_group_add_widget(titles, title);
  gtk_grid_attach(GTK_GRID(self), title, 0, 0, 1, 1);
  hy_term_entry_attach(self->entry, explorer, _(spec->title));
  hy_term_entry_specialise(self->entry, spec->check, _(spec->example), _(spec->help));
  hy_widget_set_name(self->reset, _("Reset %s"), _(spec->title));
  return self;
}
