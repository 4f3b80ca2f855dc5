/* A model with its settings, and the solution that follows them in the background. Several changes in one
 * turn of the main loop solve once. */
#pragma once

#include "app/document/hy-job.h"
#include "view/hy-solution.h"

typedef enum {
  HY_SOLVING_MODEL,
  HY_SOLVING_SETTINGS,
  HY_SOLVING_SOLUTION,
  HY_SOLVING_PROGRESS,
  HY_SOLVING_BUSY, /* it may have changed */
} HySolvingChange;

typedef void (*HySolvingChanged)(gpointer owner, HySolvingChange change);

/* Any of the pointers may be NULL. The owner reads them, and may change `settings` in place. */
typedef struct {
  HyModel *model;
  HySettings *settings;
  HyInputs *inputs;
  char *inputs_error;
  HySolution *solution;
  HyHybridTime progress; /* as last reported */
} HySolving;

/* `owner` is the GObject that will free it. */
HySolving *hy_solving_new(gpointer owner, HySolvingChanged changed);
void hy_solving_free(HySolving *solving);

/* Takes both, which may be NULL. If they are known to give the same arc as those before, that is kept. */
void hy_solving_set_model(HySolving *solving, HyModel *model, HySettings *settings, gboolean gives_same_arc);
/* Call after changing the settings. */
void hy_solving_update(HySolving *solving);

gboolean hy_solving_is_busy(const HySolving *solving);
/* The arc so far becomes the solution. */
void hy_solving_cancel(HySolving *solving);
/* As hy_job_wait(). */
void hy_solving_wait(HySolving *solving, gint64 deadline);
