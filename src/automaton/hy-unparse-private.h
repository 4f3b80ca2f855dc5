/* From the graph back to syntax, for what the model's text cannot be made to say. */
#pragma once

#include "automaton/hy-modes-private.h"
#include "equations/hy-build.h"

/* Of a large expression, dots stand for the deeper parts. */
const HyAst *hy_unparse(HyAstPool *pool, const HyModes *modes, HyNode node);
/* "v", or "x(2)". */
const HyAst *hy_unparse_slot(HyAstPool *pool, const HyVariable *variable, guint slot);
