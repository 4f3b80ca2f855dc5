#include "app/explore/hy-arc-figure.h"

#include "app/document/hy-verifier.h"
#include "app/explore/hy-axis-keys.h"
#include "app/explore/hy-view-keys.h"
#include "plot/hy-label.h"
#include "view/hy-state-plane.h"

struct HyArcFigure {
  HyTrace traces[HY_MAX_RUNS];
  GArray *columns;
  GPtrArray *column_labels, *texts;
  HyStatePlane *plane;
};

HyArcFigure *hy_arc_figure_new(void) {
  HyArcFigure *self = g_new0(HyArcFigure, 1);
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

HyPlotKind hy_arc_figure_kind(HyDocument *document) {
  const char *name = hy_document_get_view(document, "plot");
  HyPlotKind kind;
  if (g_strcmp0(name, "table") == 0)
    return HY_PLOT_FLOWS;
  return name && hy_plot_kind_from_name(name, &kind) && kind < HY_PLOT_CHART ? kind : HY_PLOT_OVERVIEW;
}

const char *hy_arc_figure_columns_key(HyDocument *document) {
  return hy_arc_figure_kind(document) == HY_PLOT_PHASE ? "phase" : "show";
}

gboolean hy_arc_figure_is_state_plane(const HyDerived *main, const GArray *columns) {
  const guint *pair = (const guint *)columns->data;
  return main && main->origin.solution && columns->len == 2 && pair[0] != pair[1] &&
         MAX(pair[0], pair[1]) < main->origin.arc->n_states;
}

static const char *keep(HyArcFigure *self, char *text) {
  g_ptr_array_add(self->texts, text);
  return text;
}

/* Sets an expression as a textbook would: "gamma*h + v^2/2" as γ·h + v²/2. */
static char *expression_label(const char *text) {
  GString *label = g_string_new(NULL);
  for (const char *at = text; *at;) {
    gsize length = 1;
    if (g_ascii_isalnum(*at))
      while (g_ascii_isalnum(at[length]) || at[length] == '_')
        length++;
    gsize power = *at == '^' ? strspn(at + 1, G_CSET_DIGITS) : 0;
    g_autofree char *token = g_strndup(at, length);
    if (g_ascii_isalpha(*at) && at[length] != '(') {
      g_autofree char *name = hy_label_from_name(token);
      g_string_append(label, name);
    } else if (power > 0 && at[1 + power] != '.') {
      g_string_append_printf(label, "^{%.*s}", (int)power, at + 1);
      length += power;
    } else if (*at == '*') {
      g_string_append(label, "·");
    } else {
      g_string_append_printf(label, "%s%s", strchr("^$\\_", *at) ? "\\" : "", token);
    }
    at += length;
  }
  return g_string_free(label, FALSE);
}

/* NULL for a column of the original arc, which the plot labels itself. */
static char *column_label(const HyDerived *main, guint column) {
  return column < main->origin.arc->n_columns ? NULL : expression_label(main->arc->column_names[column]);
}

static void add_traces(HyArcFigure *self, HyExplorer *explorer, HyFigure *figure) {
  const GPtrArray *runs = hy_explorer_get_runs(explorer);
  figure->traces = self->traces;
  for (guint i = 0; i < runs->len; i++) {
    const HyPlotRun *run = runs->pdata[i];
    if (!run->shown || !run->derived)
      continue;
    HyTrace *trace = &self->traces[figure->n_traces++];
    *trace = (HyTrace){run->derived->arc, run->derived->index};
    if (runs->len > 1)
      trace->label = keep(self, hy_plot_run_label(run));
    if (i > 0)
      trace->style.flow_color = trace->style.jump_color = hy_theme_get(figure->theme)->palette[run->color];
  }
}

static void add_columns(HyArcFigure *self, HyExplorer *explorer, HyFigure *figure) {
  g_clear_pointer(&self->columns, g_array_unref);
  self->columns =
      hy_explorer_dup_columns(explorer, hy_arc_figure_columns_key(hy_explorer_get_document(explorer)));
  figure->columns = (const guint *)self->columns->data;
  figure->n_columns = self->columns->len;
  for (guint i = 0; i < figure->n_columns; i++)
    g_ptr_array_add(self->column_labels, column_label(hy_explorer_get_main(explorer), figure->columns[i]));
  figure->column_labels = (const char *const *)self->column_labels->pdata;
}

static void add_coloring(HyArcFigure *self, HyDocument *document, const HyDerived *main, HyFigure *figure) {
  g_auto(GStrv) terms = hy_key_dup_list(document, "color");
  g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(guint));
  if (terms[0])
    hy_derived_find(main, terms[0], columns);
  if (columns->len == 0)
    return;
  figure->coloring = HY_COLOR_BY_COLUMN;
  figure->color_column = g_array_index(columns, guint, 0);
  figure->color_label = keep(self, column_label(main, figure->color_column));
}

