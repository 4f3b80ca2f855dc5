/* Sums, products, differences, norms and statistics along a dimension. */
#include "eval/builtins/hy-arguments.h"
#include "eval/builtins/hy-linear-algebra.h"
#include "eval/builtins/hy-table-search.h"

#include <float.h>

/* What a function of (A, …, dim) works on: with 'all', and for [], that is one column. */
static HyValue *operand(HyCall *call, guint which, guint *dimension) {
  const HyValue *a = call->arguments[0];
  if (hy_is_word(call, which, "all") || (which >= call->n_arguments && a->rows == 0 && a->columns == 0)) {
    *dimension = 1;
    return hy_as_column(call->ev, a);
  }
  return hy_dimension_argument(call, which, dimension) ? hy_value_ref(a) : NULL;
}

static HyValue *reduce(HyCall *call, guint which, void (*function)(const HyLane *lane), int variant) {
  guint dimension = 1;
  g_autoptr(HyValue) a = operand(call, which, &dimension);
  return hy_map_lanes(call->ev, a, dimension, 1, function, variant);
}

static gboolean count_by_search(HyEvaluator *ev, const HyScalar *terms, gsize length, HyScalar *count) {
  HyStretch stretch;
  if (!hy_find_stretch(ev, terms, length, &stretch))
    return FALSE;
  *count = hy_subtract(ev, stretch.last, hy_subtract(ev, stretch.first, hy_number(1)));
  return TRUE;
}

static void sum_lane(const HyLane *lane) {
  if (count_by_search(lane->ev, lane->in, lane->length, lane->out))
    return;
  HyComplexScalar sum = {hy_number(0), hy_number(0)};
  for (gsize i = 0; i < lane->length; i++) {
    HyComplexScalar term = hy_parts(lane->ev, lane->in[i]);
    sum = (HyComplexScalar){hy_add(lane->ev, sum.real, term.real),
                            hy_add(lane->ev, sum.imaginary, term.imaginary)};
  }
  *lane->out = hy_from_parts(lane->ev, sum);
}

static void mean_lane(const HyLane *lane) {
  sum_lane(lane);
  *lane->out = hy_complex_binary(lane->ev, *lane->out, hy_number(lane->length), HY_OP_DIV);
}

/* Neither zero nor NaN, which `any` passes over. */
static HyScalar is_signed(HyEvaluator *ev, HyScalar a) {
  if (!hy_is_number(a) && hy_same(hy_truth(ev, a), a))
    return a;
  return hy_binary(ev, HY_OP_OR, hy_binary(ev, HY_OP_LT, a, hy_number(0)),
                   hy_binary(ev, HY_OP_GT, a, hy_number(0)));
}

static void fold_lane(const HyLane *lane) {
  *lane->out = hy_number(lane->variant != HY_OP_OR);
  for (gsize i = 0; i < lane->length; i++) {
    HyScalar term = lane->variant == HY_OP_OR ? is_signed(lane->ev, lane->in[i]) : lane->in[i];
    *lane->out = hy_complex_binary(lane->ev, *lane->out, term, lane->variant);
  }
}

static gboolean run_sum(HyCall *call) {
  return hy_give(call, reduce(call, 1, sum_lane, 0));
}

static gboolean run_mean(HyCall *call) {
  return hy_give(call, reduce(call, 1, mean_lane, 0));
}

static gboolean run_fold(HyCall *call) {
  int op = call->builtin->variant;
  return hy_give(call, hy_with_type(reduce(call, 1, fold_lane, op), hy_result_type(op)));
}

static gboolean run_nnz(HyCall *call) {
  const HyValue *a = call->arguments[0];
  HyScalar count = hy_number(0);
  const gboolean is_counted = count_by_search(call->ev, a->elements, hy_value_count(a), &count);
  for (gsize i = 0; !is_counted && i < hy_value_count(a); i++)
    count = hy_add(call->ev, count, hy_truth(call->ev, a->elements[i]));
  return hy_give_scalar(call, count);
}

