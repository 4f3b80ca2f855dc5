/* What the HyEQ Toolbox means by a script, down to its defaults. */
#include "hy-solving.h"
#include "hy-test-hyeq.h"

#include "model/hy-assertions.h"

#define TIMER "@(x) 1, @(x) 0, @(x) x <= 1, @(x) x >= 1"
#define PART "HybridSubsystemBuilder().f(@(x) 1).C(@(x) 1)"
#define TWO_PARTS(second) "a = " PART ".build(); b = " second ".build(); sys = CompositeHybridSystem(a, b);\n"
#define SOLVE_TWO "sys.solve({0, 0}, [0 2.5], [0 9]);\n"
/* x(1) is a timer of period 1. g may change x(2). */
#define WITH_G(body)                                                                                         \
  "HyEQsolver(@(x) [1; 0], @g, @(x) 1, @(x) x(1) >= 1, [0; 0], [0 3.5], [0 9]);\n"                           \
  "function y = g(x)\n" body "\ny = [0; v];\nend\n"

typedef struct {
  const char *name, *script;
  double t, j;
  guint column;
  double last;
} Ending;

static const Ending endings[] = {
    {"one-state-by-default",
     "sys = CompositeHybridSystem(" PART ".D(@(x) x >= 1).build());\nsys.solve({0}, [0 2.5], [0 9]);\n", 2.5,
     2, 0, 0.5},
    {"default-output",
     "a = HybridSubsystemBuilder().stateDim(2).outputDim(1).f(@(x) [0; 0]).C(@(x) 1).build();\n"
     "b = " PART ".inputDim(1).f(@(x, u) u).build(); sys = CompositeHybridSystem(a, b);\n"
     "sys.setInput(b, @(y) norm(y)); sys.solve({[3; 4], 0}, [0 1], [0 9]);\n",
     1, 0, 2, 3},
    {"default-spans", "HybridSystem(@(x) 4, @(x) 0, @(x) 1, @(x) x >= 1).solve(0);\n", 2.5, 10, 0, 0},
    {"endless-time", "HyEQsolver(" TIMER ", 0, [0 Inf], [0 30]);\n", 30, 30, 0, 0},
    {"backward-span", "HyEQsolver(" TIMER ", 0.5, [3 1], [0 30]);\n", 3, 0, 0, 0.5},
    {"horizons", "hybridsolver(" TIMER ", 0, 2.5, 10, 1);\n", 2.5, 2, 0, 0.5},
    {"merged-options",
     "o = odeset(odeset('MaxStep', 0.25, 'RelTol', 0.5), odeset('rel', 0.125));\n"
     "k = o.MaxStep + odeget(o, 'reltol') + odeget(o, 'AbsTol', 2) + isempty(o.Refine);\n"
     "HyEQsolver(@(x) k, @(x) 0, @(x) 1, @(x) 0, 0, [0 1], [0 1]);\n",
     1, 0, 0, 3.375},
    {"defaults-of-a-config",
     "c = HybridSolverConfig(); k = strcmp(c.ode_solver, 'ode45') + 2 * (c.hybrid_priority == "
     "hybrid.Priority.JUMP);\n"
     "k = k + 4 * (c.priority('FLOW').hybrid_priority == hybrid.Priority.FLOW);\n"
     "HyEQsolver(@(x) k, @(x) 0, @(x) 1, @(x) 0, 0, [0 1], [0 1]);\n",
     1, 0, 0, 7},
    {"caught-assertion",
     "sys = HybridSystem(" TIMER
     "); x0 = 0;\ntry, sys.assertInC(0); sys.assertInD(0); x0 = 0.25; catch, x0 = 0.5; end\n"
     "sys.solve(x0, [0 0.25], [0 9]);\n",
     0.25, 0, 0, 0.75},
    {"switch",
     "import hybrid.subsystems.SwitchSubsystem\ns = SwitchSubsystem(1); b = " PART
     ".inputDim(1).f(@(x, u) u).build();\n"
     "sys = CompositeHybridSystem(s, b); sys.setInput(b, @(y) y);\n"
     "sys.setInput(s, @(~, ~, t) s.wrapInput(1, 10, t >= 2, t >= 1 && t < 1.5));\n" SOLVE_TWO,
     2.5, 2, 1, 11.5},
    {"converted-system",
     "part = hybrid.convertToSubsystem(HybridSystemBuilder().stateDimension(1).f(@(x, t) t).C(@(x) "
     "1).build());\n"
     "CompositeHybridSystem(part).solve({0}, [0 2], [0 1]);\n",
     2, 0, 0, 2},
    {"example-ball", "hybrid.examples.BouncingBall().solve([4.9; 0], [0 5], [0 1]);\n", 1, 1, 1, 8.82},
    {"example-ball-with-input",
     "import hybrid.examples.*\nsys = CompositeHybridSystem(BouncingBallSubsystem()); sys.setInput(1, @() "
     "1);\n"
     "sys.solve({[4.9; 0]}, [0 5], [0 1]);\n",
     1, 1, 1, 9.82},
    {"scratch-in-a-branch",
     "HyEQsolver(@(x) [1; 0], @(x) [x(1); 1], @(x) 1, @D, [0; 0], [0 2], [0 5]);\nfunction d = D(x)\nglobal "
     "V\n"
     "if x(2) == 0, V = x(1)^2; end\nd = x(2) == 0 && V >= 1;\nend\n",
     2, 1, 1, 1},
    {"scratch-by-element",
     "HyEQsolver(@f, @(x) 0, @(x) 1, @(x) 0, 0, [0 2], [0 5]);\nfunction d = f(x, t)\nglobal a\n"
     "a(1) = t; a(2) = 1; d = sum(a);\nend\n",
     2, 0, 0, 4},
    {"constant-is-set-again",
     "global a; a = 3;\nHyEQsolver(@f, @(x) 0, @(x) 1, @(x) 0, 0, [0 2], [0 5]);\nfunction d = f(x)\nglobal "
     "a\n"
     "d = a; a = 3;\nend\n",
     2, 0, 0, 6},
    {"priority-by-number",
     "c = HybridSolverConfig().priority(hybrid.Priority(2));\n"
     "HybridSystem(@(x) 1, @(x) 0, @(x) x <= 2, @(x) x >= 1).solve(0, [0 1.5], [0 9], c);\n",
     1.5, 0, 0, 1.5},
    {"persistent-counter", WITH_G("persistent n\nif isempty(n), n = 10; end\nn = n + 1; v = n;"), 3.5, 3, 1,
     13},
    {"grown-global", WITH_G("global a\nv = x(2) + numel(a) + sum(a); a(3) = 5; a = a';"), 3.5, 3, 1, 16},
};

