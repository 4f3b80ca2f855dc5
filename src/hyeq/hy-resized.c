/* A variable that starts as [] and that g fills, or that is a row at one time and a column at another. One
 * hidden state numbers its size, and the others are its elements, as many as the largest size has. */
#include "hyeq/hy-session.h"

#define MAX_SIZES 8

struct HyResized {
  HyEvaluator *ev;
  HyMaps *maps;
  const char *name;
  guint array;
  GPtrArray *forms; /* its value on the states, for each size */
  GArray *states;   /* places in the maps' `hidden`: the size's, and then the elements' */
};

static HyHidden *hidden_at(const HyResized *resized, guint index) {
  return &g_array_index(resized->maps->hidden, HyHidden, g_array_index(resized->states, guint, index));
}

static HyScalar state_at(const HyResized *resized, guint index) {
  guint slot = resized->maps->n_states + g_array_index(resized->states, guint, index);
  return hy_from_node(resized->ev, hy_graph_state(hy_eval_graph(resized->ev), slot));
}

static void add_state(HyResized *resized, HyHidden hidden) {
  g_array_append_val(resized->states, resized->maps->hidden->len);
  hidden.next = state_at(resized, resized->states->len - 1);
  g_array_append_val(resized->maps->hidden, hidden);
}

/* The number of the value's size, or as many as there are. */
static guint find_form(const HyResized *resized, const HyValue *value) {
  guint index = 0;
  while (index < resized->forms->len &&
         !(hy_same_size(resized->forms->pdata[index], value) &&
           ((const HyValue *)resized->forms->pdata[index])->type == value->type))
    index++;
  return index;
}

static gboolean add_forms(HyResized *resized, const HyValue *value) {
  if (value->kind == HY_VALUE_EITHER)
    return add_forms(resized, value->if_true) && add_forms(resized, value->if_false);
  if (value->kind != HY_VALUE_MATRIX || hy_value_is_text(value))
    return value->kind == HY_VALUE_UNKNOWN;
  if (find_form(resized, value) < resized->forms->len)
    return TRUE;
  gsize count = hy_value_count(value);
  HyValue *form = resized->forms->len < MAX_SIZES && count < HY_MAX_STATES
                      ? hy_value_new_array(resized->ev, value->rows, value->columns, value->pages)
                      : NULL;
  if (form == NULL)
    return FALSE;
  form->type = value->type;
  for (guint i = resized->states->len - 1; i < count; i++)
    add_state(resized, (HyHidden){g_strdup(resized->name), resized->array, i, 0,
                                  resized->forms->len == 0 ? value->elements[i] : hy_number(0)});
  for (guint i = 1; i < resized->states->len; i++)
    hidden_at(resized, i)->array_size = resized->states->len - 1;
  for (guint i = 0; i < count; i++)
    form->elements[i] = state_at(resized, i + 1);
  g_ptr_array_add(resized->forms, form);
  return TRUE;
}

HyResized *hy_resized_new(HyEvaluator *ev, HyMaps *maps, const HyValue *initial, const char *name,
                          guint array) {
  HyResized *resized = g_new(HyResized, 1);
  *resized = (HyResized){ev,
                         maps,
                         name,
                         array,
                         g_ptr_array_new_with_free_func((GDestroyNotify)hy_value_unref),
                         g_array_new(FALSE, FALSE, sizeof(guint))};
  add_state(resized, (HyHidden){g_strconcat(name, "_size", NULL), .array_size = 1, .is_size = TRUE});
  if (initial->kind == HY_VALUE_MATRIX)
    add_forms(resized, initial);
  return resized;
}

void hy_resized_free(HyResized *resized) {
  g_ptr_array_unref(resized->forms);
  g_array_unref(resized->states);
  g_free(resized);
}

static HyScalar next_of(const HyResized *resized, const HyValue *after, guint index) {
  HyEvaluator *ev = resized->ev;
  if (after->kind == HY_VALUE_EITHER)
    return hy_select(ev, after->condition, next_of(resized, after->if_true, index),
                     next_of(resized, after->if_false, index));
  if (after->kind == HY_VALUE_UNKNOWN)
    return hy_fault_for(ev, after->reason);
  if (index == 0)
    return hy_number(find_form(resized, after));
  return index <= hy_value_count(after) ? after->elements[index - 1] : state_at(resized, index);
}

HyValue *hy_resized_follow(HyResized *resized, const HyValue *after, gboolean *has_grown) {
  HyEvaluator *ev = resized->ev;
  guint n_forms = resized->forms->len;
  if (n_forms == 0 || !add_forms(resized, after))
    return NULL;
  *has_grown |= resized->forms->len > n_forms;
  for (guint i = 0; i < resized->states->len; i++)
    hidden_at(resized, i)->next = next_of(resized, after, i);
  HyValue *value = hy_value_ref(resized->forms->pdata[0]);
  for (guint i = 1; value != NULL && i < resized->forms->len; i++) {
    g_autoptr(HyValue) others = value;
    value = hy_merge(ev, hy_binary(ev, HY_OP_EQ, state_at(resized, 0), hy_number(i)),
                     resized->forms->pdata[i], others, resized->name);
  }
  return value;
}
