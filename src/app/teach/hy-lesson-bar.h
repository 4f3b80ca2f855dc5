/* Walks through the model's lesson. It belongs above the plots, and makes itself invisible while the model
 * has no lesson. */
#pragma once

#include <adwaita.h>

#include "app/document/hy-document.h"
#include "app/widgets/hy-shortcut.h"

#define HY_TYPE_LESSON_BAR (hy_lesson_bar_get_type())
G_DECLARE_FINAL_TYPE(HyLessonBar, hy_lesson_bar, HY, LESSON_BAR, AdwBin)

GtkWidget *hy_lesson_bar_new(HyDocument *document);

/* Adds the actions previous-step and next-step (which go through the reveals too), show-step(name),
 * leave-lesson and export-handout to the window, which is a widget. The bar handles Page Up and Page Down
 * itself, since a text view that has the focus must keep those keys. */
void hy_lesson_bar_add_actions(HyLessonBar *self, GActionMap *window);
const HyShortcut *hy_lesson_bar_shortcuts(void);
