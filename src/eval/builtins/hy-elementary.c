/* Functions of each element that the graph has an operation for, and the parts of complex numbers. */
#include "eval/builtins/hy-arguments.h"
#include "eval/builtins/hy-linear-algebra.h"
#include "eval/hy-host.h"

static gboolean run_unary(HyCall *call) {
  return hy_give(call, hy_map_op(call->ev, call->builtin->variant, call->arguments[0]));
}

static gboolean run_real_only(HyCall *call) {
  const HyValue *a = call->arguments[0];
  return hy_give(
      call, hy_keep_real(call->ev, call->builtin->name, hy_map_op(call->ev, call->builtin->variant, a), a));
}

static gboolean run_binary(HyCall *call) {
  const HyBuiltin *builtin = call->builtin;
  return hy_give(
      call, hy_zip_op(call->ev, builtin->name, builtin->variant, call->arguments[0], call->arguments[1]));
}

static HyScalar round_to_decimals(HyEvaluator *ev, HyScalar a, HyScalar decimals, int variant) {
  /* Only the positive powers of ten are exact. */
  gboolean is_coarse = decimals.number < 0;
  HyScalar scale =
      hy_binary(ev, HY_OP_POW, hy_number(10), is_coarse ? hy_number(-decimals.number) : decimals);
  HyScalar whole = hy_unary(ev, HY_OP_ROUND, hy_binary(ev, is_coarse ? HY_OP_DIV : HY_OP_MUL, a, scale));
  return hy_binary(ev, is_coarse ? HY_OP_MUL : HY_OP_DIV, whole, scale);
}

static gboolean run_round(HyCall *call) {
  if (call->n_arguments == 1)
    return run_unary(call);
  return hy_give(call,
                 hy_zip(call->ev, "round", call->arguments[0], call->arguments[1], round_to_decimals, 0));
}

static HyScalar differ(HyEvaluator *ev, HyScalar a, HyScalar b, int variant) {
  HyScalar either = hy_binary(ev, HY_OP_OR, a, b), both = hy_binary(ev, HY_OP_AND, a, b);
  return hy_binary(ev, HY_OP_AND, either, hy_unary(ev, HY_OP_NOT, both));
}

static gboolean run_xor(HyCall *call) {
  if (!hy_require_truths(call->ev, call->arguments[0]) || !hy_require_truths(call->ev, call->arguments[1]))
    return FALSE;
  HyValue *result = hy_zip(call->ev, "xor", call->arguments[0], call->arguments[1], differ, 0);
  return hy_give(call, hy_with_type(result, HY_TYPE_LOGICAL));
}

static HyScalar truth(HyEvaluator *ev, HyScalar a, int variant) {
  return hy_truth(ev, a);
}

static gboolean run_logical(HyCall *call) {
  return hy_require_truths(call->ev, call->arguments[0]) &&
         hy_give(call, hy_with_type(hy_map(call->ev, call->arguments[0], truth, 0), HY_TYPE_LOGICAL));
}

static gboolean run_double(HyCall *call) {
  if (call->arguments[0]->type == HY_TYPE_STRING)
    return hy_refuse_form(call);
  return hy_give(call, hy_converted(call->ev, call->arguments[0], HY_TYPE_DOUBLE));
}

static HyScalar keep_nan(HyEvaluator *ev, HyScalar limited, HyScalar a, int variant) {
  return hy_add(ev, limited, hy_nan_or_zero(ev, a));
}

static gboolean run_clip(HyCall *call) {
  const HyValue *a = call->arguments[0];
  g_autoptr(HyValue) raised = hy_zip_op(call->ev, "clip", HY_OP_MAX, a, call->arguments[1]);
  g_autoptr(HyValue) limited = hy_zip_op(call->ev, "clip", HY_OP_MIN, raised, call->arguments[2]);
  return hy_give(call, hy_zip(call->ev, "clip", limited, a, keep_nan, 0));
}

static gboolean run_abs(HyCall *call) {
  return hy_give(call, hy_magnitude(call->ev, call->arguments[0]));
}

/* r cos θ or r sin θ */
static HyScalar polar_part(HyEvaluator *ev, HyScalar angle, HyScalar radius, int op) {
  return hy_binary(ev, HY_OP_MUL, radius, hy_unary(ev, op, angle));
}

static gboolean run_analytic(HyCall *call) {
  return hy_give(call, hy_map_complex(call->ev, call->builtin->variant, call->arguments[0]));
}

