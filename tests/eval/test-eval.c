/* The evaluator by the rules of a .hyarc file. Each program computes r from x = [2; -1; 3], once as plain
 * numbers and once as the state. */
#include "eval/hy-eval.h"
#include "eval/hy-host.h"
#include "expr/hy-formula.h"
#include "hy-test.h"

static const double point[] = {2, -1, 3};

static char *print_at_point(HyEvaluator *ev, const HyValue *r) {
  HyGraph *graph = hy_eval_graph(ev);
  guint count = hy_value_count(r);
  g_autofree HyNode *nodes = g_renew(HyNode, hy_value_nodes(ev, r), count + 1);
  nodes[count] = hy_graph_needed_fault(graph, nodes, count);
  g_autoptr(HyFormula) formula = hy_formula_new(graph, nodes, count + 1);
  g_autoptr(HyBoundFormula) bound = hy_formula_bind(formula, NULL);
  g_autofree double *results = g_new(double, count + 1);
  hy_bound_formula_run(bound, 0, 0, point, results);
  if (results[count] != 0)
    return g_strdup(hy_graph_fault_text(graph, (guint)results[count]));
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < count; i++)
    g_string_append_printf(text, "%s%.10g", i > 0 ? " " : "", results[i] + 0.0);
  return g_string_free(text, FALSE);
}

/* r's elements, or the error. */
static char *run(HyEvaluator *ev, const char *program, gboolean on_state) {
  g_autoptr(HyDiagnostic) problem = NULL;
  g_autoptr(HySource) source = hy_source_new("test", program, -1);
  g_autoptr(HySource) name = hy_source_new("result", "r", -1);
  g_autoptr(HyTree) tree = hy_parse_matlab(source, NULL);
  g_autoptr(HyTree) result = hy_parse_expression(name, NULL);
  g_autoptr(HyScope) scope = hy_scope_new(NULL);
  HyValue *x = hy_value_from_numbers(ev, 3, 1, point);
  for (guint i = 0; on_state && i < 3; i++)
    x->elements[i] = hy_from_node(ev, hy_graph_state(hy_eval_graph(ev), i));
  hy_scope_define(scope, "x", x, "x is read-only");
  hy_evaluator_add_functions(ev, tree->functions);
  g_autoptr(HyValue) r = NULL;
  if (!hy_eval_statements(ev, scope, tree->statements, &problem) ||
      (r = hy_eval_matrix(ev, scope, result->expression, &problem)) == NULL)
    return hy_diagnostic_format(problem);
  return print_at_point(ev, r);
}

typedef struct {
  const char *name, *program;
  const char *outcome; /* a pattern */
  gboolean is_only_on_state;
} Case;

