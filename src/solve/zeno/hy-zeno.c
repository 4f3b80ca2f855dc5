/* What happens where jumps accumulate or never stop: ending with ZENO, zeno blocks, and the diagnosis. */
#include "hy-solver-private.h"

#include <string.h>

/* A run of jumps is long if it has this many, or a few and no end in sight. */
#define LONG_RUN 200
#define SHORT_RUN 5
#define JUMPS_TO_LOOK_AHEAD 2000
/* With no end to jspan, a run that has not repeated itself is given up after this many numbers in the arc. */
#define NUMBERS_IN_ENDLESS_RUN 8000000
#define MOST_ZENO_BLOCKS_AT_ONE_TIME 100

static HyZeno stuck_here(const HyArc *arc) {
  return (HyZeno){.kind = HY_ZENO_INSTANT,
                  .time = hy_arc_t(arc, arc->n_rows - 1),
                  .state = g_memdup2(hy_arc_columns(arc, arc->n_rows - 1), arc->n_states * sizeof(double))};
}

static void take_zeno_block(HySolver *solver, const HyJumpMap *map) {
  const HyPlan *plan = solver->plan;
  const guint64 n_taken = solver->run.n_zeno_blocks;
  hy_solver_jump(solver, map, plan->jumps->len + (guint32)(map - (const HyJumpMap *)plan->zenos->data));
  solver->point.step = NULL;
  solver->run = (HyJumpRun){.n_zeno_blocks = n_taken + 1, .anchor = solver->run.anchor};
  solver->verdict = HY_FORECAST_GO_ON;
  solver->memory.usual_length = solver->memory.opening_h = 0;
  hy_forecast_begin(&solver->forecast, solver->options);
}

/* The limit is known only to within the way that is left to it. */
static void go_to_limit(HySolver *solver, const HyZeno *zeno) {
  HyPoint *point = &solver->point;
  const guint n_moving = solver->plan->n_moving;
  g_autofree double *last = g_memdup2(point->x, solver->plan->n_states * sizeof(double));
  hy_point_place(point, CLAMP(zeno->time, point->t.high, solver->options->tspan[1]), point->j, zeno->state);
  for (guint i = 0; i < n_moving; i++)
    hy_point_widen(point, i, 0.1 * fabs(point->x[i] - last[i]));
  hy_point_settle(point);
}

void hy_solver_reach_zeno_point(HySolver *solver) {
  HyZeno zeno = hy_forecast_limit(&solver->forecast, solver->arc);
  const HyJumpMap *map = NULL;
  if (solver->plan->zenos->len > 0) {
    go_to_limit(solver, &zeno);
    map = hy_solver_choose_map(solver, solver->plan->zenos, FALSE);
  }
  zeno.passed = map != NULL && solver->point.t.high < solver->options->tspan[1];
  hy_arc_add_zeno_point(solver->arc, zeno);
  if (map == NULL) {
    hy_status_end(&solver->status, HY_CAUSE_ZENO);
    return;
  }
  hy_recorder_move(solver->recorder, TRUE);
  if (zeno.passed)
    take_zeno_block(solver, map);
  else
    hy_status_end(&solver->status, HY_CAUSE_T_REACHED_END_OF_TSPAN);
}

static gboolean is_endless(const HySolver *solver) {
  const HyJumpRun *run = &solver->run;
  const double most_numbers = fmin(NUMBERS_IN_ENDLESS_RUN, 1e6 * solver->options->maxmemory / 32);
  return solver->options->jspan[1] >= 0x1p53 && solver->plan->has_flow &&
         (run->is_cycle || ((double)run->count * (double)solver->arc->stride > most_numbers &&
                            run->count > LONG_RUN + (guint64)solver->plan->n_states));
}

gboolean hy_solver_handle_stuck(HySolver *solver) {
  const gboolean ends = is_endless(solver);
  const gboolean is_idle = solver->run.idle_map != NULL &&
                           (solver->options->priority != HY_PRIORITY_RANDOM || solver->run.count > 60);
  if ((ends || is_idle) && solver->run.n_zeno_blocks < MOST_ZENO_BLOCKS_AT_ONE_TIME) {
    const HyJumpMap *map = hy_solver_choose_map(solver, solver->plan->zenos, FALSE);
    if (map != NULL) {
      HyZeno zeno = stuck_here(solver->arc);
      zeno.passed = TRUE;
      if (solver->run.n_zeno_blocks == 0)
        hy_arc_add_zeno_point(solver->arc, zeno);
      else
        g_free(zeno.state);
      take_zeno_block(solver, map);
      return TRUE;
    }
  }
  if (ends) {
    hy_arc_add_zeno_point(solver->arc, stuck_here(solver->arc));
    hy_status_end(&solver->status, HY_CAUSE_ZENO);
  }
  return solver->status.cause != HY_CAUSE_NONE;
}

/* Jumps on, unrecorded, to tell an endless run from many balls that land at once. */
static gboolean jumps_go_on(HySolver *solver) {
  const HyStatus ended = solver->status;
  solver->status = (HyStatus){.request.cancellable = ended.request.cancellable};
  guint count = 0;
  while (count < JUMPS_TO_LOOK_AHEAD && hy_status_poll(&solver->status) &&
         hy_solver_decide(solver) == HY_ACTION_JUMP) {
    const HyJumpMap *map = hy_solver_choose_map(solver, solver->plan->jumps, TRUE);
    if (map != NULL)
      hy_solver_apply_map(solver, map);
    count++;
  }
  g_free(solver->status.message);
  solver->status = ended;
  return count == JUMPS_TO_LOOK_AHEAD;
}

static gboolean ends_stuck(HySolver *solver) {
  if (!solver->plan->has_flow || solver->memory.length > 0 || solver->run.count < SHORT_RUN)
    return FALSE;
  return solver->run.count >= LONG_RUN + (guint64)solver->plan->n_states ||
         (solver->status.cause == HY_CAUSE_J_REACHED_END_OF_JSPAN && jumps_go_on(solver));
}

void hy_solver_diagnose(HySolver *solver) {
  const HyCause cause = solver->status.cause;
  const gboolean was_cut_short = cause == HY_CAUSE_T_REACHED_END_OF_TSPAN ||
                                 cause == HY_CAUSE_J_REACHED_END_OF_JSPAN || cause == HY_CAUSE_CANCELED ||
                                 cause == HY_CAUSE_LIMIT_REACHED;
  if (!was_cut_short)
    return;
  if (ends_stuck(solver))
    hy_arc_add_zeno_point(solver->arc, stuck_here(solver->arc));
  else if (solver->arc->zeno.kind == HY_ZENO_NONE &&
           hy_forecast_holds(&solver->forecast, solver->memory.length))
    solver->arc->zeno = hy_forecast_limit(&solver->forecast, solver->arc);
}
