/* What the files of this folder offer each other. */
#pragma once

#include "eval/hy-evaluator.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Values that an expression yields, which may be UNKNOWN or EITHER. Never copied, as it may point into
 * itself. */
typedef struct {
  HyValue **items;
  guint count, capacity;
  HyValue *first_items[4];
} HyList;

/* hy-value.c */
struct HyLedger *hy_ledger_new(void);
void hy_ledger_release(struct HyLedger *ledger, gsize bytes);
gsize hy_ledger_bytes(struct HyLedger *ledger);
HyValue *hy_value_new_bare(HyEvaluator *ev, HyValueKind kind);
HyValue *hy_value_new_empty(HyEvaluator *ev);
/* Of the same kind, type and fields, filled with zeros or []. */
HyValue *hy_value_new_like(HyEvaluator *ev, const HyValue *model, gsize rows, gsize columns, gsize pages);
void hy_value_copy_element(HyEvaluator *ev, HyValue *to, gsize to_index, const HyValue *from,
                           gsize from_index);
/* Copies `part` into `whole`, so far along the axis, which is 0, 1 or 2. */
void hy_value_paste(HyEvaluator *ev, HyValue *whole, const HyValue *part, guint axis, gsize offset);
/* To be called before a value is changed. From then on its variable exists. */
gboolean hy_value_make_unique(HyEvaluator *ev, HyValue **place);
/* Keeps each element at its row, column and page. `*place` must be unique. */
gboolean hy_value_grow(HyEvaluator *ev, HyValue **place, gsize rows, gsize columns, gsize pages);
void hy_value_hold(HyValue *container, const HyValue *item);
/* A number that no other matrix has, nor this one once it has changed. */
gsize hy_value_version(const HyValue *matrix);
/* Makes room for so many elements in an array. */
void hy_value_reserve(HyEvaluator *ev, HyValue *value, gsize capacity);

/* hy-spare-rows.c */
/* Takes any value, and NULL. */
void hy_value_pack(const HyValue *value);
/* Of an array without pages. A matrix may be left with spare rows. */
gboolean hy_place_grow(HyEvaluator *ev, const HyPlace *place, gsize rows, gsize columns);

/* Itself, or anywhere within. */
static inline gboolean hy_value_has_spare_rows(const HyValue *value) {
  if (value->kind == HY_VALUE_MATRIX)
    return value->spare_rows > 0;
  return (value->kind == HY_VALUE_CELL || value->kind == HY_VALUE_STRUCT) && value->holds_spare_rows;
}

/* From one column to the next. */
static inline gsize hy_value_stride(const HyValue *array) {
  return (gsize)array->rows + (array->kind == HY_VALUE_MATRIX ? array->spare_rows : 0);
}

/* hy-scalar.c */
/* Counts the work of a node, and notes it if there is no room for one. */
gboolean hy_graph_has_room(HyEvaluator *ev);
gboolean hy_are_numbers(const HyScalar *values, gsize count);
/* The caller frees the array. */
HyNode *hy_to_nodes(HyEvaluator *ev, const HyScalar *values, gsize count);

/* hy-lookup.c */
GHashTable *hy_lanes_new(void);
/* Among `count` elements of the array that lie `stride` apart. `index` is no number. */
HyScalar hy_lookup_in_lane(HyEvaluator *ev, const HyValue *array, guint start, guint stride, guint count,
                           HyScalar index, HyScalar fault);

/* hy-list.c */
void hy_list_add(HyList *list, HyValue *value);
void hy_list_clear(HyList *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HyList, hy_list_clear)

/* Whether its one owner may change it. */
static inline gboolean hy_value_is_unique(const HyValue *value) {
  return g_atomic_int_get(&value->references) == 1;
}

static inline gboolean hy_value_is_nothing(const HyValue *value) {
  return value == NULL || (value->kind == HY_VALUE_MATRIX && value->rows == 0 && value->columns == 0);
}

/* hy-failure.c */
/* Takes `diagnostic`. */
HyReason *hy_reason_new(HyFailure kind, HyDiagnostic *diagnostic);
gboolean hy_check_limits(HyEvaluator *ev);
guint hy_eval_steps_left(const HyEvaluator *ev);
gboolean hy_fail_on_work(HyEvaluator *ev);
/* Counts a step, and a level that the caller leaves with `ev->depth--`. */
gboolean hy_descend(HyEvaluator *ev);

