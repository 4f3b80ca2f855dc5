#include "view/hy-sweep-chart.h"

#include <glib/gi18n-lib.h>

#include "base/hy-number.h"
#include "type/hy-label.h"
#include "view/hy-key-text.h"

#define FAN_REACH 30.0
#define MARGIN 0.02
#define MAX_BARS 40

enum {
  LASTED,
  ENDED_EARLY
};

struct HySweepChart {
  HySweepRuns *sweep;
  guint n_rows;  /* of the sweep's, that have been taken in */
  guint n_blank; /* of those, that lasted but have nothing to plot */

  GArray *x[2], *y[2]; /* of the runs that lasted, and of those that ended early */
  HySeries series[2];
  GArray *apart; /* HyRect, around each that ended early */
  char *apart_label;
  double *cells, *log_cells;
  GArray *traces, *trace_rows;
  guint column;
  gboolean counts_logarithms;
  GArray *bar_places, *bar_heights; /* double */
  const char *stop_label;           /* while that is why each run ended early; else NULL */

  HyBranches *branches; /* or NULL */
  HySketch *sketch;

  char *names[2], *labels[2], *title, *title_label, *count_label;
};

/* Cells and colour bars are even, so there the coordinate of a logarithmic axis is the logarithm. */
static gboolean shows_logarithm(const HySweepChart *chart, guint axis) {
  const HySweepSetup *setup = &chart->sweep->setup;
  return setup->axes[axis].logarithmic && (setup->kind == HY_SWEEP_HEAT_MAP || setup->kind == HY_SWEEP_FAN);
}

static double coordinate_of(const HySweepChart *chart, guint axis, double value) {
  return shows_logarithm(chart, axis) ? log10(value) : value;
}

/* The value so many steps along the axis, between its values or beyond its ends. */
static double value_at(const HySweepAxis *axis, double steps) {
  double share = steps / (double)(axis->count - 1);
  return axis->logarithmic ? axis->from * pow(axis->to / axis->from, share)
                           : axis->from + share * (axis->to - axis->from);
}

static double steps_to(const HySweepAxis *axis, double value) {
  return (double)(axis->count - 1) * (axis->logarithmic ? log(value / axis->from) / log(axis->to / axis->from)
                                                        : (value - axis->from) / (axis->to - axis->from));
}

static char *label_axis(const HySweepChart *chart, guint number, const char *name, const char *at_start) {
  const HySweepAxis *axis = &chart->sweep->setup.axes[number];
  const char *label = hy_varied_variable(chart->sweep->solution->model->system, axis)->label;
  g_autofree char *symbol = hy_label_from_name(name);
  /* The label of a state is that of its values at any time, and the elements of a vector share theirs. */
  return label && !*at_start && !strchr(name, '(') ? g_strdup(label) : g_strconcat(symbol, at_start, NULL);
}

static void name_axes(HySweepChart *chart) {
  const HySweepRuns *sweep = chart->sweep;
  const HySystem *system = sweep->solution->model->system;
  g_auto(GStrv) names = hy_varied_names(system);
  if (sweep->setup.varies_seed) {
    chart->names[0] = g_strdup("seed");
    chart->labels[0] = g_strdup(_("Seed"));
  }
  for (guint i = 0; i < sweep->plan.n_axes; i++) {
    const char *name = names[hy_varied_number(system, &sweep->plan.axes[i])];
    const char *at_start = sweep->plan.axes[i].kind == HY_SLOT_INITIAL_STATE ? "(0)" : "";
    chart->names[i] = g_strconcat(name, at_start, NULL);
    chart->labels[i] = label_axis(chart, i, name, at_start);
  }
  const char *measured = hy_measure_name(sweep->setup.measure, sweep->solution->arc);
  g_autofree char *symbol = hy_label_from_name(measured);
  int own = sweep->setup.measure - (int)sweep->solution->arc->n_columns;
  const char *label = own >= 0 ? g_array_index(system->measures, HyMeasureDefinition, own).label : NULL;
  chart->title =
      own >= 0 ? g_strdup(measured) : hy_measure_title(sweep->setup.measure, sweep->setup.kind, measured);
  chart->title_label = own >= 0 ? g_strdup(label ? label : symbol)
                                : hy_measure_title(sweep->setup.measure, sweep->setup.kind, symbol);
}

