/* The zoom, log axes and camera of a figure of arcs, as keys of the view set-up. */
#pragma once

#include "app/document/hy-document.h"
#include "plot/hy-figure.h"

#define HY_MAX_ZENO_ZOOM 7.0

/* Fills in the view of a figure that has its kind, traces and columns. */
void hy_axis_keys_read(HyDocument *document, HyFigure *figure);
/* Sets the keys for what differs between the figure's view and `view`. */
void hy_axis_keys_write(HyDocument *document, const HyFigure *figure, const HyViewport *view);

/* The powers of ten by which the t axes close in on the Zeno time, wherever that moves; 0 if they do not. */
double hy_axis_keys_get_zeno_zoom(HyDocument *document);
void hy_axis_keys_set_zeno_zoom(HyDocument *document, double decades);
