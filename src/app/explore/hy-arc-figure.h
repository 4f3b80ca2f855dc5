/* Turns an explorer's runs and view set-up into a figure, and owns what that figure points to. */
#pragma once

#include "app/explore/hy-explorer.h"
#include "plot/hy-figure.h"

typedef struct HyArcFigure HyArcFigure;

HyArcFigure *hy_arc_figure_new(void);
void hy_arc_figure_free(HyArcFigure *self);

/* As HyPlotPage's describe. */
gboolean hy_arc_figure_describe(HyArcFigure *self, HyExplorer *explorer, HyFigure *figure);

/* What the key "plot" asks for. The table of jumps goes with the flows. */
HyPlotKind hy_arc_figure_kind(HyDocument *document);
/* The key that chooses the columns of that kind: "phase" or "show". */
const char *hy_arc_figure_columns_key(HyDocument *document);
/* Whether the columns (guint) are two different states of a solution, whose plane the model knows. */
gboolean hy_arc_figure_is_state_plane(const HyDerived *main, const GArray *columns);