static void test_ending(gconstpointer data) {
  const Ending *ending = data;
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyModel) model = hy_test_open(hy_scratch_write(scratch, "main.m", ending->script), NULL);
  g_autoptr(HyArc) arc = hy_test_solve_model(model, "");
  g_assert_cmpfloat_with_epsilon(hy_test_final_time(arc), ending->t, 1e-9);
  g_assert_cmpfloat(hy_arc_j(arc, arc->n_rows - 1), ==, ending->j);
  g_assert_cmpfloat_with_epsilon(hy_test_final(arc, ending->column), ending->last, 1e-9);
}

static void test_refusals(void) {
  static const char *const scripts[][2] = {
      {TWO_PARTS(PART) "sys.solve({[5; 6], []}, [0 1], [0 9]);\n", "main.m:2:.*initial state of subsystem 1"},
      {TWO_PARTS(PART) "sys.solve({0}, [0 1], [0 9]);\n", "main.m:2:.*list of initial states"},
      {TWO_PARTS(PART ".stateDim(2)") "sys.solve({0, [0; 0]}, [0 1], [0 9]);\n", "flowMap in subsystem 2"},
      {TWO_PARTS(PART ".inputDim(2)") "sys.setInput(b, @(y) y);\n" SOLVE_TWO, "input of subsystem 2"},
      {"a = " PART ".build(); sys = CompositeHybridSystem(a, a);\nsys.setInput(a, @() []);\n" SOLVE_TWO,
       "main.m:2:.*several subsystems"},
      {TWO_PARTS(PART ".inputDim(1)") "sys.setInput(b, @(y, z, t, j, more) y);\n" SOLVE_TWO,
       "main.m:2:.*takes 5 arguments"},
      {"sys = CompositeHybridSystem(HybridSystem(" TIMER "));\n" SOLVE_TWO, "must be a HybridSubsystem"},
      {"HybridSystemBuilder().stateDimension(2).build().solve(0);\n", "the initial state has the length 1"},
      {"HyEQsolver(" TIMER ", 0, [0 1], [-1 1]);\n", "jspan takes"},
  };
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  for (gsize i = 0; i < G_N_ELEMENTS(scripts); i++)
    hy_assert_text_matches(hy_test_refusal(hy_scratch_write(scratch, "main.m", scripts[i][0]), NULL, NULL),
                           scripts[i][1]);
}

