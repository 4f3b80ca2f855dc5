#include "view/hy-scene-picture.h"

#include <glib/gi18n-lib.h>

#include "render/hy-typesetter.h"

HyScenePlayer *hy_scene_picture_new_player(const HyPicture *picture, GError **error) {
  const HySolution *solution = picture->solution;
  if (solution && solution->model->scene && solution->arc->n_rows > 0)
    return hy_scene_player_new(solution->model, solution->inputs->parameters, solution->arc);
  hy_picture_refuse(error, _("the model has no scene; give it a “scene” block"));
  return NULL;
}

HyDisplayList *hy_scene_picture_play(HyScenePlayer *player, const HyView *view, const HyFigure *sheet) {
  HySceneStyle style = {sheet->width, sheet->height,    sheet->scale,      sheet->theme,
                        sheet->font,  sheet->font_size, sheet->line_scale, sheet->greyscale};
  HyInstant at = sheet->playhead.shown ? sheet->playhead : view->at;
  g_autoptr(HyTypesetter) typesetter = hy_typesetter_new();
  return hy_scene_player_draw(player, (HyHybridTime){at.shown ? at.t : -INFINITY, at.j}, &style,
                              hy_typesetter_metrics(typesetter));
}

HyDisplayList *hy_scene_picture_draw(const HyPicture *picture, const HyFigure *sheet, HyImageFormat format,
                                     GError **error) {
  g_autoptr(HyScenePlayer) player = hy_scene_picture_new_player(picture, error);
  return player ? hy_scene_picture_play(player, picture->view, sheet) : NULL;
}
