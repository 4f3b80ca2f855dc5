/* What a run is made again from in a later window: its CSV file, or the text of a model that gives it with
 * nothing set. So a pinned run comes back as it was, however the model has been edited since. */
#pragma once

#include <gio/gio.h>

#include "view/hy-derived.h"

/* The caller unrefs each. */
GVariant *hy_run_source_of_file(const char *path);
GVariant *hy_run_source_of_solution(const HySolution *solution);
/* NULL unless it is that of a file. */
const char *hy_run_source_path(GVariant *source);

/* Reads or solves it, and fills `origin`, which the caller clears. `source` may be of any type. */
gboolean hy_run_source_load(GVariant *source, GCancellable *cancellable, HyArcOrigin *origin, GError **error);
