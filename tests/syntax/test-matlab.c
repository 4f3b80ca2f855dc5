#include "hy-print-tree.h"

static void test_statements(void) {
  static const HyParseCase cases[] = {
      {"[t j x] = f(1);", "(= t j x (apply f 1))"},
      {"[~, s.k(2)] = max(a)", "(= (~) (apply (.k s) 2) (apply max a))"},
      {"n += 2 * k", "(= n (+ n (* 2 k)))"},
      {"n++; --n", "(= n (+ n 1)) (= n (- n 1))"},
      {"global a b; persistent c", "(global a b) (persistent c)"},
      {"if a, x; elseif (b) y = 1; else z, endif",
       "(if (clause a (do x)) (clause b (= y 1)) (clause (do z)))"},
      {"switch q\n % modes\n case {1, 'a'}\n x\n otherwise\n end",
       "(switch q (clause (cell (row 1 'a')) (do x)) (clause))"},
      {"for (k = 1:2) continue, end\nwhile 1 break end", "(for k (range 1 2) (continue)) (while 1 (break))"},
      {"try, a; catch err\n b; end", "(try (do a) (do b))"},
      {"plot(t, x, LineWidth=2)", "(do (apply plot t x 'LineWidth' 2))"},
      {"this.solve@pkg.Base(1)", "(do (apply solve@pkg.Base this 1))"},
      {"m = ?pkg.A;", "(= m (apply (.fromName (.class meta)) 'pkg.A'))"},
      {"param = 1; state = flow';", "(= param 1) (= state (' flow))"},
      {"a = 1\r%{\rb = 2\r %{\r %}\r%}\r\nc = 3 %{\nd = 4 # e", "(= a 1) (= c 3) (= d 4)"},
  };
  hy_check_trees(hy_parse_matlab, cases, G_N_ELEMENTS(cases));
}

static void test_commands(void) {
  static const HyParseCase cases[] = {
      {"clear all; hold on, grid on % why",
       "(do (apply clear 'all')) (do (apply hold 'on')) (do (apply grid 'on'))"},
      {"addpath ../lib 'my files'", "(do (apply addpath '../lib' 'my files'))"},
      {"print -depsc -r300 a.eps", "(do (apply print '-depsc' '-r300' 'a.eps'))"},
      {"import pkg.*", "(do (apply import 'pkg.*'))"},
      {"a - 1\nb (2)\nc =3", "(do (- a 1)) (do (apply b 2)) (= c 3)"},
  };
  hy_check_trees(hy_parse_matlab, cases, G_N_ELEMENTS(cases));
}

static void test_functions(void) {
  static const HyParseCase cases[] = {
      {"function y = f(x)\nif x, y = 1; end\nfunction [a b] = g(~)\nreturn",
       "(function:f y x (if (clause x (= y 1)))) (function:g a b (~) (return))"},
      {"function f\na = 1;\nfunction g, end\nb = 2;\nend\nfunction h()\nendfunction",
       "(function:f (= a 1) (= b 2) (function:g)) (function:h)"},
      {"x = f;\nfunction y = f\ny = 1;\nend", "(= x f) (function:f y (= y 1))"},
      {"function f(a, o)\narguments\n a (1,:) double {mustBeMember(a, {')'})} = 2\n o.m = 3\nend\nend",
       "(function:f a o (property:a 2) (property:o.m 3))"},
  };
  hy_check_trees(hy_parse_matlab, cases, G_N_ELEMENTS(cases));
}

static void test_class(void) {
  g_autofree char *printed =
      hy_print_parsed(hy_parse_matlab, "classdef (Sealed) Ball < HybridSystem & pkg.Base\n"
                                       "  properties (SetAccess = immutable, Constant)\n"
                                       "    g (1,1) double {mustBePositive} = 9.8; % m/s\n"
                                       "  end\n"
                                       "  properties (Constant = false), a, b = 2, end\n"
                                       "  events\n    Hit\n  end\n"
                                       "  methods (Abstract)\n    y = later(this, x)\n  end\n"
                                       "  methods\n"
                                       "    function this = Ball()\n"
                                       "      this = this@HybridSystem(2);\n"
                                       "    end\n"
                                       "    function get.a(this), end\n"
                                       "  end\n"
                                       "  methods (Static)\n    function s, end\n  end\n"
                                       "end\n"
                                       "function helper, end\n");

  g_assert_cmpstr(
      printed, ==,
      "(class:Ball HybridSystem pkg.Base (constant:g 9.8) (property:a) (property:b 2) "
      "(function:Ball this (= this (apply this@HybridSystem 2))) (function:get.a this) (static:s)) "
      "(function:helper)");
}

/* An error node lists what it would have assigned, so that those variables do not keep older values. */
static void test_bad_statements_are_skipped(void) {
  static const HyParseCase cases[] = {
      {"a = 1; b = 1 +* 2; c = 3", "(= a 1) (error b) (= c 3)"},
      {"[p, q.r(k)] = $;\nc = 3", "(error p q) (= c 3)"},
      {"a = f(1, 2\nc = 3", "(error a) (= c 3)"},
      {"a = [1 2\nc = 3", "(error a) (= c 3)"},
      {"a = [1 $\n 2 ']'];\nc = 3", "(error a) (= c 3)"},
      {"title('open)\nc = 3", "(error) (= c 3)"},
      {"if a\n b = (1\nend\nc = 3", "(if (clause a (error b))) (= c 3)"},
      {"if a $ 1\n b = 1;\nelse\n d(2) = 1;\nend\nc = 3", "(error b d) (= c 3)"},
      {"function f\n!rm -rf $HOME\nc = 3", "(function:f (error) (= c 3))"},
  };
  hy_check_trees(hy_parse_matlab, cases, G_N_ELEMENTS(cases));
}

static void test_broken_blocks_are_errors(void) {
  static const HyParseCase cases[] = {
      {"x = 1;\nif x\n y = 2;", "^2:1: this “if” is never closed"},
      {"do\n x = 1;\nuntil x", "^1:1: “do … until” is not supported"},
      {"x = 1;\nend", "^2:1: this “end” has no block"},
      {"for k = 1:2\nelse\nend", "^2:1: “else” cannot stand inside the “for” of line 1"},
      {"function f\nif a\nend\nfunction g\nend", "^1:1: this “function” is never closed"},
      {"classdef A\nmethods\nfunction f\nif a\n", "^4:1: this “if” is never closed"},
  };
  hy_check_errors(hy_parse_matlab, cases, G_N_ELEMENTS(cases));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/matlab/statements", test_statements);
  g_test_add_func("/matlab/commands", test_commands);
  g_test_add_func("/matlab/functions", test_functions);
  g_test_add_func("/matlab/class", test_class);
  g_test_add_func("/matlab/bad-statements-are-skipped", test_bad_statements_are_skipped);
  g_test_add_func("/matlab/broken-blocks-are-errors", test_broken_blocks_are_errors);
  return g_test_run();
}
