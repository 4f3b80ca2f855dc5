/* A piece of a formula, written twice: in the notation of type/hy-label.h, and as a line of plain text. It
 * needs no fonts. Every function takes over the terms that it is given. */
#pragma once

#include <glib.h>

typedef struct {
  GString *notation;
  GString *text;      /* for a screen reader: "(a + b)/2" */
  double width;       /* a guess, in ems, for breaking lines */
  guint depth;        /* of its nesting */
  gboolean is_word;   /* it needs no parentheses in the plain text */
  gboolean is_raised; /* it ends in a superscript, and so cannot take another */
  gboolean is_tall;   /* fences must grow to hold it */
  gboolean is_cut;    /* a part was nested too deep for TeX, and dots stand in its place */
} HyTerm;

/* An empty row. */
HyTerm *hy_term_new(void);
void hy_term_free(HyTerm *term);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyTerm, hy_term_free)

/* Any text, as the argument of a command such as "mathit", or bare if that is NULL. */
HyTerm *hy_term_styled(const char *command, const char *text);
/* A number, a sign, or words. */
HyTerm *hy_term_upright(const char *text);
/* The name of a function such as sin. */
HyTerm *hy_term_operator(const char *name);

/* These return `row`. A space is given in both forms. */
HyTerm *hy_term_append(HyTerm *row, HyTerm *term);
HyTerm *hy_term_append_space(HyTerm *row, const char *notation, const char *text);
/* For what follows a word: a minus sign at its start stays a sign, and does not subtract from the word. */
HyTerm *hy_term_set_apart(HyTerm *term);
/* Returns `term`, as tall as `other`, which it does not take. */
HyTerm *hy_term_level_with(HyTerm *term, const HyTerm *other);

/* Either script may be NULL. */
HyTerm *hy_term_scripts(HyTerm *base, HyTerm *subscript, HyTerm *superscript);
HyTerm *hy_term_fraction(HyTerm *numerator, HyTerm *denominator);
HyTerm *hy_term_root(HyTerm *body);

typedef enum {
  HY_FENCE_PARENTHESIS,
  HY_FENCE_BRACE,
  HY_FENCE_LEFT_BRACE,
  HY_FENCE_BAR,
  HY_FENCE_DOUBLE_BAR,
  HY_FENCE_FLOOR,
  HY_FENCE_CEILING,
} HyFence;

HyTerm *hy_term_fenced(HyTerm *body, HyFence fence);

typedef enum {
  HY_TERM_DOT,
  HY_TERM_HAT,
  HY_TERM_BAR,
  HY_TERM_TILDE,
} HyTermAccent;

HyTerm *hy_term_accent(HyTerm *base, HyTermAccent accent);

typedef enum {
  HY_GRID_MATRIX,
  HY_GRID_CASES,
  HY_GRID_LINES, /* of one long formula */
  HY_GRID_STEPS,
} HyGrid;

/* Takes the cells, row by row, and their array. */
HyTerm *hy_term_grid(GPtrArray *cells, guint columns, HyGrid grid);