static HyInstant read_instant(HyDocument *document, HyCursorKind kind) {
  HyInstant instant = {0};
  instant.shown = hy_document_get_cursor_of(document, kind, &instant.t, &instant.j);
  return instant;
}

/* The plane passes through the point that is being played, or else the start of the first flow shown. */
static void add_plane(HyArcFigure *self, HyDocument *document, const HyDerived *main, HyFigure *figure) {
  if (figure->kind != HY_PLOT_PHASE || !hy_arc_figure_is_state_plane(main, self->columns) ||
      main->arc->n_rows == 0) {
    g_clear_pointer(&self->plane, hy_state_plane_free);
    return;
  }
  const HySolution *solution = main->origin.solution;
  const double *start = hy_arc_row(main->arc, hy_slice_find_flow(main->arc, 0));
  HyInstant at =
      figure->playhead.shown ? figure->playhead : (HyInstant){TRUE, start[HY_ARC_T], start[HY_ARC_J]};
  HySlice slice = {
      .system = solution->model->system,
      .inputs = solution->inputs,
      .solution = solution->index,
      .row = hy_arc_locate(solution->arc, at.t, at.j).row,
      .states = {figure->columns[0], figure->columns[1]},
      .sets = hy_key_get_flag(document, "sets", TRUE),
      .field = hy_key_get_flag(document, "field", TRUE),
  };
  self->plane = hy_state_plane_renew(self->plane, &slice);
  figure->plane = hy_state_plane_describe(self->plane);
}

static HyInstant find_doubt(HyDocument *document, const HyDerived *main) {
  const HyVerification *found = hy_verifier_get_result(hy_verifier_of(document), main->origin.solution);
  return found && found->verdict == HY_VERDICT_DIFFERS ? (HyInstant){TRUE, found->t, found->j}
                                                       : (HyInstant){0};
}

gboolean hy_arc_figure_describe(HyArcFigure *self, HyExplorer *explorer, HyFigure *figure) {
  HyDocument *document = hy_explorer_get_document(explorer);
  const HyDerived *main = hy_explorer_get_main(explorer);
  g_ptr_array_set_size(self->column_labels, 0);
  g_ptr_array_set_size(self->texts, 0);
  if (!main || main->arc->n_states == 0)
    return FALSE;
  figure->kind = hy_arc_figure_kind(document);
  figure->overlay = hy_key_get_flag(document, "overlay", FALSE);
  figure->cursor = read_instant(document, HY_CURSOR_POINTER);
  figure->playhead = read_instant(document, HY_CURSOR_PLAYBACK);
  figure->true_until = find_doubt(document, main);
  add_traces(self, explorer, figure);
  add_columns(self, explorer, figure);
  add_coloring(self, document, main, figure);
  add_plane(self, document, main, figure);
  hy_axis_keys_read(document, figure);
  return TRUE;
}
