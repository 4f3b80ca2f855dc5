/* The markers at the ends of one curve's jumps. */
#pragma once

#include "plot/parts/hy-mask.h"
#include "plot/parts/hy-sheet.h"

typedef struct HyJumpEnds HyJumpEnds;

/* With `dense`, a marker that falls on an earlier one is left out. */
HyJumpEnds *hy_jump_ends_new(const HySheet *sheet, const HyFrame *frame, const HyCurve *curve,
                             gboolean dense);
/* Forgets the jumps so far. */
void hy_jump_ends_clear(HyJumpEnds *all);
void hy_jump_ends_free(HyJumpEnds *all);

/* For the jump that leads to `row`, between two points given in shares. */
void hy_jump_ends_add(HyJumpEnds *all, const double before[3], const double after[3], gsize row);
/* A mere dot, for a jump in a patch. */
void hy_jump_ends_add_dot(HyJumpEnds *all, HyPoint pixel, gboolean on_top);

/* If the markers would crowd, leaves out those of the jumps that leave the curve where it is. */
void hy_jump_ends_drop_idle(HyJumpEnds *all);
/* In a phase portrait, leaves out the many markers that a patch of jumps stands for. */
void hy_jump_ends_drop_within(HyJumpEnds *all, const HyMask *patch);
/* Draws those beneath the flows, or those on top. All are on top unless they crowd. */
void hy_jump_ends_draw(HyJumpEnds *all, gboolean on_top);

/* Whether jumps that move a value so far, where flows move it so far, are too telling to go beneath them. */
static inline gboolean hy_jumps_stand_out(double jumped, double flowed) {
  return 4 * jumped >= flowed;
}
