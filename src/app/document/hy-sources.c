#include "app/document/hy-sources.h"

HySources *hy_sources_new(void) {
  HySources *sources = g_new0(HySources, 1);
  sources->unsaved = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  sources->supplied = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  return sources;
}

static void copy_entry(gpointer key, gpointer value, gpointer table) {
  g_hash_table_insert(table, g_strdup(key), g_strdup(value));
}

HySources *hy_sources_copy(const HySources *sources) {
  HySources *copy = hy_sources_new();
  copy->path = g_strdup(sources->path);
  copy->name = g_strdup(sources->name);
  copy->text = g_strdup(sources->text);
  copy->initial_state = g_strdup(sources->initial_state);
  copy->call = sources->call;
  g_hash_table_foreach(sources->unsaved, copy_entry, copy->unsaved);
  g_hash_table_foreach(sources->supplied, copy_entry, copy->supplied);
  return copy;
}

void hy_sources_free(HySources *sources) {
  g_free(sources->path);
  g_free(sources->name);
  g_free(sources->text);
  g_free(sources->initial_state);
  g_hash_table_unref(sources->unsaved);
  g_hash_table_unref(sources->supplied);
  g_free(sources);
}

gboolean hy_sources_has_choices(const HySources *sources) {
  return sources->call > 0 || sources->initial_state || g_hash_table_size(sources->supplied) > 0;
}

void hy_sources_clear_choices(HySources *sources) {
  sources->call = 0;
  g_hash_table_remove_all(sources->supplied);
  g_clear_pointer(&sources->initial_state, g_free);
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

void hy_sources_store_choices(const HySources *sources, GVariantDict *workspace) {
  if (!hy_sources_has_choices(sources))
    return;
  GVariantBuilder supplied = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));
  g_hash_table_foreach(sources->supplied, add_supplied, &supplied);
  g_variant_dict_insert(workspace, "script", "(uumsa{ss})", hash_own_choices(sources), sources->call,
                        sources->initial_state, &supplied);
}

gboolean hy_sources_restore_choices(HySources *sources, GVariant *workspace) {
  g_autoptr(GVariantIter) supplied = NULL;
  g_autofree char *initial_state = NULL;
  guint hash, call;
  if (!g_variant_lookup(workspace, "script", "(uumsa{ss})", &hash, &call, &initial_state, &supplied) ||
      hash != hash_own_choices(sources))
    return FALSE;
  hy_sources_clear_choices(sources);
  sources->call = call;
  sources->initial_state = g_steal_pointer(&initial_state);
  for (char *name, *text; g_variant_iter_next(supplied, "{ss}", &name, &text);)
    g_hash_table_insert(sources->supplied, name, text);
  return TRUE;
}
