/* Roots that are real as a .m file stands, and that a slider may make complex. Building each as a complex
 * number would cost far more, so they are only noted here, and the host guards those that the model needs. */
#include "hy-internal.h"

static gpointer key_of(HyEvaluator *ev, HyScalar a) {
  return GUINT_TO_POINTER(hy_to_node(ev, a));
}

void hy_eval_note_root(HyEvaluator *ev, HyScalar root) {
  if (ev->host == NULL || (hy_uses(ev, root) & ~HY_USES_FAULT) != HY_USES_PARAMETER ||
      g_hash_table_contains(ev->roots, key_of(ev, root)))
    return;
  HySpan place = hy_eval_place(ev);
  g_hash_table_insert(ev->roots, key_of(ev, root), g_memdup2(&place, sizeof place));
}

const HySpan *hy_eval_root_place(const HyEvaluator *ev, HyNode node) {
  return g_hash_table_lookup(ev->roots, GUINT_TO_POINTER(node));
}

gboolean hy_eval_has_root(HyEvaluator *ev, const HyValue *matrix) {
  if (g_hash_table_size(ev->roots) == 0 || hy_value_numbers(matrix) != NULL)
    return FALSE;
  g_autofree HyNode *elements = hy_value_nodes(ev, matrix);
  g_autoptr(GArray) nodes = hy_graph_reach(ev->graph, elements, hy_value_count(matrix));
  ev->work += (guint64)nodes->len * HY_WORK_OF_OPERATION;
  for (guint i = 0; i < nodes->len; i++)
    if (hy_eval_root_place(ev, g_array_index(nodes, HyNode, i)) != NULL)
      return TRUE;
  return FALSE;
}

void hy_eval_note_conjugate(HyEvaluator *ev, HyScalar a) {
  if (g_hash_table_size(ev->roots) > 0 && hy_uses(ev, a) == HY_USES_PARAMETER)
    g_hash_table_add(ev->conjugated, key_of(ev, a));
}

gboolean hy_eval_is_conjugated(HyEvaluator *ev, HyScalar a) {
  return !hy_is_number(a) && g_hash_table_contains(ev->conjugated, key_of(ev, a));
}
