/* Functions that move elements about without computing with them. */
#include "eval/builtins/hy-arguments.h"
#include "eval/builtins/hy-array.h"

/* Where along each dimension of the source an index of the result reads. */
typedef struct {
  gsize size[3];
  gssize shift[3];
  gsize hold[3]; /* how often each element is repeated; 0 means once */
  gboolean is_reversed[3];
} Layout;

static Layout layout_of(const HyValue *a) {
  return (Layout){{a->rows, a->columns, a->pages}};
}

static HyValue *lay_out(HyEvaluator *ev, const HyValue *a, const Layout *layout) {
  HyValue *result = hy_new_like(ev, a, layout->size[0], layout->size[1], layout->size[2]);
  for (gsize i = 0; result && i < hy_value_count(result); i++) {
    gsize rest = i, source = 0, stride = 1;
    for (guint d = 0; d < 3; d++) {
      gssize extent = hy_size_along(a, d + 1), place = rest % layout->size[d] / MAX(layout->hold[d], 1);
      place = ((place - layout->shift[d]) % extent + extent) % extent;
      source += stride * (layout->is_reversed[d] ? extent - 1 - place : place);
      stride *= extent;
      rest /= layout->size[d];
    }
    hy_move(result, i, a, source);
  }
  return result;
}

static gboolean run_repmat(HyCall *call) {
  Layout layout = {0};
  if (!hy_size_arguments(call, 1, layout.size))
    return FALSE;
  for (guint d = 0; d < 3; d++)
    layout.size[d] *= hy_size_along(call->arguments[0], d + 1);
  return hy_give(call, lay_out(call->ev, call->arguments[0], &layout));
}

static gboolean run_repelem(HyCall *call) {
  const HyValue *a = call->arguments[0];
  Layout layout = layout_of(a);
  if (!hy_value_is_scalar(call->arguments[1]) || (call->n_arguments == 2 && !hy_is_vector(a)))
    return hy_refuse_form(call);
  if (!hy_size_arguments(call, 1, layout.hold))
    return FALSE;
  if (call->n_arguments == 2)
    layout.hold[a->rows == 1 ? 0 : 1] = 1;
  for (guint d = 0; d < 3; d++)
    layout.size[d] *= layout.hold[d];
  return hy_give(call, lay_out(call->ev, a, &layout));
}

static gboolean run_flip(HyCall *call) {
  guint dimension = call->builtin->variant;
  if (dimension == 0 && !hy_dimension_argument(call, 1, &dimension))
    return FALSE;
  Layout layout = layout_of(call->arguments[0]);
  if (dimension <= 3)
    layout.is_reversed[dimension - 1] = TRUE;
  return hy_give(call, lay_out(call->ev, call->arguments[0], &layout));
}

static gboolean run_rot90(HyCall *call) {
  gssize turns = 1;
  if (!hy_whole_argument(call, 1, _("a count"), &turns))
    return FALSE;
  turns = (turns % 4 + 4) % 4;
  const HyValue *a = call->arguments[0];
  g_autoptr(HyValue) source = turns % 2 ? hy_value_transpose(call->ev, a) : hy_value_ref(a);
  if (!source)
    return FALSE;
  Layout layout = layout_of(source);
  layout.is_reversed[0] = turns == 1 || turns == 2;
  layout.is_reversed[1] = turns >= 2;
  return hy_give(call, lay_out(call->ev, source, &layout));
}

/* A shift that the state decides is a lookup, so it needs no cases. */
static gboolean shift_vector(HyCall *call, HyScalar shift) {
  HyEvaluator *ev = call->ev;
  const HyValue *a = call->arguments[0];
  gsize count = hy_value_count(a);
  HyValue *result = hy_eval_spend(ev, (double)count) ? hy_new_like(ev, a, a->rows, a->columns, 1) : NULL;
  HyTable table = {a->elements, count, hy_fault(ev, _("'circshift' needs a whole number as its shift"))};
  for (gsize i = 0; result && i < count; i++) {
    HyScalar place = hy_binary(ev, HY_OP_MOD, hy_subtract(ev, hy_number(i), shift), hy_number(count));
    result->elements[i] = hy_lookup(ev, &table, hy_add(ev, place, hy_number(1)));
  }
  return hy_give(call, result);
}

static gboolean run_circshift(HyCall *call) {
  const HyValue *a = call->arguments[0], *shifts = call->arguments[1];
  guint first;
  if (!hy_require_kind(call, 1, HY_VALUE_MATRIX) || !hy_dimension_argument(call, 2, &first))
    return FALSE;
  if (!hy_value_is_scalar(shifts))
    first = 1;
  else if (!hy_is_number(shifts->elements[0]) && a->kind == HY_VALUE_MATRIX && hy_is_vector(a) &&
           first == hy_first_dimension(a))
    return shift_vector(call, shifts->elements[0]);
  Layout layout = layout_of(a);
  for (gsize i = 0; i < hy_value_count(shifts) && first + i <= 3; i++)
    if (!hy_whole_number(call, shifts->elements[i], _("a count"), &layout.shift[first + i - 1]))
      return FALSE;
  return hy_give(call, lay_out(call->ev, a, &layout));
}

