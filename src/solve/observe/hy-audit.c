#include "solve/observe/hy-audit.h"

#include "base/hy-number.h"

#include <glib/gi18n-lib.h>

/* The solver lets a touch go this many tolerances deep, or nearly. The errors of the steps come on top. */
#define MARGIN 64
/* A DAE rests where its equations hold to a hundredth of the tolerance that each state had at its largest. */
#define NEGLIGIBLE 0.02
/* Where in a step it looks: away from the ends, which may lie on an edge, and at no simple fraction. */
#define PLACE 0.618
#define NEAR_END (1 - 1e-9)

/* Some of the system's nodes, ready to run. */
typedef struct {
  HyTape *tape;
  HyNode *roots; /* in the audit's graph */
} Program;

/* The conditions of one kind of block. */
typedef struct {
  const GPtrArray *blocks;
  Program program, nearby; /* the second holds within the neighbourhood */
} Set;

struct HyAudit {
  const HySystem *system;
  const HySolutionPoint *point;
  /* Only what it checks. The system's graph also holds nodes that a solve has no parameters for. */
  HyGraph *graph;
  HyNodeMap copies;
  HyMachine machine;
  Set flow_set, jump_set;
  /* Of both sets, for the neighbourhood of this edition. It takes only the box from the solver. */
  HyShortening *shortening;
  guint64 edition;
  GArray *algebraic; /* guint: the rows of M that are 0 */
  Program equations; /* for each flow block, its condition and those rows */

  const HyOptions *options;
  HyStatus *status;

  gboolean is_nearby;
};

static HyNode copy(HyAudit *audit, HyNode node) {
  return hy_graph_import(audit->graph, audit->system->graph, node, &audit->copies, NULL, NULL);
}

/* The first nodes of the graph are what is being checked: the states in the solver's order, then t and j. */
static void add_inputs(HyGraph *graph, const HyPlan *plan) {
  g_autofree guint *slots = g_new0(guint, plan->n_states + 1);
  for (guint slot = 0; slot < plan->n_states; slot++)
    slots[plan->places[slot]] = slot;
  for (guint place = 0; place < plan->n_states; place++)
    hy_graph_state(graph, slots[place]);
  hy_graph_time(graph);
  hy_graph_jump_count(graph);
}

static double *inputs_of(const HyAudit *audit) {
  return audit->machine.values + HY_FIRST_STATE_NODE;
}

static guint place_of(const HyAudit *audit, HyNode input) {
  g_assert(input - HY_FIRST_STATE_NODE < audit->point->plan->n_states + 2);
  return input - HY_FIRST_STATE_NODE;
}

static Program compile(HyAudit *audit, const HyNode *nodes, guint count) {
  HyNode *roots = g_new0(HyNode, count + 1);
  for (guint i = 0; i < count; i++)
    roots[i] = copy(audit, nodes[i]);
  return (Program){hy_tape_new(audit->graph, roots, count), roots};
}

static void clear_program(Program *program) {
  g_clear_pointer(&program->tape, hy_tape_unref);
  g_clear_pointer(&program->roots, g_free);
}

static HyNode condition_of(const Set *set, guint block) {
  return set->program.roots[block];
}

static Set compile_set(HyAudit *audit, HyBlockKind kind) {
  Set set = {audit->system->blocks[kind]};
  g_autofree HyNode *roots = g_new0(HyNode, set.blocks->len + 1);
  for (guint i = 0; i < set.blocks->len; i++)
    roots[i] = ((const HyBlock *)g_ptr_array_index(set.blocks, i))->condition;
  set.program = compile(audit, roots, set.blocks->len);
  return set;
}

HyAudit *hy_audit_new(const HySystem *system, const HySolutionPoint *point) {
  HyAudit *audit = g_new0(HyAudit, 1);
  audit->system = system;
  audit->point = point;
  audit->graph = hy_graph_new();
  add_inputs(audit->graph, point->plan);
  audit->flow_set = compile_set(audit, HY_BLOCK_FLOW);
  audit->jump_set = compile_set(audit, HY_BLOCK_JUMP);
  audit->algebraic = g_array_new(FALSE, FALSE, sizeof(guint));
  return audit;
}

void hy_audit_free(HyAudit *audit) {
  if (audit == NULL)
    return;
  hy_machine_clear(&audit->machine);
  clear_program(&audit->flow_set.program);
  clear_program(&audit->jump_set.program);
  clear_program(&audit->flow_set.nearby);
  clear_program(&audit->jump_set.nearby);
  g_clear_pointer(&audit->shortening, hy_shortening_free);
  clear_program(&audit->equations);
  g_array_unref(audit->algebraic);
  hy_node_map_clear(&audit->copies);
  hy_graph_free(audit->graph);
  g_free(audit);
}

