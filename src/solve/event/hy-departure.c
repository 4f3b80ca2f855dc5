/* Where f does not switch at the point, derivatives give each side. Where it does, f depends on the answer:
 * each switch tries its sides in turn, given the others, until none changes. */
#include "solve/event/hy-departure.h"

#include "solve/event/hy-switch.h"
#include "solve/plan/hy-means.h"
#include "solve/plan/hy-slide.h"

/* Passes over all switches, and those while they share a load, after which they are taken not to settle. */
#define MAX_PASSES 8
#define MAX_SHARING_PASSES 32
#define MAX_SLIDES_DECIDED_ANEW 16
/* There are 3^n cases. */
#define MAX_SWITCHES_FOR_ALL_CASES 4
/* Fewer regimes than this are likely to be needed again, however large they are. */
#define MIN_FORGOTTEN 32

void hy_departure_init(HyDeparture *departure, HySolutionPoint *point) {
  *departure = (HyDeparture){
      .point = point,

      .switches = g_ptr_array_new(),
      .nested_switches = g_ptr_array_new(),
      .bounds_of_set = g_ptr_array_new(),
      .slides = g_array_new(FALSE, FALSE, sizeof(HySlidingSwitch)),
      .exits = g_array_new(FALSE, FALSE, sizeof(HyLeavingSwitch)),
  };
}

void hy_departure_clear(HyDeparture *departure) {
  g_clear_pointer(&departure->switches, g_ptr_array_unref);
  g_clear_pointer(&departure->nested_switches, g_ptr_array_unref);
  g_clear_pointer(&departure->bounds_of_set, g_ptr_array_unref);
  g_clear_pointer(&departure->slides, g_array_unref);
  g_clear_pointer(&departure->exits, g_array_unref);
}

void hy_departure_build(HyDeparture *departure) {
  departure->is_too_large |= !hy_slide_build(departure->regime);
  while (departure->regime->kinked_rates == NULL)
    departure->regime = departure->regime->parent;
}

/* So that memory does not grow with the number of regimes that a solution goes through. */
static void forget_regimes(HyDeparture *departure) {
  HyPlan *plan = departure->point->plan;
  if (departure->keeps_regimes || departure->regime->is_costly || plan->n_slides_built < MIN_FORGOTTEN ||
      !hy_slides_are_piled_up(plan))
    return;
  HyRegime *const kept[] = {departure->regime, departure->flown};
  for (guint i = 0; i < G_N_ELEMENTS(kept); i++)
    for (HyRegime *each = kept[i]; each != NULL; each = each->parent)
      each->is_kept = TRUE;
  hy_plan_forget(plan);
  hy_departure_build(departure);
}

/* A timer goes on whatever the table holds. 0 for any other surface. */
static int side_of_timetable(const HyDeparture *departure, const HySurface *surface) {
  const double pace =
      surface->pace != HY_NODE_ZERO ? hy_plan_value(departure->point->plan, surface->pace) : 0;
  return (pace > 0) - (pace < 0);
}

/* Returns how many switches changed. */
static guint decide_each(HyDeparture *departure, HyStatus *status) {
  guint n_changed = 0;
  const GPtrArray *enclosed = NULL;
  departure->exits->len = 0;
  departure->meets_nan = FALSE;
  for (guint i = 0;
       i < departure->switches->len && !departure->is_too_large && (i == 0 || hy_status_poll(status)); i++) {
    HySurface *surface = g_ptr_array_index(departure->switches, i);
    const HyContact *contact = hy_departure_contact(departure, surface);
    const int side = contact->side;
    const gboolean was_sliding = contact->is_sliding;
    if (side_of_timetable(departure, surface) != 0 ||
        !hy_level_is_edge(hy_switch_level(departure->point, surface)) ||
        (was_sliding && !hy_switch_release(departure, surface, &enclosed)))
      continue;
    forget_regimes(departure);
    hy_switch_decide(departure, surface);
    enclosed = NULL;
    n_changed += contact->side != side || contact->is_sliding != was_sliding;
  }
  return n_changed;
}

static void stop_sliding(HyDeparture *departure) {
  for (guint i = 0; i < departure->slides->len; i++)
    hy_departure_contact(departure, g_array_index(departure->slides, HySlidingSwitch, i).surface)
        ->is_sliding = FALSE;
  departure->slides->len = 0;
  departure->regime = departure->point->plan->free_flow;
}

