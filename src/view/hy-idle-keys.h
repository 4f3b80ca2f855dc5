/* Keys that do nothing in a view. A model may keep them for another kind of plot, but whoever has just typed
 * one expects to see it act. */
#pragma once

#include "view/hy-view.h"

/* NULL, or a translated hint at what to write instead. `key` may have its number. */
const char *hy_view_why_idle(const HyView *view, const char *key);
