/* The constants of the Radau IIA collocation method (Hairer and Wanner, Solving ODEs II, §IV.5 and §IV.8). */
#pragma once

#include "solve/step/hy-band.h"

/* An even number, so that the eigenvalues below all come in complex pairs. The order is 2 s - 1. */
#define HY_RADAU_STAGES 6
#define HY_RADAU_PAIRS (HY_RADAU_STAGES / 2)

typedef struct {
  double nodes[HY_RADAU_STAGES];
  /* Takes the changes at the nodes to the derivatives there. */
  double slopes[HY_RADAU_STAGES][HY_RADAU_STAGES];
  /* That matrix made diagonal, with one of each pair of eigenvalues. */
  HyComplex eigenvalues[HY_RADAU_PAIRS];
  HyComplex to_modes[HY_RADAU_PAIRS][HY_RADAU_STAGES], from_modes[HY_RADAU_PAIRS][HY_RADAU_STAGES];
} HyRadauTableau;

void hy_radau_tableau_init(HyRadauTableau *tableau);
