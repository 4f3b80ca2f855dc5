/* The plot set-up, as keys with text for values, in order. view/hy-view.h says what they mean.
 *
 *     view
 *         plot = phase
 *         show = h, gamma * h + v^2 / 2
 *         tlim = [0, 5]
 *     end
 *
 * A value is the text as it stands, or what is within the quotes if it is one string. Any text can be saved.
 */
#pragma once

#include "syntax/hy-source.h"

typedef struct HyViewSetup HyViewSetup;

HyViewSetup *hy_view_setup_new(void);
HyViewSetup *hy_view_setup_copy(const HyViewSetup *view);
void hy_view_setup_free(HyViewSetup *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyViewSetup, hy_view_setup_free)

/* `key` is a name. A NULL `value` removes it. */
void hy_view_setup_set(HyViewSetup *view, const char *key, const char *value);
/* NULL if it is absent. */
const char *hy_view_setup_get(const HyViewSetup *view, const char *key);
guint hy_view_setup_count(const HyViewSetup *view);
const char *hy_view_setup_key(const HyViewSetup *view, guint index);
/* Where a key and its value stand in the model's text. FALSE in a copy, or if the key was not read there. */
gboolean hy_view_setup_locate(const HyViewSetup *view, const char *key, HySpan *name, HySpan *value);
