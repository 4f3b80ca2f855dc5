/* Structs and cell arrays, and the functions that apply a function to each element. */
#include "eval/builtins/hy-arguments.h"
#include "eval/builtins/hy-array.h"

static gboolean run_cell(HyCall *call) {
  gsize size[3] = {0, 0, 1};
  if (call->n_arguments > 0 && !hy_size_arguments(call, 0, size))
    return FALSE;
  return size[2] == 1 ? hy_give(call, hy_value_new_cell(call->ev, size[0], size[1])) : hy_refuse_form(call);
}

/* An array with no elements has fields too. */
static void add_field(HyEvaluator *ev, HyValue *structure, const char *name) {
  hy_value_set_field(ev, structure, 0, name, hy_value_new_matrix(ev, 0, 0));
}

static gboolean run_struct(HyCall *call) {
  HyEvaluator *ev = call->ev;
  if (call->n_arguments == 1 && !hy_is_given(call, 0))
    return hy_give(call, hy_value_new_struct_array(ev, 0, 0));
  if (call->n_arguments % 2)
    return hy_refuse_form(call);
  /* Cell arrays among the values make an array of structs. */
  const HyValue *shape = NULL;
  for (guint i = 1; i < call->n_arguments; i += 2) {
    const HyValue *value = call->arguments[i];
    if (value->kind != HY_VALUE_CELL || hy_value_count(value) == 1)
      continue;
    if (shape && !hy_same_size(shape, value))
      return hy_refuse_sizes(ev, "struct", shape, value);
    shape = value;
  }
  g_autoptr(HyValue) result =
      hy_value_new_struct_array(ev, shape ? shape->rows : 1, shape ? shape->columns : 1);
  for (guint i = 0; result && i < call->n_arguments; i += 2) {
    g_autofree char *name = hy_text_argument(call, i);
    const HyValue *value = call->arguments[i + 1];
    if (!name)
      return FALSE;
    add_field(ev, result, name);
    for (gsize k = 0; k < hy_value_count(result); k++) {
      const HyValue *item =
          value->kind != HY_VALUE_CELL ? value : value->items[hy_value_count(value) == 1 ? 0 : k];
      hy_value_set_field(ev, result, k, name, hy_value_ref(item));
    }
  }
  return hy_give(call, g_steal_pointer(&result));
}

static gboolean has_field(const HyValue *structure, const HyValue *name) {
  g_autofree char *text = hy_value_is_text(name) ? hy_value_text(name) : NULL;
  return text && structure->kind == HY_VALUE_STRUCT && hy_value_field_index(structure, text) >= 0;
}

static gboolean run_isfield(HyCall *call) {
  const HyValue *names = call->arguments[1];
  if (names->kind != HY_VALUE_CELL)
    return hy_give_truth(call, has_field(call->arguments[0], names));
  HyValue *answers = hy_value_new_matrix(call->ev, names->rows, names->columns);
  for (gsize i = 0; answers && i < hy_value_count(names); i++)
    answers->elements[i] = hy_number(has_field(call->arguments[0], names->items[i]));
  return hy_give(call, hy_with_type(answers, HY_TYPE_LOGICAL));
}

static gboolean require_one_struct(HyCall *call) {
  return hy_require_kind(call, 0, HY_VALUE_STRUCT) &&
         (hy_value_count(call->arguments[0]) == 1 || hy_refuse_form(call));
}

static gboolean run_fields(HyCall *call) {
  const HyValue *structure = call->arguments[0];
  gboolean gives_values = call->builtin->variant;
  if (gives_values ? !require_one_struct(call) : !hy_require_kind(call, 0, HY_VALUE_STRUCT))
    return FALSE;
  HyValue *cell = hy_value_new_cell(call->ev, structure->n_fields, 1);
  for (guint i = 0; cell && i < structure->n_fields; i++)
    hy_value_set_item(cell, i,
                      gives_values ? hy_value_ref(structure->items[i])
                                   : hy_value_new_text(call->ev, structure->fields[i]));
  return hy_give(call, cell);
}

static char *existing_field(HyCall *call) {
  g_autofree char *name = hy_text_argument(call, 1);
  if (!name || has_field(call->arguments[0], call->arguments[1]))
    return g_steal_pointer(&name);
  hy_eval_fail(call->ev, _("the struct given to '%s' has no field '%s'"), call->builtin->name, name);
  return NULL;
}

static gboolean run_getfield(HyCall *call) {
  g_autofree char *name = require_one_struct(call) ? existing_field(call) : NULL;
  const HyValue *item = name ? hy_eval_resolve(call->ev, hy_value_field(call->arguments[0], 0, name)) : NULL;
  return item && hy_give(call, hy_value_ref(item));
}

