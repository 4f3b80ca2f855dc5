/* The length of flow in each cell of a grid is a histogram of where the curve goes. A coarse one tells a
 * curve that fills an area from one that retraces a line, as a limit cycle does: only the first has cells
 * whose neighbours are all visited too. Its lines are then made so fine that paper shows between them. If the
 * finest would still merge, a fine histogram is drawn in shades, and lines are left only where the curve
 * passes rarely. */
#include "plot/parts/hy-density.h"

#include <stdlib.h>
#include <string.h>

#include "plot/parts/hy-ink.h"
#include "plot/parts/hy-rows.h"

/* Lines are thinned until they would cover this share of the area that they visit. */
#define COVER 0.4
/* In pixels, at the usual weight: the finest line, and one beside shades. */
#define FINEST_LINE 0.45
#define RARE_LINE 0.65
/* The finest lines merge where they would cover the area so many times. */
#define MERGED 0.9
/* A curve fills an area if that is this share of the panel. */
#define FILLED_SHARE 0.03
#define FEWEST_ROWS 64
#define MOST_CURVES 16
/* Fine lines go through every row: at most so many, and in a hurry. */
#define TRACED_ROWS 5000000
#define HURRIED_TRACED_ROWS 200000
/* In a hurry a curve of more rows than this is sampled, in runs: so many rows for the coarse histogram, and
 * so many for the fine one. */
#define HURRIED_ROWS 40000
#define HURRIED_COARSE_ROWS 2400
#define HURRIED_FINE_ROWS 24000
/* The fine sample needs this length of line in each square pixel. */
#define SAMPLED_LENGTH 0.45
#define RUN_ROWS 8
/* The fine histogram's cells, and how many times length is added to one: at most, and in a hurry. */
#define CELLS 6e5
#define HURRIED_CELLS 1.2e5
#define DROPS 2e7
#define HURRIED_DROPS 3e5
/* So few shades keep a vector file small. */
#define SHADES 7
#define PALEST_SHADE 0.28

typedef struct {
  const HyFrame *frame;
  const HyCurve *curve;
  double cell;       /* its side, in pixels */
  double step;       /* between drops along a segment, in pixels */
  int most_drops;    /* for one segment */
  int columns, rows; /* with a border of one cell */
  float *lengths;    /* in pixels */
  double total, phase;
  gsize n_in_sight; /* segments */
  gboolean is_of_jumps;
} Histogram;

static Histogram make_histogram(const HyFrame *frame, const HyCurve *curve, double cell, double step,
                                int most_drops) {
  int columns = (int)ceil(frame->panel.area.width / cell) + 2;
  int rows = (int)ceil(frame->panel.area.height / cell) + 2;
  return (Histogram){frame,      curve,   cell, step,
                     most_drops, columns, rows, g_new0(float, (gsize)columns *rows)};
}

static void add_segment(Histogram *histogram, const double from[3], const double to[3], double weight) {
  const HyPanel *panel = &histogram->frame->panel;
  HyRange part = {0, 1};
  for (guint i = 0; i < panel->n_axes; i++)
    hy_segment_clip(from[i], to[i], (HyRange){0, 1}, &part);
  HyPoint a = hy_panel_project(panel, from), b = hy_panel_project(panel, to);
  double length = hy_point_distance(a, b) * (part.high - part.low);
  if (!(length > 0))
    return;
  int drops = (int)MIN(length / histogram->step + 1, histogram->most_drops);
  /* The golden ratio spreads the drops, which would else fall on the same places in each lap. */
  histogram->phase += histogram->phase < 0.381966 ? 0.618034 : -0.381966;
  histogram->n_in_sight++;
  histogram->total += weight * length;
  double stride = (part.high - part.low) / drops, per_pixel = 1 / histogram->cell;
  float each = (float)(weight * length / drops);
  for (int i = 0; i < drops; i++) {
    HyPoint at = hy_point_between(a, b, part.low + (i + histogram->phase) * stride);
    int column = (int)CLAMP((at.x - panel->area.x) * per_pixel + 1, 1, histogram->columns - 2);
    int row = (int)CLAMP((at.y - panel->area.y) * per_pixel + 1, 1, histogram->rows - 2);
    histogram->lengths[(gsize)row * histogram->columns + column] += each;
  }
}

