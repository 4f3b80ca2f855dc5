/* JSON as a stream. json-glib would build a tree first, and an arc may have millions of jumps. */
#pragma once

#include "base/hy-output.h"

/* NULL is null. */
void hy_json_string(HyOutput *output, const char *text);
/* Infinity and NaN are the strings "inf", "-inf" and "nan". */
void hy_json_number(HyOutput *output, double value);

typedef void (*HyJsonElement)(HyOutput *output, const void *list, gsize index);

/* `lead` is the punctuation and the key before the value. */
void hy_json_string_after(HyOutput *output, const char *lead, const char *text);
void hy_json_number_after(HyOutput *output, const char *lead, double value);
void hy_json_list_after(HyOutput *output, const char *lead, HyJsonElement write, const void *list,
                        gsize count);
