#include "plot/parts/hy-cycle.h"

#include <glib/gi18n-lib.h>

#include "plot/parts/hy-legend.h"

/* A cycle of more rows is thinned out. */
#define MAX_CYCLE_ROWS 20000
#define HALO_WIDTH 7
#define RIM_WIDTH 1.3

/* Where a Lyapunov candidate rises, the same sort of halo has the highlight's colour. */
static HyStroke halo(const HySheet *sheet) {
  const HyTheme *theme = sheet->theme;
  double paling = theme->is_grey ? 0 : sheet->figure->theme == HY_THEME_DARK ? 0.35 : 0.2;
  return (HyStroke){
      hy_color_mix(sheet->figure->rises ? theme->palette[3] : theme->highlight, theme->background, paling),
      HALO_WIDTH * sheet->weight};
}

void hy_cycle_fill_legend(HySheet *sheet) {
  if (sheet->figure->cycle)
    hy_legend_add(sheet, (HyLegendEntry){g_strdup(C_("legend", "Cycle")), halo(sheet)});
}

/* The two edges of the halo along one flow, short of the markers at its ends. */
static void draw_rims(const HySheet *sheet, const HyPoint *points, gsize count, gboolean has_markers) {
  double clear = has_markers ? HALO_WIDTH * sheet->weight : 0;
  g_autofree HyPoint *rim = g_new(HyPoint, count);
  for (int side = -1; side <= 1; side += 2) {
    for (gsize i = 0; i < count; i++) {
      HyPoint before = points[i - MIN(i, 1)], after = points[MIN(i + 1, count - 1)], at = points[i];
      double share = side * (HALO_WIDTH - RIM_WIDTH) / 2 * sheet->weight / hy_point_distance(before, after);
      gboolean is_clear =
          !(hy_point_distance(at, points[0]) < clear || hy_point_distance(at, points[count - 1]) < clear);
      rim[i] = (HyPoint){is_clear ? at.x + share * (before.y - after.y) : NAN,
                         at.y + share * (after.x - before.x)};
    }
    hy_display_list_add_line(sheet->list, rim, count,
                             (HyStroke){halo(sheet).color, RIM_WIDTH * sheet->weight});
  }
}

void hy_cycle_draw(const HySheet *sheet, const HyFrame *frame, gboolean on_top) {
  const HyArc *arc = sheet->figure->cycle;
  if (!arc || frame->panel.kind != HY_PLOT_PHASE || frame->curves->len == 0)
    return;
  HyCurve curve = *hy_frame_curve(frame, frame->curves->len - 1);
  curve.arc = arc;
  g_autoptr(GArray) line = g_array_new(FALSE, FALSE, sizeof(HyPoint));
  for (gsize row = 0, stride = arc->n_rows / MAX_CYCLE_ROWS + 1; row < arc->n_rows; row += stride) {
    HyPoint pixel = hy_frame_row_pixel(frame, &curve, row);
    g_array_append_val(line, pixel);
    if (on_top && (row + stride >= arc->n_rows || hy_arc_j(arc, row + stride) != hy_arc_j(arc, row))) {
      draw_rims(sheet, (const HyPoint *)line->data, line->len, arc->n_jumps > 0);
      g_array_set_size(line, 0);
    }
  }
  hy_display_list_add_line(sheet->list, (const HyPoint *)line->data, line->len, halo(sheet));
}
