/* Random priority, random blocks and noise, against their distributions. The seeds are fixed. */
#include "hy-solving.h"

#include <stdlib.h>

#define N_DRAWS 1000
/* Kolmogorov and Smirnov's distance times the root of the count passes this once in a thousand samples. */
#define KOLMOGOROV 1.95

static const char *const steppings[] = {"", "method=rk2 maxstep=0.07", "method=rk8pd maxstep=5",
                                        "method=radau", "method=msadams reltol=1e-10"};

static int compare(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void assert_uniform(double *shares, guint count) {
  qsort(shares, count, sizeof *shares, compare);
  g_assert_true(shares[0] >= 0 && shares[count - 1] <= 1);
  for (guint i = 0; i < count; i++)
    g_assert_cmpfloat(fabs(shares[i] - (i + 0.5) / count) * sqrt(count), <, KOLMOGOROV);
}

/* Within four deviations. */
static void assert_share(double count, double total, double chance) {
  g_assert_cmpfloat(fabs(count - chance * total), <, 4 * sqrt(total * chance * (1 - chance)));
}

/* x = e^t is in both from t = log 2 to log 8, across a switch of f that changes nothing but the flow block.
 */
static void test_uniform_over_the_stay(void) {
  g_autoptr(HyArc) first = NULL;
  for (gsize k = 0; k < G_N_ELEMENTS(steppings); k++) {
    g_autofree char *changes =
        g_strconcat("priority=random tspan=0,1e4 jspan=0,1000 refine=1 ", steppings[k], NULL);
    g_autoptr(HyArc) arc =
        hy_test_solve("state x = 1; flow when x <= 3, x' = x; end; flow when x <= 8, x' = abs(x); end\n"
                      "jump when x >= 2, x+ = 1; end",
                      g_strchomp(changes));
    double shares[N_DRAWS];
    g_assert_cmpuint(arc->n_jumps, ==, N_DRAWS);
    first = first != NULL ? first : hy_arc_ref(arc);
    for (guint i = 0; i < N_DRAWS; i++) {
      shares[i] = (hy_arc_flow_length(arc, i) - log(2)) / log(4);
      hy_assert_close(hy_arc_flow_length(arc, i), hy_arc_flow_length(first, i), 1e-5);
    }
    assert_uniform(shares, N_DRAWS);
  }
}

/* The times of the first jump, for those of N_DRAWS seeds that have one. */
static guint first_jumps(const char *text, double from, double to, double *shares) {
  g_autoptr(HyModel) model = hy_test_model(text);
  g_autoptr(HySolver) solver = hy_solver_new(model->system);
  guint count = 0;
  for (guint seed = 0; seed < N_DRAWS; seed++) {
    g_autofree char *changes = g_strdup_printf("priority=random tspan=0,5 jspan=0,1 seed=%u", seed);
    g_autoptr(HyInputs) inputs = hy_test_inputs(model, changes);
    g_autoptr(HyArc) arc = hy_solver_run(solver, inputs, NULL, NULL);
    g_assert_cmpint(arc->cause, ==,
                    arc->n_jumps > 0 ? HY_CAUSE_J_REACHED_END_OF_JSPAN : HY_CAUSE_T_REACHED_END_OF_TSPAN);
    if (arc->n_jumps > 0)
      shares[count++] = (hy_test_jump_time(arc, 0) - from) / (to - from);
  }
  return count;
}

#define TIMER "state s = 0; flow, s' = 1; end\n"

static void test_coin(void) {
  double shares[N_DRAWS];
  guint count = first_jumps(TIMER "jump when 1 < s < 2, end", 1, 2, shares);
  assert_share(count, N_DRAWS, 0.5);
  assert_uniform(shares, count);
  count = first_jumps(TIMER "jump when s == 1, end", 0, 1, shares);
  assert_share(count, N_DRAWS, 0.5);
  for (guint i = 0; i < count; i++)
    hy_assert_close(shares[i], 1, 1e-14);
  assert_share(first_jumps(TIMER "jump when s == 1 || 2 <= s <= 3, end", 0, 1, shares), N_DRAWS, 0.75);
  /* The circle is in this disc for |t - π/2| <= 2 asin(1/4). */
  count = first_jumps(
      "state x = 1, state y = 0; flow, x' = -y; y' = x; end; jump when x^2 + (y - 1)^2 <= 1/4, end",
      G_PI / 2 - 2 * asin(0.25), G_PI / 2 + 2 * asin(0.25), shares);
  assert_share(count, N_DRAWS, 0.5);
  assert_uniform(shares, count);
}

static void test_stay_to_the_end(void) {
  double shares[N_DRAWS];
  g_assert_cmpuint(first_jumps(TIMER "jump when s >= 1, end", 1, 5, shares), ==, N_DRAWS);
  assert_uniform(shares, N_DRAWS);
  /* It comes to rest on the switch at t = 1, and slides there. */
  g_assert_cmpuint(
      first_jumps("state x = 1; flow when t <= 3, x' = -sign(x); end; jump when t >= 2, end", 2, 3, shares),
      ==, N_DRAWS);
  assert_uniform(shares, N_DRAWS);
}

static void test_blocks(void) {
  g_autoptr(HyArc) arc =
      hy_test_solve("state n = zeros(4, 1); jump, n(1)+ = n(1) + 1; end; jump when j < 0, n(2)+ = 1; end\n"
                    "jump, n(3)+ = n(3) + 1; end; jump, n(4)+ = n(4) + 1; end",
                    "blocks=random jspan=0,3000");
  g_assert_cmpfloat(hy_test_final(arc, 1), ==, 0);
  assert_share(hy_test_final(arc, 0), 3000, 1.0 / 3);
  assert_share(hy_test_final(arc, 2), 3000, 1.0 / 3);
  assert_share(hy_test_final(arc, 3), 3000, 1.0 / 3);
}

static void test_noise(void) {
  const char *text = "state x = 0, state y = 0, state z = 0\nflow, x' = noise(0.01); y' = noise(0.01, "
                     "'uniform'); z' = noise(0.01); end";
  g_autoptr(HyArc) arc = hy_test_solve(text, "sample=0.01");
  double normal[N_DRAWS], even[N_DRAWS], product = 0, lagged = 0, before = 0;
  g_assert_cmpuint(arc->n_rows, ==, N_DRAWS + 1);
  g_assert_cmpuint(arc->n_jumps + arc->switches->len, ==, 0);
  g_assert_cmpuint(arc->stats.steps, <, N_DRAWS + 20);
  for (guint i = 0; i < N_DRAWS; i++) {
    const double *from = hy_arc_columns(arc, i), *to = hy_arc_columns(arc, i + 1),
                 draw = (to[0] - from[0]) / 0.01;
    normal[i] = erfc(-draw / G_SQRT2) / 2;
    even[i] = ((to[1] - from[1]) / 0.01 + 1) / 2;
    product += draw * (to[2] - from[2]) / 0.01;
    lagged += draw * before;
    before = draw;
  }
  assert_uniform(normal, N_DRAWS);
  assert_uniform(even, N_DRAWS);
  g_assert_cmpfloat(fmax(fabs(product), fabs(lagged)), <, 4 * sqrt(N_DRAWS));
  for (gsize k = 0; k < G_N_ELEMENTS(steppings); k++) {
    g_autoptr(HyArc) other = hy_test_solve(text, steppings[k]);
    hy_assert_close(hy_test_final(other, 0), hy_test_final(arc, 0), 1e-7);
  }
  g_autoptr(HyArc) reseeded = hy_test_solve(text, "seed=1");
  g_assert_cmpfloat(hy_test_final(reseeded, 0), !=, hy_test_final(arc, 0));
}

/* A tenth of the draws are in D, and the timer lets each of them jump once. */
static void test_noise_in_sets(void) {
  g_autoptr(HyArc) arc =
      hy_test_solve("state s = 1; w = noise(0.1, 'uniform'); output shown = w; flow, s' = 1; end\n"
                    "jump when w >= 0.8 && s >= 0.07 && mod(t, 0.1) <= 0.05, s+ = 0; end",
                    "tspan=0,200");
  assert_share(arc->n_jumps, 2000, 0.1);
  for (gsize jump = 0; jump < arc->n_jumps; jump++)
    g_assert_cmpfloat(hy_arc_columns(arc, arc->jump_rows[jump])[1], >=, 0.8);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/chance/uniform-over-the-stay", test_uniform_over_the_stay);
  g_test_add_func("/chance/coin", test_coin);
  g_test_add_func("/chance/stay-to-the-end", test_stay_to_the_end);
  g_test_add_func("/chance/blocks", test_blocks);
  g_test_add_func("/chance/noise", test_noise);
  g_test_add_func("/chance/noise-in-sets", test_noise_in_sets);
  return g_test_run();
}
