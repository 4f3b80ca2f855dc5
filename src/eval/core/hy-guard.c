/* Values that some parameters leave without a real number: a root that turns complex, a gain that does not
 * exist. As a NaN they would slip through min, max and comparisons, so it is an error to need them.
 *
 * In a .m file's set-up a formula must stay plain, to be peeked at and read again as a complex one. There the
 * guard is only noted, and the host builds those that the model needs. */
#include "eval/core/hy-guard.h"

struct HyGuards {
  GHashTable *noted;      /* node → HyGuard */
  GHashTable *conjugated; /* nodes */
};

HyGuards *hy_guards_new(void) {
  HyGuards *guards = g_new(HyGuards, 1);
  *guards = (HyGuards){
      .noted = g_hash_table_new_full(NULL, NULL, NULL, g_free),
      .conjugated = g_hash_table_new(NULL, NULL),
  };
  return guards;
}

void hy_guards_free(HyGuards *guards) {
  g_hash_table_unref(guards->noted);
  g_hash_table_unref(guards->conjugated);
  g_free(guards);
}

static gpointer key_of(HyEvaluator *ev, HyScalar a) {
  return GUINT_TO_POINTER(hy_to_node(ev, a));
}

HyScalar hy_eval_guard(HyEvaluator *ev, HyScalar a, const char *message) {
  if ((hy_uses(ev, a) & ~HY_USES_FAULT) != HY_USES_PARAMETER)
    return a;
  if (!ev->dialect->defers_guards)
    return hy_select(ev, hy_binary(ev, HY_OP_EQ, a, a), a, hy_fault(ev, "%s", message));
  if (!g_hash_table_contains(ev->guards->noted, key_of(ev, a))) {
    HyGuard guard = {hy_eval_place(ev), g_intern_string(message)};
    g_hash_table_insert(ev->guards->noted, key_of(ev, a), g_memdup2(&guard, sizeof guard));
  }
  return a;
}

const HyGuard *hy_eval_noted_guard(const HyEvaluator *ev, HyNode node) {
  return g_hash_table_lookup(ev->guards->noted, GUINT_TO_POINTER(node));
}

gboolean hy_eval_may_fail(HyEvaluator *ev, const HyValue *matrix) {
  if (hy_value_uses(ev, matrix) & HY_USES_FAULT)
    return TRUE;
  if (g_hash_table_size(ev->guards->noted) == 0 || hy_value_numbers(matrix) != NULL)
    return FALSE;
  g_autofree HyNode *elements = hy_value_nodes(ev, matrix);
  g_autoptr(GArray) nodes = hy_graph_reach(ev->graph, elements, hy_value_count(matrix));
  ev->budget.work += (guint64)nodes->len * HY_WORK_OF_OPERATION;
  for (guint i = 0; i < nodes->len; i++)
    if (hy_eval_noted_guard(ev, g_array_index(nodes, HyNode, i)) != NULL)
      return TRUE;
  return FALSE;
}

void hy_eval_note_conjugate(HyEvaluator *ev, HyScalar a) {
  if (g_hash_table_size(ev->guards->noted) > 0 && hy_uses(ev, a) == HY_USES_PARAMETER)
    g_hash_table_add(ev->guards->conjugated, key_of(ev, a));
}

gboolean hy_eval_is_conjugated(HyEvaluator *ev, HyScalar a) {
  return !hy_is_number(a) && g_hash_table_contains(ev->guards->conjugated, key_of(ev, a));
}
