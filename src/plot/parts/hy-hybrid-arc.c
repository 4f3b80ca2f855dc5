/* Each flow lies in a plane of constant j, and each jump between two such planes. Parallel planes cannot
 * cross, so painting them from the far one to the near one gives the right depth order from every side and
 * for any number of runs, with no depth buffer. Where flows are many, neighbours are painted as one slab. */
#include "plot/parts/hy-hybrid-arc.h"

#include "plot/parts/hy-cube.h"
#include "plot/parts/hy-curve.h"
#include "plot/parts/hy-rows.h"

#define MAX_SLABS 64
#define MAX_CROWDED_SLABS 8
/* Of all curves together. */
#define MAX_TRACINGS 512
#define MAX_STAIRCASES 8
#define MAX_STEPS 400
#define TREAD_WIDTH 4.0
#define RISER_WIDTH 1.9

/* The rows in sight, with one more at each end. */
static HyRows rows_in_sight(const HyFrame *frame, const HyCurve *curve) {
  HyRows rows = hy_curve_rows_in_sight(frame, curve);
  return rows.first > rows.end
             ? (HyRows){0, 0}
             : (HyRows){rows.first - MIN(rows.first, 1), MIN(rows.end + 1, curve->arc->n_rows)};
}

static HyPoint foot_of(const HyFrame *frame, const HyArc *arc, gsize row) {
  double t = hy_scale_share(&frame->scales[0], hy_arc_t(arc, row));
  double j = hy_scale_share(&frame->scales[1], hy_arc_j(arc, row));
  return hy_panel_project(&frame->panel, (const double[]){CLAMP(t, 0, 1), CLAMP(j, 0, 1), 0});
}

static void draw_staircase(const HySheet *sheet, const HyFrame *frame, const HyCurve *curve,
                           double strength) {
  const HyArc *arc = curve->arc;
  HyRows rows = rows_in_sight(frame, curve);
  if (rows.first + 1 >= rows.end)
    return;
  gsize first_jump = hy_rows_count_jumps(arc, rows.first);
  gsize n_jumps = hy_rows_count_jumps(arc, rows.end - 1) - first_jump;
  gsize n_steps = MIN(n_jumps, MAX_STEPS), count = 2 * n_steps + 2;
  g_autofree HyPoint *corners = g_new(HyPoint, count);
  corners[0] = foot_of(frame, arc, rows.first);
  for (gsize i = 0; i < 2 * n_steps; i++)
    corners[i + 1] = foot_of(frame, arc, arc->jump_rows[first_jump + i / 2 * n_jumps / n_steps] + i % 2);
  corners[count - 1] = foot_of(frame, arc, rows.end - 1);

  HyColor ink = curve->trace == 0 ? sheet->theme->text : curve->flow.color;
  HyColor color = hy_color_mix(sheet->theme->pane, ink, 0.85 * strength);
  double weight = sheet->weight * (curve->trace == 0 ? 1 : 0.7);
  for (gsize i = 0; i < count; i += 2) {
    /* A tread that is shorter than it is wide would be a bead. */
    if (hy_point_distance(corners[i], corners[i + 1]) > 0.8 * TREAD_WIDTH * weight)
      hy_display_list_add_segment(sheet->list, corners[i], corners[i + 1],
                                  (HyStroke){color, TREAD_WIDTH * weight});
  }
  hy_display_list_add_line(sheet->list, corners, hy_polyline_simplify(corners, count, 0.2),
                           (HyStroke){color, RISER_WIDTH * weight});
}

static void draw_staircases(const HySheet *sheet, const HyFrame *frame) {
  /* From straight above the arc is its own domain, and from the side that is a mere line. */
  double elevation = fabs(hy_viewport_get_camera(&sheet->figure->view).elevation);
  double strength = MIN(MIN(elevation, 90 - elevation) / 8, 1);
  for (guint i = 0; i < frame->curves->len && strength > 0; i++) {
    const HyCurve *curve = hy_frame_curve(frame, i);
    gboolean is_new = i == 0 || curve[-1].trace != curve->trace;
    if (is_new && (curve->trace == 0 || sheet->figure->n_traces <= MAX_STAIRCASES))
      draw_staircase(sheet, frame, curve, strength);
  }
}

