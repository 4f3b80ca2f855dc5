#include "render/hy-typesetter.h"

/* In font sizes. Text that goes no deeper, as a subscript does, keeps the box and the baseline of a line. */
#define DEEPEST_IN_LINE 0.42

static HyTextExtents measure(const char *notation, const char *font, HyTextStyle style, gpointer typesetter) {
  const HyBox *box =
      hy_typesetter_set(typesetter, (HyTypeRequest){notation, font, style.bold, style.is_formula});
  double descent = box->descent > DEEPEST_IN_LINE ? box->descent : HY_TEXT_HEIGHT - HY_TEXT_ASCENT;
  return (HyTextExtents){box->width * style.size, MAX(box->ascent, HY_TEXT_ASCENT) * style.size,
                         descent * style.size};
}

HyTextMetrics hy_typesetter_metrics(HyTypesetter *typesetter) {
  return (HyTextMetrics){measure, typesetter};
}

const HyBox *hy_typesetter_box(HyTypesetter *typesetter, const HyDisplayList *list, const HyItem *item) {
  const HyTextStyle *style = &item->text.style;
  return hy_typesetter_set(typesetter,
                           (HyTypeRequest){item->text.notation, list->font, style->bold, style->is_formula});
}

HyPoint hy_typesetter_origin(HyTypesetter *typesetter, const HyDisplayList *list, const HyItem *item) {
  const HyTextStyle *style = &item->text.style;
  HyTextExtents box = measure(item->text.notation, list->font, *style, typesetter);
  HyPoint position = *hy_item_points(list, item);
  double along = -style->anchor_x * box.width;
  double down = box.ascent - style->anchor_y * (box.ascent + box.descent);
  HyPoint origin = style->upward ? (HyPoint){position.x + down, position.y - along}
                                 : (HyPoint){position.x + along, position.y + down};
  return (HyPoint){hy_display_list_snap(list, origin.x, 0), hy_display_list_snap(list, origin.y, 0)};
}

void hy_typesetter_show(HyTypesetter *typesetter, cairo_t *cr, const HyDisplayList *list, const HyItem *item,
                        HyPoint origin) {
  double size = MAX(item->text.style.size, 0.5);
  cairo_save(cr);
  cairo_translate(cr, origin.x, origin.y);
  if (item->text.style.upward)
    cairo_transform(cr, &(cairo_matrix_t){.yx = -1, .xy = 1});
  cairo_scale(cr, size, size);
  hy_box_paint(hy_typesetter_box(typesetter, list, item), cr);
  cairo_restore(cr);
}
