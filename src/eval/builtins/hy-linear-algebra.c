#include "eval/builtins/hy-linear-algebra.h"

#include "eval/builtins/hy-arguments.h"
#include "expr/hy-linear.h"

/* Up to these sizes, what varies is written out. Cramer's rule is shortest for the smallest. */
#define MAX_CRAMER 3
#define MAX_EXPANDED_DETERMINANT 10
#define MAX_ORTHOGONALISED 24
/* Each right side of a larger system lists the whole matrix in the graph, and so does each of its
 * derivatives. */
#define MAX_LISTED_ENTRIES 1000000
/* How far down an entry's formula is searched for its size. */
#define MAX_SIZE_DEPTH 4
/* Arithmetic on plain numbers is this much cheaper than an operation that may reach the graph. */
#define PLAIN_SPEEDUP 8.0

HyValue *hy_call_routine(HyEvaluator *ev, const HyMatrixRoutine *call, gsize rows, gsize columns) {
  g_autoptr(HyValue) results = hy_value_new_matrix(ev, rows, columns);
  g_autoptr(GArray) inputs = g_array_new(FALSE, FALSE, sizeof(HyScalar));
  double longest = 0;
  for (guint i = 0; i < G_N_ELEMENTS(call->inputs) && call->inputs[i]; i++) {
    const HyValue *input = call->inputs[i];
    if (hy_value_count(input) == 0)
      return g_steal_pointer(&results);
    g_array_append_vals(inputs, input->elements, hy_value_count(input));
    longest = MAX(longest, MIN(input->rows, input->columns));
  }
  if (!results || !hy_eval_spend(ev, call->cost * longest * MAX(inputs->len, rows * columns) / PLAIN_SPEEDUP))
    return NULL;
  hy_run_routine(ev, call->routine, call->shape, (const HyScalar *)inputs->data, inputs->len,
                 results->elements, rows * columns);
  return g_steal_pointer(&results);
}

HyValue *hy_guard_result(HyEvaluator *ev, HyValue *result, const char *message) {
  for (gsize i = 0; result && i < hy_value_count(result); i++)
    result->elements[i] = hy_eval_guard(ev, result->elements[i], message);
  return result;
}

HyValue *hy_call_matrix_function(HyEvaluator *ev, const HyMatrixRoutine *call) {
  const HyValue *a = call->inputs[0];
  HyValue *result = hy_call_routine(ev, call, a->rows, a->rows);
  if (!result || !hy_eval_in_set_up(ev) || hy_value_count(result) == 0)
    return result;
  const char *message =
      _("this function of a matrix has no real value here, and a complex one is not supported");
  if (!hy_is_number(result->elements[0]) || !isnan(result->elements[0].number))
    return hy_guard_result(ev, result, message);
  hy_value_unref(result);
  hy_eval_unsupported(ev, "%s", message);
  return NULL;
}

HyValue *hy_transpose(HyEvaluator *ev, const HyValue *a) {
  return a ? hy_value_transpose(ev, a) : NULL;
}

HyValue *hy_plus(HyEvaluator *ev, const HyValue *a, const HyValue *b) {
  return hy_zip_complex(ev, "+", HY_OP_ADD, a, b);
}

HyValue *hy_minus(HyEvaluator *ev, const HyValue *a, const HyValue *b) {
  return hy_zip_complex(ev, "-", HY_OP_SUB, a, b);
}

static void multiply_numbers(const HyValue *a, const HyValue *b, HyValue *product) {
  for (gsize column = 0; column < b->columns; column++)
    for (gsize k = 0; k < a->columns; k++)
      for (gsize row = 0; row < a->rows; row++)
        HY_AT(product, row, column).number += HY_AT(a, row, k).number * HY_AT(b, k, column).number;
}

static gboolean multiply_expressions(HyEvaluator *ev, const HyValue *a, const HyValue *b, HyValue *product) {
  for (gsize column = 0; column < b->columns; column++)
    for (gsize k = 0; k < a->columns; k++) {
      HyScalar factor = HY_AT(b, k, column);
      gsize terms = 0;
      for (gsize row = 0; row < a->rows; row++) {
        HyScalar term = hy_multiply(ev, HY_AT(a, row, k), factor);
        terms += !hy_is_zero(term);
        HY_AT(product, row, column) = hy_add(ev, HY_AT(product, row, column), term);
      }
      if (!hy_eval_spend(ev, 2.0 * terms))
        return FALSE;
    }
  return TRUE;
}