HySweepChart *hy_sweep_chart_new(HySweepRuns *sweep) {
  HySweepChart *chart = g_new0(HySweepChart, 1);
  chart->sweep = hy_sweep_runs_ref(sweep);
  for (guint i = 0; i < 2; i++) {
    chart->x[i] = g_array_new(FALSE, FALSE, sizeof(double));
    chart->y[i] = g_array_new(FALSE, FALSE, sizeof(double));
  }
  chart->sketch = hy_sketch_new();
  chart->bar_places = g_array_new(FALSE, FALSE, sizeof(double));
  chart->bar_heights = g_array_new(FALSE, TRUE, sizeof(double));
  chart->apart = g_array_new(FALSE, FALSE, sizeof(HyRect));
  chart->traces = g_array_new(FALSE, FALSE, sizeof(HyTrace));
  chart->trace_rows = g_array_new(FALSE, FALSE, sizeof(guint));
  if (sweep->setup.kind == HY_SWEEP_HEAT_MAP) {
    gsize count = hy_sweep_count(&sweep->plan);
    chart->cells = g_new(double, count);
    chart->log_cells = g_new(double, count);
    for (gsize i = 0; i < count; i++)
      chart->cells[i] = chart->log_cells[i] = NAN;
  }
  name_axes(chart);
  return chart;
}

void hy_sweep_chart_free(HySweepChart *chart) {
  hy_sweep_runs_unref(chart->sweep);
  g_clear_pointer(&chart->branches, hy_branches_unref);
  hy_sketch_free(chart->sketch);
  g_array_unref(chart->bar_places);
  g_array_unref(chart->bar_heights);
  g_array_unref(chart->apart);
  g_free(chart->apart_label);
  g_array_unref(chart->traces);
  g_array_unref(chart->trace_rows);
  g_free(chart->cells);
  g_free(chart->log_cells);
  for (guint i = 0; i < 2; i++) {
    g_array_unref(chart->x[i]);
    g_array_unref(chart->y[i]);
    g_free(chart->names[i]);
    g_free(chart->labels[i]);
  }
  g_free(chart->title);
  g_free(chart->title_label);
  g_free(chart->count_label);
  g_free(chart);
}

HySweepRuns *hy_sweep_chart_runs(const HySweepChart *chart) {
  return chart->sweep;
}

void hy_sweep_chart_set_branches(HySweepChart *chart, HyBranches *branches) {
  G_GNUC_UNUSED g_autoptr(HyBranches) older = chart->branches;
  chart->branches = branches ? hy_branches_ref(branches) : NULL;
}

/* How long a run lasted is worth comparing, however it ended, and so is a measure. Its last state is not. */
static gboolean measures_early_ends(const HySweepRuns *sweep) {
  return sweep->setup.measure < 0 || sweep->setup.measure >= (int)sweep->solution->arc->n_columns;
}

static void set_apart(HySweepChart *chart, const HySweepRow *row) {
  double lows[2] = {0}, steps[2] = {0};
  for (guint i = 0; i < hy_sweep_kind_axis_count(chart->sweep->setup.kind); i++) {
    const HySweepAxis *axis = &chart->sweep->setup.axes[i];
    double place = steps_to(axis, row->run.values[i]);
    lows[i] = coordinate_of(chart, i, value_at(axis, place - 0.5));
    steps[i] = coordinate_of(chart, i, value_at(axis, place + 0.5)) - lows[i];
  }
  const char *label = row->run.stop_label;
  chart->stop_label = chart->apart->len == 0 || g_strcmp0(label, chart->stop_label) == 0 ? label : NULL;
  HyRect around = {lows[0], lows[1], steps[0], steps[1]};
  g_array_append_val(chart->apart, around);
}

