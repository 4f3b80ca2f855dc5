/* Movies of a ball, read back by ImageMagick, Poppler and ffmpeg and compared with its closed form. */
#include <glib/gstdio.h>

#include "hy-pixels.h"
#include "hy-solving.h"
#include "hy-test-process.h"
#include "playback/hy-movie.h"
#include "playback/hy-scene-player.h"
#include "playback/hy-timeline.h"
#include "render/hy-export.h"

/* Odd, which H.264 cannot hold. The scene has 100 pixels for each unit. */
#define SIDE 221
#define N_FRAMES 13
#define NEVER G_MAXUINT

typedef struct {
  HyScratch *scratch;
  HyArc *arc;
  HyTimeline *timeline;
  HyScenePlayer *player;
  HyTypesetter *typesetter;
  GCancellable *cancellable;
  char *search_path;
  HyMovie movie;
  guint n_drawn, n_done, fail_at, cancel_at;
} Fixture;

static HyDisplayList *draw_scene(guint frame, gpointer data, GError **error) {
  Fixture *f = data;
  g_assert_cmpuint(frame, ==, f->n_drawn);
  f->n_drawn++;
  if (frame == f->fail_at) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_BUSY, "no frame");
    return NULL;
  }
  return hy_scene_player_draw(f->player, hy_timeline_frame_moment(f->timeline, frame, f->movie.n_frames),
                              &(HySceneStyle){SIDE, SIDE, f->movie.scale, HY_THEME_PRINT},
                              hy_typesetter_metrics(f->typesetter));
}

static void on_progress(guint n_done, guint n_frames, gpointer data) {
  Fixture *f = data;
  g_assert_cmpuint(n_done, ==, f->n_done + 1);
  g_assert_cmpuint(n_frames, ==, f->movie.n_frames);
  f->n_done = n_done;
  if (n_done == f->cancel_at)
    g_cancellable_cancel(f->cancellable);
}

/* Frame k is at t = k / 10. */
static void set_up(Fixture *f, gconstpointer unused) {
  g_autoptr(HyModel) model = hy_test_model(
      BALL "scene\n axis([-1.005, 1.005, -0.505, 1.505])\n circle(0, h, 0.2, color = [1, 0, 1])\n"
           " text(0.7, 0, 'bounce %d', j)\nend\n");
  g_autoptr(HyInputs) inputs = hy_test_inputs(model, "");
  *f = (Fixture){.scratch = hy_scratch_new(),
                 .arc = hy_test_solve_model(model, "tspan=[0,1.2] sample=0.005"),
                 .typesetter = hy_typesetter_new(),
                 .cancellable = g_cancellable_new(),
                 .search_path = g_strdup(g_getenv("PATH")),
                 .fail_at = NEVER,
                 .cancel_at = NEVER};
  f->timeline = hy_timeline_new(f->arc);
  f->player = hy_scene_player_new(model, inputs->parameters, f->arc);
  f->movie = (HyMovie){.width = SIDE,
                       .height = SIDE,
                       .fps = 30,
                       .n_frames = N_FRAMES,
                       .draw = draw_scene,
                       .progress = on_progress,
                       .data = f};
}

static void tear_down(Fixture *f, gconstpointer unused) {
  g_setenv("PATH", f->search_path, TRUE);
  g_free(f->search_path);
  g_object_unref(f->cancellable);
  hy_typesetter_free(f->typesetter);
  hy_scene_player_free(f->player);
  hy_timeline_free(f->timeline);
  hy_arc_unref(f->arc);
  hy_scratch_free(f->scratch);
}

/* Returns the error, or NULL. */
static GError *try_writing(Fixture *f, const char *name) {
  GError *error = NULL;
  f->n_drawn = f->n_done = 0;
  g_cancellable_reset(f->cancellable);
  g_assert_true(hy_movie_format_from_path(name, &f->movie.format));
  gboolean is_written = hy_movie_write(&f->movie, hy_scratch_path(f->scratch, name), f->cancellable, &error);
  g_assert_cmpint(is_written, ==, error == NULL);
  return error;
}

static void write_movie(Fixture *f, const char *name) {
  g_autoptr(GError) error = try_writing(f, name);
  g_assert_no_error(error);
  g_assert_cmpuint(f->n_done, ==, f->movie.n_frames);
}

/* The program must succeed with no complaint, and print what the pattern matches. */
static void assert_prints(Fixture *f, const char *command, const char *pattern) {
  g_auto(GStrv) words = g_strsplit(command, " ", -1);
  g_autoptr(HyFinished) finished = hy_process_finish(
      hy_process_start(&(HyLaunch){hy_scratch_path(f->scratch, "")}, (const char *const *)words));
  g_assert_cmpstr(finished->err, ==, "");
  g_assert_cmpint(finished->status, ==, 0);
  hy_assert_matches(finished->out, pattern);
}

