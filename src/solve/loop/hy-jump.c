/* One jump. */
#include "solve/loop/hy-solver-private.h"
#include "solve/plan/hy-projection.h"
#include "solve/step/hy-branch.h"

#include <string.h>

/* Runs of jumps shorter than this are not searched for a cycle. */
#define SHORTEST_CYCLING_RUN 16
/* What is left of the usual length of a flow after each one that is shorter. */
#define FADING 0.7
/* Copies are taken up to this many times the point's box further along the flow, in steps from this share of
 * it. */
#define FURTHEST_COPY 4
#define NEAREST_COPY 0x1p-10

/* Each further block that holds takes the place of the choice so far with its fair share of chance. The state
 * is in D, so if rounding lets none hold, it is the last. */
static const HyJumpMap *draw_map(HySolver *solver, const GArray *maps) {
  const HyJumpMap *chosen = &g_array_index(maps, HyJumpMap, maps->len - 1);
  guint n_holding = 0;
  for (guint i = 0; i < maps->len; i++) {
    const HyJumpMap *map = &g_array_index(maps, HyJumpMap, i);
    if (!hy_plan_check(solver->plan, map->condition_fault, &solver->status))
      return NULL;
    if (hy_neighbourhood_value(&solver->point.near, map->condition) != 0 &&
        (++n_holding == 1 || hy_random_uniform(&solver->lots) * n_holding < 1))
      chosen = map;
  }
  solver->drew_lots = n_holding > 1;
  return chosen;
}

const HyJumpMap *hy_solver_choose_map(HySolver *solver, const GArray *maps, gboolean one_holds) {
  if (one_holds && solver->options->blocks == HY_BLOCKS_RANDOM && maps->len > 1)
    return draw_map(solver, maps);
  for (guint i = 0; i < maps->len; i++) {
    const HyJumpMap *map = &g_array_index(maps, HyJumpMap, i);
    if (!hy_plan_check(solver->plan, map->condition_fault, &solver->status))
      return NULL;
    if ((one_holds && i + 1 == maps->len) || hy_neighbourhood_value(&solver->point.near, map->condition) != 0)
      return map;
  }
  return NULL;
}

static void take_machine_state(gpointer data) {
  HySolutionPoint *point = data;
  for (guint i = 0; i < point->plan->n_moving; i++)
    hy_point_overwrite(point, i, hy_plan_x(point->plan)[i]);
  hy_point_classify(point);
}

void hy_solver_place(HySolver *solver) {
  HyRegime *flow = solver->plan->free_flow;
  hy_point_classify(&solver->point);
  if (flow->corrections != NULL && !hy_branch_rests(solver->stepper))
    hy_project(flow, solver->point.tolerance->least, &solver->status, take_machine_state, &solver->point);
}

static void load_ahead(const HySolutionPoint *point, double share) {
  HyPlan *plan = point->plan;
  for (guint i = 0; i < plan->n_moving; i++)
    hy_plan_x(plan)[i] = point->x[i] + share * copysign(point->widths[i], point->speeds[i]);
  plan->machine.values[plan->time] = point->t.high + share * point->widths[plan->n_moving];
}

/* Evaluates the map's copies at the first point along the flow at which the plain numbers are in D too, which
 * is within rounding of this one. See hy-copies.c. */
static void take_copies(HySolutionPoint *point, const HyJumpMap *map, double *copies) {
  HyPlan *plan = point->plan;
  double share = 0;
  while (hy_neighbourhood_value(&point->near, map->plain_condition) == 0 && share <= FURTHEST_COPY) {
    share = fmax(2 * share, NEAREST_COPY);
    load_ahead(point, share <= FURTHEST_COPY ? share : 0);
  }
  hy_machine_run(&plan->machine, map->copy_tape);
  for (guint i = 0; i < map->n_copies; i++)
    copies[i] = plan->machine.values[map->values[i]];
  hy_point_load(point);
}

