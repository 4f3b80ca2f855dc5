/* The parts of a step, each on its own: polynomials, the band solver and the error model. */
#include "hy-test.h"
#include "solve/step/hy-spectrum.h"
#include "solve/step/hy-tolerance.h"

#include <math.h>

static void test_sum_keeps_small_terms(void) {
  HySum sum = {1e9, 0};
  for (int i = 0; i < 1 << 20; i++)
    sum = hy_sum_add(sum, 0x1p-40);
  hy_assert_close((sum.high - 1e9) + sum.low, 0x1p-20, 0);
}

static void test_bounds_hold_the_polynomial(void) {
  for (int round = 0; round < 200; round++) {
    double polynomial[HY_MAX_DEGREE + 1];
    for (guint k = 0; k <= HY_MAX_DEGREE; k++)
      polynomial[k] = g_test_rand_double_range(-1, 1);
    const double from = g_test_rand_double(), to = g_test_rand_double_range(from, 1);
    HyBounds slopes;
    const HyBounds values = hy_polynomial_bounds(polynomial, HY_MAX_DEGREE, from, to, &slopes);
    for (int k = 0; k <= 50; k++) {
      double slope = 0;
      const double value =
          hy_polynomial_value(polynomial, HY_MAX_DEGREE, from + (to - from) * k / 50, &slope);
      g_assert_true(value >= values.low - 1e-13 && value <= values.high + 1e-13);
      g_assert_true(slope >= slopes.low - 1e-12 && slope <= slopes.high + 1e-12);
    }
  }
}

/* x = t^5 from t = 1 to 3. */
static void test_fits_are_exact(void) {
  double x = 1, x_low = 0, terms[HY_MAX_DEGREE], spare[2], found = 0;
  HyStep step = {.n = 1, .t = {1}, .h = 2, .x = &x, .x_low = &x_low, .terms = terms, .spare = spare};
  g_assert_true(hy_step_fit_ends(&step, (double[]){242}, (double[]){5, 20}, (double[]){405, 540}, 2));
  hy_step_state(&step, 0.3, &found);
  hy_assert_close(found, pow(1.6, 5), 1e-14);

  const double nodes[] = {0.1, 0.25, 0.5, 0.75, 1};
  double changes[G_N_ELEMENTS(nodes)];
  for (gsize k = 0; k < G_N_ELEMENTS(nodes); k++)
    changes[k] = pow(1 + 2 * nodes[k], 5) - 1;
  hy_step_fit_points(&step, nodes, changes, G_N_ELEMENTS(nodes));
  hy_step_state(&step, 0.9, &found);
  hy_assert_close(found, pow(2.8, 5), 1e-13);
}

#define N 12

/* The right side is made from a known solution, whose k-th entry is k + i. */
static void check_band(guint below, guint above) {
  guint order[N];
  const HyJacobian shape = {N, order, below, above};
  const gsize width = hy_jacobian_width(&shape);
  const HyComplex shift = {0.5, 2};
  double jacobian[N * N] = {0}, x[N];
  HyComplex vector[N];
  for (guint row = 0; row < N; row++) {
    order[row] = row;
    x[row] = 1;
    vector[row] = hy_complex_product(shift, (HyComplex){row, 1});
    const guint first = hy_jacobian_first_column(&shape, row);
    for (guint column = first; column <= hy_jacobian_last_column(&shape, row); column++) {
      const double entry = jacobian[row * width + column - first] = 5 * sin(row + 7.0 * column * column);
      vector[row].re -= entry * column;
      vector[row].im -= entry;
    }
  }
  HyBand band = {0};
  HyStatus status = {0};
  g_assert_true(hy_band_factor(&band, &shape, jacobian, x, shift, &status));
  hy_band_solve(&band, vector);
  hy_band_clear(&band);
  for (guint row = 0; row < N; row++)
    g_assert_cmpfloat(hypot(vector[row].re - row, vector[row].im - 1), <, 1e-10);
}

