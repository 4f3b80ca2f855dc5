/* Fences and roots that grow with what they hold, and accents. They are paths, since few fonts have the
 * pieces, and any font can then carry mathematics. */
#include "type/hy-box-private.h"

#include <math.h>

#define HAIRLINE 0.05
#define STEM 0.075
#define BEARING 0.08

/* Draws in a box about the point (x, y), mirrored where a direction is -1. */
typedef struct {
  HyBox *box;
  double x, y, across, down;
} Pen;

static void add_step(const Pen *pen, HyPathStep step) {
  for (guint i = 0; i < 3; i++) {
    step.x[i] = pen->x + pen->across * step.x[i];
    step.y[i] = pen->y + pen->down * step.y[i];
  }
  g_array_append_val(pen->box->steps, step);
}

static void move(const Pen *pen, double x, double y) {
  add_step(pen, (HyPathStep){HY_PATH_MOVE, {x}, {y}});
}

static void line(const Pen *pen, double x, double y) {
  add_step(pen, (HyPathStep){HY_PATH_LINE, {x}, {y}});
}

static void curve(const Pen *pen, double x1, double y1, double x2, double y2, double x, double y) {
  add_step(pen, (HyPathStep){HY_PATH_CURVE, {x1, x2, x}, {y1, y2, y}});
}

static void fill(const Pen *pen) {
  add_step(pen, (HyPathStep){HY_PATH_FILL});
}

static void stroke(const Pen *pen, double width) {
  add_step(pen, (HyPathStep){HY_PATH_STROKE, .line_width = width});
}

static void rule(const Pen *pen, double x, double y, double width, double height) {
  move(pen, x, y);
  line(pen, x + width, y);
  line(pen, x + width, y + height);
  line(pen, x, y + height);
  fill(pen);
}

void hy_box_add_rule(HyBox *box, double x, double y, double width, double height) {
  rule(&(Pen){box, 0, 0, 1, 1}, x, y, width, height);
}

/* Each of these draws a left fence in the rectangle from (0, -reach) to (width, reach). */

static void draw_parenthesis(Pen *pen, double width, double reach) {
  double bulge = -width / 3, shoulder = fmax(reach - 1.1, reach * 0.48);
  move(pen, width, -reach);
  curve(pen, bulge, -shoulder, bulge, shoulder, width, reach);
  line(pen, width + 0.015, reach - 0.025);
  curve(pen, bulge + 1.4 * STEM, shoulder, bulge + 1.4 * STEM, -shoulder, width + 0.015, 0.025 - reach);
  fill(pen);
}

static void draw_floor(Pen *pen, double width, double reach) {
  rule(pen, 0, -reach, 0.8 * STEM, 2 * reach);
  rule(pen, 0, reach - HAIRLINE, width, HAIRLINE);
}

static void draw_ceiling(Pen *pen, double width, double reach) {
  pen->down = -1;
  draw_floor(pen, width, reach);
}

static void draw_bracket(Pen *pen, double width, double reach) {
  draw_floor(pen, width, reach);
  rule(pen, 0, -reach, width, HAIRLINE);
}

static void draw_brace(Pen *pen, double width, double reach) {
  double left = (width - STEM) / 2, right = left + STEM, curl = fmin(0.3, reach * 0.42), tip = 0.03;
  for (int half = 0; half < 2; half++) {
    move(pen, 0, 0);
    line(pen, 0, tip / 2);
    curve(pen, left, tip, left, curl / 2, left, curl);
    line(pen, left, reach - curl);
    curve(pen, left, reach - curl / 4, right, reach, width, reach);
    line(pen, width, reach - tip);
    curve(pen, right, reach - 1.5 * tip, right, reach - curl / 2, right, reach - curl);
    line(pen, right, curl);
    curve(pen, right, curl / 4, left, tip, tip, 0);
    fill(pen);
    pen->down = -1;
  }
}

static void draw_bars(Pen *pen, double width, double reach) {
  rule(pen, 0, -reach, HY_RULE_THICKNESS, 2 * reach);
  if (width > HY_RULE_THICKNESS)
    rule(pen, width - HY_RULE_THICKNESS, -reach, HY_RULE_THICKNESS, 2 * reach);
}

static void draw_angle(Pen *pen, double width, double reach) {
  move(pen, width, -reach);
  line(pen, 0, 0);
  line(pen, width, reach);
  stroke(pen, HAIRLINE);
}

