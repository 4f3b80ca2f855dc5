/* What part of the data a figure shows. A plain value that may be copied; all zero fits everything. */
#pragma once

#include "plot/hy-geometry.h"

/* What an axis measures: one of these, or, from 0 up, a column of the first trace. Panels that measure the
 * same thing move together. */
typedef int HyAxisId;
enum {
  HY_AXIS_T = -1,
  HY_AXIS_J = -2,
  HY_AXIS_OVERLAY = -3,     /* the values of overlaid columns */
  HY_AXIS_FLOW_LENGTH = -4, /* always logarithmic */
  HY_AXIS_CHART_X = -5,     /* of a chart or a heat map */
  HY_AXIS_CHART_Y = -6,
};

typedef struct {
  HyAxisId id;
  gboolean log;
  /* Otherwise the range is fitted to the data: to the part of it that fixed ranges of t and j leave. */
  gboolean fixed;
  HyRange range;
} HyAxisView;

/* In degrees. The projection is parallel, with the third axis upright. */
typedef struct {
  double azimuth, elevation;
} HyCamera;

/* The directions that have names: the usual one, and those from which the 3D arc reads as a flat plot. */
typedef enum {
  HY_CAMERA_OBLIQUE,
  HY_CAMERA_FLOWS,
  HY_CAMERA_JUMPS,
  HY_CAMERA_DOMAIN,
  HY_N_CAMERAS,
} HyCameraName;

extern const char *const hy_camera_words[HY_N_CAMERAS + 1]; /* ends in NULL */
HyCamera hy_camera_named(HyCameraName name);
/* In degrees: how far it is from one to the other. */
double hy_camera_distance(HyCamera from, HyCamera to);
/* This share of the shorter way round. */
HyCamera hy_camera_between(HyCamera from, HyCamera to, double share);

#define HY_VIEWPORT_MAX_AXES 32

typedef struct {
  HyAxisView axes[HY_VIEWPORT_MAX_AXES];
  guint n_axes;
  gboolean has_camera;
  HyCamera camera;
} HyViewport;

HyAxisView hy_viewport_get_axis(const HyViewport *view, HyAxisId id);
/* Fixes the range. One that is empty or not finite is ignored. */
void hy_viewport_set_range(HyViewport *view, HyAxisId id, HyRange range);
void hy_viewport_set_log(HyViewport *view, HyAxisId id, gboolean log);

/* Lets all ranges follow the data again. Log axes and the camera stay. */
void hy_viewport_fit(HyViewport *view);

HyCamera hy_viewport_get_camera(const HyViewport *view);
/* Turns the camera as a drag by so many pixels does. */
void hy_viewport_orbit(HyViewport *view, double dx, double dy);
/* Shows the time before a Zeno time, 10^-decades of that since `start`. */
void hy_viewport_close_in(HyViewport *view, double start, double zeno_time, double decades);
