/* Markdown as a flat list of blocks, with their text as Pango markup. */
#pragma once

#include <glib.h>

typedef enum {
  HY_MARKDOWN_HEADING,
  HY_MARKDOWN_PARAGRAPH,
  HY_MARKDOWN_CODE,
  HY_MARKDOWN_TABLE,
} HyMarkdownKind;

typedef struct {
  HyMarkdownKind kind;
  guint level;      /* of a heading, from 1; of anything else, how many lists it is in */
  char *bullet;     /* or NULL: "•" or "2." where it starts an item of a list */
  guint columns;    /* of a table, whose first row is its head */
  GPtrArray *cells; /* markup: one, or a table's row by row */
  GString *text;    /* the cells as plain text, a line for each */
} HyMarkdownBlock;

/* An array of HyMarkdownBlock, which the caller unrefs. A link to a page of Markdown is a GtkLabel's, and any
 * other is its text. Images are left out, and HTML stays text. */
GPtrArray *hy_markdown_parse(const char *text);
