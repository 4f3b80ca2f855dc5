/* Where f does not switch at the point, derivatives give each side. Where it does, f depends on the answer:
 * each switch tries its sides in turn, given the others, until none changes. */
#include "hy-departure.h"

#include "hy-slide.h"

#define MOST_PASSES 8
#define MOST_SLIDES_DECIDED_ANEW 16
#define MOST_SWITCHES_FOR_ALL_CASES 4
/* The share of its size by which a state is moved to look beyond a switch. */
#define JUST_BEYOND 1e-10

typedef struct {
  HySurface *surface;
  guint order;
} Slide;

/* The flow has f from one side of the surface, and leaves C by crossing to `side`. */
typedef struct {
  const HySurface *surface;
  int side;
} Exit;

typedef struct {
  gboolean is_in_set;
  HyDirection direction;
  double rate; /* of the residual */
} Trial;

void hy_departure_init(HyDeparture *departure, HyPoint *point, const double *abstol) {
  *departure = (HyDeparture){
      .point = point,
      .abstol = abstol,
      .switches = g_ptr_array_new(),
      .nested_switches = g_ptr_array_new(),
      .bounds_of_set = g_ptr_array_new(),
      .slides = g_array_new(FALSE, FALSE, sizeof(Slide)),
      .exits = g_array_new(FALSE, FALSE, sizeof(Exit)),
  };
}

void hy_departure_clear(HyDeparture *departure) {
  g_clear_pointer(&departure->switches, g_ptr_array_unref);
  g_clear_pointer(&departure->nested_switches, g_ptr_array_unref);
  g_clear_pointer(&departure->bounds_of_set, g_ptr_array_unref);
  g_clear_pointer(&departure->slides, g_array_unref);
  g_clear_pointer(&departure->exits, g_array_unref);
}

static double edge_or_level(HyPoint *point, HySurface *surface) {
  return surface->is_nested ? hy_point_level(point, surface) : surface->level_here;
}

static void apply_side(HyPoint *point, HySurface *surface) {
  const double level = edge_or_level(point, surface);
  *hy_plan_level(point->plan, surface) = level + (hy_level_is_edge(level) ? surface->side : 0);
}

static void apply_sides(HyPoint *point, const GPtrArray *switches) {
  for (guint i = 0; i < switches->len; i++)
    apply_side(point, g_ptr_array_index(switches, i));
}

/* Keeps the levels up to date, at a cost that does not grow with the number of independent switches. */
static void take_side(const HyDeparture *departure, HySurface *surface, int side) {
  surface->side = side;
  if (!surface->is_nested)
    apply_side(departure->point, surface);
  apply_sides(departure->point, departure->nested_switches);
}

/* Moves the surfaces that are not switches to the sides that the flow takes them to. */
static void follow(const HyDeparture *departure, const GPtrArray *surfaces) {
  HyPoint *point = departure->point;
  for (guint i = 0; i < surfaces->len; i++) {
    HySurface *surface = g_ptr_array_index(surfaces, i);
    if (surface->roles & HY_ROLE_SWITCH)
      continue;
    double level = edge_or_level(point, surface);
    if (hy_level_is_edge(level)) {
      const HyDirection direction = hy_point_direction(point, departure->regime, surface);
      level += direction.sign;
      surface->order = direction.order;
    }
    *hy_plan_level(point->plan, surface) = level;
  }
}

static gboolean is_in_flow_set(const HyDeparture *departure) {
  follow(departure, departure->bounds_of_set);
  return hy_plan_value(departure->point->plan, departure->regime->in_flow_set) != 0;
}

static Trial try_side(const HyDeparture *departure, HySurface *surface, int side) {
  take_side(departure, surface, side);
  const gboolean is_in_set = is_in_flow_set(departure);
  const double rate =
      hy_plan_value(departure->point->plan, hy_regime_rate_of(departure->regime, surface->residual));
  return (Trial){is_in_set, hy_point_direction(departure->point, departure->regime, surface), rate};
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
      *direction = hy_point_later_direction(departure->point, departure->regime, surface, direction->order);
  }
}

static void find_regime(HyDeparture *departure) {
  departure->regime = departure->point->plan->free_flow;
  for (guint i = 0; i < departure->slides->len; i++) {
    const Slide *slide = &g_array_index(departure->slides, Slide, i);
    HyRegime *next = hy_regime_slide(departure->regime, slide->surface, slide->order);
    departure->is_too_large |= next == NULL;
    departure->regime = next != NULL ? next : departure->regime;
  }
}

static void drop_slide(HyDeparture *departure, guint place) {
  g_array_index(departure->slides, Slide, place).surface->is_sliding = FALSE;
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
  const Slide slide = {surface, MIN(a, b) == 1 && fabs(share_above - 0.5) < 0.51 ? 1 : MAX(a, b)};
  take_side(departure, surface, 0);
  surface->is_sliding = TRUE;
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
  surface->side = onward * off < 0 ? -onward : onward;
}

