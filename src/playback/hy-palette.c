/* A plot is a few flat colours that cover nearly all of it, and thousands of rare blends along its edges. A
 * method that averages, such as median cut, tints the flat ones: white paper turns grey, and flickers from
 * frame to frame. So the palette is picked from the picture's own colours, one at a time. The next is the one
 * that is worst served so far, by its number of pixels times its squared distance from the nearest entry.
 * That takes the flat colours first, exactly, and then spreads the rest along the blends. */
#include "playback/hy-palette-private.h"

typedef struct {
  guint32 color, n_pixels;
  guint32 nearest, distance; /* the entry that stands for it so far */
} Tally;

struct HyPalette {
  GArray *tallies;
  GHashTable *places; /* from a colour to its index in `tallies` */
  guint last;         /* the one that was asked for last, as it usually is again */
};

HyPalette *hy_palette_new(void) {
  HyPalette *palette = g_new(HyPalette, 1);
  *palette = (HyPalette){g_array_new(FALSE, FALSE, sizeof(Tally)), g_hash_table_new(NULL, NULL)};
  return palette;
}

void hy_palette_free(HyPalette *palette) {
  g_array_unref(palette->tallies);
  g_hash_table_unref(palette->places);
  g_free(palette);
}

static Tally *tally_of(HyPalette *palette, guint32 color) {
  GArray *tallies = palette->tallies;
  if (tallies->len == 0 || g_array_index(tallies, Tally, palette->last).color != color) {
    gpointer place;
    if (!g_hash_table_lookup_extended(palette->places, GUINT_TO_POINTER(color), NULL, &place)) {
      place = GUINT_TO_POINTER(tallies->len);
      g_hash_table_insert(palette->places, GUINT_TO_POINTER(color), place);
      Tally tally = {.color = color, .distance = G_MAXUINT32};
      g_array_append_val(tallies, tally);
    }
    palette->last = GPOINTER_TO_UINT(place);
  }
  return &g_array_index(tallies, Tally, palette->last);
}

void hy_palette_count(HyPalette *palette, guint32 color) {
  tally_of(palette, color)->n_pixels++;
}

/* Squared, and weighted roughly as the eye does. */
static guint32 distance_between(guint32 a, guint32 b) {
  int red = (int)(a >> 16) - (int)(b >> 16), green = (int)(a >> 8 & 0xff) - (int)(b >> 8 & 0xff),
      blue = (int)(a & 0xff) - (int)(b & 0xff);
  return 3 * red * red + 4 * green * green + 2 * blue * blue;
}

guint hy_palette_choose(HyPalette *palette, guint32 *colors, guint room) {
  for (guint count = 0;; count++) {
    guint64 worst = 0;
    guint32 next = 0;
    for (guint i = 0; i < palette->tallies->len; i++) {
      Tally *tally = &g_array_index(palette->tallies, Tally, i);
      guint32 distance = count > 0 ? distance_between(tally->color, colors[count - 1]) : G_MAXUINT32;
      if (distance < tally->distance) {
        tally->distance = distance;
        tally->nearest = count - 1;
      }
      guint64 harm = (guint64)tally->n_pixels * tally->distance;
      if (harm > worst) {
        worst = harm;
        next = tally->color;
      }
    }
    if (worst == 0 || count == room)
      return count;
    colors[count] = next;
  }
}

guint hy_palette_find(HyPalette *palette, guint32 color) {
  return tally_of(palette, color)->nearest;
}
