/* Questions about a value's size and kind, and about the equality of whole values. */
#include "eval/builtins/hy-arguments.h"
#include "eval/builtins/hy-array.h"
#include "eval/builtins/hy-characters.h"
#include "eval/builtins/hy-complex.h"

/* As MATLAB has it: a text in double quotes is one element. */
static gsize extent(const HyValue *a, guint dimension) {
  /* A model has a row for each output and a column for each input, as its D has. */
  const HyValue *d = hy_value_is_state_space(a) && hy_value_count(a) == 1 ? hy_value_field(a, 0, "D") : NULL;
  if (d && d->kind == HY_VALUE_MATRIX)
    return hy_size_along(d, dimension);
  gboolean is_array = a->kind == HY_VALUE_CELL || a->kind == HY_VALUE_STRUCT ||
                      (a->kind == HY_VALUE_MATRIX && a->type != HY_TYPE_STRING);
  return is_array ? hy_size_along(a, dimension) : 1;
}

static gboolean give_extents(HyCall *call, const HyValue *dimensions) {
  g_autoptr(HyValue) row = hy_value_new_matrix(call->ev, 1, hy_value_count(dimensions));
  for (guint i = 0; row && i < row->columns; i++) {
    gssize dimension = 0;
    if (!hy_whole_number(call, dimensions->elements[i], _("a dimension"), &dimension))
      return FALSE;
    if (dimension < 1)
      return hy_refuse_argument(call, 1, _("a dimension from 1 up"));
    row->elements[i] = hy_number(extent(call->arguments[0], dimension));
  }
  if (row && call->n_results > 1 && call->n_results == row->columns) {
    for (guint i = 0; i < row->columns; i++)
      hy_give_at(call, i, hy_value_new_scalar(call->ev, row->elements[i]));
    return TRUE;
  }
  return hy_give(call, g_steal_pointer(&row));
}

static gboolean run_size(HyCall *call) {
  if (call->n_arguments == 2)
    return hy_require_kind(call, 1, HY_VALUE_MATRIX) && give_extents(call, call->arguments[1]);
  const HyValue *a = call->arguments[0];
  double size[3] = {extent(a, 1), extent(a, 2), extent(a, 3)};
  if (call->n_results <= 1)
    return hy_give(call, hy_value_from_numbers(call->ev, 1, size[2] == 1 ? 2 : 3, size));
  if (call->n_results == 2)
    size[1] *= size[2];
  for (guint i = 0; i < call->n_results; i++)
    hy_give_at(call, i, hy_value_new_number(call->ev, i < 3 ? size[i] : 1));
  return TRUE;
}

enum {
  ROWS = 1,
  COLUMNS,
  ELEMENTS,
  LENGTH,
  DIMENSIONS
};

static gsize measure(const HyValue *a, int which) {
  gsize rows = extent(a, 1), columns = extent(a, 2), pages = extent(a, 3), count = rows * columns * pages;
  switch (which) {
  case ELEMENTS:
    return count;
  case LENGTH:
    return count == 0 ? 0 : MAX(rows, MAX(columns, pages));
  case DIMENSIONS:
    return pages == 1 ? 2 : 3;
  default:
    return extent(a, which);
  }
}

static gboolean run_measure(HyCall *call) {
  return hy_give_scalar(call, hy_number(measure(call->arguments[0], call->builtin->variant)));
}

enum {
  EMPTY,
  SCALAR,
  VECTOR,
  ROW,
  COLUMN,
  MATRIX,
  NUMERIC,
  FLOATING,
  INTEGER,
  LOGICAL,
  CHARACTERS,
  STRING,
  CELL,
  STRUCT,
  FUNCTION
};

static gboolean run_is(HyCall *call) {
  const HyValue *a = call->arguments[0];
  gboolean is_flat = extent(a, 3) == 1, is_matrix = a->kind == HY_VALUE_MATRIX;
  gboolean is_row = is_flat && extent(a, 1) == 1, is_column = is_flat && extent(a, 2) == 1;
  const gboolean answers[] = {
      [EMPTY] = measure(a, ELEMENTS) == 0,
      [SCALAR] = is_row && is_column,
      [VECTOR] = is_row || is_column,
      [ROW] = is_row,
      [COLUMN] = is_column,
      [MATRIX] = is_flat,
      [NUMERIC] = is_matrix && (a->type == HY_TYPE_DOUBLE || hy_type_is_integer(a->type)),
      [FLOATING] = is_matrix && a->type == HY_TYPE_DOUBLE,
      [INTEGER] = is_matrix && hy_type_is_integer(a->type),
      [LOGICAL] = is_matrix && a->type == HY_TYPE_LOGICAL,
      [CHARACTERS] = is_matrix && a->type == HY_TYPE_CHAR,
      [STRING] = is_matrix && a->type == HY_TYPE_STRING,
      [CELL] = a->kind == HY_VALUE_CELL,
      [STRUCT] = a->kind == HY_VALUE_STRUCT,
      [FUNCTION] = a->kind == HY_VALUE_FUNCTION,
  };
  return hy_give_truth(call, answers[call->builtin->variant]);
}

static HyScalar all_equal(HyEvaluator *ev, const HyValue *a, const HyValue *b) {
  g_autoptr(HyValue) each = hy_zip_complex(ev, "==", HY_OP_EQ, a, b);
  HyScalar equal = hy_number(1);
  for (gsize i = 0; each && i < hy_value_count(each); i++)
    equal = hy_binary(ev, HY_OP_AND, equal, each->elements[i]);
  return equal;
}

