/* The box reaches as far as the states move in a time, the horizon, and as far as jumps have thrown them.
 * Making it takes a pass over the whole model, and a wider one leaves more to do in each step, so the horizon
 * is steered to where the two cost alike. All costs are counts of operations, so that a solve is repeatable.
 * The numbers below bear on speed alone. */
#include "solve/event/hy-point.h"

#define MIN_SURFACES 64
/* Costs are in operations of a tape that is run. A step has these for each input and for each operation of
 * the screen; a box has these for each operation of the whole tape, and of the short one. */
#define INPUT_COST 3
#define SCREEN_COST 8
#define WHOLE_COST 5
#define SHORT_COST 25
/* For each state, in a step within a box. */
#define STATE_COST 6
/* The rest are in boxes: what the steps within one should cost, and may before it is made anew. */
#define BEST_WORK 0.7
#define MOST_WORK 2
/* Boxes that have cost this much more than they saved are given up, for a number of steps that then grows. */
#define MAX_DEBT 12
#define FIRST_PAUSE 4
#define LONGEST_PAUSE 4096
#define MAX_STEERING 1.4
/* A box has room for this many jumps like the one that left the last. */
#define JUMPS_OF_ROOM 4
/* What is left of a speed in the next box. */
#define FADING 0.5
/* In the point's widths, which covers wherever the solver looks about the point. */
#define POINT_MARGIN 8
/* Beyond any j, noise or random number. */
#define FAR 0x1p53

/* The states of one variable are taken to be alike, since a jump may give any the speed of another. */
typedef struct {
  double speed, rise, fall;
} Variable;

struct HyNeighbours {
  HyShortening *shortening;
  GArray *roots;     /* HyNode: all that reads levels */
  HyTape parts[2];   /* of the whole tape: what reads no level, and the rest */
  guint *variables;  /* for each state, its place in `motions` */
  Variable *motions; /* for each of the system's variables */
  guint n_variables;
  gboolean *may_jump; /* for each state */
  double *centres;
  gboolean keeps_all;

  /* For the box as it is */
  GPtrArray *surfaces, *screened;
  HyTape *screen;
  GHashTable *tapes, *maps; /* by the plan's nodes and maps, made when first needed */
  double cost, saving;      /* for each step, in boxes */
  guint n_steps;

  double *ranges, h; /* of the latest step */
  double horizon, debt;
  guint until_due, pause;
};

typedef struct HyNeighbours Rest;

static gboolean has_bounds(const HySurface *surface) {
  return surface->edges == HY_EDGES_ZERO && !surface->is_nested;
}

/* A switch of f has sides to try and slides to build, and a DAE has projections. They read any level. */
static gboolean suits(const HyPlan *plan) {
  for (guint i = 0; i < plan->surfaces->len; i++)
    if (hy_plan_surface(plan, i)->roles & HY_ROLE_SWITCH)
      return FALSE;
  return plan->surfaces->len >= MIN_SURFACES && plan->free_flow->corrections == NULL;
}

static void add_maps(Rest *rest, const GArray *maps) {
  for (guint i = 0; i < maps->len; i++) {
    const HyJumpMap *map = &g_array_index(maps, HyJumpMap, i);
    const HyNode nodes[] = {map->condition, map->condition_fault, map->fault, map->plain_condition};
    g_array_append_vals(rest->roots, nodes, G_N_ELEMENTS(nodes));
    g_array_append_vals(rest->roots, map->values, map->count);
    for (guint k = 0; k < map->count; k++)
      rest->may_jump[map->states[k]] = TRUE;
  }
}

/* A measure that compares nothing is left out, and so leaves the solution as it is. */
static void add_readers(Rest *rest, const HyGraph *graph, const GArray *nodes) {
  for (guint i = 0; i < nodes->len; i++)
    if (hy_graph_uses(graph, g_array_index(nodes, HyNode, i)) & HY_USES_LEVEL)
      g_array_append_val(rest->roots, g_array_index(nodes, HyNode, i));
}

