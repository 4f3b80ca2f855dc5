#include "hy-sample-arcs.h"

#include "type/hy-label.h"

#define GRAVITY 9.8

double hy_sample_ball_zeno_time(double restitution) {
  return sqrt(2 / GRAVITY) * (1 + restitution) / (1 - restitution);
}

HyArc *hy_sample_ball(double restitution, guint n_jumps, guint rows_per_flow) {
  HyArc *arc =
      hy_arc_new((const char *[]){"h", "v", NULL}, (const char *[]){"Height (m)", "Velocity (m/s)", NULL}, 2);
  double start = 0, height = 1, speed = 0, length = sqrt(2 / GRAVITY);
  for (guint j = 0; j <= n_jumps; j++) {
    for (guint i = 0; i < (j < n_jumps ? rows_per_flow : 1); i++) {
      double since = length * i / (rows_per_flow - 1);
      double *x = hy_arc_append(arc, i + 1 == rows_per_flow ? start + length : start + since, j, HY_NO_BLOCK);
      x[0] = i + 1 == rows_per_flow ? 0 : height + speed * since - GRAVITY * since * since / 2;
      x[1] = speed - GRAVITY * since;
    }
    start += length;
    speed = restitution * (GRAVITY * length - speed);
    length = 2 * speed / GRAVITY;
    height = 0;
  }
  arc->cause = HY_CAUSE_J_REACHED_END_OF_JSPAN;
  arc->zeno = (HyZeno){HY_ZENO_ACCUMULATION, hy_sample_ball_zeno_time(restitution), g_new0(double, 2),
                       restitution, 1};
  return arc;
}

HyArc *hy_sample_ringing(gsize n_rows, gsize n_jumps, gsize spike) {
  HyArc *arc = hy_arc_new((const char *[]){"x", "y", "q", NULL}, NULL, 3);
  gsize rows_per_flow = n_rows / (n_jumps + 1);
  for (gsize row = 0; row < n_rows; row++) {
    gsize j = MIN(row / rows_per_flow, n_jumps), since = row - j * rows_per_flow;
    double phase = (double)since / rows_per_flow, angle = 9 * phase + 2.4 * j;
    double size = (0.65 + 0.2 * sin(0.7 * j) + 0.14 * sin(0.003 * j)) * exp(-phase);
    double *x = hy_arc_append(arc, (row - (j > 0 && since == 0)) / 1000.0, j, HY_NO_BLOCK);
    x[0] = row == spike ? 3 : size * cos(angle);
    x[1] = size * sin(angle);
    x[2] = j % 2;
  }
  return arc;
}

HyArc *hy_sample_timers(guint count, guint n_jumps) {
  g_auto(GStrv) names = g_new0(char *, count + 1);
  for (guint i = 0; i < count; i++)
    names[i] = g_strdup_printf("x(%u)", i + 1);
  HyArc *arc = hy_arc_new((const char *const *)names, NULL, count);
  for (guint j = 0; j <= n_jumps; j++) {
    for (guint end = 0; end < 2; end++) {
      double *x = hy_arc_append(arc, (double)(j + end) / count, j, HY_NO_BLOCK);
      for (guint i = 0; i < count; i++)
        x[i] = (double)((i + j) % count + end) / count;
    }
  }
  return arc;
}

HyArc *hy_sample_values(const double *values, gsize count) {
  HyArc *arc = hy_arc_new((const char *[]){"x", NULL}, NULL, 1);
  for (gsize i = 0; i < count; i++)
    *hy_arc_append(arc, i, 0, HY_NO_BLOCK) = values[i];
  return arc;
}

static void enclose_ball(HyRange h, HyRange v, HyMembership sets[2], gpointer data) {
  sets[0] = h.low >= 0 ? HY_SET_INSIDE : h.high < 0 ? HY_SET_OUTSIDE : HY_SET_UNDECIDED;
  sets[1] = h.low > 0 || h.high < 0 || v.low > 0 ? HY_SET_OUTSIDE : HY_SET_UNDECIDED;
}

static HyPlanePoint sample_ball(HyPoint point, gpointer data) {
  return (HyPlanePoint){{point.x >= 0, point.x == 0 && point.y <= 0}, (point.x < 0) + 2 * (point.y < 0)};
}

static gboolean flow_ball(HyPoint point, HyPoint *derivative, gpointer data) {
  *derivative = (HyPoint){point.y, -GRAVITY};
  return point.x >= 0;
}

HyPhasePlane hy_sample_ball_plane(void) {
  return (HyPhasePlane){enclose_ball, sample_ball, flow_ball};
}

static HyTextExtents measure(const char *text, const char *font, HyTextStyle style, gpointer data) {
  g_autoptr(HyLabel) label = hy_label_parse(text);
  return (HyTextExtents){0.55 * style.size * g_utf8_strlen(label->text->str, -1), HY_TEXT_ASCENT * style.size,
                         (HY_TEXT_HEIGHT - HY_TEXT_ASCENT) * style.size};
}

HyTextMetrics hy_sample_metrics(void) {
  return (HyTextMetrics){measure};
}
