/* The view set-up as the user has it: text under text keys. It starts as a model's own, and what differs from
 * that can be stored, and carried over to another version of the model. */
#pragma once

#include "model/hy-model.h"

typedef struct HyEditedView HyEditedView;

typedef struct {
  gpointer owner;
  void (*changed)(gpointer owner, const char *key);
  /* The user's `value` names a number that the script has lost, and is put by until that is back. */
  void (*postponed)(gpointer owner, const char *value);
} HyEditedViewListener;

HyEditedView *hy_edited_view_new(HyEditedViewListener listener);
void hy_edited_view_free(HyEditedView *self);

/* NULL where the key is not set. */
const char *hy_edited_view_get(const HyEditedView *self, const char *key);
/* NULL removes the key. Setting the value that it has does nothing. */
void hy_edited_view_set(HyEditedView *self, const char *key, const char *value);
void hy_edited_view_clear(HyEditedView *self);
/* Sorted. The caller frees it. */
GStrv hy_edited_view_dup_keys(const HyEditedView *self);
/* Those in which it differs from the model's own. The caller frees it. */
GStrv hy_edited_view_dup_edited_keys(const HyEditedView *self, const HyModel *model);

/* What differs from the model's own, or NULL if nothing does. The caller unrefs it. */
GVariant *hy_edited_view_store(const HyEditedView *self, const HyModel *model);
/* Goes back to the model's own, with `stored` on top unless that is NULL or of another type. */
void hy_edited_view_restore(HyEditedView *self, const HyModel *model, GVariant *stored);
/* Changes the keys in which the two models' own views differ, and keeps `edits` in the others: what was
 * stored for `old_model`. Both may be NULL. */
void hy_edited_view_follow(HyEditedView *self, const HyModel *old_model, const HyModel *model,
                           GVariant *edits);
