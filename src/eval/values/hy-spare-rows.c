/* A matrix is stored column by column, so a new row moves every element. One that a loop adds rows to keeps
 * room for more under each column. Only its variable knows it so: it is packed before anything else sees it,
 * but for a(i, j), a(i, j) = ..., a = [a; ...] and questions about its size. The cells and structs around it
 * are marked, and packing them packs it. */
#include "eval/branches/hy-trail.h"
#include "eval/values/hy-storage.h"
#include "eval/variables/hy-place.h"
#include "eval/variables/hy-scope.h"

static gsize item_count(const HyValue *container) {
  return hy_value_count(container) * (container->kind == HY_VALUE_STRUCT ? container->n_fields : 1);
}

void hy_value_pack(const HyValue *value) {
  if (value == NULL || !hy_value_has_spare_rows(value))
    return;
  if (value->kind != HY_VALUE_MATRIX) {
    for (gsize i = 0; i < item_count(value); i++)
      hy_value_pack(value->items[i]);
    ((HyValue *)value)->holds_spare_rows = FALSE;
    return;
  }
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
  ev->budget.work += hy_value_count(matrix);
}

/* Packing will look at each of their items, and that is paid for here. */
static void mark_containers(HyEvaluator *ev, const HyPlace *place) {
  HyValue *container = place->slot->value;
  for (guint i = 0; i < place->depth; container = container->items[place->items[i++]]) {
    ev->budget.work += container->holds_spare_rows ? 0 : item_count(container);
    container->holds_spare_rows = TRUE;
  }
}

gboolean hy_place_grow(HyEvaluator *ev, const HyPlace *place, gsize rows, gsize columns) {
  hy_slot_log_value(ev, place->slot);
  HyValue **holder = hy_place_open(ev, place, &place->slot->value);
  if (holder == NULL)
    return FALSE;
  HyValue *matrix = *holder;
  gsize old_rows = matrix->rows, spare = old_rows / 4;
  if (matrix->kind != HY_VALUE_MATRIX || columns != matrix->columns || columns == 1 ||
      rows > old_rows + spare || rows * columns > HY_MAX_ELEMENTS) {
    hy_value_pack(matrix);
    return hy_value_grow(ev, holder, rows, columns, 1);
  }
  if (rows > hy_value_stride(matrix))
    spread(ev, matrix, old_rows + spare);
  mark_containers(ev, place);
  for (gsize column = 0; column < columns; column++)
    memset(matrix->elements + column * hy_value_stride(matrix) + old_rows, 0,
           (rows - old_rows) * sizeof(HyScalar));
  matrix->spare_rows -= rows - old_rows;
  matrix->rows = rows;
  ev->budget.work += (rows - old_rows) * columns;
  return TRUE;
}
