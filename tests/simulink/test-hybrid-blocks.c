#include "hy-test-diagram.h"

#include <math.h>

#define HORIZONS "T = 3.5; J = 10; rule = 1;"

/* From the height 2 under gravity 4 it lands at t = 1 with the speed 4, and each flight is half the last. */
static void test_ball(void) {
  g_autoptr(HyModel) model = hy_test_open_diagram(BALL, BALL_SET_UP);
  hy_assert_text(hy_test_names(&model->system->parameters), "(x0) gamma lambda");
  g_autoptr(HyArc) arc = hy_test_solve(model, NULL);
  g_assert_cmpint(arc->cause, ==, HY_CAUSE_J_REACHED_END_OF_JSPAN);
  g_assert_cmpuint(arc->n_jumps, ==, 3);
  for (guint k = 0; k < 3; k++)
    hy_assert_close(hy_test_jump_time(arc, k), 3 - 2 * pow(0.5, k), 1e-9);
  g_autoptr(HyArc) livelier = hy_test_solve(model, "lambda=1");
  hy_assert_close(hy_test_jump_time(livelier, 1), 3, 1e-9);
}

static void test_altered_inside(void) {
  static const char *const edits[][3] = {
      {"zero # # Value=0", "zero # # Value=1", "rate"},
      {"rate # one,zero,f", "rate # one,zero,twice # Inputs=3\nGain # twice # f # Gain=2\nMux # m # f",
       "rate"},
      {"before:2,one", "before:2,one # Inputs=+-", "update"},
      {"before,next j,g # Inputs=3", "before,next j,held # Inputs=3\nUnitDelay # held # g", "H/held"},
      {"level hold", "rising", "H/z"},
      {"[0; 0; x0(:)]", "[1; 0; x0(:)]", "does not start"},
      {"rule,D,forced", "rule,outside C,forced", "jump logic"},
      {"Operator=NOR", "Operator=NAND", "stop logic"},
      {"Stop # end # over\n", "", "nothing stops"},
      {"late # now #", "late # one #", "horizon"},
      {"Outport # x # now:3", "Gain # scale # now:3\nOutport # x # scale", "H/scale"},
      {"Stop # end", "Integrator # more\nStop # end", "H/more"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(edits); i++) {
    g_test_message("%s", edits[i][1]);
    g_autofree char *diagram = hy_test_replace(BALL, edits[i][0], edits[i][1]);
    g_autofree char *pattern =
        g_strconcat("block “H” cannot be used: its inside is not .*", edits[i][2], NULL);
    hy_assert_text_matches(hy_test_diagram_refusal(diagram, BALL_SET_UP), pattern);
  }
  hy_assert_text_matches(hy_test_diagram_refusal(BALL, BALL_SET_UP "rule = 4;"), "none of the rules");
  hy_assert_text_matches(hy_test_diagram_refusal(SOLVER "Integrator # alone\n", HORIZONS), "no hybrid block");
}

/* C is x ≤ 2 and D is x ≥ 1. */
#define OVERLAP(name)                                                                                        \
  HYBRID(name, "one," name " C,zero," name " D", "0")                                                        \
  "Fcn # " name " C # " name ":4 # Expr=u <= 2\nFcn # " name " D # " name ":4 # Expr=u >= 1\n"
#define NUMBERS SOLVER "Constant # one\nGround # zero\n"

static void test_rules(void) {
  g_autoptr(HyArc) jumps_first = hy_test_solve_diagram(NUMBERS OVERLAP("H"), HORIZONS);
  hy_assert_close(hy_test_jump_time(jumps_first, 0), 1, 1e-9);
  g_autoptr(HyArc) flows_first = hy_test_solve_diagram(NUMBERS OVERLAP("H"), HORIZONS "rule = 2;");
  hy_assert_close(hy_test_jump_time(flows_first, 0), 2, 1e-9);
  g_autoptr(HyArc) at_random = hy_test_solve_diagram(NUMBERS OVERLAP("H"), HORIZONS "rule = 3;");
  g_assert_cmpfloat(hy_test_jump_time(at_random, 0), >, 1);
  g_assert_cmpfloat(hy_test_jump_time(at_random, 0), <, 2);
}

/* When the timer jumps at t = 1.5, the other block is in D but must flow on. */
static void test_flows_first_for_each_block(void) {
  g_autoptr(HyArc) arc =
      hy_test_solve_diagram(NUMBERS OVERLAP("H") TIMER("A", "1.5", "zero"), "T = 2.25; J = 9; rule = 2;");
  g_assert_cmpuint(arc->n_jumps, ==, 2);
  hy_assert_close(hy_test_jump_time(arc, 1), 2, 1e-9);
  hy_assert_close(hy_test_last(arc, 0), 0.25, 1e-9);
}

/* Jumps at 0.75, 1, 1.5, 2 and 2.25, which is the third of B. */
static void test_own_jump_horizons(void) {
  g_autoptr(HyModel) model =
      hy_test_open_diagram(NUMBERS TIMER("A", "1", "zero")
                               TIMER("B", "0.75", "zero") "ToWorkspace # log # B # VariableName=fast\n",
                           "T = 9; J = 3; rule = 1;");
  hy_assert_text(hy_test_names(&model->system->states), "A fast j_A j_fast");
  g_autoptr(HyArc) arc = hy_test_solve(model, NULL);
  g_assert_cmpint(arc->cause, ==, HY_CAUSE_STOPPED);
  g_assert_cmpuint(arc->n_jumps, ==, 5);
  hy_assert_close(hy_test_jump_time(arc, 4), 2.25, 1e-9);
  g_assert_cmpfloat(hy_test_last(arc, 2), ==, 2);
  g_assert_cmpfloat(hy_test_last(arc, 3), ==, 3);
}

/* Both jump at t = 1, A to 0.25. B takes half of A's x, which is new by then, or of its x⁻, which is not. */
#define PAIR(port)                                                                                           \
  SOLVER TIMER("A", "1", "quarter") TIMER("B", "1", "half") "Gain # half # A:" port " # Gain=0.5\n"
static void test_x_and_x_before(void) {
  const char *script = "T = 1.1; J = 9; rule = 1;";
  g_autoptr(HyArc) after = hy_test_solve_diagram(PAIR("1") "Constant # quarter # # Value=0.25\n", script);
  hy_assert_close(hy_test_last(after, 1), 0.125 + 0.1, 1e-9);
  g_autoptr(HyArc) before = hy_test_solve_diagram(PAIR("4") "Constant # quarter # # Value=0.25\n", script);
  hy_assert_close(hy_test_last(before, 1), 0.5 + 0.1, 1e-9);
  /* A loop that the jump map does not use is none. */
  g_autoptr(HyArc) idle =
      hy_test_solve_diagram(PAIR("1") "Function # quarter # B # Code=function y = g(u)¶y = 0.25;\n", script);
  hy_assert_close(hy_test_last(idle, 1), 0.125 + 0.1, 1e-9);
  hy_assert_text_matches(hy_test_diagram_refusal(PAIR("1") "Gain # quarter # B\n", script), "algebraic loop");
}

static void test_one_draw_for_all_who_see_it(void) {
  g_autoptr(HyArc) arc = hy_test_solve_diagram(
      PAIR("1") "Function # quarter # # Code=function y = g()¶y = rand / 2;\n", "T = 1.25; J = 9; rule = 1;");
  hy_assert_close(hy_test_last(arc, 0) - 0.25, 2 * (hy_test_last(arc, 1) - 0.25), 1e-9);
}

/* The block's t counts from the start, and a Clock does not. */
static void test_times(void) {
  g_autoptr(HyArc) arc = hy_test_solve_diagram(
      "Solver # # # StartTime=1 # StopTime=9\n" HYBRID(
          "H", "rate,one,H:4,-", "[0; 0]") "Constant # one\nClock # t\nMux # rate # t,H:2 # Inputs=2\n",
      "T = 2; J = 1; rule = 1;");
  hy_assert_close(hy_test_last(arc, 0), 4, 1e-9);
  hy_assert_close(hy_test_last(arc, 1), 2, 1e-9);
}

/* The oldest versions have a state space O, a Memory for x⁻, and their rule in a file. */
static void test_oldest_version(void) {
  static const char *const edits[][2] = {
      {"f,C,g,D", "f,C,g,D,O"},
      {"Demux # before # z:state",
       "Memory # last # z\nInport # O # # Port=5\nLogic # out # O # Operator=NOT\n"
       "Demux # before # last"},
      {"stuck # Operator=OR # Inputs=3", "stuck,out # Operator=OR # Inputs=4"},
      {"MultiPortSwitch # choice # rule,D,forced,either",
       "MATLABFcn # choice # D # MATLABFcn=decide(u, rule)"},
      {"ToWorkspace", "MATLABFcn # O # H:4 # MATLABFcn=real(asin(u(2) + 3)) > 0\nToWorkspace"},
  };
  g_autofree char *diagram = g_strdup(BALL);
  for (gsize i = 0; i < G_N_ELEMENTS(edits); i++) {
    g_autofree char *before = diagram;
    diagram = hy_test_replace(before, edits[i][0], edits[i][1]);
  }
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "init.m", BALL_SET_UP);
  hy_scratch_write(scratch, "decide.m", "function y = decide(in_d, rule)\ny = rule == 1 && in_d;\n");
  const char *path = hy_test_write_diagram(scratch, diagram, HY_FORMAT_MDL);
  g_autoptr(HyModel) model = hy_test_open(path, NULL);
  g_autoptr(HyArc) arc = hy_test_solve(model, NULL);
  g_assert_cmpint(arc->cause, ==, HY_CAUSE_STATE_NOT_IN_C_UNION_D);
  hy_assert_close(hy_test_last(arc, 1), -3, 1e-9);
  hy_scratch_write(scratch, "decide.m", "function y = decide(in_d, rule)\ny = ~in_d;\n");
  hy_assert_text_matches(hy_test_refusal(path, NULL, NULL), "none of the rules");
}

static void test_no_memory_in_g(void) {
  hy_assert_text_matches(
      hy_test_diagram_refusal(
          SOLVER TIMER("A", "1", "g") "Function # g # # Code=function y = g()¶persistent n¶"
                                      "if isempty(n), n = 0; end¶n = n + 0.1; y = n;\n",
          HORIZONS),
      "“n");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/simulink/ball", test_ball);
  g_test_add_func("/simulink/altered-inside", test_altered_inside);
  g_test_add_func("/simulink/rules", test_rules);
  g_test_add_func("/simulink/flows-first-for-each-block", test_flows_first_for_each_block);
  g_test_add_func("/simulink/own-jump-horizons", test_own_jump_horizons);
  g_test_add_func("/simulink/x-and-x-before", test_x_and_x_before);
  g_test_add_func("/simulink/one-draw-for-all-who-see-it", test_one_draw_for_all_who_see_it);
  g_test_add_func("/simulink/times", test_times);
  g_test_add_func("/simulink/oldest-version", test_oldest_version);
  g_test_add_func("/simulink/no-memory-in-g", test_no_memory_in_g);
  return g_test_run();
}
