/* Each block feeds the flow map of a hybrid block that never jumps, so the state ends as the integral of its
 * output over 0 ≤ t ≤ 2. */
#include "hy-test-diagram.h"

#include <math.h>

#define INTEGRAL SOLVER HYBRID("H", "y,yes,H:4,no", "zeros(n, 1)") "Constant # yes\nGround # no\n"
#define SOURCES                                                                                              \
  "Clock # t\nConstant # two # # Value=2\nConstant # v # # Value=[1 2 3]\nConstant # five # # Value=1:5\n"   \
  "Constant # A # # Value=[1 2; 3 4]\nConstant # w # # Value=[1 -1]\n"
#define ZERO "SourceBlock=simulink/Logic and Bit¶Operations/Compare¶To Zero"

typedef struct {
  const char *blocks;
  guint count;
  double integral[5];
} Case;

static void check(const Case *cases, gsize n_cases) {
  for (const Case *c = cases; c < cases + n_cases; c++) {
    g_test_message("%s", c->blocks);
    g_autofree char *diagram = g_strconcat(INTEGRAL SOURCES, c->blocks, "\n", NULL);
    g_autofree char *script = g_strdup_printf("n = %u; k = 3; T = 2; J = 1; rule = 1;", c->count);
    g_autoptr(HyArc) arc = hy_test_solve_diagram(diagram, script);
    g_assert_cmpint(arc->cause, ==, HY_CAUSE_T_REACHED_END_OF_TSPAN);
    for (guint i = 0; i < c->count; i++)
      hy_assert_close(hy_test_last(arc, i), c->integral[i], 1e-7);
  }
}

static void test_sources(void) {
  const Case cases[] = {
      {"Constant # y", 1, {2}},
      {"Constant # y # # Value=[k, 1] # SampleTime=0.1", 2, {6, 2}},
      {"Clock # y", 1, {2}},
      {"Step # y", 1, {1}},
      {"Step # y # # Time=[0.5 1.5] # Before=-1 # After=k # SampleTime=0", 2, {4, 0}},
      {"Sin # y", 1, {1 - cos(2)}},
      {"Sin # y # # Amplitude=3 # Frequency=2 # Phase=pi/2 # Bias=1", 1, {1.5 * sin(4) + 2}},
      {"Sin # y # two # TimeSource=Use external signal", 1, {2 * sin(2)}},
      {"DiscretePulseGenerator # y", 1, {1}},
      {"DiscretePulseGenerator # y # # SampleTime=0.1 # Period=5 # PulseWidth=2 # PhaseDelay=4", 1, {0.7}},
      {"DiscretePulseGenerator # y # # PulseType=Time based # Amplitude=4 # Period=0.5 # PulseWidth=10"
       " # PhaseDelay=0.7",
       1,
       {0.6}},
  };
  check(cases, G_N_ELEMENTS(cases));
}

static void test_routing(void) {
  const Case cases[] = {
      {"Mux # y # two,v # Inputs=2", 4, {4, 2, 4, 6}},
      {"Mux # y # two,-,t", 4, {4, 0, 2, 0}},
      {"Demux # d # five # Outputs=3\nMux # y # d:3,d:1 # Inputs=2", 3, {10, 2, 4}},
      {"Demux # d # five # Outputs=[1 -1 2]\nGain # y # d:2", 2, {4, 6}},
      {"Selector # y # five # Indices=[5 1]", 2, {10, 2}},
      {"Selector # y # five # Indices=[0 3] # IndexMode=Zero-based", 2, {2, 8}},
      {"Selector # y # five # Indices=2 # OutputSizes=3 # IndexOptions=Starting index (dialog)",
       3,
       {4, 6, 8}},
      {"Switch # y # two,t,yes # Threshold=0.5", 1, {3.5}},
      {"Switch # y # v,no,two", 3, {2, 4, 6}},
      {"Switch # y # v,no,two # Criteria=u2 > Threshold", 3, {4, 4, 4}},
      {"Switch # y # two,w,yes # Criteria=u2 ~= 0 # Threshold=5", 2, {4, 4}},
      {"Switch # y # two,w,yes", 2, {4, 2}},
      {"RelationalOperator # early # t,yes # Operator=<\nSwitch # y # two,early,no", 1, {2}},
      {"Goto # out # t # GotoTag=now\nFrom # y # # GotoTag=now", 1, {2}},
      {"SubSystem # s\nClock # c\nGoto # out # c # TagVisibility=global\n}\nFrom # y", 1, {2}},
      {"SubSystem # s # two,t # Mask=k=k + 1\nInport # b # # Port=2\nInport # a\nGain # times # b # Gain=k\n"
       "Outport # second # times # Port=2\nOutport # first # a\n}\nGain # y # s:2",
       1,
       {8}},
      {"Gain # y # two # Gain=5 # Commented=through", 1, {4}},
      {"Gain # off # two # Commented=on\nSum # y # off,yes", 1, {2}},
  };
  check(cases, G_N_ELEMENTS(cases));
}

