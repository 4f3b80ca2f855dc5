#include "plot/parts/hy-pen.h"

#include <string.h>

#include "plot/parts/hy-color-key.h"
#include "plot/parts/hy-curtain.h"
#include "plot/parts/hy-ink.h"
#include "plot/parts/hy-jump-ends.h"
#include "plot/parts/hy-patterns.h"
#include "plot/parts/hy-rows.h"

#define NO_ROW G_MAXSIZE
/* Arrowheads show which way a phase portrait runs. In font sizes: how far into a flow the first one comes,
 * the distance to the next, and the least distance between any two. */
#define FIRST_ARROW 4
#define NEXT_ARROW 22
#define ARROW_ROOM 4.5
#define MAX_ARROWS 14
/* More curtains than this would be a fog. */
#define MAX_CURTAINS 4
/* Lines beside the shades of a dense portrait must not be darker than those. */
#define RARE_PALING 0.4
/* A colour-coded flow is drawn in so many shades. */
#define SHADES 48
enum {
  INK_FLOW = SHADES,
  INK_SLIDE,
  N_FLOW_INKS,
  /* The pale ones come first, and so lie beneath. */
  INK_JUMP = 2 * N_FLOW_INKS,
  N_INKS
};

struct HyPen {
  const HySheet *sheet;
  const HyFrame *frame;
  const HyCurve *curve;
  gboolean dense;
  HyShading *shading;
  double slack; /* how far lines run on outside the panel, in shares */
  HyInk *inks[N_INKS];
  HyJumpEnds *jump_ends;
  HyCurtain *curtain; /* or NULL */
  gsize row;
  double shares[3];
  HyPoint arrows[MAX_ARROWS];
  guint n_arrows;
  double to_arrow; /* pixels of flow before the next is due */
  HyBadges badges;
};

static gboolean has_curtain(const HySheet *sheet, const HyFrame *frame, const HyCurve *curve) {
  gboolean leads = curve->trace == 0 && sheet->figure->coloring != HY_COLOR_BY_TRACE;
  return frame->panel.kind == HY_PLOT_HYBRID && frame->panel.edges[2].y < -1 && !sheet->overlay &&
         curve->flow.style != HY_LINE_NONE && (frame->curves->len <= MAX_CURTAINS || leads);
}

HyPen *hy_pen_new(const HySheet *sheet, const HyFrame *frame, const HyCurve *curve, gboolean dense,
                  HyShading *shading) {
  HyPen *pen = g_new(HyPen, 1);
  HyRect area = frame->panel.area;
  *pen = (HyPen){sheet,
                 frame,
                 curve,
                 dense,
                 shading,
                 .slack = frame->panel.n_axes == 3 ? HY_EDGE_SLACK : 5 / MAX(area.width, area.height),
                 .jump_ends = hy_jump_ends_new(sheet, frame, curve, dense),
                 .curtain = has_curtain(sheet, frame, curve) ? hy_curtain_new(sheet, frame) : NULL,
                 .row = NO_ROW,
                 .to_arrow = FIRST_ARROW * sheet->em};
  return pen;
}

static HyInk *make_ink(HyPen *pen, guint which) {
  const HyCurve *curve = pen->curve;
  guint kind = which % N_FLOW_INKS;
  HyStroke stroke = which == INK_JUMP ? curve->jump : kind == INK_SLIDE ? curve->slide : curve->flow;
  if (which != INK_JUMP && kind < SHADES)
    stroke = hy_look_apply(hy_color_key_shade(pen->sheet, &pen->sheet->key, kind, SHADES), stroke);
  if (which < N_FLOW_INKS)
    stroke.color = hy_sheet_pale(pen->sheet, stroke.color);
  /* Shades stand for most of these lines, and the rest are the rarest. */
  gboolean is_shaded =
      pen->shading && which != INK_JUMP && (which < N_FLOW_INKS || !pen->shading->is_doubtful);
  if (is_shaded)
    stroke.color = hy_color_mix(stroke.color, pen->sheet->theme->background, RARE_PALING);
  /* A wall of jumps is pale, as their dashes would be, and paler still beneath fine flows. */
  HyColor patch = which == INK_JUMP
                      ? hy_color_mix(stroke.color, pen->sheet->theme->background, curve->is_fine ? 0.75 : 0.5)
                      : stroke.color;
  pen->inks[which] = hy_ink_new(pen->sheet->list, pen->frame->panel.area, stroke, patch);
  if (pen->dense)
    hy_ink_skip_repeats(pen->inks[which], is_shaded ? pen->shading->mask : NULL);
  if (curve->is_fine && which != INK_JUMP)
    hy_ink_keep_lines(pen->inks[which]);
  return pen->inks[which];
}

