/* The steps of a lesson. Each starts from the model's own values, so they can be visited in any order.
 *
 *     step naive "A guard that is too simple"
 *         % A few sentences, in the comment below the header.
 *         set guard = 1
 *         set x(2) = -1
 *         option jspan = [0, 50]
 *         sliders lambda, h
 *         view
 *             plot = jumps
 *         end
 *     end
 */
#pragma once

#include "model/hy-model.h"

typedef struct {
  char *name;        /* may have hyphens */
  char *title;       /* the name, for want of a better one */
  char *text;        /* may be empty. Its lines are joined; "\n\n" parts paragraphs. */
  HyViewSetup *view; /* the step's own, else a copy of the model's */
  GStrv sliders;     /* names of parameters and states; NULL if the step does not say */
  HySpan span;
  GPtrArray *changes; /* HyChange */
} HyLessonStep;

/* The error, HY_SETTINGS_ERROR_BAD_VALUE, suggests the nearest name or lists them all. */
const HyLessonStep *hy_model_find_step(const HyModel *model, const char *name, GError **error);
/* New settings, with what the step sets. The caller frees them. */
HySettings *hy_lesson_step_settings(const HyLessonStep *step, const HyModel *model, GError **error);
