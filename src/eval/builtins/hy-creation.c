/* Constants, and arrays made from a size or a rule. */
#include "eval/builtins/hy-arguments.h"
#include "eval/builtins/hy-linear-algebra.h"

#include <float.h>

enum {
  ZERO,
  ONE,
  PI,
  INFINITE,
  NOT_A_NUMBER,
  LARGEST,
  SMALLEST,
  UNTRUE,
  TRUTH
};

static gboolean run_filled(HyCall *call) {
  static const double numbers[] = {
      [ZERO] = 0,           [ONE] = 1,           [PI] = G_PI,          [INFINITE] = INFINITY,
      [NOT_A_NUMBER] = NAN, [LARGEST] = DBL_MAX, [SMALLEST] = DBL_MIN, [UNTRUE] = 0,
      [TRUTH] = 1,
  };
  int which = call->builtin->variant;
  gsize size[3];
  if (!hy_size_arguments(call, 0, size))
    return FALSE;
  HyValue *array = hy_value_new_array(call->ev, size[0], size[1], size[2]);
  for (gsize i = 0; array && numbers[which] != 0 && i < hy_value_count(array); i++)
    array->elements[i] = hy_number(numbers[which]);
  return hy_give(call,
                 hy_with_type(array, which == UNTRUE || which == TRUTH ? HY_TYPE_LOGICAL : HY_TYPE_DOUBLE));
}

static gboolean run_imaginary_unit(HyCall *call) {
  return hy_give(call, hy_imaginary_literal(call->ev, 1));
}

static gboolean run_eye(HyCall *call) {
  gsize size[3];
  if (!hy_size_arguments(call, 0, size))
    return FALSE;
  return size[2] == 1 ? hy_give(call, hy_identity(call->ev, size[0], size[1])) : hy_refuse_form(call);
}

static gboolean run_linspace(HyCall *call) {
  HyEvaluator *ev = call->ev;
  gboolean is_logarithmic = call->builtin->variant;
  HyScalar first, last, wanted = hy_number(is_logarithmic ? 50 : 100);
  gssize count = 0;
  if (!hy_scalar_argument(call, 0, &first) || !hy_scalar_argument(call, 1, &last) ||
      (call->n_arguments > 2 && !hy_scalar_argument(call, 2, &wanted)) ||
      !hy_whole_number(call, hy_unary(ev, HY_OP_FLOOR, wanted), _("a size"), &count))
    return FALSE;
  /* logspace(a, pi) ends at π itself. */
  if (is_logarithmic)
    last = hy_select(ev, hy_binary(ev, HY_OP_EQ, last, hy_number(G_PI)), hy_number(log10(G_PI)), last);
  HyValue *row = hy_value_new_matrix(ev, 1, MAX(count, 0));
  HyScalar span = hy_subtract(ev, last, first);
  for (gssize i = 0; row && i < count; i++) {
    HyScalar offset =
        i == 0 ? hy_number(0) : hy_divide(ev, hy_multiply(ev, hy_number(i), span), hy_number(count - 1));
    HyScalar point = i == count - 1 ? last : hy_add(ev, first, offset);
    row->elements[i] = is_logarithmic ? hy_binary(ev, HY_OP_POW, hy_number(10), point) : point;
  }
  return hy_give(call, row);
}

static HyValue *grid(HyEvaluator *ev, const HyValue *down, const HyValue *across, gboolean takes_down) {
  gsize rows = hy_value_count(down);
  HyValue *result = hy_value_new_matrix(ev, rows, hy_value_count(across));
  for (gsize i = 0; result && i < hy_value_count(result); i++)
    result->elements[i] = takes_down ? down->elements[i % rows] : across->elements[i / rows];
  return result;
}

static gboolean run_grid(HyCall *call) {
  gboolean first_runs_down = call->builtin->variant;
  const HyValue *x = call->arguments[0], *y = call->arguments[call->n_arguments - 1];
  const HyValue *down = first_runs_down ? x : y, *across = first_runs_down ? y : x;
  return hy_give(call, grid(call->ev, down, across, first_runs_down)) &&
         hy_give_at(call, 1, grid(call->ev, down, across, !first_runs_down));
}

