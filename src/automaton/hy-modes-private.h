/* The modes of a system and the transitions between them, as nodes of a graph. */
#pragma once

#include "arc/hy-arc.h"
#include "expr/hy-walk.h"
#include "model/hy-model.h"

typedef struct {
  HyBlockKind kind;
  guint block, to;
  HyNode guard;  /* the block's condition */
  HyNode branch; /* where the block leads to this mode and not to another; else 1 */
  HyNode taken;  /* both, and no block before it */
} HyTransition;

typedef struct {
  double *values;      /* for each component of the state; NaN for those that are no mode variables */
  GArray *flows;       /* guint: the flow blocks that can give f */
  GArray *transitions; /* HyTransition */
  GArray *stops;       /* guint: the `stop` lines that can hold */
  /* Private */
  double *facts; /* like `values`: what every jump into the mode sets, and its flow leaves alone */
  HyNodeMap nodes, numbers;
  gboolean is_due, may_be_zeno;
} HyMode;

typedef struct {
  const HyModel *model;
  const HyInputs *inputs;
  HyGraph *graph;      /* of all nodes here; parameters and states have the system's slots */
  GArray *slots;       /* guint: the mode variables */
  GPtrArray *modes;    /* HyMode; the first is the initial one */
  gboolean is_partial; /* there are too many, so these are the first that the arc visits */
  /* Private */
  const HyVariable **states, **parameters; /* for each slot */
  HyNodeMap numbers;
  gssize work;
  guint rejected; /* a place in `slots` that has turned out to be no mode variable, or G_MAXUINT */
} HyModes;

/* Borrows the model and the inputs. */
HyModes *hy_modes_find(const HyModel *model, const HyInputs *inputs, const HyArc *arc);
void hy_modes_free(HyModes *modes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyModes, hy_modes_free)

/* A node of the system as it is in a mode. Parameters stay, but for choices and in conditions of their own.
 */
HyNode hy_modes_import(HyModes *modes, HyMode *mode, HyNode node);
gboolean hy_modes_may_hold(HyModes *modes, HyMode *mode, HyNode condition);
/* `node` without the comparisons and branches that are decided where `condition` holds. */
HyNode hy_modes_assume(HyModes *modes, HyMode *mode, HyNode condition, HyNode node);

static inline const HyBlock *hy_modes_block(const HyModes *modes, HyBlockKind kind, guint index) {
  return modes->model->system->blocks[kind]->pdata[index];
}

gboolean hy_modes_have_mass(const HyModes *modes);
/* The number that an arc records for a jump by this block. */
guint hy_modes_block_number(const HySystem *system, HyBlockKind kind, guint index);
/* Whether some flow block gives the component a rate. */
gboolean hy_modes_ever_flows(const HySystem *system, guint slot);