/* Whether both sides clearly push on the slide at this place. Among coupled slides, which cost much to decide
 * anew, one side may also stay level. `enclosed` is the group of exits whose bounds are in the machine, or
 * NULL. */
static gboolean holds(const HyDeparture *departure, guint place, const GPtrArray **enclosed) {
  HyPoint *point = departure->point;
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
  const HyDirection direction = hy_point_direction(point, departure->regime, exits[weak]);
  return direction.sign >= 0 && !direction.is_unknown;
}

/* Stops sliding along the surface so that it can be decided anew, unless the slide holds. */
static gboolean release(HyDeparture *departure, HySurface *surface, const GPtrArray **enclosed) {
  guint place = 0;
  while (g_array_index(departure->slides, Slide, place).surface != surface)
    place++;
  if (holds(departure, place, enclosed))
    return FALSE;
  drop_slide(departure, place);
  return TRUE;
}

/* No side keeps the flow in C. `trials` is indexed by side. */
static void leave_flow_set(HyDeparture *departure, HySurface *surface, const Trial *trials) {
  const int from = trials[0].is_in_set ? 0 : trials[-1].is_in_set ? -1 : trials[1].is_in_set ? 1 : 0;
  const Exit leaving = {surface, trials[from].direction.sign};
  surface->side = trials[from].is_in_set ? from : leaving.side;
  g_array_append_val(departure->exits, leaving);
}

/* The trials see a side's f only on the surface, where log(1 - x) or sqrt(1 - x) still has a value. */
static gboolean is_nan_beyond(const HyDeparture *departure, HySurface *surface, int side) {
  HyPlan *plan = departure->point->plan;
  const HyNode total = hy_regime_total_rate(departure->regime);
  take_side(departure, surface, side);
  if (!(hy_plan_enclose(plan, total, departure->abstol, JUST_BEYOND).flaws & HY_MAY_BE_NAN))
    return FALSE;
  hy_plan_nudge(plan, surface, side, departure->abstol, JUST_BEYOND);
  const gboolean is_nan = isnan(hy_plan_value(plan, total));
  /* If the near side's f is NaN there too, the nudge has only left some other domain. */
  *hy_plan_level(plan, surface) -= side;
  const gboolean is_own = is_nan && !isnan(hy_plan_value(plan, total));
  hy_point_load(departure->point);
  take_side(departure, surface, side);
  return is_own;
}

/* Whether sliding along other surfaces holds the state on this one too, as x = y and y = z hold x = z. Its
 * rate is then rounding on both sides, beside the step that f itself has there. */
static gboolean is_implied(const HyDeparture *departure, HySurface *surface, const Trial *trials) {
  if (departure->slides->len == 0)
    return FALSE;
  HyPlan *plan = departure->point->plan;
  const HyNode rate = hy_regime_rate_of(plan->free_flow, surface->residual);
  take_side(departure, surface, -1);
  const double below = hy_plan_value(plan, rate);
  take_side(departure, surface, 1);
  surface->rate_noise = 1e-12 * fabs(hy_plan_value(plan, rate) - below);
  return fabs(trials[-1].rate) + fabs(trials[1].rate) < surface->rate_noise;
}

static void decide(HyDeparture *departure, HySurface *surface) {
  Trial all[] = {try_side(departure, surface, -1), try_side(departure, surface, 0),
                 try_side(departure, surface, 1)};
  Trial *trials = all + 1;
  discount_rounding(departure, surface, trials);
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
  const gboolean follows = trials[0].is_in_set && is_implied(departure, surface, trials);

  if (!follows && is_pushed_over && is_nan_beyond(departure, surface, on))
    departure->meets_nan = TRUE;
  else if (!follows && both_in_set && (below - above == 2 || leans))
    start_sliding(departure, surface, trials);
  else if (follows || rides)
    surface->side = 0;
  else if (goes_down || goes_up)
    surface->side = goes_down && (!goes_up || on < 0) ? -1 : 1;
  else if (trials[0].is_in_set && trials[on].is_in_set && trials[on].direction.sign == 0)
    surface->side = on;
  else
    leave_flow_set(departure, surface, trials);
  take_side(departure, surface, surface->side);
  surface->order = trials[surface->side].direction.order;
}

/* Returns how many switches changed. */
static guint decide_each(HyDeparture *departure, HyControl *control) {
  guint n_changed = 0;
  const GPtrArray *enclosed = NULL;
  departure->exits->len = 0;
  departure->meets_nan = FALSE;
  for (guint i = 0;
       i < departure->switches->len && !departure->is_too_large && (i == 0 || hy_control_poll(control));
       i++) {
    HySurface *surface = g_ptr_array_index(departure->switches, i);
    const int side = surface->side;
    const gboolean was_sliding = surface->is_sliding;
    if (!hy_level_is_edge(edge_or_level(departure->point, surface)) ||
        (was_sliding && !release(departure, surface, &enclosed)))
      continue;
    decide(departure, surface);
    enclosed = NULL;
    n_changed += surface->side != side || surface->is_sliding != was_sliding;
  }
  return n_changed;
}

