#include "hy-test-model.h"
#include "model/hy-bundled.h"
#include "model/hy-model-builder.h"
#include "model/hy-stored-settings.h"
#include "model/hy-typed.h"
#include "model/hy-write-back.h"
#include "solve/hy-solver.h"

#include <string.h>

/* `changes` are assignments, and options with "--" before them, with "|" between. */
static HySettings *settings_with(const HyModel *model, const char *changes) {
  HySettings *settings = hy_settings_new(model->system);
  g_auto(GStrv) parts = g_strsplit(changes, "|", -1);

  for (char **part = parts; *part; part++) {
    g_auto(GStrv) words = g_strsplit(*part, " ", 2);
    HyOption option;

    if (g_str_has_prefix(*part, "--") && hy_option_find(words[0] + 2, &option))
      g_assert_true(hy_typed_option(model, settings, option, words[1], NULL));
    else
      g_assert_true(hy_typed_assignment(model, settings, *part, NULL));
  }
  return settings;
}

static void check_same_inputs(const HySettings *settings, const HyModel *reopened) {
  g_autoptr(HySettings) untouched = hy_settings_new(reopened->system);
  g_autoptr(HyInputs) before = hy_settings_resolve(settings, NULL);
  g_autoptr(HyInputs) after = hy_settings_resolve(untouched, NULL);

  g_assert_cmpmem(before->parameters, before->n_parameters * sizeof(double), after->parameters,
                  after->n_parameters * sizeof(double));
  g_assert_cmpmem(before->x0, before->n_states * sizeof(double), after->x0, after->n_states * sizeof(double));
  /* A system keeps its own mass matrix as nodes, since it may depend on the state. */
  const GArray *mass = reopened->system->option_nodes[HY_OPTION_MASS];
  if (mass) {
    after->options.mass = g_new(double, mass->len);
    for (guint i = 0; i < mass->len; i++)
      g_assert_true(hy_graph_is_constant(reopened->system->graph, g_array_index(mass, HyNode, i),
                                         &after->options.mass[i]));
  }
  for (HyOption option = 0; option < HY_N_OPTIONS; option++) {
    g_autofree char *first = hy_options_format(&before->options, option);
    g_autofree char *second = hy_options_format(&after->options, option);
    g_assert_cmpstr(first, ==, second);
  }
}

/* Saves, and checks that the text reopens the same and that saving again changes nothing. */
static char *save(const HyModel *model, const HySettings *settings, const HyViewSetup *view) {
  char *text = hy_model_write_back(model, settings, view, NULL);
  g_autoptr(HyModel) reopened = hy_test_compile(text);
  g_autoptr(HySettings) carried = hy_settings_carry_over(settings, reopened->system);
  g_autofree char *again = hy_model_write_back(reopened, carried, view, NULL);

  check_same_inputs(settings, reopened);
  if (!hy_settings_get_option(settings, HY_OPTION_MASS, NULL))
    g_assert_cmpuint(hy_model_fingerprint(reopened), ==, hy_model_fingerprint(model));
  const HyViewSetup *saved = view ? view : model->view;
  g_assert_cmpuint(hy_view_setup_count(reopened->view), ==, hy_view_setup_count(saved));
  for (guint i = 0; i < hy_view_setup_count(saved); i++) {
    const char *key = hy_view_setup_key(saved, i);
    g_assert_cmpstr(hy_view_setup_get(reopened->view, key), ==, hy_view_setup_get(saved, key));
  }
  g_assert_cmpstr(again, ==, text);
  return text;
}

