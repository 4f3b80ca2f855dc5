#include "eval/variables/hy-scope.h"

#include "eval/branches/hy-branch.h"
#include "eval/branches/hy-trail.h"
#include "eval/values/hy-storage.h"

struct HyLasting {
  GHashTable *globals;     /* name → HySlot */
  GHashTable *persistents; /* the NAME that declares it → HySlot */
  GPtrArray *shared;       /* HySlot: it owns those of both */
  GPtrArray *kept_scopes;
};

HyLasting *hy_lasting_new(void) {
  HyLasting *lasting = g_new(HyLasting, 1);
  *lasting = (HyLasting){
      .globals = g_hash_table_new(g_str_hash, g_str_equal),
      .persistents = g_hash_table_new(NULL, NULL),
      .shared = g_ptr_array_new_with_free_func((GDestroyNotify)hy_slot_unref),
      .kept_scopes = g_ptr_array_new_with_free_func((GDestroyNotify)hy_scope_free),
  };
  return lasting;
}

void hy_lasting_free(HyLasting *lasting) {
  g_hash_table_unref(lasting->globals);
  g_hash_table_unref(lasting->persistents);
  g_ptr_array_unref(lasting->shared);
  g_ptr_array_unref(lasting->kept_scopes);
  g_free(lasting);
}

HySlot *hy_slot_new(const char *name, guint stamp) {
  HySlot *slot = g_rc_box_new0(HySlot);
  slot->name = g_strdup(name);
  slot->stamp = stamp;
  return slot;
}

HySlot *hy_slot_ref(HySlot *slot) {
  return g_rc_box_acquire(slot);
}

static void clear_slot(gpointer data) {
  HySlot *slot = data;
  hy_value_unref(slot->value);
  g_free(slot->name);
  g_free(slot->refusal);
}

void hy_slot_unref(HySlot *slot) {
  g_rc_box_release_full(slot, clear_slot);
}

const char *hy_slot_name(const HySlot *slot) {
  return slot->name;
}

HyValue *hy_slot_value(const HySlot *slot) {
  hy_value_pack(slot->value);
  return slot->value;
}

gboolean hy_slot_is_declared(const HySlot *slot) {
  return slot->is_declared;
}

gboolean hy_slot_is_global(const HySlot *slot) {
  return slot->is_global;
}

gboolean hy_slot_is_written(const HySlot *slot) {
  return slot->is_written;
}

void hy_slot_share(HyEvaluator *ev, HySlot *slot) {
  if (slot->is_shared)
    return;
  slot->is_shared = TRUE;
  g_ptr_array_add(ev->lasting->shared, hy_slot_ref(slot));
}

const GPtrArray *hy_eval_shared_slots(const HyEvaluator *ev) {
  return ev->lasting->shared;
}

void hy_slot_prepare(HyEvaluator *ev, HySlot *slot) {
  hy_value_pack(slot->value);
  hy_slot_log_value(ev, slot);
}

void hy_slot_write(HyEvaluator *ev, HySlot *slot, HyValue *value) {
  hy_slot_log_value(ev, slot);
  hy_value_unref(slot->value);
  slot->value = value;
}

HyScope *hy_scope_new(const HyScope *parent) {
  HyScope *scope = g_new0(HyScope, 1);
  scope->parent = parent;
  scope->slots = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)hy_slot_unref);
  return scope;
}

void hy_scope_free(HyScope *scope) {
  if (scope == NULL)
    return;
  g_hash_table_unref(scope->slots);
  for (guint i = 0; i < HY_N_FLAGS; i++)
    g_clear_pointer(&scope->flags[i], hy_slot_unref);
  g_free(scope);
}

HyScope *hy_scope_new_call(HyEvaluator *ev, const HyTree *file) {
  HyScope *scope = hy_scope_new(NULL);
  scope->birth = ++ev->branches->serial;
  scope->n_outer_branches = hy_n_branches(ev);
  scope->caller = ev->frame.scope;
  scope->file = file;
  scope->is_library = file != NULL && ev->dialect->has_files && ev->host->is_library(ev->host_data, file);
  ev->budget.work += 4 * HY_WORK_OF_STEP;
  return scope;
}

