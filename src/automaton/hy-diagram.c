#include "automaton/hy-diagram.h"

#include "automaton/hy-layout-private.h"
#include "playback/hy-timeline.h"
#include "render/hy-typesetter.h"
#include "type/hy-font.h"
#include "type/hy-label.h"

/* In ems. */
#define CORNER_RADIUS 0.7
#define LINE_WIDTH 0.085
#define ARROW_LENGTH 0.66
#define ARROW_WIDTH 0.5
#define PICK_DISTANCE 0.5

/* In the sheet's font sizes. On a screen the type grows with the room; on paper it stays near the text's. */
#define LARGEST_ON_SCREEN 2.0
#define LARGEST_ON_PAPER 1.25
#define MARGIN 0.7
#define TITLE_SIZE 1.15
#define LINE_HEIGHT 1.8

/* An edge is lit for this many seconds of playback, and fades in the second half. */
#define LIT_SECONDS 0.8
#define MAX_LIT_JUMPS 200
/* A winding chain is harder to follow, so its type must be this much larger. */
#define WORTH_WINDING 1.2
#define STEPS_PER_CORNER 8

static const char *font_of(const HyFigure *sheet) {
  return sheet->font != NULL && *sheet->font != '\0' ? sheet->font : HY_FONT_EQUATIONS;
}

static double font_size_of(const HyFigure *sheet) {
  return sheet->font_size > 0 ? sheet->font_size : HY_DEFAULT_FONT_SIZE;
}

static gboolean has_title(const HyFigure *sheet) {
  return sheet->title != NULL && *sheet->title != '\0';
}

static double em_to_fit(const HyArrangement *arrangement, HyRect room) {
  return MIN(room.width / arrangement->bounds.width, room.height / arrangement->bounds.height);
}

HyDiagram hy_diagram_fit(const HyAutomaton *automaton, const HyFigure *sheet) {
  HyLayouts *layouts = hy_layouts_get(automaton, font_of(sheet));
  double size = font_size_of(sheet), top = (MARGIN + has_title(sheet) * LINE_HEIGHT) * size;
  double bottom = (MARGIN + (automaton->note != NULL) * LINE_HEIGHT) * size;
  HyRect room = {MARGIN * size, top, MAX(sheet->width - 2 * MARGIN * size, 1),
                 MAX(sheet->height - top - bottom, 1)};
  double largest = size * (sheet->theme == HY_THEME_PRINT ? LARGEST_ON_PAPER : LARGEST_ON_SCREEN);
  const HyArrangement *arrangement = layouts->arrangements;
  double em = MIN(em_to_fit(arrangement, room), largest);
  for (const HyArrangement *other = arrangement + 1; other < layouts->arrangements + layouts->count;
       other++) {
    double own = MIN(em_to_fit(other, room), largest);
    if (other->is_clear != arrangement->is_clear
            ? other->is_clear
            : own > em * (other->winds && !arrangement->winds ? WORTH_WINDING : 1)) {
      arrangement = other;
      em = own;
    }
  }
  HyPoint center = hy_rect_center(room), middle = hy_rect_center(arrangement->bounds);
  return (HyDiagram){automaton, *sheet, arrangement, em, {center.x - em * middle.x, center.y - em * middle.y},
                     layouts};
}

void hy_diagram_clear(HyDiagram *diagram) {
  g_clear_pointer(&diagram->layouts, hy_layouts_unref);
}

typedef struct {
  const HyDiagram *diagram;
  HyDisplayList *list;
  HyTheme theme;
  double line_width; /* in pixels */
} Painter;

static HyPoint on_sheet(const Painter *painter, double x, double y) {
  const HyDiagram *diagram = painter->diagram;
  return (HyPoint){diagram->origin.x + diagram->em * x, diagram->origin.y + diagram->em * y};
}

