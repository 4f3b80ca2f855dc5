/* Level sets are found by marching squares: a side of a cell whose ends lie on both sides of the level is
 * crossed, and the crossings of each cell are joined. Each crossing is found by bisection, which also tells a
 * true one from a step or a pole, where the function changes sides without taking the value. */
#include "plot/parts/hy-contours.h"

#include "plot/parts/hy-color-key.h"

/* Operations for one grid. */
#define HURRIED_WORK 2e6
#define FULL_WORK 2e9
#define USUAL_LEVELS 8

typedef struct {
  const HySheet *sheet;
  const HyFrame *frame;
  guint layer;
  int columns, rows; /* of points, from the top left */
  double inset;      /* of the outer ones, in cells */
  double *values;
} Grid;

static HyPoint to_pixel(const Grid *grid, HyPoint place) {
  HyRect area = grid->frame->panel.area;
  return (HyPoint){area.x + area.width * (place.x + grid->inset) / (grid->columns - 1 + 2 * grid->inset),
                   area.y + area.height * (place.y + grid->inset) / (grid->rows - 1 + 2 * grid->inset)};
}

static double evaluate(const Grid *grid, HyPoint place) {
  const HyPhasePlane *plane = &grid->sheet->figure->plane;
  HyRect area = grid->frame->panel.area;
  HyPoint pixel = to_pixel(grid, place);
  HyPoint point = {hy_scale_value(&grid->frame->scales[0], (pixel.x - area.x) / area.width),
                   hy_scale_value(&grid->frame->scales[1], 1 - (pixel.y - area.y) / area.height)};
  return plane->evaluate(grid->layer, point, plane->data);
}

static HyPoint place_of(const Grid *grid, int point) {
  div_t place = div(point, grid->columns);
  return (HyPoint){place.rem, place.quot};
}

/* With cells of `side` pixels, or larger ones if those would be too much work. Free its values. */
static Grid sample(const HySheet *sheet, const HyFrame *frame, guint layer, double side, double inset) {
  const HyPhasePlane *plane = &sheet->figure->plane;
  HyRect area = frame->panel.area;
  double work = sheet->figure->is_hurried ? HURRIED_WORK : FULL_WORK;
  double affordable = sqrt(area.width * area.height * (plane->layers[layer].cost + 30) / work);
  sheet->plot->is_abridged |= sheet->figure->is_hurried && affordable > side;
  side = MAX(side, affordable);
  Grid grid = {sheet, frame, layer, (int)(area.width / side) + 2, (int)(area.height / side) + 2, inset};
  grid.values = g_new(double, (gsize)grid.columns *grid.rows);
  for (int row = 0; row < grid.rows; row++) {
    gboolean is_wanted = !hy_sheet_is_cancelled(sheet);
    for (int column = 0; column < grid.columns; column++)
      grid.values[row * grid.columns + column] = is_wanted ? evaluate(&grid, (HyPoint){column, row}) : NAN;
  }
  return grid;
}

