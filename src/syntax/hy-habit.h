/* What MATLAB users write in a .hyarc file out of habit. */
#pragma once

#include <glib.h>

/* A translated sentence on what to do instead of this command or function, or NULL. */
const char *hy_advise_on_command(const char *name);
