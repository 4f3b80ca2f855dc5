/* The operators, and the functions that are their names. */
#include "eval/builtins/hy-arguments.h"
#include "eval/builtins/hy-characters.h"
#include "eval/builtins/hy-integer.h"
#include "eval/builtins/hy-linear-algebra.h"

static const HyOp elementwise[] = {
    [HY_OPERATOR_OR] = HY_OP_OR,        [HY_OPERATOR_AND] = HY_OP_AND,   [HY_OPERATOR_LT] = HY_OP_LT,
    [HY_OPERATOR_LE] = HY_OP_LE,        [HY_OPERATOR_GT] = HY_OP_GT,     [HY_OPERATOR_GE] = HY_OP_GE,
    [HY_OPERATOR_EQ] = HY_OP_EQ,        [HY_OPERATOR_NE] = HY_OP_NE,     [HY_OPERATOR_ADD] = HY_OP_ADD,
    [HY_OPERATOR_SUBTRACT] = HY_OP_SUB, [HY_OPERATOR_TIMES] = HY_OP_MUL, [HY_OPERATOR_RDIVIDE] = HY_OP_DIV,
    [HY_OPERATOR_POWER] = HY_OP_POW,
};

static HyValue *apply_elementwise(HyEvaluator *ev, HyOperator op, const HyValue *a, const HyValue *b) {
  return hy_zip_complex(ev, hy_operator_text(op), elementwise[op], a, b);
}

static HyScalar scale(HyEvaluator *ev, HyScalar a, HyScalar b, int variant) {
  return hy_multiply(ev, a, b);
}

static HyValue *matrix_times(HyEvaluator *ev, const HyValue *a, const HyValue *b) {
  gboolean is_a_scalar = hy_value_is_scalar(a), is_b_scalar = hy_value_is_scalar(b);
  if (!is_a_scalar && !is_b_scalar)
    return hy_product(ev, a, b);
  if ((is_a_scalar && is_b_scalar) || hy_is_complex(ev, a) || hy_is_complex(ev, b))
    return apply_elementwise(ev, HY_OPERATOR_TIMES, a, b);
  return hy_zip(ev, "*", a, b, scale, 0);
}

static HyValue *right_divide(HyEvaluator *ev, const HyValue *a, const HyValue *b) {
  if (hy_value_is_scalar(b))
    return apply_elementwise(ev, HY_OPERATOR_RDIVIDE, a, b);
  if (a->columns != b->columns || a->pages != 1 || b->pages != 1) {
    g_autofree char *first = hy_value_describe(a);
    g_autofree char *second = hy_value_describe(b);
    hy_eval_fail(ev,
                 _("cannot divide %s by %s: they need the same number of columns; "
                   "to divide element by element, write ./"),
                 first, second);
    return NULL;
  }
  g_autoptr(HyValue) left = hy_transpose(ev, b);
  g_autoptr(HyValue) right = hy_transpose(ev, a);
  g_autoptr(HyValue) solution = hy_left_divide(ev, left, right);
  return hy_transpose(ev, solution);
}

static HyValue *matrix_power(HyEvaluator *ev, const HyValue *a, const HyValue *b) {
  if (hy_value_is_scalar(a) && hy_value_is_scalar(b))
    return apply_elementwise(ev, HY_OPERATOR_POWER, a, b);
  const HyValue *matrix = hy_value_is_scalar(b) ? a : b;
  if ((matrix == b && !hy_value_is_scalar(a)) || matrix->rows != matrix->columns || matrix->pages != 1) {
    g_autofree char *description = hy_value_describe(matrix);
    hy_eval_fail(ev,
                 _("'^' needs a square matrix and a number, not %s; for powers element by element, write .^"),
                 description);
    return NULL;
  }
  if (matrix == a)
    return hy_matrix_power(ev, a, b->elements[0]);
  g_autoptr(HyValue) logarithm = hy_map_op(ev, HY_OP_LOG, a);
  g_autoptr(HyValue) scaled = hy_zip(ev, "^", logarithm, b, scale, 0);
  return hy_matrix_exponential(ev, scaled);
}

/* A text in double quotes is one thing, not a row of characters. */
static HyValue *apply_to_strings(HyEvaluator *ev, HyOperator op, const HyValue *a, const HyValue *b) {
  if (op == HY_OPERATOR_ADD) {
    g_autoptr(HyValue) first = hy_as_characters(ev, a);
    g_autoptr(HyValue) second = first ? hy_as_characters(ev, b) : NULL;
    g_autoptr(HyValue) joined = hy_join(ev, 2, first, second);
    return hy_converted(ev, joined, HY_TYPE_STRING);
  }
  if ((op == HY_OPERATOR_EQ || op == HY_OPERATOR_NE) && hy_value_is_text(a) && hy_value_is_text(b)) {
    HyScalar is_same = hy_same_text(ev, a, b);
    return hy_value_new_logical(ev, op == HY_OPERATOR_EQ ? is_same : hy_unary(ev, HY_OP_NOT, is_same));
  }
  hy_eval_unsupported(ev, _("text in double quotes can only be joined with +, or compared with other text"));
  return NULL;
}

