/* The typesetter's side of a display list: how large its texts are, where they stand, and drawing them. */
#pragma once

#include "plot/hy-display-list.h"
#include "type/hy-type.h"

/* For hy_plot_new(). Good for as long as the typesetter is. */
HyTextMetrics hy_typesetter_metrics(HyTypesetter *typesetter);

/* A text item, set. Good until the typesetter's next use. */
const HyBox *hy_typesetter_box(HyTypesetter *typesetter, const HyDisplayList *list, const HyItem *item);
/* Where the baseline of a text item starts. */
HyPoint hy_typesetter_origin(HyTypesetter *typesetter, const HyDisplayList *list, const HyItem *item);
/* Draws a text item with cairo's source, with its baseline starting at `origin`. */
void hy_typesetter_show(HyTypesetter *typesetter, cairo_t *cr, const HyDisplayList *list, const HyItem *item,
                        HyPoint origin);
