/* Any bytes as a .m file. It stands in for a file in a folder that does not exist, so that it has no
 * neighbours. */
#include "base/hy-text.h"
#include "hy-fuzz.h"
#include "hyeq/hy-open.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autofree char *text = hy_text_decode(data, size, NULL, NULL);
  if (!text)
    return 0;
  HyUnsavedText file = {"/nonexistent/Fuzz.m", text};
  g_autoptr(GCancellable) deadline = hy_fuzz_deadline();
  HyOpenOptions options = {.unsaved = &file, .n_unsaved = 1, .cancellable = deadline};
  g_auto(HyOpenReport) report = {0};
  g_autoptr(HyDiagnostic) problem = NULL;
  g_autoptr(HyModel) model = hy_open_model(file.path, &options, &report, &problem);
  hy_fuzz_check_outcome(model, problem);
  for (guint i = 0; model && model->skipped && i < model->skipped->len; i++)
    hy_fuzz_check_outcome(NULL, model->skipped->pdata[i]);
  return 0;
}
