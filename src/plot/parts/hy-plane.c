#include "plot/parts/hy-plane.h"

#include <glib/gi18n-lib.h>

#include "plot/parts/hy-color-key.h"
#include "plot/parts/hy-contours.h"
#include "plot/parts/hy-doubt.h"
#include "plot/parts/hy-legend.h"
#include "plot/parts/hy-patterns.h"
#include "plot/parts/hy-styles.h"
#include "plot/parts/hy-survey.h"

/* In font sizes: the distance between arrows. */
#define ARROW_SPACING 2.7

static gboolean has_plane(const HySheet *sheet) {
  return sheet->figure->kind == HY_PLOT_PHASE && sheet->columns->len == 2;
}

static HyStroke edge_stroke(const HySheet *sheet, guint set) {
  const HyTheme *theme = sheet->theme;
  HyColor color = set == HY_FLOW_SET ? theme->flow : set == HY_JUMP_SET ? theme->jump : theme->zeno;
  /* In grey, the edge of D must stand out from that of C where they meet. */
  double paling = !theme->is_grey ? 0.45 : set == HY_FLOW_SET ? 0.72 : 0.2;
  return (HyStroke){hy_color_mix(color, theme->background, paling),
                    (set == HY_JUMP_SET ? 2 : 1.6) * sheet->weight};
}

static HyColor fill_color(const HyTheme *theme, guint set) {
  return set == HY_FLOW_SET ? theme->flow_set : set == HY_JUMP_SET ? theme->jump_set : theme->both_sets;
}

static gboolean is_hatched(const HyTheme *theme, guint set) {
  return theme->is_grey && set != HY_FLOW_SET;
}

typedef struct {
  HyStroke stroke;
  HyColor fill; /* or 0 */
} LayerLook;

/* Sets let what is beneath them show. Without colour, their edges tell them apart. */
static LayerLook layer_look(const HySheet *sheet, guint layer) {
  static const HyLineStyle lines[] = {HY_LINE_SOLID, HY_LINE_DOTTED, HY_LINE_DASHED};
  static const guint hues[] = {2, 3, 7, 4, 5};
  const HyTheme *theme = sheet->theme;
  const HyPlaneLayer *layers = sheet->figure->plane.layers;
  guint place = 0;
  for (guint i = 0; i < layer; i++)
    place += layers[i].kind == layers[layer].kind;
  HyLineStyle line = theme->is_grey ? lines[place % G_N_ELEMENTS(lines)] : HY_LINE_SOLID;
  if (layers[layer].kind == HY_LAYER_BORDERS)
    return (LayerLook){{theme->dim_text, 1.6 * sheet->weight, HY_LINE_DOTTED}};
  if (layers[layer].kind == HY_LAYER_LEVELS) {
    HyColor color = place == 0 || theme->is_grey ? hy_color_mix(theme->dim_text, theme->background, 0.35)
                                                 : theme->palette[hues[(place - 1) % G_N_ELEMENTS(hues)]];
    return (LayerLook){{color, 0.9 * sheet->weight, line}};
  }
  gboolean grows = layers[layer].kind == HY_LAYER_GROWTH;
  HyColor color = theme->is_grey ? theme->dim_text
                  : !grows       ? theme->palette[hues[place % G_N_ELEMENTS(hues)]]
                  : place == 0   ? theme->highlight
                                 : theme->zeno;
  return (LayerLook){{color, (grows ? 1.8 : 1.3) * sheet->weight, line},
                     hy_color_fade(color, (grows ? 0.34 : 0.22) * (theme->is_grey ? 0.7 : 1))};
}

void hy_plane_choose_colors(HySheet *sheet) {
  const HyPhasePlane *plane = &sheet->figure->plane;
  if (has_plane(sheet) && plane->n_layers > 0 && plane->layers[0].kind == HY_LAYER_HEAT)
    hy_color_key_choose_for_heat(sheet, plane->layers);
}

