/* What each kind of figure shows, and where. */
#include "hy-look.h"

#define THEME hy_theme_get(HY_THEME_LIGHT)

/* x rises from 0 to 4, jumps to 1 at t = 2, and falls to 0. */
static HyArc *make_saw(const char *names) {
  const double rows[] = {0, 0, 0, 2, 0, 4, 2, 1, 1, 4, 1, 0};
  return hy_test_arc_new(names, rows, 4);
}

static void test_conventions(void) {
  g_autoptr(HyArc) arc = make_saw("x");
  g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){HY_PLOT_OVERVIEW});
  g_assert_cmpuint(hy_plot_panel_count(plot), ==, 3);
  /* For each panel: the middle of the first flow, that of the jump, and the jump's two ends. */
  const double places[3][4][3] = {{{1, 2}, {2, 2.5}, {2, 4}, {2, 1}},
                                  {{0, 2}, {0.5, 2.5}, {0, 4}, {1, 1}},
                                  {{1, 0, 2}, {2, 0.5, 2.5}, {2, 0, 4}, {2, 1, 1}}};
  for (guint panel = 0; panel < 3; panel++) {
    for (guint i = 0; i < 4; i++) {
      const double *at = places[panel][i];
      g_assert_cmpint(hy_look_at(plot, panel, at[0], at[1], at[2], THEME->flow), ==, i != 1);
      g_assert_cmpint(hy_look_at(plot, panel, at[0], at[1], at[2], THEME->jump), ==, i != 0);
    }
  }
  guint markers = 0;
  const HyDisplayList *list = hy_plot_display_list(plot);
  for (guint i = 0; i < list->items->len; i++) {
    const HyItem *item = &g_array_index(list->items, HyItem, i);
    markers += item->kind == HY_ITEM_MARKERS && item->marker.color == THEME->jump ? item->n_points : 0;
    if (item->kind == HY_ITEM_LINES)
      g_assert_cmpint(item->stroke.style == HY_LINE_DASHED, ==, item->stroke.color == THEME->jump);
  }
  g_assert_cmpuint(markers, ==, 6);
}

static void test_j_ticks_are_whole(void) {
  g_autoptr(HyArc) arc = make_saw("x");
  HyFigure figure = {HY_PLOT_JUMPS};
  hy_viewport_set_range(&figure.view, 0, (HyRange){100, 200});
  g_autoptr(HyPlot) plot = hy_look_plot(arc, figure);
  g_assert_nonnull(hy_look_for_text(plot, "1"));
  g_assert_null(hy_look_for_text(plot, "0.2"));
  g_assert_null(hy_look_for_text(plot, "0.5"));
}

static void test_domain(void) {
  g_autoptr(HyArc) arc = make_saw("x");
  g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){HY_PLOT_DOMAIN});
  g_assert_true(hy_look_at(plot, 0, 1, 0, 0, THEME->flow) && hy_look_at(plot, 0, 3, 1, 0, THEME->flow));
  g_assert_false(hy_look_at(plot, 0, 3, 0, 0, THEME->flow));
  g_assert_true(hy_look_at(plot, 0, 2, 0.5, 0, THEME->jump));
}

static void test_sliding(void) {
  g_autoptr(HyArc) arc = make_saw("x");
  g_array_append_vals(arc->slides, &(HySlide){2, 3}, 1);
  g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){HY_PLOT_FLOWS});
  g_assert_true(hy_look_at(plot, 0, 3, 0.5, 0, THEME->slide));
  g_assert_false(hy_look_at(plot, 0, 3, 0.5, 0, THEME->flow) || hy_look_at(plot, 0, 1, 2, 0, THEME->slide));
  g_assert_nonnull(hy_look_for_text(plot, "Sliding"));
}

