/* Numbers as text, the same in every locale. */
#pragma once

#include <glib.h>

/* Room for any number below, with its final NUL. */
#define HY_NUMBER_SIZE 32

/* The shortest text that reads back as the same double: "0.1", "20", "1.5e-07", "-0", "Inf", "NaN".
 * Returns its length. */
gsize hy_number_format(char buffer[HY_NUMBER_SIZE], double value);
void hy_number_append(GString *text, double value);

/* For people: at most `digits` (1 to 17) significant digits and no trailing zeros. Returns `buffer`. */
const char *hy_number_round(char buffer[HY_NUMBER_SIZE], double value, int digits);
/* The same in a buffer that lasts to the end of the block, for use among printf's arguments. */
#define HY_ROUNDED(value, digits) hy_number_round((char[HY_NUMBER_SIZE]){0}, (value), (digits))

/* Whether all of `text` but the spaces around it is a decimal number with a point, Inf or NaN (in any
 * letter case). The minus may be U+2212. */
gboolean hy_number_parse(const char *text, double *value);
