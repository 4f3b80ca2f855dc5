#include "view/hy-arc-figure.h"

#include <glib/gi18n-lib.h>

#include "view/hy-axis-keys.h"
#include "view/hy-key-text.h"
#include "view/hy-state-plane.h"
#include "view/hy-view-kinds.h"

/* Of a larger state only the first few components are shown, until the user chooses. */
#define LARGEST_WHOLE_STATE 6
#define FIRST_FEW 4
/* A network of many like parts has no one mode. */
#define MODES_LOOKED_AT 16
/* As many as a state can have. */
#define MAX_COLUMNS_ON_PAPER 100000

struct HyArcFigure {
  HyTrace traces[HY_MAX_RUNS];
  guint max_columns;
  GArray *columns;
  GPtrArray *column_labels, *texts;
  HyStatePlane *plane;
};

HyArcFigure *hy_arc_figure_new(guint max_columns) {
  HyArcFigure *self = g_new0(HyArcFigure, 1);
  self->max_columns = max_columns;
  self->column_labels = g_ptr_array_new_with_free_func(g_free);
  self->texts = g_ptr_array_new_with_free_func(g_free);
  return self;
}

void hy_arc_figure_free(HyArcFigure *self) {
  g_clear_pointer(&self->columns, g_array_unref);
  g_clear_pointer(&self->plane, hy_state_plane_free);
  g_ptr_array_unref(self->column_labels);
  g_ptr_array_unref(self->texts);
  g_free(self);
}

gboolean hy_view_is_portrait(const HyView *view) {
  return view->kind->traits & HY_VIEW_OF_ARCS && view->kind->plot == HY_PLOT_PHASE;
}

static gboolean is_overview(const HyView *view) {
  return view->kind->traits & HY_VIEW_OF_ARCS && view->kind->plot == HY_PLOT_OVERVIEW;
}

/* The first state that is no mode, if there is one among the first few. */
static guint find_leading_state(const HyDerived *main) {
  for (guint state = 0; state < MIN(main->arc->n_states, MODES_LOOKED_AT); state++)
    if (!hy_derived_is_mode(main, state))
      return state;
  return 0;
}

/* Unlike a counter, it comes back to its few values. */
static gboolean is_bandable(const HyDerived *main, guint state) {
  HyRange range = hy_arc_index_range(main->index, HY_ARC_FIRST_COLUMN + state, 0, main->arc->n_rows);
  return hy_derived_is_mode(main, state) && range.high - range.low < MIN(HY_PALETTE_SIZE, main->arc->n_jumps);
}

int hy_view_find_band(const HyView *view, const HyDerived *main) {
  if (view->bands[0]) {
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(guint));
    if (hy_view_band_term(view))
      hy_derived_find(main, hy_view_band_term(view), columns);
    return columns->len > 0 ? (int)g_array_index(columns, guint, 0) : -1;
  }
  for (guint state = 0; main->arc->value_names && state < main->arc->n_states; state++)
    if (hy_arc_value_names(main->arc, state))
      return (int)state;
  if (!is_overview(view))
    return -1;
  guint leading = find_leading_state(main);
  for (guint state = 0; state < MIN(main->arc->n_states, MODES_LOOKED_AT); state++)
    if (state != leading && is_bandable(main, state))
      return (int)state;
  return -1;
}

GArray *hy_view_dup_columns(const HyView *view, const HyDerived *main, guint max_count) {
  GArray *columns = g_array_new(FALSE, FALSE, sizeof(guint));
  gboolean is_portrait = hy_view_is_portrait(view);
  GStrv terms = is_portrait ? view->phase : view->show;
  for (guint i = 0; main && terms[i] && columns->len < max_count; i++)
    hy_derived_find(main, terms[i], columns);
  if (main && columns->len == 0 && is_overview(view) && !view->overlay && main->arc->n_states > 0) {
    g_array_append_vals(columns, &(guint){find_leading_state(main)}, 1);
  } else if (main && columns->len == 0) {
    guint states = main->arc->n_states;
    guint usual = is_portrait ? MIN(states, 2) : states <= LARGEST_WHOLE_STATE ? states : FIRST_FEW;
    for (guint column = 0; column < usual; column++)
      if (view->kind->plot != HY_PLOT_HYBRID || column == find_leading_state(main) ||
          !hy_derived_is_mode(main, column))
        g_array_append_val(columns, column);
  }
  return g_array_set_size(columns, MIN(columns->len, is_portrait ? 3 : max_count));
}

