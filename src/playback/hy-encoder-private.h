/* What each format of movie provides. */
#pragma once

#include <cairo.h>

#include "base/hy-output.h"
#include "playback/hy-movie.h"

typedef struct {
  const HyMovie *movie;
  int width, height; /* in device pixels */
  HyOutput *output;
  GCancellable *cancellable;
} HyEncoding;

/* A failure of the output needs no report: the writer finds it after each frame. */
typedef struct {
  const char *ending;
  double max_fps;
  gboolean is_vector;
  int side_step; /* the sides in device pixels are rounded up to a multiple of this */

  /* NULL, or a quick look at what the format needs of the machine. */
  gboolean (*check)(GError **error);
  /* Returns the state for the others, or NULL. `encoding` outlives it. */
  gpointer (*start)(const HyEncoding *encoding, GError **error);
  /* The caller draws the frame, in device pixels, and destroys the context before it ends the frame. */
  cairo_t *(*begin_frame)(gpointer state);
  gboolean (*end_frame)(gpointer state, guint frame, GError **error);
  gboolean (*finish)(gpointer state, GError **error);
  void (*free)(gpointer state);
} HyEncoder;

extern const HyEncoder hy_gif_encoder, hy_pdf_encoder, hy_mp4_encoder;