static void find_roots(Rest *rest, const HyPlan *plan) {
  const HyNode nodes[] = {plan->free_flow->in_flow_set, plan->free_flow->fault, plan->flow_set_fault,
                          plan->in_jump_set, plan->jump_set_fault};
  g_array_append_vals(rest->roots, nodes, G_N_ELEMENTS(nodes));
  add_readers(rest, plan->graph, plan->watched);
  add_readers(rest, plan->graph, plan->measures);
  add_maps(rest, plan->jumps);
  add_maps(rest, plan->zenos);
  for (guint i = 0; i < plan->surfaces->len; i++)
    g_array_append_vals(rest->roots, &hy_plan_surface(plan, i)->residual,
                        hy_plan_surface(plan, i)->is_nested);
}

/* Levels get their bounds between the two parts. */
static void split_tape(Rest *rest, const HyGraph *graph) {
  const HyTape *whole = rest->shortening->whole;
  g_autofree HyInstruction *later = g_new(HyInstruction, whole->length + 1);
  guint n_early = 0, n_later = 0;
  for (guint i = 0; i < whole->length; i++)
    *(hy_graph_uses(graph, whole->code[i].result) & HY_USES_LEVEL ? &later[n_later++]
                                                                  : &whole->code[n_early++]) = whole->code[i];
  memcpy(whole->code + n_early, later, n_later * sizeof(HyInstruction));
  rest->parts[0] = (HyTape){whole->code, n_early};
  rest->parts[1] = (HyTape){whole->code + n_early, n_later};
}

/* Not before it is needed, since a short solve would not earn it back. */
static gboolean prepare(Rest *rest, const HyPlan *plan) {
  if (rest->roots->len > 0)
    return rest->shortening != NULL;
  find_roots(rest, plan);
  g_autoptr(GArray) all = g_array_copy(rest->roots);
  for (guint i = 0; i < plan->surfaces->len; i++)
    g_array_append_val(all, hy_plan_surface(plan, i)->residual);
  rest->shortening = hy_shortening_new(plan->graph, (const HyNode *)all->data, all->len);
  if (rest->shortening != NULL)
    split_tape(rest, plan->graph);
  return rest->shortening != NULL;
}

static void free_map(gpointer map) {
  hy_jump_map_clear(map);
  g_free(map);
}

static Rest *new_rest(const HyPlan *plan, const HySystem *system) {
  const gsize n = plan->n_states + 2;
  Rest *rest = g_new(Rest, 1);
  *rest = (Rest){.roots = g_array_new(FALSE, FALSE, sizeof(HyNode)),
                 .variables = g_new0(guint, n),
                 .motions = g_new0(Variable, system->states.variables->len),
                 .n_variables = system->states.variables->len,
                 .may_jump = g_new0(gboolean, n),
                 .centres = g_new0(double, 4 * n),
                 .surfaces = g_ptr_array_new(),
                 .screened = g_ptr_array_new(),
                 .tapes = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)hy_tape_unref),
                 .maps = g_hash_table_new_full(NULL, NULL, NULL, free_map)};
  rest->ranges = rest->centres + n;
  for (guint i = 0; i < rest->n_variables; i++) {
    const HyVariable *variable = g_ptr_array_index(system->states.variables, i);
    for (guint k = 0; k < variable->rows * variable->columns; k++)
      rest->variables[plan->places[variable->first_slot + k]] = i;
  }
  return rest;
}

static void close_box(HyNeighbourhood *near) {
  near->is_open = FALSE;
  near->edition++;
  near->surfaces = near->plan->surfaces;
  near->screened = near->plan->screened;
  near->screen = near->plan->screen;
}

void hy_neighbourhood_init(HyNeighbourhood *near, HyPlan *plan) {
  *near = (HyNeighbourhood){plan};
  close_box(near);
}

void hy_neighbourhood_clear(HyNeighbourhood *near) {
  g_autofree Rest *rest = g_steal_pointer(&near->rest);
  if (rest == NULL)
    return;
  g_clear_pointer(&rest->shortening, hy_shortening_free);
  g_array_unref(rest->roots);
  g_free(rest->variables);
  g_free(rest->motions);
  g_free(rest->may_jump);
  g_free(rest->centres);
  g_ptr_array_unref(rest->surfaces);
  g_ptr_array_unref(rest->screened);
  hy_tape_unref(rest->screen);
  g_hash_table_unref(rest->tapes);
  g_hash_table_unref(rest->maps);
}

