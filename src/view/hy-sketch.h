/* The shapes and texts that a chart adds to its figure, which points into the sketch. */
#pragma once

#include "plot/hy-figure.h"

typedef struct HySketch HySketch;

HySketch *hy_sketch_new(void);
void hy_sketch_free(HySketch *sketch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HySketch, hy_sketch_free)

/* Forgets all, and returns the colours for this figure. */
HyTheme hy_sketch_begin(HySketch *sketch, const HyFigure *figure);
/* Copies the points. A shape without any is left out, and a label that another has is not repeated. */
void hy_sketch_add(HySketch *sketch, HyChartShape shape);
/* Plain text, in which names may stand in `backquotes`. */
void hy_sketch_note(HySketch *sketch, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* A note that starts with a capital and ends with a full stop. */
void hy_sketch_note_sentence(HySketch *sketch, const char *text);
/* Takes something from g_malloc(), and keeps it until the next beginning. */
gpointer hy_sketch_keep(HySketch *sketch, gpointer memory);
void hy_sketch_finish(const HySketch *sketch, HyFigure *figure);