/* The flows, or the jumps, from `first` to `last`. */
static void add_rows(Histogram *histogram, gsize first, gsize last, double weight) {
  const HyCurve *curve = histogram->curve;
  double shares[2][3];
  hy_frame_row_shares(histogram->frame, curve, first, shares[first % 2]);
  for (gsize row = first + 1; row <= last; row++) {
    hy_frame_row_shares(histogram->frame, curve, row, shares[row % 2]);
    if ((hy_arc_j(curve->arc, row) != hy_arc_j(curve->arc, row - 1)) == histogram->is_of_jumps)
      add_segment(histogram, shares[(row - 1) % 2], shares[row % 2], weight);
  }
}

static gboolean is_sampled(const HySheet *sheet, const HyCurve *curve) {
  return sheet->figure->is_hurried && curve->arc->n_rows > HURRIED_ROWS;
}

/* Spread unevenly, so as not to keep time with the curve's laps. */
static gsize start_of_run(guint run, double spacing) {
  return (gsize)((run + (guint32)(run * run * 2654435761U) / 4294967296.0) * spacing);
}

/* All of the curve, or in a hurry some runs of it. */
static void add_curve(Histogram *histogram, const HySheet *sheet, guint hurried_rows) {
  gsize n_rows = histogram->curve->arc->n_rows;
  if (!is_sampled(sheet, histogram->curve)) {
    add_rows(histogram, 0, n_rows - 1, 1);
    return;
  }
  guint runs = hurried_rows / RUN_ROWS;
  double spacing = (double)(n_rows - RUN_ROWS - 1) / runs;
  for (guint run = 0; run < runs; run++) {
    gsize first = start_of_run(run, spacing), later = start_of_run(run + 2, spacing);
    hy_rows_prefetch(histogram->curve->arc, histogram->curve->fields[0],
                     (HyRows){later, later + RUN_ROWS + 1});
    add_rows(histogram, first, first + RUN_ROWS, spacing / RUN_ROWS);
  }
}

/* In square pixels: where the curve goes at all, and where it also goes all around. */
static void measure_areas(const Histogram *histogram, double *visited, double *filled) {
  int w = histogram->columns;
  guint n_visited = 0, n_filled = 0;
  for (const float *at = histogram->lengths + w + 1;
       at < histogram->lengths + (gsize)w * (histogram->rows - 1) - 1; at++) {
    n_visited += *at > 0;
    n_filled += *at > 0 && at[-1] > 0 && at[1] > 0 && at[-w] > 0 && at[w] > 0 && at[-w - 1] > 0 &&
                at[-w + 1] > 0 && at[w - 1] > 0 && at[w + 1] > 0;
  }
  *visited = n_visited * histogram->cell * histogram->cell;
  *filled = n_filled * histogram->cell * histogram->cell;
}

/* Spreads each cell over its neighbours, by weights of 1, 2, 1, along the axis in which they are so far
 * apart.
 */
static void blur(Histogram *histogram, gsize stride) {
  gsize count = (gsize)histogram->columns * histogram->rows;
  g_autofree float *sharp = g_memdup2(histogram->lengths, count * sizeof *sharp);
  for (gsize i = stride; i + stride < count; i++)
    histogram->lengths[i] = (sharp[i - stride] + 2 * sharp[i] + sharp[i + stride]) / 4;
}

static int compare_lengths(const void *first, const void *second) {
  float a = *(const float *)first, b = *(const float *)second;
  return (a > b) - (a < b);
}

/* The least length of each shade. Each gets about as many cells, unless that would only show up noise. */
static void choose_bounds(const Histogram *histogram, double least, double bounds[SHADES]) {
  float sample[2048];
  gsize count = (gsize)histogram->columns * histogram->rows, n_sampled = 0;
  for (gsize i = 0, stride = (count / G_N_ELEMENTS(sample) + 1) | 1; i < count; i += stride) {
    if (histogram->lengths[i] >= least)
      sample[n_sampled++] = histogram->lengths[i];
  }
  qsort(sample, n_sampled, sizeof *sample, compare_lengths);
  bounds[0] = least;
  for (guint i = 1; i < SHADES; i++) {
    gsize place = (gsize)(n_sampled * pow((double)i / SHADES, 0.8));
    bounds[i] = MAX(n_sampled > 0 ? sample[place] : 0, 1.25 * bounds[i - 1]);
  }
}

