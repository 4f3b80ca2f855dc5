/* What a kind of plot builds its panels with. */
#pragma once

#include "plot/parts/hy-sheet.h"

/* Fills in the sheet's columns, and whether they are overlaid. */
void hy_frames_choose_columns(HySheet *sheet);

/* The plot owns the frame, which has no axes yet. */
HyFrame *hy_frames_add(HySheet *sheet, HyPlotKind kind, HyRect cell);
/* One of a stack of panels, of which the lowest has more room, for the labels that they share. */
HyFrame *hy_frames_add_stacked(HySheet *sheet, HyPlotKind kind, HyRect room, guint place, guint count);
void hy_frame_free(HyFrame *frame);

/* `given` replaces the usual label, unless it is NULL. `brief`, or NULL, is for where the usual is too long.
 */
void hy_frame_add_axis(HyFrame *frame, HyAxisId id, const char *given, const char *usual, const char *brief);
void hy_frame_add_time_axis(HyFrame *frame, HyAxisId id, const char *given);
void hy_frame_add_column_axis(const HySheet *sheet, HyFrame *frame, guint column);
/* Once the frame has its axes: a curve for each trace, and for each column if they are overlaid. */
void hy_frame_add_curves(const HySheet *sheet, HyFrame *frame);
