/* The model's automaton as a kind of view. */
#pragma once

#include "view/hy-picture.h"

/* As a HyViewKind's `draw`, `locate` and `describe`. */
HyDisplayList *hy_automaton_picture_draw(const HyPicture *picture, const HyFigure *sheet,
                                         HyImageFormat format, GError **error);
HySpan hy_automaton_picture_locate(const HyPicture *picture, const HyFigure *sheet, HyPoint point);
char *hy_automaton_picture_describe(const HyPicture *picture);
