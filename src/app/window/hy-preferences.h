/* What is kept from one run to the next. */
#pragma once

#include <gio/gio.h>

/* The schema is taken from the build folder where the program runs from one. NULL, with the reason, if it is
 * not installed. The caller unrefs it. */
GSettings *hy_preferences_new(GError **error);

/* The paths of the recent files that still exist, the latest first. The caller frees them. */
GStrv hy_preferences_dup_recent(GSettings *preferences);
void hy_preferences_add_recent(GSettings *preferences, GFile *file);
