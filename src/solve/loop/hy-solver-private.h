/* The parts of a solver, shared by the files that make up the hybrid loop. */
#pragma once

#include "solve/event/hy-arrival.h"
#include "solve/event/hy-departure.h"
#include "solve/observe/hy-audit.h"
#include "solve/observe/hy-recorder.h"
#include "solve/observe/hy-trace.h"
#include "solve/vary/hy-varier.h"
#include "solve/zeno/hy-forecast.h"

/* What the flows since the last jump, and those before, leave for the next. */
typedef struct {
  double length;       /* since the last jump */
  double opening_h;    /* a good first step after the last jump */
  double usual_length; /* of recent flows */
} HyFlowMemory;

/* A run of jumps with no flow between. */
typedef struct {
  guint64 count, n_zeno_blocks;
  gboolean is_repeatable; /* since `anchor` */
  gboolean
      has_entered;   /* one was taken since the flow was about to enter D, and none has moved a state since */
  gboolean is_cycle; /* it has come back to `anchor` */
  const HyJumpMap *idle_map; /* of the last jump, if that changed nothing and never will */
  double *anchor;
} HyJumpRun;

struct HySolver {
  /* The compiled description */
  HySystem *system;
  HyPlan *plan;
  gboolean plan_is_plain;

  /* Room to work, which each solve starts afresh */
  HySolutionPoint point;
  HyDeparture departure;
  HyWatch watch;
  HyStepper *stepper;
  HyArrival arrival;
  HyRecorder *recorder;
  HyAudit *audit;
  HyVarier *varier; /* NULL until a solve has variations */

  /* Of the solve under way */
  const HyOptions *options;
  HyStatus status;
  HyWatchdog watchdog; /* once it has given up, the plan is of no more use */
  HyArc *arc;          /* with all columns */
  HyArc *narrow;       /* or NULL: see hy-narrowing.h */
  HyTracer trace;
  HyObservers observers;
  HyRandom jump_numbers, coins;
  gboolean coin_says_jump;
  gboolean is_entering; /* the jump just decided on is for where the flow would go */
  HyFlowMemory memory;
  HyJumpRun run;
  HyForecastVerdict verdict;
  HyForecast forecast;
};

/* Whether to flow or jump from the point. Leaves in the machine the levels that either needs. */
HyDecision hy_solver_decide(HySolver *solver);

/* Flows from the point, as its departure says, to the next crossing or the end. */
void hy_solver_flow(HySolver *solver);

/* The first of the maps whose condition holds, or NULL. */
const HyJumpMap *hy_solver_choose_map(HySolver *solver, const GArray *maps, gboolean one_holds);
/* Moves the point by the map, and returns whether that changed it. It may end the solve instead. */
gboolean hy_solver_apply_map(HySolver *solver, const HyJumpMap *map);
/* Makes the algebraic components of a DAE consistent, and classifies the point. */
void hy_solver_place(HySolver *solver);
/* Takes a jump by the map, whose condition holds, and records it. */
void hy_solver_jump(HySolver *solver, const HyJumpMap *map, guint32 block);

/* Whether a comparison changes its mind between the point and the limit that the forecast gives, as one for a
 * ball that comes to rest below some speed does. */
gboolean hy_solver_may_escape_zeno(HySolver *solver);
/* These two take a zeno block if one applies, and otherwise may end the solve. */
void hy_solver_reach_zeno_point(HySolver *solver);
/* Before a jump. Returns whether the jump is off. */
gboolean hy_solver_handle_stuck(HySolver *solver);
/* Drops the jumps of `arc` that the diagnosis has no more use for, if `narrow` has them. */
void hy_solver_forget_jumps(HySolver *solver);
/* Fills in the arc's diagnosis once the solve has ended. */
void hy_solver_diagnose(HySolver *solver);
