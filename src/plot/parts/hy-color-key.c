#include "plot/parts/hy-color-key.h"

#include <glib/gi18n-lib.h>

#include "plot/parts/hy-axes.h"
#include "type/hy-label.h"

/* Takes the usual label. */
static void set_label(HySheet *sheet, HyAxisLabel usual) {
  const char *given = sheet->figure->color_label;
  if (given)
    hy_axis_label_clear(&usual);
  sheet->key.label = given ? (HyAxisLabel){g_strdup(given)} : usual;
}

static void use_bar(HySheet *sheet, HyRange range, HyAxisLabel usual) {
  HyColorKey *key = &sheet->key;
  key->has_bar = TRUE;
  key->axis.range = hy_range_make_drawable(range, FALSE);
  key->ramp = (HyRange){sheet->theme->ramp_start, sheet->theme->ramp_end};
  set_label(sheet, usual);
}

static gboolean find_modes(HyColorKey *key, const HyArcIndex *index) {
  const HyArc *arc = hy_arc_index_arc(index);
  if (!hy_arc_index_is_discrete(index, key->field) || !hy_arc_index_is_finite(index, key->field))
    return FALSE;
  key->whole = TRUE;
  for (gsize flow = 0; flow <= arc->n_jumps && arc->n_rows > 0; flow++) {
    double mode = hy_arc_index_flow_range(index, key->field, flow).low;
    guint place = 0;
    while (place < key->n_modes && key->modes[place] < mode)
      place++;
    if (place < key->n_modes && key->modes[place] == mode)
      continue;
    if (key->n_modes == HY_MAX_MODES) {
      key->n_modes = 0;
      return FALSE;
    }
    for (guint i = key->n_modes++; i > place; i--)
      key->modes[i] = key->modes[i - 1];
    key->modes[place] = mode;
  }
  return TRUE;
}

/* A mode's colour follows from its value, and not from which others this run happens to visit. Of two that
 * would have the same, the larger takes one that is free. Bands leave the colours of overlaid curves to
 * those. */
static void color_modes(const HySheet *sheet, HyColorKey *key) {
  gboolean taken[HY_PALETTE_SIZE] = {0};
  gboolean avoids_curves = key == &sheet->bands && sheet->overlay && sheet->key.field != key->field &&
                           sheet->columns->len + key->n_modes <= HY_PALETTE_SIZE;
  for (guint i = 0; avoids_curves && i < sheet->columns->len; i++)
    taken[i] = TRUE;
  for (guint shift = 0; shift < HY_PALETTE_SIZE; shift++) {
    for (guint i = 0; i < key->n_modes; i++) {
      guint place = (hy_palette_entry_of_mode(key->modes[i]) + shift) % HY_PALETTE_SIZE;
      if (!key->mode_looks[i].color && !taken[place]) {
        key->mode_looks[i] = hy_sheet_look(sheet, place, hy_sheet_dots_are_free(sheet));
        key->mode_places[i] = place;
        taken[place] = TRUE;
      }
    }
  }
}

gboolean hy_color_key_find_modes(const HySheet *sheet, guint column, HyColorKey *key) {
  key->field = HY_ARC_FIRST_COLUMN + column;
  key->names = hy_arc_value_names(hy_sheet_main_arc(sheet), column);
  gboolean has_modes = find_modes(key, sheet->plot->indexes->pdata[0]);
  color_modes(sheet, key);
  return has_modes;
}

char *hy_color_key_name_mode(const HyColorKey *key, guint mode) {
  double value = key->modes[mode];
  gboolean is_named = key->names && value >= 1 && value <= g_strv_length((GStrv)key->names);
  return is_named ? hy_label_escape(key->names[(guint)value - 1]) : hy_ticks_format(value, 12);
}

static void color_by_column(HySheet *sheet, guint column) {
  const HyArcIndex *index = sheet->plot->indexes->pdata[0];
  const HyArc *arc = hy_arc_index_arc(index);
  HyColorKey *key = &sheet->key;
  HyAxisLabel label = hy_sheet_label_column(sheet, column);
  if (hy_color_key_find_modes(sheet, column, key))
    set_label(sheet, label);
  else
    use_bar(sheet, hy_arc_index_range(index, key->field, 0, arc->n_rows), label);
}

void hy_color_key_choose_for_cells(HySheet *sheet, HyRange values) {
  use_bar(sheet, values, (HyAxisLabel){0});
  sheet->key.ramp = (HyRange){0, 1};
  sheet->key.names = sheet->figure->value_names[2];
  sheet->key.are_logarithms = sheet->figure->are_logarithms[2];
}

void hy_color_key_choose_for_heat(HySheet *sheet, const HyPlaneLayer *layer) {
  gboolean takes_label = sheet->figure->color_label && sheet->figure->coloring == HY_COLOR_PLAIN;
  sheet->heat = (HyColorKey){TRUE,
                             {.range = {0, 1}},
                             .ramp = {0, 1},
                             .paling = 0.55,
                             .names = layer->names,
                             .label = {g_strdup(takes_label ? sheet->figure->color_label : layer->label)}};
}

void hy_color_key_choose_for_fan(HySheet *sheet) {
  const HyFigure *figure = sheet->figure;
  HyRange range = HY_RANGE_EMPTY;
  for (guint i = 0; i < figure->n_traces; i++)
    hy_range_include(&range, figure->traces[i].value);
  if (figure->n_traces == 0 || figure->coloring != HY_COLOR_BY_TRACE)
    return;
  use_bar(sheet, range, (HyAxisLabel){0});
  sheet->key.names = figure->value_names[2];
  sheet->key.are_logarithms = figure->are_logarithms[2];
}

