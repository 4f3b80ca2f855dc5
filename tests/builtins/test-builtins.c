/* Runs tables of cases. A row has three columns, parted by tabs: statements that set the operands, statements
 * that set `r`, and either the value that `r` must have or "error: " and a pattern. A row with operands is
 * run with them as constants, as parameters and as states. */
#include "eval/hy-call.h"
#include "eval/hy-eval.h"
#include "expr/hy-formula.h"
#include "expr/hy-linear.h"
#include "hy-test.h"
#include "syntax/hy-parse.h"

#define TOLERANCE 1e-9

typedef enum {
  CONSTANTS,
  PARAMETERS,
  STATES,
  ROWS, /* states that may be NaN, as those of an arc in a file */
  N_MODES
} Mode;

typedef struct {
  HyGraph *graph;
  HyEvaluator *ev;
  HyScope *scope;
  GPtrArray *trees;
  GArray *operands; /* the value of each parameter or state */
  HyDiagnostic *problem;
} Bench;

static Bench bench_new(void) {
  HyGraph *graph = hy_graph_new();
  return (Bench){graph, hy_evaluator_new(graph, NULL), hy_scope_new(NULL),
                 g_ptr_array_new_with_free_func((GDestroyNotify)hy_tree_unref),
                 g_array_new(TRUE, TRUE, sizeof(double))};
}

static void bench_clear(Bench *bench) {
  g_clear_pointer(&bench->problem, hy_diagnostic_free);
  hy_scope_free(bench->scope);
  hy_evaluator_free(bench->ev);
  hy_graph_free(bench->graph);
  g_ptr_array_unref(bench->trees);
  g_array_unref(bench->operands);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bench, bench_clear)

static gboolean run(Bench *bench, const char *statements) {
  g_autoptr(HySource) source = hy_source_new("case", statements, -1);
  HyTree *tree = hy_parse_matlab(source, &bench->problem);
  if (!tree)
    return FALSE;
  g_ptr_array_add(bench->trees, tree);
  return hy_eval_statements(bench->ev, bench->scope, tree->statements, &bench->problem);
}

static void make_operands_unknown(Bench *bench, Mode mode) {
  g_auto(GStrv) names = hy_scope_names(bench->scope);
  for (char **name = names; *name; name++) {
    HyValue *value = hy_value_copy(bench->ev, hy_scope_lookup(bench->scope, *name));
    for (gsize i = 0; i < hy_value_count(value); i++) {
      guint slot = bench->operands->len;
      g_array_append_val(bench->operands, value->elements[i].number);
      value->elements[i] =
          hy_from_node(bench->ev, (mode >= STATES ? hy_graph_state : hy_graph_parameter)(bench->graph, slot));
    }
    hy_scope_define(bench->scope, *name, value, NULL);
  }
}

/* The numbers at the operands' values, followed by the number of a fault that they need. */
static double *compute(Bench *bench, const HyValue *value) {
  gsize count = hy_value_count(value);
  g_autofree HyNode *nodes = g_renew(HyNode, hy_value_nodes(bench->ev, value), count + 1);
  nodes[count] = hy_graph_needed_fault(bench->graph, nodes, count);
  g_autoptr(HyFormula) formula = hy_formula_new(bench->graph, nodes, count + 1);
  g_autoptr(HyBoundFormula) bound = hy_formula_bind(formula, (const double *)bench->operands->data);
  double *numbers = g_new(double, count + 1);
  hy_bound_formula_draw(bound, 1);
  hy_bound_formula_run(bound, 0, 0, (const double *)bench->operands->data, numbers);
  return numbers;
}

static char *judge_error(const char *message, const char *expected) {
  gboolean is_wanted = g_str_has_prefix(expected, "error: ") &&
                       g_regex_match_simple(expected + strlen("error: "), message, 0, 0);
  return is_wanted ? NULL : g_strdup_printf("fails with “%s”", message);
}

static char *judge_value(Bench *bench, const HyValue *got, const char *expected) {
  g_autofree char *description = hy_value_describe(got);
  if (got->kind != HY_VALUE_MATRIX)
    return g_strdup_printf("gives %s", description);
  g_autofree double *numbers = compute(bench, got);
  guint fault = (guint)numbers[hy_value_count(got)];
  if (fault)
    return judge_error(hy_graph_fault_text(bench->graph, fault), expected);
  if (g_str_has_prefix(expected, "error: "))
    return g_strdup_printf("gives %s", description);

  g_autofree char *assignment = g_strconcat("expected = ", expected, NULL);
  g_assert_true(run(bench, assignment));
  const HyValue *want = hy_scope_lookup(bench->scope, "expected");
  if (got->rows != want->rows || got->columns != want->columns || got->pages != want->pages ||
      (got->type != want->type && hy_value_count(got) > 0))
    return g_strdup_printf("gives %s of class %s", description, hy_value_class_name(got));
  /* A result that is small throughout must still have its digits. */
  double largest = 0;
  for (gsize i = 0; i < hy_value_count(want); i++)
    largest = fmax(largest, fabs(want->elements[i].number));
  double unit = largest > 0 ? fmin(largest, 1) : 1;
  for (gsize i = 0; i < hy_value_count(want); i++)
    if (!hy_test_is_close(numbers[i] / unit, want->elements[i].number / unit, TOLERANCE))
      return g_strdup_printf("gives %.17g as element %u", numbers[i], (guint)i + 1);
  return NULL;
}

