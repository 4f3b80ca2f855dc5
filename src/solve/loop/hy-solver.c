/* The hybrid loop: at each point, flow, jump or stop. */
#include "base/hy-number.h"
#include "solve/loop/hy-solver-private.h"
#include "solve/observe/hy-narrowing.h"
#include "solve/plan/hy-slide.h"
#include "solve/plan/hy-vector-field.h"

#include <glib/gi18n-lib.h>
#include <gsl/gsl_errno.h>

G_DEFINE_QUARK(hy_solve_error, hy_solve_error)

HySolver *hy_solver_new(HySystem *system) {
  /* GSL's own handler aborts. */
  static gsize is_handler_off = 0;
  if (g_once_init_enter(&is_handler_off)) {
    gsl_set_error_handler_off();
    g_once_init_leave(&is_handler_off, 1);
  }
  HySolver *solver = g_new0(HySolver, 1);
  solver->system = hy_system_ref(system);
  return solver;
}

HySystem *hy_solver_system(const HySolver *solver) {
  return solver->system;
}

static void drop_plan(HySolver *solver) {
  if (solver->plan == NULL)
    return;
  hy_arrival_clear(&solver->arrival);
  hy_audit_free(solver->audit);
  g_clear_pointer(&solver->measures, hy_measures_free);
  g_clear_pointer(&solver->scout, hy_solver_free);
  g_clear_pointer(&solver->varier, hy_varier_free);
  g_free(solver->run.anchor);
  hy_recorder_free(solver->recorder);
  hy_stepper_free(solver->stepper);
  hy_watch_clear(&solver->watch);
  hy_departure_clear(&solver->departure);
  hy_point_clear(&solver->point);
  g_clear_pointer(&solver->plan, hy_plan_free);
}

void hy_solver_free(HySolver *solver) {
  if (solver == NULL)
    return;
  drop_plan(solver);
  hy_system_unref(solver->system);
  g_free(solver);
}

/* FALSE if the watchdog gave up. */
static gboolean compile(HySolver *solver, const HyInputs *inputs) {
  const gboolean is_plain = hy_vector_field_is_plain(solver->system, inputs);
  if (solver->plan != NULL && solver->plan_is_plain && is_plain && !hy_slides_are_piled_up(solver->plan))
    return TRUE;
  drop_plan(solver);
  HyPlan *plan = solver->plan = hy_plan_new(solver->system, inputs, &solver->watchdog);
  if (plan == NULL)
    return FALSE;
  solver->plan_is_plain = is_plain;
  solver->stepper = hy_stepper_new(plan);
  hy_point_init(&solver->point, plan, &solver->stepper->tolerance);
  hy_watch_init(&solver->watch, &solver->point);
  hy_departure_init(&solver->departure, &solver->point);
  hy_arrival_init(&solver->arrival, &solver->watch, solver->stepper);
  solver->recorder = hy_recorder_new(solver->system, &solver->point, &solver->watchdog);
  solver->audit = hy_audit_new(solver->system, &solver->point);
  solver->measures = plan->measures->len > 0 ? hy_measures_new(solver->system, &solver->point) : NULL;
  solver->run.anchor = g_new0(double, plan->n_states);
  return !solver->watchdog.has_given_up;
}

static void begin_observers(HySolver *solver, const HyInputs *inputs) {
  solver->observers.count = 0;
  hy_observers_add(&solver->observers, &hy_recorder_class, solver->recorder);
  hy_audit_begin(solver->audit, inputs, &solver->status);
  hy_observers_add(&solver->observers, &hy_audit_class, solver->audit);
  solver->trace = (HyTracer){&solver->point, solver->arc, &solver->status};
  if (solver->status.request.trace != NULL)
    hy_observers_add(&solver->observers, &hy_trace_class, &solver->trace);
  if (solver->status.request.variations != NULL)
    hy_observers_add(&solver->observers, &hy_varier_class, solver->varier);
}

