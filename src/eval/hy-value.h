/* The values that statements work on. They are counted, and may be read from many threads. Whoever makes one
 * fills it in; once it is shared it never changes. */
#pragma once

#include "eval/hy-scalar.h"
#include "syntax/hy-diagnostic.h"

#define HY_MAX_ELEMENTS (16u * 1000 * 1000)

typedef enum {
  HY_VALUE_MATRIX, /* numbers, truth values or text */
  HY_VALUE_CELL,
  HY_VALUE_STRUCT, /* one struct, or an array of them */
  HY_VALUE_FUNCTION,
  HY_VALUE_OBJECT,
  /* These two reach a built-in function only by HY_TAKES_UNKNOWN, or inside a cell or a struct. */
  HY_VALUE_UNKNOWN, /* it could not be computed, and whatever needs it fails for the same reason */
  HY_VALUE_EITHER,  /* one of two values of different shapes, as the state decides */
} HyValueKind;

/* The types of a matrix: MATLAB's class, and for an integer class its bits and whether it has a sign. */
/* clang-format off */
#define HY_MATRIX_TYPES(X) \
  X(DOUBLE,  "double",  0,  FALSE) \
  X(LOGICAL, "logical", 0,  FALSE) /* every element is 0 or 1 */ \
  /* Whole numbers within the class's range, kept as doubles */ \
  X(INT8,    "int8",    8,  TRUE) \
  X(UINT8,   "uint8",   8,  FALSE) \
  X(INT16,   "int16",   16, TRUE) \
  X(UINT16,  "uint16",  16, FALSE) \
  X(INT32,   "int32",   32, TRUE) \
  X(UINT32,  "uint32",  32, FALSE) \
  X(INT64,   "int64",   64, TRUE) \
  X(UINT64,  "uint64",  64, FALSE) \
  /* Code points; a STRING is one row of them, written in double quotes */ \
  X(CHAR,    "char",    0,  FALSE) \
  X(STRING,  "string",  0,  FALSE)
/* clang-format on */

typedef enum {
#define HY_ROW(name, class_name, bits, is_signed) HY_TYPE_##name,
  HY_MATRIX_TYPES(HY_ROW)
#undef HY_ROW
} HyType;

typedef struct {
  const char *class_name;
  int bits;
  gboolean is_signed;
} HyTypeProperties;

extern const HyTypeProperties hy_type_properties[];

static inline gboolean hy_type_is_integer(HyType type) {
  return hy_type_properties[type].bits > 0;
}

static inline gboolean hy_type_is_text(HyType type) {
  return type == HY_TYPE_CHAR || type == HY_TYPE_STRING;
}

typedef struct HyValue HyValue;

struct HyValue {
  HyValueKind kind;
  HyType type;
  guint rows, columns;
  guint pages; /* the third dimension: 1 but in arrays such as A(:, :, k) */
  /* Of a value that only some branches assign: 1 where its variable does not exist. Else HY_NODE_ZERO. */
  HyNode absence;
  union {
    struct {              /* MATRIX */
      HyScalar *elements; /* column by column */
      gsize version;      /* private */
      guint spare_rows;   /* private */
    };
    struct {           /* CELL and STRUCT */
      HyValue **items; /* owned; a struct's are items[element * n_fields + field] */
      char **fields;
      guint n_fields;
      gboolean holds_spare_rows; /* private */
    };
    struct HyClosure *closure; /* FUNCTION */
    struct HyObject *object;   /* OBJECT */
    struct HyReason *reason;   /* UNKNOWN */
    struct {                   /* EITHER */
      HyScalar condition;
      HyValue *if_true, *if_false;
    };
  };

  /* Private */
  int references;
  guint nesting;
  gsize capacity, charge;
  struct HyLedger *ledger;
  union {
    HyScalar only_element;
    GHashTable *field_numbers; /* of a struct with many fields: name → index, from 1 */
  };
};

HyValue *hy_value_ref(const HyValue *value);
/* Takes NULL too. */
void hy_value_unref(HyValue *value);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyValue, hy_value_unref)

static inline HyValue *hy_value_ref_if_any(const HyValue *value) {
  return value != NULL ? hy_value_ref(value) : NULL;
}

/* These cannot fail. */
HyValue *hy_value_new_scalar(HyEvaluator *ev, HyScalar a);
HyValue *hy_value_new_number(HyEvaluator *ev, double number);
HyValue *hy_value_new_logical(HyEvaluator *ev, HyScalar zero_or_one);
HyValue *hy_value_new_text(HyEvaluator *ev, const char *utf8);
/* One struct, with no fields. */
HyValue *hy_value_new_struct(HyEvaluator *ev);

