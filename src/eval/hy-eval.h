/* Runs statements and expressions as an interpreter would, on matrices of graph nodes. What is known is
 * computed at once; a branch on the state runs both ways and is merged; loops unroll and functions inline.
 * Trees must outlive the evaluators, scopes and values that have seen them. */
#pragma once

#include "eval/hy-value.h"
#include "syntax/hy-ast.h"

#include <gio/gio.h>

/* Limits on one evaluator. A step is a statement, an operator or a call, or eight elements' worth of work. */
#define HY_MAX_STEPS (50u * 1000 * 1000)
#define HY_MAX_NODES (16u * 1000 * 1000)
#define HY_MAX_VALUE_MEGABYTES 512u
#define HY_MAX_CALL_DEPTH 256u
/* How often a `while` on the state may go round. */
#define HY_MAX_OPEN_PASSES 100u

/* For one thread at a time. Borrows the graph, and adds to it. `cancellable` may be NULL. It can go on
 * after an error. */
HyEvaluator *hy_evaluator_new(HyGraph *graph, GCancellable *cancellable);
void hy_evaluator_free(HyEvaluator *ev);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyEvaluator, hy_evaluator_free)

/* Makes these FUNCTION nodes callable. */
void hy_evaluator_add_functions(HyEvaluator *ev, HyAstList functions);
/* The states will come from the rows of an arc, which may hold NaN. Those that a solver has never do. */
void hy_evaluator_read_rows(HyEvaluator *ev);
/* With NULL, as at first, rand, randn and randi may be called. Otherwise they are an error that names the
 * function and goes on with `reason`, a translated sentence, which is borrowed. */
void hy_evaluator_forbid_random(HyEvaluator *ev, const char *reason);

typedef struct {
  HySpan span;       /* where it was first written */
  gboolean is_after; /* after(E), and not der(E) */
} HyStandIn;

/* Makes der(E), ḣ, after(E), noise and readmatrix known. Each element of a rate, or of a value after a jump,
 * is a stand-in: the result of a call whose first operand is that element of E. `rates`, which is borrowed,
 * gets each such node with a new HyStandIn. If it is NULL, either is an error that says that there is no
 * model. */
void hy_evaluator_offer_rates(HyEvaluator *ev, GHashTable *rates);

/* What only the text of a model can draw on. Both get `data`. */
typedef struct {
  /* A node of the parameters that differs from call to call, and from seed to seed. */
  HyNode (*new_noise_key)(gpointer data);
  /* The table in a file, or NULL once it has failed the evaluator. */
  HyValue *(*read_table)(HyEvaluator *ev, const char *name, gpointer data);
  gpointer data;
} HyModelSources;

/* Borrows them. Without them, noise and readmatrix are errors. */
void hy_evaluator_offer_sources(HyEvaluator *ev, const HyModelSources *sources);
/* `value_names`, which is borrowed, maps a state's name to the names (a GStrv) of its values 1, 2 and so on.
 * Any other value that `q+ = …` gives it becomes a fault, and `q' = …` is an error unless it is 0. */
void hy_evaluator_name_values(HyEvaluator *ev, GHashTable *value_names);
/* Text that is sound but may mean something else, such as V' for a definition V, adds a HyDiagnostic to
 * `warnings`. The keys of `declarations` are the names of the parameters, states and outputs.
 * Both are borrowed. Until this is called, every name counts as a state. */
void hy_evaluator_collect_warnings(HyEvaluator *ev, GPtrArray *warnings, GHashTable *declarations);

/* Variables by name. */
typedef struct HyScope HyScope;

/* Runs a statement that the evaluator does not know, such as a SHAPE. `condition` is 1 where it is reached.
 */
typedef gboolean (*HyStatementHook)(HyEvaluator *ev, HyScope *scope, const HyAst *statement, HyNode condition,
                                    gpointer data, HyDiagnostic **problem);
void hy_evaluator_set_statement_hook(HyEvaluator *ev, HyStatementHook hook, gpointer data);

/* A scope sees the variables of `parent`, which may be NULL and must outlive it, and never changes them:
 * assigning to one makes a local copy. So a finished scope may be the parent of scopes in many threads,
 * each with an evaluator of its own on a copy of the graph. */
HyScope *hy_scope_new(const HyScope *parent);
void hy_scope_free(HyScope *scope);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyScope, hy_scope_free)

/* Takes `value`. If `refusal` is not NULL, assigning to the name, here or in a scope below, is an error with
 * that translated message, which is copied.
 *
 * `h' = ...` assigns to the variable "h'", and `v+ = ...` to "v+". Define those in the block's scope, as
 * zeros or as the state, and read them back afterwards: their size never changes. */
void hy_scope_define(HyScope *scope, const char *name, HyValue *value, const char *refusal);
/* Borrowed; NULL if neither the scope nor a parent has it. It may be of any kind. */
HyValue *hy_scope_lookup(const HyScope *scope, const char *name);
/* After this many threads may look up its variables, as long as none is assigned. */
void hy_scope_seal(HyScope *scope);
/* Those of the parents too, sorted. The caller frees it. */
GStrv hy_scope_names(const HyScope *scope);

/* Where the state leads to an error, such as a call of `error`, the scope's "h'" and "v+" become faults. */
gboolean hy_eval_statements(HyEvaluator *ev, HyScope *scope, HyAstList statements, HyDiagnostic **problem);
/* Anything other than a real matrix of two dimensions, or text, is an error. The caller unrefs it. */
HyValue *hy_eval_matrix(HyEvaluator *ev, HyScope *scope, const HyAst *expression, HyDiagnostic **problem);
/* A node that is 1 where the value is not empty and has no zero, else 0. HY_NODE_NONE on failure. */
HyNode hy_eval_condition(HyEvaluator *ev, HyScope *scope, const HyAst *expression, HyDiagnostic **problem);
/* The error behind a NULL from hy_value_from_nodes and the like, placed at `span`. Returns FALSE. */
gboolean hy_eval_take_problem(HyEvaluator *ev, HySpan span, HyDiagnostic **problem);

/* The names of the built-in functions. The caller frees it. */
GStrv hy_eval_builtin_names(void);
