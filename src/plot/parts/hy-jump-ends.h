/* The markers at the ends of one curve's jumps. */
#pragma once

#include "hy-mask.h"
#include "hy-sheet.h"

typedef struct HyJumpEnds HyJumpEnds;

/* With `dense`, a marker that falls on an earlier one is left out. */
HyJumpEnds *hy_jump_ends_new(const HySheet *sheet, const HyFrame *frame, const HyCurve *curve,
                             gboolean dense);
void hy_jump_ends_free(HyJumpEnds *all);

/* For the jump that leads to `row`, between two points given in shares. */
void hy_jump_ends_add(HyJumpEnds *all, const double before[3], const double after[3], gsize row);
/* A mere dot, for a jump in a patch. */
void hy_jump_ends_add_dot(HyJumpEnds *all, HyPoint pixel);

/* Markers go over the flows, unless they are so many that they would hide them. `cover`, if not NULL, is
 * what the flows will hide in their turn. */
void hy_jump_ends_draw_under(HyJumpEnds *all, const HyMask *cover);
void hy_jump_ends_draw_over(const HyJumpEnds *all);
