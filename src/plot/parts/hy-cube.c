#include "plot/parts/hy-cube.h"

#include "plot/parts/hy-axes.h"
#include "plot/parts/hy-fit.h"

/* The height of the box, whose floor is a unit square, and how far the picture may be stretched from that. */
#define BOX_HEIGHT 0.8
#define MAX_STRETCH 1.45
/* The box over hybrid time has no shape to keep. It grows this high in a narrow panel. */
#define TALLEST_BOX 2.2
/* With equal axes no side is shorter than this share of the longest, so that it has room for ticks. */
#define SHORTEST_SIDE 0.4
/* In font sizes: an edge that is shorter than this on screen has no ticks. */
#define SHORTEST_EDGE 2.2

static double radians(double degrees) {
  return degrees * G_PI / 180;
}

static double tick_room(const HySheet *sheet, const HyFrame *frame, guint axis, double length) {
  HyTicks ticks;
  hy_axes_choose_ticks(sheet, frame, axis, (HyPoint){0, length}, &ticks);
  double step = 0.6 * sheet->em;
  return ceil(MAX(hy_axes_measure_ticks(sheet, &ticks), 1.8 * sheet->em) / step) * step;
}

static HyRect find_area(const HySheet *sheet, const HyFrame *frame) {
  HyRect cell = frame->panel.cell;
  if (sheet->figure->bare)
    return (HyRect){cell.x + 3, cell.y + 3, MAX(cell.width - 6, 1), MAX(cell.height - 6, 1)};
  double em = sheet->em, length = cell.height / 2;
  double left =
      tick_room(sheet, frame, 2, length) + 2.3 * em + hy_sheet_side_label_extra(sheet, frame->labels[2].text);
  HyTextStyle style = hy_sheet_label_style(sheet, 0, 0);
  double below = fmax(hy_sheet_extra_height(sheet, frame->labels[0].text, style),
                      hy_sheet_extra_height(sheet, frame->labels[1].text, style));
  double floor_ticks = tick_room(sheet, frame, 0, length), other_ticks = tick_room(sheet, frame, 1, length);
  double right = MAX(floor_ticks, other_ticks) + 1.2 * em;
  return (HyRect){cell.x + left, cell.y + 0.7 * em, MAX(cell.width - left - right, 1),
                  MAX(cell.height - 3.3 * em - below, 1)};
}

/* Makes the sides of the box as long as their ranges. */
static void equalize(HyFrame *frame, double sides[3]) {
  const HyAxis *axes = frame->panel.axes;
  double longest = 0;
  for (guint i = 0; i < 3; i++)
    longest = MAX(longest, hy_range_radius(axes[i].range));
  for (guint i = 0; i < 3; i++) {
    sides[i] = MAX(hy_range_radius(axes[i].range) / longest, SHORTEST_SIDE);
    hy_fit_widen(frame, i, axes[i].range, sides[i] * longest);
  }
}

/* Projects a box with these sides, so that it is as large as the panel's area allows. */
static void project(HyPanel *panel, HyCamera camera, const double sides[3]) {
  double sine = sin(radians(camera.azimuth)), cosine = cos(radians(camera.azimuth));
  double floor_tilt = sin(radians(camera.elevation)), wall_tilt = cos(radians(camera.elevation));
  double width = sides[0] * fabs(cosine) + sides[1] * fabs(sine);
  double depth = sides[0] * fabs(sine) + sides[1] * fabs(cosine);
  /* A portrait is sized for the floor's diagonal, so that it keeps its size and shape while it turns. */
  if (panel->kind != HY_PLOT_HYBRID)
    width = depth = hypot(sides[0], sides[1]);
  double across = panel->area.width / width;
  double up = panel->area.height / (depth * fabs(floor_tilt) + sides[2] * wall_tilt);
  if (panel->kind != HY_PLOT_HYBRID) {
    double stretch = panel->is_equal ? 1 : MAX_STRETCH;
    across = MIN(across, stretch * up);
    up = MIN(up, stretch * across);
  }
  panel->edges[0] = (HyPoint){sides[0] * across * cosine, sides[0] * up * sine * floor_tilt};
  panel->edges[1] = (HyPoint){sides[1] * across * sine, -sides[1] * up * cosine * floor_tilt};
  panel->edges[2] = (HyPoint){0, -sides[2] * up * wall_tilt};
  panel->origin = hy_rect_center(panel->area);
  panel->origin = hy_panel_project(panel, (const double[]){-0.5, -0.5, -0.5});
}