static void add_points(HySweepChart *chart, guint series, double x, const double *y, guint count) {
  for (guint i = 0; i < count; i++)
    g_array_append_val(chart->x[series], x);
  g_array_append_vals(chart->y[series], y, count);
}

static void take_in(HySweepChart *chart, guint number, const HySweepRow *row) {
  const HySweepSetup *setup = &chart->sweep->setup;
  gboolean has_data = FALSE;
  for (guint i = 0; i < row->n_measured; i++)
    has_data |= isfinite(row->measured[i]) || row->run.arc;
  gboolean lasted = hy_sweep_row_counts(row, setup);
  chart->n_blank += lasted && !has_data;
  if (row->ending != HY_ENDING_NONE)
    set_apart(chart, row);
  if (setup->kind == HY_SWEEP_HEAT_MAP) {
    guint64 across = number / setup->axes[1].count, up = number % setup->axes[1].count;
    gsize cell = up * setup->axes[0].count + across;
    chart->cells[cell] = lasted || measures_early_ends(chart->sweep) ? row->measured[0] : NAN;
    chart->log_cells[cell] = log10(chart->cells[cell]);
  } else if (setup->kind == HY_SWEEP_HISTOGRAM) {
    gboolean counts = lasted || (measures_early_ends(chart->sweep) && row->ending != HY_ENDING_FAILED);
    add_points(chart, LASTED, row->run.values[0], counts ? row->measured : (double[]){NAN}, 1);
  } else if (setup->kind != HY_SWEEP_FAN) {
    add_points(chart, lasted ? LASTED : ENDED_EARLY, row->run.values[0], row->measured, row->n_measured);
    if (!lasted && setup->kind == HY_SWEEP_SUMMARY)
      add_points(chart, LASTED, row->run.values[0], (double[]){NAN}, 1);
  } else if (row->run.arc) {
    HyTrace trace = {row->run.arc, row->index, .value = coordinate_of(chart, 0, row->run.values[0])};
    g_array_append_val(chart->traces, trace);
    g_array_append_val(chart->trace_rows, number);
  }
}

static void catch_up(HySweepChart *chart) {
  for (; chart->n_rows < chart->sweep->rows->len; chart->n_rows++)
    take_in(chart, chart->n_rows, chart->sweep->rows->pdata[chart->n_rows]);
}

guint hy_sweep_chart_count_blank(HySweepChart *chart) {
  catch_up(chart);
  return chart->n_blank;
}

static void describe_fan(HySweepChart *chart, const HyTraceStyle *style, const double *marked,
                         HyFigure *figure) {
  for (guint i = 0; i < chart->traces->len; i++) {
    HyTrace *trace = &g_array_index(chart->traces, HyTrace, i);
    trace->style =
        (HyTraceStyle){.flow_line = style->flow_line,
                       .jump_line = style->jump_line,
                       .start_marker = style->start_marker ? style->start_marker : HY_MARKER_NONE,
                       .end_marker = style->end_marker ? style->end_marker : HY_MARKER_NONE,
                       .width = marked && coordinate_of(chart, 0, marked[0]) == trace->value ? 2 : 0};
  }
  chart->column = chart->sweep->setup.measure;
  figure->kind = HY_PLOT_FLOWS;
  figure->traces = (const HyTrace *)chart->traces->data;
  figure->n_traces = chart->traces->len;
  figure->columns = &chart->column;
  figure->n_columns = 1;
  figure->coloring = HY_COLOR_BY_TRACE;
  figure->color_label = chart->labels[0];
  figure->are_logarithms[2] = shows_logarithm(chart, 0);
}

/* Shown from the start, so that the axis stands still while the points come in. */
static HyRange whole_range(const HySweepAxis *axis) {
  double last = (double)(axis->count - 1), margin = last < 5 ? 0.25 : MARGIN * last;
  return (HyRange){value_at(axis, -margin), value_at(axis, last + margin)};
}