void hy_neighbourhood_begin(HyNeighbourhood *near, const HySystem *system, gboolean keeps_all) {
  if (near->rest == NULL && !suits(near->plan))
    return;
  Rest *rest = near->rest = near->rest != NULL ? near->rest : new_rest(near->plan, system);
  near->low = rest->ranges + near->plan->n_states + 2;
  near->high = near->low + near->plan->n_states + 2;
  close_box(near);
  memset(rest->motions, 0, rest->n_variables * sizeof(Variable));
  rest->keeps_all = keeps_all;
  rest->horizon = rest->debt = 0;
  rest->until_due = rest->pause = FIRST_PAUSE;
}

/* Making a box */

static void learn_jumps(const HyNeighbourhood *near, const HySolutionPoint *point) {
  const Rest *rest = near->rest;
  for (guint i = 0; i < near->plan->n_states; i++) {
    Variable *motion = &rest->motions[rest->variables[i]];
    const double way = JUMPS_OF_ROOM * (point->x[i] - rest->centres[i]);
    if (i < near->plan->n_moving && !point->is_overwritten[i])
      continue;
    if (point->x[i] > near->high[i])
      motion->rise = fmax(motion->rise, way);
    if (point->x[i] < near->low[i])
      motion->fall = fmax(motion->fall, -way);
  }
}

/* FALSE if it is not finite. */
static gboolean place_box(HyNeighbourhood *near, const HySolutionPoint *point) {
  Rest *rest = near->rest;
  const guint n = near->plan->n_states, n_moving = near->plan->n_moving;
  for (guint i = 0; i < rest->n_variables; i++)
    rest->motions[i].speed *= FADING;
  for (guint i = 0; i < n_moving; i++) {
    Variable *motion = &rest->motions[rest->variables[i]];
    motion->speed = MAX(motion->speed, rest->ranges[i] / rest->h);
  }
  rest->horizon = fmax(rest->horizon, MAX_STEERING * rest->h);
  double total = 0;
  for (guint i = 0; i < n; i++) {
    const Variable *motion = &rest->motions[rest->variables[i]];
    const double reach =
        i < n_moving ? 2 * POINT_MARGIN * point->widths[i] + motion->speed * rest->horizon : 0;
    rest->centres[i] = point->x[i];
    near->low[i] = point->x[i] - reach - (rest->may_jump[i] ? motion->fall : 0);
    near->high[i] = point->x[i] + reach + (rest->may_jump[i] ? motion->rise : 0);
    total += near->high[i] - near->low[i];
  }
  near->low[n] = point->t.high - 2 * POINT_MARGIN * point->widths[n_moving];
  near->high[n] = point->t.high + 2 * POINT_MARGIN * point->widths[n_moving] + rest->horizon;
  near->low[n + 1] = -FAR;
  near->high[n + 1] = FAR;
  return isfinite(total + near->high[n]);
}

static void enclose_model(const HyNeighbourhood *near, const HySolutionPoint *point) {
  HyPlan *plan = near->plan;
  const Rest *rest = near->rest;
  const HyTape *whole = rest->shortening->whole;
  HyBounds *bounds = plan->machine.bounds;
  for (guint i = 0; i < whole->n_inputs; i++) {
    const HyNode input = whole->inputs[i];
    const guint place = MIN(input - HY_FIRST_STATE_NODE, plan->n_states + 1);
    bounds[input] = (HyBounds){near->low[place], near->high[place]};
  }
  hy_machine_enclose(&plan->machine, &rest->parts[0]);
  for (guint i = 0; i < plan->surfaces->len; i++) {
    const HySurface *surface = hy_plan_surface(plan, i);
    const HyBounds residual = bounds[surface->residual];
    const double side =
        residual.flaws == 0 && !point->contacts[i].is_pinned ? (residual.low > 0) - (residual.high < 0) : 0;
    const gboolean is_real = !(residual.flaws & HY_MAY_BE_NAN) && !isnan(*hy_plan_level(plan, surface));
    bounds[surface->level] = !has_bounds(surface) ? HY_BOUNDS_UNKNOWN
                             : side != 0          ? (HyBounds){side, side}
                                         : (HyBounds){-1, 1, HY_MAY_BREAK | (is_real ? 0 : HY_MAY_BE_NAN)};
  }
  hy_machine_enclose(&plan->machine, &rest->parts[1]);
}

