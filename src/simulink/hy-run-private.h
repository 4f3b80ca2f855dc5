/* A diagram with the values of one workspace. A function here that returns FALSE or NULL has failed the
 * evaluator. */
#pragma once

#include "simulink/hy-wiring-private.h"

/* What is worked out once for a block, in the set-up. */
typedef struct {
  HyScope *mask;           /* the variables of its mask, or NULL */
  const HyScope *scope;    /* what its parameters see */
  HyReason *refusal;       /* why it cannot be run, which matters only if the solution needs it; or NULL */
  HyValue *parameters;     /* a struct; or the handle of a function block */
  GPtrArray *arguments;    /* of a MATLAB Function: a parameter's value, or NULL for the next input */
  HyTree *code;            /* the same one's text */
  struct HySlState *state; /* an Integrator's */
} HySlSetUp;

/* The inputs of a hybrid block, in the order of its ports. */
typedef enum {
  HY_SL_F,
  HY_SL_C,
  HY_SL_G,
  HY_SL_D,
  HY_SL_O, /* the state space, in the library's oldest versions */
  HY_SL_N_DATA,
} HySlDatum;

/* The library's rules. */
enum {
  HY_SL_JUMPS_FIRST = 1,
  HY_SL_FLOWS_FIRST,
  HY_SL_AT_RANDOM
};

/* An Integrator. That of a hybrid block holds [t; j; x], of which only x counts here. */
typedef struct HySlState {
  const HySlBlock *integrator;
  HyValue *start;
  guint first, count; /* among the components of the whole state */
  /* Only for a hybrid block. */
  const HySlBlock *ports[HY_SL_N_DATA];
  guint rule;
  HyScalar j, last_t, last_j;
} HySlState;

typedef struct HySlRun {
  HyEvaluator *ev;
  HySlDiagram *diagram;
  HySlSetUp *set_ups; /* for each block */
  HySlState *states;  /* the hybrid blocks first */
  guint n_states, n_hybrid;
  HyScalar start_time;
} HySlRun;

static inline HySlSetUp *hy_sl_set_up_of(const HySlRun *run, const HySlBlock *block) {
  return &run->set_ups[block->index];
}

typedef enum {
  HY_SL_AT_START, /* an IC block gives its own value */
  HY_SL_IN_FLOW,
  HY_SL_AT_JUMP, /* the output x of a hybrid block is the state after its jump; x⁻ is the one before */
  HY_SL_IN_TEST, /* of a hybrid block's inside, whose inputs are all given */
} HySlMoment;

/* The signals at one moment, each computed when it is first needed. */
typedef struct {
  const HySlRun *run;
  HySlMoment moment;
  GHashTable *values;
  guint depth;
  gboolean has_met_loop;
} HySlSignals;

/* hy-signals.c. Values are borrowed from the signals. */
HySlSignals hy_sl_signals(const HySlRun *run, HySlMoment moment);
void hy_sl_signals_clear(HySlSignals *signals);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HySlSignals, hy_sl_signals_clear)
/* Takes `value`, and returns it. */
const HyValue *hy_sl_give(HySlSignals *signals, HySlPort port, HyValue *value);
const HyValue *hy_sl_output(HySlSignals *signals, HySlPort port);
const HyValue *hy_sl_input(HySlSignals *signals, const HySlBlock *block, guint input);
gboolean hy_sl_check_vector(HyEvaluator *ev, const HySlBlock *integrator, const HyValue *value);
/* Forgets what was computed from a stand-in for a signal on a loop. */
void hy_sl_forget_loops(HySlSignals *signals);

/* hy-hybrid-block.c */
/* Checks the inside against the library's, and fills in the ports, the rule and the horizons. */
gboolean hy_sl_read_hybrid_block(const HySlRun *run, HySlState *state);
gboolean hy_sl_fail_as_altered(HyEvaluator *ev, const HySlBlock *hybrid, const char *detail);
/* Whether the state is in C or in D, and in O if there is one. */
gboolean hy_sl_is_in(HySlSignals *signals, const HySlState *state, HySlDatum set, HyScalar *truth);
/* Whether it is in D, and the rule does not make it flow. */
gboolean hy_sl_must_jump(HySlSignals *signals, const HySlState *state, HyScalar *truth);
/* f or g. Borrowed. */
const HyValue *hy_sl_map(HySlSignals *signals, const HySlState *state, HySlDatum map);
/* Writes j and x as they are after a jump of the whole diagram, in which this block may take no part. */
gboolean hy_sl_jump(HySlSignals *signals, const HySlState *state, HyScalar *j, HyScalar *x);

/* hy-parameters.c */
/* The value of `text` in `scope`; it may be UNKNOWN. With a `name`, a number becomes a slider. */
HyValue *hy_sl_evaluate(const HySlRun *run, HySpan place, const HyScope *scope, const char *name,
                        const char *text, const char *label);
/* A variable's name from a block's. The caller frees it. */
char *hy_sl_identifier(const char *text);
/* Sets `mask` and `scope`, if the block has a mask. */
gboolean hy_sl_read_mask(const HySlRun *run, const HySlBlock *block);

/* hy-function-blocks.c: Fcn, Interpreted MATLAB Function and MATLAB Function. */
gboolean hy_sl_set_up_function(const HySlRun *run, const HySlBlock *block);
const HyValue *hy_sl_call_function(HySlSignals *signals, HySlPort port);

/* hy-blocks.c */
/* Fails only past a limit: any other failure is kept as the block's refusal. */
gboolean hy_sl_set_up_block(const HySlRun *run, const HySlBlock *block, const HyScope *workspace);
/* Refuses the block, by its path, for the reason that follows. */
gboolean hy_sl_refuse(HyEvaluator *ev, const HySlBlock *block, const char *format, ...) G_GNUC_PRINTF(3, 4);
gboolean hy_sl_is_supported(const HySlBlock *block);
gboolean hy_sl_is_function(const HySlBlock *block);
gboolean hy_sl_is_comparison(const HySlBlock *block);
/* Whether it may stand between the Integrator and the outputs of a hybrid block. */
gboolean hy_sl_only_routes(const HySlBlock *block);
/* Of a block that is not refused, with those that nothing is wired to. */
guint hy_sl_count_inputs(const HySlBlock *block);
/* An output of a block that has no state, by hyarc_block.m. `inputs` is a cell. The caller unrefs it. */
HyValue *hy_sl_apply(const HySlRun *run, HySlPort port, const HyValue *inputs, HyScalar t);

/* hy-authorship.c: fills in `parts` and `logs`. */
void hy_sl_name_states(HySlSystem *system);