static int compare_numbers(gconstpointer a, gconstpointer b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Round values that part the panel into about equal areas, however unevenly the function grows. */
static void choose_levels(const Grid *grid, GArray *levels) {
  g_autoptr(GArray) sorted = g_array_new(FALSE, FALSE, sizeof(double));
  int count = grid->columns * grid->rows, stride = count / 1500 + 1;
  for (int i = 0; i < count; i += stride + (i % 3 == 0))
    if (isfinite(grid->values[i]))
      g_array_append_val(sorted, grid->values[i]);
  g_array_sort(sorted, compare_numbers);
  const double *values = (const double *)sorted->data;
  for (guint i = 0; sorted->len > 0 && i < USUAL_LEVELS; i++) {
    double low = values[(sorted->len - 1) * i / USUAL_LEVELS];
    double high = values[(sorted->len - 1) * (i + 1) / USUAL_LEVELS];
    /* What rounding alone varies is level. */
    if (!(high - low > 1e-10 * fabs(high) && isfinite(high - low) && high - low > 1e-300))
      continue;
    double step = pow(10, floor(log10((high - low) / 2)));
    step *= high - low > 10 * step ? 5 : 1;
    double level = round((low / 2 + high / 2) / step) * step + 0.0;
    g_array_append_val(levels, level);
  }
}

typedef struct {
  HyPoint pixel; /* NaN at a step or a pole */
  int side;      /* twice the number of its first point, and one more if it runs down */
  int next[2];   /* crossings, or -1 */
  gboolean is_drawn;
} Crossing;

typedef struct {
  const Grid *grid;
  double level;
  gboolean wants_steps;
  GArray *crossings;
  int *by_side; /* one more than the number of its crossing, or 0 */
} Tracer;

static Crossing *crossing_at(const Tracer *tracer, int number) {
  return &g_array_index(tracer->crossings, Crossing, number);
}

static int find_crossing(Tracer *tracer, int side) {
  if (tracer->by_side[side])
    return tracer->by_side[side] - 1;
  const Grid *grid = tracer->grid;
  const int ends[] = {side / 2, side / 2 + (side % 2 ? grid->columns : 1)};
  HyPoint places[] = {place_of(grid, ends[0]), place_of(grid, ends[1])};
  double values[] = {grid->values[ends[0]], grid->values[ends[1]]}, change = fabs(values[1] - values[0]);
  for (guint i = grid->sheet->figure->is_hurried ? 3 : 8; i > 0; i--) {
    HyPoint middle = hy_point_between(places[0], places[1], 0.5);
    double value = evaluate(grid, middle);
    guint end = (value > tracer->level) != (values[0] > tracer->level);
    places[end] = middle;
    values[end] = value;
  }
  gboolean is_true = tracer->wants_steps || fabs(values[1] - values[0]) < 0.7 * change;
  double share = is_true ? (tracer->level - values[0]) / (values[1] - values[0]) : NAN;
  Crossing crossing = {to_pixel(grid, hy_point_between(places[0], places[1], share)), side, {-1, -1}};
  g_array_append_val(tracer->crossings, crossing);
  tracer->by_side[side] = (int)tracer->crossings->len;
  return tracer->by_side[side] - 1;
}

static void join(Tracer *tracer, int side, int other_side) {
  const int ends[] = {find_crossing(tracer, side), find_crossing(tracer, other_side)};
  if (isnan(crossing_at(tracer, ends[0])->pixel.x + crossing_at(tracer, ends[1])->pixel.x))
    return;
  for (guint i = 0; i < 2; i++) {
    int *next = crossing_at(tracer, ends[i])->next;
    next[next[0] >= 0] = ends[1 - i];
  }
}

static void march(Tracer *tracer, int point) {
  const Grid *grid = tracer->grid;
  const double *top = grid->values + point, *bottom = top + grid->columns, level = tracer->level;
  /* Clockwise, each side after its corner. */
  const gboolean above[] = {top[0] > level, top[1] > level, bottom[1] > level, bottom[0] > level};
  if ((above[0] + above[1] + above[2] + above[3]) % 4 == 0 ||
      !isfinite(top[0] + top[1] + bottom[0] + bottom[1]))
    return;
  const int sides[] = {2 * point, 2 * point + 3, 2 * (point + grid->columns), 2 * point + 1};
  int crossed[4] = {0}, count = 0;
  for (guint i = 0; i < 4; i++)
    if (above[i] != above[(i + 1) % 4])
      crossed[count++] = sides[i];
  /* At a saddle the middle says which corners are joined. */
  HyPoint corner = place_of(grid, point);
  int turn = count == 4 && (evaluate(grid, (HyPoint){corner.x + 0.5, corner.y + 0.5}) > level) != above[0];
  for (int i = 0; i < count; i += 2)
    join(tracer, crossed[i + turn], crossed[(i + turn + 1) % 4]);
}

static void follow(const Tracer *tracer, int start, GArray *line) {
  g_array_set_size(line, 0);
  for (int at = start; at >= 0;) {
    Crossing *crossing = crossing_at(tracer, at);
    const int *next = crossing->next;
    crossing->is_drawn = TRUE;
    g_array_append_val(line, crossing->pixel);
    at = next[0] >= 0 && !crossing_at(tracer, next[0])->is_drawn   ? next[0]
         : next[1] >= 0 && !crossing_at(tracer, next[1])->is_drawn ? next[1]
                                                                   : -1;
    if (at < 0 && line->len > 2 && (next[0] == start || next[1] == start))
      g_array_append_val(line, crossing_at(tracer, start)->pixel);
  }
}

static gboolean is_free(HyRect box, HyRect area, const GArray *labels) {
  for (guint i = 0; i < labels->len; i++)
    if (hy_rects_overlap(box, hy_rect_grow(g_array_index(labels, HyRect, i), 0.5 * box.height)))
      return FALSE;
  return hy_rect_holds(area, box);
}

/* Writes the level into a gap in the line, if there is room. Returns the gap, which may be empty. */
static HyRect label_line(const Grid *grid, const GArray *line, double level, HyColor color, GArray *labels) {
  const HySheet *sheet = grid->sheet;
  const HyPoint *points = (const HyPoint *)line->data;
  g_autofree char *text = hy_ticks_format(level, 10);
  HyTextStyle style = {hy_color_mix(color, sheet->theme->text, 0.65), 0.78 * sheet->em, 0.5, 0.5};
  double width = hy_sheet_measure(sheet, text, style) + 0.5 * style.size, height = 1.2 * style.size,
         length = 0;
  for (guint i = 1; i < line->len; i++)
    length += hy_point_distance(points[i - 1], points[i]);
  for (guint i = 0; i < 12 && length > 3 * width && labels->len < 100; i++) {
    HyPoint at = points[(guint)(line->len * fmod(0.3 + 0.382 * i, 1))];
    HyRect box = {at.x - width / 2, at.y - height / 2, width, height};
    if (is_free(box, grid->frame->panel.area, labels)) {
      g_array_append_val(labels, box);
      hy_display_list_add_text(sheet->list, at, text, style);
      return box;
    }
  }
  return (HyRect){NAN};
}

static void draw_line(const HySheet *sheet, GArray *line, HyRect gap, HyStroke stroke) {
  HyPoint *points = (HyPoint *)line->data;
  for (guint first = 0, end = 0; first < line->len; first = ++end) {
    while (end < line->len && !hy_rect_contains(gap, points[end]))
      end++;
    if (end > first + 1)
      hy_display_list_add_line(sheet->list, points + first,
                               hy_polyline_simplify(points + first, end - first, 0.1), stroke);
  }
}

static void draw_level(Tracer *tracer, HyStroke stroke, GArray *labels) {
  const Grid *grid = tracer->grid;
  const HySheet *sheet = grid->sheet;
  /* A function that is all ripples would have more crossings than points. */
  guint most = sheet->figure->is_hurried ? 2000 : G_MAXUINT;
  for (int row = 0; row + 1 < grid->rows && tracer->crossings->len < most && !hy_sheet_is_cancelled(sheet);
       row++)
    for (int column = 0; column + 1 < grid->columns; column++)
      march(tracer, row * grid->columns + column);
  sheet->plot->is_abridged |= tracer->crossings->len >= most;
  g_autoptr(GArray) line = g_array_new(FALSE, FALSE, sizeof(HyPoint));
  /* First the lines that have ends, then the loops. */
  for (guint pass = 0; pass < 2; pass++) {
    for (int i = 0; i < (int)tracer->crossings->len; i++) {
      const Crossing *crossing = crossing_at(tracer, i);
      tracer->by_side[crossing->side] = 0;
      if (crossing->is_drawn || crossing->next[0] < 0 || (pass == 0 && crossing->next[1] >= 0))
        continue;
      follow(tracer, i, line);
      gboolean is_labelled = !tracer->wants_steps && !sheet->figure->bare;
      draw_line(sheet, line,
                is_labelled ? label_line(grid, line, tracer->level, stroke.color, labels) : (HyRect){NAN},
                stroke);
    }
  }
  g_array_set_size(tracer->crossings, 0);
}

static HyRange range_of(const Grid *grid) {
  HyRange range = HY_RANGE_EMPTY;
  for (int i = 0; i < grid->columns * grid->rows; i++)
    hy_range_include(&range, grid->values[i]);
  return range;
}

void hy_contours_draw(const HySheet *sheet, const HyFrame *frame, guint layer, HyStroke stroke,
                      GArray *labels) {
  const HyPlaneLayer *source = &sheet->figure->plane.layers[layer];
  Grid grid = sample(sheet, frame, layer, 2.5, 0);
  g_autofree int *by_side = g_new0(int, 2 * (gsize)grid.columns * grid.rows);
  g_autoptr(GArray) crossings = g_array_new(FALSE, FALSE, sizeof(Crossing));
  g_autoptr(GArray) levels = g_array_new(FALSE, FALSE, sizeof(double));
  Tracer tracer = {&grid, 0, source->kind == HY_LAYER_BORDERS, crossings, by_side};
  HyRange range = range_of(&grid);
  for (int i = 0; tracer.wants_steps && range.low + i < range.high; i++)
    g_array_append_val(levels, (double){range.low + i + 0.5});
  g_array_append_vals(levels, source->levels, source->n_levels);
  if (!tracer.wants_steps && source->n_levels == 0)
    choose_levels(&grid, levels);
  for (guint i = 0; i < levels->len; i++) {
    tracer.level = g_array_index(levels, double, i);
    draw_level(&tracer, stroke, labels);
  }
  g_free(grid.values);
}

void hy_contours_draw_heat(HySheet *sheet, const HyFrame *frame, guint layer) {
  Grid grid = sample(sheet, frame, layer, 2, 0.5);
  HyRange range = range_of(&grid);
  gboolean is_whole = range.low < range.high;
  for (int i = 0; is_whole && i < grid.columns * grid.rows; i++)
    is_whole = !(fabs(grid.values[i] - round(grid.values[i])) > 0);
  sheet->heat.axis.range = hy_range_make_drawable(range, FALSE);
  sheet->heat.whole = is_whole;
  HyColor shades[96],
      *colors = hy_display_list_add_cells(sheet->list, frame->panel.area, grid.columns, grid.rows);
  for (guint i = 0; i < G_N_ELEMENTS(shades); i++)
    shades[i] = hy_color_key_shade(sheet, &sheet->heat, i, G_N_ELEMENTS(shades)).color;
  for (int i = 0; i < grid.columns * grid.rows; i++)
    if (isfinite(grid.values[i]))
      colors[i] = shades[hy_color_key_find_shade(&sheet->heat, grid.values[i], G_N_ELEMENTS(shades))];
  g_free(grid.values);
}
