/* A diagram as blocks, each of which knows where its inputs come from. */
#pragma once

#include "simulink/hy-element-private.h"
#include "simulink/hy-simulink.h"

#include <glib/gi18n-lib.h>

#define HY_SL_MAX_BLOCKS 50000u
#define HY_SL_MAX_PORTS 1000u
/* The number of an Integrator's state port. */
#define HY_SL_STATE_PORT HY_SL_MAX_PORTS

typedef struct HySlBlock HySlBlock;

/* An output, counted from 0. A line that comes from nowhere has no block. */
typedef struct {
  const HySlBlock *block;
  guint number;
} HySlPort;

struct HySlBlock {
  guint index;             /* a subsystem comes before its blocks */
  const char *type;        /* its BlockType, or a linked block's path in its library, or "MATLAB Function" */
  const char *name, *path; /* on one line, as messages show them */
  HySpan place;            /* an empty source, named after the file and the path */
  HySpan file;             /* that of the whole diagram */
  const HyElement *element, *defaults, *chart;
  const HySlBlock *parent; /* or NULL */
  const HySlBlock *hybrid; /* the hybrid block that it is, or is within; or NULL */
  const HySlBlock *origin; /* a From's Goto */
  GHashTable *sources;     /* input → HySlPort */
  GHashTable *outports;    /* a subsystem's output → HySlBlock */
  guint n_inputs;
  gboolean is_commented; /* out, by itself or with a subsystem around it */
};

struct HySlDiagram {
  HyElementTree *file;
  HySource *source;
  const HyElement *model, *solver;
  GPtrArray *blocks, *logged;
  GArray *callbacks;
  GHashTable *trees; /* by place and text */
};

/* As the block has it, or else the file's defaults for its type, or else `fallback`. */
const char *hy_sl_parameter(const HySlBlock *block, const char *key, const char *fallback);
static inline gboolean hy_sl_is(const HySlBlock *block, const char *type) {
  return g_str_equal(block->type, type);
}
gboolean hy_sl_is_link_to_hyeq(const HySlBlock *block);
/* What is wired to that input. */
HySlPort hy_sl_source(const HySlBlock *block, guint input);
/* Of an Inport or an Outport, from 0. Past HY_SL_MAX_PORTS if it makes no sense. */
guint hy_sl_port_number(const HySlBlock *block);
/* Moves `port` one step upstream, if its block only passes a signal on. */
gboolean hy_sl_follow(HySlPort *port);
/* With spaces for line ends and other control characters, and not too long. The caller frees it. */
char *hy_sl_one_line(const char *text);
/* Borrowed. `origin` gives the name of the source. */
HyTree *hy_sl_parse(HySlDiagram *diagram, HySpan origin, const char *text, HyDiagnostic **problem);

/* hy-wiring.c: fills in `blocks`. */
gboolean hy_sl_read_blocks(HySlDiagram *diagram, HyDiagnostic **problem);
void hy_sl_block_free(HySlBlock *block);
