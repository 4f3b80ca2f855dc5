/* The workloads on SUNDIALS 6 or 7, with its root finder. It keeps no samples. */
#include "workloads.h"

#include <arkode/arkode_erkstep.h>
#include <cvode/cvode.h>
#include <math.h>
#include <nvector/nvector_serial.h>
#include <string.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunmatrix/sunmatrix_dense.h>

#define MAX_STEPS 10000000

static int flow(double t, N_Vector x, N_Vector rates, void *data) {
  ((const Workload *)data)->flow(NV_DATA_S(x), NV_DATA_S(rates));
  return 0;
}

static int roots(double t, N_Vector x, double *values, void *data) {
  ((const Workload *)data)->roots(NV_DATA_S(x), values);
  return 0;
}

static int jacobian(double t, N_Vector x, N_Vector rates, SUNMatrix matrix, void *data, N_Vector a,
                    N_Vector b, N_Vector c) {
  double rows[4];
  ((const Workload *)data)->jacobian(NV_DATA_S(x), rows);
  for (int i = 0; i < 4; i++)
    SM_ELEMENT_D(matrix, i / 2, i % 2) = rows[i];
  return 0;
}

static int jump(const Workload *workload, N_Vector x, const int *found) {
  int count = 0;
  for (size_t root = 0; root < workload->n_roots; root++)
    if (found[root] != 0) {
      workload->jump(NV_DATA_S(x), root);
      count++;
    }
  return count;
}

static double solve_explicit(const Workload *workload, const char *method, N_Vector x, int *falling,
                             SUNContext context) {
  void *solver = ERKStepCreate(flow, 0, x, context);
  ERKStepSetUserData(solver, (void *)workload);
  ERKStepSStolerances(solver, WORKLOAD_RELTOL, WORKLOAD_ABSTOL);
  ERKStepSetTableNum(solver, strstr(method, "bogacki-shampine") != NULL ? ARKODE_BOGACKI_SHAMPINE_4_2_3
                             : strstr(method, "cash-karp") != NULL      ? ARKODE_CASH_KARP_6_4_5
                                                                        : ARKODE_VERNER_8_5_6);
  ERKStepSetMaxNumSteps(solver, MAX_STEPS);
  ERKStepRootInit(solver, (int)workload->n_roots, roots);
  ERKStepSetRootDirection(solver, falling);
  double t = 0;
  int found[WORKLOAD_MAX_STATES], n_jumps = 0;
  while (n_jumps < workload->n_jumps &&
         ERKStepEvolve(solver, WORKLOAD_END, x, &t, ARK_NORMAL) == ARK_ROOT_RETURN) {
    ERKStepGetRootInfo(solver, found);
    n_jumps += jump(workload, x, found);
    /* A reset keeps the step size: quicker, but it can step over a whole flight. */
    if (strstr(method, "reset") != NULL)
      ERKStepReset(solver, t, x);
    else
      ERKStepReInit(solver, flow, t, x);
  }
  ERKStepFree(&solver);
  return n_jumps == workload->n_jumps ? t : NAN;
}

static double solve_bdf(const Workload *workload, N_Vector x, int *falling, SUNContext context) {
  void *solver = CVodeCreate(CV_BDF, context);
  SUNMatrix matrix = SUNDenseMatrix(NV_LENGTH_S(x), NV_LENGTH_S(x), context);
  SUNLinearSolver linear = SUNLinSol_Dense(x, matrix, context);
  CVodeInit(solver, flow, 0, x);
  CVodeSetUserData(solver, (void *)workload);
  CVodeSStolerances(solver, WORKLOAD_RELTOL, WORKLOAD_ABSTOL);
  CVodeSetLinearSolver(solver, linear, matrix);
  CVodeSetJacFn(solver, workload->jacobian != NULL ? jacobian : NULL);
  CVodeSetMaxNumSteps(solver, MAX_STEPS);
  CVodeRootInit(solver, (int)workload->n_roots, roots);
  CVodeSetRootDirection(solver, falling);
  double t = 0;
  int found[WORKLOAD_MAX_STATES], n_jumps = 0;
  while (n_jumps < workload->n_jumps && CVode(solver, WORKLOAD_END, x, &t, CV_NORMAL) == CV_ROOT_RETURN) {
    CVodeGetRootInfo(solver, found);
    n_jumps += jump(workload, x, found);
    CVodeReInit(solver, t, x);
  }
  CVodeFree(&solver);
  SUNLinSolFree(linear);
  SUNMatDestroy(matrix);
  return n_jumps == workload->n_jumps ? t : NAN;
}

static double solve(const Workload *workload, const char *method) {
  SUNContext context = NULL;
  SUNContext_Create(0, &context);
  N_Vector x = N_VNew_Serial((sunindextype)workload->n_states, context);
  workload->start(NV_DATA_S(x));
  int falling[WORKLOAD_MAX_STATES];
  for (size_t root = 0; root < WORKLOAD_MAX_STATES; root++)
    falling[root] = -1;
  const double t = strcmp(method, "bdf") == 0 ? solve_bdf(workload, x, falling, context)
                                              : solve_explicit(workload, method, x, falling, context);
  N_VDestroy(x);
  SUNContext_Free(&context);
  return t;
}

int main(int argc, char **argv) {
  return workload_main(argc, argv, solve);
}
