#include "view/hy-picture-remarks.h"

#include <glib/gi18n-lib.h>

#include "base/hy-number.h"
#include "type/hy-label.h"
#include "view/hy-arc-figure.h"
#include "view/hy-axis-keys.h"
#include "view/hy-sweep-chart.h"
#include "view/hy-view-kinds.h"

/* The window asks at each change. */
#define MAX_COLUMNS_LOOKED_AT 64

#define SAY(remarks, ...) g_ptr_array_add(remarks, g_strdup_printf(__VA_ARGS__))

static void remark_on_columns(GPtrArray *remarks, const HyDerived *main, const GArray *columns,
                              const HyPictureRun *run) {
  const HyDerived *other = run->derived;
  g_autofree char *name = hy_label_to_text(run->label);
  gboolean is_by_name = hy_arc_index_shares_a_name(main->index, other->index);
  /* A table without a header has the names x(1), x(2) and so on. */
  if (!is_by_name && other->arc->n_columns > 0 &&
      !g_regex_match_simple("^x(\\(1\\))?$", other->arc->column_names[0], 0, 0))
    SAY(remarks, _("“%s” has none of the names of the first run, so its columns are taken in their order"),
        name);
  for (guint i = 0; i < columns->len; i++) {
    guint column = g_array_index(columns, guint, i);
    if (hy_arc_index_match(main->index, column, other->index, is_by_name) < 0) {
      SAY(remarks, _("“%s” gives no “%s”, and is not drawn there"), name, main->arc->column_names[column]);
      return;
    }
  }
}

static void remark_on_labels(GPtrArray *remarks, const HyArc *arc, const GArray *columns) {
  for (guint i = 0; i < columns->len; i++) {
    guint column = g_array_index(columns, guint, i);
    g_autofree char *mistake = hy_label_check(arc->column_labels[column]);
    if (mistake) {
      SAY(remarks, _("In the label of “%s”: %s"), arc->column_names[column], mistake);
      return;
    }
  }
}

static void remark_on_times(GPtrArray *remarks, const HyView *view, const HyDerived *main,
                            const GArray *columns) {
  const HyArc *arc = main->arc;
  HyFigure figure = {view->kind->plot, .columns = (const guint *)columns->data, .n_columns = columns->len};
  hy_axis_keys_read(view, main, &figure);
  HyAxisView t = hy_viewport_get_axis(&figure.view, HY_AXIS_T);
  double end = hy_arc_t(arc, arc->n_rows - 1);
  if (t.fixed && t.range.low > end && hy_plot_kind_info(figure.kind)->runs_along_t)
    SAY(remarks, _("The solution ends at t = %s, before the times in sight. Lengthen the span of t or of j."),
        HY_ROUNDED(end, 6));
}

static void remark_on_arcs(GPtrArray *remarks, const HyPicture *picture) {
  const HyDerived *main = picture->runs[0].derived;
  g_autoptr(GArray) columns = hy_view_dup_columns(picture->view, main, MAX_COLUMNS_LOOKED_AT);
  if (main->fault)
    SAY(remarks, "%s", main->fault);
  if (main->arc->n_rows > 0 && columns->len > 0 && !hy_withheld_is_any(picture->view->withhold))
    remark_on_times(remarks, picture->view, main, columns);
  if (hy_plot_kind_info(picture->view->kind->plot)->columns == HY_COLUMNS_UNUSED)
    return;
  for (guint i = 1; i < picture->n_runs; i++)
    remark_on_columns(remarks, main, columns, &picture->runs[i]);
  remark_on_labels(remarks, main->arc, columns);
}

static void remark_on_sweep(GPtrArray *remarks, HySweepRuns *sweep) {
  guint done = sweep->rows->len, all = hy_sweep_count(&sweep->plan);
  if (done < all && sweep->ran_out_of_room)
    SAY(remarks, _("Memory is full after %u of %u runs. Try fewer, or shorter spans."), done, all);
  else if (done < all)
    SAY(remarks, _("Stopped after %u of %u runs"), done, all);
  g_autoptr(HySweepChart) chart = hy_sweep_chart_new(sweep);
  guint blank = hy_sweep_chart_count_blank(chart);
  if (blank > 0)
    SAY(remarks, _("%u of %u runs have no value to plot"), blank, done);
}

GStrv hy_picture_remarks(const HyPicture *picture) {
  GPtrArray *remarks = g_ptr_array_new();
  const HyView *view = picture->view;
  if (picture->n_runs > 0 && view->kind->traits & HY_VIEW_OF_ARCS)
    remark_on_arcs(remarks, picture);
  if (picture->sweep)
    remark_on_sweep(remarks, picture->sweep);
  if (picture->branches && picture->branches->excuse)
    SAY(remarks, "%s", picture->branches->excuse);
  const HyArc *arc = picture->solution ? picture->solution->arc : NULL;
  if (view->at.shown && arc && arc->n_rows > 0 && isfinite(view->at.t) &&
      view->at.t > hy_arc_t(arc, arc->n_rows - 1))
    SAY(remarks, _("The solution ends at t = %s, before the time of “at”"),
        HY_ROUNDED(hy_arc_t(arc, arc->n_rows - 1), 6));
  g_ptr_array_add(remarks, NULL);
  return (GStrv)g_ptr_array_free(remarks, FALSE);
}
