/* Keeps the keyboard's focus from wandering. When a widget goes while it has the focus, GTK passes that on to
 * some entry, where a stray key changes a value; it may also never let go of the widget. */
#pragma once

#include <gtk/gtk.h>

/* Whether the focus is on the part or inside it, also while its window is not the active one. */
gboolean hy_part_holds_focus(GtkWidget *part);
/* Call before a part of the window is taken away. An entry that has the focus applies what was typed. */
void hy_part_drop_focus(GtkWidget *part);
/* Has the entry with the focus apply what was typed, as if it were left. It keeps the focus and the caret.
 * FALSE if it refuses the text. */
gboolean hy_apply_typing(GtkWindow *window);
/* Shows or hides a part of the window, and drops the focus if it goes with it. */
void hy_part_set_visible(GtkWidget *part, gboolean visible);

void hy_part_close_popovers(GtkWidget *widget);

/* From now on a widget that is hidden gives up the focus at once, or GTK, 4.22 too, might never let go of it.
 * Before 4.22 a window that goes also closes its popovers first: GTK 4.8 would keep them, and crash when
 * one's tooltip fell due. */
void hy_widgets_guard_hiding(void);