static void describe_points(HySweepChart *chart, HyColor color, HyFigure *figure) {
  const HySweepSetup *setup = &chart->sweep->setup;
  for (guint i = 0; i < 2; i++)
    chart->series[i] = (HySeries){(const double *)chart->x[i]->data,
                                  (const double *)chart->y[i]->data,
                                  chart->x[i]->len,
                                  .joined = i == LASTED && setup->kind == HY_SWEEP_SUMMARY,
                                  .color = i == LASTED ? color : 0,
                                  .is_apart = i == ENDED_EARLY,
                                  .is_measured = measures_early_ends(chart->sweep)};
  figure->kind = HY_PLOT_CHART;
  figure->series = chart->series;
  figure->n_series = 2;
  figure->y_label = chart->title_label;
  hy_viewport_set_log(&figure->view, HY_AXIS_CHART_X, setup->axes[0].logarithmic);
  hy_viewport_set_range(&figure->view, HY_AXIS_CHART_X, whole_range(&setup->axes[0]));
}

/* Bars have round edges, or for whole numbers edges halfway between them. */
static HySeries count_into_bars(HySweepChart *chart, gboolean is_log) {
  const GArray *measured = chart->y[LASTED];
  g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
  HyRange range = HY_RANGE_EMPTY;
  gboolean is_whole = !is_log;
  for (guint i = 0; i < measured->len; i++) {
    double value = is_log ? log10(g_array_index(measured, double, i)) : g_array_index(measured, double, i);
    if (!(fabs(value) < 1e300))
      continue;
    g_array_append_val(values, value);
    hy_range_include(&range, value);
    is_whole &= value == floor(value);
  }
  g_array_set_size(chart->bar_places, 0);
  g_array_set_size(chart->bar_heights, 0);
  if (values->len == 0)
    return (HySeries){.bar_width = 1};
  /* What only rounding parts is one bar. */
  double size = fmax(fabs(range.low), fabs(range.high)), span = range.high - range.low;
  gboolean is_one = span <= 1e-9 * size + 1e-290;
  double least = is_one ? fmax(size, 1e-280) / 20 : span / MIN(2 * sqrt(values->len), MAX_BARS);
  double width = pow(10, floor(log10(least)));
  width *= least > 5 * width ? 10 : least > 2 * width ? 5 : least > width ? 2 : 1;
  width = !is_whole ? width : is_one ? fmax(span + 1, 1e-9 * size) : fmax(width, 1);
  double start = is_one ? range.low - width / 2 : width * floor(range.low / width) - (is_whole ? 0.5 : 0);
  guint count = (guint)((range.high - start) / width) + 1;
  g_array_set_size(chart->bar_heights, count);
  for (guint i = 0; i < count; i++)
    g_array_append_vals(chart->bar_places, &(double){start + (i + 0.5) * width}, 1);
  for (guint i = 0; i < values->len; i++)
    g_array_index(chart->bar_heights, double,
                  (guint)fmax((g_array_index(values, double, i) - start) / width, 0))++;
  return (HySeries){(const double *)chart->bar_places->data, (const double *)chart->bar_heights->data, count,
                    .bar_width = width};
}

static void describe_histogram(HySweepChart *chart, gboolean is_log, HyColor color, HyFigure *figure) {
  HySeries *bars = chart->series;
  *bars = count_into_bars(chart, is_log);
  bars->color = color;
  chart->counts_logarithms = is_log;
  double counted = 0;
  for (gsize i = 0; i < bars->count; i++)
    counted += bars->y[i];
  g_free(chart->count_label);
  chart->count_label = counted < chart->n_rows
                           ? g_strdup_printf(_("Runs (%.0f of %u have a value)"), counted, chart->n_rows)
                           : g_strdup_printf(_("Runs (of %u)"), chart->n_rows);
  figure->kind = HY_PLOT_CHART;
  figure->series = bars;
  figure->n_series = 1;
  figure->x_label = chart->title_label;
  figure->are_logarithms[0] = is_log;
  figure->y_label = chart->count_label;
  figure->n_apart = 0;
  if (bars->count > 0)
    hy_viewport_set_range(
        &figure->view, HY_AXIS_CHART_X,
        (HyRange){bars->x[0] - bars->bar_width, bars->x[bars->count - 1] + bars->bar_width});
}