static HyValue *real_product(HyEvaluator *ev, const HyValue *a, const HyValue *b) {
  g_autoptr(HyValue) product = a && b ? hy_value_new_matrix(ev, a->rows, b->columns) : NULL;
  if (!product || !hy_eval_spend(ev, (double)hy_value_count(a) * b->columns / PLAIN_SPEEDUP))
    return NULL;
  if (hy_value_count(a) == 0 || hy_value_count(b) == 0)
    return g_steal_pointer(&product);
  if (hy_value_numbers(a) && hy_value_numbers(b))
    multiply_numbers(a, b, product);
  else if (!multiply_expressions(ev, a, b, product))
    return NULL;
  return g_steal_pointer(&product);
}

/* [re -im; im re], which acts on [re; im] as the complex matrix does. */
static HyValue *real_form(HyEvaluator *ev, const HyValue *a) {
  g_autoptr(HyValue) real = hy_real_part(ev, a);
  g_autoptr(HyValue) imaginary = hy_imaginary_part(ev, a);
  g_autoptr(HyValue) negated = hy_map_op(ev, HY_OP_NEG, imaginary);
  HyValue *form = real && negated ? hy_value_new_matrix(ev, 2 * (gsize)a->rows, 2 * (gsize)a->columns) : NULL;
  if (form) {
    hy_paste(form, 0, 0, real);
    hy_paste(form, 0, a->columns, negated);
    hy_paste(form, a->rows, 0, imaginary);
    hy_paste(form, a->rows, a->columns, real);
  }
  return form;
}

typedef HyValue *(*RealOperation)(HyEvaluator *ev, const HyValue *a, const HyValue *b);

static HyValue *through_real_form(HyEvaluator *ev, RealOperation operation, const HyValue *a,
                                  const HyValue *b) {
  if (!hy_is_complex(ev, a) && !hy_is_complex(ev, b))
    return operation(ev, a, b);
  g_autoptr(HyValue) left = real_form(ev, a);
  g_autoptr(HyValue) whole_right = real_form(ev, b);
  g_autoptr(HyValue) right = hy_block(ev, whole_right, 0, 0, 2 * (gsize)b->rows, b->columns);
  g_autoptr(HyValue) stacked = left && right ? operation(ev, left, right) : NULL;
  if (!stacked)
    return NULL;
  gsize rows = stacked->rows / 2;
  return hy_complex(ev, hy_block(ev, stacked, 0, 0, rows, b->columns),
                    hy_block(ev, stacked, rows, 0, rows, b->columns));
}

HyValue *hy_product(HyEvaluator *ev, const HyValue *a, const HyValue *b) {
  if (!a || !b)
    return NULL;
  if (a->columns == b->rows && a->pages == 1 && b->pages == 1)
    return through_real_form(ev, real_product, a, b);
  g_autofree char *first = hy_value_describe(a);
  g_autofree char *second = hy_value_describe(b);
  hy_eval_fail(ev,
               _("cannot multiply %s by %s: the first needs as many columns as the second has rows; "
                 "for a product element by element, write .*"),
               first, second);
  return NULL;
}

/* Laplace's expansion, with one minor of the leading columns for each set of rows. */
static HyScalar expand_determinant(HyEvaluator *ev, const HyScalar *a, guint n) {
  g_autofree HyScalar *minors = g_new0(HyScalar, 1u << n);
  minors[0] = hy_number(1);
  for (guint rows = 1; rows < 1u << n; rows++) {
    guint column = __builtin_popcount(rows) - 1;
    gboolean adds = TRUE;
    for (guint row = n; row-- > 0;) {
      if (!(rows & 1u << row))
        continue;
      HyScalar term = hy_multiply(ev, minors[rows & ~(1u << row)], a[column * n + row]);
      minors[rows] = adds ? hy_add(ev, minors[rows], term) : hy_subtract(ev, minors[rows], term);
      adds = !adds;
    }
  }
  return minors[(1u << n) - 1];
}

static HyScalar times_power_of_two(HyEvaluator *ev, HyScalar a, HyScalar exponent) {
  return hy_multiply(ev, a, hy_binary(ev, HY_OP_POW, hy_number(2), exponent));
}

/* NaN instead of infinity, so that a quotient by what has overflowed does not pass for 0. */
static HyScalar unless_overflown(HyEvaluator *ev, HyScalar a) {
  return hy_add(ev, a, hy_binary(ev, HY_OP_MUL, hy_number(0), a));
}

