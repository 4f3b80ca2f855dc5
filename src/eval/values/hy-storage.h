/* How values lie in memory, and how one that is not shared is changed. */
#pragma once

#include "eval/hy-value.h"

#define HY_MAX_VALUE_NESTING 1000
/* A shorter one is as quickly copied as changed in place. */
#define HY_LONG_ARRAY 32

struct HyLedger *hy_ledger_new(void);
void hy_ledger_release(struct HyLedger *ledger, gsize bytes);
gsize hy_ledger_bytes(struct HyLedger *ledger);
HyValue *hy_value_new_bare(HyEvaluator *ev, HyValueKind kind);
HyValue *hy_value_new_empty(HyEvaluator *ev);
void hy_value_copy_element(HyEvaluator *ev, HyValue *to, gsize to_index, const HyValue *from,
                           gsize from_index);
/* Copies `part` into `whole`, so far along the axis, which is 0, 1 or 2. */
void hy_value_paste(HyEvaluator *ev, HyValue *whole, const HyValue *part, guint axis, gsize offset);
/* To be called before a value is changed. From then on its variable exists. */
gboolean hy_value_make_unique(HyEvaluator *ev, HyValue **place);
/* Keeps each element at its row, column and page. `*place` must be unique. */
gboolean hy_value_grow(HyEvaluator *ev, HyValue **place, gsize rows, gsize columns, gsize pages);
void hy_value_hold(HyValue *container, const HyValue *item);
/* A number that no other matrix has, nor this one once it has changed. */
gsize hy_value_version(const HyValue *matrix);
/* Makes room for so many elements in an array. */
void hy_value_reserve(HyEvaluator *ev, HyValue *value, gsize capacity);

/* Whether its one owner may change it. */
static inline gboolean hy_value_is_unique(const HyValue *value) {
  return g_atomic_int_get(&value->references) == 1;
}

static inline gboolean hy_value_is_nothing(const HyValue *value) {
  return value == NULL || (value->kind == HY_VALUE_MATRIX && value->rows == 0 && value->columns == 0);
}

/* hy-spare-rows.c */
/* Takes any value, and NULL. */
void hy_value_pack(const HyValue *value);

/* Itself, or anywhere within. */
static inline gboolean hy_value_has_spare_rows(const HyValue *value) {
  if (value->kind == HY_VALUE_MATRIX)
    return value->spare_rows > 0;
  return (value->kind == HY_VALUE_CELL || value->kind == HY_VALUE_STRUCT) && value->holds_spare_rows;
}

/* From one column to the next. */
static inline gsize hy_value_stride(const HyValue *array) {
  return (gsize)array->rows + (array->kind == HY_VALUE_MATRIX ? array->spare_rows : 0);
}

/* hy-scalar.c */
/* The caller frees the array. */
HyNode *hy_to_nodes(HyEvaluator *ev, const HyScalar *values, gsize count);
