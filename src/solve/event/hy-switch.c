#include "solve/event/hy-switch.h"

#include "solve/plan/hy-slide.h"

/* How far outside 0 to 1 rounding may put the share of a side that is tangent. */
#define TANGENT_SLACK 0.01

typedef struct {
  gboolean is_in_set;
  HyDirection direction;
  double rate; /* of the residual */
} Trial;

double hy_switch_level(HySolutionPoint *point, HySurface *surface) {
  return surface->is_nested ? hy_point_level(point, surface) : hy_point_contact(point, surface)->level;
}

static void apply_side(HySolutionPoint *point, HySurface *surface) {
  const double level = hy_switch_level(point, surface);
  *hy_plan_level(point->plan, surface) =
      level + (hy_level_is_edge(level) ? hy_point_contact(point, surface)->side : 0);
}

void hy_switches_apply_sides(HySolutionPoint *point, const GPtrArray *switches) {
  for (guint i = 0; i < switches->len; i++)
    apply_side(point, g_ptr_array_index(switches, i));
}

/* Keeps the levels up to date, at a cost that does not grow with the number of independent switches. */
static void take_side(const HyDeparture *departure, HySurface *surface, int side) {
  hy_departure_contact(departure, surface)->side = side;
  if (!surface->is_nested)
    apply_side(departure->point, surface);
  hy_switches_apply_sides(departure->point, departure->nested_switches);
}

void hy_departure_follow(const HyDeparture *departure, const GPtrArray *surfaces) {
  HySolutionPoint *point = departure->point;
  for (guint i = 0; i < surfaces->len; i++) {
    HySurface *surface = g_ptr_array_index(surfaces, i);
    if (surface->roles & HY_ROLE_SWITCH)
      continue;
    double level = hy_switch_level(point, surface);
    if (hy_level_is_edge(level)) {
      const HyDirection direction = hy_direction_find(point, departure->regime, surface);
      level += direction.sign;
      hy_point_contact(point, surface)->order = direction.order;
      hy_point_contact(point, surface)->doubt = direction.doubt;
    } else if (isnan(level) && surface->is_nested && surface->roles != 0) {
      level = hy_direction_level_ahead(point, departure->regime, surface);
    }
    *hy_plan_level(point->plan, surface) = level;
  }
}

gboolean hy_departure_is_in_flow_set(const HyDeparture *departure) {
  hy_departure_follow(departure, departure->bounds_of_set);
  return hy_plan_value(departure->point->plan, departure->regime->in_flow_set) != 0;
}

/* Leaves the direction for later, since it may take four derivatives. */
static Trial try_side(const HyDeparture *departure, HySurface *surface, int side) {
  take_side(departure, surface, side);
  const gboolean is_in_set = hy_departure_is_in_flow_set(departure);
  const HyNode rate = hy_regime_rate_of(departure->regime, surface->residual);
  return (Trial){.is_in_set = is_in_set, .rate = hy_plan_value(departure->point->plan, rate)};
}

static void find_directions(const HyDeparture *departure, HySurface *surface, Trial *trials) {
  for (int side = -1; side <= 1; side++) {
    take_side(departure, surface, side);
    hy_departure_follow(departure, departure->bounds_of_set);
    trials[side].direction = hy_direction_find(departure->point, departure->regime, surface);
  }
}

/* Whether the residual's derivative of this order is next to nothing on `side`, beside the other side's. */
static gboolean is_rounding(const HyDeparture *departure, HySurface *surface, int side, guint order) {
  HyNode rate = surface->residual;
  for (guint i = 0; i < order; i++)
    rate = hy_regime_rate_of(departure->regime, rate);
  take_side(departure, surface, -side);
  const double opposite = hy_plan_value(departure->point->plan, rate);
  take_side(departure, surface, side);
  return isfinite(opposite) &&
         fabs(hy_plan_value(departure->point->plan, rate)) < HY_SHARE_ROUNDING * fabs(opposite);
}

/* A side that runs along the surface may seem to leave it, by the rounding in the other slides' shares. */
static void discount_rounding(const HyDeparture *departure, HySurface *surface, Trial *trials) {
  if (hy_regime_rate_of(departure->regime, surface->residual) ==
      hy_regime_rate_of(departure->point->plan->free_flow, surface->residual))
    return;
  for (int side = -1; side <= 1; side += 2) {
    HyDirection *direction = &trials[side].direction;
    if (!(fabs(trials[side].rate) < HY_SHARE_ROUNDING * fabs(trials[-side].rate)))
      continue;
    while (direction->sign != 0 && is_rounding(departure, surface, side, direction->order))
      *direction = hy_direction_find_later(departure->point, departure->regime, surface, direction->order);
  }
}

static void find_regime(HyDeparture *departure) {
  departure->regime = departure->point->plan->free_flow;
  for (guint i = 0; i < departure->slides->len; i++) {
    const HySlidingSwitch *slide = &g_array_index(departure->slides, HySlidingSwitch, i);
    HyRegime *next = hy_regime_slide(departure->regime, slide->surface, slide->order);
    departure->is_too_large |= next == NULL;
    departure->regime = next != NULL ? next : departure->regime;
  }
  hy_departure_build(departure);
}

