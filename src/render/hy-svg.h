/* Writes display lists as SVG. Cairo's own SVG turns text into outlines, which nobody can search or edit.
 * Private to this folder. */
#pragma once

#include "plot/hy-display-list.h"

/* `title`, in the notation of hy-label.h, may be NULL. */
GBytes *hy_svg_write(const HyDisplayList *list, const char *title);