HyBox *hy_box_fence(gunichar fence, double reach) {
  static const struct {
    gunichar left, right;
    double width, growth;
    void (*draw)(Pen *pen, double width, double reach);
  } fences[] = {
      {'(', ')', 0.2, 0.16, draw_parenthesis},   {'[', ']', 0.18, 0.08, draw_bracket},
      {'{', '}', 0.32, 0.16, draw_brace},        {'|', 0, HY_RULE_THICKNESS, 0, draw_bars},
      {0x2016, 0, 0.22, 0, draw_bars},           {0x230a, 0x230b, 0.2, 0.05, draw_floor},
      {0x2308, 0x2309, 0.2, 0.05, draw_ceiling}, {0x27e8, 0x27e9, 0.2, 0.2, draw_angle},
  };
  HyBox *box = hy_box_new();
  for (guint i = 0; fence && i < G_N_ELEMENTS(fences); i++) {
    if (fence != fences[i].left && fence != fences[i].right)
      continue;
    double width = fences[i].width + fences[i].growth * fmin(reach - 0.5, 1);
    gboolean closes = fence == fences[i].right;
    box->width = width + 2 * BEARING;
    box->ascent = reach + HY_BOX_AXIS;
    box->descent = reach - HY_BOX_AXIS;
    fences[i].draw(&(Pen){box, BEARING + (closes ? width : 0), -HY_BOX_AXIS, closes ? -1 : 1, 1}, width,
                   reach);
  }
  return box;
}

HyBox *hy_box_root(HyBox *body, HyBox *degree, double degree_scale) {
  const double sign_width = 0.68, degree_end = 0.4;
  double top = -fmax(body->ascent, 0.6) - 0.17, bottom = fmax(body->descent, 0.08) + 0.04;
  double hook = bottom - fmin(0.45 * (bottom - top), 0.65), length = body->width + body->overhang + 0.1;
  HyBox *box = hy_box_new();
  Pen pen = {box, 0, 0, 1, 1};
  if (degree) {
    double width = degree->width * degree_scale;
    pen.x = fmax(width - degree_end, 0);
    hy_box_place(box, degree, pen.x + degree_end - width, hook - 0.14 - degree->descent * degree_scale,
                 degree_scale);
  }
  hy_box_place(box, body, pen.x + sign_width + 0.03, 0, 1);
  box->width = pen.x + sign_width + 0.03 + length;
  box->ascent = fmax(box->ascent, 0.03 - top);
  box->descent = bottom;
  move(&pen, 0.05, hook + 0.09);
  line(&pen, 0.17, hook);
  line(&pen, 0.36, bottom - 0.02);
  line(&pen, sign_width - 0.04, top);
  line(&pen, sign_width + length - 0.02, top);
  stroke(&pen, HAIRLINE);
  move(&pen, 0.18, hook + 0.04);
  line(&pen, 0.33, bottom - 0.1);
  stroke(&pen, 0.08);
  return box;
}

static void draw_dot(const Pen *pen, double x) {
  move(pen, x, -0.002);
  line(pen, x, 0.002);
  stroke(pen, 0.135);
}

/* About the pen's point, and `half` to either side. */
static void draw_accent(Pen *pen, HyAccentShape shape, double half) {
  switch (shape) {
  case HY_ACCENT_DOT:
    draw_dot(pen, 0);
    return;
  case HY_ACCENT_DOUBLE_DOT:
    draw_dot(pen, -0.115);
    draw_dot(pen, 0.115);
    return;
  case HY_ACCENT_HAT:
  case HY_ACCENT_CHECK:
    pen->down = shape == HY_ACCENT_HAT ? 1 : -1;
    move(pen, 0.03 - half, 0.06);
    line(pen, 0, -0.06);
    line(pen, half - 0.03, 0.06);
    break;
  case HY_ACCENT_TILDE:
    move(pen, -half, 0.04);
    curve(pen, -0.45 * half, -0.15, 0.45 * half, 0.15, half, -0.04);
    break;
  case HY_ACCENT_ARROW:
    move(pen, half - 0.08, -0.08);
    line(pen, half + 0.02, 0);
    line(pen, half - 0.08, 0.08);
    G_GNUC_FALLTHROUGH;
  case HY_ACCENT_BAR:
  case HY_ACCENT_UNDERLINE:
    move(pen, -half, 0);
    line(pen, half, 0);
    break;
  }
  stroke(pen, HAIRLINE);
}

HyBox *hy_box_accent(HyBox *base, HyAccentShape shape, gboolean is_wide) {
  const double rise = 0.16, height = 0.07;
  double whole = base->width + base->overhang, ascent = fmax(base->ascent, 0.43);
  base->middle = is_wide ? whole / 2 : base->middle > 0 ? base->middle : base->width / 2;
  Pen pen = {base, base->middle, shape == HY_ACCENT_UNDERLINE ? base->descent + rise : -ascent - rise, 1, 1};
  draw_accent(&pen, shape, is_wide ? fmax(whole / 2 - 0.04, 0.1) : 0.18);
  base->ascent = fmax(base->ascent, height - pen.y);
  base->descent = fmax(base->descent, pen.y + height);
  return base;
}