gboolean hy_find_plane_states(const HyDerived *main, const GArray *columns, guint states[2]) {
  if (!main || !main->origin.solution || columns->len != 2)
    return FALSE;
  const HyArcOrigin *origin = &main->origin;
  for (guint i = 0; i < 2; i++) {
    states[i] = g_array_index(columns, guint, i);
    if (states[i] >= origin->arc->n_columns)
      return FALSE;
    if (origin->is_selection)
      states[i] =
          (guint)hy_arc_index_find_column(origin->solution->index, origin->arc->column_names[states[i]]);
  }
  return states[0] != states[1] && MAX(states[0], states[1]) < origin->solution->arc->n_states;
}

static const char *keep(HyArcFigure *self, char *text) {
  g_ptr_array_add(self->texts, text);
  return text;
}

/* NULL for a column of the original arc, which the plot labels itself. */
static char *column_label(const HyDerived *main, guint column) {
  return column < main->origin.arc->n_columns ? NULL : hy_expression_label(main->arc->column_names[column]);
}

/* Colours that were chosen for white paper might not show on the screen. */
static HyTraceStyle style_of(const HyView *view, guint number, const HyFigure *figure) {
  const HyViewRun *run = &view->runs[number - 1];
  HyTraceStyle style = run->style;
  HyColor usual = number > 1 && !figure->greyscale ? hy_theme_get(figure->theme)->palette[run->palette] : 0;
  gboolean is_on_paper = figure->theme == HY_THEME_PRINT;
  style.flow_color = is_on_paper && style.flow_color ? style.flow_color : usual;
  style.jump_color = is_on_paper && style.jump_color ? style.jump_color : number > 1 ? style.flow_color : 0;
  return style;
}

static void add_traces(HyArcFigure *self, const HyPicture *picture, HyFigure *figure) {
  for (guint i = 0; i < picture->n_runs; i++) {
    const HyPictureRun *run = &picture->runs[i];
    self->traces[i] = (HyTrace){run->derived->arc, run->derived->index, run->label,
                                style_of(picture->view, run->number, figure)};
    if (picture->view->verify && !figure->is_unfinished)
      self->traces[i].true_until = run->true_until;
  }
  figure->traces = self->traces;
  figure->n_traces = picture->n_runs;
}

static const char *given_label(const HyView *view, guint place, guint count) {
  if (!hy_view_is_portrait(view))
    return place < HY_MAX_LABELS && view->labels[place] ? view->labels[place]
           : count == 1                                 ? view->ylabel
                                                        : NULL;
  return count == 1 || place == 1 ? view->ylabel : place == 0 ? view->xlabel : view->zlabel;
}

/* A Lyapunov candidate gets a panel of its own. */
static void add_candidate(HyArcFigure *self, const HyView *view, const HyDerived *main, HyFigure *figure) {
  guint column = figure->candidate_column = main->lyapunov.column;
  figure->rises = main->lyapunov.rises;
  for (guint i = 0; i < self->columns->len; i++)
    if (g_array_index(self->columns, guint, i) == column)
      return;
  if (figure->rises && !hy_view_is_portrait(view))
    g_array_append_val(self->columns, column);
}

static void add_columns(HyArcFigure *self, const HyView *view, const HyDerived *main, HyFigure *figure) {
  g_clear_pointer(&self->columns, g_array_unref);
  self->columns = hy_view_dup_columns(view, main, self->max_columns);
  add_candidate(self, view, main, figure);
  figure->columns = (const guint *)self->columns->data;
  figure->n_columns = self->columns->len;
  if (figure->rises)
    figure->candidate_label =
        keep(self, hy_expression_label(main->arc->column_names[figure->candidate_column]));
  for (guint i = 0; i < figure->n_columns; i++) {
    const char *given = given_label(view, i, figure->n_columns);
    g_ptr_array_add(self->column_labels, given ? g_strdup(given) : column_label(main, figure->columns[i]));
  }
  figure->column_labels = (const char *const *)self->column_labels->pdata;
}

static void add_coloring(HyArcFigure *self, const HyView *view, const HyDerived *main, HyFigure *figure) {
  g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(guint));
  if (view->color[0])
    hy_derived_find(main, view->color[0], columns);
  if (columns->len == 0)
    return;
  figure->coloring = HY_COLOR_BY_COLUMN;
  figure->color_column = g_array_index(columns, guint, 0);
  figure->color_label = keep(self, column_label(main, figure->color_column));
}

static void add_bands(const HyView *view, const HyDerived *main, HyFigure *figure) {
  int column = hy_view_find_band(view, main);
  figure->has_bands = column >= 0;
  figure->band_column = MAX(column, 0);
}