static void drop_slide(HyDeparture *departure, guint place) {
  hy_departure_contact(departure, g_array_index(departure->slides, HySlidingSwitch, place).surface)
      ->is_sliding = FALSE;
  g_array_remove_index(departure->slides, place);
  find_regime(departure);
}

/* Where f does not step at the surface, as with sign(d) * sqrt(abs(d)), the two sides only seem to push
 * because the point is not quite on it. Their mean is then 0/0. */
static gboolean has_mean(const HyDeparture *departure) {
  const double push = hy_plan_value(departure->point->plan, departure->regime->push);
  return push != 0 && !isnan(push);
}

static void start_sliding(HyDeparture *departure, HySurface *surface, const Trial *trials) {
  const Trial *below = &trials[-1], *above = &trials[1];
  const guint a = below->direction.order, b = above->direction.order;
  /* One side may be tangent. Then the first derivative serves only if some mean of the sides makes it 0. */
  const double share_above = below->rate / (below->rate - above->rate);
  const HySlidingSwitch slide = {
      surface, MIN(a, b) == 1 && fabs(share_above - 0.5) < 0.5 + TANGENT_SLACK ? 1 : MAX(a, b)};
  take_side(departure, surface, 0);
  hy_departure_contact(departure, surface)->is_sliding = TRUE;
  g_array_append_val(departure->slides, slide);
  find_regime(departure);
  if (departure->is_too_large || has_mean(departure))
    return;
  drop_slide(departure, departure->slides->len - 1);
  /* The other side's f would drive the point further off. */
  HyPlan *plan = departure->point->plan;
  const double off =
      hy_plan_residual(plan, surface) - hy_surface_edge(surface, *hy_plan_level(plan, surface) / 2);
  const int onward = trials[0].direction.sign;
  hy_departure_contact(departure, surface)->side = onward * off < 0 ? -onward : onward;
}

/* Whether both sides clearly push on the slide at this place. Among coupled slides, which cost much to decide
 * anew, one side may also stay level. `enclosed` is the group of exits whose bounds are in the machine, or
 * NULL. */
static gboolean holds(const HyDeparture *departure, guint place, const GPtrArray **enclosed) {
  HySolutionPoint *point = departure->point;
  HySurface *const *exits = (HySurface *const *)departure->regime->exits->pdata + 2 * (gsize)place;
  HyBounds pushes[2];
  for (guint side = 0; side < 2; side++) {
    pushes[side] = exits[side]->group != NULL && exits[side]->group == *enclosed
                       ? point->plan->machine.bounds[exits[side]->residual]
                       : hy_plan_enclose(point->plan, exits[side]->residual, point->widths, 0);
    *enclosed = exits[side]->group;
    if (hy_bounds_are_nan(pushes[side]))
      return FALSE;
  }
  const guint weak = pushes[1].low < pushes[0].low;
  const double rounding = HY_SHARE_ROUNDING * pushes[!weak].low;
  if (!departure->regime->is_coupled || !(rounding > 0 && isfinite(rounding)) ||
      fabs(pushes[weak].low) > rounding)
    return pushes[weak].low > 0;
  *enclosed = NULL;
  const HyDirection direction = hy_direction_find(point, departure->regime, exits[weak]);
  return direction.sign >= 0 && !direction.is_unknown;
}

gboolean hy_switch_release(HyDeparture *departure, HySurface *surface, const GPtrArray **enclosed) {
  guint place = 0;
  while (g_array_index(departure->slides, HySlidingSwitch, place).surface != surface)
    place++;
  if (holds(departure, place, enclosed))
    return FALSE;
  drop_slide(departure, place);
  return TRUE;
}

/* No side keeps the flow in C. `trials` is indexed by side. */
static void leave_flow_set(HyDeparture *departure, HySurface *surface, const Trial *trials) {
  const int from = trials[0].is_in_set ? 0 : trials[-1].is_in_set ? -1 : trials[1].is_in_set ? 1 : 0;
  const HyLeavingSwitch leaving = {surface, trials[from].direction.sign};
  hy_departure_contact(departure, surface)->side = trials[from].is_in_set ? from : leaving.side;
  g_array_append_val(departure->exits, leaving);
}

/* The trials see a side's f only on the surface, where log(1 - x) or sqrt(1 - x) still has a value. */
static gboolean is_nan_beyond(const HyDeparture *departure, HySurface *surface, int side) {
  HyPlan *plan = departure->point->plan;
  const HyNode total = hy_regime_total_rate(departure->regime);
  take_side(departure, surface, side);
  g_autofree double *widths = g_new0(double, plan->n_moving + 1);
  hy_tolerance_negligible(departure->point->tolerance, widths);
  if (!(hy_plan_enclose(plan, total, widths, 0).flaws & HY_MAY_BE_NAN))
    return FALSE;
  hy_plan_nudge(plan, surface, side, widths);
  const gboolean is_nan = isnan(hy_plan_value(plan, total));
  /* If the near side's f is NaN there too, the nudge has only left some other domain. */
  *hy_plan_level(plan, surface) -= side;
  const gboolean is_own = is_nan && !isnan(hy_plan_value(plan, total));
  hy_point_load(departure->point);
  take_side(departure, surface, side);
  return is_own;
}