void hy_cube_lay_out(const HySheet *sheet, HyFrame *frame) {
  HyPanel *panel = &frame->panel;
  HyCamera camera = hy_viewport_get_camera(&sheet->figure->view);
  double sides[] = {1, 1, BOX_HEIGHT};
  if (panel->is_equal)
    equalize(frame, sides);
  panel->area = find_area(sheet, frame);
  if (panel->kind == HY_PLOT_HYBRID)
    sides[2] = CLAMP(panel->area.height / panel->area.width, BOX_HEIGHT, TALLEST_BOX);
  project(panel, camera, sides);
  if (panel->kind != HY_PLOT_HYBRID || sheet->figure->bare)
    return;

  /* The more the floor's edges slope, the more room the box leaves by itself for labels and for buttons. */
  double slope = MIN(fabs(panel->edges[0].y), fabs(panel->edges[1].y)) / 2;
  double headroom = CLAMP(sheet->figure->box_headroom - slope, 0, panel->area.height / 4);
  panel->area.y += headroom;
  panel->area.height += MIN(slope, 1.4 * sheet->em) - headroom;
  project(panel, camera, sides);
}

typedef struct {
  const HySheet *sheet;
  const HyFrame *frame;
  HyTicks ticks[3];
  double far[3]; /* along each axis, the share at which the far wall stands */
  GArray *taken; /* HyRect: where there is text already */
} Box;

/* The point with share `along` on one axis, and the given shares on the next two. */
static HyPoint box_point(const Box *box, guint axis, double along, double next, double last) {
  double shares[3];
  shares[axis] = along;
  shares[(axis + 1) % 3] = next;
  shares[(axis + 2) % 3] = last;
  return hy_panel_project(&box->frame->panel, shares);
}

static double tick_share(const Box *box, guint axis, guint tick) {
  return hy_scale_share(&box->frame->scales[axis], box->ticks[axis].ticks[tick].value);
}

static void draw_walls(const Box *box) {
  const HySheet *sheet = box->sheet;
  const HyTheme *theme = sheet->theme;
  HyStroke grid = {hy_color_mix(theme->grid, theme->frame, 0.06), hy_sheet_hairline(sheet)};
  HyPoint walls[3][5];
  for (guint axis = 0; axis < 3; axis++) {
    for (guint i = 0; i < 5; i++)
      walls[axis][i] = box_point(box, axis, box->far[axis], i == 1 || i == 2, i == 2 || i == 3);
  }
  hy_display_list_add_polygon(sheet->list, walls[2], 4, hy_color_mix(theme->pane, theme->grid, 0.2));
  for (guint axis = 0; axis < 3 && !sheet->figure->no_grid && !sheet->figure->bare; axis++) {
    double next = box->far[(axis + 1) % 3], last = box->far[(axis + 2) % 3];
    for (guint i = 0; i < box->ticks[axis].count; i++) {
      double along = tick_share(box, axis, i);
      const HyPoint line[] = {box_point(box, axis, along, 1 - next, last),
                              box_point(box, axis, along, next, last),
                              box_point(box, axis, along, next, 1 - last)};
      hy_display_list_add_line(sheet->list, line, G_N_ELEMENTS(line), grid);
    }
  }
  grid.color = hy_color_mix(theme->grid, theme->frame, 0.3);
  for (guint axis = 0; axis < 3; axis++)
    hy_display_list_add_line(sheet->list, walls[axis], 5, grid);
}

/* The edge that carries an axis' ticks is on the box's outline: one of the two lowest of the floor, or the
 * leftmost upright one. Gives its start. */
static HyPoint choose_edge(const Box *box, guint axis) {
  const HyPanel *panel = &box->frame->panel;
  double shares[3] = {panel->edges[0].x < 0, panel->edges[1].x < 0, 0};
  if (axis < 2) {
    gboolean from_below = box->far[2] == 1;
    shares[axis] = 0;
    shares[1 - axis] = from_below ? box->far[1 - axis] : 1 - box->far[1 - axis];
    /* From straight above, the left is free, as in a flat plot. */
    if (fabs(panel->edges[axis].x) + fabs(panel->edges[2].y) < 1)
      shares[1 - axis] = panel->edges[1 - axis].x < 0;
  }
  return hy_panel_project(panel, shares);
}

static HyPoint outward_normal(const Box *box, guint axis, HyPoint start) {
  const HyPanel *panel = &box->frame->panel;
  HyPoint edge = panel->edges[axis], middle = hy_rect_center(panel->area);
  double length = hy_point_distance(edge, (HyPoint){0, 0});
  HyPoint normal = {edge.y / length, -edge.x / length};
  gboolean inward = normal.x * (start.x - middle.x) + normal.y * (start.y - middle.y) < 0;
  return inward ? (HyPoint){-normal.x, -normal.y} : normal;
}

/* How far the middle of a box must be from a line with this normal, for the box to clear it. */
static double clearance(HyPoint normal, double width, double height) {
  return (fabs(normal.x) * width + fabs(normal.y) * height) / 2;
}

static HyPoint step_from(HyPoint point, HyPoint direction, double distance) {
  return (HyPoint){point.x + distance * direction.x, point.y + distance * direction.y};
}

/* Whether text of this size would meet any of the first `count` texts. */
static gboolean meets_text(const Box *box, guint count, HyPoint middle, double width, double height) {
  HyRect rect = {middle.x - width / 2, middle.y - height / 2, width, height};
  for (guint i = 0; i < count; i++)
    if (hy_rects_overlap(rect, g_array_index(box->taken, HyRect, i)))
      return TRUE;
  return FALSE;
}

