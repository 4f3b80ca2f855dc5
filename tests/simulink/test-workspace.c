/* Which variables a diagram sees. The ball first lands at t = sqrt(2 x0(1) / gamma), which is 1 as set up. */
#include "hy-test-diagram.h"
#include "model/hy-typed.h"
#include "model/hy-write-back.h"

static double landing(const char *path, const HyOpenOptions *options) {
  g_autoptr(HyModel) model = hy_test_open(path, options);
  g_autoptr(HyArc) arc = hy_test_solve(model, NULL);
  return hy_test_jump_time(arc, 0);
}

static HyScratch *new_folder(const char *diagram) {
  HyScratch *scratch = hy_scratch_new();
  hy_test_write_diagram(scratch, diagram, HY_FORMAT_SLX);
  return scratch;
}

static void test_workspace_at_the_call(void) {
  g_autoptr(HyScratch) scratch = new_folder(BALL);
  hy_scratch_write(scratch, "f.m", "function y = f(x)\ny = [0; 0];\n");
  const char *script =
      hy_scratch_write(scratch, "main.m",
                       BALL_SET_UP "open_system('model');\nsim('model')\ngamma = 1; sim model.slx\n"
                                   "x0 = x(end, :); out = sim('model');\ngamma = 9;\n");
  hy_assert_close(landing(script, NULL), 1, 1e-9);
  hy_assert_close(landing(script, &(HyOpenOptions){.call = 2}), 2, 1e-9);
  hy_assert_text_matches(hy_test_refusal(script, &(HyOpenOptions){.call = 3}, NULL), "earlier solver call");
  g_auto(HyOpenReport) report = {0};
  g_autoptr(HyModel) model = hy_open_model(script, NULL, &report, NULL);
  g_assert_cmpuint(model->solver_calls->len, ==, 3);
  g_assert_true(g_ptr_array_find_with_equal_func(report.files, hy_scratch_path(scratch, "model.slx"),
                                                 g_str_equal, NULL));
  g_assert_true(hy_would_replace_input(hy_scratch_path(scratch, "model.slx"), NULL));
}

static void test_loop_over_an_earlier_solution(void) {
  g_autoptr(HyScratch) scratch = new_folder(BALL);
  const char *script = hy_scratch_write(
      scratch, "main.m",
      BALL_SET_UP "sim('model'); k = 1;\n"
                  "while 1\n  if x(k, 1) < 1, break, end\n  if x(k, 2) > 0, break, end\n  k = k + 1;\nend\n"
                  "gamma = 1; sim('model');\ngamma = k; sim('model');\n");
  hy_assert_close(landing(script, &(HyOpenOptions){.call = 2}), 2, 1e-9);
  hy_assert_text_matches(hy_test_refusal(script, &(HyOpenOptions){.call = 3}, NULL), "earlier solver call");
}

static void test_diagram_without_hybrid_block(void) {
  g_autoptr(HyScratch) scratch = new_folder(BALL);
  g_autofree char *plain =
      hy_test_diagram_text(SOLVER "ToWorkspace # log # # VariableName=P\n", HY_FORMAT_MDL);
  hy_scratch_write(scratch, "plain.mdl", plain);
  const char *script = hy_scratch_write(
      scratch, "main.m", BALL_SET_UP "P = 1; sim('plain'); sim('model'); gamma = P; sim('model');");
  hy_assert_close(landing(script, NULL), 1, 1e-9);
  hy_assert_text_matches(hy_test_refusal(script, &(HyOpenOptions){.call = 2}, NULL),
                         "no hybrid block.*--set P=");
  hy_scratch_write(scratch, "main.m", BALL_SET_UP "sim('plain');");
  hy_assert_text_matches(hy_test_refusal(script, NULL, NULL), "(?s)no call of.*no hybrid block");
}

static void test_sim_in_a_function(void) {
  g_autoptr(HyScratch) scratch = new_folder(BALL);
  const char *script = hy_scratch_write(scratch, "main.m", BALL_SET_UP "go();\n");
  hy_scratch_write(scratch, "go.m",
                   "function go()\n" BALL_SET_UP "gamma = 1;\nsim('model');\n"
                   "sim('model', [], simset('SrcWorkspace', 'current'));\n");
  hy_assert_close(landing(script, NULL), 1, 1e-9);
  hy_assert_close(landing(script, &(HyOpenOptions){.call = 2}), 2, 1e-9);
}

