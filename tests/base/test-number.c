#include <math.h>
#include <string.h>

#include "base/hy-number.h"
#include "hy-test.h"

static void test_layout(void) {
  const struct {
    double value;
    const char *text;
  } cases[] = {
      {0, "0"},
      {-0.0, "-0"},
      {20, "20"},
      {0.1, "0.1"},
      {-12.5, "-12.5"},
      {0.1 + 0.2, "0.30000000000000004"},
      {1e-4, "0.0001"},
      {1.5e-5, "1.5e-05"},
      {1e15, "1000000000000000"},
      {1e16, "1e+16"},
      {1e23, "1e+23"},
      {5e-324, "5e-324"},
      {DBL_MAX, "1.7976931348623157e+308"},
      {-DBL_MIN, "-2.2250738585072014e-308"},
      {INFINITY, "Inf"},
      {-INFINITY, "-Inf"},
      {NAN, "NaN"},
      {-NAN, "NaN"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    char text[HY_NUMBER_SIZE];
    g_assert_cmpuint(hy_number_format(text, cases[i].value), ==, strlen(cases[i].text));
    g_assert_cmpstr(text, ==, cases[i].text);
  }
}

static int count_digits(const char *text) {
  int count = 0, zeros = 0;
  for (text += strspn(text, "-0."); *text && *text != 'e'; text++) {
    count += *text != '.';
    zeros = *text == '0' ? zeros + 1 : 0;
  }
  return count - zeros;
}

/* The C library is the judge: it reads the text back, and cannot do with a digit fewer. */
static void check_shortest(double value) {
  char text[HY_NUMBER_SIZE], shorter[64];
  hy_number_format(text, value);
  g_assert_cmpfloat(g_ascii_strtod(text, NULL), ==, value);
  if (count_digits(text) > 1) {
    g_snprintf(shorter, sizeof shorter, "%.*e", count_digits(text) - 2, value);
    g_assert_cmpfloat(g_ascii_strtod(shorter, NULL), !=, value);
  }
}

static void test_shortest(void) {
  for (int exponent = -1074; exponent < 1024; exponent++) {
    check_shortest(ldexp(1, exponent));
    check_shortest(nextafter(ldexp(1, exponent), 0));
    check_shortest(nextafter(ldexp(1, exponent), INFINITY));
  }
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int i = 0; i < 100000; i++) {
    check_shortest(hy_test_random_bits(random));
    check_shortest(g_rand_int_range(random, -99999, 99999) * pow(10, g_rand_int_range(random, -25, 25)));
  }
}

static void test_round(void) {
  g_assert_cmpstr(HY_ROUNDED(8.583325, 5), ==, "8.5833");
  g_assert_cmpstr(HY_ROUNDED(9.99999, 4), ==, "10");
  g_assert_cmpstr(HY_ROUNDED(123456, 3), ==, "123000");
  g_assert_cmpstr(HY_ROUNDED(1.23456e12, 3), ==, "1.23e+12");
  g_assert_cmpstr(HY_ROUNDED(-0.0, 3), ==, "0");
  g_assert_cmpstr(HY_ROUNDED(0.1, 17), ==, "0.1");
  g_assert_cmpstr(HY_ROUNDED(-INFINITY, 3), ==, "-Inf");
}

static void test_parse(void) {
  const struct {
    const char *text;
    double value;
  } good[] = {{" 1.5 ", 1.5}, {"+.5", 0.5}, {"−2e3", -2000}, {"-inf", -INFINITY}, {"NaN", NAN}};
  double value;
  for (guint i = 0; i < G_N_ELEMENTS(good); i++) {
    g_assert_true(hy_number_parse(good[i].text, &value));
    hy_assert_close(value, good[i].value, 0);
  }
  const char *bad[] = {"", "-", ".", "1,5", "1 2", "--1", "- 1", "0x10", "1e", "nan(1)", "information"};
  for (guint i = 0; i < G_N_ELEMENTS(bad); i++)
    g_assert_false(hy_number_parse(bad[i], &value));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/number/layout", test_layout);
  g_test_add_func("/number/shortest", test_shortest);
  g_test_add_func("/number/round", test_round);
  g_test_add_func("/number/parse", test_parse);
  return g_test_run();
}