void hy_scope_end_call(HyScope *scope) {
  if (!scope->is_kept)
    hy_scope_free(scope);
}

void hy_scope_keep(HyEvaluator *ev, HyScope *scope) {
  for (; scope != NULL && !scope->is_kept; scope = scope->enclosing) {
    scope->is_kept = TRUE;
    g_ptr_array_add(ev->lasting->kept_scopes, scope);
  }
}

void hy_share_kept_variables(HyEvaluator *ev) {
  for (guint i = 0; i < ev->lasting->kept_scopes->len; i++) {
    const HyScope *scope = ev->lasting->kept_scopes->pdata[i];
    g_auto(GStrv) names = hy_scope_names(scope);
    for (guint k = 0; names[k] != NULL; k++)
      hy_slot_share(ev, g_hash_table_lookup(scope->slots, names[k]));
  }
}

const HySlot *hy_scope_find(const HyScope *scope, const char *name) {
  for (; scope != NULL; scope = scope->parent) {
    const HySlot *slot = g_hash_table_lookup(scope->slots, name);
    if (slot != NULL)
      return slot;
  }
  return NULL;
}

HyValue *hy_scope_peek(const HyScope *scope, const char *name) {
  const HySlot *slot = hy_scope_find(scope, name);
  return slot != NULL ? slot->value : NULL;
}

HyValue *hy_scope_lookup(const HyScope *scope, const char *name) {
  const HySlot *slot = hy_scope_find(scope, name);
  return slot != NULL ? hy_slot_value(slot) : NULL;
}

void hy_scope_seal(HyScope *scope) {
  GHashTableIter iter;
  gpointer slot;
  g_hash_table_iter_init(&iter, scope->slots);
  while (g_hash_table_iter_next(&iter, NULL, &slot))
    hy_value_pack(((HySlot *)slot)->value);
}

void hy_scope_link(HyScope *scope, HySlot *slot) {
  g_hash_table_replace(scope->slots, slot->name, hy_slot_ref(slot));
}

HySlot *hy_scope_slot(HyScope *scope, const char *name) {
  HySlot *slot = g_hash_table_lookup(scope->slots, name);
  if (slot != NULL)
    return slot;
  slot = hy_slot_new(name, scope->birth);
  const HyValue *inherited = hy_scope_lookup(scope->parent, name);
  slot->value = hy_value_ref_if_any(inherited);
  g_hash_table_insert(scope->slots, slot->name, slot);
  return slot;
}

void hy_scope_define(HyScope *scope, const char *name, HyValue *value, const char *refusal) {
  HySlot *slot = hy_scope_slot(scope, name);
  hy_value_unref(slot->value);
  slot->value = value;
  g_free(slot->refusal);
  slot->refusal = g_strdup(refusal);
}

