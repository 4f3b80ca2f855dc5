/* Assigning to a.b(2).c{k}. All the indices are computed first, so that no code of the user's runs while a
 * value is half changed. */
#include "eval/advice/hy-advice.h"
#include "eval/branches/hy-branch.h"
#include "eval/branches/hy-trail.h"
#include "eval/calls/hy-callee.h"
#include "eval/calls/hy-object.h"
#include "eval/calls/hy-validation.h"
#include "eval/values/hy-indexing.h"
#include "eval/values/hy-list.h"
#include "eval/values/hy-storage.h"
#include "eval/variables/hy-assign.h"
#include "eval/variables/hy-place.h"
#include "eval/variables/hy-scope.h"
#include "eval/walk/hy-expression.h"

typedef struct {
  HyAstKind kind;
  HyList subscripts;
  char *field;
} Step;

static gboolean assign_at(HyEvaluator *ev, HyValue **place, const Step *steps, guint count,
                          const HyValue *value);

HySlot *hy_writable_slot(HyEvaluator *ev, const HyAst *name) {
  HySlot *own = g_hash_table_lookup(ev->frame.scope->slots, name->text);
  const HySlot *visible = own != NULL ? own : hy_scope_find(ev->frame.scope->parent, name->text);
  if (visible == NULL || visible->refusal == NULL)
    return own != NULL ? own : hy_scope_slot(ev->frame.scope, name->text);
  hy_at(ev, name->span);
  hy_eval_unsupported(ev, "%s", visible->refusal);
  return NULL;
}

/* The case of a value that holds here. Assigning to part of a variable that this branch has not assigned
 * creates it, so that case is NULL. */
static gboolean decide_case(HyEvaluator *ev, const HyValue **value) {
  while (*value != NULL && (*value)->kind == HY_VALUE_EITHER) {
    gboolean holds = FALSE;
    if (!hy_eval_decide(ev, (*value)->condition, &holds))
      return FALSE;
    *value = holds ? (*value)->if_true : (*value)->if_false;
  }
  HyScalar absence = hy_absence(ev, *value);
  gboolean is_absent = hy_same(absence, hy_number(1));
  /* In a .hyarc file a variable keeps its size, and the other elements stay errors to need. Under a test that
   * could not be computed there are no cases to tell apart. */
  if (ev->dialect->remakes_absent_arrays && hy_uses(ev, absence) != HY_USES_FAULT &&
      !hy_eval_decide(ev, absence, &is_absent))
    return FALSE;
  if (is_absent)
    *value = NULL;
  return TRUE;
}

/* What the step leads to now, for `end` in later steps; NULL if there is nothing yet. */
static HyValue *look_ahead(HyEvaluator *ev, const HyValue *value, const Step *step) {
  if (value == NULL)
    return NULL;
  if (step->field != NULL) {
    const HyValue *item = NULL;
    if (value->kind == HY_VALUE_STRUCT && hy_value_count(value) == 1)
      item = hy_value_field(value, 0, step->field);
    int property = value->kind == HY_VALUE_OBJECT ? hy_class_property(value->object->class, step->field) : -1;
    if (property >= 0)
      item = hy_slot_value(value->object->slots->pdata[property]);
    return hy_value_ref_if_any(item);
  }
  g_autoptr(HyValue) chosen = hy_index(ev, value, &step->subscripts);
  if (chosen == NULL && !hy_failure_is_final(ev->failure.kind))
    hy_reason_unref(hy_eval_take_reason(ev));
  if (chosen == NULL || step->kind == HY_AST_APPLY)
    return g_steal_pointer(&chosen);
  return chosen->kind == HY_VALUE_CELL && hy_value_count(chosen) == 1 ? hy_value_ref(chosen->items[0]) : NULL;
}