void hy_plane_fill_legend(HySheet *sheet) {
  const HyPhasePlane *plane = &sheet->figure->plane;
  if (!has_plane(sheet))
    return;
  /* Translators: keep the dollar signs, which set a letter in italics. */
  const char *names[] = {_("Flow set $C$"), _("Jump set $D$"), "$C$ ∩ $D$"};
  for (guint set = 0; plane->enclose && set < (sheet->heat.has_bar ? HY_BOTH_SETS : HY_N_FILLS); set++)
    hy_legend_add(sheet,
                  (HyLegendEntry){g_strdup(names[set]),
                                  (HyStroke){edge_stroke(sheet, set).color, sheet->heat.has_bar ? 2 : 1},
                                  sheet->heat.has_bar ? 0 : fill_color(sheet->theme, set),
                                  .is_hatched = is_hatched(sheet->theme, set), .set = set + 1});
  for (guint i = sheet->heat.has_bar; i < plane->n_layers; i++) {
    LayerLook look = layer_look(sheet, i);
    hy_legend_add(sheet, (HyLegendEntry){g_strdup(plane->layers[i].label), look.stroke, look.fill});
  }
  if (plane->caption)
    hy_legend_add(sheet, (HyLegendEntry){g_strdup(plane->caption), .starts_row = TRUE});
  if (plane->enclose && plane->sets_change) {
    HyStroke stroke = hy_styles_make_curve(sheet, 0, 0).flow;
    stroke.color = hy_sheet_pale(sheet, sheet->key.field != 0 ? sheet->theme->text : stroke.color);
    const char *meaning =
        hy_doubt_start(sheet).shown ? _("Pale: not true, or other sets apply") : _("Pale: other sets apply");
    hy_legend_add(sheet, (HyLegendEntry){g_strdup(meaning), stroke});
  }
}

/* The squares on the edges of one set, with a border of empty ones. */
typedef struct {
  enum {
    EMPTY,
    WAITING,
    VISITED
  } __attribute__((packed)) * cells;
  int columns;
} Grid;

static int find_neighbour(const Grid *grid, int cell, int state) {
  int w = grid->columns;
  const int offsets[] = {1, w, -1, -w, w + 1, w - 1, -w + 1, -w - 1};
  for (guint i = 0; i < G_N_ELEMENTS(offsets); i++) {
    if ((int)grid->cells[cell + offsets[i]] == state)
      return cell + offsets[i];
  }
  return -1;
}

/* Walks from box to neighbouring box, starting at any earlier walk beside it, so that no gap shows. */
static void walk_edge(const Grid *grid, int cell, GArray *line) {
  g_array_set_size(line, 0);
  int earlier = find_neighbour(grid, cell, VISITED);
  for (int at = earlier >= 0 ? earlier : cell; at >= 0;
       at = at == earlier ? cell : find_neighbour(grid, at, WAITING)) {
    int row = at / grid->columns;
    HyPoint middle = {at % grid->columns - 0.5, row - 0.5};
    g_array_append_val(line, middle);
    grid->cells[at] = VISITED;
  }
}

/* Takes the stairs out of a walk. */
static void smooth(HyPoint *points, guint count) {
  for (guint pass = 0; pass < 4 && count > 2; pass++) {
    HyPoint before = points[0];
    for (guint i = 1; i + 1 < count; i++) {
      HyPoint here = points[i];
      points[i] = hy_point_between(here, hy_point_between(before, points[i + 1], 0.5), 0.6);
      before = here;
    }
  }
}

static void draw_edges(const HySheet *sheet, HyRect area, const HySurvey *survey, guint set,
                       HyStroke stroke) {
  int side = survey->side;
  Grid grid = {.columns = (int)area.width / side + 3};
  grid.cells = g_malloc0((gsize)grid.columns * ((int)area.height / side + 3) * sizeof *grid.cells);
  g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(int));
  for (guint i = 0; i < survey->edges[set]->len; i++) {
    HyCorner corner = g_array_index(survey->edges[set], HyCorner, i);
    int cell = (corner.y / side + 1) * grid.columns + corner.x / side + 1;
    grid.cells[cell] = WAITING;
    g_array_append_val(cells, cell);
  }
  g_autoptr(GArray) line = g_array_new(FALSE, FALSE, sizeof(HyPoint));
  for (guint i = 0; i < cells->len; i++) {
    if (grid.cells[g_array_index(cells, int, i)] != WAITING)
      continue;
    walk_edge(&grid, g_array_index(cells, int, i), line);
    HyPoint *points = (HyPoint *)line->data;
    smooth(points, line->len);
    gsize count = hy_polyline_simplify(points, line->len, 0.4);
    for (gsize k = 0; k < count; k++)
      points[k] = (HyPoint){area.x + side * points[k].x, area.y + side * points[k].y};
    hy_display_list_add_line(sheet->list, points, count, stroke);
  }
  g_free(grid.cells);
}