static gboolean run_toeplitz(HyCall *call) {
  const HyValue *column = call->arguments[0], *row = call->arguments[call->n_arguments - 1];
  HyValue *result = hy_value_new_matrix(call->ev, hy_value_count(column), hy_value_count(row));
  for (gsize i = 0; result && i < hy_value_count(result); i++) {
    gsize down = i % result->rows, across = i / result->rows;
    result->elements[i] = down >= across ? column->elements[down - across] : row->elements[across - down];
  }
  return hy_give(call, result);
}

static gboolean run_blkdiag(HyCall *call) {
  gsize rows = 0, columns = 0;
  for (guint i = 0; i < call->n_arguments; i++) {
    rows += call->arguments[i]->rows;
    columns += call->arguments[i]->columns;
  }
  HyValue *result = hy_value_new_matrix(call->ev, rows, columns);
  for (guint i = call->n_arguments; result && i-- > 0;) {
    rows -= call->arguments[i]->rows;
    columns -= call->arguments[i]->columns;
    hy_paste(result, rows, columns, call->arguments[i]);
  }
  return hy_give(call, result);
}

static gboolean run_kron(HyCall *call) {
  const HyValue *a = call->arguments[0], *b = call->arguments[1];
  HyValue *result = hy_value_new_matrix(call->ev, (gsize)a->rows * b->rows, (gsize)a->columns * b->columns);
  for (gsize i = 0; result && i < hy_value_count(result); i++) {
    gsize row = i % result->rows, column = i / result->rows;
    result->elements[i] = hy_multiply(call->ev, HY_AT(a, row / b->rows, column / b->columns),
                                      HY_AT(b, row % b->rows, column % b->columns));
  }
  return hy_give(call, result);
}

/* Every matrix here is full, and the graph skips its zeros. */
static gboolean run_sparse(HyCall *call) {
  return call->n_arguments == 1 ? hy_give(call, hy_value_ref(call->arguments[0])) : run_filled(call);
}

#define FILLED(name, which, help)                                                                            \
  { name, run_filled, 0, HY_ANY_NUMBER, 1, 0, which, "rows, columns", help }
#define CONSTANT(name, which, help)                                                                          \
  { name, run_filled, 0, HY_ANY_NUMBER, 1, 0, which, "", help }

const HyBuiltin hy_creation_builtins[] = {
    CONSTANT("pi", PI, "3.14159…"),
    CONSTANT("Inf", INFINITE, N_("Infinity")),
    CONSTANT("inf", INFINITE, N_("Infinity")),
    CONSTANT("NaN", NOT_A_NUMBER, N_("Not a number")),
    CONSTANT("nan", NOT_A_NUMBER, N_("Not a number")),
    CONSTANT("realmax", LARGEST, N_("The largest finite number")),
    CONSTANT("realmin", SMALLEST, N_("The smallest positive normal number")),
    CONSTANT("true", TRUTH, N_("A truth value")),
    CONSTANT("false", UNTRUE, N_("A truth value")),
    {"i", run_imaginary_unit, 0, 0, 1, 0, 0, "", N_("The imaginary unit")},
    {"j", run_imaginary_unit, 0, 0, 1, 0, 0, "", N_("The imaginary unit")},
    FILLED("zeros", ZERO, N_("A matrix of zeros")),
    FILLED("ones", ONE, N_("A matrix of ones")),
    {"eye", run_eye, 0, 3, 1, 0, 0, "n", N_("The identity matrix")},
    {"speye", run_eye, 0, 2, 1, 0, 0, "n", N_("The identity matrix")},
    {"sparse", run_sparse, 1, 2, 1, 0, ZERO, "A", N_("The same values as plain numbers")},
    {"linspace", run_linspace, 2, 3, 1, 0, FALSE, "first, last, n", N_("A row of evenly spaced numbers")},
    {"logspace", run_linspace, 2, 3, 1, 0, TRUE, "first, last, n", "10 .^ linspace(first, last, n)"},
    {"meshgrid", run_grid, 1, 2, 2, 0, FALSE, "x, y", N_("The coordinates of a grid")},
    {"ndgrid", run_grid, 2, 2, 2, 0, TRUE, "x, y", N_("The coordinates of a grid")},
    {"toeplitz", run_toeplitz, 1, 2, 1, 0, 0, "column, row", N_("A matrix with constant diagonals")},
    {"blkdiag", run_blkdiag, 1, HY_ANY_NUMBER, 1, 0, 0, "A, B, …", N_("A block diagonal matrix")},
    {"kron", run_kron, 2, 2, 1, 0, 0, "A, B", N_("Kronecker product")},
    {NULL},
};