static HyImage *read_frame(Fixture *f, guint frame) {
  g_autofree char *name = g_strdup_printf("frame-%02u.png", frame + 1);
  HyImage *image = cairo_image_surface_create_from_png(hy_scratch_path(f->scratch, name));
  g_assert_cmpint(cairo_surface_status(image), ==, CAIRO_STATUS_SUCCESS);
  return image;
}

static double true_height(double t) {
  double since = t - FIRST_FALL;
  return since < 0 ? 1 - 4.9 * t * t : 0.9 * 9.8 * FIRST_FALL * since - 4.9 * since * since;
}

/* The magenta pixels are one disc, in the right place, with no trail behind it. */
static void assert_ball_bounces(Fixture *f, double scale, int color_tolerance) {
  for (guint frame = 0; frame < N_FRAMES; frame++) {
    g_autoptr(HyImage) image = read_frame(f, frame);
    double sum = 0, count = 0;
    for (int y = 0; y < SIDE * scale; y++) {
      for (int x = 0; x < SIDE * scale; x++) {
        if (hy_pixels_distance(image, x, y, 0xff00ffff) < 128) {
          sum += y + 0.5;
          count++;
        }
      }
    }
    hy_assert_close(count, G_PI * 400 * scale * scale, 0.05);
    hy_assert_close(0.5 + (SIDE / 2.0 - sum / count / scale) / 100, true_height(frame / 10.0), 0.008);
    g_assert_cmpint(hy_pixels_distance(image, scale * SIDE / 2, sum / count, 0xff00ffff), <=,
                    color_tolerance);
    g_assert_cmpint(hy_pixels_distance(image, 5, cairo_image_surface_get_height(image) - 1, 0xffffffff), <=,
                    color_tolerance);
  }
}

static void test_gif(Fixture *f, gconstpointer unused) {
  g_setenv("PATH", hy_scratch_path(f->scratch, ""), TRUE);
  f->movie.scale = 2;
  write_movie(f, "ball.GIF");
  g_setenv("PATH", f->search_path, TRUE);
  assert_prints(f, "convert ball.GIF -coalesce -scene 1 PNG24:frame-%02d.png", "^$");
  assert_ball_bounces(f, 2, 0);
  /* Three frames take a tenth of a second, and the last stays a second longer. */
  assert_prints(f, "identify -format %T, ball.GIF", "^(3,4,3,){4}103,$");
  assert_prints(f, "identify -verbose ball.GIF[0]", "Iterations: 0");
  /* The ball is 80 pixels across, and falls by 9.8 in the first tenth of a second. */
  assert_prints(f, "identify -format %wx%h, ball.GIF", "^442x442,8[0-2]x9[0-2],");
}

/* Plots with a heat map's worth of colours, beside the scene. Each frame comes twice. */
static HyDisplayList *draw_both(guint frame, gpointer data, GError **error) {
  Fixture *f = data;
  HyHybridTime moment = hy_timeline_frame_moment(f->timeline, frame / 2, 3);
  HyFigure figure = {HY_PLOT_FLOWS,
                     400,
                     301,
                     .traces = &(HyTrace){f->arc},
                     .n_traces = 1,
                     .coloring = HY_COLOR_BY_COLUMN,
                     .color_column = 1,
                     .playhead = {TRUE, moment.t, moment.j}};
  return hy_movie_join(hy_scene_player_draw(f->player, moment, &(HySceneStyle){SIDE, SIDE, 1, HY_THEME_PRINT},
                                            hy_typesetter_metrics(f->typesetter)),
                       hy_export_draw(&figure, HY_IMAGE_PNG, error));
}

static void test_gif_keeps_the_colours_of_plots(Fixture *f, gconstpointer unused) {
  f->movie =
      (HyMovie){.width = SIDE + 400, .height = 301, .fps = 5, .n_frames = 6, draw_both, on_progress, f};
  write_movie(f, "both.gif");
  assert_prints(f, "identify -format %wx%h, both.gif", "^621x301,1x1,\\d+x\\d+,1x1,\\d+x\\d+,1x1,$");
  assert_prints(f, "convert both.gif -coalesce -scene 1 PNG24:frame-%02d.png", "^$");
  for (guint frame = 0; frame < f->movie.n_frames; frame++) {
    g_autoptr(HyDisplayList) list = draw_both(frame, f, NULL);
    g_autoptr(HyImage) drawn = hy_cairo_render(list, f->typesetter);
    g_autoptr(HyImage) read = read_frame(f, frame);
    hy_pixels_assert_alike(drawn, read, 8);
    g_assert_cmpint(hy_pixels_distance(read, 1, 1, 0xffffffff), ==, 0);
    g_assert_cmpint(
        hy_pixels_distance(read, 110, 40 + 160.5 - 100 * true_height(0.6 * (frame >> 1)), 0xff00ffff), ==, 0);
  }
}