/* The size that a formula has where the state is about 1. It does not move. */
static HyScalar typical_size(HyEvaluator *ev, HyScalar a, guint depth) {
  if (!hy_moves(ev, a))
    return hy_uses(ev, a) & ~HY_USES_PARAMETER ? hy_number(1) : hy_unary(ev, HY_OP_ABS, a);
  const HyGraph *graph = hy_eval_graph(ev);
  HyNode node = hy_to_node(ev, a);
  HyOp op = hy_graph_op(graph, node);
  if (depth == 0 || (op != HY_OP_NEG && !hy_op_has(op, HY_OP_IS_ARITHMETIC)))
    return hy_number(1);
  HyScalar first = typical_size(ev, hy_from_node(ev, hy_graph_operand(graph, node, 0)), depth - 1);
  if (op == HY_OP_NEG)
    return first;
  HyScalar second = typical_size(ev, hy_from_node(ev, hy_graph_operand(graph, node, 1)), depth - 1);
  return hy_binary(ev, op == HY_OP_SUB ? HY_OP_ADD : op, first, second);
}

/* A formula's products leave the range of doubles long before its result does. So each column of extreme size
 * is multiplied by 2^exponent, which is exact; the other exponents are 0. */
static HyValue *scale_columns(HyEvaluator *ev, const HyValue *a, HyScalar *exponents) {
  HyValue *scaled = hy_value_new_matrix(ev, a->rows, a->columns);
  for (gsize column = 0; scaled && column < a->columns; column++) {
    HyScalar size = hy_number(0);
    for (gsize row = 0; row < a->rows; row++)
      size = hy_add(ev, size, typical_size(ev, HY_AT(a, row, column), MAX_SIZE_DEPTH));
    hy_run_routine(ev, hy_routine_special, (const guint[4]){HY_SPECIAL_SCALING_EXPONENT}, &size, 1,
                   &exponents[column], 1);
    for (gsize row = 0; row < a->rows; row++)
      HY_AT(scaled, row, column) = times_power_of_two(ev, HY_AT(a, row, column), exponents[column]);
  }
  return scaled;
}

HyValue *hy_determinant(HyEvaluator *ev, const HyValue *a) {
  guint n = a->rows;
  if (n > 1 && (n > MAX_EXPANDED_DETERMINANT || !hy_varies(ev, a)))
    return hy_call_routine(ev, &(HyMatrixRoutine){hy_routine_determinant, {n}, {a}, 1}, 1, 1);
  if (n <= 1)
    return hy_value_new_scalar(ev, n == 1 ? a->elements[0] : hy_number(1));
  HyScalar exponents[MAX_EXPANDED_DETERMINANT] = {0};
  g_autoptr(HyValue) scaled = hy_eval_spend(ev, n << n) ? scale_columns(ev, a, exponents) : NULL;
  if (!scaled)
    return NULL;
  HyScalar exponent = hy_unary(ev, HY_OP_NEG, hy_sum(ev, exponents, n));
  return hy_value_new_scalar(ev,
                             times_power_of_two(ev, expand_determinant(ev, scaled->elements, n), exponent));
}

static HyValue *solve_by_cramer(HyEvaluator *ev, const HyValue *a, const HyValue *b) {
  guint n = a->rows;
  HyScalar determinant = unless_overflown(ev, expand_determinant(ev, a->elements, n));
  HyValue *x = hy_value_new_matrix(ev, n, b->columns);
  for (gsize i = 0; x && i < hy_value_count(x); i++) {
    HyScalar replaced[MAX_CRAMER * MAX_CRAMER];
    memcpy(replaced, a->elements, sizeof(HyScalar) * n * n);
    memcpy(replaced + i % n * n, &HY_AT(b, 0, i / n), sizeof(HyScalar) * n);
    x->elements[i] = hy_divide(ev, expand_determinant(ev, replaced, n), determinant);
  }
  return x;
}

static gboolean is_triangular(const HyValue *a, gboolean is_upper) {
  for (gsize i = 0; i < a->rows; i++)
    for (gsize k = 0; k < i; k++)
      if (!hy_is_zero(is_upper ? HY_AT(a, i, k) : HY_AT(a, k, i)))
        return FALSE;
  return TRUE;
}

