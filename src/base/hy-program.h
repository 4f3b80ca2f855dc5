/* What both programs know about themselves. */
#pragma once

#include <glib.h>

/* Such as "0.1.0". */
const char *hy_program_version(void);

/* The root of the build folder if the program runs from one, else NULL. The caller frees it. */
char *hy_program_build_folder(void);

/* Where a path below the prefix, such as "share/locale", is now that the tree may have been moved. The caller
 * frees it. */
char *hy_program_installed_path(const char *path);

/* Call first in main(): adopts the user's locale, and finds the translations and fonts, installed or not. */
void hy_program_init(void);