/* A node that moves has no value in a machine that has not run, and NaN is not 0. */
static double fixed_value(HyAudit *audit, HyNode node) {
  const HyNode own = copy(audit, node);
  hy_machine_catch_up(&audit->machine);
  return audit->machine.values[own];
}

static gboolean is_zero_row(HyAudit *audit, gsize row) {
  const gsize n = audit->options->n_states;
  const double *mass = audit->options->mass;
  const GArray *nodes = audit->system->option_nodes[HY_OPTION_MASS];
  if (mass == NULL && (nodes == NULL || nodes->len != n * n))
    return FALSE;
  for (gsize at = row; at < n * n; at += n)
    if ((mass != NULL ? mass[at] : fixed_value(audit, g_array_index(nodes, HyNode, at))) != 0)
      return FALSE;
  return TRUE;
}

void hy_audit_begin(HyAudit *audit, const HyInputs *inputs, HyStatus *status) {
  audit->options = &inputs->options;
  audit->status = status;
  hy_machine_bind(&audit->machine, audit->graph, inputs->parameters);
  g_array_set_size(audit->algebraic, 0);
  clear_program(&audit->equations);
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
  audit->equations = compile(audit, (const HyNode *)roots->data, roots->len);
  hy_machine_catch_up(&audit->machine);
}

static void shorten_set(HyAudit *audit, Set *set) {
  HyNode *roots = g_new0(HyNode, set->blocks->len + 1);
  for (guint i = 0; i < set->blocks->len; i++)
    roots[i] = audit->shortening->stand_ins[condition_of(set, i)];
  clear_program(&set->nearby);
  set->nearby = (Program){hy_shortening_cut(audit->shortening, roots, set->blocks->len), roots};
}

static void shorten_sets(HyAudit *audit, const HyNeighbourhood *near) {
  audit->edition = near->edition;
  if (audit->shortening == NULL) {
    g_autoptr(GArray) roots = g_array_new(FALSE, FALSE, sizeof(HyNode));
    g_array_append_vals(roots, audit->flow_set.program.roots, audit->flow_set.blocks->len);
    g_array_append_vals(roots, audit->jump_set.program.roots, audit->jump_set.blocks->len);
    audit->shortening = hy_shortening_new(audit->graph, (const HyNode *)roots->data, roots->len);
  }
  if (audit->shortening == NULL)
    return;
  const HyTape *whole = audit->shortening->whole;
  hy_machine_keep_bounds(&audit->machine);
  for (guint i = 0; i < whole->n_inputs; i++) {
    const guint place = place_of(audit, whole->inputs[i]);
    audit->machine.bounds[whole->inputs[i]] = (HyBounds){near->low[place], near->high[place]};
  }
  hy_machine_enclose(&audit->machine, whole);
  hy_shortening_fold(audit->shortening, &audit->machine);
  shorten_set(audit, &audit->flow_set);
  shorten_set(audit, &audit->jump_set);
}

/* Whether the short programs serve for the inputs. */
static gboolean is_nearby(HyAudit *audit) {
  const HyNeighbourhood *near = &audit->point->near;
  if (G_LIKELY(!near->is_open))
    return FALSE;
  if (audit->edition != near->edition)
    shorten_sets(audit, near);
  return audit->shortening != NULL &&
         hy_neighbourhood_holds(near, inputs_of(audit), 0, near->plan->n_states + 2, NULL);
}

static inline gboolean holds(HyAudit *audit, const Set *set) {
  const Program *program = audit->is_nearby ? &set->nearby : &set->program;
  const double *values = audit->machine.values;
  hy_machine_run(&audit->machine, program->tape);
  for (guint i = 0; i < set->blocks->len; i++)
    if (values[program->roots[i]] != 0)
      return TRUE;
  return FALSE;
}

/* Errors add up along a solution, but not against the algebraic equations, to which each step returns. */
static double error_of(const HyAudit *audit, guint place, gboolean adds_up) {
  const HySolutionPoint *point = audit->point;
  const HyTolerance *tolerance = point->tolerance;
  const guint n = point->plan->n_moving;
  if (place < n && !adds_up)
    return point->widths[place] + MARGIN * tolerance->errors[place] +
           NEGLIGIBLE * tolerance->reltol * tolerance->peaks[place];
  if (place < n)
    return point->widths[place] +
           (MARGIN + tolerance->committed) *
               (tolerance->errors[place] + tolerance->reltol * tolerance->peaks[place]);
  if (place != point->plan->n_states)
    return 0;
  /* The solver may be an instant off a singular point of the equations. */
  const double t = inputs_of(audit)[place],
               instant = adds_up ? 0 : HY_COLLAPSED_STEP * (t - audit->options->tspan[0]);
  return point->widths[n] + MARGIN * (DBL_EPSILON * (fabs(t) + point->time_scale) + instant);
}

