/* Times the real window on the software renderer.
 *
 *     run-headless bench-window PATH/TO/hyarc [launch] [cancel] [memory] [bundle] [orbit] [plane] [sweep]
 * [sliders | MODEL...]
 */
#include <cairo-xlib.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "app/explore/hy-plot-page.h"
#include "app/sweeps/hy-sweep-view.h"
#include "hy-test-models.h"
#include "hy-test-window.h"
#include "model/hy-bundled.h"
#include "plot/hy-theme.h"

#define CHANGES 200
#define LAUNCHES 7
#define CANCELS 15
#define SWEEPS 31
#define MEMORY_CHANGES 10000

static int compare(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double percentile(double *values, guint count, guint percent) {
  qsort(values, count, sizeof *values, compare);
  return values[(count * percent + 99) / 100 - 1];
}

static double milliseconds_since(gint64 start) {
  return (g_get_monotonic_time() - start) / 1000.0;
}

static void rest(guint milliseconds) {
  gint64 start = g_get_monotonic_time();
  HY_WAIT_UNTIL(milliseconds_since(start) >= milliseconds);
}

/* A drag there and back over the middle of the slider. */
static void nudge(GtkRange *slider, guint change) {
  GtkAdjustment *range = gtk_range_get_adjustment(slider);
  double low = gtk_adjustment_get_lower(range), width = gtk_adjustment_get_upper(range) - low;
  gtk_range_set_value(slider, low + width * (0.1 + 0.016 * abs((int)(change % 100) - 50)));
}

typedef struct {
  HyDocument *document;
  HyPlotPage *page; /* or NULL */
  gboolean is_shown;
} Frame;

static void on_painted(Frame *frame) {
  frame->is_shown =
      !hy_document_get_busy(frame->document) && !(frame->page && hy_plot_page_is_behind(frame->page));
}

/* Until the X server has the frame that shows the new solution. */
static double time_change(HyWindow *window, GtkRange *slider, guint change) {
  Frame frame = {hy_window_get_document(window),
                 (HyPlotPage *)hy_test_lookup(window, HY_TYPE_PLOT_PAGE, NULL)};
  GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(window));
  gulong handler = g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(on_painted), &frame);
  gint64 start = g_get_monotonic_time();
  nudge(slider, change);
  gboolean has_changed = hy_document_get_busy(frame.document);
  HY_WAIT_UNTIL(frame.is_shown || !has_changed);
  gdk_display_sync(gdk_display_get_default());
  g_signal_handler_disconnect(clock, handler);
  return has_changed ? milliseconds_since(start) : -1;
}

static GtkRange *first_slider(HyWindow *window, const char *model) {
  hy_window_open_bundled(window, model);
  hy_test_solved(window);
  hy_test_wait_for_frame(GTK_WIDGET(window));
  return hy_test_find(window, GTK_TYPE_SCALE, NULL);
}

static void time_drag(HyWindow *window, GtkRange *slider, const char *title, double most_median,
                      double most_worst) {
  double times[CHANGES];
  clock_t start = clock();
  for (guint count = 0, change = 0; count < CHANGES; change++) {
    times[count] = time_change(window, slider, change);
    /* GTK hands a drag's motion to the slider as a frame starts, so the wait for a frame is not counted. */
    if (times[count] >= 0 && ++count)
      rest(17);
  }
  double processor = 1000.0 * (clock() - start) / CLOCKS_PER_SEC / CHANGES;
  double median = percentile(times, CHANGES, 50), worst = percentile(times, CHANGES, 99);
  g_print("| %-28s | %6.1f | %6.1f | %6.1f | %s |\n", title, median, worst, processor,
          median < most_median && worst < most_worst ? "met" : "MISSED");
}

static void time_slider(HyWindow *window, const char *model) {
  time_drag(window, first_slider(window, model), model, 16, 33);
}

static void time_bundles(HyWindow *window) {
  static const char *const kinds[] = {"flows", "phase", "overview"};
  HyDocument *document = hy_window_get_document(window);
  GtkRange *slider = first_slider(window, "bouncing-ball");
  hy_document_set_view(document, "bundlefrom", "h=0.5:1.5, v=-1:1");
  hy_document_set_view(document, "bundle", "100");
  g_print("\nThe same with a bundle of 100 balls, to the frame that has them all (target: median 33)\n");
  for (guint i = 0; i < G_N_ELEMENTS(kinds); i++) {
    hy_document_set_view(document, "plot", kinds[i]);
    rest(500);
    time_drag(window, slider, kinds[i], 33, INFINITY);
  }
  hy_document_reset_choices(document);
}

