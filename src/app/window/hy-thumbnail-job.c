#include "app/window/hy-thumbnail-job.h"

#include "model/hy-bundled.h"
#include "playback/hy-scene-player.h"
#include "render/hy-cairo.h"
#include "view/hy-arc-figure.h"

/* So far into the solution, things are on the move and have left trails. */
#define SCENE_MOMENT 0.15

typedef struct {
  char *name;
  HyThemeKind theme;
  int scale;
} Request;

gpointer hy_thumbnail_request_new(const char *name, HyThemeKind theme, int scale) {
  Request *request = g_new(Request, 1);
  *request = (Request){g_strdup(name), theme, scale};
  return request;
}

static void request_free(gpointer request) {
  g_free(((Request *)request)->name);
  g_free(request);
}

/* The model's portrait if it opens on one, and else the first thing that it shows, against t. */
static HyView *parse_view(const HyModel *model) {
  g_autoptr(HyView) own = hy_view_parse(model->view, model, NULL);
  const HyVariable *first = model->system->states.variables->pdata[0];
  g_autoptr(HyViewSetup) setup = hy_view_setup_new();
  hy_view_setup_set(setup, "plot", hy_view_is_portrait(own) ? "phase" : "flows");
  hy_view_setup_set(setup, "phase", hy_view_setup_get(model->view, "phase"));
  hy_view_setup_set(setup, "show", own->show[0] ? own->show[0] : first->name);
  hy_view_setup_set(setup, "overlay", "true");
  hy_view_setup_set(setup, "sets", "false");
  hy_view_setup_set(setup, "field", "false");
  return hy_view_parse(setup, model, NULL);
}

static cairo_surface_t *draw_scene(const HySolution *solution, const Request *request) {
  HyArc *arc = solution->arc;
  g_autoptr(HyScenePlayer) player = hy_scene_player_new(solution->model, solution->inputs->parameters, arc);
  HySceneStyle style = {HY_THUMBNAIL_WIDTH, HY_THUMBNAIL_HEIGHT, request->scale,
                        request->theme,     .line_scale = 0.75,  .bare = TRUE};
  double t = (1 - SCENE_MOMENT) * hy_arc_t(arc, 0) + SCENE_MOMENT * hy_arc_t(arc, arc->n_rows - 1);
  HyHybridTime moment = {t, hy_arc_j(arc, MIN(hy_arc_find_t(arc, t), arc->n_rows - 1))};
  g_autoptr(HyTypesetter) typesetter = hy_typesetter_new();
  g_autoptr(HyDisplayList) list =
      hy_scene_player_draw(player, moment, &style, hy_typesetter_metrics(typesetter));
  return hy_cairo_render(list, typesetter);
}

static gpointer draw(gconstpointer input, HyJobCall *call, GError **error) {
  const Request *request = input;
  g_autoptr(HySource) source = hy_bundled_source(request->name);
  g_autoptr(HyModel) model = hy_model_compile_text(request->name, hy_source_text(source), NULL);
  g_autoptr(HySettings) settings = model ? hy_settings_new(model->system) : NULL;
  g_autoptr(HySolution) solution = model ? hy_solution_solve(model, settings, call->cancellable, NULL) : NULL;
  if (!solution)
    return cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 1, 1);
  if (model->scene)
    return draw_scene(solution, request);

  g_autoptr(HyView) view = parse_view(model);
  g_autoptr(HyPicture) picture = hy_picture_new_alone(view, solution);
  g_autoptr(HyArcFigure) arcs = hy_arc_figure_new(G_MAXUINT);
  HyFigure figure = {HY_PLOT_FLOWS,  HY_THUMBNAIL_WIDTH, HY_THUMBNAIL_HEIGHT, request->scale,
                     request->theme, .line_scale = 0.75, .bare = TRUE};
  hy_arc_figure_describe(arcs, picture, &figure);
  return hy_cairo_render_figure(&figure);
}

const HyJobKind hy_thumbnail_job = {"thumbnails", draw, request_free, (GDestroyNotify)cairo_surface_destroy};
