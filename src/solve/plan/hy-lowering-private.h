/* What the lowering of comparisons shares with that of other operations. */
#pragma once

#include "solve/plan/hy-lowering.h"

struct HyLowering {
  HyGraph *graph;
  const HyVectorField *field;
  const HyGraph *source; /* the field's */
  const HyNode *states;
  GPtrArray *surfaces;
  GArray *clocks;
  GHashTable *known; /* a set of the surfaces */
  HyNodeMap stepped, smooth;
  HyNodeMap branched;   /* within `graph` */
  GArray *costs;        /* guint for each node: its size as a tree, up to the limit */
  HyNodeMap vertices;   /* the same */
  HyNodeMap rates;      /* the components of f */
  GByteArray *readings; /* HyReading for each node, as far as they are known */
  HyReading averaged;
  gboolean is_optional, is_past_flow;
  gboolean is_closed; /* to optional surfaces, and to clocks */
};

/* Whether the node is small enough, as a tree, to recurse over and to evaluate on its own. */
gboolean hy_lowering_is_cheap(HyLowering *lowering, HyNode node);
/* HY_NODE_NONE if the surface is optional and not worth having. */
HyNode hy_lowering_level(HyLowering *lowering, const HySurface *wanted, gboolean is_optional);
/* A node that has the sign of left - right, of which one must move; or HY_NODE_NONE. */
HyNode hy_lowering_sign(HyLowering *lowering, HyNode left, HyNode right, gboolean is_optional);
HyNode hy_sign_is_negative(HyGraph *graph, HyNode sign);
/* A level of ±1/2 is past the edge for an ordering and on it for ==: see hy_point_overshoot(). */
HyNode hy_sign_compare(HyGraph *graph, HyOp op, HyNode sign);
/* `kink`, which is abs(a), min(a, b) or max(a, b), with its branch chosen by `sign` unless that is
 * HY_NODE_NONE. */
HyNode hy_sign_select_branch(HyGraph *graph, HyOp op, HyNode sign, HyNode a, HyNode b, HyNode kink);
HyNode hy_lower_comparison(HyLowering *lowering, HyNode node);