static void test_zeno_line(void) {
  g_autoptr(HyArc) arc = hy_sample_ball(0.9, 20, 20);
  double limit = hy_sample_ball_zeno_time(0.9);
  g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){HY_PLOT_FLOWS});
  g_assert_true(hy_look_at(plot, 0, limit, 0.5, 0, THEME->zeno));
  g_assert_true(hy_look_at(plot, 1, limit + 0.3, 0, 0, THEME->undefined));
  g_assert_false(hy_look_at(plot, 1, limit - 0.3, 0, 0, THEME->undefined));
  g_assert_nonnull(hy_look_for_text(plot, "Zeno time 8.5833"));

  g_autoptr(HyArc) longer = hy_sample_ball(0.95, 40, 3);
  const HyTrace traces[] = {{arc}, {longer}};
  g_autoptr(HyPlot) compared = hy_look_plot(NULL, (HyFigure){HY_PLOT_FLOWS, .traces = traces, .n_traces = 2});
  g_assert_true(hy_look_at(compared, 0, limit, 0.5, 0, THEME->zeno));
  g_assert_false(hy_look_at(compared, 1, limit + 0.3, 0, 0, THEME->undefined));

  arc->zeno.passed = TRUE;
  HyFigure figure = {HY_PLOT_FLOWS};
  hy_viewport_set_range(&figure.view, HY_AXIS_T, (HyRange){0, 10});
  g_autoptr(HyPlot) passed = hy_look_plot(arc, figure);
  g_assert_true(hy_look_at(passed, 0, limit, 0.5, 0, THEME->zeno));
  g_assert_false(hy_look_at(passed, 1, limit + 0.3, 0, 0, THEME->undefined));

  hy_arc_add_zeno_point(arc, (HyZeno){HY_ZENO_INSTANT, 7, .passed = TRUE});
  hy_arc_add_zeno_point(arc, (HyZeno){HY_ZENO_INSTANT, 9, .passed = TRUE});
  g_autoptr(HyPlot) both = hy_look_plot(arc, figure);
  g_assert_true(hy_look_at(both, 0, 7, 0.5, 0, THEME->zeno) && hy_look_at(both, 0, 9, 0.5, 0, THEME->zeno));
}

/* Where x rises to the top right corner, the caption goes to the bottom; where x fills the panel, it goes
 * into the time beyond. */
static void test_zeno_caption_hides_no_data(void) {
  for (int fills = 0; fills < 2; fills++) {
    double values[101];
    for (guint i = 0; i < G_N_ELEMENTS(values); i++)
      values[i] = fills ? i % 2 : i;
    g_autoptr(HyArc) arc = hy_sample_values(values, G_N_ELEMENTS(values));
    arc->zeno = (HyZeno){HY_ZENO_ACCUMULATION, 100};
    g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){HY_PLOT_FLOWS, 500, 250});
    HyRect caption = hy_look_text_bounds(plot, hy_look_for_text(plot, "Zeno time 100"));
    for (int i = 0; i <= 10; i++)
      g_assert_false(hy_look_near(plot,
                                  (HyPoint){caption.x + caption.width * i / 10, hy_rect_center(caption).y},
                                  THEME->flow, MIN(caption.width, caption.height) / 2));
    hy_look_check_texts(plot);
  }
}

static void test_zeno_view(void) {
  g_autoptr(HyArc) arc = hy_sample_ball(0.8, 20, 3);
  g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){HY_PLOT_ZENO});
  double fall = sqrt(2 / 9.8), limit = hy_sample_ball_zeno_time(0.8);
  g_assert_true(hy_plot_panel(plot, 0)->axes[1].log);
  for (int j = 1; j < 20; j++) {
    g_assert_true(hy_look_at(plot, 0, j, 2 * fall * pow(0.8, j), 0, THEME->flow));
    g_assert_true(hy_look_at(plot, 0, j + 0.5, 2 * fall * pow(0.8, j + 0.5), 0, THEME->zeno));
    g_assert_true(hy_look_at(plot, 1, j, limit - 10 * fall * pow(0.8, j), 0, THEME->jump));
  }
  g_assert_true(hy_look_at(plot, 1, 5, limit, 0, THEME->zeno));
  g_assert_nonnull(hy_look_for_text(plot, "Ratio 0.8"));

  /* Beside another run, it has the colour that the legend gives it in both panels. */
  g_autoptr(HyArc) other = hy_sample_ball(0.5, 20, 3);
  const HyTrace traces[] = {{arc}, {other}};
  g_autoptr(HyPlot) compared = hy_look_plot(NULL, (HyFigure){HY_PLOT_ZENO, .traces = traces, .n_traces = 2});
  g_assert_true(hy_look_at(compared, 1, 5, limit - 10 * fall * pow(0.8, 5), 0, THEME->flow));
}

