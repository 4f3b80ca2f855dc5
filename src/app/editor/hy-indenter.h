/* On Enter, indents the inside of a block, and puts its `end` back under its header. */
#pragma once

#include <gtksourceview/gtksource.h>

#define HY_TYPE_INDENTER (hy_indenter_get_type())
G_DECLARE_FINAL_TYPE(HyIndenter, hy_indenter, HY, INDENTER, GObject)