/* The legend names only the sets that are in sight. */
static void unlist_empty_sets(const HySheet *sheet, const HySurvey *survey, HyRect area) {
  for (guint i = sheet->legend->len; i-- > 0 && !survey->unknown;) {
    guint set = g_array_index(sheet->legend, HyLegendEntry, i).set - 1;
    if (set < HY_N_FILLS && !hy_mask_has_any(survey->fills[set], area) &&
        !hy_mask_has_any(survey->fills[HY_BOTH_SETS], area) &&
        (set == HY_BOTH_SETS || survey->edges[set]->len == 0))
      g_array_remove_index(sheet->legend, i);
  }
}

/* Returns whether all of the plane was decided. */
static gboolean draw_sets(const HySheet *sheet, HyFrame *frame) {
  g_auto(HySurvey) survey;
  hy_survey_init(&survey, sheet, frame, &sheet->figure->plane);
  unlist_empty_sets(sheet, &survey, frame->panel.area);
  for (guint set = 0; set < HY_N_FILLS && !sheet->heat.has_bar; set++) {
    g_autoptr(HyMask) hatched = is_hatched(sheet->theme, set) ? hy_mask_copy(survey.fills[set]) : NULL;
    hy_mask_flush(survey.fills[set], sheet->list, fill_color(sheet->theme, set));
    if (hatched)
      hy_hatch(sheet, hatched);
  }
  for (guint set = 0; set < 2; set++)
    draw_edges(sheet, frame->panel.area, &survey, set, edge_stroke(sheet, set));
  if (survey.unknown)
    hy_mask_flush(survey.unknown, sheet->list,
                  sheet->theme->is_grey ? hy_color_fade(sheet->theme->text, 0.35) : sheet->theme->undefined);
  if (sheet->figure->plane.sets_change)
    frame->barred = g_steal_pointer(&survey.barred);
  return !survey.unknown;
}

/* A layer's set, in the place of C. */
typedef struct {
  const HyPhasePlane *plane;
  const HyFrame *frame;
  guint layer;
} LayerSet;

static void enclose_layer(HyRange x, HyRange y, HyMembership sets[2], gpointer data) {
  const LayerSet *set = data;
  const HyScale *scale = &set->frame->scales[0];
  double width =
      (hy_scale_share(scale, x.high) - hy_scale_share(scale, x.low)) * set->frame->panel.area.width;
  sets[HY_FLOW_SET] = set->plane->enclose_layer(set->layer, x, y, fabs(width) < 0.9, set->plane->data);
  sets[HY_JUMP_SET] = HY_SET_OUTSIDE;
}

static HyPlanePoint sample_layer(HyPoint point, gpointer data) {
  const LayerSet *set = data;
  const HyPhasePlane *plane = set->plane;
  gboolean is_in_sets = plane->layers[set->layer].kind == HY_LAYER_GROWTH;
  return (HyPlanePoint){{plane->evaluate(set->layer, point, plane->data) == 1},
                        is_in_sets ? plane->sample(point, plane->data).region : 0};
}

/* Returns whether all of it was decided. In a hurry, what was not is left out. */
static gboolean draw_layer_set(const HySheet *sheet, const HyFrame *frame, guint layer) {
  const HyPhasePlane *plane = &sheet->figure->plane;
  LayerSet set = {plane, frame, layer};
  /* The layers share a frame's time. */
  guint cost = plane->layers[layer].cost * (sheet->figure->is_hurried ? plane->n_layers : 1);
  g_auto(HySurvey) survey;
  hy_survey_init(&survey, sheet, frame,
                 &(HyPhasePlane){enclose_layer, sample_layer, .data = &set, .cost = cost});
  LayerLook look = layer_look(sheet, layer);
  hy_mask_flush(survey.fills[HY_FLOW_SET], sheet->list, look.fill);
  draw_edges(sheet, frame->panel.area, &survey, HY_FLOW_SET, look.stroke);
  if (!survey.unknown || sheet->figure->is_hurried)
    return TRUE;
  hy_mask_flush(survey.unknown, sheet->list, sheet->theme->undefined);
  return FALSE;
}