/* At each depth the bounces fill the panel, and are parabolas to within a pixel. */
static void test_closing_in_on_zeno(void) {
  g_autoptr(HyArc) arc = hy_sample_ball(0.8, 110, 65);
  for (int decades = 1; decades <= 7; decades++) {
    HyFigure figure = {HY_PLOT_FLOWS};
    hy_viewport_close_in(&figure.view, 0, arc->zeno.time, decades);
    g_autoptr(HyPlot) plot = hy_look_plot(arc, figure);
    const HyPanel *panel = hy_plot_panel(plot, 0);
    int j = (int)ceil(log((arc->zeno.time - panel->axes[0].range.low) / (10 * sqrt(2 / 9.8))) / log(0.8));
    double length = 2 * sqrt(2 / 9.8) * pow(0.8, j), start = arc->zeno.time - 5 * length, apex = pow(0.64, j);
    g_assert_cmpfloat(apex, >, 0.5 * panel->axes[1].range.high);
    for (int i = 0; i <= 20; i++)
      g_assert_true(hy_look_at(plot, 0, start + length * i / 20, apex * i * (20 - i) / 100, 0, THEME->flow));
    hy_look_check_texts(plot);
  }
}

static void enclose_disc_and_diagonal(HyRange x, HyRange y, HyMembership sets[2], gpointer calls) {
  double near = hypot(CLAMP(0, x.low, x.high), CLAMP(0, y.low, y.high));
  double far = hypot(MAX(-x.low, x.high), MAX(-y.low, y.high));
  sets[0] = far <= 1 ? HY_SET_INSIDE : near > 1 ? HY_SET_OUTSIDE : HY_SET_UNDECIDED;
  sets[1] = x.low - y.high >= 0 ? HY_SET_INSIDE : x.high - y.low < 0 ? HY_SET_OUTSIDE : HY_SET_UNDECIDED;
}

static HyPlanePoint sample_disc_and_diagonal(HyPoint point, gpointer calls) {
  gboolean in_disc = hypot(point.x, point.y) <= 1, is_below = point.x >= point.y;
  return (HyPlanePoint){{in_disc, is_below}, in_disc + 2 * is_below};
}

static void enclose_nothing(HyRange x, HyRange y, HyMembership sets[2], gpointer calls) {
  (*(guint *)calls)++;
}

static HyPlot *plot_plane(HyPhasePlane plane) {
  g_autoptr(HyArc) arc = hy_test_arc_new("a,b", NULL, 0);
  HyFigure figure = {HY_PLOT_PHASE, .plane = plane};
  hy_viewport_set_range(&figure.view, 0, (HyRange){-2, 2.1});
  hy_viewport_set_range(&figure.view, 1, (HyRange){-2, 2.1});
  return hy_look_plot(arc, figure);
}

static void check_disc_and_diagonal(HyPlot *plot) {
  const HyColor fills[] = {THEME->flow_set, THEME->jump_set, THEME->both_sets};
  const HyPoint places[] = {{-0.5, 0.5}, {1.5, -1.5}, {0.5, -0.5}, {-1.5, 1.5}};
  for (guint i = 0; i < G_N_ELEMENTS(places); i++) {
    for (guint k = 0; k < G_N_ELEMENTS(fills); k++)
      g_assert_cmpint(hy_look_at(plot, 0, places[i].x, places[i].y, 0, fills[k]), ==, i == k);
  }
  HyColor edge = hy_color_mix(THEME->flow, THEME->background, 0.45);
  for (int i = 0; i < 100; i++) {
    HyPoint pixel = hy_panel_to_pixel(hy_plot_panel(plot, 0), (const double[]){cos(i), sin(i)});
    g_assert_true(hy_look_near(plot, pixel, edge, 1.5));
  }
}

