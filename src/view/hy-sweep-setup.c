#include "view/hy-sweep-setup.h"

#include <glib/gi18n-lib.h>

#include "base/hy-number.h"
#include "base/hy-suggest.h"

static const struct {
  guint usual_count, max_count;
} kinds[HY_N_SWEEP_KINDS] = {
    [HY_SWEEP_FAN] = {9, 200},
    [HY_SWEEP_SUMMARY] = {201, 100000},
    [HY_SWEEP_BIFURCATION] = {401, 5000},
    [HY_SWEEP_HEAT_MAP] = {51, 500},
    [HY_SWEEP_HISTOGRAM] = {500, 100000},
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

HyMeasure hy_sweep_kind_end_measure(HySweepKind kind, const HyArc *arc) {
  return (HyMeasure)(arc->n_columns +
                     (arc->measures && hy_sweep_kind_first_measure(kind) < 0 ? arc->measures->len : 0));
}

double hy_measure_of_run(HyMeasure measure, const HySweepRun *run, const HyArc *like) {
  switch (measure) {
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
  return measure < 0 ? figure_names[measure - HY_MEASURE_ZENO_TIME] : arc->column_names[measure];
}

char *hy_measure_title(HyMeasure measure, HySweepKind kind, const char *column) {
  const char *titles[] = {_("Zeno time"), _("Number of jumps"), _("Final time")};
  if (measure < 0)
    return g_strdup(titles[measure - HY_MEASURE_ZENO_TIME]);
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

/* "seed", or "seed=FROM:TO", unless the model has a `seed` of its own. A histogram varies it by default. */
static gboolean read_seeds(HySweepSetup *setup, const char *text, const HySolution *solution,
                           GPtrArray *problems) {
  const HySystem *system = solution->model->system;
  gboolean is_own =
      hy_variables_find(&system->parameters, "seed") || hy_variables_find(&system->states, "seed");
  if (text ? is_own || !g_regex_match_simple("^seed\\s*(=|$)", text, 0, 0)
           : setup->kind != HY_SWEEP_HISTOGRAM)
    return FALSE;
  guint most = kinds[setup->kind].max_count;
  double from = (double)solution->inputs->options.seed, to = from + kinds[setup->kind].usual_count - 1,
         ends[2];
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
  setup->varies_seed = setup->kind != HY_SWEEP_HEAT_MAP;
  setup->axes[0] = hy_varied_axis(solution, 0, kinds[setup->kind].usual_count);
  if (setup->varies_seed) {
    setup->axes[0].from = is_good ? ends[0] : from;
    setup->axes[0].to = is_good ? ends[1] : to;
    setup->axes[0].count = (guint64)(setup->axes[0].to - setup->axes[0].from) + 1;
  }
  return TRUE;
}

static void read_axes(HySweepSetup *setup, GStrv texts, const HySolution *solution, GPtrArray *problems) {
  const HySystem *system = solution->model->system;
  guint usual = kinds[setup->kind].usual_count, n_axes = hy_sweep_kind_axis_count(setup->kind);
  if (!read_seeds(setup, texts[0], solution, problems) &&
      (!texts[0] || !read_axis(texts[0], setup->kind, solution, &setup->axes[0], problems)))
    setup->axes[0] = hy_varied_axis(solution, 0, usual);
  guint first = hy_varied_number(system, &setup->axes[0]);
  gboolean has_second =
      texts[0] && texts[1] && read_axis(texts[1], setup->kind, solution, &setup->axes[1], problems);
  gboolean is_repeated = has_second && hy_varied_number(system, &setup->axes[1]) == first;
  gboolean has_other = solution->inputs->n_parameters + solution->inputs->n_states > 1;
  if (!has_second || is_repeated)
    setup->axes[1] = hy_varied_axis(solution, first == 0 && has_other ? 1 : 0, usual);
  if (is_repeated || g_strv_length(texts) > n_axes)
    hy_view_problems_add(problems, HY_PROBLEM_OF_VALUE, "vary",
                         _("a heat map varies two different values, and any other sweep one"));
}

static HyMeasure likely_measure(HySweepKind kind, const HyArc *arc) {
  if (hy_sweep_kind_end_measure(kind, arc) > (int)arc->n_columns)
    return (HyMeasure)arc->n_columns;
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

static HyMeasure read_measure(const char *name, HySweepKind kind, const HyArc *arc, GPtrArray *problems) {
  if (!name)
    return likely_measure(kind, arc);
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (HyMeasure measure = hy_sweep_kind_first_measure(kind); measure < hy_sweep_kind_end_measure(kind, arc);
       measure++) {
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
  return setup;
}

void hy_sweep_setup_set_kind(HySweepSetup *setup, HySweepKind kind, const HySolution *solution) {
  if (hy_sweep_kind_first_measure(kind) == 0 || hy_sweep_kind_first_measure(setup->kind) == 0)
    setup->measure = likely_measure(kind, solution->arc);
  setup->kind = kind;
  if (setup->varies_seed && kind == HY_SWEEP_HEAT_MAP) {
    setup->varies_seed = FALSE;
    setup->axes[0] = hy_varied_axis(solution, 0, 0);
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
  gboolean equal = a->kind == b->kind && a->measure == b->measure && a->varies_seed == b->varies_seed;
  for (guint i = 0; equal && i < hy_sweep_kind_axis_count(a->kind); i++)
    equal = hy_sweep_axis_equal(&a->axes[i], &b->axes[i]);
  return equal;
}
