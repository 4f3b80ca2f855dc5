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

typedef struct HyView HyView;

HyView *hy_view_new(void);
HyView *hy_view_copy(const HyView *view);
void hy_view_free(HyView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyView, hy_view_free)

/* `key` is a name. A NULL `value` removes it. */
void hy_view_set(HyView *view, const char *key, const char *value);
/* NULL if it is absent. */
const char *hy_view_get(const HyView *view, const char *key);
guint hy_view_count(const HyView *view);
const char *hy_view_key(const HyView *view, guint index);
/* The order does not matter. */
gboolean hy_view_equal(const HyView *a, const HyView *b);
