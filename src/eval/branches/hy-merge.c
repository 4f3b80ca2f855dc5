/* One value from the outcomes of both ways of a branch. */
#include "eval/branches/hy-branch.h"
#include "eval/values/hy-storage.h"
#include "eval/variables/hy-scope.h"

static HyValue *new_unassigned(HyEvaluator *ev, const char *name) {
  g_autoptr(HyReason) reason = hy_reason_new(
      HY_FAILURE_MISTAKE,
      hy_diagnostic_new(HY_DIAGNOSTIC_ERROR, ev->frame.span,
                        _("“%s” is needed, but the branch that was taken here does not assign it. Give it a "
                          "value in every branch."),
                        name != NULL ? name : "ans"));
  reason->is_unassigned = TRUE;
  return hy_value_new_unknown(ev, reason);
}

HyScalar hy_absence(HyEvaluator *ev, const HyValue *value) {
  if (value == NULL || value->kind == HY_VALUE_UNKNOWN)
    return hy_number(value == NULL || value->reason->is_unassigned);
  return hy_assumed(ev, hy_from_node(ev, value->absence));
}

/* The same where `holds` is known to be 1. */
static HyScalar absence_given(HyEvaluator *ev, const HyValue *value, HyScalar holds) {
  HyScalar absence = hy_absence(ev, value);
  if (hy_same(absence, holds))
    return hy_number(1);
  return hy_same(hy_unary(ev, HY_OP_NOT, absence), holds) ? hy_number(0) : absence;
}

static HyScalar both(HyEvaluator *ev, HyScalar condition, HyScalar absence) {
  if (hy_is_number(absence))
    return absence.number != 0 ? condition : absence;
  return hy_binary(ev, HY_OP_AND, condition, absence);
}

/* Takes `merged`, which is new or NULL, and returns it. */
static HyValue *note_absence(HyEvaluator *ev, HyValue *merged, HyScalar condition, const HyValue *a,
                             const HyValue *b) {
  if (hy_same(hy_absence(ev, a), hy_number(0)) && hy_same(hy_absence(ev, b), hy_number(0)))
    return merged;
  HyScalar otherwise = hy_unary(ev, HY_OP_NOT, condition);
  /* Logic, rather than a select, is what a later `if` can be seen to decide. */
  HyScalar absence = hy_binary(ev, HY_OP_OR, both(ev, condition, absence_given(ev, a, condition)),
                               both(ev, otherwise, absence_given(ev, b, otherwise)));
  if (merged != NULL && !hy_is_number(absence))
    merged->absence = hy_to_node(ev, absence);
  return merged;
}

void hy_require_presence(HyEvaluator *ev, const HyValue *value) {
  HyScalar absence = hy_absence(ev, value);
  if (hy_is_number(absence))
    return;
  HyScalar fault =
      hy_fault(ev, _("this asks about a variable that the branch that was taken does not assign. "
                     "Give it a value in every branch."));
  hy_raise_where(ev, hy_select(ev, absence, fault, hy_number(0)));
}

static HyValue *new_either(HyEvaluator *ev, HyScalar condition, const HyValue *a, const HyValue *b) {
  if (MAX(a->nesting, b->nesting) >= HY_MAX_VALUE_NESTING) {
    hy_eval_unsupported(ev, _("a variable's size depends on too many conditions: give it a fixed size"));
    return hy_eval_put_up(ev);
  }
  HyValue *value = hy_value_new_bare(ev, HY_VALUE_EITHER);
  value->condition = condition;
  value->if_true = hy_value_ref(a);
  value->if_false = hy_value_ref(b);
  hy_value_hold(value, a);
  hy_value_hold(value, b);
  return note_absence(ev, value, condition, a, b);
}

/* Where the other side is unknown, the matrix keeps its size and its elements are faults. */
static HyValue *merge_with_unknown(HyEvaluator *ev, HyScalar condition, const HyValue *a, const HyValue *b) {
  gboolean is_first_known = a->kind != HY_VALUE_UNKNOWN;
  HyValue *merged = hy_value_copy(ev, is_first_known ? a : b);
  HyScalar fault = hy_fault_for(ev, (is_first_known ? b : a)->reason);
  for (gsize i = 0; merged != NULL && i < hy_value_count(merged); i++) {
    HyScalar element = merged->elements[i];
    merged->elements[i] =
        is_first_known ? hy_select(ev, condition, element, fault) : hy_select(ev, condition, fault, element);
  }
  return merged;
}

