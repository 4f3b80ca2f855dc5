#include "app/window/hy-array-row.h"

#include <glib/gi18n-lib.h>

#include "app/widgets/hy-widgets.h"
#include "app/window/hy-field.h"
#include "app/window/hy-slots.h"
#include "app/window/hy-value-name.h"
#include "app/window/hy-value-row.h"
#include "base/hy-number.h"
#include "model/hy-typed.h"

/* Beyond this many, the entry shows only the first few elements, as its hint. */
#define MAX_WRITTEN_OUT 36

struct _HyArrayRow {
  GtkBox parent_instance;
  HyValueName *name;
  GtkLabel *size;
  HyField *field;
  GtkWidget *reset;
  GtkSpinButton *row, *column;
  HyValueRow *element;

  HyDocument *document;
  HySlotKind kind;
  HyVariable variable; /* with strings of its own */
};

G_DEFINE_FINAL_TYPE(HyArrayRow, hy_array_row, GTK_TYPE_BOX)

static gboolean is_matrix(const HyVariable *variable) {
  return variable->rows > 1 && variable->columns > 1;
}

static char *write_out(const HyVariable *variable, const double *values) {
  GString *text = g_string_new("[");
  for (guint row = 0; row < variable->rows; row++) {
    for (guint column = 0; column < variable->columns; column++) {
      g_string_append(text, column > 0 ? " " : row > 0 ? "; " : "");
      hy_number_append(text, values[column * variable->rows + row]);
    }
  }
  return g_string_free(g_string_append_c(text, ']'), FALSE);
}

static void refresh(HyArrayRow *self) {
  const double *values = hy_slots_values(self->document, self->kind);
  guint size = hy_variable_size(&self->variable);
  if (!values)
    return;
  values += self->variable.first_slot;
  if (size <= MAX_WRITTEN_OUT) {
    g_autofree char *text = write_out(&self->variable, values);
    hy_field_show(self->field, text);
  } else {
    g_autofree char *hint =
        g_strdup_printf("%s, %s, %s … %s", HY_ROUNDED(values[0], 3), HY_ROUNDED(values[1], 3),
                        HY_ROUNDED(values[2], 3), HY_ROUNDED(values[size - 1], 3));
    if (g_strcmp0(hint, gtk_entry_get_placeholder_text(GTK_ENTRY(self->field))) != 0)
      gtk_entry_set_placeholder_text(GTK_ENTRY(self->field), hint);
  }
  hy_button_set_offered(self->reset,
                        hy_slots_any_set(self->document, self->kind, self->variable.first_slot, size));
}

static void set_all(HyArrayRow *self, const double *values) {
  hy_slots_set(self->document, self->kind, self->variable.first_slot, hy_variable_size(&self->variable),
               values);
}

static void on_reset(HyArrayRow *self) {
  set_all(self, NULL);
  hy_field_revert(self->field);
}

static gboolean apply_typed(HyField *field, const char *text, gpointer data, GError **error) {
  HyArrayRow *self = data;
  if (!*text) {
    set_all(self, NULL);
    return TRUE;
  }
  g_autoptr(GArray) numbers = hy_typed_numbers(hy_document_get_model(self->document),
                                               hy_document_get_settings(self->document), text, error);
  if (!numbers)
    return FALSE;
  guint size = hy_variable_size(&self->variable);
  if (numbers->len != 1 && numbers->len != size) {
    g_set_error(
        error, HY_SETTINGS_ERROR, HY_SETTINGS_ERROR_BAD_VALUE,
        ngettext("Type %u number, or one for all of them.", "Type %u numbers, or one for all of them.", size),
        size);
    return FALSE;
  }
  g_autofree double *values = g_new(double, size);
  for (guint i = 0; i < size; i++) {
    values[i] = g_array_index(numbers, double, i % numbers->len);
    if (!hy_slots_check(self->kind, values[i], error))
      return FALSE;
  }
  set_all(self, values);
  return TRUE;
}

static void on_element_chosen(HyArrayRow *self) {
  guint row = gtk_spin_button_get_value_as_int(self->row) - 1;
  guint column = gtk_spin_button_get_value_as_int(self->column) - 1;
  hy_value_row_bind(self->element, &self->variable, column * self->variable.rows + row, FALSE);
}

static void describe(HyArrayRow *self) {
  const HyVariable *variable = &self->variable;
  g_autofree char *size = g_strdup_printf("%u × %u", variable->rows, variable->columns);
  hy_value_name_set(self->name, variable->name, variable->label);
  gtk_label_set_text(self->size, size);
  hy_widget_set_name(self->field, _("All elements of %s"), variable->name);
  hy_widget_set_name(self->reset, _("Reset all elements of %s"), variable->name);
  hy_widget_set_name(self->row, is_matrix(variable) ? _("Row of %s") : _("Element of %s"), variable->name);
  hy_widget_set_name(self->column, _("Column of %s"), variable->name);

  gtk_spin_button_set_range(self->row, 1, is_matrix(variable) ? variable->rows : hy_variable_size(variable));
  gtk_spin_button_set_range(self->column, 1, variable->columns);
  gtk_widget_set_visible(GTK_WIDGET(self->column), is_matrix(variable));
}

GtkWidget *hy_array_row_new(HyDocument *document, HySlotKind kind, const HyVariable *variable) {
  HyArrayRow *self = g_object_new(HY_TYPE_ARRAY_ROW, NULL);
  self->document = g_object_ref(document);
  self->kind = kind;
  self->variable = *variable;
  self->variable.name = g_strdup(variable->name);
  self->variable.label = g_strdup(variable->label);
  self->element = hy_value_row_new(document, kind);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->element));
  describe(self);
  on_element_chosen(self);
  refresh(self);
  g_signal_connect_object(document, "settings-changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}

static void hy_array_row_unroot(GtkWidget *widget) {
  g_signal_handlers_disconnect_by_data(HY_ARRAY_ROW(widget)->document, widget);
  GTK_WIDGET_CLASS(hy_array_row_parent_class)->unroot(widget);
}

static void hy_array_row_finalize(GObject *object) {
  HyArrayRow *self = HY_ARRAY_ROW(object);
  g_object_unref(self->document);
  g_free(self->variable.name);
  g_free(self->variable.label);
  G_OBJECT_CLASS(hy_array_row_parent_class)->finalize(object);
}

static void hy_array_row_class_init(HyArrayRowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = hy_array_row_finalize;
  widget_class->unroot = hy_array_row_unroot;
  g_type_ensure(HY_TYPE_FIELD);
  g_type_ensure(HY_TYPE_VALUE_NAME);
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("window/array-row.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyArrayRow, name);
  gtk_widget_class_bind_template_child(widget_class, HyArrayRow, size);
  gtk_widget_class_bind_template_child(widget_class, HyArrayRow, field);
  gtk_widget_class_bind_template_child(widget_class, HyArrayRow, reset);
  gtk_widget_class_bind_template_child(widget_class, HyArrayRow, row);
  gtk_widget_class_bind_template_child(widget_class, HyArrayRow, column);
  gtk_widget_class_bind_template_callback(widget_class, on_reset);
  gtk_widget_class_bind_template_callback(widget_class, on_element_chosen);
}

static void hy_array_row_init(HyArrayRow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  GtkLabel *complaint = hy_field_complaint_new();
  gtk_box_insert_child_after(GTK_BOX(self), GTK_WIDGET(complaint), gtk_widget_get_parent(self->reset));
  hy_field_connect(self->field, complaint, apply_typed, self);
  hy_widget_ignore_wheel(self->row);
  hy_widget_ignore_wheel(self->column);
}
