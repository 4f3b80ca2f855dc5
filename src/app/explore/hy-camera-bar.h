/* The buttons that turn the 3D arc to the directions of the key `camera`. It is a child of an overlay on the
 * plot area. */
#pragma once

#include <adwaita.h>

#include "app/explore/hy-explorer.h"
#include "plot/hy-plot.h"

#define HY_TYPE_CAMERA_BAR (hy_camera_bar_get_type())
G_DECLARE_FINAL_TYPE(HyCameraBar, hy_camera_bar, HY, CAMERA_BAR, AdwBin)

/* The window's action "camera", whose state is the word for the direction, or "" if that has none. */
GAction *hy_camera_action_new(HyExplorer *explorer);

/* Moves to the top right of the plot's 3D arc, or hides. `plot` may be NULL. It may be called while the
 * window is painted. */
void hy_camera_bar_follow(HyCameraBar *self, const HyPlot *plot);
/* For the member `box_headroom` of a figure. */
double hy_camera_bar_get_headroom(HyCameraBar *self);