static void running_lane(const HyLane *lane) {
  for (gsize i = 0; i < lane->length; i++)
    lane->out[i] = i == 0 ? lane->in[0] : hy_binary(lane->ev, lane->variant, lane->out[i - 1], lane->in[i]);
}

static gboolean run_running(HyCall *call) {
  const HyValue *a = call->arguments[0];
  guint dimension;
  return hy_dimension_argument(call, 1, &dimension) &&
         hy_give(call, hy_map_lanes(call->ev, a, dimension, hy_size_along(a, dimension), running_lane,
                                    call->builtin->variant));
}

/* The difference, or the sum, of each pair of neighbours. */
static void neighbours_lane(const HyLane *lane) {
  for (gsize i = 1; i < lane->length; i++)
    lane->out[i - 1] = hy_binary(lane->ev, lane->variant, lane->in[i], lane->in[i - 1]);
}

static HyValue *neighbours(HyEvaluator *ev, const HyValue *a, guint dimension, HyOp op) {
  return a ? hy_map_lanes(ev, a, dimension, MAX(hy_size_along(a, dimension), 1) - 1, neighbours_lane, op)
           : NULL;
}

static gboolean run_diff(HyCall *call) {
  gssize order = 1;
  guint dimension;
  if ((hy_is_given(call, 1) && !hy_whole_argument(call, 1, _("a count"), &order)) ||
      !hy_dimension_argument(call, 2, &dimension))
    return FALSE;
  if (order < 1)
    return hy_refuse_argument(call, 1, _("a positive number"));
  HyValue *result = hy_value_ref(call->arguments[0]);
  for (gssize i = 0; result && i < order && (i == 0 || hy_value_count(result) > 0); i++) {
    g_autoptr(HyValue) before = result;
    if (call->n_arguments < 3 && hy_value_is_scalar(before))
      return hy_give(call, hy_value_new_matrix(call->ev, 0, 0));
    if (!hy_eval_spend(call->ev, hy_value_count(before)))
      return FALSE;
    result = neighbours(call->ev, before, call->n_arguments < 3 ? hy_first_dimension(before) : dimension,
                        HY_OP_SUB);
  }
  return hy_give(call, result);
}

enum {
  SAMPLE = 0,
  POPULATION = 1,
  ROOT = 2
};

static void variance_lane(const HyLane *lane) {
  HyEvaluator *ev = lane->ev;
  mean_lane(lane);
  for (gsize i = 0; i < lane->length; i++)
    lane->in[i] = hy_subtract(ev, lane->in[i], *lane->out);
  gsize freedom = lane->variant & POPULATION || lane->length <= 1 ? lane->length : lane->length - 1;
  if (lane->variant & ROOT)
    *lane->out = hy_divide(ev, hy_length(ev, lane->in, lane->length), hy_number(sqrt(freedom)));
  else
    *lane->out = hy_divide(ev, hy_sum_of_products(ev, lane->in, lane->in, lane->length), hy_number(freedom));
}

static gboolean run_variance(HyCall *call) {
  gssize weighting = SAMPLE;
  hy_note_conjugates(call->ev, call->arguments[0]);
  if (hy_is_given(call, 1) && !hy_whole_argument(call, 1, _("an option"), &weighting))
    return FALSE;
  if (weighting != SAMPLE && weighting != POPULATION)
    return hy_refuse_form(call);
  return hy_give(call, reduce(call, 2, variance_lane, call->builtin->variant | weighting));
}

static void rms_lane(const HyLane *lane) {
  HyScalar length = hy_length(lane->ev, lane->in, lane->length);
  *lane->out = hy_divide(lane->ev, length, hy_number(sqrt(lane->length)));
}

static gboolean run_rms(HyCall *call) {
  return hy_give(call, reduce(call, 1, rms_lane, 0));
}

static void areas_lane(const HyLane *lane) {
  lane->out[0] = hy_number(0);
  for (gsize i = 0; i < lane->length; i++)
    lane->out[i + 1] = hy_add(lane->ev, lane->out[i], lane->in[i]);
}

