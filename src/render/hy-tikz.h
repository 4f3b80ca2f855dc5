/* Writes display lists as TikZ pictures for \input. Private to this folder. */
#pragma once

#include "plot/hy-display-list.h"

GBytes *hy_tikz_write(const HyDisplayList *list);
