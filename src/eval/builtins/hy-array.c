#include "eval/builtins/hy-array.h"

#include "eval/builtins/hy-arguments.h"

HyScalar hy_add(HyEvaluator *ev, HyScalar a, HyScalar b) {
  return hy_is_zero(b) ? a : hy_is_zero(a) ? b : hy_binary(ev, HY_OP_ADD, a, b);
}

HyScalar hy_subtract(HyEvaluator *ev, HyScalar a, HyScalar b) {
  return hy_is_zero(b) ? a : hy_binary(ev, HY_OP_SUB, a, b);
}

HyScalar hy_multiply(HyEvaluator *ev, HyScalar a, HyScalar b) {
  if ((hy_is_zero(a) && !hy_is_number(b)) || (hy_is_zero(b) && !hy_is_number(a)))
    return hy_number(0);
  return hy_binary(ev, HY_OP_MUL, a, b);
}

HyScalar hy_divide(HyEvaluator *ev, HyScalar a, HyScalar b) {
  return hy_binary(ev, HY_OP_DIV, a, b);
}

HyScalar hy_sum(HyEvaluator *ev, const HyScalar *terms, gsize count) {
  HyScalar sum = hy_number(0);
  for (gsize i = 0; i < count; i++)
    sum = hy_add(ev, sum, terms[i]);
  return sum;
}

HyScalar hy_sum_of_products(HyEvaluator *ev, const HyScalar *a, const HyScalar *b, gsize count) {
  HyScalar sum = hy_number(0);
  for (gsize i = 0; i < count; i++)
    sum = hy_add(ev, sum, hy_multiply(ev, a[i], b[i]));
  return sum;
}

/* The length but for its sign, as a balanced tree of hypot. */
static HyScalar join_lengths(HyEvaluator *ev, const HyScalar *elements, gsize count) {
  if (count < 2)
    return count ? *elements : hy_number(0);
  HyScalar a = join_lengths(ev, elements, count / 2);
  HyScalar b = join_lengths(ev, elements + count / 2, count - count / 2);
  return hy_is_zero(a) ? b : hy_is_zero(b) ? a : hy_binary(ev, HY_OP_HYPOT, a, b);
}

HyScalar hy_length(HyEvaluator *ev, const HyScalar *elements, gsize count) {
  HyScalar length = join_lengths(ev, elements, count);
  gboolean is_hypot =
      !hy_is_number(length) && hy_graph_op(hy_eval_graph(ev), hy_to_node(ev, length)) == HY_OP_HYPOT;
  return is_hypot ? length : hy_unary(ev, HY_OP_ABS, length);
}

gsize hy_size_along(const HyValue *a, guint dimension) {
  return dimension == 1 ? a->rows : dimension == 2 ? a->columns : dimension == 3 ? a->pages : 1;
}

guint hy_first_dimension(const HyValue *a) {
  return a->rows != 1 ? 1 : a->columns != 1 ? 2 : a->pages != 1 ? 3 : 1;
}

HyValue *hy_new_like(HyEvaluator *ev, const HyValue *model, gsize rows, gsize columns, gsize pages) {
  if (!model)
    return NULL;
  if (model->kind == HY_VALUE_MATRIX ? model->type != HY_TYPE_STRING : hy_value_is_array(model) && pages == 1)
    return hy_value_new_like(ev, model, rows, columns, pages);
  g_autofree char *description = hy_value_describe(model);
  hy_eval_unsupported(ev, _("making such an array from %s is not supported"), description);
  return NULL;
}

void hy_move(HyValue *to, gsize to_index, const HyValue *from, gsize from_index) {
  if (from->kind == HY_VALUE_MATRIX) {
    to->elements[to_index] = from->elements[from_index];
    return;
  }
  gsize width = from->kind == HY_VALUE_CELL ? 1 : from->n_fields;
  for (gsize i = 0; i < width; i++)
    hy_value_set_item(to, to_index * width + i, hy_value_ref(from->items[from_index * width + i]));
}

HyValue *hy_reshape(HyEvaluator *ev, const HyValue *a, gsize rows, gsize columns, gsize pages) {
  HyValue *result = hy_new_like(ev, a, rows, columns, pages);
  for (gsize i = 0; result && i < hy_value_count(result); i++)
    hy_move(result, i, a, i);
  return result;
}

HyValue *hy_as_column(HyEvaluator *ev, const HyValue *a) {
  return a ? hy_reshape(ev, a, hy_value_count(a), 1, 1) : NULL;
}

HyValue *hy_block(HyEvaluator *ev, const HyValue *a, gsize row, gsize column, gsize rows, gsize columns) {
  HyValue *block = hy_new_like(ev, a, rows, columns, 1);
  for (gsize i = 0; block && i < rows * columns; i++)
    hy_move(block, i, a, (column + i / rows) * a->rows + row + i % rows);
  return block;
}

void hy_paste(HyValue *to, gsize row, gsize column, const HyValue *block) {
  for (gsize i = 0; i < hy_value_count(block); i++)
    hy_move(to, (column + i / block->rows) * to->rows + row + i % block->rows, block, i);
}

HyValue *hy_join(HyEvaluator *ev, guint dimension, const HyValue *a, const HyValue *b) {
  HyValue *const parts[] = {(HyValue *)a, (HyValue *)b};
  return a && b ? hy_value_concatenate(ev, dimension, parts, 2) : NULL;
}

