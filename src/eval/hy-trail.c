/* What the ways of a branch write is logged, so that it can be taken back before the other way runs, and so
 * that only what was written needs merging: a variable's whole value, or a few elements of a long matrix. */
#include "eval/hy-eval-private.h"

/* Beyond this share of its elements, a matrix is more quickly copied. */
#define EDITED_SHARE 8

typedef struct {
  HyPlace place;
  guint index;
  gboolean way;
  HyScalar element;
} Outcome;

typedef struct {
  HySlot *slot;
  /* By the condition's value. Where a way did not replace the variable, it has what it had, with `edits`. */
  gboolean is_replaced[2];
  HyValue *values[2];
  GArray *edits; /* Outcome, or NULL */
} Change;

static void clear_entry(gpointer data) {
  HyTrailEntry *entry = data;
  hy_value_unref(entry->value);
  hy_slot_unref(entry->slot);
}

GArray *hy_trail_new(void) {
  GArray *trail = g_array_new(FALSE, FALSE, sizeof(HyTrailEntry));
  g_array_set_clear_func(trail, clear_entry);
  return trail;
}

static void log_value(GArray *trail, HySlot *slot) {
  hy_value_pack(slot->value);
  HyTrailEntry entry = {hy_slot_ref(slot), hy_value_ref_if_any(slot->value), slot->stamp};
  g_array_append_val(trail, entry);
}

/* The innermost branch, if it will have to take back a write to the slot. */
static const HyBranch *logging_branch(const HyEvaluator *ev, const HySlot *slot) {
  const HyBranch *branch =
      ev->branches->len > 0 ? &g_array_index(ev->branches, HyBranch, ev->branches->len - 1) : NULL;
  return branch != NULL && slot->stamp < branch->serial ? branch : NULL;
}

static void log_for_replay(HyEvaluator *ev, HySlot *slot) {
  slot->is_written = TRUE;
  if (slot->is_shared && ev->in_model && slot->undo_stamp != ev->scope->birth) {
    log_value(ev->undo, slot);
    slot->undo_stamp = ev->scope->birth;
  }
}

void hy_slot_log_value(HyEvaluator *ev, HySlot *slot) {
  log_for_replay(ev, slot);
  const HyBranch *branch = logging_branch(ev, slot);
  if (branch != NULL) {
    log_value(ev->trail, slot);
    slot->stamp = branch->serial;
  }
}

gboolean hy_place_prepare_edits(HyEvaluator *ev, const HyPlace *place, gsize count) {
  HySlot *slot = place->slot;
  const HyBranch *branch = logging_branch(ev, slot);
  const HyValue *matrix = hy_place_value(place);
  if (branch != NULL)
    hy_value_pack(slot->value);
  if (branch != NULL && ev->edits->len - branch->n_edits + count > hy_value_count(matrix) / EDITED_SHARE)
    hy_slot_log_value(ev, slot);
  else
    log_for_replay(ev, slot);
  return hy_place_open(ev, place, &slot->value) != NULL;
}

void hy_place_edit(HyEvaluator *ev, const HyPlace *place, gsize index, HyScalar element) {
  HyScalar *elements = hy_place_value(place)->elements;
  if (logging_branch(ev, place->slot) != NULL) {
    HyEdit edit = {*place, index, elements[index]};
    hy_slot_ref(place->slot);
    g_array_append_val(ev->edits, edit);
  }
  elements[index] = element;
}

/* Without logging. `*root` stands for the variable's value. */
static gboolean overwrite(HyEvaluator *ev, const HyPlace *place, HyValue **root, gsize index,
                          HyScalar element) {
  HyValue **matrix = hy_place_open(ev, place, root);
  if (matrix != NULL)
    (*matrix)->elements[index] = element;
  return matrix != NULL;
}

static void clear_change(gpointer data) {
  Change *change = data;
  hy_value_unref(change->values[0]);
  hy_value_unref(change->values[1]);
  g_clear_pointer(&change->edits, g_array_unref);
  hy_slot_unref(change->slot);
}

void hy_changes_init(HyChanges *changes) {
  *changes = (HyChanges){g_array_new(FALSE, FALSE, sizeof(Change)), g_hash_table_new(NULL, NULL)};
  g_array_set_clear_func(changes->list, clear_change);
}

void hy_changes_clear(HyChanges *changes) {
  g_array_unref(changes->list);
  g_hash_table_unref(changes->places);
}

static Change *change_of(HyChanges *changes, HySlot *slot) {
  guint place = GPOINTER_TO_UINT(g_hash_table_lookup(changes->places, slot));
  if (place == 0) {
    Change change = {hy_slot_ref(slot)};
    g_array_append_val(changes->list, change);
    place = changes->list->len;
    g_hash_table_insert(changes->places, slot, GUINT_TO_POINTER(place));
  }
  return &g_array_index(changes->list, Change, place - 1);
}