static gboolean run_isreal(HyCall *call) {
  const HyValue *a = call->arguments[0];
  if (a->kind != HY_VALUE_MATRIX || a->type == HY_TYPE_STRING)
    return hy_give_truth(call, FALSE);
  g_autoptr(HyValue) imaginary = hy_imaginary_part(call->ev, a);
  g_autoptr(HyValue) zero = hy_value_new_number(call->ev, 0);
  return hy_give(call, hy_value_new_logical(call->ev, all_equal(call->ev, imaginary, zero)));
}

static gboolean run_class(HyCall *call) {
  return hy_give(call, hy_value_new_text(call->ev, hy_value_class_name(call->arguments[0])));
}

static HyScalar equal_matrices(HyEvaluator *ev, const HyValue *a, const HyValue *b) {
  if (hy_value_is_text(a) && hy_value_is_text(b))
    return hy_same_text(ev, a, b);
  return hy_same_size(a, b) ? all_equal(ev, a, b) : hy_number(0);
}

/* Clears `*equal` where the two differ. */
static gboolean compare(HyEvaluator *ev, const HyValue *first, const HyValue *second, HyScalar *equal) {
  const HyValue *a = hy_eval_resolve(ev, first), *b = a ? hy_eval_resolve(ev, second) : NULL;
  if (!b || !hy_eval_spend(ev, 8.0 + measure(a, ELEMENTS)))
    return FALSE;
  if (a->kind == HY_VALUE_MATRIX && b->kind == HY_VALUE_MATRIX) {
    *equal = hy_binary(ev, HY_OP_AND, *equal, equal_matrices(ev, a, b));
    return TRUE;
  }
  gboolean is_struct = a->kind == HY_VALUE_STRUCT;
  if (a->kind == b->kind && !is_struct && a->kind != HY_VALUE_CELL)
    return a == b || hy_eval_unsupported(ev, _("comparing functions or objects is not supported"));
  if (a->kind != b->kind || !hy_same_size(a, b) || (is_struct && a->n_fields != b->n_fields))
    *equal = hy_number(0);
  gsize width = is_struct ? a->n_fields : 1;
  for (gsize i = 0; !hy_is_zero(*equal) && i < hy_value_count(a) * width; i++) {
    const HyValue *other = is_struct ? hy_value_field(b, i / width, a->fields[i % width]) : b->items[i];
    if (!other)
      *equal = hy_number(0);
    else if (!compare(ev, a->items[i], other, equal))
      return FALSE;
  }
  return TRUE;
}

static gboolean run_isequal(HyCall *call) {
  HyScalar equal = hy_number(1);
  for (guint i = 1; i < call->n_arguments; i++)
    if (!compare(call->ev, call->arguments[0], call->arguments[i], &equal))
      return FALSE;
  return hy_give(call, hy_value_new_logical(call->ev, equal));
}

static gboolean run_issymmetric(HyCall *call) {
  g_autoptr(HyValue) transposed = hy_value_transpose(call->ev, call->arguments[0]);
  return transposed && hy_give(call, hy_value_new_logical(
                                         call->ev, equal_matrices(call->ev, call->arguments[0], transposed)));
}

#define SHAPE (HY_TAKES_ANYTHING | HY_READS_SHAPE)
#define MEASURE(name, which, help)                                                                           \
  { name, run_measure, 1, 1, 1, SHAPE, which, "A", help }
#define IS_SHAPE(name, which)                                                                                \
  { name, run_is, 1, 1, 1, SHAPE, which, "A", N_("Whether it has that shape") }
#define IS_KIND(name, which)                                                                                 \
  { name, run_is, 1, 1, 1, SHAPE, which, "A", N_("Whether it is of that kind") }

const HyBuiltin hy_inquiry_builtins[] = {
    {"size", run_size, 1, 2, HY_ANY_NUMBER, SHAPE, 0, "A, dim", N_("Numbers of rows and columns")},
    MEASURE("numel", ELEMENTS, N_("Number of elements")),
    MEASURE("length", LENGTH, N_("Length of the longest dimension")),
    MEASURE("ndims", DIMENSIONS, N_("Number of dimensions")),
    MEASURE("height", ROWS, "size(A, 1)"),
    MEASURE("width", COLUMNS, "size(A, 2)"),
    {"isempty", run_is, 1, 1, 1, SHAPE, EMPTY, "A", N_("Whether it has no elements")},
    IS_SHAPE("isscalar", SCALAR),
    IS_SHAPE("isvector", VECTOR),
    IS_SHAPE("isrow", ROW),
    IS_SHAPE("iscolumn", COLUMN),
    IS_SHAPE("ismatrix", MATRIX),
    IS_KIND("isnumeric", NUMERIC),
    IS_KIND("isfloat", FLOATING),
    IS_KIND("isinteger", INTEGER),
    IS_KIND("islogical", LOGICAL),
    IS_KIND("ischar", CHARACTERS),
    IS_KIND("isstring", STRING),
    IS_KIND("iscell", CELL),
    IS_KIND("isstruct", STRUCT),
    IS_KIND("is_function_handle", FUNCTION),
    {"isreal", run_isreal, 1, 1, 1, HY_TAKES_ANYTHING, 0, "A", N_("Whether it is of that kind")},
    {"class", run_class, 1, 1, 1, SHAPE, 0, "A", N_("The name of its kind")},
    {"isequal", run_isequal, 2, HY_ANY_NUMBER, 1, HY_TAKES_ANYTHING, 0, "A, B",
     N_("Whether the values are equal")},
    {"issymmetric", run_issymmetric, 1, 1, 1, 0, 0, "A", "isequal(A, A')"},
    {NULL},
};
