/* Greyscale, equal axes, and the defaults for crowded data. */
#include <string.h>

#include "hy-look.h"

#define THEME hy_theme_get(HY_THEME_LIGHT)

static const HyItem *item_at(HyPlot *plot, guint number) {
  const GArray *items = hy_plot_display_list(plot)->items;
  return number < items->len ? &g_array_index(items, HyItem, number) : NULL;
}

static void assert_grey(HyColor color) {
  g_assert_cmphex(color >> 24, ==, color >> 16 & 0xff);
  g_assert_cmphex(color >> 24, ==, color >> 8 & 0xff);
}

static void assert_all_grey(HyPlot *plot) {
  assert_grey(hy_plot_display_list(plot)->background);
  const HyItem *item;
  for (guint i = 0; (item = item_at(plot, i)); i++) {
    for (guint k = 0; item->kind == HY_ITEM_CELLS && k < item->cells.columns * item->cells.rows; k++)
      assert_grey(item->cells.colors[k]);
    if (item->kind != HY_ITEM_CELLS)
      assert_grey(item->kind == HY_ITEM_LINES     ? item->stroke.color
                  : item->kind == HY_ITEM_MARKERS ? item->marker.color
                  : item->kind == HY_ITEM_TEXT    ? item->text.style.color
                                                  : item->fill);
  }
}

static void test_greyscale_has_no_color(void) {
  g_autoptr(HyArc) ball = hy_sample_ball(0.8, 12, 20);
  g_autoptr(HyArc) other = hy_sample_ball(0.6, 12, 20);
  const HyTrace traces[] = {{ball, .style = {0xff0000ff, 0x00ff00ff}, .true_until = {TRUE, 1, 1}},
                            {other, .style = {0x0000ffff}, .value = 1}};
  const double values[] = {1, 2, 3, 4};
  const HySeries series[] = {{values, values, 4, TRUE, 0xff0000ff}, {values, values, 4, .is_apart = TRUE}};
  for (HyPlotKind kind = 0; kind < HY_N_PLOT_KINDS; kind++) {
    for (guint i = 0; i < 6; i++) {
      HyFigure figure = {kind,
                         .theme = i % 2 ? HY_THEME_DARK : HY_THEME_PRINT,
                         .greyscale = TRUE,
                         .traces = traces,
                         .n_traces = 2,
                         .overlay = i < 2,
                         .coloring = i / 2,
                         .playhead = {TRUE, 0.2, 0},
                         .plane = hy_sample_ball_plane(),
                         .series = series,
                         .n_series = 2,
                         .heat_map = {values, 2, 2, 0, 1, 0, 1}};
      g_autoptr(HyPlot) plot = hy_look_plot(NULL, figure);
      assert_all_grey(plot);
    }
  }
}

/* The shade, the dashes and the markers of the level line at y in the first panel. The caller frees it. */
static char *describe_line(HyPlot *plot, double x, double y) {
  const HyPanel *panel = hy_plot_panel(plot, 0);
  HyPoint pixel = hy_panel_to_pixel(panel, (const double[]){x, y});
  guint shade = 0, line = 0, badge = 0;
  const HyItem *item;
  for (guint i = 0; (item = item_at(plot, i)); i++) {
    const HyPoint *points = hy_item_points(hy_plot_display_list(plot), item);
    for (guint k = 0; k < item->n_points; k++) {
      if (!(fabs(points[k].y - pixel.y) < 1e-6))
        continue;
      if (item->kind == HY_ITEM_MARKERS && fabs(points[k].x - pixel.x) < 30)
        badge = item->marker.shape;
      if (item->kind == HY_ITEM_LINES && points[k].x < pixel.x && points[k + 1].x > pixel.x) {
        /* Print tells only a few shades apart. */
        shade = item->stroke.color >> 30;
        line = item->stroke.style;
      }
    }
  }
  g_assert_true(line == HY_LINE_SOLID || line == HY_LINE_DOTTED);
  return g_strdup_printf("%u %u %u", shade, line, badge);
}

static HyArc *make_levels(guint first, guint count) {
  g_auto(GStrv) names = g_new0(char *, count + 1);
  for (guint i = 0; i < count; i++)
    names[i] = g_strdup_printf("x(%u)", i + 1);
  HyArc *arc = hy_arc_new((const char *const *)names, NULL, count);
  for (guint t = 0; t < 2; t++) {
    double *x = hy_arc_append(arc, t, 0, HY_NO_BLOCK);
    for (guint i = 0; i < count; i++)
      x[i] = first + i;
  }
  return arc;
}

