/* A neighbouring solution is at x + v when this one is at x, and meets each event a time τ later.
 *
 *   In a flow                         v' = Df v                       (hy-transport.c)
 *   It arrives at a surface h = 0     τ = -∇h·v / (∇h·f⁻ + ∂h/∂t), and is then at x + w, w = v + f⁻ τ
 *   Each jump there                   w ← Dg w + ∂g/∂t τ
 *   The next flow begins              v = w - f⁺ τ
 *
 * Together these are the saltation matrix (di Bernardo, Budd, Champneys and
 * Kowalczyk, Piecewise-smooth Dynamical Systems). Kept apart, they also serve a switch of f, which has
 * no jump; a run of jumps at one instant; and the start of a slide, whose f⁺ is Filippov's and so takes away
 * the part of v that crosses the surface. Nothing is inverted, so a jump may lose rank. */
#include "solve/vary/hy-varier.h"

#include "solve/vary/hy-transport.h"

/* The growth is measured after this share of the time, in which the variation turns to the fastest
 * direction. It is noted at times that are this factor apart. */
#define TRANSIENT 0.1
#define NOTE_SPACING 1.1
/* As a share of the step. */
#define JUST_BEFORE 1e-9

typedef struct {
  double elapsed, growth;
} Note;

struct HyVarier {
  const HySolutionPoint *point;
  HyWatchdog *watchdog;
  HyLinearisation *linear;
  HyVariations *variations;
  HyOptions options;
  HyTransport transport;

  double *delays;      /* τ, for each column */
  double *last_delays; /* those of the jump after which the solve is to end */
  double *rates;       /* f⁻; 0 once the columns are w */
  double *room;        /* for as many */
  gboolean is_at_event, has_flowed;
  guint64 n_jumps;
  /* The surfaces at which the flow has arrived, and a τ for each of them and each column. */
  GPtrArray *reached;
  GArray *reached_delays;
  guint timing; /* the one that `delays` is of */

  GArray *notes;
  Note latest;
};

HyVarier *hy_varier_new(const HySolutionPoint *point, HyWatchdog *watchdog) {
  HyVarier *varier = g_new0(HyVarier, 1);
  const gsize n = point->plan->n_states + 1;
  varier->point = point;
  varier->watchdog = watchdog;
  varier->rates = g_new0(double, 2 * n);
  varier->room = varier->rates + n;
  varier->reached = g_ptr_array_new();
  varier->reached_delays = g_array_new(FALSE, FALSE, sizeof(double));
  varier->notes = g_array_new(FALSE, FALSE, sizeof(Note));
  return varier;
}

void hy_varier_free(HyVarier *varier) {
  hy_linearisation_free(varier->linear);
  hy_transport_clear(&varier->transport);
  g_free(varier->delays);
  g_free(varier->rates);
  g_ptr_array_unref(varier->reached);
  g_array_unref(varier->reached_delays);
  g_array_unref(varier->notes);
  g_free(varier);
}

static double *column_of(const HyVarier *varier, gsize k) {
  return varier->transport.columns + k * varier->transport.n;
}

static void renew_linearisation(HyVarier *varier) {
  const double *changes = varier->variations->parameter_changes;
  if (varier->linear != NULL && hy_linearisation_serves(varier->linear, changes))
    return;
  hy_linearisation_free(varier->linear);
  varier->linear = hy_linearisation_new(varier->point->plan, changes, varier->watchdog);
  hy_linearisation_bind(varier->linear, changes);
}

