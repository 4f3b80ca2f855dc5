/* Which panels a figure has, where each lies, and what it holds. */
#pragma once

#include "plot/parts/hy-sheet.h"

/* Fills in the sheet's columns, and whether they are overlaid. */
void hy_frames_choose_columns(HySheet *sheet);
/* Adds the frames to the plot, with their cells, axes and curves. */
void hy_frames_make(HySheet *sheet, HyRect room);
void hy_frame_free(HyFrame *frame);