/* What went wrong, or NULL. */
static char *judge(char **columns, Mode mode) {
  g_auto(Bench) bench = bench_new();
  g_assert_true(run(&bench, columns[0]));
  if (mode != CONSTANTS)
    make_operands_unknown(&bench, mode);
  if (mode == ROWS)
    hy_evaluator_read_rows(bench.ev);
  for (guint i = 0; mode == STATES && i < bench.operands->len; i++)
    if (!isfinite(g_array_index(bench.operands, double, i)))
      hy_evaluator_read_rows(bench.ev);
  if (!run(&bench, columns[1]))
    return judge_error(bench.problem->message, columns[2]);
  return judge_value(&bench, hy_scope_lookup(bench.scope, "r"), columns[2]);
}

static void test_table(gconstpointer path) {
  static const char *const mode_names[] = {"constants", "parameters", "states", "rows"};
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  guint runs = 0, failures = 0;
  for (guint i = 0; lines[i]; i++) {
    if (!*lines[i] || *lines[i] == '%')
      continue;
    g_auto(GStrv) columns = g_strsplit(lines[i], "\t", -1);
    g_assert_cmpuint(g_strv_length(columns), ==, 3);
    for (Mode mode = CONSTANTS; mode < (*columns[0] ? N_MODES : PARAMETERS); mode++, runs++) {
      g_autofree char *complaint = judge(columns, mode);
      if (complaint)
        g_test_message("line %u, on %s, %s: %s", i + 1, mode_names[mode], complaint, lines[i]);
      failures += complaint != NULL;
    }
  }
  g_test_message("%u of %u runs agree", runs - failures, runs);
  if (failures > 0 || runs == 0)
    g_test_fail();
}

static void test_every_entry_is_described_once(void) {
  guint count;
  const HyBuiltin *table = hy_builtins(&count);
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < count; i++) {
    g_assert_true(g_hash_table_add(names, (gpointer)table[i].name));
    g_assert_nonnull(table[i].parameters);
    g_assert_cmpuint(strlen(table[i].help), >, 0);
  }
}

/* Whatever it is given, a function has a result or a message. */
static void test_odd_arguments(void) {
  static const char *const odd[] = {"[]",
                                    "0",
                                    "-1",
                                    "2",
                                    "NaN",
                                    "1e300",
                                    "[1 2 3]",
                                    "[2 1; 1 x]",
                                    "x",
                                    "zeros(0, 3)",
                                    "ones(2, 2, 2)",
                                    "'all'",
                                    "\"s\"",
                                    "{1, 'a'}",
                                    "{}",
                                    "struct('A', 1)",
                                    "@sin",
                                    "1i",
                                    "[x; 2]",
                                    "[Inf 1; 0 NaN]"};
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  guint count, rounds = g_test_slow() ? 3000 : 40;
  const HyBuiltin *table = hy_builtins(&count);
  for (guint i = 0; i < count * rounds; i++) {
    const HyBuiltin *builtin = &table[i / rounds];
    g_auto(Bench) bench = bench_new();
    g_assert_true(run(&bench, "x = 1"));
    make_operands_unknown(&bench, i % 2 ? STATES : PARAMETERS);
    g_autoptr(GString) call = g_string_new(builtin->max_results > 1 && i % 3 == 0 ? "[r, s] = " : "r = ");
    g_string_append_printf(call, "%s(", builtin->name);
    guint n = g_rand_int_range(random, builtin->min_arguments, MIN(builtin->max_arguments, 5) + 1);
    for (guint k = 0; k < n; k++)
      g_string_append_printf(call, "%s%s", k ? ", " : "",
                             odd[g_rand_int_range(random, 0, G_N_ELEMENTS(odd))]);
    g_string_append_c(call, ')');
    if (g_test_verbose())
      g_test_message("%s", call->str);
    if (run(&bench, call->str))
      g_assert_nonnull(hy_scope_lookup(bench.scope, "r"));
    else
      g_assert_cmpuint(strlen(bench.problem->message), >, 0);
  }
}

typedef gboolean (*NodeTest)(const HyGraph *graph, HyNode node);

static gboolean is_operation(const HyGraph *graph, HyNode node) {
  return !hy_op_is_leaf(hy_graph_op(graph, node));
}

static gboolean is_comparison(const HyGraph *graph, HyNode node) {
  return hy_op_has(hy_graph_op(graph, node), HY_OP_COMPARES);
}

