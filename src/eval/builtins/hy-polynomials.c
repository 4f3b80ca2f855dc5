/* Polynomials, as rows of coefficients from the highest power down, and interpolation in a table. */
#include "eval/builtins/hy-arguments.h"
#include "eval/builtins/hy-linear-algebra.h"

/* a b + c */
static HyScalar multiply_add(HyEvaluator *ev, HyScalar a, HyScalar b, HyScalar c) {
  HyComplexScalar product = {hy_multiply(ev, a, b), hy_number(0)}, x = hy_parts(ev, a), y = hy_parts(ev, b),
                  z = hy_parts(ev, c);
  if (!hy_is_zero(x.imaginary) || !hy_is_zero(y.imaginary))
    product = hy_apply_to_parts(ev, HY_OP_MUL, x, y);
  return hy_from_parts(
      ev, (HyComplexScalar){hy_add(ev, product.real, z.real), hy_add(ev, product.imaginary, z.imaginary)});
}

static gboolean run_polyval(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyValue *p = call->arguments[0], *x = call->arguments[1];
  if (!hy_eval_spend(ev, 2.0 * hy_value_count(p) * hy_value_count(x)))
    return FALSE;
  HyValue *result = hy_value_new_matrix(ev, x->rows, x->columns);
  for (gsize i = 0; result && i < hy_value_count(x); i++)
    for (gsize k = 0; k < hy_value_count(p); k++)
      result->elements[i] =
          k == 0 ? p->elements[0] : multiply_add(ev, result->elements[i], x->elements[i], p->elements[k]);
  return hy_give(call, result);
}

static gboolean run_polyder(HyCall *call) {
  const HyValue *p = call->arguments[0];
  gsize degree = MAX(hy_value_count(p), 1) - 1;
  HyValue *result = hy_value_new_matrix(call->ev, 1, MAX(degree, 1));
  for (gsize i = 0; result && i < degree; i++)
    result->elements[i] = hy_multiply(call->ev, hy_number(degree - i), p->elements[i]);
  return hy_give(call, result);
}

static gboolean run_conv(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyValue *a = call->arguments[0], *b = call->arguments[1];
  gsize m = hy_value_count(a), n = hy_value_count(b), count = MAX(m + n, 1) - 1;
  gboolean is_row = (m > n ? a : b)->rows == 1;
  HyValue *result =
      hy_eval_spend(ev, 2.0 * m * n) ? hy_value_new_matrix(ev, is_row ? 1 : count, is_row ? count : 1) : NULL;
  for (gsize i = 0; result && i < m; i++)
    for (gsize k = 0; k < n; k++)
      result->elements[i + k] = multiply_add(ev, a->elements[i], b->elements[k], result->elements[i + k]);
  return hy_give(call, result);
}

static gboolean run_poly(HyCall *call) {
  const HyValue *a = call->arguments[0];
  if (hy_is_vector(a))
    return hy_give(call, hy_polynomial_with_roots(call->ev, a));
  g_autoptr(HyValue) roots = hy_require_square(call, 0) ? hy_eigenvalues(call->ev, a, NULL) : NULL;
  g_autoptr(HyValue) p = hy_polynomial_with_roots(call->ev, roots);
  return hy_give(call, hy_real_part(call->ev, p));
}

static gboolean run_roots(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyScalar *p = call->arguments[0]->elements;
  gsize count = hy_value_count(call->arguments[0]);
  /* A leading zero lowers the degree, so it cannot stay a parameter. */
  for (double leading = 0; count > 0 && hy_eval_peek(ev, *p, &leading) && leading == 0; count--)
    if (!hy_eval_number(ev, *p++, _("a size"), &leading))
      return FALSE;
  gsize n_zeros = 0;
  for (; count > 1 && hy_is_zero(p[count - 1]); count--)
    n_zeros++;
  gsize degree = MAX(count, 1) - 1;
  g_autoptr(HyValue) companion = hy_value_new_matrix(ev, degree, degree);
  for (gsize i = 0; companion && i < degree; i++) {
    HY_AT(companion, 0, i) = hy_unary(ev, HY_OP_NEG, hy_divide(ev, p[i + 1], p[0]));
    if (i > 0)
      HY_AT(companion, i, i - 1) = hy_number(1);
  }
  g_autoptr(HyValue) others = hy_eigenvalues(ev, companion, NULL);
  HyValue *roots = others ? hy_value_new_matrix(ev, n_zeros + degree, 1) : NULL;
  if (roots)
    hy_paste(roots, n_zeros, 0, others);
  return hy_give(call, roots);
}

