/* What the parts of the model compiler share. Private to this folder. */
#pragma once

#include "eval/hy-eval.h"
#include "expr/hy-walk.h"
#include "model/hy-assertions.h"
#include "model/hy-change.h"
#include "model/hy-model-builder.h"

/* A declaration or a `set` line, which gives these slots their values. */
typedef struct {
  const HyAst *value;
  HySlotKind kind;
  GArray *slots; /* guint, column by column */
  guint rows;
} HyOrigin;

typedef struct HyAnchors HyAnchors;

/* An assertion on the whole solution. */
typedef struct {
  HySpan span;
  const HyAst *condition;
  HyFormula *formula; /* whether it holds, and the fault that this needs; the figures are its states */
  GArray *figures;    /* guint: those that it reads */
} HyClaim;

struct HyModelPrivate {
  HyScope *scope;
  GHashTable *parameters, *states; /* name -> HyVariable */
  GHashTable *value_numbers;       /* the name of a value -> its number */
  GHashTable *rates;               /* as hy_evaluator_offer_rates() fills it */
  GArray *origins;                 /* HyOrigin, in the order of the text */
  GArray *assertions;              /* HyAssertion, each with a point of its own */
  /* Only where there are assertions: their t, j and points in a row, and the formulas for C and D. */
  HyFormula *points, *sets[2];
  GArray *claims;          /* HyClaim */
  GPtrArray *typed;        /* HyTree: the measures that are not in the text */
  GHashTable *live_values; /* or NULL: see hy-live-values.c */
  HyAnchors *anchors;      /* or NULL: see hy-anchors.h */
  gsize fingerprint;       /* 0 until it is first asked for */
};

/* One run of an evaluator in a model's scope. A function that fails has stored the `problem`. */
typedef struct {
  const HyModel *model; /* or NULL */
  HyGraph *graph;
  HyEvaluator *ev;
  HyScope *scope;
  HyDiagnostic *problem;
  GArray *folded_defaults;  /* HyNode: the values of the first so many parameters */
  HyNodeMap folded;         /* what nodes come to with those */
  GHashTable *slot_numbers; /* HyVariable -> a HyValue of its slots; NULL until needed */
  GHashTable *rates;        /* the model's, with those of an aside; NULL if there is no model */
  gboolean is_aside;        /* the graph, the scope and the rates are its own */
} HyCompiler;

/* hy-compiler.c */

/* Works on the graph and the scope of a model that is being made. */
void hy_compiler_init(HyCompiler *compiler, HyModel *model, GCancellable *cancellable);
/* Works on copies, and so leaves a finished model alone. With no model, only the built-ins are known. */
void hy_compiler_init_aside(HyCompiler *compiler, const HyModel *model);
void hy_compiler_clear(HyCompiler *compiler);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HyCompiler, hy_compiler_clear)

/* Numbers, as nodes. */
typedef struct {
  HyNode *nodes;
  guint rows, columns, count;
  HyUses uses;
} HyNodes;

void hy_nodes_clear(HyNodes *nodes);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HyNodes, hy_nodes_clear)

gboolean hy_compiler_nodes_of(HyCompiler *compiler, const HyValue *value, HySpan span, HyNodes *nodes);
gboolean hy_compiler_nodes(HyCompiler *compiler, HyScope *scope, const HyAst *expression, HyNodes *nodes);
/* The same in the top scope, for a value that must not change during a solve. */
gboolean hy_compiler_fixed_nodes(HyCompiler *compiler, const HyAst *expression, HyNodes *nodes);
gboolean hy_compiler_check_fixed(HyCompiler *compiler, const HyNodes *nodes, HySpan span);
gboolean hy_compiler_only_node(HyCompiler *compiler, const HyNodes *nodes, HySpan span, HyNode *node);
/* What fixed nodes come to with the parameters' defaults. The caller frees it. */
double *hy_compiler_at_defaults(HyCompiler *compiler, const HyNodes *nodes);
/* To be called when a parameter gets another default. */
void hy_compiler_forget_defaults(HyCompiler *compiler);
/* Names the nodes in the top scope. `refusal` is as for hy_scope_define. */
gboolean hy_compiler_define(HyCompiler *compiler, const char *name, guint rows, guint columns,
                            const HyNode *nodes, const char *refusal);
void hy_compiler_define_time(HyCompiler *compiler);
/* The nodes that stand for `count` slots. The caller frees them. */
HyNode *hy_slot_nodes(HyGraph *graph, HySlotKind kind, guint first, guint count);
void hy_compiler_allow_random(HyCompiler *compiler, gboolean is_allowed);

static inline HyVariables *hy_variables_of_kind(HySystem *system, HySlotKind kind) {
  return kind == HY_SLOT_PARAMETER ? &system->parameters : &system->states;
}

static inline guint hy_variable_count(const HyVariable *variable) {
  return variable->rows * variable->columns;
}

/* hy-change.c */

struct HyChange {
  HySpan span;
  GArray *slots; /* guint; NULL for an option */
  HySlotKind kind;
  guint rows;
  HyOption option;
  char *word;         /* or else: */
  HyNodes values;     /* one for each slot */
  HyFormula *formula; /* of the values, once the change is prepared */
};

