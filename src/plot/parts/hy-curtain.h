/* The translucent sheet between a flow of the 3D arc and the floor. */
#pragma once

#include "plot/parts/hy-sheet.h"

typedef struct HyCurtain HyCurtain;

HyCurtain *hy_curtain_new(const HySheet *sheet, const HyFrame *frame);
void hy_curtain_free(HyCurtain *curtain);

/* Hangs more of it from a piece of a flow, between two points given in shares. */
void hy_curtain_follow(HyCurtain *curtain, const double from[3], const double to[3], HyColor color);
/* Adds to the display list what has been hung since the last call. */
void hy_curtain_draw(HyCurtain *curtain);
