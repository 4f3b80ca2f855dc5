/* Two solves compute a jump map alike, so a chaotic map that no flow takes part in agrees with itself. Its
 * error is estimated instead, by a running error analysis to first order: each jump multiplies the error so
 * far by the map's Jacobian, and adds a rounding of its own.
 *
 * Only states that jumps alone determine are followed. Any other is left to the second solve, and a flow may
 * well damp what a jump amplifies, as a plant does for an unstable controller. */
#include "verify/hy-rounding.h"

#include <float.h>
#include <math.h>

#include "expr/hy-derivative.h"
#include "expr/hy-formula.h"

/* A number with no more bits than this, such as 0.375, is taken to be exact, as a whole one is. */
#define EXACT_BITS 26
/* A state that rounding alone moves has an error as large as its range from the start. So an error counts
 * only once it is this many times the largest of the first few. */
#define MIN_GROWTH 1e6
#define FIRST_ERRORS 3

typedef struct {
  gboolean is_followed;
  double low, high;
  double landmark; /* its value at the last jump whose number was a power of two */
  double first_error;
  guint n_first_errors;
} Track;

static void measure_states(const HyArc *arc, Track *tracks) {
  for (guint i = 0; i < arc->n_states; i++)
    tracks[i] = (Track){TRUE, hy_arc_columns(arc, 0)[i], hy_arc_columns(arc, 0)[i], NAN};
  for (gsize row = 1; row < arc->n_rows; row++) {
    const double *x = hy_arc_columns(arc, row), *before = hy_arc_columns(arc, row - 1);
    gboolean flows = hy_arc_j(arc, row) == hy_arc_j(arc, row - 1);
    for (guint i = 0; i < arc->n_states; i++) {
      tracks[i].is_followed &= !flows || x[i] == before[i];
      tracks[i].low = fmin(tracks[i].low, x[i]);
      tracks[i].high = fmax(tracks[i].high, x[i]);
    }
  }
}

/* Drops each state whose jumps read one that is not followed. Returns whether there was any. */
static gboolean drop_dependents(const HySystem *system, Track *tracks, guint n_states) {
  const HyGraph *graph = system->graph;
  g_autofree guint8 *reads = g_new0(guint8, hy_graph_size(graph));
  for (HyNode node = 0; node < hy_graph_size(graph); node++) {
    if (hy_graph_op(graph, node) == HY_OP_STATE) {
      guint slot = hy_graph_slot(graph, node);
      reads[node] = slot >= n_states || !tracks[slot].is_followed;
    }
    for (guint i = 0; i < hy_graph_operand_count(graph, node); i++)
      reads[node] |= reads[hy_graph_operand(graph, node, i)];
  }
  gboolean has_dropped = FALSE;
  const GPtrArray *blocks = system->blocks[HY_BLOCK_JUMP];
  for (guint b = 0; b < blocks->len; b++) {
    for (guint i = 0; i < n_states; i++) {
      if (tracks[i].is_followed && reads[((const HyBlock *)blocks->pdata[b])->values[i]]) {
        tracks[i].is_followed = FALSE;
        has_dropped = TRUE;
      }
    }
  }
  return has_dropped;
}

/* The error after a jump by this block, from the state and then its error before. */
static HyBoundFormula *bind_tangent(const HySystem *system, const HyInputs *inputs, const HyBlock *block,
                                    const Track *tracks) {
  guint n = inputs->n_states;
  g_autoptr(HyGraph) graph = hy_graph_copy(system->graph);
  g_autofree HyNode *before = g_new(HyNode, n), *after = g_new(HyNode, n);
  for (guint i = 0; i < n; i++)
    before[i] = tracks[i].is_followed ? hy_graph_state(graph, n + i) : HY_NODE_ZERO;
  g_autoptr(HyDerivative) derivative = hy_derivative_new(graph, before, n, HY_NODE_ZERO);
  for (guint i = 0; i < n; i++)
    after[i] = tracks[i].is_followed ? hy_derivative_of(derivative, block->values[i]) : HY_NODE_ZERO;
  g_autoptr(HyFormula) formula = hy_formula_new(graph, after, n);
  return hy_formula_bind(formula, inputs->parameters);
}

static double draw_rounding(GRand *signs, double value) {
  int exponent;
  double bits = ldexp(frexp(value, &exponent), EXACT_BITS);
  if (value == floor(value) || bits == floor(bits))
    return 0;
  return ldexp(g_rand_boolean(signs) ? DBL_EPSILON : -DBL_EPSILON, exponent - 2);
}

static gboolean is_lost(Track *track, double error, double share) {
  if (error > 0 && track->n_first_errors < FIRST_ERRORS) {
    track->first_error = fmax(track->first_error, error);
    track->n_first_errors++;
  }
  return track->low < track->high && error > share * (track->high - track->low) &&
         error > MIN_GROWTH * track->first_error;
}

gsize hy_rounding_find_loss(const HySystem *system, const HyInputs *inputs, const HyArc *arc, double share,
                            GCancellable *cancellable) {
  guint n = arc->n_states;
  g_autofree Track *tracks = g_new(Track, n);
  measure_states(arc, tracks);
  while (drop_dependents(system, tracks, n) && !g_cancellable_is_cancelled(cancellable))
    continue;

  const GPtrArray *blocks = system->blocks[HY_BLOCK_JUMP];
  g_autoptr(GHashTable) tangents =
      g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)hy_bound_formula_free);
  g_autoptr(GRand) signs = g_rand_new_with_seed(1);
  g_autofree double *point = g_new0(double, 2 * (gsize)n), *carried = g_new(double, n);
  double *errors = point + n;
  for (guint i = 0; i < n; i++)
    errors[i] = draw_rounding(signs, hy_arc_columns(arc, 0)[i]);
  for (gsize jump = 0; jump < arc->n_jumps && !g_cancellable_is_cancelled(cancellable); jump++) {
    /* The step past a Zeno point. */
    if (arc->jump_blocks[jump] >= blocks->len) {
      memset(errors, 0, n * sizeof(double));
      continue;
    }
    HyBlock *block = blocks->pdata[arc->jump_blocks[jump]];
    if (!g_hash_table_contains(tangents, block))
      g_hash_table_insert(tangents, block, bind_tangent(system, inputs, block, tracks));
    HyBoundFormula *tangent = g_hash_table_lookup(tangents, block);
    gsize row = arc->jump_rows[jump];
    memcpy(point, hy_arc_columns(arc, row), n * sizeof(double));
    hy_bound_formula_run(tangent, hy_arc_t(arc, row), hy_arc_j(arc, row), point, carried);
    for (guint i = 0; i < n; i++) {
      double value = hy_arc_columns(arc, row + 1)[i];
      /* Nothing is known of a slope that is random or has no formula. */
      errors[i] = isfinite(carried[i]) ? carried[i] : 0;
      if (!tracks[i].is_followed || value == point[i])
        continue;
      /* A cycle that repeats to the last bit, found by Brent's method, has gathered no error. */
      errors[i] = value == tracks[i].landmark ? 0 : errors[i] + draw_rounding(signs, value);
      if ((jump & (jump + 1)) == 0)
        tracks[i].landmark = value;
      if (is_lost(&tracks[i], fabs(errors[i]), share))
        return jump;
    }
  }
  return arc->n_jumps;
}
