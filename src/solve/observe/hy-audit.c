#include "hy-audit.h"

#include "hy-number.h"

#include <glib/gi18n-lib.h>

/* The solver lets a touch go this many tolerances deep, or nearly. The errors of the steps come on top. */
#define MARGIN 64
/* Where in a step it looks: away from the ends, which may lie on an edge, and at no simple fraction. */
#define PLACE 0.618

/* The conditions of one kind of block, with a tape for all. */
typedef struct {
  const GPtrArray *blocks;
  HyTape *tape;
} Set;

struct HyAudit {
  const HySystem *system;
  const HyPoint *point;
  HyMachine machine;
  Set flow_set, jump_set;
  GArray *algebraic;      /* guint: the rows of M that are 0 */
  HyTape *algebraic_tape; /* those rows of every flow block */

  const HyOptions *options;
  HyStatus *status;
  double errors; /* of all steps so far, in tolerances */
  /* What is being checked, in the solver's order of states. */
  double t, *x, *widths;
};

static Set compile_set(const HySystem *system, HyBlockKind kind) {
  const GPtrArray *blocks = system->blocks[kind];
  g_autofree HyNode *roots = g_new0(HyNode, blocks->len + 1);
  for (guint i = 0; i < blocks->len; i++)
    roots[i] = ((const HyBlock *)g_ptr_array_index(blocks, i))->condition;
  return (Set){blocks, hy_tape_new(system->graph, roots, blocks->len)};
}

HyAudit *hy_audit_new(const HySystem *system, const HyPoint *point) {
  HyAudit *audit = g_new0(HyAudit, 1);
  audit->system = system;
  audit->point = point;
  audit->flow_set = compile_set(system, HY_BLOCK_FLOW);
  audit->jump_set = compile_set(system, HY_BLOCK_JUMP);
  audit->algebraic = g_array_new(FALSE, FALSE, sizeof(guint));
  audit->x = g_new0(double, point->plan->n_moving + 1);
  audit->widths = g_new0(double, point->plan->n_moving + 1);
  return audit;
}

void hy_audit_free(HyAudit *audit) {
  if (audit == NULL)
    return;
  hy_machine_clear(&audit->machine);
  hy_tape_unref(audit->flow_set.tape);
  hy_tape_unref(audit->jump_set.tape);
  hy_tape_unref(audit->algebraic_tape);
  g_array_unref(audit->algebraic);
  g_free(audit->x);
  g_free(audit->widths);
  g_free(audit);
}

/* An entry that moves has no value in a machine that has not run, and NaN is not 0. */
static gboolean is_zero_row(const HyAudit *audit, gsize row) {
  const gsize n = audit->options->n_states;
  const GArray *nodes = audit->system->option_nodes[HY_OPTION_MASS];
  if (audit->options->mass == NULL && (nodes == NULL || nodes->len != n * n))
    return FALSE;
  for (gsize at = row; at < n * n; at += n)
    if ((audit->options->mass != NULL ? audit->options->mass[at]
                                      : audit->machine.values[g_array_index(nodes, HyNode, at)]) != 0)
      return FALSE;
  return TRUE;
}

void hy_audit_begin(HyAudit *audit, const HyInputs *inputs, HyStatus *status) {
  audit->options = &inputs->options;
  audit->status = status;
  audit->errors = 0;
  hy_machine_bind(&audit->machine, audit->system->graph, inputs->parameters);
  g_array_set_size(audit->algebraic, 0);
  g_clear_pointer(&audit->algebraic_tape, hy_tape_unref);
  for (guint row = 0; row < inputs->n_states; row++)
    if (is_zero_row(audit, row))
      g_array_append_val(audit->algebraic, row);
  if (audit->algebraic->len == 0)
    return;
  g_autoptr(GArray) roots = g_array_new(FALSE, FALSE, sizeof(HyNode));
  for (guint i = 0; i < audit->flow_set.blocks->len; i++) {
    const HyBlock *block = g_ptr_array_index(audit->flow_set.blocks, i);
    g_array_append_val(roots, block->condition);
    for (guint k = 0; k < audit->algebraic->len; k++)
      g_array_append_val(roots, block->values[g_array_index(audit->algebraic, guint, k)]);
  }
  audit->algebraic_tape = hy_tape_new(audit->system->graph, (const HyNode *)roots->data, roots->len);
}

/* The solver's number for the state that an input is, or one past the last for any other input. */
static guint place_of(const HyAudit *audit, HyNode input) {
  const HyGraph *graph = audit->system->graph;
  const HyPlan *plan = audit->point->plan;
  return hy_graph_op(graph, input) == HY_OP_STATE ? plan->places[hy_graph_slot(graph, input)]
                                                  : plan->n_states;
}

