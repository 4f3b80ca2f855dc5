/* What the front end for .m files adds to an evaluator. With a host, a statement that cannot be evaluated
 * does not end the run: its variables become UNKNOWN, and only what needs them fails. */
#pragma once

#include "eval/hy-call.h"
#include "eval/hy-eval.h"
#include "syntax/hy-parse.h"

typedef enum {
  HY_FAILURE_NONE,
  HY_FAILURE_MISTAKE,     /* MATLAB would stop here too */
  HY_FAILURE_RAISED,      /* a call of `error` */
  HY_FAILURE_UNSUPPORTED, /* MATLAB might go on */
  HY_FAILURE_LIMIT,
  HY_FAILURE_STOPPED, /* cancelled, or ended by the host */
  HY_FAILURE_SPLIT,   /* the statement must be run once for each case */
  HY_FAILURE_TOO_MANY_CASES,
} HyFailure;

/* Whether nothing may catch it or put up with it. */
static inline gboolean hy_failure_is_final(HyFailure kind) {
  return kind == HY_FAILURE_LIMIT || kind == HY_FAILURE_STOPPED || kind == HY_FAILURE_SPLIT ||
         kind == HY_FAILURE_TOO_MANY_CASES;
}

/* Why something failed, or a value is unknown. Counted. */
typedef struct HyReason {
  HyFailure kind;
  HyDiagnostic *diagnostic;
  /* The first and the latest variable of the set-up that it left unknown; or NULL. */
  char *first_variable, *last_variable;
  gboolean is_unassigned; /* only that the branch taken does not assign the variable */
  gboolean is_stale;      /* only what an earlier evaluation of f, C or D has left in the variable */
} HyReason;

HyReason *hy_reason_ref(const HyReason *reason);
void hy_reason_unref(HyReason *reason);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyReason, hy_reason_unref)

/* At most one is set. */
typedef struct {
  const HyTree *file;
  const HyBuiltin *builtin;
  gboolean is_package;
} HyFound;

typedef enum {
  HY_LITERAL_NAMED,    /* assigned to a variable, a field or a property */
  HY_LITERAL_ARGUMENT, /* passed to a function, and named after its argument */
  HY_LITERAL_BARE,     /* within a formula */
} HyLiteralKind;

typedef struct {
  HyLiteralKind kind;
  const char *name;
  const HyAst *site;
  guint instance; /* tells apart the objects of a class, and the passes of a loop over a literal */
  const HyAstFunction *function; /* in which it stands, or NULL */
  HySpan cause;                  /* the statement of the main script that led here, if any */
} HyLiteral;

typedef struct {
  /* `name` may have dots. Finding nothing is not a failure. */
  gboolean (*find)(gpointer data, const HyTree *from, const char *name, HyFound *found);
  /* Errors in such a file are shown where the user's code called it, and its literals stay as they are. */
  gboolean (*is_library)(gpointer data, const HyTree *file);
  /* A new reference to what stands for a literal: parameters, or the value itself. */
  HyValue *(*literal)(gpointer data, const HyLiteral *literal, const HyValue *value);
  /* A value is being stored in a field or a property. */
  void (*name_value)(gpointer data, const char *name, const HyValue *value);
  /* Replaces the parameters in `values` by their numbers, for good. */
  gboolean (*settle)(gpointer data, HyScalar *values, gsize count);
  /* Random numbers for the set-up, and wherever they are held. */
  gboolean (*random)(gpointer data, HyOp distribution, HyScalar *draws, gsize count);
  /* A new value for a variable that could not be computed, or NULL. */
  HyValue *(*supply)(gpointer data, const char *name, const HyReason *reason);
  void (*skip)(gpointer data, HySpan statement, const HyReason *reason);
  /* The value of a node that needs only parameters, as they stand in the file. They stay parameters. */
  double (*peek)(gpointer data, HyNode node);
  /* In the model, within so many calls, a part of an array is being assigned to a variable. */
  void (*name_part)(gpointer data, const char *name, const HyValue *value, guint depth);
} HyHost;

/* Borrows both. */
void hy_evaluator_set_host(HyEvaluator *ev, const HyHost *host, gpointer data);
gpointer hy_eval_host_data(const HyEvaluator *ev);
/* Lets it run for so many more steps, with a graph of at most so many nodes. */
void hy_eval_set_limits(HyEvaluator *ev, guint steps, guint nodes);
/* Counts steps towards the limit, which the evaluator checks at its own next step. */
void hy_eval_charge(HyEvaluator *ev, guint steps);
guint64 hy_eval_steps_taken(const HyEvaluator *ev);
/* Whether f, g, C or D is being evaluated, rather than the set-up. */
void hy_eval_set_in_model(HyEvaluator *ev, gboolean in_model);
gboolean hy_eval_in_model(const HyEvaluator *ev);
/* While this is on, random numbers in the model come from the host too. */
void hy_eval_hold_random(HyEvaluator *ev, gboolean holds);
/* The place being evaluated, outside library files. */
HySpan hy_eval_place(const HyEvaluator *ev);
void hy_eval_set_place(HyEvaluator *ev, HySpan span);

