/* Reads the files of a model, or the unsaved text that stands in for them. */
#pragma once

#include "arc/hy-arc.h"
#include "eval/hy-value.h"
#include "hyeq/hy-open.h"

gboolean hy_file_exists(const char *path, const HyOpenOptions *options);
/* Adds the path to the report, even where it cannot be read. */
HySource *hy_read_source(const char *path, const HyOpenOptions *options, HyOpenReport *report,
                         HyDiagnostic **problem);
/* For readmatrix, in the model at `model_path`, which may be NULL. Adds the file to the report likewise. */
HyValue *hy_read_table(HyEvaluator *ev, const char *name, const char *model_path, HyOpenReport *report);
/* The columns of a table, without t and j. */
HyValue *hy_value_from_table(HyEvaluator *ev, const HyArc *table);
/* An error about a file or folder as a whole. Returns FALSE. */
gboolean hy_fail_on_file(HyDiagnostic **problem, const char *path, const char *message);
