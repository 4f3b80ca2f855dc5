/* The dynamics of a flow: free, or sliding along some surfaces. Derivatives are made when first needed. */
#pragma once

#include "solve/plan/hy-plan.h"

/* x', x'' and x''' */
#define HY_MAX_JETS 3

typedef struct HyJacobian HyJacobian;

typedef struct HyBends HyBends;

typedef struct HyMeans HyMeans;

typedef struct HyRecurrences HyRecurrences;

/* A surface, the level of its edge, and the order of the residual's first derivative that steps there. */
typedef struct {
  const HySurface *surface;
  double level;
  guint order;
} HySlideKey;

struct HyRegime {
  HyPlan *plan;
  /* Unless it is the free flow, it slides as `parent` does, and along `key` too. */
  guint n_sliding;
  HyRegime *parent;
  HySlideKey key;
  gboolean is_kept; /* while the others are forgotten */
  /* Those that were only passed on the way to another, or have been forgotten, have no rates and no exits.
   * See hy_slide_build(). */
  guint n_nodes;           /* that building it on its parent added to the graph */
  gboolean acts_on_others; /* its last switch does */
  gboolean is_coupled;     /* some of its switches act on one another */
  gboolean is_costly;      /* it blends coupled switches, each of which doubles its size */
  /* For each moving state. `rates` is smooth while the levels stand; `kinked_rates` has the same values
   * but keeps abs, min and max, and so does not depend on the levels of mere kinks. */
  HyNode *rates, *kinked_rates;
  /* Or NULL: Newton's step back onto the algebraic equations and the sliding surfaces. */
  HyNode *corrections;
  HyNode *constraints; /* the residuals of those */
  guint n_constraints;
  HyNode in_flow_set, fault;
  HyNode total_rate; /* 0 until it is needed */
  /* HySurface: the sliding lasts while each of these residuals is positive. */
  GPtrArray *exits;
  /* How hard the two sides of the last surface push together, on that surface itself. */
  HyNode push;

  HyDerivative *along_rates, *along_kinked_rates;
  HyNode *jets;
  HyTape *jet_tapes[HY_MAX_JETS], *correction_tape, *constraint_tape;
  HyBends *bends;
  HyMeans *means;
  HyRecurrences *recurrences;
  HyJacobian *jacobian;
  GHashTable *slides; /* its children, by their keys */
  GHashTable *steps;  /* see hy_regime_steps_across() */
};

HyRegime *hy_regime_new(HyPlan *plan);
void hy_regime_free(HyRegime *regime);
/* Drops all that it and its descendants have in the graph, beyond the model's own nodes. Those that are not
 * marked as kept are freed. */
void hy_regime_forget(HyRegime *regime);

/* The derivative of a node along the flow. */
HyNode hy_regime_rate_of(HyRegime *regime, HyNode node);

/* Where to remember, from node to node, by how much an expression steps across a switch. Borrowed. */
GHashTable *hy_regime_steps_across(HyRegime *regime, const HySlideKey *key);

/* The sum of the rates, which is NaN wherever one of them is. */
HyNode hy_regime_total_rate(HyRegime *regime);

/* The tape for the first `count` derivatives of x. */
const HyTape *hy_regime_jet_tape(HyRegime *regime, guint count);
/* Evaluates them at the machine's point, one after another, into `jets`. */
static inline void hy_regime_jets(HyRegime *regime, guint count, double *restrict jets) {
  HyPlan *plan = regime->plan;
  const HyTape *tape = regime->jet_tapes[count - 1];
  hy_machine_run(&plan->machine, G_LIKELY(tape != NULL) ? tape : hy_regime_jet_tape(regime, count));
  const double *values = plan->machine.values;
  const HyNode *nodes = regime->jets;
  const gsize total = (gsize)count * plan->n_moving;
#pragma omp simd
  for (gsize i = 0; i < total; i++)
    jets[i] = values[nodes[i]];
}

/* Whether f calls a routine that has no derivative. */
gboolean hy_regime_is_opaque(const HyRegime *regime);

/* Evaluates `corrections` at the machine's point. */
void hy_regime_run_corrections(HyRegime *regime);
