/* Times frames of 1280×800 from the figure to the finished picture, while panning, zooming and orbiting: with
 * OpenGL, or with cairo after --cairo. With a further argument, only the rows whose names contain it.
 * Fails if a target is missed. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "hy-offscreen.h"
#include "hy-sample-arcs.h"
#include "render/hy-cairo.h"
#include "render/hy-export.h"

#define FRAMES 120
#define JUMPS 10000

typedef struct {
  HyTypesetter *typesetter;
  HyOffscreen *offscreen; /* NULL for cairo */
  cairo_surface_t *image;
  const char *filter;
  gboolean missed;
} Bench;

typedef struct {
  const char *name;
  HyPlotKind kind;
  guint n_columns;
  double target; /* in milliseconds for the median frame of a million samples, or 0 */
} Workload;

static const Workload workloads[] = {
    {"flows", HY_PLOT_FLOWS, 2, 16},   {"jumps", HY_PLOT_JUMPS, 2, 16}, {"hybrid", HY_PLOT_HYBRID, 2, 33},
    {"overview", HY_PLOT_OVERVIEW, 2}, {"phase", HY_PLOT_PHASE, 2, 16},
};

static int compare_doubles(const void *first, const void *second) {
  double a = *(const double *)first, b = *(const double *)second;
  return (a > b) - (a < b);
}

/* Zooms in ten-thousandfold and out again, and pans or orbits all the while. */
static void move_view(const HyPlot *plot, guint frame, HyViewport *view) {
  const HyPanel *panel = hy_plot_panel(plot, 0);
  HyPoint middle = {panel->area.x + 0.35 * panel->area.width, panel->area.y + 0.45 * panel->area.height};
  if (frame % 2 == 0)
    hy_plot_zoom(plot, middle, pow(1e4, (frame < FRAMES / 2 ? 4.0 : -4.0) / FRAMES), view);
  else
    hy_plot_pan(plot, middle, frame % 4 == 1 ? 9 : -9, 0, view);
  hy_viewport_orbit(view, 4, 0);
}

static void draw(Bench *bench, const HyDisplayList *list) {
  if (bench->offscreen) {
    hy_offscreen_draw(bench->offscreen, list);
    return;
  }
  cairo_t *cr = cairo_create(bench->image);
  cairo_set_antialias(cr, CAIRO_ANTIALIAS_FAST);
  cairo_set_tolerance(cr, 0.25);
  hy_cairo_draw(cr, list, bench->typesetter);
  cairo_destroy(cr);
}

/* Panning the whole arc, which is the most work, or else through all levels of zoom. Returns the median. */
static double time_frames(Bench *bench, const char *name, HyFigure figure, gboolean zooms, double target) {
  figure.is_hurried = TRUE;
  double times[FRAMES], building = 0;
  clock_t cpu_start = 0;
  for (int frame = -2; frame < FRAMES; frame++) {
    gint64 start = g_get_monotonic_time();
    cpu_start = frame == 0 ? clock() : cpu_start;
    clock_t before = clock();
    g_autoptr(HyPlot) plot = hy_plot_new(&figure, hy_typesetter_metrics(bench->typesetter));
    clock_t built = clock();
    draw(bench, hy_plot_display_list(plot));
    if (frame < 0)
      continue;
    times[frame] = (g_get_monotonic_time() - start) / 1000.0;
    building += built - before;
    move_view(plot, zooms ? frame : 2 * frame + 1, &figure.view);
  }
  double per_frame = 1000.0 / CLOCKS_PER_SEC / FRAMES, cpu = (clock() - cpu_start) * per_frame;
  qsort(times, FRAMES, sizeof *times, compare_doubles);
  double median = times[FRAMES / 2];
  printf("| %s | %s | %.1f | %.1f | %.1f | %.1f | ", name, zooms ? "zoom" : "pan", median,
         times[FRAMES * 95 / 100], cpu, building * per_frame);
  if (target > 0)
    printf("under %.1f: %s", target, median < target ? "met" : "MISSED");
  puts(" |");
  bench->missed |= target > 0 && median >= target;
  return median;
}

static HyFigure make_figure(const HyTrace *trace, HyPlotKind kind, guint n_columns) {
  static const guint columns[] = {0, 1, 2};
  return (HyFigure){
      kind, 1280, 800, .traces = trace, .n_traces = 1, .columns = columns, .n_columns = n_columns};
}

