/* Adds the sweep to the plot fixture. */
#pragma once

#include "app/sweeps/hy-sweep-view.h"
#include "plot-fixture.h"

/* Call once. The arguments are the keys "sweep", "vary" and "measure", and may be NULL. */
void open_sweep(Fixture *f, const char *kind, const char *vary, const char *measure);
HySweepView *sweep_view(Fixture *f);
/* Waits until the sweep is over and drawn. */
void finish(Fixture *f);