static HyValue *substitute(HyEvaluator *ev, const HyValue *a, const HyValue *b, gboolean is_upper) {
  HyValue *x = a && b ? hy_value_new_matrix(ev, b->rows, b->columns) : NULL;
  for (gsize column = 0; x && column < b->columns; column++)
    for (gsize step = 0, n = a->rows; step < n; step++) {
      gsize row = is_upper ? n - 1 - step : step;
      HyScalar rest = HY_AT(b, row, column);
      for (gsize k = is_upper ? row + 1 : 0; k < (is_upper ? n : row); k++)
        rest = hy_subtract(ev, rest, hy_multiply(ev, HY_AT(a, row, k), HY_AT(x, k, column)));
      HY_AT(x, row, column) = hy_is_zero(rest) ? rest : hy_divide(ev, rest, HY_AT(a, row, row));
    }
  return x;
}

/* Least squares, by modified Gram-Schmidt on [A B], which is backward stable (Björck, 1967) and, unlike
 * elimination, needs no pivots: each choice of a pivot would be a switch for the solver to locate. */
static HyValue *solve_by_orthogonalising(HyEvaluator *ev, const HyValue *a, const HyValue *b) {
  gsize m = a->rows, n = a->columns, width = n + b->columns;
  g_autoptr(HyValue) q = hy_value_new_matrix(ev, m, width);
  g_autoptr(HyValue) r = hy_identity(ev, n, width);
  if (!q || !r)
    return NULL;
  hy_paste(q, 0, 0, a);
  hy_paste(q, 0, n, b);
  for (gsize k = 0; k < n; k++) {
    const HyScalar *axis = &HY_AT(q, 0, k);
    HyScalar square = unless_overflown(ev, hy_sum_of_products(ev, axis, axis, m));
    for (gsize later = k + 1; later < width; later++) {
      HyScalar *column = &HY_AT(q, 0, later);
      HyScalar overlap = hy_sum_of_products(ev, axis, column, m);
      if (hy_is_zero(overlap))
        continue;
      HY_AT(r, k, later) = hy_divide(ev, overlap, square);
      for (gsize i = 0; i < m; i++)
        column[i] = hy_subtract(ev, column[i], hy_multiply(ev, HY_AT(r, k, later), axis[i]));
    }
  }
  g_autoptr(HyValue) triangle = hy_block(ev, r, 0, 0, n, n);
  g_autoptr(HyValue) right = hy_block(ev, r, 0, n, n, b->columns);
  return substitute(ev, triangle, right, TRUE);
}

static HyValue *solve_by_formula(HyEvaluator *ev, const HyValue *a, const HyValue *b) {
  HyScalar exponents[MAX_ORTHOGONALISED] = {0};
  g_autoptr(HyValue) scaled = scale_columns(ev, a, exponents);
  HyValue *x =
      scaled ? (a->rows == a->columns ? solve_by_cramer : solve_by_orthogonalising)(ev, scaled, b) : NULL;
  for (gsize i = 0; x && i < hy_value_count(x); i++)
    x->elements[i] = times_power_of_two(ev, x->elements[i], exponents[i % x->rows]);
  return x;
}

static HyValue *solve_by_routine(HyEvaluator *ev, const HyValue *a, const HyValue *b) {
  HyMatrixRoutine call = {hy_routine_solve, {a->rows, a->columns, b->columns}, {a, b}, 2};
  return hy_call_routine(ev, &call, a->columns, b->columns);
}

/* The graph's own operation, which it differentiates and bounds. Bounds on a written-out elimination widen
 * with each step, and from about ten unknowns say nothing. The call's last result is the determinant's sign.
 */
static HyValue *solve_in_graph(HyEvaluator *ev, const HyValue *a, const HyValue *b) {
  g_autoptr(HyValue) by_row = hy_transpose(ev, a);
  g_autoptr(HyValue) x = by_row ? hy_value_new_matrix(ev, b->rows, b->columns) : NULL;
  for (gsize k = 0; x && k < b->columns; k++) {
    g_autoptr(HyValue) side = hy_block(ev, b, 0, k, b->rows, 1);
    HyMatrixRoutine call = {hy_linear_solve, {a->rows}, {by_row, side}};
    g_autoptr(HyValue) results = side ? hy_call_routine(ev, &call, a->rows + 1, 1) : NULL;
    if (!results)
      return NULL;
    memcpy(&HY_AT(x, 0, k), results->elements, a->rows * sizeof(HyScalar));
  }
  return g_steal_pointer(&x);
}