static HyValue *merge_matrices(HyEvaluator *ev, HyScalar condition, const HyValue *a, const HyValue *b) {
  HyValue *merged = hy_value_copy(ev, a);
  if (merged == NULL)
    return NULL;
  merged->type = a->type == b->type ? a->type : HY_TYPE_DOUBLE;
  gsize count = hy_value_count(a);
  for (gsize i = 0; i < count; i++)
    if (!hy_same(a->elements[i], b->elements[i]))
      merged->elements[i] = hy_select(ev, condition, a->elements[i], b->elements[i]);
  return merged;
}

static gboolean have_same_fields(const HyValue *a, const HyValue *b) {
  for (guint i = 0; i < a->n_fields; i++)
    if (hy_value_field_index(b, a->fields[i]) < 0)
      return FALSE;
  return a->n_fields == b->n_fields;
}

static HyValue *merge_items(HyEvaluator *ev, HyScalar condition, const HyValue *a, const HyValue *b,
                            const char *name) {
  g_autoptr(HyValue) merged = hy_value_copy(ev, a);
  gsize width = a->kind == HY_VALUE_STRUCT ? a->n_fields : 1;
  for (gsize i = 0; merged != NULL && i < hy_value_count(a) * width; i++) {
    const HyValue *other =
        a->kind == HY_VALUE_STRUCT ? hy_value_field(b, i / width, a->fields[i % width]) : b->items[i];
    HyValue *item = hy_merge(ev, condition, a->items[i], other, name);
    if (item == NULL)
      return NULL;
    hy_value_set_item(merged, i, item);
  }
  return g_steal_pointer(&merged);
}

static gboolean is_same_text(const HyValue *a, const HyValue *b) {
  return a->type == b->type && memcmp(a->elements, b->elements, hy_value_count(a) * sizeof(HyScalar)) == 0;
}

/* Where `condition` is known to be `way`, so is a value's own dependence on it. */
static const HyValue *narrow(const HyValue *value, HyScalar condition, gboolean way) {
  if (value->kind == HY_VALUE_EITHER && hy_same(value->condition, condition))
    return way ? value->if_true : value->if_false;
  return value;
}

/* What cannot be evaluated is worth more to know than a call of `error`, and that more than a slip. */
static gboolean says_more(const HyReason *a, const HyReason *b) {
  return a->kind != b->kind && (a->kind == HY_FAILURE_UNSUPPORTED || b->kind == HY_FAILURE_MISTAKE);
}

HyValue *hy_merge(HyEvaluator *ev, HyScalar condition, const HyValue *if_true, const HyValue *if_false,
                  const char *name) {
  if (if_true == NULL || if_false == NULL) {
    g_autoptr(HyValue) unassigned = new_unassigned(ev, name);
    return hy_merge(ev, condition, if_true != NULL ? if_true : unassigned,
                    if_false != NULL ? if_false : unassigned, name);
  }
  const HyValue *a = narrow(if_true, condition, TRUE), *b = narrow(if_false, condition, FALSE);
  if (a == b)
    return hy_value_ref(a);
  if (!hy_step(ev))
    return NULL;
  if (a->kind == HY_VALUE_UNKNOWN && b->kind == HY_VALUE_UNKNOWN)
    return hy_value_ref(says_more(b->reason, a->reason) || a->reason->is_unassigned ? b : a);
  const HyValue *known = a->kind == HY_VALUE_UNKNOWN ? b : b->kind == HY_VALUE_UNKNOWN ? a : NULL;
  if (known != NULL && hy_value_is_numeric(known) && hy_value_count(known) > 0)
    return note_absence(ev, merge_with_unknown(ev, condition, a, b), condition, a, b);

  if (a->kind == b->kind && hy_same_size(a, b)) {
    if (hy_value_is_numeric(a) && hy_value_is_numeric(b))
      return note_absence(ev, merge_matrices(ev, condition, a, b), condition, a, b);
    if (a->kind == HY_VALUE_MATRIX && is_same_text(a, b))
      return hy_value_ref(a);
    if (a->kind == HY_VALUE_CELL || (a->kind == HY_VALUE_STRUCT && have_same_fields(a, b)))
      return merge_items(ev, condition, a, b, name);
    if (a->kind == HY_VALUE_OBJECT && a->object == b->object)
      return hy_value_ref(a);
  }
  return new_either(ev, condition, a, b);
}
