/* What is kept from a class that is to predict it: the end of an arc, and all that tells how it ends. */
#pragma once

#include "arc/hy-arc.h"

typedef struct {
  double t, j;   /* what lies beyond either is withheld */
  gboolean zeno; /* and so is the approach to a Zeno point, since the last time in sight would give it away */
} HyWithheld;

#define HY_WITHHELD_NOTHING ((HyWithheld){G_MAXDOUBLE, G_MAXDOUBLE})

static inline gboolean hy_withheld_is_any(HyWithheld withheld) {
  return withheld.zeno || withheld.t < G_MAXDOUBLE || withheld.j < G_MAXDOUBLE;
}

/* The rest of the arc, at least its first sample, with no cause, measures or Zeno diagnosis; or the arc
 * itself if nothing is withheld. The caller unrefs it. It fails only where memory would run out. */
HyArc *hy_arc_withhold(HyArc *arc, HyWithheld withheld, GError **error);
