/* A movie as an MP4, by handing raw frames to ffmpeg. It must seek in its output to put the index first, as
 * players need, so it writes into a scratch folder, from which the finished movie is copied. */
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>

#include "playback/hy-encoder-private.h"

#define PROGRAM "ffmpeg"
#define TRIAL_SIDE 64
#define MAX_COMPLAINT_LENGTH 300
/* A pipe that has room takes this much without blocking, so that a write can be cancelled. */
#define PIPE_CHUNK 4096

/* What PowerPoint and browsers play: H.264 in 4:2:0, with its colours stated so that none has to guess. */
#define ARGUMENTS                                                                                            \
  "-loglevel error -f rawvideo -pixel_format %s -video_size %dx%d -framerate %s -i pipe:0 "                  \
  "-vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd,format=yuv420p -c:v h264 -crf 18 "       \
  "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 "                        \
  "-movflags +faststart -f mp4 -y"

typedef struct {
  const HyEncoding *encoding;
  cairo_surface_t *image;
  char *folder, *movie_path;
  GSubprocess *process;
  GThread *listener;
  char log[MAX_COMPLAINT_LENGTH + 1];
} Mp4;

static gboolean mp4_check(GError **error) {
  g_autofree char *program = g_find_program_in_path(PROGRAM);
  if (!program)
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                        _("An .mp4 movie needs the program ffmpeg, which is not on the path. Install it, or "
                          "choose .gif or .pdf."));
  return program != NULL;
}

/* Reads to the end, or ffmpeg would wait for room to complain in. */
static gpointer keep_log(gpointer state) {
  Mp4 *mp4 = state;
  GInputStream *stream = g_subprocess_get_stderr_pipe(mp4->process);
  GCancellable *cancellable = mp4->encoding->cancellable;
  gsize length = 0;
  g_input_stream_read_all(stream, mp4->log, MAX_COMPLAINT_LENGTH, &length, cancellable, NULL);
  mp4->log[length] = '\0';
  for (char rest[PIPE_CHUNK]; g_input_stream_read(stream, rest, sizeof rest, cancellable, NULL) > 0;)
    continue;
  return NULL;
}

