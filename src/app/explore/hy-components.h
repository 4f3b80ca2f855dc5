/* The components that the view in sight plots, as terms: the key `phase` for a portrait, and else `show`. */
#pragma once

#include "app/explore/hy-explorer.h"

/* Adds a term for each column that `term` names, or else the term itself. */
void hy_components_expand(const HyDerived *main, const char *term, GPtrArray *terms);
/* The array ends in NULL. The caller unrefs it. */
GPtrArray *hy_components_dup_chosen(HyExplorer *explorer);
/* An empty list changes nothing, so the last component stays. */
void hy_components_choose(HyExplorer *explorer, GPtrArray *terms);
/* Adds the term, or takes it away. */
void hy_components_toggle(HyExplorer *explorer, const char *term);