static void time_orbit(HyWindow *window) {
  HyDocument *document = hy_window_get_document(window);
  GtkRange *slider = first_slider(window, "simplest-walker");
  g_print("\nThe same for the walker, to the frame that has its multipliers (target: median 16)\n");
  hy_document_set_view(document, "plot", "orbit");
  rest(500);
  time_drag(window, slider, "orbit", 16, INFINITY);
  hy_document_reset_choices(document);
}

typedef struct {
  HyDocument *document;
  HySweepView *view;
  gint64 start;
  double first; /* milliseconds to the first frame with runs of the new solution, or 0 */
} SweepFrame;

static void on_sweep_painted(SweepFrame *frame) {
  if (frame->first == 0 && !hy_document_get_busy(frame->document) &&
      hy_sweep_view_get_shown(frame->view)->solution == hy_document_get_solution(frame->document))
    frame->first = milliseconds_since(frame->start);
}

/* The restitution goes to and fro beside its default. */
static void time_sweep(HyWindow *window) {
  HyDocument *document = hy_window_get_document(window);
  first_slider(window, "shaking-table");
  GtkRange *slider = hy_test_find(window, GTK_TYPE_SCALE, "lambda");
  hy_document_set_view(document, "vary", "shake=1.3:1.75:500");
  hy_document_set_view(document, "plot", "sweep");
  rest(1000);
  GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(window));
  double first[SWEEPS], all[SWEEPS];
  for (guint i = 0; i < SWEEPS; i++) {
    SweepFrame frame = {document, hy_test_find(window, HY_TYPE_SWEEP_VIEW, NULL), g_get_monotonic_time()};
    gulong handler = g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(on_sweep_painted), &frame);
    all[i] = time_change(window, slider, i % 2 == 0 ? 18 : 19);
    g_signal_handler_disconnect(clock, handler);
    first[i] = frame.first;
    rest(50);
  }
  g_print("\nThe shaking table's bifurcation diagram of 500 runs, after a slider's change: the first picture "
          "in %.1f ms "
          "(target 33), and all in %.1f ms (target 150)\n",
          percentile(first, SWEEPS, 50), percentile(all, SWEEPS, 50));
  hy_document_reset_choices(document);
}

static double thread_milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

/* In processor time, since the basin keeps all cores busy. */
static void time_plane(HyWindow *window) {
  HyDocument *document = hy_window_get_document(window);
  hy_document_open_text(document,
                        "param k = 1 in [0.5, 2]\nstate z = linspace(0, 0.9, 400)'\n"
                        "flow when max(z) <= 1\n z' = k * (2 - z) + 0.1 * sin(mean(z) - z)\nend\n"
                        "jump when max(z) >= 1\n z+ = (z < 1) .* z\nend\noutput V = sum(z.^2)\n"
                        "option jspan = [0, 10]\nview\n plot = phase\n lyapunov = V\n levels = norm(z)\n"
                        " shade = mean(z) >= 0.45\n heat = tf\nend\n",
                        NULL, FALSE);
  g_assert_nonnull(hy_test_solved(window));
  GtkRange *slider = hy_test_find(window, GTK_TYPE_SCALE, NULL);
  double longest = 0;
  for (guint change = 0; change < 10; change++) {
    nudge(slider, 7 * change);
    for (gint64 start = g_get_monotonic_time(); milliseconds_since(start) < 500;) {
      double before = thread_milliseconds();
      if (!g_main_context_iteration(NULL, FALSE))
        g_usleep(1000);
      longest = fmax(longest, thread_milliseconds() - before);
    }
  }
  g_print(
      "\nThe plane of 400 states, with a candidate, level sets, a set and a basin: the window's longest turn "
      "takes %.0f ms (target: under 100)\n",
      longest);
}

static void time_cancels(HyWindow *window) {
  Frame frame = {hy_window_get_document(window)};
  GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(window));
  gulong handler = g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(on_painted), &frame);
  double times[CANCELS];
  for (guint i = 0; i < CANCELS; i++) {
    hy_document_open_text(frame.document, HY_TEST_SLOW "option tspan = [0, 1e12]\n", NULL, FALSE);
    rest(500);
    frame.is_shown = FALSE;
    gint64 start = g_get_monotonic_time();
    hy_test_activate(window, "cancel", NULL);
    HY_WAIT_UNTIL(frame.is_shown);
    gdk_display_sync(gdk_display_get_default());
    times[i] = milliseconds_since(start);
  }
  g_signal_handler_disconnect(clock, handler);
  g_print("\nFrom Cancel to the frame with the arc so far: median %.0f ms, at most %.0f ms of %d (target: "
          "under 100)\n",
          percentile(times, CANCELS, 50), percentile(times, CANCELS, 100), CANCELS);
}

