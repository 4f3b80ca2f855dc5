#include "hy-test.h"
#include "playback/hy-timeline.h"

#include <math.h>

#define assert_moment(moment, want_t, want_j)                                                                \
  G_STMT_START {                                                                                             \
    hy_assert_close((moment).t, want_t, 1e-12);                                                              \
    g_assert_cmpfloat((moment).j, ==, want_j);                                                               \
  }                                                                                                          \
  G_STMT_END

/* One jump at t = 1, and two at t = 3. */
static HyArc *mixed_arc(void) {
  static const double rows[] = {0, 5, 0, 1, 5, 0, 1, 6, 0, 3, 6, 0, 3, 7, 0, 3, 8, 0, 4, 8, 0};
  return hy_test_arc_new("x", rows, G_N_ELEMENTS(rows) / 3);
}

static void test_steps_visit_both_ends_of_each_jump(void) {
  static const HyHybridTime stops[] = {{0, 5}, {1, 5}, {1, 6}, {3, 6}, {3, 7}, {3, 8}, {4, 8}};
  g_autoptr(HyArc) arc = mixed_arc();
  guint last = G_N_ELEMENTS(stops) - 1;
  for (guint i = 0; i <= last; i++) {
    HyHybridTime next = stops[MIN(i + 1, last)], previous = stops[i > 0 ? i - 1 : 0];
    assert_moment(hy_moment_step(arc, stops[i], TRUE), next.t, next.j);
    assert_moment(hy_moment_step(arc, stops[i], FALSE), previous.t, previous.j);
  }
}

static void test_moment_of_another_arc(void) {
  g_autoptr(HyArc) arc = mixed_arc();
  assert_moment(hy_moment_on_arc(arc, (HyHybridTime){2, 8}), 2, 6);
  assert_moment(hy_moment_on_arc(arc, (HyHybridTime){-INFINITY, 0}), 0, 5);
  assert_moment(hy_moment_on_arc(arc, (HyHybridTime){9, 99}), 4, 8);
}

static void test_only_jumps_without_flow_wait(void) {
  g_autoptr(HyArc) arc = mixed_arc();
  g_autoptr(HyTimeline) timeline = hy_timeline_new(arc);
  double wait = hy_timeline_duration(timeline) - 4;
  g_assert_cmpfloat(wait, >, 0.1);
  assert_moment(hy_timeline_moment(timeline, 1.5), 1.5, 6);
  assert_moment(hy_timeline_moment(timeline, 3 + wait / 2), 3, 7);
  assert_moment(hy_timeline_moment(timeline, 3.5 + wait), 3.5, 8);
  hy_assert_close(hy_timeline_seconds(timeline, (HyHybridTime){3.5, 8}), 3.5 + wait, 1e-12);
}

/* Flow k lasts first * ratio^k. */
static HyArc *geometric_arc(double first, double ratio, guint n_jumps) {
  HyArc *arc = hy_arc_new((const char *const[]){"x", NULL}, NULL, 1);
  double t = 0;
  for (guint j = 0; j <= n_jumps; j++) {
    *hy_arc_append(arc, t, j, HY_NO_BLOCK) = 0;
    t += first * pow(ratio, j);
    if (first > 0)
      *hy_arc_append(arc, t, j, HY_NO_BLOCK) = 0;
  }
  return arc;
}

static void test_zeno_point_is_reached(void) {
  g_autoptr(HyArc) arc = geometric_arc(4, 0.5, 40);
  g_autoptr(HyTimeline) timeline = hy_timeline_new(arc);
  hy_assert_close(hy_timeline_duration(timeline), 8, 1e-9);
  assert_moment(hy_timeline_moment(timeline, 7.25), 7.25, 3);
  g_assert_cmpfloat(hy_timeline_moment(timeline, 8).j, ==, 40);
}

