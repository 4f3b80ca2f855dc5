/* The text of a lesson's step. What is still to be revealed keeps its room, so that the plots stand still. */
#pragma once

#include <gtk/gtk.h>

#include "model/hy-lesson.h"
#include "view/hy-solution.h"

#define HY_TYPE_STEP_TEXT (hy_step_text_get_type())
G_DECLARE_FINAL_TYPE(HyStepText, hy_step_text, HY, STEP_TEXT, GtkBox)

/* `inputs` and `arc` are as for hy_lesson_text_fill(). Only the paragraphs that change are laid out again. */
void hy_step_text_show(HyStepText *self, const HyModel *model, const HyLessonStep *step, guint n_revealed,
                       const HyInputs *inputs, const HyArc *arc);