/* These fail the evaluator, and return NULL, past a limit. A matrix starts as zeros of HY_TYPE_DOUBLE. */
HyValue *hy_value_new_matrix(HyEvaluator *ev, gsize rows, gsize columns);
HyValue *hy_value_new_array(HyEvaluator *ev, gsize rows, gsize columns, gsize pages);
HyValue *hy_value_from_numbers(HyEvaluator *ev, gsize rows, gsize columns, const double *by_column);
HyValue *hy_value_from_nodes(HyEvaluator *ev, gsize rows, gsize columns, const HyNode *by_column);
/* Its items start as []. */
HyValue *hy_value_new_cell(HyEvaluator *ev, gsize rows, gsize columns);
HyValue *hy_value_new_struct_array(HyEvaluator *ev, gsize rows, gsize columns);
/* Of the same kind, type and fields, filled with zeros or []. */
HyValue *hy_value_new_like(HyEvaluator *ev, const HyValue *model, gsize rows, gsize columns, gsize pages);
/* A copy to change, of a matrix, a cell or a struct. */
HyValue *hy_value_copy(HyEvaluator *ev, const HyValue *value);

/* Both take `item`. A new field is [] in the other elements. */
void hy_value_set_item(HyValue *cell, gsize index, HyValue *item);
void hy_value_set_field(HyEvaluator *ev, HyValue *structure, gsize element, const char *name, HyValue *item);
/* The first field of a struct that `ss` makes. As in MATLAB, the others answer to any letter case. */
#define HY_STATE_SPACE_FIELD "(ss)"
gboolean hy_value_is_state_space(const HyValue *value);
/* -1 if there is no such field. */
int hy_value_field_index(const HyValue *structure, const char *name);
/* Borrowed; NULL if there is no such field. */
HyValue *hy_value_field(const HyValue *structure, gsize element, const char *name);

static inline gsize hy_value_count(const HyValue *value) {
  return (gsize)value->rows * value->columns * value->pages;
}

static inline gboolean hy_value_is_array(const HyValue *value) {
  return value->kind == HY_VALUE_MATRIX || value->kind == HY_VALUE_CELL || value->kind == HY_VALUE_STRUCT;
}

static inline gboolean hy_value_is_scalar(const HyValue *value) {
  return value->kind == HY_VALUE_MATRIX && hy_value_count(value) == 1;
}

static inline gboolean hy_same_size(const HyValue *a, const HyValue *b) {
  return a->rows == b->rows && a->columns == b->columns && a->pages == b->pages;
}

static inline gboolean hy_value_is_text(const HyValue *value) {
  return value->kind == HY_VALUE_MATRIX && hy_type_is_text(value->type);
}

static inline gboolean hy_value_is_numeric(const HyValue *value) {
  return value->kind == HY_VALUE_MATRIX && !hy_type_is_text(value->type);
}

/* The elements of a matrix if all are plain numbers, else NULL. Borrowed. */
const double *hy_value_numbers(const HyValue *value);
/* UTF-8, or NULL if it is not text that is known. The caller frees it. */
char *hy_value_text(const HyValue *value);
/* A node for each element of a matrix. The caller frees the array. */
HyNode *hy_value_nodes(HyEvaluator *ev, const HyValue *matrix);
/* What the elements of a matrix are computed from. */
HyUses hy_value_uses(const HyEvaluator *ev, const HyValue *matrix);
/* For messages: "a 2×3 matrix", "text", "a cell array". The caller frees it. */
char *hy_value_describe(const HyValue *value);
/* As MATLAB's `class` has it. Borrowed. */
const char *hy_value_class_name(const HyValue *value);

/* A fault of the graph that stands for this error, and the error behind a fault's number, with its place and
 * its message apart. That is borrowed, and NULL for a fault that was made otherwise. */
HyNode hy_fault_node(HyGraph *graph, const HyDiagnostic *diagnostic);
const HyDiagnostic *hy_fault_diagnostic(const HyGraph *graph, guint number);

/* Of matrices, cells or structs, along dimension 1, 2 or 3, as brackets do it. NULL on failure. */
HyValue *hy_value_concatenate(HyEvaluator *ev, guint dimension, HyValue *const *parts, guint count);
HyValue *hy_value_transpose(HyEvaluator *ev, const HyValue *value);