static void name_values(const HySweepChart *chart, gboolean is_log, HyFigure *figure) {
  const HySweepRuns *sweep = chart->sweep;
  const HyArc *arc = sweep->solution->arc;
  HySweepKind kind = sweep->setup.kind;
  for (guint i = 0; i < sweep->plan.n_axes && kind != HY_SWEEP_HISTOGRAM; i++)
    figure->value_names[kind == HY_SWEEP_FAN ? 2 : i] =
        hy_varied_value_names(sweep->solution->model->system, &sweep->plan.axes[i]);
  if (kind != HY_SWEEP_FAN && !is_log && !measures_early_ends(sweep))
    figure->value_names[kind == HY_SWEEP_HISTOGRAM ? 0
                        : sweep->plan.n_axes == 2  ? 2
                                                   : 1] = hy_arc_value_names(arc, sweep->setup.measure);
}

static void describe_heat_map(HySweepChart *chart, gboolean is_log, HyFigure *figure) {
  const HySweepAxis *x = &chart->sweep->setup.axes[0], *y = &chart->sweep->setup.axes[1];
  figure->kind = HY_PLOT_HEAT_MAP;
  figure->heat_map = (HyHeatMap){is_log ? chart->log_cells : chart->cells,
                                 x->count,
                                 y->count,
                                 coordinate_of(chart, 0, x->from),
                                 coordinate_of(chart, 0, x->to),
                                 coordinate_of(chart, 1, y->from),
                                 coordinate_of(chart, 1, y->to)};
  figure->y_label = chart->labels[1];
  figure->color_label = chart->title_label;
  for (guint i = 0; i < 3; i++)
    figure->are_logarithms[i] = i < 2 ? shows_logarithm(chart, i) : is_log;
}

static void describe_early_ends(HySweepChart *chart, HyFigure *figure) {
  if (chart->apart->len == 0)
    return;
  g_free(chart->apart_label);
  g_autofree char *stop = chart->stop_label ? hy_label_escape(chart->stop_label) : NULL;
  chart->apart_label = stop ? g_strdup_printf(_("%s: %u of %u runs"), stop, chart->apart->len, chart->n_rows)
                            : g_strdup_printf(chart->sweep->setup.kind == HY_SWEEP_BIFURCATION
                                                  ? _("Ended early or ceased to jump: %u of %u runs")
                                                  : _("Ended early: %u of %u runs"),
                                              chart->apart->len, chart->n_rows);
  figure->apart = (const HyRect *)chart->apart->data;
  /* Where all runs come to the same stop, there is nothing to tell apart. */
  gboolean are_alike = stop && chart->apart->len == chart->n_rows && chart->sweep->n_ended_early == 0;
  figure->n_apart = are_alike ? 0 : chart->apart->len;
  figure->apart_label = chart->apart_label;
}

/* The level one and the upright one. */
static HyAxisId axis_id(const HySweepChart *chart, guint number) {
  const HySweepSetup *setup = &chart->sweep->setup;
  if (setup->kind == HY_SWEEP_FAN)
    return number == 0 ? HY_AXIS_T : setup->measure;
  return number == 0 ? HY_AXIS_CHART_X : HY_AXIS_CHART_Y;
}

char *hy_sweep_chart_format_limits(const HySweepChart *chart, const HyViewport *viewport) {
  HyRange ranges[2], whole = whole_range(&chart->sweep->setup.axes[0]);
  for (guint i = 0; i < 2; i++) {
    HyAxisView axis = hy_viewport_get_axis(viewport, axis_id(chart, i));
    gboolean is_usual = i == 0 && axis.range.low == whole.low && axis.range.high == whole.high;
    ranges[i] = axis.fixed && !is_usual ? axis.range : (HyRange){NAN, NAN};
  }
  return hy_limits_format(ranges, 2);
}