static void test_values(void) {
  static const struct {
    const char *text, *changes, *expected;
  } cases[] = {
      {"param a  = 1/4 in [0, 1]  % A\nstate x = 1;", "a=0.25|x=-3",
       "param a  = 1/4 in [0, 1]  % A\nstate x = -3;"},
      {"state q = on in {on, off}\nparam drag = false", "q=off|drag=1",
       "state q = off in {on, off}\nparam drag = true"},
      {"param k = a in {a, b}\nstate q = k in {a, b}\n", "q=2",
       "param k = a in {a, b}\nstate q = k in {a, b}\n\nset q = b\n"},
      {"param a = 1\nparam b = 2 * a\nstate x = b", "a=0.1", "param a = 0.1\nparam b = 2 * a\nstate x = b"},
      {"param a = 1\nstate x = 2 * a", "x=2", "param a = 1\nstate x = 2 * a\n\nset x = 2\n"},
      {"param mass = 2\nparam weight = 9.8 * mass\nstate x = 0\n", "weight=5",
       "param mass = 2\nparam weight = 9.8 * mass\nstate x = 0\n\nset weight = 5\n"},
      {"m = 2\nparam w = 9.8 * m\nstate x = pi/4\nset w = -Inf\n", "w=5|x=1",
       "m = 2\nparam w = 9.8 * m\nstate x = pi/4\nset w = 5\nset x = 1\n"},
      {"param a = 1\nstate x = [a; -1]\nset x(2) = 2 * a\n", "x=3,4",
       "param a = 1\nstate x = [a; -1]\nset x(2) = 2 * a\nset x = [3; 4]\n"},
      {"n = 2\nstate x = zeros(n, 1)\n", "x(1)=3", "n = 2\nstate x = zeros(n, 1)\n\nset x(1) = 3\n"},
      {"param T = 2\nstate x = 1\noption tspan = [0, 5 * T]\noption method = rk4\n",
       "--tspan 0,3|--method rk2",
       "param T = 2\nstate x = 1\noption tspan = [0, 5 * T]\noption method = 'rk2'\noption tspan = [0, 3]\n"},
      {"param A = [1 2 % top\n  pi 4]\nstate x = [A(1) 0]", "A(1,2)=-5|x(2)=1/3",
       "param A = [1 -5 % top\n  pi 4]\nstate x = [A(1) 0.3333333333333333]"},
      {"param A = eye(2)\nstate x = zeros(2, 1)", "A(2,1)=3|x(1)=Inf",
       "param A = [1, 0; 3, 1]\nstate x = [Inf; 0]"},
      {"state z = zeros(200, 1)\n", "z(7)=1", "state z = zeros(200, 1)\n\nset z(7) = 1\n"},
      {"state z = zeros(200, 1)\nset z(7) = 1 % Seven\nflow, end", "z(7)=2|z(9)=3",
       "state z = zeros(200, 1)\nset z(7) = 2 % Seven\nset z(9) = 3\nflow, end"},
      {"param a = 1\nstate z = a * [1; 2]", "z(2)=5", "param a = 1\nstate z = a * [1; 2]\n\nset z(2) = 5\n"},
      {"state a = rand\nstate b = randn(2, 1)\n", "a=0.5|b(1)=0",
       "state a = rand\nstate b = randn(2, 1)\n\nset a = 0.5\nset b(1) = 0\n"},
      {"state x = 1\noption TSPAN = [0 1] % Short\nflow, end\n", "--tspan 0,2|--method rk4|--jspan 0,inf",
       "state x = 1\noption TSPAN = [0, 2] % Short\noption jspan = [0, Inf]\noption method = 'rk4'\nflow, "
       "end\n"},
      {"state x = [1 2]\noption tspan = [0 1]; flow\nend", "--tspan 0,1|--mass [1 2; 3 4]",
       "state x = [1 2]\noption tspan = [0 1]; flow\nend\n\noption mass = [1, 2; 3, 4]\n"},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(HyModel) model = hy_test_compile(cases[i].text);
    g_autoptr(HySettings) settings = settings_with(model, cases[i].changes);
    g_autofree char *text = save(model, settings, NULL);

    g_assert_cmpstr(text, ==, cases[i].expected);
  }
}