/* The line at y = i passes x = first + i * step. */
static void assert_lines_differ(HyPlot *plot, guint count, double first, double step) {
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < count; i++)
    g_assert_true(g_hash_table_add(seen, describe_line(plot, first + i * step, i)));
}

static void test_greyscale_tells_lines_apart(void) {
  g_autoptr(HyArc) columns = make_levels(0, 16);
  g_autoptr(HyPlot) overlaid =
      hy_look_plot(columns, (HyFigure){HY_PLOT_FLOWS, .greyscale = TRUE, .overlay = TRUE});
  assert_lines_differ(overlaid, 16, 0.5, 0);

  HyTrace traces[9];
  for (guint i = 0; i < G_N_ELEMENTS(traces); i++)
    traces[i] = (HyTrace){make_levels(i, 1), .style = {0x123456ff}};
  g_autoptr(HyPlot) runs =
      hy_look_plot(NULL, (HyFigure){HY_PLOT_FLOWS, .greyscale = TRUE, .traces = traces, .n_traces = 9});
  assert_lines_differ(runs, 9, 0.5, 0);
  for (guint i = 0; i < G_N_ELEMENTS(traces); i++)
    hy_arc_unref(traces[i].arc);

  g_autoptr(HyArc) stairs = hy_arc_new((const char *[]){"q", NULL}, NULL, 1);
  for (guint row = 0; row < 16; row++) {
    guint j = row / 2;
    *hy_arc_append(stairs, j + row % 2, j, HY_NO_BLOCK) = j;
  }
  g_autoptr(HyPlot) modes =
      hy_look_plot(stairs, (HyFigure){HY_PLOT_FLOWS, .greyscale = TRUE, .coloring = HY_COLOR_BY_COLUMN});
  assert_lines_differ(modes, 8, 0.5, 1);
}

static void enclose_half_planes(HyRange x, HyRange y, HyMembership sets[2], gpointer data) {
  sets[0] = x.low >= 0 ? HY_SET_INSIDE : x.high < 0 ? HY_SET_OUTSIDE : HY_SET_UNDECIDED;
  sets[1] = y.low >= 0 ? HY_SET_INSIDE : y.high < 0 ? HY_SET_OUTSIDE : HY_SET_UNDECIDED;
}

static HyPlanePoint sample_half_planes(HyPoint point, gpointer data) {
  return (HyPlanePoint){{point.x >= 0, point.y >= 0}, (point.x >= 0) + 2 * (point.y >= 0)};
}

static void test_greyscale_shades_c_and_hatches_d(void) {
  g_autoptr(HyArc) arc = hy_test_arc_new("a,b", NULL, 0);
  HyFigure figure = {HY_PLOT_PHASE, .greyscale = TRUE, .plane = {enclose_half_planes, sample_half_planes}};
  for (int axis = 0; axis < 2; axis++)
    hy_viewport_set_range(&figure.view, axis, (HyRange){-2, 2.1});
  g_autoptr(HyPlot) plot = hy_look_plot(arc, figure);
  HyTheme grey = hy_theme_without_color(THEME);
  for (guint i = 0; i < 4; i++) {
    double place[] = {i % 2 ? 1 : -1, i >= 2 ? 1 : -1};
    HyPoint pixel = hy_panel_to_pixel(hy_plot_panel(plot, 0), place);
    g_assert_cmpint(hy_look_near(plot, pixel, grey.flow_set, 0), ==, place[0] > 0);
    g_assert_cmpint(hy_look_near(plot, pixel, grey.field, 4), ==, place[1] > 0);
  }
}

/* The ellipse (3 cos s, sin s), rising to a height of 2. */
static HyArc *make_helix(void) {
  HyArc *arc = hy_arc_new((const char *[]){"x", "y", "z", NULL}, NULL, 3);
  for (int row = 0; row <= 40; row++) {
    double *x = hy_arc_append(arc, row, 0, HY_NO_BLOCK);
    x[0] = 3 * cos(G_PI * row / 20);
    x[1] = sin(G_PI * row / 20);
    x[2] = row / 20.0;
  }
  return arc;
}

static HyPoint unit_along(const HyPanel *panel, guint axis) {
  double span = panel->axes[axis].range.high - panel->axes[axis].range.low;
  return (HyPoint){panel->edges[axis].x / span, panel->edges[axis].y / span};
}