static inline gboolean hy_step(HyEvaluator *ev) {
  ev->work += HY_WORK_OF_STEP;
  return ev->work < ev->next_check || hy_check_limits(ev);
}

static inline void hy_at(HyEvaluator *ev, HySpan span) {
  if (!ev->scope->is_library)
    ev->span = span;
}

/* hy-scope.c */
HySlot *hy_slot_new(const char *name, guint stamp);
HySlot *hy_slot_ref(HySlot *slot);
void hy_slot_unref(HySlot *slot);
void hy_slot_share(HyEvaluator *ev, HySlot *slot);
/* To be called before `slot->value` is changed. */
void hy_slot_prepare(HyEvaluator *ev, HySlot *slot);
HyScope *hy_scope_new_call(HyEvaluator *ev, const HyTree *file);
/* Frees it, unless a handle on a nested function needs it. */
void hy_scope_end_call(HyScope *scope);
const HySlot *hy_scope_find(const HyScope *scope, const char *name);
/* As hy_scope_lookup(), but the value may have spare rows. */
HyValue *hy_scope_peek(const HyScope *scope, const char *name);
/* The scope's own, made if need be. */
HySlot *hy_scope_slot(HyScope *scope, const char *name);
void hy_scope_link(HyScope *scope, HySlot *slot);
HyScalar hy_flag(const HyScope *scope, HyFlag flag);
void hy_set_flag(HyEvaluator *ev, HyFlag flag, HyScalar value);
HyScalar hy_eval_raised(const HyEvaluator *ev);
void hy_raise_where(HyEvaluator *ev, HyScalar raised);
/* A copy of the matrix that is a fault wherever `raised` is one. */
HyValue *hy_guard_value(HyEvaluator *ev, const HyValue *matrix, HyScalar raised);
void hy_declare_global(HyEvaluator *ev, const HyAst *name);
void hy_declare_persistent(HyEvaluator *ev, const HyAst *name);

/* hy-branch.c */
typedef gboolean (*HyEvalAction)(HyEvaluator *ev, gconstpointer data);
/* Runs whichever actions may be taken, and merges what they wrote. Either may be NULL. */
gboolean hy_branch(HyEvaluator *ev, HyScalar condition, HyEvalAction if_true, HyEvalAction if_false,
                   gconstpointer data);
/* 0 or 1 if the open branches decide the condition, else the condition. */
HyScalar hy_assumed(const HyEvaluator *ev, HyScalar condition);
HyScalar hy_path_condition(HyEvaluator *ev);

/* hy-trail.c */
/* The variables that the ways of one branch wrote. */
typedef struct {
  GArray *list;
  GHashTable *places; /* in the list, from 1 */
} HyChanges;

GArray *hy_trail_new(void);
/* As hy_slot_prepare(), but spare rows may stay. */
void hy_slot_log_value(HyEvaluator *ev, HySlot *slot);
/* To be called before so many elements of a matrix are changed with hy_place_edit(). */
gboolean hy_place_prepare_edits(HyEvaluator *ev, const HyPlace *place, gsize count);
void hy_place_edit(HyEvaluator *ev, const HyPlace *place, gsize index, HyScalar element);
void hy_changes_init(HyChanges *changes);
void hy_changes_clear(HyChanges *changes);
/* Moves what one way wrote from the variables into `changes`. */
gboolean hy_changes_take_back(HyEvaluator *ev, HyChanges *changes, const HyBranch *branch, gboolean way);
gboolean hy_changes_merge(HyEvaluator *ev, HyChanges *changes, HyScalar condition);

/* hy-merge.c: either value may be NULL, where the variable `name` has none. */
HyValue *hy_merge(HyEvaluator *ev, HyScalar condition, const HyValue *if_true, const HyValue *if_false,
                  const char *name);
/* 1 where the variable that holds `value`, which may be NULL, does not exist. */
HyScalar hy_absence(HyEvaluator *ev, const HyValue *value);
/* Raises an error there, for a question whose answer does not read the elements. */
void hy_require_presence(HyEvaluator *ev, const HyValue *value);

/* hy-cases.c */
/* Runs the action, and again for each case that it asks about. */
gboolean hy_run_cases(HyEvaluator *ev, HyEvalAction action, gconstpointer data);
/* Settles the parameters in the scalars, where there is a host. */
gboolean hy_settle(HyEvaluator *ev, HyScalar *values, gsize count);
/* Fails for the reason of a fault that the node is computed from. */
gboolean hy_fail_on_fault(HyEvaluator *ev, HyNode root);

