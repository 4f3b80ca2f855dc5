/* Lays a hybrid arc out along the clock of a film, so that it can be played and scrubbed.
 *
 * Flows run at a steady rate, so a Zeno point is reached in finite time. A jump takes no time, unless no flow
 * came before it: then it waits a moment, or it could not be seen. */
#pragma once

#include "arc/hy-arc.h"

/* The functions here need an arc with at least one row. */

/* The nearest point of the arc's domain. Where t and j disagree, t wins. */
HyHybridTime hy_moment_on_arc(const HyArc *arc, HyHybridTime moment);
/* The next or the previous end of a jump, or else the end or the start of the arc. */
HyHybridTime hy_moment_step(const HyArc *arc, HyHybridTime moment, gboolean forward);
/* How long the flow lasts that the moment is in; at the last point of the arc, the flow before. */
double hy_moment_flow_length(const HyArc *arc, HyHybridTime moment);

typedef struct HyTimeline HyTimeline;

/* Keeps a reference to the arc. */
HyTimeline *hy_timeline_new(HyArc *arc);
void hy_timeline_free(HyTimeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyTimeline, hy_timeline_free)

/* In seconds, at normal speed. */
double hy_timeline_duration(const HyTimeline *timeline);
HyHybridTime hy_timeline_moment(const HyTimeline *timeline, double seconds);
double hy_timeline_seconds(const HyTimeline *timeline, HyHybridTime moment);

/* How many frames a movie of the playback has, if it lasts `duration` seconds; 0 is as long as it plays at
 * normal speed. 0 for a negative duration and G_MAXUINT for a vast one, which hy_movie_check() refuses. */
guint hy_timeline_frame_count(const HyTimeline *timeline, double duration, double fps);
/* What a frame shows. They are evenly spaced in the playback, from the start of the arc to its very end. */
HyHybridTime hy_timeline_frame_moment(const HyTimeline *timeline, guint frame, guint n_frames);
