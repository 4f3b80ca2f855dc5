/* A compared run as the value of a key `run2`, `run3`, …: the settings that differ from the model's, as in
 * "lambda = 0.5, h = 2, option tspan = [0, 5]", another call of its script, as in "call = 2", or the path of
 * a table. */
#pragma once

#include <gio/gio.h>

#include "view/hy-derived.h"

/* The table that the text names, from the folder of `model`, which may be NULL. NULL if the text is settings.
 * The caller frees it. */
char *hy_run_key_path(const char *text, const HyModel *model);
/* The text for a table, in a model that is saved at `model_path`, which may be NULL. The caller frees it. */
char *hy_run_key_of_path(const char *path, const char *model_path);

/* `base` with the text's settings on top. The caller frees them. */
HySettings *hy_run_key_settings(const char *text, const HyModel *model, const HySettings *base,
                                GError **error);
/* The least text that makes `base` give `wanted`, which are inputs for the same equations. The caller frees
 * it. */
char *hy_run_key_of_inputs(const HySettings *base, const HyInputs *wanted);

/* Whether the run could be made, without making it. For a table, `model` and `base` may be NULL. */
gboolean hy_run_key_check(const char *text, const HyModel *model, const HySettings *base, GError **error);
/* Solves or reads it. */
gboolean hy_run_key_load(const char *text, HyModel *model, const HySettings *base, GCancellable *cancellable,
                         HyArcOrigin *origin, GError **error);