gboolean hy_sweep_chart_describe(HySweepChart *chart, const HyView *view, const double *marked,
                                 HyFigure *figure) {
  HySweepKind kind = chart->sweep->setup.kind;
  const HyTraceStyle *style = &view->runs[0].style;
  catch_up(chart);
  /* A seed is no slot, so the caller has no value for it. */
  marked = chart->sweep->setup.varies_seed || kind == HY_SWEEP_HISTOGRAM ? NULL : marked;
  name_values(chart, view->logmeasure, figure);
  if (kind != HY_SWEEP_HEAT_MAP && kind != HY_SWEEP_HISTOGRAM)
    hy_viewport_set_log(&figure->view, axis_id(chart, 1), view->logmeasure);
  if (kind != HY_SWEEP_FAN) {
    describe_early_ends(chart, figure);
    figure->x_label = chart->labels[0];
  }
  HyColor color = figure->theme == HY_THEME_PRINT ? style->flow_color : 0;
  if (kind == HY_SWEEP_FAN)
    describe_fan(chart, style, marked, figure);
  else if (kind == HY_SWEEP_HEAT_MAP)
    describe_heat_map(chart, view->logmeasure, figure);
  else if (kind == HY_SWEEP_HISTOGRAM)
    describe_histogram(chart, view->logmeasure, color, figure);
  else
    describe_points(chart, color, figure);
  HyTheme theme = hy_sketch_begin(chart->sketch, figure);
  if (chart->branches)
    hy_branches_sketch(chart->branches, &theme, chart->sketch);
  /* Above this line there is chaos. */
  if (kind == HY_SWEEP_SUMMARY && chart->sweep->setup.measure == HY_MEASURE_EXPONENT) {
    HyRange whole = whole_range(&chart->sweep->setup.axes[0]);
    hy_sketch_add(chart->sketch, (HyChartShape){(HyPoint[]){{whole.low, 0}, {whole.high, 0}}, 2,
                                                theme.dim_text, 1, .is_beneath = TRUE});
  }
  hy_sketch_finish(chart->sketch, figure);
  figure->has_marked_point = marked && kind != HY_SWEEP_FAN;
  if (figure->has_marked_point)
    figure->marked_point = (HyPoint){coordinate_of(chart, 0, marked[0]),
                                     kind == HY_SWEEP_HEAT_MAP ? coordinate_of(chart, 1, marked[1]) : NAN};
  for (guint i = 0; i < MIN(view->sweeplim->len, 2); i++)
    hy_viewport_set_range(&figure->view, axis_id(chart, i), g_array_index(view->sweeplim, HyRange, i));
  figure->no_zeno_mark = !view->markzeno;
  hy_picture_dress(view, figure);
  return kind != HY_SWEEP_FAN || figure->n_traces > 0;
}

HyDisplayList *hy_sweep_chart_draw(const HyPicture *picture, const HyFigure *sheet, HyImageFormat format,
                                   GError **error) {
  g_autoptr(HySweepChart) chart = picture->sweep ? hy_sweep_chart_new(picture->sweep) : NULL;
  HyFigure figure = *sheet;
  if (chart)
    hy_sweep_chart_set_branches(chart, picture->branches);
  if (!chart || !hy_sweep_chart_describe(chart, picture->view, NULL, &figure))
    return hy_picture_refuse(error, _("no run of the sweep has anything to draw"));
  return hy_export_draw(&figure, format, error);
}

/* The place along the axis whose value is nearest, or -1 if the value lies beyond the axis. */
static gint64 nearest_place(const HySweepChart *chart, guint number, double coordinate) {
  const HySweepAxis *axis = &chart->sweep->setup.axes[number];
  double place = round(steps_to(axis, shows_logarithm(chart, number) ? pow(10, coordinate) : coordinate));
  return place >= 0 && place < (double)axis->count ? (gint64)place : -1;
}

