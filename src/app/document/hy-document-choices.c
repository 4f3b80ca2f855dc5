/* What the user has set on top of a model's text: stored, brought back and reset as a whole. */
#include "app/document/hy-document-private.h"

#include <glib/gi18n-lib.h>

#include "base/hy-text.h"
#include "model/hy-anchors.h"
#include "model/hy-stored-settings.h"

/* A key that differs: the model's value, the user's, and the anchors of the names in that. */
#define ENTRY_TYPE "(smsmsa{ss})"
#define VIEW_TYPE "a" ENTRY_TYPE

/* NULL leaves the entry out. */
static void put(GVariantDict *workspace, const char *key, GVariant *value) {
  if (value)
    g_variant_dict_insert_value(workspace, key, value);
}

/* The keys in which the view differs from the model's own. The caller frees it. */
static GStrv dup_differing_keys(HyDocument *self) {
  const HyViewSetup *own = self->compiled.model->view;
  g_autoptr(GStrvBuilder) differing = g_strv_builder_new();
  g_auto(GStrv) keys = hy_document_dup_view_keys(self);
  for (char **key = keys; *key; key++)
    if (g_strcmp0(hy_view_setup_get(own, *key), hy_document_get_view(self, *key)) != 0)
      g_strv_builder_add(differing, *key);
  for (guint i = 0; i < hy_view_setup_count(own); i++)
    if (!hy_document_get_view(self, hy_view_setup_key(own, i)))
      g_strv_builder_add(differing, hy_view_setup_key(own, i));
  return g_strv_builder_end(differing);
}

static GVariant *store_entry(HyDocument *self, const char *key) {
  static const char *const keys_with_names[] = {"show", "phase", "color", "vary", NULL};
  const HyModel *model = self->compiled.model;
  const char *value = hy_document_get_view(self, key);
  return g_variant_new(
      "(smsms@a{ss})", key, hy_view_setup_get(model->view, key), value,
      hy_model_anchor_words(model, value && g_strv_contains(keys_with_names, key) ? value : ""));
}

/* While one of its numbers is missing from the script, as in the middle of an edit, the entry waits. */
static void restore_entry(HyDocument *self, GVariant *entry, gboolean has_waited) {
  const HyModel *model = self->compiled.model;
  const char *key, *replaced, *value;
  g_autoptr(GVariant) anchors = NULL;
  g_variant_get(entry, "(&sm&sm&s@a{ss})", &key, &replaced, &value, &anchors);
  if (g_strcmp0(replaced, hy_view_setup_get(model->view, key)) != 0)
    return;
  g_autofree char *followed = value ? hy_model_follow_words(model, value, anchors) : NULL;
  gboolean waits = value && !followed;
  hy_document_set_view(self, key, waits ? replaced : followed);
  if (waits)
    g_hash_table_insert(self->waiting_view, g_strdup(key), g_variant_ref(entry));
  if (waits && !has_waited)
    hy_document_toast(self, _("“%s” is not plotted while a number that it uses is gone from the script"),
                      value);
}

static void restore_entries(HyDocument *self, GVariant *view) {
  for (gsize i = 0; view && i < g_variant_n_children(view); i++) {
    g_autoptr(GVariant) entry = g_variant_get_child_value(view, i);
    restore_entry(self, entry, FALSE);
  }
}

static GVariant *store_view(HyDocument *self) {
  g_auto(GStrv) keys = dup_differing_keys(self);
  if (!keys[0])
    return NULL;
  GVariantBuilder view = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(VIEW_TYPE));
  for (char **key = keys; *key; key++)
    g_variant_builder_add_value(&view, store_entry(self, *key));
  return g_variant_ref_sink(g_variant_builder_end(&view));
}

static gboolean has_script_choices(const HySources *sources) {
  return sources->call > 0 || sources->initial_state || g_hash_table_size(sources->supplied) > 0;
}

static void add_supplied(gpointer name, gpointer text, gpointer builder) {
  g_variant_builder_add(builder, "{ss}", name, text);
}

/* A .hyarc file can make these choices itself, and an edit of it wins. */
static guint hash_own_choices(const HySources *sources) {
  return sources->path && sources->text && g_str_has_suffix(sources->path, ".hyarc")
             ? g_str_hash(sources->text)
             : 0;
}

static GVariant *store_script_choices(const HySources *sources) {
  if (!has_script_choices(sources))
    return NULL;
  GVariantBuilder supplied = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));
  g_hash_table_foreach(sources->supplied, add_supplied, &supplied);
  return g_variant_new("(uumsa{ss})", hash_own_choices(sources), sources->call, sources->initial_state,
                       &supplied);
}

