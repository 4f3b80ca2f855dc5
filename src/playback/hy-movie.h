/* Writes a run of display lists as a movie. Any thread may write one, and it holds one frame at a time.
 *
 *   HyMovie movie = {HY_MOVIE_GIF, 640, 480, .fps = 25, .draw = draw, .data = timeline};
 *   movie.n_frames = hy_timeline_frame_count(timeline, duration, movie.fps);
 *   hy_movie_write(&movie, "ball.gif", cancellable, &error);
 *
 * where draw() makes the picture at hy_timeline_frame_moment(). */
#pragma once

#include <gio/gio.h>

#include "plot/hy-display-list.h"

typedef enum {
  HY_MOVIE_GIF, /* loops, with a pause at the end */
  HY_MOVIE_PDF, /* a page of vectors for each frame */
  HY_MOVIE_MP4, /* H.264, by ffmpeg */
  HY_N_MOVIE_FORMATS,
} HyMovieFormat;

#define HY_MOVIE_MAX_FRAMES 10000
/* In device pixels. */
#define HY_MOVIE_MAX_SIDE 4096
#define HY_MOVIE_MIN_FPS 0.1
/* A frame lasts whole hundredths of a second, and browsers slow down any that lasts fewer than two. */
#define HY_MOVIE_MAX_GIF_FPS 50
#define HY_MOVIE_MAX_FPS 120
#define HY_MOVIE_DEFAULT_FPS 25

/* With its dot. */
const char *hy_movie_format_ending(HyMovieFormat format);
/* By the name's ending, in any letter case. FALSE if no format has it. */
gboolean hy_movie_format_from_path(const char *path, HyMovieFormat *format);

typedef struct {
  HyMovieFormat format;
  double width, height; /* in pixels of 1/96 inch */
  double scale;         /* device pixels for each; 0 is 1. A PDF has none. */
  double fps;
  guint n_frames;

  /* Makes the frames, in order from 0, on the thread that writes. Each has the movie's size, and the writer
   * frees it. NULL, with an error, stops the movie. */
  HyDisplayList *(*draw)(guint frame, gpointer data, GError **error);
  /* NULL, or called on that thread after each frame. */
  void (*progress)(guint n_done, guint n_frames, gpointer data);
  gpointer data;
} HyMovie;

/* Whether the movie is within the limits, and ffmpeg is on the path if it is needed. It is quick and calls
 * no callback, so it can come before a solve, with `n_frames` 1. Errors are in G_IO_ERROR. */
gboolean hy_movie_check(const HyMovie *movie, GError **error);

/* Checks the movie, the path and that ffmpeg works before the first frame is drawn. After a failure, or
 * G_IO_ERROR_CANCELLED, any older file is as it was. */
gboolean hy_movie_write(const HyMovie *movie, const char *path, GCancellable *cancellable, GError **error);

/* Two pictures side by side, centred in height, with the scale, font and background of the first. Takes both.
 */
HyDisplayList *hy_movie_join(HyDisplayList *left, HyDisplayList *right);