static HyValue *real_left_divide(HyEvaluator *ev, const HyValue *a, const HyValue *b) {
  if (hy_value_count(a) == 0 || hy_value_count(b) == 0)
    return hy_value_new_matrix(ev, a->columns, b->columns);
  if (!hy_varies(ev, a)) {
    if (!hy_varies(ev, b))
      return solve_by_routine(ev, a, b);
    g_autoptr(HyValue) identity = hy_identity(ev, a->rows, a->rows);
    g_autoptr(HyValue) inverse = identity ? solve_by_routine(ev, a, identity) : NULL;
    return real_product(ev, inverse, b);
  }
  gboolean is_square = a->rows == a->columns, is_upper = is_square && is_triangular(a, TRUE);
  if (!hy_eval_spend(ev, 4.0 * hy_value_count(a) * (MIN(a->columns, MAX_ORTHOGONALISED) + b->columns)))
    return NULL;
  if (is_upper || (is_square && is_triangular(a, FALSE)))
    return substitute(ev, a, b, is_upper);
  if (is_square ? a->rows <= MAX_CRAMER : a->rows > a->columns && a->columns <= MAX_ORTHOGONALISED)
    return solve_by_formula(ev, a, b);
  if (is_square && (double)hy_value_count(a) * b->columns <= MAX_LISTED_ENTRIES)
    return solve_in_graph(ev, a, b);
  return solve_by_routine(ev, a, b);
}

HyValue *hy_left_divide(HyEvaluator *ev, const HyValue *a, const HyValue *b) {
  if (!a || !b)
    return NULL;
  if (a->rows == b->rows && a->pages == 1 && b->pages == 1)
    return through_real_form(ev, real_left_divide, a, b);
  hy_refuse_sizes(ev, "\\", a, b);
  return NULL;
}

HyValue *hy_inverse(HyEvaluator *ev, const HyValue *a) {
  guint n = a->rows;
  if (!hy_is_complex(ev, a) && n > 1 && !hy_varies(ev, a))
    return hy_call_routine(ev, &(HyMatrixRoutine){hy_routine_inverse, {n}, {a}, 2}, n, n);
  g_autoptr(HyValue) identity = hy_identity(ev, n, n);
  if (!hy_is_complex(ev, a) && n == 1)
    return hy_zip_op(ev, "inv", HY_OP_DIV, identity, a);
  return hy_left_divide(ev, a, identity);
}

static void multiply_into(HyEvaluator *ev, HyValue **a, const HyValue *b) {
  HyValue *product = hy_product(ev, *a, b);
  hy_value_unref(*a);
  *a = product;
}

HyValue *hy_matrix_power(HyEvaluator *ev, const HyValue *a, HyScalar exponent) {
  guint n = a->rows;
  if (exponent.number != floor(exponent.number) || fabs(exponent.number) > G_MAXINT) {
    g_autoptr(HyValue) power = hy_value_new_scalar(ev, exponent);
    return hy_call_matrix_function(ev, &(HyMatrixRoutine){hy_routine_power, {n}, {a, power}, 500});
  }
  g_autoptr(HyValue) factor = exponent.number < 0 ? hy_inverse(ev, a) : hy_converted(ev, a, HY_TYPE_DOUBLE);
  HyValue *result = NULL;
  for (guint left = (guint)fabs(exponent.number); factor; multiply_into(ev, &factor, factor)) {
    if (left % 2 && result) {
      multiply_into(ev, &result, factor);
      if (!result)
        return NULL;
    } else if (left % 2) {
      result = hy_value_ref(factor);
    }
    left /= 2;
    if (left == 0)
      return result ? result : hy_identity(ev, n, n);
  }
  hy_value_unref(result);
  return NULL;
}

HyValue *hy_matrix_exponential(HyEvaluator *ev, const HyValue *a) {
  if (!a || a->rows == 1)
    return hy_map_op(ev, HY_OP_EXP, a);
  return hy_call_routine(ev, &(HyMatrixRoutine){hy_routine_exponential, {a->rows}, {a}, 30}, a->rows,
                         a->rows);
}

HyValue *hy_singular_values(HyEvaluator *ev, const HyValue *a) {
  HyMatrixRoutine routine = {hy_routine_singular_values, {a->rows, a->columns}, {a}, 20};
  return hy_call_routine(ev, &routine, MIN(a->rows, a->columns), 1);
}

