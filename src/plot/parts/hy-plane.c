/* The sets are found by halving boxes until the model's bounds decide them. The pixels that stay undecided
 * are the edges of thick sets and the whole of thin ones, and are joined into lines. */
#include "hy-plane.h"

#include <glib/gi18n-lib.h>

#include "hy-legend.h"
#include "hy-mask.h"

enum {
  FLOW_SET,
  JUMP_SET,
  BOTH_SETS,
  N_FILLS
};

/* In pixels: the side of the first boxes. */
#define FIRST_SIDE 64
/* Bounds that decide nothing would be asked for every pixel; past this many boxes, halving stops. */
#define MOST_BOXES 40000
/* In font sizes: the distance between arrows. */
#define ARROW_SPACING 2.7

typedef struct {
  int x, y;
  HyMembership sets[2];
} Box;

typedef struct {
  const HySheet *sheet;
  const HyFrame *frame;
  HyMask *fills[N_FILLS];
} Survey;

static gboolean has_plane(const HySheet *sheet) {
  return sheet->figure->kind == HY_PLOT_PHASE && sheet->columns->len == 2;
}

static HyStroke edge_stroke(const HySheet *sheet, guint set) {
  const HyTheme *theme = sheet->theme;
  HyColor color = set == FLOW_SET ? theme->flow : set == JUMP_SET ? theme->jump : theme->zeno;
  return (HyStroke){hy_color_mix(color, theme->background, 0.45),
                    (set == JUMP_SET ? 2 : 1.6) * sheet->weight};
}

static HyColor fill_color(const HyTheme *theme, guint set) {
  return set == FLOW_SET ? theme->flow_set : set == JUMP_SET ? theme->jump_set : theme->both_sets;
}

void hy_plane_fill_legend(HySheet *sheet) {
  if (!has_plane(sheet) || !sheet->figure->plane.enclose)
    return;
  /* Translators: keep the dollar signs, which set a letter in italics. */
  const char *names[] = {_("Flow set $C$"), _("Jump set $D$"), "$C$ ∩ $D$"};
  for (guint set = 0; set < N_FILLS; set++)
    hy_legend_add(sheet, (HyLegendEntry){g_strdup(names[set]), (HyStroke){edge_stroke(sheet, set).color, 1},
                                         fill_color(sheet->theme, set)});
}

static void decide(const Survey *survey, Box *box, int side) {
  const HyScale *scales = survey->frame->scales;
  HyRect area = survey->frame->panel.area;
  HyRange x = {hy_scale_value(&scales[0], box->x / area.width),
               hy_scale_value(&scales[0], (box->x + side) / area.width)};
  HyRange y = {hy_scale_value(&scales[1], 1 - (box->y + side) / area.height),
               hy_scale_value(&scales[1], 1 - box->y / area.height)};
  HyMembership sets[2] = {box->sets[0], box->sets[1]};
  const HyPhasePlane *plane = &survey->sheet->figure->plane;
  plane->enclose(x, y, sets, plane->data);
  for (guint set = 0; set < 2; set++)
    box->sets[set] = box->sets[set] == HY_SET_UNDECIDED ? sets[set] : box->sets[set];
}

static void fill_box(const Survey *survey, const Box *box, int side, HyMembership least) {
  gboolean flows = box->sets[FLOW_SET] >= least, jumps = box->sets[JUMP_SET] >= least;
  double x = survey->frame->panel.area.x + box->x, y = survey->frame->panel.area.y + box->y;
  if (flows || jumps)
    hy_mask_fill(survey->fills[flows && jumps ? BOTH_SETS
                               : flows        ? FLOW_SET
                                              : JUMP_SET],
                 x, y, x + side, y + side);
}

/* Fills in what is decided among the parts of a box, and adds the rest to `open`. */
static void divide(const Survey *survey, const Box *box, HyRect extent, int side, GArray *open) {
  HyRect area = survey->frame->panel.area;
  for (int y = box->y; y < MIN(box->y + extent.height, area.height); y += side) {
    for (int x = box->x; x < MIN(box->x + extent.width, area.width); x += side) {
      Box part = {x, y, {box->sets[0], box->sets[1]}};
      decide(survey, &part, side);
      if (part.sets[0] == HY_SET_UNDECIDED || part.sets[1] == HY_SET_UNDECIDED)
        g_array_append_val(open, part);
      else
        fill_box(survey, &part, side, HY_SET_INSIDE);
    }
  }
}

/* Returns the boxes that stay undecided, whose side is then `side`. */
static GArray *survey_sets(const Survey *survey, int *side) {
  GArray *open = g_array_new(FALSE, FALSE, sizeof(Box));
  divide(survey, &(Box){0, 0, {HY_SET_UNDECIDED, HY_SET_UNDECIDED}}, survey->frame->panel.area, FIRST_SIDE,
         open);
  for (*side = FIRST_SIDE; *side > 1 && 4 * open->len <= MOST_BOXES; *side /= 2) {
    g_autoptr(GArray) larger = open;
    open = g_array_new(FALSE, FALSE, sizeof(Box));
    for (guint i = 0; i < larger->len; i++)
      divide(survey, &g_array_index(larger, Box, i), (HyRect){0, 0, *side, *side}, *side / 2, open);
  }
  return open;
}

/* The undecided boxes of one set, with a border of empty ones. */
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

static void draw_edges(const Survey *survey, const GArray *open, int side, guint set) {
  HyRect area = survey->frame->panel.area;
  Grid grid = {.columns = (int)area.width / side + 3};
  grid.cells = g_malloc0((gsize)grid.columns * ((int)area.height / side + 3) * sizeof *grid.cells);
  g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(int));
  for (guint i = 0; i < open->len; i++) {
    const Box *box = &g_array_index(open, Box, i);
    int cell = (box->y / side + 1) * grid.columns + box->x / side + 1;
    if (box->sets[set] == HY_SET_UNDECIDED) {
      grid.cells[cell] = WAITING;
      g_array_append_val(cells, cell);
    }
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
    hy_display_list_add_line(survey->sheet->list, points, count, edge_stroke(survey->sheet, set));
  }
  g_free(grid.cells);
}

static void draw_sets(const HySheet *sheet, const HyFrame *frame) {
  Survey survey = {sheet, frame};
  for (guint set = 0; set < N_FILLS; set++)
    survey.fills[set] = hy_mask_new(frame->panel.area, 1);
  int side;
  g_autoptr(GArray) open = survey_sets(&survey, &side);
  /* Boxes that are still coarse are no lines, but regions that may be in the set. */
  gboolean are_lines = side <= 2;
  for (guint i = 0; i < open->len; i++)
    fill_box(&survey, &g_array_index(open, Box, i), side, are_lines ? HY_SET_INSIDE : HY_SET_UNDECIDED);
  for (guint set = 0; set < N_FILLS; set++) {
    hy_mask_flush(survey.fills[set], sheet->list, fill_color(sheet->theme, set));
    hy_mask_free(survey.fills[set]);
  }
  for (guint set = 0; set < 2 && are_lines; set++)
    draw_edges(&survey, open, side, set);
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

gboolean hy_plane_draw(const HySheet *sheet, const HyFrame *frame) {
  const HyPhasePlane *plane = &sheet->figure->plane;
  if (!has_plane(sheet) || (!plane->enclose && !plane->flow))
    return FALSE;
  if (plane->enclose)
    draw_sets(sheet, frame);
  if (plane->flow)
    draw_field(sheet, frame);
  return TRUE;
}