static const HyOptions *choose_options(HySolver *solver, const HyInputs *inputs) {
  if (solver->status.request.variations == NULL)
    return &inputs->options;
  if (solver->varier == NULL)
    solver->varier = hy_varier_new(&solver->point, &solver->watchdog);
  return hy_varier_begin(solver->varier, solver->status.request.variations, &inputs->options);
}

static void begin(HySolver *solver, const HyInputs *inputs) {
  hy_plan_bind(solver->plan, inputs->parameters);
  const HyOptions *options = solver->options = choose_options(solver, inputs);
  solver->jump_numbers = hy_random_seeded(options->seed, 1);
  solver->coins = hy_random_seeded(options->seed, 2);
  solver->lots = hy_random_seeded(options->seed, 3);
  solver->inputs = inputs;
  solver->stay.is_chosen = solver->drew_lots = FALSE;
  solver->memory = (HyFlowMemory){0};
  solver->run = (HyJumpRun){.anchor = solver->run.anchor};
  solver->verdict = HY_FORECAST_GO_ON;
  solver->departure.flown = NULL;
  hy_watch_forget(&solver->watch);
  solver->watch.watches_jump_set = options->priority != HY_PRIORITY_FLOW;
  hy_forecast_begin(&solver->forecast, options);
  solver->arc = hy_recorder_begin(solver->recorder, inputs, &solver->status, &solver->narrow);
  hy_stepper_begin(solver->stepper, options, &solver->status, &solver->arc->stats);

  hy_point_begin(&solver->point, solver->stepper->usual_h);
  hy_neighbourhood_begin(&solver->point.near, solver->system, solver->status.request.variations != NULL);
  hy_arrival_begin(&solver->arrival);
  begin_observers(solver, inputs);

  hy_point_place(&solver->point, options->tspan[0], options->jspan[0], inputs->x0);
  if (solver->measures != NULL)
    hy_measures_begin(solver->measures, &solver->status);
  if (!solver->watchdog.has_given_up) {
    hy_solver_wind_clocks(solver);
    hy_solver_place(solver);
  }
  HY_NOTIFY(&solver->observers, start);
  if (solver->plan->mass_is_too_large)
    hy_status_fail(&solver->status, HY_CAUSE_LIMIT_REACHED, "%s",
                   _("Solving for x' with this mass matrix passes the limit on operations. Make the matrix "
                     "constant or sparser, or use fewer states."));
}

HySolver *hy_solver_send_scout(HySolver *solver) {
  HySolver *scout = solver->scout = solver->scout != NULL ? solver->scout : hy_solver_new(solver->system);
  scout->status =
      (HyStatus){.request.cancellable = solver->status.request.cancellable, .t = solver->point.t.high};
  scout->watchdog = hy_status_watchdog(&scout->status);
  if (!compile(scout, solver->inputs)) {
    hy_status_fail(&solver->status, scout->status.cause, "%s",
                   scout->status.message != NULL ? scout->status.message : "");
    g_clear_pointer(&scout->status.message, g_free);
    drop_plan(scout);
    return NULL;
  }
  g_clear_pointer(&scout->measures, hy_measures_free);
  hy_plan_bind(scout->plan, solver->inputs->parameters);
  scout->options = solver->options;
  scout->memory = (HyFlowMemory){.opening_h = solver->memory.length > 0 ? solver->stepper->next_h
                                                                        : solver->memory.opening_h};
  hy_watch_forget(&scout->watch);
  scout->watch.watches_jump_set = TRUE;
  hy_stepper_begin(scout->stepper, scout->options, &scout->status, &solver->arc->stats);
  hy_arrival_begin(&scout->arrival);
  scout->point.t = solver->point.t;
  hy_solver_wind_clocks(scout);
  hy_point_take_over(&scout->point, &solver->point);
  return scout;
}