static void test_join(void) {
  HyDisplayList *left = hy_display_list_new(100, 50, 1, 0xffffffff);
  HyDisplayList *right = hy_display_list_new(60, 90, 1, 0xffffffff);
  hy_display_list_add_marker(left, (HyPoint){95, 25}, HY_MARKER_DISC, 20, 0xff0000ff);
  hy_display_list_add_text(right, (HyPoint){30, 0}, "x_1", (HyTextStyle){0x000000ff, 10});
  hy_display_list_add_segment(right, (HyPoint){-20, 80}, (HyPoint){20, 80}, (HyStroke){0x0000ffff, 4});
  g_autoptr(HyDisplayList) both = hy_movie_join(left, right);
  g_assert_true(both->width == 160 && both->height == 90);
  g_autoptr(HyTypesetter) typesetter = hy_typesetter_new();
  g_autoptr(HyImage) image = hy_cairo_render(both, typesetter);
  g_assert_cmpint(hy_pixels_distance(image, 95, 60, 0xff0000ff), ==, 0);
  g_assert_cmpint(hy_pixels_distance(image, 115, 80, 0x0000ffff), ==, 0);
  /* Neither spills into the other. */
  g_assert_cmpint(hy_pixels_distance(image, 105, 45, 0xffffffff), ==, 0);
  g_assert_cmpint(hy_pixels_distance(image, 95, 80, 0xffffffff), ==, 0);
}

static void test_pdf(Fixture *f, gconstpointer unused) {
  f->movie.scale = 4;
  write_movie(f, "ball.pdf");
  assert_prints(f, "pdfinfo ball.pdf", "(?s)Pages: +13\n.*Page size: +165.75 x 165.75 pts");
  assert_prints(f, "pdfimages -list ball.pdf", "-----\n$");
  assert_prints(f, "pdftotext ball.pdf -", "^(bounce 0\\s+){5}(bounce 1\\s+){8}$");
  assert_prints(f, "pdftoppm -r 96 -png ball.pdf frame", "^$");
  assert_ball_bounces(f, 1, 0);
}

static void test_mp4(Fixture *f, gconstpointer unused) {
  f->movie.fps = 12.5;
  write_movie(f, "-a:%d.mp4");
  g_assert_cmpint(g_rename(hy_scratch_path(f->scratch, "-a:%d.mp4"), hy_scratch_path(f->scratch, "ball.mp4")),
                  ==, 0);
  assert_prints(f,
                "ffprobe -v error -of csv=p=0 -show_entries "
                "stream=codec_name,width,height,pix_fmt,color_space,r_frame_rate,duration,nb_frames ball.mp4",
                "^h264,222,222,yuv420p,bt709,25/2,1.040000,13\n");
  assert_prints(f, "ffmpeg -nostdin -v error -i ball.mp4 frame-%02d.png", "^$");
  assert_ball_bounces(f, 1, 8);
}

static void test_older_file_stays(Fixture *f, gconstpointer unused) {
  static const struct {
    guint fail_at, cancel_at, n_drawn;
    GIOErrorEnum code;
  } stops[] = {{2, NEVER, 3, G_IO_ERROR_BUSY},
               {NEVER, 2, 2, G_IO_ERROR_CANCELLED},
               {NEVER, N_FRAMES, N_FRAMES, G_IO_ERROR_CANCELLED}};
  for (HyMovieFormat format = 0; format < HY_N_MOVIE_FORMATS; format++) {
    g_autofree char *name = g_strconcat("older", hy_movie_format_ending(format), NULL);
    hy_scratch_write(f->scratch, name, "older");
    for (guint i = 0; i < G_N_ELEMENTS(stops); i++) {
      f->fail_at = stops[i].fail_at;
      f->cancel_at = stops[i].cancel_at;
      g_autoptr(GError) error = try_writing(f, name);
      g_assert_error(error, G_IO_ERROR, (int)stops[i].code);
      g_assert_cmpuint(f->n_drawn, ==, stops[i].n_drawn);
      g_assert_cmpstr(hy_scratch_read(f->scratch, name), ==, "older");
      g_assert_cmpuint(hy_scratch_count(f->scratch), ==, format + 1);
    }
  }
}

static void assert_refused(Fixture *f, const char *name, const char *pattern) {
  g_autoptr(GError) error = try_writing(f, name);
  g_assert_nonnull(error);
  hy_assert_matches(error->message, pattern);
  g_assert_cmpuint(f->n_drawn, ==, 0);
  g_assert_false(g_file_test(hy_scratch_path(f->scratch, name), G_FILE_TEST_EXISTS));
}

