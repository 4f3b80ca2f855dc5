/* The model's equations as a kind of view. */
#pragma once

#include "view/hy-picture.h"

/* As a HyViewKind's `draw` and `write_latex`. The picture is as large as the type makes it, and no wider than
 * the sheet. */
HyDisplayList *hy_equations_picture_draw(const HyPicture *picture, const HyFigure *sheet,
                                         HyImageFormat format, GError **error);
char *hy_equations_picture_write_latex(const HyPicture *picture);
