#include "plot/parts/hy-plane.h"

#include <glib/gi18n-lib.h>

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

void hy_plane_fill_legend(HySheet *sheet) {
  const HyPhasePlane *plane = &sheet->figure->plane;
  if (!has_plane(sheet))
    return;
  /* Translators: keep the dollar signs, which set a letter in italics. */
  const char *names[] = {_("Flow set $C$"), _("Jump set $D$"), "$C$ ∩ $D$"};
  for (guint set = 0; plane->enclose && set < HY_N_FILLS; set++)
    hy_legend_add(sheet, (HyLegendEntry){g_strdup(names[set]), (HyStroke){edge_stroke(sheet, set).color, 1},
                                         fill_color(sheet->theme, set),
                                         .is_hatched = is_hatched(sheet->theme, set)});
  if (plane->caption)
    hy_legend_add(sheet, (HyLegendEntry){g_strdup(plane->caption), .starts_row = TRUE});
  if (plane->enclose && plane->sets_change) {
    HyStroke stroke = hy_styles_make_curve(sheet, 0, 0).flow;
    stroke.color = hy_sheet_pale(sheet, sheet->key.field != 0 ? sheet->theme->text : stroke.color);
    const char *meaning = sheet->figure->true_until.shown ? _("Pale: not true, or other sets apply")
                                                          : _("Pale: other sets apply");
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

static void draw_edges(const HySheet *sheet, HyRect area, const HySurvey *survey, guint set) {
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
    hy_display_list_add_line(sheet->list, points, count, edge_stroke(sheet, set));
  }
  g_free(grid.cells);
}

/* Returns whether all of the plane was decided. */
static gboolean draw_sets(const HySheet *sheet, HyFrame *frame) {
  g_auto(HySurvey) survey;
  hy_survey_init(&survey, sheet, frame);
  for (guint set = 0; set < HY_N_FILLS; set++) {
    g_autoptr(HyMask) hatched = is_hatched(sheet->theme, set) ? hy_mask_copy(survey.fills[set]) : NULL;
    hy_mask_flush(survey.fills[set], sheet->list, fill_color(sheet->theme, set));
    if (hatched)
      hy_hatch(sheet, hatched);
  }
  for (guint set = 0; set < 2; set++)
    draw_edges(sheet, frame->panel.area, &survey, set);
  if (survey.unknown)
    hy_mask_flush(survey.unknown, sheet->list,
                  sheet->theme->is_grey ? hy_color_fade(sheet->theme->text, 0.35) : sheet->theme->undefined);
  if (sheet->figure->plane.sets_change)
    frame->barred = g_steal_pointer(&survey.barred);
  return !survey.unknown;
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

static void draw_field(const HySheet *sheet, const HyFrame *frame) {
  double spacing = MAX(ARROW_SPACING * sheet->em, 16), half = 0.24 * spacing, barb = 0.11 * spacing;
  int columns = (int)(frame->panel.area.width / spacing), rows = (int)(frame->panel.area.height / spacing);
  HyStroke stroke = {sheet->theme->field, MAX(0.9 * sheet->weight, 0.6)};
  for (int row = 0; row < rows; row++) {
    for (int column = 0; column < columns; column++) {
      const double shares[3] = {(column + 0.5) / columns, (row + 0.5) / rows};
      HyPoint along, middle = hy_panel_project(&frame->panel, shares);
      if (!find_direction(sheet, frame, shares, &along))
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

gboolean hy_plane_draw(const HySheet *sheet, HyFrame *frame) {
  const HyPhasePlane *plane = &sheet->figure->plane;
  if (!has_plane(sheet) || (!plane->enclose && !plane->flow))
    return FALSE;
  gboolean is_decided = !plane->enclose || draw_sets(sheet, frame);
  if (plane->flow)
    draw_field(sheet, frame);
  if (!is_decided)
    explain_grey(sheet, frame->panel.area);
  return TRUE;
}
