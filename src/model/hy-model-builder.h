/* How the front end for HyEQ files makes a model. */
#pragma once

#include "eval/hy-value.h"
#include "model/hy-model.h"

#define HY_MAX_STATES 100000u
/* The name of the hidden parameter from which all noise follows. */
#define HY_NOISE_KEY "(noise)"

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
  /* About a subsystem, whose set is not the model's: `membership` says whether the point is in it. */
  gboolean is_of_part;
  HyNode membership;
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

/* Any member may be left zero. */
typedef struct {
  GCancellable *cancellable;
  const char *const *measures; /* further ones, each as typed after the word `measure`; ends in NULL */
  /* For readmatrix. It gets `data`, and returns NULL once it has failed the evaluator. */
  HyValue *(*read_table)(HyEvaluator *ev, const HyModel *model, const char *name, gpointer data);
  gpointer data;
  gboolean has_bad_measure; /* set if the problem is in one of `measures` */
} HyFinishing;

/* Finishes the model and its system. `referrer` is the model's own text, or the tree with the `use` line,
 * whose settings, view, scene and steps are added first. With that NULL and no measures, this cannot fail. */
gboolean hy_model_finish(HyModel *model, HyTree *referrer, HyFinishing *finishing, HyDiagnostic **problem);