static HyRange flows_in_sight(const HyFrame *frame) {
  HyRange flows = HY_RANGE_EMPTY;
  for (guint i = 0; i < frame->curves->len; i++) {
    const HyCurve *curve = hy_frame_curve(frame, i);
    HyRows rows = rows_in_sight(frame, curve);
    if (rows.first < rows.end)
      hy_range_join(&flows, (HyRange){hy_arc_j(curve->arc, rows.first), hy_arc_j(curve->arc, rows.end - 1)});
  }
  return flows;
}

/* The upright strip of the panel that these flows are in, which keeps the masks of a pen small. */
static HyRect find_strip(const HyFrame *frame, HyRange flows) {
  HyRange across = HY_RANGE_EMPTY;
  for (guint i = 0; i < frame->curves->len; i++) {
    const HyArc *arc = hy_frame_curve(frame, i)->arc;
    HyRows rows = hy_rows_within(arc, HY_ARC_J, flows);
    for (guint corner = 0; corner < 4 && rows.first < rows.end; corner++) {
      double t = hy_scale_share(&frame->scales[0], hy_arc_t(arc, corner & 1 ? rows.end - 1 : rows.first));
      double j = hy_scale_share(&frame->scales[1], corner & 2 ? flows.high + 1 : flows.low - 1);
      hy_range_include(
          &across, hy_panel_project(&frame->panel, (const double[]){CLAMP(t, 0, 1), CLAMP(j, 0, 1), 0}).x);
    }
  }
  HyRect area = frame->panel.area;
  return hy_range_is_empty(across) ? area
                                   : (HyRect){across.low, area.y, across.high - across.low, area.height};
}

gboolean hy_hybrid_arc_overlaps(const HySheet *sheet, const HyFrame *frame) {
  const HyPanel *panel = &frame->panel;
  return panel->kind == HY_PLOT_HYBRID &&
         (sheet->figure->n_traces > 1 || panel->edges[0].x * panel->edges[1].x < -1);
}

static guint count_slabs(const HySheet *sheet, const HyFrame *frame, double n_flows) {
  /* Each slab costs the renderer several changes of state. A patch would show their seams, and one that is
   * alone looks the same in any order. */
  if (!hy_hybrid_arc_overlaps(sheet, frame) || (n_flows > HY_MANY_JUMPS && frame->curves->len == 1))
    return 1;
  guint wanted = n_flows > HY_MANY_JUMPS ? MAX_CROWDED_SLABS : (guint)MIN(n_flows, MAX_SLABS);
  return CLAMP(MAX_TRACINGS / frame->curves->len, 1, wanted);
}

static void draw_slabs(const HySheet *sheet, const HyFrame *frame) {
  HyRange flows = flows_in_sight(frame);
  if (hy_range_is_empty(flows))
    return;
  double n_flows = flows.high - flows.low + 1;
  guint n_slabs = count_slabs(sheet, frame, n_flows);
  gboolean recedes = hy_cube_far_side(sheet, 1) == 1;

  HyFrame strip = *frame;
  g_autoptr(GPtrArray) pens = g_ptr_array_new_with_free_func((GDestroyNotify)hy_pen_free);
  for (guint i = 0; i < frame->curves->len; i++)
    g_ptr_array_add(pens, hy_pen_new(sheet, &strip, hy_frame_curve(frame, i), FALSE, NULL));
  for (guint k = 0; k < n_slabs; k++) {
    guint place = recedes ? n_slabs - 1 - k : k;
    HyRange slab = {flows.low + floor(n_flows * place / n_slabs),
                    flows.low + floor(n_flows * (place + 1) / n_slabs) - 1};
    strip.panel.area = find_strip(frame, slab);
    for (guint i = 0; i < pens->len; i++) {
      const HyCurve *curve = hy_frame_curve(frame, i);
      HyRows rows = hy_rows_within(curve->arc, HY_ARC_J, slab);
      /* A slab has the jump on its far side. */
      HyRows reach = {rows.first - MIN(rows.first, !recedes), MIN(rows.end + recedes, curve->arc->n_rows)};
      hy_curve_trace(sheet, &strip, curve, pens->pdata[i], rows, reach);
    }
    hy_pens_draw(pens);
  }
}

void hy_hybrid_arc_draw(const HySheet *sheet, const HyFrame *frame) {
  gboolean from_below = hy_cube_far_side(sheet, 2) == 1;
  if (!from_below)
    draw_staircases(sheet, frame);
  draw_slabs(sheet, frame);
  if (from_below)
    draw_staircases(sheet, frame);
}
