/* Taking back what the ways of a branch, or a statement that must be run again, have written. */
#pragma once

#include "eval/core/hy-evaluator.h"
#include "eval/variables/hy-place.h"

HyTrail *hy_trail_new(void);
void hy_trail_free(HyTrail *trail);

typedef struct {
  guint n_values, n_edits;
} HyTrailMark;

HyTrailMark hy_trail_mark(const HyEvaluator *ev);

/* The variables that the ways of one branch wrote. */
typedef struct {
  GArray *list;
  GHashTable *places; /* in the list, from 1 */
} HyChanges;

/* As hy_slot_prepare(), but spare rows may stay. */
void hy_slot_log_value(HyEvaluator *ev, HySlot *slot);
/* To be called before so many elements of a matrix are changed with hy_place_edit(). */
gboolean hy_place_prepare_edits(HyEvaluator *ev, const HyPlace *place, gsize count);
void hy_place_edit(HyEvaluator *ev, const HyPlace *place, gsize index, HyScalar element);
void hy_changes_init(HyChanges *changes);
void hy_changes_clear(HyChanges *changes);
/* Moves what one way wrote from the variables into `changes`. */
gboolean hy_changes_take_back(HyEvaluator *ev, HyChanges *changes, HyTrailMark start, gboolean way);
gboolean hy_changes_merge(HyEvaluator *ev, HyChanges *changes, HyScalar condition);

/* Calls that a statement finished before it asked a question may have written to globals. */
guint hy_replay_mark(const HyEvaluator *ev);
void hy_replay_undo(HyEvaluator *ev, guint mark);
void hy_replay_forget(HyEvaluator *ev);
