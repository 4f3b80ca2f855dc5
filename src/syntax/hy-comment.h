/* The comments that mean something: titles, descriptions and labels. */
#pragma once

#include <glib.h>

/* The first run of comment lines from `offset` on, unless code comes first. Its first line goes to `title`,
 * if that is not NULL. Returns the rest with its lines joined and "\n\n" between paragraphs, or NULL. Without
 * a title it is a lesson's text, in which "\n" starts each item of a list. The caller frees both. */
char *hy_comment_block(const char *text, guint offset, char **title);
/* The bytes of the "- ", "* " or "2. " with which an item of a list starts, or 0. */
gsize hy_comment_marker_length(const char *line);
/* The comment that ends the line of a statement that stops at `offset`, or NULL. The caller frees it. */
char *hy_comment_after(const char *text, guint offset);
