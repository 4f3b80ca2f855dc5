#include "app/window/hy-script-panel.h"

#include <glib/gi18n-lib.h>

#include "app/document/hy-place-link.h"
#include "app/widgets/hy-focus.h"
#include "app/widgets/hy-widgets.h"
#include "app/window/hy-field.h"
#include "model/hy-typed.h"

#define MAX_SKIPPED_SHOWN 50

struct _HyScriptPanel {
  GtkBox parent_instance;
  GtkWidget *call_row, *start_row, *skipped_expander;
  GtkDropDown *calls;
  HyField *start;
  GtkBox *missing, *skipped;
  GtkLabel *skipped_title;

  HyDocument *document;
  GHashTable *fields; /* from the name of a missing value to its HyField */
};

G_DEFINE_FINAL_TYPE(HyScriptPanel, hy_script_panel, GTK_TYPE_BOX)

char *hy_script_request(HyDocument *document) {
  const HyOpenReport *report = hy_document_get_problem(document) ? hy_document_get_report(document) : NULL;
  for (guint i = 0; report && report->missing && i < report->missing->len; i++) {
    const HyMissingValue *value = report->missing->pdata[i];
    if (!value->supplied)
      return g_strdup_printf(_("The script could not compute “%s”. Type its value in the side panel."),
                             value->name);
  }
  return report && report->needs_x0 ? g_strdup(_("Type the initial state in the side panel.")) : NULL;
}

static gboolean show_calls(HyScriptPanel *self, const HyModel *model) {
  guint count = model ? model->solver_calls->len : 0;
  g_autoptr(GtkStringList) list = gtk_string_list_new(NULL);
  for (guint i = 0; i < count; i++) {
    HySpan call = g_array_index(model->solver_calls, HySpan, i);
    const char *name = model->call_names->pdata[i];
    g_autofree char *place =
        name ? g_strdup_printf(_("%s, line %u"), name, hy_source_position(call.source, call.start).line)
             : hy_place_describe(self->document, call);
    gtk_string_list_take(list, g_strdup_printf("%u · %s", i + 1, place ? place : ""));
  }
  /* A new list starts with its first item selected, which is nobody's choice. */
  g_object_freeze_notify(G_OBJECT(self->calls));
  gtk_drop_down_set_model(self->calls, G_LIST_MODEL(list));
  if (count > 0)
    gtk_drop_down_set_selected(self->calls, hy_document_get_call(self->document) - 1);
  g_object_thaw_notify(G_OBJECT(self->calls));
  hy_part_set_visible(self->call_row, count > 1);
  return count > 1;
}

static void on_call_chosen(HyScriptPanel *self) {
  guint selected = gtk_drop_down_get_selected(self->calls);
  if (selected != GTK_INVALID_LIST_POSITION)
    hy_document_choose_call(self->document, selected + 1);
}

static gboolean apply_start(HyField *field, const char *text, gpointer data, GError **error) {
  HyScriptPanel *self = data;
  g_autoptr(GArray) numbers = *text ? hy_typed_numbers(NULL, NULL, text, error) : NULL;
  if (*text && !numbers)
    return FALSE;
  hy_field_show(field, text);
  hy_document_supply_initial_state(self->document, *text ? text : NULL);
  return TRUE;
}

static gboolean show_start(HyScriptPanel *self, const HyOpenReport *report) {
  const char *text = hy_document_get_supplied_initial_state(self->document);
  gboolean is_asked = text || (report && report->needs_x0);
  hy_field_show(self->start, text ? text : "");
  hy_widget_set_style(self->start, "warning", !text);
  hy_part_set_visible(self->start_row, is_asked);
  return is_asked;
}

static gboolean apply_missing(HyField *field, const char *text, gpointer data, GError **error) {
  HyScriptPanel *self = data;
  g_autofree char *pointed = hy_with_decimal_point(text);
  hy_field_show(field, pointed);
  hy_document_supply_value(self->document, g_object_get_data(G_OBJECT(field), "name"),
                           *text ? pointed : NULL);
  return TRUE;
}

static HyField *add_missing(HyScriptPanel *self, const HyMissingValue *value) {
  GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 4));
  g_autofree char *title = g_strdup_printf(_("Value of %s"), value->name);
  g_autofree char *reason = hy_place_describe_problem(self->document, value->reason);
  GtkLabel *complaint = hy_field_complaint_new();
  HyField *field = hy_field_new(8);
  hy_field_connect(field, complaint, apply_missing, self);
  hy_widget_set_name(field, "%s", title);
  gtk_entry_set_placeholder_text(GTK_ENTRY(field), _("A number or an expression"));
  g_object_set_data_full(G_OBJECT(field), "name", g_strdup(value->name), g_free);

  gtk_widget_add_css_class(GTK_WIDGET(row), "hy-question");
  gtk_box_append(row, GTK_WIDGET(hy_paragraph_new(title, NULL)));
  gtk_box_append(row, GTK_WIDGET(field));
  gtk_box_append(row, GTK_WIDGET(complaint));
  gtk_box_append(row, GTK_WIDGET(hy_paragraph_new(reason, "hy-remark")));
  gtk_box_append(self->missing, GTK_WIDGET(row));
  g_hash_table_insert(self->fields, g_strdup(value->name), field);
  return field;
}

