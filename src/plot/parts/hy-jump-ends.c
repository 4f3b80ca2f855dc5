#include "plot/parts/hy-jump-ends.h"

#include <string.h>

#include "plot/parts/hy-cube.h"
#include "plot/parts/hy-hybrid-arc.h"
#include "plot/parts/hy-ink.h"
#include "plot/parts/hy-rows.h"

#define MANY_JUMPS 250
/* Over (t, j) every jump is a step along j, and so many can still be counted. */
#define FEW_JUMPS 40
/* A jump that moves a curve by less than this share of its axes leaves it alone. */
#define NO_CHANGE 1e-6
/* Markers crowd if they are fewer than so many radii apart, along this share of the way. */
#define CROWDED_RADII 3.5
#define CROWDED_SHARE 0.25

/* Markers shrink where jumps close in on each other, through these shares of their radius. */
static const double marker_sizes[] = {0.42, 0.6, 0.8, 1};
#define FULL_SIZE (G_N_ELEMENTS(marker_sizes) - 1)

typedef struct {
  HyPoint ends[2]; /* x is NaN for one that is not shown */
  HyPoint ground;
  gsize row;
  gboolean stands_out, is_idle;
} Jump;

struct HyJumpEnds {
  const HySheet *sheet;
  const HyFrame *frame;
  const HyCurve *curve;
  GArray *jumps;
  HyMask *marked, *dots[2]; /* any may be NULL; the dots are those beneath the flows, and those on top */
  double landing[3];        /* of the last jump, in shares */
};

HyJumpEnds *hy_jump_ends_new(const HySheet *sheet, const HyFrame *frame, const HyCurve *curve,
                             gboolean dense) {
  HyJumpEnds *all = g_new(HyJumpEnds, 1);
  *all = (HyJumpEnds){sheet, frame, curve, g_array_new(FALSE, FALSE, sizeof(Jump)),
                      dense ? hy_mask_new(frame->panel.area, 0.4) : NULL};
  return all;
}

void hy_jump_ends_clear(HyJumpEnds *all) {
  g_clear_pointer(&all->dots[0], hy_mask_free);
  g_clear_pointer(&all->dots[1], hy_mask_free);
  g_array_set_size(all->jumps, 0);
}

void hy_jump_ends_free(HyJumpEnds *all) {
  hy_jump_ends_clear(all);
  g_clear_pointer(&all->marked, hy_mask_free);
  g_array_unref(all->jumps);
  g_free(all);
}

static HyPoint marker_place(HyJumpEnds *all, const double shares[3]) {
  HyPoint place = hy_panel_project(&all->frame->panel, shares);
  if (!hy_shares_are_inside(shares) || (all->marked && hy_mask_get(all->marked, place)))
    return (HyPoint){NAN, NAN};
  if (all->marked)
    hy_mask_fill(all->marked, place.x, place.y, place.x, place.y);
  return place;
}

/* Where a point stands in time; in a phase portrait, simply where it is. */
static HyPoint find_ground(const HyPanel *panel, const double shares[3]) {
  double ground[3] = {0};
  memcpy(ground, shares, (panel->n_axes - (panel->kind != HY_PLOT_PHASE)) * sizeof *ground);
  return hy_panel_project(panel, ground);
}

/* Along the axes that are not time. */
static double measure_change(const HyPanel *panel, const double from[3], const double to[3]) {
  double change = 0;
  for (guint i = panel->kind == HY_PLOT_PHASE ? 0 : panel->n_axes - 1; i < panel->n_axes; i++)
    change += fabs(to[i] - from[i]);
  return change;
}

/* Whether the flow before a jump is far shorter along t than the jump is along j, as near a Zeno point. The
 * arc there is made of jumps, and only their markers can show that. */
static gboolean follows_at_once(const HyJumpEnds *all, const double before[3], const double after[3],
                                gsize row) {
  const HyArc *arc = all->curve->arc;
  double t = hy_arc_t(arc, row) - hy_arc_flow_length(arc, hy_rows_count_jumps(arc, row) - 1);
  return 4 * (before[0] - hy_scale_share(&all->frame->scales[0], t)) < after[1] - before[1];
}

