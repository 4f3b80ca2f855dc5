#include "hy-print-tree.h"

static void test_precedence(void) {
  static const HyParseCase cases[] = {
      {"a || b && c | d & e", "(|| a (&& b (| c (& d e))))"},
      {"a < b <= c", "(<<= a b c)"},
      {"(a < b) == c", "(== (< a b) c)"},
      {"a == 1:n+1", "(== a (range 1 (+ n 1)))"},
      {"1:2:9:20", "(range (range 1 2 9) 20)"},
      {"a - b + c * d / e", "(-+ a b (*/ c d e))"},
      {"(a + b) + c", "(+ (+ a b) c)"},
      {"-a * b", "(* (- a) b)"},
      {"-2^2", "(- (^ 2 2))"},
      {"2^3^2", "(^^ 2 3 2)"},
      {"2^-1 * 3", "(* (^ 2 (- 1)) 3)"},
      {"a^b'", "(' (^ a b))"},
      {"a'^b(1)", "(^ (' a) (apply b 1))"},
      {"~a == b", "(== (~ a) b)"},
      {"!a != b ** 2", "(~= (~ a) (^ b 2))"},
      {"a.' .\\ b''", "(.\\ (.' a) (' (' b)))"},
  };
  hy_check_trees(hy_parse_expression, cases, G_N_ELEMENTS(cases));
}

static void test_numbers(void) {
  static const HyParseCase cases[] = {
      {"[1. .5 1.e2 2E-3 1d3 0x1F 0b101 2i]", "(matrix (row 1 0.5 100 0.002 1000 31 5 2i))"},
      {"2.*x", "(.* 2 x)"},
      {"2.^x./3.", "(./ (.^ 2 x) 3)"},
      {"1.'", "(.' 1)"},
      {"1...\n+2....\n+3", "(++ 1 2 3)"},
      {"1e999", "Inf"},
  };
  hy_check_trees(hy_parse_expression, cases, G_N_ELEMENTS(cases));
}

static void test_spaces_in_brackets(void) {
  static const HyParseCase cases[] = {
      {"[1 -2]", "(matrix (row 1 (- 2)))"},
      {"[1 - 2, 1-2, 1- 2]", "(matrix (row (- 1 2) (- 1 2) (- 1 2)))"},
      {"[a (1) b(2)]", "(matrix (row a 1 (apply b 2)))"},
      {"[f(1 -2) (3 -4)]", "(matrix (row (apply f (- 1 2)) (- 3 4)))"},
      {"[a' b' 'c']", "(matrix (row (' a) (' b) 'c'))"},
      {"[a ~b a ~= b]", "(matrix (row a (~ b) (~= a b)))"},
      {"[a *b]", "(matrix (row (* a b)))"},
      {"[1, 2,; % one\n\n 3 ... three\n % four\n 4;]", "(matrix (row 1 2) (row 3 4))"},
      {"[1...\n-2]", "(matrix (row 1 (- 2)))"},
      {"{@(x) x + 1 {2}}", "(cell (row (lambda x (+ x 1)) (cell (row 2))))"},
      {"c{1 -2}", "(brace c (- 1 2))"},
      {"[]", "(matrix)"},
  };
  hy_check_trees(hy_parse_expression, cases, G_N_ELEMENTS(cases));
}

static void test_subscripts_and_strings(void) {
  static const HyParseCase cases[] = {
      {"a(:, [1 end], end-1)'", "(' (apply a (:) (matrix (row 1 (end))) (- (end) 1)))"},
      {"s.a(2).end.(k){1}", "(brace (. (.end (apply (.a s) 2)) k) 1)"},
      {"f(@pkg.g, @(~, t) t)", "(apply f @pkg.g (lambda (~) t t))"},
      {"f('it''s % not ...', \"a \"\"b\"\"\")", "(apply f 'it's % not ...' \"a \"b\"\")"},
  };
  hy_check_trees(hy_parse_expression, cases, G_N_ELEMENTS(cases));
}

static void test_pasted_from_a_paper(void) {
  static const HyParseCase cases[] = {
      {"−λ · v × 1e−3", "(** (- λ) v 0.001)"},
      {"x₁\u00A0≤ 0 & y ≥ 1 & z ≠ 2", "(&& (<= x₁ 0) (>= y 1) (~= z 2))"},
      {"[a’ b′\u00A0−1]", "(matrix (row (' a) (' b) (- 1)))"},
      {"f(‘a’, ’b’, “c”, 'it’s')", "(apply f 'a' 'b' \"c\" 'it’s')"},
  };
  hy_check_trees(hy_parse_expression, cases, G_N_ELEMENTS(cases));
}

static void test_mistakes(void) {
  static const HyParseCase cases[] = {
      {"", "^1:1: .*a value is needed"},
      {"1 +", "^1:4: the line ends too soon"},
      {"2x", "^1:2: .*“\\*” is missing"},
      {"2(a + b)", "^1:2: .*“\\*” is missing"},
      {"f(a, (b + c)", "^1:2: this “\\(” is never closed"},
      {"[1 2)", "^1:5: .*“\\]”"},
      {"a + b)", "^1:6: .*no bracket is open"},
      {"(a = 1)", "^1:4: .*“==”"},
      {"γ + v²", "^1:6: .*“\\^2”"},
      {"a + \x01", "^1:5: .*U\\+0001"},
      {"'open", "^1:1: this string is not closed"},
      {"[~, 1]", "^1:2: a lone “~”"},
      {"end", "^1:1: unexpected “end”"},
      {"1, 2", "^1:4: .*only one expression"},
  };
  hy_check_errors(hy_parse_expression, cases, G_N_ELEMENTS(cases));
}

static void test_names(void) {
  g_assert_true(hy_is_name("x_1"));
  g_assert_true(hy_is_name("γ"));
  g_assert_true(hy_is_name("flow"));
  g_assert_false(hy_is_name(""));
  g_assert_false(hy_is_name("end"));
  g_assert_false(hy_is_name("a b"));
  g_assert_false(hy_is_name("\xff"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/expression/precedence", test_precedence);
  g_test_add_func("/expression/numbers", test_numbers);
  g_test_add_func("/expression/spaces-in-brackets", test_spaces_in_brackets);
  g_test_add_func("/expression/subscripts-and-strings", test_subscripts_and_strings);
  g_test_add_func("/expression/pasted-from-a-paper", test_pasted_from_a_paper);
  g_test_add_func("/expression/mistakes", test_mistakes);
  g_test_add_func("/expression/names", test_names);
  return g_test_run();
}
