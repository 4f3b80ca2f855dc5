/* The operations in f that can hide a pulse. hy-pulses.h says why these. */
#pragma once

#include "expr/hy-walk.h"
#include "solve/plan/hy-regime.h"

typedef enum {
  HY_BEND_ARGUMENT, /* of exp or its like, which bends near 0 */
  HY_BEND_DIVISOR,
  HY_BEND_RADICAND, /* 0 at a branch point of a root or an angle */
  HY_BEND_PHASE,    /* of a sine within one of those */
} HyBendKind;

typedef struct {
  HyBendKind kind;
  HyNode operation, operand, dividend;
  /* Room for what the samples of a step show. */
  double first, middle, last, first_dividend;
  HyBounds range, dividends;
} HyBend;

struct HyBends {
  GArray *each; /* HyBend */
  HyTape *tape;
  GArray *nodes; /* those of f that move */
};

/* Owned by the regime. */
const HyBends *hy_regime_bends(HyRegime *regime);
void hy_bends_free(HyBends *bends);

/* Maps the nodes of f that count at the machine's point, as they will throughout the flow: not those in a
 * branch that is not taken, nor those that a mode multiplies by 0. */
void hy_bends_find_live(HyRegime *regime, HyNodeMap *live);
