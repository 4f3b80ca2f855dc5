/* Notation as a tree of what TeX calls noads, from which boxes, LaTeX and plain text are made. */
#pragma once

#include "type/hy-commands-private.h"
#include "type/hy-face.h"

/* After each, its children. Those in brackets may be NULL. */
typedef enum {
  HY_NOAD_CHARACTER,
  HY_NOAD_SPACE,
  HY_NOAD_BIG_FENCE,
  HY_NOAD_LIST,     /* its items */
  HY_NOAD_FUNCTION, /* the letters of its name */
  HY_NOAD_SCRIPTS,  /* base, [subscript], [superscript] */
  HY_NOAD_FRACTION, /* numerator, denominator */
  HY_NOAD_ROOT,     /* body, [degree] */
  HY_NOAD_ACCENT,   /* base */
  HY_NOAD_PHANTOM,  /* what it is as tall as */
  HY_NOAD_FENCED,   /* body */
  HY_NOAD_TABLE,    /* a list of cells for each row */
} HyNoadKind;

typedef struct {
  HyNoadKind kind;
  HyAtomClass class;
  /* A character or a list that is outside mathematics, and is spaced as it was typed. */
  gboolean is_text;
  gunichar character; /* or the left fence, 0 for none */
  gunichar right;     /* fence */
  HyFace face;
  const HyCommand *command; /* that it was written with, or NULL */
  const HyEnvironment *environment;
  char *alignment; /* of a table: l, c or r for each column; the last serves those that follow */
  GPtrArray *children;
  guint start, end; /* bytes of the notation */
} HyNoad;

/* Makes a list of any valid UTF-8: what is not understood becomes text. `problem` may be NULL; otherwise it
 * gets NULL, or a message about the first such place. */
HyNoad *hy_noad_parse(const char *notation, gboolean is_formula, char **problem);
/* The same for any bytes, cut at the limit. */
HyNoad *hy_noad_read(const char *notation, gboolean is_formula, char **problem);
void hy_noad_free(HyNoad *noad);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyNoad, hy_noad_free)

static inline guint hy_noad_count(const HyNoad *noad) {
  return noad->children ? noad->children->len : 0;
}

static inline HyNoad *hy_noad_child(const HyNoad *noad, guint index) {
  return noad->children->pdata[index];
}

/* Looks through lists of one item. */
const HyNoad *hy_noad_core(const HyNoad *noad);
guint hy_noad_columns(const HyNoad *table);
char hy_noad_column_alignment(const HyNoad *table, guint column);

/* The caller frees these. `marks_scripts` writes x_1^2, and not x12. */
char *hy_noad_to_text(const HyNoad *list, gboolean marks_scripts);
/* For LaTeX's text mode if the list is text, else for its math mode. */
char *hy_noad_to_latex(const HyNoad *list);
