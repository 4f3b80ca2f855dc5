/* An automaton laid out on a sheet, and drawn. Any thread may call these. */
#pragma once

#include "automaton/hy-automaton.h"
#include "plot/hy-figure.h"

/* All lengths are in ems. */
typedef struct {
  HyRect box;    /* of a node, or of an edge's caption */
  GArray *lines; /* HyRect: of each line of the caption */
  GArray *path;  /* HyPoint: of an edge, up to the tip of its arrow */
} HyPlacement;

typedef struct {
  HyRect bounds;
  gboolean is_clear;     /* no boxes overlap, and no line runs through a text */
  gboolean winds;        /* to and fro, in place of running one way */
  GArray *nodes, *edges; /* HyPlacement, as in the automaton */
  HyPlacement entry;     /* the arrow into the initial mode */
} HyArrangement;

typedef struct HyLayouts HyLayouts;

typedef struct {
  const HyAutomaton *automaton;
  HyFigure sheet;
  const HyArrangement *arrangement; /* of those that are clear, the one with the largest type */
  double em;                        /* in pixels */
  HyPoint origin;
  HyLayouts *layouts; /* private */
} HyDiagram;

/* Whether Graphviz has its dot layout, which some systems package apart. The rest needs it. */
gboolean hy_diagram_can_lay_out(void);

/* Borrows the automaton and the sheet's texts. Of the sheet it reads the size, type, theme and title. A
 * layout is remembered, so this is quick while the captions stay the same. */
HyDiagram hy_diagram_fit(const HyAutomaton *automaton, const HyFigure *sheet);
void hy_diagram_clear(HyDiagram *diagram);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HyDiagram, hy_diagram_clear)

/* At the sheet's playhead on `arc`, if that is shown, the mode is lit, and so are the edges just taken. */
HyDisplayList *hy_diagram_draw(const HyDiagram *diagram, HyArc *arc);
/* That of the node or the edge at a point of the sheet, or NULL. */
const HyCaption *hy_diagram_pick(const HyDiagram *diagram, HyPoint point);