static void test_sets(void) {
  g_autoptr(HyPlot) plot = plot_plane((HyPhasePlane){enclose_disc_and_diagonal, sample_disc_and_diagonal});
  check_disc_and_diagonal(plot);
}

static void test_thin_set_and_field(void) {
  g_autoptr(HyPlot) plot = plot_plane(hy_sample_ball_plane());
  HyColor line = hy_color_mix(THEME->jump, THEME->background, 0.45);
  g_assert_true(hy_look_at(plot, 0, 0, -1, 0, line));
  g_assert_false(hy_look_at(plot, 0, 0, 1, 0, line));
  const HyPanel *panel = hy_plot_panel(plot, 0);
  g_assert_true(hy_look_near(plot, hy_panel_to_pixel(panel, (const double[]){1, 0}), THEME->field, 30));
  g_assert_false(hy_look_near(plot, hy_panel_to_pixel(panel, (const double[]){-1, 0}), THEME->field, 30));
}

static void test_useless_bounds_cost_little(void) {
  guint calls = 0;
  g_autoptr(HyPlot) plot =
      plot_plane((HyPhasePlane){enclose_nothing, sample_disc_and_diagonal, .data = &calls});
  g_assert_cmpuint(calls, <, 60000);
  check_disc_and_diagonal(plot);
}

static void test_costly_sets_are_not_guessed(void) {
  g_autoptr(HyPlot) plot =
      plot_plane((HyPhasePlane){enclose_disc_and_diagonal, sample_disc_and_diagonal, .cost = 1000000});
  g_assert_true(hy_look_at(plot, 0, 1.5, -1.5, 0, THEME->jump_set));
  g_assert_true(hy_look_at(plot, 0, 0.6, -0.8, 0, THEME->undefined));
  g_assert_nonnull(hy_look_for_text(plot, "Grey: the sets are too intricate to shade here"));
}

static void test_other_runs(void) {
  g_autoptr(HyArc) main = make_saw("x");
  g_autoptr(HyArc) reordered = hy_test_arc_new("w,x", (const double[]){0, 0, 9, 3, 4, 0, 9, 3}, 2);
  g_autoptr(HyArc) unnamed = hy_test_arc_new("x1", (const double[]){0, 0, -1, 4, 0, -1}, 2);
  const HyTrace traces[] = {{main}, {reordered, .label = "\\lambda = 0.5"}, {unnamed, .style = {0x123456ff}}};
  g_autoptr(HyPlot) plot = hy_look_plot(NULL, (HyFigure){HY_PLOT_FLOWS, .traces = traces, .n_traces = 3});
  g_assert_true(hy_look_at(plot, 0, 3, 3, 0, THEME->palette[1]));
  g_assert_true(hy_look_at(plot, 0, 3, -1, 0, 0x123456ff));
  g_assert_nonnull(hy_look_for_text(plot, "λ = 0.5"));
}

static void test_color_by_column(void) {
  g_autoptr(HyArc) arc = hy_sample_ringing(400, 3, G_MAXSIZE);
  g_autoptr(HyPlot) modes =
      hy_look_plot(arc, (HyFigure){HY_PLOT_FLOWS, .coloring = HY_COLOR_BY_COLUMN, .color_column = 2});
  for (gsize row = 50; row < 400; row += 100)
    g_assert_true(
        hy_look_at(modes, 0, row / 1000.0, hy_arc_columns(arc, row)[0], 0, THEME->palette[row / 100 % 2]));
  g_assert_nonnull(hy_look_for_text(modes, "q = 1"));

  g_autoptr(HyArc) ramp = hy_sample_values((const double[]){0.5, 1, 1.5, 1.5}, 4);
  g_autoptr(HyPlot) shaded =
      hy_look_plot(ramp, (HyFigure){HY_PLOT_FLOWS, .coloring = HY_COLOR_BY_COLUMN, .color_label = "Level"});
  g_assert_true(hy_look_at(shaded, 0, 0, 0.5, 0, hy_color_ramp(THEME->ramp_start)));
  g_assert_true(hy_look_at(shaded, 0, 2.5, 1.5, 0, hy_color_ramp(THEME->ramp_end)));
  g_assert_nonnull(hy_look_for_text(shaded, "Level"));
}

