#include "hy-test-model.h"
#include "model/hy-bundled.h"
#include "model/hy-lesson.h"
#include "model/hy-model-builder.h"

static const HyVariable *variable_at(const HyVariables *variables, guint index) {
  return variables->variables->pdata[index];
}

static void test_texts_labels_and_ranges(void) {
  g_autoptr(HyModel) model = hy_test_compile("% Tank <1>\n% It drains.\ngroup 'Fluids'\n"
                                             "param a = 1; param top = 4 in [0, 2 * 3]; % Rim (m)\n"
                                             "state h = 1 in [0, top]\n% Not a label\n"
                                             "state q = 1 in [0, Inf]\n"
                                             "output y = h   %% Level\n"
                                             "jump refill when h <= 0, end\n");
  const HySystem *system = model->system;

  g_assert_cmpstr(model->title, ==, "Tank <1>");
  g_assert_cmpstr(model->description, ==, "It drains.");
  g_assert_cmpstr(model->group, ==, "Fluids");
  g_assert_null(variable_at(&system->parameters, 0)->label);
  g_assert_false(variable_at(&system->parameters, 0)->has_range);
  g_assert_cmpstr(variable_at(&system->parameters, 1)->label, ==, "Rim (m)");
  g_assert_cmpfloat(variable_at(&system->parameters, 1)->high, ==, 6);
  g_assert_null(variable_at(&system->states, 0)->label);
  g_assert_cmpfloat(variable_at(&system->states, 0)->high, ==, 4);
  g_assert_false(variable_at(&system->states, 1)->has_range);
  g_assert_cmpstr(variable_at(&system->outputs, 0)->label, ==, "Level");
  g_assert_cmpstr(((HyBlock *)system->blocks[HY_BLOCK_JUMP]->pdata[0])->label, ==, "refill");
}

static void test_names(void) {
  g_autoptr(HyModel) model = hy_test_compile("n = 1\nparam a = 1\nstate x = 0\noutput y = x\n"
                                             "flow, local = 1; end\nfunction f, end\n");
  g_autoptr(GArray) names = hy_model_names(model);
  static const char *const expected[] = {"a", "x", "y", "n", "f"};

  g_assert_cmpstr(model->title, ==, "test");
  g_assert_cmpuint(names->len, ==, G_N_ELEMENTS(expected));
  for (guint i = 0; i < names->len; i++) {
    g_assert_cmpstr(g_array_index(names, HyName, i).name, ==, expected[i]);
    g_assert_cmpint(g_array_index(names, HyName, i).kind, ==, HY_NAME_PARAMETER + i);
  }
}

static void test_lesson(void) {
  g_autoptr(HyModel) model = hy_test_compile("param a = 1\nstate z = [1; 2]\n"
                                             "view\n plot = flows\n show = z(1), a * z(2) % why\nend\n"
                                             "step plain\nend\n"
                                             "step at-rest-2 \"At rest\"\n"
                                             "  % One\n  % sentence.\n  %\n  % Another.\n"
                                             "  set a = 3\n  set z(2) = 2 * a\n  option priority = flow\n"
                                             "  sliders a, z\n  view, plot = 'phase', end\nend\n");
  const HyLessonStep *plain = hy_model_find_step(model, "plain", NULL);
  const HyLessonStep *step = hy_model_find_step(model, "at-rest-2", NULL);
  g_autoptr(HySettings) settings = hy_lesson_step_settings(step, model, NULL);
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  g_autoptr(GError) error = NULL;

  g_assert_cmpstr(plain->title, ==, "plain");
  g_assert_null(plain->sliders);
  g_assert_cmpstr(hy_view_setup_get(plain->view, "show"), ==, "z(1), a * z(2)");
  g_assert_cmpstr(step->title, ==, "At rest");
  g_assert_cmpstr(step->text, ==, "One sentence.\n\nAnother.");
  g_assert_cmpstrv(step->sliders, ((const char *[]){"a", "z", NULL}));
  g_assert_cmpstr(hy_view_setup_get(step->view, "plot"), ==, "phase");
  g_assert_cmpfloat(inputs->x0[1], ==, 6);
  g_assert_cmpint(inputs->options.priority, ==, HY_PRIORITY_FLOW);
  g_assert_null(hy_model_find_step(model, "at-rest", &error));
  hy_assert_matches(error->message, "at-rest-2");
}

