/* Keeps long lines from slowing a text view: it wraps them, or shows a notice in place of the view. */
#pragma once

#include <adwaita.h>

#define HY_TYPE_LINE_GUARD hy_line_guard_get_type()
G_DECLARE_FINAL_TYPE(HyLineGuard, hy_line_guard, HY, LINE_GUARD, GtkBox)

/* Once, for a view whose scrolled window is a child of the guard. */
void hy_line_guard_set_view(HyLineGuard *self, GtkTextView *view);
/* For each new text of the view's buffer. FALSE if a line is too long to highlight. */
gboolean hy_line_guard_admit(HyLineGuard *self, const char *text);
gboolean hy_line_guard_shows_text(HyLineGuard *self);