static gboolean run_pol2cart(HyCall *call) {
  const HyValue *angle = call->arguments[0], *radius = call->arguments[1];
  return hy_give(call, hy_zip(call->ev, "pol2cart", angle, radius, polar_part, HY_OP_COS)) &&
         hy_give_at(call, 1, hy_zip(call->ev, "pol2cart", angle, radius, polar_part, HY_OP_SIN));
}

static gboolean run_cart2pol(HyCall *call) {
  const HyValue *x = call->arguments[0], *y = call->arguments[1];
  return hy_give(call, hy_zip_op(call->ev, "cart2pol", HY_OP_ATAN2, y, x)) &&
         hy_give_at(call, 1, hy_zip_op(call->ev, "cart2pol", HY_OP_HYPOT, x, y));
}

/* max(a, 0). The solver would hold on to one side of `max` for a step, and meet NaN by rounding. */
static HyScalar positive_part(HyEvaluator *ev, HyScalar a) {
  return hy_divide(ev, hy_add(ev, a, hy_binary(ev, HY_OP_HYPOT, a, hy_number(0))), hy_number(2));
}

/* In f, g, C and D what would be complex is NaN. Authors guard against that with real(asin(a)) and the like,
 * whose value is the one at the edge of the domain. */
static HyScalar real_part_in_model(HyEvaluator *ev, HyScalar a, int variant) {
  HyOp op = hy_is_number(a) ? HY_OP_CONSTANT : hy_graph_op(hy_eval_graph(ev), hy_to_node(ev, a));
  if (op != HY_OP_SQRT && op != HY_OP_ASIN && op != HY_OP_ACOS)
    return a;
  HyScalar operand = hy_from_node(ev, hy_graph_operand(hy_eval_graph(ev), hy_to_node(ev, a), 0));
  if (op == HY_OP_SQRT)
    return hy_unary(ev, op, positive_part(ev, operand));
  /* The size is exactly max(|operand|, 1). */
  HyScalar excess = positive_part(ev, hy_subtract(ev, hy_multiply(ev, operand, operand), hy_number(1)));
  HyScalar size = hy_unary(ev, HY_OP_SQRT, hy_add(ev, hy_number(1), excess));
  return hy_unary(ev, op, hy_divide(ev, operand, size));
}

static gboolean run_real(HyCall *call) {
  g_autoptr(HyValue) part = hy_real_part(call->ev, call->arguments[0]);
  return hy_give(call, hy_eval_in_model(call->ev) ? hy_map(call->ev, part, real_part_in_model, 0)
                                                  : g_steal_pointer(&part));
}

static gboolean run_imag(HyCall *call) {
  return hy_give(call, hy_imaginary_part(call->ev, call->arguments[0]));
}

static gboolean run_conj(HyCall *call) {
  return hy_give(call, hy_conjugate(call->ev, call->arguments[0]));
}

static HyScalar angle_of(HyEvaluator *ev, HyScalar a, int variant) {
  HyComplexScalar z = hy_eval_in_set_up(ev) ? hy_parts_of_formula(ev, a, TRUE) : hy_parts(ev, a);
  return hy_binary(ev, HY_OP_ATAN2, z.imaginary, z.real);
}

static gboolean run_angle(HyCall *call) {
  return hy_give(call, hy_map(call->ev, call->arguments[0], angle_of, 0));
}

static gboolean run_complex(HyCall *call) {
  return hy_give(call,
                 hy_complex(call->ev, hy_value_ref(call->arguments[0]), hy_value_ref(call->arguments[1])));
}

#define UNARY(name, op, help)                                                                                \
  { name, run_unary, 1, 1, 1, HY_TAKES_PAGES, op, "x", help }
#define ANALYTIC(name, op, help)                                                                             \
  { name, run_analytic, 1, 1, 1, HY_TAKES_PAGES, op, "x", help }
#define REAL_ONLY(name, op, help)                                                                            \
  { name, run_real_only, 1, 1, 1, HY_TAKES_PAGES, op, "x", help }
#define BINARY(name, op, parameters, help)                                                                   \
  { name, run_binary, 2, 2, 1, HY_TAKES_PAGES, op, parameters, help }