/* The run that is nearest to a place on a histogram's level axis, if it is in a bar there. */
static const HySweepRow *pick_by_measure(const HySweepChart *chart, double place) {
  const HySweepRow *nearest = NULL;
  double best = chart->series[0].bar_width / 2;
  for (guint i = 0; i < chart->y[LASTED]->len; i++) {
    double value = g_array_index(chart->y[LASTED], double, i);
    double distance = fabs((chart->counts_logarithms ? log10(value) : value) - place);
    if (distance < best) {
      best = distance;
      nearest = chart->sweep->rows->pdata[i];
    }
  }
  return nearest;
}

const HySweepRow *hy_sweep_chart_pick(HySweepChart *chart, const HyPlot *plot, HyPoint pixel) {
  const HySweepRuns *sweep = chart->sweep;
  const HyPanel *panel = hy_plot_panel_at(plot, pixel);
  if (!panel || !hy_rect_contains(panel->area, pixel))
    return NULL;
  if (sweep->setup.kind == HY_SWEEP_FAN) {
    HyPick pick;
    gboolean found = hy_plot_pick(plot, pixel, FAN_REACH, &pick) && pick.trace < chart->trace_rows->len;
    return found ? sweep->rows->pdata[g_array_index(chart->trace_rows, guint, pick.trace)] : NULL;
  }
  double values[2];
  hy_panel_to_data(panel, pixel, values);
  if (sweep->setup.kind == HY_SWEEP_HISTOGRAM)
    return pick_by_measure(chart, values[0]);
  gint64 number = nearest_place(chart, 0, values[0]);
  if (sweep->plan.n_axes == 2) {
    gint64 up = nearest_place(chart, 1, values[1]);
    number = number < 0 || up < 0 ? -1 : number * (gint64)sweep->plan.axes[1].count + up;
  }
  return number >= 0 && number < sweep->rows->len ? sweep->rows->pdata[number] : NULL;
}

static char *describe_ending(const HySweepRow *row) {
  const char *t = HY_ROUNDED(row->run.tf, 5);
  switch (row->ending) {
  case HY_ENDING_NOT_FINITE:
    return g_strdup_printf(_("Not finite at t = %s"), t);
  case HY_ENDING_LEFT_SETS:
    return g_strdup_printf(_("Left C and D at t = %s"), t);
  case HY_ENDING_STUCK:
    return g_strdup_printf(_("Stuck at t = %s"), t);
  case HY_ENDING_STOPPED:
    return g_strdup_printf(_("%s at t = %s"), row->run.stop_label, t);
  case HY_ENDING_ZENO:
    return g_strdup_printf(_("Zeno at t = %s"), HY_ROUNDED(row->run.zeno_time, 5));
  case HY_ENDING_AT_REST:
    return g_strdup(_("Ceased to jump"));
  default:
    return NULL;
  }
}

char *hy_sweep_chart_readout(const HySweepChart *chart, const HySweepRow *row) {
  const HySweepRuns *sweep = chart->sweep;
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < hy_sweep_kind_axis_count(sweep->setup.kind); i++) {
    gboolean is_seed = sweep->setup.varies_seed;
    const HyVariable *variable = hy_varied_variable(sweep->solution->model->system, &sweep->setup.axes[i]);
    const char *word = is_seed ? NULL : hy_variable_value_name(variable, row->run.values[i]);
    g_string_append_printf(text, "%s = %s\u2003", chart->names[i],
                           word ? word : HY_ROUNDED(row->run.values[i], is_seed ? 17 : 6));
  }
  if (row->ending == HY_ENDING_FAILED)
    g_string_append(text, _("This run failed. Load it to see why."));
  else if (!hy_sweep_kind_takes_numbers(sweep->setup.kind))
    g_string_append_printf(text, g_dngettext(GETTEXT_PACKAGE, "%lu jump", "%lu jumps", row->run.jump_count),
                           (gulong)row->run.jump_count);
  else
    g_string_append_printf(text, "%s = %s", chart->title,
                           isnan(row->measured[0]) ? "–" : HY_ROUNDED(row->measured[0], 6));
  g_autofree char *ending = describe_ending(row);
  if (ending)
    g_string_append_printf(text, "\u2003%s", ending);
  return g_string_free(text, FALSE);
}