static const Case cases[] = {
    {"lookup", "M = [1 2 3; 4 5 6]; r = [M(x(1), x(3)), M(x(3)), M(:, x(1))'];", "^6 2 2 5$"},
    {"moving-range", "v = 10:10:60; k = x(1); r = v(2*k - 1:2*k);", "^30 40$"},
    {"write-at-state", "r = zeros(2); r(x(1), 1) = 7; r(x(3)) = 8;", "^0 7 8 0$"},
    {"read-out-of-range", "v = [1 2];\nr = v(x(3));", "test:2:5: error: .*index"},
    {"write-out-of-range", "r = [1 2];\nr(x(2)) = 0;", "test:2:1: error: .*index"},
    {"guarded-index", "v = [1 2]; r = x(3) <= 2 && v(x(3)) > 0;", "^0$"},
    {"growth-and-deletion", "r = []; r(3) = x(1); r(2, :) = x'; r(:, 1) = [];", "^0 -1 2 3$"},
    {"rows-added",
     "a = []; for k = 1:50, a = [a; k, x(1) * k]; b = a; a(end + 1, 2) = a(end, 1); end\n"
     "r = [size(a), sum(a), a(200), size(b), b(end, :)];",
     "^100 2 1275 3825 50 99 2 50 100$"},
    {"rows-added-between-branches",
     "a = ones(20, 2); for k = 1:3, a(end + 1, :) = k; if x(k) > 0, a(end, 1) = 0; end, end\n"
     "r = a(20:end, :);",
     "^1 0 2 0 1 1 2 3$"},
    {"elements-in-nested-branches",
     "v = 1:100; if x(1) > 0, v(1) = 7; if x(2) > 0, v(1) = 8; v(2) = 8; else, v(3) = v(1); end, "
     "else, v(4) = 9; end, r = v(1:4);",
     "^7 2 7 4$"},
    {"element-one-way-whole-the-other",
     "v = 1:100; w = v; if x(1) > 0, v(1) = 7; else, v = -v; end\n"
     "if x(2) > 0, w(1) = 7; else, w(2) = 0; w = -w; end, r = [v(1:2), w(1:3)];",
     "^7 2 -1 0 -3$"},
    {"copy-taken-in-a-branch",
     "v = 1:100; w = v; if x(1) > 0, v(1) = 7; w = v; v(1) = 8; end, r = [v(1), w(1)];", "^8 7$"},
    {"long-mask",
     "v = x(1) * (1:100)'; hit = v > 196; v(hit) = -abs(v(hit)) / 2; r = [v(98:100); sum(v(v < 0)); "
     "numel(v(v > 0))];",
     "^196 -99 -100 -199 98$"},
    {"least-under-mask", "r = min(x(x > 0));\nif isempty(r), r = 0; end", "^2$"},
    {"break-and-continue",
     "r = 0; for k = 1:3, if x(k) < 0, continue, end, r = r + x(k); if r > 1, break, end, end, r = [r k];",
     "^2 1$"},
    {"early-return",
     "r = [f(x(1)), f(x(2))];\nfunction y = f(a)\nfor k = 1:3, if a == k, y = k; return, end, end\ny = "
     "9;\nend",
     "^2 9$"},
    {"while-on-state", "r = 0; while r^2 < 10 * x(3), r = r + 1; end", "^6$"},
    {"while-too-long", "r = 0; while r < 100 * x(3), r = r + 1; end", "limit of 100 passes", TRUE},
    {"one-branch-taken", "if x(1) > 0, r = 1; end", "^1$"},
    {"one-branch-not-taken", "if x(2) > 0, r = 1; end", "“r” is needed", TRUE},
    {"field-after-one-branch", "if x(2) > 0, p.a = 1; end, p.b = 4; r = p.b;", "^4$"},
    {"textbook-spelling", "r = ln(x);", "Did you mean “log”"},
    {"cell-by-state", "f = {@(a) a + 1, @(a) 2 * a, @sin}; r = f{x(1)}(5);", "^10$"},
    {"closure-keeps-value", "a = x(1); f = @(b) a * b; a = 0; r = f(4);", "^8$"},
    {"variable-arguments",
     "[a, b] = f(1, x(1), x(3)); r = [a b];\nfunction varargout = f(~, varargin)\nvarargout = {nargin + "
     "nargout, [varargin{:}] * [1; 1]};\nend",
     "^5 5$"},
    {"raised-error", "r = f(x(2));\nfunction y = f(a)\nif a < 0, error('below zero'); end\ny = a;\nend",
     "test:3:.*below zero"},
    {"exist-after-a-branch",
     "if x(1) > 0, a = 1; end, if x(2) > 0, b = 1; c = 'text'; end, if x(2) > 0, d = 1; elseif x(3) > 0, d = "
     "2; end\n"
     "r = [exist('a', 'var'), exist('b', 'var'), exist('b'), exist('c'), exist('d')];",
     "^1 0 0 0 1$"},
    {"default-by-exist", "if x(2) > 0, r = [1 2]; end, if ~exist('r', 'var'), r = [3 4]; end, r(1) = 5;",
     "^5 4$"},
    {"exist-after-an-element", "if x(2) > 0, a = [1 2]; end, a(1) = 7; r = [exist('a'), a(1)];", "^1 7$"},
    {"size-of-the-unassigned",
     "r = f(x(2));\nfunction n = f(u)\nif u > 0, a = [1 2]; end\nn = numel(a);\nend",
     "test:4:5: .*does not assign", TRUE},
    {"size-of-the-assigned", "r = f(x(1));\nfunction n = f(u)\nif u > 0, a = [1 2]; end\nn = numel(a);\nend",
     "^2$"},
    {"brackets-for-a-product", "g = 9; r = g(1 - x(1));", "only one element. To multiply", TRUE},
    {"size-on-state", "r = zeros(x(1), 1);", "cannot depend on the state", TRUE},
    {"read-only", "x(1) = 0;", "x is read-only"},
    {"suggestion", "speed = 1; r = sped;", "Did you mean “speed”"},
    {"recursion", "r = f(1);\nfunction y = f(a)\ny = f(a);\nend", "calls itself"},
    {"endless-range", "r = 0; for k = 1:1e12, r = r + 1; end", "limit"},
    {"nested-loops", "n = 1e4; for i = 1:n, for k = 1:n, r = k; end, end", "test:1:18: .*50 million steps"},
    {"nested-loops-that-shrink", "n = 1e5; r = 0; for i = 1:1000, for k = 1:n, r = r + 1; end, n = 1; end",
     "^100999$"},
    {"nested-loops-that-are-skipped", "for r = 1:1000, if r > 0, continue; end, for k = 1:1e9, end, end",
     "^1000$"},
    {"endless-while", "k = 1; r = 0; while k < 3, r = r + sin(k); end",
     "nothing in it changes its condition"},
    {"long-while", "k = 0; while k < 500, k = k + 1; end, r = k;", "^500$"},
    {"long-while-with-break", "r = 0; while true, r = r + 1; if r == 500, break; end, end", "^500$"},
    {"long-while-on-a-loop-variable", "k = 0; r = 0; while k < 500, r = r + 1; for k = r, end, end", "^500$"},
    {"append", "r = 1:40; kept = r; r = [r, x']; r = [r, true]; r = [numel(kept), r(39:end)];",
     "^40 39 40 2 -1 3 1$"},
    {"append-row", "r = ones(20, 2); r = [r; x(1) x(2)]; r = [size(r), r(20:21, 2)'];", "^21 2 1 -1$"},
    {"append-in-a-branch", "r = ones(40, 1); if x(2) > 0, r = [r; 7]; end, r = sum(r);", "^40$"},
    {"rows-in-a-field",
     "s.a = ones(20, 2); s.a = [s.a; 2 3]; kept = s; s.a(end + 1, :) = [4 5]; s.b = s.a(:)';"
     "r = [size(kept.a), kept.a(end), s.b([21 22 43 44])];",
     "^21 2 3 2 4 3 5$"},
    {"rows-in-a-cell",
     "c = {ones(20, 2), 7}; c{1}(end + 1, :) = [2 3]; d = c(1); c{1}(end + 1, :) = [4 5];"
     "r = [sum(d{1}), isequal(c, {[ones(20, 2); 2 3; 4 5], 7})];",
     "^22 23 1$"},
    {"rows-in-a-field-deleted", "s.a = ones(20, 2); s.a = [s.a; 2 3]; s.a(1:19, :) = []; r = s.a;",
     "^1 2 1 3$"},
    {"append-another-field", "s.a = 1:40; s.b = 2:41; s.a = [s.b, 0]; r = s.a([1 41]);", "^2 0$"},
    {"fields-written-in-branches",
     "s.a = zeros(1, 80); s.b = s.a; kept = s; if x(1) > 0, s.a(2) = 1; if x(2) > 0, s.b(2) = 2; else, "
     "s.b(3) = 3;"
     "end, else, s.a(3) = 4; end, r = [s.a(2:3), s.b(2:3), sum(kept.a + kept.b)];",
     "^1 0 0 3 0$"},
    {"field-written-and-replaced",
     "s.a = zeros(1, 80); if x(2) > 0, s.a(1) = 1; s.a = s.a + 1; else, s.a(2) = 5; end, r = s.a(1:3);",
     "^0 5 0$"},
    {"append-items",
     "c = num2cell(ones(20, 2)); kept = c; c = [c; {2, 3}]; c = [c, num2cell((1:21)')]; s = struct('a', "
     "num2cell(1:40), 'b', 0);"
     "s = [s, struct('b', 7, 'a', 8)]; r = [numel(kept), c{21, :}, s(41).a, s(41).b];",
     "^40 2 3 21 8 7$"},
    {"append-other-fields",
     "s = struct('a', num2cell(1:40)); s = [s, struct('b', 7)]; r = [isempty(s(1).b), s(41).b];", "^1 7$"},
    {"append-itself", "c = cell(1, 40); for k = 1:5000, c = [c, {c}]; end", "nested too deeply"},
    {"append-misfit", "r = 1:40; r = [r; 1];", "cannot put a 1×40 matrix above a scalar"},
    {"many-fields",
     "for k = 1:40, s.(sprintf('a%d', k)) = k; end, c = s; c(2).a30 = x(1); c(2).b = 5;"
     "r = [s.a1, c(1).a40, c(2).a30, c(2).b, isfield(s, 'b')];",
     "^1 40 2 5 0$"},
    {"million-elements", "r = sum(ones(1000, 1000) * 2, 'all');", "^2000000$"},
    {"deep-cell", "c = {}; for k = 1:5000, c = {c}; end", "nested too deeply"},
};

