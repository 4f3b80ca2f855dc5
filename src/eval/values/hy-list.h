/* Lists of values, which need no memory of their own while they are short. */
#pragma once

#include "eval/hy-value.h"

/* Values that an expression yields, which may be UNKNOWN or EITHER. Never copied, as it may point into
 * itself. */
typedef struct {
  HyValue **items;
  guint count, capacity;
  HyValue *first_items[4];
} HyList;

void hy_list_add(HyList *list, HyValue *value);
void hy_list_clear(HyList *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HyList, hy_list_clear)
