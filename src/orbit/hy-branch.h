/* An orbit followed over a parameter, and its bifurcations. */
#pragma once

#include "base/hy-output.h"
#include "orbit/hy-orbit.h"

#define HY_MAX_BRANCH_POINTS 2000

typedef enum {
  HY_BIFURCATION_NONE,
  HY_BIFURCATION_PERIOD_DOUBLING, /* a multiplier passes -1 */
  HY_BIFURCATION_FOLD,            /* one passes 1, and the branch turns back */
  HY_BIFURCATION_TORUS,           /* a complex pair passes the unit circle */
  HY_BIFURCATION_GRAZING,         /* the orbit gains or loses an event */
  HY_BIFURCATION_BRANCH_POINT,    /* another branch crosses this one, as where a symmetry breaks */
} HyBifurcation;

/* Such as "period_doubling", and "period doubling" translated. NULL for none. */
const char *hy_bifurcation_name(HyBifurcation kind);
const char *hy_bifurcation_title(HyBifurcation kind);

typedef struct {
  double value;   /* of the parameter */
  HyOrbit *orbit; /* with no arc: hy_orbit_find() gives that, with this orbit as its `start` */
  HyBifurcation bifurcation;
} HyBranchPoint;

typedef enum {
  HY_BRANCH_REACHED,
  HY_BRANCH_GRAZES,
  HY_BRANCH_SHRINKS,  /* to an equilibrium */
  HY_BRANCH_SLOWS,    /* the period grows without bound */
  HY_BRANCH_HALVES,   /* it meets the orbit of half the period, from which it was born */
  HY_BRANCH_CLOSES,   /* it is a loop */
  HY_BRANCH_LEAVES,   /* it has turned back, and gone far the other way */
  HY_BRANCH_TOO_LONG, /* HY_MAX_BRANCH_POINTS */
  HY_BRANCH_LOST,     /* Newton's method fails, however short the step */
  HY_BRANCH_CANCELED,
  HY_BRANCH_DETUNED, /* the parameter changes the forcing's period, but not the one that was given */
} HyBranchEnd;

typedef struct {
  GArray *points; /* HyBranchPoint, in the order met; the first is the start, and each bifurcation is one */
  HyBranchEnd end;
  /* A quantity is conserved that no output gives, so its value may drift along the branch. */
  gboolean level_drifts;
} HyBranch;

void hy_branch_free(HyBranch *branch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyBranch, hy_branch_free)

/* Such as "reached"; and a translated sentence, which the caller frees. `name` is the parameter's. */
const char *hy_branch_end_name(HyBranchEnd end);
char *hy_branch_describe_end(const HyBranch *branch, const char *name);

/* All but the first three may be left zero. */
typedef struct {
  const HySettings *settings; /* those that the orbit is of */
  guint slot;                 /* of the parameter */
  double to;
  HyOrbitWatch watch;
  /* For a forced model. It gets the settings at each value, and gives NaN where it has no answer. */
  double (*forcing)(const HySettings *settings, gpointer data);
  /* The settings at a value, for the caller to free, or NULL; by default `settings` with that one change. */
  HySettings *(*settings_at)(double value, gpointer data);
  /* Gets each point as it is found, on the working thread. */
  void (*receive)(const HyBranchPoint *point, gpointer data);
  gpointer data;
} HyBranchRequest;

/* Always returns a branch, with the points so far if it is cancelled. `solver` is the system's. */
HyBranch *hy_orbit_follow(HySolver *solver, HyOrbit *orbit, const HyBranchRequest *request);

/* A row for each point: the parameter, period, jump_count, stable, bifurcation, t0, the states and outputs at
 * t0, and the real and imaginary parts of the multipliers. */
void hy_branch_write_csv(const HyBranch *branch, const HySystem *system, guint slot, HyOutput *output);
