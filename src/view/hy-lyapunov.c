#include "view/hy-lyapunov.h"

#include <glib/gi18n-lib.h>

#include "base/hy-number.h"
#include "view/hy-plane-functions.h"

/* Of a state: well above rounding, and below any growth that a model means. */
#define ROUNDING 1e-11
/* Of the candidate's largest value. The first is for a jump, which is located to rounding. The second is for
 * a flow whose rate is not known, where the samples have the integrator's error. */
#define JUMP_NOISE 1e-11
#define FLOW_NOISE 1e-5

char *hy_lyapunov_change(const char *term, HyBlockKind set) {
  return set == HY_BLOCK_FLOW ? g_strdup_printf("der(%s)", term)
                              : g_strdup_printf("after(%s) - (%s)", term, term);
}

HyInterval hy_bounds_near(HyBoundFormula *formula, double t, double j, const double *x, guint n_states,
                          HyInterval *box) {
  for (guint i = 0; i < n_states; i++) {
    /* A whole number may be a mode, near which there is no other. */
    double reach = x[i] == floor(x[i]) ? 0 : ROUNDING * fabs(x[i]);
    box[i] = (HyInterval){x[i] - reach, x[i] + reach};
  }
  HyInterval bounds;
  hy_bound_formula_enclose(formula, t, j, box, &bounds);
  return bounds;
}

typedef struct {
  const HyArc *arc;
  guint column;
  double size;                  /* the largest value */
  HyBoundFormula *value, *rate; /* or NULL */
  double *point;
  HyInterval *box;
  double lowest; /* since the flow last had a rate that is known */
  guint slide;   /* the first that has not ended */
} Follower;

static HyBoundFormula *bind_term(const HySolution *solution, const char *text) {
  g_autoptr(HyFormula) formula = solution ? hy_scalar_formula(solution, text, NULL) : NULL;
  return formula ? hy_formula_bind(formula, solution->inputs->parameters) : NULL;
}

/* Halfway between two rows. */
static HyInterval bounds_between(const Follower *follower, HyBoundFormula *formula, gsize row, gsize other) {
  const HyArc *arc = follower->arc;
  for (guint i = 0; i < arc->n_states; i++)
    follower->point[i] = hy_arc_columns(arc, row)[i] / 2 + hy_arc_columns(arc, other)[i] / 2;
  return hy_bounds_near(formula, hy_arc_t(arc, row) / 2 + hy_arc_t(arc, other) / 2, hy_arc_j(arc, row),
                        follower->point, arc->n_states, follower->box);
}

static gboolean is_sliding(Follower *follower, gsize row) {
  const GArray *slides = follower->arc->slides;
  while (slides && follower->slide < slides->len &&
         g_array_index(slides, HySlide, follower->slide).last_row <= row)
    follower->slide++;
  return slides && follower->slide < slides->len &&
         g_array_index(slides, HySlide, follower->slide).first_row <= row;
}

/* The integrator's error makes a conserved value wander, so within a flow the model's own rate must agree. */
static gboolean rises_after(Follower *follower, gsize row, gboolean jumps) {
  const HyArc *arc = follower->arc;
  double from = hy_arc_columns(arc, row)[follower->column],
         to = hy_arc_columns(arc, row + 1)[follower->column];
  double lowest = fmin(follower->lowest, from);
  follower->lowest = INFINITY;
  if (!(to > from))
    return FALSE;
  if (jumps)
    return to - from > JUMP_NOISE * follower->size &&
           !(follower->value && bounds_between(follower, follower->value, row + 1, row + 1).low <=
                                    bounds_between(follower, follower->value, row, row).high);
  HyInterval rate = follower->rate && !is_sliding(follower, row)
                        ? bounds_between(follower, follower->rate, row, row + 1)
                        : (HyInterval){INFINITY, -INFINITY};
  if (rate.low <= rate.high)
    return rate.low > 0;
  follower->lowest = lowest;
  return to - lowest > FLOW_NOISE * follower->size;
}

HyLyapunov hy_lyapunov_follow(const HyArc *arc, guint column, const char *term, const HySolution *solution) {
  g_autofree char *rate_text = hy_lyapunov_change(term, HY_BLOCK_FLOW);
  g_autoptr(HyBoundFormula) value = bind_term(solution, term), rate = bind_term(solution, rate_text);
  g_autofree double *point = g_new(double, arc->n_states);
  g_autofree HyInterval *box = g_new(HyInterval, arc->n_states);
  Follower follower = {arc, column, 0, value, rate, point, box, INFINITY};
  for (gsize row = 0; row < arc->n_rows; row++)
    if (isfinite(hy_arc_columns(arc, row)[column]))
      follower.size = fmax(follower.size, fabs(hy_arc_columns(arc, row)[column]));

  HyLyapunov lyapunov = {column, g_array_new(FALSE, FALSE, sizeof(HyRise))};
  GArray *rises = lyapunov.rises;
  double counted_flow = NAN;
  for (gsize row = 0; row + 1 < arc->n_rows; row++) {
    gboolean jumps = hy_arc_j(arc, row + 1) != hy_arc_j(arc, row);
    if (!rises_after(&follower, row, jumps))
      continue;
    lyapunov.n_jumps += jumps;
    lyapunov.n_flows += !jumps && hy_arc_j(arc, row) != counted_flow;
    counted_flow = hy_arc_j(arc, row);
    if (rises->len > 0 && g_array_index(rises, HyRise, rises->len - 1).last_row == row)
      g_array_index(rises, HyRise, rises->len - 1).last_row++;
    else
      g_array_append_vals(rises, &(HyRise){row, row + 1}, 1);
  }
  return lyapunov;
}

char *hy_lyapunov_verdict(const HyLyapunov *lyapunov, const HyArc *arc) {
  const char *name = arc->column_names[lyapunov->column];
  if (lyapunov->rises->len == 0)
    return g_strdup_printf(
        _("%s does not rise on this solution, in a flow or at a jump. This is sampled evidence, "
          "and no proof."),
        name);
  gsize row = g_array_index(lyapunov->rises, HyRise, 0).first_row;
  return g_strdup_printf(
      _("%s rises on this solution, first at t = %s, j = %s. Flows in which it rises: %lu of "
        "%lu. Jumps: %lu of %lu."),
      name, HY_ROUNDED(hy_arc_t(arc, row), 5), HY_ROUNDED(hy_arc_j(arc, row), 15), (gulong)lyapunov->n_flows,
      (gulong)arc->n_jumps + 1, (gulong)lyapunov->n_jumps, (gulong)arc->n_jumps);
}
