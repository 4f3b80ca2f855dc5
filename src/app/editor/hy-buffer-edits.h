/* Changes to the text of a model, each of which is one step to undo. */
#pragma once

#include <gtksourceview/gtksource.h>

/* The caller frees it. */
char *hy_buffer_dup_text(GtkTextBuffer *buffer);
/* Changes only what differs, so that the caret, the marks and the view stay where they are. */
void hy_buffer_replace_text(GtkTextBuffer *buffer, const char *text);
/* Of the lines that the selection touches. */
void hy_buffer_toggle_comments(GtkTextBuffer *buffer);