/* Returns the length of a unit. */
static double assert_equal_in_2d(HyPlot *plot) {
  const HyPanel *panel = hy_plot_panel(plot, 0);
  hy_assert_close(unit_along(panel, 0).x, -unit_along(panel, 1).y, 1e-9);
  hy_look_check_texts(plot);
  return unit_along(panel, 0).x;
}

static void test_equal_axes(void) {
  g_autoptr(HyArc) arc = make_helix();
  const HyPoint sizes[] = {{800, 300}, {325, 244}, {300, 800}};
  for (guint i = 0; i < G_N_ELEMENTS(sizes); i++) {
    HyFigure figure = {HY_PLOT_PHASE, sizes[i].x, sizes[i].y, .equal_axes = TRUE};
    g_autoptr(HyPlot) fitted = hy_look_plot(arc, figure);
    assert_equal_in_2d(fitted);
    g_assert_true(hy_look_at(fitted, 0, -3, 0, 0, THEME->flow) &&
                  hy_look_at(fitted, 0, 0, 1, 0, THEME->flow));
    HyPick pick;
    g_assert_true(
        hy_plot_pick(fitted, hy_panel_to_pixel(hy_plot_panel(fitted, 0), (const double[]){0, 1}), 2, &pick));
    hy_assert_close(pick.t, 10, 1e-6);

    /* Limits are kept, to a pixel. */
    for (int axis = 0; axis < 2; axis++)
      hy_viewport_set_range(&figure.view, axis, (HyRange){-4, 4});
    g_autoptr(HyPlot) square = hy_look_plot(arc, figure);
    double unit = assert_equal_in_2d(square);
    for (int axis = 0; axis < 2; axis++)
      g_assert_cmpfloat_with_epsilon(hy_plot_panel(square, 0)->axes[axis].range.high, 4, 1 / unit);
  }
}

static void test_equal_axes_zoom_together(void) {
  g_autoptr(HyArc) arc = make_helix();
  HyFigure figure = {HY_PLOT_PHASE, .equal_axes = TRUE};
  g_autoptr(HyPlot) plot = hy_look_plot(arc, figure);
  const HyPanel *panel = hy_plot_panel(plot, 0);
  HyRect area = panel->area;
  HyPoint inside = hy_panel_to_pixel(panel, (const double[]){0, 1}), on_ticks = {area.x - 5, inside.y};
  for (guint i = 0; i < 3; i++) {
    figure.view = (HyViewport){0};
    if (i < 2)
      hy_plot_zoom(plot, i == 0 ? inside : on_ticks, 2, &figure.view);
    else
      hy_plot_zoom_box(plot, inside, (HyPoint){inside.x + 20, inside.y + area.height / 2}, &figure.view);
    g_autoptr(HyPlot) zoomed = hy_look_plot(arc, figure);
    hy_assert_close(assert_equal_in_2d(zoomed), 2 * assert_equal_in_2d(plot), 0.02);
    hy_assert_close(hy_plot_panel(zoomed, 0)->area.height, area.height, 0.02);
    if (i == 0)
      g_assert_true(hy_look_near(zoomed, inside, THEME->flow, 3));
  }
}

/* A parallel projection without stretch has orthogonal rows of equal length. */
static void test_equal_axes_in_3d(void) {
  g_autoptr(HyArc) arc = make_helix();
  for (int azimuth = -170; azimuth < 180; azimuth += 50) {
    HyFigure figure = {HY_PLOT_PHASE, .equal_axes = TRUE, .columns = (const guint[]){0, 1, 2}, .n_columns = 3,
                       .view = {.has_camera = TRUE, .camera = {azimuth, 25}}};
    g_autoptr(HyPlot) plot = hy_look_plot(arc, figure);
    double xx = 0, xy = 0, yy = 0;
    for (guint axis = 0; axis < 3; axis++) {
      HyPoint unit = unit_along(hy_plot_panel(plot, 0), axis);
      xx += unit.x * unit.x;
      xy += unit.x * unit.y;
      yy += unit.y * unit.y;
    }
    hy_assert_close(xx, yy, 1e-9);
    g_assert_cmpfloat(fabs(xy), <, 1e-9 * xx);
    g_assert_true(hy_look_at(plot, 0, -3, 0, 1, THEME->flow));
  }
}

