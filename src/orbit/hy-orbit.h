/* Periodic orbits and their multipliers, as docs/orbits.md defines them. */
#pragma once

#include "solve/hy-solver.h"

#include <complex.h>

#define HY_MAX_ORBIT_STATES 300
#define HY_MAX_ORBIT_JUMPS 10000

#define HY_ORBIT_ERROR (hy_orbit_error_quark())
GQuark hy_orbit_error_quark(void);

/* What happened instead. The message says so in plain text, in which names stand in `backquotes`. */
typedef enum {
  HY_ORBIT_ERROR_REFUSED,      /* the model is random, reads j, or is too large */
  HY_ORBIT_ERROR_NEEDS_PERIOD, /* it reads t; the message leaves it to the caller to say how to give one */
  HY_ORBIT_ERROR_EQUILIBRIUM,
  HY_ORBIT_ERROR_ZENO,
  HY_ORBIT_ERROR_STOPPED,
  HY_ORBIT_ERROR_UNSETTLED,
  HY_ORBIT_ERROR_NEWTON,
  HY_ORBIT_ERROR_CANCELED,
} HyOrbitError;

/* Immutable, and shared between threads. */
typedef struct {
  double period;
  guint jump_count;
  /* Points of the orbit, as rows of an arc are: t, j, the states and the outputs. There is one just after
   * each jump, in order, or a single one if it has no jumps. The first is (t0, x0). */
  gsize n_points, stride;
  double *points;
  double *low, *high; /* of each state and output over the period, to about a percent */

  /* Largest first, and of a pair the one above the real axis. */
  double complex *multipliers;
  guint n_multipliers;
  gboolean is_stable;
  guint n_conserved;
  double residual; /* how far it is from closing, as a share of each state's size */
  GStrv notes;     /* sentences on what its reader should know; mostly there are none */

  HyArc *arc;              /* one period from (t0, x0), sampled as the options say; NULL on a branch */
  struct HyAnchor *anchor; /* private */
} HyOrbit;

HyOrbit *hy_orbit_ref(HyOrbit *orbit);
void hy_orbit_unref(HyOrbit *orbit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyOrbit, hy_orbit_unref)

static inline const double *hy_orbit_x0(const HyOrbit *orbit) {
  return orbit->points + HY_ARC_FIRST_COLUMN;
}

/* Any member may be left zero. */
typedef struct {
  /* Acts within a few milliseconds, or with hundreds of states after one matrix decomposition. */
  GCancellable *cancellable;
  /* Called on the working thread, about twenty times a second, with the share that is done. */
  void (*progress)(double share, gpointer data);
  gpointer progress_data;
} HyOrbitWatch;

/* Any member may be left zero. */
typedef struct {
  HyOrbitWatch watch;
  /* The period with which the model reads t. It is ignored if the model does not. */
  double forcing;
  /* No settling: Newton's method from the initial state, for an orbit with `jump_count` jumps. */
  gboolean counts_jumps;
  guint jump_count;
  /* An orbit of the same system under nearby inputs. Newton's method starts from it, and the orbit is kept
   * even if it has become unstable. If that fails, the search goes on as without it. */
  const HyOrbit *start;
  /* The solution for these very inputs, with all its columns, which spares solving again. */
  const HyArc *solution;
} HyOrbitRequest;

/* `solver` is the system's; keep it for the next call, which is then much faster. `request` may be NULL. */
HyOrbit *hy_orbit_find(HySolver *solver, const HyInputs *inputs, const HyOrbitRequest *request,
                       GError **error);

/* Whether the system's flows or jumps read t, or a clock that is never reset, so that an orbit needs the
 * period of the forcing. */
gboolean hy_system_is_forced(const HySystem *system);

/* "a cycle of period 3.882 with 1 jump; stable", translated. The caller frees it. */
char *hy_orbit_describe(const HyOrbit *orbit);
