#include "solve/step/hy-radau-tableau.h"

#include <gsl/gsl_eigen.h>
#include <gsl/gsl_integration.h>
#include <gsl/gsl_linalg.h>
#include <string.h>

#define S HY_RADAU_STAGES

/* The inner nodes are those of Gauss's rule for the weight 1 - θ. */
static void find_nodes(double *nodes) {
  gsl_integration_fixed_workspace *rule =
      gsl_integration_fixed_alloc(gsl_integration_fixed_jacobi, S - 1, 0, 1, 1, 0);
  memcpy(nodes, gsl_integration_fixed_nodes(rule), (S - 1) * sizeof(double));
  nodes[S - 1] = 1;
  gsl_integration_fixed_free(rule);
}

/* The derivatives of Lagrange's polynomials on 0 and the nodes, from their barycentric weights. */
static void find_slopes(HyRadauTableau *tableau) {
  const double *nodes = tableau->nodes;
  double products[S];
  for (int i = 0; i < S; i++) {
    products[i] = nodes[i];
    tableau->slopes[i][i] = 1 / nodes[i];
    for (int k = 0; k < S; k++)
      if (k != i) {
        products[i] *= nodes[i] - nodes[k];
        tableau->slopes[i][i] += 1 / (nodes[i] - nodes[k]);
      }
  }
  for (int i = 0; i < S; i++)
    for (int k = 0; k < S; k++)
      if (k != i)
        tableau->slopes[i][k] = products[i] / products[k] / (nodes[i] - nodes[k]);
}

static void diagonalise(HyRadauTableau *tableau) {
  double matrix[S][S];
  HyComplex values[S], vectors[S][S], factors[S][S], inverse[S][S];
  memcpy(matrix, tableau->slopes, sizeof matrix);
  gsl_matrix_view matrix_view = gsl_matrix_view_array(&matrix[0][0], S, S);
  gsl_vector_complex_view value_view = gsl_vector_complex_view_array((double *)values, S);
  gsl_matrix_complex_view vector_view = gsl_matrix_complex_view_array((double *)vectors, S, S);
  gsl_eigen_nonsymmv_workspace *workspace = gsl_eigen_nonsymmv_alloc(S);
  gsl_eigen_nonsymmv(&matrix_view.matrix, &value_view.vector, &vector_view.matrix, workspace);
  gsl_eigen_nonsymmv_free(workspace);

  memcpy(factors, vectors, sizeof factors);
  gsl_matrix_complex_view factor_view = gsl_matrix_complex_view_array((double *)factors, S, S);
  gsl_matrix_complex_view inverse_view = gsl_matrix_complex_view_array((double *)inverse, S, S);
  gsl_permutation *permutation = gsl_permutation_alloc(S);
  int sign = 0;
  gsl_linalg_complex_LU_decomp(&factor_view.matrix, permutation, &sign);
  gsl_linalg_complex_LU_invert(&factor_view.matrix, permutation, &inverse_view.matrix);
  gsl_permutation_free(permutation);

  for (int k = 0, pair = 0; k < S && pair < HY_RADAU_PAIRS; k++) {
    if (values[k].im <= 0)
      continue;
    tableau->eigenvalues[pair] = values[k];
    for (int i = 0; i < S; i++) {
      tableau->to_modes[pair][i] = inverse[k][i];
      /* Twice, since it stands for its conjugate too. */
      tableau->from_modes[pair][i] = (HyComplex){2 * vectors[i][k].re, 2 * vectors[i][k].im};
    }
    pair++;
  }
}

void hy_radau_tableau_init(HyRadauTableau *tableau) {
  find_nodes(tableau->nodes);
  find_slopes(tableau);
  diagonalise(tableau);
}
