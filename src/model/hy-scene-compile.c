/* Turns the shapes of a scene into drawings, whose numbers are the results of one formula. */
#include "base/hy-suggest.h"
#include "model/hy-compiler.h"
#include "model/hy-scene-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_RESULTS 2000000u
#define MAX_COORDINATES 4

typedef struct {
  HyCompiler *compiler;
  GArray *drawings;
  GArray *roots; /* HyNode */
} Scene;

/* One statement. It has a compiler of its own, for its scope and its problem. */
typedef struct {
  Scene *scene;
  HyCompiler compiler;
  const HyAst *statement;
  HySceneDrawing drawing;
  HyNode traits[HY_N_TRAITS], trail_traits[HY_N_TRAIL_TRAITS];
  HyNodes coordinates[MAX_COORDINATES];
} Shape;

static gboolean read_nodes(Shape *shape, const HyAst *expression, HyNodes *nodes) {
  return hy_compiler_nodes(&shape->compiler, shape->compiler.scope, expression, nodes);
}

static gboolean read_scalar(Shape *shape, const HyAst *expression, HyNode *node) {
  g_auto(HyNodes) nodes = {0};

  return read_nodes(shape, expression, &nodes) &&
         hy_compiler_only_node(&shape->compiler, &nodes, expression->span, node);
}

static const HyTrait channels[] = {HY_TRAIT_RED, HY_TRAIT_GREEN, HY_TRAIT_BLUE};

static gboolean read_color_name(Shape *shape, const char *name, HySpan span) {
  static const char *const names[] = {
      [HY_SHAPE_COLOR_INK] = "ink",       [HY_SHAPE_COLOR_GRAY] = "gray",
      [HY_SHAPE_COLOR_BLUE] = "blue",     [HY_SHAPE_COLOR_RED] = "red",
      [HY_SHAPE_COLOR_GREEN] = "green",   [HY_SHAPE_COLOR_ORANGE] = "orange",
      [HY_SHAPE_COLOR_YELLOW] = "yellow", [HY_SHAPE_COLOR_PURPLE] = "purple",
      [HY_SHAPE_COLOR_BROWN] = "brown",   [HY_SHAPE_COLOR_RGB] = NULL,
  };

  for (guint i = 0; names[i]; i++)
    if (g_ascii_strcasecmp(name, names[i]) == 0) {
      shape->drawing.color = i;
      return TRUE;
    }
  if (name[0] == '#' && strlen(name) == 7 && strspn(name + 1, "0123456789abcdefABCDEF") == 6) {
    guint64 code = g_ascii_strtoull(name + 1, NULL, 16);
    for (guint i = 0; i < 3; i++)
      shape->traits[channels[2 - i]] =
          hy_graph_constant(shape->compiler.graph, (code >> (8 * i) & 0xFF) / 255.0);
    return TRUE;
  }

  g_autofree char *list = g_strjoinv(", ", (char **)names);
  return hy_fail(&shape->compiler.problem, span, _("there is no color “%s”; write one of %s, or '#rrggbb'"),
                 name, list);
}

static gboolean read_color(Shape *shape, const HyAst *expression) {
  HyCompiler *compiler = &shape->compiler;
  g_autoptr(HyValue) value = hy_eval_matrix(compiler->ev, compiler->scope, expression, &compiler->problem);
  g_autofree char *name = value ? hy_value_text(value) : NULL;

  shape->drawing.color = HY_SHAPE_COLOR_RGB;
  if (!value || name)
    return value && read_color_name(shape, name, expression->span);
  if (hy_value_is_text(value) || hy_value_count(value) != 3)
    return hy_fail(
        &compiler->problem, expression->span,
        _("a color is a fixed name, or [red, green, blue] from 0 to 1; to switch between names, draw "
          "the shape in each branch of an “if”"));
  for (guint i = 0; i < 3; i++)
    shape->traits[channels[i]] = hy_to_node(compiler->ev, value->elements[i]);
  return TRUE;
}

