/* A model with its settings and its solver, and some small models that several tests share. */
#pragma once

#include "hy-bundled-runs.h"
#include "orbit/hy-orbit.h"

typedef struct {
  HyModel *model;
  HySettings *settings;
  HyInputs *inputs;
  HySolver *solver;
} HyCase;

/* `model` is the name of a bundled one, or its text. `changes` are as for hy_test_change(). */
HyCase *hy_case_new(const char *model, const char *changes);
void hy_case_free(HyCase *subject);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyCase, hy_case_free)
void hy_case_change(HyCase *subject, const char *changes);

/* It must be found. `request` may be NULL. */
HyOrbit *hy_case_orbit(const HyCase *subject, const HyOrbitRequest *request);

/* r' = r (a + c r² + b r⁴) and θ' = 1. */
#define RADIAL                                                                                               \
  "param a = 1, param b = 0, param c = -1, state x = 0.3, state y = 0\n"                                     \
  "g = a + c * (x^2 + y^2) + b * (x^2 + y^2)^2\n"                                                            \
  "flow\nx' = g * x - y\ny' = g * y + x\nend\noption tspan = [0, 100]\n"

/* x+ = r x (1 - x), once in each unit of t. */
#define LOGISTIC                                                                                             \
  "param r = 3.2, state x = 0.3, state tau = 0\nflow when tau <= 1\ntau' = 1\nend\n"                         \
  "jump when tau >= 1\ntau+ = 0\nx+ = r * x * (1 - x)\nend\noption tspan = [0, 400]\n"

#define PURE_LOGISTIC "param r = 2.8, state x = 0.6\njump\nx+ = r * x * (1 - x)\nend\n"

/* A hopper on a spring leg, which loses no energy. */
#define HOPPER                                                                                               \
  "param k = 10.7, param top = 0.88\n"                                                                       \
  "state x = -0.5, state y = top, state vx = sqrt(2 * (1.61 - top)), state vy = 0, state mode = 0\n"         \
  "r = hypot(x, y)\n"                                                                                        \
  "flow when mode == 1 && y >= 0\nx' = vx\ny' = vy\nvx' = k * (1/r - 1) * x\nvy' = k * (1/r - 1) * y - "     \
  "1\nend\n"                                                                                                 \
  "flow when mode ~= 1 && y >= 0\ny' = vy\nvy' = -1\nend\n"                                                  \
  "jump when mode == 0 && y <= cos(pi/6)\nmode+ = 1\nend\n"                                                  \
  "jump when mode == 1 && r >= 1 && x * vx + y * vy > 0\nmode+ = 2\nend\n"                                   \
  "jump when mode == 2 && vy <= 0\nx+ = -0.5\nmode+ = 0\nend\noption tspan = [0, 100]\n"
#define HOPPER_ENERGY "output energy = (vx^2 + vy^2) / 2 + y + (mode == 1) * k * (1 - r)^2 / 2\n"
