#include "view/hy-sweep-setup.h"

#include <glib/gi18n-lib.h>

#include "base/hy-number.h"
#include "base/hy-suggest.h"
#include "orbit/hy-orbit.h"

static const struct {
  guint usual_count, max_count;
} kinds[HY_N_SWEEP_KINDS] = {
    [HY_SWEEP_FAN] = {9, 200},
    [HY_SWEEP_SUMMARY] = {201, 100000},
    [HY_SWEEP_BIFURCATION] = {401, 5000},
    [HY_SWEEP_HEAT_MAP] = {51, 500},
    [HY_SWEEP_HISTOGRAM] = {500, 100000},
};

/* As in the table of a sweep, from HY_MEASURE_PERIOD up. */
static const char *const figure_names[] = {"period", "lyapunov_exponent", "zeno_time", "jump_count", "tf"};

guint hy_sweep_kind_axis_count(HySweepKind kind) {
  return kind == HY_SWEEP_HEAT_MAP ? 2 : 1;
}

guint hy_sweep_kind_max_count(HySweepKind kind) {
  return kinds[kind].max_count;
}

gboolean hy_sweep_kind_takes_numbers(HySweepKind kind) {
  return kind != HY_SWEEP_FAN && kind != HY_SWEEP_BIFURCATION;
}

static gboolean has_own_seed(const HySystem *system) {
  return hy_variables_find(&system->parameters, "seed") || hy_variables_find(&system->states, "seed");
}

gboolean hy_sweep_kind_takes_seed(HySweepKind kind, const HySystem *system) {
  return kind != HY_SWEEP_HEAT_MAP && !has_own_seed(system);
}

HyMeasure hy_sweep_kind_end_measure(HySweepKind kind, const HyArc *arc) {
  return (HyMeasure)(arc->n_columns +
                     (arc->measures && hy_sweep_kind_takes_numbers(kind) ? arc->measures->len : 0));
}

GArray *hy_sweep_kind_list_measures(HySweepKind kind, const HyArc *arc) {
  GArray *measures = g_array_new(FALSE, FALSE, sizeof(HyMeasure));
  gboolean takes_numbers = hy_sweep_kind_takes_numbers(kind);
  HyMeasure end = hy_sweep_kind_end_measure(kind, arc);
  for (HyMeasure measure = takes_numbers ? HY_MEASURE_ZENO_TIME : 0; measure < end; measure++)
    g_array_append_val(measures, measure);
  /* The model may have a `period` of its own. */
  for (HyMeasure measure = HY_MEASURE_PERIOD; takes_numbers && measure < HY_MEASURE_ZENO_TIME; measure++) {
    HyMeasure own = 0;
    while (own < end && !g_str_equal(hy_measure_name(own, arc), hy_measure_name(measure, arc)))
      own++;
    if (own == end)
      g_array_append_val(measures, measure);
  }
  return measures;
}

double hy_measure_of_run(HyMeasure measure, const HySweepRun *run, const HyArc *like) {
  switch (measure) {
  case HY_MEASURE_PERIOD:
    return run->period;
  case HY_MEASURE_EXPONENT:
    return run->exponent;
  case HY_MEASURE_ZENO_TIME:
    return run->zeno_time;
  case HY_MEASURE_JUMP_COUNT:
    return isnan(run->tf) ? NAN : (double)run->jump_count;
  case HY_MEASURE_FINAL_TIME:
    return run->tf;
  default:
    return measure < (int)like->n_columns ? run->final[measure] : run->measures[measure - like->n_columns];
  }
}

const char *hy_measure_name(HyMeasure measure, const HyArc *arc) {
  if (measure >= (int)arc->n_columns)
    return g_array_index(arc->measures, HyMeasured, measure - arc->n_columns).name;
  return measure < 0 ? figure_names[measure - HY_MEASURE_PERIOD] : arc->column_names[measure];
}

char *hy_measure_title(HyMeasure measure, HySweepKind kind, const char *column) {
  const char *titles[] = {_("Period"), _("Lyapunov exponent"), _("Zeno time"), _("Number of jumps"),
                          _("Final time")};
  if (measure < 0)
    return g_strdup(titles[measure - HY_MEASURE_PERIOD]);
  if (kind == HY_SWEEP_FAN)
    return g_strdup(column);
  return g_strdup_printf(kind == HY_SWEEP_BIFURCATION ? _("%s after jumps") : _("Final %s"), column);
}