static void test_band_solves(void) {
  check_band(0, 0);
  check_band(1, 1);
  check_band(3, 1);
  check_band(N - 1, N - 1);
}

static double size_of_error(double abstol, double x, double error) {
  const HyOptions options = {.n_states = 1, .reltol = 1e-6, .abstol = &abstol};
  HyTolerance tolerance;
  hy_tolerance_init(&tolerance, 1);
  hy_tolerance_begin(&tolerance, &options, (guint[]){0});
  const double size = hy_tolerance_norm(&tolerance, &error, &x, (double[]){0});
  hy_tolerance_clear(&tolerance);
  return size;
}

static void test_tolerance_has_no_units(void) {
  for (int power = -200; power <= 200; power += 50)
    hy_assert_close(size_of_error(0, pow(10, power), 3e-6 * pow(10, power)), 3, 1e-12);
}

static void test_abstol_is_obeyed(void) {
  hy_assert_close(size_of_error(1e-3, 1e-20, 2e-3), 2, 1e-12);
  g_assert_true(isnan(size_of_error(1e-3, 1, NAN)));
}

/* Pairs a ± i w with sizes from 1 to 1e6, of which one may grow, hidden by shears and by changes of unit. */
static void test_spectrum_finds_growth(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint draw = 0; draw < 200; draw++) {
    const gsize n = 2 * (1 + draw / 2 % 20), chosen = 2 * (gsize)g_rand_int_range(random, 0, (int)n / 2);
    g_autofree double *matrix = g_new0(double, n *n);
    double expected = 0;
    for (gsize k = 0; k < n; k += 2) {
      const gboolean grows = k == chosen && draw % 2 == 1;
      const double w = pow(10, g_rand_double_range(random, 0, 6));
      const double a = w * (grows ? 0.01 : -g_rand_double_range(random, 0.3, 3));
      matrix[k * n + k] = matrix[(k + 1) * n + k + 1] = a;
      matrix[k * n + k + 1] = w;
      matrix[(k + 1) * n + k] = -w;
      expected = grows ? hypot(a, w) : expected;
    }
    for (gsize k = 0; k < n; k++) {
      const gsize other = (k + 1 + (gsize)g_rand_int_range(random, 0, (int)n - 1)) % n;
      const double shear = g_rand_double_range(random, -0.5, 0.5);
      for (gsize i = 0; i < n; i++)
        matrix[k * n + i] += shear * matrix[other * n + i];
      for (gsize i = 0; i < n; i++)
        matrix[i * n + other] -= shear * matrix[i * n + k];
    }
    for (gsize k = 0; k < n; k++) {
      const double unit = pow(10, g_rand_double_range(random, -6, 6));
      for (gsize i = 0; i < n; i++) {
        matrix[k * n + i] *= unit;
        matrix[i * n + k] /= unit;
      }
    }
    g_autofree guint *order = g_new(guint, n);
    for (guint k = 0; k < n; k++)
      order[k] = k;
    const HyJacobian shape = {n, order, n - 1, n - 1};
    const HySpectrum spectrum = {&shape, matrix, 1e-4};
    HyStatus status = {0};
    g_test_message("draw %u", draw);
    if (n <= HY_SMALL_SPECTRUM)
      g_assert_cmpint(hy_spectrum_passes_routh(&spectrum, 0.5), ==, expected == 0);
    hy_assert_close(hy_spectrum_fastest_growing(&spectrum, 0.5, &status), expected, 1e-3 * expected);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/step/sum-keeps-small-terms", test_sum_keeps_small_terms);
  g_test_add_func("/step/bounds-hold-the-polynomial", test_bounds_hold_the_polynomial);
  g_test_add_func("/step/fits-are-exact", test_fits_are_exact);
  g_test_add_func("/step/band-solves", test_band_solves);
  g_test_add_func("/step/spectrum-finds-growth", test_spectrum_finds_growth);
  g_test_add_func("/step/tolerance-has-no-units", test_tolerance_has_no_units);
  g_test_add_func("/step/abstol-is-obeyed", test_abstol_is_obeyed);
  return g_test_run();
}
