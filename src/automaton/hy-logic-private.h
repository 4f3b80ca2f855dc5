/* Reasoning about conditions in a graph. It errs on one side only: what it cannot rule out may hold. */
#pragma once

#include "expr/hy-bounds.h"
#include "expr/hy-graph.h"

/* `work` is how many nodes may still be visited; once it is spent, everything may hold. */
gboolean hy_logic_may_hold(HyGraph *graph, HyNode condition, gssize *work);
/* Over all states, times and draws. */
HyBounds hy_logic_bounds(const HyGraph *graph, HyNode node);
