#include "app/sweeps/hy-sweep-setup.h"

#include <glib/gi18n-lib.h>

#include "app/explore/hy-view-keys.h"
#include "base/hy-number.h"

static const struct {
  const char *name;
  guint usual_count, max_count;
} kinds[HY_N_SWEEP_KINDS] = {
    [HY_SWEEP_FAN] = {"fan", 9, 200},
    [HY_SWEEP_SUMMARY] = {"summary", 201, 100000},
    [HY_SWEEP_BIFURCATION] = {"bifurcation", 401, 5000},
    [HY_SWEEP_HEAT_MAP] = {"heatmap", 51, 500},
};

/* As in the table of a sweep, from HY_MEASURE_ZENO_TIME up. */
static const char *const figure_names[] = {"zeno_time", "jump_count", "tf"};

guint hy_sweep_kind_axis_count(HySweepKind kind) {
  return kind == HY_SWEEP_HEAT_MAP ? 2 : 1;
}

guint hy_sweep_kind_max_count(HySweepKind kind) {
  return kinds[kind].max_count;
}

HyMeasure hy_sweep_kind_first_measure(HySweepKind kind) {
  return kind == HY_SWEEP_FAN || kind == HY_SWEEP_BIFURCATION ? 0 : HY_MEASURE_ZENO_TIME;
}

static const char *measure_name(HyMeasure measure, const HyArc *arc) {
  return measure < 0 ? figure_names[measure - HY_MEASURE_ZENO_TIME] : arc->column_names[measure];
}

char *hy_measure_title(HyMeasure measure, HySweepKind kind, const HyArc *arc) {
  const char *titles[] = {_("Zeno time"), _("Number of jumps"), _("Final time")};
  if (measure < 0)
    return g_strdup(titles[measure - HY_MEASURE_ZENO_TIME]);
  if (kind == HY_SWEEP_FAN)
    return g_strdup(arc->column_names[measure]);
  return g_strdup_printf(kind == HY_SWEEP_BIFURCATION ? _("%s after jumps") : _("Final %s"),
                         arc->column_names[measure]);
}

GStrv hy_varied_names(const HySystem *system) {
  g_auto(GStrv) parameters = hy_variables_slot_names(&system->parameters);
  g_auto(GStrv) states = hy_variables_slot_names(&system->states);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  g_strv_builder_addv(names, (const char **)parameters);
  g_strv_builder_addv(names, (const char **)states);
  return g_strv_builder_end(names);
}

guint hy_varied_number(const HySystem *system, const HySweepAxis *axis) {
  return axis->slot + (axis->kind == HY_SLOT_PARAMETER ? 0 : hy_variables_slot_count(&system->parameters));
}

double hy_varied_value(const HyInputs *inputs, const HySweepAxis *axis) {
  return (axis->kind == HY_SLOT_PARAMETER ? inputs->parameters : inputs->x0)[axis->slot];
}

HySweepAxis hy_varied_axis(const HySolution *solution, guint number, guint64 count) {
  const HySystem *system = solution->model->system;
  guint n_parameters = solution->inputs->n_parameters;
  gboolean is_parameter = number < n_parameters;
  HySweepAxis axis = {is_parameter ? HY_SLOT_PARAMETER : HY_SLOT_INITIAL_STATE,
                      is_parameter ? number : number - n_parameters, 0, 1, count};
  double value = hy_varied_value(solution->inputs, &axis);
  if (isfinite(2 * value) && value != 0) {
    axis.from = value - fabs(value) / 2;
    axis.to = value + fabs(value) / 2;
  }
  const GPtrArray *variables = (is_parameter ? &system->parameters : &system->states)->variables;
  for (guint i = 0; i < variables->len; i++) {
    const HyVariable *variable = variables->pdata[i];
    gboolean holds_slot = axis.slot - variable->first_slot < variable->rows * variable->columns;
    if (holds_slot && variable->has_range && variable->low < variable->high) {
      axis.from = variable->low;
      axis.to = variable->high;
    }
  }
  return axis;
}

/* "NAME=FROM:TO:COUNT" as on the command line, or the name alone. */
static gboolean parse_axis(const char *text, HySweepKind kind, const HySolution *solution, GStrv names,
                           HySweepAxis *axis) {
  g_auto(GStrv) parts = g_strsplit_set(text, "=:", 4);
  guint number = 0;
  g_strstrip(parts[0]);
  while (names[number] && !g_str_equal(names[number], parts[0]))
    number++;
  if (!names[number])
    return FALSE;
  *axis = hy_varied_axis(solution, number, kinds[kind].usual_count);
  double from, to, count;
  if (g_strv_length(parts) < 3 || !hy_number_parse(parts[1], &from) || !hy_number_parse(parts[2], &to) ||
      !isfinite(to - from) || from == to)
    return TRUE;
  axis->from = MIN(from, to);
  axis->to = MAX(from, to);
  if (parts[3] && hy_number_parse(parts[3], &count) && count >= 2)
    axis->count = (guint64)MIN(count, kinds[kind].max_count);
  return TRUE;
}