gboolean hy_solver_is_in_jump_set(HySolver *solver) {
  HyPlan *plan = solver->plan;
  return hy_plan_check(plan, plan->jump_set_fault, &solver->status) &&
         hy_neighbourhood_value(&solver->point.near, plan->in_jump_set) != 0;
}

/* The exception to jump priority: jumps have been taken at this crossing, and the flow would have carried
 * what they left alone out of D. Where they were taken for the flow ahead, that flow decides. */
static gboolean has_passed_through(HySolver *solver) {
  HySolutionPoint *point = &solver->point;
  if (solver->run.has_entered && solver->memory.length == 0)
    return TRUE;
  if (point->step == NULL || solver->memory.length > 0 || solver->run.count == 0)
    return FALSE;
  hy_point_overshoot(point);
  const gboolean is_outside = hy_neighbourhood_value(&point->near, solver->plan->in_jump_set) == 0;
  hy_point_restore(point);
  return is_outside;
}

gboolean hy_solver_try_departure(HySolver *solver) {
  HyPlan *plan = solver->plan;
  HyDeparture *departure = &solver->departure;
  hy_departure_find(departure, &solver->status);
  hy_watch_recall(&solver->watch, departure->regime);
  if (!solver->watch.is_chosen && !hy_plan_check(plan, plan->flow_set_fault, &solver->status))
    return FALSE;
  if (departure->is_checked)
    return departure->can_flow;
  return solver->watch.is_chosen ||
         hy_neighbourhood_value(&solver->point.near, departure->regime->in_flow_set) != 0;
}

gboolean hy_solver_may_flow(HySolver *solver) {
  if (hy_solver_try_departure(solver))
    return TRUE;
  if (!solver->arrival.has_crossed)
    return FALSE;
  hy_arrival_pass_touches(&solver->arrival, solver->memory.length);
  return hy_solver_try_departure(solver);
}

static HyDecision end_for_lack_of_a_way(HySolver *solver) {
  /* A stop's set may begin where C ends, as h < 0 does for h >= 0. */
  if (solver->plan->stops->len > 0) {
    hy_departure_find(&solver->departure, &solver->status);
    if (!hy_solver_stops(solver))
      hy_point_restore(&solver->point);
  }
  if (solver->departure.meets_nan)
    hy_status_nan(&solver->status, solver->point.t.high);
  else if (solver->departure.is_too_large && hy_slides_are_used_up(solver->departure.regime))
    hy_status_fail(
        &solver->status, HY_CAUSE_LIMIT_REACHED,
        _("At t = %s sliding along the switches of the flow map passes the limit on operations. Smooth "
          "them (tanh for sign), or write the resting state as a mode."),
        HY_ROUNDED(solver->point.t.high, 6));
  else if (solver->departure.is_too_large)
    hy_status_fail(
        &solver->status, HY_CAUSE_LIMIT_REACHED,
        _("At t = %s the state would slide along more than %u switches of the flow map at once, which is the "
          "limit for this model. Smooth them (tanh for sign), or write the resting state as a mode."),
        HY_ROUNDED(solver->point.t.high, 6), solver->departure.regime->n_sliding);
  else if (solver->departure.is_undecided)
    hy_status_fail(
        &solver->status, HY_CAUSE_SOLVER_FAILED,
        _("At t = %s the state is where several switches of the flow map meet, and no sliding motion "
          "was found. Give the switches some hysteresis, smooth them (tanh for sign), or write the "
          "resting state as a mode."),
        HY_ROUNDED(solver->point.t.high, 6));
  hy_status_end(&solver->status, HY_CAUSE_STATE_NOT_IN_C_UNION_D);
  return HY_DECISION_STOP;
}