static void time_long_arcs(Bench *bench, const Workload *workload, const HyTrace traces[2]) {
  for (int zooms = 0; zooms < 2; zooms++) {
    double target = workload->target;
    for (guint i = 0; i < 2; i++) {
      g_autofree char *name = g_strdup_printf("%s, %s samples", workload->name, i == 0 ? "1M" : "10M");
      if (!strstr(name, bench->filter))
        continue;
      double median = time_frames(bench, name, make_figure(&traces[i], workload->kind, workload->n_columns),
                                  zooms, target);
      target = target > 0 ? 2 * median : 0;
    }
  }
}

static void time_small_arc(Bench *bench, const char *name, HyArc *arc, HyPlotKind kind) {
  g_autoptr(HyArcIndex) index = hy_arc_index_new(arc);
  HyFigure figure = make_figure(&(HyTrace){arc, index}, kind, 0);
  figure.plane = hy_sample_ball_plane();
  if (strstr(name, bench->filter))
    time_frames(bench, name, figure, FALSE, 0);
}

static void measure_svg(Bench *bench, const Workload *workload, const HyTrace *trace) {
  HyFigure figure = make_figure(trace, workload->kind, workload->n_columns);
  g_autoptr(HyDisplayList) list = hy_export_draw(&figure, HY_IMAGE_SVG, NULL);
  g_autoptr(GBytes) svg = hy_export_list(list, HY_IMAGE_SVG, NULL);
  printf("SVG of %s, 1M samples: %.2f MB\n", workload->name, g_bytes_get_size(svg) / 1e6);
  bench->missed |= g_bytes_get_size(svg) >= 2000000;
}

int main(int argc, char **argv) {
  g_autoptr(HyTypesetter) typesetter = hy_typesetter_new();
  gboolean uses_gl = !(argc > 1 && g_str_equal(argv[1], "--cairo"));
  const char *filter = argv[uses_gl ? 1 : 2];
  g_autoptr(HyOffscreen) offscreen = uses_gl ? hy_offscreen_new(typesetter, FALSE) : NULL;
  Bench bench = {typesetter, offscreen, cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 1280, 800),
                 filter ? filter : ""};

  g_autoptr(HyArc) million = hy_sample_ringing(1000000, JUMPS, 123456);
  g_autoptr(HyArc) ten_million = hy_sample_ringing(10000000, JUMPS, 1234567);
  g_autoptr(HyArcIndex) small_index = hy_arc_index_new(million);
  clock_t start = clock();
  g_autoptr(HyArcIndex) large_index = hy_arc_index_new(ten_million);
  printf("Index of 10M samples: %.0f ms of CPU\n\n", (clock() - start) * 1000.0 / CLOCKS_PER_SEC);
  const HyTrace traces[] = {{million, small_index}, {ten_million, large_index}};

  puts("| plot | gesture | median ms | 95th percentile | CPU ms, all threads | of which layout | target |\n"
       "| --- | --- | --- | --- | --- | --- | --- |");
  g_autoptr(HyArc) ball = hy_sample_ball(0.9, 20, 33);
  g_autoptr(HyArc) timers = hy_sample_timers(200, 1000);
  time_small_arc(&bench, "overview, bouncing ball", ball, HY_PLOT_OVERVIEW);
  g_autoptr(HyArc) zeno = hy_sample_ball(0.9, 170, 33);
  time_small_arc(&bench, "hybrid, ball with 170 jumps", zeno, HY_PLOT_HYBRID);
  time_small_arc(&bench, "phase with sets, bouncing ball", ball, HY_PLOT_PHASE);
  time_small_arc(&bench, "flows, 200 components", timers, HY_PLOT_FLOWS);
  for (guint i = 0; i < G_N_ELEMENTS(workloads); i++)
    time_long_arcs(&bench, &workloads[i], traces);
  puts("");
  for (guint i = 0; i < G_N_ELEMENTS(workloads) && !filter; i++)
    measure_svg(&bench, &workloads[i], &traces[0]);
  cairo_surface_destroy(bench.image);
  return bench.missed ? EXIT_FAILURE : EXIT_SUCCESS;
}
