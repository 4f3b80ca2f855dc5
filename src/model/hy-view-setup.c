#include "model/hy-view-setup.h"

#include "model/hy-compiler.h"

#include <glib/gi18n-lib.h>

struct HyViewSetup {
  GPtrArray *keys;
  GHashTable *values;  /* its keys are those above */
  GHashTable *entries; /* or NULL: the HyAstDeclaration of each key, in the model's tree */
};

HyViewSetup *hy_view_setup_new(void) {
  HyViewSetup *view = g_new0(HyViewSetup, 1);

  view->keys = g_ptr_array_new_with_free_func(g_free);
  view->values = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  return view;
}

HyViewSetup *hy_view_setup_copy(const HyViewSetup *view) {
  HyViewSetup *copy = hy_view_setup_new();

  for (guint i = 0; i < view->keys->len; i++)
    hy_view_setup_set(copy, view->keys->pdata[i], hy_view_setup_get(view, view->keys->pdata[i]));
  return copy;
}

void hy_view_setup_free(HyViewSetup *view) {
  g_hash_table_unref(view->values);
  g_ptr_array_unref(view->keys);
  g_clear_pointer(&view->entries, g_hash_table_unref);
  g_free(view);
}

void hy_view_setup_set(HyViewSetup *view, const char *key, const char *value) {
  g_return_if_fail(hy_is_name(key));

  gpointer own_key = NULL;
  gboolean is_present = g_hash_table_lookup_extended(view->values, key, &own_key, NULL);

  if (value && !is_present) {
    own_key = g_strdup(key);
    g_ptr_array_add(view->keys, own_key);
  }
  if (value) {
    g_hash_table_insert(view->values, own_key, g_strdup(value));
  } else if (is_present) {
    g_hash_table_remove(view->values, own_key);
    g_ptr_array_remove(view->keys, own_key);
  }
}

const char *hy_view_setup_get(const HyViewSetup *view, const char *key) {
  return g_hash_table_lookup(view->values, key);
}

guint hy_view_setup_count(const HyViewSetup *view) {
  return view->keys->len;
}

const char *hy_view_setup_key(const HyViewSetup *view, guint index) {
  g_return_val_if_fail(index < view->keys->len, NULL);

  return view->keys->pdata[index];
}

gboolean hy_view_setup_locate(const HyViewSetup *view, const char *key, HySpan *name, HySpan *value) {
  const HyAstDeclaration *entry = view->entries ? g_hash_table_lookup(view->entries, key) : NULL;

  if (entry) {
    *name = entry->name->span;
    *value = entry->value->span;
  }
  return entry != NULL;
}

HyViewSetup *hy_view_setup_read(const HyAst *block, HyDiagnostic **problem) {
  g_autoptr(HyViewSetup) view = hy_view_setup_new();

  view->entries = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < block->block->body.count; i++) {
    const HyAstDeclaration *entry = &block->block->body.items[i]->declaration;
    gboolean is_string = entry->value->kind == HY_AST_CHARS || entry->value->kind == HY_AST_STRING;
    g_autofree char *text = is_string ? g_strdup(entry->value->text) : hy_span_text(entry->value->span);

    if (hy_view_setup_get(view, entry->name->text)) {
      hy_fail(problem, entry->name->span, _("“%s” is given twice; keep one"), entry->name->text);
      return NULL;
    }
    hy_view_setup_set(view, entry->name->text, text);
    g_hash_table_insert(view->entries, (gpointer)entry->name->text, (gpointer)entry);
  }
  return g_steal_pointer(&view);
}