/* The plane passes through the point that is being played, or `at`, or else the start of the first flow. */
static void add_plane(HyArcFigure *self, const HyPicture *picture, const HyDerived *main, HyFigure *figure) {
  const HyView *view = picture->view;
  HySlice slice = {.sets = view->sets,
                   .field = view->field,
                   .borders = view->borders,
                   .functions = main->functions,
                   .levels = view->levelvalues};
  if (figure->kind != HY_PLOT_PHASE || !(view->sets || view->field || view->borders || main->functions) ||
      main->arc->n_rows == 0 || !hy_find_plane_states(main, self->columns, slice.states)) {
    g_clear_pointer(&self->plane, hy_state_plane_free);
    return;
  }
  const HySolution *solution = main->origin.solution;
  const double *start = hy_arc_row(main->arc, hy_slice_find_flow(main->arc, 0));
  HyInstant at = figure->playhead.shown ? figure->playhead
                 : view->at.shown       ? view->at
                                        : (HyInstant){TRUE, start[HY_ARC_T], start[HY_ARC_J]};
  slice.basin = picture->basin && hy_basin_suits(picture->basin, view, slice.states) ? picture->basin : NULL;
  slice.system = solution->model->system;
  slice.inputs = solution->inputs;
  slice.solution = solution->index;
  slice.row = hy_arc_locate(solution->arc, at.t, at.j).row;
  self->plane = hy_state_plane_renew(self->plane, &slice);
  figure->plane = hy_state_plane_describe(self->plane);
}

/* The orbit has the model's own columns, and none for expressions. */
static void add_cycle(const HyPicture *picture, const HyDerived *main, HyFigure *figure) {
  const HyFoundOrbit *cycle = picture->cycle;
  if (!cycle || !cycle->orbit || !picture->view->cycle || figure->is_unfinished ||
      figure->kind != HY_PLOT_PHASE || figure->n_columns < 2 || picture->runs[0].number != 1 ||
      main->origin.is_selection || !main->origin.solution ||
      main->origin.solution->model != cycle->solution->model)
    return;
  const HyOrbit *orbit = cycle->orbit;
  for (guint i = 0; i < figure->n_columns; i++)
    if (figure->columns[i] >= orbit->arc->n_columns || !hy_orbit_closes_in(orbit, figure->columns[i]))
      return;
  figure->cycle = orbit->arc;
}

static gboolean applies_to_a_run(const char *kind, const HyPicture *picture) {
  for (guint i = 0; i < picture->n_runs; i++) {
    const HyArcOrigin *origin = &picture->runs[i].derived->origin;
    if (hy_view_kind_applies(hy_view_kind_find(kind), origin->solution ? origin->solution->model : NULL,
                             origin->arc))
      return TRUE;
  }
  return FALSE;
}

/* Of a system that only flows or only jumps, two of the overview's three plots would say nothing. */
static HyPlotKind choose_plot(const HyPicture *picture) {
  if (!is_overview(picture->view))
    return picture->view->kind->plot;
  return !applies_to_a_run("jumps", picture)   ? HY_PLOT_FLOWS
         : !applies_to_a_run("flows", picture) ? HY_PLOT_JUMPS
                                               : HY_PLOT_OVERVIEW;
}

gboolean hy_arc_figure_describe(HyArcFigure *self, const HyPicture *picture, HyFigure *figure) {
  const HyView *view = picture->view;
  const HyDerived *main = picture->n_runs > 0 ? picture->runs[0].derived : NULL;
  g_ptr_array_set_size(self->column_labels, 0);
  g_ptr_array_set_size(self->texts, 0);
  if (!main || main->arc->n_states == 0)
    return FALSE;
  figure->kind = choose_plot(picture);
  figure->overlay = view->overlay;
  figure->equal_axes = view->equal;
  figure->no_zeno_mark = !view->markzeno;
  figure->grows = view->grow;
  figure->is_unfinished = hy_withheld_is_any(main->recipe->withheld);
  add_traces(self, picture, figure);
  add_columns(self, view, main, figure);
  add_coloring(self, view, main, figure);
  add_bands(view, main, figure);
  add_plane(self, picture, main, figure);
  add_cycle(picture, main, figure);
  if (picture->bundle && view->bundle > 0) {
    figure->bundle = picture->bundle->members;
    figure->bundle_label = picture->bundle->label;
  }
  hy_axis_keys_read(view, main, figure);
  hy_picture_dress(view, figure);
  return TRUE;
}

HyDisplayList *hy_arc_figure_draw(const HyPicture *picture, const HyFigure *sheet, HyImageFormat format,
                                  GError **error) {
  g_autoptr(HyArcFigure) self = hy_arc_figure_new(MAX_COLUMNS_ON_PAPER);
  HyFigure figure = *sheet;
  if (!hy_arc_figure_describe(self, picture, &figure))
    return hy_picture_refuse(error, picture->n_runs > 0 ? _("the arc has no state to draw")
                                                        : _("the key “hide” leaves no run to draw"));
  const HyDerived *main = picture->runs[0].derived;
  if (main->arc->n_rows == 0 && main->origin.arc->n_rows > 0)
    return hy_picture_refuse(error, _("“trange” and “jrange” leave nothing of the arc"));
  return hy_export_draw(&figure, format, error);
}
