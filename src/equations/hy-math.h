/* Expressions of the model language, set as a textbook would. The caller frees each term. */
#pragma once

#include "equations/hy-term.h"
#include "syntax/hy-ast.h"

/* Of a longer list, the first few are shown and the last. */
#define HY_MATH_MAX_ITEMS 14

typedef struct {
  /* The model's own names, borrowed. Parentheses after a variable hold an index. */
  GHashTable *variables, *functions;
  GHashTable *values; /* the names of a state's or a parameter's values */
  /* A sum or a condition that is wider than this many ems goes on in another line. */
  double wrap_width;
  /* How many more nodes are set in full, so that a generated model cannot freeze the window. */
  int budget;
  gboolean in_script;
} HyMath;

HyMath *hy_math_new(void);
void hy_math_free(HyMath *math);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyMath, hy_math_free)

typedef enum {
  HY_MARK_NONE,
  HY_MARK_DOT,
  HY_MARK_PLUS,
} HyMark;

HyTerm *hy_math_expression(HyMath *math, const HyAst *node);
/* What follows an equals sign: a condition gets parentheses. */
HyTerm *hy_math_right_side(HyMath *math, const HyAst *node);
/* The left side of an assignment. */
HyTerm *hy_math_target(HyMath *math, const HyAst *node, HyMark mark);
/* Separated by commas. */
HyTerm *hy_math_list(HyMath *math, HyAstList list);

/* "theta_max" as θ with a subscript. `index` and `power`, which are taken over, may be NULL. */
HyTerm *hy_math_name(const char *name, HyTerm *index, HyTerm *power, HyMark mark);
/* A named value is a word, whatever its spelling. */
HyTerm *hy_math_value_name(const char *name);
/* Rounded to `digits` significant digits, or as short as is exact with 0. */
HyTerm *hy_math_number(double value, int digits);

/* `left` may be NULL, and so may the right side of a relation. */
HyTerm *hy_math_relate(HyTerm *left, const char *relation, HyTerm *right);
HyTerm *hy_math_phrase(HyTerm *left, const char *words, HyTerm *right);
HyTerm *hy_math_apply(HyTerm *function, HyTerm *arguments);
/* Appends a comma, unless `row` is empty, and `item`. */
void hy_math_add_item(HyTerm *row, HyTerm *item);
