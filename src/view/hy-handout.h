/* A lesson on paper. */
#pragma once

#include "model/hy-model.h"
#include "view/hy-watch.h"

/* A PDF with an A4 page for each step, with all of it revealed: its text, its figure, its values and its
 * notes. It solves each step, on any thread. NULL if the model has no lesson, if a step cannot be drawn, or
 * if it is cancelled. */
GBytes *hy_handout_new(HyModel *model, const HyWatch *watch, GError **error);