const HyOptions *hy_varier_begin(HyVarier *varier, HyVariations *variations, const HyOptions *options) {
  const HyPlan *plan = varier->point->plan;
  const gsize n = plan->n_states, count = variations->count;
  g_assert(!variations->measures_growth || count == 1);
  varier->variations = variations;
  renew_linearisation(varier);
  hy_linearisation_bind(varier->linear, variations->parameter_changes);
  hy_transport_clear(&varier->transport);
  hy_transport_init(&varier->transport, n + 1, count);
  varier->transport.renormalises = variations->measures_growth;
  g_free(varier->delays);
  varier->delays = g_new0(double, 2 * count + 1);
  varier->last_delays = varier->delays + count;
  for (gsize k = 0; k < count; k++) {
    for (gsize slot = 0; slot < n; slot++)
      column_of(varier, k)[plan->places[slot]] = variations->columns[k * (n + 1) + slot];
    varier->delays[k] = variations->columns[k * (n + 1) + n];
  }
  if (count > 0 && variations->parameter_changes != NULL)
    column_of(varier, count - 1)[n] = 1;
  memset(varier->rates, 0, n * sizeof(double));
  varier->is_at_event = TRUE;
  varier->has_flowed = FALSE;
  varier->n_jumps = varier->reached->len = varier->notes->len = 0;
  varier->latest = (Note){0, 0};
  variations->growth_rate = NAN;
  varier->options = *options;
  return &varier->options;
}

static void load_point(HyVarier *varier) {
  hy_transport_measure(&varier->transport, varier->point->x);
  hy_linearisation_load(varier->linear, varier->point->t.high, varier->point->x, varier->transport.sizes);
}

/* That of the latest flow, at the point. */
static void find_rates(HyVarier *varier, double *rates) {
  memset(rates, 0, varier->transport.n * sizeof(double));
  if (varier->has_flowed)
    hy_linearisation_values(varier->linear, varier->transport.rates, rates);
}

static void add_multiple(HyVarier *varier, gsize k, const double *rates, double time) {
  for (guint i = 0; i < varier->transport.n && time != 0; i++)
    column_of(varier, k)[i] += rates[i] != 0 ? rates[i] * time : 0;
}

static void to_slots(const HyPlan *plan, const double *x, double *slots) {
  for (guint slot = 0; slots != NULL && slot < plan->n_states; slot++)
    slots[slot] = x[plan->places[slot]];
}

static const HyLinearMap *map_of_residual(HyVarier *varier, const HySurface *surface) {
  return hy_linearisation_map(varier->linear, GUINT_TO_POINTER(surface->residual), &surface->residual, 1);
}

/* A neighbour that starts off the surfaces of a slide, or off the equations of a DAE, is back at once. */
static void project(HyVarier *varier, const HyRegime *regime) {
  const guint n_moving = regime->plan->n_moving;
  if (regime->corrections == NULL)
    return;
  const HyLinearMap *map =
      hy_linearisation_map(varier->linear, &regime->corrections, regime->corrections, n_moving);
  for (gsize k = 0; k < varier->transport.count; k++) {
    double *column = column_of(varier, k), *back = varier->room;
    hy_linearisation_apply(varier->linear, map, column, varier->delays[k], back);
    /* The corrections leave out a state that is itself compared. */
    for (const HyRegime *each = regime; each->parent != NULL; each = each->parent) {
      const HySurface *surface = each->key.surface;
      if (surface->state == HY_NO_STATE)
        continue;
      hy_linearisation_apply(varier->linear, map_of_residual(varier, surface), column, 0,
                             &back[surface->state]);
      back[surface->state] *= -1;
    }
    for (guint i = 0; i < n_moving; i++)
      column[i] += back[i];
  }
}

static void begin_flow(gpointer self, const HyRegime *regime, gboolean is_switch) {
  HyVarier *varier = self;
  HyTransport *transport = &varier->transport;
  const HyPlan *plan = regime->plan;
  if (!hy_linearisation_serves(varier->linear, NULL))
    renew_linearisation(varier);
  transport->linear = varier->linear;
  transport->rates = hy_linearisation_map(varier->linear, &regime->rates, regime->rates, plan->n_moving);
  memcpy(transport->x, varier->point->x, plan->n_states * sizeof(double));
  hy_linearisation_take_levels(varier->linear);
  load_point(varier);

  const gboolean is_first = !varier->has_flowed;
  double *step_in_f = varier->room;
  varier->has_flowed = TRUE;
  find_rates(varier, step_in_f);
  if (is_first)
    to_slots(plan, step_in_f, varier->variations->first_rates);
  for (guint i = 0; i < plan->n_states; i++)
    step_in_f[i] = varier->rates[i] - step_in_f[i];
  for (gsize k = 0; k < transport->count; k++) {
    add_multiple(varier, k, step_in_f, varier->delays[k]);
    varier->delays[k] = 0;
  }
  varier->is_at_event = FALSE;
  transport->shift = 0;
  varier->reached->len = 0;
  project(varier, regime);
}

