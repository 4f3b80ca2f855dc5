/* The data of a hybrid system as nodes of one graph: what a front end produces, and the solver reads.
 * It is filled in, finished, and from then on immutable and shared between threads. */
#pragma once

#include "expr/hy-formula.h"
#include "system/hy-options.h"

/* A named parameter, state or output. Its elements fill consecutive slots, column by column. */
typedef struct {
  char *name;
  char *label;          /* or NULL */
  GStrv element_labels; /* or NULL: one for each element, which may be empty, in place of `label` */
  guint rows, columns;
  guint first_slot;
  gboolean has_range;
  double low, high;
  /* A literal from inside f, g, C or D: offered as a slider, but out of the way. */
  gboolean is_minor;
  /* Not offered: the random parameter from which a model's noise follows, or a script's own name for an
   * initial value. */
  gboolean is_hidden;
  GStrv value_names;  /* or NULL: the names of 1, 2 and so on, which are then its only values */
  gboolean is_switch; /* a parameter that is declared as true or false */
} HyVariable;

/* NULL if it has none. */
const char *hy_variable_label(const HyVariable *variable, guint element);
/* The word for a value: its name, or "true" or "false" for a switch. NULL if it has none. */
const char *hy_variable_value_name(const HyVariable *variable, double value);
/* Appends that word, or else the number with all its digits. */
void hy_variable_append_value(const HyVariable *variable, double value, GString *text);

typedef struct {
  GPtrArray *variables; /* HyVariable */
  GArray *nodes;        /* HyNode for each slot: the default, the initial value, or the output */
} HyVariables;

typedef enum {
  HY_BLOCK_FLOW,
  HY_BLOCK_JUMP,
  HY_BLOCK_ZENO,
  HY_N_BLOCK_KINDS,
} HyBlockKind;

typedef struct {
  char *label; /* or NULL */
  HyNode condition;
  HyNode *values; /* for each state: its derivative, or its value after the jump */
} HyBlock;

/* `stop LABEL when CONDITION`. */
typedef struct {
  char *label;
  HyNode condition;
} HyStop;

typedef enum {
  HY_AGGREGATE_MAX,
  HY_AGGREGATE_MIN,
  HY_AGGREGATE_MEAN,
  HY_AGGREGATE_INTEGRAL,
  HY_AGGREGATE_LAST,
  HY_AGGREGATE_TIME, /* the first t at which a condition holds */
} HyAggregate;

/* `measure NAME = AGGREGATE of VALUE`: one number for a whole solution. */
typedef struct {
  char *name;
  char *label; /* or NULL */
  HyAggregate aggregate;
  HyNode value;
} HyMeasureDefinition;

typedef struct {
  HyGraph *graph;
  HyVariables parameters, states, outputs;
  GPtrArray *blocks[HY_N_BLOCK_KINDS]; /* HyBlock */
  GArray *stops;                       /* HyStop */
  GArray *measures;                    /* HyMeasureDefinition */
  /* Options as the model gives them: a word, or nodes. They may use parameters, and `mass` t and x too. */
  char *option_words[HY_N_OPTIONS];
  GArray *option_nodes[HY_N_OPTIONS];
  /* Some nodes are rates along the flow, and would be wrong under another mass matrix or `nonnegative`. */
  gboolean reads_rates;
  gboolean reads_jumps; /* some are values after a jump, and so NaN outside D */
  gboolean has_noise;
  struct HyDefaults *defaults; /* private */
} HySystem;

/* With an empty graph of its own. */
HySystem *hy_system_new(void);
HySystem *hy_system_ref(HySystem *system);
void hy_system_unref(HySystem *system);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HySystem, hy_system_unref)

/* Takes the next rows * columns slots. A parameter's default may use earlier parameters, and an initial
 * value any parameter; both may use random nodes, which the seed decides. The result is borrowed: set its
 * label and range in place. */
HyVariable *hy_variables_add(HyVariables *variables, const char *name, guint rows, guint columns,
                             const HyNode *nodes);
const HyVariable *hy_variables_find(const HyVariables *variables, const char *name);
/* The variable that has this slot. */
const HyVariable *hy_variables_at_slot(const HyVariables *variables, guint slot);
/* A name for each slot: "h", "z(2)", "A(1,2)". The caller frees it. */
GStrv hy_variables_slot_names(const HyVariables *variables);

static inline guint hy_variables_slot_count(const HyVariables *variables) {
  return variables->nodes->len;
}

/* `values` may cover only the first `count` states: the others have derivative 0, or keep their value. */
void hy_system_add_block(HySystem *system, HyBlockKind kind, const char *label, HyNode condition,
                         const HyNode *values, guint count);
void hy_system_set_option_word(HySystem *system, HyOption option, const char *word);
void hy_system_set_option_nodes(HySystem *system, HyOption option, const HyNode *nodes, guint count);
void hy_system_finish(HySystem *system);

/* A formula for C (HY_BLOCK_FLOW) or D (HY_BLOCK_JUMP). Its first result is 1 in the set and 0 outside; f
 * or g follows, and last the number of a fault that these need at the point, or 0. The caller unrefs it. */
HyFormula *hy_system_formula(const HySystem *system, HyBlockKind kind);
/* Returns the union of the blocks' conditions, built in `graph`, a copy of the system's. `values`, which may
 * be NULL, gets for each state the value of the first block that holds, or where none does of the last. */
HyNode hy_system_merge_blocks(const HySystem *system, HyBlockKind kind, HyGraph *graph, HyNode *values);
