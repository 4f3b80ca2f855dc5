/* The panel is taken in narrow strips. Where the mode changes too often in one for its bands to be seen, the
 * strip is divided from the bottom up by the share of its time that each mode has. */
#include "plot/parts/hy-bands.h"

#include <glib/gi18n-lib.h>

#include "plot/parts/hy-color-key.h"
#include "plot/parts/hy-legend.h"
#include "plot/parts/hy-patterns.h"
#include "plot/parts/hy-rows.h"

/* In pixels. */
#define STRIP_WIDTH 12
#define MAX_CHANGES 5
/* Of the flows in a strip, a hurried plot looks at about this many. */
#define HURRIED_FLOWS 1000

static HyColor band_color(const HySheet *sheet, guint mode) {
  static const double greys[] = {0.09, 0.02, 0.15, 0.24};
  const HyTheme *theme = sheet->theme;
  guint place = sheet->bands.mode_places[mode];
  return theme->is_grey ? hy_color_mix(theme->background, theme->text, greys[place % G_N_ELEMENTS(greys)])
                        : hy_color_mix(theme->background, theme->palette[place], 0.2);
}

static gboolean is_hatched(const HySheet *sheet, guint mode) {
  return sheet->theme->is_grey && sheet->bands.mode_places[mode] >= 4;
}

void hy_bands_choose(HySheet *sheet) {
  const HyFigure *figure = sheet->figure;
  const HyArc *arc = hy_sheet_main_arc(sheet);
  gboolean has_t = figure->kind == HY_PLOT_OVERVIEW || figure->kind == HY_PLOT_FLOWS ||
                   figure->kind == HY_PLOT_DOMAIN ||
                   (figure->kind == HY_PLOT_PHASE && sheet->columns->len < 2);
  if (!has_t || !arc || !figure->has_bands || figure->band_column >= arc->n_columns)
    return;
  HyColorKey *key = &sheet->bands;
  g_auto(HyAxisLabel) label = hy_sheet_label_column(sheet, figure->band_column);
  const char *name = label.short_text ? label.short_text : label.text;
  if (!hy_color_key_find_modes(sheet, figure->band_column, key))
    hy_legend_add(sheet, (HyLegendEntry){g_strdup_printf(
                             _("No bands: %s is not a mode with at most %d values"), name, HY_MAX_MODES)});
  /* The lines have said what the colours mean. */
  if (key->field == sheet->key.field && !sheet->theme->is_grey)
    return;
  for (guint i = 0; i < key->n_modes; i++) {
    g_autofree char *value = hy_color_key_name_mode(key, i);
    char *text = key->names ? g_strdup(value) : g_strdup_printf("%s = %s", name, value);
    HyColor edge = sheet->theme->is_grey ? sheet->theme->frame : key->mode_looks[i].color;
    hy_legend_add(sheet,
                  (HyLegendEntry){text, {edge, 1}, band_color(sheet, i), .is_hatched = is_hatched(sheet, i)});
  }
}

typedef struct {
  const HySheet *sheet;
  const HyFrame *frame;
  const HyArc *arc;
  HyMask *masks[HY_MAX_MODES];
} Banding;

static gsize first_row_of(const HyArc *arc, gsize flow) {
  return flow == 0 ? 0 : arc->jump_rows[flow - 1] + 1;
}

/* Where the flow starts; for the one after the last, where the arc ends. */
static double start_of(const Banding *banding, gsize flow, HyRange strip) {
  const HyArc *arc = banding->arc;
  double t = hy_arc_t(arc, flow > arc->n_jumps ? arc->n_rows - 1 : first_row_of(arc, flow));
  HyRect area = banding->frame->panel.area;
  double x = area.x + area.width * hy_scale_share(&banding->frame->scales[0], t);
  return CLAMP(x, strip.low, strip.high);
}

static gsize flow_at(const Banding *banding, double x) {
  HyRect area = banding->frame->panel.area;
  gsize row =
      hy_arc_find_t(banding->arc, hy_scale_value(&banding->frame->scales[0], (x - area.x) / area.width));
  return hy_rows_count_jumps(banding->arc, MIN(row, banding->arc->n_rows - 1));
}

static void fill_strip(const Banding *banding, HyRange strip) {
  const HySheet *sheet = banding->sheet;
  HyRect area = banding->frame->panel.area;
  gsize first = flow_at(banding, strip.low), last = flow_at(banding, strip.high);
  gsize spacing = sheet->figure->is_hurried ? (last - first) / HURRIED_FLOWS + 1 : 1;
  sheet->plot->is_abridged |= spacing > 1;
  struct {
    guint mode;
    double from, to;
  } bands[MAX_CHANGES + 1];
  guint count = 0;
  double widths[HY_MAX_MODES] = {0}, total = 0;
  /* Flows are skipped in groups, so that no cycle of modes is met at the same point each time. */
  for (gsize flow = first; flow <= last; flow += (flow - first) % 60 == 59 ? 60 * (spacing - 1) + 1 : 1) {
    double from = start_of(banding, flow, strip), to = start_of(banding, flow + 1, strip);
    if (!(from < to))
      continue;
    double value = hy_arc_row(banding->arc, first_row_of(banding->arc, flow))[sheet->bands.field];
    guint mode = hy_color_key_find_shade(&sheet->bands, value, 0);
    widths[mode] += to - from;
    total += to - from;
    if (count <= MAX_CHANGES && (count == 0 || bands[count - 1].mode != mode)) {
      bands[count].mode = mode;
      bands[count++].from = from;
    }
    bands[count - 1].to = to;
  }
  double bottom = area.y + area.height;
  for (guint i = 0; count <= MAX_CHANGES && i < count; i++)
    hy_mask_fill(banding->masks[bands[i].mode], bands[i].from, area.y, bands[i].to, bottom);
  for (guint mode = 0; count > MAX_CHANGES && mode < sheet->bands.n_modes; mode++) {
    double height = area.height * widths[mode] / total;
    if (height > 0)
      hy_mask_fill(banding->masks[mode], start_of(banding, first, strip), bottom - height,
                   start_of(banding, last + 1, strip), bottom);
    bottom -= height;
  }
}

void hy_bands_draw(const HySheet *sheet, const HyFrame *frame) {
  if (sheet->bands.n_modes == 0 || frame->panel.axes[0].id != HY_AXIS_T)
    return;
  HyRect area = frame->panel.area;
  Banding banding = {sheet, frame, hy_sheet_main_arc(sheet)};
  for (guint mode = 0; mode < sheet->bands.n_modes; mode++)
    banding.masks[mode] = hy_mask_new(area, hy_mask_density_for(sheet->list));
  for (int x = 0; x < area.width; x += STRIP_WIDTH)
    fill_strip(&banding, (HyRange){area.x + x, area.x + MIN(x + STRIP_WIDTH, area.width)});
  for (guint mode = 0; mode < sheet->bands.n_modes; mode++) {
    g_autoptr(HyMask) mask = banding.masks[mode];
    g_autoptr(HyMask) hatched = is_hatched(sheet, mode) ? hy_mask_copy(mask) : NULL;
    hy_mask_flush(mask, sheet->list, band_color(sheet, mode));
    if (hatched)
      hy_hatch(sheet, hatched);
  }
}