/* A level that nothing reads within the box is left as it was, unless the box decides it. */
static void choose_surfaces(HyNeighbourhood *near, const HySolutionPoint *point, const HyTape *needed) {
  const HyPlan *plan = near->plan;
  Rest *rest = near->rest;
  g_autoptr(GArray) residuals = g_array_new(FALSE, FALSE, sizeof(HyNode));
  rest->surfaces->len = rest->screened->len = 0;
  for (guint i = 0, input = 0; i < plan->surfaces->len; i++) {
    HySurface *surface = hy_plan_surface(plan, i);
    const HyBounds level = plan->machine.bounds[surface->level];
    while (input < needed->n_inputs && needed->inputs[input] < surface->level)
      input++;
    if ((input < needed->n_inputs && needed->inputs[input] == surface->level) || rest->keeps_all ||
        !has_bounds(surface) || (surface->roles & HY_ROLE_KINK) || point->contacts[i].is_pinned) {
      g_ptr_array_add(rest->surfaces, surface);
      if (surface->is_screened) {
        g_ptr_array_add(rest->screened, surface);
        g_array_append_val(residuals, surface->residual);
      }
    } else if (level.low == level.high) {
      *hy_plan_level(plan, surface) = level.low;
    }
  }
  hy_tape_unref(rest->screen);
  rest->screen = hy_shortening_cut(rest->shortening, (const HyNode *)residuals->data, residuals->len);
  near->surfaces = rest->surfaces;
  near->screened = rest->screened;
  near->screen = rest->screen;
}

/* By the tape alone, so that a solve with variations has the same boxes as one without. */
static double cost_of_step(const HyNeighbourhood *near, const HyTape *tape) {
  const HyTape *screen = near->plan->screen;
  const double screened = screen != NULL ? screen->length / (near->rest->shortening->whole->length + 1.0) : 0;
  return 1 + (1 + SCREEN_COST * screened) * tape->length + INPUT_COST * tape->n_inputs;
}

static void open_box(HyNeighbourhood *near, const HySolutionPoint *point) {
  Rest *rest = near->rest;
  enclose_model(near, point);
  hy_shortening_fold(rest->shortening, &near->plan->machine);
  g_autoptr(HyTape) needed =
      hy_shortening_cut(rest->shortening, (const HyNode *)rest->roots->data, rest->roots->len);
  choose_surfaces(near, point, needed);
  g_hash_table_remove_all(rest->tapes);
  g_hash_table_remove_all(rest->maps);
  const HyPlan *plan = near->plan;
  const double whole = rest->shortening->whole->length,
               box = WHOLE_COST * whole + SHORT_COST * needed->length + 1;
  rest->cost = cost_of_step(near, needed) / box;
  rest->saving =
      cost_of_step(near, rest->shortening->whole) / box - rest->cost - STATE_COST * plan->n_states / box;
  rest->n_steps = 0;
  rest->until_due = (guint)ceil(MOST_WORK / rest->cost);
  near->stand_ins = rest->shortening->stand_ins;
  near->is_open = TRUE;
}

/* Settles up for the box that is left. Returns whether to make another. */
static gboolean pays(Rest *rest) {
  const double work = rest->cost * rest->n_steps;
  if (rest->until_due == 0)
    rest->horizon *= CLAMP(sqrt(sqrt(BEST_WORK / work)), 1 / MAX_STEERING, MAX_STEERING);
  rest->debt = fmax(0, rest->debt + 1 - rest->saving * rest->n_steps);
  return rest->debt < MAX_DEBT;
}

gboolean hy_neighbourhood_holds(const HyNeighbourhood *near, const double *x, gsize from, gsize to,
                                const double *widths) {
  const double *low = near->low, *high = near->high;
  /* The signs of the distances to both sides, gathered with no branch. */
  typedef gint64 Bits __attribute__((vector_size(sizeof(HyPair))));
  Bits signs = {0};
  gsize i = from;
  for (; i + 1 < to; i += 2) {
    const HyPair at = hy_pair_at(x + i),
                 margin = widths != NULL ? POINT_MARGIN * hy_pair_at(widths + i) : (HyPair){0};
    signs |= (Bits)(at - hy_pair_at(low + i) - margin) | (Bits)(hy_pair_at(high + i) - at - margin);
  }
  return (signs[0] | signs[1]) >= 0 &&
         (i == to || MIN(x[i] - low[i], high[i] - x[i]) >= (widths != NULL ? POINT_MARGIN * widths[i] : 0));
}