void hy_color_key_choose(HySheet *sheet) {
  const HyFigure *figure = sheet->figure;
  const HyArc *arc = hy_sheet_main_arc(sheet);
  if (figure->coloring == HY_COLOR_BY_TRACE) {
    hy_color_key_choose_for_fan(sheet);
  } else if (arc && figure->coloring == HY_COLOR_BY_COLUMN && figure->color_column < arc->n_columns) {
    color_by_column(sheet, figure->color_column);
  } else if (sheet->overlay && sheet->columns->len > HY_MAX_NAMED_COLUMNS) {
    sheet->key.whole = TRUE;
    use_bar(sheet, (HyRange){1, sheet->columns->len}, (HyAxisLabel){g_strdup(_("Component"))});
  }
}

static double share_of(const HyColorKey *key, double value) {
  HyScale scale = hy_scale_for_axis(&key->axis);
  double share = hy_scale_share(&scale, value);
  return share > 0 ? MIN(share, 1) : 0;
}

static HyColor color_at(const HySheet *sheet, const HyColorKey *key, double share) {
  HyRange ramp = key->ramp;
  return hy_color_mix(hy_theme_ramp(sheet->theme, ramp.low + share * (ramp.high - ramp.low)),
                      sheet->theme->background, key->paling);
}

HyColor hy_color_key_color(const HySheet *sheet, double value) {
  return color_at(sheet, &sheet->key, share_of(&sheet->key, value));
}

guint hy_color_key_find_shade(const HyColorKey *key, double value, guint n_shades) {
  if (key->has_bar)
    return (guint)(share_of(key, value) * (n_shades - 1) + 0.5);
  guint mode = 0;
  while (mode + 1 < key->n_modes && key->modes[mode] != value)
    mode++;
  return mode;
}

HyLook hy_color_key_shade(const HySheet *sheet, const HyColorKey *key, guint shade, guint n_shades) {
  return key->has_bar ? (HyLook){color_at(sheet, key, shade / (n_shades - 1.0)), HY_LINE_SOLID}
                      : key->mode_looks[shade];
}

/* Returns the width of the widest. */
static double choose_ticks(const HySheet *sheet, const HyColorKey *key, double height, HyTicks *ticks) {
  double parts = MIN(height / (3.5 * sheet->em), 8);
  if (key->are_logarithms)
    hy_ticks_choose_powers(ticks, key->axis.range, parts);
  else
    hy_ticks_choose(ticks, &key->axis, key->whole, parts);
  hy_ticks_name(ticks, key->axis.range, key->names, height / (2 * sheet->em));
  return hy_axes_measure_ticks(sheet, ticks);
}

/* In font sizes, from the left: a gap, the bar, and a gap before its ticks. */
#define BAR_START 0.3
#define BAR_WIDTH 0.95
#define TICKS_START 1.7

double hy_color_key_width(const HySheet *sheet, double height) {
  if (!sheet->key.has_bar || sheet->figure->bare)
    return 0;
  HyTicks ticks;
  double label = sheet->key.label.text && *sheet->key.label.text ? 1.9 : 0.3;
  return (TICKS_START + label) * sheet->em + hy_sheet_side_label_extra(sheet, sheet->key.label.text) +
         MAX(choose_ticks(sheet, &sheet->key, height, &ticks), 2 * sheet->em);
}

/* Its range is not known until the panel is laid out, so there is room for long numbers. */
double hy_color_key_heat_width(const HySheet *sheet) {
  if (!sheet->heat.has_bar || sheet->figure->bare)
    return 0;
  HyTicks ticks = {0};
  hy_ticks_name(&ticks, (HyRange){1, INFINITY}, sheet->heat.names, HY_MAX_TICKS);
  return (TICKS_START + 1.6) * sheet->em + MAX(hy_axes_measure_ticks(sheet, &ticks), 3.2 * sheet->em);
}

void hy_color_key_draw(const HySheet *sheet, const HyColorKey *key, HyRect room) {
  HyDisplayList *list = sheet->list;
  const guint steps = 96;
  double em = sheet->em;
  HyRect bar = {round(room.x + BAR_START * em), round(room.y), round(BAR_WIDTH * em), round(room.height)};
  HyColor *colors = hy_display_list_add_cells(list, bar, 1, steps);
  for (guint i = 0; i < steps; i++)
    colors[i] = color_at(sheet, key, 1 - (i + 0.5) / steps);

  HyTicks ticks;
  choose_ticks(sheet, key, room.height, &ticks);
  HyStroke stroke = {sheet->theme->frame, hy_sheet_hairline(sheet)};
  for (guint i = 0; i < ticks.count; i++) {
    double y = bar.y + (1 - share_of(key, ticks.ticks[i].value)) * bar.height, x = bar.x + bar.width;
    y = hy_display_list_snap(list, CLAMP(y, bar.y + 0.5, bar.y + bar.height - 0.5), stroke.width);
    hy_display_list_add_segment(list, (HyPoint){x + 0.5, y}, (HyPoint){x + 0.22 * em, y}, stroke);
    hy_display_list_add_text(list, (HyPoint){room.x + TICKS_START * em, y}, ticks.ticks[i].text,
                             hy_sheet_tick_style(sheet, 0, 0.5));
  }
  double inset = 0.8 * em + hy_sheet_side_label_extra(sheet, key->label.text) / 2;
  hy_sheet_add_side_label(sheet, (HyPoint){room.x + room.width - inset, hy_rect_center(bar).y}, &key->label,
                          bar.height);
}