static gboolean launch(Mp4 *mp4, int width, int height, GError **error) {
  char fps[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *line =
      g_strdup_printf(PROGRAM " " ARGUMENTS, G_BYTE_ORDER == G_LITTLE_ENDIAN ? "bgr0" : "0rgb", width, height,
                      g_ascii_formatd(fps, sizeof fps, "%.6f", mp4->encoding->movie->fps));
  g_auto(GStrv) words = g_strsplit(line, " ", -1);
  g_autofree char *target = g_strconcat("file:", mp4->movie_path, NULL);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_addv(builder, (const char **)words);
  g_strv_builder_add(builder, target);
  g_auto(GStrv) argv = g_strv_builder_end(builder);

#ifdef SIGPIPE
  /* If ffmpeg dies, the next write is to fail, and not to end the program. */
  signal(SIGPIPE, SIG_IGN);
#endif
  mp4->process = g_subprocess_newv((const char *const *)argv,
                                   G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_SILENCE |
                                       G_SUBPROCESS_FLAGS_STDERR_PIPE,
                                   error);
  if (mp4->process)
    mp4->listener = g_thread_new("ffmpeg", keep_log, mp4);
  return mp4->process != NULL;
}

static void stop(Mp4 *mp4) {
  if (!mp4->process)
    return;
  g_output_stream_close(g_subprocess_get_stdin_pipe(mp4->process), NULL, NULL);
  g_subprocess_force_exit(mp4->process);
  g_subprocess_wait(mp4->process, NULL, NULL);
  g_thread_join(mp4->listener);
  g_clear_object(&mp4->process);
}

/* Its first line names the cause; the others tell what failed in turn. */
static gboolean report_failure(const Mp4 *mp4, GError **error) {
  g_autofree char *complaint = g_utf8_make_valid(mp4->log, (gssize)strcspn(mp4->log, "\r\n"));
  g_set_error(
      error, G_IO_ERROR, G_IO_ERROR_FAILED,
      _("ffmpeg could not make the movie (%s). It needs an H.264 encoder, and room in “%s”. A .gif or "
        ".pdf needs neither."),
      *complaint ? complaint : _("it gave no reason"), g_get_tmp_dir());
  return FALSE;
}

/* Ends the input, and waits for the verdict. */
static gboolean conclude(Mp4 *mp4, gboolean has_read_all, GError **error) {
  GCancellable *cancellable = mp4->encoding->cancellable;
  g_output_stream_close(g_subprocess_get_stdin_pipe(mp4->process), NULL, NULL);
  gboolean is_made = g_subprocess_wait_check(mp4->process, cancellable, NULL) && has_read_all &&
                     g_file_test(mp4->movie_path, G_FILE_TEST_EXISTS);
  stop(mp4);
  return !g_cancellable_set_error_if_cancelled(cancellable, error) && (is_made || report_failure(mp4, error));
}

static gboolean send_frame(Mp4 *mp4, const guchar *pixels, gsize size, GError **error) {
  for (gsize done = 0; done < size;) {
    gssize sent = g_output_stream_write(g_subprocess_get_stdin_pipe(mp4->process), pixels + done,
                                        MIN(size - done, PIPE_CHUNK), mp4->encoding->cancellable, NULL);
    if (sent < 0)
      return conclude(mp4, FALSE, error);
    done += sent;
  }
  return TRUE;
}

/* ffmpeg reads some frames before it finds that it cannot encode them, so it is given a blank one first. */
static gboolean try_out(Mp4 *mp4, GError **error) {
  const gsize size = sizeof(guint32) * TRIAL_SIDE * TRIAL_SIDE;
  g_autofree guchar *black = g_malloc0(size);
  gboolean works = launch(mp4, TRIAL_SIDE, TRIAL_SIDE, error) && send_frame(mp4, black, size, error) &&
                   conclude(mp4, TRUE, error);
  g_unlink(mp4->movie_path);
  return works;
}

static void mp4_free(gpointer state) {
  Mp4 *mp4 = state;
  stop(mp4);
  g_unlink(mp4->movie_path);
  g_rmdir(mp4->folder);
  g_free(mp4->movie_path);
  g_free(mp4->folder);
  cairo_surface_destroy(mp4->image);
  g_free(mp4);
}

static gpointer mp4_start(const HyEncoding *encoding, GError **error) {
  char *folder = g_dir_make_tmp("hyarc-movie-XXXXXX", error);
  if (!folder)
    return NULL;
  Mp4 *mp4 = g_new(Mp4, 1);
  *mp4 = (Mp4){.encoding = encoding,
               .image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, encoding->width, encoding->height),
               .folder = folder,
               .movie_path = g_build_filename(folder, "movie.mp4", NULL)};
  if (try_out(mp4, error) && launch(mp4, encoding->width, encoding->height, error))
    return mp4;
  mp4_free(mp4);
  return NULL;
}

static cairo_t *mp4_begin_frame(gpointer state) {
  const Mp4 *mp4 = state;
  return cairo_create(mp4->image);
}

static gboolean mp4_end_frame(gpointer state, guint frame, GError **error) {
  Mp4 *mp4 = state;
  gsize stride = cairo_image_surface_get_stride(mp4->image);
  g_assert(stride == sizeof(guint32) * mp4->encoding->width);
  cairo_surface_flush(mp4->image);
  return send_frame(mp4, cairo_image_surface_get_data(mp4->image), stride * mp4->encoding->height, error);
}

static gboolean mp4_finish(gpointer state, GError **error) {
  Mp4 *mp4 = state;
  if (!conclude(mp4, TRUE, error))
    return FALSE;
  g_autoptr(GFile) file = g_file_new_for_path(mp4->movie_path);
  g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, error);
  if (!stream)
    return FALSE;
  for (;;) {
    char buffer[16384];
    gssize size =
        g_input_stream_read(G_INPUT_STREAM(stream), buffer, sizeof buffer, mp4->encoding->cancellable, error);
    if (size <= 0)
      return size == 0;
    hy_output_write(mp4->encoding->output, buffer, size);
  }
}

const HyEncoder hy_mp4_encoder = {
    .ending = ".mp4",
    .max_fps = HY_MOVIE_MAX_FPS,
    .side_step = 2,
    .check = mp4_check,
    .start = mp4_start,
    .begin_frame = mp4_begin_frame,
    .end_frame = mp4_end_frame,
    .finish = mp4_finish,
    .free = mp4_free,
};