static gboolean is_surely_symmetric(const HyValue *a) {
  for (gsize i = 0; i < a->rows; i++)
    for (gsize k = 0; k < i; k++)
      if (!hy_same(HY_AT(a, i, k), HY_AT(a, k, i)))
        return FALSE;
  return TRUE;
}

/* Written out, since the least eigenvalue of a 2×2 matrix often stands in a guard. */
static HyValue *symmetric_pair(HyEvaluator *ev, const HyValue *a) {
  HyScalar two = hy_number(2);
  HyScalar middle = hy_divide(ev, hy_add(ev, HY_AT(a, 0, 0), HY_AT(a, 1, 1)), two);
  HyScalar half_gap = hy_divide(ev, hy_subtract(ev, HY_AT(a, 0, 0), HY_AT(a, 1, 1)), two);
  HyScalar radius = hy_binary(ev, HY_OP_HYPOT, half_gap, HY_AT(a, 0, 1));
  return hy_from_scalars(ev, 2, 1, (HyScalar[]){hy_subtract(ev, middle, radius), hy_add(ev, middle, radius)});
}

/* `width` columns of real parts from `first` on, which as many of imaginary parts follow. */
static HyValue *take_parts(HyEvaluator *ev, const HyValue *results, gsize first, gsize width,
                           gboolean is_real) {
  HyValue *real = hy_block(ev, results, 0, first, results->rows, width);
  return is_real ? real : hy_complex(ev, real, hy_block(ev, results, 0, first + width, results->rows, width));
}

HyValue *hy_eigenvalues(HyEvaluator *ev, const HyValue *a, HyValue **vectors) {
  if (!a)
    return NULL;
  guint n = a->rows;
  gboolean is_real = is_surely_symmetric(a);
  if (!vectors && n == 1)
    return hy_converted(ev, a, HY_TYPE_DOUBLE);
  if (!vectors && n == 2 && is_real && hy_varies(ev, a))
    return symmetric_pair(ev, a);
  /* Only in a fixed order do the eigenvalues of a moving matrix move without leaps. */
  HyMatrixRoutine call = {hy_routine_eigen, {n, vectors != NULL, hy_varies(ev, a)}, {a}, 25};
  g_autoptr(HyValue) results = hy_call_routine(ev, &call, n, vectors ? 2 + 2 * n : 2);
  if (results && vectors)
    *vectors = take_parts(ev, results, 2, n, is_real);
  return results && (!vectors || *vectors) ? take_parts(ev, results, 0, 1, is_real) : NULL;
}

HyValue *hy_polynomial_with_roots(HyEvaluator *ev, const HyValue *roots) {
  gsize n = roots ? hy_value_count(roots) : 0;
  if (!roots || !hy_eval_spend(ev, 4.0 * n * n))
    return NULL;
  g_autoptr(HyValue) real = hy_identity(ev, 1, n + 1);
  g_autoptr(HyValue) imaginary = hy_value_new_matrix(ev, 1, n + 1);
  if (!real || !imaginary)
    return NULL;
  HyScalar *re = real->elements, *im = imaginary->elements;
  for (gsize k = 0; k < n; k++) {
    HyComplexScalar root = hy_parts_of_formula(ev, roots->elements[k], FALSE);
    for (gsize i = k + 1; i > 0; i--) {
      HyComplexScalar term = hy_apply_to_parts(ev, HY_OP_MUL, root, (HyComplexScalar){re[i - 1], im[i - 1]});
      re[i] = hy_subtract(ev, re[i], term.real);
      im[i] = hy_subtract(ev, im[i], term.imaginary);
    }
  }
  /* Conjugate pairs leave only rounding there. */
  for (gsize i = 1; i <= n; i++) {
    if (hy_is_zero(im[i]))
      continue;
    HyScalar scale = hy_add(ev, hy_unary(ev, HY_OP_ABS, re[i]), hy_unary(ev, HY_OP_ABS, re[i - 1]));
    HyScalar is_noise =
        hy_binary(ev, HY_OP_LE, hy_unary(ev, HY_OP_ABS, im[i]), hy_multiply(ev, hy_number(1e-12), scale));
    im[i] = hy_select(ev, is_noise, hy_number(0), im[i]);
  }
  return hy_complex(ev, g_steal_pointer(&real), g_steal_pointer(&imaginary));
}