static gboolean read_axis(const char *text, HySweepKind kind, const HySolution *solution, HySweepAxis *axis,
                          GPtrArray *problems) {
  g_autoptr(GError) error = NULL;
  HySweepAxis given;
  if (!hy_vary_parse(solution->model, solution->settings, text, &given, &error)) {
    hy_view_problems_add(problems, HY_PROBLEM_OF_VALUE, "vary", _("in “%s”: %s"), "vary", error->message);
    return FALSE;
  }
  *axis =
      hy_varied_axis(solution, hy_varied_number(solution->model->system, &given), kinds[kind].usual_count);
  if (isnan(given.from))
    return TRUE;
  if (!isfinite(given.to - given.from) || given.from == given.to) {
    hy_view_problems_add(problems, HY_PROBLEM_OF_VALUE, "vary", _("“vary” needs two different ends"));
    return TRUE;
  }
  axis->from = MIN(given.from, given.to);
  axis->to = MAX(given.from, given.to);
  axis->logarithmic = given.logarithmic;
  if (hy_varied_variable(solution->model->system, axis)->value_names ||
      hy_varied_variable(solution->model->system, axis)->is_switch) {
    hy_varied_keep_to_names(solution->model->system, axis);
    return TRUE;
  }
  if (given.count >= 2)
    axis->count = MIN(given.count, kinds[kind].max_count);
  if (given.count > 0 && given.count != axis->count)
    hy_view_problems_add(problems, HY_PROBLEM_OF_VALUE, "vary",
                         _("a sweep of the kind “%s” takes from 2 to %u values"), hy_view_word("sweep", kind),
                         kinds[kind].max_count);
  return TRUE;
}

/* Of the first that the user can set, but for the one with the number `taken`. */
static HySweepAxis likely_axis(const HySolution *solution, HySweepKind kind, guint taken) {
  g_autoptr(GArray) offered = hy_varied_list_offered(solution->model->system);
  const guint *numbers = (const guint *)offered->data;
  return hy_varied_axis(solution, offered->len == 0 ? 0 : numbers[numbers[0] == taken && offered->len > 1],
                        kinds[kind].usual_count);
}

void hy_sweep_setup_vary_seed(HySweepSetup *setup, const HySolution *solution) {
  HySweepAxis own = likely_axis(solution, setup->kind, G_MAXUINT);
  double from = (double)solution->inputs->options.seed;
  guint count = kinds[setup->kind].usual_count;
  setup->axes[0] = (HySweepAxis){own.kind, own.slot, from, from + count - 1, count};
  setup->varies_seed = TRUE;
}

/* "seed", or "seed=FROM:TO", unless the model has a `seed` of its own. A histogram varies it by default. */
static gboolean read_seeds(HySweepSetup *setup, const char *text, const HySolution *solution,
                           GPtrArray *problems) {
  if (text ? has_own_seed(solution->model->system) || !g_regex_match_simple("^seed\\s*(=|$)", text, 0, 0)
           : setup->kind != HY_SWEEP_HISTOGRAM)
    return FALSE;
  guint most = kinds[setup->kind].max_count;
  double ends[2];
  const char *equals = text ? strchr(text, '=') : NULL;
  g_auto(GStrv) parts = g_strsplit(equals ? equals + 1 : "", ":", -1);
  gboolean is_good = g_strv_length(parts) == 2;
  for (guint i = 0; is_good && i < 2; i++)
    is_good = hy_number_parse(g_strstrip(parts[i]), &ends[i]) && ends[i] == floor(ends[i]) && ends[i] >= 0 &&
              ends[i] < 1e15;
  is_good = is_good && ends[0] < ends[1] && ends[1] - ends[0] < most;
  if (equals && !is_good)
    hy_view_problems_add(problems, HY_PROBLEM_OF_VALUE, "vary",
                         _("write seed=FROM:TO, as in seed=1:100, for 2 to %u whole numbers"), most);
  if (setup->kind == HY_SWEEP_HEAT_MAP)
    hy_view_problems_add(problems, HY_PROBLEM_OF_VALUE, "vary", _("a heat map cannot vary the seed"));
  if (setup->kind == HY_SWEEP_HEAT_MAP)
    setup->axes[0] = likely_axis(solution, setup->kind, G_MAXUINT);
  else
    hy_sweep_setup_vary_seed(setup, solution);
  if (setup->varies_seed && is_good) {
    setup->axes[0].from = ends[0];
    setup->axes[0].to = ends[1];
    setup->axes[0].count = (guint64)(setup->axes[0].to - setup->axes[0].from) + 1;
  }
  return TRUE;
}