static void test_arithmetic(void) {
  const Case cases[] = {
      {"Sum # y # two,t", 1, {6}},
      {"Sum # y # v,two,t # Inputs=|+-|-", 3, {-4, -2, 0}},
      {"Sum # y # two,two,t # Inputs=3", 1, {10}},
      {"Sum # y # v # Inputs=-", 1, {-12}},
      {"Gain # y # v # Gain=[1 0 k]", 3, {2, 0, 18}},
      {"Gain # y # w # Gain=[1 2; 3 5] # Multiplication=Matrix(K*u)", 2, {-2, -4}},
      {"Gain # y # w # Gain=[1 2; 3 5] # Multiplication=Matrix(u*K)", 2, {-4, -6}},
      {"Product # y # t,v", 3, {2, 4, 6}},
      {"Product # y # two,t # Inputs=/*", 1, {1}},
      {"Product # y # five # Inputs=1", 1, {240}},
      {"Product # y # w,A # Multiplication=Matrix(*)", 2, {-4, -4}},
      {"Product # y # v,v # Multiplication=Matrix(*)", 1, {28}},
      {"Product # y # A,w # Multiplication=Matrix(*)", 2, {-2, -2}},
      {"Product # y # A,w # Multiplication=Matrix(*) # Inputs=/*", 2, {-6, 4}},
      {"Saturate # y # t", 1, {0.875}},
      {"Saturate # y # v # LowerLimit=1.5 # UpperLimit=[9 9 2.5]", 3, {3, 4, 5}},
      {"Logic # y # yes,no # Operator=NAND", 1, {2}},
      {"Logic # y # yes,two,v # Operator=XOR # Inputs=3", 3, {2, 2, 2}},
      {"Reference # y # w # " ZERO, 2, {0, 2}},
      {"Fcn # y # v # Expr=sgn(-u[2]) * pow(u(3), 2) + ln(1) + (u[1] != k)", 1, {-16}},
      {"Fcn # first # v # Expr=u * u[3]\nSum # y # first,v", 3, {8, 10, 12}},
      {"MATLABFcn # y # t # MATLABFcn=cos", 1, {sin(2)}},
      {"Function # s # t,two # Code=function [a, b] = s(p, k, q)¶a = p; b = k * half(q);¶function y = "
       "half(q)¶"
       "y = q / 2; # Data=k\nMux # y # s:2,s:1 # Inputs=2",
       2,
       {6, 2}},
      {"MATLABFcn # y # t # MATLABFcn=real([sqrt(1 - u), asin(u), acos(-u)])",
       3,
       {2.0 / 3, G_PI - 1, 2 * G_PI - 1}},
      {"Default # Gain # # Gain=7\nGain # y # yes", 1, {14}},
  };
  check(cases, G_N_ELEMENTS(cases));
}

static void test_integrators(void) {
  const Case cases[] = {
      {"Integrator # y # two", 1, {4}},
      {"Integrator # y # w # InitialCondition=1", 2, {4, 0}},
      {"Integrator # y # yes,two # InitialConditionSource=external", 1, {6}},
      {"Integrator # y # minus # InitialCondition=1\nGain # minus # y # Gain=-1", 1, {1 - exp(-2)}},
      /* It rises to 0.5, waits until t = 1, and falls to the lower limit, 0. */
      {"Step # turn # # Before=1 # After=-1\n"
       "Integrator # y # turn # LimitOutput=on # UpperSaturationLimit=0.5 # LowerSaturationLimit=0",
       1,
       {0.5}},
  };
  check(cases, G_N_ELEMENTS(cases));
}

