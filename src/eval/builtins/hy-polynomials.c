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

/* One direction of a grid. */
typedef struct {
  HyValue *points; /* rising */
  gboolean is_reversed;
  Table table;
} Axis;

static void axis_clear(Axis *axis) {
  hy_value_unref(axis->points);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Axis, axis_clear)

/* Whether each row (or each column) of a matrix is the same, as meshgrid makes them. */
static gboolean is_mesh(const HyValue *grid, gboolean is_x) {
  for (gsize i = 0; i < hy_value_count(grid); i++)
    if (grid->elements[i].number != grid->elements[is_x ? i - i % grid->rows : i % grid->rows].number)
      return FALSE;
  return TRUE;
}

/* `given` is a vector or a matrix from meshgrid; with NULL the points are 1, 2 and so on. */
static gboolean read_axis(HyEvaluator *ev, const HyValue *given, const HyValue *values, gboolean is_x,
                          Axis *axis) {
  const gsize count = is_x ? values->columns : values->rows;
  g_autoptr(HyValue) known = given ? hy_eval_known(ev, given, _("the points of a table")) : NULL;
  if (given && !known)
    return FALSE;
  const gboolean is_grid = known && !hy_is_vector(known);
  if (count < 2 || (known && (is_grid ? !hy_same_size(known, values) || !is_mesh(known, is_x)
                                      : hy_value_count(known) != count)))
    return hy_eval_fail(ev,
                        _("'interp2' needs a table of at least 2×2, with an x for each column and a y for "
                          "each row, as vectors or from meshgrid"));
  const gsize stride = is_grid && is_x ? values->rows : 1;
  axis->is_reversed = known && known->elements[stride].number < known->elements[0].number;
  axis->points = hy_value_new_matrix(ev, count, 1);
  if (!axis->points)
    return FALSE;
  HyScalar *points = axis->points->elements;
  for (gsize i = 0; i < count; i++) {
    points[i] = known ? known->elements[(axis->is_reversed ? count - 1 - i : i) * stride] : hy_number(i + 1);
    if (!isfinite(points[i].number) || (i > 0 && points[i].number <= points[i - 1].number))
      return hy_eval_fail(
          ev, _("the points given to 'interp2' must be finite, and must rise or fall throughout"));
  }
  axis->table = (Table){ev, &points->number, count};
  set_ends(&axis->table.x0, &axis->table.x1, points, count);
  return TRUE;
}

typedef struct {
  HyScalar piece, share, is_inside;
} Cell;

static Cell find_cell(Table *table, HyScalar key) {
  HyEvaluator *ev = table->ev;
  const HyScalar piece = find_piece(table, key);
  const HyScalar x0 = hy_lookup(ev, &table->x0, piece), x1 = hy_lookup(ev, &table->x1, piece);
  return (Cell){piece, hy_divide(ev, hy_subtract(ev, key, x0), hy_subtract(ev, x1, x0)),
                hy_binary(ev, HY_OP_AND, hy_binary(ev, HY_OP_GE, key, hy_number(table->x[0])),
                          hy_binary(ev, HY_OP_LE, key, hy_number(table->x[table->count - 1])))};
}

static HyScalar blend(HyEvaluator *ev, Method method, HyScalar share, HyScalar first, HyScalar second) {
  if (method == NEAREST)
    return hy_select(ev, hy_binary(ev, HY_OP_GE, share, hy_number(0.5)), second, first);
  return hy_add(ev, first, hy_multiply(ev, share, hy_subtract(ev, second, first)));
}

static HyScalar interpolate_in_cell(HyEvaluator *ev, Method method, HyTable *values, gsize rows, Cell x,
                                    Cell y) {
  HyScalar sides[2];
  for (int side = 0; side < 2; side++) {
    const HyScalar column = hy_add(ev, x.piece, hy_number(side - 1));
    const HyScalar index = hy_add(ev, hy_multiply(ev, column, hy_number(rows)), y.piece);
    sides[side] = blend(ev, method, y.share, hy_lookup(ev, values, index),
                        hy_lookup(ev, values, hy_add(ev, index, hy_number(1))));
  }
  return blend(ev, method, x.share, sides[0], sides[1]);
}

static gboolean run_interp2(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const gboolean has_axes = call->n_arguments >= 5 && !hy_value_is_text(call->arguments[3]);
  const guint first = has_axes ? 2 : 0;
  const HyValue *given = call->arguments[first], *xs = call->arguments[first + 1],
                *ys = call->arguments[first + 2];
  const Method method = hy_is_word(call, first + 3, "nearest") ? NEAREST : LINEAR;
  HyScalar outside = hy_number(NAN);
  g_auto(Axis) x = {0}, y = {0};
  if (call->n_arguments > first + 5 ||
      (call->n_arguments > first + 3 && method == LINEAR && !hy_is_word(call, first + 3, "linear")) ||
      (call->n_arguments > first + 4 && hy_value_is_text(call->arguments[first + 4])))
    return hy_refuse_form(call);
  if ((call->n_arguments > first + 4 && !hy_scalar_argument(call, first + 4, &outside)) ||
      !read_axis(ev, has_axes ? call->arguments[0] : NULL, given, TRUE, &x) ||
      !read_axis(ev, has_axes ? call->arguments[1] : NULL, given, FALSE, &y))
    return FALSE;

  /* A row and a column ask for all their pairs. */
  const gboolean is_mesh_query = !hy_same_size(xs, ys) && hy_is_vector(xs) && hy_is_vector(ys) &&
                                 !hy_value_is_scalar(xs) && !hy_value_is_scalar(ys) &&
                                 (xs->rows == 1) != (ys->rows == 1);
  const HyValue *shape = hy_value_is_scalar(xs) ? ys : xs;
  if (!is_mesh_query && !hy_value_is_scalar(ys) && !hy_same_size(shape, ys))
    return hy_refuse_sizes(ev, "interp2", xs, ys);
  const gsize rows = is_mesh_query ? hy_value_count(ys) : shape->rows;
  const gsize columns = is_mesh_query ? hy_value_count(xs) : shape->columns;
  g_autoptr(HyValue) sorted =
      hy_eval_spend(ev, 48.0 * rows * columns) ? hy_value_new_matrix(ev, given->rows, given->columns) : NULL;
  HyValue *result = sorted ? hy_value_new_matrix(ev, rows, columns) : NULL;
  if (!result)
    return FALSE;
  for (gsize row = 0; row < given->rows; row++)
    for (gsize column = 0; column < given->columns; column++)
      HY_AT(sorted, row, column) = HY_AT(given, y.is_reversed ? given->rows - 1 - row : row,
                                         x.is_reversed ? given->columns - 1 - column : column);
  HyTable values = {sorted->elements, hy_value_count(sorted), hy_number(NAN)};
  for (gsize i = 0; i < rows * columns; i++) {
    const Cell across = find_cell(&x.table, xs->elements[is_mesh_query ? i / rows : i % hy_value_count(xs)]);
    const Cell down = find_cell(&y.table, ys->elements[i % hy_value_count(ys)]);
    result->elements[i] =
        hy_select(ev, hy_binary(ev, HY_OP_AND, across.is_inside, down.is_inside),
                  interpolate_in_cell(ev, method, &values, given->rows, across, down), outside);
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
    {"interp2", run_interp2, 3, 7, 1, 0, 0, "xs, ys, table, x, y, 'linear', outside",
     N_("Interpolation in a table of two variables")},
    {NULL},
};