static void test_many_components(void) {
  const guint counts[] = {3, 8, 200}, panels[] = {3, 1, 1};
  for (guint i = 0; i < G_N_ELEMENTS(counts); i++) {
    g_autoptr(HyArc) arc = hy_sample_timers(counts[i], 20);
    g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){HY_PLOT_FLOWS, 600, 400});
    g_assert_cmpuint(hy_plot_panel_count(plot), ==, panels[i]);
    g_assert_nonnull(hy_look_for_text(plot, counts[i] == 200 ? "Component" : "x3"));
    hy_look_check_texts(plot);
  }
}

/* A label that overlaid columns share is on the axis, and their names are in the legend. */
static void test_legend_has_labels(void) {
  const char *const second_labels[] = {"Clock", "Speed"};
  for (guint i = 0; i < G_N_ELEMENTS(second_labels); i++) {
    g_autoptr(HyArc) arc =
        hy_arc_new((const char *[]){"a", "b", NULL}, (const char *[]){"Clock", second_labels[i], NULL}, 2);
    g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){HY_PLOT_FLOWS, .overlay = TRUE});
    g_assert_cmpint(hy_look_for_text(plot, "Clock")->text.style.upward, ==, i == 0);
    g_assert_nonnull(hy_look_for_text(plot, i == 0 ? "b" : "Speed"));
    g_assert_cmpint(hy_look_for_text(plot, "a") != NULL, ==, i == 0);
  }
}

static void test_legend_has_names_where_labels_do_not_fit(void) {
  g_autoptr(HyArc) arc =
      hy_arc_new((const char *[]){"a", "b", NULL},
                 (const char *[]){"Charge of the first cell", "Charge of the second", NULL}, 2);
  g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){HY_PLOT_FLOWS, 300, 150, .overlay = TRUE});
  g_assert_nonnull(hy_look_for_text(plot, "a"));
  g_assert_nonnull(hy_look_for_text(plot, "b"));
}

static void test_modes_have_their_label(void) {
  g_autoptr(HyArc) arc = hy_arc_new((const char *[]){"q", NULL}, (const char *[]){"Gear", NULL}, 1);
  for (int row = 0; row < 4; row++)
    *hy_arc_append(arc, row - (row > 1), row > 1, HY_NO_BLOCK) = row > 1 ? 9 : 7;
  g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){HY_PLOT_DOMAIN, .coloring = HY_COLOR_BY_COLUMN});
  g_assert_nonnull(hy_look_for_text(plot, "Gear:"));
  g_assert_nonnull(hy_look_for_text(plot, "7"));
  g_assert_nonnull(hy_look_for_text(plot, "9"));
}

static void test_zeno_time_can_go_unmarked(void) {
  g_autoptr(HyArc) arc = hy_sample_ball(0.9, 20, 20);
  g_autoptr(HyPlot) flows = hy_look_plot(arc, (HyFigure){HY_PLOT_FLOWS, .no_zeno_mark = TRUE});
  g_assert_cmpfloat(hy_plot_panel(flows, 0)->axes[0].range.high, ==, hy_arc_t(arc, arc->n_rows - 1));
  g_assert_false(hy_look_near(flows, (HyPoint){0, 0}, THEME->zeno, 2000));
  g_autoptr(HyPlot) zeno = hy_look_plot(arc, (HyFigure){HY_PLOT_ZENO, .no_zeno_mark = TRUE});
  g_assert_null(hy_look_for_text(zeno, "Zeno time 8.5833"));
  g_assert_nonnull(hy_look_for_text(zeno, "Ratio 0.9"));
}

static void test_small_overview_has_no_boxes(void) {
  g_autoptr(HyArc) arc = hy_sample_ball(0.8, 5, 5);
  g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){HY_PLOT_OVERVIEW, 340, 160});
  g_assert_cmpuint(hy_plot_panel_count(plot), ==, 4);
  for (guint i = 0; i < 4; i++)
    g_assert_cmpfloat(hy_plot_panel(plot, i)->area.width, >, 60);
}