/* Each script leaves a rate in k. After a "!" stands a pattern for its refusal. */
static void test_set_ups(void) {
  static const char *const scripts[][2] = {
      {"k = size(Tank().levels) * [10; 1];", "1: 31"},
      {"k = sum(sum(Tank().leaks));", "1: 8"},
      {"a = Tank; a.levels = [1 2 3]; k = [1 1 2] * a.levels;", "1: 9"},
      {"a = Tank; a.log(end + 1) = 1; a.log(end + 1) = 2; k = size(a.log, 1);", "1: 2"},
      {"a = Tank; a.pumps = 2.6; a.is_open = 5; k = double(a.pumps) + a.is_open;", "1: 4"},
      {"a = Tank; a.levels = [1 2]; k = a.levels(1);", "!“levels” is declared with a size"},
      {"k = rows([1 2 3], 'w', 5);\nfunction n = rows(v, o)\narguments\nv (:, 1)\no.w (1, 2) double\nend\n"
       "n = size(v, 1) + sum(o.w);\nend",
       "1: 13"},
      {"a = Tank; fill(a, 7); disp(a); k = a.levels(3);", "1: 7"},
      {"a = Tank; set(a, 'pumps', 2); k = a.pumps;", "!“set” is not supported"},
      {"a = Tank; retune(a); k = a.pumps;", "!“retune”.*--set pumps="},
      {"global k\nk = 1; setup(2);", "!prepare.m:2:8: .*function “setup”.*global.*--set k="},
      {"global k\nk = 1;\nsetup fast", "!“setup”"},
      {"global k\nk = 1; tools.setup(2)", "!“tools.setup”"},
      {"global k\nk = 1; feval('setup', 2)", "!“setup”"},
      {"global k\nk = 1; eval('setup(2)')", "!“setup”"},
      {"global k\nsetup(2); if isempty(k), k = 1; end", "!“setup”"},
      {"global k\nk = 1; go();\nfunction go\nsetup(2)\nend", "!“setup”"},
      {"global k\nk = 1; go();\nfunction go\nsetup\nend", "!setup\\.m"},
      {"global k\nk = 1; setup(2); k = 3;", "1: 3"},
      {"global m\nm = 1; k = 2; setup(2);", "1: 2"},
      {"global k\nk = 1; syms s\nezplot('x'); z = fzero(@sin, 3); if ishandle(1), close(1), end", "1: 1"},
      {"a = Pump; k = a.rate;", "!@Pump"},
      {"a = 1; b = 2; clearvars -except a\nk = 10 * exist('a', 'var') + exist('b', 'var');", "1: 10"},
      {"a1 = 1; b1 = 2; clear -regexp ^a\nk = 10 * exist('a1', 'var') + exist('b1', 'var');", "1: 1"},
      {"global a b\na = 1; b = 2; c = 4; clear global a c\nglobal a\nk = sum([a b c]);", "1: 6"},
      {"addpath old new; rmpath old; k = gain();", "1: 2"},
      {"k = 1; a = 3; put();\nfunction put\na = 9; assignin('base', 'k', 2 * evalin('caller', 'a'));\nend",
       "1: 6"},
      {"k = 1; put();\nfunction put\nevalin('base', nameless);\nend", "!nameless"},
      {"k = 1; settings.fast;", "!“settings”"},
      {"k = 1;\ncvx_begin\nvariable k\ncvx_end", "!CVX"},
  };
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "Tank.m",
                   "classdef Tank < matlab.mixin.SetGet\nproperties\nlevels (3, 1) double\nleaks (2, 2) = 2\n"
                   "log (:, 1)\npumps int32 {mustBePositive} = 1\nis_open (1, 1) logical\nend\n"
                   "methods\nfunction fill(tank, h)\ntank.levels = h;\nend\nend\nend\n");
  hy_scratch_write(scratch, "@Pump/Pump.m", "classdef Pump\nend\n");
  hy_scratch_write(scratch, "old/gain.m", "function k = gain\nk = 1;\n");
  hy_scratch_write(scratch, "new/gain.m", "function k = gain\nk = 2;\n");
  const char *path = hy_scratch_write(
      scratch, "main.m", "prepare\nHyEQsolver(@(x) k, @(x) 0, @(x) 1, @(x) 0, 0, [0 1], [0 1]);\n");
  for (gsize i = 0; i < G_N_ELEMENTS(scripts); i++) {
    g_test_message("%s", scripts[i][0]);
    hy_scratch_write(scratch, "prepare.m", scripts[i][0]);
    if (scripts[i][1][0] == '!') {
      hy_assert_text_matches(hy_test_refusal(path, NULL, NULL), scripts[i][1] + 1);
      continue;
    }
    g_autoptr(HyModel) model = hy_test_open(path, NULL);
    hy_assert_text(hy_test_data_at(model, HY_BLOCK_FLOW, NULL, NULL), scripts[i][1]);
  }
}

