/* The return map that a view's keys ask for. Immutable, and shared between threads. */
#pragma once

#include "orbit/hy-return-map.h"
#include "view/hy-found-orbit.h"

typedef struct {
  HySolution *solution;
  guint column;
  char *section;    /* or NULL */
  HyReturnMap *map; /* or NULL */
  char *excuse;     /* or NULL: why there is nothing to draw */
  /* Where the map has no curve, the orbits (HyOrbit) that were found give its fixed and periodic points. */
  GPtrArray *orbits;
} HyReturns;

/* The `start` of the aids is not used. */
HyReturns *hy_returns_new(HySolution *solution, const HyView *view, const HyOrbitAids *aids);
HyReturns *hy_returns_ref(HyReturns *returns);
void hy_returns_unref(HyReturns *returns);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyReturns, hy_returns_unref)

/* Notes what is wrong with the keys `component`, `section` and `forcing`. */
void hy_orbit_keys_check(const HyView *view, const HySolution *solution, GPtrArray *problems);