static inline HyInk *get_ink(HyPen *pen, guint which) {
  return pen->inks[which] ? pen->inks[which] : make_ink(pen, which);
}

/* A pixel on the edge does not count, since a flow may run along it. */
static inline gboolean is_barred(const HyPen *pen, HyPoint pixel) {
  return pen->frame->barred && hy_mask_is_full(pen->frame->barred, (HyRect){pixel.x - 1, pixel.y - 1, 2, 2});
}

static inline HyInk *flow_ink(HyPen *pen, gsize row, gboolean barred) {
  const HyArc *arc = pen->curve->arc;
  guint first = barred || row >= pen->curve->first_doubtful_row ? 0 : N_FLOW_INKS;
  if (pen->curve->color_coded) {
    const HyColorKey *key = &pen->sheet->key;
    return get_ink(pen, first + hy_color_key_find_shade(key, hy_arc_row(arc, row)[key->field], SHADES));
  }
  gboolean slides = arc->slides && arc->slides->len > 0 && hy_rows_is_sliding(arc, row);
  return get_ink(pen, first + (slides ? INK_SLIDE : INK_FLOW));
}

/* From the row that the pen is at, changing ink wherever the line enters or leaves what is barred. */
static inline void add_flow(HyPen *pen, HyPoint from, HyPoint to) {
  int steps = pen->frame->barred ? (int)(hy_point_distance(from, to) / 2) + 1 : 0;
  gboolean barred = is_barred(pen, from);
  HyPoint start = from;
  for (int i = 1; i < steps; i++) {
    HyPoint at = hy_point_between(from, to, (double)i / steps);
    if (is_barred(pen, at) != barred) {
      hy_ink_add_segment(flow_ink(pen, pen->row, barred), start, at);
      start = at;
      barred = !barred;
    }
  }
  hy_ink_add_segment(flow_ink(pen, pen->row, barred), start, to);
}

/* The part of a segment that is in the panel, in pixels. */
static gboolean clip(const HyPen *pen, const double from[3], const double to[3], HyPoint ends[2]) {
  const HyPanel *panel = &pen->frame->panel;
  if (hy_shares_are_inside(from) && hy_shares_are_inside(to)) {
    ends[0] = hy_panel_project(panel, from);
    ends[1] = hy_panel_project(panel, to);
    return TRUE;
  }
  HyRange part = {0, 1};
  for (guint i = 0; i < 3; i++) {
    if (isnan(from[i]) || isnan(to[i]))
      return FALSE;
    hy_segment_clip(from[i], to[i], (HyRange){-pen->slack, 1 + pen->slack}, &part);
  }
  if (hy_range_is_empty(part))
    return FALSE;
  double start[3], end[3];
  for (guint i = 0; i < 3; i++) {
    start[i] = from[i] + part.low * (to[i] - from[i]);
    end[i] = part.high == 1 ? to[i] : from[i] + part.high * (to[i] - from[i]);
  }
  ends[0] = hy_panel_project(panel, start);
  ends[1] = hy_panel_project(panel, end);
  return TRUE;
}

static void move_to(HyPen *pen, const double shares[3], gsize row) {
  memcpy(pen->shares, shares, sizeof pen->shares);
  pen->row = row;
}

