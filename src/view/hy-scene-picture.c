#include "view/hy-scene-picture.h"

#include <glib/gi18n-lib.h>

#include "render/hy-typesetter.h"
#include "view/hy-view-kinds.h"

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
  HyTextMetrics metrics = hy_typesetter_metrics(typesetter);
  /* Beside the plots of a movie, those have the title. */
  gboolean has_title = view->title && *view->title &&
                       (view->movie != HY_MOVIE_OF_BOTH || !sheet->playhead.shown ||
                        view->kind->draw == hy_scene_picture_draw);
  double em = sheet->font_size > 0 ? sheet->font_size : HY_DEFAULT_FONT_SIZE;
  HyTextStyle type = {hy_theme_get(sheet->theme)->text, 1.12 * em, 0.5, 0.5, .bold = TRUE};
  HyTextExtents box = hy_text_measure(metrics, sheet->font, has_title ? view->title : "", type);
  double room = has_title ? round(MIN(box.ascent + box.descent + 0.8 * em, sheet->height / 2)) : 0;
  style.height -= room;
  HyDisplayList *list =
      hy_scene_player_draw(player, (HyHybridTime){at.shown ? at.t : -INFINITY, at.j}, &style, metrics);
  if (has_title) {
    hy_display_list_add_headroom(list, room);
    type.size *= MIN(0.96 * list->width / box.width, 1);
    hy_display_list_add_text(list, (HyPoint){list->width / 2, room / 2 + 0.2 * em}, view->title, type);
  }
  return list;
}

HyDisplayList *hy_scene_picture_draw(const HyPicture *picture, const HyFigure *sheet, HyImageFormat format,
                                     GError **error) {
  g_autoptr(HyScenePlayer) player = hy_scene_picture_new_player(picture, error);
  return player ? hy_scene_picture_play(player, picture->view, sheet) : NULL;
}