static void test_limits(Fixture *f, gconstpointer unused) {
  static const struct {
    const char *name;
    double width, scale, fps;
    guint n_frames;
    const char *pattern;
  } movies[] = {{"a.gif", 2049, 2, 25, 1, "4098 × 442 pixels.*4096"},
                {"a.pdf", NAN, 1, 25, 1, "pixels"},
                {"a.mp4", 0, 1, 25, 1, "pixels"},
                {"a.gif", 10, -1, 25, 1, "pixels"},
                {"a.gif", 10, 1, 60, 1, "60 frames a second.*to 50"},
                {"a.mp4", 10, 1, 0, 1, "0 frames a second"},
                {"a.pdf", 10, 1, 25, 10001, "10000 frames.*400 seconds"},
                {"a.gif", 10, 1, 25, 0, "from 1 to"},
                {"no-folder/a.gif", 10, 1, 25, 1, "no-folder/a.gif"}};
  for (guint i = 0; i < G_N_ELEMENTS(movies); i++) {
    f->movie.width = movies[i].width;
    f->movie.scale = movies[i].scale;
    f->movie.fps = movies[i].fps;
    f->movie.n_frames = movies[i].n_frames;
    assert_refused(f, movies[i].name, movies[i].pattern);
  }
  g_assert_false(hy_movie_format_from_path("a.gif/b", &f->movie.format));
}

static void install_ffmpeg(Fixture *f, const char *script) {
  g_assert_cmpint(g_chmod(hy_scratch_write(f->scratch, "ffmpeg", script), 0700), ==, 0);
}

static void test_ffmpeg_fails(Fixture *f, gconstpointer unused) {
  g_setenv("PATH", hy_scratch_path(f->scratch, ""), TRUE);
  assert_refused(f, "a.mp4", "ffmpeg, which is not on the path.*\\.gif");
  install_ffmpeg(f, "#!/bin/sh\necho 'Unknown encoder' >&2\necho 'and so on' >&2\nexit 1\n");
  assert_refused(f, "a.mp4", "\\(Unknown encoder\\)");
  install_ffmpeg(f, "#!/bin/sh\n");
  assert_refused(f, "a.mp4", "no reason");

  /* This one passes the trial, and dies in the middle of the movie. */
  install_ffmpeg(f,
                 "#!/bin/sh\nfor last; do :; done\n/usr/bin/head -c 300000 >/dev/null\n: >\"${last#file:}\"\n"
                 "case \"$*\" in *222x222*) echo 'No space' >&2; exit 1 ;; esac\n");
  hy_scratch_write(f->scratch, "a.mp4", "older");
  g_autoptr(GError) error = try_writing(f, "a.mp4");
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_FAILED);
  hy_assert_matches(error->message, "No space");
  g_assert_cmpuint(f->n_done, <, N_FRAMES);
  g_assert_cmpstr(hy_scratch_read(f->scratch, "a.mp4"), ==, "older");
}

static void test_full_disk(Fixture *f, gconstpointer unused) {
  for (f->movie.format = 0; f->movie.format < HY_N_MOVIE_FORMATS; f->movie.format++) {
    g_autoptr(GError) error = NULL;
    f->n_drawn = f->n_done = 0;
    g_assert_false(hy_movie_write(&f->movie, "/dev/full", NULL, &error));
    g_assert_error(error, G_FILE_ERROR, G_FILE_ERROR_NOSPC);
    if (f->movie.format != HY_MOVIE_MP4)
      g_assert_cmpuint(f->n_drawn, ==, 1);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add("/movie/gif", Fixture, NULL, set_up, test_gif, tear_down);
  g_test_add("/movie/gif-keeps-the-colours-of-plots", Fixture, NULL, set_up,
             test_gif_keeps_the_colours_of_plots, tear_down);
  g_test_add_func("/movie/join", test_join);
  g_test_add("/movie/pdf", Fixture, NULL, set_up, test_pdf, tear_down);
  g_test_add("/movie/mp4", Fixture, NULL, set_up, test_mp4, tear_down);
  g_test_add("/movie/older-file-stays", Fixture, NULL, set_up, test_older_file_stays, tear_down);
  g_test_add("/movie/limits", Fixture, NULL, set_up, test_limits, tear_down);
  g_test_add("/movie/ffmpeg-fails", Fixture, NULL, set_up, test_ffmpeg_fails, tear_down);
  g_test_add("/movie/full-disk", Fixture, NULL, set_up, test_full_disk, tear_down);
  return g_test_run();
}
