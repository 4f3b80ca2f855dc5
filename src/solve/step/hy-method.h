/* A method of integration, as a table of functions. To add one, write such a table, list it in
 * hy_step_method(), and give it a word in the option `method`. */
#pragma once

#include "system/hy-options.h"

typedef struct HyStepper HyStepper;
typedef struct HyStepMethod HyStepMethod;

struct HyStepMethod {
  /* Its room to work, which lasts as long as the stepper. */
  gpointer (*create)(HyStepper *stepper, const HyStepMethod *method);
  void (*destroy)(gpointer work);
  /* Tries a step of size step.h, which it may shorten, and returns its error in tolerances: NaN where f was
   * not finite, infinity where it failed otherwise. It fills in `change` and `error_order`, and the
   * polynomial if the error is at most 1. */
  double (*attempt)(HyStepper *stepper, gpointer work);
  /* The stepper is about to move to the end of that step. */
  void (*accept)(HyStepper *stepper, gpointer work);
  /* Or NULL: forgets an earlier solve. */
  void (*begin)(HyStepper *stepper, gpointer work);

  /* Its steps can be far longer than the fastest mode of f. */
  gboolean is_implicit;
  /* It factors full matrices, and cannot be cancelled while it does. */
  gboolean is_dense;
  /* A multistep method starts at order 1, so this one takes the first step of each flow. AUTO for none. */
  HyMethod starter;
  gconstpointer details;
};

/* `method` is not AUTO. */
const HyStepMethod *hy_step_method(HyMethod method);

extern const HyStepMethod hy_rk2, hy_rk4, hy_rkf45, hy_rkck, hy_rk8pd, hy_rk4imp, hy_bsimp, hy_msadams,
    hy_msbdf, hy_radau, hy_taylor;