static void test_case(gconstpointer data) {
  const Case *each = data;
  for (gboolean on_state = each->is_only_on_state; on_state <= TRUE; on_state++) {
    g_autoptr(HyGraph) graph = hy_graph_new();
    g_autoptr(HyEvaluator) ev = hy_evaluator_new(graph, NULL);
    g_autofree char *outcome = run(ev, each->program, on_state);
    hy_assert_matches(outcome, each->outcome);
  }
}

static void test_constant_loop_leaves_no_nodes(void) {
  g_autoptr(HyGraph) graph = hy_graph_new();
  g_autoptr(HyEvaluator) ev = hy_evaluator_new(graph, NULL);
  g_autofree char *outcome = run(ev, "for k = 1:50000, v(k) = k; end, r = sum(v);", FALSE);
  g_assert_cmpstr(outcome, ==, "1250025000");
  g_assert_cmpuint(hy_graph_size(graph), <, 10);
}

static void test_limits(void) {
  g_autoptr(HyGraph) graph = hy_graph_new();
  g_autoptr(HyEvaluator) ev = hy_evaluator_new(graph, NULL);
  hy_eval_set_limits(ev, 10000, 1000);
  g_autofree char *endless = run(ev, "k = 0; while k >= 0, k = k + 1; end", FALSE);
  hy_assert_matches(endless, "takes too long.*steps");
  hy_eval_set_limits(ev, 1000000, 1000);
  g_autofree char *large = run(ev, "r = sin(x(1) * (1:2000));", TRUE);
  hy_assert_matches(large, "model is too large");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = g_strconcat("/eval/", cases[i].name, NULL);
    g_test_add_data_func(path, &cases[i], test_case);
  }
  g_test_add_func("/eval/constant-loop-leaves-no-nodes", test_constant_loop_leaves_no_nodes);
  g_test_add_func("/eval/limits", test_limits);
  return g_test_run();
}
