/* Any bytes as a Simulink diagram, alone in its folder. Its content says whether it is an archive. */
#include "hy-fuzz.h"
#include "hyeq/hy-open.h"

#include <glib/gstdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autofree char *folder = g_dir_make_tmp("hyarc-fuzz-XXXXXX", NULL);
  g_autofree char *path = g_build_filename(folder, "fuzz.slx", NULL);
  g_assert_true(g_file_set_contents_full(path, size > 0 ? (const char *)data : "", (gssize)size,
                                         G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  g_autoptr(GCancellable) deadline = hy_fuzz_deadline();
  g_auto(HyOpenReport) report = {0};
  g_autoptr(HyDiagnostic) problem = NULL;
  g_autoptr(HyModel) model =
      hy_open_model(path, &(HyOpenOptions){.cancellable = deadline}, &report, &problem);
  g_remove(path);
  g_rmdir(folder);
  hy_fuzz_check_outcome(model, problem);
  for (guint i = 0; model && i < model->skipped->len; i++)
    hy_fuzz_check_outcome(NULL, model->skipped->pdata[i]);
  return 0;
}
