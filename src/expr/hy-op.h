/* The scalar operations of the expression graph, and their values. */
#pragma once

#include <glib.h>

typedef enum {
  /* Leaves */
  HY_OP_CONSTANT,
  HY_OP_PARAMETER,
  HY_OP_STATE,
  HY_OP_TIME,
  HY_OP_JUMP_COUNT,
  HY_OP_UNIFORM,
  HY_OP_NORMAL,
  HY_OP_FAULT,
  HY_OP_NUMBERS, /* a table of plain numbers */
  /* Leaves that only the solver makes: a state that no flow moves, and the side of a surface */
  HY_OP_HELD,
  HY_OP_LEVEL,
  /* One operand */
  HY_OP_NEG,
  HY_OP_ABS,
  HY_OP_SIGN,
  HY_OP_SQRT,
  HY_OP_EXP,
  HY_OP_LOG,
  HY_OP_LOG2,
  HY_OP_LOG10,
  HY_OP_SIN,
  HY_OP_COS,
  HY_OP_TAN,
  HY_OP_ASIN,
  HY_OP_ACOS,
  HY_OP_ATAN,
  HY_OP_SINH,
  HY_OP_COSH,
  HY_OP_TANH,
  HY_OP_ASINH,
  HY_OP_ACOSH,
  HY_OP_ATANH,
  HY_OP_EXPM1,
  HY_OP_LOG1P,
  HY_OP_ERFC,
  HY_OP_ERF,
  HY_OP_FLOOR,
  HY_OP_CEIL,
  HY_OP_ROUND,
  HY_OP_FIX,
  HY_OP_NOT,
  /* Two operands */
  HY_OP_ADD,
  HY_OP_SUB,
  HY_OP_MUL,
  HY_OP_DIV,
  HY_OP_POW,
  HY_OP_ATAN2,
  HY_OP_HYPOT,
  HY_OP_MOD,
  HY_OP_REM,
  HY_OP_MIN,
  HY_OP_MAX,
  HY_OP_LT,
  HY_OP_LE,
  HY_OP_EQ,
  HY_OP_AND,
  HY_OP_OR,
  /* Only ever passed in: the graph keeps them as LT, LE and NOT(EQ). */
  HY_OP_GT,
  HY_OP_GE,
  HY_OP_NE,
  /* Built by functions of their own */
  HY_OP_SELECT,
  HY_OP_LOOKUP,
  HY_OP_SEARCH,
  HY_OP_LIST, /* a table of its operands */
  HY_OP_CALL,
  HY_OP_RESULT,
  HY_N_OPS,
} HyOp;

/* The value of an operation of one or two operands, by MATLAB's rules for real numbers. */
double hy_op_apply(HyOp op, double a, double b);

static inline gboolean hy_op_is_leaf(HyOp op) {
  return op < HY_OP_NEG;
}

static inline gboolean hy_op_is_unary(HyOp op) {
  return op >= HY_OP_NEG && op < HY_OP_ADD;
}

static inline gboolean hy_op_is_binary(HyOp op) {
  return op >= HY_OP_ADD && op < HY_OP_SELECT;
}

/* Whether `index` is a whole number from 1 to `count`. */
static inline gboolean hy_is_index(double index, gsize count) {
  return index >= 1 && index <= (double)count && index == (double)(gsize)index;
}

/* How many of the rising `edges` are at most `a`; NaN for NaN. */
double hy_search_edges(const double *edges, gsize count, double a);