static gboolean run_polyfit(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyValue *x = call->arguments[0];
  gssize degree = 0;
  if (!hy_whole_argument(call, 2, _("a size"), &degree))
    return FALSE;
  g_autoptr(HyValue) powers = hy_value_new_matrix(ev, hy_value_count(x), MAX(degree, 0) + 1);
  for (gsize i = 0; powers && i < hy_value_count(powers); i++) {
    gsize exponent = powers->columns - 1 - i / powers->rows;
    powers->elements[i] = hy_binary(ev, HY_OP_POW, x->elements[i % powers->rows], hy_number(exponent));
  }
  g_autoptr(HyValue) y = hy_as_column(ev, call->arguments[1]);
  g_autoptr(HyValue) coefficients = hy_left_divide(ev, powers, y);
  return hy_give(call, hy_transpose(ev, coefficients));
}

typedef enum {
  LINEAR,
  PREVIOUS,
  NEXT,
  NEAREST,
  N_METHODS
} Method;

typedef struct {
  HyEvaluator *ev;
  const double *x; /* rising */
  gsize count;
  Method method;
  gboolean extrapolates;
  HyScalar outside;
  HyNode edges;           /* the inner points, once a search needs them */
  HyTable x0, x1, y0, y1; /* the ends of each piece */
} Table;

/* The piece that `key` lies in, from 1. The outer two go on for ever. */
static HyScalar find_piece(Table *table, HyScalar key) {
  HyEvaluator *ev = table->ev;
  HyGraph *graph = hy_eval_graph(ev);
  const gsize n_edges = table->count - 2;
  if (n_edges == 0 || hy_is_number(key))
    return hy_number(isnan(key.number) ? 1 : 1 + hy_search_edges(table->x + 1, n_edges, key.number));
  if (table->edges == HY_NODE_ZERO)
    table->edges = hy_graph_table_of_numbers(graph, table->x + 1, n_edges);
  return hy_add(ev, hy_from_node(ev, hy_graph_search(graph, hy_to_node(ev, key), table->edges)),
                hy_number(1));
}

static void set_ends(HyTable *starts, HyTable *ends, const HyScalar *points, guint count) {
  *starts = (HyTable){points, count - 1, hy_number(NAN)};
  *ends = (HyTable){points + 1, count - 1, hy_number(NAN)};
}

static HyScalar interpolate(Table *table, HyScalar key) {
  HyEvaluator *ev = table->ev;
  const HyScalar *x = table->x0.entries;
  gsize pieces = table->count - 1;
  HyScalar piece = find_piece(table, key);
  HyScalar x0 = hy_lookup(ev, &table->x0, piece), x1 = hy_lookup(ev, &table->x1, piece);
  HyScalar y0 = hy_lookup(ev, &table->y0, piece), y1 = hy_lookup(ev, &table->y1, piece);
  HyScalar share = hy_divide(ev, hy_subtract(ev, key, x0), hy_subtract(ev, x1, x0)), value;
  if (table->method == LINEAR)
    value = hy_add(ev, y0, hy_multiply(ev, share, hy_subtract(ev, y1, y0)));
  else if (table->method == PREVIOUS)
    value = hy_select(ev, hy_binary(ev, HY_OP_GE, key, x[pieces]), y1, y0);
  else if (table->method == NEXT)
    value = hy_select(ev, hy_binary(ev, HY_OP_GT, key, x0), y1, y0);
  else
    value = hy_select(ev, hy_binary(ev, HY_OP_GE, share, hy_number(0.5)), y1, y0);
  if (table->extrapolates)
    return value;
  HyScalar is_inside =
      hy_binary(ev, HY_OP_AND, hy_binary(ev, HY_OP_GE, key, x[0]), hy_binary(ev, HY_OP_LE, key, x[pieces]));
  return hy_select(ev, is_inside, value, table->outside);
}