static void test_view(void) {
  static const struct {
    const char *text, *expected;
  } cases[] = {
      {"state x = 1", "state x = 1\n\nview\n    plot = phase\n    show = x, 2*x\nend\n"},
      {"state x = 1\nview\n  plot = flows % Why\n  logy = true\nend\n",
       "state x = 1\nview\n  plot = phase % Why\n    show = x, 2*x\nend\n"},
      {"state x = 1\nview, logy = 1, plot = 'phase' end",
       "state x = 1\nview, plot = 'phase' \n    show = x, 2*x\nend"},
  };
  g_autoptr(HyViewSetup) view = hy_view_setup_new();

  hy_view_setup_set(view, "plot", "phase");
  hy_view_setup_set(view, "show", "x, 2*x");
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(HyModel) model = hy_test_compile(cases[i].text);
    g_autoptr(HySettings) settings = hy_settings_new(model->system);
    g_autofree char *text = save(model, settings, view);

    g_assert_cmpstr(text, ==, cases[i].expected);
  }
}

static void test_any_text_in_a_view(void) {
  static const char *const values[] = {"",    " a",       "50% of it", "'quoted'", "x'",
                                       "end", "a; b = 1", "(",         "1 ..."};
  g_autoptr(HyModel) model = hy_test_compile("state x = 1");
  g_autoptr(HySettings) settings = hy_settings_new(model->system);
  g_autoptr(HyViewSetup) view = hy_view_setup_new();

  for (gsize i = 0; i < G_N_ELEMENTS(values); i++) {
    hy_view_setup_set(view, "step", values[i]);
    g_free(save(model, settings, view));
  }
}

static HyArc *solve(const HySettings *settings) {
  g_autoptr(HySolver) solver = hy_solver_new(hy_settings_system(settings));
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);

  return hy_solver_run(solver, inputs, NULL, NULL);
}

static void check_same_arc(const HyModel *model, HySettings *settings) {
  g_assert_true(hy_typed_option(model, settings, HY_OPTION_JSPAN, "0,10", NULL));

  g_autofree char *text = save(model, settings, NULL);
  g_autoptr(HyModel) reopened = hy_test_compile(text);
  g_autoptr(HySettings) untouched = hy_settings_new(reopened->system);
  g_autoptr(HyArc) before = solve(settings);
  g_autoptr(HyArc) after = solve(untouched);

  g_assert_cmpmem(before->rows, before->n_rows * before->stride * sizeof(double), after->rows,
                  after->n_rows * after->stride * sizeof(double));
}

static void test_random_draws_stay_the_same(void) {
  g_autoptr(HyModel) model = hy_test_compile("state a = rand\nstate b = [randn; 1]\nstate c = rand\n"
                                             "jump, a+ = a + c * rand, end");
  g_autoptr(HySettings) settings = settings_with(model, "a=0.5|b=2,3|--seed 4");

  check_same_arc(model, settings);
}

static void change_some(HySettings *settings, HySlotKind kind, const HyVariables *variables,
                        const double *values, GRand *random) {
  for (guint i = 0; i < variables->variables->len; i++) {
    const HyVariable *variable = variables->variables->pdata[i];
    for (guint slot = variable->first_slot; slot < variable->first_slot + variable->rows * variable->columns;
         slot++)
      if (g_rand_boolean(random))
        hy_settings_set(settings, kind, slot,
                        variable->value_names ? g_strv_length(variable->value_names)
                                              : values[slot] * g_rand_double_range(random, 0.9, 1));
  }
}

static void test_bundled_models_bit_for_bit(void) {
  g_autoptr(GPtrArray) list = hy_bundled_list();
  g_autoptr(GRand) random = g_rand_new_with_seed(1);

  for (guint i = 0; i < list->len; i++) {
    g_autoptr(HySource) source = hy_bundled_source(((HyBundledModel *)list->pdata[i])->name);
    g_autoptr(HyModel) model = hy_test_compile(hy_source_text(source));
    g_autoptr(HySettings) settings = hy_settings_new(model->system);
    g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);

    change_some(settings, HY_SLOT_PARAMETER, &model->system->parameters, inputs->parameters, random);
    change_some(settings, HY_SLOT_INITIAL_STATE, &model->system->states, inputs->x0, random);
    check_same_arc(model, settings);
  }
}