static void test_between_calls(void) {
  g_autoptr(HyScratch) scratch = new_folder(BALL "Model # # # StopFcn=gamma = 16;\n");
  const char *script =
      hy_scratch_write(scratch, "main.m",
                       "function main\nevalin('base', 'init'); assignin('base', 'gamma', 1);\n"
                       "a = get_param('model', 'StopTime'); sim('model'); sim('model');\n");
  hy_scratch_write(scratch, "init.m", BALL_SET_UP);
  hy_assert_close(landing(script, NULL), 2, 1e-9);
  hy_assert_text_matches(hy_test_refusal(script, &(HyOpenOptions){.call = 2}, NULL), "StopFcn");
}

static void test_diagram_in_a_package(void) {
  static const char *const calls[] = {"sim('toys.ball')", "sim(which('toys.ball'))"};
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autofree char *diagram = hy_test_diagram_text(BALL, HY_FORMAT_MDL);
  hy_scratch_write(scratch, "+toys/ball.mdl", diagram);
  hy_scratch_write(scratch, "+toys/prepare.m", BALL_SET_UP);
  for (gsize i = 0; i < G_N_ELEMENTS(calls); i++) {
    g_autofree char *text = g_strconcat("toys.prepare\n", calls[i], NULL);
    hy_assert_close(landing(hy_scratch_write(scratch, "main.m", text), NULL), 1, 1e-9);
  }
}

static void test_arguments(void) {
  static const char *const calls[] = {"sim('model', 0.5)", "sim('model', [1 1.5])",
                                      "sim('model', 'StopTime', 'T / 20', 'SaveOutput', 'on')"};
  g_autoptr(HyScratch) scratch = new_folder(BALL);
  for (gsize i = 0; i < G_N_ELEMENTS(calls); i++) {
    g_autofree char *text = g_strconcat(BALL_SET_UP, calls[i], NULL);
    g_autoptr(HyModel) model = hy_test_open(hy_scratch_write(scratch, "main.m", text), NULL);
    g_autoptr(HyArc) arc = hy_test_solve(model, NULL);
    hy_assert_close(hy_test_last(arc, 0), 1.5, 1e-9);
  }
}

static void test_refused_calls(void) {
  static const char *const calls[][2] = {
      {"sim('absent')", "main.m:3:1: .*“absent” was not found"},
      {"sim(nameless); sim('model')", "nameless"},
      {"sim('model', 'LoadInitialState', 'on')", "LoadInitialState"},
      {"sim('model', 1, [], [0 1])", "argument 4"},
      {"set_param('model/g', 'MATLABFcn', 'u');\nsim('model')", "main.m:3:1: .*set_param"},
      {"w = get_param('model', 'ModelWorkspace'); w.assignin('gamma', 1); sim('model')",
       "“get_param” gives a handle"},
      {"h = getSimulinkBlockHandle('model/g'); set(h, 'MATLABFcn', 'u'); sim('model')", "gives a handle"},
      {"sim(Simulink.SimulationInput('model'))", "“Simulink.SimulationInput” changes"},
      {"clear lambda; sim('model')", "model.slx/g:1:.*--set lambda="},
  };
  g_autoptr(HyScratch) scratch = new_folder(BALL);
  for (gsize i = 0; i < G_N_ELEMENTS(calls); i++) {
    g_autofree char *text = g_strconcat(BALL_SET_UP, calls[i][0], NULL);
    hy_assert_text_matches(hy_test_refusal(hy_scratch_write(scratch, "main.m", text), NULL, NULL),
                           calls[i][1]);
  }
}

static void test_choice_of_script(void) {
  g_autoptr(HyScratch) scratch = new_folder(BALL "SubSystem # Initialize # # OpenFcn=prepare\n}\n");
  const char *diagram = hy_scratch_path(scratch, "model.slx");
  hy_assert_text_matches(hy_test_refusal(diagram, NULL, NULL), "--set x0=");
  const char *const values[] = {"x0=[8;0]", "gamma=1", "lambda=0", "T=9", "J=1", "rule=1", NULL};
  hy_assert_close(landing(diagram, &(HyOpenOptions){.values = values}), 4, 1e-9);
  hy_scratch_write(scratch, "run.m",
                   BALL_SET_UP "[t, j, x] = HyEQsolver(@(x) 1, @(x) 0, @(x) 1, @(x) 0, 0, 1, 1);");
  hy_scratch_write(scratch, "init_other.m", BALL_SET_UP "gamma = 100; sim('other')");
  hy_assert_close(landing(diagram, NULL), 1, 1e-9);
  hy_scratch_write(scratch, "init.m", BALL_SET_UP "gamma = 1;");
  hy_assert_close(landing(diagram, NULL), 2, 1e-9);
  hy_scratch_write(scratch, "prepare.m", BALL_SET_UP "gamma = 16;");
  hy_assert_close(landing(diagram, NULL), 0.5, 1e-9);
  hy_scratch_write(scratch, "first.m", "prepare\ngamma = 0.25;\nsim('model');\ngamma = 1;");
  hy_assert_close(landing(diagram, NULL), 4, 1e-9);
  hy_scratch_write(scratch, "second.m", "prepare, sim('model');");
  hy_assert_text_matches(hy_test_refusal(diagram, NULL, NULL), "several scripts.*first.m, second.m");
}

