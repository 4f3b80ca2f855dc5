/* A model as a page of equations. */
#pragma once

#include "app/equations/hy-box.h"
#include "model/hy-model.h"

/* A heading, a formula, words, or a formula with words beside it. What it lacks is NULL. */
typedef struct {
  char *heading;
  HyBox *formula;
  char *words;
} HyEquationLine;

/* f, C, g and D, and all that they are written in. The caller unrefs the array of HyEquationLine. */
GPtrArray *hy_equations_of_model(const HyModel *model);
/* The same for the parameters and the initial state, with the values in `inputs`. */
GPtrArray *hy_equations_of_values(const HySystem *system, const HyInputs *inputs);
