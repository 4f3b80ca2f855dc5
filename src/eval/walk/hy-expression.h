/* Evaluating expressions. */
#pragma once

#include "eval/hy-host.h"
#include "eval/values/hy-list.h"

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

/* hy-model-functions.c */
/* Whether a name that is no variable is one with dots above it. `rate` is then NULL only on failure. */
gboolean hy_read_dotted_name(HyEvaluator *ev, const HyAst *name, HyValue **rate);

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
