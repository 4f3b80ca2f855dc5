/* Whatever follows a solution as it is computed: the recorder, the audit, the trace and the variations.
 *
 * A solve is start, then flows and jumps, each after a decide, then finish. A flow is begin_flow, its steps,
 * arrive and end_flow; it ends wherever a level changes, so several may follow one another. An observer
 * changes neither the point nor the plan's machine, but it may end the solve. */
#pragma once

#include "solve/event/hy-crossing.h"

typedef enum {
  HY_DECISION_STOP,
  HY_DECISION_JUMP,
  HY_DECISION_FLOW,
} HyDecision;

/* Any of these may be NULL. */
typedef struct {
  void (*start)(gpointer self);
  void (*decide)(gpointer self, HyDecision decision);
  /* `is_switch`: f has changed since the flow before, with no jump between. */
  void (*begin_flow)(gpointer self, const HyRegime *regime, gboolean is_switch);
  /* The solution follows the stepper's latest step up to θ. */
  void (*step)(gpointer self, const HyStepper *stepper, double theta, gboolean stops);
  /* `crossing` is NULL where the flow stopped for another reason. */
  void (*arrive)(gpointer self, const HyCrossing *crossing);
  void (*end_flow)(gpointer self, const HyRegime *regime);
  /* The point has moved with neither a step nor a jump: to a Zeno limit, or onto a DAE's equations. */
  void (*move)(gpointer self, gboolean is_zeno_limit);
  /* Blocks are numbered with the jump blocks first, and then the zeno blocks. */
  void (*begin_jump)(gpointer self, guint32 block);
  void (*end_jump)(gpointer self, guint32 block);
  void (*finish)(gpointer self);
} HyObserverClass;

typedef struct {
  const HyObserverClass *class;
  gpointer self;
} HyObserver;

#define HY_MAX_OBSERVERS 4

typedef struct {
  HyObserver each[HY_MAX_OBSERVERS];
  guint count;
} HyObservers;

static inline void hy_observers_add(HyObservers *observers, const HyObserverClass *class, gpointer self) {
  g_assert(observers->count < HY_MAX_OBSERVERS);
  observers->each[observers->count++] = (HyObserver){class, self};
}

/* Calls one function of every observer, in the order in which they were added. */
#define HY_NOTIFY(observers, function, ...)                                                                  \
  for (const HyObserver *hy_each = (observers)->each; hy_each < (observers)->each + (observers)->count;      \
       hy_each++)                                                                                            \
    if (hy_each->class->function != NULL)                                                                    \
  hy_each->class->function(hy_each->self, ##__VA_ARGS__)
