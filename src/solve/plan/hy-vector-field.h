/* A system's flow blocks, mass matrix and `nonnegative` option, made into one plain x' = f(x, t, j). */
#pragma once

#include "expr/hy-watchdog.h"
#include "system/hy-settings.h"

typedef struct {
  HyGraph *graph; /* the system's, with more nodes */
  guint n_states;
  HyNode *rates;
  /* Of a DAE, else NULL: the residuals of the algebraic equations, Newton's step toward them, and for each
   * state whether M x leaves it out. */
  HyNode *constraints, *corrections;
  guint n_constraints;
  gboolean *is_algebraic;
  /* Of the algebraic equations' Jacobian, those that may change. */
  HyNode *pivots;
  guint n_pivots;
  HyNode in_flow_set, in_jump_set;
  HyNode flow_set_fault, jump_set_fault, rate_fault;
  /* The nodes, from the first to before the second, that solve M x' = f. */
  HyNode elimination[2];
  gboolean mass_is_too_large; /* then the rates are 0 */
} HyVectorField;

/* Such a node has no surface: whichever pivot it chooses, x' is the same. */
static inline gboolean hy_vector_field_is_elimination(const HyVectorField *field, HyNode node) {
  return node >= field->elimination[0] && node < field->elimination[1];
}

/* FALSE if the watchdog gives up. The field is to be cleared all the same. */
gboolean hy_vector_field_init(HyVectorField *field, const HySystem *system, const HyInputs *inputs,
                              HyWatchdog *watchdog);
void hy_vector_field_clear(HyVectorField *field);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HyVectorField, hy_vector_field_clear)

/* Whether the field is the same for all inputs of which this holds. */
gboolean hy_vector_field_is_plain(const HySystem *system, const HyInputs *inputs);

/* Turns the rates f into the x' of M x' = f. `mass` is column by column. */
void hy_vector_field_apply_mass(HyVectorField *field, const HyNode *mass, const double *parameters);
/* Gives rates that divide by the length of a vector their value where that length is 0. */
void hy_vector_field_complete_cones(HyVectorField *field);