static void read_axes(HySweepSetup *setup, HyDocument *document, const HySolution *solution) {
  const HySystem *system = solution->model->system;
  g_auto(GStrv) names = hy_varied_names(system);
  g_auto(GStrv) texts = hy_key_dup_list(document, "vary");
  guint usual = kinds[setup->kind].usual_count;
  if (!texts[0] || !parse_axis(texts[0], setup->kind, solution, names, &setup->axes[0]))
    setup->axes[0] = hy_varied_axis(solution, 0, usual);
  guint first = hy_varied_number(system, &setup->axes[0]);
  if (!texts[0] || !texts[1] || !parse_axis(texts[1], setup->kind, solution, names, &setup->axes[1]) ||
      hy_varied_number(system, &setup->axes[1]) == first)
    setup->axes[1] = hy_varied_axis(solution, first == 0 && names[1] ? 1 : 0, usual);
}

static HyMeasure likely_measure(HySweepKind kind, const HyArc *arc) {
  if (hy_sweep_kind_first_measure(kind) < 0)
    return arc->zeno.kind == HY_ZENO_ACCUMULATION ? HY_MEASURE_ZENO_TIME : HY_MEASURE_JUMP_COUNT;
  if (kind == HY_SWEEP_FAN || arc->n_jumps < 2)
    return 0;
  /* A state that is the same after each jump would make a level line. */
  const double *first = hy_arc_columns(arc, arc->jump_rows[0] + 1);
  const double *last = hy_arc_columns(arc, arc->jump_rows[arc->n_jumps - 1] + 1);
  for (guint column = 0; column < arc->n_states; column++)
    if (fabs(first[column] - last[column]) > 1e-9)
      return (HyMeasure)column;
  return 0;
}

HySweepSetup hy_sweep_setup_read(HyDocument *document, const HySolution *solution) {
  HySweepSetup setup = {HY_SWEEP_FAN};
  for (HySweepKind kind = 0; kind < HY_N_SWEEP_KINDS; kind++)
    if (g_strcmp0(hy_document_get_view(document, "sweep"), kinds[kind].name) == 0)
      setup.kind = kind;
  read_axes(&setup, document, solution);
  const HyArc *arc = solution->arc;
  setup.measure = likely_measure(setup.kind, arc);
  for (HyMeasure measure = hy_sweep_kind_first_measure(setup.kind); measure < (int)arc->n_columns; measure++)
    if (g_strcmp0(hy_document_get_view(document, "measure"), measure_name(measure, arc)) == 0)
      setup.measure = measure;
  return setup;
}

void hy_sweep_setup_set_kind(HySweepSetup *setup, HySweepKind kind, const HySolution *solution) {
  if (hy_sweep_kind_first_measure(kind) == 0 || hy_sweep_kind_first_measure(setup->kind) == 0)
    setup->measure = likely_measure(kind, solution->arc);
  setup->kind = kind;
  setup->axes[0].count = setup->axes[1].count = kinds[kind].usual_count;
}

void hy_sweep_setup_write(const HySweepSetup *setup, HyDocument *document, const HySolution *solution) {
  const HySystem *system = solution->model->system;
  g_auto(GStrv) names = hy_varied_names(system);
  g_autoptr(GString) vary = g_string_new(NULL);
  for (guint i = 0; i < hy_sweep_kind_axis_count(setup->kind); i++) {
    const HySweepAxis *axis = &setup->axes[i];
    g_string_append_printf(vary, "%s%s=%s:%s:%u", i > 0 ? ", " : "", names[hy_varied_number(system, axis)],
                           HY_ROUNDED(axis->from, 15), HY_ROUNDED(axis->to, 15), (guint)axis->count);
  }
  hy_document_set_view(document, "sweep", kinds[setup->kind].name);
  hy_document_set_view(document, "vary", vary->str);
  hy_document_set_view(document, "measure", measure_name(setup->measure, solution->arc));
}

gboolean hy_sweep_setup_equal(const HySweepSetup *a, const HySweepSetup *b) {
  gboolean equal = a->kind == b->kind && a->measure == b->measure;
  for (guint i = 0; equal && i < hy_sweep_kind_axis_count(a->kind); i++) {
    const HySweepAxis *p = &a->axes[i], *q = &b->axes[i];
    equal = p->kind == q->kind && p->slot == q->slot && p->from == q->from && p->to == q->to &&
            p->count == q->count;
  }
  return equal;
}
