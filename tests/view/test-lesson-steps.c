/* A step's text and reveals, and what a plot shows while a solution is withheld or grows. */
#include "hy-look.h"
#include "model/hy-lesson.h"
#include "render/hy-typesetter.h"
#include "view/hy-arc-figure.h"
#include "view/hy-lesson-text.h"
#include "view/hy-view-check.h"

/* It lands at t = 1, 2, 2.5, 2.75, … and so its Zeno time is 3. */
#define BALL                                                                                                 \
  "param gamma = 2\nparam lambda = 0.5\nstate h = 1\nstate v = 0\n"                                          \
  "flow when h >= 0, h' = v; v' = -gamma; end\njump when h <= 0 && v <= 0, v+ = -lambda * v; end\n"          \
  "output energy = gamma * h + v^2 / 2\nmeasure peak = max of abs(v)\n"                                      \
  "option tspan = [0, 10]\noption jspan = [0, Inf]\n"

static HyModel *compile_step(const char *lines, HyDiagnostic **problem) {
  g_autofree char *text = g_strdup_printf(BALL "step s\n%s\nend\n", lines);
  return hy_model_compile_text("m.hyarc", text, problem);
}

static HySolution *solve_step(const char *lines) {
  g_autoptr(HyDiagnostic) problem = NULL;
  g_autoptr(HyModel) model = compile_step(lines, &problem);
  g_assert_cmpstr(problem ? problem->message : NULL, ==, NULL);
  g_autoptr(HySettings) settings = hy_lesson_step_settings(model->steps->pdata[0], model, NULL);
  return hy_solution_solve(model, settings, NULL, NULL);
}

/* Each paragraph as "marker|prose;". */
static void assert_reads(const char *lines, gboolean is_solved, const char *expected) {
  g_autoptr(HySolution) solution = solve_step(lines);
  const HyLessonStep *step = solution->model->steps->pdata[0];
  g_autoptr(GArray) paragraphs =
      hy_lesson_text_fill(step->text, solution->model, solution->inputs, is_solved ? solution->arc : NULL);
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < paragraphs->len; i++) {
    const HyParagraph *paragraph = &g_array_index(paragraphs, HyParagraph, i);
    g_string_append_printf(text, "%s|%s;", paragraph->marker ? paragraph->marker : "", paragraph->prose);
  }
  g_assert_cmpstr(text->str, ==, expected);
}

static void test_lists(void) {
  assert_reads("% Two:\n% - a\n%   b\n% - c\n%\n% After.", TRUE, "|Two:;•|a b;•|c;|After.;");
  assert_reads("% **Guess:**\n% - a", TRUE, "|**Guess:**;•|a;");
  assert_reads("% 1. a\n% 2. b", TRUE, "1.|a;2.|b;");
  assert_reads("% It is a\n% - b, times\n% * c, at\n% 3. Done.", TRUE,
               "|It is a - b, times * c, at 3. Done.;");
}

static void test_live_values(void) {
  assert_reads("% \\val{zeno_time} \\val{peak} \\val{h} \\val{energy} \\val{der(v)}", TRUE,
               "|$3$ $2$ $1$ $2$ $-2$;");
  assert_reads("% $x^\\val{lambda} = \\val[5]{pi}$, \\val{pi}\nset lambda = 0.25", TRUE,
               "|$x^{0.25} = {3.1416}$, $3.14$;");
  assert_reads("% \\val{12345.6} \\val{2e-9} \\val{-1/0} \\val{-0}", TRUE,
               "|$12346$ $2 \\cdot 10^{-9}$ $-\\infty$ $0$;");
  assert_reads("% \\val{zeno_time}\nset lambda = 1", TRUE, "|$\\text{–}$;");
  assert_reads("% \\val{gamma}, \\val{tf + 1}", FALSE, "|$2$, $\\text{?}$;");
  assert_reads("% `\\val{no}` {lambda} \\value{h} \\val{ $5", TRUE,
               "|`\\val{no}` {lambda} \\value{h} \\val{ $5;");
}

