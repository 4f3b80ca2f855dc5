/* Derivatives of nodes along a direction, as more nodes of the same graph. */
#pragma once

#include "expr/hy-graph.h"

typedef struct HyDerivative HyDerivative;

/* State slot i changes at the rate rates[i], t at `time_rate`, and all else stands still. */
HyDerivative *hy_derivative_new(HyGraph *graph, const HyNode *rates, guint count, HyNode time_rate);
/* Only for a slot that no derivative so far has read. */
void hy_derivative_set_rate(HyDerivative *derivative, guint slot, HyNode rate);
/* For when the graph has been truncated. The rates must still be in it. */
void hy_derivative_forget(HyDerivative *derivative);
void hy_derivative_free(HyDerivative *derivative);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyDerivative, hy_derivative_free)

/* At a kink it is the derivative going forward. Steps count as flat, and an opaque routine gives NaN. */
HyNode hy_derivative_of(HyDerivative *derivative, HyNode node);
/* Of a function of one operand, by that operand. */
HyNode hy_derivative_of_function(HyGraph *graph, HyNode node);

/* Arithmetic in which a constant 0 is taken as exact, so that 0 * x folds and sparsity shows. */
HyNode hy_sparse_sub(HyGraph *graph, HyNode a, HyNode b);
HyNode hy_sparse_mul(HyGraph *graph, HyNode a, HyNode b);
HyNode hy_sparse_div(HyGraph *graph, HyNode a, HyNode b);
