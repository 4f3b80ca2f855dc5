/* The mode of the first trace, as pale bands behind the plots against t. */
#pragma once

#include "plot/parts/hy-sheet.h"

/* Fills in the sheet's `bands`, and adds their names to the legend. */
void hy_bands_choose(HySheet *sheet);
void hy_bands_draw(const HySheet *sheet, const HyFrame *frame);
