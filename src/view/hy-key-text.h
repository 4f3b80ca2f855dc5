/* Lists and limits as the text of a view's keys. */
#pragma once

#include "plot/hy-geometry.h"

/* Splits at the commas outside brackets, and takes quotes off the items. `text` may be NULL, but the result
 * is not. The caller frees it. */
GStrv hy_list_split(const char *text);

/* Pairs of limits, each with as many digits as tell its ends well apart. NaN is a limit that is not set, and
 * with none set the result is NULL. The caller frees it. */
char *hy_limits_format(const HyRange *ranges, guint count);

/* Significant digits that tell apart values as large as `size` and `resolution` apart: from 3 to 17. */
int hy_digits_for(double size, double resolution);

/* Sets an expression as a textbook would: "gamma*h + v^2/2" as γ·h + v²/2. The caller frees it. */
char *hy_expression_label(const char *text);
