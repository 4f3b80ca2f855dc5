/* The evaluator's state. Private to this folder. */
#pragma once

#include "eval/hy-host.h"

/* Work is counted in copies of one element. */
#define HY_WORK_OF_STEP 32
#define HY_WORK_OF_OPERATION 4
#define HY_WORK_OF_NODE 16
/* Expressions, blocks and calls within each other: what keeps the C stack small. */
#define HY_MAX_DEPTH 2500
#define HY_MAX_VALUE_NESTING 1000
#define HY_MAX_CASES 4096
/* A shorter one is as quickly copied as changed in place. */
#define HY_LONG_ARRAY 32

struct HySlot {
  HyValue *value;
  char *name, *refusal;
  guint stamp;      /* the newest branch that need not log a write: it has, or the slot is younger */
  guint undo_stamp; /* the call that last logged a write for a replay */
  gboolean is_shared, is_declared, is_global, is_written;
};

/* Where control has gone. Each of the first three holds wherever the next does. */
typedef enum {
  HY_FLAG_HALTED,    /* by continue, break or return */
  HY_FLAG_LEFT_LOOP, /* by break or return */
  HY_FLAG_RETURNED,
  HY_FLAG_RAISED, /* a fault where `error` was called */
  HY_N_FLAGS,
} HyFlag;

struct HyScope {
  const HyScope *parent;
  GHashTable *slots;
  HySlot *flags[HY_N_FLAGS]; /* NULL until first set */
  guint birth;
  guint n_outer_branches;
  gboolean is_library, is_kept;
  const HyTree *file;
  /* Of a call */
  HyScope *caller, *enclosing;
  const HyAstFunction *function;
  guint n_arguments, n_results;
};

typedef struct HyClosure {
  const HyAst *lambda; /* or else a name, or else the whole file */
  char *name;
  const HyTree *file;
  HyScope *enclosing; /* for nested functions */
  HyValue *receiver;
  GHashTable *captured;
} HyClosure;

/* A property or a method, and the class file that it is written in. */
typedef struct {
  const HyAst *definition;
  const HyTree *file;
} HyMember;

typedef struct {
  const HyTree *file;
  const char *name;
  GPtrArray *bases;   /* HyClass, borrowed */
  GArray *properties; /* HyMember, inherited ones first */
  GHashTable *methods;
  GHashTable *property_numbers; /* name → index, from 1 */
  gboolean is_handle, is_complete;
} HyClass;

/* Belongs to its evaluator, since handles may refer to each other in a ring. */
typedef struct HyObject {
  const HyClass *class;
  GPtrArray *slots; /* one for each property */
} HyObject;

/* What `end` stands for. */
typedef struct {
  const HyValue *value; /* NULL counts as [] */
  guint position, count;
} HyEndContext;

typedef struct {
  HyScalar condition;
  guint serial, trail_length, n_edits, n_assumptions;
} HyBranch;

typedef struct {
  HySlot *slot;
  HyValue *value;
  guint stamp;
} HyTrailEntry;

#define HY_DEEPEST_PLACE 6

/* A variable, or an item of an item of ... its cell or struct. */
typedef struct {
  HySlot *slot;
  guint depth;
  guint items[HY_DEEPEST_PLACE]; /* 0 beyond `depth` */
} HyPlace;

typedef struct {
  HyPlace place;
  gsize index;
  HyScalar old;
} HyEdit;

struct HyEvaluator {
  HyGraph *graph;
  GCancellable *cancellable;
  const HyHost *host;
  gpointer host_data;
  HyStatementHook hook;
  gpointer hook_data;
  const char *no_random;
  GHashTable *rates, *declarations;
  GPtrArray *warnings;

  GHashTable *functions, *builtins, *classes;
  GHashTable *globals, *persistents, *fault_reasons;
  GHashTable *guards;     /* node → HyGuard */
  GHashTable *conjugated; /* nodes */
  GHashTable *lanes;      /* the rows and columns that are tables in the graph */
  GPtrArray *shared, *objects, *kept_scopes;
  HyScope *base_scope;

  HyScope *scope;
  HySpan span;
  HySpan outermost; /* the latest statement that was not within a deeper call than any before it */
  guint outermost_depth;
  const HyEndContext *end;
  gboolean in_model, reads_rows;
  guint plain_numbers; /* above 0: literals stay as they are */

  HyFailure failure;
  HyReason *reason;
  HyScalar question;    /* of a split */
  guint catching_depth; /* the number of open branches at the innermost `try`, plus one; or 0 */

  GArray *branches;     /* HyBranch: those that are open */
  GArray *trail, *undo; /* HyTrailEntry: old values, for the other way of a branch and for a replay */
  GArray *edits;        /* HyEdit: old elements, for the other way of a branch */
  GArray *assumptions;  /* HyNode: the keys of `assumed`, in order */
  GHashTable *assumed;  /* condition → its truth */
  GHashTable *equated;  /* node → the == that fixes its value, while that is assumed */
  guint serial;         /* numbers the branches and calls as they begin */
  guint n_splits;       /* how many of the open branches are cases of a statement */
  guint n_cases;        /* made so far by the outermost such statement */
  guint n_speculations; /* open branches that may well never be taken, so that a mistake in them is put up
                           with */
  guint n_suggestions, n_draws;

  struct HyLedger *ledger;
  guint64 work, next_check, max_work;
  guint max_steps, max_nodes, depth, call_depth;
  gboolean is_graph_full;
};
