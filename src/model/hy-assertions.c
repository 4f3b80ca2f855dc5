#include "model/hy-assertions.h"

#include "base/hy-number.h"
#include "model/hy-compiler.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_ASSERTED_NUMBERS 1000000u
#define MAX_SHOWN_COMPONENTS 8

void hy_model_add_assertion(HyModel *model, const HyAssertion *assertion) {
  HyAssertion copy = *assertion;

  copy.point = g_memdup2(assertion->point, assertion->count * sizeof(HyNode));
  g_array_append_val(model->private->assertions, copy);
}

static gboolean compile_instant(HyCompiler *compiler, const HyAst *expression, HyNode *node) {
  g_auto(HyNodes) nodes = {0};

  return !expression || (hy_compiler_fixed_nodes(compiler, expression, &nodes) &&
                         hy_compiler_only_node(compiler, &nodes, expression->span, node));
}

gboolean hy_compile_assertion(HyUnit *unit, const HyAst *statement) {
  const HyAstAssertion *syntax = &statement->assertion;
  HyAssertion assertion = {statement->span, syntax->is_jump_set, syntax->is_negated, .t = HY_NODE_ZERO,
                           .j = HY_NODE_ZERO};
  g_auto(HyNodes) point = {0};

  if (!hy_compiler_fixed_nodes(&unit->compiler, syntax->point, &point) ||
      !compile_instant(&unit->compiler, syntax->t, &assertion.t) ||
      !compile_instant(&unit->compiler, syntax->j, &assertion.j))
    return FALSE;
  unit->n_asserted_numbers += point.count;
  if (unit->n_asserted_numbers > MAX_ASSERTED_NUMBERS)
    return hy_fail(&unit->compiler.problem, statement->span,
                   _("there are too many assertions: the limit is %u numbers in all their points"),
                   MAX_ASSERTED_NUMBERS);
  assertion.point = point.nodes;
  assertion.count = point.count;
  hy_model_add_assertion(unit->model, &assertion);
  return TRUE;
}

void hy_assertions_finish(HyModel *model) {
  struct HyModelPrivate *private = model->private;
  g_autoptr(GArray) roots = g_array_new(FALSE, FALSE, sizeof(HyNode));

  for (guint i = 0; i < private->assertions->len; i++) {
    const HyAssertion *assertion = &g_array_index(private->assertions, HyAssertion, i);
    guint set = assertion->is_jump_set ? 1 : 0;

    g_array_append_val(roots, assertion->t);
    g_array_append_val(roots, assertion->j);
    g_array_append_val(roots, assertion->membership);
    g_array_append_vals(roots, assertion->point, assertion->count);
    if (!private->sets[set])
    private->sets[set] = hy_system_formula(model->system, set ? HY_BLOCK_JUMP : HY_BLOCK_FLOW);
  }
  if (roots->len > 0)
  private->points = hy_formula_new(model->system->graph, &g_array_index(roots, HyNode, 0), roots->len);
}

static char *format_point(const double *x, guint count) {
  GString *text = g_string_new("[");

  for (guint i = 0; i < MIN(count, MAX_SHOWN_COMPONENTS); i++)
    g_string_append_printf(text, "%s%s", i > 0 ? "; " : "", HY_ROUNDED(x[i], 6));
  g_string_append(text, count > MAX_SHOWN_COMPONENTS ? "; …]" : "]");
  return g_string_free(text, FALSE);
}

static HyDiagnostic *blame_fault(const HyAssertion *assertion, const char *point, const HyDiagnostic *fault) {
  g_assert(fault != NULL);

  HyDiagnostic *failure =
      hy_diagnostic_new(HY_DIAGNOSTIC_ERROR, assertion->span,
                        _("the assertion fails: at %s the model has an error: %s"), point, fault->message);
  if (fault->span.source)
    hy_diagnostic_add_note(failure, fault->span, _("the error is here"));
  return failure;
}