static inline gboolean hy_uses_vary(HyUses uses) {
  return (uses & (HY_USES_STATE | HY_USES_TIME | HY_USES_JUMP_COUNT | HY_USES_RANDOM)) != 0;
}

/* hy-known.c */
/* As hy_eval_number, for an index that is at most `most`: it may depend on the state in any file. */
gboolean hy_choose_index(HyEvaluator *ev, HyScalar a, guint most, double *number);

/* hy-subscript.c */
#define HY_OPEN G_MAXUINT

typedef struct {
  gboolean is_colon;
  gsize count;
  guint rows, columns, pages; /* as it was written */
  guint *at;                  /* from 0, or HY_OPEN; NULL for a colon */
  HyValue *open;              /* has the indices that are HY_OPEN; NULL if there is none */
  gsize reach;                /* the largest index that is known, from 1 */
} HySubscript;

typedef struct {
  HySubscript of[3];
  guint count;
  gsize extents[3]; /* of the array, as these subscripts see it */
} HySubscripts;

gsize hy_extent(const HyValue *value, guint position, guint count);
gboolean hy_subscripts_init(HyEvaluator *ev, HySubscripts *subscripts, const HyValue *array,
                            const HyList *arguments);
void hy_subscripts_clear(HySubscripts *subscripts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HySubscripts, hy_subscripts_clear)
gboolean hy_is_colon(const HyValue *value);
gboolean hy_is_open_mask(const HyValue *value);
HyScalar hy_index_fault(HyEvaluator *ev, gsize extent);

static inline guint hy_subscript_at(const HySubscript *subscript, gsize k) {
  return subscript->at != NULL ? subscript->at[k] : (guint)k;
}

/* hy-index.c */
HyValue *hy_index(HyEvaluator *ev, const HyValue *array, const HyList *arguments);

/* After `stored` is written into `array`: an integer class rounds it, and other unlike types become double.
 */
void hy_adapt_type(HyEvaluator *ev, HyValue *array, const HyValue *stored);
/* hy-store.c: on failure `*place`, which may be NULL, keeps its meaning. */
gboolean hy_store(HyEvaluator *ev, HyValue **place, const HyList *arguments, const HyValue *value);
gboolean hy_delete(HyEvaluator *ev, HyValue **place, const HyList *arguments);
/* Whether `value` can be stored there. */
gboolean hy_subscripts_fit(const HySubscripts *subscripts, const HyValue *value);
/* The one element that the arguments name, which is added if need be. */
gboolean hy_reach_element(HyEvaluator *ev, HyValue **place, const HyList *arguments, gsize *index);

/* hy-place.c */
#define HY_ONLY_ELEMENT G_MAXSIZE
/* Borrowed. */
HyValue *hy_place_value(const HyPlace *place);
/* Makes the value at the place unique, with all that hold it, where `*root` stands for the variable's value.
 * Returns where it is kept, or NULL on failure. */
HyValue **hy_place_open(HyEvaluator *ev, const HyPlace *place, HyValue **root);
/* Of two places in one variable. */
int hy_place_compare(const HyPlace *a, const HyPlace *b);
/* These run no code and never fail the evaluator. They return FALSE unless what is asked for plainly exists.
 */
/* Goes on to an element of a cell or, with `field`, to that of an element of a struct. */
gboolean hy_place_enter(HyPlace *place, gsize element, const char *field);
/* The one element that the indices name. */
gboolean hy_place_element(const HyPlace *place, HyValue *const *indices, guint count, gsize *element);
/* From an expression such as s(k).log, whose indices are numbers or variables. */
gboolean hy_place_find(HyEvaluator *ev, const HyAst *ast, HyPlace *place);

/* hy-edit.c */
/* Whether it has stored the value. If not, and there is no failure, that is for hy_store(). */
gboolean hy_try_edit(HyEvaluator *ev, const HyPlace *place, const HyList *arguments, const HyValue *value);

/* hy-expression.c */
/* Adds what the expression yields: any number of values, and at most `n_results` from a call. */
gboolean hy_evaluate_list(HyEvaluator *ev, const HyAst *ast, guint n_results, HyList *values);
/* One value, which may be UNKNOWN or EITHER. */
HyValue *hy_evaluate_raw(HyEvaluator *ev, const HyAst *ast);
HyValue *hy_evaluate(HyEvaluator *ev, const HyAst *ast);
HyValue *hy_evaluate_row(HyEvaluator *ev, const HyAst *row, gboolean is_cell);
HyValue *hy_operate(HyEvaluator *ev, HyOperator op, const HyValue *a, const HyValue *b);

