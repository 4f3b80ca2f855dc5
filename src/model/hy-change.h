/* What a `set` or `option` line, or a typed value, asks for. It is immutable, and can be applied to any
 * settings of its model, from any thread. */
#pragma once

#include "system/hy-settings.h"

typedef struct HyChange HyChange;

void hy_change_free(HyChange *change);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyChange, hy_change_free)

/* It takes the parameters and the seed as `settings` has them at this moment. */
gboolean hy_change_apply(const HyChange *change, HySettings *settings, GError **error);
/* Whether those make any difference to it. */
gboolean hy_change_follows_settings(const HyChange *change);
/* Appends the slots (guint) of the parameters to which it gives random values. */
void hy_change_list_drawn(const HyChange *change, GArray *slots);
