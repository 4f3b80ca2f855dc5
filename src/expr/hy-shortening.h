/* Short tapes that hold within a box of inputs. Where bounds show a node to be 0 or 1 throughout, as a
 * comparison far from its edge is, what reads it folds away: x + 0 is x, and 0 && y needs no y. */
#pragma once

#include "expr/hy-machine.h"

typedef struct {
  const HyGraph *graph;
  HyTape *whole;
  /* For each node that the graph had: the one that has its value throughout the box. */
  HyNode *stand_ins;
  guint size;
  guint64 *marks; /* room, as `order` is */
  HyNode *order;
} HyShortening;

/* NULL if the roots call a routine, whose bounds are only estimates. */
HyShortening *hy_shortening_new(const HyGraph *graph, const HyNode *roots, guint count);
void hy_shortening_free(HyShortening *shortening);

/* Finds the stand-ins, once the machine has enclosed the whole tape over the box. */
void hy_shortening_fold(HyShortening *shortening, const HyMachine *machine);
/* A new tape for the stand-ins of some nodes, which the graph had from the start. */
HyTape *hy_shortening_cut(HyShortening *shortening, const HyNode *roots, guint count);
