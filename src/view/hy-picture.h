/* A view together with all that it shows: the one thing from which a file, a preview or a movie is made. It
 * holds references to what is immutable, so it can be handed to another thread. */
#pragma once

#include "render/hy-export.h"
#include "verify/hy-verify.h"
#include "view/hy-basin.h"
#include "view/hy-branches.h"
#include "view/hy-bundle.h"
#include "view/hy-plot-run.h"
#include "view/hy-returns.h"

typedef struct {
  guint number;
  HyDerived *derived;
  char *label; /* or NULL, where there is but one run */
  gboolean is_verified;
  HyInstant true_until;
} HyPictureRun;

typedef struct {
  HyView *view;
  HySolution *solution; /* the model's own; NULL for a table */
  /* Those that are shown. The first is the main one: it names the columns. */
  HyPictureRun runs[HY_MAX_RUNS];
  guint n_runs;
  HySweepRuns *sweep; /* or NULL; one that is over */
  HyBundle *bundle;   /* or NULL */
  HyBasin *basin;     /* or NULL */
  /* Each may be NULL. The first is for a portrait, and is what the solution settles to. */
  HyFoundOrbit *cycle, *orbit;
  HyReturns *returns;
  HyBranches *branches; /* over the sweep */
} HyPicture;

/* `runs` are HyPlotRun; those that are not yet derived are left out. `solution` may be NULL. */
HyPicture *hy_picture_new(HyView *view, HySolution *solution, const GPtrArray *runs);
/* Of one solution, whatever runs the view would compare it with. */
HyPicture *hy_picture_new_alone(HyView *view, HySolution *solution);
void hy_picture_free(HyPicture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyPicture, hy_picture_free)

/* That of `solution`, which is run 1. */
void hy_picture_set_verification(HyPicture *picture, const HyVerification *verification);

/* Does what the view needs and the picture still lacks: it verifies the runs, finds orbits, and solves the
 * sweep, the bundle or the basin. The watch gets no parts. */
void hy_picture_complete(HyPicture *picture, const HyWatch *watch);

/* On paper, at `scale` pixels for each of 1/96 inch, or with 0 at the view's own resolution. */
GBytes *hy_picture_export(const HyPicture *picture, HyImageFormat format, double scale, GError **error);

/* Gives a figure the view's title, legend and grid, and those of its labels that need no columns. */
void hy_picture_dress(const HyView *view, HyFigure *figure);
/* Sets the error, and returns NULL for a kind's `draw` to return. */
HyDisplayList *hy_picture_refuse(GError **error, const char *message);
