/* The scalar operations of the expression graph, and their values. */
#pragma once

#include <glib.h>

typedef enum {
  HY_OP_IS_ARITHMETIC = 1 << 0, /* one of the four */
  HY_OP_ROUNDS = 1 << 1,        /* its value in doubles may be inexact */
  HY_OP_MAKES_WHOLE = 1 << 2,
  HY_OP_COMPARES = 1 << 3,
  HY_OP_IS_LOGIC = 1 << 4,
  HY_OP_IS_SPECIAL = 1 << 5, /* hy_op_apply() does not know it */
  HY_OP_GIVES_TRUTH = HY_OP_COMPARES | HY_OP_IS_LOGIC,
} HyOpTraits;

/* Each operation's name, number of operands and traits. A LIST and a CALL keep theirs in a list instead. */
/* clang-format off */
#define HY_OPS(X) \
  X(CONSTANT,   0, 0) \
  X(PARAMETER,  0, 0) \
  X(STATE,      0, 0) \
  X(TIME,       0, 0) \
  X(JUMP_COUNT, 0, 0) \
  X(UNIFORM,    0, 0) \
  X(NORMAL,     0, 0) \
  X(FAULT,      0, 0) \
  X(NUMBERS,    0, 0) /* a table of plain numbers */ \
  /* Only the solver makes these: a state that no flow moves, and the side of a surface */ \
  X(HELD,       0, 0) \
  X(LEVEL,      0, 0) \
  /* Functions and operators */ \
  X(NEG,        1, 0) \
  X(ABS,        1, 0) \
  X(SIGN,       1, 0) \
  X(SQRT,       1, HY_OP_ROUNDS) \
  X(EXP,        1, HY_OP_ROUNDS) \
  X(LOG,        1, HY_OP_ROUNDS) \
  X(LOG2,       1, HY_OP_ROUNDS) \
  X(LOG10,      1, HY_OP_ROUNDS) \
  X(SIN,        1, HY_OP_ROUNDS) \
  X(COS,        1, HY_OP_ROUNDS) \
  X(TAN,        1, HY_OP_ROUNDS) \
  X(ASIN,       1, HY_OP_ROUNDS) \
  X(ACOS,       1, HY_OP_ROUNDS) \
  X(ATAN,       1, HY_OP_ROUNDS) \
  X(SINH,       1, HY_OP_ROUNDS) \
  X(COSH,       1, HY_OP_ROUNDS) \
  X(TANH,       1, HY_OP_ROUNDS) \
  X(ASINH,      1, HY_OP_ROUNDS) \
  X(ACOSH,      1, HY_OP_ROUNDS) \
  X(ATANH,      1, HY_OP_ROUNDS) \
  X(EXPM1,      1, HY_OP_ROUNDS) \
  X(LOG1P,      1, HY_OP_ROUNDS) \
  X(ERFC,       1, HY_OP_ROUNDS) \
  X(ERF,        1, HY_OP_ROUNDS) \
  X(FLOOR,      1, HY_OP_MAKES_WHOLE) \
  X(CEIL,       1, HY_OP_MAKES_WHOLE) \
  X(ROUND,      1, HY_OP_MAKES_WHOLE) \
  X(FIX,        1, HY_OP_MAKES_WHOLE) \
  X(NOT,        1, HY_OP_IS_LOGIC) \
  X(ADD,        2, HY_OP_ROUNDS | HY_OP_IS_ARITHMETIC) \
  X(SUB,        2, HY_OP_ROUNDS | HY_OP_IS_ARITHMETIC) \
  X(MUL,        2, HY_OP_ROUNDS | HY_OP_IS_ARITHMETIC) \
  X(DIV,        2, HY_OP_ROUNDS | HY_OP_IS_ARITHMETIC) \
  X(POW,        2, HY_OP_ROUNDS) \
  X(ATAN2,      2, HY_OP_ROUNDS) \
  X(HYPOT,      2, HY_OP_ROUNDS) \
  X(MOD,        2, HY_OP_ROUNDS) \
  X(REM,        2, HY_OP_ROUNDS) \
  X(TICK,       2, 0) /* floor(t / h), which the solver knows beforehand */ \
  X(NOISE,      2, 0) /* the standard normal draw that a key gives for a tick */ \
  X(EVEN_NOISE, 2, 0) /* the same, uniform on (-1, 1) */ \
  X(MIN,        2, 0) \
  X(MAX,        2, 0) \
  X(LT,         2, HY_OP_COMPARES) \
  X(LE,         2, HY_OP_COMPARES) \
  X(EQ,         2, HY_OP_COMPARES) \
  X(AND,        2, HY_OP_IS_LOGIC) \
  X(OR,         2, HY_OP_IS_LOGIC) \
  /* Only ever passed in: the graph keeps them as LT, LE and NOT(EQ). */ \
  X(GT,         2, HY_OP_COMPARES) \
  X(GE,         2, HY_OP_COMPARES) \
  X(NE,         2, HY_OP_COMPARES) \
  /* Built by functions of their own */ \
  X(SELECT,     3, HY_OP_IS_SPECIAL) \
  X(LOOKUP,     3, HY_OP_IS_SPECIAL) \
  X(SEARCH,     2, HY_OP_IS_SPECIAL) \
  X(LIST,       0, HY_OP_IS_SPECIAL) /* a table of its operands */ \
  X(CALL,       0, HY_OP_IS_SPECIAL) \
  X(RESULT,     1, HY_OP_IS_SPECIAL)
/* clang-format on */

typedef enum {
#define HY_ROW(name, n_operands, traits) HY_OP_##name,
  HY_OPS(HY_ROW)
#undef HY_ROW
  HY_N_OPS,
} HyOp;

typedef struct {
  guint8 n_operands, traits;
} HyOpProperties;

extern const HyOpProperties hy_op_properties[HY_N_OPS];

/* Whether it has any of the traits. */
static inline gboolean hy_op_has(HyOp op, HyOpTraits traits) {
  return (hy_op_properties[op].traits & traits) != 0;
}

static inline guint hy_op_operand_count(HyOp op) {
  return hy_op_properties[op].n_operands;
}

/* The value of an operation of one or two operands, by MATLAB's rules for real numbers. */
double hy_op_apply(HyOp op, double a, double b);

static inline gboolean hy_op_is_leaf(HyOp op) {
  return hy_op_operand_count(op) == 0 && !hy_op_has(op, HY_OP_IS_SPECIAL);
}

static inline gboolean hy_op_is_unary(HyOp op) {
  return hy_op_operand_count(op) == 1 && !hy_op_has(op, HY_OP_IS_SPECIAL);
}

static inline gboolean hy_op_is_binary(HyOp op) {
  return hy_op_operand_count(op) == 2 && !hy_op_has(op, HY_OP_IS_SPECIAL);
}

/* Whether `index` is a whole number from 1 to `count`. */
static inline gboolean hy_is_index(double index, gsize count) {
  return index >= 1 && index <= (double)count && index == (double)(gsize)index;
}

/* How many of the rising `edges` are at most `a`; NaN for NaN. */
double hy_search_edges(const double *edges, gsize count, double a);
