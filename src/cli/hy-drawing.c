#include "cli/hy-drawing.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "base/hy-number.h"
#include "cli/hy-shaping.h"

#define DEFAULT_WIDTH 800
#define DEFAULT_HEIGHT 600
#define MIN_SIDE 50
#define MAX_FONT_SIZE 200
#define SCREEN_DPI 96

static HyExit get_size(HyFigure *figure, const HyArguments *arguments) {
  figure->width = DEFAULT_WIDTH;
  figure->height = DEFAULT_HEIGHT;
  const char *text = hy_arguments_get(arguments, "plot-size");
  if (!text)
    return HY_EXIT_OK;
  g_auto(GStrv) sides = g_strsplit_set(text, "xX,", -1);
  if (g_strv_length(sides) != 2 || !hy_number_parse(sides[0], &figure->width) ||
      !hy_number_parse(sides[1], &figure->height) ||
      !(figure->width >= MIN_SIDE && figure->height >= MIN_SIDE) ||
      MAX(figure->width, figure->height) > HY_IMAGE_MAX_SIDE)
    return hy_complain(HY_EXIT_USAGE,
                       _("--plot-size takes a width and a height from %d to %d, as in 800x600"), MIN_SIDE,
                       HY_IMAGE_MAX_SIDE);
  return HY_EXIT_OK;
}

static HyExit get_scales(HyFigure *figure, const HyArguments *arguments) {
  double dpi = SCREEN_DPI;
  HY_TRY(hy_arguments_get_positive(arguments, "plot-dpi", &dpi));
  figure->scale = dpi / SCREEN_DPI;
  HY_TRY(hy_arguments_get_positive(arguments, "plot-font-size", &figure->font_size));
  if (figure->font_size > MAX_FONT_SIZE)
    return hy_complain(HY_EXIT_USAGE, _("--plot-font-size takes at most %d"), MAX_FONT_SIZE);
  return HY_EXIT_OK;
}

static HyExit get_camera(HyViewport *view, const HyArguments *arguments) {
  double angles[2] = {0};
  HY_TRY(hy_arguments_get_numbers(arguments, "plot-camera", angles, 2));
  if (!isfinite(angles[0]) || !(fabs(angles[1]) <= 90))
    return hy_complain(HY_EXIT_USAGE, _("--plot-camera takes an azimuth, and an elevation from -90 to 90"));
  view->has_camera = hy_arguments_get(arguments, "plot-camera") != NULL;
  view->camera = (HyCamera){angles[0], angles[1]};
  return HY_EXIT_OK;
}

static HyExit get_log_axes(HyFigure *figure, const char *list, const HyArc *like) {
  g_auto(GStrv) names = hy_split_names(list);
  g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; names[i]; i++) {
    if (g_str_equal(names[i], "t"))
      hy_viewport_set_log(&figure->view, HY_AXIS_T, TRUE);
    else
      HY_TRY(hy_find_columns(like, "plot-log", names[i], columns));
  }
  for (guint i = 0; i < columns->len; i++)
    hy_viewport_set_log(&figure->view,
                        figure->overlay ? HY_AXIS_OVERLAY : (int)g_array_index(columns, guint, i), TRUE);
  return HY_EXIT_OK;
}

static HyExit get_coloring(HyFigure *figure, const char *name, const HyArc *like) {
  g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(guint));
  HY_TRY(hy_find_columns(like, "plot-color-by", name, columns));
  if (columns->len != 1)
    return hy_complain(HY_EXIT_USAGE, _("--plot-color-by takes one column, but `%s` has %u"), name,
                       columns->len);
  figure->coloring = HY_COLOR_BY_COLUMN;
  figure->color_column = g_array_index(columns, guint, 0);
  return HY_EXIT_OK;
}

/* By name, since --select may have moved them. */
static gboolean find_two_states(const HyFigure *figure, const HySystem *system, const HyArc *like,
                                guint states[2]) {
  g_auto(GStrv) names = hy_variables_slot_names(&system->states);
  if (figure->n_columns > 0 ? figure->n_columns != 2 : like->n_columns < 2)
    return FALSE;
  for (guint i = 0; i < 2; i++) {
    const char *name = like->column_names[figure->n_columns > 0 ? figure->columns[i] : i];
    for (states[i] = 0; names[states[i]] && !g_str_equal(names[states[i]], name);)
      states[i]++;
    if (!names[states[i]])
      return FALSE;
  }
  return states[0] != states[1];
}

