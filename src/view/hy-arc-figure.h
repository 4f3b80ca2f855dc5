/* Turns the picture of a view of arcs into a figure, and owns what that figure points to. */
#pragma once

#include "view/hy-picture.h"

typedef struct HyArcFigure HyArcFigure;

/* It shows at most so many columns. */
HyArcFigure *hy_arc_figure_new(guint max_columns);
void hy_arc_figure_free(HyArcFigure *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyArcFigure, hy_arc_figure_free)

/* Fills in a figure that has its size, theme and playhead. It lasts until the next call, and as long as the
 * picture. FALSE if there is nothing to show. */
gboolean hy_arc_figure_describe(HyArcFigure *self, const HyPicture *picture, HyFigure *figure);
/* As a HyViewKind's `draw`. */
HyDisplayList *hy_arc_figure_draw(const HyPicture *picture, const HyFigure *sheet, HyImageFormat format,
                                  GError **error);

gboolean hy_view_is_portrait(const HyView *view);
/* The columns (guint) of `main` that the key `show` or `phase` chooses, or else the usual ones; of more
 * than `max_count`, the first so many. `main` may be NULL. */
GArray *hy_view_dup_columns(const HyView *view, const HyDerived *main, guint max_count);
/* The column whose values are bands, or -1: that of the key `bands`, or else the first state with named
 * values, or in the overview the first other mode. */
int hy_view_find_band(const HyView *view, const HyDerived *main);
/* Whether the columns are two different states of a solution, whose plane the model knows; and if so which.
 * `main` may be NULL. */
gboolean hy_find_plane_states(const HyDerived *main, const GArray *columns, guint states[2]);