static gboolean read_align(Shape *shape, const HyAst *expression) {
  static const char *const words[] = {"left", "center", "right"};
  HyCompiler *compiler = &shape->compiler;
  g_autoptr(HyValue) value = hy_eval_matrix(compiler->ev, compiler->scope, expression, &compiler->problem);
  g_autofree char *word = value ? hy_value_text(value) : NULL;

  for (guint i = 0; i < G_N_ELEMENTS(words); i++)
    if (g_strcmp0(word, words[i]) == 0) {
      shape->drawing.align = i / 2.0;
      return TRUE;
    }
  return hy_fail(&compiler->problem, expression->span, _("write %s"), "align = 'left', 'center' or 'right'");
}

static gboolean read_entry(Shape *shape, const HyAstDeclaration *entry) {
  gboolean is_trail = shape->drawing.kind == HY_SHAPE_TRAIL, is_text = shape->drawing.kind == HY_SHAPE_TEXT;
  const struct {
    const char *name;
    gboolean applies;
    HyNode *node;
    gboolean (*read)(Shape *shape, const HyAst *expression);
  } settings[] = {
      {"color", TRUE, .read = read_color},
      {"opacity", TRUE, &shape->traits[HY_TRAIT_OPACITY]},
      {"width", TRUE, &shape->traits[HY_TRAIT_WIDTH]},
      {"size", TRUE, &shape->traits[HY_TRAIT_WIDTH]},
      {"fill", TRUE, &shape->traits[HY_TRAIT_FILLED]},
      {"dashed", TRUE, &shape->traits[HY_TRAIT_DASHED]},
      {"fit", TRUE, &shape->traits[HY_TRAIT_FITTED]},
      {"align", is_text, .read = read_align},
      {"past", is_trail, &shape->trail_traits[HY_TRAIL_PAST]},
      {"future", is_trail, &shape->trail_traits[HY_TRAIL_FUTURE]},
      {"drift", is_trail, &shape->trail_traits[HY_TRAIL_DRIFT]},
  };
  const char *names[G_N_ELEMENTS(settings) + 1] = {NULL};
  const HyAst *name = entry->name;

  for (guint i = 0, count = 0; i < G_N_ELEMENTS(settings); i++) {
    if (!settings[i].applies)
      continue;
    if (strcmp(name->text, settings[i].name) == 0)
      return settings[i].read ? settings[i].read(shape, entry->value)
                              : read_scalar(shape, entry->value, settings[i].node);
    names[count++] = settings[i].name;
  }

  const char *nearest = hy_suggest(name->text, names, -1);
  g_autofree char *list = g_strjoinv(", ", (char **)names);
  if (nearest)
    return hy_fail(&shape->compiler.problem, name->span, _("a shape has no “%s”; did you mean “%s”?"),
                   name->text, nearest);
  return hy_fail(&shape->compiler.problem, name->span, _("a shape has no “%s”; it has %s"), name->text, list);
}

/* Reads the first `count` arguments. Returns their common length, or 0 on failure. */
static guint read_coordinates(Shape *shape, guint count) {
  const HyAst *const *arguments = shape->statement->shape->arguments.items;
  guint length = 1;

  for (guint i = 0; i < count; i++) {
    if (!read_nodes(shape, arguments[i], &shape->coordinates[i]))
      return 0;

    guint own = shape->coordinates[i].count;
    if (own == 0 || (own != 1 && length != 1 && own != length)) {
      hy_fail(&shape->compiler.problem, arguments[i]->span,
              _("each coordinate is one number, or a vector as long as the others; this has %u"), own);
      return 0;
    }
    length = MAX(length, own);
  }
  return length;
}

static HyNode coordinate(const Shape *shape, guint which, guint index) {
  return shape->coordinates[which].nodes[shape->coordinates[which].count == 1 ? 0 : index];
}

/* The points are to be appended to the roots next. */
static gboolean begin_drawing(Shape *shape, guint n_points) {
  GArray *roots = shape->scene->roots;

  if (roots->len + HY_N_TRAITS + 2 * n_points > MAX_RESULTS)
    return hy_fail(&shape->compiler.problem, shape->statement->span,
                   _("the scene is too large: the limit is %u numbers"), MAX_RESULTS);
  shape->drawing.first_result = roots->len;
  shape->drawing.n_points = n_points;
  g_array_append_val(shape->scene->drawings, shape->drawing);
  shape->drawing.format = NULL;
  g_array_append_vals(roots, shape->traits, HY_N_TRAITS);
  return TRUE;
}

