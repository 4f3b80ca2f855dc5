/* Statements as mathematics. Where their order does not matter, each variable gets one equation, and an `if`
 * becomes cases. Anything else is set step by step, as an algorithm. */
#pragma once

#include "equations/hy-math.h"

/* What a statement assigns to. */
typedef struct {
  HyAstKind kind; /* ASSIGN, DERIVATIVE or NEXT */
  const char *name;
  guint index; /* from 1, or 0 for the whole */
} HyTarget;

/* Adds the names that the statements assign or declare to those that `math` knows. */
void hy_math_learn(HyMath *math, const HyAst *statement);
void hy_math_learn_list(HyMath *math, HyAstList statements);

/* Whether equations can say what the statements do: there is no loop, no variable changes once it has been
 * read, and only x' and x+ have an index, which is a plain number. */
gboolean hy_statements_are_equations(HyAstList statements);
/* The statement of the list that last assigns to the target, at any depth; NULL if none does. */
const HyAst *hy_statements_last_setter(HyAstList statements, HyTarget target);
/* Whether x' or x+ is given component by component. */
gboolean hy_statements_set_parts(HyAstList statements, HyTarget target);

/* These two need statements that are equations. Where none assigns to the target, x' is 0 and x+ is x; for an
 * ordinary variable the result is NULL. */
HyTerm *hy_math_value(HyMath *math, HyAstList statements, HyTarget target);
/* Appends an equation for each ordinary variable but `except`, which may be NULL. */
void hy_math_add_definitions(HyMath *math, GPtrArray *terms, HyAstList statements, const char *except);

HyTerm *hy_math_algorithm(HyMath *math, HyAstList statements);
