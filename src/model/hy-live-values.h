/* The numbers in a lesson's text that follow the sliders: \val{1 / (1 - lambda)}, or with six digits
 * \val[6]{zeno_time}. The expression may use the model's names, its measures, jump_count, tf and zeno_time. A
 * state stands for its initial value. */
#pragma once

#include "model/hy-assertions.h"

typedef struct {
  const char *start, *end; /* in the text */
  const char *expression;  /* it ends at the brace before `end` */
  int digits;
} HyLiveValue;

/* The first one in `text` that is not between backquotes. */
gboolean hy_live_value_find(const char *text, HyLiveValue *value);
/* Of one that stands in a text of the model. FALSE if it reads the figures, and those are NULL. */
gboolean hy_live_value_compute(const HyLiveValue *value, const HyModel *model, const HyInputs *inputs,
                               const HyFigures *figures, double *number);
