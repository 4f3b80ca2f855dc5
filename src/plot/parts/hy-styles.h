/* Which colours, lines and markers each curve gets, and the legend that explains them. */
#pragma once

#include "plot/parts/hy-sheet.h"

/* A curve without its fields, for a trace and the `position`th of the columns that are shown. */
HyCurve hy_styles_make_curve(const HySheet *sheet, guint trace, guint position);
void hy_styles_fill_legend(HySheet *sheet);
