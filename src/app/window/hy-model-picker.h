/* A dialog of the bundled models, by group and with thumbnails, and of the recent files. Choosing one
 * activates the parent's action open-bundled or open-path. */
#pragma once

#include <adwaita.h>

#define HY_TYPE_MODEL_PICKER (hy_model_picker_get_type())
G_DECLARE_FINAL_TYPE(HyModelPicker, hy_model_picker, HY, MODEL_PICKER, AdwWindow)

void hy_model_picker_present(GtkWindow *parent, const char *const *recent_paths);