/* What the front end for scripts would make of one with a gain, a state and a value that it lacks. */
static HyModel *script_model(const char *referrer_text, HyDiagnostic **problem) {
  g_autoptr(HyModel) model = hy_model_new(NULL);
  g_autoptr(HySource) source = hy_source_new("saved.hyarc", referrer_text ? referrer_text : "", -1);
  g_autoptr(HyTree) referrer = referrer_text ? hy_parse_model(source, NULL) : NULL;

  model->title = g_strdup("Paper");
  model->matlab_path = g_strdup("/home/ann's/paper/run.m");
  model->call = 2;
  hy_variables_add(&model->system->parameters, "gain", 1, 1, (HyNode[]){HY_NODE_ONE});
  hy_variables_add(&model->system->states, "x", 2, 1, (HyNode[]){HY_NODE_ONE, HY_NODE_ZERO});
  g_ptr_array_add(model->missing, hy_missing_value_new("K", NULL, "1, 2"));
  return hy_model_finish(model, referrer, &(HyFinishing){0}, problem) ? g_steal_pointer(&model) : NULL;
}

static void test_file_that_refers_to_a_script(void) {
  g_autoptr(HyModel) model = script_model(NULL, NULL);
  g_autoptr(HySettings) settings = settings_with(model, "gain=3|x(2)=4|--seed 7");
  g_autofree char *text = hy_model_write_back(model, settings, NULL, "/home/class/saved.hyarc");

  g_assert_cmpstr(text, ==,
                  "% Paper\n\nuse '../ann''s/paper/run.m' call 2\nset K = [1, 2]\n\n"
                  "set gain = 3\nset x(2) = 4\noption seed = 7\n");

  g_autoptr(HyModel) reopened = script_model(text, NULL);
  g_autoptr(HyReference) reference = hy_reference_read(reopened->tree, "/home/class/saved.hyarc");
  check_same_inputs(settings, reopened);
  g_assert_cmpstr(reference->path, ==, "/home/ann's/paper/run.m");
  g_assert_cmpuint(reference->call, ==, 2);
  g_assert_cmpstrv(reference->values, ((const char *[]){"K=[1, 2]", "gain=3", NULL}));

  g_autoptr(HySettings) untouched = hy_settings_new(reopened->system);
  g_autofree char *again = hy_model_write_back(reopened, untouched, NULL, "/home/class/saved.hyarc");
  g_autofree char *moved = hy_model_write_back(reopened, untouched, NULL, "/home/ann's/paper/saved.hyarc");
  g_assert_cmpstr(again, ==, text);
  hy_assert_matches(moved, "\nuse 'run.m' call 2\n");

  g_autoptr(HyDiagnostic) problem = NULL;
  g_assert_null(script_model("use 'run.m'\nstate y = 1", &problem));
  hy_assert_matches(problem->message, "change it there");
}

static void test_slider_on_a_supplied_value(void) {
  g_autoptr(HyModel) model = script_model(NULL, NULL);
  g_ptr_array_add(model->missing, hy_missing_value_new("gain", NULL, "1"));
  g_autoptr(HySettings) settings = settings_with(model, "gain=3");
  g_autofree char *text = hy_model_write_back(model, settings, NULL, NULL);

  hy_assert_matches(text, "\nset K = \\[1, 2\\]\n\nset gain = 3\n$");
}

static void test_an_edit_wins_over_its_slider(void) {
  g_autoptr(HyModel) before = hy_test_compile("param a = 1\nparam b = 1\nstate x = a\noption tspan = [0 1]");
  g_autoptr(HyModel) after = hy_test_compile("param b = 1\nparam a = 2\nstate x = a\noption tspan = [0 2]");
  g_autoptr(HySettings) settings = settings_with(before, "a=5|b=6|x=7|--tspan 0,8|--seed 9");
  g_autoptr(HySettings) carried = hy_model_carry_over(before, settings, after);
  g_autoptr(HyInputs) inputs = hy_settings_resolve(carried, NULL);

  g_assert_true(inputs->parameters[0] == 6 && inputs->parameters[1] == 2 && inputs->x0[0] == 7);
  g_assert_true(inputs->options.tspan[1] == 2 && inputs->options.seed == 9);
}

