/* A scene at one point of the solution. */
#include "model/hy-compiler.h"
#include "model/hy-scene-private.h"

#include <string.h>

struct HyBoundScene {
  HyModel *model;
  HyBoundFormula *formula;
  double *results, *located;
  GArray *shapes;
  GStringChunk *texts;
  HySceneFrame frame;
};

void hy_scene_free(HyScene *scene) {
  g_array_unref(scene->drawings);
  g_clear_pointer(&scene->formula, hy_formula_unref);
  g_free(scene);
}

static void append_number(GString *text, const char *conversion, gsize length, double number) {
  char buffer[512];
  g_autofree char *format = conversion[length - 1] != 'd'
                                ? g_strndup(conversion, length)
                                : g_strdup_printf("%.*s%s", (int)strcspn(conversion, ".d"), conversion,
                                                  number == round(number) ? ".0f" : "g");

  g_ascii_formatd(buffer, sizeof buffer, format, number);
  /* A ball on the ground is not at -0.00. */
  if (g_ascii_strtod(buffer, NULL) == 0)
    g_ascii_formatd(buffer, sizeof buffer, format, 0);
  g_string_append(text, buffer);
}

static const char *skip_two_digits(const char *at) {
  gsize n_digits = strspn(at, "0123456789");

  return at + MIN(n_digits, 2);
}

int hy_scene_format(GString *text, const char *format, const double *numbers) {
  int count = 0;

  for (const char *at = format; *at; at++) {
    if (*at != '%' || at[1] == '%') {
      at += *at == '%';
      if (text)
        g_string_append_c(text, *at);
      continue;
    }

    const char *start = at;
    at = skip_two_digits(at + 1 + (at[1] == '+'));
    if (*at == '.')
      at = skip_two_digits(at + 1);
    if (*at == '\0' || !strchr("fged", *at))
      return -1;
    if (text)
      append_number(text, start, at + 1 - start, numbers[count]);
    count++;
  }
  return count;
}

HyBoundScene *hy_scene_bind(HyModel *model, const double *parameters) {
  g_return_val_if_fail(model->scene != NULL, NULL);

  HyBoundScene *bound = g_new0(HyBoundScene, 1);
  bound->model = hy_model_ref(model);
  bound->shapes = g_array_new(FALSE, FALSE, sizeof(HyShape));
  bound->texts = g_string_chunk_new(256);
  if (model->scene->formula) {
    bound->formula = hy_formula_bind(model->scene->formula, parameters);
    bound->results = g_new(double, hy_formula_count(model->scene->formula));
    bound->located = g_new(double, hy_formula_count(model->scene->formula));
  }
  return bound;
}

void hy_bound_scene_free(HyBoundScene *bound) {
  g_clear_pointer(&bound->formula, hy_bound_formula_free);
  g_free(bound->results);
  g_free(bound->located);
  g_array_unref(bound->shapes);
  g_string_chunk_free(bound->texts);
  hy_model_unref(bound->model);
  g_free(bound);
}

static gboolean is_drawable(const HySceneDrawing *drawing, const double *traits) {
  for (guint i = 0; i < HY_N_TRAITS + 2 * drawing->n_points; i++)
    if (!isfinite(traits[i]))
      return FALSE;
  return traits[HY_TRAIT_VISIBLE] != 0 && traits[HY_TRAIT_RADIUS] >= 0;
}

static void put_in_order(double pair[2]) {
  double low = MIN(pair[0], pair[1]);

  pair[1] = MAX(pair[0], pair[1]);
  pair[0] = low;
}

static void set_limits(HySceneFrame *frame, const double *x, const double *y) {
  if (x[0] < x[1] && y[0] < y[1])
    *frame = (HySceneFrame){.has_limits = TRUE, .left = x[0], .right = x[1], .bottom = y[0], .top = y[1]};
}

