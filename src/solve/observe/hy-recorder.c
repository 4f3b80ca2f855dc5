#include "solve/observe/hy-recorder-private.h"

#include "base/hy-number.h"
#include "solve/observe/hy-narrowing.h"
#include "solve/plan/hy-means.h"

#include <glib/gi18n-lib.h>

/* Past these, holding each flow to its own range would cost too much memory. */
#define MAX_STATES_FOR_CLOSE_UP 16
#define MAX_ROWS_FOR_CLOSE_UP 1000000
/* A DAE closes in on a singular point, and passes it, within this share of the time so far. */
#define SINGULAR_PASSAGE (256 * HY_COLLAPSED_STEP)
/* As powers of two of the point's box. */
#define NEAREST_LOOK (-6)
#define FURTHEST_LOOK 2

static void add_columns(const HyVariables *variables, GStrvBuilder *names, GStrvBuilder *labels) {
  g_auto(GStrv) slot_names = hy_variables_slot_names(variables);
  g_strv_builder_addv(names, (const char **)slot_names);
  for (guint i = 0; i < variables->variables->len; i++) {
    const HyVariable *variable = g_ptr_array_index(variables->variables, i);
    for (guint k = 0; k < variable->rows * variable->columns; k++)
      g_strv_builder_add(labels,
                         hy_variable_label(variable, k) != NULL ? hy_variable_label(variable, k) : "");
  }
}

static void find_names(HyRecorder *recorder, const HySystem *system) {
  g_autoptr(GStrvBuilder) names = g_strv_builder_new(), labels = g_strv_builder_new(),
                          blocks = g_strv_builder_new();
  add_columns(&system->states, names, labels);
  add_columns(&system->outputs, names, labels);
  for (HyBlockKind kind = HY_BLOCK_JUMP; kind <= HY_BLOCK_ZENO; kind++)
    for (guint i = 0; i < system->blocks[kind]->len; i++) {
      const HyBlock *block = g_ptr_array_index(system->blocks[kind], i);
      g_strv_builder_add(blocks, block->label != NULL ? block->label : kind == HY_BLOCK_ZENO ? "zeno" : "");
    }
  recorder->names = g_strv_builder_end(names);
  recorder->labels = g_strv_builder_end(labels);
  recorder->block_names = g_strv_builder_end(blocks);
}

void hy_arc_name_values_of(HyArc *arc, const HySystem *system) {
  const GPtrArray *const lists[] = {system->states.variables, system->parameters.variables};
  for (gsize k = 0; k < G_N_ELEMENTS(lists); k++)
    for (guint i = 0; i < lists[k]->len; i++) {
      const HyVariable *variable = g_ptr_array_index(lists[k], i);
      if (variable->value_names != NULL)
        hy_arc_name_values(arc, variable->name, (const char *const *)variable->value_names);
    }
}

static HyFormula *compile_outputs(HyRecorder *recorder, const HySystem *system, HyWatchdog *watchdog) {
  const guint count = hy_variables_slot_count(&system->outputs);
  g_autoptr(HyGraph) graph = hy_graph_copy_watched(system->graph, watchdog);
  if (graph == NULL)
    return NULL;
  g_autofree HyNode *roots = g_new(HyNode, count + 1);
  memcpy(roots, system->outputs.nodes->data, count * sizeof(HyNode));
  recorder->output_steps = hy_output_steps_new(graph, roots, count);
  roots[count] = hy_graph_needed_fault(graph, roots, count);
  return hy_formula_new(graph, roots, count + 1);
}

