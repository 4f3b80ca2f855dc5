#include "arc/hy-withheld.h"

#include <math.h>

#include "arc/hy-arc-ops.h"

/* Of the time up to a Zeno point that is withheld, no more than this is shown. */
#define SHOWN_SHARE 0.75

/* At a jump if there is one, so that the cut is no fixed share of the Zeno time. */
static double cut_before_zeno(const HyArc *arc) {
  const HyZeno *zeno = arc->zeno_points->len > 0 ? &g_array_index(arc->zeno_points, HyZeno, 0) : &arc->zeno;
  if (zeno->kind != HY_ZENO_ACCUMULATION)
    return INFINITY;
  double start = hy_arc_t(arc, 0), t = start + SHOWN_SHARE * (zeno->time - start);
  gsize row = hy_arc_find_t(arc, t);
  gsize jumps = row < arc->n_rows ? (gsize)(hy_arc_j(arc, row) - hy_arc_j(arc, 0)) : 0;
  double last_jump = jumps > 0 ? hy_arc_t(arc, arc->jump_rows[jumps - 1]) : start;
  return last_jump > start ? last_jump : t;
}

HyArc *hy_arc_withhold(HyArc *arc, HyWithheld withheld, GError **error) {
  if (!hy_withheld_is_any(withheld) || arc->n_rows == 0)
    return hy_arc_ref(arc);
  double t = withheld.zeno ? fmin(withheld.t, cut_before_zeno(arc)) : withheld.t;
  HyDomain shown = {{-INFINITY, fmax(t, hy_arc_t(arc, 0))}, {-INFINITY, fmax(withheld.j, hy_arc_j(arc, 0))}};
  HyArc *part = hy_arc_restrict(arc, shown, error);
  if (!part)
    return NULL;
  part->cause = HY_CAUSE_NONE;
  g_clear_pointer(&part->message, g_free);
  g_clear_pointer(&part->stop_label, g_free);
  g_clear_pointer(&part->measures, g_array_unref);
  g_array_set_size(part->zeno_points, 0);
  g_free(part->zeno.state);
  part->zeno = (HyZeno){HY_ZENO_NONE};
  return part;
}