static const char *make_text(HyBoundScene *bound, const HySceneDrawing *drawing, const double *numbers) {
  if (drawing->n_numbers == 0)
    return drawing->format;

  g_autoptr(GString) text = g_string_new(NULL);
  hy_scene_format(text, drawing->format, numbers);
  return g_string_chunk_insert(bound->texts, text->str);
}

static void add_shape(HyBoundScene *bound, guint id, double *traits) {
  const HySceneDrawing *drawing = &g_array_index(bound->model->scene->drawings, HySceneDrawing, id);
  double *x = traits + HY_N_TRAITS;
  double *y = x + drawing->n_points;

  if (drawing->kind == HY_SHAPE_RECTANGLE) {
    put_in_order(x);
    put_in_order(y);
  }
  if (drawing->is_axis) {
    set_limits(&bound->frame, x, y);
    return;
  }

  HyShape shape = {
      .kind = drawing->kind,
      .x = x,
      .y = y,
      .n_points = drawing->n_points,
      .radius = traits[HY_TRAIT_RADIUS],
      .text = make_text(bound, drawing, y + drawing->n_points),
      .color = drawing->color,
      .rgb = {CLAMP(traits[HY_TRAIT_RED], 0, 1), CLAMP(traits[HY_TRAIT_GREEN], 0, 1),
              CLAMP(traits[HY_TRAIT_BLUE], 0, 1)},
      .opacity = CLAMP(traits[HY_TRAIT_OPACITY], 0, 1),
      .width = CLAMP(traits[HY_TRAIT_WIDTH], 0, 100),
      .is_filled = traits[HY_TRAIT_FILLED] != 0,
      .is_dashed = traits[HY_TRAIT_DASHED] != 0,
      .is_fitted = traits[HY_TRAIT_FITTED] != 0,
      .align = drawing->align,
      .id = id,
  };
  if (drawing->kind == HY_SHAPE_TRAIL) {
    const double *own = y + drawing->n_points;
    shape.past = fmin(fmax(own[HY_TRAIL_PAST], 0), G_MAXDOUBLE);
    shape.future = fmin(fmax(own[HY_TRAIL_FUTURE], 0), G_MAXDOUBLE);
    shape.drift = isfinite(own[HY_TRAIL_DRIFT]) ? own[HY_TRAIL_DRIFT] : 0;
  }
  g_array_append_val(bound->shapes, shape);
}

const HySceneFrame *hy_bound_scene_frame(HyBoundScene *bound, double t, double j, const double *x) {
  const GArray *drawings = bound->model->scene->drawings;

  bound->frame = (HySceneFrame){0};
  g_array_set_size(bound->shapes, 0);
  g_string_chunk_clear(bound->texts);
  if (bound->formula)
    hy_bound_formula_run(bound->formula, t, j, x, bound->results);

  for (guint i = 0; i < drawings->len; i++) {
    const HySceneDrawing *drawing = &g_array_index(drawings, HySceneDrawing, i);
    if (is_drawable(drawing, bound->results + drawing->first_result))
      add_shape(bound, i, bound->results + drawing->first_result);
  }
  bound->frame.shapes = (const HyShape *)(gpointer)bound->shapes->data;
  bound->frame.n_shapes = bound->shapes->len;
  return &bound->frame;
}

gboolean hy_bound_scene_locate(HyBoundScene *bound, guint id, double t, double j, const double *state,
                               const double **x, const double **y) {
  const HySceneDrawing *drawing = &g_array_index(bound->model->scene->drawings, HySceneDrawing, id);
  double *traits = bound->located + drawing->first_result, *points = traits + HY_N_TRAITS;

  hy_bound_formula_run(bound->formula, t, j, state, bound->located);
  if (drawing->kind == HY_SHAPE_RECTANGLE) {
    put_in_order(points);
    put_in_order(points + 2);
  }
  *x = points;
  *y = points + drawing->n_points;
  return is_drawable(drawing, traits);
}
