/* What points at the data: the cursor, the playhead, a marked jump or run, the initial state and the rubber
 * band. */
#pragma once

#include "plot/parts/hy-sheet.h"

void hy_marks_draw_under(const HySheet *sheet, const HyFrame *frame);
void hy_marks_draw_over(const HySheet *sheet, const HyFrame *frame);
void hy_marks_draw_selection(const HySheet *sheet);
