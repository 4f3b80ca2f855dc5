/* The orbits that are followed over a bifurcation diagram. Immutable, and shared between threads. */
#pragma once

#include "orbit/hy-branch.h"
#include "plot/hy-plot.h"
#include "view/hy-sketch.h"
#include "view/hy-sweep-runs.h"

typedef struct {
  HySweepRuns *sweep;  /* whose rows are not read */
  const char *forcing; /* the key, interned */
  GPtrArray *branches; /* HyBranch; an orbit has one in each direction */
  char *excuse;        /* or NULL: why there are none */
} HyBranches;

/* Whether the view's key `follow` is on, and has a bifurcation diagram to act on. */
gboolean hy_view_follows_orbits(const HyView *view);

HyBranches *hy_branches_follow(HySweepRuns *sweep, const HyView *view, GCancellable *cancellable);
HyBranches *hy_branches_ref(HyBranches *branches);
void hy_branches_unref(HyBranches *branches);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyBranches, hy_branches_unref)

/* The sweep's column just after each jump of each orbit, over the parameter. */
void hy_branches_sketch(const HyBranches *branches, const HyTheme *theme, HySketch *sketch);
/* The point that is drawn nearest to a pixel, if a branch passes close by. Borrowed. */
const HyBranchPoint *hy_branches_pick(const HyBranches *branches, const HyPanel *panel, HyPoint pixel);
/* Settings whose solution starts on that orbit. The caller frees them. */
HySettings *hy_branches_dup_settings(const HyBranches *branches, const HyBranchPoint *point);