static void explain_grey(const HySheet *sheet, HyRect area) {
  HyRect plate = {area.x, area.y + area.height - 1.6 * sheet->em, area.width, 1.6 * sheet->em};
  hy_display_list_add_rect(sheet->list, plate, hy_color_fade(sheet->theme->background, 0.88));
  hy_sheet_add_fitted_text(sheet, hy_rect_center(plate),
                           sheet->figure->is_hurried ? _("Grey: not shaded yet")
                                                     : _("Grey: the sets are too intricate to shade here"),
                           hy_sheet_label_style(sheet, 0.5, 0.5), area.width - sheet->em);
}

/* The direction of the flow at a point of the panel, as a unit vector on screen. */
static gboolean find_direction(const HySheet *sheet, const HyFrame *frame, const double shares[3],
                               HyPoint *direction) {
  const HyPhasePlane *plane = &sheet->figure->plane;
  const HyScale *scales = frame->scales;
  HyPoint point = {hy_scale_value(&scales[0], shares[0]), hy_scale_value(&scales[1], shares[1])}, slope;
  if (!plane->flow(point, &slope, plane->data))
    return FALSE;
  double dx = slope.x * scales[0].factor / (scales[0].log ? G_LN10 * point.x : 1) * frame->panel.edges[0].x;
  double dy = slope.y * scales[1].factor / (scales[1].log ? G_LN10 * point.y : 1) * frame->panel.edges[1].y;
  double length = hypot(dx, dy);
  *direction = (HyPoint){dx / length, dy / length};
  return length > 0 && isfinite(length);
}

static gboolean is_near_label(const GArray *labels, HyPoint pixel, double reach) {
  for (guint i = 0; i < labels->len; i++)
    if (hy_rect_contains(hy_rect_grow(g_array_index(labels, HyRect, i), reach), pixel))
      return TRUE;
  return FALSE;
}

static void draw_field(const HySheet *sheet, const HyFrame *frame, const GArray *labels) {
  double spacing = MAX(ARROW_SPACING * sheet->em, 16), half = 0.24 * spacing, barb = 0.11 * spacing;
  int columns = (int)(frame->panel.area.width / spacing), rows = (int)(frame->panel.area.height / spacing);
  HyStroke stroke = {sheet->heat.has_bar ? hy_color_fade(sheet->theme->text, 0.4) : sheet->theme->field,
                     MAX(0.9 * sheet->weight, 0.6)};
  for (int row = 0; row < rows; row++) {
    for (int column = 0; column < columns; column++) {
      const double shares[3] = {(column + 0.5) / columns, (row + 0.5) / rows};
      HyPoint along, middle = hy_panel_project(&frame->panel, shares);
      if (is_near_label(labels, middle, half) || !find_direction(sheet, frame, shares, &along))
        continue;
      HyPoint tip = {middle.x + half * along.x, middle.y + half * along.y};
      HyPoint neck = {tip.x - barb * along.x, tip.y - barb * along.y};
      HyPoint side = {0.6 * barb * along.y, -0.6 * barb * along.x};
      const HyPoint arrow[] = {hy_point_between(tip, middle, 2),   tip, {NAN, NAN},
                               {neck.x + side.x, neck.y + side.y}, tip, {neck.x - side.x, neck.y - side.y}};
      hy_display_list_add_line(sheet->list, arrow, G_N_ELEMENTS(arrow), stroke);
    }
  }
}

gboolean hy_plane_draw(HySheet *sheet, HyFrame *frame) {
  const HyPhasePlane *plane = &sheet->figure->plane;
  if (!has_plane(sheet) || (!plane->enclose && !plane->flow && plane->n_layers == 0))
    return FALSE;
  if (sheet->heat.has_bar)
    hy_contours_draw_heat(sheet, frame, 0);
  gboolean is_decided = !plane->enclose || draw_sets(sheet, frame);
  g_autoptr(GArray) labels = g_array_new(FALSE, FALSE, sizeof(HyRect));
  for (guint i = sheet->heat.has_bar; i < plane->n_layers; i++) {
    LayerLook look = layer_look(sheet, i);
    if (look.fill)
      is_decided &= draw_layer_set(sheet, frame, i);
    else
      hy_contours_draw(sheet, frame, i, look.stroke, labels);
  }
  if (plane->flow)
    draw_field(sheet, frame, labels);
  if (!is_decided)
    explain_grey(sheet, frame->panel.area);
  return TRUE;
}