/* Both return FALSE. */
gboolean hy_eval_fail_as(HyEvaluator *ev, HyFailure kind, const char *format, ...) G_GNUC_PRINTF(3, 4);
gboolean hy_eval_fail_for(HyEvaluator *ev, const HyReason *reason);
/* Ends the failure, and hands over its reason. */
HyReason *hy_eval_take_reason(HyEvaluator *ev);
/* An UNKNOWN for the failure, which ends; NULL if it is of a kind that cannot be put up with here. */
HyValue *hy_eval_put_up(HyEvaluator *ev);
HyValue *hy_value_new_unknown(HyEvaluator *ev, const HyReason *reason);
/* The user's stand-in for an unknown value, or else the same with this variable's name on it. */
HyValue *hy_name_unknown(HyEvaluator *ev, const char *name, const HyValue *unknown);
HyScalar hy_fault_for(HyEvaluator *ev, const HyReason *reason);
/* Borrowed; NULL unless the node is a fault of this evaluator's. */
const HyReason *hy_eval_fault_reason(const HyEvaluator *ev, HyNode node);

typedef struct {
  HySpan place;
  const char *message;
} HyGuard;

/* What hy_eval_guard has left for the host to build around this node, or NULL. Borrowed. */
const HyGuard *hy_eval_noted_guard(const HyEvaluator *ev, HyNode node);
/* Makes sure that the present statement is reached whatever the parameters are, by settling those that the
 * open branches depend on. Fails if a branch depends on something unknown. */
gboolean hy_eval_settle_path(HyEvaluator *ev);
/* Whether a branch that is not decided is being evaluated. */
gboolean hy_eval_is_branching(const HyEvaluator *ev);
/* Whether a mistake here would reach a `try` without leaving a branch. */
gboolean hy_eval_is_caught(const HyEvaluator *ev);

/* Runs a script in `scope`, or calls a function file's main function with no arguments. */
gboolean hy_eval_run_file(HyEvaluator *ev, HyScope *scope, const HyTree *file);
/* Both among the variables of the code now running. The expression's literals stay as they are. */
gboolean hy_eval_run_here(HyEvaluator *ev, const HyTree *tree);
HyValue *hy_eval_expression_here(HyEvaluator *ev, const HyAst *expression);
/* Takes `value`. */
void hy_eval_assign_here(HyEvaluator *ev, const char *name, HyValue *value);
const HyScope *hy_eval_scope(const HyEvaluator *ev);
const HyTree *hy_eval_file(const HyEvaluator *ev);
/* Goes on among the variables of another scope, until it is called again with what it returns. */
const HyScope *hy_eval_switch_scope(HyEvaluator *ev, const HyScope *scope);
/* NULL for the outermost. */
const HyScope *hy_scope_caller(const HyScope *scope);
/* Removes the variable from the running code. A global keeps its value. */
void hy_eval_clear_variable(HyEvaluator *ev, const char *name);
void hy_eval_clear_global(HyEvaluator *ev, const char *name);

/* Computes a value. */
typedef HyValue *(*HyComputation)(HyEvaluator *ev, gpointer data);
/* Runs it once for each case that it asks about, and merges the outcomes. */
HyValue *hy_eval_cases(HyEvaluator *ev, HyComputation compute, gpointer data);
/* Gets a value that is neither EITHER nor UNKNOWN. */
typedef HyValue *(*HyConversion)(HyEvaluator *ev, const HyValue *value, gpointer data);
/* Calls a handle for one result, converts each case of that, and merges them. */
HyValue *hy_eval_call_and_convert(HyEvaluator *ev, const HyValue *handle, HyValue *const *arguments,
                                  guint count, HyConversion convert, gpointer data);
/* One value from the outcomes of both ways of a branch. Either may be NULL, where the variable `name` has
 * none. */
HyValue *hy_merge(HyEvaluator *ev, HyScalar condition, const HyValue *if_true, const HyValue *if_false,
                  const char *name);
/* 1 where the value is not empty and has no zero. */
gboolean hy_eval_truth(HyEvaluator *ev, const HyValue *value, HyScalar *truth);

/* A handle on the function, or the class, that a file defines. */
HyValue *hy_eval_file_handle(HyEvaluator *ev, const HyTree *file);
/* A handle on the function of that name, or on that method of `receiver`, which may be NULL. */
HyValue *hy_eval_named_handle(HyEvaluator *ev, const char *name, const HyValue *receiver);
/* The FUNCTION or LAMBDA behind a handle, or NULL for a built-in function. `arity` gets how many arguments
 * it takes, or G_MAXUINT. */
gboolean hy_eval_inspect(HyEvaluator *ev, const HyValue *handle, const HyAst **definition, guint *arity);
HyValue *hy_get_property(HyEvaluator *ev, const HyValue *object, const char *name);
gboolean hy_value_is_a(const HyValue *value, const char *class_name);

/* A variable that outlives a call: a global, a persistent, a property, or one that nested functions share. */
typedef struct HySlot HySlot;

/* Every HySlot of those kinds so far, oldest first. Borrowed. */
const GPtrArray *hy_eval_shared_slots(const HyEvaluator *ev);
const char *hy_slot_name(const HySlot *slot);
/* Borrowed; may be NULL. */
HyValue *hy_slot_value(const HySlot *slot);
/* A global or a persistent. */
gboolean hy_slot_is_declared(const HySlot *slot);
gboolean hy_slot_is_global(const HySlot *slot);
/* Whether it has ever been given a value. */
gboolean hy_slot_is_written(const HySlot *slot);
/* Takes `value`. */
void hy_slot_write(HyEvaluator *ev, HySlot *slot, HyValue *value);
