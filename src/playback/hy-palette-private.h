/* Chooses the few colours that stand for all those of a picture. Colours are 0xRRGGBB. */
#pragma once

#include <glib.h>

typedef struct HyPalette HyPalette;

HyPalette *hy_palette_new(void);
void hy_palette_free(HyPalette *palette);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyPalette, hy_palette_free)

/* Call for each pixel of the picture. */
void hy_palette_count(HyPalette *palette, guint32 color);
/* Fills `colors`, and returns how many it took. If the picture has no more than there is room for, they are
 * exactly its own. */
guint hy_palette_choose(HyPalette *palette, guint32 *colors, guint room);
/* The number of the chosen colour that stands for one that was counted. */
guint hy_palette_find(HyPalette *palette, guint32 color);
