/* Search and replace in a text view. It is invisible until it is opened. */
#pragma once

#include <adwaita.h>
#include <gtksourceview/gtksource.h>

#define HY_TYPE_FIND_BAR (hy_find_bar_get_type())
G_DECLARE_FINAL_TYPE(HyFindBar, hy_find_bar, HY, FIND_BAR, AdwBin)

/* NULL for none. The view must stay until another is set. */
void hy_find_bar_set_view(HyFindBar *self, GtkSourceView *view);
/* Starts from the selected text, if there is any. */
void hy_find_bar_open(HyFindBar *self, gboolean with_replace);
void hy_find_bar_move(HyFindBar *self, gboolean forward);
