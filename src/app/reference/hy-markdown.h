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
} HyMarkdownBlock;

/* An array of HyMarkdownBlock, which the caller unrefs. Links become their text; HTML stays text. */
GPtrArray *hy_markdown_parse(const char *text);