/* Two abreast, their ticks and labels would take most of the width. */
static void test_four_boxes_stand_in_a_column(void) {
  g_autoptr(HyArc) arc = hy_sample_timers(4, 5);
  g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){HY_PLOT_OVERVIEW, 970, 560});
  g_assert_cmpuint(hy_plot_panel_count(plot), ==, 12);
  g_assert_cmpfloat(hy_plot_panel(plot, 8)->cell.x, ==, hy_plot_panel(plot, 9)->cell.x);
}

static void test_marks(void) {
  g_autoptr(HyArc) arc = make_saw("x");
  g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){HY_PLOT_OVERVIEW, .cursor = {TRUE, 1, 0},
                                                        .playhead = {TRUE, 3, 1}, .has_marked_jump = TRUE});
  g_assert_true(hy_look_at(plot, 0, 1, 2, 0, THEME->text) && hy_look_at(plot, 1, 0, 2, 0, THEME->text));
  g_assert_true(hy_look_at(plot, 2, 3, 1, 0.5, THEME->highlight));
  g_assert_true(hy_look_at(plot, 2, 2, 0, 4, THEME->highlight) &&
                hy_look_at(plot, 2, 2, 1, 1, THEME->highlight));
}

static void test_labels_from_every_side(void) {
  g_autoptr(HyArc) arc = hy_sample_ball(0.8, 20, 5);
  for (int azimuth = -180; azimuth < 180; azimuth += 9) {
    for (int elevation = -90; elevation <= 90; elevation += 15) {
      HyFigure figure = {HY_PLOT_HYBRID,
                         560,
                         420,
                         .columns = (const guint[]){1},
                         .n_columns = 1,
                         .view = {.has_camera = TRUE, .camera = {azimuth, elevation}}};
      g_autoptr(HyPlot) plot = hy_look_plot(arc, figure);
      const char *labels[] = {"t", "j", "Velocity (m/s)"};
      for (guint i = 0; i < 3; i++) {
        if (hy_point_distance(hy_plot_panel(plot, 0)->edges[i], (HyPoint){0, 0}) > 40)
          g_assert_nonnull(hy_look_for_text(plot, labels[i]));
      }
      hy_look_check_texts(plot);
    }
  }
}

static void test_legend_places(void) {
  g_autoptr(HyArc) arc = hy_sample_ball(0.8, 20, 5);
  for (HyLegendPlace place = HY_LEGEND_ABOVE; place <= HY_LEGEND_BOTTOM_RIGHT; place++) {
    HyFigure figure = {HY_PLOT_DOMAIN, .legend = HY_LEGEND_SHOWN, .legend_place = place};
    g_autoptr(HyPlot) plot = hy_look_plot(arc, figure);
    HyRect area = hy_plot_panel(plot, 0)->area;
    HyPoint entry = hy_rect_center(hy_look_text_bounds(plot, hy_look_for_text(plot, "Flow")));
    g_assert_true(hy_rect_contains(area, entry) == (place > HY_LEGEND_BELOW));
    g_assert_true((entry.y < hy_rect_center(area).y) ==
                  (place == HY_LEGEND_ABOVE || place == HY_LEGEND_TOP_LEFT || place == HY_LEGEND_TOP_RIGHT));
    g_assert_true((entry.x > area.x + 0.7 * area.width) ==
                  (place == HY_LEGEND_TOP_RIGHT || place == HY_LEGEND_BOTTOM_RIGHT));
    hy_look_check_texts(plot);
  }
}

static void test_legend_of_sets_in_sight(void) {
  g_autoptr(HyArc) arc = hy_sample_ball(0.8, 5, 5);
  HyFigure figure = {HY_PLOT_PHASE, .plane = hy_sample_ball_plane()};
  g_autoptr(HyPlot) whole = hy_look_plot(arc, figure);
  g_assert_true(hy_look_for_text(whole, "Flow set C") && hy_look_for_text(whole, "Jump set D"));
  hy_viewport_set_range(&figure.view, 0, (HyRange){0.5, 1});
  g_autoptr(HyPlot) aloft = hy_look_plot(arc, figure);
  g_assert_true(hy_look_for_text(aloft, "Flow set C") && !hy_look_for_text(aloft, "Jump set D"));
  g_assert_null(hy_look_for_text(aloft, "C ∩ D"));
}