static void note_growth(HyVarier *varier, double elapsed) {
  const GArray *notes = varier->notes;
  varier->latest = (Note){elapsed, varier->transport.growth};
  if (notes->len == 0 || elapsed > NOTE_SPACING * g_array_index(notes, Note, notes->len - 1).elapsed)
    g_array_append_val(varier->notes, varier->latest);
}

static void step(gpointer self, const HyStepper *stepper, double theta, gboolean stops) {
  HyVarier *varier = self;
  hy_transport_along(&varier->transport, stepper, theta);
  if (varier->transport.renormalises && theta > 0)
    note_growth(varier, hy_step_time(&stepper->step, theta) - varier->options.tspan[0]);
}

/* A surface that the flow only touches has no τ. */
static void reach_surface(HyVarier *varier, const HySurface *surface) {
  const HyLinearMap *map = map_of_residual(varier, surface);
  double speed = 0, change = 0;
  hy_linearisation_apply(varier->linear, map, varier->rates, 1, &speed);
  if (!isnormal(speed))
    return;
  g_ptr_array_add(varier->reached, (gpointer)surface);
  for (gsize k = 0; k < varier->transport.count; k++) {
    hy_linearisation_apply(varier->linear, map, column_of(varier, k), 0, &change);
    change /= -speed;
    g_array_append_val(varier->reached_delays, change);
  }
}

/* A residual such as x³ or x |x| has no slope on its surface, but just before it, it has the right direction.
 */
static void reach_from_before(HyVarier *varier, const HySurface *surface) {
  const HySolutionPoint *point = varier->point;
  const double back = JUST_BEFORE * point->time_scale;
  for (guint i = 0; i < point->plan->n_states; i++)
    varier->room[i] = point->x[i] - back * varier->rates[i];
  hy_linearisation_load(varier->linear, point->t.high - back, varier->room, varier->transport.sizes);
  reach_surface(varier, surface);
  load_point(varier);
}

static const double *delays_of(const HyVarier *varier, gsize reached) {
  return &g_array_index(varier->reached_delays, double, reached * varier->transport.count);
}

static void arrive(gpointer self, const HyCrossing *crossing) {
  HyVarier *varier = self;
  const HySolutionPoint *point = varier->point;
  load_point(varier);
  find_rates(varier, varier->rates);
  varier->reached->len = varier->reached_delays->len = varier->timing = 0;
  if (varier->transport.count == 0)
    return;
  const HySurface *crossed = crossing != NULL ? crossing->function->surface : NULL;
  /* f has no step at the end of a slide. */
  if (crossed != NULL && !(crossed->roles & HY_ROLE_EXIT))
    reach_surface(varier, crossed);
  for (guint i = 0; i < point->unsure->len; i++) {
    const HySurface *surface = g_ptr_array_index(point->unsure, i);
    const HyContact *contact = hy_point_contact(point, surface);
    if (surface != crossed && (surface->roles & (HY_ROLE_JUMP_SET | HY_ROLE_SWITCH)) &&
        hy_level_is_edge(contact->level) && fabs(contact->level - contact->level_before) == 1)
      reach_surface(varier, surface);
  }
  if (crossed != NULL && (crossed->roles & HY_ROLE_EXIT))
    reach_surface(varier, crossed);
  else if (crossed != NULL && varier->reached->len == 0)
    reach_from_before(varier, crossed);
  if (varier->reached->len > 0)
    memcpy(varier->delays, delays_of(varier, 0), varier->transport.count * sizeof(double));
}

static const HyJumpMap *map_of_block(const HyPlan *plan, guint32 block) {
  return block < plan->jumps->len ? &g_array_index(plan->jumps, HyJumpMap, block)
                                  : &g_array_index(plan->zenos, HyJumpMap, block - plan->jumps->len);
}

/* Where several surfaces are reached at once, a neighbour takes each jump at the one that its condition
 * reads. */