static gboolean is_tanh(const HyGraph *graph, HyNode node) {
  return hy_graph_op(graph, node) == HY_OP_TANH;
}

/* Of the special operations, only a linear solve and its results are as smooth as a formula. */
static gboolean is_no_formula(const HyGraph *graph, HyNode node) {
  HyOp op = hy_graph_op(graph, node);
  return hy_op_has(op, HY_OP_GIVES_TRUTH | HY_OP_IS_SPECIAL) && op != HY_OP_RESULT &&
         hy_graph_unknowns(graph, node) == 0;
}

static guint count_operations(Bench *bench, NodeTest counts) {
  const HyValue *r = hy_scope_lookup(bench->scope, "r");
  g_autofree HyNode *roots = hy_value_nodes(bench->ev, r);
  g_autoptr(GArray) nodes = hy_graph_reach(bench->graph, roots, hy_value_count(r));
  guint count = 0;
  for (guint i = 0; i < nodes->len; i++)
    count += counts(bench->graph, g_array_index(nodes, HyNode, i));
  return count;
}

static void run_on_states(Bench *bench, const char *statements) {
  g_assert_true(run(bench, "x = ones(6, 1); M = ones(6)"));
  make_operands_unknown(bench, STATES);
  g_assert_true(run(bench, statements));
}

/* The solver locates every comparison, and cannot differentiate or bound a routine. */
static void test_formulas_are_plain(void) {
  g_auto(Bench) bench = bench_new();
  run_on_states(&bench, "r = [M \\ x; det(M); inv(M(1:3, 1:3)) * x(1:3); (eye(6) + 1) \\ x; sort(x); max(x); "
                        "sort(sqrt(x)); median(log(x)); erfc(x); expm1(x); log1p(x); "
                        "median(x); norm(x, 1); norm(x); clip(x, 0, 1); eig([x(1), x(2); x(2), x(3)])]");
  g_assert_cmpuint(count_operations(&bench, is_no_formula), ==, 0);
}

/* What cannot be NaN is not tested for it: five comparisons find the least of six. */
static void test_nan_is_not_sought_in_vain(void) {
  g_auto(Bench) bench = bench_new();
  run_on_states(&bench, "[~, k] = min(2 * x - sin(x) / 3); r = [k; sort(x); median(x)]");
  g_assert_cmpuint(count_operations(&bench, is_comparison), ==, 5);
  g_assert_cmpuint(count_operations(&bench, is_tanh), ==, 0);
}

/* min would pass over the NaN of a routine that finds nothing. */
static void test_missing_results(void) {
  static const char *const cases[][3] = {
      {"b = 0", "r = min(lqr(1, b, 1, 1), 1)", "error: no gain"},
      {"b = 0", "r = min(place(1, b, -1), 1)", "error: no gain"},
      {"a = 0", "r = min(lyap(a, 1), 1)", "error: no unique solution"},
      {"a = -1", "r = min(chol(a), 1)", "error: positive definite"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *complaint = judge((char **)cases[i], PARAMETERS);
    g_assert_cmpstr(complaint, ==, NULL);
  }
}

static void test_zeros_are_skipped(void) {
  g_auto(Bench) bench = bench_new();
  run_on_states(&bench, "r = (x(1) * eye(600)) * repmat(x, 100, 1)");
  g_assert_cmpuint(count_operations(&bench, is_operation), ==, 6);
}

static void test_long_table_is_searched(void) {
  g_auto(Bench) bench = bench_new();
  run_on_states(&bench, "[d, k] = min(abs((0:0.001:20) - x(1))); r = [d, k]");
  g_assert_cmpuint(count_operations(&bench, is_operation), <, 10);
}

/* Tables named on the command line are run in place of all else. */
int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  if (argc > 1) {
    g_test_add_data_func("/builtins/given", argv[1], test_table);
    return g_test_run();
  }
  g_test_add_data_func("/builtins/random-expressions", SOURCE_FOLDER "/random-expressions.tsv", test_table);
  g_test_add_data_func("/builtins/as-in-octave", SOURCE_FOLDER "/as-in-octave.tsv", test_table);
  g_test_add_data_func("/builtins/by-definition", SOURCE_FOLDER "/by-definition.tsv", test_table);
  g_test_add_func("/builtins/described", test_every_entry_is_described_once);
  g_test_add_func("/builtins/odd-arguments", test_odd_arguments);
  g_test_add_func("/builtins/plain-formulas", test_formulas_are_plain);
  g_test_add_func("/builtins/no-vain-search-for-nan", test_nan_is_not_sought_in_vain);
  g_test_add_func("/builtins/missing-results", test_missing_results);
  g_test_add_func("/builtins/zeros-skipped", test_zeros_are_skipped);
  g_test_add_func("/builtins/table-searched", test_long_table_is_searched);
  return g_test_run();
}