static gboolean has_room_for_arrow(const HyPen *pen, HyPoint tip) {
  for (guint i = 0; i < pen->n_arrows; i++) {
    if (hy_point_distance(pen->arrows[i], tip) < ARROW_ROOM * pen->sheet->em)
      return FALSE;
  }
  return pen->n_arrows < MAX_ARROWS;
}

static void add_arrow_if_due(HyPen *pen, const HyPoint ends[2]) {
  double length = hy_point_distance(ends[0], ends[1]), due = pen->to_arrow;
  pen->to_arrow -= length;
  if (pen->to_arrow >= 0)
    return;
  pen->to_arrow = NEXT_ARROW * pen->sheet->em;
  HyPoint tip = hy_point_between(ends[0], ends[1], due / length);
  if (!has_room_for_arrow(pen, tip))
    return;
  pen->arrows[pen->n_arrows++] = tip;
  HyInk *ink = flow_ink(pen, pen->row, is_barred(pen, tip));
  double size = 3 * pen->curve->flow.width / length;
  HyPoint back = {size * (ends[0].x - ends[1].x), size * (ends[0].y - ends[1].y)};
  hy_ink_add_segment(ink, (HyPoint){tip.x + back.x + 0.55 * back.y, tip.y + back.y - 0.55 * back.x}, tip);
  hy_ink_add_segment(ink, tip, (HyPoint){tip.x + back.x - 0.55 * back.y, tip.y + back.y + 0.55 * back.x});
}

static void add_badges(HyPen *pen, const HyPoint ends[2]) {
  const HyCurve *curve = pen->curve;
  const HyColorKey *key = &pen->sheet->key;
  HyLook look = {curve->flow.color, curve->flow.style, curve->badge};
  if (curve->color_coded) {
    guint shade = hy_color_key_find_shade(key, hy_arc_row(curve->arc, pen->row)[key->field], SHADES);
    look = hy_color_key_shade(pen->sheet, key, shade, SHADES);
  }
  hy_badges_follow(&pen->badges, pen->sheet, look, ends[0], ends[1]);
}

static gboolean is_gap(const double shares[3]) {
  return isnan(shares[0] + shares[1] + shares[2]);
}

void hy_pen_line_to(HyPen *pen, const double shares[3], gsize row) {
  HyPoint ends[2];
  /* Next to a gap a sample is a dot, so that one between two gaps still shows. */
  const double *from = is_gap(pen->shares) ? shares : pen->shares, *to = is_gap(shares) ? from : shares;
  if (pen->row != NO_ROW && pen->curtain)
    hy_curtain_follow(pen->curtain, from, to, hy_ink_color(flow_ink(pen, pen->row, FALSE)));
  if (pen->row != NO_ROW && clip(pen, from, to, ends)) {
    add_flow(pen, ends[0], ends[1]);
    if (pen->curve->has_arrows && !pen->dense)
      add_arrow_if_due(pen, ends);
    if (pen->sheet->theme->is_grey)
      add_badges(pen, ends);
  }
  move_to(pen, shares, row);
}

/* Dashes keep time with the picture and not with their line, or jumps that overlap would fill each other's
 * gaps. */
static void add_dashed(HyInk *ink, HyStroke stroke, HyPoint from, HyPoint to) {
  double dash, gap, length = hy_point_distance(from, to);
  if (!hy_stroke_dashes(stroke, &dash, &gap) || length < dash + gap) {
    hy_ink_add_segment(ink, from, to);
    return;
  }
  gboolean is_forward = fabs(to.x - from.x) > fabs(to.y - from.y) ? to.x > from.x : to.y > from.y;
  HyPoint start = is_forward ? from : to, end = is_forward ? to : from;
  double along = (start.x * (end.x - start.x) + start.y * (end.y - start.y)) / length;
  double phase = along - floor(along / (dash + gap)) * (dash + gap);
  if (phase < dash)
    hy_ink_add_segment(ink, start, hy_point_between(start, end, (dash - phase) / length));
  hy_ink_add_segment(ink, hy_point_between(start, end, (dash + gap - phase) / length), end);
}

