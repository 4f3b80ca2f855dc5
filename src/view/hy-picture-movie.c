#include "view/hy-picture-movie.h"

#include <glib/gi18n-lib.h>

#include "playback/hy-timeline.h"
#include "view/hy-scene-picture.h"
#include "view/hy-view-kinds.h"

/* Of the width, beside the plots. */
#define MAX_SCENE_SHARE 0.38

typedef struct {
  const HyPicture *picture;
  HyImageFormat format; /* of a frame */
  HyFigure sheet;
  HyTimeline *timeline;
  HyScenePlayer *scene; /* or NULL */
  guint n_frames;
  const HyWatch *watch;
} Film;

static void film_clear(Film *film) {
  g_clear_pointer(&film->timeline, hy_timeline_free);
  g_clear_pointer(&film->scene, hy_scene_player_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Film, film_clear)

static gboolean has_plots(const HyView *view) {
  return view->movie != HY_MOVIE_OF_SCENE && view->kind->draw != hy_scene_picture_draw;
}

static gboolean has_scene(const HyView *view) {
  return view->movie != HY_MOVIE_OF_PLOTS || !has_plots(view);
}

static HyMovie movie_of(const HyView *view, HyMovieFormat format) {
  return (HyMovie){format,
                   view->size.width,
                   view->size.height,
                   view->movie_dpi / HY_PIXELS_PER_INCH,
                   view->fps > 0 ? view->fps : HY_MOVIE_DEFAULT_FPS,
                   .n_frames = 1};
}

static gboolean check_content(const HyView *view, const HyModel *model, GError **error) {
  if (has_plots(view) && !(view->kind->traits & HY_VIEW_PLAYS))
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                _("nothing moves in the view “%s”; choose a plot of the solution, or the scene"),
                view->kind->name);
  else if (has_scene(view) && !(model && model->scene))
    hy_picture_refuse(error, _("the model has no scene; give it a “scene” block"));
  else
    return TRUE;
  return FALSE;
}

gboolean hy_view_check_movie(const HyView *view, const HyModel *model, HyMovieFormat format, GError **error) {
  HyMovie movie = movie_of(view, format);
  return check_content(view, model, error) && hy_movie_check(&movie, error);
}

static gboolean film_init(Film *film, const HyPicture *picture, HyImageFormat format, double scale,
                          GError **error) {
  *film = (Film){picture, format, hy_view_paper(picture->view)};
  film->sheet.scale = hy_image_format_scale(format, scale);
  if (!check_content(picture->view, picture->solution ? picture->solution->model : NULL, error))
    return FALSE;
  HyArc *arc = picture->n_runs > 0 ? picture->runs[0].derived->arc : NULL;
  if (!arc || arc->n_rows == 0) {
    hy_picture_refuse(error, _("nothing of the arc is left to play"));
    return FALSE;
  }
  film->timeline = hy_timeline_new(arc);
  film->scene = has_scene(picture->view) ? hy_scene_picture_new_player(picture, error) : NULL;
  return film->scene || !has_scene(picture->view);
}

static HyDisplayList *draw_moment(const Film *film, HyHybridTime moment, GError **error) {
  const HyView *view = film->picture->view;
  HyFigure plots = film->sheet;
  plots.playhead = (HyInstant){TRUE, moment.t, moment.j};
  HyFigure scene = plots;
  if (!has_plots(view))
    return hy_scene_picture_play(film->scene, view, &scene);
  if (film->scene) {
    scene.width =
        round(MIN(MAX_SCENE_SHARE * plots.width, hy_scene_player_aspect(film->scene) * plots.height));
    plots.width -= scene.width;
  }
  HyDisplayList *list = view->kind->draw(film->picture, &plots, film->format, error);
  return list && film->scene ? hy_movie_join(hy_scene_picture_play(film->scene, view, &scene), list) : list;
}

HyDisplayList *hy_picture_draw_movie_frame(const HyPicture *picture, double share, double scale,
                                           GError **error) {
  g_auto(Film) film = {0};
  if (!film_init(&film, picture, HY_IMAGE_PNG, scale, error))
    return NULL;
  return draw_moment(&film, hy_timeline_moment(film.timeline, share * hy_timeline_duration(film.timeline)),
                     error);
}

static HyDisplayList *draw_frame(guint frame, gpointer data, GError **error) {
  const Film *film = data;
  return draw_moment(film, hy_timeline_frame_moment(film->timeline, frame, film->n_frames), error);
}

static void report_frame(guint n_done, guint n_frames, gpointer data) {
  hy_watch_report(((const Film *)data)->watch, (double)n_done / n_frames);
}

gboolean hy_picture_write_movie(const HyPicture *picture, HyMovieFormat format, const char *path,
                                const HyWatch *watch, GError **error) {
  HyMovie movie = movie_of(picture->view, format);
  g_auto(Film) film = {0};
  if (!film_init(&film, picture, format == HY_MOVIE_PDF ? HY_IMAGE_PDF : HY_IMAGE_PNG, movie.scale, error))
    return FALSE;
  film.watch = watch;
  film.n_frames = movie.n_frames = hy_timeline_frame_count(film.timeline, picture->view->duration, movie.fps);
  movie.draw = draw_frame;
  movie.progress = report_frame;
  movie.data = &film;
  return hy_movie_write(&movie, path, watch->cancellable, error);
}
