/* A branch that is not decided runs both ways, each knowing what its condition implies. */
#pragma once

#include "eval/branches/hy-trail.h"

typedef struct {
  HyScalar condition;
  guint serial, n_assumptions;
  HyTrailMark start;
} HyBranch;

struct HyBranches {
  GArray *open;         /* HyBranch */
  GArray *assumptions;  /* HyNode: the keys of `assumed`, in order */
  GHashTable *assumed;  /* condition → its truth */
  GHashTable *equated;  /* node → the == that fixes its value, while that is assumed */
  guint serial;         /* numbers the branches and calls as they begin */
  guint n_splits;       /* how many of the open branches are cases of a statement */
  guint n_cases;        /* made so far by the outermost such statement */
  guint n_speculations; /* open branches that may well never be taken, so that a mistake in them is put up
                           with */
};

HyBranches *hy_branches_new(void);
void hy_branches_free(HyBranches *branches);

/* Of those that are open, from the outermost. */
static inline guint hy_n_branches(const HyEvaluator *ev) {
  return ev->branches->open->len;
}

static inline const HyBranch *hy_branch_at(const HyEvaluator *ev, guint index) {
  return &g_array_index(ev->branches->open, HyBranch, index);
}

typedef gboolean (*HyEvalAction)(HyEvaluator *ev, gconstpointer data);
/* Runs whichever actions may be taken, and merges what they wrote. Either may be NULL. */
gboolean hy_branch(HyEvaluator *ev, HyScalar condition, HyEvalAction if_true, HyEvalAction if_false,
                   gconstpointer data);
/* 0 or 1 if the open branches decide the condition, else the condition. */
HyScalar hy_assumed(const HyEvaluator *ev, HyScalar condition);
HyScalar hy_path_condition(HyEvaluator *ev);

/* hy-merge.c: 1 where the variable that holds `value`, which may be NULL, does not exist. */
HyScalar hy_absence(HyEvaluator *ev, const HyValue *value);
/* Raises an error there, for a question whose answer does not read the elements. */
void hy_require_presence(HyEvaluator *ev, const HyValue *value);