/* The parameter or state of that name, or NULL. */
const HyVariable *hy_find_settable(const HyModel *model, const char *name, HySlotKind *kind);
/* The same, with an error that suggests the nearest. */
const HyVariable *hy_compiler_settable(HyCompiler *compiler, const HyAst *name, HySlotKind *kind);
HyChange *hy_compiler_set_change(HyCompiler *compiler, const HyAst *target, const HyAst *value);
/* From an OPTION. Only `mass` may come out with values that are not fixed. */
HyChange *hy_compiler_option_change(HyCompiler *compiler, const HyAst *statement);
/* Whether the option takes the value, with the parameters' defaults. All states must be declared. */
gboolean hy_compiler_check_option(HyCompiler *compiler, const HyChange *change);
/* Makes the change independent of the graph. */
void hy_change_prepare(HyChange *change, const HyGraph *graph);
/* What a prepared change's values come to; `settings` may be NULL if they use no parameter. The caller unrefs
 * the array of doubles. */
GArray *hy_change_numbers(const HyChange *change, const HySettings *settings, GError **error);

/* A file that is being compiled. */
typedef struct {
  HyCompiler compiler;
  HyModel *model;
  GHashTable *declarations; /* name -> the HyAst that declares it */
  GHashTable *value_names;  /* as hy_evaluator_name_values() takes them */
  GPtrArray *options;       /* HyChange, to be checked once the states are known */
  GArray *state_nodes; /* HyNode: what stands for each component of the state, as far as blocks have asked */
  GArray *scene_nodes; /* HyNode: the results of the scene's formula */
  guint n_blocks, n_asserted_numbers;
  HyFinishing *finishing;
  guint n_noises;
} HyUnit;

/* These compile one statement each. */
gboolean hy_compile_variable(HyUnit *unit, const HyAst *statement);
gboolean hy_compile_output(HyUnit *unit, const HyAst *statement);
gboolean hy_compile_set(HyUnit *unit, const HyAst *statement);
gboolean hy_compile_block(HyUnit *unit, const HyAst *statement);
gboolean hy_compile_assertion(HyUnit *unit, const HyAst *statement);
gboolean hy_compile_stop(HyUnit *unit, const HyAst *statement);
gboolean hy_compile_measure(HyUnit *unit, HyScope *scope, const HyAst *statement);
gboolean hy_compile_scene(HyUnit *unit, const HyAst *statement);
gboolean hy_compile_step(HyUnit *unit, const HyAst *statement);

/* Fails if the name is taken. */
gboolean hy_claim_name(HyUnit *unit, const HyAst *name);
gboolean hy_compile_typed_measures(HyUnit *unit);
/* If the statement is an assertion on the whole solution, notes it for hy_claims_finish(). */
gboolean hy_take_claim(HyUnit *unit, const HyAst *statement);
/* Once the model's scope is sealed. */
gboolean hy_claims_finish(HyModel *model, HyDiagnostic **problem);
gboolean hy_live_values_finish(HyModel *model, HyDiagnostic **problem);
void hy_claim_clear(gpointer data);
/* Names the figures of a solution, as further parameters after the model's own. */
void hy_compiler_define_figures(HyCompiler *compiler);
/* Appends them (double) in that order. */
void hy_figures_append(const HyFigures *figures, const HyModel *model, GArray *numbers);
/* The places (guint) of those that an expression reads. The caller unrefs the array. */
GArray *hy_list_figures(const HyModel *model, const HyAst *expression);
/* What stands between the braces of a PARAM or a STATE, if that is one row. */
HyAstList hy_declared_values(const HyAst *statement);
/* Fails at `span` if, with the parameters' defaults, a value is none of those that the variable names. */
gboolean hy_compiler_check_named(HyCompiler *compiler, const HyVariable *variable, const HyNodes *values,
                                 HySpan span);
/* Puts the variables of a system that another front end made into scope. */
gboolean hy_compile_known_variables(HyUnit *unit);
/* Reads a VIEW. The caller frees the result. */
HyViewSetup *hy_view_setup_read(const HyAst *block, HyDiagnostic **problem);

/* An anchor starts with both, or with the second. */
#define HY_ANCHOR_ONLY "only "
#define HY_ANCHOR_FOR "for "
/* Once all the quotations are in. */
void hy_anchors_choose(HyAnchors *anchors);
const char *hy_anchor_quotation(const char *anchor);
/* The parameter that fits, or NULL. It works before the names are in scope. */
HyVariable *hy_anchors_find(const HyModel *model, const char *name, const char *anchor);
/* Gives a script's parameters the names that the anchors in the model's text have for them. */
gboolean hy_anchors_bind(HyModel *model, HyDiagnostic **problem);
void hy_anchors_free(HyAnchors *anchors);

/* Whether a default, as `set` may have left it, is one number. If not, `number` stays as it is. */
gboolean hy_default_is_number(const HyGraph *graph, HyNode node, double *number);
/* For a block that has been compiled, while the scope is as it was for it. */
gboolean hy_check_block_for_slips(HyCompiler *compiler, const HyAst *block);
gboolean hy_check_top_for_slips(HyCompiler *compiler);
void hy_check_named_values_for_slips(const HyModel *model);
/* About the first number or name written in `value` that is not one of the variable's named values; else
 * NULL. Either may be NULL. */
HyDiagnostic *hy_find_strange_value(const HyModel *model, const HyVariable *variable, const HyAst *value,
                                    HySeverity severity);
/* Adds those of the model's files, and keeps the first few. */
void hy_model_finish_warnings(HyModel *model);
/* An empty array of HyAssertionResult. */
GArray *hy_assertion_results_new(void);
void hy_assertions_finish(HyModel *model);
void hy_scene_free(HyScene *scene);
void hy_lesson_step_free(gpointer data);
