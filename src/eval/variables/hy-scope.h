/* Variables, and the scopes that name them. */
#pragma once

#include "eval/core/hy-evaluator.h"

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

static inline void hy_at(HyEvaluator *ev, HySpan span) {
  if (!ev->frame.scope->is_library)
    ev->frame.span = span;
}

/* What outlives a call: globals, persistents, and the variables that handles and nested functions share. */
HyLasting *hy_lasting_new(void);
void hy_lasting_free(HyLasting *lasting);

HySlot *hy_slot_new(const char *name, guint stamp);
HySlot *hy_slot_ref(HySlot *slot);
void hy_slot_unref(HySlot *slot);
void hy_slot_share(HyEvaluator *ev, HySlot *slot);
/* To be called before `slot->value` is changed. */
void hy_slot_prepare(HyEvaluator *ev, HySlot *slot);
HyScope *hy_scope_new_call(HyEvaluator *ev, const HyTree *file);
/* Frees it, unless a handle on a nested function needs it. */
void hy_scope_end_call(HyScope *scope);
/* Makes the scope, which may be NULL, and those around it last as long as the evaluator. */
void hy_scope_keep(HyEvaluator *ev, HyScope *scope);
/* A nested function may write any variable around it, and the host must see it before that. */
void hy_share_kept_variables(HyEvaluator *ev);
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
