/* Interpolation in a table of one variable or two. */
#include "eval/builtins/hy-arguments.h"
#include "eval/builtins/hy-linear-algebra.h"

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

static HyScalar interpolate(Table *table, HyScalar key) {
  HyEvaluator *ev = table->ev;
  const Cell cell = find_cell(table, key);
  HyScalar y0 = hy_lookup(ev, &table->y0, cell.piece), y1 = hy_lookup(ev, &table->y1, cell.piece), value;
  if (table->method == PREVIOUS)
    value = hy_select(ev, hy_binary(ev, HY_OP_GE, key, hy_number(table->x[table->count - 1])), y1, y0);
  else if (table->method == NEXT)
    value = hy_select(ev, hy_binary(ev, HY_OP_GT, key, hy_lookup(ev, &table->x0, cell.piece)), y1, y0);
  else
    value = blend(ev, table->method, cell.share, y0, y1);
  return table->extrapolates ? value : hy_select(ev, cell.is_inside, value, table->outside);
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

const HyBuiltin hy_interpolation_builtins[] = {
    {"interp1", run_interp1, 3, 5, 1, 0, 0, "xs, ys, x, 'linear', 'extrap'", N_("Interpolation in a table")},
    {"interp2", run_interp2, 3, 7, 1, 0, 0, "xs, ys, table, x, y, 'linear', outside",
     N_("Interpolation in a table of two variables")},
    {NULL},
};
