#include "base/hy-suggest.h"

static const char *const names[] = {"h", "v", "gamma", "lambda", "lambda2", "λ_max", NULL};

static void test_slips(void) {
  g_assert_cmpstr(hy_suggest("lamda", names, -1), ==, "lambda");
  g_assert_cmpstr(hy_suggest("gmama", names, -1), ==, "gamma");
  g_assert_cmpstr(hy_suggest("lambda22", names, -1), ==, "lambda2");
  g_assert_cmpstr(hy_suggest("γ", names, -1), ==, "gamma");
  g_assert_cmpstr(hy_suggest("lambda_max", names, -1), ==, "λ_max");
  g_assert_cmpstr(hy_suggest("H", names, -1), ==, "h");
  g_assert_cmpstr(hy_suggest("λmax", names, -1), ==, "λ_max");
}

static void test_nothing_close(void) {
  g_assert_null(hy_suggest("x", names, -1));
  g_assert_null(hy_suggest("energy", names, -1));
  g_assert_null(hy_suggest("lamda", names, 3));
  g_assert_null(hy_suggest("\xFF", names, -1));
  g_autofree char *long_name = g_strnfill(100000, 'h');
  g_assert_null(hy_suggest(long_name, names, -1));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/suggest/slips", test_slips);
  g_test_add_func("/suggest/nothing-close", test_nothing_close);
  return g_test_run();
}