/* hy-condition.c */
gboolean hy_evaluate_condition(HyEvaluator *ev, const HyAst *ast, HyScalar *truth);
/* A chain of && or of ||. */
HyValue *hy_evaluate_short_circuit(HyEvaluator *ev, const HyAst *chain);

/* hy-rate.c */
/* Whether a name that is no variable is one with dots above it. `rate` is then NULL only on failure. */
gboolean hy_read_dotted_name(HyEvaluator *ev, const HyAst *name, HyValue **rate);

/* hy-lookalike.c */
/* Objects to a transpose, of this value, that would be taken for a derivative. */
gboolean hy_check_prime(HyEvaluator *ev, const HyAst *transpose, const HyValue *value);
/* For a target whose variable has no value yet: fails for der(h) = v. */
gboolean hy_check_new_array(HyEvaluator *ev, const HyAst *target, const HyList *subscripts);
/* Objects to an index, into this value, that would be taken for a factor or a time. */
gboolean hy_check_index(HyEvaluator *ev, const HyAst *accessor, const HyValue *value,
                        const HyList *subscripts);

/* hy-range.c */
typedef struct {
  HyScalar first, step;
  double count, last; /* `last` is NaN if the range moves with the state */
  HyType type;
} HyColonRange;

gboolean hy_evaluate_range(HyEvaluator *ev, const HyAst *ast, HyColonRange *range);
HyScalar hy_range_element(HyEvaluator *ev, const HyColonRange *range, double k);
HyValue *hy_range_value(HyEvaluator *ev, const HyAst *ast);

/* hy-literal.c */
gboolean hy_is_literal(const HyEvaluator *ev, const HyAst *ast);
/* Takes `value`, and returns what the host puts in its place. */
HyValue *hy_offer_literal(HyEvaluator *ev, HyLiteralKind kind, const char *name, const HyAst *site,
                          guint instance, HyValue *value);
/* As hy_evaluate_raw, offering the value if it is a literal. */
HyValue *hy_evaluate_named(HyEvaluator *ev, const HyAst *ast, HyLiteralKind kind, const char *name,
                           guint instance);

/* hy-reference.c */
gboolean hy_evaluate_reference(HyEvaluator *ev, const HyAst *ast, guint n_results, HyList *values);
/* The APPLY, BRACE and field nodes on a base, from the inside out. The caller frees the array. */
const HyAst **hy_accessors(const HyAst *ast, const HyAst **base, guint *count);
gboolean hy_evaluate_subscripts(HyEvaluator *ev, const HyValue *array, HyAstList arguments, HyList *values);
/* The caller frees it. */
char *hy_field_name(HyEvaluator *ev, const HyAst *accessor);

/* hy-assign.c */
gboolean hy_run_assignment(HyEvaluator *ev, const HyAst *statement);
gboolean hy_run_update(HyEvaluator *ev, const HyAst *statement);
/* Leaves what the statement would have assigned unknown. */
gboolean hy_spoil_targets(HyEvaluator *ev, const HyAst *statement, const HyValue *unknown);

/* hy-append.c */
gboolean hy_is_append(HyEvaluator *ev, const HyAst *target, const HyAst *source);
gboolean hy_run_append(HyEvaluator *ev, const HyAst *target, const HyAst *source);

/* hy-target.c */
/* A NULL `value` deletes elements. */
gboolean hy_assign_target(HyEvaluator *ev, const HyAst *target, const HyValue *value);
/* The slot to assign to, or NULL if the name is read-only. */
HySlot *hy_writable_slot(HyEvaluator *ev, const HyAst *name);

/* hy-masked.c: both are for when the ordinary way has failed. With NULL, a failure still stands. */
/* What `array` becomes by `target = source`. */
HyValue *hy_store_under_mask(HyEvaluator *ev, const HyValue *array, const HyAst *target, const HyAst *source);
HyValue *hy_reduce_under_mask(HyEvaluator *ev, const char *name, HyAstList arguments);

