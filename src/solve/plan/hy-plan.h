/* A system compiled for solving: a graph in which steps are surfaces, and a machine that runs it.
 *
 * States are reordered so that those which some flow moves come first. Only they are integrated; "state"
 * means this order everywhere in the solver but in the arc. The graph keeps growing as derivatives are
 * needed, so pointers into the machine do not outlast a call that may add nodes. */
#pragma once

#include "expr/hy-derivative.h"
#include "solve/loop/hy-status.h"
#include "solve/plan/hy-lowering.h"

#define HY_FIRST_STATE_NODE ((HyNode)2)

typedef struct HyRegime HyRegime;

/* A jump or zeno block. Only the states that it may change are listed. */
typedef struct {
  HyNode condition, condition_fault, fault;
  guint count;
  guint *states;
  HyNode *values;
  HyTape *tape;
  /* Its result depends on nothing but t and x. */
  gboolean is_repeatable;
  /* The first `n_copies` states store something that moves, and a comparison reads them. They then have a
   * tape of their own, and the condition as it is written, on numbers and not on levels. */
  guint n_copies;
  HyTape *copy_tape;
  HyNode plain_condition;
} HyJumpMap;

void hy_jump_map_clear(gpointer data);

typedef struct {
  HyGraph *graph;
  guint n_own_nodes;       /* before any derivative or sliding */
  guint n_inherited_nodes; /* added by earlier solves */
  /* Operations in the tapes that hy_plan_compile() has made, and of those, the ones for earlier solves. */
  gsize n_taped, n_inherited_taped;
  guint n_slides_built; /* since hy_plan_forget() */
  guint n_forgettings;  /* calls of it */
  HyMachine machine;
  GPtrArray *tapes; /* by node, made when first needed */
  guint n_parameters, n_states, n_moving;
  guint *places;          /* for each of the system's slots, its state here */
  gboolean *is_algebraic; /* for each state: M x leaves it out */
  /* Of the algebraic equations' Jacobian, those that may change. See hy-branch.h. */
  HyNode *pivots;
  guint n_pivots;
  HyTape *pivot_tape;
  HyNode time, jump_count;
  /* Inputs for derivatives along a step: a speed for each moving state, then that of t. */
  HyNode first_speed;
  HyDerivative *along_speeds;

  GPtrArray *surfaces;
  /* Where there are many comparisons of expressions: those surfaces, and one tape for their residuals. Else
   * NULL. Bounded one at a time, n that share a mean of n states would cost n². */
  GPtrArray *screened;
  HyTape *screen;
  HyNode in_jump_set, jump_set_fault, flow_set_fault;
  GArray *jumps, *zenos; /* HyJumpMap */
  GArray *clocks;        /* HyClock */
  /* HyNode: each stop's condition, and each measure's value. */
  GArray *stops, *measures;
  /* HyNode: those of them that every flow watches, whatever the priority, and `watched_fault`. */
  GArray *watched;
  HyNode watched_fault;
  /* HyNode: each output that reads a switch of f, or else HY_NODE_NONE. Empty if f has none. */
  GArray *outputs;
  gboolean has_means;  /* an output, a measure's value or an averaged surface reads one */
  HyRegime *averaging; /* the one whose means those take */
  HyRegime *free_flow;
  gboolean has_flow, has_timetables;
  gboolean mass_is_too_large; /* so there is no f */
} HyPlan;

/* The watchdog, which may be NULL, watches its graph from then on. NULL if that gives up early. */
HyPlan *hy_plan_new(const HySystem *system, const HyInputs *inputs, HyWatchdog *watchdog);
void hy_plan_free(HyPlan *plan);
/* For hy_plan_new(): fills in the copies of the jump maps. State slot i of the system is states[i]. */
void hy_plan_find_copies(HyPlan *plan, const HySystem *system, const HyNode *states);
/* For hy_plan_new(), once the surfaces have their roles. */
void hy_plan_find_timetables(HyPlan *plan);
/* Readies it for a solve. `parameters` must outlast the solve. */
void hy_plan_bind(HyPlan *plan, const double *parameters);

/* Goes back to the model's own nodes, and frees the regimes that are not marked as kept. The inputs keep
 * their values. */
void hy_plan_forget(HyPlan *plan);

/* A new tape, for which the machine has registers. */
HyTape *hy_plan_compile(HyPlan *plan, const HyNode *roots, guint count);
/* For surfaces whose residuals have most of their operations in common. They must be freed together. */
void hy_plan_share_tapes(HyPlan *plan, HySurface *const *surfaces, guint count);
const HyTape *hy_plan_add_tape(HyPlan *plan, HyNode node);

/* The plan keeps it. */
static inline const HyTape *hy_plan_tape(HyPlan *plan, HyNode node) {
  const HyTape *tape = G_LIKELY(node < plan->tapes->len) ? plan->tapes->pdata[node] : NULL;
  return G_LIKELY(tape != NULL) ? tape : hy_plan_add_tape(plan, node);
}

static inline double hy_plan_value(HyPlan *plan, HyNode node) {
  hy_machine_run(&plan->machine, hy_plan_tape(plan, node));
  return plan->machine.values[node];
}

/* Whether `fault`, a node from hy_graph_needed_fault(), is 0. If not, the solve ends. */
static inline gboolean hy_plan_check(HyPlan *plan, HyNode fault, HyStatus *status) {
  const double number = G_LIKELY(fault == HY_NODE_ZERO) ? 0 : hy_plan_value(plan, fault);
  return number == 0 || hy_status_fault(status, plan->graph, (guint)number);
}

static inline double *hy_plan_x(const HyPlan *plan) {
  return plan->machine.values + HY_FIRST_STATE_NODE;
}

static inline HySurface *hy_plan_surface(const HyPlan *plan, guint number) {
  return g_ptr_array_index(plan->surfaces, number);
}

static inline double *hy_plan_level(const HyPlan *plan, const HySurface *surface) {
  return &plan->machine.values[surface->level];
}

/* Leaves both sides in their registers. */
static inline double hy_plan_residual(HyPlan *plan, const HySurface *surface) {
  if (surface->needs_run)
    hy_plan_value(plan, surface->residual);
  const double left = plan->machine.values[surface->left], right = plan->machine.values[surface->right];
  return left == right ? 0 : left - right;
}

/* Bounds on a node where each moving state, and then t, may be off by widths[i] and by the share `slack` of
 * its size (t by rounding at most). `widths` may be NULL. */
HyBounds hy_plan_enclose(HyPlan *plan, HyNode node, const double *widths, double slack);
/* Gives the tape's inputs those bounds. */
void hy_plan_load_box(HyPlan *plan, const HyTape *tape, const double *widths, double slack);

/* How far rounding may carry the residual at the machine's point. */
double hy_plan_noise(HyPlan *plan, const HySurface *surface);
/* The tape for the residual and `slope`, its derivative along the speeds. */
const HyTape *hy_plan_slope_tape(HyPlan *plan, HySurface *surface);
/* For gathering constant factors into one weight: a * b or a / b. It is NaN where that underflows, which the
 * model's own order of operations need not. */
HyNode hy_weight_scale(HyGraph *graph, HyOp op, HyNode a, HyNode b);
/* NULL unless the residual is a weighted sum of moving states and t. */
const HyAffine *hy_plan_affine(HyPlan *plan, HySurface *surface);
/* Moves each state that the residual reads by `share` of its width, the way that raises the residual. */
void hy_plan_nudge(HyPlan *plan, HySurface *surface, double share, const double *widths);
