#include "playback/hy-timeline.h"

#include <math.h>

/* An arc whose length in t is between these plays in real time; any other takes USUAL_SECONDS. */
#define SHORTEST_REAL_TIME 2.0
#define LONGEST_REAL_TIME 30.0
#define USUAL_SECONDS 12.0
/* The wait before one jump, and before all of them together. */
#define LONGEST_WAIT 0.4
#define ALL_WAITS 4.0
#define ALL_WAITS_WITHOUT_FLOW 20.0

struct HyTimeline {
  HyArc *arc;
  double rate;    /* of t, for each second */
  double *starts; /* the second at which each flow starts */
};

/* Flow k is the one after k jumps. It may be a single row. */
static gsize first_row(const HyArc *arc, gsize flow) {
  return flow == 0 ? 0 : arc->jump_rows[flow - 1] + 1;
}

static gsize last_row(const HyArc *arc, gsize flow) {
  return flow < arc->n_jumps ? arc->jump_rows[flow] : arc->n_rows - 1;
}

static double flow_start(const HyArc *arc, gsize flow) {
  return hy_arc_t(arc, first_row(arc, flow));
}

static double flow_end(const HyArc *arc, gsize flow) {
  return hy_arc_t(arc, last_row(arc, flow));
}

static gsize flow_of(const HyArc *arc, HyHybridTime moment) {
  double first_j = hy_arc_j(arc, 0);
  gsize flow = (gsize)fmin(fmax(moment.j - first_j, 0), arc->n_jumps);
  if (moment.t >= flow_start(arc, flow) && moment.t <= flow_end(arc, flow))
    return flow;
  return (gsize)(hy_arc_j(arc, hy_arc_locate_time(arc, moment.t).row) - first_j);
}

static HyHybridTime moment_in_flow(const HyArc *arc, gsize flow, double t) {
  return (HyHybridTime){fmin(fmax(t, flow_start(arc, flow)), flow_end(arc, flow)), hy_arc_j(arc, 0) + flow};
}

HyHybridTime hy_moment_on_arc(const HyArc *arc, HyHybridTime moment) {
  return moment_in_flow(arc, flow_of(arc, moment), moment.t);
}

HyHybridTime hy_moment_step(const HyArc *arc, HyHybridTime moment, gboolean forward) {
  gsize flow = flow_of(arc, moment);
  if (forward && moment.t >= flow_end(arc, flow) && flow < arc->n_jumps)
    return moment_in_flow(arc, flow + 1, -INFINITY);
  if (!forward && moment.t <= flow_start(arc, flow) && flow > 0)
    return moment_in_flow(arc, flow - 1, INFINITY);
  return moment_in_flow(arc, flow, forward ? INFINITY : -INFINITY);
}

double hy_moment_flow_length(const HyArc *arc, HyHybridTime moment) {
  gsize flow = flow_of(arc, moment);
  return hy_arc_flow_length(
      arc, flow > 0 && flow == arc->n_jumps && hy_arc_flow_length(arc, flow) == 0 ? flow - 1 : flow);
}

HyTimeline *hy_timeline_new(HyArc *arc) {
  HyTimeline *timeline = g_new0(HyTimeline, 1);
  timeline->arc = hy_arc_ref(arc);
  double length = hy_arc_t(arc, arc->n_rows - 1) - hy_arc_t(arc, 0);
  gboolean real_time = length == 0 || (length >= SHORTEST_REAL_TIME && length <= LONGEST_REAL_TIME);
  timeline->rate = real_time ? 1 : length / USUAL_SECONDS;

  gsize n_waits = 0;
  for (gsize flow = 0; flow < arc->n_jumps; flow++)
    n_waits += hy_arc_flow_length(arc, flow) == 0;
  double wait = fmin(LONGEST_WAIT, (length > 0 ? ALL_WAITS : ALL_WAITS_WITHOUT_FLOW) / MAX(n_waits, 1));
  timeline->starts = g_new0(double, arc->n_jumps + 1);
  for (gsize flow = 0; flow < arc->n_jumps; flow++) {
    double flowing = hy_arc_flow_length(arc, flow);
    timeline->starts[flow + 1] = timeline->starts[flow] + (flowing > 0 ? flowing / timeline->rate : wait);
  }
  return timeline;
}

void hy_timeline_free(HyTimeline *timeline) {
  hy_arc_unref(timeline->arc);
  g_free(timeline->starts);
  g_free(timeline);
}

double hy_timeline_duration(const HyTimeline *timeline) {
  gsize last = timeline->arc->n_jumps;
  return timeline->starts[last] + hy_arc_flow_length(timeline->arc, last) / timeline->rate;
}

HyHybridTime hy_timeline_moment(const HyTimeline *timeline, double seconds) {
  const HyArc *arc = timeline->arc;
  if (seconds >= hy_timeline_duration(timeline))
    return moment_in_flow(arc, arc->n_jumps, INFINITY);
  gsize flow = 0;
  for (gsize last = arc->n_jumps; flow < last;) {
    gsize middle = last - (last - flow) / 2;
    if (timeline->starts[middle] <= seconds)
      flow = middle;
    else
      last = middle - 1;
  }
  return moment_in_flow(arc, flow,
                        flow_start(arc, flow) + (seconds - timeline->starts[flow]) * timeline->rate);
}

double hy_timeline_seconds(const HyTimeline *timeline, HyHybridTime moment) {
  gsize flow = flow_of(timeline->arc, moment);
  double t = moment_in_flow(timeline->arc, flow, moment.t).t;
  return timeline->starts[flow] + (t - flow_start(timeline->arc, flow)) / timeline->rate;
}

guint hy_timeline_frame_count(const HyTimeline *timeline, double duration, double fps) {
  if (!(duration >= 0 && fps > 0))
    return 0;
  double count = round((duration > 0 ? duration : hy_timeline_duration(timeline)) * fps);
  return (guint)fmin(fmax(count, 1), G_MAXUINT);
}

HyHybridTime hy_timeline_frame_moment(const HyTimeline *timeline, guint frame, guint n_frames) {
  g_assert(frame < n_frames);
  double share = n_frames > 1 ? (double)frame / (n_frames - 1) : 1;
  /* A frame that falls on a jump shows the state after it, whichever way the sum of the flows was rounded. */
  const double nudge = 1 + 1e-10;
  return hy_timeline_moment(timeline, share * nudge * hy_timeline_duration(timeline));
}
