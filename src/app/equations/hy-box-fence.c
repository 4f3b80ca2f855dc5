/* Fences that grow with what they hold. They are drawn as paths, since few installed fonts have the pieces.
 */
#include "app/equations/hy-box.h"

#include <math.h>

#define HAIRLINE 0.05
#define STEM 0.075
#define BEARING 0.08

/* Each of these draws a left fence in the rectangle from (0, -reach) to (width, reach). */

static void draw_parenthesis(cairo_t *cr, double width, double reach) {
  double bulge = -width / 3, shoulder = fmax(reach - 1.1, reach * 0.48);
  cairo_move_to(cr, width, -reach);
  cairo_curve_to(cr, bulge, -shoulder, bulge, shoulder, width, reach);
  cairo_line_to(cr, width + 0.015, reach - 0.025);
  cairo_curve_to(cr, bulge + 1.4 * STEM, shoulder, bulge + 1.4 * STEM, -shoulder, width + 0.015,
                 0.025 - reach);
  cairo_fill(cr);
}

static void draw_bracket(cairo_t *cr, double width, double reach, gboolean top, gboolean bottom) {
  cairo_rectangle(cr, 0, -reach, 0.8 * STEM, 2 * reach);
  if (top)
    cairo_rectangle(cr, 0, -reach, width, HAIRLINE);
  if (bottom)
    cairo_rectangle(cr, 0, reach - HAIRLINE, width, HAIRLINE);
  cairo_fill(cr);
}

static void draw_brace(cairo_t *cr, double width, double reach) {
  double left = (width - STEM) / 2, right = left + STEM, curl = fmin(0.3, reach * 0.42), tip = 0.03;
  for (int half = 0; half < 2; half++) {
    cairo_move_to(cr, 0, 0);
    cairo_line_to(cr, 0, tip / 2);
    cairo_curve_to(cr, left, tip, left, curl / 2, left, curl);
    cairo_line_to(cr, left, reach - curl);
    cairo_curve_to(cr, left, reach - curl / 4, right, reach, width, reach);
    cairo_line_to(cr, width, reach - tip);
    cairo_curve_to(cr, right, reach - 1.5 * tip, right, reach - curl / 2, right, reach - curl);
    cairo_line_to(cr, right, curl);
    cairo_curve_to(cr, right, curl / 4, left, tip, tip, 0);
    cairo_fill(cr);
    cairo_scale(cr, 1, -1);
  }
}

static void draw_bars(cairo_t *cr, double width, double reach) {
  cairo_rectangle(cr, 0, -reach, HAIRLINE, 2 * reach);
  cairo_rectangle(cr, width - HAIRLINE, -reach, HAIRLINE, 2 * reach);
  cairo_fill(cr);
}

static void paint_left(const HyBox *box, cairo_t *cr) {
  double width = box->width - 2 * BEARING, reach = box->ascent - HY_BOX_AXIS;
  HyFence fence = box->variant;
  cairo_translate(cr, BEARING, -HY_BOX_AXIS);
  if (fence == HY_FENCE_PARENTHESIS)
    draw_parenthesis(cr, width, reach);
  else if (fence == HY_FENCE_BRACE)
    draw_brace(cr, width, reach);
  else if (fence == HY_FENCE_BAR || fence == HY_FENCE_DOUBLE_BAR)
    draw_bars(cr, width, reach);
  else
    draw_bracket(cr, width, reach, fence != HY_FENCE_FLOOR, fence != HY_FENCE_CEILING);
}

static void paint_right(const HyBox *box, cairo_t *cr) {
  cairo_translate(cr, box->width, 0);
  cairo_scale(cr, -1, 1);
  paint_left(box, cr);
}

static HyBox *fence_new(HyFence fence, gboolean right, double reach) {
  static const struct {
    const char *left, *right;
    double width, growth;
  } fences[] = {
      [HY_FENCE_PARENTHESIS] = {"(", ")", 0.2, 0.16}, [HY_FENCE_BRACKET] = {"[", "]", 0.18, 0.08},
      [HY_FENCE_BRACE] = {"{", "}", 0.32, 0.16},      [HY_FENCE_BAR] = {"|", "|", HAIRLINE, 0},
      [HY_FENCE_DOUBLE_BAR] = {"‖", "‖", 0.2, 0},     [HY_FENCE_FLOOR] = {"⌊", "⌋", 0.2, 0.05},
      [HY_FENCE_CEILING] = {"⌈", "⌉", 0.2, 0.05},
  };
  HyBox *box = hy_box_new();
  if (fence == HY_FENCE_NONE)
    return box;
  g_string_assign(box->text, right ? fences[fence].right : fences[fence].left);
  box->width = fences[fence].width + fences[fence].growth * fmin(reach - 0.5, 1) + 2 * BEARING;
  box->ascent = reach + HY_BOX_AXIS;
  box->descent = reach - HY_BOX_AXIS;
  box->paint = right ? paint_right : paint_left;
  box->variant = fence;
  return box;
}

HyBox *hy_box_fenced(HyFence left, HyBox *body, HyFence right) {
  double reach = fmax(fmax(body->ascent - HY_BOX_AXIS, body->descent + HY_BOX_AXIS) + 0.02, 0.52);
  double padding = reach > 0.8 ? 0.12 : -0.03;
  HyBox *box = hy_box_append(hy_box_new(), fence_new(left, FALSE, reach));
  hy_box_append(hy_box_append_space(box, padding, ""), body);
  hy_box_append(hy_box_append_space(box, padding, ""), fence_new(right, TRUE, reach));
  box->is_word = right != HY_FENCE_NONE;
  return box;
}