HyDecision hy_solver_decide(HySolver *solver) {
  const HyPriority priority = solver->options->priority;
  const gboolean must_jump = priority == HY_PRIORITY_JUMP ||
                             (solver->stay.is_chosen && solver->point.t.high >= solver->stay.jump_time);
  solver->is_entering = FALSE;
  if (solver->plan->watched->len > 0 && hy_solver_stops(solver))
    return HY_DECISION_STOP;
  gboolean is_in = priority != HY_PRIORITY_FLOW && hy_solver_is_in_jump_set(solver);
  const gboolean has_passed = is_in && has_passed_through(solver);
  if (is_in && must_jump && !has_passed)
    return HY_DECISION_JUMP;

  const gboolean flows = priority == HY_PRIORITY_FLOW || solver->stay.is_chosen
                             ? hy_solver_may_flow(solver)
                             : hy_solver_try_departure(solver);
  if (flows && priority == HY_PRIORITY_FLOW)
    return HY_DECISION_FLOW;
  const gboolean is_known = solver->watch.is_chosen && solver->watch.watches_jump_set;
  const gboolean enters = is_known ? solver->watch.set->is_in_jump_set : hy_solver_is_in_jump_set(solver);
  const gboolean can_jump = enters || (is_in && !has_passed);
  if (flows && (!can_jump || (!must_jump && !hy_solver_jumps_by_chance(solver, enters))))
    return HY_DECISION_FLOW;

  /* The jump sees the comparisons as they are at the point, unless only the flow would put it in D. */
  hy_point_restore(&solver->point);
  is_in = priority == HY_PRIORITY_FLOW ? hy_solver_is_in_jump_set(solver) : is_in;
  if (is_in)
    return HY_DECISION_JUMP;
  if (hy_arrival_pass_touches(&solver->arrival, solver->memory.length))
    return hy_solver_decide(solver);
  if (!enters)
    return end_for_lack_of_a_way(solver);
  hy_departure_find(&solver->departure, &solver->status);
  solver->is_entering = TRUE;
  return HY_DECISION_JUMP;
}

static gboolean may_go_on(HySolver *solver) {
  const HySolutionPoint *point = &solver->point;
  const gboolean is_finite = hy_are_finite(point->x, solver->plan->n_states);
  for (guint i = 0; !is_finite && i < solver->plan->n_states; i++)
    if (isinf(point->x[i]))
      return hy_status_end(&solver->status, HY_CAUSE_STATE_IS_INFINITE);
  if (!is_finite)
    return hy_status_end(&solver->status, HY_CAUSE_STATE_IS_NAN);
  if (point->t.high >= solver->options->tspan[1])
    return hy_status_end(&solver->status, HY_CAUSE_T_REACHED_END_OF_TSPAN);
  if (point->j >= solver->options->jspan[1])
    return hy_status_end(&solver->status, HY_CAUSE_J_REACHED_END_OF_JSPAN);
  return hy_status_poll(&solver->status);
}

/* Brings all that is read at the point up to date, and lets the measures see it. */
static void visit_point(HySolver *solver) {
  const gboolean has_means = solver->plan->has_means && solver->status.cause == HY_CAUSE_NONE;
  hy_solver_follow_clocks(solver);
  if (has_means)
    hy_departure_load_means(&solver->departure, &solver->status);
  if (solver->measures != NULL)
    hy_measures_take_values(solver->measures);
  if (has_means)
    hy_point_restore(&solver->point);
  if (solver->measures != NULL)
    hy_measures_take_times(solver->measures);
}

static void take_turn(HySolver *solver) {
  const GArray *jumps = solver->plan->jumps;
  visit_point(solver);
  if (solver->verdict == HY_FORECAST_UNRESOLVED || solver->verdict == HY_FORECAST_LOST_IN_T) {
    if (!hy_solver_stops(solver))
      hy_solver_reach_zeno_point(solver);
    return;
  }
  const HyDecision decision = hy_solver_decide(solver);
  HY_NOTIFY(&solver->observers, decide, decision);
  if (solver->status.cause != HY_CAUSE_NONE ||
      (solver->plan->watched->len > 0 && (decision == HY_DECISION_FLOW || solver->is_entering) &&
       !hy_solver_look_ahead(solver)))
    return;
  if (decision == HY_DECISION_FLOW) {
    (solver->verdict == HY_FORECAST_CLOSE ? hy_solver_reach_zeno_point : hy_solver_flow)(solver);
  } else if (solver->memory.length > 0 || !hy_solver_handle_stuck(solver)) {
    const HyJumpMap *map = hy_solver_choose_map(solver, jumps, TRUE);
    if (map != NULL)
      hy_solver_jump(solver, map, (guint32)(map - (const HyJumpMap *)jumps->data));
  }
}

