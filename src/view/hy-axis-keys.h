/* Between the keys for limits, log axes and the camera, and a figure's viewport. */
#pragma once

#include "view/hy-derived.h"

/* Fills in the viewport of a figure of arcs that has its kind, traces and columns. */
void hy_axis_keys_read(const HyView *view, const HyDerived *main, HyFigure *figure);

/* A NULL `value` removes the key. */
typedef void (*HyKeySetter)(gpointer data, const char *key, const char *value);
/* Sets the keys for what differs between the figure's viewport and `after`. */
void hy_axis_keys_write(const HyFigure *figure, const HyViewport *after, HyKeySetter set, gpointer data);
