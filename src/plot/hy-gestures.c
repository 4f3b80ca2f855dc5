/* Pan and zoom, as changes to a view. */
#include "plot/parts/hy-scale.h"

/* In pixels: a drag that strays less than this is level, and a box thinner than this is a band. */
#define LEVEL_DRAG 14
#define THIN_BOX 8

/* Shows what now lies between two shares of an axis. */
static void show_shares(const HyAxis *axis, double low, double high, HyViewport *view) {
  HyScale scale = hy_scale_for_axis(axis);
  HyRange range = {hy_scale_value(&scale, low), hy_scale_value(&scale, high)};
  if (range.low < range.high)
    hy_viewport_set_range(view, axis->id, hy_range_make_drawable(range, axis->log));
}

/* Over the ticks of one axis of a 2D panel, a gesture leaves the other alone. */
static gboolean acts_on(const HyPanel *panel, HyPoint pixel, guint axis) {
  if (panel->n_axes == 3)
    return TRUE;
  if (pixel.x < panel->area.x)
    return axis == 1;
  return axis == 0 || pixel.y <= panel->area.y + panel->area.height;
}

/* An axis of values that is fitted to whatever stretch of time is shown. */
static gboolean follows_time(const HyPanel *panel, HyPoint pixel, guint axis, const HyViewport *view) {
  gboolean against_time = panel->axes[0].id == HY_AXIS_T || panel->axes[0].id == HY_AXIS_J;
  return against_time && panel->n_axes == 2 && axis == 1 && acts_on(panel, pixel, 0) &&
         !hy_viewport_get_axis(view, panel->axes[axis].id).fixed;
}

void hy_plot_pan(const HyPlot *plot, HyPoint start, double dx, double dy, HyViewport *view) {
  const HyPanel *panel = hy_plot_panel_at(plot, start);
  if (!panel)
    return;
  double move[3];
  hy_panel_unproject(panel, (HyPoint){dx, dy}, move);
  gboolean is_level = fabs(dy) < MAX(LEVEL_DRAG, 0.3 * fabs(dx));
  for (guint i = 0; i < MIN(panel->n_axes, 3); i++) {
    if (acts_on(panel, start, i) && !(is_level && follows_time(panel, start, i, view)))
      show_shares(&panel->axes[i], -move[i], 1 - move[i], view);
  }
}

/* In 3D a pixel is a whole line through the box: take the point of it that is on the arc, if any is. */
static void find_focus(const HyPlot *plot, const HyPanel *panel, HyPoint pixel, double shares[3]) {
  hy_panel_shares_at(panel, pixel, shares);
  HyPick pick;
  if (panel->kind == HY_PLOT_HYBRID && hy_plot_pick(plot, pixel, 40, &pick)) {
    HyScale t = hy_scale_for_axis(&panel->axes[0]), j = hy_scale_for_axis(&panel->axes[1]);
    shares[0] = hy_scale_share(&t, pick.t);
    shares[1] = hy_scale_share(&j, pick.j);
    HyPoint foot = hy_panel_project(panel, (const double[]){shares[0], shares[1], 0});
    if (panel->edges[2].y < -1)
      shares[2] = (pick.pixel.y - foot.y) / panel->edges[2].y;
  }
  for (guint i = 0; i < 3; i++)
    shares[i] = CLAMP(shares[i], 0, 1);
}

static void zoom_about(const HyAxis *axis, double focus, double factor, HyViewport *view) {
  show_shares(axis, focus - focus / factor, focus + (1 - focus) / factor, view);
}

void hy_plot_zoom(const HyPlot *plot, HyPoint pixel, double factor, HyViewport *view) {
  const HyPanel *panel = hy_plot_panel_at(plot, pixel);
  if (!panel || !(factor > 0))
    return;
  double focus[3];
  find_focus(plot, panel, pixel, focus);
  for (guint i = 0; i < MIN(panel->n_axes, 3); i++) {
    if (acts_on(panel, pixel, i) && !follows_time(panel, pixel, i, view))
      zoom_about(&panel->axes[i], focus[i], factor, view);
    else if (panel->is_equal)
      zoom_about(&panel->axes[i], 0.5, factor, view);
  }
}

/* Shows all of the box, with each axis magnified alike. */
static void zoom_box_evenly(const HyPlot *plot, const HyPanel *panel, HyPoint start, HyPoint end,
                            HyViewport *view) {
  double part = MAX(fabs(end.x - start.x) / panel->area.width, fabs(end.y - start.y) / panel->area.height);
  double focus[3];
  find_focus(plot, panel, hy_point_between(start, end, 0.5), focus);
  for (guint i = 0; i < MIN(panel->n_axes, 3); i++)
    show_shares(&panel->axes[i], focus[i] - part / 2, focus[i] + part / 2, view);
}

void hy_plot_zoom_box(const HyPlot *plot, HyPoint start, HyPoint end, HyViewport *view) {
  const HyPanel *panel = hy_plot_panel_at(plot, start);
  const double sides[] = {fabs(end.x - start.x), fabs(end.y - start.y)};
  if (!panel || MAX(sides[0], sides[1]) < THIN_BOX)
    return;
  if (panel->n_axes == 3 || panel->is_equal) {
    zoom_box_evenly(plot, panel, start, end, view);
    return;
  }
  double a[3], b[3];
  hy_panel_shares_at(panel, start, a);
  hy_panel_shares_at(panel, end, b);
  for (guint i = 0; i < 2; i++) {
    if (sides[i] >= THIN_BOX && acts_on(panel, start, i))
      show_shares(&panel->axes[i], MAX(MIN(a[i], b[i]), 0), MIN(MAX(a[i], b[i]), 1), view);
  }
}
