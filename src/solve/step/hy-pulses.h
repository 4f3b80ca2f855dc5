/* Keeps a step from passing over a narrow, smooth pulse or barrier in f, which all its stages could miss.
 *
 * Sums and products of what a step resolves hide nothing. A pulse takes an operation that is flat far out and
 * bends within a narrow zone: exp, tanh and their like near an argument of 0, or a quotient where its divisor
 * dips or has a root. A root does too: sqrt(u² + ε) is all but u on both sides of a short dip of u below 0.
 * The operand itself is smooth on the scale of the step, unless it holds another such
 * operation, which is checked in its turn. So a few samples of it tell whether the step stays in proportion
 * to its distance from the zone. Steps then close in on a pulse geometrically, until the error estimate sees
 * it. */
#pragma once

#include "solve/step/hy-stepper.h"

/* For the latest step, whose polynomial is known. */
gboolean hy_pulses_are_resolved(HyStepper *stepper);