const HyBuiltin hy_elementary_builtins[] = {
    {"abs", run_abs, 1, 1, 1, HY_TAKES_PAGES, 0, "x", N_("Absolute value")},
    UNARY("sign", HY_OP_SIGN, N_("-1, 0 or 1, by the sign")),
    ANALYTIC("sqrt", HY_OP_SQRT, N_("Square root")),
    UNARY("realsqrt", HY_OP_SQRT, N_("Square root")),
    ANALYTIC("exp", HY_OP_EXP, N_("Exponential")),
    UNARY("expm1", HY_OP_EXPM1, "exp(x) - 1"),
    REAL_ONLY("log1p", HY_OP_LOG1P, "log(1 + x)"),
    ANALYTIC("log", HY_OP_LOG, N_("Natural logarithm")),
    ANALYTIC("log2", HY_OP_LOG2, N_("Logarithm to base 2")),
    ANALYTIC("log10", HY_OP_LOG10, N_("Logarithm to base 10")),
    UNARY("sin", HY_OP_SIN, N_("Sine")),
    UNARY("cos", HY_OP_COS, N_("Cosine")),
    UNARY("tan", HY_OP_TAN, N_("Tangent")),
    ANALYTIC("asin", HY_OP_ASIN, N_("Inverse sine")),
    ANALYTIC("acos", HY_OP_ACOS, N_("Inverse cosine")),
    UNARY("atan", HY_OP_ATAN, N_("Inverse tangent")),
    BINARY("atan2", HY_OP_ATAN2, "y, x", N_("Angle of the point (x, y)")),
    UNARY("sinh", HY_OP_SINH, N_("Hyperbolic sine")),
    UNARY("cosh", HY_OP_COSH, N_("Hyperbolic cosine")),
    UNARY("tanh", HY_OP_TANH, N_("Hyperbolic tangent")),
    UNARY("asinh", HY_OP_ASINH, N_("Inverse hyperbolic function")),
    REAL_ONLY("acosh", HY_OP_ACOSH, N_("Inverse hyperbolic function")),
    REAL_ONLY("atanh", HY_OP_ATANH, N_("Inverse hyperbolic function")),
    UNARY("erf", HY_OP_ERF, N_("Error function")),
    UNARY("erfc", HY_OP_ERFC, "1 - erf(x)"),
    BINARY("hypot", HY_OP_HYPOT, "x, y", N_("Distance of the point (x, y) from the origin")),
    UNARY("floor", HY_OP_FLOOR, N_("Round down")),
    UNARY("ceil", HY_OP_CEIL, N_("Round up")),
    {"round", run_round, 1, 2, 1, HY_TAKES_PAGES, HY_OP_ROUND, "x, decimals", N_("Round to the nearest")},
    UNARY("fix", HY_OP_FIX, N_("Round toward zero")),
    BINARY("mod", HY_OP_MOD, "x, y", N_("Remainder with the sign of y")),
    BINARY("rem", HY_OP_REM, "x, y", N_("Remainder with the sign of x")),
    {"clip", run_clip, 3, 3, 1, HY_TAKES_PAGES, 0, "x, low, high", N_("Keep between two bounds")},
    {"xor", run_xor, 2, 2, 1, HY_TAKES_PAGES, 0, "a, b", N_("True where exactly one is true")},
    {"logical", run_logical, 1, 1, 1, HY_TAKES_PAGES, 0, "x", N_("True where it is not zero")},
    {"double", run_double, 1, 1, 1, HY_TAKES_PAGES, 0, "x", N_("The same values as plain numbers")},
    {"full", run_double, 1, 1, 1, HY_TAKES_PAGES, 0, "A", N_("The same values as plain numbers")},
    {"pol2cart", run_pol2cart, 2, 2, 2, HY_TAKES_PAGES, 0, "angle, r", N_("x and y from polar coordinates")},
    {"cart2pol", run_cart2pol, 2, 2, 2, HY_TAKES_PAGES, 0, "x, y", N_("Angle and radius of a point")},
    {"real", run_real, 1, 1, 1, HY_TAKES_PAGES, 0, "z", N_("Real part")},
    {"imag", run_imag, 1, 1, 1, HY_TAKES_PAGES, 0, "z", N_("Imaginary part")},
    {"conj", run_conj, 1, 1, 1, HY_TAKES_PAGES, 0, "z", N_("Complex conjugate")},
    {"angle", run_angle, 1, 1, 1, HY_TAKES_PAGES, 0, "z", N_("Angle of a complex number")},
    {"complex", run_complex, 2, 2, 1, HY_TAKES_PAGES, 0, "re, im", N_("A complex number from its parts")},
    {NULL},
};
