/* "Did you mean …?" */
#pragma once

#include <glib.h>

/* The candidate that `name` is most likely a slip for, or NULL if none is close. Of equally close ones it is
 * the first. `count` is -1 if the candidates end in NULL. */
const char *hy_suggest(const char *name, const char *const *candidates, gssize count);
