/* A solution that keeps jumping is compared just after its jumps, which are exact. One that does not is
 * compared a whole number of forcing periods apart, or where it passes through the plane across the flow at
 * its end; both need straight lines between samples, and so have three digits. */
#include "orbit/parts/hy-recurrence.h"

#include <math.h>

#define CLOSE_AT_JUMPS 1e-5
#define CLOSE_BETWEEN_SAMPLES 4e-3
#define FURTHEST_RETURN 0.25
/* A state that has all but died out is judged by this share of its whole range, in place of its present. */
#define FADED 0.03
/* A state that ranges over less than this share of its size is at rest. */
#define STILL 1e-7
#define MAX_CYCLES 1000
/* A switch this near to another event, as a share of the time looked at, is part of it. */
#define SAME_EVENT 1e-7
/* An anchor is calm if the events on both sides are this share of the longest piece away. */
#define CALM 0.15
/* Neighbouring samples whose spacings differ by this factor may lie about a kink. */
#define UNEVEN 4

/* The range of each state over the rows passed so far, beside that over the whole arc. */
typedef struct {
  const HyArc *arc;
  const HyStateRole *roles;
  const double *turns;
  HyInterval *ranges, *whole;
  double *point; /* room */
  GArray *found;
} Scan;

static void widen(const Scan *scan, HyInterval *ranges, gsize row) {
  const double *x = hy_arc_columns(scan->arc, row);
  for (guint i = 0; i < scan->arc->n_states; i++)
    ranges[i] = (HyInterval){MIN(ranges[i].low, x[i]), MAX(ranges[i].high, x[i])};
}

static Scan scan_new(const HyArc *arc, const HyStateRole *roles, const double *turns) {
  const gsize n = arc->n_states;
  Scan scan = {arc,
               roles,
               turns,
               g_new0(HyInterval, 2 * n + 1),
               NULL,
               g_new0(double, n + 1),
               g_array_new(FALSE, FALSE, sizeof(HyReturn))};
  scan.whole = scan.ranges + n;
  for (gsize i = 0; i < 2 * n; i++)
    scan.ranges[i] = (HyInterval){INFINITY, -INFINITY};
  for (gsize row = 0; row < arc->n_rows; row++)
    widen(&scan, scan.whole, row);
  return scan;
}

