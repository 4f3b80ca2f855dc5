/* The matio library, where the build has it: HY_HAS_MATIO is 1 or 0. */
#pragma once

#include <glib.h>

#include "base/hy-features.h"

#if HY_HAS_MATIO
#include <matio.h>
#endif

/* Call this before matio, which then prints nothing of its own. It fails in a build without matio. */
gboolean hy_matio_init(GError **error);
/* Whether matio has logged a fault in this thread since this was last asked: often it tells in no other way.
 */
gboolean hy_matio_take_complaint(void);
