/* Evaluating a graph. A machine has a register for each node, and a tape lists the operations that some
 * roots need. What depends on parameters alone is on no tape: the machine computes it once. */
#pragma once

#include "expr/hy-bounds.h"
#include "expr/hy-graph.h"
#include "expr/hy-random.h"

typedef struct {
  guint32 op, result, a, b, c;
} HyInstruction;

typedef struct {
  HyInstruction *code;
  guint length;
  HyNode *inputs; /* the leaves that the caller must set */
  guint n_inputs;
} HyTape;

HyTape *hy_tape_new(const HyGraph *graph, const HyNode *roots, guint count);
/* Of just these, which rise. */
HyTape *hy_tape_of_nodes(const HyGraph *graph, const HyNode *order, gsize count);
/* For such a tape: reorders its operations, so that it runs faster. */
void hy_tape_make_stretches(HyTape *tape);
HyTape *hy_tape_ref(HyTape *tape);
void hy_tape_unref(HyTape *tape);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyTape, hy_tape_unref)

/* For one thread at a time. `values` and `bounds` move when the machine catches up. */
typedef struct {
  const HyGraph *graph;
  double *values;
  HyBounds *bounds; /* NULL until hy_machine_keep_bounds() */
  const double *parameters;
  guint size, capacity;
} HyMachine;

#define HY_REGISTER_BYTES (sizeof(double) + sizeof(HyBounds))

void hy_machine_clear(HyMachine *machine);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HyMachine, hy_machine_clear)

/* Starts afresh, from zeroed memory or an earlier use. `parameters` is read here and when catching up. */
void hy_machine_bind(HyMachine *machine, const HyGraph *graph, const double *parameters);
/* Makes registers for the nodes that were added to the graph since. */
void hy_machine_catch_up(HyMachine *machine);
void hy_machine_keep_bounds(HyMachine *machine);

/* Gives the tape's random inputs new values. */
void hy_machine_draw(HyMachine *machine, const HyTape *tape, HyRandom *random);
void hy_machine_run(HyMachine *machine, const HyTape *tape);
/* Like running, but from the `bounds` of the inputs to those of the roots. */
void hy_machine_enclose(HyMachine *machine, const HyTape *tape);
/* The same, with each operation on the state or t rounded outward. From a single point, this bounds the
 * rounding error of running the tape. */
void hy_machine_enclose_outward(HyMachine *machine, const HyTape *tape);
