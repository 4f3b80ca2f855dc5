/* What the ways of a branch write is logged, so that it can be taken back before the other way runs, and so
 * that only what was written needs merging: a variable's whole value, or a few elements of a long matrix. */
#include "eval/branches/hy-trail.h"

#include "eval/branches/hy-branch.h"
#include "eval/values/hy-storage.h"
#include "eval/variables/hy-place.h"
#include "eval/variables/hy-scope.h"

/* Beyond this share of its elements, a matrix is more quickly copied. */
#define EDITED_SHARE 8

struct HyTrail {
  GArray *values; /* Entry: for the other way of a branch */
  GArray *edits;  /* Edit: likewise */
  GArray *undo;   /* Entry: for the replay of a statement */
};

typedef struct {
  HySlot *slot;
  HyValue *value; /* the old one */
  guint stamp;
} Entry;

typedef struct {
  HyPlace place;
  gsize index;
  HyScalar old;
} Edit;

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
  Entry *entry = data;
  hy_value_unref(entry->value);
  hy_slot_unref(entry->slot);
}

static GArray *new_entries(void) {
  GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  g_array_set_clear_func(entries, clear_entry);
  return entries;
}

HyTrail *hy_trail_new(void) {
  HyTrail *trail = g_new(HyTrail, 1);
  *trail = (HyTrail){new_entries(), g_array_new(FALSE, FALSE, sizeof(Edit)), new_entries()};
  return trail;
}

void hy_trail_free(HyTrail *trail) {
  g_array_unref(trail->values);
  g_array_unref(trail->edits);
  g_array_unref(trail->undo);
  g_free(trail);
}

HyTrailMark hy_trail_mark(const HyEvaluator *ev) {
  return (HyTrailMark){ev->trail->values->len, ev->trail->edits->len};
}

guint hy_replay_mark(const HyEvaluator *ev) {
  return ev->trail->undo->len;
}

void hy_replay_forget(HyEvaluator *ev) {
  g_array_set_size(ev->trail->undo, 0);
}

void hy_replay_undo(HyEvaluator *ev, guint mark) {
  gboolean in_model = ev->in_model;
  ev->in_model = FALSE;
  for (guint i = ev->trail->undo->len; i-- > mark;) {
    Entry *entry = &g_array_index(ev->trail->undo, Entry, i);
    hy_slot_write(ev, entry->slot, g_steal_pointer(&entry->value));
    entry->slot->undo_stamp = 0;
  }
  g_array_set_size(ev->trail->undo, mark);
  ev->in_model = in_model;
}

static void log_value(GArray *trail, HySlot *slot) {
  hy_value_pack(slot->value);
  Entry entry = {hy_slot_ref(slot), hy_value_ref_if_any(slot->value), slot->stamp};
  g_array_append_val(trail, entry);
}

/* The innermost branch, if it will have to take back a write to the slot. */
static const HyBranch *logging_branch(const HyEvaluator *ev, const HySlot *slot) {
  const HyBranch *branch = hy_n_branches(ev) > 0 ? hy_branch_at(ev, hy_n_branches(ev) - 1) : NULL;
  return branch != NULL && slot->stamp < branch->serial ? branch : NULL;
}

static void log_for_replay(HyEvaluator *ev, HySlot *slot) {
  slot->is_written = TRUE;
  if (slot->is_shared && ev->in_model && slot->undo_stamp != ev->frame.scope->birth) {
    log_value(ev->trail->undo, slot);
    slot->undo_stamp = ev->frame.scope->birth;
  }
}

void hy_slot_log_value(HyEvaluator *ev, HySlot *slot) {
  log_for_replay(ev, slot);
  const HyBranch *branch = logging_branch(ev, slot);
  if (branch != NULL) {
    log_value(ev->trail->values, slot);
    slot->stamp = branch->serial;
  }
}

gboolean hy_place_prepare_edits(HyEvaluator *ev, const HyPlace *place, gsize count) {
  HySlot *slot = place->slot;
  const HyBranch *branch = logging_branch(ev, slot);
  const HyValue *matrix = hy_place_value(place);
  if (branch != NULL)
    hy_value_pack(slot->value);
  if (branch != NULL &&
      ev->trail->edits->len - branch->start.n_edits + count > hy_value_count(matrix) / EDITED_SHARE)
    hy_slot_log_value(ev, slot);
  else
    log_for_replay(ev, slot);
  return hy_place_open(ev, place, &slot->value) != NULL;
}

void hy_place_edit(HyEvaluator *ev, const HyPlace *place, gsize index, HyScalar element) {
  HyScalar *elements = hy_place_value(place)->elements;
  if (logging_branch(ev, place->slot) != NULL) {
    Edit edit = {*place, index, elements[index]};
    hy_slot_ref(place->slot);
    g_array_append_val(ev->trail->edits, edit);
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

static void take_back_value(HyChanges *changes, Entry *entry, gboolean way) {
  HySlot *slot = entry->slot;
  Change *change = change_of(changes, slot);
  hy_value_pack(slot->value);
  change->is_replaced[way] = TRUE;
  change->values[way] = slot->value;
  slot->value = g_steal_pointer(&entry->value);
  slot->stamp = entry->stamp;
}

static void note_edit(HyChanges *changes, const Edit *edit, gboolean way) {
  Change *change = change_of(changes, edit->place.slot);
  if (change->is_replaced[way])
    return;
  if (change->edits == NULL)
    change->edits = g_array_new(FALSE, FALSE, sizeof(Outcome));
  Outcome outcome = {edit->place, edit->index, way, hy_place_value(&edit->place)->elements[edit->index]};
  g_array_append_val(change->edits, outcome);
}

/* A way logs no edit of a variable once it has logged the whole, so the edits are the older. */
gboolean hy_changes_take_back(HyEvaluator *ev, HyChanges *changes, HyTrailMark start, gboolean way) {
  for (guint i = start.n_values; i < ev->trail->values->len; i++)
    take_back_value(changes, &g_array_index(ev->trail->values, Entry, i), way);
  g_array_set_size(ev->trail->values, start.n_values);
  for (guint i = start.n_edits; i < ev->trail->edits->len; i++)
    note_edit(changes, &g_array_index(ev->trail->edits, Edit, i), way);
  gboolean ok = TRUE;
  for (guint i = ev->trail->edits->len; i-- > start.n_edits;) {
    const Edit *edit = &g_array_index(ev->trail->edits, Edit, i);
    ok = ok && overwrite(ev, &edit->place, &edit->place.slot->value, edit->index, edit->old);
    hy_slot_unref(edit->place.slot);
  }
  g_array_set_size(ev->trail->edits, start.n_edits);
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
