#include "app/document/hy-edited-view.h"

#include <stdlib.h>

#include "model/hy-anchors.h"
#include "view/hy-view.h"

/* A key that differs: the model's value, the user's, and the anchors of the names in that. */
#define ENTRY_TYPE "(smsmsa{ss})"
#define VIEW_TYPE "a" ENTRY_TYPE

struct HyEditedView {
  HyEditedViewListener listener;
  GHashTable *values;
  GHashTable *postponed; /* from a key to its stored entry */
};

static GHashTable *entries_new(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_variant_unref);
}

HyEditedView *hy_edited_view_new(HyEditedViewListener listener) {
  g_return_val_if_fail(listener.changed != NULL && listener.postponed != NULL, NULL);
  HyEditedView *self = g_new(HyEditedView, 1);
  *self =
      (HyEditedView){listener, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free), entries_new()};
  return self;
}

void hy_edited_view_free(HyEditedView *self) {
  g_hash_table_unref(self->values);
  g_hash_table_unref(self->postponed);
  g_free(self);
}

const char *hy_edited_view_get(const HyEditedView *self, const char *key) {
  g_return_val_if_fail(key != NULL, NULL);
  return g_hash_table_lookup(self->values, key);
}

void hy_edited_view_set(HyEditedView *self, const char *key, const char *value) {
  g_return_if_fail(key != NULL);
  if (g_strcmp0(hy_edited_view_get(self, key), value) == 0)
    return;
  g_autofree char *own_key = g_strdup(key);
  g_hash_table_remove(self->postponed, own_key);
  if (value)
    g_hash_table_insert(self->values, g_strdup(own_key), g_strdup(value));
  else
    g_hash_table_remove(self->values, own_key);
  self->listener.changed(self->listener.owner, own_key);
}

void hy_edited_view_clear(HyEditedView *self) {
  g_hash_table_remove_all(self->postponed);
  g_auto(GStrv) keys = hy_edited_view_dup_keys(self);
  for (char **key = keys; *key; key++)
    hy_edited_view_set(self, *key, NULL);
}

static int compare_keys(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

GStrv hy_edited_view_dup_keys(const HyEditedView *self) {
  guint count;
  g_autofree char **keys = (char **)g_hash_table_get_keys_as_array(self->values, &count);
  qsort(keys, count, sizeof *keys, compare_keys);
  return g_strdupv(keys);
}

GStrv hy_edited_view_dup_edited_keys(const HyEditedView *self, const HyModel *model) {
  const HyViewSetup *own = model->view;
  g_autoptr(GStrvBuilder) differing = g_strv_builder_new();
  g_auto(GStrv) keys = hy_edited_view_dup_keys(self);
  for (char **key = keys; *key; key++)
    if (g_strcmp0(hy_view_setup_get(own, *key), hy_edited_view_get(self, *key)) != 0)
      g_strv_builder_add(differing, *key);
  for (guint i = 0; i < hy_view_setup_count(own); i++)
    if (!hy_edited_view_get(self, hy_view_setup_key(own, i)))
      g_strv_builder_add(differing, hy_view_setup_key(own, i));
  return g_strv_builder_end(differing);
}

static GVariant *store_entry(const HyEditedView *self, const HyModel *model, const char *key) {
  const char *value = hy_edited_view_get(self, key);
  return g_variant_new("(smsms@a{ss})", key, hy_view_setup_get(model->view, key), value,
                       hy_model_anchor_words(model, value && hy_view_key_has_names(key) ? value : ""));
}

GVariant *hy_edited_view_store(const HyEditedView *self, const HyModel *model) {
  g_auto(GStrv) keys = hy_edited_view_dup_edited_keys(self, model);
  if (!keys[0])
    return NULL;
  GVariantBuilder view = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(VIEW_TYPE));
  for (char **key = keys; *key; key++)
    g_variant_builder_add_value(&view, store_entry(self, model, *key));
  return g_variant_ref_sink(g_variant_builder_end(&view));
}

/* While one of its numbers is missing from the script, as in the middle of an edit, the entry waits. */
static void restore_entry(HyEditedView *self, const HyModel *model, GVariant *entry, gboolean has_waited) {
  const char *key, *replaced, *value;
  g_autoptr(GVariant) anchors = NULL;
  g_variant_get(entry, "(&sm&sm&s@a{ss})", &key, &replaced, &value, &anchors);
  if (g_strcmp0(replaced, hy_view_setup_get(model->view, key)) != 0)
    return;
  g_autofree char *followed = value ? hy_model_follow_words(model, value, anchors) : NULL;
  gboolean waits = value && !followed;
  hy_edited_view_set(self, key, waits ? replaced : followed);
  if (waits)
    g_hash_table_insert(self->postponed, g_strdup(key), g_variant_ref(entry));
  if (waits && !has_waited)
    self->listener.postponed(self->listener.owner, value);
}

static void restore_entries(HyEditedView *self, const HyModel *model, GVariant *view) {
  for (gsize i = 0; view && i < g_variant_n_children(view); i++) {
    g_autoptr(GVariant) entry = g_variant_get_child_value(view, i);
    restore_entry(self, model, entry, FALSE);
  }
}

static void follow_own_keys(HyEditedView *self, const HyModel *old_model, const HyModel *model) {
  for (guint i = 0; old_model && i < hy_view_setup_count(old_model->view); i++) {
    const char *key = hy_view_setup_key(old_model->view, i);
    if (!hy_view_setup_get(model->view, key))
      hy_edited_view_set(self, key, NULL);
  }
  for (guint i = 0; i < hy_view_setup_count(model->view); i++) {
    const char *key = hy_view_setup_key(model->view, i), *value = hy_view_setup_get(model->view, key);
    if (!old_model || g_strcmp0(hy_view_setup_get(old_model->view, key), value) != 0)
      hy_edited_view_set(self, key, value);
  }
}

void hy_edited_view_follow(HyEditedView *self, const HyModel *old_model, const HyModel *model,
                           GVariant *edits) {
  g_return_if_fail(model != NULL);
  g_autoptr(GHashTable) postponed = self->postponed;
  self->postponed = entries_new();
  follow_own_keys(self, old_model, model);
  restore_entries(self, model, edits);
  g_autoptr(GList) entries = g_hash_table_get_values(postponed);
  for (const GList *entry = entries; entry; entry = entry->next)
    restore_entry(self, model, entry->data, TRUE);
}

void hy_edited_view_restore(HyEditedView *self, const HyModel *model, GVariant *stored) {
  g_return_if_fail(model != NULL);
  g_auto(GStrv) keys = hy_edited_view_dup_edited_keys(self, model);
  for (char **key = keys; *key; key++)
    hy_edited_view_set(self, *key, hy_view_setup_get(model->view, *key));
  g_hash_table_remove_all(self->postponed);
  if (stored && g_variant_is_of_type(stored, G_VARIANT_TYPE(VIEW_TYPE)))
    restore_entries(self, model, stored);
}