static guint choose_timing(const HyVarier *varier, const HyJumpMap *map) {
  const HyPlan *plan = varier->point->plan;
  g_autoptr(GArray) read = hy_graph_reach(plan->graph, &map->condition, 1);
  guint chosen = varier->timing;
  for (guint i = 0; i < read->len; i++) {
    const HyNode node = g_array_index(read, HyNode, i);
    if (hy_graph_op(plan->graph, node) == HY_OP_LEVEL &&
        g_ptr_array_find(varier->reached, hy_plan_surface(plan, hy_graph_slot(plan->graph, node)), &chosen) &&
        chosen == varier->timing)
      break;
  }
  return chosen;
}

static void begin_jump(gpointer self, guint32 block) {
  HyVarier *varier = self;
  const gsize count = varier->transport.count;
  load_point(varier);
  for (gsize k = 0; k < count; k++)
    add_multiple(varier, k, varier->rates, varier->delays[k]);
  memset(varier->rates, 0, varier->transport.n * sizeof(double));
  varier->is_at_event = TRUE;
  const guint timing =
      varier->reached->len > 1 ? choose_timing(varier, map_of_block(varier->point->plan, block)) : 0;
  if (varier->reached->len > 1 && timing != varier->timing) {
    find_rates(varier, varier->room);
    for (gsize k = 0; k < count; k++) {
      add_multiple(varier, k, varier->room, delays_of(varier, timing)[k] - varier->delays[k]);
      varier->delays[k] = delays_of(varier, timing)[k];
    }
    varier->timing = timing;
  }
  hy_linearisation_take_levels(varier->linear);
}

static void end_jump(gpointer self, guint32 block) {
  HyVarier *varier = self;
  const HyPlan *plan = varier->point->plan;
  const HyJumpMap *jump = map_of_block(plan, block);
  const HyLinearMap *map = hy_linearisation_map(varier->linear, jump, jump->values, jump->count);
  hy_linearisation_take_draws(varier->linear);
  for (gsize k = 0; k < varier->transport.count; k++) {
    hy_linearisation_apply(varier->linear, map, column_of(varier, k), varier->delays[k], varier->room);
    for (guint i = 0; i < jump->count; i++)
      column_of(varier, k)[jump->states[i]] = varier->room[i];
  }
  if (plan->free_flow->corrections != NULL) {
    hy_linearisation_take_levels(varier->linear);
    load_point(varier);
    project(varier, plan->free_flow);
  }
  /* The time of a map is its count of jumps. */
  if (varier->transport.renormalises && !plan->has_flow) {
    hy_transport_renormalise(&varier->transport);
    note_growth(varier, (double)varier->n_jumps + 1);
  }
  if (++varier->n_jumps != varier->variations->last_jump)
    return;
  memcpy(varier->last_delays, varier->delays, varier->transport.count * sizeof(double));
  varier->options.tspan[1] =
      fmin(varier->options.tspan[1], hy_sum_add(varier->point->t, varier->variations->overrun).high);
}

static double growth_rate(const HyVarier *varier) {
  Note from = {0, 0};
  for (guint i = 0; i < varier->notes->len; i++)
    if (g_array_index(varier->notes, Note, i).elapsed <= TRANSIENT * varier->latest.elapsed)
      from = g_array_index(varier->notes, Note, i);
  if (varier->latest.growth == -INFINITY)
    return -INFINITY;
  return (varier->latest.growth - from.growth) / (varier->latest.elapsed - from.elapsed);
}

static void finish(gpointer self) {
  HyVarier *varier = self;
  HyVariations *variations = varier->variations;
  const HyPlan *plan = varier->point->plan;
  const gsize n = plan->n_states;
  const double *delays = varier->is_at_event ? varier->delays : varier->last_delays;
  to_slots(plan, varier->rates, variations->last_rates);
  for (gsize k = 0; k < variations->count; k++) {
    add_multiple(varier, k, varier->rates, delays[k]);
    to_slots(plan, column_of(varier, k), variations->columns + k * (n + 1));
    variations->columns[k * (n + 1) + n] = delays[k];
  }
  variations->growth_rate = growth_rate(varier);
}

const HyObserverClass hy_varier_class = {.begin_flow = begin_flow,
                                         .step = step,
                                         .arrive = arrive,
                                         .begin_jump = begin_jump,
                                         .end_jump = end_jump,
                                         .finish = finish};
