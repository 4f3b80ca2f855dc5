/* The evaluator: what its user has set, where it stands, and its parts, each of which has a header of its
 * own.
 *
 *   core/       the dialect, the limits, failures and guards
 *   values/     storage, indexing and lookups
 *   variables/  scopes, and assigning to what is in them
 *   branches/   running both ways of what the state decides, and merging the outcomes
 *   calls/      functions, handles and classes
 *   walk/       expressions and statements, node by node
 *   advice/     errors and warnings that guess at what was meant
 *   builtins/   the functions, which see only hy-call.h */
#pragma once

#include "eval/core/hy-budget.h"
#include "eval/core/hy-dialect.h"
#include "eval/core/hy-failure.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct HyBranches HyBranches;
typedef struct HyCallables HyCallables;
typedef struct HyClasses HyClasses;
typedef struct HyGuards HyGuards;
typedef struct HyLasting HyLasting;
typedef struct HyTrail HyTrail;

/* What `end` stands for. */
typedef struct {
  const HyValue *value; /* NULL counts as [] */
  guint position, count;
} HyEndContext;

/* Where it stands. A call has its own, and gives its caller's back. */
typedef struct {
  HyScope *scope;
  HySpan span;
  const HyEndContext *end;
  guint plain_numbers; /* above 0: literals stay as they are */
} HyFrame;

typedef struct {
  GPtrArray *warnings; /* these two as hy_evaluator_collect_warnings() got them */
  GHashTable *declarations;
  guint n_suggestions;
} HyAdvice;

struct HyEvaluator {
  HyGraph *graph;
  const HyEvalDialect *dialect;
  const HyHost *host;
  gpointer host_data;
  HyStatementHook hook;
  gpointer hook_data;
  const char *no_random;
  GHashTable *rates;
  GHashTable *value_names;
  const HyModelSources *sources;
  gboolean in_model, holds_random, reads_rows;

  HyFrame frame;
  HySpan outermost; /* the latest statement that was not within a deeper call than any before it */
  guint outermost_depth;
  guint n_draws;

  HyBudget budget;
  HyFailing failure;
  HyAdvice advice;
  HyBranches *branches;
  HyTrail *trail;
  HyLasting *lasting;
  HyCallables *callables;
  HyClasses *classes;
  HyGuards *guards;
  GHashTable *lanes; /* the rows and columns that are tables in the graph */
};

static inline gboolean hy_step(HyEvaluator *ev) {
  ev->budget.work += HY_WORK_OF_STEP;
  return ev->budget.work < ev->budget.next_check || hy_check_limits(ev);
}