static void test_other_ways_in(void) {
  g_autoptr(HyScratch) scratch = new_folder(BALL);
  hy_assert_close(landing(hy_scratch_write(scratch, "init.m", BALL_SET_UP), NULL), 1, 1e-9);
  hy_assert_close(landing(hy_scratch_path(scratch, ""), NULL), 1, 1e-9);
  hy_assert_close(landing(hy_scratch_write(scratch, "a.hyarc", "use 'model.slx'\nset gamma = 1\n"), NULL), 2,
                  1e-9);
}

/* `warning` is NULL for none. */
static void check_folder(HyScratch *scratch, double time, const char *warning) {
  g_autoptr(HyModel) model = hy_test_open(hy_scratch_path(scratch, ""), NULL);
  g_autoptr(HyArc) arc = hy_test_solve(model, NULL);
  hy_assert_close(hy_test_jump_time(arc, 0), time, 1e-9);
  g_assert_cmpuint(model->warnings->len, ==, warning != NULL);
  if (warning != NULL)
    hy_assert_text_matches(hy_diagnostic_format(model->warnings->pdata[0]), warning);
}

static void test_files_beside_a_diagram(void) {
  g_autoptr(HyScratch) scratch = new_folder(BALL);
  hy_scratch_write(scratch, "initialize.m", BALL_SET_UP "parameters.gamma = 4;");
  hy_scratch_write(scratch, "f.m", "function y = f(x, p)\ny = [x(2); -p.gamma];\n");
  hy_scratch_write(scratch, "g.m", "function y = g(x, ~)\ny = [0; -0.5 * x(2)];\n");
  hy_scratch_write(scratch, "C.m", "function y = C(x, ~)\ny = x(1) >= 0;\n");
  hy_scratch_write(scratch, "D.m", "function y = D(x, ~)\ny = x(1) <= 0 && ~(x(2) > 0);\n");
  check_folder(scratch, 1, NULL);
  hy_scratch_write(scratch, "initialize.m", BALL_SET_UP "parameters.gamma = 1;");
  check_folder(scratch, 1, "model.slx is solved");
  g_autofree char *plain = hy_test_diagram_text(SOLVER "Clock # t\n", HY_FORMAT_MDL);
  hy_scratch_write(scratch, "plain.mdl", plain);
  check_folder(scratch, 2, "D.m are solved.*model.slx");
  hy_scratch_write(scratch, "model.slx", "PK");
  check_folder(scratch, 2, "(?s)D.m are solved.*model.slx.*damaged");
}

/* The second Gain of that name keeps its setting when the first is gone. */
static void test_saved_settings(void) {
#define SCALED(name) "SubSystem # " name "\nClock # t\nGain # k # t # Gain=2\nOutport # y # k\n}\n"
#define SUM SOLVER HYBRID("H", "sum,yes,H:4,-", "0") "Constant # yes\n"
  g_autoptr(HyScratch) scratch = new_folder(SUM SCALED("a") SCALED("b") "Sum # sum # a,b\n");
  hy_scratch_write(scratch, "init.m", "T = 2; J = 1; rule = 1;");
  g_autoptr(HyModel) model = hy_test_open(hy_scratch_path(scratch, "model.slx"), NULL);
  g_autoptr(HySettings) settings = hy_settings_new(model->system);
  g_assert_true(hy_typed_assignment(model, settings, "k_2=5", NULL));
  g_autofree char *text = hy_model_write_back(model, settings, NULL, hy_scratch_path(scratch, "a.hyarc"));
  const char *saved = hy_scratch_write(scratch, "a.hyarc", text);
  g_autoptr(HyModel) same = hy_test_open(saved, NULL);
  g_autoptr(HyArc) both = hy_test_solve(same, NULL);
  hy_assert_close(hy_test_last(both, 0), 14, 1e-9);
  hy_test_write_diagram(scratch, SUM SCALED("b") "Sum # sum # b\n", HY_FORMAT_SLX);
  g_autoptr(HyModel) edited = hy_test_open(saved, NULL);
  g_autoptr(HyArc) one = hy_test_solve(edited, NULL);
  hy_assert_close(hy_test_last(one, 0), 10, 1e-9);
}