static double resident_megabytes(void) {
  g_autofree char *status = NULL;
  g_assert_true(g_file_get_contents("/proc/self/status", &status, NULL, NULL));
  return g_ascii_strtod(strstr(status, "VmRSS:") + strlen("VmRSS:"), NULL) / 1024;
}

static void measure_memory(HyWindow *window) {
  GtkRange *slider = first_slider(window, "bouncing-ball");
  g_print(
      "\nResident memory after so many slider changes, each solved and every fifth drawn (target: flat)\n");
  for (guint change = 1; change <= MEMORY_CHANGES; change++) {
    nudge(slider, change);
    hy_document_settle(hy_window_get_document(window), G_TIME_SPAN_SECOND);
    if (change % 5 == 0)
      hy_test_wait_for_frame(GTK_WIDGET(window));
    if (change % 2500 == 0 || change == 500)
      g_print("  %5u: %.1f MB\n", change, resident_megabytes());
  }
}

/* Looks for the blue of a flow in a strip across the middle of the screen. */
static gboolean screen_shows_flow(Display *display) {
  const int left = 400, top = 100, width = 40, height = 500;
  g_autoptr(cairo_surface_t) screen = cairo_xlib_surface_create(
      display, DefaultRootWindow(display), DefaultVisual(display, 0), left + width, top + height);
  g_autoptr(cairo_surface_t) strip = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
  cairo_t *cr = cairo_create(strip);
  cairo_set_source_surface(cr, screen, -left, -top);
  cairo_paint(cr);
  cairo_destroy(cr);
  return hy_test_count_color(strip, hy_theme_get(HY_THEME_LIGHT)->flow >> 8, 8) > 5;
}

static double time_launch(const char *program, Display *display) {
  HY_WAIT_UNTIL(!screen_shows_flow(display));
  g_autoptr(GError) error = NULL;
  gint64 start = g_get_monotonic_time();
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
  g_subprocess_launcher_unsetenv(launcher, "GSK_RENDERER");
  g_autoptr(GSubprocess) process = g_subprocess_launcher_spawn(launcher, &error, program, NULL);
  g_assert_no_error(error);
  while (!screen_shows_flow(display)) {
    g_assert_cmpfloat(milliseconds_since(start), <, 60000);
    g_usleep(5000);
  }
  double time = milliseconds_since(start);
  g_subprocess_force_exit(process);
  g_subprocess_wait(process, NULL, NULL);
  return time;
}

static void time_launches(const char *program) {
  Display *display = XOpenDisplay(NULL);
  double times[LAUNCHES];
  time_launch(program, display);
  for (guint i = 0; i < LAUNCHES; i++)
    times[i] = time_launch(program, display);
  g_print("From launch to the first plot on the screen, warm: median %.0f ms of %d (target: under 700)\n",
          percentile(times, LAUNCHES, 50), LAUNCHES);
  XCloseDisplay(display);
}

static gboolean is_asked_for(char **parts, const char *part) {
  return !*parts || g_strv_contains((const char *const *)parts, part);
}

static void time_sliders(HyWindow *window, char **parts) {
  g_autoptr(GPtrArray) models = hy_bundled_list();
  g_print("\nFrom a slider's change to the finished frame, in ms, at 1280×800 (target: median 16, 99th 33)\n"
          "| %-28s | median |   99th |    CPU | target |\n| --- | --- | --- | --- | --- |\n",
          "model");
  for (guint i = 0; i < models->len; i++) {
    const char *name = ((const HyBundledModel *)models->pdata[i])->name;
    if (is_asked_for(parts, "sliders") || is_asked_for(parts, name))
      time_slider(window, name);
  }
}

int main(int argc, char **argv) {
  /* The program is to choose GTK's renderer, as it does for a user. */
  g_unsetenv("GSK_RENDERER");
  hy_test_window_init(&argc, &argv);
  g_assert_cmpint(argc, >, 1);
  if (is_asked_for(argv + 2, "launch"))
    time_launches(argv[1]);
  g_autoptr(HyTestWindow) window = hy_test_window_new();
  time_sliders(window, argv + 2);
  if (is_asked_for(argv + 2, "orbit"))
    time_orbit(window);
  if (is_asked_for(argv + 2, "bundle"))
    time_bundles(window);
  if (is_asked_for(argv + 2, "sweep"))
    time_sweep(window);
  if (is_asked_for(argv + 2, "plane"))
    time_plane(window);
  if (is_asked_for(argv + 2, "cancel"))
    time_cancels(window);
  if (is_asked_for(argv + 2, "memory"))
    measure_memory(window);
  return 0;
}