/* The columns and the rows of the histogram between which it is at least so high, from the first up to but
 * not including the second. */
static void find_extent(const Histogram *histogram, double least, int columns[2], int rows[2]) {
  columns[0] = rows[0] = G_MAXINT;
  columns[1] = rows[1] = 0;
  for (int row = 1; row + 1 < histogram->rows; row++) {
    const float *lengths = histogram->lengths + (gsize)row * histogram->columns;
    int first = 1, end = histogram->columns - 1;
    while (first < end && lengths[first] < least)
      first++;
    while (end > first && lengths[end - 1] < least)
      end--;
    if (first == end)
      continue;
    columns[0] = MIN(columns[0], first);
    columns[1] = MAX(columns[1], end);
    rows[0] = MIN(rows[0], row);
    rows[1] = row + 1;
  }
}

static void fill_mask(HyShading *shading, double cell) {
  HyRect rect = shading->rect;
  for (gsize column = 0; column < shading->columns; column++) {
    for (gsize row = 0, end; row < shading->rows; row = end + 1) {
      for (end = row; end < shading->rows && shading->colors[end * shading->columns + column] != 0;)
        end++;
      if (end > row)
        hy_mask_fill(shading->mask, rect.x + column * cell, rect.y + row * cell, rect.x + (column + 1) * cell,
                     rect.y + end * cell);
    }
  }
}

static HyShading *make_shading(const HySheet *sheet, const Histogram *histogram) {
  const HyCurve *curve = histogram->curve;
  HyRect area = histogram->frame->panel.area;
  double cell = histogram->cell, bounds[SHADES];
  /* A single pass leaves less than this once it is blurred, and stays a line. */
  choose_bounds(histogram, 0.8 * cell, bounds);
  int columns[2], rows[2];
  find_extent(histogram, bounds[0], columns, rows);
  if (rows[0] >= rows[1])
    return NULL;
  HyShading *shading = g_new(HyShading, 1);
  *shading = (HyShading){hy_mask_new(hy_rect_grow(area, HY_INK_MARGIN), MAX(floor(1 / cell), 1)),
                         .is_doubtful = curve->first_doubtful_row < curve->arc->n_rows / 2,
                         .columns = columns[1] - columns[0], .rows = rows[1] - rows[0]};
  shading->rect = (HyRect){area.x + (columns[0] - 1) * cell, area.y + (rows[0] - 1) * cell,
                           shading->columns * cell, shading->rows * cell};
  shading->colors = g_new(HyColor, (gsize)shading->columns * shading->rows);

  HyColor shades[SHADES + 1] = {0}, *next = shading->colors;
  HyColor color = shading->is_doubtful ? hy_sheet_pale(sheet, curve->flow.color) : curve->flow.color;
  for (guint i = 0; i < SHADES; i++)
    shades[i + 1] = hy_color_fade(color, PALEST_SHADE + (1 - PALEST_SHADE) * i / (SHADES - 1));
  for (int row = rows[0]; row < rows[1]; row++) {
    const float *lengths = histogram->lengths + (gsize)row * histogram->columns;
    for (int column = columns[0]; column < columns[1]; column++) {
      guint shade = 0;
      for (guint i = 0; i < SHADES; i++)
        shade += lengths[column] >= bounds[i];
      *next++ = shades[shade];
    }
  }
  fill_mask(shading, cell);
  return shading;
}

