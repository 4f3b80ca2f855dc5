/* The values of the key `plot`. The window's buttons, `--plot`, `--figure` and `--movie` are all made from
 * this one table, so a new kind is a row in it and a file that draws. */
#pragma once

#include "view/hy-picture.h"

typedef enum {
  HY_VIEW_OF_ARCS = 1 << 0, /* hy-arc-figure.h describes it, and the window lets the user move about in it */
  HY_VIEW_NEEDS_MODEL = 1 << 1, /* a table will not do */
  HY_VIEW_NEEDS_SWEEP = 1 << 2,
  HY_VIEW_PLAYS = 1 << 3, /* it shows the playhead, so it makes a movie */
  HY_VIEW_NEEDS_ORBIT = 1 << 4,
  HY_VIEW_NEEDS_RETURNS = 1 << 5,
} HyViewTraits;

struct HyViewKind {
  const char *name;
  const char *title;       /* untranslated, in the context "view" */
  const char *description; /* untranslated */
  HyViewTraits traits;
  HyPlotKind plot; /* for a view of arcs */
  /* `sheet` has the size, type, theme and playhead, and nothing to show. The caller frees the list. */
  HyDisplayList *(*draw)(const HyPicture *picture, const HyFigure *sheet, HyImageFormat format,
                         GError **error);
  /* Or NULL: LaTeX that a .tex file gets in place of a TikZ picture. The caller frees it. */
  char *(*write_latex)(const HyPicture *picture);
  /* Or NULL: the model's text for what `draw` puts at a point of the sheet; no place if there is nothing. */
  HySpan (*locate)(const HyPicture *picture, const HyFigure *sheet, HyPoint point);
  /* Or NULL: the picture in words, for a screen reader. The caller frees it. */
  char *(*describe)(const HyPicture *picture);
};

/* The first is the default. NULL past the last. */
const HyViewKind *hy_view_kind_at(guint index);
/* NULL if there is none of that name. */
const HyViewKind *hy_view_kind_find(const char *name);
/* Ends in NULL. The caller frees the array. */
const char **hy_view_kind_names(void);