/* Half the width of each interval, lying along `dimension`. */
static HyValue *half_widths(HyCall *call, const HyValue *y, guint dimension) {
  HyEvaluator *ev = call->ev;
  const HyValue *x = call->arguments[0];
  g_autoptr(HyValue) half = hy_value_new_number(ev, 0.5);
  if (call->n_arguments == 1 || hy_value_is_scalar(x))
    return call->n_arguments == 1 ? g_steal_pointer(&half) : hy_zip_op(ev, "*", HY_OP_MUL, half, x);
  gsize count = hy_value_count(x);
  if (count != hy_size_along(y, dimension)) {
    hy_refuse_sizes(ev, call->builtin->name, x, y);
    return NULL;
  }
  g_autoptr(HyValue) along = hy_reshape(ev, x, dimension == 1 ? count : 1, dimension == 1 ? 1 : count, 1);
  g_autoptr(HyValue) widths = neighbours(ev, along, dimension, HY_OP_SUB);
  return hy_zip_op(ev, "*", HY_OP_MUL, half, widths);
}

static gboolean run_trapz(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyValue *y = call->arguments[call->n_arguments - 1];
  if (call->n_arguments == 2 && hy_value_is_scalar(y) && !hy_value_is_scalar(call->arguments[0]))
    return hy_refuse_form(call);
  if (y->rows == 0 && y->columns == 0 && !call->builtin->variant)
    return hy_give_scalar(call, hy_number(0));
  guint dimension = hy_first_dimension(y);
  g_autoptr(HyValue) widths = half_widths(call, y, dimension);
  g_autoptr(HyValue) heights = neighbours(ev, y, dimension, HY_OP_ADD);
  g_autoptr(HyValue) areas = hy_zip_op(ev, call->builtin->name, HY_OP_MUL, widths, heights);
  if (call->builtin->variant)
    return hy_give(call, hy_map_lanes(ev, areas, dimension, hy_size_along(y, dimension), areas_lane, 0));
  return hy_give(call, hy_map_lanes(ev, areas, dimension, 1, sum_lane, 0));
}

static gboolean run_dot(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyValue *a = call->arguments[0], *b = call->arguments[1];
  hy_note_conjugates(ev, a);
  if (call->n_arguments == 2 && hy_is_vector(a) && hy_is_vector(b) && hy_value_count(a) == hy_value_count(b))
    return hy_give_scalar(call, hy_sum_of_products(ev, a->elements, b->elements, hy_value_count(a)));
  guint dimension;
  if (!hy_same_size(a, b))
    return hy_refuse_sizes(ev, "dot", a, b);
  g_autoptr(HyValue) products = hy_zip_op(ev, "dot", HY_OP_MUL, a, b);
  return hy_dimension_argument(call, 2, &dimension) &&
         hy_give(call, hy_map_lanes(ev, products, dimension, 1, sum_lane, 0));
}

static gboolean run_cross(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyValue *a = call->arguments[0], *b = call->arguments[1];
  if (!hy_same_size(a, b) && (hy_value_count(a) != 3 || hy_value_count(b) != 3))
    return hy_refuse_sizes(ev, "cross", a, b);
  /* A row and a column give a row. */
  const HyValue *shape = a->rows == 1 ? a : b;
  if (shape->rows != 3 && shape->columns != 3)
    return hy_refuse_argument(call, 0, _("a vector of three elements"));
  HyValue *result = hy_value_new_matrix(ev, shape->rows, shape->columns);
  gsize stride = shape->rows == 3 ? 1 : shape->rows;
  for (gsize i = 0; result && i < hy_value_count(result); i++) {
    gsize axis = i / stride % 3, first = i - axis * stride;
    gsize next = first + (axis + 1) % 3 * stride, last = first + (axis + 2) % 3 * stride;
    result->elements[i] = hy_subtract(ev, hy_multiply(ev, a->elements[next], b->elements[last]),
                                      hy_multiply(ev, a->elements[last], b->elements[next]));
  }
  return hy_give(call, result);
}

