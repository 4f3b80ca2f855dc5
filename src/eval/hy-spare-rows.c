/* A matrix is stored column by column, so a new row moves every element. One that a loop adds rows to keeps
 * room for more under each column. Only its variable knows it so: it is packed before anything else sees it,
 * but for a(i, j), a(i, j) = ..., a = [a; ...] and questions about its size. */
#include "hy-internal.h"

void hy_value_pack(const HyValue *value) {
  if (value == NULL || value->kind != HY_VALUE_MATRIX || value->spare_rows == 0)
    return;
  for (gsize column = 1; column < value->columns; column++)
    memmove(value->elements + column * value->rows, value->elements + column * hy_value_stride(value),
            value->rows * sizeof(HyScalar));
  ((HyValue *)value)->spare_rows = 0;
}

static void spread(HyEvaluator *ev, HyValue *matrix, gsize stride) {
  hy_value_pack(matrix);
  hy_value_reserve(ev, matrix, stride * matrix->columns);
  for (gsize column = matrix->columns; column-- > 1;)
    memmove(matrix->elements + column * stride, matrix->elements + column * matrix->rows,
            matrix->rows * sizeof(HyScalar));
  matrix->spare_rows = stride - matrix->rows;
  ev->work += hy_value_count(matrix);
}

gboolean hy_slot_grow(HyEvaluator *ev, HySlot *slot, gsize rows, gsize columns) {
  gsize old_rows = slot->value->rows, spare = old_rows / 4;
  if (columns != slot->value->columns || columns == 1 || rows > old_rows + spare ||
      rows * columns > HY_MAX_ELEMENTS) {
    hy_slot_prepare(ev, slot);
    return hy_value_make_unique(ev, &slot->value) && hy_value_grow(ev, &slot->value, rows, columns, 1);
  }
  hy_slot_log_value(ev, slot);
  if (!hy_value_make_unique(ev, &slot->value))
    return FALSE;
  HyValue *matrix = slot->value;
  if (rows > hy_value_stride(matrix))
    spread(ev, matrix, old_rows + spare);
  for (gsize column = 0; column < columns; column++)
    memset(matrix->elements + column * hy_value_stride(matrix) + old_rows, 0,
           (rows - old_rows) * sizeof(HyScalar));
  matrix->spare_rows -= rows - old_rows;
  matrix->rows = rows;
  ev->work += (rows - old_rows) * columns;
  return TRUE;
}