HyRecorder *hy_recorder_new(const HySystem *system, const HySolutionPoint *point, HyWatchdog *watchdog) {
  const HyPlan *plan = point->plan;
  HyRecorder *recorder = g_new0(HyRecorder, 1);
  recorder->point = point;
  recorder->system = system;
  recorder->watchdog = watchdog;
  recorder->n_states = plan->n_states;
  recorder->n_outputs = hy_variables_slot_count(&system->outputs);
  find_names(recorder, system);
  for (guint slot = 0; slot < plan->n_states; slot++)
    recorder->is_reordered |= plan->places[slot] != slot;
  recorder->outputs = recorder->n_outputs > 0 ? compile_outputs(recorder, system, watchdog) : NULL;
  recorder->sampling = hy_sampling_new(plan->n_moving, recorder->n_outputs);
  recorder->rooms = g_new0(double, N_ROOMS *((gsize)plan->n_states + recorder->n_outputs + 1));
  recorder->x = g_new0(double, plan->n_states);
  recorder->slots = g_new0(double, plan->n_states);
  recorder->results = g_new0(double, recorder->n_outputs + 1);
  recorder->spreads = g_new0(double, recorder->n_outputs + 1);
  recorder->mean_slots = g_array_new(FALSE, FALSE, sizeof(guint));
  recorder->means = g_new0(double, plan->outputs->len);
  return recorder;
}

void hy_recorder_free(HyRecorder *recorder) {
  if (recorder == NULL)
    return;
  g_strfreev(recorder->names);
  g_strfreev(recorder->labels);
  g_strfreev(recorder->block_names);
  hy_bound_formula_free(recorder->bound_outputs);
  hy_bound_formula_free(recorder->bound_means);
  g_array_unref(recorder->mean_slots);
  g_free(recorder->means);
  hy_formula_unref(recorder->outputs);
  g_clear_pointer(&recorder->output_steps, hy_output_steps_free);
  hy_sampling_free(recorder->sampling);
  g_free(recorder->rooms);
  g_free(recorder->x);
  g_free(recorder->slots);
  g_free(recorder->results);
  g_free(recorder->spreads);
  g_free(recorder);
}

HyArc *hy_recorder_begin(HyRecorder *recorder, const HyInputs *inputs, HyStatus *status, HyArc **narrow) {
  const HyOptions *options = recorder->options = &inputs->options;
  recorder->whole = hy_arc_new((const char *const *)recorder->names, (const char *const *)recorder->labels,
                               recorder->n_states);
  recorder->whole->block_names = g_strdupv(recorder->block_names);
  hy_arc_name_values_of(recorder->whole, recorder->system);
  *narrow = status->request.n_columns > 0 ? hy_narrowing_begin(recorder->whole, &status->request) : NULL;
  recorder->arc = *narrow != NULL ? *narrow : recorder->whole;
  /* Under a slider the next arc is much like the last, and so can have its memory. */
  hy_arc_reserve(recorder->arc, recorder->last_size / recorder->arc->stride, 0);
  recorder->status = status;
  recorder->next_in_grid = recorder->next_mark = 0;
  recorder->has_moved = FALSE;
  recorder->n_averaged = 0;
  recorder->averaging = NULL;
  recorder->parameters = inputs->parameters;
  hy_bound_formula_free(recorder->bound_outputs);
  recorder->bound_outputs =
      recorder->outputs != NULL ? hy_formula_bind(recorder->outputs, inputs->parameters) : NULL;
  if (recorder->output_steps != NULL)
    hy_output_steps_bind(recorder->output_steps, inputs->parameters);
  hy_sampling_begin(recorder->sampling, options->tspan[1] - options->tspan[0], options->reltol,
                    status->request.is_sketch);
  return recorder->whole;
}

HyArc *hy_recorder_start_only(const HySystem *system, const HyInputs *inputs) {
  HyRecorder named = {0};
  find_names(&named, system);
  g_auto(GStrv) names = named.names, labels = named.labels;
  HyArc *arc = hy_arc_new((const char *const *)names, (const char *const *)labels, inputs->n_states);
  arc->block_names = named.block_names;
  hy_arc_name_values_of(arc, system);
  double *columns = hy_arc_append(arc, inputs->options.tspan[0], inputs->options.jspan[0], HY_NO_BLOCK);
  for (guint i = 0; columns != NULL && i < arc->n_columns; i++)
    columns[i] = i < inputs->n_states ? inputs->x0[i] : NAN;
  return arc;
}

