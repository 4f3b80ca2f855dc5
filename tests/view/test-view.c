/* A view's keys: what they mean, what is said of a bad one, and compared runs as keys. */
#include "hy-test.h"
#include "model/hy-typed.h"
#include "view/hy-run-key.h"
#include "view/hy-sweep-setup.h"
#include "view/hy-view-check.h"
#include "view/hy-view-kinds.h"

#define MODEL                                                                                                \
  "param a = 2\nparam b = 3 * a\nparam K = [1, 2; 3, 4]\nparam seed = 1\nmargin = 100\n"                     \
  "state x = a\nstate z = [0; 0]\nflow\n x' = -x\nend\noption tspan = [0, b]\n"

static HyModel *compile(const char *more) {
  g_autofree char *text = g_strconcat(MODEL, more, NULL);
  g_autoptr(HyDiagnostic) problem = NULL;
  HyModel *model = hy_model_compile_text("m.hyarc", text, &problem);
  g_assert_cmpstr(problem ? problem->message : NULL, ==, NULL);
  return model;
}

static HyView *parse(const char *lines) {
  g_autofree char *block = g_strdup_printf("view\n%s\nend\n", lines);
  g_autoptr(HyModel) model = compile(block);
  HyView *view = hy_view_parse(model->view, model, NULL);
  g_assert_cmpuint(view->problems->len, ==, 0);
  return view;
}

static void test_expressions(void) {
  g_autoptr(HyView) view = parse("tlim = [0, 2*pi]\nylim = [-a, b; NaN, NaN; 1, 2]\nzoom = zeno, a + 1");
  hy_assert_close(g_array_index(view->tlim, HyRange, 0).high, 2 * G_PI, 0);
  const HyRange *limits = (const HyRange *)view->ylim->data;
  g_assert_cmpuint(view->ylim->len, ==, 3);
  g_assert_true(limits[0].low == -2 && limits[0].high == 6 && isnan(limits[1].low) && limits[2].high == 2);
  g_assert_cmpfloat(view->zoom, ==, 3);
  g_assert_true(view->has_formulas);
}

static void test_cameras(void) {
  g_autoptr(HyView) named = parse("camera = jumps");
  g_assert_true(named->camera.azimuth == 90 && named->camera.elevation == 0 && !named->has_formulas);
  g_autoptr(HyView) angles = parse("camera = [-40, 10 * a]");
  g_assert_true(angles->camera.azimuth == -40 && angles->camera.elevation == 20);
}

static void test_sizes(void) {
  static const struct {
    const char *text;
    double width, height, dpi; /* in inches */
  } sizes[] = {
      {"'3.5in x 2in'", 3.5, 2, 300}, {"'3.5 x 2 in'", 3.5, 2, 300},       {"'5.08cm×25.4mm'", 2, 1, 300},
      {"'144pt X 1in'", 2, 1, 300},   {"'960px x 480px'", 10, 5, 96},      {"[960, 480]", 10, 5, 96},
      {"'exp(0) in x a'", 1, 2, 300}, {"'margin, 96'", 100.0 / 96, 1, 96},
  };
  for (guint i = 0; i < G_N_ELEMENTS(sizes); i++) {
    g_autofree char *line = g_strconcat("size = ", sizes[i].text, NULL);
    g_autoptr(HyView) view = parse(line);
    hy_assert_close(view->size.width / 96, sizes[i].width, 1e-12);
    hy_assert_close(view->size.height / 96, sizes[i].height, 1e-12);
    g_assert_cmpfloat(view->dpi, ==, sizes[i].dpi);
  }
}

static void test_layouts(void) {
  g_autoptr(HyView) slide = parse("layout = slide");
  HyFigure paper = hy_view_paper(slide);
  hy_assert_close(paper.width * paper.scale, 1920, 1e-12);
  hy_assert_close(paper.height * paper.scale, 1080, 1e-12);
  g_autoptr(HyView) column = parse("fontsize = 9\nlayout = column");
  hy_assert_close(column->fontsize, 12, 1e-12);
  hy_assert_close(column->size.width, 8.4 / 2.54 * 96, 1e-12);
}

static void test_numbered_keys(void) {
  g_autoptr(HyView) view = parse("name = 'A'\nname8 = 'H'\nlabel1 = 'x'\nflowline3 = dotted\nhide = 1, 3\n"
                                 "jumpcolor2 = '#ff8000'\nlegend = off");
  g_assert_cmpstr(view->runs[0].name, ==, "A");
  g_assert_cmpstr(view->runs[7].name, ==, "H");
  g_assert_cmpstr(view->labels[0], ==, "x");
  g_assert_cmpint(view->runs[2].style.flow_line, ==, HY_LINE_DOTTED);
  g_assert_cmphex(view->runs[1].style.jump_color, ==, 0xff8000ff);
  g_assert_true(view->runs[0].is_hidden && !view->runs[1].is_hidden && view->runs[2].is_hidden);
  g_assert_cmpint(view->legend, ==, HY_LEGEND_HIDDEN);
}