static int compare_names(gconstpointer a, gconstpointer b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

GStrv hy_scope_names(const HyScope *scope) {
  GPtrArray *names = g_ptr_array_new();
  for (const HyScope *level = scope; level != NULL; level = level->parent) {
    GHashTableIter iter;
    gpointer data;
    g_hash_table_iter_init(&iter, level->slots);
    while (g_hash_table_iter_next(&iter, NULL, &data)) {
      const HySlot *slot = data;
      if (slot->value != NULL && hy_scope_find(scope, slot->name) == slot)
        g_ptr_array_add(names, g_strdup(slot->name));
    }
  }
  g_ptr_array_sort(names, compare_names);
  g_ptr_array_add(names, NULL);
  return (GStrv)g_ptr_array_free(names, FALSE);
}

HyScalar hy_flag(const HyScope *scope, HyFlag flag) {
  const HySlot *slot = scope->flags[flag];
  return slot != NULL && slot->value != NULL ? slot->value->elements[0] : hy_number(0);
}

void hy_set_flag(HyEvaluator *ev, HyFlag flag, HyScalar value) {
  HyScope *scope = ev->frame.scope;
  if (hy_same(hy_flag(scope, flag), value))
    return;
  if (scope->flags[flag] == NULL) {
    scope->flags[flag] = hy_slot_new(NULL, scope->birth);
    scope->flags[flag]->value = hy_value_new_number(ev, 0);
  }
  hy_slot_write(ev, scope->flags[flag], hy_value_new_scalar(ev, value));
}

void hy_raise_where(HyEvaluator *ev, HyScalar raised) {
  HyScalar earlier = hy_flag(ev->frame.scope, HY_FLAG_RAISED);
  hy_set_flag(ev, HY_FLAG_RAISED, hy_select(ev, earlier, earlier, raised));
}

HyScalar hy_eval_raised(const HyEvaluator *ev) {
  return hy_flag(ev->frame.scope, HY_FLAG_RAISED);
}

HyValue *hy_guard_value(HyEvaluator *ev, const HyValue *matrix, HyScalar raised) {
  HyValue *guarded = hy_value_copy(ev, matrix);
  for (gsize i = 0; guarded != NULL && i < hy_value_count(guarded); i++)
    guarded->elements[i] = hy_select(ev, raised, raised, guarded->elements[i]);
  return guarded;
}

/* The evaluator's list of shared slots keeps it alive. */
static HySlot *new_lasting_slot(HyEvaluator *ev, const char *name, const HyValue *value) {
  HySlot *slot = hy_slot_new(name, 0);
  slot->value = value != NULL ? hy_value_ref(value) : hy_value_new_empty(ev);
  slot->is_written = value != NULL;
  slot->is_shared = slot->is_declared = TRUE;
  g_ptr_array_add(ev->lasting->shared, slot);
  return slot;
}

/* As in MATLAB, a new global takes the value of the local variable that it replaces. */
void hy_declare_global(HyEvaluator *ev, const HyAst *name) {
  HySlot *slot = g_hash_table_lookup(ev->lasting->globals, name->text);
  if (slot == NULL) {
    slot = new_lasting_slot(ev, name->text, hy_scope_lookup(ev->frame.scope, name->text));
    slot->is_global = TRUE;
    g_hash_table_insert(ev->lasting->globals, slot->name, slot);
  }
  hy_scope_link(ev->frame.scope, slot);
}

void hy_declare_persistent(HyEvaluator *ev, const HyAst *name) {
  HySlot *slot = g_hash_table_lookup(ev->lasting->persistents, name);
  if (slot == NULL) {
    slot = new_lasting_slot(ev, name->text, NULL);
    g_hash_table_insert(ev->lasting->persistents, (gpointer)name, slot);
  }
  hy_scope_link(ev->frame.scope, slot);
}

const HyScope *hy_eval_switch_scope(HyEvaluator *ev, const HyScope *scope) {
  const HyScope *former = ev->frame.scope;
  ev->frame.scope = (HyScope *)scope;
  return former;
}

const HyScope *hy_scope_caller(const HyScope *scope) {
  return scope->caller;
}

void hy_eval_clear_variable(HyEvaluator *ev, const char *name) {
  HySlot *slot = g_hash_table_lookup(ev->frame.scope->slots, name);
  if (slot != NULL && slot->is_global)
    g_hash_table_remove(ev->frame.scope->slots, name);
  else if (slot != NULL)
    hy_slot_write(ev, slot, NULL);
}

void hy_eval_clear_global(HyEvaluator *ev, const char *name) {
  const HySlot *slot = g_hash_table_lookup(ev->frame.scope->slots, name);
  if (slot != NULL && slot->is_global)
    g_hash_table_remove(ev->frame.scope->slots, name);
  g_hash_table_remove(ev->lasting->globals, name);
}

void hy_eval_assign_here(HyEvaluator *ev, const char *name, HyValue *value) {
  hy_slot_write(ev, hy_scope_slot(ev->frame.scope, name), value);
}