/* A point that was found with an abandoned graph means nothing. */
static gboolean is_closed(const HyRecorder *recorder) {
  return recorder->watchdog->has_given_up;
}

static gboolean run_out_of_memory(const HyRecorder *recorder, gboolean is_limit) {
  if (!is_limit)
    return hy_status_fail(recorder->status, HY_CAUSE_LIMIT_REACHED, "%s",
                          _("The computer has no memory left for the arc. Shorten the spans, or take fewer "
                            "samples with refine or sample."));
  return hy_status_fail(recorder->status, HY_CAUSE_LIMIT_REACHED,
                        _("The arc reached the memory limit of %s MB. Shorten the spans, take fewer samples "
                          "with refine or sample, or raise the option maxmemory."),
                        HY_ROUNDED(recorder->options->maxmemory, 6));
}

static gsize count_bytes(const HyArc *arc, gsize n_rows) {
  return n_rows * arc->stride * sizeof(double) + arc->n_jumps * (sizeof(gsize) + sizeof(guint32));
}

static void take_means(HyRecorder *recorder, double t, const double *x, double *outputs) {
  if (G_LIKELY(recorder->n_averaged == 0))
    return;
  hy_bound_formula_run(recorder->bound_means, t, recorder->point->j, x, recorder->means);
  for (guint i = 0; i < recorder->mean_slots->len; i++)
    outputs[g_array_index(recorder->mean_slots, guint, i)] = recorder->means[i];
}

void hy_recorder_find_outputs(HyRecorder *recorder, double t, const double *x, double *outputs) {
  if (recorder->is_reordered)
    to_slots(recorder, x, recorder->slots);
  hy_bound_formula_run(recorder->bound_outputs, t, recorder->point->j,
                       recorder->is_reordered ? recorder->slots : x, outputs);
  take_means(recorder, t, x, outputs);
}

/* Returns the fault that the outputs need, or 0. */
static guint fill_columns(HyRecorder *recorder, double t, const double *x, const double *outputs,
                          double *columns) {
  to_slots(recorder, x, columns);
  if (recorder->bound_outputs == NULL)
    return 0;
  if (outputs == NULL) {
    hy_recorder_find_outputs(recorder, t, x, recorder->results);
    outputs = recorder->results;
  }
  for (guint i = 0; i < recorder->n_outputs; i++)
    columns[recorder->n_states + i] = outputs[i];
  return (guint)outputs[recorder->n_outputs];
}

gboolean hy_recorder_add_row(HyRecorder *recorder, double t, const double *x, const double *outputs,
                             guint32 block) {
  HyArc *arc = recorder->arc, *whole = recorder->whole;
  const gboolean is_narrow = arc != whole;
  if (is_closed(recorder))
    return FALSE;
  const gsize bytes = count_bytes(arc, arc->n_rows + 1) + (is_narrow ? count_bytes(whole, whole->n_rows) : 0);
  if ((double)bytes > 1e6 * recorder->options->maxmemory && arc->n_rows > 0)
    return run_out_of_memory(recorder, TRUE);
  /* Rounding must neither turn t back nor move it in a jump. */
  const double earliest = last_time(arc), j = recorder->point->j;
  t = block != HY_NO_BLOCK || t < earliest ? earliest : MIN(t, recorder->options->tspan[1]);
  double *columns = (is_narrow ? hy_narrowing_append : hy_arc_append)(whole, t, j, block);
  if (columns == NULL)
    return run_out_of_memory(recorder, FALSE);
  recorder->last_is_start = recorder->has_arrival = FALSE;
  const guint fault = fill_columns(recorder, t, x, outputs, columns);
  if (is_narrow) {
    double *picked = hy_arc_append(arc, t, j, block);
    if (picked == NULL)
      return run_out_of_memory(recorder, FALSE);
    hy_narrowing_pick(&recorder->status->request, columns, picked);
  }
  return fault == 0 || hy_status_fault(recorder->status, recorder->system->graph, fault);
}