static void scan_clear(Scan *scan) {
  g_free(scan->ranges);
  g_free(scan->point);
  g_clear_pointer(&scan->found, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scan, scan_clear)

/* An angle is never larger than one turn. */
static double size_of(const Scan *scan, guint slot, double value) {
  return scan->turns[slot] > 0 ? fmin(fabs(value), scan->turns[slot]) : fabs(value);
}

static double width(const Scan *scan, const HyInterval *ranges, guint slot) {
  return copysign(size_of(scan, slot, ranges[slot].high - ranges[slot].low),
                  ranges[slot].high - ranges[slot].low);
}

/* Modes count only where they are all that there is. */
static double liveliness(const Scan *scan) {
  HyStateRole judged = HY_ROLE_MODE;
  for (guint i = 0; i < scan->arc->n_states; i++)
    judged = scan->roles[i] == HY_ROLE_FREE ? HY_ROLE_FREE : judged;
  double most = 0;
  for (guint i = 0; i < scan->arc->n_states; i++)
    if (scan->roles[i] == judged && width(scan, scan->ranges, i) > STILL * fabs(scan->ranges[i].high))
      most = fmax(most, width(scan, scan->ranges, i) / width(scan, scan->whole, i));
  return most;
}

/* Samples miss a crest by up to 0.1%, which is more than a slow spiral loses. A parabola through three finds
 * it. */
static void widen_by_crests(const Scan *scan, gsize row) {
  const HyArc *arc = scan->arc;
  const double before = hy_arc_t(arc, row) - hy_arc_t(arc, row - 1),
               after = hy_arc_t(arc, row + 1) - hy_arc_t(arc, row);
  const double *x = hy_arc_columns(arc, row);
  for (guint i = 0; i < arc->n_states && before > after / UNEVEN && after > before / UNEVEN; i++) {
    const double rise = (x[i] - hy_arc_columns(arc, row - 1)[i]) / before,
                 fall = (hy_arc_columns(arc, row + 1)[i] - x[i]) / after;
    if (!(rise * fall < 0))
      continue;
    const double bend = (fall - rise) / (before + after), slope = rise + bend * before,
                 crest = x[i] - slope * slope / (4 * bend);
    scan->ranges[i] = (HyInterval){MIN(scan->ranges[i].low, crest), MAX(scan->ranges[i].high, crest)};
  }
}

double hy_arc_liveliness(const HyArc *arc, const HyStateRole *roles, const double *turns, gsize first,
                         gsize last) {
  g_auto(Scan) scan = scan_new(arc, roles, turns);
  for (gsize row = first; row <= last; row++)
    widen(&scan, scan.ranges, row);
  for (gsize row = first + 1; row < last; row++)
    widen_by_crests(&scan, row);
  return liveliness(&scan);
}

static double distance_between(const Scan *scan, const double *a, const double *b) {
  const double lively = liveliness(scan);
  double distance = lively > 0 ? 0 : INFINITY;
  for (guint i = 0; i < scan->arc->n_states; i++) {
    const double difference = hy_less_turns(a[i] - b[i], scan->turns[i]), size = size_of(scan, i, a[i]);
    if (difference == 0 || scan->roles[i] == HY_ROLE_TALLY || scan->roles[i] == HY_ROLE_TIME)
      continue;
    const double floor = fmax(FADED * lively * width(scan, scan->whole, i), STILL / CLOSE_AT_JUMPS * size);
    const double unit =
        scan->roles[i] == HY_ROLE_MODE ? STILL * size : fmax(width(scan, scan->ranges, i), floor);
    distance = fmax(distance, fabs(difference) / unit);
  }
  return distance;
}

/* Returns whether the search is over. */
static gboolean offer(Scan *scan, HyReturn cycle, double close) {
  const GArray *found = scan->found;
  cycle.is_close = cycle.distance <= close;
  if (cycle.is_close ||
      cycle.distance <
          (found->len > 0 ? g_array_index(found, HyReturn, found->len - 1).distance / 2 : FURTHEST_RETURN))
    g_array_append_val(scan->found, cycle);
  return cycle.is_close;
}

static void scan_jumps(Scan *scan, double forcing, gboolean has_flowed) {
  const HyArc *arc = scan->arc;
  const gsize last = arc->n_jumps - 1, end = arc->jump_rows[last] + 1;
  gsize row = end;
  for (guint count = 1; count <= MIN(last, HY_MAX_ORBIT_JUMPS); count++) {
    for (; row > arc->jump_rows[last - count]; row--)
      widen(scan, scan->ranges, row);
    HyReturn cycle = {hy_arc_t(arc, end) - hy_arc_t(arc, row), 0, count,
                      distance_between(scan, hy_arc_columns(arc, end), hy_arc_columns(arc, row + 1))};
    /* No cycle lasts less than the flow that has followed it. */
    if (has_flowed &&
        !(2 * cycle.period > hy_arc_t(arc, arc->n_rows - 1) - hy_arc_t(arc, end) && cycle.period > 0))
      continue;
    if (forcing > 0) {
      cycle.n_cycles = fmax(1, round(cycle.period / forcing));
      cycle.distance = fmax(cycle.distance, fabs(cycle.period / forcing - cycle.n_cycles));
      cycle.period = cycle.n_cycles * forcing;
    }
    if (offer(scan, cycle, CLOSE_AT_JUMPS))
      return;
  }
}

static const double *point_at(const Scan *scan, HyArcPlace place) {
  for (guint i = 0; i < scan->arc->n_states; i++)
    scan->point[i] = hy_arc_value_at(scan->arc, place, HY_ARC_FIRST_COLUMN + i);
  return scan->point;
}

static void scan_cycles(Scan *scan, gsize first, double forcing) {
  const HyArc *arc = scan->arc;
  const gsize end = arc->n_rows - 1;
  gsize row = end;
  for (guint count = 1; count <= MAX_CYCLES && hy_arc_t(arc, end) - count * forcing >= hy_arc_t(arc, first);
       count++) {
    const HyArcPlace place = hy_arc_locate_time(arc, hy_arc_t(arc, end) - count * forcing);
    for (; row > place.row; row--)
      widen(scan, scan->ranges, row);
    const double distance = distance_between(scan, hy_arc_columns(arc, end), point_at(scan, place));
    if (offer(scan, (HyReturn){count * forcing, count, 0, distance}, CLOSE_BETWEEN_SAMPLES))
      return;
  }
}

/* From one row to another, forward or back. */
static void scan_plane(Scan *scan, gsize from, gsize to) {
  const HyArc *arc = scan->arc;
  const gssize way = to > from ? 1 : -1;
  if (from == to)
    return;
  const double *origin = hy_arc_columns(arc, from), *next = hy_arc_columns(arc, from + way);
  g_autofree double *normal = g_new0(double, arc->n_states + 1);
  for (guint i = 0; i < arc->n_states; i++)
    if (scan->roles[i] == HY_ROLE_FREE && width(scan, scan->whole, i) > STILL * fabs(origin[i]))
      normal[i] = (next[i] - origin[i]) / width(scan, scan->whole, i) / width(scan, scan->whole, i);
  widen(scan, scan->ranges, from);
  for (gsize row = from + way; row != to + way; row += way) {
    /* Both ends of a step are measured from the same copy of the plane. */
    double before = 0, height = 0;
    for (guint i = 0; i < arc->n_states; i++) {
      const double offset = hy_arc_columns(arc, row)[i] - origin[i],
                   turned = hy_whole_turns(offset, scan->turns[i]);
      height += normal[i] * (offset - turned);
      before += normal[i] * (hy_arc_columns(arc, row - way)[i] - origin[i] - turned);
    }
    widen(scan, scan->ranges, row);
    if (before < 0 && height >= 0) {
      const double share = before / (before - height);
      const HyArcPlace place = way > 0 ? (HyArcPlace){row - 1, fmin(share, 1 - 1e-15)}
                                       : (HyArcPlace){row, fmin(1 - share, 1 - 1e-15)};
      const HyReturn cycle = {fabs(hy_arc_value_at(arc, place, HY_ARC_T) - hy_arc_t(arc, from)), 0, 0,
                              distance_between(scan, origin, point_at(scan, place))};
      if (offer(scan, cycle, CLOSE_BETWEEN_SAMPLES))
        return;
    }
  }
}

static gboolean has_closed(const Scan *scan) {
  return scan->found->len > 0 && g_array_index(scan->found, HyReturn, scan->found->len - 1).is_close;
}

GArray *hy_find_returns(const HyArc *arc, const HyStateRole *roles, const double *turns, double forcing) {
  g_auto(Scan) scan = scan_new(arc, roles, turns);
  if (arc->n_rows < 2)
    return g_steal_pointer(&scan.found);
  const gsize first = arc->n_jumps > 0 ? arc->jump_rows[arc->n_jumps - 1] + 1 : 0, last = arc->n_rows - 1;
  if (forcing > 0)
    scan_cycles(&scan, first, forcing);
  else
    scan_plane(&scan, last, first);
  /* A flow that rings between jumps comes back too, but has not outlasted them. */
  const double since = hy_arc_t(arc, last) - hy_arc_t(arc, first);
  gboolean still_jumps = FALSE;
  for (gsize jump = 1; jump < arc->n_jumps && !still_jumps; jump++)
    still_jumps = 2 * hy_arc_flow_length(arc, jump) >= since;
  if (!still_jumps)
    return g_steal_pointer(&scan.found);
  g_auto(Scan) at_jumps = scan_new(arc, roles, turns);
  scan_jumps(&at_jumps, forcing, hy_arc_t(arc, last) > hy_arc_t(arc, 0));
  return g_array_ref(has_closed(&scan) && !has_closed(&at_jumps) ? scan.found : at_jumps.found);
}

GArray *hy_find_returns_after(const HyArc *arc, const HyStateRole *roles, const double *turns) {
  g_auto(Scan) scan = scan_new(arc, roles, turns);
  scan_plane(&scan, 0, hy_arc_find_j(arc, hy_arc_j(arc, 0) + 1) - 1);
  return g_steal_pointer(&scan.found);
}

static int compare_times(gconstpointer x, gconstpointer y) {
  const double a = *(const double *)x, b = *(const double *)y;
  return (a > b) - (a < b);
}

GArray *hy_arc_pieces(const HyArc *arc, double from, double to) {
  g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
  for (gsize i = 0; i < arc->n_jumps + arc->switches->len; i++) {
    const double t = i < arc->n_jumps ? hy_arc_t(arc, arc->jump_rows[i])
                                      : g_array_index(arc->switches, double, i - arc->n_jumps);
    if (t > from && t < to)
      g_array_append_val(times, t);
  }
  g_array_append_val(times, to);
  g_array_sort(times, compare_times);
  GArray *pieces = g_array_new(FALSE, FALSE, sizeof(HyPiece));
  HyPiece piece = {.to = from};
  for (guint i = 0; i < times->len; i++) {
    piece = (HyPiece){piece.to, g_array_index(times, double, i)};
    if (piece.to - piece.from > SAME_EVENT * (to - from))
      g_array_append_val(pieces, piece);
  }
  return pieces;
}

gsize hy_arc_row_within(const HyArc *arc, HyPiece piece, double share) {
  const double t = piece.from + share * (piece.to - piece.from);
  const gsize after = CLAMP(hy_arc_find_t(arc, t), 1, arc->n_rows - 1);
  const double early = hy_arc_t(arc, after - 1), late = hy_arc_t(arc, after);
  return late < piece.to && (late - t < t - early || early <= piece.from) ? after : after - 1;
}

static HyPiece longest_of(const GArray *pieces) {
  HyPiece longest = {0, 0};
  for (guint i = 0; i < pieces->len; i++) {
    const HyPiece piece = g_array_index(pieces, HyPiece, i);
    longest = piece.to - piece.from > longest.to - longest.from ? piece : longest;
  }
  return longest;
}

gsize hy_arc_calmest_row(const HyArc *arc, double from, double to) {
  g_autoptr(GArray) pieces = hy_arc_pieces(arc, from, to);
  return pieces->len > 0 ? hy_arc_row_within(arc, longest_of(pieces), 0.5) : arc->n_rows - 1;
}

static guint count_jumps_before(const HyArc *arc, gsize row) {
  return (guint)(hy_arc_j(arc, row) - hy_arc_j(arc, 0));
}

HyAnchor *hy_anchor_at(const HyShooter *shooter, const HyArc *arc, gsize row, const HyReturn *cycle,
                       double delay) {
  HyAnchor *anchor = hy_anchor_new(hy_arc_columns(arc, row), arc->n_states);
  const guint n_before = count_jumps_before(arc, row);
  const double t = hy_arc_t(arc, row), forcing = shooter->forcing;
  for (guint i = 0; i < arc->n_states; i++)
    anchor->x[i] -= hy_whole_turns(anchor->x[i] - shooter->inputs->x0[i], shooter->turns[i]);
  anchor->n_jumps = anchor->lead = cycle->n_jumps;
  anchor->period = cycle->period;
  anchor->n_cycles = cycle->n_cycles;
  if (cycle->n_jumps > 0)
    anchor->delay =
        n_before > 0 ? t - hy_arc_t(arc, arc->jump_rows[n_before - 1]) : delay + t - hy_arc_t(arc, 0);
  /* The further t is from 0, the more a change of the forcing's period would turn the phase. */
  if (forcing > 0)
    anchor->phase = t / forcing - floor((t - shooter->inputs->options.tspan[0]) / forcing);
  return anchor;
}

/* Then the shot ends just past a switch, or begins with another f than it ends with. A switch at the very
 * start explains that as the way back onto a slide. */
static gboolean is_on_switch(const HyShooter *shooter, const HyShot *shot) {
  const GArray *switches = shot->arc->switches;
  const double from = hy_arc_t(shot->arc, 0), length = hy_arc_t(shot->arc, shot->arc->n_rows - 1) - from;
  if (switches->len > 0 &&
      g_array_index(switches, double, switches->len - 1) > from + (1 - SAME_EVENT) * length)
    return TRUE;
  if (switches->len > 0 && g_array_index(switches, double, 0) < from + SAME_EVENT * length)
    return FALSE;
  for (guint i = 0; i < shooter->n_free; i++)
    if (fabs(shot->rates[shooter->free[i]] - shot->first_rates[shooter->free[i]]) * length >
        1e-3 * shooter->scales[i])
      return TRUE;
  return FALSE;
}

HyAnchor *hy_shot_find_calmer_anchor(const HyShooter *shooter, const HyShot *shot) {
  const HyArc *arc = shot->arc;
  const HyAnchor *old = shot->anchor;
  const double from = hy_arc_t(arc, 0), to = hy_arc_t(arc, arc->n_rows - 1);
  g_autoptr(GArray) pieces = hy_arc_pieces(arc, from, to);
  if (pieces->len == 0 || arc->n_jumps + arc->switches->len == 0)
    return NULL;
  const HyPiece first = g_array_index(pieces, HyPiece, 0),
                last = g_array_index(pieces, HyPiece, pieces->len - 1);
  const HyPiece longest = longest_of(pieces);
  if (!is_on_switch(shooter, shot) &&
      fmin(first.to - from, to - last.from) > CALM * (longest.to - longest.from))
    return NULL;
  const gsize row = hy_arc_row_within(arc, longest, 0.5);
  const HyReturn cycle = {old->period, old->n_cycles, old->n_jumps};
  HyAnchor *anchor = hy_anchor_at(shooter, arc, row, &cycle, old->delay);
  if (old->n_jumps > 0)
    anchor->lead =
        (old->lead + old->n_jumps - 1 - count_jumps_before(arc, row) % old->n_jumps) % old->n_jumps + 1;
  return anchor;
}