static gboolean sides_agree(const HyDeparture *departure) {
  hy_switches_apply_sides(departure->point, departure->switches);
  if (!hy_departure_is_in_flow_set(departure))
    return FALSE;
  for (guint i = 0; i < departure->switches->len; i++) {
    HySurface *surface = g_ptr_array_index(departure->switches, i);
    if (hy_level_is_edge(hy_switch_level(departure->point, surface)) &&
        hy_direction_find(departure->point, departure->regime, surface).sign !=
            hy_departure_contact(departure, surface)->side)
      return FALSE;
  }
  return TRUE;
}

/* At a corner the way on may need several sides to change at once. Without one, the sides stay as they are.
 */
static gboolean try_all_sides(HyDeparture *departure) {
  const guint count = departure->switches->len;
  if (count < 2 || count > MAX_SWITCHES_FOR_ALL_CASES || departure->slides->len > 0)
    return FALSE;
  HySurface **switches = (HySurface **)departure->switches->pdata;
  int sides[MAX_SWITCHES_FOR_ALL_CASES];
  guint n_cases = 1;
  for (guint i = 0; i < count; i++, n_cases *= 3)
    sides[i] = hy_departure_contact(departure, switches[i])->side;
  for (guint number = 0; number < n_cases; number++) {
    for (guint i = 0, digits = number; i < count; i++, digits /= 3)
      hy_departure_contact(departure, switches[i])->side = (int)(digits % 3) - 1;
    if (sides_agree(departure))
      return TRUE;
  }
  for (guint i = 0; i < count; i++)
    hy_departure_contact(departure, switches[i])->side = sides[i];
  hy_switches_apply_sides(departure->point, departure->switches);
  return FALSE;
}

/* Around a loop, as in x = y = z = x, one surface is implied by the others. It bears nothing at first, but
 * together they may hold what the others alone cannot. */
static gboolean share_load(HyDeparture *departure, HyStatus *status) {
  departure->shares_load = TRUE;
  for (guint pass = 0; departure->switches->len > 2 && pass < MAX_SHARING_PASSES; pass++)
    if (decide_each(departure, status) == 0)
      return TRUE;
  return FALSE;
}

/* At the vertex of a switching curve, the curve goes first: the switches within its residual would leave it.
 */
static void decide_vertices(HyDeparture *departure) {
  for (guint i = 0; i < departure->nested_switches->len && departure->switches->len > 1; i++) {
    HySurface *surface = g_ptr_array_index(departure->nested_switches, i);
    if (!hy_departure_contact(departure, surface)->is_sliding && !departure->is_too_large &&
        hy_level_is_edge(hy_switch_level(departure->point, surface)))
      hy_switch_decide(departure, surface);
  }
}

static void resolve_switches(HyDeparture *departure, HyStatus *status) {
  gboolean is_settled = FALSE;
  hy_switches_apply_sides(departure->point, departure->switches);
  decide_vertices(departure);
  for (guint pass = 0; pass < MAX_PASSES && !is_settled; pass++)
    is_settled = decide_each(departure, status) == 0 || departure->switches->len == 1;
  if ((!is_settled || departure->exits->len > 0) && try_all_sides(departure)) {
    is_settled = TRUE;
    departure->exits->len = 0;
  }
  if (!is_settled && departure->exits->len == 0)
    is_settled = share_load(departure, status);
  departure->is_undecided = departure->is_too_large || (!is_settled && departure->exits->len == 0);
  departure->can_flow = hy_departure_is_in_flow_set(departure) && departure->exits->len == 0 &&
                        !departure->is_undecided && !departure->meets_nan;
  departure->is_checked = TRUE;
  hy_regime_average_surfaces(departure->regime);
  hy_departure_follow(departure, departure->point->unsure);
  for (guint i = 0; i < departure->exits->len; i++) {
    const HyLeavingSwitch *leaving = &g_array_index(departure->exits, HyLeavingSwitch, i);
    *hy_plan_level(departure->point->plan, leaving->surface) +=
        leaving->side - hy_departure_contact(departure, leaving->surface)->side;
  }
}

