/* Draws a model's scene at any point of an arc, as a display list. */
#pragma once

#include "arc/hy-arc.h"
#include "model/hy-scene.h"
#include "plot/hy-display-list.h"

/* For one thread at a time. */
typedef struct HyScenePlayer HyScenePlayer;

/* The model must have a scene, and the arc its states and at least one row. Keeps references to both, and
 * reads `parameters` at once. */
HyScenePlayer *hy_scene_player_new(HyModel *model, const double *parameters, HyArc *arc);
void hy_scene_player_free(HyScenePlayer *player);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyScenePlayer, hy_scene_player_free)

/* The width over the height at which the scene fills its picture, held between 1/3 and 3. */
double hy_scene_player_aspect(const HyScenePlayer *player);

/* Borrowed. */
HyModel *hy_scene_player_model(const HyScenePlayer *player);
HyHybridTime hy_scene_player_start(const HyScenePlayer *player);
/* The shapes at the point of the arc that is nearest to `moment`, until the player is next used. */
const HySceneFrame *hy_scene_player_frame(HyScenePlayer *player, HyHybridTime moment);

typedef struct {
  HyPoint center; /* of the picture, in the scene's coordinates */
  double zoom;    /* pixels for each of its units */
} HySceneCamera;

/* The members mean what those of HyFigure do, and zero is a good default for all but the size. */
typedef struct {
  double width, height, scale;
  HyThemeKind theme;
  const char *font;
  double font_size, line_scale;
  gboolean greyscale;
  gboolean bare;               /* without text */
  const HySceneCamera *camera; /* or NULL: the scene's own */
} HySceneStyle;

HySceneCamera hy_scene_player_camera(HyScenePlayer *player, HyHybridTime moment, const HySceneStyle *style);

/* The scene, centred and as large as fits, at the point of the arc that is nearest to `moment`: a t of
 * -INFINITY is the start. Its polygons may be concave, which OpenGL does not fill. The caller frees it. */
HyDisplayList *hy_scene_player_draw(HyScenePlayer *player, HyHybridTime moment, const HySceneStyle *style,
                                    HyTextMetrics metrics);