static double value_of(const HyAudit *audit, HyNode input, const double *x) {
  const HyPlan *plan = audit->point->plan;
  const guint place = place_of(audit, input);
  if (place < plan->n_states)
    return (place < plan->n_moving ? x : audit->point->x)[place];
  return hy_graph_op(audit->system->graph, input) == HY_OP_TIME ? audit->t : audit->point->j;
}

static gboolean holds(HyAudit *audit, const Set *set, const double *x) {
  for (guint i = 0; i < set->tape->n_inputs; i++)
    audit->machine.values[set->tape->inputs[i]] = value_of(audit, set->tape->inputs[i], x);
  hy_machine_run(&audit->machine, set->tape);
  for (guint i = 0; i < set->blocks->len; i++)
    if (audit->machine.values[((const HyBlock *)g_ptr_array_index(set->blocks, i))->condition] != 0)
      return TRUE;
  return FALSE;
}

static void enclose(HyAudit *audit, const HyTape *tape, const double *x) {
  const HyPoint *point = audit->point;
  const guint n = point->plan->n_moving;
  hy_tolerance_negligible(point->tolerance, audit->widths);
  hy_machine_keep_bounds(&audit->machine);
  for (guint i = 0; i < tape->n_inputs; i++) {
    const HyNode input = tape->inputs[i];
    const guint place = place_of(audit, input);
    double width = 0;
    if (place < n)
      width = point->widths[place] +
              (MARGIN + audit->errors) * (point->tolerance->errors[place] + audit->widths[place]);
    else if (hy_graph_op(audit->system->graph, input) == HY_OP_TIME)
      width = point->widths[n] + MARGIN * DBL_EPSILON * (fabs(audit->t) + point->time_scale);
    audit->machine.bounds[input] = hy_bounds_around(value_of(audit, input, x), width);
  }
  hy_machine_enclose_outward(&audit->machine, tape);
}

/* Whether the set holds all over the errors around x, as `low`, and anywhere within them, as `high`. */
static HyBounds enclose_set(HyAudit *audit, const Set *set, const double *x) {
  enclose(audit, set->tape, x);
  HyBounds any = {0, 0};
  for (guint i = 0; i < set->blocks->len; i++)
    any = hy_bounds_apply(
        HY_OP_OR, any,
        audit->machine.bounds[((const HyBlock *)g_ptr_array_index(set->blocks, i))->condition]);
  return any;
}

static gboolean may_meet_equations(HyAudit *audit, const double *x) {
  enclose(audit, audit->algebraic_tape, x);
  for (guint i = 0; i < audit->flow_set.blocks->len; i++) {
    const HyBlock *block = g_ptr_array_index(audit->flow_set.blocks, i);
    gboolean may = hy_bounds_apply(HY_OP_NOT, audit->machine.bounds[block->condition],
                                   audit->machine.bounds[block->condition])
                       .low == 0;
    for (guint k = 0; k < audit->algebraic->len && may; k++)
      may = hy_bounds_contain(audit->machine.bounds[block->values[g_array_index(audit->algebraic, guint, k)]],
                              0);
    if (may)
      return TRUE;
  }
  return FALSE;
}

static void fail(const HyAudit *audit, const char *finding) {
  hy_status_fail(
      audit->status, HY_CAUSE_SOLVER_FAILED,
      /* Translators: the second %s is one of the four findings that follow. */
      _("The solver's own check failed at t = %s: %s. The solution cannot be trusted from there on. Try a "
        "smaller reltol, or another method."),
      HY_ROUNDED(audit->t, 6), finding);
}

static void check_step(gpointer self, const HyStepper *stepper, double theta, gboolean stops) {
  HyAudit *audit = self;
  const double *x = audit->x;
  if (theta == 0 || stepper->is_euler)
    return;
  audit->errors += stepper->error;
  audit->t = hy_step_time(&stepper->step, PLACE * theta);
  hy_step_state(&stepper->step, PLACE * theta, audit->x);
  if (!holds(audit, &audit->flow_set, x) && enclose_set(audit, &audit->flow_set, x).high == 0)
    fail(audit, _("the state flows outside C"));
  else if (audit->options->priority == HY_PRIORITY_JUMP && holds(audit, &audit->jump_set, x) &&
           enclose_set(audit, &audit->jump_set, x).low != 0)
    fail(audit, _("the state flows inside D, where it should have jumped"));
  else if (audit->algebraic_tape != NULL && !may_meet_equations(audit, x))
    fail(audit, _("the algebraic equations do not hold"));
}

static void check_jump(gpointer self, guint32 block) {
  HyAudit *audit = self;
  const double *x = audit->point->x;
  audit->t = audit->point->t.high;
  if (block < audit->jump_set.blocks->len && !holds(audit, &audit->jump_set, x) &&
      enclose_set(audit, &audit->jump_set, x).high == 0)
    fail(audit, _("the state jumps from outside D"));
}

const HyObserverClass hy_audit_class = {.step = check_step, .begin_jump = check_jump};
