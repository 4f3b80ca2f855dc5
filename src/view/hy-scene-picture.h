/* The model's scene as a kind of view. */
#pragma once

#include "playback/hy-scene-player.h"
#include "view/hy-picture.h"

/* Of a solution that has a scene and rows. Neither its trails nor its frame tell what is withheld. */
HyScenePlayer *hy_scene_player_of_solution(const HySolution *solution, HyWithheld withheld);
/* NULL if the model has no scene. The caller frees it. */
HyScenePlayer *hy_scene_picture_new_player(const HyPicture *picture, GError **error);
/* The height that a title, which may be NULL, takes from a picture. Draw the scene that much lower in height,
 * and then add the title above it. */
double hy_scene_title_room(const char *title, const HySceneStyle *style, HyTextMetrics metrics);
void hy_scene_title_add(HyDisplayList *list, const char *title, double room, const HySceneStyle *style,
                        HyTextMetrics metrics);
/* At the sheet's playhead, or else at the view's `at`. The caller frees it. */
HyDisplayList *hy_scene_picture_play(HyScenePlayer *player, const HyView *view, const HyFigure *sheet);
/* As a HyViewKind's `draw`. */
HyDisplayList *hy_scene_picture_draw(const HyPicture *picture, const HyFigure *sheet, HyImageFormat format,
                                     GError **error);