static HyShading *shade(const HySheet *sheet, const HyFrame *frame, const HyCurve *curve, double length) {
  HyRect area = frame->panel.area;
  gboolean sampled = is_sampled(sheet, curve);
  double cell = MAX(1 / hy_mask_density_for(sheet->list),
                    sqrt(area.width * area.height / (sampled ? HURRIED_CELLS : CELLS)));
  /* Whole device pixels, or the cells would be uneven. */
  cell = ceil(cell * sheet->list->scale - 0.25) / sheet->list->scale;
  double read = sampled ? length * HURRIED_FINE_ROWS / curve->arc->n_rows : length;
  double step = MAX(0.7 * cell, read / (sampled                     ? HURRIED_DROPS
                                        : sheet->figure->is_hurried ? 4 * HURRIED_DROPS
                                                                    : DROPS));
  Histogram histogram = make_histogram(frame, curve, cell, step, G_MAXINT);
  add_curve(&histogram, sheet, HURRIED_FINE_ROWS);
  blur(&histogram, 1);
  blur(&histogram, histogram.columns);
  HyShading *shading = make_shading(sheet, &histogram);
  g_free(histogram.lengths);
  return shading;
}

static void make_fine(HyCurve *curve, double width) {
  double thinning = width / curve->flow.width;
  curve->is_fine = TRUE;
  curve->flow.width = width;
  curve->slide.width *= sqrt(thinning);
  curve->jump.width *= sqrt(thinning);
  curve->has_arrows = curve->has_arrows && thinning > 0.6;
}

/* Their pale red under blue shades would make the purple of C ∩ D, so such a patch is left to be striped. */
static gboolean jumps_merge_too(const HySheet *sheet, const Histogram *flows, double area) {
  Histogram jumps = make_histogram(flows->frame, flows->curve, flows->cell, flows->step, flows->most_drops);
  double visited, filled;
  jumps.is_of_jumps = TRUE;
  add_curve(&jumps, sheet, HURRIED_COARSE_ROWS);
  measure_areas(&jumps, &visited, &filled);
  g_free(jumps.lengths);
  return filled > area / 2 && jumps.total * flows->curve->jump.width > 2 * visited;
}

HyShading *hy_density_apply(const HySheet *sheet, const HyFrame *frame, HyCurve *curve) {
  HyRect area = frame->panel.area;
  if (curve->arc->n_rows < FEWEST_ROWS || frame->curves->len > MOST_CURVES)
    return NULL;
  double width = curve->flow.width, visited, filled;
  /* A sample must be thick enough to leave no cell out. */
  double cell = MAX(3 * MAX(width, 1), is_sampled(sheet, curve) ? sqrt(area.width * area.height / 1000) : 0);
  Histogram coarse = make_histogram(frame, curve, cell, cell, 64);
  add_curve(&coarse, sheet, HURRIED_COARSE_ROWS);
  measure_areas(&coarse, &visited, &filled);
  g_free(coarse.lengths);
  sheet->plot->is_abridged |= is_sampled(sheet, curve);
  if (filled < FILLED_SHARE * area.width * area.height || coarse.total * width <= COVER * visited)
    return NULL;

  width = MAX(COVER * visited / coarse.total, MIN(FINEST_LINE * sheet->weight, width));
  gboolean merges = coarse.total * width > MERGED * visited;
  /* A sample of which little is in sight would give only streaks. */
  double sampled_length = coarse.total * HURRIED_FINE_ROWS / curve->arc->n_rows;
  if (is_sampled(sheet, curve) &&
      (coarse.n_in_sight < HURRIED_COARSE_ROWS / 3 || (merges && sampled_length < SAMPLED_LENGTH * visited)))
    return NULL;
  if (merges && jumps_merge_too(sheet, &coarse, filled))
    return NULL;
  /* Shades have one colour. */
  if (merges ? curve->color_coded
             : curve->arc->n_rows > (sheet->figure->is_hurried ? HURRIED_TRACED_ROWS : TRACED_ROWS))
    return NULL;
  make_fine(curve, merges ? MIN(RARE_LINE * sheet->weight, curve->flow.width) : width);
  return merges ? shade(sheet, frame, curve, coarse.total) : NULL;
}

void hy_shading_draw(const HyShading *shading, HyDisplayList *list) {
  memcpy(hy_display_list_add_cells(list, shading->rect, shading->columns, shading->rows), shading->colors,
         (gsize)shading->columns * shading->rows * sizeof *shading->colors);
}

void hy_shading_free(HyShading *shading) {
  hy_mask_free(shading->mask);
  g_free(shading->colors);
  g_free(shading);
}