static void test_missing_function(void) {
#define CALL "HyEQsolver(@f, @(x) 0, @(x) 1, @(x) 0, 0, [0 1], [0 1]);\n"
#define FLOW "function d = f(x)\nglobal k m\nd = [k, 0] * [1; 0] + m;\nend\n"
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *path = hy_scratch_write(scratch, "main.m", "global k m\nk = 1; m = 2;\n" CALL "draw(1)\n" FLOW);
  g_autoptr(HyModel) drawn = hy_test_open(path, NULL);
  hy_assert_text(hy_test_data_at(drawn, HY_BLOCK_FLOW, NULL, NULL), "1: 3");

  hy_scratch_write(scratch, "main.m", "setup(2)\n" CALL FLOW);
  hy_assert_text_matches(hy_test_refusal(path, NULL, NULL), "“setup”.*--set k=");
  const HyOpenOptions options = {.values = (const char *const[]){"k=5", "m=5", NULL}};
  g_autoptr(HyModel) supplied = hy_test_open(path, &options);
  hy_assert_text(hy_test_data_at(supplied, HY_BLOCK_FLOW, NULL, "k=7"), "1: 12");

  hy_scratch_write(scratch, "main.m", "global k m\nsetup(2)\nk = 2;\n" CALL FLOW);
  g_autoptr(HyModel) replaced = hy_test_open(path, &options);
  g_assert_false(hy_open_took_value(replaced, "k=5"));
  g_assert_true(hy_open_took_value(replaced, "m=5"));
}

static void test_stale_global(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *script =
      "HyEQsolver(@f, @(x) 0, @(x) 1, @(x) 0, 0, [0 2], [0 5]);\nfunction d = f(x)\nglobal a\n"
      "if x < 1, a = 1; end\nd = a;\nend\n";
  g_autoptr(HyModel) model = hy_test_open(hy_scratch_write(scratch, "main.m", script), NULL);
  hy_assert_text(hy_test_data_at(model, HY_BLOCK_FLOW, "0", NULL), "1: 1");
  hy_assert_text_matches(hy_test_data_at(model, HY_BLOCK_FLOW, "2", NULL), "f writes “a”");
}

static void test_assertions_of_a_subsystem(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *script =
      "top = 2;\n" TWO_PARTS(PART ".inputDim(1).D(@(x, u) x + u >= top)") "b.assertInD(1, 1);\n"
                                                                          "b.assertNotInD(1);\n" SOLVE_TWO;
  g_autoptr(HyModel) model = hy_test_open(hy_scratch_write(scratch, "main.m", script), NULL);
  for (guint top = 1; top <= 3; top++) {
    g_autofree char *changes = g_strdup_printf("top=%u", top);
    g_autoptr(HyInputs) inputs = hy_test_inputs(model, changes);
    g_autoptr(GArray) results = hy_model_check_assertions(model, inputs);
    g_assert_cmpuint(results->len, ==, 2);
    g_assert_cmpint(g_array_index(results, HyAssertionResult, 0).failure != NULL, ==, top == 3);
    g_assert_cmpint(g_array_index(results, HyAssertionResult, 1).failure != NULL, ==, top == 1);
  }
}