static void add_root(Shape *shape, HyNode node) {
  g_array_append_val(shape->scene->roots, node);
}

static gboolean draw_circles(Shape *shape) {
  guint count = read_coordinates(shape, 3);

  for (guint i = 0; i < count; i++) {
    shape->traits[HY_TRAIT_RADIUS] = coordinate(shape, 2, i);
    if (!begin_drawing(shape, 1))
      return FALSE;
    add_root(shape, coordinate(shape, 0, i));
    add_root(shape, coordinate(shape, 1, i));
  }
  return count > 0;
}

static gboolean draw_trails(Shape *shape) {
  guint count = read_coordinates(shape, 2);

  for (guint i = 0; i < count; i++) {
    if (!begin_drawing(shape, 1))
      return FALSE;
    add_root(shape, coordinate(shape, 0, i));
    add_root(shape, coordinate(shape, 1, i));
    g_array_append_vals(shape->scene->roots, shape->trail_traits, HY_N_TRAIL_TRAITS);
  }
  return count > 0;
}

/* Rectangles and arrows: each has a point, and the way to another. */
static gboolean draw_spans(Shape *shape) {
  guint count = read_coordinates(shape, 4);

  for (guint i = 0; i < count; i++) {
    if (!begin_drawing(shape, 2))
      return FALSE;
    for (guint axis = 0; axis < 2; axis++) {
      HyNode start = coordinate(shape, axis, i);
      add_root(shape, start);
      add_root(shape,
               hy_graph_binary(shape->compiler.graph, HY_OP_ADD, start, coordinate(shape, axis + 2, i)));
    }
  }
  return count > 0;
}

static gboolean draw_line(Shape *shape) {
  guint count = read_coordinates(shape, 2);

  if (count < 2)
    return hy_fail(&shape->compiler.problem, shape->statement->span,
                   _("a line needs two points or more, as in line([x1, x2], [y1, y2])"));
  if (!begin_drawing(shape, count))
    return FALSE;
  for (guint axis = 0; axis < 2; axis++)
    for (guint i = 0; i < count; i++)
      add_root(shape, coordinate(shape, axis, i));
  return TRUE;
}

static gboolean draw_text(Shape *shape) {
  HyCompiler *compiler = &shape->compiler;
  HyAstList arguments = shape->statement->shape->arguments;
  const HyAst *words = arguments.items[2];
  g_autoptr(HyValue) value = hy_eval_matrix(compiler->ev, compiler->scope, words, &compiler->problem);

  shape->drawing.format = value ? hy_value_text(value) : NULL;
  shape->drawing.n_numbers = arguments.count - 3;
  if (!shape->drawing.format)
    return hy_fail(&compiler->problem, words->span,
                   _("this must be fixed text; numbers follow it, as in text(0, 1, 'h = %%.2f', h)"));
  if (arguments.count > 3 && hy_scene_format(NULL, shape->drawing.format, NULL) != (int)arguments.count - 3)
    return hy_fail(&compiler->problem, words->span,
                   _("the text needs one %%f, %%g, %%e or %%d for each number after it, and no other"));
  if (!begin_drawing(shape, 1))
    return FALSE;
  for (guint i = 0; i < arguments.count; i++) {
    HyNode node = HY_NODE_NONE;
    if (arguments.items[i] == words)
      continue;
    if (!read_scalar(shape, arguments.items[i], &node))
      return FALSE;
    add_root(shape, node);
  }
  return TRUE;
}

static gboolean draw_axis(Shape *shape) {
  if (read_coordinates(shape, 1) != 4)
    return hy_fail(&shape->compiler.problem, shape->statement->span, _("write %s"),
                   "axis([left, right, bottom, top])");
  shape->drawing.is_axis = TRUE;
  if (!begin_drawing(shape, 2))
    return FALSE;
  g_array_append_vals(shape->scene->roots, shape->coordinates[0].nodes, 4);
  return TRUE;
}

typedef struct {
  const char *name;
  HyShapeKind kind;
  guint n_arguments;
  const char *usage;
  gboolean (*draw)(Shape *shape);
} Form;

