/* Recording only some columns. The solve then fills two arcs: the narrow one has every sample, and the whole
 * one has every column, but only at the latest sample and at both ends of recent jumps, which is what the
 * Zeno diagnosis reads. So a solution does not depend on which columns are asked for. */
#pragma once

#include "solve/hy-solver.h"

/* An arc with the request's columns of `whole`, and with its rows so far. The caller unrefs it. */
HyArc *hy_narrowing_begin(const HyArc *whole, const HySolveRequest *request);
/* As hy_arc_append() on `whole`, but in place of a last row that is at no end of a jump. */
double *hy_narrowing_append(HyArc *whole, double t, double j, guint32 block);
/* Copies the request's columns from a row of the whole arc. */
void hy_narrowing_pick(const HySolveRequest *request, const double *columns, double *picked);
/* Gives `narrow` the statistics and the Zeno points of `whole`. */
void hy_narrowing_end(HyArc *narrow, const HyArc *whole, const HySolveRequest *request);
