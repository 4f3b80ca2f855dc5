#include "app/explore/hy-key-row.h"

#include <glib/gi18n-lib.h>

#include "app/document/hy-view-keys.h"
#include "app/explore/hy-controls.h"
#include "type/hy-font.h"
#include "type/hy-label.h"

/* A file may spell the first with its number or without. */
static char *key_of(const HyKeyRow *row) {
  g_autofree char *spelt_out = g_strdup_printf("%s%u", row->spec->key, row->number);
  gboolean is_spelt_out =
      row->spec->stride &&
      (row->number > 1 || hy_document_get_view(hy_explorer_get_document(row->explorer), spelt_out));
  return g_strdup(is_spelt_out ? spelt_out : row->spec->key);
}

static char *find_problem(const HyKeyRow *row, const HyView *view, const char *key, const char *value) {
  for (guint i = 0; i < view->problems->len; i++) {
    const HyViewProblem *problem = view->problems->pdata[i];
    if (g_str_equal(problem->key, key))
      return g_strdup(problem->message);
  }
  if (row->spec->control == &hy_font_control && !hy_font_is_installed(value))
    return g_strdup_printf(_("the font “%s” is not installed; install it, or name another"), value);
  return row->spec->control == &hy_label_control ? hy_label_check(value) : NULL;
}

void hy_key_row_show(const HyKeyRow *row) {
  const HyView *view = hy_explorer_get_view(row->explorer);
  g_signal_handler_block(row->control, row->handler);
  row->spec->control->show(row, view);
  g_signal_handler_unblock(row->control, row->handler);

  g_autofree char *key = key_of(row);
  const char *value = hy_document_get_view(hy_explorer_get_document(row->explorer), key);
  g_autofree char *problem = value ? find_problem(row, view, key, value) : NULL;
  hy_label_show(row->problem, problem);
  hy_widget_set_error(row->control, problem != NULL);
  hy_button_set_offered(row->reset, value != NULL);
}

static void write_key(const HyKeyRow *row, const char *value) {
  HyDocument *document = hy_explorer_get_document(row->explorer);
  for (const char *const *preset = row->spec->presets; preset && *preset; preset++)
    hy_document_set_view(document, *preset, NULL);
  if (row->spec->stride)
    hy_key_set_numbered(document, row->spec->key, row->number, value);
  else
    hy_document_set_view(document, row->spec->key, value);
}

static void on_changed(const HyKeyRow *row) {
  g_autofree char *value = row->spec->control->read(row, hy_explorer_get_view(row->explorer));
  write_key(row, value);
}

static void on_reset(const HyKeyRow *row) {
  write_key(row, NULL);
}

HyKeyRow *hy_key_row_new(HyExplorer *explorer, const HyKeyRowSpec *spec, guint number, const char *title) {
  title = title ? title : _(spec->title);
  HyKeyRow *row = g_new(HyKeyRow, 1);
  *row = (HyKeyRow){spec, number, .explorer = explorer};
  row->control = spec->control->create(row);
  row->handler = g_signal_connect_swapped(row->control, spec->control->signal, G_CALLBACK(on_changed), row);
  row->reset = hy_small_button_new("edit-undo-symbolic", _("Back to the Usual"));
  hy_widget_set_name(row->reset, _("Reset %s"), title);
  g_signal_connect_swapped(row->reset, "clicked", G_CALLBACK(on_reset), row);
  row->problem = hy_paragraph_new("", "error");
  gtk_widget_add_css_class(GTK_WIDGET(row->problem), "caption");
  row->widget = hy_form_row_new(title, row->control, row->reset, GTK_WIDGET(row->problem));
  g_object_set_data_full(G_OBJECT(row->widget), "hy-key-row", row, g_free);
  return row;
}
