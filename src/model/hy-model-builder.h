/* How the front end for HyEQ files makes a model. */
#pragma once

#include "model/hy-model.h"

#define HY_MAX_STATES 100000u

/* With an empty system and empty arrays, which free what they hold. Fill in its fields directly; strings
 * are freed with g_free. `path` may be NULL. */
HyModel *hy_model_new(const char *path);

/* Takes `reason`. `supplied` may be NULL. */
HyMissingValue *hy_missing_value_new(const char *name, HyDiagnostic *reason, const char *supplied);
void hy_missing_value_free(HyMissingValue *value);

typedef struct {
  HySpan span; /* its source must be one of the model's */
  gboolean is_jump_set, is_negated;
  const HyNode
      *point; /* `count` nodes, which may use parameters; the other states take their initial values */
  guint count;
  HyNode t, j;
} HyAssertion;

/* Copies the point. */
void hy_model_add_assertion(HyModel *model, const HyAssertion *assertion);

/* What a .hyarc file with a line `use 'run.m' call 2` asks for. */
typedef struct {
  HySpan span; /* of that line */
  char *path;  /* taken from the folder of the .hyarc file */
  guint call;  /* from 1; 0 if not given */
  /* "NAME=EXPR" for each `set` line, to stand in for values that cannot be computed. The others among them
   * are to be ignored: hy_model_finish applies them. */
  GStrv values;
} HyReference;

/* NULL if the tree has no `use` line. `path` is the .hyarc file's, or NULL for the current folder. */
HyReference *hy_reference_read(HyTree *tree, const char *path);
void hy_reference_free(HyReference *reference);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyReference, hy_reference_free)

/* Finishes the model and its system. `referrer` is the tree with the `use` line, whose settings, view, scene
 * and steps are added first; with NULL this cannot fail. */
gboolean hy_model_finish(HyModel *model, HyTree *referrer, GCancellable *cancellable, HyDiagnostic **problem);
