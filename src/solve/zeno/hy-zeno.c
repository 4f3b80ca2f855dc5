/* What happens where jumps accumulate or never stop: ending with ZENO, zeno blocks, and the diagnosis. */
#include "solve/loop/hy-solver-private.h"

#include <string.h>

/* A run of jumps is long if it has this many, or a few and no end in sight. */
#define LONG_RUN 200
#define SHORT_RUN 5
#define JUMPS_TO_LOOK_AHEAD 2000
/* With no end to jspan, a run that has not repeated itself is given up after this many numbers in the arc. */
#define NUMBERS_IN_ENDLESS_RUN 8000000
#define MAX_ZENO_BLOCKS_AT_ONE_TIME 100
/* A fair coin does not say "jump" this often in a row. */
#define UNLIKELY_RUN 60
/* The share of the way to it by which a limit may be off. */
#define LIMIT_ERROR 0.1
/* A solution that is stuck may fill this share of maxmemory. */
#define MEMORY_FOR_ENDLESS_RUN 0.25
/* So many jumps are kept before the forecast's oldest flow, for cycles with uneven numbers of jumps. */
#define SPARE_JUMPS 256
/* Dropping jumps moves the rest, so it waits for this share of them. */
#define SHARE_TO_FORGET 0.125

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
  HySolutionPoint *point = &solver->point;
  const guint n_moving = solver->plan->n_moving;
  g_autofree double *last = g_memdup2(point->x, solver->plan->n_states * sizeof(double));
  hy_point_place(point, CLAMP(zeno->time, point->t.high, solver->options->tspan[1]), point->j, zeno->state);
  hy_solver_wind_clocks(solver);
  for (guint i = 0; i < n_moving; i++)
    hy_point_widen(point, i, LIMIT_ERROR * fabs(point->x[i] - last[i]));
  hy_point_classify(point);
  hy_point_settle(point);
}

/* How far each moving state has been from the limit in the jumps of one cycle; the last has the age 0. */
static void measure_way(const HySolver *solver, const HyZeno *zeno, gsize age, double *way) {
  const HyArc *arc = solver->arc;
  const HyPlan *plan = solver->plan;
  for (gsize back = age * zeno->period; back < MIN((age + 1) * zeno->period, arc->n_jumps); back++) {
    const double *before = hy_arc_columns(arc, arc->jump_rows[arc->n_jumps - 1 - back]),
                 *after = before + arc->stride;
    for (guint slot = 0; slot < plan->n_states; slot++)
      if (plan->places[slot] < plan->n_moving)
        way[plan->places[slot]] = fmax(way[plan->places[slot]], fmax(fabs(before[slot] - zeno->state[slot]),
                                                                     fabs(after[slot] - zeno->state[slot])));
  }
}

static gboolean may_be_on(HyPlan *plan, const HySurface *surface, const double *widths) {
  const HyBounds bounds = hy_plan_enclose(plan, surface->residual, widths, HY_RATE_ROUNDING);
  return hy_level_is_edge(hy_surface_level(surface, bounds.low, bounds.low, bounds.high));
}

gboolean hy_solver_may_escape_zeno(HySolver *solver) {
  HyPlan *plan = solver->plan;
  const guint n = plan->n_moving;
  const HyZeno zeno = hy_forecast_limit(&solver->forecast, solver->arc);
  g_autofree double *limit = zeno.state, *way = g_new0(double, 2 * ((gsize)n + 1));
  double *errors = way + n + 1;
  /* The comparison may have changed its mind in the last jump, so the way starts a cycle earlier. */
  measure_way(solver, &zeno, 0, errors);
  measure_way(solver, &zeno, 1, way);
  for (guint slot = 0; slot < plan->n_states; slot++)
    if (plan->places[slot] < n)
      hy_plan_x(plan)[plan->places[slot]] = limit[slot];
  plan->machine.values[plan->time] = zeno.time;
  /* A state that does not close in has no limit, and a limit of 0 is taken as exact. */
  for (guint i = 0; i < n; i++) {
    const gboolean has_limit = errors[i] < way[i] * (1 - LIMIT_ERROR * (1 - zeno.ratio));
    way[i] = fmax(way[i], errors[i]);
    errors[i] = !has_limit ? way[i] : hy_plan_x(plan)[i] != 0 ? LIMIT_ERROR * errors[i] : 0;
  }
  way[n] = zeno.time - solver->point.t.high;
  errors[n] = LIMIT_ERROR * way[n];
  gboolean may_escape = FALSE;
  for (guint i = 0; i < plan->surfaces->len && !may_escape; i++)
    may_escape =
        may_be_on(plan, hy_plan_surface(plan, i), way) && !may_be_on(plan, hy_plan_surface(plan, i), errors);
  hy_point_load(&solver->point);
  return may_escape;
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
  HY_NOTIFY(&solver->observers, move, TRUE);
  if (zeno.passed)
    take_zeno_block(solver, map);
  else
    hy_status_end(&solver->status, HY_CAUSE_T_REACHED_END_OF_TSPAN);
}

static gboolean is_endless(const HySolver *solver) {
  const HyJumpRun *run = &solver->run;
  const double most_numbers = fmin(NUMBERS_IN_ENDLESS_RUN, MEMORY_FOR_ENDLESS_RUN * 1e6 *
                                                               solver->options->maxmemory / sizeof(double));
  return solver->options->jspan[1] >= 0x1p53 && solver->plan->has_flow &&
         (run->is_cycle || ((double)run->count * (double)solver->arc->stride > most_numbers &&
                            run->count > LONG_RUN + (guint64)solver->plan->n_states));
}

gboolean hy_solver_handle_stuck(HySolver *solver) {
  const gboolean ends = is_endless(solver);
  const gboolean is_idle = solver->run.idle_map != NULL && (solver->options->priority != HY_PRIORITY_RANDOM ||
                                                            solver->run.count > UNLIKELY_RUN);
  if ((ends || is_idle) && solver->run.n_zeno_blocks < MAX_ZENO_BLOCKS_AT_ONE_TIME) {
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
         hy_solver_decide(solver) == HY_DECISION_JUMP) {
    const HyJumpMap *map = hy_solver_choose_map(solver, solver->plan->jumps, TRUE);
    if (map != NULL)
      hy_solver_apply_map(solver, map);
    count++;
  }
  g_free(solver->status.message);
  solver->status = ended;
  return count == JUMPS_TO_LOOK_AHEAD;
}

void hy_solver_forget_jumps(HySolver *solver) {
  if (solver->narrow == NULL)
    return;
  HyFlows *flows = &solver->forecast.flows;
  const gsize n_flows = MIN(flows->count, HY_MAX_FLOWS), n_jumps = solver->arc->n_jumps;
  const gsize oldest = n_flows > 0 ? hy_flows_get(flows, n_flows - 1)->jump : n_jumps;
  if ((double)oldest <= SPARE_JUMPS + SHARE_TO_FORGET * (double)n_jumps)
    return;
  hy_arc_drop_jumps(solver->arc, oldest - SPARE_JUMPS);
  for (gsize i = 0; i < n_flows; i++)
    flows->flows[i].jump -= oldest - SPARE_JUMPS;
}

/* It may move the point, which the solve has done with. */
static gboolean try_for_stuck(HySolver *solver) {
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
  if (try_for_stuck(solver))
    hy_arc_add_zeno_point(solver->arc, stuck_here(solver->arc));
  else if (solver->arc->zeno.kind == HY_ZENO_NONE &&
           hy_forecast_holds(&solver->forecast, solver->memory.length))
    solver->arc->zeno = hy_forecast_limit(&solver->forecast, solver->arc);
}