static guint count_jump_markers(HyArc *arc, guint column) {
  g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){HY_PLOT_FLOWS, .columns = &column, .n_columns = 1});
  guint count = 0;
  const HyItem *item;
  for (guint i = 0; (item = item_at(plot, i)); i++)
    count += item->kind == HY_ITEM_MARKERS && item->marker.color == THEME->jump ? item->n_points : 0;
  return count;
}

/* Each jump resets a timer, and leaves the decaying V alone. */
static void test_idle_jumps_lose_their_markers(void) {
  const guint counts[] = {10, 120, 280, 3000};
  for (guint i = 0; i < G_N_ELEMENTS(counts); i++) {
    g_autoptr(HyArc) arc = hy_arc_new((const char *[]){"V", "timer", NULL}, NULL, 2);
    for (guint row = 0; row < 2 * counts[i] + 2; row++) {
      guint j = row / 2;
      double t = (double)(j + row % 2) / counts[i], *x = hy_arc_append(arc, t, j, HY_NO_BLOCK);
      x[0] = exp(-t);
      x[1] = row % 2;
    }
    g_assert_cmpuint(count_jump_markers(arc, 0), ==, i == 0 ? 20 : 0);
    if (counts[i] < 300)
      g_assert_cmpuint(count_jump_markers(arc, 1), >=, counts[i]);
  }
}

/* The Lissajous figure (cos s, cos ratio s). With an irrational ratio it fills the square, most densely at
 * the edges. */
static HyArc *make_lissajous(double ratio, guint laps) {
  HyArc *arc = hy_arc_new((const char *[]){"x", "y", NULL}, NULL, 2);
  for (guint row = 0; row < 100 * laps; row++) {
    double s = G_PI * row / 50, *x = hy_arc_append(arc, s, 0, HY_NO_BLOCK);
    x[0] = cos(s);
    x[1] = cos(ratio * s);
  }
  return arc;
}

/* How many times the flows' lines would cover the panel. `width` gets theirs. */
static double count_coats(HyPlot *plot, double *width) {
  double area = 0;
  const HyItem *item;
  for (guint i = 0; (item = item_at(plot, i)); i++) {
    const HyPoint *points = hy_item_points(hy_plot_display_list(plot), item);
    g_assert_false(item->kind == HY_ITEM_RECTS && item->fill == THEME->flow);
    for (guint k = 1; item->kind == HY_ITEM_LINES && item->stroke.color == THEME->flow && k < item->n_points;
         k++) {
      *width = item->stroke.width;
      area += fmax(hy_point_distance(points[k - 1], points[k]), 0) * *width;
    }
  }
  return area / (hy_plot_panel(plot, 0)->area.width * hy_plot_panel(plot, 0)->area.height);
}

static void test_filled_portrait_has_fine_lines(void) {
  const struct {
    double ratio;
    guint laps;
  } cases[] = {{G_SQRT2, 3}, {2, 150}, {G_SQRT2, 150}};
  double widths[3] = {0};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(HyArc) arc = make_lissajous(cases[i].ratio, cases[i].laps);
    g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){HY_PLOT_PHASE});
    if (cases[i].ratio != 2) {
      g_assert_cmpfloat(count_coats(plot, &widths[i]), <, 0.45);
    } else {
      /* A closed curve stays bold, however often it is retraced. */
      g_assert_true(hy_look_at(plot, 0, 0, -1, 0, THEME->flow));
      for (guint k = 0; item_at(plot, k); k++)
        widths[i] = item_at(plot, k)->kind == HY_ITEM_LINES ? item_at(plot, k)->stroke.width : widths[i];
    }
  }
  g_assert_cmpfloat(widths[1], ==, widths[0]);
  g_assert_cmpfloat(widths[2], <, widths[0] / 2);
}

static void test_dense_portrait_is_shaded(void) {
  g_autoptr(HyArc) arc = make_lissajous(G_SQRT2, 4000);
  for (int hurried = 0; hurried < 2; hurried++) {
    g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){HY_PLOT_PHASE, .is_hurried = hurried});
    double width = 0, strengths[2] = {0};
    g_assert_cmpfloat(count_coats(plot, &width), ==, 0);
    for (int i = 0; i < 200; i++) {
      double place[] = {i % 2 ? 0.98 : 0, i / 400.0};
      HyColor color = hy_look_at_cell(plot, hy_panel_to_pixel(hy_plot_panel(plot, 0), place));
      strengths[i % 2] += hy_color_channel(color, 3) / 100;
    }
    g_assert_cmpfloat(strengths[0], >, 0.15);
    g_assert_cmpfloat(strengths[1], >, strengths[0] + 0.3);
  }
}

