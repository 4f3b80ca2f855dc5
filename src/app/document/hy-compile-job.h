/* Compiling, as a job. Its inputs are HySources, and its results HyCompiled. */
#pragma once

#include "app/document/hy-job.h"
#include "hyeq/hy-open.h"

extern const HyJobKind hy_compile_job;

/* All that a model is opened from. */
typedef struct {
  char *path;           /* or NULL */
  char *name;           /* what errors call a text that has no path */
  char *text;           /* NULL for a folder */
  GHashTable *unsaved;  /* from the paths of other files to their text */
  GHashTable *supplied; /* from the names of missing values to expressions */
  char *initial_state;  /* or NULL */
  guint call;           /* or 0 */
} HySources;

/* With empty tables, which own their strings. */
HySources *hy_sources_new(void);
HySources *hy_sources_copy(const HySources *sources);
void hy_sources_free(HySources *sources);

/* The listener may steal any of these. */
typedef struct {
  HyModel *model;        /* or NULL */
  HyDiagnostic *problem; /* where there is no model */
  HyOpenReport *report;
} HyCompiled;

void hy_compiled_clear(HyCompiled *compiled);