/* Many slides are kept for as long as they hold, since deciding each anew costs as much as the whole regime.
 */
static gboolean keeps_slides(const HyDeparture *departure) {
  if (departure->slides->len <= MAX_SLIDES_DECIDED_ANEW || !departure->can_flow)
    return FALSE;
  for (const HyRegime *each = departure->regime; each->parent != NULL; each = each->parent) {
    const HyContact *contact = hy_departure_contact(departure, each->key.surface);
    if (!contact->is_sliding || each->key.surface->is_nested || each->key.order > 1 ||
        contact->level != each->key.level)
      return FALSE;
  }
  return TRUE;
}

static void depart(HyDeparture *departure, HyStatus *status) {
  const GPtrArray *unsure = departure->point->unsure;
  departure->is_checked = departure->is_undecided = departure->is_too_large = departure->meets_nan = FALSE;
  departure->shares_load = FALSE;
  for (guint i = 0; i < departure->switches->len; i++)
    hy_departure_contact(departure, g_ptr_array_index(departure->switches, i))->is_redundant = FALSE;
  departure->switches->len = departure->nested_switches->len = departure->bounds_of_set->len = 0;
  for (guint i = 0; i < unsure->len; i++) {
    HySurface *surface = g_ptr_array_index(unsure, i);
    HyContact *contact = hy_departure_contact(departure, surface);
    contact->side = side_of_timetable(departure, surface);
    contact->rate_noise = 0;
    if (contact->side != 0) {
      contact->order = 1;
      contact->doubt = 0;
    }
    if (surface->roles & HY_ROLE_SWITCH)
      g_ptr_array_add(departure->switches, surface);
    else if (surface->roles & HY_ROLE_FLOW_SET)
      g_ptr_array_add(departure->bounds_of_set, surface);
    if ((surface->roles & HY_ROLE_SWITCH) && surface->is_nested)
      g_ptr_array_add(departure->nested_switches, surface);
  }
  if (departure->switches->len > 0) {
    resolve_switches(departure, status);
    return;
  }
  hy_regime_average_surfaces(departure->regime);
  hy_departure_follow(departure, departure->point->unsure);
}

void hy_departure_find(HyDeparture *departure, HyStatus *status) {
  if (keeps_slides(departure)) {
    depart(departure, status);
    if (departure->can_flow || departure->is_too_large)
      return;
    hy_point_restore(departure->point);
  }
  stop_sliding(departure);
  depart(departure, status);
}

void hy_departure_find_again(HyDeparture *departure, HyStatus *status) {
  departure->keeps_regimes = TRUE;
  hy_departure_find(departure, status);
  departure->keeps_regimes = FALSE;
}

void hy_departure_widen(HyDeparture *departure, HyStatus *status) {
  HySolutionPoint *point = departure->point;
  const guint count = point->unsure->len;
  g_autofree struct {
    const HySurface *surface;
    double level;
    HyContact contact;
  } *known = g_malloc_n(count, sizeof *known);
  for (guint i = 0; i < count; i++) {
    known[i].surface = g_ptr_array_index(point->unsure, i);
    known[i].level = *hy_plan_level(point->plan, known[i].surface);
    known[i].contact = *hy_point_contact(point, known[i].surface);
  }
  hy_point_reclassify(point);
  hy_departure_find_again(departure, status);
  for (guint i = 0; i < count; i++) {
    *hy_plan_level(point->plan, known[i].surface) = known[i].level;
    *hy_point_contact(point, known[i].surface) = known[i].contact;
  }
}

void hy_departure_load_means(HyDeparture *departure, HyStatus *status) {
  HySolutionPoint *point = departure->point;
  hy_departure_find_again(departure, status);
  hy_point_restore(point);
  if (departure->regime->n_sliding == 0 && (departure->flown == NULL || departure->flown->n_sliding == 0))
    return;
  hy_switches_apply_sides(point, departure->switches);
  for (guint i = 0; i < point->unsure->len; i++) {
    HySurface *surface = g_ptr_array_index(point->unsure, i);
    if (surface->is_averaged)
      *hy_plan_level(point->plan, surface) = hy_point_contact(point, surface)->level =
          hy_point_level(point, surface);
  }
}
