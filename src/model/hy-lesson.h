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
 *         reveal j > 3
 *         % What the next key adds, with the part of the solution that was withheld until then.
 *         notes
 *         % For the handout.
 *     end
 */
#pragma once

#include "model/hy-model.h"

typedef struct {
  char *text;        /* may be empty */
  char *withheld;    /* until this reveal, as the view's key `withhold` has it; or NULL */
  HyViewSetup *view; /* or NULL: the keys that it sets */
} HyReveal;

typedef struct {
  char *name;        /* may have hyphens */
  char *title;       /* the name, for want of a better one */
  char *text;        /* may be empty. Its lines are joined; "\n\n" parts paragraphs, and "\n" items. */
  char *notes;       /* likewise */
  HyViewSetup *view; /* before any reveal: the step's own, else a copy of the model's */
  GStrv sliders;     /* names of parameters and states; NULL if the step does not say */
  HySpan span;
  GPtrArray *changes; /* HyChange */
  GArray *reveals;    /* HyReveal */
} HyLessonStep;

static inline const HyReveal *hy_lesson_step_reveal(const HyLessonStep *step, guint index) {
  return &g_array_index(step->reveals, HyReveal, index);
}

/* Its own text, and from 1 on that of each reveal. */
static inline const char *hy_lesson_step_text(const HyLessonStep *step, guint stage) {
  return stage == 0 ? step->text : hy_lesson_step_reveal(step, stage - 1)->text;
}

/* The view after so many of its reveals, which withholds what the others will show. The caller frees it. */
HyViewSetup *hy_lesson_step_dup_view(const HyLessonStep *step, guint n_revealed);

/* The error, HY_SETTINGS_ERROR_BAD_VALUE, suggests the nearest name or lists them all. */
const HyLessonStep *hy_model_find_step(const HyModel *model, const char *name, GError **error);
/* New settings, with what the step sets. The caller frees them. */
HySettings *hy_lesson_step_settings(const HyLessonStep *step, const HyModel *model, GError **error);
