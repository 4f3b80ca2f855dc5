#include "app/editor/hy-model-file.h"

#include "app/document/hy-view-keys.h"
#include "model/hy-write-back.h"

char *hy_model_file_suggest_name(HyDocument *document) {
  GFile *place = hy_document_get_file(document);
  const HyModel *model = hy_document_get_model(document);
  g_autofree char *stem = place != NULL ? g_filename_display_basename(g_file_peek_path(place))
                                        : g_utf8_strdown(model != NULL ? model->title : "", -1);
  char *dot = strrchr(stem, '.');
  if (dot != NULL && (place != NULL || g_str_equal(dot, HY_MODEL_EXTENSION)))
    *dot = '\0';
  if (place != NULL)
    return g_strconcat(stem, HY_MODEL_EXTENSION, NULL);
  g_auto(GStrv) words = g_str_tokenize_and_fold(stem, NULL, NULL);
  g_autofree char *joined = g_strjoinv("-", words);
  g_autofree char *cut = g_utf8_substring(joined, 0, MIN(g_utf8_strlen(joined, -1), 60));
  return g_strconcat(*cut != '\0' ? cut : "model", HY_MODEL_EXTENSION, NULL);
}

char *hy_model_file_text(HyDocument *document, gboolean is_matlab, const char *path, gboolean *lacks_run) {
  const HyModel *model = hy_document_get_model(document);
  if (model == NULL || (hy_document_get_stale(document) && !is_matlab))
    return g_strdup(hy_document_get_text(document));
  /* Every step starts from the model's own values, so one step's must not become those. */
  if (hy_document_get_choices_aside(document)) {
    g_autoptr(HySettings) none = hy_settings_new(model->system);
    return hy_model_write_back(model, none, NULL, path);
  }
  g_autoptr(HyViewSetup) view = hy_keys_dup(document);
  g_signal_emit_by_name(document, "saving-view", view, path, lacks_run);
  return hy_model_write_back(model, hy_document_get_settings(document), view, path);
}
