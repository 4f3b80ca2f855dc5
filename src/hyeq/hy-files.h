/* Reads the files of a model, or the unsaved text that stands in for them. */
#pragma once

#include "hyeq/hy-open.h"

gboolean hy_file_exists(const char *path, const HyOpenOptions *options);
/* Adds the path to the report, even where it cannot be read. */
HySource *hy_read_source(const char *path, const HyOpenOptions *options, HyOpenReport *report,
                         HyDiagnostic **problem);
/* An error about a file or folder as a whole. Returns FALSE. */
gboolean hy_fail_on_file(HyDiagnostic **problem, const char *path, const char *message);