gboolean hy_solver_apply_map(HySolver *solver, const HyJumpMap *map) {
  HyMachine *machine = &solver->plan->machine;
  if (!map->is_repeatable)
    hy_machine_draw(machine, map->tape, &solver->jump_numbers);
  if (map->fault != HY_NODE_ZERO && !hy_plan_check(solver->plan, map->fault, &solver->status))
    return FALSE;
  map = hy_neighbourhood_map(&solver->point.near, map);
  const guint n_copies = map->n_copies;
  g_autofree double *copies = n_copies > 0 ? g_new0(double, n_copies) : NULL;
  if (n_copies > 0)
    take_copies(&solver->point, map, copies);
  hy_machine_run(machine, map->tape);
  gboolean is_changed = FALSE;
  for (guint i = 0; i < map->count; i++) {
    const double value = i < n_copies ? copies[i] : machine->values[map->values[i]];
    /* Adding 0 turns -0 into 0. */
    if (value != solver->point.x[map->states[i]])
      is_changed |= hy_point_overwrite(&solver->point, map->states[i], value + 0.0);
  }
  solver->stay.is_chosen = FALSE;
  solver->point.j++;
  hy_solver_place(solver);
  return is_changed;
}

/* Brent's test for a cycle: each state is compared with the one at the last power of two. */
static void extend_run(HySolver *solver, const HyJumpMap *map, gboolean is_changed) {
  HyJumpRun *run = &solver->run;
  const gsize size = solver->plan->n_states * sizeof(double);
  const gboolean is_repeatable = map->is_repeatable && !solver->drew_lots;
  run->count++;
  run->has_entered |= solver->is_entering;
  for (guint i = 0; run->has_entered && i < map->count; i++)
    run->has_entered = map->states[i] >= solver->plan->n_moving;
  run->idle_map = !is_changed && is_repeatable ? map : NULL;
  if (run->count < SHORTEST_CYCLING_RUN)
    return;
  run->is_repeatable &= is_repeatable && solver->options->priority != HY_PRIORITY_RANDOM;
  run->is_cycle = run->count > SHORTEST_CYCLING_RUN && run->is_repeatable &&
                  memcmp(run->anchor, solver->point.x, size) == 0;
  if ((run->count & (run->count - 1)) == 0) {
    memcpy(run->anchor, solver->point.x, size);
    run->is_repeatable = TRUE;
  }
}

static void close_flow(HySolver *solver) {
  HyFlowMemory *memory = &solver->memory;
  const HyFlow flow = {memory->length, solver->arrival.time_error, solver->arc->n_jumps - 1};
  solver->verdict = hy_forecast_add(&solver->forecast, flow, solver->point.t.high);
  if (solver->verdict != HY_FORECAST_GO_ON && solver->verdict != HY_FORECAST_UNRESOLVED &&
      hy_solver_may_escape_zeno(solver))
    solver->verdict = HY_FORECAST_GO_ON;
  solver->run = (HyJumpRun){.anchor = solver->run.anchor};
  memory->usual_length = fmax(memory->length, FADING * memory->usual_length);
  memory->length = 0;
}

void hy_solver_jump(HySolver *solver, const HyJumpMap *map, guint32 block) {
  const double j = solver->point.j;
  const gsize n_jumps = solver->arc->n_jumps;
  HY_NOTIFY(&solver->observers, begin_jump, block);
  if (solver->status.cause != HY_CAUSE_NONE)
    return;
  const gboolean is_changed = hy_solver_apply_map(solver, map);
  if (solver->point.j == j)
    return;
  HY_NOTIFY(&solver->observers, end_jump, block);
  solver->status.j = solver->point.j;
  solver->status.t = solver->point.t.high;
  solver->arrival.chatter.n_switches = 0;
  if (solver->memory.length > 0 && solver->arc->n_jumps > n_jumps)
    close_flow(solver);
  extend_run(solver, map, is_changed);
  hy_solver_forget_jumps(solver);
}
