#include <math.h>

#include "arc/hy-arc-ops.h"
#include "hy-test.h"

/* x rises at 1 and y at 10; both are reset at t = 2, and x jumps twice more at t = 3. */
static HyArc *sawtooth(void) {
  const double rows[] = {0, 0, 0, 0,  1, 0, 1, 10, 2, 0, 2, 20, 2, 1, 0, 0,
                         3, 1, 1, 10, 3, 2, 5, 10, 3, 3, 6, 10, 5, 3, 8, 30};
  HyArc *arc = hy_test_arc_new("z(1),z(2)", rows, 8);
  arc->block_names = g_strsplit("reset,,kick", ",", -1);
  for (guint i = 0; i < 3; i++)
    arc->jump_blocks[i] = i;
  g_array_append_val(arc->slides, ((HySlide){3, 4}));
  arc->cause = HY_CAUSE_ZENO;
  arc->zeno = (HyZeno){HY_ZENO_ACCUMULATION, 6, g_memdup2((double[]){9, 40}, 2 * sizeof(double))};
  return arc;
}

static void check_rows(const HyArc *arc, const double *expected, gsize count) {
  g_assert_cmpuint(arc->n_rows * arc->stride, ==, count);
  for (gsize i = 0; i < count; i++)
    hy_assert_close(arc->rows[i], expected[i], 1e-15);
}

#define assert_rows(arc, ...)                                                                                \
  check_rows((arc), (double[]){__VA_ARGS__}, G_N_ELEMENTS(((double[]){__VA_ARGS__})))

static void test_growth(void) {
  g_autoptr(HyArc) arc = hy_test_arc_new("x", NULL, 0);
  for (int j = 0; j < 1000; j++) {
    *hy_arc_append(arc, j, j, 7) = 0;
    *hy_arc_append(arc, j + 1, j, HY_NO_BLOCK) = 1;
  }
  hy_arc_trim(arc);
  g_assert_cmpuint(arc->n_jumps, ==, 999);
  g_assert_cmpuint(arc->jump_rows[500], ==, 1001);
  g_assert_cmpuint(arc->jump_blocks[500], ==, 7);
  g_assert_cmpuint(hy_arc_find_t(arc, 500), ==, 999);
  g_assert_cmpuint(hy_arc_find_j(arc, 1e9), ==, 2000);
}

static double x_at(const HyArc *arc, HyArcPlace place) {
  return hy_arc_value_at(arc, place, HY_ARC_FIRST_COLUMN);
}

static void test_locate(void) {
  g_autoptr(HyArc) arc = sawtooth();
  g_assert_cmpfloat(x_at(arc, hy_arc_locate(arc, 2.25, 1)), ==, 0.25);
  g_assert_cmpfloat(x_at(arc, hy_arc_locate(arc, 2.25, 0)), ==, 2);
  g_assert_cmpfloat(x_at(arc, hy_arc_locate(arc, 0, 2)), ==, 5);
  g_assert_cmpfloat(x_at(arc, hy_arc_locate(arc, 99, 99)), ==, 8);
  g_assert_cmpfloat(x_at(arc, hy_arc_locate_time(arc, 2)), ==, 2);
  g_assert_cmpfloat(x_at(arc, hy_arc_locate_time(arc, 4)), ==, 7);
  g_assert_cmpfloat(x_at(arc, hy_arc_locate_time(arc, -1)), ==, 0);
}

static HyArc *cut(double t0, double t1, double j0, double j1) {
  g_autoptr(HyArc) arc = sawtooth();
  return hy_arc_restrict(arc, (HyDomain){{t0, t1}, {j0, j1}}, NULL);
}

static void test_restrict(void) {
  g_autoptr(HyArc) across = cut(1.5, 2.5, 0, INFINITY);
  assert_rows(across, 1.5, 0, 1.5, 15, 2, 0, 2, 20, 2, 1, 0, 0, 2.5, 1, 0.5, 5);
  g_assert_cmpuint(across->slides->len, ==, 1);
  g_assert_cmpuint(g_array_index(across->slides, HySlide, 0).first_row, ==, 2);
  g_assert_cmpuint(g_array_index(across->slides, HySlide, 0).last_row, ==, 3);

  g_autoptr(HyArc) late = cut(-INFINITY, 4, 2, 9);
  assert_rows(late, 3, 2, 5, 10, 3, 3, 6, 10, 4, 3, 7, 20);
  g_assert_cmpstr(hy_arc_jump_label(late, 0), ==, "kick");
  g_assert_cmpuint(late->slides->len, ==, 0);
  g_assert_cmpint(late->cause, ==, HY_CAUSE_ZENO);

  g_autoptr(HyArc) within_a_step = cut(3.5, 4, 0, 9);
  assert_rows(within_a_step, 3.5, 3, 6.5, 15, 4, 3, 7, 20);
  g_autoptr(HyArc) instant = cut(4, 4, 0, 9);
  assert_rows(instant, 4, 3, 7, 20);
  g_autoptr(HyArc) disjoint = cut(2.5, 4, 0, 0);
  g_assert_cmpuint(disjoint->n_rows, ==, 0);
  g_autoptr(HyArc) beyond = cut(6, 7, 0, 9);
  g_assert_cmpuint(beyond->n_rows, ==, 0);
}

