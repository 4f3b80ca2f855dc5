#include "app/explore/hy-axis-keys.h"

#include "app/explore/hy-view-keys.h"
#include "base/hy-number.h"

/* Leaves room in a view for the axes that are not columns. */
#define MAX_COLUMN_AXES (HY_VIEWPORT_MAX_AXES - 6)

/* The axes whose limits one key holds. */
typedef struct {
  const char *key;
  HyAxisId ids[MAX_COLUMN_AXES];
  guint count;
} Limits;

static guint list_limits(const HyFigure *figure, Limits limits[5]) {
  gboolean is_phase = figure->kind == HY_PLOT_PHASE;
  limits[0] = (Limits){is_phase ? "phaselim" : "ylim", {0}, MIN(figure->n_columns, MAX_COLUMN_AXES)};
  for (guint i = 0; i < limits[0].count; i++)
    limits[0].ids[i] = (HyAxisId)figure->columns[i];
  if (is_phase && figure->n_columns > 1)
    return 1;
  limits[1] = (Limits){"tlim", {HY_AXIS_T}, 1};
  limits[2] = (Limits){"jlim", {HY_AXIS_J}, 1};
  limits[3] = (Limits){"overlaylim", {HY_AXIS_OVERLAY}, 1};
  limits[4] = (Limits){"lengthlim", {HY_AXIS_FLOW_LENGTH}, 1};
  return 5;
}

static void read_log_axes(HyDocument *document, HyFigure *figure) {
  gboolean has_t = figure->kind != HY_PLOT_PHASE || figure->n_columns == 1;
  if (hy_key_get_flag(document, "logx", FALSE))
    hy_viewport_set_log(&figure->view, has_t ? HY_AXIS_T : (HyAxisId)figure->columns[0], TRUE);
  if (!hy_key_get_flag(document, "logy", FALSE))
    return;
  hy_viewport_set_log(&figure->view, HY_AXIS_OVERLAY, TRUE);
  for (guint i = has_t ? 0 : 1; i < MIN(figure->n_columns, MAX_COLUMN_AXES); i++)
    hy_viewport_set_log(&figure->view, (HyAxisId)figure->columns[i], TRUE);
}

void hy_axis_keys_read(HyDocument *document, HyFigure *figure) {
  HyViewport *view = &figure->view;
  read_log_axes(document, figure);

  Limits limits[5];
  guint n_limits = list_limits(figure, limits);
  for (guint k = 0; k < n_limits; k++) {
    HyRange ranges[MAX_COLUMN_AXES];
    hy_key_get_ranges(document, limits[k].key, ranges, limits[k].count);
    for (guint i = 0; i < limits[k].count; i++)
      hy_viewport_set_range(view, limits[k].ids[i], ranges[i]);
  }

  const HyArc *arc = figure->traces[0].arc;
  double decades = hy_axis_keys_get_zeno_zoom(document);
  if (n_limits > 1 && decades > 0 && arc->zeno.kind == HY_ZENO_ACCUMULATION && arc->n_rows > 0) {
    HyViewport close = {0};
    hy_viewport_close_in(&close, hy_arc_t(arc, 0), arc->zeno.time, decades);
    hy_viewport_set_range(view, HY_AXIS_T, hy_viewport_get_axis(&close, HY_AXIS_T).range);
  }

  double angles[2];
  hy_key_get_numbers(document, "camera", angles, 2);
  view->has_camera = isfinite(angles[0]) && isfinite(angles[1]);
  if (view->has_camera)
    view->camera = (HyCamera){angles[0], CLAMP(angles[1], -90, 90)};
}

static gboolean same_limits(HyAxisView a, HyAxisView b) {
  return a.fixed == b.fixed && (!a.fixed || (a.range.low == b.range.low && a.range.high == b.range.high));
}

static void write_limits(HyDocument *document, const Limits *limits, const HyViewport *before,
                         const HyViewport *after) {
  HyRange ranges[MAX_COLUMN_AXES];
  gboolean changed = FALSE;
  for (guint i = 0; i < limits->count; i++) {
    HyAxisView axis = hy_viewport_get_axis(after, limits->ids[i]);
    changed |= !same_limits(axis, hy_viewport_get_axis(before, limits->ids[i]));
    ranges[i] = axis.fixed ? axis.range : (HyRange){NAN, NAN};
  }
  if (!changed)
    return;
  if (limits->ids[0] == HY_AXIS_T)
    hy_document_set_view(document, "zoom", NULL);
  hy_key_set_ranges(document, limits->key, ranges, limits->count);
}

void hy_axis_keys_write(HyDocument *document, const HyFigure *figure, const HyViewport *view) {
  /* Setting a key may change what the figure points to, so it is read first. */
  Limits limits[5];
  guint n_limits = list_limits(figure, limits);
  for (guint k = 0; k < n_limits; k++)
    write_limits(document, &limits[k], &figure->view, view);

  g_autofree char *camera =
      g_strdup_printf("[%s, %s]", HY_ROUNDED(view->camera.azimuth, 5), HY_ROUNDED(view->camera.elevation, 5));
  hy_document_set_view(document, "camera", view->has_camera ? camera : NULL);
}

double hy_axis_keys_get_zeno_zoom(HyDocument *document) {
  g_auto(GStrv) words = hy_key_dup_list(document, "zoom");
  double decades;
  if (g_strcmp0(words[0], "zeno") != 0)
    return 0;
  return words[1] && hy_number_parse(words[1], &decades) && decades >= 0 ? MIN(decades, HY_MAX_ZENO_ZOOM) : 1;
}

void hy_axis_keys_set_zeno_zoom(HyDocument *document, double decades) {
  static const char *const limit_keys[] = {"tlim", "jlim", "ylim", "overlaylim", "lengthlim"};
  for (guint i = 0; i < G_N_ELEMENTS(limit_keys); i++)
    hy_document_set_view(document, limit_keys[i], NULL);
  g_autofree char *text = g_strdup_printf("zeno, %s", HY_ROUNDED(decades, 3));
  hy_document_set_view(document, "zoom", decades > 0 ? text : NULL);
}