HyValue *hy_from_scalars(HyEvaluator *ev, gsize rows, gsize columns, const HyScalar *scalars) {
  HyValue *matrix = hy_value_new_matrix(ev, rows, columns);
  for (gsize i = 0; matrix && i < rows * columns; i++)
    matrix->elements[i] = scalars[i];
  return matrix;
}

HyValue *hy_identity(HyEvaluator *ev, gsize rows, gsize columns) {
  HyValue *identity = hy_value_new_matrix(ev, rows, columns);
  for (gsize i = 0; identity && i < MIN(rows, columns); i++)
    HY_AT(identity, i, i) = hy_number(1);
  return identity;
}

HyValue *hy_diagonal(HyEvaluator *ev, const HyValue *vector, gssize offset) {
  gsize count = vector ? hy_value_count(vector) : 0, n = count + ABS(offset);
  HyValue *matrix = hy_new_like(ev, vector, n, n, 1);
  for (gsize i = 0; matrix && i < count; i++)
    hy_move(matrix, (i + MAX(offset, 0)) * n + i + MAX(-offset, 0), vector, i);
  return matrix;
}

HyValue *hy_with_type(HyValue *a, HyType type) {
  if (a)
    a->type = type;
  return a;
}

HyValue *hy_converted(HyEvaluator *ev, const HyValue *a, HyType type) {
  return a ? hy_with_type(hy_value_copy(ev, a), type) : NULL;
}

HyType hy_result_type(HyOp op) {
  return hy_op_has(op, HY_OP_GIVES_TRUTH) ? HY_TYPE_LOGICAL : HY_TYPE_DOUBLE;
}

HyValue *hy_map(HyEvaluator *ev, const HyValue *a, HyUnaryFunction function, int variant) {
  HyValue *result = a ? hy_value_new_array(ev, a->rows, a->columns, a->pages) : NULL;
  for (gsize i = 0, count = result ? hy_value_count(a) : 0; i < count; i++)
    result->elements[i] = function(ev, a->elements[i], variant);
  return result;
}

static const HyScalar *expanded_column(const HyValue *a, gsize column, gsize page) {
  return a->elements + ((a->pages == 1 ? 0 : page) * a->columns + (a->columns == 1 ? 0 : column)) * a->rows;
}

HyValue *hy_zip(HyEvaluator *ev, const char *name, const HyValue *a, const HyValue *b,
                HyBinaryFunction function, int variant) {
  if (!a || !b)
    return NULL;
  gsize size[3];
  for (guint d = 0; d < 3; d++) {
    gsize first = hy_size_along(a, d + 1), second = hy_size_along(b, d + 1);
    if (first != second && first != 1 && second != 1) {
      hy_refuse_sizes(ev, name, a, b);
      return NULL;
    }
    size[d] = first == 1 ? second : first;
  }
  HyValue *result = hy_value_new_array(ev, size[0], size[1], size[2]);
  if (!result || hy_value_count(result) == 0)
    return result;
  HyScalar *out = result->elements;
  for (gsize page = 0; page < size[2]; page++)
    for (gsize column = 0; column < size[1]; column++) {
      const HyScalar *left = expanded_column(a, column, page), *right = expanded_column(b, column, page);
      for (gsize row = 0; row < size[0]; row++)
        *out++ = function(ev, left[a->rows == 1 ? 0 : row], right[b->rows == 1 ? 0 : row], variant);
    }
  return result;
}

static HyScalar apply_unary(HyEvaluator *ev, HyScalar a, int op) {
  return hy_unary(ev, op, a);
}

static HyScalar apply_binary(HyEvaluator *ev, HyScalar a, HyScalar b, int op) {
  return hy_binary(ev, op, a, b);
}

HyValue *hy_map_op(HyEvaluator *ev, HyOp op, const HyValue *a) {
  return hy_with_type(hy_map(ev, a, apply_unary, op), hy_result_type(op));
}

HyValue *hy_zip_op(HyEvaluator *ev, const char *name, HyOp op, const HyValue *a, const HyValue *b) {
  return hy_with_type(hy_zip(ev, name, a, b, apply_binary, op), hy_result_type(op));
}

HyValue *hy_map_lanes(HyEvaluator *ev, const HyValue *a, guint dimension, gsize new_length,
                      void (*function)(const HyLane *lane), int variant) {
  if (!a)
    return NULL;
  if (dimension > 3 && new_length != 1) {
    hy_eval_unsupported(ev, _("arrays of more than three dimensions are not supported"));
    return NULL;
  }
  HyValue *result =
      hy_value_new_array(ev, dimension == 1 ? new_length : a->rows, dimension == 2 ? new_length : a->columns,
                         dimension == 3 ? new_length : a->pages);
  if (!result || hy_value_count(result) == 0)
    return result;
  gsize length = hy_size_along(a, dimension), stride = 1;
  for (guint d = 1; d < MIN(dimension, 4); d++)
    stride *= hy_size_along(a, d);
  g_autofree HyScalar *room = g_new0(HyScalar, length + new_length);
  HyLane lane = {ev, room, length, room + length, variant};
  for (gsize k = 0; k < hy_value_count(result) / new_length; k++) {
    gsize within = k % stride, before = k - within;
    for (gsize i = 0; i < length; i++)
      lane.in[i] = a->elements[before * length + i * stride + within];
    function(&lane);
    for (gsize i = 0; i < new_length; i++)
      result->elements[before * new_length + i * stride + within] = lane.out[i];
  }
  return result;
}