/* Text with a fraction is three lines high, and the font "Wide" is twice as wide as any other. */
static HyTextExtents measure_tall(const char *text, const char *font, HyTextStyle style, gpointer data) {
  double lines = strstr(text, "\\frac") ? 3 : 1,
         width = hy_text_measure(hy_sample_metrics(), NULL, text, style).width;
  return (HyTextExtents){width * (g_strcmp0(font, "Wide") == 0 ? 2 : 1), lines * HY_TEXT_ASCENT * style.size,
                         lines * (HY_TEXT_HEIGHT - HY_TEXT_ASCENT) * style.size};
}

static HyRect find_text_box(const HyDisplayList *list, const HyItem *item) {
  HyTextStyle style = item->text.style;
  HyTextExtents box = measure_tall(item->text.notation, "Wide", style, NULL);
  HyPoint at = *hy_item_points(list, item);
  double height = box.ascent + box.descent, along = style.anchor_x * box.width,
         down = style.anchor_y * height;
  HyRect rect = style.upward ? (HyRect){at.x - down, at.y + along - box.width, height, box.width}
                             : (HyRect){at.x - along, at.y - down, box.width, height};
  /* A line's box has some air. */
  return hy_rect_grow(rect, -0.15 * style.size);
}

static gboolean rects_meet(HyRect a, HyRect b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

static void test_tall_labels_and_wide_fonts_get_room(void) {
  g_autoptr(HyArc) arc = make_helix();
  const char *tall = "Rate \\frac{a}{b}";
  const HyTrace traces[] = {{arc, .label = tall}, {arc, .label = tall}};
  HyFigure figure = {HY_PLOT_FLOWS,
                     700,
                     600,
                     .font = "Wide",
                     .traces = traces,
                     .n_traces = 2,
                     .columns = (const guint[]){0},
                     .n_columns = 1,
                     .coloring = HY_COLOR_BY_COLUMN,
                     .title = tall,
                     .x_label = tall,
                     .y_label = tall,
                     .color_label = tall};
  HyTextMetrics metrics = hy_sample_metrics();
  metrics.extents = measure_tall;
  g_autoptr(HyPlot) plot = hy_plot_new(&figure, metrics);
  const HyDisplayList *list = hy_plot_display_list(plot);
  g_assert_cmpstr(list->font, ==, "Wide");
  guint n_tall = 0;
  for (guint i = 0; item_at(plot, i); i++) {
    if (item_at(plot, i)->kind != HY_ITEM_TEXT)
      continue;
    n_tall += g_str_equal(item_at(plot, i)->text.notation, tall);
    HyRect box = find_text_box(list, item_at(plot, i));
    g_assert_true(box.x >= 0 && box.y >= 0 && box.x + box.width <= 700 && box.y + box.height <= 600);
    g_assert_false(rects_meet(box, hy_plot_panel(plot, 0)->area));
    for (guint k = 0; k < i; k++)
      g_assert_false(item_at(plot, k)->kind == HY_ITEM_TEXT &&
                     rects_meet(box, find_text_box(list, item_at(plot, k))));
  }
  g_assert_cmpuint(n_tall, ==, 6);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/styles/greyscale-has-no-color", test_greyscale_has_no_color);
  g_test_add_func("/styles/greyscale-tells-lines-apart", test_greyscale_tells_lines_apart);
  g_test_add_func("/styles/greyscale-shades-c-and-hatches-d", test_greyscale_shades_c_and_hatches_d);
  g_test_add_func("/styles/equal-axes", test_equal_axes);
  g_test_add_func("/styles/equal-axes-zoom-together", test_equal_axes_zoom_together);
  g_test_add_func("/styles/equal-axes-in-3d", test_equal_axes_in_3d);
  g_test_add_func("/styles/idle-jumps-lose-their-markers", test_idle_jumps_lose_their_markers);
  g_test_add_func("/styles/filled-portrait-has-fine-lines", test_filled_portrait_has_fine_lines);
  g_test_add_func("/styles/dense-portrait-is-shaded", test_dense_portrait_is_shaded);
  g_test_add_func("/styles/tall-labels-and-wide-fonts-get-room", test_tall_labels_and_wide_fonts_get_room);
  return g_test_run();
}