static void stop_sliding(HyDeparture *departure) {
  for (guint i = 0; i < departure->slides->len; i++)
    g_array_index(departure->slides, Slide, i).surface->is_sliding = FALSE;
  departure->slides->len = 0;
  departure->regime = departure->point->plan->free_flow;
}

static gboolean sides_agree(const HyDeparture *departure) {
  apply_sides(departure->point, departure->switches);
  if (!is_in_flow_set(departure))
    return FALSE;
  for (guint i = 0; i < departure->switches->len; i++) {
    HySurface *surface = g_ptr_array_index(departure->switches, i);
    if (hy_level_is_edge(edge_or_level(departure->point, surface)) &&
        hy_point_direction(departure->point, departure->regime, surface).sign != surface->side)
      return FALSE;
  }
  return TRUE;
}

/* At a corner the way on may need several sides to change at once. Without one, the sides stay as they are.
 */
static gboolean try_all_sides(HyDeparture *departure) {
  const guint count = departure->switches->len;
  if (count < 2 || count > MOST_SWITCHES_FOR_ALL_CASES || departure->slides->len > 0)
    return FALSE;
  HySurface **switches = (HySurface **)departure->switches->pdata;
  int sides[MOST_SWITCHES_FOR_ALL_CASES];
  guint n_cases = 1;
  for (guint i = 0; i < count; i++, n_cases *= 3)
    sides[i] = switches[i]->side;
  for (guint number = 0; number < n_cases; number++) {
    for (guint i = 0, digits = number; i < count; i++, digits /= 3)
      switches[i]->side = (int)(digits % 3) - 1;
    if (sides_agree(departure))
      return TRUE;
  }
  for (guint i = 0; i < count; i++)
    switches[i]->side = sides[i];
  apply_sides(departure->point, departure->switches);
  return FALSE;
}

static void resolve_switches(HyDeparture *departure, HyControl *control) {
  gboolean is_settled = FALSE;
  apply_sides(departure->point, departure->switches);
  for (guint pass = 0; pass < MOST_PASSES && !is_settled; pass++)
    is_settled = decide_each(departure, control) == 0 || departure->switches->len == 1;
  if ((!is_settled || departure->exits->len > 0) && try_all_sides(departure)) {
    is_settled = TRUE;
    departure->exits->len = 0;
  }
  departure->is_undecided = departure->is_too_large || (!is_settled && departure->exits->len == 0);
  departure->can_flow = is_in_flow_set(departure) && departure->exits->len == 0 && !departure->is_undecided &&
                        !departure->meets_nan;
  departure->is_checked = TRUE;
  follow(departure, departure->point->unsure);
  for (guint i = 0; i < departure->exits->len; i++) {
    const Exit *leaving = &g_array_index(departure->exits, Exit, i);
    *hy_plan_level(departure->point->plan, leaving->surface) += leaving->side - leaving->surface->side;
  }
}

/* Many slides are kept for as long as they hold, since deciding each anew costs as much as the whole regime.
 */
static gboolean keeps_slides(const HyDeparture *departure) {
  if (departure->slides->len <= MOST_SLIDES_DECIDED_ANEW || !departure->can_flow)
    return FALSE;
  for (const HyRegime *each = departure->regime; each->parent != NULL; each = each->parent) {
    const HySurface *surface = each->key.surface;
    if (!surface->is_sliding || surface->is_nested || each->key.order > 1 ||
        surface->level_here != each->key.level)
      return FALSE;
  }
  return TRUE;
}

static void depart(HyDeparture *departure, HyControl *control) {
  const GPtrArray *unsure = departure->point->unsure;
  departure->is_checked = departure->is_undecided = departure->is_too_large = departure->meets_nan = FALSE;
  departure->switches->len = departure->nested_switches->len = departure->bounds_of_set->len = 0;
  for (guint i = 0; i < unsure->len; i++) {
    HySurface *surface = g_ptr_array_index(unsure, i);
    surface->side = 0;
    surface->rate_noise = 0;
    if (surface->roles & HY_ROLE_SWITCH)
      g_ptr_array_add(departure->switches, surface);
    else if (surface->roles & HY_ROLE_FLOW_SET)
      g_ptr_array_add(departure->bounds_of_set, surface);
    if ((surface->roles & HY_ROLE_SWITCH) && surface->is_nested)
      g_ptr_array_add(departure->nested_switches, surface);
  }
  if (departure->switches->len > 0)
    resolve_switches(departure, control);
  else
    follow(departure, departure->point->unsure);
}

void hy_departure_find(HyDeparture *departure, HyControl *control) {
  if (keeps_slides(departure)) {
    depart(departure, control);
    if (departure->can_flow || departure->is_too_large)
      return;
    hy_point_restore(departure->point);
  }
  stop_sliding(departure);
  depart(departure, control);
}
