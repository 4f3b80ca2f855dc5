/* The playback of a picture as a movie: its plots, the scene, or both side by side. */
#pragma once

#include "playback/hy-movie.h"
#include "view/hy-picture.h"

/* Whether the view makes a movie of that format, as far as can be told before a solve. `model` is NULL for a
 * table. */
gboolean hy_view_check_movie(const HyView *view, const HyModel *model, HyMovieFormat format, GError **error);

/* One frame, `share` of the way through, for a preview. The caller frees it. */
HyDisplayList *hy_picture_draw_movie_frame(const HyPicture *picture, double share, double scale,
                                           GError **error);

/* After a failure or a cancel, any older file is as it was. */
gboolean hy_picture_write_movie(const HyPicture *picture, HyMovieFormat format, const char *path,
                                const HyWatch *watch, GError **error);
