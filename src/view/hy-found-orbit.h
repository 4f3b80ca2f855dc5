/* What came of the search for a solution's orbit. Immutable, and shared between threads. */
#pragma once

#include "orbit/hy-orbit.h"
#include "view/hy-solution.h"
#include "view/hy-view.h"

typedef struct {
  HySolution *solution;
  const char *forcing; /* the key, interned */
  HyOrbit *orbit;      /* or NULL */
  char *excuse;        /* or NULL: why there is none */
  gboolean is_kept;    /* it goes on from an earlier orbit, and is not the one that the solution settles to */
} HyFoundOrbit;

/* Any member may be left zero. */
typedef struct {
  GCancellable *cancellable;
  HySolver *solver;          /* the model's, which is faster the second time */
  const HyFoundOrbit *start; /* what was found before: its orbit is followed, even if it turns unstable */
} HyOrbitAids;

/* The one that the keys `forcing` and `cyclejumps` ask for. */
HyFoundOrbit *hy_find_orbit_of_view(HySolution *solution, const HyView *view, const HyOrbitAids *aids);
/* The one that the solution settles to. Nobody has asked for it, so a large model goes without. */
HyFoundOrbit *hy_find_settled_orbit(HySolution *solution, const HyView *view, const HyOrbitAids *aids);
HyFoundOrbit *hy_found_orbit_ref(HyFoundOrbit *found);
void hy_found_orbit_unref(HyFoundOrbit *found);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyFoundOrbit, hy_found_orbit_unref)

/* Whether a column of an orbit with an arc comes back, as a tally or a clock that is never reset does not. */
gboolean hy_orbit_closes_in(const HyOrbit *orbit, guint column);

/* The period that the text of the key `forcing` gives: 0 if that is NULL, and NaN with an error. */
double hy_forcing_period(const HyModel *model, const HySettings *settings, const char *text, GError **error);