/* Adds the point as the start of a flow: the first, or that after a jump by `block`. */
static void add_start(gpointer self, guint32 block) {
  HyRecorder *recorder = self;
  const HyOptions *options = recorder->options;
  const double t = recorder->point->t.high;
  recorder->n_averaged = 0;
  hy_recorder_add_row(recorder, t, recorder->point->x, NULL, block);
  recorder->last_is_start = TRUE;
  recorder->step = NULL;
  recorder->has_moved = FALSE;
  if (options->sample > 0)
    recorder->next_in_grid =
        floor((t - options->tspan[0] + time_rounding(recorder, t)) / options->sample) + 1;
  else if (options->refine == 0)
    hy_sampling_start_flow(recorder->sampling, recorder->point->plan->n_moving <= MAX_STATES_FOR_CLOSE_UP &&
                                                   recorder->arc->n_rows < MAX_ROWS_FOR_CLOSE_UP);
}

/* Adds the point that a flow has reached, unless it is there already. Where the solution neither jumps nor
 * ends it is not needed, and some ways of sampling leave it out. */
static void add_arrival(HyRecorder *recorder, gboolean is_needed) {
  HyArc *arc = recorder->arc;
  const double t = recorder->point->t.high;
  if (!recorder->has_moved || recorder->has_arrival || is_closed(recorder) ||
      !(is_needed || samples_each_step(recorder)))
    return;
  if (recorder->step != NULL && isfinite(recorder->end_theta))
    hy_recorder_add_output_steps(recorder, recorder->end_theta, recorder->point->x);
  recorder->step = NULL;
  if (!recorder->last_is_start && last_time(arc) >= t)
    arc->n_rows--;
  recorder->has_arrival = hy_recorder_add_row(recorder, t, recorder->point->x, NULL, HY_NO_BLOCK);
}

static void start(gpointer self) {
  add_start(self, HY_NO_BLOCK);
}

static double *last_columns(const HyArc *arc) {
  return arc->rows + (arc->n_rows - 1) * arc->stride + HY_ARC_FIRST_COLUMN;
}

static void narrow_last_row(const HyRecorder *recorder) {
  if (recorder->arc != recorder->whole)
    hy_narrowing_pick(&recorder->status->request, last_columns(recorder->whole), last_columns(recorder->arc));
}

/* Goes over to the means of the way on from the point. Where a slide begins, the point's own row has them. */
static void follow_means(HyRecorder *recorder) {
  HyPlan *plan = recorder->point->plan;
  const double t = recorder->point->t.high;
  if (plan->averaging->n_sliding == 0 || is_closed(recorder)) {
    recorder->n_averaged = 0;
    return;
  }
  const guint n_before = recorder->n_averaged;
  if (recorder->averaging != plan->averaging || recorder->n_forgettings != plan->n_forgettings) {
    recorder->averaging = plan->averaging;
    recorder->n_forgettings = plan->n_forgettings;
    recorder->mean_slots->len = 0;
    g_autoptr(HyFormula) formula = hy_plan_mean_outputs(plan, recorder->mean_slots);
    hy_bound_formula_free(recorder->bound_means);
    recorder->bound_means = formula != NULL ? hy_formula_bind(formula, recorder->parameters) : NULL;
  }
  recorder->n_averaged = recorder->bound_means != NULL ? plan->averaging->n_sliding : 0;
  if (recorder->n_averaged > n_before && last_time(recorder->whole) >= t) {
    take_means(recorder, t, recorder->point->x, last_columns(recorder->whole) + recorder->n_states);
    narrow_last_row(recorder);
  }
}

