/* One jump. */
#include "hy-number.h"
#include "hy-solver-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

const HyJumpMap *hy_solver_choose_map(HySolver *solver, const GArray *maps, gboolean one_holds) {
  for (guint i = 0; i < maps->len; i++) {
    const HyJumpMap *map = &g_array_index(maps, HyJumpMap, i);
    if (!hy_plan_check(solver->plan, map->condition_fault, &solver->status))
      return NULL;
    if ((one_holds && i + 1 == maps->len) || hy_plan_value(solver->plan, map->condition) != 0)
      return map;
  }
  return NULL;
}

static void take_machine_state(gpointer data) {
  HyPoint *point = data;
  for (guint i = 0; i < point->plan->n_moving; i++)
    hy_point_overwrite(point, i, hy_plan_x(point->plan)[i]);
  hy_point_classify(point);
}

void hy_solver_place(HySolver *solver) {
  HyRegime *flow = solver->plan->free_flow;
  hy_point_classify(&solver->point);
  if (flow->corrections == NULL ||
      !isnan(hy_regime_correct(flow, solver->stepper->abstol, take_machine_state, &solver->point)))
    return;
  take_machine_state(&solver->point);
  hy_status_fail(
      &solver->status, HY_CAUSE_SOLVER_FAILED,
      _("The algebraic equations could not be solved at t = %s. Start their components closer to a "
        "solution, and check that the equations determine them: the DAE must be of index 1."),
      HY_ROUNDED(solver->point.t.high, 6));
}

gboolean hy_solver_apply_map(HySolver *solver, const HyJumpMap *map) {
  HyMachine *machine = &solver->plan->machine;
  if (!map->is_repeatable)
    hy_machine_draw(machine, map->tape, &solver->jump_numbers);
  if (map->fault != HY_NODE_ZERO && !hy_plan_check(solver->plan, map->fault, &solver->status))
    return FALSE;
  hy_machine_run(machine, map->tape);
  gboolean is_changed = FALSE;
  for (guint i = 0; i < map->count; i++) {
    const double value = machine->values[map->values[i]];
    /* Adding 0 turns -0 into 0. */
    if (value != solver->point.x[map->states[i]])
      is_changed |= hy_point_overwrite(&solver->point, map->states[i], value + 0.0);
  }
  solver->point.j++;
  hy_solver_place(solver);
  return is_changed;
}

/* Brent's test for a cycle: each state is compared with the one at the last power of two. */
static void extend_run(HySolver *solver, const HyJumpMap *map, gboolean is_changed) {
  HyJumpRun *run = &solver->run;
  const gsize size = solver->plan->n_states * sizeof(double);
  run->count++;
  run->idle_map = !is_changed && map->is_repeatable ? map : NULL;
  if (run->count < 16)
    return;
  run->is_repeatable &= map->is_repeatable && solver->options->priority != HY_PRIORITY_RANDOM;
  run->is_cycle = run->count > 16 && run->is_repeatable && memcmp(run->anchor, solver->point.x, size) == 0;
  if ((run->count & (run->count - 1)) == 0) {
    memcpy(run->anchor, solver->point.x, size);
    run->is_repeatable = TRUE;
  }
}

static void close_flow(HySolver *solver) {
  HyFlowMemory *memory = &solver->memory;
  const HyFlow flow = {memory->length, memory->time_error, solver->arc->n_jumps - 1};
  solver->verdict = hy_forecast_add(&solver->forecast, flow, solver->point.t.high);
  solver->run = (HyJumpRun){.anchor = solver->run.anchor};
  memory->usual_length = fmax(memory->length, 0.7 * memory->usual_length);
  memory->length = 0;
}

void hy_solver_jump(HySolver *solver, const HyJumpMap *map, guint32 block) {
  const double j = solver->point.j;
  const gsize n_jumps = solver->arc->n_jumps;
  hy_recorder_arrive(solver->recorder, TRUE);
  if (solver->status.cause != HY_CAUSE_NONE)
    return;
  const gboolean is_changed = hy_solver_apply_map(solver, map);
  if (solver->point.j == j)
    return;
  hy_recorder_start(solver->recorder, block);
  solver->status.j = solver->point.j;
  solver->status.t = solver->point.t.high;
  solver->memory.n_switches = 0;
  if (solver->memory.length > 0 && solver->arc->n_jumps > n_jumps)
    close_flow(solver);
  extend_run(solver, map, is_changed);
}
