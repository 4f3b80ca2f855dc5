#include "plot/parts/hy-doubt.h"

#include <glib/gi18n-lib.h>

#include "plot/parts/hy-zeno-limit.h"

gsize hy_doubt_first_row(const HySheet *sheet, guint trace) {
  const HyArc *arc = sheet->figure->traces[trace].arc;
  HyInstant from = sheet->figure->traces[trace].true_until;
  return from.shown && arc->n_rows > 0 ? hy_arc_locate(arc, from.t, from.j).row : G_MAXSIZE;
}

HyInstant hy_doubt_start(const HySheet *sheet) {
  HyInstant first = {0};
  for (guint i = 0; i < sheet->figure->n_traces; i++) {
    HyInstant from = sheet->figure->traces[i].true_until;
    if (from.shown && (!first.shown || from.t < first.t || (from.t == first.t && from.j < first.j)))
      first = from;
  }
  return first;
}

static gboolean only_jumps(const HySheet *sheet) {
  const HyArc *arc = hy_sheet_main_arc(sheet);
  return arc->n_jumps > 0 && hy_arc_t(arc, 0) == hy_arc_t(arc, arc->n_rows - 1);
}

/* Along an axis on which the arc does not move, a line would condemn all of it. */
static gboolean moves_along(const HySheet *sheet, HyAxisId id) {
  return id == HY_AXIS_T ? !only_jumps(sheet) : id == HY_AXIS_J && hy_sheet_main_arc(sheet)->n_jumps > 0;
}

static void draw_caption(const HySheet *sheet, const HyPanel *panel, double line_x) {
  HyRect area = panel->area;
  HyInstant from = hy_doubt_start(sheet);
  g_autofree char *time = hy_ticks_format(from.t, 4);
  g_autofree char *caption = sheet->figure->n_traces > 1 ? g_strdup(_("Pale: not the true solution"))
                             : only_jumps(sheet)
                                 ? g_strdup_printf(_("Not the true solution after $j$ = %.0f"), from.j)
                                 : g_strdup_printf(_("Not the true solution after $t$ = %s"), time);
  HyTextStyle style = {sheet->theme->doubt, 0.9 * sheet->em, 0, 0.5};
  double margin = 0.3 * sheet->em;
  double width = MIN(hy_sheet_measure(sheet, caption, style) + 2 * margin, area.width - 2 * margin);
  HyRect plate = {MIN(line_x + margin, area.x + area.width - width - margin), area.y + margin, width,
                  1.25 * sheet->em};
  /* Below the caption of the Zeno time. */
  if (hy_zeno_limit_find(sheet) && panel->kind != HY_PLOT_PHASE)
    plate.y += plate.height;
  hy_display_list_add_rect(sheet->list, plate, hy_color_fade(sheet->theme->background, 0.88));
  hy_sheet_add_fitted_text(sheet, (HyPoint){plate.x + margin, hy_rect_center(plate).y}, caption, style,
                           width - 2 * margin + 0.5);
}

void hy_doubt_draw(const HySheet *sheet, const HyFrame *frame) {
  HyInstant from = hy_doubt_start(sheet);
  if (!from.shown || !hy_sheet_main_arc(sheet))
    return;
  HyRect area = frame->panel.area;
  HyAxisId id = frame->panel.axes[0].id;
  double x = area.x;
  if (frame->panel.n_axes == 2 && moves_along(sheet, id)) {
    double share = hy_scale_share(&frame->scales[0], id == HY_AXIS_T ? from.t : from.j);
    HyStroke stroke = {sheet->theme->doubt, 1.4 * sheet->weight};
    x += CLAMP(share, 0, 1) * area.width;
    if (share >= 0 && share <= 1)
      hy_display_list_add_segment(sheet->list, (HyPoint){x, area.y}, (HyPoint){x, area.y + area.height},
                                  stroke);
  }
  if (!sheet->figure->bare && frame == sheet->plot->frames->pdata[0] && area.height > 3 * sheet->em)
    draw_caption(sheet, &frame->panel, x);
}
