/* Syntax trees that are made to be typeset, and never evaluated. Parentheses come where precedence needs
 * them, and what a writer would leave out goes: 0 + a, 1 · a, "true and a". */
#pragma once

#include "syntax/hy-ast.h"

/* Owns the nodes that are built in it. They may point into other trees. */
typedef GPtrArray HyAstPool;

HyAstPool *hy_ast_pool_new(void);
/* A copy of `data`, to be changed before it is used. */
gpointer hy_ast_pool_keep(HyAstPool *pool, gconstpointer data, gsize size);
HyAst *hy_build_copy(HyAstPool *pool, const HyAst *node);
HyAstList hy_build_list(HyAstPool *pool, const HyAst *const *items, guint count);

const HyAst *hy_build_number(HyAstPool *pool, double value);
/* Borrows the name. */
const HyAst *hy_build_name(HyAstPool *pool, const char *name);
const HyAst *hy_build_call(HyAstPool *pool, const char *name, const HyAst *const *arguments, guint count);
const HyAst *hy_build_unary(HyAstPool *pool, HyOperator op, const HyAst *a);
const HyAst *hy_build_binary(HyAstPool *pool, HyOperator op, const HyAst *a, const HyAst *b);
/* An IF that stands as an expression: each clause's body is its value. */
const HyAst *hy_build_cases(HyAstPool *pool, const HyAst *test, const HyAst *if_true, const HyAst *if_false);

/* Whether it is a number, with or without a minus sign. */
gboolean hy_ast_is_number(const HyAst *node, double *value);
/* The operator's value on two numbers. */
double hy_operator_apply(HyOperator op, double a, double b);
