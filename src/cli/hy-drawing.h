/* `--plot`, `--figure` and `--movie`: each is a view, with the keys that the command line sets on top. */
#pragma once

#include "cli/hy-command-line.h"
#include "cli/hy-problem.h"
#include "view/hy-picture-movie.h"

typedef struct {
  const char *path;
  gboolean is_movie;
  HyImageFormat format;
  HyMovieFormat movie_format;
  HyView *view;
} HyDrawingRequest;

typedef struct {
  GArray *requests;  /* HyDrawingRequest */
  GPtrArray *tables; /* the paths that compared runs are read from */
  gboolean needs_whole_state;
  /* Set these before anything is written. Both are borrowed, and may be NULL. */
  HySolution *solution;
  const HyVerification *verification;

  gboolean is_selected, is_transformed, is_silent;
  HyPicture *picture; /* the latest, which a movie shares with a figure */
} HyDrawing;

/* For arcs with the columns of `like`, which `problem` (or NULL) gives. `drawing` starts as zeros, and is to
 * be cleared whatever the result. */
HyExit hy_drawing_init(HyDrawing *drawing, const HyArguments *arguments, const HyProblem *problem,
                       HyArc *like);
void hy_drawing_clear(HyDrawing *drawing);

/* Makes all that the request shows: compared runs, the verification, or a sweep. An interrupt cuts it short.
 */
HyExit hy_drawing_prepare(HyDrawing *drawing, const HyDrawingRequest *request, HyArc *arc);
/* Writes what was last prepared. A movie goes to its path, and not to `output`. */
gboolean hy_drawing_write(const HyDrawing *drawing, const HyDrawingRequest *request, HyOutput *output,
                          GError **error);