static HyValue *apply_to_numbers(HyEvaluator *ev, HyOperator op, const HyValue *a, const HyValue *b) {
  switch (op) {
  case HY_OPERATOR_MTIMES:
    return matrix_times(ev, a, b);
  case HY_OPERATOR_MRDIVIDE:
    return right_divide(ev, a, b);
  case HY_OPERATOR_MLDIVIDE:
    return hy_value_is_scalar(a) ? right_divide(ev, b, a) : hy_left_divide(ev, a, b);
  case HY_OPERATOR_LDIVIDE:
    return apply_elementwise(ev, HY_OPERATOR_RDIVIDE, b, a);
  case HY_OPERATOR_AND:
  case HY_OPERATOR_OR:
    return hy_require_truths(ev, a) && hy_require_truths(ev, b) ? apply_elementwise(ev, op, a, b) : NULL;
  case HY_OPERATOR_MPOWER:
    return matrix_power(ev, a, b);
  default:
    return apply_elementwise(ev, op, a, b);
  }
}

HyValue *hy_apply_operator(HyEvaluator *ev, HyOperator op, const HyValue *a, const HyValue *b) {
  if (a->type == HY_TYPE_STRING || b->type == HY_TYPE_STRING)
    return apply_to_strings(ev, op, a, b);
  return hy_in_integer_class(ev, apply_to_numbers(ev, op, a, b), a, b);
}

static HyScalar negate(HyEvaluator *ev, HyScalar a, int variant) {
  HyComplexScalar z = hy_parts(ev, a);
  return hy_from_parts(
      ev, (HyComplexScalar){hy_unary(ev, HY_OP_NEG, z.real), hy_unary(ev, HY_OP_NEG, z.imaginary)});
}

HyValue *hy_apply_unary_operator(HyEvaluator *ev, HyOperator op, const HyValue *a) {
  if (op == HY_OPERATOR_NOT)
    return hy_require_truths(ev, a) ? hy_map_op(ev, HY_OP_NOT, a) : NULL;
  if (op == HY_OPERATOR_PLUS)
    return hy_converted(ev, a, hy_type_is_integer(a->type) ? a->type : HY_TYPE_DOUBLE);
  if (op == HY_OPERATOR_NEGATE)
    return hy_in_integer_class(ev, hy_map(ev, a, negate, 0), a, a);
  g_autoptr(HyValue) transposed = hy_transpose(ev, a);
  if (op == HY_OPERATOR_TRANSPOSE)
    hy_note_conjugates(ev, transposed);
  gboolean conjugates = op == HY_OPERATOR_TRANSPOSE && hy_is_complex(ev, transposed);
  return conjugates ? hy_conjugate(ev, transposed) : g_steal_pointer(&transposed);
}

static gboolean run_binary(HyCall *call) {
  return hy_give(call,
                 hy_apply_operator(call->ev, call->builtin->variant, call->arguments[0], call->arguments[1]));
}

static gboolean run_unary(HyCall *call) {
  return hy_give(call, hy_apply_unary_operator(call->ev, call->builtin->variant, call->arguments[0]));
}

#define BINARY(name, op)                                                                                     \
  { name, run_binary, 2, 2, 1, HY_TAKES_PAGES, op, "a, b", N_("An operator, by its name") }
#define UNARY(name, op)                                                                                      \
  { name, run_unary, 1, 1, 1, HY_TAKES_PAGES, op, "a", N_("An operator, by its name") }

const HyBuiltin hy_operator_builtins[] = {
    BINARY("plus", HY_OPERATOR_ADD),
    BINARY("minus", HY_OPERATOR_SUBTRACT),
    BINARY("times", HY_OPERATOR_TIMES),
    BINARY("rdivide", HY_OPERATOR_RDIVIDE),
    BINARY("ldivide", HY_OPERATOR_LDIVIDE),
    BINARY("power", HY_OPERATOR_POWER),
    BINARY("mtimes", HY_OPERATOR_MTIMES),
    BINARY("mrdivide", HY_OPERATOR_MRDIVIDE),
    BINARY("mldivide", HY_OPERATOR_MLDIVIDE),
    BINARY("linsolve", HY_OPERATOR_MLDIVIDE),
    BINARY("mpower", HY_OPERATOR_MPOWER),
    BINARY("eq", HY_OPERATOR_EQ),
    BINARY("ne", HY_OPERATOR_NE),
    BINARY("lt", HY_OPERATOR_LT),
    BINARY("le", HY_OPERATOR_LE),
    BINARY("gt", HY_OPERATOR_GT),
    BINARY("ge", HY_OPERATOR_GE),
    BINARY("and", HY_OPERATOR_AND),
    BINARY("or", HY_OPERATOR_OR),
    UNARY("not", HY_OPERATOR_NOT),
    UNARY("uminus", HY_OPERATOR_NEGATE),
    {"transpose", run_unary, 1, 1, 1, 0, HY_OPERATOR_DOT_TRANSPOSE, "A", N_("Rows become columns")},
    {"ctranspose", run_unary, 1, 1, 1, 0, HY_OPERATOR_TRANSPOSE, "A", N_("Conjugate transpose")},
    {NULL},
};
