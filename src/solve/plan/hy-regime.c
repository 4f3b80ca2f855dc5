#include "solve/plan/hy-regime.h"

#include "expr/hy-walk.h"
#include "solve/plan/hy-bends.h"
#include "solve/plan/hy-jacobian.h"
#include "solve/plan/hy-means.h"
#include "solve/plan/hy-recurrences.h"

#include <string.h>

static guint hash_slide(gconstpointer key) {
  return g_direct_hash(((const HySlideKey *)key)->surface);
}

static gboolean same_slide(gconstpointer x, gconstpointer y) {
  const HySlideKey *a = x, *b = y;
  return a->surface == b->surface && a->level == b->level && a->order == b->order;
}

HyRegime *hy_regime_new(HyPlan *plan) {
  HyRegime *regime = g_new0(HyRegime, 1);
  regime->plan = plan;
  regime->in_flow_set = regime->fault = HY_NODE_NONE;
  regime->exits = g_ptr_array_new_with_free_func((GDestroyNotify)hy_surface_free);
  regime->slides = g_hash_table_new_full(hash_slide, same_slide, NULL, (GDestroyNotify)hy_regime_free);
  return regime;
}

static void clear_derivatives(HyRegime *regime) {
  g_clear_pointer(&regime->steps, g_hash_table_unref);
  g_clear_pointer(&regime->jacobian, hy_jacobian_free);
  for (guint i = 0; i < HY_MAX_JETS; i++)
    g_clear_pointer(&regime->jet_tapes[i], hy_tape_unref);
  g_clear_pointer(&regime->correction_tape, hy_tape_unref);
  g_clear_pointer(&regime->constraint_tape, hy_tape_unref);
  g_clear_pointer(&regime->bends, hy_bends_free);
  g_clear_pointer(&regime->means, hy_means_free);
  g_clear_pointer(&regime->recurrences, hy_recurrences_free);
  g_clear_pointer(&regime->along_rates, hy_derivative_free);
  g_clear_pointer(&regime->along_kinked_rates, hy_derivative_free);
  g_clear_pointer(&regime->jets, g_free);
  regime->total_rate = HY_NODE_ZERO;
}

static void clear_dynamics(HyRegime *regime) {
  g_ptr_array_set_size(regime->exits, 0);
  g_clear_pointer(&regime->rates, g_free);
  g_clear_pointer(&regime->kinked_rates, g_free);
  g_clear_pointer(&regime->corrections, g_free);
  g_clear_pointer(&regime->constraints, g_free);
  regime->in_flow_set = regime->fault = HY_NODE_NONE;
}

void hy_regime_free(HyRegime *regime) {
  g_hash_table_unref(regime->slides);
  clear_derivatives(regime);
  clear_dynamics(regime);
  g_ptr_array_unref(regime->exits);
  g_free(regime);
}

static gboolean forget_child(gpointer key, gpointer child, gpointer data) {
  HyRegime *slide = child;
  if (!slide->is_kept)
    return TRUE;
  hy_regime_forget(slide);
  return FALSE;
}

void hy_regime_forget(HyRegime *regime) {
  g_hash_table_foreach_remove(regime->slides, forget_child, NULL);
  clear_derivatives(regime);
  if (regime->parent != NULL)
    clear_dynamics(regime);
  regime->is_kept = FALSE;
}

HyNode hy_regime_rate_of(HyRegime *regime, HyNode node) {
  const HyPlan *plan = regime->plan;
  if (G_UNLIKELY(regime->along_kinked_rates == NULL))
    regime->along_kinked_rates =
        hy_derivative_new(plan->graph, regime->kinked_rates, plan->n_moving, HY_NODE_ONE);
  return hy_derivative_of(regime->along_kinked_rates, node);
}

GHashTable *hy_regime_steps_across(HyRegime *regime, const HySlideKey *key) {
  if (regime->steps == NULL)
    regime->steps = g_hash_table_new_full(hash_slide, same_slide, g_free, (GDestroyNotify)g_hash_table_unref);
  GHashTable *steps = g_hash_table_lookup(regime->steps, key);
  if (steps == NULL) {
    steps = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(regime->steps, g_memdup2(key, sizeof *key), steps);
  }
  return steps;
}

HyNode hy_regime_total_rate(HyRegime *regime) {
  const guint count = regime->total_rate == HY_NODE_ZERO ? regime->plan->n_moving : 0;
  for (guint i = 0; i < count; i++)
    regime->total_rate =
        hy_graph_binary(regime->plan->graph, HY_OP_ADD, regime->total_rate, regime->kinked_rates[i]);
  return regime->total_rate;
}

const HyTape *hy_regime_jet_tape(HyRegime *regime, guint count) {
  if (G_LIKELY(regime->jet_tapes[count - 1] != NULL))
    return regime->jet_tapes[count - 1];
  HyPlan *plan = regime->plan;
  const guint n = plan->n_moving;
  if (regime->jets == NULL) {
    regime->jets = g_new0(HyNode, HY_MAX_JETS * n + 1);
    memcpy(regime->jets, regime->rates, n * sizeof(HyNode));
    regime->along_rates = hy_derivative_new(plan->graph, regime->rates, n, HY_NODE_ONE);
  }
  for (guint i = n; i < count * n; i++)
    regime->jets[i] = hy_derivative_of(regime->along_rates, regime->jets[i - n]);
  return regime->jet_tapes[count - 1] = hy_plan_compile(plan, regime->jets, count * n);
}

gboolean hy_regime_is_opaque(const HyRegime *regime) {
  for (guint i = 0; i < regime->plan->n_moving; i++)
    if (hy_graph_uses(regime->plan->graph, regime->rates[i]) & HY_USES_OPAQUE)
      return TRUE;
  return FALSE;
}

void hy_regime_run_corrections(HyRegime *regime) {
  HyPlan *plan = regime->plan;
  if (regime->correction_tape == NULL)
    regime->correction_tape = hy_plan_compile(plan, regime->corrections, plan->n_moving);
  hy_machine_run(&plan->machine, regime->correction_tape);
}
