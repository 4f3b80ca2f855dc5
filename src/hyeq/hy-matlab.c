#include "hy-matlab.h"

#include "hy-files.h"

#include <glib/gi18n-lib.h>

HyModel *hy_matlab_open(const char *matlab_path, const char *model_path, const HyOpenOptions *options,
                        HyOpenReport *report, HyDiagnostic **problem) {
  hy_fail_on_file(problem, matlab_path, _("HyEQ files are not supported"));
  return NULL;
}
