/* Copies expressions into the solver's graph, with each step and comparison that can change during a flow
 * rewritten to read the level of a surface. */
#pragma once

#include "solve/plan/hy-surface.h"
#include "solve/plan/hy-vector-field.h"

typedef struct HyLowering HyLowering;

/* A noise changes at known times, so it is a register that stands still in a flow, and has no surface. */
typedef struct {
  HyNode draw; /* a HY_OP_HELD beyond the states */
  HyOp op;
  HyNode key, hold;
} HyClock;

/* State slot i of the field becomes states[i]. New surfaces are added to `surfaces`, inner ones first, and
 * new clocks to `clocks`. */
HyLowering *hy_lowering_new(HyGraph *graph, const HyVectorField *field, const HyNode *states,
                            GPtrArray *surfaces, GArray *clocks);
void hy_lowering_free(HyLowering *lowering);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyLowering, hy_lowering_free)

HyNode hy_lower(HyLowering *lowering, HyNode node);
/* Also fixes the branches of abs, min and max, so that the result is smooth. */
HyNode hy_lower_smooth(HyLowering *lowering, HyNode node);

typedef enum {
  HY_READS_SWITCH = 1 << 0, /* of f */
  HY_READS_RATE = 1 << 1,   /* a whole component of f that does, as der() has it */
} HyReading;

/* Call it after those, once the switches have their role. */
void hy_lowering_note_rates(HyLowering *lowering, const HyNode *rates, guint count);
/* From now on, a comparison of something that reads this gets an averaged surface. */
void hy_lowering_average(HyLowering *lowering, HyReading reading);
gboolean hy_lowering_reads_switch(HyLowering *lowering, HyNode lowered);

/* For D, along which nothing slides. Call it after those. */
HyNode hy_lower_in_jump_set(HyLowering *lowering, HyNode node);
/* For what is evaluated only at a jump, and so gets a surface only where that is cheap. Call it next. */
HyNode hy_lower_at_jump(HyLowering *lowering, HyNode node);
/* Adds no surface and no clock. Call it last. */
HyNode hy_lower_output(HyLowering *lowering, HyNode node);
