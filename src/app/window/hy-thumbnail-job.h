/* Solving a bundled model and drawing its scene small, or else a plot, as a job. Its results are cairo image
 * surfaces, which are blank for a model that cannot be solved. */
#pragma once

#include "app/document/hy-job.h"
#include "plot/hy-theme.h"

#define HY_THUMBNAIL_WIDTH 226
#define HY_THUMBNAIL_HEIGHT 120

extern const HyJobKind hy_thumbnail_job;

gpointer hy_thumbnail_request_new(const char *name, HyThemeKind theme, int scale);
