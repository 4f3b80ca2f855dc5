/* Paints the frames of a model's scene with cairo. */
#pragma once

#include <pango/pangocairo.h>

#include "model/hy-scene.h"
#include "plot/hy-geometry.h"

typedef struct {
  HyRange x, y;
} HySceneLimits;

/* Widens `limits` to hold the frame's shapes. */
void hy_scene_limits_include(HySceneLimits *limits, const HySceneFrame *frame);

typedef struct {
  double width, height;
  gboolean is_dark;
  double line_width;
  PangoLayout *layout; /* with the font of text of the usual size */
} HySceneCanvas;

/* As large as fits, and centred. `limits` serve where the frame has none of its own. */
void hy_scene_paint(cairo_t *cr, const HySceneFrame *frame, HySceneLimits limits,
                    const HySceneCanvas *canvas);