static void test_refusals(void) {
  static const char *const cases[][2] = {
      {"SubSystem # y\nTransportDelay # late\nOutport # out # late\n}", "“y/late”.*TransportDelay"},
      {"Reference # y # # SourceBlock=simulink/Sources/Ramp", "“y”.*simulink/Sources/Ramp"},
      {"Memory # y # t", "“y”.*Memory"},
      {"Gain # y # t # SampleTime=0.1", "“y”.*SampleTime is “0.1”"},
      {"Default # Step # # SampleTime=0.5\nStep # y", "“y”.*SampleTime is “0.5”"},
      {"Gain # y # t # OutDataTypeStr=int8", "“y”.*OutDataTypeStr is “int8”"},
      {"Gain # y # t # ParamDataTypeStr=single", "“y”.*ParamDataTypeStr"},
      {"Logic # b # t,t\nGain # y # b # Gain=0.3", "“y”.*integers or truth values"},
      {"Sin # y # # SineType=Sample based", "“y”.*SineType"},
      {"Selector # y # v # Indices=1 # NumberOfDimensions=2", "“y”.*NumberOfDimensions"},
      {"Selector # y # v,yes # Indices=1 # IndexOptions=Index vector (port)", "“y”.*IndexOptions"},
      {"Integrator # y # t,t # ExternalReset=rising", "“y”.*ExternalReset"},
      {"Integrator # y # t # WrapState=on", "“y”.*WrapState"},
      {"Integrator # i # A\nSum # y # i # Inputs=+", "“i”.*matrix"},
      {"Sum # y # v,w", "“y”.*sizes"},
      {"Mux # y # v # Inputs=[2 1]", "“y”.*sizes"},
      {"Gain # y # v", "“H”.*“f” has the length 3"},
      {"Sum # y # y,t", "“y”.*algebraic loop"},
      {"SubSystem # y\nEnablePort # on\nClock # c\nOutport # out # c\n}", "“y”.*EnablePort"},
      {"SubSystem # y # # Variant=on\nClock # c\nOutport # out # c\n}", "“y”.*Variant"},
      {"SubSystem # y # # SystemSampleTime=1\nClock # c\nOutport # out # c\n}", "“y”.*SystemSampleTime"},
      {"SubSystem # y # # MaskInitialization=k = 2;\nClock # c\nOutport # out # c\n}", "“y”.*initialisation"},
      {"SubSystem # y # # SFBlockType=Chart\n}", "“y”.*Stateflow"},
      {"Inport # y", "“y”.*does not come from this diagram"},
      {"From # y", "“y”.*does not come from this diagram"},
      {"Clock # y\nStop # halt # t", "“halt”.*Stop"},
      {"Clock # y\nReference # other # # SourceBlock=HyEQ_Library/HS", "“other”.*link"},
      {"Fcn # y # v # Expr=u[1] < 2 == u[2] < 1", "“y”.*brackets"},
      {"Function # y # t # Code=function y = s(t)¶global store¶y = store; # Data=store", "“y”.*data store"},
      {"Function # y # t # Code=function y = s(t)¶¶y = fzero(t);", "model.mdl/y:3:5: .*fzero"},
      {"Function # y # t # Code=function y = s(t)¶persistent n¶if isempty(n), n = 0; end¶n = n + 1; y = n;",
       "writes “n”"},
      {"Gain # y # t # Gain=2 * absent", "model.mdl/y:1:.*--set absent="},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *diagram = g_strconcat(INTEGRAL SOURCES, cases[i][0], "\n", NULL);
    hy_assert_text_matches(hy_test_diagram_refusal(diagram, "n = 1; T = 2; J = 1; rule = 1;"), cases[i][1]);
  }
}

static void test_unneeded_blocks(void) {
  check(&(Case){"Clock # y\nTransportDelay # late # t\nGain # bad # late # Gain=absent\nScope # s # bad",
                1,
                {2}},
        1);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/simulink/sources", test_sources);
  g_test_add_func("/simulink/routing", test_routing);
  g_test_add_func("/simulink/arithmetic", test_arithmetic);
  g_test_add_func("/simulink/integrators", test_integrators);
  g_test_add_func("/simulink/refusals", test_refusals);
  g_test_add_func("/simulink/unneeded-blocks", test_unneeded_blocks);
  return g_test_run();
}
