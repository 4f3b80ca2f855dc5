/* Carries variations along a step of the solution, by the variational equation v' = Df(x(t), t) v. */
#pragma once

#include "solve/step/hy-stepper.h"
#include "solve/vary/hy-linearisation.h"

#include <gsl/gsl_odeiv2.h>

typedef struct {
  guint n, count;
  double *columns; /* `count` variations of n states, as the linearisation has them */
  double *sizes;   /* of each state so far, or 1 */
  /* Keep the one column near the size 1, and add the logarithm of what it is divided by to `growth`. */
  gboolean renormalises;
  double growth;

  /* Of the flow */
  HyLinearisation *linear;
  const HyLinearMap *rates;
  double *x; /* the held states stay as they are put here */

  /* Private */
  const HyStep *step;
  double shift; /* the latest rate of growth, which is taken out of the equation */
  double h, *first_sizes, *trial, *error;
  gsl_odeiv2_step *explicit_method;
} HyTransport;

/* The columns start as zeros. */
void hy_transport_init(HyTransport *transport, guint n, guint count);
void hy_transport_clear(HyTransport *transport);

/* Takes the sizes of the plan's states at a point into `sizes`. */
void hy_transport_measure(HyTransport *transport, const double *x);
/* Brings the one column to the size 1, and returns the logarithm of what it was divided by. */
double hy_transport_renormalise(HyTransport *transport);
/* From the start of the stepper's latest step to θ. It stops short if the solve is cancelled. */
void hy_transport_along(HyTransport *transport, const HyStepper *stepper, double theta);