/* Either colour may be 0, for none. */
static void draw_box(const Painter *painter, HyRect box, double radius, HyColor fill, HyStroke stroke) {
  HyPoint points[4 * (STEPS_PER_CORNER + 1) + 1];
  gsize count = 0;
  radius = MIN(radius, MIN(box.width, box.height) / 2);
  HyRect centers = hy_rect_grow(box, -radius);
  for (guint corner = 0; corner < 4; corner++)
    for (guint step = 0; step <= STEPS_PER_CORNER; step++) {
      double angle = G_PI_2 * (corner + (double)step / STEPS_PER_CORNER);
      points[count++] =
          on_sheet(painter, centers.x + (corner == 0 || corner == 3) * centers.width + radius * cos(angle),
                   centers.y + (corner < 2) * centers.height + radius * sin(angle));
    }
  points[count] = points[0];
  if (fill != 0)
    hy_display_list_add_polygon(painter->list, points, count, fill);
  if (stroke.color != 0)
    hy_display_list_add_line(painter->list, points, count + 1, stroke);
}

static void draw_caption(const Painter *painter, const HyCaption *caption, const HyPlacement *placement,
                         HyColor name_color, HyColor condition_color) {
  for (guint i = 0; i < caption->lines->len; i++) {
    const HyCaptionLine *line = &g_array_index(caption->lines, HyCaptionLine, i);
    HyRect rect = g_array_index(placement->lines, HyRect, i);
    HyTextStyle style = hy_caption_style(line->role);
    style.size *= painter->diagram->em;
    style.anchor_x = 0.5;
    style.color = line->role == HY_CAPTION_NAME        ? name_color
                  : line->role == HY_CAPTION_VALUES    ? painter->theme.dim_text
                  : line->role == HY_CAPTION_CONDITION ? condition_color
                                                       : painter->theme.text;
    hy_display_list_add_text(painter->list, on_sheet(painter, rect.x + rect.width / 2, rect.y),
                             line->term->notation->str, style);
  }
}

/* A rule parts the name from the flow, and the flow from its set. */
static void draw_rules(const Painter *painter, const HyCaption *caption, const HyPlacement *placement,
                       HyColor color) {
  for (guint i = 1; i < caption->lines->len; i++) {
    const HyCaptionLine *line = &g_array_index(caption->lines, HyCaptionLine, i);
    const HyRect *rect = &g_array_index(placement->lines, HyRect, i);
    if (line->role == line[-1].role || line->role == HY_CAPTION_VALUES ||
        line[-1].role == HY_CAPTION_CONDITION)
      continue;
    double y = (rect[-1].y + rect[-1].height + rect->y) / 2;
    hy_display_list_add_segment(painter->list, on_sheet(painter, placement->box.x, y),
                                on_sheet(painter, placement->box.x + placement->box.width, y),
                                (HyStroke){color, painter->line_width / 2});
  }
}

static void draw_node(const Painter *painter, guint index, gboolean is_lit) {
  const HyAutomatonNode *node = &g_array_index(painter->diagram->automaton->nodes, HyAutomatonNode, index);
  const HyPlacement *placement = &g_array_index(painter->diagram->arrangement->nodes, HyPlacement, index);
  const HyTheme *theme = &painter->theme;
  HyColor color = node->stop != NULL || theme->is_grey ? theme->text : theme->palette[node->palette];
  double tint = (is_lit ? 0.3 : 0.07) * (color == theme->text ? 0.6 : 1);
  HyStroke stroke = {color, painter->line_width * (is_lit ? 2.6 : 1.2)};
  draw_box(painter, placement->box, CORNER_RADIUS, hy_color_mix(theme->background, color, tint),
           (HyStroke){0});
  draw_rules(painter, &node->caption, placement, hy_color_mix(theme->background, color, 0.55));
  draw_box(painter, placement->box, CORNER_RADIUS, 0, stroke);
  if (node->stop != NULL)
    draw_box(painter, hy_rect_grow(placement->box, -0.25), CORNER_RADIUS - 0.25, 0,
             (HyStroke){color, painter->line_width});
  draw_caption(painter, &node->caption, placement, theme->text, theme->text);
}

