/* Turns HyEQ Toolbox files into a model. */
#pragma once

#include "hyeq/hy-open.h"

/* `matlab_path` is a .m file, a diagram or a folder, and `model_path`, which may be NULL, what the user
 * opened. The model is still to be finished. */
HyModel *hy_matlab_open(const char *matlab_path, const char *model_path, const HyOpenOptions *options,
                        HyOpenReport *report, HyDiagnostic **problem);
