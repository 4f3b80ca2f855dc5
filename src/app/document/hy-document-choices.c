/* The user's values and view: stored with the workspace, put aside during a lesson, and taken back. */
#include "app/document/hy-document-private.h"
#include "model/hy-stored-settings.h"

/* NULL where `choices` is, or has no such entry. */
static GVariant *look_up(GVariant *choices, const char *key) {
  return choices ? g_variant_lookup_value(choices, key, NULL) : NULL;
}

void hy_document_store_choices(HyDocument *self, GVariantDict *workspace) {
  g_return_if_fail(HY_IS_DOCUMENT(self));
  g_return_if_fail(workspace != NULL);
  const HyModel *model = self->solving->model;
  gboolean are_in_use = model && !self->kept_choices && !self->choices_aside;
  g_autoptr(GVariant) settings = are_in_use ? hy_settings_store(model, self->solving->settings)
                                            : look_up(self->kept_choices, "settings");
  g_autoptr(GVariant) view =
      are_in_use ? hy_edited_view_store(self->view, model) : look_up(self->kept_choices, "view");
  hy_sources_store_choices(self->sources, workspace);
  if (settings)
    g_variant_dict_insert_value(workspace, "settings", settings);
  if (view)
    g_variant_dict_insert_value(workspace, "view", view);
}

void hy_document_restore_choices(HyDocument *self, GVariant *workspace) {
  g_return_if_fail(HY_IS_DOCUMENT(self));
  g_return_if_fail(workspace != NULL && !self->solving->model && !self->kept_choices);
  self->kept_choices = g_variant_ref(workspace);
  if (hy_sources_restore_choices(self->sources, workspace))
    hy_document_recompile(self);
}

static HySettings *settings_in(GVariant *choices, const HyModel *model) {
  g_autoptr(GVariant) settings = look_up(choices, "settings");
  return hy_settings_restore(model, settings);
}

static void restore_view(HyDocument *self, GVariant *choices) {
  g_autoptr(GVariant) view = look_up(choices, "view");
  hy_edited_view_restore(self->view, self->solving->model, view);
}

static void take_back_choices(HyDocument *self) {
  g_autoptr(GVariant) choices = g_steal_pointer(&self->kept_choices);
  if (!self->solving->model)
    return;
  g_autoptr(HySettings) settings = settings_in(choices, self->solving->model);
  hy_document_set_settings(self, settings);
  restore_view(self, choices);
}

gboolean hy_document_get_choices_aside(HyDocument *self) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), FALSE);
  return self->choices_aside;
}

void hy_document_set_choices_aside(HyDocument *self, gboolean aside) {
  g_return_if_fail(HY_IS_DOCUMENT(self));
  if (self->choices_aside == !!aside)
    return;
  if (aside && !self->kept_choices) {
    GVariantDict choices = G_VARIANT_DICT_INIT(NULL);
    hy_document_store_choices(self, &choices);
    self->kept_choices = g_variant_ref_sink(g_variant_dict_end(&choices));
  }
  self->choices_aside = !!aside;
  if (!aside)
    take_back_choices(self);
}

gboolean hy_document_has_choices(HyDocument *self) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), FALSE);
  if (hy_sources_has_choices(self->sources) || !self->solving->model)
    return hy_sources_has_choices(self->sources);
  g_autoptr(GVariant) settings = hy_settings_store(self->solving->model, self->solving->settings);
  g_auto(GStrv) keys = hy_edited_view_dup_edited_keys(self->view, self->solving->model);
  return settings || g_strv_length(keys) > (guint)g_strv_contains((const char *const *)keys, "plot");
}

void hy_document_reset_choices(HyDocument *self) {
  g_return_if_fail(HY_IS_DOCUMENT(self));
  g_clear_pointer(&self->kept_choices, g_variant_unref);
  take_back_choices(self);
  if (!hy_sources_has_choices(self->sources))
    return;
  hy_sources_clear_choices(self->sources);
  hy_document_recompile(self);
}

void hy_document_start_with_model(HyDocument *self, HyModel *model) {
  g_autoptr(GVariant) choices = g_steal_pointer(&self->kept_choices);
  hy_solving_set_model(self->solving, model, settings_in(choices, model), FALSE);
  hy_edited_view_follow(self->view, NULL, model, NULL);
  if (choices)
    restore_view(self, choices);
}
