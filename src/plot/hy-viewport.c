#include "plot/hy-viewport.h"

#include <string.h>

#define DEGREES_PER_PIXEL 0.4

const char *const hy_camera_words[HY_N_CAMERAS + 1] = {[HY_CAMERA_OBLIQUE] = "oblique",
                                                       [HY_CAMERA_FLOWS] = "flows",
                                                       [HY_CAMERA_JUMPS] = "jumps",
                                                       [HY_CAMERA_DOMAIN] = "domain"};

HyCamera hy_camera_named(HyCameraName name) {
  static const HyCamera cameras[HY_N_CAMERAS] = {
      /* From here t and j both run to the right, so that a solution does not hide behind itself. */
      [HY_CAMERA_OBLIQUE] = {27, 28},
      [HY_CAMERA_FLOWS] = {0, 0},
      [HY_CAMERA_JUMPS] = {90, 0},
      [HY_CAMERA_DOMAIN] = {0, 90},
  };
  return cameras[name];
}

double hy_camera_distance(HyCamera from, HyCamera to) {
  return hypot(remainder(to.azimuth - from.azimuth, 360), to.elevation - from.elevation);
}

HyCamera hy_camera_between(HyCamera from, HyCamera to, double share) {
  return (HyCamera){from.azimuth + share * remainder(to.azimuth - from.azimuth, 360),
                    from.elevation + share * (to.elevation - from.elevation)};
}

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
  return usable ? (HyCamera){view->camera.azimuth, CLAMP(view->camera.elevation, -90, 90)}
                : hy_camera_named(HY_CAMERA_OBLIQUE);
}

void hy_viewport_orbit(HyViewport *view, double dx, double dy) {
  HyCamera camera = hy_viewport_get_camera(view);
  view->camera.azimuth = remainder(camera.azimuth - DEGREES_PER_PIXEL * dx, 360);
  view->camera.elevation = CLAMP(camera.elevation + DEGREES_PER_PIXEL * dy, -90, 90);
  view->has_camera = TRUE;
}

void hy_viewport_close_in(HyViewport *view, double start, double zeno_time, double decades) {
  double span = (zeno_time - start) * pow(10, -decades);
  hy_viewport_set_range(view, HY_AXIS_T, (HyRange){zeno_time - span, zeno_time + 0.1 * span});
}
