/* What the nodes and the edges say. The author's text is used where it can be, for its names and its
 * matrices; HyEQ files, and text that the mode does not settle, are set from the graph. */
#pragma once

#include "automaton/hy-automaton.h"
#include "automaton/hy-modes-private.h"
#include "equations/hy-fold.h"
#include "equations/hy-math.h"

/* For one mode. */
typedef struct {
  HyModes *modes;
  HyMode *mode;
  HyMath *math;
  HyFolded folded;
  GPtrArray *blocks[HY_N_BLOCK_KINDS], *stops; /* HyAst, folded; HyEQ files have no blocks */
  gboolean trusts_text;
} HyCaptioner;

void hy_captioner_init(HyCaptioner *captioner, HyModes *modes, HyMode *mode, HyMath *math);
void hy_captioner_clear(HyCaptioner *captioner);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HyCaptioner, hy_captioner_clear)

HyCaption hy_caption_of_mode(HyCaptioner *captioner);
HyCaption hy_caption_of_transition(HyCaptioner *captioner, const HyTransition *transition);
/* Of the edge and of the mark of a `stop` line. */
HyCaption hy_caption_of_stop(HyCaptioner *captioner, guint stop);
HyCaption hy_caption_of_end(HyCaptioner *captioner, guint stop);
/* Whether the modes differ in this component. */
gboolean hy_modes_vary(const HyModes *modes, guint slot);