static void test_cancel(void) {
  g_autoptr(HySource) source = hy_source_new("m", "state x = 1", -1);
  g_autoptr(HyTree) tree = hy_parse_model(source, NULL);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(HyDiagnostic) problem = NULL;

  g_cancellable_cancel(cancellable);
  g_assert_null(hy_model_compile(tree, NULL, cancellable, &problem));
  hy_assert_matches(problem->message, "cancelled");
}

static gpointer compile_on_worker(gpointer text) {
  return hy_test_compile(text);
}

static void test_long_and_deep_on_a_worker(void) {
  g_autoptr(GString) text = g_string_new("state x = 2\nflow\nx' = ");

  for (guint i = 0; i < 200; i++)
    g_string_append(text, "abs(1 + 1 * ");
  for (guint i = 0; i < 100000; i++)
    g_string_append(text, "x + ");
  g_string_append(text, "0");
  for (guint i = 0; i < 200; i++)
    g_string_append_c(text, ')');
  g_string_append(text, "\nend\n");

  g_autoptr(HyModel) model = g_thread_join(g_thread_new("compiler", compile_on_worker, text->str));
  g_autoptr(HySettings) settings = hy_settings_new(model->system);
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  g_autoptr(HyFormula) formula = hy_system_formula(model->system, HY_BLOCK_FLOW);
  g_autofree char *results = hy_test_print_results(formula, inputs);
  g_assert_cmpstr(results, ==, "1 200200 0");
}

static void test_bundled(void) {
  g_autoptr(GPtrArray) list = hy_bundled_list();
  g_autofree char *nearest = hy_bundled_nearest("bouncing_ball");

  g_assert_cmpstr(nearest, ==, "bouncing-ball");
  g_assert_null(hy_bundled_source("no-such-model"));
  g_assert_cmpuint(list->len, >, 0);
  for (guint i = 0; i < list->len; i++) {
    const HyBundledModel *listed = list->pdata[i];
    g_autoptr(HySource) source = hy_bundled_source(listed->name);
    g_autoptr(HyModel) model = hy_test_compile(hy_source_text(source));

    g_assert_cmpstr(listed->title, ==, model->title);
    g_assert_cmpstr(listed->description, ==, model->description);
    g_assert_cmpstr(listed->group, ==, model->group);
    g_assert_cmpuint(model->warnings->len, ==, 0);
  }
}

static void check_warnings(const char *text, const char *pattern) {
  g_autoptr(HyModel) model = hy_test_compile(text);
  g_autoptr(GString) all = g_string_new(NULL);

  for (guint i = 0; i < model->warnings->len; i++)
    g_string_append_printf(all, "%s;", ((const HyDiagnostic *)model->warnings->pdata[i])->message);
  hy_assert_matches(all->str, pattern);
}

static void test_slips(void) {
  check_warnings("state v = 1\ntspan = [0 5];\nflow, dvdt = 1; v' = 2; end\n"
                 "jump, v+ = 0; if v > 0, vplus = -v; end, end\n",
                 "^“tspan”[^;]*“option tspan = …”.;“dvdt”[^;]*“v' = …”.;“vplus”[^;]*“v\\+ = …”.;$");
  check_warnings("state v = 1\nseed = 2; mass = 3;\nflow, vdot = seed; v' = vdot; V = 1; end\n",
                 "^“V” is never used, and is gone[^;]*;$");
  check_warnings("state v = 1\ntspan = [0 5];\noption tspan = tspan\n", "^$");
  check_warnings("state v = 1\nflow, v' = 2^v^2 + 2^(v^2) + (2^v)^2; end\n", "^a\\^b\\^c is [^;]*;[^;]*;$");
  check_warnings("param c = 1, state v = 1, state z = [1; 2]\n"
                 "flow when all(z' <= 0), v' = 1 - v' * c + v' * c * v + sum(sum(z' - z)); end\n",
                 "^[^;]*; write der\\(z\\)[^;]*;[^;]*; write der\\(v\\)[^;]*;$");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/model/texts-labels-and-ranges", test_texts_labels_and_ranges);
  g_test_add_func("/model/names", test_names);
  g_test_add_func("/model/lesson", test_lesson);
  g_test_add_func("/model/slips", test_slips);
  g_test_add_func("/model/cancel", test_cancel);
  g_test_add_func("/model/long-and-deep-on-a-worker", test_long_and_deep_on_a_worker);
  g_test_add_func("/model/bundled", test_bundled);
  return g_test_run();
}