static const Form forms[] = {
    {"circle", HY_SHAPE_CIRCLE, 3, "circle(x, y, radius)", draw_circles},
    {"rectangle", HY_SHAPE_RECTANGLE, 4, "rectangle(x, y, width, height)", draw_spans},
    {"arrow", HY_SHAPE_ARROW, 4, "arrow(x, y, dx, dy)", draw_spans},
    {"trail", HY_SHAPE_TRAIL, 2, "trail(x, y)", draw_trails},
    {"line", HY_SHAPE_LINE, 2, "line([x1, x2], [y1, y2])", draw_line},
    {"text", HY_SHAPE_TEXT, 3, "text(x, y, 'words')", draw_text},
    {"axis", HY_SHAPE_RECTANGLE, 1, "axis([left, right, bottom, top])", draw_axis},
};

static gboolean compile_shape(Shape *shape, HyNode is_reached) {
  HyCompiler *compiler = &shape->compiler;
  const HyAstShape *syntax = shape->statement->shape;
  const Form *form = forms;

  while (strcmp(form->name, syntax->name) != 0)
    form++;
  if (syntax->arguments.count < form->n_arguments ||
      (syntax->arguments.count > form->n_arguments && form->kind != HY_SHAPE_TEXT))
    return hy_fail(&compiler->problem, shape->statement->span,
                   _("write %s, and then any settings, such as color = 'red'"), form->usage);

  HyNode condition = syntax->condition ? hy_eval_condition(compiler->ev, compiler->scope, syntax->condition,
                                                           &compiler->problem)
                                       : HY_NODE_ONE;
  if (condition == HY_NODE_NONE)
    return FALSE;

  shape->drawing.kind = form->kind;
  shape->traits[HY_TRAIT_VISIBLE] = hy_graph_binary(compiler->graph, HY_OP_AND, is_reached, condition);
  shape->drawing.align = 0.5;
  shape->trail_traits[HY_TRAIL_PAST] = hy_graph_constant(compiler->graph, INFINITY);
  shape->traits[HY_TRAIT_OPACITY] = shape->traits[HY_TRAIT_WIDTH] = shape->traits[HY_TRAIT_FITTED] =
      HY_NODE_ONE;
  shape->traits[HY_TRAIT_FILLED] = form->kind == HY_SHAPE_LINE ? HY_NODE_ZERO : HY_NODE_ONE;
  for (guint i = 0; i < syntax->entries.count; i++)
    if (!read_entry(shape, &syntax->entries.items[i]->declaration))
      return FALSE;
  return form->draw(shape);
}

static gboolean run_shape(HyEvaluator *ev, HyScope *scope, const HyAst *statement, HyNode condition,
                          gpointer data, HyDiagnostic **problem) {
  Scene *scene = data;
  Shape shape = {scene, {scene->compiler->model, scene->compiler->graph, ev, scope}, statement};
  gboolean is_drawn = compile_shape(&shape, condition);

  g_free(shape.drawing.format);
  for (guint i = 0; i < MAX_COORDINATES; i++)
    hy_nodes_clear(&shape.coordinates[i]);
  return is_drawn || hy_fail_with(problem, shape.compiler.problem);
}

static void clear_drawing(gpointer drawing) {
  g_free(((HySceneDrawing *)drawing)->format);
}

gboolean hy_compile_scene(HyUnit *unit, const HyAst *statement) {
  HyCompiler *compiler = &unit->compiler;
  g_autoptr(HyScope) scope = hy_scope_new(compiler->scope);
  Scene scene = {compiler, g_array_new(FALSE, FALSE, sizeof(HySceneDrawing)), unit->scene_nodes};

  g_array_set_clear_func(scene.drawings, clear_drawing);
  unit->model->scene = g_new0(HyScene, 1);
  unit->model->scene->drawings = scene.drawings;

  hy_evaluator_set_statement_hook(compiler->ev, run_shape, &scene);
  gboolean is_whole = hy_eval_statements(compiler->ev, scope, statement->block->body, &compiler->problem);
  hy_evaluator_set_statement_hook(compiler->ev, NULL, NULL);
  return is_whole;
}