void hy_document_store_choices(HyDocument *self, GVariantDict *workspace) {
  put(workspace, "script", store_script_choices(self->sources));
  g_autoptr(GVariant) settings = NULL;
  g_autoptr(GVariant) view = NULL;
  if (self->choices_aside) {
    settings = g_variant_lookup_value(self->choices_aside, "settings", NULL);
    view = g_variant_lookup_value(self->choices_aside, "view", NULL);
  } else if (self->compiled.model && !self->step) {
    settings = hy_settings_store(self->compiled.model, self->settings);
    view = store_view(self);
  }
  put(workspace, "settings", settings);
  put(workspace, "view", view);
}

void hy_document_restore_choices(HyDocument *self, GVariant *workspace) {
  g_return_if_fail(!self->compiled.model && !self->choices_aside);
  self->choices_aside = g_variant_ref(workspace);

  g_autoptr(GVariantIter) supplied = NULL;
  g_autofree char *initial_state = NULL;
  guint hash, call;
  if (!g_variant_lookup(workspace, "script", "(uumsa{ss})", &hash, &call, &initial_state, &supplied) ||
      hash != hash_own_choices(self->sources))
    return;
  self->sources->call = call;
  self->sources->initial_state = g_steal_pointer(&initial_state);
  for (char *name, *text; g_variant_iter_next(supplied, "{ss}", &name, &text);)
    g_hash_table_insert(self->sources->supplied, name, text);
  hy_document_recompile(self);
}

/* `choices` may be NULL, here and below. */
static HySettings *settings_in(GVariant *choices, const HyModel *model) {
  g_autoptr(GVariant) settings = choices ? g_variant_lookup_value(choices, "settings", NULL) : NULL;
  return hy_settings_restore(model, settings);
}

static void restore_view(HyDocument *self, GVariant *choices) {
  const HyViewSetup *own = self->compiled.model->view;
  g_auto(GStrv) keys = dup_differing_keys(self);
  for (char **key = keys; *key; key++)
    hy_document_set_view(self, *key, hy_view_setup_get(own, *key));

  g_hash_table_remove_all(self->waiting_view);
  g_autoptr(GVariant) view =
      choices ? g_variant_lookup_value(choices, "view", G_VARIANT_TYPE(VIEW_TYPE)) : NULL;
  restore_entries(self, view);
}

static void take_back_choices(HyDocument *self) {
  g_autoptr(GVariant) choices = g_steal_pointer(&self->choices_aside);
  if (!self->compiled.model)
    return;
  g_autoptr(HySettings) settings = settings_in(choices, self->compiled.model);
  hy_document_set_settings(self, settings);
  restore_view(self, choices);
}

void hy_document_start_with_model(HyDocument *self, HyModel *model) {
  g_autoptr(GVariant) choices = g_steal_pointer(&self->choices_aside);
  hy_document_replace_model(self, model, settings_in(choices, model));
  hy_document_follow_view(self, NULL, model);
  if (choices)
    restore_view(self, choices);
}

void hy_document_go_on_with_model(HyDocument *self, HyModel *model) {
  g_autoptr(HyModel) old_model = hy_model_ref(self->compiled.model);
  g_autoptr(GVariant) view = store_view(self);
  g_autolist(GVariant) waiting = g_hash_table_get_values(self->waiting_view);
  for (GList *entry = waiting; entry; entry = entry->next)
    g_variant_ref(entry->data);
  g_hash_table_remove_all(self->waiting_view);
  hy_document_replace_model(self, model, hy_model_carry_over(old_model, self->settings, model));
  hy_document_follow_view(self, old_model, model);
  restore_entries(self, view);
  for (GList *entry = waiting; entry; entry = entry->next)
    restore_entry(self, entry->data, TRUE);
}

const char *hy_document_get_step(HyDocument *self) {
  return self->step;
}

void hy_document_set_step(HyDocument *self, const char *name) {
  gboolean leaves = self->step && !name;
  if (name && !self->step && !self->choices_aside) {
    GVariantDict choices = G_VARIANT_DICT_INIT(NULL);
    hy_document_store_choices(self, &choices);
    self->choices_aside = g_variant_ref_sink(g_variant_dict_end(&choices));
  }
  hy_text_assign(&self->step, name);
  if (leaves)
    take_back_choices(self);
}

gboolean hy_document_has_choices(HyDocument *self) {
  if (has_script_choices(self->sources) || !self->compiled.model)
    return has_script_choices(self->sources);
  g_autoptr(GVariant) settings = hy_settings_store(self->compiled.model, self->settings);
  g_auto(GStrv) keys = dup_differing_keys(self);
  return settings || g_strv_length(keys) > (guint)g_strv_contains((const char *const *)keys, "plot");
}

void hy_document_reset_choices(HyDocument *self) {
  g_clear_pointer(&self->choices_aside, g_variant_unref);
  take_back_choices(self);
  if (!has_script_choices(self->sources))
    return;
  self->sources->call = 0;
  g_clear_pointer(&self->sources->initial_state, g_free);
  g_hash_table_remove_all(self->sources->supplied);
  hy_document_recompile(self);
}
