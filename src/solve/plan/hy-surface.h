/* A surface: a place where a comparison, or a function that has steps or kinks, changes its mind.
 *
 * Its residual is left - right, and its edges are the values of the residual that matter: 0 for a
 * comparison, every whole number for `floor`. Its level says where the residual is: 2k on edge k, 2k + 1
 * between that edge and the next, or NaN. For a comparison the level is thus the residual's sign.
 * The solver's graph reads levels instead of comparing, so f is smooth for as long as the levels stand.
 *
 * This is the compiled description. Where a solution stands to a surface is its HyContact. */
#pragma once

#include "expr/hy-machine.h"
#include "expr/hy-walk.h"

#define HY_NO_STATE G_MAXUINT

typedef enum {
  HY_EDGES_ZERO,
  HY_EDGES_WHOLE,
  HY_EDGES_TABLE, /* numbered from 1 */
} HyEdges;

/* Where the level is read. One with no role is read only by jump maps. */
typedef enum {
  HY_ROLE_FLOW_SET = 1 << 0,
  HY_ROLE_JUMP_SET = 1 << 1, /* or a stop, or a measure */
  HY_ROLE_SWITCH = 1 << 2,   /* f steps there */
  HY_ROLE_KINK = 1 << 3,     /* f may bend there */
  HY_ROLE_EXIT = 1 << 4,     /* sliding ends there; it has no level node */
} HyRoles;

/* The weights of a residual that is a weighted sum. They stand still during a flow. */
typedef struct {
  HyTape *tape; /* for them and the residual; NULL if it is no such sum */
  guint count;
  struct {
    guint state; /* a moving one; the one after the last is t */
    HyNode weight;
  } terms[];
} HyAffine;

typedef struct {
  guint number; /* in the plan; the exits of slides all have the one after the last */
  HyNode left, right, residual, level;
  HyEdges edges;
  HyRoles roles;
  /* The moving state that `left` is, if `right` stands still; else HY_NO_STATE. */
  guint state;
  gboolean is_nested;   /* the residual reads other levels */
  gboolean needs_run;   /* a side is more than a register */
  gboolean is_cone;     /* the residual is the length of a vector, so the edge is a single apex */
  gboolean is_screened; /* see the plan's `screen` */
  gboolean is_plain;    /* a comparison of a moving state with a register that stands still */

  /* Its sides read a switch of f, and follow each slide: see hy-means.h. `written` has them as they were. */
  gboolean is_averaged;
  HyNode written[2];

  /* Of a timetable, the residual's constant rate; else HY_NODE_ZERO. See hy-timetables.c. */
  HyNode pace;
  gboolean reads_timetable;

  const double *table;
  gsize table_size;

  /* Made when first needed: the residual's derivative along a step. */
  HyNode slope;
  HyTape *slope_tape;
  HyAffine *affine;
  GPtrArray *group; /* or NULL: the surfaces that it shares its tapes with */
  enum {
    HY_KINKS_UNKNOWN,
    HY_KINKS_NONE,
    HY_KINKS_SOME
  } kinks;
} HySurface;

HySurface *hy_surface_new(HyGraph *graph, guint number, HyNode left, HyNode right, HyEdges edges);
void hy_surface_free(HySurface *surface);
/* Drops what was made when first needed. */
void hy_surface_forget(HySurface *surface);

/* Whether the residual reads abs, min or max, and so may lie on an edge for a while and then leave it. */
gboolean hy_surface_has_kinks(HySurface *surface, const HyGraph *graph);

/* The node as it is on the surface's edge, where a root of the residual is 0 and has no infinite slope. */
HyNode hy_surface_restrict(const HySurface *surface, HyGraph *graph, HyNode node);
/* Puts into `map` what makes hy_graph_import() do that. */
void hy_surface_map_onto(const HySurface *surface, HyGraph *graph, HyNodeMap *map);

/* Infinite where there is no such edge. */
double hy_surface_edge(const HySurface *surface, double number);
/* The level of a residual that is known to lie within [low, high]: that of an edge, if one is in there. */
double hy_surface_level(const HySurface *surface, double residual, double low, double high);

/* The level of the edge that is nearest to the residual. */
double hy_surface_nearest_edge(const HySurface *surface, double residual);

static inline gboolean hy_level_is_edge(double level) {
  return fabs(level) < 0x1p53 && ((gint64)level & 1) == 0;
}

static inline gboolean hy_surface_is_apex(const HySurface *surface) {
  return surface->is_cone && (surface->roles & HY_ROLE_SWITCH);
}

/* A HyNodeFilter. */
static inline gboolean hy_node_stands_still(const HyGraph *graph, HyNode node, gconstpointer data) {
  return !hy_node_moves(graph, node);
}

static inline gboolean hy_op_is_kink(HyOp op) {
  return op == HY_OP_ABS || op == HY_OP_MIN || op == HY_OP_MAX;
}
