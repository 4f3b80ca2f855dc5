/* Many solutions beside the model's own: over seeds, or from a grid or a box of starting values. */
#pragma once

#include "view/hy-derived.h"
#include "view/hy-vary.h"
#include "view/hy-watch.h"

#define HY_MAX_BUNDLE_AXES 8

typedef struct {
  guint count;  /* 0 if there is no bundle */
  guint n_axes; /* 0 if only the seeds differ */
  HySweepAxis axes[HY_MAX_BUNDLE_AXES];
  HyBundleSpread spread;
} HyBundleSetup;

/* What makes no sense for the solution's model is left out, and noted in `problems` unless that is NULL. */
HyBundleSetup hy_bundle_setup_read(const HyView *view, const HySolution *solution, GPtrArray *problems);
/* The value of the key `bundlefrom` for a box in the plane of two states. The caller frees it. */
char *hy_bundle_format_box(const HySystem *system, const guint states[2], const HyRange sides[2]);

/* Immutable, and shared between threads. */
typedef struct {
  HySolution *solution; /* gives all that is not varied */
  HyBundleSetup setup;
  HyRecipe *recipe;
  GPtrArray *members; /* HyArcIndex: the first so many, cut and with expressions as the recipe says */
  char *label;        /* for the legend */
} HyBundle;

/* The watch gets what there is so far, ten times a second. The result has fewer members than were asked for
 * if they would take too much memory. NULL if it was cancelled, or if the view asks for none. */
HyBundle *hy_bundle_solve(HySolution *solution, const HyView *view, const HyWatch *watch);
HyBundle *hy_bundle_ref(HyBundle *bundle);
void hy_bundle_unref(HyBundle *bundle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyBundle, hy_bundle_unref)

/* Whether the view asks for one, and is of a kind that shows it. */
gboolean hy_view_has_bundle(const HyView *view);
/* Whether the two views ask for the same one. */
gboolean hy_bundles_agree(const HySolution *solution, const HyView *a, const HyView *b);
/* Whether solving it again for this solution and view would give the same. */
gboolean hy_bundle_answers(const HyBundle *bundle, const HySolution *solution, const HyView *view);
/* Sets the seed and the values that make `settings` give a member, as hy_plot_pick_strand() numbers them. */
void hy_bundle_apply(const HyBundle *bundle, guint member, HySettings *settings);
/* "seed = 7", or "h(0) = 0.5   v(0) = 2". The caller frees it. */
char *hy_bundle_readout(const HyBundle *bundle, guint member);