static void draw_arrow(const Painter *painter, const GArray *path, HyStroke stroke) {
  g_assert(path->len >= 2);
  g_autofree HyPoint *points = g_new0(HyPoint, path->len);
  for (guint i = 0; i < path->len; i++)
    points[i] = on_sheet(painter, g_array_index(path, HyPoint, i).x, g_array_index(path, HyPoint, i).y);
  HyPoint tip = points[path->len - 1], before = points[path->len - 2];
  double size = painter->diagram->em * sqrt(stroke.width / painter->line_width);
  double scale = size / MAX(hy_point_distance(tip, before), 1e-9);
  HyPoint back = {(before.x - tip.x) * scale, (before.y - tip.y) * scale};
  HyPoint base = {tip.x + ARROW_LENGTH * back.x, tip.y + ARROW_LENGTH * back.y};
  const HyPoint head[] = {tip,
                          {base.x - ARROW_WIDTH / 2 * back.y, base.y + ARROW_WIDTH / 2 * back.x},
                          {base.x + ARROW_WIDTH / 2 * back.y, base.y - ARROW_WIDTH / 2 * back.x}};
  points[path->len - 1] = hy_point_between(before, tip, 0.2);
  hy_display_list_add_line(painter->list, points, path->len, stroke);
  hy_display_list_add_polygon(painter->list, head, G_N_ELEMENTS(head), stroke.color);
}

/* `light` is from 0 to 1. */
static void draw_edge(const Painter *painter, guint index, double light) {
  const HyAutomatonEdge *edge = &g_array_index(painter->diagram->automaton->edges, HyAutomatonEdge, index);
  const HyPlacement *placement = &g_array_index(painter->diagram->arrangement->edges, HyPlacement, index);
  const HyTheme *theme = &painter->theme;
  gboolean is_zeno = edge->kind == HY_EDGE_ZENO;
  HyColor color = is_zeno ? theme->zeno : theme->jump;
  if (light > 0)
    draw_box(painter, hy_rect_grow(placement->box, -0.12), CORNER_RADIUS / 2,
             hy_color_mix(theme->background, color, 0.2 * light), (HyStroke){0});
  draw_arrow(painter, placement->path,
             (HyStroke){hy_color_mix(theme->dim_text, color, light), painter->line_width * (1 + 1.6 * light),
                        is_zeno ? HY_LINE_DASHED : HY_LINE_SOLID});
  draw_caption(painter, &edge->caption, placement, color, theme->text);
}

/* Fills in how brightly each edge is lit, and returns the node of the playhead, or -1. */
static int find_lit(const HyAutomaton *automaton, HyArc *arc, HyInstant playhead, double *lights) {
  if (!playhead.shown || arc == NULL || arc->n_rows == 0)
    return -1;
  gsize row = hy_arc_locate(arc, playhead.t, playhead.j).row;
  gsize n_done = (gsize)(hy_arc_j(arc, row) - hy_arc_j(arc, 0));
  g_autoptr(HyTimeline) timeline = hy_timeline_new(arc);
  double now = hy_timeline_seconds(timeline, (HyHybridTime){playhead.t, hy_arc_j(arc, row)});
  for (gsize jump = n_done; jump-- > 0 && n_done - jump <= MAX_LIT_JUMPS;) {
    gsize after = arc->jump_rows[jump] + 1;
    double age =
        now - hy_timeline_seconds(timeline, (HyHybridTime){hy_arc_t(arc, after), hy_arc_j(arc, after)});
    int edge = hy_automaton_edge_at(automaton, arc, jump);
    if (age >= LIT_SECONDS)
      break;
    if (edge >= 0)
      lights[edge] = MAX(lights[edge], MIN(1, 2 * (1 - age / LIT_SECONDS)));
  }
  int node = hy_automaton_node_at(automaton, arc, row);
  for (guint i = 0; row + 1 == arc->n_rows && i < automaton->edges->len; i++) {
    const HyAutomatonEdge *edge = &g_array_index(automaton->edges, HyAutomatonEdge, i);
    const char *stop = g_array_index(automaton->nodes, HyAutomatonNode, edge->to).stop;
    if ((int)edge->from == node && stop != NULL && g_strcmp0(stop, arc->stop_label) == 0) {
      lights[i] = 1;
      return (int)edge->to;
    }
  }
  return node;
}