static HyDiagnostic *judge_membership(const HyAssertion *assertion, const char *point, gboolean is_inside) {
  const char *set = assertion->is_jump_set ? "D" : "C";
  HyDiagnostic *failure = NULL;

  if (is_inside && assertion->is_negated)
    hy_fail(&failure, assertion->span, _("the assertion fails: %s is in %s"), point, set);
  else if (!is_inside && !assertion->is_negated)
    hy_fail(&failure, assertion->span, _("the assertion fails: %s is not in %s"), point, set);
  return failure;
}

/* `results` are those of hy_system_formula at the point `x`. */
static HyDiagnostic *judge(const HySystem *system, const HyAssertion *assertion, const double *x,
                           const double *results) {
  guint n_states = hy_variables_slot_count(&system->states);
  gboolean is_inside = results[0] != 0;
  double fault = results[n_states + 1];
  const char *set = assertion->is_jump_set ? "D" : "C";
  g_autofree char *point = format_point(x, n_states);
  HyDiagnostic *failure =
      fault > 0 ? blame_fault(assertion, point, hy_fault_diagnostic(system->graph, (guint)fault))
                : judge_membership(assertion, point, is_inside);

  for (guint i = 0; !failure && is_inside && i < n_states; i++)
    if (!isfinite(results[1 + i])) {
      g_auto(GStrv) names = hy_variables_slot_names(&system->states);
      hy_fail(&failure, assertion->span,
              _("the assertion fails: %s is in %s, but there %s%s is %s, not finite"), point, set, names[i],
              assertion->is_jump_set ? "+" : "'", HY_ROUNDED(results[1 + i], 6));
    }
  return failure;
}

static void clear_result(gpointer result) {
  hy_diagnostic_free(((HyAssertionResult *)result)->failure);
}

GArray *hy_assertion_results_new(void) {
  GArray *results = g_array_new(FALSE, FALSE, sizeof(HyAssertionResult));

  g_array_set_clear_func(results, clear_result);
  return results;
}

static HyBoundFormula *bind_inputs(HyFormula *formula, const HyInputs *inputs) {
  HyBoundFormula *bound = formula ? hy_formula_bind(formula, inputs->parameters) : NULL;

  if (bound)
    hy_bound_formula_draw(bound, inputs->options.seed);
  return bound;
}

GArray *hy_model_check_assertions(const HyModel *model, const HyInputs *inputs) {
  const struct HyModelPrivate *private = model->private;
  GArray *checked = hy_assertion_results_new();

  if (!private->points)
    return checked;

  g_autoptr(HyBoundFormula) points = bind_inputs(private->points, inputs);
  g_autoptr(HyBoundFormula) flow_set = bind_inputs(private->sets[0], inputs);
  g_autoptr(HyBoundFormula) jump_set = bind_inputs(private->sets[1], inputs);
  g_autofree double *numbers = g_new(double, hy_formula_count(private->points));
  g_autofree double *x = g_new(double, inputs->n_states);
  g_autofree double *results = g_new(double, inputs->n_states + 2);
  const double *next = numbers;

  hy_bound_formula_run(points, 0, 0, inputs->x0, numbers);
  for (guint i = 0; i < private->assertions->len; i++) {
    const HyAssertion *assertion = &g_array_index(private->assertions, HyAssertion, i);
    HyAssertionResult result = {assertion->span};

    if (assertion->is_of_part) {
      g_autofree char *point = format_point(next + 3, assertion->count);
      result.failure = judge_membership(assertion, point, next[2] != 0);
    } else {
      memcpy(x, inputs->x0, inputs->n_states * sizeof(double));
      memcpy(x, next + 3, MIN(assertion->count, inputs->n_states) * sizeof(double));
      hy_bound_formula_run(assertion->is_jump_set ? jump_set : flow_set, next[0], next[1], x, results);
      result.failure = judge(model->system, assertion, x, results);
    }
    g_array_append_val(checked, result);
    next += 3 + assertion->count;
  }
  return checked;
}
