/* A plot view in a window of its own, on a ball whose solution is known exactly. */
#pragma once

#include "app/explore/hy-picture-page.h"
#include "app/explore/hy-plot-area.h"
#include "app/explore/hy-plot-view.h"
#include "hy-test-gui.h"
#include "hy-test.h"

/* It falls by h = 1 - t², lands at t = 1, 2, 2.5, 2.75, ... with v = -2, -1, -0.5, ..., and its Zeno time is
 * (1 + lambda) / (1 - lambda) = 3. It stops after 6 jumps. */
#define BALL                                                                                                 \
  "param gamma = 2 in [1, 4]\n"                                                                              \
  "param lambda = 0.5 in [0.1, 0.9]\n"                                                                       \
  "state h = 1 in [0, 10]\n"                                                                                 \
  "state v = 0\n"                                                                                            \
  "flow when h >= 0\n h' = v\n v' = -gamma\nend\n"                                                           \
  "jump bounce when h <= 0 && v <= 0\n v+ = -lambda * v\nend\n"                                              \
  "output energy = gamma * h + v^2 / 2\n"                                                                    \
  "option tspan = [0, 100]\n"                                                                                \
  "option jspan = [0, 6]\n"

enum {
  GAMMA,
  LAMBDA
};
enum {
  H,
  V,
  ENERGY
};

typedef struct {
  HyDocument *document;
  HyPlotView *view;
  GtkWindow *window;
  GActionGroup *actions;
  HyScratch *scratch;
  char *toast; /* the latest */
  double seconds_before;
} Fixture;

/* Runs `test` with the window open on the model `text`. */
void add_plot_test(const char *path, const char *text, void (*test)(Fixture *, gconstpointer));
/* The same, but it fails after more than 30 s of processor time or 3 GB of memory, unless it is sanitized. */
void add_capped_test(const char *path, const char *text, void (*test)(Fixture *, gconstpointer));

/* Waits for the newest solution and a frame. */
void settle(Fixture *f);
void open_text(Fixture *f, const char *text);
void set_view(Fixture *f, const char *key, const char *value);
void set_parameter(Fixture *f, guint slot, double value);
void activate(Fixture *f, const char *action);

/* Of the page in sight. The figure lasts until the main loop runs. */
HyPlotArea *plot_area(Fixture *f);
HyFigure shown_figure(Fixture *f);
HyPanel panel_number(Fixture *f, guint number);
HyRange axis_range(Fixture *f, guint panel, guint axis);
HyPoint pixel_of(Fixture *f, guint panel, double x, double y);
/* Whether the picture has this text in it. */
gboolean draws_text(Fixture *f, const char *notation);
/* Pixels on the screen that are close to the colour. */
guint count_color(Fixture *f, HyColor color);
gboolean status_has(Fixture *f, const char *text);

void point_at(Fixture *f, HyPoint pixel, const char *command);
void drag(Fixture *f, int button, HyPoint from, HyPoint to);
void close_popover(Fixture *f);
/* Answers the file chooser with this name in the scratch folder, and waits until the file is written. */
const char *export_as(Fixture *f, const char *name);
