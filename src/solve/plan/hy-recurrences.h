/* The recurrences that give the Taylor series of a flow, one order at a time (Jorba and Zou, Experimental
 * Mathematics 14, 2005, §2). Each series is a row. Its constant term is the value of a node, and a recurrence
 * gives each further term from the terms of other rows so far. The first rows are the moving states, then t,
 * and then zeros. */
#pragma once

#include "solve/plan/hy-regime.h"

/* With v and w for the two weights: */
typedef enum {
  HY_SERIES_SUM,      /* v a + w b */
  HY_SERIES_PRODUCT,  /* a b */
  HY_SERIES_SQUARE,   /* a a */
  HY_SERIES_QUOTIENT, /* a / b */
  HY_SERIES_POWER,    /* a^v */
  HY_SERIES_CHAIN,    /* r' = v b a'; it needs b only to the order before */
  HY_SERIES_RAMP,     /* the same where a' is constant */
  HY_SERIES_CHOICE,   /* the row of whichever operand the levels choose */
  HY_SERIES_NONE,     /* a kink that has no surface, or a routine */
} HySeriesKind;

typedef struct {
  HySeriesKind kind;
  guint row, a, b;
  HyNode v, w;
} HyRecurrence;

struct HyRecurrences {
  GArray *each;  /* HyRecurrence, in the order in which to apply them */
  GArray *rates; /* HyRecurrence: a sum for each state whose rate moves, with that state as its row */
  GArray *nodes; /* HyNode, for each row */
  HyNodeMap rows;
  HyTape *tape;       /* for f, the constant terms and the weights */
  gboolean is_linear; /* no recurrence reads a constant term */
  gboolean is_fixed;  /* there is no choice, and the weights depend on parameters alone */
  guint degree;       /* 1 or 2 where the flow is a line or a parabola; else 0 */
};

const HyRecurrences *hy_regime_recurrences(HyRegime *regime);
void hy_recurrences_free(HyRecurrences *recurrences);

/* The row that a choice stands for, once the tape has run. */
guint hy_recurrences_choose(const HyRecurrences *recurrences, const HyPlan *plan, const HyRecurrence *choice);