static void jump_to(HyPen *pen, const double shares[3], gsize row) {
  HyPoint ends[2];
  if (clip(pen, pen->shares, shares, ends) && hy_point_distance(ends[0], ends[1]) > 0.5)
    add_dashed(get_ink(pen, INK_JUMP), pen->curve->jump, ends[0], ends[1]);
  hy_jump_ends_add(pen->jump_ends, pen->shares, shares, row);
  pen->to_arrow = FIRST_ARROW * pen->sheet->em;
  move_to(pen, shares, row);
}

void hy_pen_visit(HyPen *pen, gsize row) {
  const HyArc *arc = pen->curve->arc;
  double shares[3];
  hy_frame_row_shares(pen->frame, pen->curve, row, shares);
  if (pen->row != NO_ROW && hy_arc_j(arc, row) == hy_arc_j(arc, pen->row))
    hy_pen_line_to(pen, shares, row);
  else if (pen->row != NO_ROW && row == pen->row + 1)
    jump_to(pen, shares, row);
  else
    move_to(pen, shares, row);
}

/* Goes on for as long as the rows flow within the panel, and returns the first that is left. This is where a
 * dense portrait spends its time. */
static gsize follow_flow(HyPen *pen, gsize row, gsize end) {
  const HyArc *arc = pen->curve->arc;
  const HyPanel *panel = &pen->frame->panel;
  double j = hy_arc_j(arc, pen->row);
  HyPoint from = hy_panel_project(panel, pen->shares);
  for (; row < end && hy_arc_j(arc, row) == j; row++) {
    double shares[3];
    hy_frame_row_shares(pen->frame, pen->curve, row, shares);
    if (!hy_shares_are_inside(shares))
      break;
    HyPoint to = hy_panel_project(panel, shares);
    add_flow(pen, from, to);
    move_to(pen, shares, row);
    from = to;
  }
  return row;
}

void hy_pen_visit_rows(HyPen *pen, gsize first, gsize end) {
  for (gsize row = first; row < end;) {
    hy_pen_visit(pen, row++);
    if (pen->dense && hy_shares_are_inside(pen->shares))
      row = follow_flow(pen, row, end);
  }
}

void hy_pen_lift(HyPen *pen) {
  pen->row = NO_ROW;
}

static gboolean clip_upright(const HyPen *pen, const double shares[3], HyRange values, HyPoint ends[2]) {
  guint last = pen->frame->panel.n_axes - 1;
  double from[3] = {shares[0], shares[1], 0}, to[3] = {shares[0], shares[1], 0};
  from[last] = hy_scale_share(&pen->frame->scales[last], values.low);
  to[last] = hy_scale_share(&pen->frame->scales[last], values.high);
  return clip(pen, from, to, ends);
}

void hy_pen_patch_flow(HyPen *pen, const double shares[3], HyRange values, gsize row) {
  HyPoint ends[2];
  if (clip_upright(pen, shares, values, ends))
    hy_ink_add_to_patch(flow_ink(pen, row, FALSE), ends[0], ends[1]);
  if (pen->curtain && !hy_range_is_empty(values)) {
    const double top[] = {shares[0], shares[1], hy_scale_share(&pen->frame->scales[2], values.high)};
    hy_curtain_follow(pen->curtain, top, top, hy_ink_color(flow_ink(pen, row, FALSE)));
  }
}

void hy_pen_patch_jump(HyPen *pen, const double shares[3], HyRange values) {
  HyPoint ends[2];
  if (clip_upright(pen, shares, values, ends))
    hy_ink_add_to_patch(get_ink(pen, INK_JUMP), ends[0], ends[1]);
}

