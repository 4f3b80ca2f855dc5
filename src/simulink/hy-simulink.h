/* A Simulink diagram that is built on the HyEQ library, as one hybrid system. The evaluator that runs the
 * script also runs the blocks, so their signals become nodes of the same graph. */
#pragma once

#include "eval/hy-host.h"
#include "model/hy-model.h"

/* The blocks and lines of a file. It keeps the code that has been parsed from it, so it is for one thread,
 * and must outlive the evaluators that have run it. */
typedef struct HySlDiagram HySlDiagram;

/* Whether the name ends in .slx or .mdl. */
gboolean hy_sl_is_diagram(const char *path);
/* The code in a block is a source named "ball.slx/HS/flow map f". This finds "HS/flow map f", or gives NULL.
 */
const char *hy_sl_block_in(const char *source_name);
HySlDiagram *hy_sl_diagram_read(const char *path, HyDiagnostic **problem);
void hy_sl_diagram_free(HySlDiagram *diagram);
/* The file as a whole. */
HySpan hy_sl_diagram_place(const HySlDiagram *diagram);
/* Whether it has a hybrid block, or a link to one. */
gboolean hy_sl_diagram_uses_hyeq(const HySlDiagram *diagram);
/* The names of the variables that a simulation leaves in the workspace. Borrowed. */
const GPtrArray *hy_sl_diagram_logged(const HySlDiagram *diagram);

typedef enum {
  HY_SL_BEFORE_RUN,
  HY_SL_AFTER_RUN,
  HY_SL_ON_CLICK, /* a double click on "Initialize" */
} HySlOccasion;

typedef struct {
  const char *name;  /* such as InitFcn */
  const char *owner; /* the path of a block, or the diagram's name */
  const char *code;
  HySlOccasion occasion;
} HySlCallback;

/* HySlCallback: those that may set variables. Borrowed. */
const GArray *hy_sl_diagram_callbacks(const HySlDiagram *diagram);

/* A run of the state's components: those of one block. */
typedef struct {
  char *name;
  guint count;
} HySlPart;

/* The diagram with the values of one workspace. */
typedef struct {
  HyValue *x0, *tspan, *jspan, *rule;
  HyValue *options;    /* as odeset gives them */
  HyValue *stop;       /* 1 where one of several hybrid blocks has made all its jumps; or NULL */
  GArray *parts;       /* HySlPart; empty where one block has all the state */
  const char *logs[3]; /* with no parts: the variables that get t, j and x, or NULL; borrowed */
  struct HySlRun *private;
} HySlSystem;

/* `settings` is a struct whose fields, such as StopTime, replace the diagram's own. On failure the evaluator
 * has failed. It borrows the arguments. */
HySlSystem *hy_sl_system_new(HyEvaluator *ev, HySlDiagram *diagram, const HyScope *workspace,
                             const HyValue *settings);
void hy_sl_system_free(HySlSystem *system);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HySlSystem, hy_sl_system_free)

/* Components of the graph's state. The caller unrefs them. */
HyValue *hy_sl_components(HyEvaluator *ev, guint first, guint count);
/* f, C, g or D at the graph's own state and time. */
HyValue *hy_sl_system_evaluate(const HySlSystem *system, HyMap map);
/* The FUNCTION or LAMBDA that is all there is to a map, with the state as its first argument; or NULL. If the
 * diagram holds its text, `tree` gets that, borrowed. */
const HyAst *hy_sl_system_definition(const HySlSystem *system, HyMap map, HyTree **tree);
