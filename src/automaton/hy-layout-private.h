/* Where the nodes and the edges go: Graphviz's dot places boxes of the sizes that the captions need. */
#pragma once

#include "automaton/hy-diagram.h"

/* Immutable and shared between threads. */
struct HyLayouts {
  HyArrangement arrangements[4]; /* across and down; for a long chain also each of them winding */
  guint count;
};

HyLayouts *hy_layouts_get(const HyAutomaton *automaton, const char *font);
void hy_layouts_unref(HyLayouts *layouts);

/* At a font size of 1, and with no colour. */
HyTextStyle hy_caption_style(HyCaptionRole role);
