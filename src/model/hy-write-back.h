/* Saves settings and the view into a model's text. */
#pragma once

#include "hy-model.h"

/* The text of a .hyarc file that gives, with nothing set, the very numbers that `model` gives with
 * `settings`. Only the values that differ are changed, and comments and layout stay. With a NULL `view` the
 * text keeps its own. For HyEQ files the result is a small file that refers to them, by a path relative to
 * `path`, where it will be saved; `path` may be NULL. The caller frees it. */
char *hy_model_write_back(const HyModel *model, const HySettings *settings, const HyViewSetup *view,
                          const char *path);

/* Settings for `model` after an edit of `old_model`: as hy_settings_carry_over, but a value that was changed
 * in the text wins over its slider. The caller frees them. */
HySettings *hy_model_carry_over(const HyModel *old_model, const HySettings *old_settings,
                                const HyModel *model);
