/* Expressions of the model language, set as a textbook would. The caller frees each box. */
#pragma once

#include "app/equations/hy-box.h"
#include "syntax/hy-ast.h"

/* Of a longer list, the first few are shown and the last. */
#define HY_MATH_MAX_ITEMS 14

typedef struct {
  PangoContext *pango;
  /* The model's own names, borrowed. Parentheses after a variable hold an index. */
  GHashTable *variables, *functions;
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

HyBox *hy_math_expression(HyMath *math, const HyAst *node);
/* What follows an equals sign: a condition gets parentheses. */
HyBox *hy_math_right_side(HyMath *math, const HyAst *node);
/* The left side of an assignment. */
HyBox *hy_math_target(HyMath *math, const HyAst *node, HyMark mark);
/* Separated by commas. */
HyBox *hy_math_list(HyMath *math, HyAstList list);

/* "theta_max" as θ with a subscript. `index` and `power`, which are taken over, may be NULL. */
HyBox *hy_math_name(HyMath *math, const char *name, HyBox *index, HyBox *power, HyMark mark);
/* Rounded to `digits` significant digits, or as short as is exact with 0. */
HyBox *hy_math_number(HyMath *math, double value, int digits);
HyBox *hy_math_upright(HyMath *math, const char *text);
/* Takes the cells, row by row, and their array. */
HyBox *hy_math_matrix(GPtrArray *cells, guint columns);
/* Takes values and conditions in turn, and their array. */
HyBox *hy_math_cases(GPtrArray *cells);

/* These append to `left`, which is a row or becomes one, and return the whole. */
HyBox *hy_math_relate(HyMath *math, HyBox *left, const char *relation, HyBox *right);
HyBox *hy_math_phrase(HyMath *math, HyBox *left, const char *words, HyBox *right);
HyBox *hy_math_apply(HyBox *function, HyBox *arguments);
/* Appends a comma, unless `row` is empty, and `item`. */
void hy_math_add_item(HyMath *math, HyBox *row, HyBox *item);
