#include "app/document/hy-view-keys.h"

HyViewSetup *hy_keys_dup(HyDocument *document) {
  HyViewSetup *setup = hy_view_setup_new();
  g_auto(GStrv) keys = hy_document_dup_view_keys(document);
  for (char **key = keys; *key; key++)
    hy_view_setup_set(setup, *key, hy_document_get_view(document, *key));
  return setup;
}

HyView *hy_keys_parse(HyDocument *document) {
  g_autoptr(HyViewSetup) setup = hy_keys_dup(document);
  return hy_view_parse(setup, hy_document_get_model(document), hy_document_get_settings(document));
}

HyView *hy_key_parse(HyDocument *document, const char *key, const HyModel *model,
                     const HySettings *settings) {
  g_autoptr(HyViewSetup) setup = hy_view_setup_new();
  hy_view_setup_set(setup, key, hy_document_get_view(document, key));
  return hy_view_parse(setup, model, settings);
}

void hy_key_set_flag(HyDocument *document, const char *key, gboolean value, gboolean usual) {
  hy_document_set_view(document, key, !value == !usual ? NULL : value ? "true" : "false");
}

void hy_key_set_list(HyDocument *document, const char *key, const char *const *items) {
  g_autofree char *text = g_strjoinv(", ", (GStrv)items);
  hy_document_set_view(document, key, *text ? text : NULL);
}

/* A file may spell the first with its number or without. */
void hy_key_set_numbered(HyDocument *document, const char *name, guint number, const char *value) {
  g_autofree char *spelt_out = g_strdup_printf("%s%u", name, number);
  gboolean is_bare = number == 1 && !hy_document_get_view(document, spelt_out);
  if (number == 1 && !is_bare)
    hy_document_set_view(document, name, NULL);
  hy_document_set_view(document, is_bare ? name : spelt_out, value);
}
