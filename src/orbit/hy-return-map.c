/* The map has one dimension if one state alone differs from return to return, as where a spike resets the
 * voltage or a section cuts a plane. Its curve then comes from a short solve for each value of that state.
 * That is put to the test: a solve from a real return must give the next one, and no other state may move. */
#include "orbit/hy-return-map.h"

#include "orbit/parts/hy-excuse.h"
#include "orbit/parts/hy-section.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define CURVE_POINTS 200
/* The curve reaches this share of the returns' range beyond them, and at least the second of their size. */
#define MARGIN 0.25
#define LEAST_MARGIN 0.05
/* States that differ by less than this share of their size are the same. */
#define SAME 1e-6
/* A return may take this many times as long as the solution's longest. */
#define PATIENCE 8
/* A rise this many times that of the neighbouring stretches may be a break, and is halved to see. */
#define STEEP 3
#define MAX_HALVINGS 30

typedef struct {
  HySolver *solver;
  const HyInputs *inputs;
  const HyReturnMapRequest *request;
  const HyArc *arc; /* of `solver` */
  guint column;     /* in it */
  GArray *rows;     /* gsize: just after each return */
  HyStateRole *roles;
  double *sizes; /* of each state in the arc */
  guint state;   /* the one that differs */
  double longest_t, longest_j;
} Mapper;

/* A point of the curve, and the state's values that it is of. */
typedef struct {
  double from, to;
  HyMapPoint point;
} Probe;