static void take_back_value(HyChanges *changes, HyTrailEntry *entry, gboolean way) {
  HySlot *slot = entry->slot;
  Change *change = change_of(changes, slot);
  hy_value_pack(slot->value);
  change->is_replaced[way] = TRUE;
  change->values[way] = slot->value;
  slot->value = g_steal_pointer(&entry->value);
  slot->stamp = entry->stamp;
}

static void note_edit(HyChanges *changes, const HyEdit *edit, gboolean way) {
  Change *change = change_of(changes, edit->place.slot);
  if (change->is_replaced[way])
    return;
  if (change->edits == NULL)
    change->edits = g_array_new(FALSE, FALSE, sizeof(Outcome));
  Outcome outcome = {edit->place, edit->index, way, hy_place_value(&edit->place)->elements[edit->index]};
  g_array_append_val(change->edits, outcome);
}

/* A way logs no edit of a variable once it has logged the whole, so the edits are the older. */
gboolean hy_changes_take_back(HyEvaluator *ev, HyChanges *changes, const HyBranch *branch, gboolean way) {
  for (guint i = branch->trail_length; i < ev->trail->len; i++)
    take_back_value(changes, &g_array_index(ev->trail, HyTrailEntry, i), way);
  g_array_set_size(ev->trail, branch->trail_length);
  for (guint i = branch->n_edits; i < ev->edits->len; i++)
    note_edit(changes, &g_array_index(ev->edits, HyEdit, i), way);
  gboolean ok = TRUE;
  for (guint i = ev->edits->len; i-- > branch->n_edits;) {
    const HyEdit *edit = &g_array_index(ev->edits, HyEdit, i);
    ok = ok && overwrite(ev, &edit->place, &edit->place.slot->value, edit->index, edit->old);
    hy_slot_unref(edit->place.slot);
  }
  g_array_set_size(ev->edits, branch->n_edits);
  return ok;
}

static int compare_elements(gconstpointer x, gconstpointer y) {
  const Outcome *a = x, *b = y;
  const int order = hy_place_compare(&a->place, &b->place);
  return order != 0 ? order : (a->index > b->index) - (a->index < b->index);
}

static gboolean merge_edits(HyEvaluator *ev, HyScalar condition, const Change *change) {
  GArray *edits = change->edits;
  if (!hy_eval_spend(ev, edits->len))
    return FALSE;
  g_array_sort(edits, compare_elements);
  const Outcome *next = &g_array_index(edits, Outcome, 0), *end = next + edits->len;
  while (next < end) {
    const Outcome *first = next;
    if (!hy_place_prepare_edits(ev, &first->place, 1))
      return FALSE;
    const HyScalar old = hy_place_value(&first->place)->elements[first->index];
    HyScalar sides[2] = {old, old};
    for (; next < end && compare_elements(next, first) == 0; next++)
      sides[next->way] = next->element;
    hy_place_edit(ev, &first->place, first->index, hy_select(ev, condition, sides[1], sides[0]));
  }
  return TRUE;
}

/* Gives a way that did not replace the variable its whole value. */
static gboolean fill_in(HyEvaluator *ev, Change *change, gboolean way) {
  if (change->is_replaced[way])
    return TRUE;
  change->values[way] = hy_value_ref_if_any(change->slot->value);
  for (guint i = 0; change->edits != NULL && i < change->edits->len; i++) {
    const Outcome *edit = &g_array_index(change->edits, Outcome, i);
    if (!overwrite(ev, &edit->place, &change->values[way], edit->index, edit->element))
      return FALSE;
  }
  return TRUE;
}

static gboolean merge_values(HyEvaluator *ev, HyScalar condition, Change *change) {
  if (!fill_in(ev, change, FALSE) || !fill_in(ev, change, TRUE))
    return FALSE;
  HyValue *merged = NULL;
  if ((change->values[0] != NULL || change->values[1] != NULL) &&
      (merged = hy_merge(ev, condition, change->values[1], change->values[0], change->slot->name)) == NULL)
    return FALSE;
  hy_slot_write(ev, change->slot, merged);
  return TRUE;
}

gboolean hy_changes_merge(HyEvaluator *ev, HyChanges *changes, HyScalar condition) {
  for (guint i = 0; i < changes->list->len; i++) {
    Change *change = &g_array_index(changes->list, Change, i);
    if (!(change->is_replaced[0] || change->is_replaced[1] ? merge_values(ev, condition, change)
                                                           : merge_edits(ev, condition, change)))
      return FALSE;
  }
  return TRUE;
}
