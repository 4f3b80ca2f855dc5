/* The bounds of an arc's values over runs of rows, with which a frame costs about the same for an arc of any
 * length. Building it reads the arc once: do that on the thread that solves. Immutable, and shared between
 * threads. */
#pragma once

#include "arc/hy-arc.h"
#include "plot/hy-geometry.h"

typedef struct HyArcIndex HyArcIndex;

/* Keeps a reference to the arc. */
HyArcIndex *hy_arc_index_new(HyArc *arc);
HyArcIndex *hy_arc_index_ref(HyArcIndex *index);
void hy_arc_index_unref(HyArcIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyArcIndex, hy_arc_index_unref)

/* Borrowed. */
HyArc *hy_arc_index_arc(const HyArcIndex *index);
/* The first column with exactly this name, or -1. */
int hy_arc_index_find_column(const HyArcIndex *index, const char *name);

/* A field is a place in a row: HY_ARC_T, HY_ARC_J, or HY_ARC_FIRST_COLUMN + column. These give the range of
 * its finite values: in the rows from `first` up to but not including `end`, and in the flow after so many
 * jumps. */
HyRange hy_arc_index_range(const HyArcIndex *index, guint field, gsize first, gsize end);
HyRange hy_arc_index_flow_range(const HyArcIndex *index, guint field, gsize flow);
/* Between the values before and after a jump. */
HyRange hy_arc_index_jump_range(const HyArcIndex *index, guint field, gsize jump);
/* The first of those rows in which the field has this value, which must be an end of its range there. */
gsize hy_arc_index_find_extreme(const HyArcIndex *index, guint field, gsize first, gsize end, double value);
/* Whether all of the field's values are finite. */
gboolean hy_arc_index_is_finite(const HyArcIndex *index, guint field);
/* Whether the field is a whole number that only jumps change, as a mode or a counter is. */
gboolean hy_arc_index_is_discrete(const HyArcIndex *index, guint field);
/* An arc that ends at its Zeno point has as many jumps as the solver could tell apart, and those after this j
 * would take most of an axis. Infinite for any other arc. */
double hy_arc_index_last_j_shown(const HyArcIndex *index);

/* The index is a tree. A node of level 0 is a leaf, and each level above has HY_INDEX_FAN times the rows. */
#define HY_INDEX_LEAF 32
#define HY_INDEX_FAN 4

/* The level of the root. */
guint hy_arc_index_height(const HyArcIndex *index);
/* The range over a node's rows and the row after them, so that it holds each line that starts in the node. */
HyRange hy_arc_index_node(const HyArcIndex *index, guint field, guint level, gsize node);

static inline gsize hy_arc_index_node_rows(guint level) {
  return (gsize)HY_INDEX_LEAF << (2 * level);
}

/* The column of `other` that holds what a column of `main` does, or -1: by its name, in which a unit and the
 * letter case may differ; or else by its position. Arcs that share any name are matched by name. */
int hy_arc_index_match(const HyArcIndex *main, guint column, const HyArcIndex *other, gboolean by_name);
gboolean hy_arc_index_shares_a_name(const HyArcIndex *main, const HyArcIndex *other);