static void mapper_clear(Mapper *mapper) {
  g_clear_pointer(&mapper->rows, g_array_unref);
  g_free(mapper->roles);
  g_free(mapper->sizes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Mapper, mapper_clear)

void hy_return_map_free(HyReturnMap *map) {
  if (map == NULL)
    return;
  g_array_unref(map->values);
  g_array_unref(map->times);
  g_array_unref(map->curve);
  g_array_unref(map->fixed_points);
  g_free(map);
}

static gboolean is_return(const HyReturnMapRequest *request, const HyArc *arc, gsize jump) {
  if (request->section != NULL)
    return arc->jump_blocks[jump] == HY_SECTION_BLOCK;
  return request->label == NULL || g_strcmp0(request->label, hy_arc_jump_label(arc, jump)) == 0;
}

static const double *return_at(const Mapper *mapper, guint number) {
  return hy_arc_columns(mapper->arc, g_array_index(mapper->rows, gsize, number));
}

static void show_life(double t, double j, gpointer data) {
  const HyOrbitWatch *watch = data;
  watch->progress(0, watch->progress_data);
}

static HyArc *solve(const Mapper *mapper, const double *x0, double t_end, double n_jumps) {
  const HyOrbitWatch *watch = &mapper->request->watch;
  HyInputs inputs = *mapper->inputs;
  inputs.x0 = (double *)x0;
  inputs.options.tspan[1] = t_end;
  inputs.options.jspan[1] = inputs.options.jspan[0] + n_jumps;
  const HySolveRequest request = {watch->cancellable, watch->progress != NULL ? show_life : NULL,
                                  (gpointer)watch, .jumps_only = TRUE};
  return hy_solver_run(mapper->solver, &inputs, &request, NULL);
}

static gboolean differs(const Mapper *mapper, guint state, const double *a, const double *b) {
  return mapper->roles[state] != HY_ROLE_TALLY && !(fabs(a[state] - b[state]) <= SAME * mapper->sizes[state]);
}

/* `to` and the y are NaN where there is no return. */
static Probe probe(Mapper *mapper, double from) {
  const guint n = mapper->arc->n_states;
  g_autofree double *x0 = g_memdup2(return_at(mapper, 0), n * sizeof(double));
  x0[mapper->state] = from;
  const double start = mapper->inputs->options.tspan[0];
  g_autoptr(HyArc) arc = solve(mapper, x0, start + (mapper->longest_t > 0 ? PATIENCE * mapper->longest_t : 1),
                               mapper->longest_j > 1 ? 2 * mapper->longest_j + 2 : 1);
  Probe result = {from, NAN, {hy_arc_columns(arc, 0)[mapper->column], NAN}};
  gsize jump = 0;
  /* On the edge of a strict condition, the start is about to turn it true once more. */
  while (jump < arc->n_jumps &&
         (!is_return(mapper->request, arc, jump) ||
          (mapper->request->section != NULL && hy_arc_t(arc, arc->jump_rows[jump]) == start)))
    jump++;
  if (jump == arc->n_jumps)
    return result;
  const double *next = hy_arc_columns(arc, arc->jump_rows[jump] + 1);
  /* A return of another kind, such as a step backward, is off this curve. */
  for (guint i = 0; i < n; i++)
    if (i != mapper->state && differs(mapper, i, next, x0))
      return result;
  result.to = next[mapper->state];
  result.point.y = next[mapper->column];
  return result;
}

static gboolean choose_state(Mapper *mapper) {
  const HyArc *arc = mapper->arc;
  const guint n = arc->n_states;
  mapper->sizes = g_new0(double, n + 1);
  for (gsize row = 0; row < arc->n_rows; row++)
    for (guint i = 0; i < n; i++)
      mapper->sizes[i] = fmax(mapper->sizes[i], fabs(hy_arc_columns(arc, row)[i]));
  mapper->state = G_MAXUINT;
  for (guint k = 1; k < mapper->rows->len; k++) {
    const double *before = return_at(mapper, k - 1), *after = return_at(mapper, k);
    mapper->longest_t = fmax(mapper->longest_t,
                             after[HY_ARC_T - HY_ARC_FIRST_COLUMN] - before[HY_ARC_T - HY_ARC_FIRST_COLUMN]);
    mapper->longest_j = fmax(mapper->longest_j,
                             after[HY_ARC_J - HY_ARC_FIRST_COLUMN] - before[HY_ARC_J - HY_ARC_FIRST_COLUMN]);
    for (guint i = 0; i < n; i++) {
      if (i == mapper->state || !differs(mapper, i, return_at(mapper, 0), after))
        continue;
      if (mapper->state != G_MAXUINT)
        return FALSE;
      mapper->state = i;
    }
  }
  mapper->state = mapper->state != G_MAXUINT ? mapper->state : mapper->column;
  if (mapper->state >= n || mapper->roles[mapper->state] != HY_ROLE_FREE)
    return FALSE;
  const double miss =
      probe(mapper, return_at(mapper, 0)[mapper->state]).to - return_at(mapper, 1)[mapper->state];
  return fabs(miss) <= 100 * SAME * mapper->sizes[mapper->state];
}

static HyInterval choose_range(const Mapper *mapper) {
  HyInterval range = {INFINITY, -INFINITY};
  for (guint k = 0; k < mapper->rows->len; k++)
    range = (HyInterval){fmin(range.low, return_at(mapper, k)[mapper->state]),
                         fmax(range.high, return_at(mapper, k)[mapper->state])};
  const double margin = fmax(MARGIN * (range.high - range.low), LEAST_MARGIN * fmax(-range.low, range.high));
  const double *asked = mapper->request->range;
  range = (HyInterval){range.low - margin, range.high + margin};
  if (asked[0] < asked[1] && mapper->state == mapper->column)
    range = (HyInterval){fmin(range.low, asked[0]), fmax(range.high, asked[1])};
  return range;
}

static gboolean crosses_diagonal(Probe a, Probe b) {
  return (a.to < a.from && b.to >= b.from) || (a.to >= a.from && b.to < b.from);
}

/* Halves a stretch toward the diagonal, or else toward its steepest part. Returns whether the map is
 * continuous there. */
static gboolean close_in(Mapper *mapper, Probe *a, Probe *b, gboolean seeks_diagonal) {
  const double rise = fabs(b->to - a->to) + (b->from - a->from);
  for (guint i = 0; i < MAX_HALVINGS && (seeks_diagonal || fabs(b->to - a->to) > rise / 16); i++) {
    const Probe middle = probe(mapper, (a->from + b->from) / 2);
    if (isnan(middle.to))
      return FALSE;
    const gboolean is_in_first =
        seeks_diagonal ? crosses_diagonal(*a, middle) : fabs(middle.to - a->to) > fabs(b->to - middle.to);
    *(is_in_first ? b : a) = middle;
  }
  return fabs(b->to - a->to) <= rise / 16;
}

/* `edge` is where the curve breaks off beside this stretch, or NaN. */
static void add_fixed_point(Mapper *mapper, HyReturnMap *map, Probe a, Probe b, double edge) {
  const double width = b.from - a.from;
  /* Where the curve lies on the diagonal, as with a conserved energy, rounding crosses it all along. */
  if (!crosses_diagonal(a, b) ||
      fabs(a.to - a.from) + fabs(b.to - b.from) < SAME * mapper->sizes[mapper->state] ||
      !close_in(mapper, &a, &b, TRUE))
    return;
  const double reach = fmin(width, fabs(a.from - edge)) / 100;
  const HyFixedPoint fixed = {
      a.point.x, (probe(mapper, a.from + reach).to - probe(mapper, a.from - reach).to) / (2 * reach)};
  g_array_append_val(map->fixed_points, fixed);
}

static double rise_of(const Probe *probes, int stretch) {
  return stretch >= 0 && stretch + 1 < CURVE_POINTS ? fabs(probes[stretch + 1].to - probes[stretch].to) : NAN;
}

static void draw_curve(Mapper *mapper, HyReturnMap *map) {
  const HyOrbitWatch *watch = &mapper->request->watch;
  const HyInterval range = choose_range(mapper);
  g_autofree Probe *probes = g_new0(Probe, CURVE_POINTS);
  guint n_found = 0;
  for (int i = 0; i < CURVE_POINTS; i++) {
    probes[i] = probe(mapper, range.low + (range.high - range.low) * i / (CURVE_POINTS - 1));
    n_found += !isnan(probes[i].to);
    if (watch->progress != NULL)
      watch->progress((i + 1.0) / CURVE_POINTS, watch->progress_data);
  }
  /* Then it was only the solution that had settled in the other states. */
  if (n_found < CURVE_POINTS / 10)
    return;
  for (int i = 0; i < CURVE_POINTS; i++) {
    g_array_append_val(map->curve, probes[i].point);
    if (i + 1 == CURVE_POINTS)
      break;
    Probe a = probes[i], b = probes[i + 1];
    const double usual = fmax(fmin(rise_of(probes, i - 1), rise_of(probes, i + 1)), b.from - a.from);
    if (rise_of(probes, i) > STEEP * usual && !close_in(mapper, &a, &b, FALSE)) {
      g_array_append_vals(map->curve, (HyMapPoint[]){a.point, {a.point.x, NAN}, b.point}, 3);
      add_fixed_point(mapper, map, probes[i], a, a.from);
      add_fixed_point(mapper, map, b, probes[i + 1], b.from);
    } else {
      add_fixed_point(mapper, map, probes[i], probes[i + 1], NAN);
    }
  }
}

HyReturnMap *hy_return_map_new(HySolver *solver, const HyInputs *inputs, const HyReturnMapRequest *request,
                               GError **error) {
  const HySystem *system = hy_solver_system(solver);
  const HyArc *solution = request->solution;
  g_return_val_if_fail(solution->n_states == inputs->n_states && request->column < solution->n_columns, NULL);
  if (request->section != NULL && (hy_system_uses(system) & HY_USES_JUMP_COUNT)) {
    g_set_error_literal(error, HY_ORBIT_ERROR, HY_ORBIT_ERROR_REFUSED,
                        _("a model that reads j can have no Poincaré section; count its jumps in a state"));
    return NULL;
  }
  g_auto(Mapper) mapper = {solver,   inputs,          request,
                           solution, request->column, g_array_new(FALSE, FALSE, sizeof(gsize))};
  g_auto(HySectioned) sectioned = {0};
  g_autoptr(HySolver) own_solver = NULL;
  g_autoptr(HyArc) own_arc = NULL;
  if (request->section != NULL) {
    hy_sectioned_init(&sectioned, system, inputs, request->section);
    system = sectioned.system;
    mapper.solver = own_solver = hy_solver_new(sectioned.system);
    mapper.inputs = &sectioned.inputs;
    mapper.column += request->column >= solution->n_states;
    mapper.arc = own_arc =
        solve(&mapper, sectioned.inputs.x0, hy_arc_t(solution, solution->n_rows - 1), INFINITY);
  }

  g_autoptr(HyReturnMap) map = g_new0(HyReturnMap, 1);
  *map = (HyReturnMap){g_array_new(FALSE, FALSE, sizeof(double)), g_array_new(FALSE, FALSE, sizeof(double)),
                       g_array_new(FALSE, FALSE, sizeof(HyMapPoint)),
                       g_array_new(FALSE, FALSE, sizeof(HyFixedPoint))};
  for (gsize jump = 0; jump < mapper.arc->n_jumps; jump++) {
    const gsize row = mapper.arc->jump_rows[jump] + 1;
    if (!is_return(request, mapper.arc, jump))
      continue;
    g_array_append_val(mapper.rows, row);
    g_array_append_vals(map->values, hy_arc_columns(mapper.arc, row) + mapper.column, 1);
    g_array_append_vals(map->times, hy_arc_row(mapper.arc, row) + HY_ARC_T, 1);
  }
  /* With t, j or chance in the model, a return depends on more than the state. */
  if (!request->skips_curve && mapper.rows->len > 1 && hy_check_model(system, mapper.inputs, 0, NULL)) {
    mapper.roles = hy_find_roles(system, mapper.inputs);
    if (choose_state(&mapper))
      draw_curve(&mapper, map);
  }
  if (!g_cancellable_is_cancelled(request->watch.cancellable))
    return g_steal_pointer(&map);
  hy_excuse_cancelled(error);
  return NULL;
}
