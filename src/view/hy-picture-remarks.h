/* Where a picture does not show what it was asked to, or could be misread. */
#pragma once

#include "view/hy-picture.h"

/* Sentences, the gravest first, which the caller frees. */
GStrv hy_picture_remarks(const HyPicture *picture);