static void test_warnings(void) {
  static const struct {
    const char *line, *place, *message;
  } slips[] = {
      {"tlin = [0, 1]", "tlin", "did you mean “tlim”"},
      {"flowcolour2 = red", "flowcolour2", "did you mean “flowcolor2”"},
      {"zzz = 1", "zzz", "no key “zzz”"},
      {"run = 'a = 1'", "run", "from 2 to 8"},
      {"name9 = 'x'", "name9", "from 1 to 8"},
      {"plot = flow", "flow", "did you mean “flows”"},
      {"camera = jump", "jump", "did you mean “jumps”"},
      {"camera = b", "b", "an azimuth, and an elevation"},
      {"overlay = maybe", "maybe", "true, false"},
      {"tlim = [5, 0]", "[5, 0]", "smaller one first"},
      {"tlim = [0, T]", "[0, T]", "“tlim”.*T"},
      {"ylim = [0, 1, 2]", "[0, 1, 2]", "for each axis"},
      {"show = x, y", "x, y", "cannot plot “y”"},
      {"show = z(3)", "z(3)", "cannot plot"},
      {"show = 4", "4", "from 1 to 3"},
      {"color = z", "z", "one column"},
      {"size = '8 x 6'", "'8 x 6'", "without a unit is in px"},
      {"font = 'No Such Font'", "'No Such Font'", "not installed"},
      {"title = '\\lamda'", "'\\lamda'", "lambda"},
      {"run2 = 'c = 1'", "'c = 1'", "“run2”"},
      {"run2 = 'gone.csv'", "'gone.csv'", "no file “gone.csv”"},
      {"vary = 'aa=0:1:9'", "'aa=0:1:9'", "did you mean `a`"},
      {"vary = 'a=0:1:9:log'", "'a=0:1:9:log'", "above zero"},
      {"vary = 'a=0:1:1000'", "'a=0:1:1000'", "from 2 to 200"},
      {"measure = zeno_time", "zeno_time", "“fan” cannot plot"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(slips); i++) {
    g_test_message("%s", slips[i].line);
    /* Steps without a view of their own must not repeat it. */
    g_autofree char *block = g_strdup_printf("view\n%s\nend\nstep one\nend\n", slips[i].line);
    g_autoptr(HyModel) model = compile(block);
    guint before = model->warnings->len;
    hy_model_check_views(model);
    g_assert_cmpuint(model->warnings->len, ==, before + 1);
    const HyDiagnostic *warning = model->warnings->pdata[before];
    g_autofree char *place = hy_span_text(warning->span);
    g_assert_cmpstr(place, ==, slips[i].place);
    hy_assert_matches(warning->message, slips[i].message);
  }
}

static void test_log_sweep(void) {
  g_autoptr(HyModel) model = compile("view\nvary = 'a=0.01:b/6:3:log'\nend\n");
  g_autoptr(HySettings) settings = hy_settings_new(model->system);
  g_autoptr(HySolution) solution = hy_solution_new_blank(model, settings);
  g_autoptr(HyView) view = hy_view_parse(model->view, model, settings);
  HySweepSetup setup = hy_sweep_setup_read(view, solution, NULL);
  g_assert_cmpuint(setup.axes[0].count, ==, 3);
  hy_assert_close(hy_sweep_axis_value(&setup.axes[0], 1), 0.1, 1e-15);
}

/* What follows from a value that is named is not named too. */
static void test_run_keys(void) {
  static const char *const texts[] = {
      "",           "a = 1",    "a = 1, b = 6, x = 2", "K(1,2) = 0.1",   "K = [4, 3; 2, 1]",
      "z = [1; 2]", "seed = 4", "option seed = 4",     "tspan = [0, 1]", "priority = 'flow', reltol = 0.001",
  };
  g_autoptr(HyModel) model = compile("");
  g_autoptr(HySettings) base = hy_settings_new(model->system);
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_assert_null(hy_run_key_path(texts[i], model));
    g_autoptr(GError) error = NULL;
    g_autoptr(HySettings) settings = hy_run_key_settings(texts[i], model, base, &error);
    g_assert_no_error(error);
    g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
    g_autofree char *text = hy_run_key_of_inputs(base, inputs);
    g_assert_cmpstr(text, ==, texts[i]);
  }
}

static void test_run_paths(void) {
  static const char *const paths[][2] = {
      {"/a/b/data.csv", "data.csv"}, {"/a/c/lambda=0.5.csv", "../c/lambda=0.5.csv"}, {"/a/b/k=1", "./k=1"}};
  HyModel model = {.path = (char *)"/a/b/m.hyarc"};
  for (guint i = 0; i < G_N_ELEMENTS(paths); i++) {
    g_autofree char *text = hy_run_key_of_path(paths[i][0], model.path);
    g_autofree char *path = hy_run_key_path(text, &model);
    g_assert_cmpstr(text, ==, paths[i][1]);
    g_assert_cmpstr(path, ==, paths[i][0]);
  }
}

static void test_manual_has_all(void) {
  g_autofree char *page = NULL;
  g_assert_true(
      g_file_get_contents(g_test_get_filename(G_TEST_DIST, "docs/figures.md", NULL), &page, NULL, NULL));
  g_autofree const char **keys = hy_view_list_keys(), **kinds = hy_view_kind_names();
  for (const char **const *list = (const char **const[]){keys, kinds, NULL}; *list; list++)
    for (const char **name = *list; *name; name++) {
      g_autofree char *pattern = g_strdup_printf("\\| [^\\n]*`%s2?`", *name);
      if (!g_regex_match_simple(pattern, page, 0, 0))
        g_error("%s is in no table of docs/figures.md", *name);
    }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/view/expressions", test_expressions);
  g_test_add_func("/view/cameras", test_cameras);
  g_test_add_func("/view/sizes", test_sizes);
  g_test_add_func("/view/layouts", test_layouts);
  g_test_add_func("/view/numbered-keys", test_numbered_keys);
  g_test_add_func("/view/warnings", test_warnings);
  g_test_add_func("/view/log-sweep", test_log_sweep);
  g_test_add_func("/view/run-keys", test_run_keys);
  g_test_add_func("/view/run-paths", test_run_paths);
  g_test_add_func("/view/manual-has-all", test_manual_has_all);
  return g_test_run();
}