static void begin_flow(gpointer self, const HyRegime *regime, gboolean is_switch) {
  HyRecorder *recorder = self;
  GArray *switches = recorder->arc->switches;
  const double t = recorder->point->t.high;
  follow_means(recorder);
  recorder->has_arrival = FALSE;
  recorder->flow_row = recorder->arc->n_rows - 1;
  const double instant =
      time_rounding(recorder, t) +
      (regime->plan->n_pivots > 0 ? SINGULAR_PASSAGE * (t - recorder->options->tspan[0]) : 0);
  if (is_switch && !is_closed(recorder) &&
      (switches->len == 0 || t - g_array_index(switches, double, switches->len - 1) > instant))
    g_array_append_val(switches, t);
}

static void arrive(gpointer self, const HyCrossing *crossing) {
  add_arrival(self, FALSE);
}

static void end_flow(gpointer self, const HyRegime *regime) {
  HyRecorder *recorder = self;
  if (regime->n_sliding == 0)
    return;
  add_arrival(recorder, recorder->point->t.high >= recorder->options->tspan[1]);
  GArray *slides = recorder->arc->slides;
  const HySlide slide = {recorder->flow_row, recorder->arc->n_rows - 1};
  if (slide.last_row <= slide.first_row)
    return;
  if (slides->len > 0 && g_array_index(slides, HySlide, slides->len - 1).last_row == slide.first_row)
    g_array_index(slides, HySlide, slides->len - 1).last_row = slide.last_row;
  else
    g_array_append_val(slides, slide);
}

static void move(gpointer self, gboolean is_zeno_limit) {
  HyRecorder *recorder = self;
  recorder->has_moved = recorder->last_is_start = TRUE;
  recorder->has_arrival = FALSE;
  add_arrival(recorder, is_zeno_limit);
}

static gboolean has_nan(const double *numbers, guint count) {
  for (guint i = 0; i < count; i++)
    if (isnan(numbers[i]))
      return TRUE;
  return FALSE;
}

/* after(E) is NaN outside D, where the plain numbers of a point that jumps may be by rounding. Such outputs
 * are taken from a little further along the flow, within a few of the point's boxes. */
static void mend_outputs_at_jump(HyRecorder *recorder) {
  const HySolutionPoint *point = recorder->point;
  const guint n_moving = point->plan->n_moving;
  double *outputs = last_columns(recorder->whole) + recorder->n_states;
  for (int power = NEAREST_LOOK; power <= FURTHEST_LOOK && has_nan(outputs, recorder->n_outputs);
       power += 2) {
    for (guint i = 0; i < recorder->n_states; i++)
      recorder->x[i] =
          point->x[i] + (i < n_moving ? ldexp(copysign(point->widths[i], point->speeds[i]), power) : 0);
    hy_recorder_find_outputs(recorder, point->t.high + ldexp(point->widths[n_moving], power), recorder->x,
                             recorder->results);
    for (guint i = 0; i < recorder->n_outputs; i++)
      outputs[i] = isnan(outputs[i]) ? recorder->results[i] : outputs[i];
  }
  narrow_last_row(recorder);
}

static void begin_jump(gpointer self, guint32 block) {
  HyRecorder *recorder = self;
  add_arrival(recorder, TRUE);
  follow_means(recorder);
  if (recorder->system->reads_jumps && recorder->bound_outputs != NULL &&
      recorder->status->cause == HY_CAUSE_NONE)
    mend_outputs_at_jump(recorder);
}

static void finish(gpointer self) {
  HyRecorder *recorder = self;
  add_arrival(recorder, TRUE);
  follow_means(recorder);
  recorder->last_size = recorder->arc->n_rows * recorder->arc->stride;
}

const HyObserverClass hy_recorder_class = {.start = start,
                                           .begin_flow = begin_flow,
                                           .step = hy_recorder_add_step,
                                           .arrive = arrive,
                                           .end_flow = end_flow,
                                           .move = move,
                                           .begin_jump = begin_jump,
                                           .end_jump = add_start,
                                           .finish = finish};
