/* A picture that moves with the solution. The y axis points up, and both axes have the same scale.
 *
 *     scene
 *         axis([-1, 1, 0, 10])                                 % left, right, bottom, top
 *         line([-1, 1], [0, 0], width = 3)                     % through the points; fill = true closes it
 *         rectangle(x, y, width, height, fill = false)         % from its lower left corner
 *         for k = 1:n
 *             circle(k, h(k), 0.1, color = 'red', opacity = 0.5) when h(k) > 0
 *         end
 *         arrow(1, h(1), 0, v(1) / 10)                         % from a point, by a vector
 *         trail(1, h(1), past = 2)                             % where the point has been
 *         text(0, 9, '$h_1$ = %.2f m', h(1))                   % centred
 *     end
 */
#pragma once

#include "model/hy-model.h"

typedef enum {
  HY_SHAPE_CIRCLE,
  HY_SHAPE_LINE,
  HY_SHAPE_RECTANGLE,
  HY_SHAPE_TEXT,
  HY_SHAPE_ARROW,
  HY_SHAPE_TRAIL,
} HyShapeKind;

/* A named colour is left to the painter, so that it can suit a light or a dark background. */
typedef enum {
  HY_SHAPE_COLOR_INK, /* that of text: the default */
  HY_SHAPE_COLOR_GRAY,
  HY_SHAPE_COLOR_BLUE,
  HY_SHAPE_COLOR_RED,
  HY_SHAPE_COLOR_GREEN,
  HY_SHAPE_COLOR_ORANGE,
  HY_SHAPE_COLOR_YELLOW,
  HY_SHAPE_COLOR_PURPLE,
  HY_SHAPE_COLOR_BROWN,
  HY_SHAPE_COLOR_RGB,
} HyShapeColor;

/* All its numbers are finite. */
typedef struct {
  HyShapeKind kind;
  /* A circle's centre, a line's points, a rectangle's lower left and upper right corners, a text's place,
   * an arrow's tail and tip, or the point that leaves a trail. */
  const double *x, *y;
  guint n_points;
  double radius;
  const char *text; /* in the notation of labels */
  HyShapeColor color;
  double rgb[3], opacity; /* from 0 to 1 */
  double width;           /* of lines, or the size of text, as a multiple of the usual one */
  gboolean is_filled, is_dashed;
  gboolean is_fitted;         /* a picture with no limits of its own makes room for it */
  double align;               /* the share of a text that is to the left of its place */
  double past, future, drift; /* of a trail: its lengths in t, and its speed to the right */
  guint id;                   /* the same in every frame */
} HyShape;

typedef struct {
  const HyShape *shapes; /* those that are visible, from the back to the front */
  guint n_shapes;
  gboolean has_limits;
  double left, right, bottom, top;
} HySceneFrame;

/* A scene with values for its parameters. For one thread at a time. */
typedef struct HyBoundScene HyBoundScene;

/* The model must have a scene. Keeps a reference to the model, and reads `parameters` at once. */
HyBoundScene *hy_scene_bind(HyModel *model, const double *parameters);
void hy_bound_scene_free(HyBoundScene *bound);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyBoundScene, hy_bound_scene_free)

/* The frame is good until the next call. */
const HySceneFrame *hy_bound_scene_frame(HyBoundScene *bound, double t, double j, const double *x);
/* Where a shape's points are at another point of the solution, and whether it is drawn there. They are good
 * until the next call, which leaves the frame alone. */
gboolean hy_bound_scene_locate(HyBoundScene *bound, guint id, double t, double j, const double *state,
                               const double **x, const double **y);
