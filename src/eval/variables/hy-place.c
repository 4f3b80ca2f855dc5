#include "eval/variables/hy-place.h"

#include "eval/values/hy-indexing.h"
#include "eval/values/hy-list.h"
#include "eval/values/hy-storage.h"
#include "eval/variables/hy-scope.h"
#include "eval/walk/hy-expression.h"

static HyValue *item_at(HyValue *root, const HyPlace *place) {
  for (guint i = 0; i < place->depth; i++)
    root = root->items[place->items[i]];
  return root;
}

HyValue *hy_place_value(const HyPlace *place) {
  return item_at(place->slot->value, place);
}

HyValue **hy_place_open(HyEvaluator *ev, const HyPlace *place, HyValue **root) {
  for (guint i = 0; hy_value_make_unique(ev, root); i++) {
    if (i == place->depth)
      return root;
    root = &(*root)->items[place->items[i]];
  }
  return NULL;
}

int hy_place_compare(const HyPlace *a, const HyPlace *b) {
  return a->depth != b->depth ? (int)a->depth - (int)b->depth : memcmp(a->items, b->items, sizeof a->items);
}

gboolean hy_place_enter(HyPlace *place, gsize element, const char *field) {
  const HyValue *container = hy_place_value(place);
  if (container == NULL || container->kind != (field != NULL ? HY_VALUE_STRUCT : HY_VALUE_CELL) ||
      container->absence != HY_NODE_ZERO || place->depth == HY_DEEPEST_PLACE)
    return FALSE;
  const gsize count = hy_value_count(container);
  const int number = field != NULL ? hy_value_field_index(container, field) : 0;
  if (number < 0 || (element == HY_ONLY_ELEMENT ? count != 1 : element >= count))
    return FALSE;
  if (element == HY_ONLY_ELEMENT)
    element = 0;
  place->items[place->depth++] = field != NULL ? element * container->n_fields + number : element;
  return TRUE;
}

gboolean hy_place_element(const HyPlace *place, HyValue *const *indices, guint count, gsize *element) {
  const HyValue *container = hy_place_value(place);
  if (container == NULL || !hy_value_is_array(container) || count == 0 || count > 3)
    return FALSE;
  *element = 0;
  for (guint axis = count; axis-- > 0;) {
    const HyValue *index = indices[axis];
    const gsize extent = hy_extent(container, axis, count);
    if (index == NULL || !hy_value_is_scalar(index) || index->type != HY_TYPE_DOUBLE ||
        index->absence != HY_NODE_ZERO || !hy_is_index(index->elements[0].number, extent))
      return FALSE;
    *element = *element * extent + (gsize)index->elements[0].number - 1;
  }
  return TRUE;
}

static gboolean find_element(HyEvaluator *ev, const HyPlace *place, HyAstList arguments, gsize *element) {
  g_auto(HyList) indices = {0};
  for (guint i = 0; i < arguments.count; i++) {
    const HyAst *ast = arguments.items[i];
    const HyValue *variable = ast->kind == HY_AST_NAME ? hy_scope_peek(ev->frame.scope, ast->text) : NULL;
    if (variable == NULL && ast->kind != HY_AST_NUMBER)
      return FALSE;
    hy_list_add(&indices, variable != NULL ? hy_value_ref(variable) : hy_value_new_number(ev, ast->number));
  }
  return hy_place_element(place, indices.items, indices.count, element);
}

gboolean hy_place_find(HyEvaluator *ev, const HyAst *ast, HyPlace *place) {
  const HyAst *root = NULL;
  guint count = 0;
  g_autofree const HyAst **accessors = hy_accessors(ast, &root, &count);
  *place = (HyPlace){root->kind == HY_AST_NAME ? (HySlot *)hy_scope_find(ev->frame.scope, root->text) : NULL};
  if (place->slot == NULL || place->slot->value == NULL)
    return FALSE;
  for (guint i = 0; i < count; i++) {
    const HyAstKind kind = accessors[i]->kind;
    gsize element = HY_ONLY_ELEMENT;
    if ((kind == HY_AST_APPLY || kind == HY_AST_BRACE) &&
        !find_element(ev, place, accessors[i]->apply.arguments, &element))
      return FALSE;
    i += kind == HY_AST_APPLY;
    if (kind != HY_AST_BRACE && (i == count || accessors[i]->kind != HY_AST_FIELD))
      return FALSE;
    if (!hy_place_enter(place, element, kind == HY_AST_BRACE ? NULL : accessors[i]->field.name))
      return FALSE;
  }
  return TRUE;
}
