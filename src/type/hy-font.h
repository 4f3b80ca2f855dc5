/* Font families. Each may be a list, separated by commas, of which the first that has a character sets it. */
#pragma once

#include <glib.h>

#include "type/hy-face.h"

/* These share their widths, so an SVG is laid out right with whichever its reader has. */
#define HY_FONT_USUAL "Helvetica,Arial,Liberation Sans,Nimbus Sans,sans-serif"
/* The type of textbooks. */
#define HY_FONT_EQUATIONS "C059,TeX Gyre Schola,Century Schoolbook,Cambria,DejaVu Serif,serif"

/* Also TRUE for "serif", and for "Times" where a font with the same widths stands in for it. */
gboolean hy_font_is_installed(const char *family);

/* The family that sets this face in a text whose own is `family`, or NULL for the usual one. */
const char *hy_font_for_face(const char *family, HyFace face);