static gboolean run_setfield(HyCall *call) {
  g_autofree char *name = require_one_struct(call) ? hy_text_argument(call, 1) : NULL;
  HyValue *copy = name ? hy_value_copy(call->ev, call->arguments[0]) : NULL;
  if (copy)
    hy_value_set_field(call->ev, copy, 0, name, hy_value_ref(call->arguments[2]));
  return hy_give(call, copy);
}

static gboolean run_rmfield(HyCall *call) {
  const HyValue *structure = call->arguments[0];
  g_autofree char *name = hy_require_kind(call, 0, HY_VALUE_STRUCT) ? existing_field(call) : NULL;
  HyValue *result = name ? hy_value_new_struct_array(call->ev, structure->rows, structure->columns) : NULL;
  for (guint i = 0; result && i < structure->n_fields; i++) {
    const char *field = structure->fields[i];
    if (g_str_equal(field, name))
      continue;
    add_field(call->ev, result, field);
    for (gsize k = 0; k < hy_value_count(result); k++)
      hy_value_set_field(call->ev, result, k, field, hy_value_ref(hy_value_field(structure, k, field)));
  }
  return hy_give(call, result);
}

static GPtrArray *new_value_list(void) {
  return g_ptr_array_new_with_free_func((GDestroyNotify)hy_value_unref);
}

static gboolean run_cell2mat(HyCall *call) {
  const HyValue *cell = call->arguments[0];
  if (!hy_require_kind(call, 0, HY_VALUE_CELL))
    return FALSE;
  g_autoptr(GPtrArray) rows = new_value_list();
  g_autofree HyValue **parts = g_new(HyValue *, cell->columns);
  for (gsize row = 0; cell->columns > 0 && row < cell->rows; row++) {
    for (gsize column = 0; column < cell->columns; column++) {
      parts[column] = hy_eval_resolve(call->ev, cell->items[column * cell->rows + row]);
      if (!parts[column])
        return FALSE;
    }
    HyValue *joined = hy_value_concatenate(call->ev, 2, parts, cell->columns);
    if (!joined)
      return FALSE;
    g_ptr_array_add(rows, joined);
  }
  return hy_give(call, hy_value_concatenate(call->ev, 1, (HyValue **)rows->pdata, rows->len));
}

static HyValue *element_of(HyEvaluator *ev, const HyValue *a, gsize index) {
  HyValue *element = hy_new_like(ev, a, 1, 1, 1);
  if (element)
    hy_move(element, 0, a, index);
  return element;
}

static gboolean run_num2cell(HyCall *call) {
  const HyValue *a = call->arguments[0];
  g_autoptr(HyValue) cell = hy_value_new_cell(call->ev, a->rows, a->columns);
  for (gsize i = 0; cell && i < hy_value_count(cell); i++) {
    HyValue *element = hy_eval_spend(call->ev, 8) ? element_of(call->ev, a, i) : NULL;
    if (!element)
      return FALSE;
    hy_value_set_item(cell, i, element);
  }
  return hy_give(call, g_steal_pointer(&cell));
}

static gboolean run_deal(HyCall *call) {
  if (call->n_arguments != 1 && call->n_arguments != MAX(call->n_results, 1))
    return hy_eval_fail(call->ev, _("'deal' needs one argument, or one for each result"));
  for (guint i = 0; i < MAX(call->n_results, 1); i++)
    hy_give_at(call, i, hy_value_ref(call->arguments[call->n_arguments == 1 ? 0 : i]));
  return TRUE;
}

static gboolean run_bsxfun(HyCall *call) {
  const HyValue *a = call->arguments[1], *b = call->arguments[2];
  return hy_require_kind(call, 1, HY_VALUE_MATRIX) && hy_require_kind(call, 2, HY_VALUE_MATRIX) &&
         hy_eval_call(call->ev, call->arguments[0], (HyValue *[]){(HyValue *)a, (HyValue *)b}, 2,
                      call->results, 1);
}

/* Stores the results of the call for one element of the arrays, which are the arguments from 1 on. */
static gboolean apply_at(HyCall *call, guint n_arrays, gsize index) {
  g_autoptr(GPtrArray) arguments = new_value_list();
  for (guint i = 1; i <= n_arrays; i++) {
    const HyValue *array = call->arguments[i];
    const HyValue *item = call->builtin->variant ? hy_eval_resolve(call->ev, array->items[index]) : NULL;
    HyValue *argument = item                     ? hy_value_ref(item)
                        : call->builtin->variant ? NULL
                                                 : element_of(call->ev, array, index);
    if (!argument)
      return FALSE;
    g_ptr_array_add(arguments, argument);
  }
  guint n_results = MAX(call->n_results, 1);
  g_autofree HyValue **results = g_new0(HyValue *, n_results);
  if (!hy_eval_call(call->ev, call->arguments[0], (HyValue **)arguments->pdata, n_arrays, results, n_results))
    return FALSE;
  for (guint i = 0; i < n_results; i++)
    hy_value_set_item(call->results[i], index, results[i]);
  return TRUE;
}