static void test_cycle_shows_over_the_arc(void) {
  g_autoptr(HyArc) arc = hy_sample_ball(1, 3, 50);
  g_autoptr(HyPlot) plot =
      hy_look_plot(arc, (HyFigure){HY_PLOT_PHASE, .cycle = arc, .legend = HY_LEGEND_HIDDEN});
  const HyDisplayList *list = hy_plot_display_list(plot);
  const HyItem *last = &g_array_index(list->items, HyItem, list->items->len - 1);
  while (last->kind != HY_ITEM_LINES)
    last--;
  g_assert_cmphex(last->stroke.color, ==, hy_color_mix(THEME->highlight, THEME->background, 0.2));
  /* At the top of a bounce, the rims are to both sides of the flow. */
  HyPoint top = hy_panel_to_pixel(hy_plot_panel(plot, 0), (const double[]){1, 0});
  g_assert_true(hy_look_near(plot, (HyPoint){top.x + 3, top.y}, last->stroke.color, 1));
  g_assert_true(hy_look_near(plot, (HyPoint){top.x - 3, top.y}, last->stroke.color, 1));
}

static void test_long_labels(void) {
  g_autoptr(HyArc) arc = make_saw("x");
  const char *label = "Height above the table, $h + d$ (m)";
  const double heights[] = {400, 220, 130};
  const char *shown[] = {"Height above the table, h + d (m)", "Height above the", "Height above…"};
  for (guint i = 0; i < G_N_ELEMENTS(heights); i++) {
    g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){HY_PLOT_FLOWS, 500, heights[i], .y_label = label});
    g_assert_nonnull(hy_look_for_text(plot, shown[i]));
    hy_look_check_texts(plot);
  }
}

static void test_title_breaks_after_dollar_sign(void) {
  g_autoptr(HyArc) arc = hy_sample_values((const double[]){0, 1}, 2);
  const char *const titles[][2] = {
      {"In \\$ the price of a ball that bounces until_it_rests_on_the_floor_at_last",
       "until_it_rests_on_the_floor_at_last"},
      {"At $5 the price of a ball that bounces until_it_rests_on_the_floor_at_last",
       "until_it_rests_on_the_floor_at_last"},
      {"The-first-few-words $a + b + c + d + e + f$ and-the-last-few-words-here",
       "and-the-last-few-words-here"}};
  for (guint i = 0; i < G_N_ELEMENTS(titles); i++) {
    g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){HY_PLOT_FLOWS, 400, 300, .title = titles[i][0]});
    g_assert_nonnull(hy_look_for_text(plot, titles[i][1]));
  }
}

/* A jump up and one down at the same instant are still dashed. */
static void test_overlapping_jumps(void) {
  g_autoptr(HyArc) arc =
      hy_test_arc_new("x", (const double[]){0, 0, 0, 1, 0, 0, 1, 1, 1, 1, 2, 0.13, 2, 2, 0.13}, 5);
  g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){HY_PLOT_FLOWS});
  const HyDisplayList *list = hy_plot_display_list(plot);
  const HyItem *item = (const HyItem *)list->items->data;
  while (item->kind != HY_ITEM_LINES || item->stroke.color != THEME->jump)
    item++;
  double dash, gap;
  hy_stroke_dashes(item->stroke, &dash, &gap);
  const HyPoint *points = hy_item_points(list, item);
  guint long_lines = 0;
  for (guint i = 0; i < item->n_points; i += 3) {
    if (points[i + 1].y - points[i].y > dash) {
      g_assert_cmpfloat_with_epsilon(remainder(points[i].y, dash + gap), 0, 1e-6);
      long_lines++;
    }
  }
  g_assert_cmpuint(long_lines, ==, 2);
}

