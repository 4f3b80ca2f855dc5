/* The many solutions behind the arcs: the view's bundle and its basin. They are solved on other threads, and
 * the older ones stay in sight meanwhile. */
#pragma once

#include "app/explore/hy-explorer.h"

typedef struct HyBackdrop HyBackdrop;

/* `changed` is called when there is more to draw, or when work has ended. The explorer outlives this. */
HyBackdrop *hy_backdrop_new(HyExplorer *explorer, void (*changed)(gpointer owner), gpointer owner);
void hy_backdrop_free(HyBackdrop *self);

/* Keeps the bundle in step with the explorer. A quick one is there on return, so that it moves in the same
 * frame as the solution. */
void hy_backdrop_follow(HyBackdrop *self);
/* Keeps the basin in step with what a plot of the explorer's picture has in sight. */
void hy_backdrop_cover(HyBackdrop *self, const HyPlot *plot);
/* Ends the work, and forgets what came of it. */
void hy_backdrop_clear(HyBackdrop *self);

gboolean hy_backdrop_is_behind(const HyBackdrop *self);
/* Whether the basin in sight is a coarse one, for the time being. */
gboolean hy_backdrop_is_refining(const HyBackdrop *self);
/* Borrowed; may be NULL, a part, or of an older solution. */
const HyBundle *hy_backdrop_get_bundle(const HyBackdrop *self);
/* Gives the picture whatever there is, to be shown for now. */
void hy_backdrop_show(const HyBackdrop *self, HyPicture *picture);
/* Gives it only what is whole, and of its solution. */
void hy_backdrop_lend(const HyBackdrop *self, HyPicture *picture);
