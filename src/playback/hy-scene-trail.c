#include "playback/hy-scene-trail-private.h"

#include "playback/hy-timeline.h"

typedef struct {
  HyBoundScene *scene;
  const HyShape *trail;
  const HyArc *arc;
  double now;
  GArray *points;
  double *state;
} Walk;

static void add_sample(const Walk *walk, HyArcPlace place) {
  const HyArc *arc = walk->arc;
  double t = hy_arc_value_at(arc, place, HY_ARC_T), age = walk->now - t;
  for (guint i = 0; i < arc->n_states; i++)
    walk->state[i] = hy_arc_value_at(arc, place, HY_ARC_FIRST_COLUMN + i);
  const double *x, *y;
  gboolean shows =
      hy_bound_scene_locate(walk->scene, walk->trail->id, t, hy_arc_j(arc, place.row), walk->state, &x, &y);
  double span = age > 0 ? walk->trail->past : walk->trail->future;
  HyTrailPoint sample = {{shows ? x[0] + walk->trail->drift * age : NAN, y[0]},
                         span > 0 ? MIN(fabs(age) / span, 1) : 0};
  g_array_append_val(walk->points, sample);
}

static HyTrailPoint last_sample(const Walk *walk) {
  return g_array_index(walk->points, HyTrailPoint, walk->points->len - 1);
}

/* A point that a jump moves has not been anywhere between. */
static void add_jump(const Walk *walk, gsize row) {
  add_sample(walk, (HyArcPlace){row});
  HyTrailPoint before = last_sample(walk);
  add_sample(walk, (HyArcPlace){row + 1});
  HyPoint after = last_sample(walk).point;
  if (hy_point_distance(before.point, after) > 1e-6 * (1 + hypot(after.x, after.y)))
    g_array_insert_vals(walk->points, walk->points->len - 1, &(HyTrailPoint){{NAN, NAN}, before.fading}, 1);
}

/* Time is cut into cells, of which each gives its first row and, as a corner, its first jump. Their length is
 * a power of two, so that the samples stay the same from frame to frame. */
static void add_stretch(const Walk *walk, HyArcPlace from, HyArcPlace to, guint budget) {
  const HyArc *arc = walk->arc;
  double cell = exp2(ceil(log2((hy_arc_t(arc, to.row) - hy_arc_t(arc, from.row)) / budget)));
  add_sample(walk, from);
  for (gsize row = from.row, count = 0; row < to.row && count++ <= budget;) {
    gsize next = cell > 0 ? hy_arc_find_t(arc, (floor(hy_arc_t(arc, row) / cell) + 1) * cell) : to.row;
    next = CLAMP(next, row + 1, to.row);
    gsize jump = (gsize)(hy_arc_j(arc, row) - hy_arc_j(arc, 0));
    if (jump < arc->n_jumps && arc->jump_rows[jump] < next)
      add_jump(walk, arc->jump_rows[jump]);
    add_sample(walk, (HyArcPlace){next});
    row = next;
  }
  add_sample(walk, to);
}

static HyArcPlace place_at(const HyArc *arc, double t, double j) {
  HyHybridTime moment = hy_moment_on_arc(arc, (HyHybridTime){t, j});
  return hy_arc_locate(arc, moment.t, moment.j);
}

GArray *hy_scene_trail_follow(HyBoundScene *scene, const HyShape *trail, const HyArc *arc, HyHybridTime now,
                              guint budget) {
  g_autofree double *state = g_new(double, arc->n_states);
  Walk walk = {scene, trail, arc, now.t, g_array_new(FALSE, FALSE, sizeof(HyTrailPoint)), state};
  HyArcPlace present = place_at(arc, now.t, now.j);
  if (trail->past > 0)
    add_stretch(&walk, place_at(arc, now.t - trail->past, -INFINITY), present, budget);
  if (trail->future > 0)
    add_stretch(&walk, present, place_at(arc, now.t + trail->future, INFINITY), budget);
  return walk.points;
}
