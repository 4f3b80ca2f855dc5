#include "view/hy-axis-keys.h"

#include "base/hy-number.h"
#include "view/hy-key-text.h"

/* Leaves room in a viewport for the axes that are not columns. */
#define MAX_COLUMN_AXES (HY_VIEWPORT_MAX_AXES - 6)
#define MAX_LIMIT_KEYS 5

/* The axes whose limits one key holds. */
typedef struct {
  const char *key;
  gsize offset; /* of its ranges in a HyView */
  HyAxisId ids[MAX_COLUMN_AXES];
  guint count;
} Limits;

#define KEY(name) #name, offsetof(HyView, name)

static gboolean has_time_axes(const HyFigure *figure) {
  return figure->kind != HY_PLOT_PHASE || figure->n_columns == 1;
}

static guint list_limits(const HyFigure *figure, Limits limits[MAX_LIMIT_KEYS]) {
  limits[0] = figure->kind == HY_PLOT_PHASE ? (Limits){KEY(phaselim)} : (Limits){KEY(ylim)};
  limits[0].count = MIN(figure->n_columns, MAX_COLUMN_AXES);
  for (guint i = 0; i < limits[0].count; i++)
    limits[0].ids[i] = (HyAxisId)figure->columns[i];
  if (!has_time_axes(figure))
    return 1;
  limits[1] = (Limits){KEY(tlim), {HY_AXIS_T}, 1};
  limits[2] = (Limits){KEY(jlim), {HY_AXIS_J}, 1};
  limits[3] = (Limits){KEY(overlaylim), {HY_AXIS_OVERLAY}, 1};
  limits[4] = (Limits){KEY(lengthlim), {HY_AXIS_FLOW_LENGTH}, 1};
  return MAX_LIMIT_KEYS;
}

static void read_log_axes(const HyView *view, const HyDerived *main, HyFigure *figure) {
  gboolean has_t = has_time_axes(figure);
  if (view->logx)
    hy_viewport_set_log(&figure->view, has_t ? HY_AXIS_T : (HyAxisId)figure->columns[0], TRUE);
  g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(guint));
  if (view->logy)
    g_array_append_vals(columns, figure->columns + !has_t, figure->n_columns - !has_t);
  for (guint i = 0; view->log[i]; i++) {
    if (g_str_equal(view->log[i], "t"))
      hy_viewport_set_log(&figure->view, HY_AXIS_T, TRUE);
    else
      hy_derived_find(main, view->log[i], columns);
  }
  if (view->logy || (view->overlay && columns->len > 0))
    hy_viewport_set_log(&figure->view, HY_AXIS_OVERLAY, TRUE);
  for (guint i = 0; i < MIN(columns->len, MAX_COLUMN_AXES); i++)
    hy_viewport_set_log(&figure->view, (HyAxisId)g_array_index(columns, guint, i), TRUE);
}

void hy_axis_keys_read(const HyView *view, const HyDerived *main, HyFigure *figure) {
  HyViewport *viewport = &figure->view;
  read_log_axes(view, main, figure);

  Limits limits[MAX_LIMIT_KEYS];
  guint n_limits = list_limits(figure, limits);
  for (guint k = 0; k < n_limits; k++) {
    const GArray *ranges = G_STRUCT_MEMBER(const GArray *, view, limits[k].offset);
    for (guint i = 0; i < MIN(limits[k].count, ranges->len); i++)
      hy_viewport_set_range(viewport, limits[k].ids[i], g_array_index(ranges, HyRange, i));
  }

  const HyArc *arc = main->arc;
  if (has_time_axes(figure) && view->zoom > 0 && arc->zeno.kind == HY_ZENO_ACCUMULATION && arc->n_rows > 0)
    hy_viewport_close_in(viewport, hy_arc_t(arc, 0), arc->zeno.time, view->zoom);

  viewport->has_camera = !isnan(view->camera.azimuth);
  if (viewport->has_camera)
    viewport->camera = view->camera;
}

static gboolean same_limits(HyAxisView a, HyAxisView b) {
  return a.fixed == b.fixed && (!a.fixed || (a.range.low == b.range.low && a.range.high == b.range.high));
}

static void write_limits(const Limits *limits, const HyViewport *before, const HyViewport *after,
                         HyKeySetter set, gpointer data) {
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
    set(data, "zoom", NULL);
  g_autofree char *text = hy_limits_format(ranges, limits->count);
  set(data, limits->key, text);
}

void hy_axis_keys_write(const HyFigure *figure, const HyViewport *after, HyKeySetter set, gpointer data) {
  /* Setting a key may change what the figure points to, so it is read first. */
  Limits limits[MAX_LIMIT_KEYS];
  guint n_limits = list_limits(figure, limits);
  for (guint k = 0; k < n_limits; k++)
    write_limits(&limits[k], &figure->view, after, set, data);

  const HyViewport *before = &figure->view;
  g_autofree char *camera = g_strdup_printf("[%s, %s]", HY_ROUNDED(after->camera.azimuth, 5),
                                            HY_ROUNDED(after->camera.elevation, 5));
  if (after->has_camera != before->has_camera || after->camera.azimuth != before->camera.azimuth ||
      after->camera.elevation != before->camera.elevation)
    set(data, "camera", after->has_camera ? camera : NULL);
}
