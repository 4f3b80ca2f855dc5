/* Building arrays from arrays. Each function returns a new value, or NULL once the evaluator has failed; and
 * it returns NULL when given NULL, so that a chain of calls needs one check at its end. */
#pragma once

#include "eval/builtins/hy-nan.h"
#include "eval/hy-call.h"

#define HY_AT(matrix, row, column) ((matrix)->elements[(gsize)(column) * (matrix)->rows + (row)])

static inline gboolean hy_is_zero(HyScalar a) {
  return a.number == 0;
}

/* Whether it changes during a flow. The solver then wants derivatives and bounds, which no routine has. */
static inline gboolean hy_varies(const HyEvaluator *ev, const HyValue *matrix) {
  return (hy_value_uses(ev, matrix) & (HY_USES_STATE | HY_USES_TIME)) != 0;
}

static inline gboolean hy_moves(const HyEvaluator *ev, HyScalar a) {
  return (hy_uses(ev, a) & (HY_USES_STATE | HY_USES_TIME)) != 0;
}

static inline gboolean hy_is_vector(const HyValue *a) {
  return (a->rows == 1 || a->columns == 1) && a->pages == 1;
}

/* Arithmetic that leaves out terms with a constant zero, so that a sparse matrix gives a small graph. */
HyScalar hy_add(HyEvaluator *ev, HyScalar a, HyScalar b);
HyScalar hy_subtract(HyEvaluator *ev, HyScalar a, HyScalar b);
HyScalar hy_multiply(HyEvaluator *ev, HyScalar a, HyScalar b);
HyScalar hy_divide(HyEvaluator *ev, HyScalar a, HyScalar b);
HyScalar hy_sum(HyEvaluator *ev, const HyScalar *terms, gsize count);
HyScalar hy_sum_of_products(HyEvaluator *ev, const HyScalar *a, const HyScalar *b, gsize count);
/* The Euclidean length, with no square that could under- or overflow. */
HyScalar hy_length(HyEvaluator *ev, const HyScalar *elements, gsize count);

/* Dimensions count from 1. */
gsize hy_size_along(const HyValue *a, guint dimension);
guint hy_first_dimension(const HyValue *a);

/* An array of the kind and type of `model`, to be filled from it by hy_move. */
HyValue *hy_new_like(HyEvaluator *ev, const HyValue *model, gsize rows, gsize columns, gsize pages);
void hy_move(HyValue *to, gsize to_index, const HyValue *from, gsize from_index);
HyValue *hy_reshape(HyEvaluator *ev, const HyValue *a, gsize rows, gsize columns, gsize pages);
HyValue *hy_as_column(HyEvaluator *ev, const HyValue *a);
HyValue *hy_block(HyEvaluator *ev, const HyValue *a, gsize row, gsize column, gsize rows, gsize columns);
void hy_paste(HyValue *to, gsize row, gsize column, const HyValue *block);
HyValue *hy_join(HyEvaluator *ev, guint dimension, const HyValue *a, const HyValue *b);
HyValue *hy_from_scalars(HyEvaluator *ev, gsize rows, gsize columns, const HyScalar *scalars);
HyValue *hy_identity(HyEvaluator *ev, gsize rows, gsize columns);
/* With the elements of `vector` on the diagonal that lies `offset` above the main one. */
HyValue *hy_diagonal(HyEvaluator *ev, const HyValue *vector, gssize offset);
/* Takes a value that is not yet shared, and returns it. */
HyValue *hy_with_type(HyValue *a, HyType type);
HyValue *hy_converted(HyEvaluator *ev, const HyValue *a, HyType type);
HyType hy_result_type(HyOp op);

typedef HyScalar (*HyUnaryFunction)(HyEvaluator *ev, HyScalar a, int variant);
typedef HyScalar (*HyBinaryFunction)(HyEvaluator *ev, HyScalar a, HyScalar b, int variant);

/* A zip expands its operands to a common size. `name` is for the error. */
HyValue *hy_map(HyEvaluator *ev, const HyValue *a, HyUnaryFunction function, int variant);
HyValue *hy_zip(HyEvaluator *ev, const char *name, const HyValue *a, const HyValue *b,
                HyBinaryFunction function, int variant);
HyValue *hy_map_op(HyEvaluator *ev, HyOp op, const HyValue *a);
HyValue *hy_zip_op(HyEvaluator *ev, const char *name, HyOp op, const HyValue *a, const HyValue *b);

/* One row, column or tube of an array, and room for what it becomes. */
typedef struct {
  HyEvaluator *ev;
  HyScalar *in; /* a copy, free to be changed */
  gsize length;
  HyScalar *out;
  int variant;
} HyLane;

/* Replaces each lane along `dimension` by one of `new_length` elements. */
HyValue *hy_map_lanes(HyEvaluator *ev, const HyValue *a, guint dimension, gsize new_length,
                      void (*function)(const HyLane *lane), int variant);