static HyScalar fold_sizes(HyEvaluator *ev, const HyScalar *elements, gsize count, HyOp op) {
  HyScalar total = hy_unary(ev, HY_OP_ABS, elements[0]);
  for (gsize i = 1; i < count; i++)
    total = hy_binary(ev, op, total, hy_unary(ev, HY_OP_ABS, elements[i]));
  return total;
}

/* A size to divide by, so that powers stay in range. For what varies, it is one with no comparison in it. */
static HyScalar scale_of(HyEvaluator *ev, const HyScalar *elements, gsize count, HyOp extreme) {
  HyScalar length = hy_length(ev, elements, count);
  if (hy_moves(ev, length))
    return hy_add(ev, length, hy_number(DBL_MIN));
  HyScalar size = hy_binary(ev, HY_OP_MAX, fold_sizes(ev, elements, count, extreme), hy_number(DBL_MIN));
  return hy_binary(ev, HY_OP_MIN, size, hy_number(DBL_MAX));
}

static HyScalar vector_norm(HyEvaluator *ev, const HyScalar *elements, gsize count, HyScalar p) {
  if (count < 2 || p.number == 2)
    return hy_length(ev, elements, count);
  HyScalar sum = fold_sizes(ev, elements, count, HY_OP_ADD);
  if (p.number == 1)
    return sum;
  HyOp extreme = p.number > 0 ? HY_OP_MAX : HY_OP_MIN;
  if (isinf(p.number))
    return hy_add(ev, fold_sizes(ev, elements, count, extreme), hy_nan_or_zero(ev, sum));
  HyScalar scale = scale_of(ev, elements, count, extreme), total = hy_number(0);
  for (gsize i = 0; i < count; i++) {
    HyScalar share = hy_divide(ev, hy_unary(ev, HY_OP_ABS, elements[i]), scale);
    total = hy_add(ev, total, hy_binary(ev, HY_OP_POW, share, p));
  }
  return hy_multiply(ev, scale, hy_binary(ev, HY_OP_POW, total, hy_number(1 / p.number)));
}

static gboolean norm_kind(HyCall *call, HyScalar *p) {
  *p = hy_number(hy_is_word(call, 1, "inf") ? INFINITY : 2);
  if (call->n_arguments < 2 || hy_is_word(call, 1, "inf") || hy_is_word(call, 1, "fro"))
    return TRUE;
  if (hy_value_is_text(call->arguments[1]))
    return hy_refuse_form(call);
  double number = 2;
  if (!hy_scalar_argument(call, 1, p))
    return FALSE;
  /* A literal of a .m file comes as a parameter, but here it chooses the formula. */
  if (!hy_eval_number(call->ev, *p, _("the kind of norm"), &number))
    return FALSE;
  *p = hy_number(number);
  return TRUE;
}

/* The norm of each column. */
static HyValue *column_norms(HyEvaluator *ev, const HyValue *a, HyScalar p) {
  HyValue *norms = a ? hy_value_new_matrix(ev, 1, a->columns) : NULL;
  for (gsize i = 0; norms && i < a->columns; i++)
    norms->elements[i] = vector_norm(ev, &HY_AT(a, 0, i), a->rows, p);
  return norms;
}

static gboolean give_matrix_norm(HyCall *call, const HyValue *a, HyScalar p) {
  HyEvaluator *ev = call->ev;
  if (p.number == 2) {
    g_autoptr(HyValue) values = hy_singular_values(ev, a);
    return values && hy_give_scalar(call, values->elements[0]);
  }
  if (p.number != 1 && p.number != INFINITY)
    return hy_refuse_argument(call, 1, "1, 2, Inf, 'fro'");
  g_autoptr(HyValue) by_column = p.number == 1 ? hy_value_ref(a) : hy_transpose(ev, a);
  g_autoptr(HyValue) sums = column_norms(ev, by_column, hy_number(1));
  return sums && hy_give_scalar(call, vector_norm(ev, sums->elements, sums->columns, hy_number(INFINITY)));
}

