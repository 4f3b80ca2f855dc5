/* HybridSystem classes, the builders and composite systems. */
#include "hy-test-hyeq.h"

#include "model/hy-assertions.h"

static const char tank[] =
    "classdef Tank < HybridSystem\n"
    "properties\n inflow = 2;\n top\n filling = 1;\nend\n"
    "properties (Constant)\n LEVEL = 1;\nend\n"
    "properties (Dependent)\n half\nend\n"
    "methods\n"
    " function s = Tank(height)\n  s = s@HybridSystem(1);\n  s.top = height;\n end\n"
    " function h = get.half(s)\n  h = s.top / 2;\n end\n"
    " function v = flowMap(s, x)\n  v = s.signed(s.inflow, s.filling);\n end\n"
    " function x = jumpMap(s, x, t, j)\n  s.filling = -s.filling;\n  x = s.half;\n end\n"
    " function c = flowSetIndicator(s, x)\n  c = x(s.LEVEL) <= s.top;\n end\n"
    " function d = jumpSetIndicator(s, x)\n  d = ~flowSetIndicator(s, x + 1);\n end\n"
    "end\n"
    "methods (Static)\n function y = signed(a, b)\n  y = a * b;\n end\nend\n"
    "end\n";

static void test_class_with_script(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "+plant/Tank.m", tank);
  g_autoptr(HyModel) model = hy_test_open(
      hy_scratch_write(
          scratch, "main.m",
          "s = plant.Tank(8); s.inflow = 3; s.assertInC(1); s.assertInD(1);\n"
          "config = HybridSolverConfig('silent', 'MaxStep', 0.25).priority(hybrid.Priority.FLOW);\n"
          "plotFlows(s.solve(0, [0 9], [0 3], config))\n"),
      NULL);
  hy_assert_text(hy_test_names(&model->system->parameters), "top inflow");
  hy_assert_text(hy_test_names(&model->system->states), "x filling");
  hy_assert_text(hy_test_data_at(model, HY_BLOCK_FLOW, "0, -1", NULL), "1: -3 0");
  hy_assert_text(hy_test_data_at(model, HY_BLOCK_JUMP, "6, 1", "top=6"), "1: 3 -1");
  g_autoptr(HySettings) settings = hy_settings_new(model->system);
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  g_assert_cmpfloat(inputs->options.maxstep, ==, 0.25);
  g_assert_cmpint(inputs->options.priority, ==, HY_PRIORITY_FLOW);
  g_autoptr(GArray) results = hy_model_check_assertions(model, inputs);
  g_assert_cmpuint(results->len, ==, 2);
  g_assert_null(g_array_index(results, HyAssertionResult, 0).failure);
  g_assert_nonnull(g_array_index(results, HyAssertionResult, 1).failure);
}

static void test_class_alone(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *path = hy_scratch_write(scratch, "Tank.m", tank);
  hy_assert_text_matches(hy_test_refusal(path, NULL, NULL), "--set height=");
  HyOpenOptions options = {.values = (const char *[]){"height=4", NULL}};
  g_auto(HyOpenReport) report = {0};
  g_autoptr(HyModel) at_zero = hy_open_model(path, &options, &report, NULL);
  g_assert_nonnull(at_zero);
  g_assert_true(report.needs_x0);
  options.x0 = "4";
  g_autoptr(HyModel) model = hy_test_open(path, &options);
  hy_assert_text(hy_test_data_at(model, HY_BLOCK_JUMP, NULL, NULL), "1: 2 -1");
}

static void test_builder(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *path = hy_scratch_write(scratch, "main.m",
                                      "a = HybridSystemBuilder().flowMap(@(x, t) t - x).C(@(x) 1).g(@(x, t, "
                                      "j) j + 2).D(@(x) x > 5).build();\n"
                                      "a.solve(1, [0 1], [0 1]);\nb = HybridSystem(@(x) 2 * x, @(x) 0, @(x) "
                                      "1, @(x) 0);\nsolve(b, 1, [0 1], [0 1]);\n");
  g_autoptr(HyModel) built = hy_test_open(path, NULL);
  hy_assert_text(hy_test_data_at(built, HY_BLOCK_FLOW, NULL, NULL), "1: -1");
  hy_assert_text(hy_test_data_at(built, HY_BLOCK_JUMP, "6", NULL), "1: 2");
  g_autoptr(HyModel) direct = hy_test_open(path, &(HyOpenOptions){.call = 2});
  hy_assert_text(hy_test_data_at(direct, HY_BLOCK_FLOW, NULL, NULL), "1: 2");
}

#define PARTS                                                                                                \
  "plant = hybrid.subsystems.LinearContinuousSubsystem(-1, 2);\n"                                            \
  "hold = hybrid.subsystems.ZeroOrderHold(1, 0.5);\n"                                                        \
  "law = hybrid.subsystems.MemorylessSubsystem(1, 1, @(x, u) -3 * u);\n"                                     \
  "clock = HybridSubsystemBuilder().stateDimension(1).f(@(x) 1).C(@(x) 1).g(@(x) 0).D(@(x) x >= "            \
  "1).build();\n"                                                                                            \
  "sys = CompositeHybridSystem('plant', plant, 'hold', hold, 'law', law, 'clock', clock);\n"                 \
  "sys.setInput('plant', @(~, held) held);\nsys.setInput(hold, @(~, ~, command) command);\n"
#define SOLVE "sys.solve({2, [5; 0], [], 0}, [0 1], [0 9]);\n"

static void test_composite(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyModel) model =
      hy_test_open(hy_scratch_write(scratch, "main.m", PARTS "sys.setInput(3, @(y) y);\n" SOLVE), NULL);
  hy_assert_text(hy_test_data_at(model, HY_BLOCK_FLOW, NULL, NULL), "1: 8 0 1 1 0 0 0 0");
  hy_assert_text(hy_test_data_at(model, HY_BLOCK_JUMP, NULL, NULL), "0:");
  hy_assert_text(hy_test_data_at(model, HY_BLOCK_JUMP, "2 5 0.5 0.7 0 0 0 0", NULL), "1: 2 -6 0 0.7 0 1 0 0");
  hy_assert_text(hy_test_data_at(model, HY_BLOCK_JUMP, "2 5 0.5 1 0 1 0 0", NULL), "1: 2 -6 0 0 0 2 0 1");
  hy_assert_text_matches(
      hy_test_refusal(hy_scratch_write(scratch, "loop.m", PARTS "sys.setInput(3, @(~, ~, y) y);\n" SOLVE),
                      NULL, NULL),
      "in a loop");
  hy_assert_text_matches(
      hy_test_refusal(hy_scratch_write(scratch, "slip.m", PARTS "sys.setInput('lav', @(y) y);\n" SOLVE), NULL,
                      NULL),
      "slip.m:8:.*no such subsystem");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/hyeq/class-with-script", test_class_with_script);
  g_test_add_func("/hyeq/class-alone", test_class_alone);
  g_test_add_func("/hyeq/builder", test_builder);
  g_test_add_func("/hyeq/composite", test_composite);
  return g_test_run();
}
