/* The options that say what a plot looks like. */
#pragma once

#include "cli/hy-command-line.h"
#include "cli/hy-problem.h"
#include "render/hy-export.h"
#include "view/hy-state-plane.h"

typedef struct {
  HyFigure figure; /* but for its kind, its arc and its plane */
  GArray *columns; /* guint */
  HySlice slice;   /* but for its solution and row; it has no system if no plane is wanted */
  HyArc *solution; /* the whole, before any shaping: set it for a plane. Borrowed. */
} HyDrawing;

/* For arcs with the columns of `like`, which `problem` (or NULL) gives. `drawing` starts as zeros, and is to
 * be cleared whatever the result. */
HyExit hy_drawing_init(HyDrawing *drawing, const HyArguments *arguments, const HyProblem *problem,
                       const HyArc *like);
void hy_drawing_clear(HyDrawing *drawing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HyDrawing, hy_drawing_clear)

typedef struct {
  HyPlotKind kind;
  HyImageFormat format;
  const char *path;
} HyPlotRequest;

/* From "KIND=FILE", which the request borrows. */
HyExit hy_plot_request_parse(HyPlotRequest *request, const char *text);

gboolean hy_drawing_write(const HyDrawing *drawing, HyPlotRequest request, HyArc *arc, HyOutput *output,
                          GError **error);