static HyValue *uniform_array(HyCall *call, const HyValue *cell) {
  g_autoptr(HyValue) array = hy_value_new_matrix(call->ev, cell->rows, cell->columns);
  for (gsize i = 0; array && i < hy_value_count(cell); i++) {
    const HyValue *item = hy_eval_resolve(call->ev, cell->items[i]);
    if (!item)
      return NULL;
    if (!hy_value_is_scalar(item)) {
      hy_eval_fail(call->ev, _("'%s' needs one number from each call; add 'UniformOutput', false"),
                   call->builtin->name);
      return NULL;
    }
    array->elements[i] = item->elements[0];
    array->type = i == 0 || item->type == array->type ? item->type : HY_TYPE_DOUBLE;
  }
  return g_steal_pointer(&array);
}

static gboolean run_each(HyCall *call) {
  guint n_arrays = call->n_arguments - 1;
  gssize is_uniform = TRUE;
  if (n_arrays >= 3 && (hy_is_word(call, n_arrays - 1, "UniformOutput") ||
                        hy_is_word(call, n_arrays - 1, "uni") || hy_is_word(call, n_arrays - 1, "un"))) {
    if (!hy_whole_argument(call, n_arrays, _("an option"), &is_uniform))
      return FALSE;
    n_arrays -= 2;
  }
  const HyValue *first = call->arguments[1];
  for (guint i = 1; i <= n_arrays; i++) {
    if (call->builtin->variant && !hy_require_kind(call, i, HY_VALUE_CELL))
      return FALSE;
    if (!hy_same_size(first, call->arguments[i]))
      return hy_refuse_sizes(call->ev, call->builtin->name, first, call->arguments[i]);
  }
  for (guint i = 0; i < MAX(call->n_results, 1); i++)
    if (!hy_give_at(call, i, hy_value_new_cell(call->ev, first->rows, first->columns)))
      return FALSE;
  for (gsize i = 0; i < hy_value_count(first); i++)
    if (!apply_at(call, n_arrays, i))
      return FALSE;
  for (guint i = 0; is_uniform && i < MAX(call->n_results, 1); i++) {
    g_autoptr(HyValue) cell = g_steal_pointer(&call->results[i]);
    if (!hy_give_at(call, i, uniform_array(call, cell)))
      return FALSE;
  }
  return TRUE;
}

#define ANY HY_TAKES_ANYTHING
#define MANY HY_ANY_NUMBER

const HyBuiltin hy_container_builtins[] = {
    /* A struct of parameters is still of use when one of its fields is not. */
    {"struct", run_struct, 0, MANY, 1, ANY | HY_TAKES_UNKNOWN, 0, "'name', value, …",
     N_("A struct with these fields")},
    {"isfield", run_isfield, 2, 2, 1, ANY, 0, "s, 'name'", N_("Whether a struct has this field")},
    {"fieldnames", run_fields, 1, 1, 1, ANY, FALSE, "s", N_("The names of a struct's fields")},
    {"struct2cell", run_fields, 1, 1, 1, ANY, TRUE, "s", N_("The values of a struct's fields")},
    {"getfield", run_getfield, 2, 2, 1, ANY, 0, "s, 'name'", "s.name"},
    {"setfield", run_setfield, 3, 3, 1, ANY, 0, "s, 'name', value", "s.name = value"},
    {"rmfield", run_rmfield, 2, 2, 1, ANY, 0, "s, 'name'", N_("A struct without this field")},
    {"cell", run_cell, 0, 3, 1, 0, 0, "rows, columns", N_("A cell array of empty matrices")},
    {"cell2mat", run_cell2mat, 1, 1, 1, ANY, 0, "c", N_("The cells joined into one matrix")},
    {"num2cell", run_num2cell, 1, 1, 1, 0, 0, "A", N_("A cell for each element")},
    {"deal", run_deal, 1, MANY, MANY, ANY, 0, "a, b, …", N_("Gives its arguments as its results")},
    {"bsxfun", run_bsxfun, 3, 3, 1, ANY, 0, "f, A, B", "f(A, B)"},
    {"arrayfun", run_each, 2, MANY, MANY, HY_TAKES_ANY_KIND, FALSE, "f, A", N_("A function of each element")},
    {"cellfun", run_each, 2, MANY, MANY, HY_TAKES_ANY_KIND, TRUE, "f, c", N_("A function of each element")},
    {NULL},
};