static void test_resample(void) {
  g_autoptr(HyArc) arc = sawtooth();
  g_autoptr(HyArc) even = hy_arc_resample(arc, 1.5, NULL);
  assert_rows(even, 0, 0, 0, 0, 1.5, 0, 1.5, 15, 2, 0, 2, 20, 2, 1, 0, 0, 3, 1, 1, 10, 3, 2, 5, 10, 3, 3, 6,
              10, 4.5, 3, 7.5, 25, 5, 3, 8, 30);
  g_autoptr(GError) error = NULL;
  g_assert_null(hy_arc_resample(arc, 1e-12, &error));
  g_assert_error(error, HY_ARC_ERROR, HY_ARC_ERROR_TOO_LARGE);

  /* 3 * 0.1 is not 0.3. */
  g_autoptr(HyArc) brief = hy_test_arc_new("x", (double[]){0, 0, 0, 0.3, 0, 3}, 2);
  g_autoptr(HyArc) tenths = hy_arc_resample(brief, 0.1, NULL);
  assert_rows(tenths, 0, 0, 0, 0.1, 0, 1, 0.2, 0, 2, 0.3, 0, 3);
}

static void test_select(void) {
  g_autoptr(HyArc) arc = sawtooth();
  g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(guint));
  g_assert_true(hy_arc_find_columns(arc, "2", columns, NULL));
  g_assert_true(hy_arc_find_columns(arc, "z", columns, NULL));
  g_assert_true(hy_arc_find_columns(arc, "z(1)", columns, NULL));
  g_autoptr(HyArc) chosen = hy_arc_select(arc, (guint *)columns->data, columns->len, NULL);
  g_assert_cmpstrv(chosen->column_names, ((const char *[]){"z(2)", "z(1)", "z(2)", "z(1)", NULL}));
  g_assert_cmpfloat(hy_arc_columns(chosen, 7)[0], ==, 30);
  g_assert_cmpfloat(chosen->zeno.state[0], ==, 40);
  g_assert_cmpfloat(chosen->zeno.state[1], ==, 9);

  g_autoptr(GError) error = NULL;
  g_assert_false(hy_arc_find_columns(arc, "3", columns, &error));
  hy_assert_matches(error->message, "from 1 to 2");
}

static void add_all(double t, double j, const double *columns, double *results, gpointer data) {
  results[0] = t + j + columns[0] + columns[1];
}

static void test_computed_columns(void) {
  g_autoptr(HyArc) arc = sawtooth();
  HyColumns sum = {(const char *[]){"sum", NULL}, NULL, add_all};
  g_autoptr(HyArc) wider = hy_arc_append_columns(arc, &sum, NULL);
  g_assert_cmpuint(wider->n_states, ==, 2);
  g_assert_cmpfloat(hy_arc_columns(wider, 7)[1], ==, 30);
  g_assert_cmpfloat(hy_arc_columns(wider, 7)[2], ==, 46);
  g_autoptr(HyArc) replaced = hy_arc_replace_columns(wider, &sum, NULL);
  g_assert_cmpuint(replaced->n_columns, ==, 1);
  g_assert_cmpfloat(hy_arc_columns(replaced, 7)[0], ==, 46);
  g_assert_cmpfloat(replaced->zeno.state[0], ==, 6 + 3 + 9 + 40);
  g_assert_cmpstr(hy_arc_jump_label(replaced, 0), ==, "reset");
  g_assert_null(hy_arc_jump_label(replaced, 1));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/arc/growth", test_growth);
  g_test_add_func("/arc/locate", test_locate);
  g_test_add_func("/arc/restrict", test_restrict);
  g_test_add_func("/arc/resample", test_resample);
  g_test_add_func("/arc/select", test_select);
  g_test_add_func("/arc/computed-columns", test_computed_columns);
  return g_test_run();
}