static double carried_q(const char *old_text, const char *assignment, const char *new_text) {
  g_autoptr(HyModel) before = hy_test_compile(old_text);
  g_autoptr(HyModel) after = hy_test_compile(new_text);
  g_autoptr(HySettings) settings = settings_with(before, assignment);
  g_autoptr(HySettings) carried = hy_model_carry_over(before, settings, after);
  g_autoptr(HyInputs) inputs = hy_settings_resolve(carried, NULL);

  g_assert_nonnull(inputs);
  return inputs->x0[0];
}

static void test_a_choice_keeps_its_name(void) {
  const char *three = "state q = a in {a, b, c}";

  g_assert_cmpfloat(carried_q(three, "q=2", "state q = a in {a, new, b, c}"), ==, 3);
  g_assert_cmpfloat(carried_q(three, "q=3", "state q = a in {c, b, a}"), ==, 1);
  g_assert_cmpfloat(carried_q(three, "q=2", "state q = a in {a, c}"), ==, 1);
  g_assert_cmpfloat(carried_q(three, "q=3", "state q = b in {b, a, c}"), ==, 1);
  g_assert_cmpfloat(carried_q("state q = 1", "q=0", three), ==, 1);
  g_assert_cmpfloat(carried_q("state q = 1", "q=2", three), ==, 2);
  g_assert_cmpfloat(carried_q("param p = 1\nstate q = p", "p=0.5", "param p = true\nstate q = p"), ==, 1);
}

static void test_fingerprint(void) {
  static const char *const flows[] = {"a - x", "x - a", "a + x", "a * x", "2 * x", "3 * x", "sin(x)", "t"};
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS(flows); i++) {
    g_autofree char *text = g_strdup_printf("param a = 1\nstate x = 0\nflow\nx' = %s\nend", flows[i]);
    g_autoptr(HyModel) model = hy_test_compile(text);
    g_assert_true(g_hash_table_add(seen, GSIZE_TO_POINTER(hy_model_fingerprint(model))));
  }
}

static void test_a_saved_random_value_is_no_longer_set(void) {
  g_autoptr(HyModel) model = hy_test_compile("state a = rand");
  g_autoptr(HySettings) settings = settings_with(model, "a=0.5");
  g_autofree char *text = save(model, settings, NULL);
  g_autoptr(HyModel) saved = hy_test_compile(text);
  g_autoptr(HySettings) carried = hy_model_carry_over(model, settings, saved);

  g_assert_false(hy_settings_is_set(carried, HY_SLOT_INITIAL_STATE, 0));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/write-back/values", test_values);
  g_test_add_func("/write-back/view", test_view);
  g_test_add_func("/write-back/any-text-in-a-view", test_any_text_in_a_view);
  g_test_add_func("/write-back/random-draws-stay-the-same", test_random_draws_stay_the_same);
  g_test_add_func("/write-back/bundled-models-bit-for-bit", test_bundled_models_bit_for_bit);
  g_test_add_func("/write-back/file-that-refers-to-a-script", test_file_that_refers_to_a_script);
  g_test_add_func("/write-back/slider-on-a-supplied-value", test_slider_on_a_supplied_value);
  g_test_add_func("/write-back/an-edit-wins-over-its-slider", test_an_edit_wins_over_its_slider);
  g_test_add_func("/write-back/a-choice-keeps-its-name", test_a_choice_keeps_its_name);
  g_test_add_func("/write-back/fingerprint", test_fingerprint);
  g_test_add_func("/write-back/a-saved-random-value-is-no-longer-set",
                  test_a_saved_random_value_is_no_longer_set);
  return g_test_run();
}