static gboolean read_steps(HyEvaluator *ev, const HyValue *root, const HyAst **accessors, guint count,
                           Step *steps) {
  g_autoptr(HyValue) current = hy_value_ref_if_any(root);
  for (guint i = 0; i < count; i++) {
    const HyValue *value = current;
    if (!decide_case(ev, &value))
      return FALSE;
    steps[i].kind = accessors[i]->kind;
    if (steps[i].kind == HY_AST_APPLY || steps[i].kind == HY_AST_BRACE) {
      if (!hy_evaluate_subscripts(ev, value, accessors[i]->apply.arguments, &steps[i].subscripts))
        return FALSE;
    } else if ((steps[i].field = hy_field_name(ev, accessors[i])) == NULL) {
      return FALSE;
    }
    HyValue *next = i + 1 < count ? look_ahead(ev, value, &steps[i]) : NULL;
    hy_value_unref(current);
    current = next;
    if (ev->failure.kind != HY_FAILURE_NONE)
      return FALSE;
  }
  return TRUE;
}

static gboolean assign_item(HyEvaluator *ev, HyValue *container, gsize index, const Step *rest, guint count,
                            const HyValue *value) {
  if (!assign_at(ev, &container->items[index], rest, count, value))
    return FALSE;
  hy_value_hold(container, container->items[index]);
  return TRUE;
}

/* `steps` starts with the field, and the struct is unique. */
static gboolean assign_field(HyEvaluator *ev, HyValue *structure, gsize element, const Step *steps,
                             guint count, const HyValue *value) {
  int field = hy_value_field_index(structure, steps->field);
  if (field >= 0)
    return assign_item(ev, structure, element * structure->n_fields + field, steps + 1, count - 1, value);
  g_autoptr(HyValue) item = NULL;
  if (!assign_at(ev, &item, steps + 1, count - 1, value))
    return FALSE;
  hy_value_set_field(ev, structure, element, steps->field, g_steal_pointer(&item));
  return TRUE;
}

static gboolean assign_property(HyEvaluator *ev, HyValue **place, const Step *steps, guint count,
                                const HyValue *value) {
  const HyClass *class = (*place)->object->class;
  int property = hy_class_property(class, steps->field);
  if (property < 0)
    return hy_fail_on_member(ev, class, steps->field);
  g_autoptr(HyValue) object = class->is_handle ? hy_value_ref(*place) : hy_object_copy(ev, *place);
  HySlot *slot = object->object->slots->pdata[property];
  const HyAstProperty *declared = &g_array_index(class->properties, HyMember, property).definition->property;
  HyCallee setter = {0};
  if (hy_find_accessor(ev, class, "set.", steps->field, &setter)) {
    if (!class->is_handle)
      return hy_eval_unsupported(ev, _("a set method is supported only in a handle class"));
    g_auto(HyList) arguments = {0};
    g_auto(HyList) results = {0};
    hy_list_add(&arguments, hy_value_ref(object));
    hy_list_add(&arguments, hy_value_ref(slot->value));
    return assign_at(ev, &arguments.items[1], steps + 1, count - 1, value) &&
           hy_validate(ev, declared, &arguments.items[1]) &&
           hy_call_function(ev, &setter, NULL, &arguments, 0, &results);
  }
  hy_slot_prepare(ev, slot);
  if (!assign_at(ev, &slot->value, steps + 1, count - 1, value) || !hy_validate(ev, declared, &slot->value))
    return FALSE;
  return class->is_handle || assign_at(ev, place, NULL, 0, object);
}

static gboolean assign_within(HyEvaluator *ev, HyValue **place, const Step *steps, guint count,
                              const HyValue *value) {
  HyValueKind kind = (*place)->kind;
  gsize index = 0;
  if (steps->field != NULL && kind == HY_VALUE_OBJECT)
    return assign_property(ev, place, steps, count, value);
  if (steps->field != NULL && kind == HY_VALUE_STRUCT && hy_value_count(*place) == 1)
    return hy_value_make_unique(ev, place) && assign_field(ev, *place, 0, steps, count, value);
  if (steps->kind == HY_AST_BRACE && kind == HY_VALUE_CELL)
    return hy_reach_element(ev, place, &steps->subscripts, &index) &&
           assign_item(ev, *place, index, steps + 1, count - 1, value);
  if (steps->kind == HY_AST_APPLY && kind == HY_VALUE_STRUCT && steps[1].field != NULL)
    return hy_reach_element(ev, place, &steps->subscripts, &index) &&
           assign_field(ev, *place, index, steps + 1, count - 1, value);
  g_autofree char *found = hy_value_describe(*place);
  return hy_eval_unsupported(ev, _("%s cannot be assigned to in this way"), found);
}

