/* Saves settings and the view into a model's text. */
#pragma once

#include "model/hy-model.h"

/* The text of a .hyarc file that gives, with nothing set, the very numbers that `model` gives with
 * `settings`. Only the values that differ are changed, and comments and layout stay. With a NULL `view` the
 * text keeps its own. For HyEQ files the result is a small file that refers to them, by a path relative to
 * `path`, where it will be saved; `path` may be NULL. The caller frees it. */
char *hy_model_write_back(const HyModel *model, const HySettings *settings, const HyViewSetup *view,
                          const char *path);

/* The path to `target` from the folder of `from_file`, with forward slashes so that it can go from one system
 * to another. If `from_file` is NULL, the whole path. The caller frees it. */
char *hy_relative_path(const char *target, const char *from_file);
