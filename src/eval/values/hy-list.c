#include "eval/values/hy-list.h"

void hy_list_add(HyList *list, HyValue *value) {
  if (list->items == NULL) {
    list->items = list->first_items;
    list->capacity = G_N_ELEMENTS(list->first_items);
  } else if (list->count == list->capacity) {
    if (list->items == list->first_items)
      list->items = g_memdup2(list->first_items, sizeof list->first_items);
    list->capacity *= 2;
    list->items = g_renew(HyValue *, list->items, list->capacity);
  }
  list->items[list->count++] = value;
}

void hy_list_clear(HyList *list) {
  for (guint i = 0; i < list->count; i++)
    hy_value_unref(list->items[i]);
  if (list->items != list->first_items)
    g_free(list->items);
  list->items = NULL;
  list->count = 0;
}
