/* Finds what lies under the pointer, by descending only into the parts of the index that could be nearer. */
#include "plot/parts/hy-rows.h"
#include "plot/parts/hy-zeno-plot.h"

/* In pixels: nearer than this is as good as a hit, and the end of a jump draws the pointer from this far. */
#define NEAR_ENOUGH 0.4
#define SNAP 4.0

typedef struct {
  const HyFrame *frame;
  const HyCurve *curve;
  HyPoint pixel;
  double best; /* the distance to beat */
  gboolean found;
  HyPick *pick;
} Search;

static void offer(Search *search, const HyArc *arc, HyPick pick, double advantage) {
  pick.distance = hy_point_distance(pick.pixel, search->pixel);
  if (!(pick.distance - advantage < search->best))
    return;
  double start = hy_arc_t(arc, pick.row);
  pick.t = pick.share > 0 ? start + pick.share * (hy_arc_t(arc, pick.row + 1) - start) : start;
  pick.j = hy_arc_j(arc, pick.row);
  search->best = pick.distance - advantage;
  search->found = TRUE;
  *search->pick = pick;
}

static void search_row(Search *search, gsize row) {
  const HyFrame *frame = search->frame;
  const HyArc *arc = search->curve->arc;
  double from[3], to[3];
  hy_frame_row_shares(frame, search->curve, row, from);
  HyPick pick = {search->curve->trace, row, .pixel = hy_panel_project(&frame->panel, from)};
  gboolean jumps = hy_rows_jumps_after(arc, row);
  if (hy_shares_are_inside(from)) {
    gboolean ends_jump = jumps || (row > 0 && hy_rows_jumps_after(arc, row - 1));
    gboolean snaps = ends_jump && hy_point_distance(pick.pixel, search->pixel) < SNAP;
    offer(search, arc, pick, snaps ? SNAP : 0);
  }
  if (jumps || row + 1 == arc->n_rows)
    return;
  hy_frame_row_shares(frame, search->curve, row + 1, to);
  HyPoint end = hy_panel_project(&frame->panel, to);
  pick.share = hy_segment_nearest(pick.pixel, end, search->pixel);
  pick.pixel = hy_point_between(pick.pixel, end, pick.share);
  for (guint i = 0; i < 3; i++)
    from[i] += pick.share * (to[i] - from[i]);
  if (pick.share < 1 && hy_shares_are_inside(from))
    offer(search, arc, pick, 0);
}

static double node_distance(const Search *search, guint level, gsize node) {
  HyRect bounds;
  if (!hy_rows_node_bounds(search->frame, search->curve, level, node, &bounds))
    return INFINITY;
  HyPoint nearest = {CLAMP(search->pixel.x, bounds.x, bounds.x + bounds.width),
                     CLAMP(search->pixel.y, bounds.y, bounds.y + bounds.height)};
  return hy_point_distance(nearest, search->pixel);
}

static void search_node(Search *search, guint level, gsize node) {
  if (level == 0) {
    gsize end = MIN((node + 1) * HY_INDEX_LEAF + 1, search->curve->arc->n_rows);
    for (gsize row = node * HY_INDEX_LEAF; row < end; row++)
      search_row(search, row);
    return;
  }
  double distances[HY_INDEX_FAN];
  for (guint child = 0; child < HY_INDEX_FAN; child++)
    distances[child] = node_distance(search, level - 1, node * HY_INDEX_FAN + child);
  for (guint visit = 0; visit < HY_INDEX_FAN; visit++) {
    guint nearest = 0;
    for (guint child = 1; child < HY_INDEX_FAN; child++)
      nearest = distances[child] < distances[nearest] ? child : nearest;
    if (!(distances[nearest] < search->best - (search->found ? NEAR_ENOUGH : 0)))
      return;
    distances[nearest] = INFINITY;
    search_node(search, level - 1, node * HY_INDEX_FAN + nearest);
  }
}

static void search_zeno(Search *search, const HyPlot *plot) {
  double values[3];
  hy_panel_to_data(&search->frame->panel, search->pixel, values);
  for (guint trace = 0; trace < plot->indexes->len; trace++) {
    const HyArc *arc = hy_arc_index_arc(plot->indexes->pdata[trace]);
    if (arc->n_jumps == 0)
      continue;
    gsize near = (gsize)CLAMP(round(values[0] - hy_arc_j(arc, 0)), 0, arc->n_jumps - 1.0);
    gboolean after = search->frame->panel.axes[1].id == HY_AXIS_T;
    for (gsize jump = near - MIN(near, 2); jump < MIN(near + 2, arc->n_jumps); jump++) {
      HyPick pick = {trace, arc->jump_rows[jump] + after,
                     .pixel = hy_zeno_plot_place(search->frame, arc, jump)};
      offer(search, arc, pick, 0);
    }
  }
}

static const HyFrame *frame_at(const HyPlot *plot, HyPoint pixel) {
  /* A frame starts with its panel. */
  return (const HyFrame *)hy_plot_panel_at(plot, pixel);
}

gboolean hy_plot_pick(const HyPlot *plot, HyPoint pixel, double reach, HyPick *pick) {
  Search search = {frame_at(plot, pixel), NULL, pixel, reach, FALSE, pick};
  if (!search.frame)
    return FALSE;
  if (search.frame->panel.kind == HY_PLOT_ZENO)
    search_zeno(&search, plot);
  /* From the top down, so that the main arc wins a tie. */
  for (guint i = search.frame->curves->len; i-- > 0;) {
    search.curve = hy_frame_curve(search.frame, i);
    search_node(&search, hy_arc_index_height(search.curve->index), 0);
  }
  return search.found;
}

gboolean hy_plot_pick_strand(const HyPlot *plot, HyPoint pixel, double reach, HyPick *pick) {
  Search search = {frame_at(plot, pixel), NULL, pixel, reach, FALSE, pick};
  for (guint i = 0; search.frame && i < search.frame->strands->len; i++) {
    search.curve = &g_array_index(search.frame->strands, HyCurve, i);
    search_node(&search, hy_arc_index_height(search.curve->index), 0);
  }
  return search.found;
}