static gboolean run_norm(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyValue *a = call->arguments[0];
  gboolean is_vector = hy_is_vector(a) || hy_value_count(a) == 0 || hy_is_word(call, 1, "fro");
  HyScalar p;
  if (!norm_kind(call, &p))
    return FALSE;
  g_autoptr(HyValue) real = is_vector && hy_is_complex(ev, a) ? hy_magnitude(ev, a) : hy_value_ref(a);
  if (!real)
    return FALSE;
  if (!is_vector)
    return give_matrix_norm(call, real, p);
  return hy_give_scalar(call, vector_norm(ev, real->elements, hy_value_count(real), p));
}

static gboolean run_vecnorm(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyValue *a = call->arguments[0];
  HyScalar p;
  guint dimension;
  if (!norm_kind(call, &p) || !hy_dimension_argument(call, 2, &dimension))
    return FALSE;
  if (dimension != 2)
    return hy_give(call, dimension == 1 ? column_norms(ev, a, p) : hy_magnitude(ev, a));
  g_autoptr(HyValue) transposed = hy_transpose(ev, a);
  g_autoptr(HyValue) norms = column_norms(ev, transposed, p);
  return hy_give(call, hy_transpose(ev, norms));
}

#define ALONG(name, run, variant, help)                                                                      \
  { name, run, 1, 2, 1, HY_TAKES_PAGES, variant, "A, dim", help }

const HyBuiltin hy_reduction_builtins[] = {
    {"sum", run_sum, 1, 2, 1, HY_TAKES_PAGES, 0, "A, dim", N_("Sum of the elements")},
    {"mean", run_mean, 1, 2, 1, HY_TAKES_PAGES, 0, "A, dim", N_("Average of the elements")},
    ALONG("prod", run_fold, HY_OP_MUL, N_("Product of the elements")),
    ALONG("any", run_fold, HY_OP_OR, N_("Whether any element is true")),
    ALONG("all", run_fold, HY_OP_AND, N_("Whether every element is true")),
    {"nnz", run_nnz, 1, 1, 1, HY_TAKES_PAGES, 0, "A", N_("Number of elements that are not zero")},
    ALONG("cumsum", run_running, HY_OP_ADD, N_("Running sum")),
    ALONG("cumprod", run_running, HY_OP_MUL, N_("Running product")),
    ALONG("cummin", run_running, HY_OP_MIN, N_("Running minimum")),
    ALONG("cummax", run_running, HY_OP_MAX, N_("Running maximum")),
    {"diff", run_diff, 1, 3, 1, HY_TAKES_PAGES, 0, "A, order, dim", N_("Differences between neighbours")},
    {"var", run_variance, 1, 3, 1, HY_TAKES_PAGES, 0, "A, 0, dim", N_("Variance")},
    {"std", run_variance, 1, 3, 1, HY_TAKES_PAGES, ROOT, "A, 0, dim", N_("Standard deviation")},
    ALONG("rms", run_rms, 0, N_("Root mean square")),
    {"trapz", run_trapz, 1, 2, 1, 0, FALSE, "x, y", N_("Integral by the trapezoidal rule")},
    {"cumtrapz", run_trapz, 1, 2, 1, 0, TRUE, "x, y", N_("Running integral by the trapezoidal rule")},
    {"dot", run_dot, 2, 3, 1, 0, 0, "a, b", N_("Scalar product")},
    {"cross", run_cross, 2, 2, 1, 0, 0, "a, b", N_("Vector product")},
    {"norm", run_norm, 1, 2, 1, 0, 0, "A, p", N_("Length of a vector, or norm of a matrix")},
    {"vecnorm", run_vecnorm, 1, 3, 1, 0, 0, "A, p, dim", N_("Length of each column")},
    {NULL},
};
