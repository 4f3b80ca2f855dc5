/* Computes the solution of a hybrid system, as docs/solutions.md defines it. */
#pragma once

#include <gio/gio.h>

#include "arc/hy-arc.h"
#include "system/hy-settings.h"

#define HY_SOLVE_ERROR (hy_solve_error_quark())
GQuark hy_solve_error_quark(void);

typedef enum {
  /* The solution needed a fault of the model. The message is the fault's text, with its place. */
  HY_SOLVE_ERROR_FAULT,
} HySolveError;

/* Small changes of the start, which the solve turns into the changes of its end, to first order. It takes the
 * same steps as without them. Any member may be left zero. */
typedef struct {
  /* `count` columns, each with a change of every state and then one of t. At the end t's is 0, unless the
   * solve ends at a jump or `last_jump` ends it: then it is that jump's change in time. */
  double *columns;
  guint count;
  /* End the solve `overrun` after this jump, counted from 1, as if tspan ended there. */
  guint64 last_jump;
  double overrun;
  /* These get f where the first flow began and where the last one ended. */
  double *first_rates, *last_rates;
  /* Or NULL: a change of each parameter, which goes with the last column. */
  const double *parameter_changes;
  /* For one column, which is then kept at the length 1: find its logarithmic growth for each unit of t,
   * or for each jump if the model has no flow, after the first tenth of the solution. It is NaN where neither
   * passes. */
  gboolean measures_growth;
  double growth_rate;
} HyVariations;

/* Any member may be left zero. */
typedef struct {
  /* Acts within a few milliseconds. The arc so far is returned, with the cause CANCELED. */
  GCancellable *cancellable;
  /* Called on the solving thread, about twenty times a second. */
  void (*progress)(double t, double j, gpointer data);
  gpointer progress_data;
  /* Gets a line, with no newline, for each step, crossing, decision and change of method. */
  void (*trace)(const char *line, gpointer data);
  gpointer trace_data;
  /* Rising times at which a flow gets a sample, beside those that the options ask for. */
  const double *marks;
  guint n_marks;
  /* Keep only the first and last samples and both ends of each jump, as sweeps do. */
  gboolean jumps_only;
  /* A flow that is small beside the whole arc gets only a few samples, as the members of a bundle do. */
  gboolean is_sketch;
  /* Keep only these columns, in rising order; the states are numbered from 0, and the outputs after them. The
   * samples and the Zeno points are those that keeping all would give. */
  const guint *columns;
  guint n_columns;
  /* The measures leave out all that comes before j has this value. */
  double first_measured_j;
  HyVariations *variations;
} HySolveRequest;

/* A system compiled for solving, and room to work. Use it again for the next solve, on one thread at a time.
 */
typedef struct HySolver HySolver;

/* Keeps a reference to the system. */
HySolver *hy_solver_new(HySystem *system);
void hy_solver_free(HySolver *solver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HySolver, hy_solver_free)

/* Borrowed. */
HySystem *hy_solver_system(const HySolver *solver);

/* Always returns an arc, which the caller unrefs. `request` may be NULL. Where the solution needs a fault
 * of the model it ends with SOLVER_FAILED, and `error` is set as well. */
HyArc *hy_solver_run(HySolver *solver, const HyInputs *inputs, const HySolveRequest *request, GError **error);

/* Gives an arc the value names of the system's states and parameters, as a solve does. */
void hy_arc_name_values_of(HyArc *arc, const HySystem *system);
