#include "app/window/hy-field.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "app/explore/hy-controls.h"
#include "app/widgets/hy-shortcut.h"
#include "base/hy-number.h"
#include "model/hy-typed.h"

/* An entry grows to this many characters for a number. A longer one is rounded, with its digits in the
 * tooltip. */
#define MAX_NUMBER_WIDTH 10
#define ROUNDED_DIGITS 5

struct _HyField {
  GtkEntry parent_instance;
  GtkLabel *complaint;
  HyFieldApply apply;
  gpointer data;
  char *value;
  double exact; /* NaN unless `value` is this number, rounded */
};

G_DEFINE_FINAL_TYPE(HyField, hy_field, GTK_TYPE_ENTRY)

static void complain(HyField *self, const char *message) {
  if (!message && !gtk_widget_has_css_class(GTK_WIDGET(self), "error"))
    return;
  hy_widget_set_error(self, message != NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 message ? message : "", -1);
  hy_label_show(self->complaint, message);
}

gboolean hy_field_is_edited(HyField *self) {
  return !g_str_equal(gtk_editable_get_text(GTK_EDITABLE(self)), self->value);
}

void hy_field_revert(HyField *self) {
  if (hy_field_is_edited(self))
    gtk_editable_set_text(GTK_EDITABLE(self), self->value);
  complain(self, NULL);
}

void hy_field_show(HyField *self, const char *text) {
  self->exact = NAN;
  if (g_str_equal(text, self->value))
    return;
  g_free(self->value);
  self->value = g_strdup(text);
  hy_field_revert(self);
}

void hy_field_show_number(HyField *self, double value) {
  char exact[HY_NUMBER_SIZE], rounded[HY_NUMBER_SIZE];
  const char *text = exact;
  hy_number_format(exact, value);
  for (int digits = ROUNDED_DIGITS; strlen(text) > MAX_NUMBER_WIDTH && digits > 0; digits--)
    text = hy_number_round(rounded, value, digits);
  /* One to spare, since GTK's width of a character can be less than a digit's. */
  int width = (int)strlen(text) + 1;
  gtk_editable_set_max_width_chars(GTK_EDITABLE(self),
                                   MAX(gtk_editable_get_width_chars(GTK_EDITABLE(self)), width));
  hy_field_show(self, text);
  self->exact = text == exact ? NAN : value;
}

static gboolean on_query_tooltip(HyField *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip) {
  char text[HY_NUMBER_SIZE];
  if (isnan(self->exact))
    return FALSE;
  hy_number_format(text, self->exact);
  gtk_tooltip_set_text(tooltip, text);
  return TRUE;
}

static void commit(HyField *self) {
  g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self))));
  g_autoptr(GError) error = NULL;
  g_object_ref(self);
  if (!hy_field_is_edited(self) || self->apply(self, text, self->data, &error))
    hy_field_revert(self);
  else
    complain(self, error->message);
  g_object_unref(self);
}

static void on_leave(HyField *self) {
  /* A field also loses the focus as it is taken away, when its value may be no more. */
  if (gtk_widget_get_mapped(GTK_WIDGET(self)))
    commit(self);
}

HyField *hy_field_new(int width_in_characters) {
  return g_object_new(HY_TYPE_FIELD, "width-chars", width_in_characters, "max-width-chars",
                      width_in_characters, NULL);
}

void hy_field_connect(HyField *self, GtkLabel *complaint, HyFieldApply apply, gpointer data) {
  self->complaint = complaint;
  self->apply = apply;
  self->data = data;
}

GtkLabel *hy_field_complaint_new(void) {
  GtkLabel *label = hy_paragraph_new("", "hy-complaint");
  gtk_widget_set_visible(GTK_WIDGET(label), FALSE);
  return label;
}

static gboolean undo(GtkWidget *widget, GVariant *arguments, gpointer data) {
  if (!hy_field_is_edited(HY_FIELD(widget)))
    return gtk_widget_activate_action(widget, "win.undo", NULL);
  hy_field_revert(HY_FIELD(widget));
  return TRUE;
}

static void hy_field_finalize(GObject *object) {
  g_free(HY_FIELD(object)->value);
  G_OBJECT_CLASS(hy_field_parent_class)->finalize(object);
}

static void hy_field_class_init(HyFieldClass *class) {
  G_OBJECT_CLASS(class)->finalize = hy_field_finalize;
}

static void hy_field_init(HyField *self) {
  self->value = g_strdup("");
  self->exact = NAN;
  gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
  g_signal_connect(self, "query-tooltip", G_CALLBACK(on_query_tooltip), NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self), "numeric");
  gtk_widget_set_valign(GTK_WIDGET(self), GTK_ALIGN_CENTER);
  gtk_entry_set_input_hints(GTK_ENTRY(self), GTK_INPUT_HINT_NO_EMOJI | GTK_INPUT_HINT_NO_SPELLCHECK);
  gtk_editable_set_enable_undo(GTK_EDITABLE(self), FALSE);
  /* The entry would take these keys even though it keeps no history. */
  hy_widget_capture_keys(self, HY_PRIMARY "z", gtk_callback_action_new(undo, NULL, NULL));
  hy_widget_capture_keys(self, HY_PRIMARY "<Shift>z", gtk_named_action_new("win.redo"));
  g_signal_connect(self, "activate", G_CALLBACK(commit), NULL);
  GtkEventController *focus = gtk_event_controller_focus_new();
  g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_leave), self);
  gtk_widget_add_controller(GTK_WIDGET(self), focus);
}

char *hy_with_decimal_point(const char *text) {
  char *pointed = g_strdelimit(g_strdup(text), ",", '.');
  double value;
  if (hy_number_parse(pointed, &value))
    return pointed;
  g_free(pointed);
  return g_strdup(text);
}

gboolean hy_read_typed_number(HyDocument *document, const char *text, double *value, GError **error) {
  g_autofree char *pointed = hy_with_decimal_point(text);
  g_autoptr(GArray) numbers =
      hy_typed_numbers(hy_document_get_model(document), hy_document_get_settings(document), pointed, error);
  if (!numbers)
    return FALSE;
  if (numbers->len != 1 || isnan(g_array_index(numbers, double, 0))) {
    g_set_error_literal(error, HY_SETTINGS_ERROR, HY_SETTINGS_ERROR_BAD_VALUE,
                        _("Type one number, such as 0.5 or pi/4."));
    return FALSE;
  }
  *value = g_array_index(numbers, double, 0);
  return TRUE;
}
