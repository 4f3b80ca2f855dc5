/* Regimes that slide along surfaces at which f switches (Filippov 1988, §4). */
#pragma once

#include "solve/plan/hy-regime.h"

/* A share of one side that is this near to 0 or 1 is there but for rounding. Blocks that stick together often
 * pass on exactly the most force that their friction can hold. */
#define HY_SHARE_ROUNDING 1e-12

/* The regime that also slides along `surface`, at its present edge, where f first shows in the residual's
 * derivative of this order. It belongs to `regime`, and may not be built yet. NULL past a limit. */
HyRegime *hy_regime_slide(HyRegime *regime, const HySurface *surface, guint order);
/* Gives a regime its dynamics, unless it has them. FALSE past a limit. */
gboolean hy_slide_build(HyRegime *slide);
/* Whether this solve may add no more children to the regime. */
gboolean hy_slides_are_used_up(const HyRegime *regime);
/* Whether the regimes so far take too much memory to keep. */
gboolean hy_slides_are_piled_up(const HyPlan *plan);

/* For building one: */

void hy_slide_add_exit(HyRegime *slide, HyNode residual);
/* The residual, less the edge that is slid along. */
HyNode hy_slide_distance(HyGraph *graph, const HySlideKey *key);
/* Whether, in the free flow, the rate of an earlier slide's residual reads the last switch. */
gboolean hy_slide_is_felt(const HyRegime *slide);
/* Fills in the rates, corrections, exits and push, if f is a sum of terms that each read one of the slide's
 * switches at most. Otherwise it returns FALSE. */
gboolean hy_slide_solve_shares(HyRegime *slide);
