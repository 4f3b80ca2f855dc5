/* A compiled scene. Private to this folder. */
#pragma once

#include "model/hy-scene.h"

/* The results of the formula that each drawing starts with. Its x and its y follow, and then a
 * text's numbers or a trail's traits. */
typedef enum {
  HY_TRAIT_VISIBLE,
  HY_TRAIT_OPACITY,
  HY_TRAIT_WIDTH,
  HY_TRAIT_FILLED,
  HY_TRAIT_DASHED,
  HY_TRAIT_FITTED,
  HY_TRAIT_RED,
  HY_TRAIT_GREEN,
  HY_TRAIT_BLUE,
  HY_TRAIT_RADIUS,
  HY_N_TRAITS,
} HyTrait;

typedef enum {
  HY_TRAIL_PAST,
  HY_TRAIL_FUTURE,
  HY_TRAIL_DRIFT,
  HY_N_TRAIL_TRAITS,
} HyTrailTrait;

typedef struct {
  gboolean is_axis; /* its two points are corners of the limits, and nothing is drawn */
  HyShapeKind kind;
  HyShapeColor color;
  guint first_result, n_points, n_numbers;
  char *format;
  double align;
} HySceneDrawing;

struct HyScene {
  GArray *drawings;   /* HySceneDrawing */
  HyFormula *formula; /* NULL if there are none */
};

/* Appends `format` with `numbers` in place of its %f, %g, %e and %d. Returns how many it has places for, or
 * -1 if it has any other. `text` may be NULL, to count only. */
int hy_scene_format(GString *text, const char *format, const double *numbers);
