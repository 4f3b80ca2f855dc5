/* Writes Simulink files from a short description, with a block on each line:
 *
 *   TYPE # NAME # INPUTS # KEY=VALUE # …
 *
 * An input is NAME, NAME:PORT, or - for none. A SubSystem's blocks follow it, up to a line "}". The type
 * Function is a MATLAB Function, with the keys Code (¶ ends a line) and Data (its parameters). The key Mask
 * is "name=value|…". The types Model, Solver and Default give settings, and Default's name is a block type.
 */
#pragma once

#include "hy-test-hyeq.h"

typedef enum {
  HY_FORMAT_MDL,       /* sections in braces */
  HY_FORMAT_SLX,       /* an archive with one part */
  HY_FORMAT_SLX_PARTS, /* a part for each subsystem and each chart, as since R2020a */
  HY_FORMAT_MDL_PARTS, /* the same parts as text */
  HY_N_FORMATS,
} HyFormat;

/* clang-format off */
#define AT_LEAST(name, input, limit) \
  "Reference # " name " # " input " # SourceBlock=simulink/Logic and Bit¶Operations/Compare¶To Constant" \
  " # relop=>= # const=" limit " # OutDataTypeStr=uint8\n"

/* A hybrid block with the inputs f, C, g and D and the outputs x, t, j and x⁻. */
#define HYBRID_WITH(name, inputs, mask) \
  "SubSystem # " name " # " inputs " # Mask=" mask "\n" \
  "Inport # f\nInport # C # # Port=2\nInport # g # # Port=3\nInport # D # # Port=4\n" \
  "Constant # one\nConstant # zero # # Value=0\n" \
  "Mux # rate # one,zero,f # Inputs=[1 1 -1]\n" \
  "Sum # next j # before:2,one\n" \
  "Mux # update # before,next j,g # Inputs=3\n" \
  "InitialCondition # start # update # Value=[0; 0; x0(:)]\n" \
  "Integrator # z # rate,Jump logic,start # ExternalReset=level hold # InitialConditionSource=external\n" \
  "Demux # now # z # Outputs=[1 1 -1]\nDemux # before # z:state # Outputs=[1 1 -1]\n" \
  "UniformRandomNumber # coin # # Minimum=0\n" \
  "SubSystem # Jump logic # C,D,coin\n" \
  "Inport # C\nInport # D # # Port=2\nInport # r # # Port=3\n" \
  "Constant # rule # # Value=rule\n" \
  "Logic # outside C # C # Operator=NOT\nLogic # forced # D,outside C\n" \
  AT_LEAST("heads", "r", "0.5") \
  "Logic # willing # D,heads\nLogic # either # forced,willing # Operator=OR\n" \
  "MultiPortSwitch # choice # rule,D,forced,either\n" \
  "Outport # jump # choice\n}\n" \
  AT_LEAST("late", "now", "T") AT_LEAST("enough", "now:2", "J") \
  "Logic # stuck # C,D # Operator=NOR\n" \
  "Logic # over # late,enough,stuck # Operator=OR # Inputs=3\nStop # end # over\n" \
  "Outport # x # now:3\nOutport # t # now # Port=2\nOutport # j # now:2 # Port=3\n" \
  "Outport # x- # before:3 # Port=4\n}\n"
#define HYBRID(name, inputs, x0) HYBRID_WITH(name, inputs, "T=T|J=J|x0=" x0)

#define SOLVER "Solver # # # StopTime=T\n"
#define BALL SOLVER \
  HYBRID("H", "f,C,g,D", "x0") \
  "Function # f # H # Code=function y = f(x, gamma)¶y = [x(2); -gamma]; # Data=gamma\n" \
  "Function # C # H:4 # Code=function y = C(x)¶if x(1) >= 0, y = 1; else, y = 0; end\n" \
  "MATLABFcn # g # H:4 # MATLABFcn=[0; -lambda * u(2)]\n" \
  "Fcn # D # H:4 # Expr=u[1] <= 0 && !(u[2] > 0)\n" \
  "ToWorkspace # log # H # VariableName=x\n"
#define BALL_SET_UP "x0 = [2; 0]; gamma = 4; lambda = 0.5;\nT = 10; J = 3; rule = 1;\n"

/* x' = 1, and x = `next` where x ≥ `period`. Its blocks are called NAME, NAME f and so on. */
#define TIMER(name, period, next) \
  HYBRID(name, name " f," name " C," next "," name " D", "0") \
  "Constant # " name " f\n" \
  "Fcn # " name " C # " name ":4 # Expr=u <= " period "\nFcn # " name " D # " name ":4 # Expr=u >= " period "\n"
/* clang-format on */

/* The text of a .mdl file in either of its formats. The caller frees it. */
char *hy_test_diagram_text(const char *description, HyFormat format);
/* `parts` holds a path and then a text for each. */
void hy_test_write_archive(const char *path, const GPtrArray *parts);
/* Writes model.mdl or model.slx, and returns its path. */
const char *hy_test_write_diagram(HyScratch *scratch, const char *description, HyFormat format);
/* The first `old` must be there. The caller frees the result. */
char *hy_test_replace(const char *text, const char *old, const char *new);

/* `assignment` may be NULL. The caller unrefs the arc. */
HyArc *hy_test_solve(const HyModel *model, const char *assignment);
/* These write the diagram and a script init.m, and open the diagram. */
HyModel *hy_test_open_diagram(const char *description, const char *script);
HyArc *hy_test_solve_diagram(const char *description, const char *script);
char *hy_test_diagram_refusal(const char *description, const char *script);

double hy_test_jump_time(const HyArc *arc, gsize jump);
/* A component of the state at the end. */
double hy_test_last(const HyArc *arc, guint column);