static void test_rule_of_own_solver(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "hybridsolver.m",
                   "function hybridsolver(f, g, C, D, x, T, J, rule)\r\nif ~exist('rule', 'var')\r\n rule = "
                   "2;\r\nend\r\n");
  g_autoptr(HyModel) model = hy_test_open(
      hy_scratch_write(scratch, "main.m", "hybridsolver(@(x) 1, @(x) 0, @(x) 1, @(x) 1, 0, [0 1], [0 5]);\n"),
      NULL);
  g_autoptr(HyInputs) inputs = hy_test_inputs(model, "");
  g_assert_cmpint(inputs->options.priority, ==, HY_PRIORITY_FLOW);
}

static void test_paths(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "lib/+plant/rate.m", "function r = rate(x)\nglobal k\nr = k;\n");
  hy_scratch_write(scratch, "demos/helper.m",
                   "import plant.*\nHyEQsolver(@rate, @(x) 0, @(x) 1, @(x) 0, 0, [0 1], [0 1]);\n");
  hy_scratch_write(scratch, "demos/study.m", "% Repeats it.\nfunction study(n)\nstart;\nend\n");
  hy_scratch_write(scratch, "demos/notes.m", "% helper\nhelper(2) = 1;\n");
  hy_scratch_write(scratch, "demos/start.m", "global k\nk = 3; addpath lib\nhelper % solves\n");
  g_autoptr(HyModel) model = hy_test_open(hy_scratch_path(scratch, "demos"), NULL);
  hy_assert_text(hy_test_data_at(model, HY_BLOCK_FLOW, NULL, NULL), "1: 3");
}

/* Over 10,000 draws, the means of u, u², n² and of the product of two are near 1/2, 1/3, 1 and 0. */
static void test_noise(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *script = "HyEQsolver(@(x) [rand; rand^2; randn^2; prod(randn(1, 2))], @(x) x, @(x) 1, @(x) 0, "
                       "zeros(4, 1), [0 1], [0 1], 1, odeset('MaxStep', 0.005));\n";
  hy_scratch_write(scratch, "main.m", script);
  g_autoptr(HyModel) model =
      hy_test_open(hy_scratch_write(scratch, "a.hyarc", "use 'main.m'\noutput w = noise(1)\n"), NULL);
  hy_assert_text(hy_test_names(&model->system->parameters), "noise_hold ((noise))");
  g_assert_cmpuint(model->warnings->len, ==, 1);
  hy_assert_matches(((const HyDiagnostic *)model->warnings->pdata[0])->message, "noise_hold, 0.005 ");
  g_autoptr(HyArc) arc = hy_test_solve_model(model, "noise_hold=0.0001");
  g_autoptr(HyArc) other = hy_test_solve_model(model, "noise_hold=0.0001 seed=5");
  const double means[] = {0.5, 1.0 / 3, 1, 0}, deviations[] = {0.29, 0.3, 1.42, 1};
  for (guint i = 0; i < G_N_ELEMENTS(means); i++) {
    g_assert_cmpfloat_with_epsilon(hy_test_final(arc, i), means[i], 4 * deviations[i] / 100);
    g_assert_cmpfloat(hy_test_final(arc, i), !=, hy_test_final(other, i));
  }
  g_assert_cmpfloat(hy_test_final(arc, 4), !=, hy_test_final(other, 4));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(endings); i++) {
    g_autofree char *path = g_strconcat("/hyeq/toolbox/", endings[i].name, NULL);
    g_test_add_data_func(path, &endings[i], test_ending);
  }
  g_test_add_func("/hyeq/toolbox/refusals", test_refusals);
  g_test_add_func("/hyeq/toolbox/set-ups", test_set_ups);
  g_test_add_func("/hyeq/toolbox/missing-function", test_missing_function);
  g_test_add_func("/hyeq/toolbox/stale-global", test_stale_global);
  g_test_add_func("/hyeq/toolbox/assertions-of-a-subsystem", test_assertions_of_a_subsystem);
  g_test_add_func("/hyeq/toolbox/rule-of-own-solver", test_rule_of_own_solver);
  g_test_add_func("/hyeq/toolbox/paths", test_paths);
  g_test_add_func("/hyeq/toolbox/noise", test_noise);
  return g_test_run();
}