static HyExit get_plane(HyDrawing *drawing, const HyArguments *arguments, const HyProblem *problem,
                        const HyArc *like) {
  gboolean sets = hy_arguments_get(arguments, "plot-sets") != NULL;
  gboolean field = hy_arguments_get(arguments, "plot-field") != NULL;
  if (!sets && !field)
    return HY_EXIT_OK;
  const char *option = sets ? "plot-sets" : "plot-field";
  if (!problem)
    return hy_complain(HY_EXIT_USAGE, _("--%s needs a model; use it with `run`"), option);
  guint states[2];
  if (hy_arguments_get(arguments, "transform") ||
      !find_two_states(&drawing->figure, problem->model->system, like, states))
    return hy_complain(HY_EXIT_USAGE,
                       _("--%s needs a portrait of two of the model's states; name them with --plot-columns"),
                       option);

  drawing->slice =
      (HySlice){problem->model->system, problem->inputs, NULL, 0, {states[0], states[1]}, sets, field};
  return HY_EXIT_OK;
}

HyExit hy_drawing_init(HyDrawing *drawing, const HyArguments *arguments, const HyProblem *problem,
                       const HyArc *like) {
  HyFigure *figure = &drawing->figure;
  drawing->columns = g_array_new(FALSE, FALSE, sizeof(guint));
  figure->title = hy_arguments_get(arguments, "plot-title");
  figure->overlay = hy_arguments_get(arguments, "plot-overlay") != NULL;
  HY_TRY(get_size(figure, arguments));
  HY_TRY(get_scales(figure, arguments));
  HY_TRY(get_camera(&figure->view, arguments));

  const char *columns = hy_arguments_get(arguments, "plot-columns");
  const char *log_axes = hy_arguments_get(arguments, "plot-log");
  const char *coloring = hy_arguments_get(arguments, "plot-color-by");
  if (columns)
    HY_TRY(hy_find_columns(like, "plot-columns", columns, drawing->columns));
  figure->columns = (const guint *)drawing->columns->data;
  figure->n_columns = drawing->columns->len;
  if (log_axes)
    HY_TRY(get_log_axes(figure, log_axes, like));
  HY_TRY(get_plane(drawing, arguments, problem, like));
  return coloring ? get_coloring(figure, coloring, like) : HY_EXIT_OK;
}

void hy_drawing_clear(HyDrawing *drawing) {
  g_clear_pointer(&drawing->columns, g_array_unref);
}

HyExit hy_plot_request_parse(HyPlotRequest *request, const char *text) {
  g_autofree char *kind = g_strndup(text, strcspn(text, "="));
  if (!text[strlen(kind)])
    return hy_complain(HY_EXIT_USAGE, _("--plot takes KIND=FILE, as in flows=ball.png"));
  if (!hy_plot_kind_from_name(kind, &request->kind) || request->kind > HY_PLOT_ZENO)
    return hy_complain(
        HY_EXIT_USAGE,
        _("--plot has no kind `%s`; use flows, jumps, hybrid, phase, overview, domain or zeno"), kind);
  request->path = text + strlen(kind) + 1;
  if (!hy_image_format_from_path(request->path, &request->format))
    return hy_complain(HY_EXIT_USAGE, _("--plot needs a file that ends in .png, .svg or .pdf, not `%s`"),
                       request->path);
  return HY_EXIT_OK;
}

/* It passes through the start of the first flow that is shown. */
static HyStatePlane *make_plane(const HyDrawing *drawing, const HyArc *shown) {
  g_autoptr(HyArcIndex) index = hy_arc_index_new(drawing->solution);
  gsize start = hy_slice_find_flow(shown, 0);
  HySlice slice = drawing->slice;
  slice.solution = index;
  slice.row = hy_arc_locate(drawing->solution, hy_arc_t(shown, start), hy_arc_j(shown, start)).row;
  return hy_state_plane_renew(NULL, &slice);
}

gboolean hy_drawing_write(const HyDrawing *drawing, HyPlotRequest request, HyArc *arc, HyOutput *output,
                          GError **error) {
  HyTrace trace = {.arc = arc};
  HyFigure figure = drawing->figure;
  figure.kind = request.kind;
  figure.traces = &trace;
  figure.n_traces = 1;
  gboolean has_plane = drawing->slice.system && request.kind == HY_PLOT_PHASE && arc->n_rows > 0;
  g_autoptr(HyStatePlane) plane = has_plane ? make_plane(drawing, arc) : NULL;
  if (plane)
    figure.plane = hy_state_plane_describe(plane);
  g_autoptr(GBytes) image = hy_export_to_bytes(&figure, request.format, error);
  if (image)
    hy_output_write(output, g_bytes_get_data(image, NULL), g_bytes_get_size(image));
  return image != NULL;
}