/* Centred, in type that is small enough for the sheet's width. */
static void draw_across(const Painter *painter, double y, const char *text, HyTextStyle style) {
  const HyFigure *sheet = &painter->diagram->sheet;
  g_autoptr(HyTypesetter) typesetter = hy_typesetter_new();
  double width = hy_text_measure(hy_typesetter_metrics(typesetter), font_of(sheet), text, style).width;
  style.size *= MIN(MAX(sheet->width - 2 * MARGIN * font_size_of(sheet), 1) / width, 1);
  hy_display_list_add_text(painter->list, (HyPoint){sheet->width / 2, y}, text, style);
}

static void draw_margins(const Painter *painter) {
  const HyFigure *sheet = &painter->diagram->sheet;
  double size = font_size_of(sheet);
  if (has_title(sheet))
    draw_across(painter, MARGIN * size, sheet->title,
                (HyTextStyle){painter->theme.text, TITLE_SIZE * size, 0.5, 0, .bold = TRUE});
  if (painter->diagram->automaton->note == NULL)
    return;
  g_autofree char *note = hy_label_escape(painter->diagram->automaton->note);
  draw_across(painter, sheet->height - MARGIN * size, note,
              (HyTextStyle){painter->theme.dim_text, size, 0.5, 1});
}

HyDisplayList *hy_diagram_draw(const HyDiagram *diagram, HyArc *arc) {
  const HyAutomaton *automaton = diagram->automaton;
  const HyFigure *sheet = &diagram->sheet;
  HyColor background = hy_theme_get(sheet->theme)->background;
  Painter painter = {diagram, hy_display_list_new(sheet->width, sheet->height, sheet->scale, background),
                     hy_figure_theme(sheet),
                     LINE_WIDTH * diagram->em * (sheet->line_scale > 0 ? sqrt(sheet->line_scale) : 1)};
  hy_display_list_set_font(painter.list, font_of(sheet));
  g_autofree double *lights = g_new0(double, automaton->edges->len + 1);
  int lit_node = find_lit(automaton, arc, sheet->playhead, lights);
  for (guint i = 0; i < automaton->edges->len; i++)
    draw_edge(&painter, i, lights[i]);
  draw_arrow(&painter, diagram->arrangement->entry.path,
             (HyStroke){painter.theme.dim_text, painter.line_width});
  for (guint i = 0; i < automaton->nodes->len; i++)
    draw_node(&painter, i, (int)i == lit_node);
  draw_margins(&painter);
  return painter.list;
}

static gboolean is_at(const HyPlacement *placement, HyPoint point) {
  for (guint i = 1; placement->path != NULL && i < placement->path->len; i++) {
    const HyPoint *end = &g_array_index(placement->path, HyPoint, i);
    HyPoint nearest = hy_point_between(end[-1], *end, hy_segment_nearest(end[-1], *end, point));
    if (hy_point_distance(nearest, point) <= PICK_DISTANCE)
      return TRUE;
  }
  return hy_rect_contains(placement->box, point);
}

const HyCaption *hy_diagram_pick(const HyDiagram *diagram, HyPoint point) {
  const HyArrangement *arrangement = diagram->arrangement;
  point = (HyPoint){(point.x - diagram->origin.x) / diagram->em, (point.y - diagram->origin.y) / diagram->em};
  for (guint i = 0; i < arrangement->nodes->len; i++)
    if (is_at(&g_array_index(arrangement->nodes, HyPlacement, i), point))
      return &g_array_index(diagram->automaton->nodes, HyAutomatonNode, i).caption;
  for (guint i = 0; i < arrangement->edges->len; i++)
    if (is_at(&g_array_index(arrangement->edges, HyPlacement, i), point))
      return &g_array_index(diagram->automaton->edges, HyAutomatonEdge, i).caption;
  return NULL;
}
