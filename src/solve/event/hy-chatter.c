#include "solve/event/hy-chatter.h"

#include "base/hy-number.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Two whole swings, each far shorter than the time so far. */
#define CHATTER_CROSSINGS 4
#define SHORT_SWING 1e-3
/* So many switches must gain this share of the time that is left if a quarter of them are chatter, and
 * otherwise this share of the time so far. */
#define SWITCHES_BETWEEN_CHECKS 20000
#define MIN_GAIN_IN_CHATTER 0.01
#define MIN_GAIN 1e-6
/* Stops that do not move t at all, beside two for each surface. */
#define MAX_AT_ONCE 500

void hy_chatter_init(HyChatter *chatter, HySolutionPoint *point) {
  const gsize n = point->plan->n_moving;
  double *block = g_new0(double, 3 * n + 1);
  *chatter = (HyChatter){.point = point,
                         .surfaces = g_new0(HyChatterOnSurface, point->plan->surfaces->len + 1),
                         .swings = block,
                         .speeds = block + n,
                         .negligible = block + 2 * n};
}

void hy_chatter_clear(HyChatter *chatter) {
  g_clear_pointer(&chatter->surfaces, g_free);
  g_clear_pointer(&chatter->swings, g_free);
}

void hy_chatter_begin(HyChatter *chatter, const double *tspan) {
  const HyPlan *plan = chatter->point->plan;
  chatter->tspan = tspan;
  chatter->n_switches = 0;
  memset(chatter->swings, 0, 2 * (gsize)plan->n_moving * sizeof(double));
  for (guint i = 0; i < plan->surfaces->len; i++)
    chatter->surfaces[i] = (HyChatterOnSurface){-INFINITY};
}

void hy_chatter_notice(HyChatter *chatter, const HySurface *surface, double speed) {
  HySolutionPoint *point = chatter->point;
  HyChatterOnSurface *on = &chatter->surfaces[surface->number];
  const double interval = point->t.high - on->last_crossing;
  on->last_crossing = point->t.high;
  for (guint i = 0; i < point->plan->n_moving; i++) {
    chatter->swings[i] = fmax(chatter->swings[i] / 2, fabs(point->speeds[i] - chatter->speeds[i]));
    chatter->speeds[i] = point->speeds[i];
  }
  gboolean is_small =
      surface->edges == HY_EDGES_ZERO && interval < SHORT_SWING * (point->t.high - chatter->tspan[0]);
  if (is_small) {
    hy_tolerance_negligible(point->tolerance, chatter->negligible);
    const HyBounds near =
        hy_plan_enclose(point->plan, surface->residual, chatter->negligible, point->tolerance->reltol);
    is_small = speed * interval < near.high - near.low;
  }
  on->count = is_small ? on->count + 1 : 0;
  chatter->n_small += is_small;
  for (guint i = 0; on->count >= CHATTER_CROSSINGS && i < point->plan->n_moving; i++)
    hy_point_widen(point, i, 2 * chatter->swings[i] * interval);
}

void hy_chatter_count(HyChatter *chatter, HyStatus *status) {
  const double t = chatter->point->t.high;
  if (chatter->n_switches++ == 0) {
    chatter->checked_t = t;
    chatter->n_small = chatter->n_at_once = 0;
  }
  chatter->n_at_once = t == chatter->last_t ? chatter->n_at_once + 1 : 0;
  chatter->last_t = t;
  const gboolean is_stuck = chatter->n_at_once > MAX_AT_ONCE + 2 * chatter->point->plan->surfaces->len;
  if (chatter->n_switches < SWITCHES_BETWEEN_CHECKS && !is_stuck)
    return;
  chatter->n_switches = 0;
  const double least = chatter->n_small > SWITCHES_BETWEEN_CHECKS / 4
                           ? MIN_GAIN_IN_CHATTER * (chatter->tspan[1] - t)
                           : MIN_GAIN * (t - chatter->tspan[0]);
  if (is_stuck || t - chatter->checked_t <= least)
    hy_status_fail(
        status, HY_CAUSE_SOLVER_FAILED,
        _("At t = %s the flow map switches without end, and no sliding motion was found. Give the "
          "switches some hysteresis, smooth them (tanh for sign), or write the resting state as a mode."),
        HY_ROUNDED(t, 6));
}