void hy_pen_patch_mark(HyPen *pen, const double shares[3], double value, gboolean on_top) {
  HyPoint ends[2];
  if (clip_upright(pen, shares, (HyRange){value, value}, ends))
    hy_jump_ends_add_dot(pen->jump_ends, ends[0], on_top);
}

gboolean hy_pen_has_drawn(HyPen *pen, HyPoint pixel, gsize row) {
  return hy_mask_get(hy_ink_seen(flow_ink(pen, row, is_barred(pen, pixel))), pixel);
}

static gboolean has_touched(const HyPen *pen, HyRect side) {
  for (guint i = pen->curve->color_coded ? 0 : INK_FLOW; i < INK_JUMP; i++) {
    if (pen->inks[i] && hy_mask_has_any(hy_ink_seen(pen->inks[i]), side))
      return TRUE;
  }
  return FALSE;
}

gboolean hy_pen_has_reached(const HyPen *pen, HyRect bounds) {
  HyRect area = pen->frame->panel.area;
  double right = bounds.x + bounds.width, bottom = bounds.y + bounds.height;
  return (bounds.x < area.x || has_touched(pen, (HyRect){bounds.x, bounds.y, 0, bounds.height})) &&
         (right > area.x + area.width || has_touched(pen, (HyRect){right, bounds.y, 0, bounds.height})) &&
         (bounds.y < area.y || has_touched(pen, (HyRect){bounds.x, bounds.y, bounds.width, 0})) &&
         (bottom > area.y + area.height || has_touched(pen, (HyRect){bounds.x, bottom, bounds.width, 0}));
}

static const HyMask *find_flow_patch(HyPen *pen) {
  for (guint i = 0; i < INK_JUMP; i++) {
    if (pen->inks[i] && hy_ink_settle(pen->inks[i]))
      return hy_ink_settle(pen->inks[i]);
  }
  return NULL;
}

/* Jumps lie beneath flows, but a patch of flows would hide them. They then go on top, with gaps to see the
 * flows through. */
static void draw_jumps(HyPen *pen) {
  hy_jump_ends_drop_idle(pen->jump_ends);
  const HyMask *flows = pen->inks[INK_JUMP] ? find_flow_patch(pen) : NULL;
  if (flows || (pen->shading && pen->inks[INK_JUMP]))
    hy_jump_ends_drop_within(pen->jump_ends, hy_ink_settle(pen->inks[INK_JUMP]));
  if (flows)
    hy_ink_stripe_patch(pen->inks[INK_JUMP], flows);
  else
    g_clear_pointer(&pen->inks[INK_JUMP], hy_ink_finish);
  hy_jump_ends_draw(pen->jump_ends, FALSE);
}

static void draw_curtain(HyPen *pen) {
  if (pen->curtain)
    hy_curtain_draw(pen->curtain);
}

static void draw_flows(HyPen *pen) {
  if (pen->shading)
    hy_shading_draw(pen->shading, pen->sheet->list);
  for (guint i = 0; i < INK_JUMP; i++)
    g_clear_pointer(&pen->inks[i], hy_ink_finish);
}

static void draw_markers(HyPen *pen) {
  g_clear_pointer(&pen->inks[INK_JUMP], hy_ink_finish);
  hy_badges_draw(&pen->badges, pen->sheet);
  hy_jump_ends_draw(pen->jump_ends, TRUE);
  hy_jump_ends_clear(pen->jump_ends);
  hy_pen_lift(pen);
}

void hy_pens_draw(const GPtrArray *pens) {
  void (*const layers[])(HyPen * pen) = {draw_jumps, draw_curtain, draw_flows, draw_markers};
  for (guint layer = 0; layer < G_N_ELEMENTS(layers); layer++) {
    for (guint i = 0; i < pens->len; i++)
      layers[layer](pens->pdata[i]);
  }
}

void hy_pen_free(HyPen *pen) {
  g_clear_pointer(&pen->shading, hy_shading_free);
  g_clear_pointer(&pen->curtain, hy_curtain_free);
  hy_jump_ends_free(pen->jump_ends);
  g_free(pen);
}
