/* Settings apart from their model, so that they can outlast an edit of it, or the program. */
#pragma once

#include "model/hy-model.h"

/* What is set, with the default that each value replaces. NULL if nothing is. The caller unrefs it. */
GVariant *hy_settings_store(const HyModel *model, const HySettings *settings);
/* Settings for a later version of the model. A value is dropped if its variable is gone or has another size,
 * or if its default has changed: an edit wins over a slider. `stored` may be NULL, or of any type. The caller
 * frees the result. */
HySettings *hy_settings_restore(const HyModel *model, GVariant *stored);

/* The one, and then the other. */
HySettings *hy_model_carry_over(const HyModel *old_model, const HySettings *old_settings,
                                const HyModel *model);
