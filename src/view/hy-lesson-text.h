/* A text of a lesson as the class reads it: in paragraphs, with numbers for its live values. */
#pragma once

#include "view/hy-solution.h"

typedef struct {
  char *marker; /* or NULL: the bullet or the number of an item in a list */
  char *prose;  /* for hy_prose_parse() */
} HyParagraph;

/* HyParagraph; the caller unrefs the array. `text` is one of the model's own, and `arc` the whole result of
 * solving it from `inputs`. A value that needs one of them is a question mark where that is NULL, and a dash
 * where it is not a number. */
GArray *hy_lesson_text_fill(const char *text, const HyModel *model, const HyInputs *inputs, const HyArc *arc);