static gboolean read_method(HyCall *call, Table *table) {
  static const char *const names[] = {
      [LINEAR] = "linear", [PREVIOUS] = "previous", [NEXT] = "next", [NEAREST] = "nearest"};
  while (hy_is_given(call, 3) && table->method < N_METHODS && !hy_is_word(call, 3, names[table->method]))
    table->method++;
  table->extrapolates = hy_is_word(call, 4, "extrap");
  if (table->method == N_METHODS ||
      (table->extrapolates && table->method != LINEAR && table->method != NEAREST))
    return hy_refuse_form(call);
  return call->n_arguments < 5 || table->extrapolates || hy_scalar_argument(call, 4, &table->outside);
}

/* The rows of a table of x and y, sorted by x. */
static HyValue *sorted_table(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyValue *y = call->arguments[1];
  gsize count = hy_value_count(call->arguments[0]), width = hy_is_vector(y) ? 1 : y->columns;
  if (count < 2 || count * width != hy_value_count(y)) {
    hy_refuse_sizes(ev, "interp1", call->arguments[0], y);
    return NULL;
  }
  g_autoptr(HyValue) x = hy_eval_known(ev, call->arguments[0], _("the points of a table"));
  g_autoptr(HyValue) order =
      x ? hy_call_routine(ev, &(HyMatrixRoutine){hy_routine_order, {count}, {x}, 8}, count, 1) : NULL;
  g_autoptr(HyValue) rows = order ? hy_value_new_matrix(ev, count, width + 1) : NULL;
  for (gsize i = 0; rows && i < count; i++) {
    gsize source = (gsize)order->elements[i].number - 1;
    rows->elements[i] = x->elements[source];
    for (gsize k = 0; k < width; k++)
      HY_AT(rows, i, k + 1) = y->elements[k * count + source];
    if (!isfinite(rows->elements[i].number) ||
        (i > 0 && rows->elements[i].number == rows->elements[i - 1].number)) {
      hy_eval_fail(ev, _("the points given to 'interp1' must be finite, and all different"));
      return NULL;
    }
  }
  return g_steal_pointer(&rows);
}

static gboolean run_interp1(HyCall *call) {
  Table table = {call->ev, .outside = hy_number(NAN)};
  g_autoptr(HyValue) rows = read_method(call, &table) ? sorted_table(call) : NULL;
  if (!rows)
    return FALSE;
  table.x = &rows->elements->number;
  table.count = rows->rows;
  const HyValue *keys = call->arguments[2];
  gsize n_keys = hy_value_count(keys), width = rows->columns - 1;
  if (!hy_eval_spend(call->ev, (double)n_keys * width * 16))
    return FALSE;
  HyValue *result =
      hy_value_new_matrix(call->ev, width == 1 ? keys->rows : n_keys, width == 1 ? keys->columns : width);
  set_ends(&table.x0, &table.x1, rows->elements, table.count);
  for (gsize column = 0; result && column < width; column++) {
    set_ends(&table.y0, &table.y1, &HY_AT(rows, 0, column + 1), table.count);
    for (gsize i = 0; i < n_keys; i++)
      result->elements[column * n_keys + i] = interpolate(&table, keys->elements[i]);
  }
  return hy_give(call, result);
}

const HyBuiltin hy_polynomial_builtins[] = {
    {"polyval", run_polyval, 2, 2, 1, 0, 0, "p, x", N_("Value of a polynomial")},
    {"polyder", run_polyder, 1, 1, 1, 0, 0, "p", N_("Derivative of a polynomial")},
    {"polyfit", run_polyfit, 3, 3, 1, 0, 0, "x, y, degree", N_("The polynomial that fits best")},
    {"conv", run_conv, 2, 2, 1, 0, 0, "p, q", N_("Product of two polynomials")},
    {"poly", run_poly, 1, 1, 1, 0, 0, "roots", N_("The polynomial with these roots or eigenvalues")},
    {"roots", run_roots, 1, 1, 1, 0, 0, "p", N_("Roots of a polynomial")},
    {"interp1", run_interp1, 3, 5, 1, 0, 0, "xs, ys, x, 'linear', 'extrap'", N_("Interpolation in a table")},
    {NULL},
};