static void test_mistakes(void) {
  static const char *const mistakes[][3] = {
      {"% It is \\val{lamda}.", "lambda", "\\val{lamda}"},
      {"notes\n% \\val{[1, 2]}", "number", "\\val{[1, 2]}"},
      {"reveal\n% \\val{}", ".", "\\val{}"},
      {"reveal h > 2", "t > 2 or j > 3", "h > 2"},
      {"reveal t > h", ".", "h"},
      {"reveal\nset h = 2", "above the first", "set h = 2"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(mistakes); i++) {
    g_autoptr(HyDiagnostic) problem = NULL;
    g_assert_null(compile_step(mistakes[i][0], &problem));
    hy_assert_matches(problem->message, mistakes[i][1]);
    g_autofree char *place = hy_span_text(problem->span);
    g_assert_cmpstr(place, ==, mistakes[i][2]);
  }
  g_autoptr(HyModel) model = compile_step("reveal\nview, plot = flws, end", NULL);
  hy_model_check_views(model);
  g_assert_cmpuint(model->warnings->len, ==, 1);
}

static HyPlot *plot_stage(const char *lines, guint n_revealed, HyInstant playhead) {
  g_autoptr(HySolution) solution = solve_step(lines);
  g_autoptr(HyViewSetup) setup = hy_lesson_step_dup_view(solution->model->steps->pdata[0], n_revealed);
  g_autoptr(HyView) view = hy_view_parse(setup, solution->model, solution->settings);
  g_assert_cmpuint(view->problems->len, ==, 0);
  g_autoptr(HyPicture) picture = hy_picture_new_alone(view, solution);
  hy_picture_complete(picture, &(HyWatch){NULL});
  g_autoptr(HyArcFigure) arcs = hy_arc_figure_new(2);
  HyFigure figure = {.width = 800, .height = 600, .playhead = playhead};
  g_assert_true(hy_arc_figure_describe(arcs, picture, &figure));
  g_autoptr(HyTypesetter) typesetter = hy_typesetter_new();
  return hy_plot_new(&figure, hy_typesetter_metrics(typesetter));
}

static gboolean shows_flow_at(HyPlot *plot, double t, double h) {
  return hy_look_at(plot, 0, t, h, 0, hy_theme_get(HY_THEME_LIGHT)->flow);
}

#define HEIGHT(keys) "view\nplot = flows\nshow = h\n" keys "\nend\n"

static void test_reveals(void) {
  const char *lines = HEIGHT("tlim = [0, 4]") "reveal t > lambda\nreveal j > 1\nreveal zeno";
  /* The drop, the next two summits, and the Zeno time come one by one. */
  for (guint stage = 0; stage <= 3; stage++) {
    g_autoptr(HyPlot) plot = plot_stage(lines, stage, (HyInstant){0});
    g_assert_true(shows_flow_at(plot, 0.25, 1 - 0.25 * 0.25));
    g_assert_cmpint(shows_flow_at(plot, 1.5, 0.25), ==, stage >= 1);
    g_assert_cmpint(shows_flow_at(plot, 2.25, 0.0625), ==, stage >= 3);
    g_assert_cmpint(hy_look_for_text(plot, "Zeno time 3") != NULL, ==, stage == 3);
  }
}

/* Until the first bounce, two balls are the same whatever their Zeno times, and so must be their plots. */
static void test_axes_give_nothing_away(void) {
  static const char *const kinds[] = {"overview", "flows", "jumps", "hybrid", "zeno", "domain"};
  for (guint i = 0; i < G_N_ELEMENTS(kinds); i++) {
    g_autofree char *soft = g_strdup_printf("view, plot = %s, end\nreveal j > 0", kinds[i]);
    g_autofree char *hard = g_strconcat("set lambda = 0.8\n", soft, NULL);
    g_autoptr(HyPlot) a = plot_stage(soft, 0, (HyInstant){0}), b = plot_stage(hard, 0, (HyInstant){0});
    const GArray *points = hy_plot_display_list(a)->points, *others = hy_plot_display_list(b)->points;
    g_assert_cmpmem(points->data, points->len * sizeof(HyPoint), others->data, others->len * sizeof(HyPoint));
  }
  g_autoptr(HyPlot) plot = plot_stage(HEIGHT("") "reveal j > 0", 0, (HyInstant){0});
  g_assert_cmpfloat(hy_plot_panel(plot, 0)->axes[0].range.high, >, 1.5);
}

static void test_growing(void) {
  const char *lines = HEIGHT("grow = true\nbundle = 3\nbundlefrom = 'h=0.2:0.4'");
  g_autoptr(HyPlot) still = plot_stage(lines, 0, (HyInstant){0});
  g_autoptr(HyPlot) start = plot_stage(lines, 0, (HyInstant){TRUE, 0, 0});
  g_autoptr(HyPlot) early = plot_stage(lines, 0, (HyInstant){TRUE, 1.25, 1});
  g_autoptr(HyPlot) late = plot_stage(lines, 0, (HyInstant){TRUE, INFINITY, INFINITY});
  g_assert_false(shows_flow_at(start, 0.5, 0.75));
  g_assert_true(shows_flow_at(early, 0.5, 0.75));
  g_assert_false(shows_flow_at(early, 1.5, 0.25));
  g_assert_null(hy_look_for_text(early, "Zeno time 3"));
  g_assert_true(shows_flow_at(late, 1.5, 0.25) && shows_flow_at(still, 1.5, 0.25));
  g_assert_nonnull(hy_look_for_text(late, "Zeno time 3"));
  for (guint i = 0; i < 2; i++)
    g_assert_cmpfloat(hy_plot_panel(early, 0)->axes[i].range.high, ==,
                      hy_plot_panel(still, 0)->axes[i].range.high);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/lesson-steps/lists", test_lists);
  g_test_add_func("/lesson-steps/live-values", test_live_values);
  g_test_add_func("/lesson-steps/mistakes", test_mistakes);
  g_test_add_func("/lesson-steps/reveals", test_reveals);
  g_test_add_func("/lesson-steps/axes-give-nothing-away", test_axes_give_nothing_away);
  g_test_add_func("/lesson-steps/growing", test_growing);
  return g_test_run();
}
