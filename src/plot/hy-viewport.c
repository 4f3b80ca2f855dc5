#include "plot/hy-viewport.h"

#include <string.h>

/* From here t and j both run to the right, so that a solution does not hide behind itself. */
static const HyCamera default_camera = {26, 22};

#define DEGREES_PER_PIXEL 0.4

static guint find_axis(const HyViewport *view, HyAxisId id) {
  guint place = 0;
  while (place < view->n_axes && view->axes[place].id != id)
    place++;
  return place;
}

HyAxisView hy_viewport_get_axis(const HyViewport *view, HyAxisId id) {
  guint place = find_axis(view, id);
  return place < view->n_axes ? view->axes[place] : (HyAxisView){.id = id};
}

static void remove_axis(HyViewport *view, guint place) {
  view->n_axes--;
  memmove(&view->axes[place], &view->axes[place + 1], (view->n_axes - place) * sizeof(HyAxisView));
  view->axes[view->n_axes] = (HyAxisView){0};
}

static void set_axis(HyViewport *view, HyAxisView axis) {
  guint place = find_axis(view, axis.id);
  if (place < view->n_axes)
    remove_axis(view, place);
  if (!axis.fixed && !axis.log)
    return;
  if (view->n_axes == HY_VIEWPORT_MAX_AXES) {
    /* Forget the column that was set longest ago. */
    for (place = 0; place + 1 < view->n_axes && view->axes[place].id < 0;)
      place++;
    remove_axis(view, place);
  }
  view->axes[view->n_axes++] = axis;
}

void hy_viewport_set_range(HyViewport *view, HyAxisId id, HyRange range) {
  if (isfinite(range.low) && isfinite(range.high) && range.low < range.high)
    set_axis(view, (HyAxisView){id, hy_viewport_get_axis(view, id).log, TRUE, range});
}

void hy_viewport_set_log(HyViewport *view, HyAxisId id, gboolean log) {
  HyAxisView axis = hy_viewport_get_axis(view, id);
  axis.log = log;
  axis.fixed = axis.fixed && (!log || axis.range.low > 0);
  set_axis(view, axis);
}

void hy_viewport_fit(HyViewport *view) {
  for (guint place = view->n_axes; place-- > 0;) {
    if (view->axes[place].log)
      view->axes[place] = (HyAxisView){view->axes[place].id, TRUE};
    else
      remove_axis(view, place);
  }
}

HyCamera hy_viewport_get_camera(const HyViewport *view) {
  gboolean usable = view->has_camera && isfinite(view->camera.azimuth) && isfinite(view->camera.elevation);
  return usable ? (HyCamera){view->camera.azimuth, CLAMP(view->camera.elevation, -90, 90)} : default_camera;
}

void hy_viewport_orbit(HyViewport *view, double dx, double dy) {
  HyCamera camera = hy_viewport_get_camera(view);
  view->camera.azimuth = remainder(camera.azimuth - DEGREES_PER_PIXEL * dx, 360);
  view->camera.elevation = CLAMP(camera.elevation + DEGREES_PER_PIXEL * dy, -90, 90);
  view->has_camera = TRUE;
}

void hy_viewport_close_in(HyViewport *view, double start, double zeno_time, double decades) {
  double span = (zeno_time - start) * pow(10, -decades);
  hy_viewport_fit(view);
  hy_viewport_set_range(view, HY_AXIS_T, (HyRange){zeno_time - span, zeno_time + 0.1 * span});
}