/* Claims room for text, unless other text is there or it would leave the picture. */
static gboolean claim(const Box *box, HyPoint middle, double width, double height) {
  HyRect rect = {middle.x - width / 2, middle.y - height / 2, width, height};
  if (rect.x < 0 || rect.x + width > box->sheet->list->width ||
      meets_text(box, box->taken->len, middle, width, height))
    return FALSE;
  g_array_append_val(box->taken, rect);
  return TRUE;
}

static void draw_label(const Box *box, guint axis, HyPoint middle, HyPoint normal) {
  const HySheet *sheet = box->sheet;
  HyRect cell = box->frame->panel.cell;
  /* Words stand upright beside a steep edge, where there is no room for them across. */
  gboolean is_steep = fabs(normal.x) > 0.85;
  double em = sheet->em, room = is_steep ? 0.8 * cell.height : 0.4 * cell.width;
  const char *text = hy_sheet_choose_label(sheet, &box->frame->labels[axis], room);
  HyTextStyle style =
      is_steep ? hy_sheet_side_label_style(sheet, text) : hy_sheet_label_style(sheet, 0.5, 0.5);
  double width = fmin(hy_sheet_measure(sheet, text, style), room);
  double height = em + hy_sheet_extra_height(sheet, text, style);
  HyPoint size = style.upward ? (HyPoint){height, width} : (HyPoint){width, height};
  HyPoint place = step_from(middle, normal, clearance(normal, size.x, size.y));
  place.x = MAX(MIN(place.x, cell.x + cell.width - size.x / 2), cell.x + size.x / 2);
  place.y = MAX(MIN(place.y, cell.y + cell.height - size.y / 2), cell.y + size.y / 2);
  claim(box, place, size.x, size.y);
  hy_sheet_add_fitted_text(sheet, place, text, style, room);
}

static void draw_axis(const Box *box, guint axis) {
  const HySheet *sheet = box->sheet;
  HyPoint edge = box->frame->panel.edges[axis];
  double em = sheet->em;
  if (hy_point_distance(edge, (HyPoint){0, 0}) < SHORTEST_EDGE * em)
    return;
  HyPoint start = choose_edge(box, axis), normal = outward_normal(box, axis, start);
  HyStroke stroke = {sheet->theme->frame, hy_sheet_hairline(sheet)};
  HyTextStyle style = hy_sheet_tick_style(sheet, 0.5, 0.5);
  hy_display_list_add_segment(sheet->list, start, step_from(start, edge, 1), stroke);
  for (guint i = 0; i < box->ticks[axis].count; i++) {
    HyPoint foot = step_from(start, edge, tick_share(box, axis, i));
    hy_display_list_add_segment(sheet->list, foot, step_from(foot, normal, 0.28 * em), stroke);
  }
  guint n_of_other_axes = box->taken->len;
  double widest = hy_axes_measure_ticks(sheet, &box->ticks[axis]);
  draw_label(
      box, axis,
      step_from(step_from(start, edge, 0.5), normal, 1.1 * em + 2 * clearance(normal, widest, 0.8 * em)),
      normal);
  for (guint i = 0; i < box->ticks[axis].count; i++) {
    const char *text = box->ticks[axis].ticks[i].text;
    HyPoint foot = step_from(start, edge, tick_share(box, axis, i));
    double width = hy_sheet_measure(sheet, text, style);
    HyPoint place = step_from(foot, normal, 0.55 * em + clearance(normal, width, 0.8 * em));
    /* Where the floor's axes meet, a 5 and a 0 side by side would read as 50. */
    if (axis == 1 && meets_text(box, n_of_other_axes, place, width + 1.4 * em, 0.9 * em))
      place.x += copysign(em, normal.x);
    if (claim(box, place, width + 0.25 * em, 0.9 * em))
      hy_display_list_add_text(sheet->list, place, text, style);
  }
}

guint hy_cube_far_side(const HySheet *sheet, guint axis) {
  HyCamera camera = hy_viewport_get_camera(&sheet->figure->view);
  /* Seen square on, the floor's upright edge is then the right one, away from the third axis. */
  double azimuth = radians(camera.azimuth + (camera.elevation < 0 ? -1e-6 : 1e-6));
  return axis == 0 ? sin(azimuth) < 0 : axis == 1 ? cos(azimuth) > 0 : camera.elevation < 0;
}

void hy_cube_draw(const HySheet *sheet, const HyFrame *frame) {
  g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(HyRect));
  Box box = {sheet, frame, .taken = taken};
  for (guint axis = 0; axis < 3; axis++) {
    box.far[axis] = hy_cube_far_side(sheet, axis);
    hy_axes_choose_ticks(sheet, frame, axis, frame->panel.edges[axis], &box.ticks[axis]);
  }
  draw_walls(&box);
  for (guint axis = 0; axis < 3 && !sheet->figure->bare; axis++)
    draw_axis(&box, axis);
}
