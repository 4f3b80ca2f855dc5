#include "app/window/hy-thumbnail-job.h"

#include "arc/hy-arc-ops.h"
#include "model/hy-bundled.h"
#include "model/hy-model.h"
#include "render/hy-cairo.h"
#include "solve/hy-solver.h"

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

static HyArc *solve(const HyModel *model, GCancellable *cancellable) {
  g_autoptr(HySettings) settings = hy_settings_new(model->system);
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  g_autoptr(HySolver) solver = hy_solver_new(model->system);
  return inputs ? hy_solver_run(solver, inputs, &(HySolveRequest){.cancellable = cancellable}, NULL) : NULL;
}

/* A portrait of the first two that the model's view names; else all of the first. */
static void choose_columns(const HyModel *model, const HyArc *arc, gboolean is_portrait, GArray *columns) {
  const char *named = hy_view_setup_get(model->view, is_portrait ? "phase" : "show");
  g_auto(GStrv) names = g_strsplit(named ? named : "", ",", -1);
  for (guint i = 0; names[i] && i < (is_portrait ? 2 : 1); i++)
    hy_arc_find_columns(arc, g_strstrip(names[i]), columns, NULL);
  if (columns->len == 0 && !is_portrait) {
    const HyVariable *first = model->system->states.variables->pdata[0];
    hy_arc_find_columns(arc, first->name, columns, NULL);
  }
}

static gpointer draw(gconstpointer data, HyRun *run) {
  const Request *request = data;
  g_autoptr(HyDiagnostic) problem = NULL;
  g_autoptr(HySource) source = hy_bundled_source(request->name);
  g_autoptr(HyModel) model = hy_model_compile_text(request->name, hy_source_text(source), &problem);
  g_autoptr(HyArc) arc = model ? solve(model, run->cancellable) : NULL;
  if (!arc)
    return cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 1, 1);

  gboolean is_portrait = g_strcmp0(hy_view_setup_get(model->view, "plot"), "phase") == 0;
  g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(guint));
  choose_columns(model, arc, is_portrait, columns);
  HyFigure figure = {
      .kind = is_portrait ? HY_PLOT_PHASE : HY_PLOT_FLOWS,
      .width = HY_THUMBNAIL_WIDTH,
      .height = HY_THUMBNAIL_HEIGHT,
      .scale = request->scale,
      .theme = request->theme,
      .line_scale = 0.75,
      .bare = TRUE,
      .traces = &(HyTrace){.arc = arc},
      .n_traces = 1,
      .columns = (const guint *)columns->data,
      .n_columns = columns->len,
      .overlay = TRUE,
  };
  return hy_cairo_render_figure(&figure);
}

static void surface_free(gpointer surface) {
  cairo_surface_destroy(surface);
}

const HyWork hy_thumbnail_work = {"thumbnails", draw, request_free, surface_free};
