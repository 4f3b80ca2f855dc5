/* A model as a hybrid automaton: a node for each mode, and an edge for each block that can lead from it, with
 * the mode's values folded into all that they say (docs/automata.md). Any thread may call these. */
#pragma once

#include "arc/hy-arc.h"
#include "equations/hy-term.h"
#include "model/hy-model.h"

/* A state without named values that takes more than this many is no mode variable. */
#define HY_AUTOMATON_MAX_VALUES 12
/* Past either of these, the automaton has only what the solution visits. */
#define HY_AUTOMATON_MAX_MODES 16
#define HY_AUTOMATON_MAX_EDGES 48

typedef enum {
  HY_CAPTION_NAME,      /* of a mode or a block */
  HY_CAPTION_VALUES,    /* of the mode variables that have no names */
  HY_CAPTION_CONDITION, /* a flow set or a guard */
  HY_CAPTION_EQUATION,  /* a rate, a reset, or what they are written in */
} HyCaptionRole;

typedef struct {
  HyCaptionRole role;
  HyTerm *term;
} HyCaptionLine;

/* What a node or an edge says, and where the model says it. */
typedef struct {
  GArray *lines; /* HyCaptionLine */
  HySpan source; /* into the model; it may be no place */
} HyCaption;

typedef struct {
  HyCaption caption;
  double *values;   /* for each of the automaton's `slots` */
  guint palette;    /* its entry in the theme's */
  const char *stop; /* for the mark at which a `stop` of this label ends; NULL for a mode */
} HyAutomatonNode;

typedef enum {
  HY_EDGE_JUMP,
  HY_EDGE_ZENO,
  HY_EDGE_STOP,
} HyEdgeKind;

typedef struct {
  HyCaption caption;
  guint from, to;
  HyEdgeKind kind;
  guint block; /* as an arc numbers it; HY_NO_BLOCK for a stop */
} HyAutomatonEdge;

/* Immutable and shared between threads. */
typedef struct {
  GArray *slots; /* guint: the components of the state that are mode variables */
  GArray *nodes; /* HyAutomatonNode; the initial mode, the other modes, the end marks */
  GArray *edges; /* HyAutomatonEdge */
  char *note;    /* or NULL: what the picture leaves out, as plain text */
  /* What it was made from. */
  HyModel *model;
  HyInputs *inputs;
  gsize n_rows;
} HyAutomaton;

/* `arc` is the solution from these inputs. The last result is remembered, for the frames of a playback. */
HyAutomaton *hy_automaton_get(HyModel *model, HyInputs *inputs, const HyArc *arc);
void hy_automaton_unref(HyAutomaton *automaton);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyAutomaton, hy_automaton_unref)

/* The node that a row of the arc is in, and the edge that a jump takes; -1 for what is left out. */
int hy_automaton_node_at(const HyAutomaton *automaton, const HyArc *arc, gsize row);
int hy_automaton_edge_at(const HyAutomaton *automaton, const HyArc *arc, gsize jump);

/* In words, a line for each node and each edge. The caller frees it. */
char *hy_automaton_describe(const HyAutomaton *automaton);
