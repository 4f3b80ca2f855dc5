#include "app/window/hy-choice-row.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "app/explore/hy-controls.h"
#include "app/window/hy-slots.h"
#include "app/window/hy-value-name.h"

struct _HyChoiceRow {
  GtkBox parent_instance;
  GtkBox *line;
  HyValueName *name;
  GtkWidget *reset;
  GtkWidget *control; /* a drop-down or a switch */

  HyDocument *document;
  HySlotKind kind;
  guint slot;
  gboolean is_showing;
};

G_DEFINE_FINAL_TYPE(HyChoiceRow, hy_choice_row, GTK_TYPE_BOX)

static void refresh(HyChoiceRow *self) {
  if (!hy_document_get_model(self->document))
    return;
  double value = hy_slots_value(self->document, self->kind, self->slot);
  self->is_showing = TRUE;
  if (GTK_IS_SWITCH(self->control))
    gtk_switch_set_active(GTK_SWITCH(self->control), value != 0 && !isnan(value));
  else if (value >= 1 && value < G_MAXUINT)
    gtk_drop_down_set_selected(GTK_DROP_DOWN(self->control), (guint)value - 1);
  self->is_showing = FALSE;
  hy_button_set_offered(self->reset, hy_slots_any_set(self->document, self->kind, self->slot, 1));
}

static void on_chosen(HyChoiceRow *self) {
  if (self->is_showing || !gtk_widget_get_root(GTK_WIDGET(self)))
    return;
  hy_document_set_value(self->document, self->kind, self->slot,
                        GTK_IS_SWITCH(self->control)
                            ? gtk_switch_get_active(GTK_SWITCH(self->control))
                            : gtk_drop_down_get_selected(GTK_DROP_DOWN(self->control)) + 1.0);
}

static void on_reset(HyChoiceRow *self) {
  hy_document_unset_value(self->document, self->kind, self->slot);
}

static void show_names(HyChoiceRow *self, const HyVariable *variable) {
  hy_value_name_set(self->name, variable->name, variable->label);
  hy_widget_set_name(self->control, "%s", hy_value_name_get_spoken(self->name));
  hy_widget_set_name(self->reset, _("Reset %s"), variable->name);
}

HyChoiceRow *hy_choice_row_new(HyDocument *document, HySlotKind kind, const HyVariable *variable) {
  HyChoiceRow *self = g_object_new(HY_TYPE_CHOICE_ROW, NULL);
  self->document = g_object_ref(document);
  self->kind = kind;
  self->slot = variable->first_slot;
  self->control = variable->value_names
                      ? hy_drop_down_new(gtk_string_list_new((const char *const *)variable->value_names))
                      : gtk_switch_new();
  gtk_widget_set_valign(self->control, GTK_ALIGN_CENTER);
  gtk_box_insert_child_after(self->line, self->control, GTK_WIDGET(self->name));
  show_names(self, variable);
  refresh(self);
  g_signal_connect_swapped(self->control, variable->value_names ? "notify::selected" : "notify::active",
                           G_CALLBACK(on_chosen), self);
  g_signal_connect_object(document, "settings-changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
  return self;
}

static void hy_choice_row_dispose(GObject *object) {
  g_clear_object(&HY_CHOICE_ROW(object)->document);
  G_OBJECT_CLASS(hy_choice_row_parent_class)->dispose(object);
}

static void hy_choice_row_unroot(GtkWidget *widget) {
  /* The row may outlive its place, and its slot. */
  g_signal_handlers_disconnect_by_data(HY_CHOICE_ROW(widget)->document, widget);
  GTK_WIDGET_CLASS(hy_choice_row_parent_class)->unroot(widget);
}

static void hy_choice_row_class_init(HyChoiceRowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = hy_choice_row_dispose;
  widget_class->unroot = hy_choice_row_unroot;
  g_type_ensure(HY_TYPE_VALUE_NAME);
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("window/choice-row.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyChoiceRow, line);
  gtk_widget_class_bind_template_child(widget_class, HyChoiceRow, name);
  gtk_widget_class_bind_template_child(widget_class, HyChoiceRow, reset);
  gtk_widget_class_bind_template_callback(widget_class, on_reset);
}

static void hy_choice_row_init(HyChoiceRow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