static void test_any_arc_plays_in_a_sensible_time(void) {
  static const struct {
    double first;
    guint n_jumps;
  } arcs[] = {{0, 10}, {0, 100000}, {1e-9, 10}, {1e9, 10}};
  for (guint i = 0; i < G_N_ELEMENTS(arcs); i++) {
    g_autoptr(HyArc) arc = geometric_arc(arcs[i].first, 1, arcs[i].n_jumps);
    g_autoptr(HyTimeline) timeline = hy_timeline_new(arc);
    double duration = hy_timeline_duration(timeline);
    g_assert_true(duration > 2 && duration < 30);
    hy_assert_close(hy_timeline_moment(timeline, duration / 2).j, arcs[i].n_jumps / 2.0, 0.21);
    g_assert_cmpfloat(hy_timeline_moment(timeline, duration).j, ==, arcs[i].n_jumps);
  }
}

static void test_frames_of_a_zeno_arc(void) {
  g_autoptr(HyArc) arc = geometric_arc(4, 0.5, 40);
  g_autoptr(HyTimeline) timeline = hy_timeline_new(arc);
  g_assert_cmpuint(hy_timeline_frame_count(timeline, 0, 25), ==, 200);
  g_assert_cmpuint(hy_timeline_frame_count(timeline, 2, 12.5), ==, 25);
  g_assert_cmpuint(hy_timeline_frame_count(timeline, 1e-9, 25), ==, 1);
  g_assert_cmpuint(hy_timeline_frame_count(timeline, 1e300, 25), ==, G_MAXUINT);
  g_assert_cmpuint(hy_timeline_frame_count(timeline, -1, 25), ==, 0);
  g_assert_cmpuint(hy_timeline_frame_count(timeline, NAN, 25), ==, 0);
  /* The jumps are at t = 4, 6, 7 and so on. */
  static const double counts[] = {0, 0, 0, 0, 1, 1, 2, 3, 40};
  for (guint frame = 0; frame < G_N_ELEMENTS(counts); frame++) {
    HyHybridTime moment = hy_timeline_frame_moment(timeline, frame, G_N_ELEMENTS(counts));
    hy_assert_close(moment.t, frame, 1e-9);
    g_assert_cmpfloat(moment.j, ==, counts[frame]);
  }
  g_assert_cmpfloat(hy_timeline_frame_moment(timeline, 0, 1).j, ==, 40);
}

static void test_a_frame_for_each_jump(void) {
  static const guint counts[] = {0, 7, 9999};
  for (guint i = 0; i < G_N_ELEMENTS(counts); i++) {
    g_autoptr(HyArc) arc = geometric_arc(0, 1, counts[i]);
    g_autoptr(HyTimeline) timeline = hy_timeline_new(arc);
    g_assert_cmpuint(hy_timeline_frame_count(timeline, 0, 25), >, 0);
    for (guint frame = 0; frame <= counts[i]; frame++)
      assert_moment(hy_timeline_frame_moment(timeline, frame, counts[i] + 1), 0, frame);
  }
}

static void test_frames_without_jumps(void) {
  g_autoptr(HyArc) arc = geometric_arc(1e-6, 1, 0);
  g_autoptr(HyTimeline) timeline = hy_timeline_new(arc);
  g_assert_cmpuint(hy_timeline_frame_count(timeline, 0, 25), ==, 300);
  for (guint frame = 0; frame <= 10; frame++)
    hy_assert_close(hy_timeline_frame_moment(timeline, frame, 11).t * 1e7, frame, 1e-9);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/timeline/steps-visit-both-ends-of-each-jump", test_steps_visit_both_ends_of_each_jump);
  g_test_add_func("/timeline/moment-of-another-arc", test_moment_of_another_arc);
  g_test_add_func("/timeline/only-jumps-without-flow-wait", test_only_jumps_without_flow_wait);
  g_test_add_func("/timeline/zeno-point-is-reached", test_zeno_point_is_reached);
  g_test_add_func("/timeline/any-arc-plays-in-a-sensible-time", test_any_arc_plays_in_a_sensible_time);
  g_test_add_func("/timeline/frames-of-a-zeno-arc", test_frames_of_a_zeno_arc);
  g_test_add_func("/timeline/a-frame-for-each-jump", test_a_frame_for_each_jump);
  g_test_add_func("/timeline/frames-without-jumps", test_frames_without_jumps);
  return g_test_run();
}
