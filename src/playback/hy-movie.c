#include "playback/hy-movie.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "playback/hy-encoder-private.h"
#include "render/hy-cairo.h"

static const HyEncoder *const encoders[HY_N_MOVIE_FORMATS] = {
    [HY_MOVIE_GIF] = &hy_gif_encoder, [HY_MOVIE_PDF] = &hy_pdf_encoder, [HY_MOVIE_MP4] = &hy_mp4_encoder};

const char *hy_movie_format_ending(HyMovieFormat format) {
  g_return_val_if_fail(format < HY_N_MOVIE_FORMATS, NULL);
  return encoders[format]->ending;
}

gboolean hy_movie_format_from_path(const char *path, HyMovieFormat *format) {
  const char *ending = strrchr(path, '.');
  for (guint i = 0; ending && i < HY_N_MOVIE_FORMATS; i++) {
    if (g_ascii_strcasecmp(ending, encoders[i]->ending) == 0) {
      *format = i;
      return TRUE;
    }
  }
  return FALSE;
}

static double scale_of(const HyMovie *movie) {
  return encoders[movie->format]->is_vector || movie->scale == 0 ? 1 : movie->scale;
}

static double device_length(const HyMovie *movie, double length) {
  int step = encoders[movie->format]->side_step;
  return step * ceil((length * scale_of(movie) - 1e-6) / step);
}

gboolean hy_movie_check(const HyMovie *movie, GError **error) {
  g_return_val_if_fail(movie->format < HY_N_MOVIE_FORMATS, FALSE);

  const HyEncoder *encoder = encoders[movie->format];
  double width = device_length(movie, movie->width), height = device_length(movie, movie->height);
  if (!(movie->width >= 1 && movie->height >= 1 && width >= 1 && height >= 1 && width <= HY_MOVIE_MAX_SIDE &&
        height <= HY_MOVIE_MAX_SIDE)) {
    g_set_error(
        error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
        _("A movie of %.6g × %.6g pixels cannot be made. Choose a size and resolution that give from 1 "
          "to %d pixels along each side."),
        width, height, HY_MOVIE_MAX_SIDE);
    return FALSE;
  }
  if (!(movie->fps >= HY_MOVIE_MIN_FPS && movie->fps <= encoder->max_fps)) {
    /* Translators: %s is the ending of a file's name, such as .gif. */
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                _("A %s movie cannot have %g frames a second. Choose from %g to %g."), encoder->ending,
                movie->fps, HY_MOVIE_MIN_FPS, encoder->max_fps);
    return FALSE;
  }
  if (movie->n_frames < 1 || movie->n_frames > HY_MOVIE_MAX_FRAMES) {
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                _("A movie has from 1 to %d frames. At %g frames a second, choose a duration above 0 and of "
                  "at most %g seconds."),
                HY_MOVIE_MAX_FRAMES, movie->fps, HY_MOVIE_MAX_FRAMES / movie->fps);
    return FALSE;
  }
  return !encoder->check || encoder->check(error);
}

static gboolean paint_frame(const HyMovie *movie, guint frame, gpointer state, HyTypesetter *typesetter,
                            GError **error) {
  g_autoptr(HyDisplayList) list = movie->draw(frame, movie->data, error);
  if (!list)
    return FALSE;
  cairo_t *cr = encoders[movie->format]->begin_frame(state);
  /* An image's sides are rounded up, so it may reach past the list. */
  cairo_set_source_rgb(cr, hy_color_channel(list->background, 0), hy_color_channel(list->background, 1),
                       hy_color_channel(list->background, 2));
  cairo_paint(cr);
  cairo_scale(cr, scale_of(movie), scale_of(movie));
  hy_cairo_draw(cr, list, typesetter);
  cairo_status_t status = cairo_status(cr);
  cairo_destroy(cr);
  return hy_cairo_check(status, error);
}

static gboolean encode(const HyEncoding *encoding, gpointer state, GError **error) {
  const HyMovie *movie = encoding->movie;
  const HyEncoder *encoder = encoders[movie->format];
  g_autoptr(HyTypesetter) typesetter = hy_typesetter_new();
  for (guint frame = 0; frame < movie->n_frames; frame++) {
    if (g_cancellable_set_error_if_cancelled(encoding->cancellable, error) ||
        !paint_frame(movie, frame, state, typesetter, error) || !encoder->end_frame(state, frame, error))
      return FALSE;
    /* The commit fails then, and says why. */
    if (!hy_output_flush(encoding->output))
      return hy_output_commit(encoding->output, error);
    if (movie->progress)
      movie->progress(frame + 1, movie->n_frames, movie->data);
  }
  return encoder->finish(state, error) &&
         !g_cancellable_set_error_if_cancelled(encoding->cancellable, error) &&
         hy_output_commit(encoding->output, error);
}

gboolean hy_movie_write(const HyMovie *movie, const char *path, GCancellable *cancellable, GError **error) {
  g_return_val_if_fail(movie->draw != NULL, FALSE);

  if (!hy_movie_check(movie, error))
    return FALSE;
  g_autoptr(HyOutput) output = hy_output_open(path, error);
  if (!output)
    return FALSE;
  const HyEncoding encoding = {movie, (int)device_length(movie, movie->width),
                               (int)device_length(movie, movie->height), output, cancellable};
  gpointer state = encoders[movie->format]->start(&encoding, error);
  if (!state)
    return FALSE;
  gboolean is_written = encode(&encoding, state, error);
  encoders[movie->format]->free(state);
  return is_written;
}

HyDisplayList *hy_movie_join(HyDisplayList *left, HyDisplayList *right) {
  double height = MAX(left->height, right->height);
  /* By whole device pixels, so that what was sharp stays so. */
  hy_display_list_shift(left, 0, hy_display_list_snap(left, (height - left->height) / 2, 0));
  hy_display_list_shift(right, hy_display_list_snap(left, left->width, 0),
                        hy_display_list_snap(left, (height - right->height) / 2, 0));
  left->width += right->width;
  left->height = height;
  hy_display_list_set_clip(left, NULL);

  gsize n_items;
  g_autofree HyItem *items = g_array_steal(right->items, &n_items);
  for (gsize i = 0; i < n_items; i++)
    items[i].first_point += left->points->len;
  g_array_append_vals(left->items, items, (guint)n_items);
  g_array_append_vals(left->points, right->points->data, right->points->len);
  hy_display_list_free(right);
  return left;
}