static void enclose(HyAudit *audit, const Program *program) {
  hy_machine_keep_bounds(&audit->machine);
  for (guint i = 0; i < program->tape->n_inputs; i++) {
    const HyNode input = program->tape->inputs[i];
    audit->machine.bounds[input] = hy_bounds_around(
        audit->machine.values[input], error_of(audit, place_of(audit, input), program != &audit->equations));
  }
  hy_machine_enclose_outward(&audit->machine, program->tape);
}

/* Whether a set holds all over the errors, as `low`, and anywhere within them, as `high`. */
static HyBounds enclose_set(HyAudit *audit, const Program *program, guint n_blocks) {
  enclose(audit, program);
  HyBounds any = {0, 0};
  for (guint i = 0; i < n_blocks; i++)
    any = hy_bounds_apply(HY_OP_OR, any, audit->machine.bounds[program->roots[i]]);
  return any;
}

/* The errors may reach out of the neighbourhood, so only the whole program can find a fault. */
static gboolean is_outside(HyAudit *audit, const Set *set) {
  return !holds(audit, set) &&
         (!audit->is_nearby || enclose_set(audit, &set->nearby, set->blocks->len).high == 0) &&
         enclose_set(audit, &set->program, set->blocks->len).high == 0;
}

static gboolean may_meet_equations(HyAudit *audit) {
  enclose(audit, &audit->equations);
  const HyBounds *bounds = audit->machine.bounds;
  for (guint i = 0; i < audit->flow_set.blocks->len; i++) {
    const HyNode *roots = audit->equations.roots + (gsize)i * (audit->algebraic->len + 1);
    gboolean may = hy_bounds_apply(HY_OP_OR, bounds[roots[0]], bounds[roots[0]]).high != 0;
    for (guint k = 0; k < audit->algebraic->len && may; k++)
      may = hy_bounds_contain(bounds[roots[k + 1]], 0);
    if (may)
      return TRUE;
  }
  return FALSE;
}

/* Takes j and the states from `first` on from the point. */
static void take_point(HyAudit *audit, double t, guint first) {
  const guint n = audit->point->plan->n_states;
  if (first < n)
    memcpy(inputs_of(audit) + first, audit->point->x + first, (n - first) * sizeof(double));
  inputs_of(audit)[n] = t;
  inputs_of(audit)[n + 1] = audit->point->j;
  audit->is_nearby = is_nearby(audit);
}

static void fail(const HyAudit *audit, const char *finding) {
  hy_status_fail(
      audit->status, HY_CAUSE_SOLVER_FAILED,
      /* Translators: the second %s is one of the four findings that follow. */
      _("The solver's own check failed at t = %s: %s. The solution cannot be trusted from there on. Try a "
        "smaller reltol, or another method."),
      HY_ROUNDED(inputs_of(audit)[audit->point->plan->n_states], 6), finding);
}

static void take_step(HyAudit *audit, const HyStepper *stepper, double theta) {
  hy_step_state(&stepper->step, theta, inputs_of(audit));
  take_point(audit, hy_step_time(&stepper->step, theta), stepper->n);
}

static void check_step(gpointer self, const HyStepper *stepper, double theta, gboolean stops) {
  HyAudit *audit = self;
  if (theta == 0 || stepper->is_euler)
    return;

  take_step(audit, stepper, PLACE * theta);
  if (is_outside(audit, &audit->flow_set))
    fail(audit, _("the state flows outside C"));
  else if (audit->options->priority == HY_PRIORITY_JUMP && holds(audit, &audit->jump_set) &&
           enclose_set(audit, &audit->jump_set.program, audit->jump_set.blocks->len).low != 0)
    fail(audit, _("the state flows inside D, where it should have jumped"));
  else if (audit->equations.tape != NULL && !may_meet_equations(audit))
    fail(audit, _("the algebraic equations do not hold"));
  if (audit->equations.tape == NULL || !stops)
    return;
  /* What a jump or the summary reads. */
  take_step(audit, stepper, NEAR_END * theta);
  if (!may_meet_equations(audit))
    fail(audit, _("the algebraic equations do not hold"));
}

static void check_jump(gpointer self, guint32 block) {
  HyAudit *audit = self;
  take_point(audit, audit->point->t.high, 0);
  if (block < audit->jump_set.blocks->len && is_outside(audit, &audit->jump_set))
    fail(audit, _("the state jumps from outside D"));
}

const HyObserverClass hy_audit_class = {.step = check_step, .begin_jump = check_jump};