void hy_jump_ends_add(HyJumpEnds *all, const double before[3], const double after[3], gsize row) {
  const HyPanel *panel = &all->frame->panel;
  if (all->curve->marks_changes_only && before[panel->n_axes - 1] == after[panel->n_axes - 1])
    return;
  double change = measure_change(panel, before, after);
  Jump jump = {.ground = find_ground(panel, after), .row = row, .is_idle = change < NO_CHANGE};
  jump.stands_out = hy_jumps_stand_out(change, measure_change(panel, all->landing, before));
  if (panel->kind == HY_PLOT_HYBRID && jump.is_idle && follows_at_once(all, before, after, row))
    jump = (Jump){.ground = jump.ground, .row = row, .stands_out = TRUE};
  memcpy(all->landing, after, sizeof all->landing);
  jump.ends[0] = marker_place(all, before);
  jump.ends[1] = marker_place(all, after);
  if (!isnan(jump.ends[0].x) || !isnan(jump.ends[1].x))
    g_array_append_val(all->jumps, jump);
}

void hy_jump_ends_add_dot(HyJumpEnds *all, HyPoint pixel, gboolean on_top) {
  if (all->curve->end_marker == HY_MARKER_NONE)
    return;
  if (!all->dots[on_top])
    all->dots[on_top] = hy_mask_new(hy_rect_grow(all->frame->panel.area, HY_INK_MARGIN),
                                    hy_mask_density_for(all->sheet->list));
  hy_mask_stroke(all->dots[on_top], pixel, pixel, 1.6 * marker_sizes[0] * all->curve->marker_radius);
}

/* How far it is to a jump two away in the arc, which may be in a patch or in another slab of a box. */
static double room_in_arc(const HyJumpEnds *all, const Jump *jump) {
  const HyArc *arc = all->curve->arc;
  gsize number = hy_rows_count_jumps(arc, jump->row) - 1;
  const gsize neighbours[] = {number - MIN(number, 2), MIN(number + 2, arc->n_jumps - 1)};
  double room = 0;
  for (guint i = 0; i < 2; i++) {
    double shares[3];
    hy_frame_row_shares(all->frame, all->curve, arc->jump_rows[neighbours[i]], shares);
    room = MAX(room, hy_point_distance(find_ground(&all->frame->panel, shares), jump->ground));
  }
  return room;
}

static guint8 size_for_room(const HyJumpEnds *all, double room) {
  guint8 size = FULL_SIZE;
  while (size > 0 && 4.2 * marker_sizes[size] * all->curve->marker_radius > room)
    size--;
  return size;
}

/* The two ends of a jump stand side by side there, and the flow between them should show too. */
static guint8 size_in_box(const HyJumpEnds *all, const Jump *jump) {
  return all->curve->arc->n_jumps > 4 ? size_for_room(all, room_in_arc(all, jump) / 3) : FULL_SIZE;
}

/* For each jump, its place in marker_sizes. The caller frees the result. */
static guint8 *choose_marker_sizes(const HyJumpEnds *all) {
  const Jump *jumps = (const Jump *)all->jumps->data;
  guint8 *sizes = g_new0(guint8, all->jumps->len);
  if (all->frame->panel.kind == HY_PLOT_PHASE && (all->jumps->len > MANY_JUMPS || all->curve->is_fine))
    return sizes;
  if (all->frame->panel.kind == HY_PLOT_HYBRID) {
    for (guint i = 0; i < all->jumps->len; i++)
      sizes[i] = size_in_box(all, &jumps[i]);
    return sizes;
  }
  gboolean has_patches = all->dots[0] || all->dots[1] || all->jumps->len > MANY_JUMPS;
  /* Jumps at one instant do not crowd each other. */
  g_autofree HyPoint *places = g_new(HyPoint, all->jumps->len);
  g_autofree guint *place_of = g_new(guint, all->jumps->len);
  guint count = 0;
  for (guint i = 0; i < all->jumps->len; i++) {
    if (count == 0 || hy_point_distance(places[count - 1], jumps[i].ground) > 0)
      places[count++] = jumps[i].ground;
    place_of[i] = count - 1;
  }
  for (guint i = 0; i < all->jumps->len; i++) {
    /* Room to a neighbour two away, so that jumps which come in pairs keep their markers. */
    guint own = place_of[i];
    double room = MAX(hy_point_distance(places[own - MIN(own, 2)], places[own]),
                      hy_point_distance(places[MIN(own + 2, count - 1)], places[own]));
    gboolean is_beside_patch = has_patches && room_in_arc(all, &jumps[i]) < 2 * all->curve->marker_radius;
    sizes[i] = is_beside_patch ? 0 : count > 4 ? size_for_room(all, room) : FULL_SIZE;
  }
  return sizes;
}

/* Markers that are many, or run together, would bury the flows, so those that say little go beneath. In a
 * box, so does the far end of each jump. */