static gboolean run_reshape(HyCall *call) {
  const HyValue *a = call->arguments[0];
  gsize size[3];
  if (!hy_size_arguments(call, 1, size))
    return FALSE;
  for (guint d = 0; d < 3 && d + 1 < call->n_arguments; d++) {
    gsize others = size[(d + 1) % 3] * size[(d + 2) % 3];
    if (!hy_is_given(call, d + 1) && others > 0)
      size[d] = hy_value_count(a) / others;
  }
  if ((double)size[0] * size[1] * size[2] != hy_value_count(a)) {
    g_autofree char *description = hy_value_describe(a);
    return hy_eval_fail(call->ev, _("'reshape' must keep the number of elements, but %s does not fill %u×%u"),
                        description, (guint)size[0], (guint)(size[1] * size[2]));
  }
  return hy_give(call, hy_reshape(call->ev, a, size[0], size[1], size[2]));
}

static gboolean run_squeeze(HyCall *call) {
  const HyValue *a = call->arguments[0];
  if (a->pages == 1 || (a->rows != 1 && a->columns != 1))
    return hy_give(call, hy_value_ref(a));
  gsize rest = (gsize)a->rows * a->columns;
  return hy_give(call, rest == 1 ? hy_as_column(call->ev, a) : hy_reshape(call->ev, a, rest, a->pages, 1));
}

static gboolean run_permute(HyCall *call) {
  const HyValue *a = call->arguments[0], *wanted = call->arguments[1];
  gssize order[3] = {1, 2, 3};
  gsize count = hy_value_count(wanted);
  for (gsize i = 0; i < MIN(count, 3); i++)
    if (!hy_whole_number(call, wanted->elements[i], _("a dimension"), &order[i]))
      return FALSE;
  guint seen = 0;
  for (guint d = 0; d < 3; d++)
    seen |= 1u << CLAMP(order[d], 0, 4);
  if (count < 2 || count > 3 || seen != 0xE)
    return hy_refuse_argument(call, 1, _("the dimensions 1, 2 and 3 in some order"));
  const gsize strides[] = {0, 1, a->rows, (gsize)a->rows * a->columns};
  HyValue *result = hy_new_like(call->ev, a, hy_size_along(a, order[0]), hy_size_along(a, order[1]),
                                hy_size_along(a, order[2]));
  for (gsize i = 0; result && i < hy_value_count(result); i++) {
    gsize row = i % result->rows, column = i / result->rows % result->columns;
    gsize page = i / result->rows / result->columns;
    hy_move(result, i, a, row * strides[order[0]] + column * strides[order[1]] + page * strides[order[2]]);
  }
  return hy_give(call, result);
}

static gboolean run_cat(HyCall *call) {
  guint dimension = call->builtin->variant, first = dimension == 0;
  if (dimension == 0 && !hy_dimension_argument(call, 0, &dimension))
    return FALSE;
  if (dimension > 3)
    return hy_eval_unsupported(call->ev, _("arrays of more than three dimensions are not supported"));
  /* With no arguments there is no array to count from. */
  HyValue *const *parts = first > 0 ? call->arguments + first : call->arguments;
  return hy_give(call, hy_value_concatenate(call->ev, dimension, parts, call->n_arguments - first));
}

static gboolean run_diag(HyCall *call) {
  const HyValue *a = call->arguments[0];
  gssize offset = 0;
  if (!hy_whole_argument(call, 1, _("a count"), &offset))
    return FALSE;
  if (hy_is_vector(a) || (a->rows == 0 && a->columns == 0))
    return hy_give(call, hy_diagonal(call->ev, a, offset));
  gssize row = MAX(-offset, 0), column = MAX(offset, 0);
  gssize count = MIN((gssize)a->rows - row, (gssize)a->columns - column);
  HyValue *diagonal = hy_new_like(call->ev, a, MAX(count, 0), 1, 1);
  for (gssize i = 0; diagonal && i < count; i++)
    hy_move(diagonal, i, a, (column + i) * a->rows + row + i);
  return hy_give(call, diagonal);
}

static gboolean run_triangle(HyCall *call) {
  const HyValue *a = call->arguments[0];
  gssize offset = 0;
  if (!hy_whole_argument(call, 1, _("a count"), &offset))
    return FALSE;
  HyValue *result = hy_new_like(call->ev, a, a->rows, a->columns, 1);
  for (gssize i = 0; result && i < (gssize)hy_value_count(a); i++)
    if (call->builtin->variant * (i / a->rows - i % a->rows - offset) >= 0)
      hy_move(result, i, a, i);
  return hy_give(call, result);
}

