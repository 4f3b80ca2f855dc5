/* The parts of a solver, shared by the files that make up the hybrid loop. */
#pragma once

#include "solve/event/hy-arrival.h"
#include "solve/event/hy-departure.h"
#include "solve/loop/hy-measures.h"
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

/* What random priority has chosen for the present stay in both C and D. */
typedef struct {
  gboolean is_chosen;
  double jump_time; /* infinite if it does not jump */
} HyStay;

/* A timetable in the present flow: its residual at `t`, its rate, and when it reaches the next edge. */
typedef struct {
  const HySurface *surface;
  HySum t;
  double residual, pace, next;
} HyTimer;

typedef struct {
  HyTimer timers[8]; /* the edges of any more are located */
  guint count;
  double end; /* of the flow, at the latest */
  double sampled_at;
} HySchedule;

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
  HyMeasures *measures; /* or NULL */
  HySolver *scout;      /* NULL until a stay is needed */
  HyVarier *varier;     /* NULL until a solve has variations */

  /* Of the solve under way */
  const HyInputs *inputs;
  const HyOptions *options;
  HyStatus status;
  HyWatchdog watchdog; /* once it has given up, the plan is of no more use */
  HyArc *arc;          /* with all columns */
  HyArc *narrow;       /* or NULL: see hy-narrowing.h */
  HyTracer trace;
  HyObservers observers;
  HyRandom jump_numbers, coins, lots;
  HyStay stay;
  HySchedule schedule;
  gboolean drew_lots;   /* for the block of the latest jump */
  double next_tick;     /* the next time at which a noise changes, or infinity */
  gboolean is_entering; /* the jump just decided on is for where the flow would go */
  HyFlowMemory memory;
  HyJumpRun run;
  HyForecastVerdict verdict;
  HyForecast forecast;
};

/* Whether to flow or jump from the point. Leaves in the machine the levels that either needs. */
HyDecision hy_solver_decide(HySolver *solver);

/* Whether the flow from the point stays in C. Leaves the levels just after the point in the machine. */
gboolean hy_solver_try_departure(HySolver *solver);
/* The same, where a flow that only touches the edge of C goes on. */
gboolean hy_solver_may_flow(HySolver *solver);
/* With the levels that the machine has. */
gboolean hy_solver_is_in_jump_set(HySolver *solver);
/* Readies the solver's scout to flow on from the point, unobserved. NULL if that has ended the solve. */
HySolver *hy_solver_send_scout(HySolver *solver);
/* Under random priority, for a point in C and D from which it can flow: whether it jumps now. `enters`: the
 * flow goes on in D. */
gboolean hy_solver_jumps_by_chance(HySolver *solver, gboolean enters);

/* Gives each noise its draw for the point's t. The levels are then out of date. */
void hy_solver_wind_clocks(HySolver *solver);
/* The same if one is due, with the point classified anew. */
void hy_solver_follow_clocks(HySolver *solver);

/* For a flow that starts, and goes on until `end` at most: takes its timetables out of the watch, and sets
 * the stepper's end. */
void hy_solver_schedule(HySolver *solver, double end);
/* Whether that end is only a change of entry, past which the flow goes on. */
gboolean hy_solver_is_at_entry(HySolver *solver);
/* Whether that change is to get a sample; it is then taken to have one. */
gboolean hy_solver_samples_entry(HySolver *solver);
/* Moves the stepper there. */
void hy_solver_pass_entry(HySolver *solver);

/* Ends the solve if the condition of a stop holds with the machine's levels. */
void hy_solver_take_stop(HySolver *solver);
/* The same, or if a stop or a measure meets an error. Returns whether the solve has ended. */
gboolean hy_solver_stops(HySolver *solver);
/* For a flow that is about to start, with its levels in the machine: ends the solve if it enters the set of a
 * stop, and lets the measures see it. FALSE if it has ended, or if all is to be decided anew. */
gboolean hy_solver_look_ahead(HySolver *solver);

/* Flows from the point, as its departure says, to the next crossing or the end. */
void hy_solver_flow(HySolver *solver);

/* The first of the maps whose condition holds, or NULL; of the jump maps, any of those if the options say so.
 */
const HyJumpMap *hy_solver_choose_map(HySolver *solver, const GArray *maps, gboolean one_holds);
/* Moves the point by the map, and returns whether that changed it. It may end the solve instead. */
gboolean hy_solver_apply_map(HySolver *solver, const HyJumpMap *map);
/* Makes the algebraic components of a DAE consistent, and classifies the point. */
void hy_solver_place(HySolver *solver);
/* For a flow that has arrived at a singular point of a DAE: moves the point just past it, or ends the solve.
 */
void hy_solver_pass_singular_point(HySolver *solver);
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
