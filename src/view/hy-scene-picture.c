#include "view/hy-scene-picture.h"

#include <glib/gi18n-lib.h>

#include "render/hy-typesetter.h"
#include "view/hy-view-kinds.h"

#define TITLE_SIZE 1.12

HyScenePlayer *hy_scene_player_of_solution(const HySolution *solution, HyWithheld withheld) {
  g_autoptr(HyArc) part = hy_arc_withhold(solution->arc, withheld, NULL);
  return hy_scene_player_new(solution->model, solution->inputs->parameters, part ? part : solution->arc);
}

HyScenePlayer *hy_scene_picture_new_player(const HyPicture *picture, GError **error) {
  const HySolution *solution = picture->solution;
  if (solution && solution->model->scene && solution->arc->n_rows > 0)
    return hy_scene_player_of_solution(solution, picture->view->withhold);
  hy_picture_refuse(error, _("the model has no scene; give it a “scene” block"));
  return NULL;
}

static HyTextStyle title_style(const HySceneStyle *style) {
  double em = style->font_size > 0 ? style->font_size : HY_DEFAULT_FONT_SIZE;
  return (HyTextStyle){hy_theme_get(style->theme)->text, TITLE_SIZE * em, 0.5, 0.5, .bold = TRUE};
}

double hy_scene_title_room(const char *title, const HySceneStyle *style, HyTextMetrics metrics) {
  if (!title || !*title)
    return 0;
  HyTextStyle type = title_style(style);
  HyTextExtents box = hy_text_measure(metrics, style->font, title, type);
  return round(MIN(box.ascent + box.descent + 0.8 * type.size / TITLE_SIZE, style->height / 2));
}

void hy_scene_title_add(HyDisplayList *list, const char *title, double room, const HySceneStyle *style,
                        HyTextMetrics metrics) {
  if (room == 0)
    return;
  HyTextStyle type = title_style(style);
  HyPoint middle = {list->width / 2, room / 2 + 0.2 * type.size / TITLE_SIZE};
  type.size *= MIN(0.96 * list->width / hy_text_measure(metrics, style->font, title, type).width, 1);
  list->height += room;
  hy_display_list_shift(list, 0, room);
  hy_display_list_set_clip(list, NULL);
  hy_display_list_add_text(list, middle, title, type);
}

HyDisplayList *hy_scene_picture_play(HyScenePlayer *player, const HyView *view, const HyFigure *sheet) {
  HySceneStyle style = {sheet->width, sheet->height,    sheet->scale,      sheet->theme,
                        sheet->font,  sheet->font_size, sheet->line_scale, sheet->greyscale};
  HyInstant at = sheet->playhead.shown ? sheet->playhead : view->at;
  g_autoptr(HyTypesetter) typesetter = hy_typesetter_new();
  HyTextMetrics metrics = hy_typesetter_metrics(typesetter);
  /* Beside the plots of a movie, those have the title. */
  gboolean has_title =
      view->movie != HY_MOVIE_OF_BOTH || !sheet->playhead.shown || view->kind->draw == hy_scene_picture_draw;
  double room = hy_scene_title_room(has_title ? view->title : NULL, &style, metrics);
  style.height -= room;
  HyDisplayList *list =
      hy_scene_player_draw(player, (HyHybridTime){at.shown ? at.t : -INFINITY, at.j}, &style, metrics);
  hy_scene_title_add(list, view->title, room, &style, metrics);
  return list;
}

HyDisplayList *hy_scene_picture_draw(const HyPicture *picture, const HyFigure *sheet, HyImageFormat format,
                                     GError **error) {
  g_autoptr(HyScenePlayer) player = hy_scene_picture_new_player(picture, error);
  return player ? hy_scene_picture_play(player, picture->view, sheet) : NULL;
}