/* Before the diagnosis, which may move the point. */
static void finish(HySolver *solver) {
  const HyCause cause = solver->status.cause;
  const gboolean is_used_up =
      cause == HY_CAUSE_T_REACHED_END_OF_TSPAN || cause == HY_CAUSE_J_REACHED_END_OF_JSPAN;
  if ((solver->plan->watched->len > 0 || solver->plan->has_means) && !solver->watchdog.has_given_up) {
    /* The last point is seen as any other is, unless the solve broke off on its way to one. */
    if (is_used_up || cause == HY_CAUSE_STOPPED || cause == HY_CAUSE_STATE_NOT_IN_C_UNION_D)
      solver->status.cause = HY_CAUSE_NONE;
    hy_point_load(&solver->point);
    visit_point(solver);
    if (is_used_up)
      hy_solver_take_stop(solver);
    hy_status_end(&solver->status, cause);
  }
  HY_NOTIFY(&solver->observers, finish);
  if (solver->measures != NULL && !solver->watchdog.has_given_up)
    hy_measures_finish(solver->measures, solver->narrow != NULL ? solver->narrow : solver->arc);
}

static void give_up(HySolver *solver, const HyInputs *inputs) {
  drop_plan(solver);
  if (solver->arc != NULL && solver->arc->n_rows > 0)
    return;
  g_clear_pointer(&solver->arc, hy_arc_unref);
  g_clear_pointer(&solver->narrow, hy_arc_unref);
  solver->arc = hy_recorder_start_only(solver->system, inputs);
  if (solver->status.request.n_columns > 0)
    solver->narrow = hy_narrowing_begin(solver->arc, &solver->status.request);
}

static HyArc *take_result(HySolver *solver) {
  if (solver->narrow == NULL)
    return g_steal_pointer(&solver->arc);
  hy_narrowing_end(solver->narrow, solver->arc, &solver->status.request);
  g_clear_pointer(&solver->arc, hy_arc_unref);
  return g_steal_pointer(&solver->narrow);
}

HyArc *hy_solver_run(HySolver *solver, const HyInputs *inputs, const HySolveRequest *request,
                     GError **error) {
  const gint64 start = g_get_monotonic_time();
  solver->status = (HyStatus){.t = inputs->options.tspan[0], .j = inputs->options.jspan[0]};
  if (request != NULL)
    solver->status.request = *request;
  solver->watchdog = hy_status_watchdog(&solver->status);
  if (compile(solver, inputs)) {
    begin(solver, inputs);
    while (may_go_on(solver))
      take_turn(solver);
    finish(solver);
    hy_solver_diagnose(solver);
  }
  if (solver->watchdog.has_given_up)
    give_up(solver, inputs);

  HyArc *arc = take_result(solver);
  arc->cause = solver->status.cause;
  arc->stop_label = g_strdup(solver->status.stop_label);
  for (guint i = arc->measures != NULL ? arc->measures->len : 0; i < solver->system->measures->len; i++)
    hy_arc_add_measure(arc, g_array_index(solver->system->measures, HyMeasureDefinition, i).name, NAN);
  arc->message = g_steal_pointer(&solver->status.message);
  if (solver->status.fault != 0)
    g_set_error_literal(error, HY_SOLVE_ERROR, HY_SOLVE_ERROR_FAULT, arc->message);
  hy_arc_trim(arc);
  arc->stats.seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
  return arc;
}
