/* Any bytes as a .hyarc file: they compile, with all that the window then asks of a model, or are refused. */
#include "hy-fuzz.h"
#include "model/hy-assertions.h"
#include "model/hy-lesson.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(HyModel) model = hy_fuzz_compile(data, size);
  if (!model)
    return 0;

  g_array_unref(hy_model_names(model));
  g_autoptr(HySettings) settings = hy_settings_new(model->system);
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  if (inputs)
    g_array_unref(hy_model_check_assertions(model, inputs));
  for (guint i = 0; i < model->steps->len; i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(HySettings) of_step = hy_lesson_step_settings(model->steps->pdata[i], model, &error);
    g_assert_true(!of_step != !error);
  }
  return 0;
}