static void read_axes(HySweepSetup *setup, GStrv texts, const HySolution *solution, GPtrArray *problems) {
  const HySystem *system = solution->model->system;
  guint n_axes = hy_sweep_kind_axis_count(setup->kind);
  if (!read_seeds(setup, texts[0], solution, problems) &&
      (!texts[0] || !read_axis(texts[0], setup->kind, solution, &setup->axes[0], problems)))
    setup->axes[0] = likely_axis(solution, setup->kind, G_MAXUINT);
  guint first = hy_varied_number(system, &setup->axes[0]);
  gboolean has_second =
      texts[0] && texts[1] && read_axis(texts[1], setup->kind, solution, &setup->axes[1], problems);
  gboolean is_repeated = has_second && hy_varied_number(system, &setup->axes[1]) == first;
  if (!has_second || is_repeated)
    setup->axes[1] = likely_axis(solution, setup->kind, first);
  if (is_repeated || g_strv_length(texts) > n_axes)
    hy_view_problems_add(problems, HY_PROBLEM_OF_VALUE, "vary",
                         _("a heat map varies two different values, and any other sweep one"));
}

static HyMeasure likely_measure(HySweepKind kind, const HyArc *arc) {
  if (hy_sweep_kind_end_measure(kind, arc) > (int)arc->n_columns)
    return (HyMeasure)arc->n_columns;
  if (hy_sweep_kind_takes_numbers(kind))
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

static HyMeasure read_measure(const char *name, HySweepKind kind, const HyArc *arc, GPtrArray *problems) {
  if (!name)
    return likely_measure(kind, arc);
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  g_autoptr(GArray) measures = hy_sweep_kind_list_measures(kind, arc);
  for (guint i = 0; i < measures->len; i++) {
    HyMeasure measure = g_array_index(measures, HyMeasure, i);
    if (g_str_equal(name, hy_measure_name(measure, arc)))
      return measure;
    g_ptr_array_add(names, (gpointer)hy_measure_name(measure, arc));
  }
  const char *nearest = hy_suggest(name, (const char *const *)names->pdata, names->len);
  hy_view_problems_add(problems, HY_PROBLEM_OF_VALUE, "measure",
                       _("a sweep of the kind “%s” cannot plot “%s”; try “%s”"), hy_view_word("sweep", kind),
                       name, nearest ? nearest : hy_measure_name(likely_measure(kind, arc), arc));
  return likely_measure(kind, arc);
}

HySweepSetup hy_sweep_setup_read(const HyView *view, const HySolution *solution, GPtrArray *problems) {
  HySweepSetup setup = {view->sweep,
                        .measure = read_measure(view->measure, view->sweep, solution->arc, problems)};
  read_axes(&setup, view->vary, solution, problems);
  setup.carries = view->carry && !setup.varies_seed;
  if (setup.measure != HY_MEASURE_PERIOD || !hy_system_is_forced(solution->model->system))
    return setup;
  setup.forcing = g_intern_string(view->forcing);
  if (!view->forcing)
    hy_view_problems_add(problems, HY_PROBLEM_OF_VALUE, "measure",
                         _("the model reads t, so its period needs “forcing”, such as 2*pi/omega"));
  return setup;
}

void hy_sweep_setup_set_kind(HySweepSetup *setup, HySweepKind kind, const HySolution *solution) {
  if (!hy_sweep_kind_takes_numbers(kind) || !hy_sweep_kind_takes_numbers(setup->kind))
    setup->measure = likely_measure(kind, solution->arc);
  setup->kind = kind;
  if (setup->varies_seed && kind == HY_SWEEP_HEAT_MAP) {
    setup->varies_seed = FALSE;
    setup->axes[0] = likely_axis(solution, kind, G_MAXUINT);
  }
  for (guint i = 0; i < 2; i++) {
    setup->axes[i].count = kinds[kind].usual_count;
    if (i == 0 && setup->varies_seed)
      setup->axes[0].to = setup->axes[0].from + kinds[kind].usual_count - 1;
    else
      hy_varied_keep_to_names(solution->model->system, &setup->axes[i]);
  }
}

char *hy_sweep_setup_format_axes(const HySweepSetup *setup, const HySystem *system) {
  if (setup->varies_seed)
    return g_strdup_printf("seed=%s:%s", HY_ROUNDED(setup->axes[0].from, 17),
                           HY_ROUNDED(setup->axes[0].to, 17));
  g_autofree char *first = hy_vary_format(system, &setup->axes[0]),
                  *second = hy_vary_format(system, &setup->axes[1]);
  return g_strjoin(", ", first, hy_sweep_kind_axis_count(setup->kind) == 2 ? second : NULL, NULL);
}

gboolean hy_sweep_setup_equal(const HySweepSetup *a, const HySweepSetup *b) {
  gboolean equal = a->kind == b->kind && a->measure == b->measure && a->varies_seed == b->varies_seed &&
                   a->carries == b->carries && a->forcing == b->forcing;
  for (guint i = 0; equal && i < hy_sweep_kind_axis_count(a->kind); i++)
    equal = hy_sweep_axis_equal(&a->axes[i], &b->axes[i]);
  return equal;
}