static void test_callbacks(void) {
  static const char *const harmless[] = {"Model # # # InitFcn=disp('go'); init; # StopFcn=gamma = 1;\n",
                                         "Model # # # PreLoadFcn=old = cd('/nowhere');¶init;¶cd(old);\n",
                                         "Model # # # InitFcn=mkdir('made')\n",
                                         "SubSystem # Initialize # # OpenFcn=gamma = 1;\n}\n"};
  static const char *const refused[][2] = {
      {"Model # # # InitFcn=gamma = 1;\n", "InitFcn"},
      {"Model # # # InitFcn=set_param('model/g', 'MATLABFcn', 'u')\n", "InitFcn"},
      {"Model # # # PostLoadFcn=load gains\n", "PostLoadFcn"},
      {"Scope # s # # InitFcn=other\n", "InitFcn of “s”"},
      {"Model # # # WSSourceFileName=a.mat\n", "model workspace"},
      {"Solver # # # LoadInitialState=on\n", "LoadInitialState"}};
  for (gsize i = 0; i < G_N_ELEMENTS(harmless); i++) {
    g_autofree char *diagram = g_strconcat(BALL, harmless[i], NULL);
    g_autoptr(HyScratch) scratch = new_folder(diagram);
    hy_scratch_write(scratch, "init.m", BALL_SET_UP);
    hy_assert_close(landing(hy_scratch_path(scratch, "model.slx"), NULL), 1, 1e-9);
    g_assert_cmpuint(hy_scratch_count(scratch), ==, 2);
  }
  for (gsize i = 0; i < G_N_ELEMENTS(refused); i++) {
    g_autofree char *diagram = g_strconcat(BALL, refused[i][0], NULL);
    hy_assert_text_matches(hy_test_diagram_refusal(diagram, BALL_SET_UP), refused[i][1]);
  }
}

static void test_numbers_in_blocks(void) {
  g_autoptr(HyModel) model = hy_test_open_diagram(
      SOLVER HYBRID("H", "loop gain,yes,H:4,-",
                    "0") "Constant # yes\nStep # u # # After=3\nGain # loop gain # u # Gain=2\n"
                         "Solver # # # StartTime=0 # MaxStep=h\n",
      "T = 2; J = 1; rule = 1;");
  const HyVariable *gain = hy_variables_find(&model->system->parameters, "loop_gain");
  g_assert_cmpstr(gain->label, ==, "loop gain: Gain");
  g_autoptr(HyArc) arc = hy_test_solve(model, "u_After=5");
  hy_assert_close(hy_test_last(arc, 0), 10, 1e-9);
}

static void test_plots_of_the_script(void) {
  g_autoptr(HyModel) model = hy_test_open_diagram(
      BALL "ToWorkspace # time # H:2 # VariableName=t\nToWorkspace # count # H:3 # VariableName=j\n",
      BALL_SET_UP "sim('model');\nplot(t, x(:, 2)); ylabel('speed');\n"
                  "figure; plotHybridArc(t, j, x(:, 1)); ylabel('t'); zlabel('height');\n");
  const HyVariable *x = hy_variables_find(&model->system->states, "x");
  g_assert_cmpstr(x->element_labels[0], ==, "height");
  g_assert_cmpstr(x->element_labels[1], ==, "speed");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/simulink/workspace-at-the-call", test_workspace_at_the_call);
  g_test_add_func("/simulink/loop-over-an-earlier-solution", test_loop_over_an_earlier_solution);
  g_test_add_func("/simulink/diagram-without-hybrid-block", test_diagram_without_hybrid_block);
  g_test_add_func("/simulink/sim-in-a-function", test_sim_in_a_function);
  g_test_add_func("/simulink/between-calls", test_between_calls);
  g_test_add_func("/simulink/diagram-in-a-package", test_diagram_in_a_package);
  g_test_add_func("/simulink/arguments", test_arguments);
  g_test_add_func("/simulink/refused-calls", test_refused_calls);
  g_test_add_func("/simulink/choice-of-script", test_choice_of_script);
  g_test_add_func("/simulink/other-ways-in", test_other_ways_in);
  g_test_add_func("/simulink/files-beside-a-diagram", test_files_beside_a_diagram);
  g_test_add_func("/simulink/saved-settings", test_saved_settings);
  g_test_add_func("/simulink/callbacks", test_callbacks);
  g_test_add_func("/simulink/numbers-in-blocks", test_numbers_in_blocks);
  g_test_add_func("/simulink/plots-of-the-script", test_plots_of_the_script);
  return g_test_run();
}
