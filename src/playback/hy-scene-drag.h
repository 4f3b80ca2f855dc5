/* Dragging a shape of a scene: finds the initial values that put it under the pointer. */
#pragma once

#include "playback/hy-scene-player.h"
#include "system/hy-settings.h"

typedef struct HySceneDrag HySceneDrag;

/* Takes hold of the topmost shape at a pixel of the player's picture that moves with the initial state; NULL
 * if there is none. `inputs` are those of the player's arc. Keeps no reference to either. */
HySceneDrag *hy_scene_drag_new(HyScenePlayer *player, const HyInputs *inputs, HyHybridTime moment,
                               const HySceneStyle *style, HyPoint pixel);
void hy_scene_drag_free(HySceneDrag *drag);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HySceneDrag, hy_scene_drag_free)

/* Draw the start of the solution with this meanwhile, or the picture would slip away from under the pointer.
 */
const HySceneCamera *hy_scene_drag_camera(const HySceneDrag *drag);
/* Sets the initial values that bring the shape as near to the pixel as their ranges allow, each with no more
 * digits than a pixel tells apart. */
void hy_scene_drag_to(HySceneDrag *drag, HyPoint pixel, HySettings *settings);
