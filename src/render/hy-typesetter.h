/* Sets the text of plots with Pango, and remembers what it has set. Keep one for as long as there are frames
 * to draw. It stays on the thread that made it. */
#pragma once

#include <cairo.h>

#include "plot/hy-display-list.h"

typedef struct HyTypesetter HyTypesetter;

HyTypesetter *hy_typesetter_new(void);
void hy_typesetter_free(HyTypesetter *typesetter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyTypesetter, hy_typesetter_free)

/* For hy_plot_new(). Good for as long as the typesetter is. */
HyTextMetrics hy_typesetter_metrics(HyTypesetter *typesetter);

/* Where the baseline of a text item starts. */
HyPoint hy_typesetter_origin(HyTypesetter *typesetter, const HyDisplayList *list, const HyItem *item);
/* Draws a text item with cairo's source, with its baseline starting at `origin`. */
void hy_typesetter_show(HyTypesetter *typesetter, cairo_t *cr, const HyItem *item, HyPoint origin);
