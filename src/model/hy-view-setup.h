/* The plot set-up, as keys with text for values, in order. What they mean is up to the window.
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

#include <glib.h>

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
/* The order does not matter. */
gboolean hy_view_setup_equal(const HyViewSetup *a, const HyViewSetup *b);
