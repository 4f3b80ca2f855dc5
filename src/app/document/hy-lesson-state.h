/* Where a document's lesson stands: the lesson bar sets it, and other panels follow. Opening another model
 * clears it.
 *
 * Signal: featured-changed (HyLessonState *, gpointer). */
#pragma once

#include "app/document/hy-document.h"
#include "arc/hy-withheld.h"

#define HY_TYPE_LESSON_STATE (hy_lesson_state_get_type())
G_DECLARE_FINAL_TYPE(HyLessonState, hy_lesson_state, HY, LESSON_STATE, GObject)

/* The document's own, which is made when it is first asked for. Borrowed. */
HyLessonState *hy_lesson_state_of(HyDocument *document);

/* The name of the step that is being shown, or NULL. Set it before the step's settings and view: the user's
 * choices are aside for as long as there is one. */
const char *hy_lesson_state_get_step(HyLessonState *self);
void hy_lesson_state_set_step(HyLessonState *self, const char *name);
/* What the view keeps from the class just now. The plots follow that key by themselves. */
HyWithheld hy_lesson_state_get_withheld(HyLessonState *self);
/* The names of the parameters, states and options whose controls matter now, as a step lists them. NULL:
 * those that the model gives a range. */
const char *const *hy_lesson_state_get_featured(HyLessonState *self);
void hy_lesson_state_set_featured(HyLessonState *self, const char *const *names);
