#include "view/hy-equations-picture.h"

#include "equations/hy-equations.h"

static GPtrArray *lines_of(const HyPicture *picture) {
  g_assert(picture->solution != NULL);
  return hy_equations_of_page(picture->solution->model, picture->solution->inputs);
}

HyDisplayList *hy_equations_picture_draw(const HyPicture *picture, const HyFigure *sheet,
                                         HyImageFormat format, GError **error) {
  g_autoptr(GPtrArray) lines = lines_of(picture);
  HyEquationsStyle style = {sheet->theme, sheet->font, sheet->font_size, .scale = sheet->scale};
  g_autoptr(HyDisplayList) list = hy_equations_draw(lines, style);
  style.width = sheet->width;
  return list->width <= sheet->width ? g_steal_pointer(&list) : hy_equations_draw(lines, style);
}

char *hy_equations_picture_write_latex(const HyPicture *picture) {
  g_autoptr(GPtrArray) lines = lines_of(picture);
  return hy_equations_to_latex(lines);
}
