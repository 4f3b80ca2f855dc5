#include "plot/parts/hy-dots.h"

/* More places than this are shaded by pixel. */
#define MAX_DISCS 6000
/* So few shades keep the runs of one colour long, and a vector file small. */
#define SHADES 4
/* In square pixels. A panel as small as a journal's column is shaded more finely, where that can be seen. */
#define SMALL_PANEL 1e5

struct HyDots {
  const HySheet *sheet;
  const HyFrame *frame;
  HyMarker shape;
  HyColor color;
  guint columns, rows;
  guint8 *counts;  /* for each pixel */
  GArray *places;  /* HyPoint: the first in each pixel, until there are too many */
  gsize n_covered; /* pixels */
  gsize n_counted;
};

HyDots *hy_dots_new(const HySheet *sheet, const HyFrame *frame, HyMarker shape, HyColor color) {
  HyDots *dots = g_new(HyDots, 1);
  HyRect area = frame->panel.area;
  double density = area.width * area.height <= SMALL_PANEL ? hy_mask_density_for(sheet->list) : 1;
  guint columns = (guint)(density * area.width), rows = (guint)(density * area.height);
  *dots = (HyDots){sheet,
                   frame,
                   shape,
                   color,
                   columns,
                   rows,
                   g_new0(guint8, (gsize)columns * rows),
                   g_array_new(FALSE, FALSE, sizeof(HyPoint))};
  return dots;
}

void hy_dots_add(HyDots *dots, HyPoint values) {
  const HyFrame *frame = dots->frame;
  const double shares[3] = {hy_scale_share(&frame->scales[0], values.x),
                            hy_scale_share(&frame->scales[1], values.y)};
  if (!hy_shares_are_inside(shares))
    return;
  guint column = (guint)CLAMP(shares[0] * dots->columns, 0, dots->columns - 1);
  guint row = (guint)CLAMP((1 - shares[1]) * dots->rows, 0, dots->rows - 1);
  guint8 *count = &dots->counts[(gsize)row * dots->columns + column];
  if (*count == 0 && dots->n_covered++ < MAX_DISCS) {
    HyPoint place = hy_panel_project(&frame->panel, shares);
    g_array_append_val(dots->places, place);
  }
  if (*count < G_MAXUINT8) {
    (*count)++;
    dots->n_counted++;
  }
}

static void add_shades(const HyDots *dots) {
  /* A pixel with the average count is middling dark, and the faintest is still seen. */
  HyColor shades[G_MAXUINT8 + 1] = {0};
  double average = (double)dots->n_counted / dots->n_covered;
  for (guint count = 1; count <= G_MAXUINT8; count++) {
    double shade = CLAMP(round(1.6 + log2(count / average)), 0, SHADES - 1);
    shades[count] = hy_color_fade(dots->color, 0.34 + 0.66 * shade / (SHADES - 1));
  }
  HyColor *colors =
      hy_display_list_add_cells(dots->sheet->list, dots->frame->panel.area, dots->columns, dots->rows);
  for (gsize i = 0; i < (gsize)dots->columns * dots->rows; i++)
    colors[i] = shades[dots->counts[i]];
}

void hy_dots_finish(HyDots *dots) {
  if (dots->n_covered > MAX_DISCS) {
    add_shades(dots);
  } else {
    /* Against j they stand one jump apart, however few they are. */
    const HyAxis *axis = &dots->frame->panel.axes[0];
    double count = axis->id == HY_AXIS_J ? axis->range.high - axis->range.low : (double)dots->n_covered;
    double radius = CLAMP(0.32 * dots->frame->panel.area.width / MAX(count, 1), 0, 3.2);
    radius = MAX(radius, dots->n_covered > 1500 ? 1 : 1.6) * dots->sheet->weight;
    for (guint i = 0; i < dots->places->len; i++)
      hy_display_list_add_marker(dots->sheet->list, g_array_index(dots->places, HyPoint, i), dots->shape,
                                 radius, dots->color);
  }
  g_free(dots->counts);
  g_array_unref(dots->places);
  g_free(dots);
}