/* hy-statement.c */
gboolean hy_run_block(HyEvaluator *ev, HyAstList statements);
/* Runs the action wherever control has not left. */
gboolean hy_unless_halted(HyEvaluator *ev, HyEvalAction action, gconstpointer data);
/* As a block, but `return` ends only these statements. */
gboolean hy_run_script(HyEvaluator *ev, HyAstList statements);
/* Deals with the failure of a statement, or of its first line: the UNKNOWN to go on with, or NULL. */
HyValue *hy_recover(HyEvaluator *ev, HySpan span);

/* hy-choice.c, hy-loop.c */
gboolean hy_run_choice(HyEvaluator *ev, const HyAst *statement);
/* A failure that can be put up with makes the truth a fault. */
gboolean hy_run_test(HyEvaluator *ev, const HyAst *test, HyScalar *truth);
gboolean hy_run_try(HyEvaluator *ev, const HyAst *statement);
gboolean hy_run_for(HyEvaluator *ev, const HyAst *statement);
gboolean hy_run_while(HyEvaluator *ev, const HyAst *statement);

/* hy-endless.c: both err on the side of letting the loop run. */
/* For a `for` that is about to make `count` passes. */
gboolean hy_for_is_too_long(HyEvaluator *ev, const HyAst *loop, double count);
/* For a `while` whose test holds now, and drew no random number. */
gboolean hy_while_is_endless(HyEvaluator *ev, const HyAst *loop);

/* hy-callee.c */
typedef struct {
  const HyAst *function;
  const HyTree *file; /* with no function: a script or a class */
  HyScope *enclosing;
  const HyBuiltin *builtin;
  gboolean is_package;
} HyCallee;

/* Finding nothing leaves it zero, and is not a failure. */
gboolean hy_find_callee(HyEvaluator *ev, const HyTree *file, HyScope *enclosing, const char *name,
                        HyCallee *callee);
gboolean hy_callee_exists(const HyCallee *callee);
/* A method of one of the arguments comes first. */
gboolean hy_call_callee(HyEvaluator *ev, const HyCallee *callee, const char *name, const HyList *arguments,
                        guint n_results, HyList *results);
gboolean hy_call_handle(HyEvaluator *ev, const HyValue *handle, const HyList *arguments, guint n_results,
                        HyList *results);
HyValue *hy_make_lambda(HyEvaluator *ev, const HyAst *lambda);
HyValue *hy_make_handle(HyEvaluator *ev, const char *name);
void hy_closure_free(HyClosure *closure);

/* hy-misnomer.c: both return FALSE. */
gboolean hy_fail_on_name(HyEvaluator *ev, const char *name, gboolean has_arguments);
/* For NAME' or NAME+, by `mark`, where there is no such state. */
gboolean hy_fail_on_state(HyEvaluator *ev, const HyAst *name, char mark);

/* hy-function.c */
/* `self` is the object under construction, or NULL. */
gboolean hy_call_function(HyEvaluator *ev, const HyCallee *callee, const HyValue *self,
                          const HyList *arguments, guint n_results, HyList *results);
gboolean hy_call_lambda(HyEvaluator *ev, const HyClosure *closure, const HyList *arguments, guint n_results,
                        HyList *results);
gboolean hy_ends_in(HyAstList names, const char *name);

/* hy-builtin-call.c */
gboolean hy_call_builtin(HyEvaluator *ev, const HyBuiltin *builtin, const HyList *arguments, guint n_results,
                         HyList *results);

/* hy-object.c */
void hy_class_free(HyClass *class);
void hy_object_free(HyObject *object);
const HyClass *hy_class_of_file(HyEvaluator *ev, const HyTree *file);
gboolean hy_class_method(const HyClass *class, const char *name, HyCallee *callee);
int hy_class_property(const HyClass *class, const char *name);
HyValue *hy_property_default(HyEvaluator *ev, const HyClass *class, guint index, guint instance);
HyValue *hy_construct(HyEvaluator *ev, const HyTree *file, const HyList *arguments);
gboolean hy_call_super(HyEvaluator *ev, const HyAst *super, const HyList *arguments, guint n_results,
                       HyList *results);
/* Whether the class has a `get.` or `set.` method for the property, other than the one now running. */
gboolean hy_find_accessor(HyEvaluator *ev, const HyClass *class, const char *prefix, const char *name,
                          HyCallee *callee);
HyValue *hy_object_copy(HyEvaluator *ev, const HyValue *object);
gboolean hy_fail_on_member(HyEvaluator *ev, const HyClass *class, const char *name);

/* hy-intrinsics.c: the functions that need to see into the evaluator. */
const HyBuiltin *hy_intrinsics(guint *count);