static gboolean assign_at(HyEvaluator *ev, HyValue **place, const Step *steps, guint count,
                          const HyValue *value) {
  if (count == 0) {
    HyValue *old = *place;
    *place = hy_value_ref(value);
    hy_value_unref(old);
    return TRUE;
  }
  const HyValue *present = *place;
  if (!decide_case(ev, &present))
    return FALSE;
  if (present == NULL)
    g_clear_pointer(place, hy_value_unref);
  else if (present != *place)
    assign_at(ev, place, NULL, 0, present);
  if (*place != NULL && (*place)->kind == HY_VALUE_UNKNOWN)
    return TRUE;
  if (count == 1 && steps->kind == HY_AST_APPLY) {
    hy_value_pack(*place);
    if (value == NULL)
      return hy_delete(ev, place, &steps->subscripts);
    const HyValue *resolved = hy_eval_resolve(ev, value);
    return resolved != NULL && hy_store(ev, place, &steps->subscripts, resolved);
  }
  if (!hy_value_is_nothing(*place))
    return assign_within(ev, place, steps, count, value);
  g_autoptr(HyValue) fresh = steps->field != NULL          ? hy_value_new_struct(ev)
                             : steps->kind == HY_AST_BRACE ? hy_value_new_cell(ev, 0, 0)
                                                           : hy_value_new_struct_array(ev, 0, 0);
  return assign_within(ev, &fresh, steps, count, value) && assign_at(ev, place, NULL, 0, fresh);
}

static gboolean check_nesting(HyEvaluator *ev, const HyValue *value) {
  return value == NULL || value->nesting <= HY_MAX_VALUE_NESTING ||
         hy_eval_fail_as(ev, HY_FAILURE_LIMIT, _("this value is nested too deeply: the limit is %u levels"),
                         HY_MAX_VALUE_NESTING);
}

/* Where the steps lead, if that plainly exists. */
static gboolean find_place(const Step *steps, guint count, HyPlace *place) {
  for (const Step *step = steps; step < steps + count; step++) {
    gsize element = HY_ONLY_ELEMENT;
    if (step->field == NULL &&
        !hy_place_element(place, step->subscripts.items, step->subscripts.count, &element))
      return FALSE;
    if (step->kind == HY_AST_APPLY && (++step)->field == NULL)
      return FALSE;
    if (!hy_place_enter(place, element, step->field))
      return FALSE;
  }
  return TRUE;
}

static gboolean assign_in_slot(HyEvaluator *ev, HySlot *slot, const Step *steps, guint count,
                               const HyValue *value) {
  const Step *last = &steps[count - 1];
  HyPlace place = {slot};
  if (last->kind == HY_AST_APPLY && find_place(steps, count - 1, &place) &&
      hy_try_edit(ev, &place, &last->subscripts, value))
    return TRUE;
  if (ev->failure.kind != HY_FAILURE_NONE)
    return FALSE;
  hy_slot_log_value(ev, slot);
  return assign_at(ev, &slot->value, steps, count, value) && check_nesting(ev, slot->value);
}

gboolean hy_assign_target(HyEvaluator *ev, const HyAst *target, const HyValue *value) {
  if (target->kind == HY_AST_IGNORE)
    return TRUE;
  HySlot *slot = hy_writable_slot(ev, target->kind == HY_AST_NAME ? target : hy_ast_root_name(target));
  if (slot == NULL)
    return FALSE;
  if (target->kind == HY_AST_NAME) {
    hy_slot_write(ev, slot, hy_value_ref(value));
    return check_nesting(ev, value);
  }
  const HyAst *root;
  guint count;
  g_autofree const HyAst **accessors = hy_accessors(target, &root, &count);
  g_autofree Step *steps = g_new0(Step, count + 1);
  gboolean ok = read_steps(ev, slot->value, accessors, count, steps);
  if (ok) {
    hy_at(ev, target->span);
    ok = (slot->value != NULL || hy_check_new_array(ev, target, &steps->subscripts)) &&
         assign_in_slot(ev, slot, steps, count, value);
  }
  for (guint i = 0; i < count; i++) {
    hy_list_clear(&steps[i].subscripts);
    g_free(steps[i].field);
  }
  return ok;
}
