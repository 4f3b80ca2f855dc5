/* A run in the window, which is loaded and derived on other threads. */
#pragma once

#include "app/document/hy-job.h"
#include "view/hy-plot-run.h"

typedef struct HyLiveRun HyLiveRun;

typedef struct {
  gpointer owner;
  /* It has another origin now, or else an error and none. The run may be freed. */
  void (*loaded)(gpointer owner, HyLiveRun *live, const GError *error);
  void (*derived)(gpointer owner);
} HyLiveRunListener;

/* A compared run has either a `source` or a `key`. */
struct HyLiveRun {
  HyPlotRun run;
  GVariant *source; /* see hy-stored-run.h */
  guint own_number; /* of such a run, which gives way while a key has that number */
  char *saved_key;  /* or NULL: what Save wrote for it */
  char *key;        /* see hy-run-key.h */
  HyModel *model;   /* for which the key was read */
  char *step;       /* or NULL: the lesson's, likewise */

  HyLiveRunListener listener;
  HyJob *loader, *deriver;
  HyArc *ordered_arc; /* with the recipe, what the deriver was last given */
  HyRecipe *ordered_recipe;
};

HyLiveRun *hy_live_run_new(guint number, HyLiveRunListener listener);
void hy_live_run_free(HyLiveRun *live);

/* Copies the origin; NULL leaves it without one. */
void hy_live_run_set_origin(HyLiveRun *live, const HyArcOrigin *origin);
void hy_live_run_load_source(HyLiveRun *live, GVariant *source);
/* From now on the run is that of the key, on the values of the model or of its step. The older arc stays
 * until the new one is there. Does nothing if it is that already. */
void hy_live_run_follow_key(HyLiveRun *live, const char *key, HyModel *model, const char *step);

gboolean hy_live_run_lags(const HyLiveRun *live, const HyRecipe *recipe);
/* At once if that takes no work. */
void hy_live_run_catch_up(HyLiveRun *live, HyRecipe *recipe);

/* The key that gives this run in a file with the model's equations and these settings, which is saved at
 * `path`. NULL if none does, since the run is from before an edit. The caller frees it. */
char *hy_live_run_make_key(const HyLiveRun *live, const HyModel *model, const HySettings *settings,
                           const char *path);