static void forget_missing(HyScriptPanel *self) {
  hy_part_set_visible(GTK_WIDGET(self->missing), FALSE);
  g_hash_table_remove_all(self->fields);
  hy_box_remove_all(self->missing);
}

static gboolean show_missing(HyScriptPanel *self, const HyOpenReport *report) {
  guint count = report && report->missing ? report->missing->len : 0;
  /* While opening fails the fields stay, since what was typed in one may be the cause. */
  if (!hy_document_get_problem(self->document) && count != g_hash_table_size(self->fields))
    forget_missing(self);
  for (guint i = 0; i < count; i++) {
    const HyMissingValue *value = report->missing->pdata[i];
    HyField *field = g_hash_table_lookup(self->fields, value->name);
    field = field ? field : add_missing(self, value);
    hy_field_show(field, value->supplied ? value->supplied : "");
    hy_widget_set_style(field, "warning", !value->supplied);
  }
  hy_part_set_visible(GTK_WIDGET(self->missing), g_hash_table_size(self->fields) > 0);
  return g_hash_table_size(self->fields) > 0;
}

static void on_skipped_clicked(HyScriptPanel *self, GObject *button) {
  const HyDiagnostic *skipped = g_object_get_data(button, "skipped");
  hy_place_show(self->document, skipped->span);
}

static void add_skipped(HyScriptPanel *self, const HyDiagnostic *skipped) {
  g_autofree char *place = hy_place_describe(self->document, skipped->span);
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
  gtk_box_append(box, GTK_WIDGET(hy_paragraph_new(place, "caption-heading")));
  gtk_box_append(box, GTK_WIDGET(hy_paragraph_new(skipped->message, "hy-remark")));
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", box, "has-frame", FALSE, "tooltip-text",
                                   _("Show in the editor"), NULL);
  g_object_set_data_full(G_OBJECT(button), "skipped", hy_diagnostic_copy(skipped),
                         (GDestroyNotify)hy_diagnostic_free);
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_skipped_clicked), self);
  gtk_box_append(self->skipped, button);
}

static gboolean show_skipped(HyScriptPanel *self, const HyModel *model) {
  guint count = model ? model->skipped->len : 0, shown = MIN(count, MAX_SKIPPED_SHOWN);
  g_autofree char *title =
      g_strdup_printf(ngettext("%u statement skipped", "%u statements skipped", count), count);
  hy_label_update(self->skipped_title, title);
  hy_box_remove_all(self->skipped);
  for (guint i = 0; i < shown; i++)
    add_skipped(self, model->skipped->pdata[i]);
  if (count > shown) {
    g_autofree char *more =
        g_strdup_printf(ngettext("and %u more", "and %u more", count - shown), count - shown);
    gtk_box_append(self->skipped, GTK_WIDGET(hy_paragraph_new(more, "hy-remark")));
  }
  hy_part_set_visible(self->skipped_expander, count > 0);
  return count > 0;
}

static void update(HyScriptPanel *self) {
  const HyModel *model = hy_document_get_model(self->document);
  const HyOpenReport *report = hy_document_get_report(self->document);
  gboolean has_any = show_calls(self, model);
  has_any |= show_start(self, report);
  has_any |= show_missing(self, report);
  has_any |= show_skipped(self, model);
  hy_part_set_visible(GTK_WIDGET(self), has_any);
}

GtkWidget *hy_script_panel_new(HyDocument *document) {
  HyScriptPanel *self = g_object_new(HY_TYPE_SCRIPT_PANEL, NULL);
  self->document = g_object_ref(document);
  g_signal_connect_object(document, "opened", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "compiled", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  update(self);
  return GTK_WIDGET(self);
}

static void hy_script_panel_finalize(GObject *object) {
  HyScriptPanel *self = HY_SCRIPT_PANEL(object);
  g_object_unref(self->document);
  g_hash_table_unref(self->fields);
  G_OBJECT_CLASS(hy_script_panel_parent_class)->finalize(object);
}

static void hy_script_panel_class_init(HyScriptPanelClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = hy_script_panel_finalize;
  g_type_ensure(HY_TYPE_FIELD);
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("window/script-panel.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyScriptPanel, call_row);
  gtk_widget_class_bind_template_child(widget_class, HyScriptPanel, calls);
  gtk_widget_class_bind_template_child(widget_class, HyScriptPanel, start_row);
  gtk_widget_class_bind_template_child(widget_class, HyScriptPanel, start);
  gtk_widget_class_bind_template_child(widget_class, HyScriptPanel, missing);
  gtk_widget_class_bind_template_child(widget_class, HyScriptPanel, skipped_expander);
  gtk_widget_class_bind_template_child(widget_class, HyScriptPanel, skipped_title);
  gtk_widget_class_bind_template_child(widget_class, HyScriptPanel, skipped);
  gtk_widget_class_bind_template_callback(widget_class, on_call_chosen);
}

static void hy_script_panel_init(HyScriptPanel *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->fields = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  GtkLabel *complaint = hy_field_complaint_new();
  gtk_box_insert_child_after(GTK_BOX(self->start_row), GTK_WIDGET(complaint), GTK_WIDGET(self->start));
  hy_field_connect(self->start, complaint, apply_start, self);
}
