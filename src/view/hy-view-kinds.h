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

/* The window's top-level choices. */
typedef enum {
  HY_GROUP_SOLUTION,
  HY_GROUP_PHASE,
  HY_GROUP_TIME,
  HY_GROUP_SCENE,
  HY_GROUP_MODEL,
  HY_GROUP_ANALYSIS,
  HY_N_VIEW_GROUPS,
} HyViewGroup;

typedef struct {
  const char *title, *description; /* as those of a kind */
} HyViewGroupInfo;

const HyViewGroupInfo *hy_view_group_info(HyViewGroup group);

/* What there must be for the window to offer a view. */
typedef enum {
  HY_ABOUT_ANYTHING,
  HY_ABOUT_PLANE,
  HY_ABOUT_FLOWS,
  HY_ABOUT_JUMPS,
  HY_ABOUT_FLOWS_AND_JUMPS,
  HY_ABOUT_ZENO,
  HY_ABOUT_SCENE,
  HY_ABOUT_CYCLES,
} HyViewTopic;

struct HyViewKind {
  const char *name;
  const char *title;       /* untranslated, in the context "view" */
  const char *description; /* untranslated */
  HyViewGroup group;
  HyViewTopic topic;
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
/* Whether it has anything to tell of this model and its arc, either of which may be NULL. */
gboolean hy_view_kind_applies(const HyViewKind *kind, const HyModel *model, const HyArc *arc);
/* Ends in NULL. The caller frees the array. */
const char **hy_view_kind_names(void);