static gboolean is_on_top(const HyJumpEnds *all, const Jump *jump, guint size, guint end) {
  if (hy_hybrid_arc_overlaps(all->sheet, all->frame) && end == hy_cube_far_side(all->sheet, 1))
    return FALSE;
  return jump->stands_out || (all->jumps->len <= MANY_JUMPS && size > 0);
}

static void add_markers(const HyJumpEnds *all, const guint8 *sizes, guint size, guint end, gboolean on_top,
                        HyMarker shape, HyColor color) {
  HyDisplayList *list = all->sheet->list;
  double radius = marker_sizes[size] * all->curve->marker_radius * (shape == HY_MARKER_RING ? 1.1 : 1);
  HyPoint last = {NAN, NAN};
  for (guint i = 0; i < all->jumps->len; i++) {
    const Jump *jump = &g_array_index(all->jumps, Jump, i);
    HyPoint place = jump->ends[end];
    if (sizes[i] != size || isnan(place.x) || is_on_top(all, jump, size, end) != on_top ||
        hy_point_distance(place, last) < radius / 2)
      continue;
    hy_display_list_add_marker(list, place, shape, radius, color);
    last = place;
  }
}

static void draw_markers(const HyJumpEnds *all, gboolean on_top) {
  const HyCurve *curve = all->curve;
  g_autofree guint8 *sizes = choose_marker_sizes(all);
  /* A marker on the edge of the panel is shown whole. */
  HyRect clip = all->sheet->list->clip;
  hy_display_list_set_clip(all->sheet->list, NULL);
  for (guint size = 0; size < G_N_ELEMENTS(marker_sizes); size++) {
    for (guint end = 0; end < 2; end++) {
      HyMarker shape = end == 0 ? curve->start_marker : curve->end_marker;
      if (shape == HY_MARKER_RING && size < 2)
        shape = HY_MARKER_DISC;
      /* Lines do not show through a ring. */
      if (shape == HY_MARKER_RING)
        add_markers(all, sizes, size, end, on_top, HY_MARKER_DISC, all->sheet->theme->background);
      add_markers(all, sizes, size, end, on_top, shape, curve->jump.color);
    }
  }
  hy_display_list_set_clip(all->sheet->list, &clip);
}

/* Those that only close in on a Zeno point do not count: they shrink, and show where it is. */
static gboolean markers_crowd(const HyJumpEnds *all) {
  const Jump *jumps = (const Jump *)all->jumps->data;
  const HyPanel *panel = &all->frame->panel;
  if (panel->kind == HY_PLOT_HYBRID)
    return all->curve->arc->n_jumps > FEW_JUMPS;
  if (all->curve->arc->zeno.kind == HY_ZENO_ACCUMULATION && all->jumps->len <= MANY_JUMPS)
    return FALSE;
  double crowded = 0, way = 0;
  for (guint i = 1; i < all->jumps->len; i++) {
    double gap = hy_point_distance(jumps[i - 1].ground, jumps[i].ground);
    crowded += gap < CROWDED_RADII * all->curve->marker_radius ? gap : 0;
    way += gap;
  }
  return crowded > CROWDED_SHARE * MAX(way, panel->area.width) ||
         (panel->kind == HY_PLOT_PHASE && all->jumps->len > MANY_JUMPS);
}

void hy_jump_ends_drop_idle(HyJumpEnds *all) {
  if (!markers_crowd(all))
    return;
  Jump *jumps = (Jump *)all->jumps->data;
  guint kept = 0;
  for (guint i = 0; i < all->jumps->len; i++) {
    gboolean has_room = all->frame->panel.kind == HY_PLOT_HYBRID && size_in_box(all, &jumps[i]) > 0;
    if (!jumps[i].is_idle || has_room)
      jumps[kept++] = jumps[i];
  }
  g_array_set_size(all->jumps, kept);
}

void hy_jump_ends_drop_within(HyJumpEnds *all, const HyMask *patch) {
  if (!patch || all->frame->panel.kind != HY_PLOT_PHASE || all->jumps->len <= MANY_JUMPS)
    return;
  for (guint i = 0; i < 2 * all->jumps->len; i++) {
    HyPoint *end = &g_array_index(all->jumps, Jump, i / 2).ends[i % 2];
    end->x = hy_mask_get(patch, *end) ? NAN : end->x;
  }
}

void hy_jump_ends_draw(HyJumpEnds *all, gboolean on_top) {
  if (all->dots[on_top])
    hy_mask_flush(all->dots[on_top], all->sheet->list, all->curve->jump.color);
  draw_markers(all, on_top);
}