static gboolean run_vec2mat(HyCall *call) {
  const HyValue *a = call->arguments[0];
  gssize columns = 0, count = hy_value_count(a);
  HyScalar padding = hy_number(0);
  if (!hy_whole_argument(call, 1, _("a size"), &columns) ||
      (call->n_arguments > 2 && !hy_scalar_argument(call, 2, &padding)))
    return FALSE;
  if (columns < 1)
    return hy_refuse_argument(call, 1, _("a positive number"));
  g_autoptr(HyValue) by_row = hy_value_transpose(call->ev, a);
  HyValue *result = by_row ? hy_value_new_matrix(call->ev, (count + columns - 1) / columns, columns) : NULL;
  for (gssize i = 0; result && i < (gssize)hy_value_count(result); i++)
    HY_AT(result, i / columns, i % columns) = i < count ? by_row->elements[i] : padding;
  return hy_give(call, result);
}

static gboolean rows_in_size(HyCall *call, int *rows) {
  gssize whole = 0;
  if (hy_value_count(call->arguments[0]) != 2)
    return hy_refuse_form(call);
  gboolean ok = hy_whole_number(call, call->arguments[0]->elements[0], _("a size"), &whole);
  *rows = whole;
  return ok;
}

static HyScalar linear_index(HyEvaluator *ev, HyScalar row, HyScalar column, int rows) {
  return hy_add(ev, row, hy_multiply(ev, hy_number(rows), hy_subtract(ev, column, hy_number(1))));
}

static gboolean run_sub2ind(HyCall *call) {
  int rows = 0;
  return rows_in_size(call, &rows) && hy_give(call, hy_zip(call->ev, "sub2ind", call->arguments[1],
                                                           call->arguments[2], linear_index, rows));
}

static HyScalar column_of(HyEvaluator *ev, HyScalar index, int rows) {
  return hy_unary(ev, HY_OP_CEIL, hy_divide(ev, index, hy_number(rows)));
}

static HyScalar row_of(HyEvaluator *ev, HyScalar index, int rows) {
  return hy_subtract(ev, index, linear_index(ev, hy_number(0), column_of(ev, index, rows), rows));
}

static gboolean run_ind2sub(HyCall *call) {
  int rows = 0;
  if (call->n_results < 2)
    return hy_give(call, hy_value_ref(call->arguments[1]));
  return rows_in_size(call, &rows) && hy_give(call, hy_map(call->ev, call->arguments[1], row_of, rows)) &&
         hy_give_at(call, 1, hy_map(call->ev, call->arguments[1], column_of, rows));
}

#define ANY HY_TAKES_ANYTHING

const HyBuiltin hy_rearranging_builtins[] = {
    {"reshape", run_reshape, 2, 4, 1, ANY, 0, "A, rows, columns", N_("The same elements in another shape")},
    {"repmat", run_repmat, 2, 4, 1, ANY, 0, "A, down, across", N_("Copies of a matrix, side by side")},
    {"repelem", run_repelem, 2, 4, 1, ANY, 0, "A, down, across", N_("Each element repeated")},
    {"squeeze", run_squeeze, 1, 1, 1, HY_TAKES_PAGES, 0, "A", N_("Without the dimensions of length 1")},
    {"permute", run_permute, 2, 2, 1, HY_TAKES_PAGES, 0, "A, order",
     N_("With the dimensions in another order")},
    {"cat", run_cat, 1, HY_ANY_NUMBER, 1, ANY, 0, "dim, A, B, …", N_("Arrays joined along a dimension")},
    {"vertcat", run_cat, 0, HY_ANY_NUMBER, 1, ANY, 1, "A, B, …", "[A; B; …]"},
    {"horzcat", run_cat, 0, HY_ANY_NUMBER, 1, ANY, 2, "A, B, …", "[A, B, …]"},
    {"flip", run_flip, 1, 2, 1, ANY, 0, "A, dim", N_("In reverse order")},
    {"flipud", run_flip, 1, 1, 1, ANY, 1, "A", "flip(A, 1)"},
    {"fliplr", run_flip, 1, 1, 1, ANY, 2, "A", "flip(A, 2)"},
    {"rot90", run_rot90, 1, 2, 1, 0, 0, "A, turns", N_("Turned a quarter anticlockwise")},
    {"circshift", run_circshift, 2, 3, 1, ANY, 0, "A, shift, dim", N_("Shifted round in a circle")},
    {"diag", run_diag, 1, 2, 1, 0, 0, "A, k", N_("A diagonal matrix, or a matrix's diagonal")},
    {"triu", run_triangle, 1, 2, 1, 0, 1, "A, k", N_("The upper triangle")},
    {"tril", run_triangle, 1, 2, 1, 0, -1, "A, k", N_("The lower triangle")},
    {"vec2mat", run_vec2mat, 2, 3, 1, 0, 0, "v, columns", N_("A matrix filled row by row")},
    {"sub2ind", run_sub2ind, 3, 3, 1, 0, 0, "size, row, column", N_("One index from a row and a column")},
    {"ind2sub", run_ind2sub, 2, 2, 2, 0, 0, "size, index", N_("A row and a column from one index")},
    {NULL},
};