/* The rounding that slides leave in the residual's rate, from the step that f itself has at a switch. That
 * switch is left on its edge. */
static double measure_rate_noise(const HyDeparture *departure, const HySurface *surface, HySurface *across) {
  HyPlan *plan = departure->point->plan;
  const HyNode rate = hy_regime_rate_of(plan->free_flow, surface->residual);
  take_side(departure, across, -1);
  const double below = hy_plan_value(plan, rate);
  take_side(departure, across, 1);
  const double above = hy_plan_value(plan, rate);
  take_side(departure, across, 0);
  return HY_SHARE_ROUNDING * fabs(above - below);
}

/* `trials` is indexed by side. */
static void choose_side(HyDeparture *departure, HySurface *surface, const Trial *trials) {
  const int below = trials[-1].direction.sign, on = trials[0].direction.sign,
            above = trials[1].direction.sign;
  const gboolean both_in_set = trials[-1].is_in_set && trials[1].is_in_set;
  const gboolean goes_down = trials[-1].is_in_set && below < 0, goes_up = trials[1].is_in_set && above > 0;
  const gboolean rides = trials[0].is_in_set && on == 0;

  /* One side pushes onto the surface, and the other runs along it. */
  const gboolean leans = below - above == 1 && below >= 0 && above <= 0 && !rides &&
                         !trials[-1].direction.is_unknown && !trials[1].direction.is_unknown;

  const gboolean is_pushed_over =
      on != 0 && trials[0].is_in_set && trials[on].is_in_set && !goes_down && !goes_up;

  if (is_pushed_over && is_nan_beyond(departure, surface, on))
    departure->meets_nan = TRUE;
  else if (both_in_set && (below - above == 2 || leans))
    start_sliding(departure, surface, trials);
  else if (rides)
    hy_departure_contact(departure, surface)->side = 0;
  else if (goes_down || goes_up)
    hy_departure_contact(departure, surface)->side = goes_down && (!goes_up || on < 0) ? -1 : 1;
  else if (trials[0].is_in_set && trials[on].is_in_set && trials[on].direction.sign == 0)
    hy_departure_contact(departure, surface)->side = on;
  else
    leave_flow_set(departure, surface, trials);
}

/* Where the state slides along the vertex of a switching curve, the sides of the switches within the curve
 * mean nothing. Returns the rounding that such slides leave in the residual's rate. */
static double measure_vertex_noise(const HyDeparture *departure, const HySurface *surface) {
  double noise = 0;
  for (guint i = 0; i < departure->slides->len; i++) {
    const HySlidingSwitch *slide = &g_array_index(departure->slides, HySlidingSwitch, i);
    if (slide->order > 1 && slide->surface->is_nested)
      noise = fmax(noise, measure_rate_noise(departure, surface, slide->surface));
  }
  return noise;
}

void hy_switch_decide(HyDeparture *departure, HySurface *surface) {
  HyContact *contact = hy_departure_contact(departure, surface);
  g_assert(!contact->is_sliding);
  const int earlier_side = contact->side;
  Trial all[] = {try_side(departure, surface, -1), try_side(departure, surface, 0),
                 try_side(departure, surface, 1)};
  Trial *trials = all + 1;
  const gboolean may_follow = trials[0].is_in_set && departure->slides->len > 0;
  contact->rate_noise = may_follow ? measure_rate_noise(departure, surface, surface) : 0;
  /* Sliding along others then holds the state on this one too, as x = y and y = z hold x = z. */
  const gboolean is_implied = fabs(trials[-1].rate) + fabs(trials[1].rate) < contact->rate_noise;
  const double vertex_noise = may_follow ? measure_vertex_noise(departure, surface) : 0;
  /* D must not take the side of a redundant switch for where the state is. */
  contact->is_redundant = is_implied && departure->shares_load && earlier_side != 0 && trials[-1].is_in_set &&
                          trials[1].is_in_set && !surface->is_nested && !(surface->roles & HY_ROLE_JUMP_SET);
  if (is_implied) {
    contact->side = contact->is_redundant ? earlier_side : 0;
  } else if (fabs(trials[0].rate) < vertex_noise) {
    contact->side = 0;
    contact->rate_noise = vertex_noise;
  } else {
    find_directions(departure, surface, trials);
    discount_rounding(departure, surface, trials);

    choose_side(departure, surface, trials);
  }
  take_side(departure, surface, contact->side);
  contact->order = trials[contact->side].direction.order;
  contact->doubt = trials[contact->side].direction.doubt;
}