static gboolean holds(const HyNeighbourhood *near, const HySolutionPoint *point) {
  const gsize n = near->plan->n_states, n_moving = near->plan->n_moving;
  const double t = point->t.high, margin = POINT_MARGIN * point->widths[n_moving];
  return t - margin >= near->low[n] && t + margin <= near->high[n] &&
         hy_neighbourhood_holds(near, point->x, 0, n_moving, point->widths) &&
         hy_neighbourhood_holds(near, point->x, n_moving, n, NULL);
}

void hy_neighbourhood_keep_up(HyNeighbourhood *near, HySolutionPoint *point) {
  Rest *rest = near->rest;
  if (rest->until_due > 0 && (!near->is_open || holds(near, point)))
    return;
  if (near->is_open)
    learn_jumps(near, point);
  else if (point->step == NULL)
    return;
  const gboolean goes_on = !near->is_open || pays(rest);
  close_box(near);
  /* A flow that had to stop for one box has none until its next crossing, so that nothing else breaks it up.
   */
  if (goes_on && point->step == NULL) {
    rest->until_due = 0;
    return;
  }
  if (goes_on && prepare(rest, near->plan) && place_box(near, point)) {
    open_box(near, point);
    return;
  }
  rest->until_due = rest->pause = MIN(4 * rest->pause, LONGEST_PAUSE);
  rest->debt = MAX_DEBT / 2.0;
  rest->horizon = 0;
}

/* Using it */

/* Up to θ, no state moves by more than θ times its range. */
double hy_neighbourhood_follow(HyNeighbourhood *near, const HyStep *step) {
  Rest *rest = near->rest;
  rest->until_due -= rest->until_due > 0;
  if (!near->is_open && rest->until_due > 0)
    return 1;
  hy_step_ranges(step, rest->ranges);
  rest->h = step->h;
  rest->n_steps++;
  if (!near->is_open)
    return 1;
  double theta = MIN(1, (near->high[near->plan->n_states] - step->t.high) / step->h);
  for (guint i = 0; i < step->n; i++) {
    const double room = MIN(step->x[i] - near->low[i], near->high[i] - step->x[i]);
    if (G_UNLIKELY(theta * rest->ranges[i] > room))
      theta = room > 0 ? room / rest->ranges[i] : 0;
  }
  return MAX(theta, 0);
}

void hy_neighbourhood_leave(HyNeighbourhood *near, gboolean is_too_short) {
  near->rest->until_due = 0;
  if (is_too_short)
    near->rest->debt = INFINITY;
}

double hy_neighbourhood_run_short(HyNeighbourhood *near, HyNode node) {
  HyMachine *machine = &near->plan->machine;
  const HyNode stand_in = near->stand_ins[node];
  if (stand_in <= HY_NODE_ONE)
    return machine->values[stand_in];
  HyTape *tape = g_hash_table_lookup(near->rest->tapes, GUINT_TO_POINTER(node));
  if (tape == NULL) {
    tape = hy_shortening_cut(near->rest->shortening, &node, 1);
    g_hash_table_insert(near->rest->tapes, GUINT_TO_POINTER(node), tape);
  }
  hy_machine_run(machine, tape);
  return machine->values[stand_in];
}

const HyJumpMap *hy_neighbourhood_map(HyNeighbourhood *near, const HyJumpMap *map) {
  if (G_LIKELY(!near->is_open))
    return map;
  HyJumpMap *own = g_hash_table_lookup(near->rest->maps, map);
  if (own != NULL)
    return own;
  own = g_memdup2(map, sizeof *map);
  own->states = g_new(guint, map->count);
  own->values = g_new(HyNode, map->count);
  own->count = own->n_copies = 0;
  for (guint i = 0; i < map->count; i++) {
    if (near->stand_ins[map->values[i]] == HY_FIRST_STATE_NODE + map->states[i])
      continue;
    own->states[own->count] = map->states[i];
    own->values[own->count++] = near->stand_ins[map->values[i]];
    own->n_copies += i < map->n_copies;
  }
  own->tape = hy_shortening_cut(near->rest->shortening, own->values, own->count);
  own->copy_tape = hy_shortening_cut(near->rest->shortening, own->values, own->n_copies);
  g_hash_table_insert(near->rest->maps, (gpointer)map, own);
  return own;
}
