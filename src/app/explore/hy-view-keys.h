/* The values of a document's view set-up, which are text, as flags, lists and numbers. A value that cannot
 * be read counts as absent. */
#pragma once

#include "app/document/hy-document.h"
#include "plot/hy-geometry.h"

gboolean hy_key_get_flag(HyDocument *document, const char *key, gboolean usual);
/* The usual value removes the key. */
void hy_key_set_flag(HyDocument *document, const char *key, gboolean value, gboolean usual);

/* Splits at the commas outside brackets. Never NULL; the caller frees it. */
GStrv hy_list_split(const char *text);
GStrv hy_key_dup_list(HyDocument *document, const char *key);
/* An empty list removes the key. */
void hy_key_set_list(HyDocument *document, const char *key, const char *const *items);

/* Fills all of `numbers`, with NaN for those that are not given. */
void hy_key_get_numbers(HyDocument *document, const char *key, double *numbers, guint count);
/* Pairs of limits, each with as many digits as tell its ends well apart. NaN is a limit that is not set, and
 * with none set the key is removed. */
void hy_key_set_ranges(HyDocument *document, const char *key, const HyRange *ranges, guint count);
void hy_key_get_ranges(HyDocument *document, const char *key, HyRange *ranges, guint count);

/* Significant digits that tell apart values as large as `size` and `resolution` apart: from 3 to 17. */
int hy_digits_for(double size, double resolution);