static void test_texts_keep_apart(void) {
  g_autoptr(HyArc) arc = hy_sample_ball(0.8, 20, 5);
  g_autofree char *title = g_strnfill(300, 'W');
  const HyPoint sizes[] = {{480, 360}, {1024, 560}, {600, 900}, {1900, 1000}};
  for (HyPlotKind kind = 0; kind < HY_N_PLOT_KINDS; kind++) {
    for (guint i = 0; i < G_N_ELEMENTS(sizes); i++) {
      HyFigure figure = {kind, sizes[i].x, sizes[i].y, .title = title, .legend = HY_LEGEND_SHOWN};
      g_autoptr(HyPlot) plot = hy_look_plot(arc, figure);
      hy_look_check_texts(plot);
    }
  }
}

static void test_corner_ticks_keep_apart(void) {
  g_autoptr(HyArc) arc = hy_sample_ball(0.8, 20, 5);
  const guint column = 0;
  HyFigure figure = {HY_PLOT_HYBRID, 300, 300, .columns = &column, .n_columns = 1};
  hy_viewport_set_range(&figure.view, HY_AXIS_T, (HyRange){2, 6});
  hy_viewport_set_range(&figure.view, HY_AXIS_J, (HyRange){10, 30});
  g_autoptr(HyPlot) plot = hy_look_plot(arc, figure);
  const HyItem *last_t = hy_look_for_text(plot, "6"), *first_j = hy_look_for_text(plot, "10");
  g_assert_nonnull(last_t);
  g_assert_nonnull(first_j);
  HyRect left = hy_look_text_bounds(plot, last_t), right = hy_look_text_bounds(plot, first_j);
  g_assert_cmpfloat(right.x - (left.x + left.width), >, 0.7 * last_t->text.style.size);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/figures/conventions", test_conventions);
  g_test_add_func("/figures/j-ticks-are-whole", test_j_ticks_are_whole);
  g_test_add_func("/figures/domain", test_domain);
  g_test_add_func("/figures/sliding", test_sliding);
  g_test_add_func("/figures/zeno-line", test_zeno_line);
  g_test_add_func("/figures/zeno-caption-hides-no-data", test_zeno_caption_hides_no_data);
  g_test_add_func("/figures/zeno-view", test_zeno_view);
  g_test_add_func("/figures/closing-in-on-zeno", test_closing_in_on_zeno);
  g_test_add_func("/figures/sets", test_sets);
  g_test_add_func("/figures/thin-set-and-field", test_thin_set_and_field);
  g_test_add_func("/figures/useless-bounds-cost-little", test_useless_bounds_cost_little);
  g_test_add_func("/figures/other-runs", test_other_runs);
  g_test_add_func("/figures/color-by-column", test_color_by_column);
  g_test_add_func("/figures/many-components", test_many_components);
  g_test_add_func("/figures/legend-has-labels", test_legend_has_labels);
  g_test_add_func("/figures/legend-has-names-where-labels-do-not-fit",
                  test_legend_has_names_where_labels_do_not_fit);
  g_test_add_func("/figures/modes-have-their-label", test_modes_have_their_label);
  g_test_add_func("/figures/zeno-time-can-go-unmarked", test_zeno_time_can_go_unmarked);
  g_test_add_func("/figures/small-overview-has-no-boxes", test_small_overview_has_no_boxes);
  g_test_add_func("/figures/four-boxes-stand-in-a-column", test_four_boxes_stand_in_a_column);
  g_test_add_func("/figures/marks", test_marks);
  g_test_add_func("/figures/labels-from-every-side", test_labels_from_every_side);
  g_test_add_func("/figures/long-labels", test_long_labels);
  g_test_add_func("/figures/title-breaks-after-dollar-sign", test_title_breaks_after_dollar_sign);
  g_test_add_func("/figures/overlapping-jumps", test_overlapping_jumps);
  g_test_add_func("/figures/texts-keep-apart", test_texts_keep_apart);
  g_test_add_func("/figures/corner-ticks-keep-apart", test_corner_ticks_keep_apart);
  g_test_add_func("/figures/costly-sets-are-not-guessed", test_costly_sets_are_not_guessed);
  g_test_add_func("/figures/legend-places", test_legend_places);
  g_test_add_func("/figures/legend-of-sets-in-sight", test_legend_of_sets_in_sight);
  g_test_add_func("/figures/cycle-shows-over-the-arc", test_cycle_shows_over_the_arc);
  return g_test_run();
}
