#include "plot/parts/hy-legend.h"

#include <glib/gi18n-lib.h>

#include "plot/parts/hy-patterns.h"
#include "type/hy-label.h"

/* In font sizes. */
#define SAMPLE_WIDTH 1.9
#define SAMPLE_GAP 0.45
#define ENTRY_GAP 1.3
#define ROW_HEIGHT 1.5
#define MORE_WIDTH 6
#define PLATE_MARGIN 0.5
#define NOTE_HEIGHT 1.35
#define NOTE_WIDTH 48

#define MAX_ROWS 3

static void clear_entry(gpointer entry) {
  g_free(((HyLegendEntry *)entry)->text);
  g_free(((HyLegendEntry *)entry)->short_text);
}

GArray *hy_legend_new(void) {
  GArray *legend = g_array_new(FALSE, FALSE, sizeof(HyLegendEntry));
  g_array_set_clear_func(legend, clear_entry);
  return legend;
}

void hy_legend_add(HySheet *sheet, HyLegendEntry entry) {
  g_array_append_val(sheet->legend, entry);
}

static HyTextStyle entry_style(const HySheet *sheet) {
  return (HyTextStyle){sheet->theme->text, 0.92 * sheet->em, 0, 0.5};
}

static double sample_width(const HySheet *sheet, const HyLegendEntry *entry) {
  if (entry->fill || entry->stroke.width == 0)
    return entry->fill ? 1.2 * sheet->em : entry->marker ? 0.8 * sheet->em : 0;
  return SAMPLE_WIDTH * sheet->em;
}

static double entry_width(const HySheet *sheet, const HyLegendEntry *entry, double room) {
  double text = hy_sheet_measure(sheet, entry->text, entry_style(sheet));
  return MIN(sample_width(sheet, entry) + SAMPLE_GAP * sheet->em + text, room);
}

static void hatch_swatch(const HySheet *sheet, HyRect swatch) {
  g_autoptr(HyMask) mask = hy_mask_new(swatch, 1);
  hy_mask_fill(mask, swatch.x, swatch.y, swatch.x + swatch.width, swatch.y + swatch.height);
  hy_hatch(sheet, mask);
}

static void draw_entry(const HySheet *sheet, const HyLegendEntry *entry, HyPoint left, double width) {
  HyDisplayList *list = sheet->list;
  double sample = sample_width(sheet, entry), em = sheet->em;
  if (entry->fill) {
    HyRect swatch = {round(left.x), round(left.y - 0.4 * em), round(sample), round(0.8 * em)};
    hy_display_list_add_rect(list, swatch, entry->fill);
    if (entry->is_hatched)
      hatch_swatch(sheet, swatch);
    hy_display_list_add_outline(list, hy_rect_grow(swatch, -0.5), entry->stroke);
  } else {
    double y = hy_display_list_snap(list, left.y, entry->stroke.width), radius = 3 * sheet->weight;
    hy_display_list_add_segment(list, (HyPoint){left.x, y}, (HyPoint){left.x + sample, y}, entry->stroke);
    double x = entry->stroke.width > 0 ? left.x + sample - radius : left.x + sample / 2;
    if (entry->marker)
      hy_display_list_add_marker(list, (HyPoint){x, y}, entry->marker, radius, entry->stroke.color);
    if (entry->badge)
      hy_badge_draw(sheet, (HyPoint){left.x + sample / 2, y}, entry->badge, entry->stroke.color);
  }
  double indent = sample + SAMPLE_GAP * em;
  hy_sheet_add_fitted_text(sheet, (HyPoint){left.x + indent, left.y}, entry->text, entry_style(sheet),
                           width - indent + 0.5);
}

/* The entry after the row that starts with `first`. `used` gets the row's width. */
static guint find_row_end(const HySheet *sheet, guint first, double room, gboolean is_last, double *used) {
  const HyLegendEntry *entries = (const HyLegendEntry *)sheet->legend->data;
  double gap = ENTRY_GAP * sheet->em, more_room = MORE_WIDTH * sheet->em;
  guint end = first, count = sheet->legend->len;
  for (*used = -gap; end < count; end++) {
    double width = gap + entry_width(sheet, &entries[end], room);
    if (end > first && ((entries[end].starts_row && !is_last) ||
                        *used + width > room - (is_last && end + 1 < count ? more_room : 0)))
      break;
    *used += width;
  }
  return end;
}

static void shorten_to_fit(const HySheet *sheet, double room, guint rows) {
  guint next = 0;
  double used;
  for (guint row = 0; row < rows; row++)
    next = find_row_end(sheet, next, room, row + 1 == rows, &used);
  for (guint i = 0; next < sheet->legend->len && i < sheet->legend->len; i++) {
    HyLegendEntry *entry = &g_array_index(sheet->legend, HyLegendEntry, i);
    if (entry->short_text) {
      g_free(entry->text);
      entry->text = g_steal_pointer(&entry->short_text);
    }
  }
}

static void tell_of_more(const HySheet *sheet, HyPoint left, guint count) {
  g_autofree char *more = g_strdup_printf(ngettext("and %u more", "and %u more", count), count);
  hy_display_list_add_text(sheet->list, left, more, entry_style(sheet));
}

/* Draws one centred row from entry `first` on, and returns the first that is left. */
static guint draw_row(const HySheet *sheet, guint first, HyRect row, gboolean is_last) {
  const HyLegendEntry *entries = (const HyLegendEntry *)sheet->legend->data;
  double gap = ENTRY_GAP * sheet->em, more_room = MORE_WIDTH * sheet->em, used;
  guint end = find_row_end(sheet, first, row.width, is_last, &used), count = sheet->legend->len;
  gboolean has_more = is_last && end < count;
  HyPoint left = {row.x + MAX(row.width - used - (has_more ? more_room : 0), 0) / 2, row.y + row.height / 2};
  for (guint i = first; i < end; i++) {
    double width = entry_width(sheet, &entries[i], row.width);
    draw_entry(sheet, &entries[i], left, width);
    left.x += width + gap;
  }
  if (has_more)
    tell_of_more(sheet, left, count - end);
  return end;
}

static HyRect take_top(HyRect *room, double height) {
  HyRect top = {room->x, room->y, room->width, height};
  room->y += height;
  room->height -= height;
  return top;
}

static double row_height(const HySheet *sheet) {
  double extra = 0;
  for (guint i = 0; i < sheet->legend->len; i++)
    extra = fmax(extra, hy_sheet_extra_height(sheet, g_array_index(sheet->legend, HyLegendEntry, i).text,
                                              entry_style(sheet)));
  return ROW_HEIGHT * sheet->em + extra;
}

HyRect hy_legend_make_room(const HySheet *sheet, HyRect *room) {
  const HyFigure *figure = sheet->figure;
  double em = sheet->em;
  if (figure->title && *figure->title) {
    HyTextStyle style = {sheet->theme->text, 1.12 * em, 0.5, 0.5, .bold = TRUE};
    gboolean fits = hy_sheet_measure(sheet, figure->title, style) <= room->width - em;
    g_auto(GStrv) lines = fits ? NULL : hy_sheet_break_line(sheet, figure->title, style, 2 * room->width);
    for (guint i = 0; i < (lines ? 2 : 1); i++) {
      const char *line = lines ? lines[i] : figure->title;
      HyRect row = take_top(room, (lines ? 1.45 : 1.8) * em + hy_sheet_extra_height(sheet, line, style));
      hy_sheet_add_fitted_text(sheet, hy_rect_center(row), line, style, row.width - em);
    }
  }
  if (figure->legend == HY_LEGEND_HIDDEN || figure->legend_place > HY_LEGEND_BELOW)
    return (HyRect){0};
  guint most = (guint)CLAMP(room->height / (7 * em), 0, MAX_ROWS), rows = 0;
  double width = MAX(room->width - em, 1), used;
  shorten_to_fit(sheet, width, most);
  for (guint next = 0; rows < most && next < sheet->legend->len; rows++)
    next = find_row_end(sheet, next, width, rows + 1 == most, &used);
  HyRect part = {room->x + em / 2, room->y, width, rows * row_height(sheet)};
  room->height -= part.height;
  if (figure->legend_place == HY_LEGEND_BELOW)
    part.y += room->height;
  else
    room->y += part.height;
  return part;
}

/* One entry below the other, on a plate in a corner of `area`. */
static void draw_within(const HySheet *sheet, HyRect area) {
  const HyLegendEntry *entries = (const HyLegendEntry *)sheet->legend->data;
  HyLegendPlace place = sheet->figure->legend_place;
  double margin = PLATE_MARGIN * sheet->em, height = 0.9 * row_height(sheet), room = area.width - 4 * margin;
  guint count = sheet->legend->len, rows = (guint)CLAMP((area.height - 3 * margin) / height, 0, count);
  if (rows == 0 || room < MORE_WIDTH * sheet->em)
    return;
  guint listed = rows < count ? rows - 1 : count;
  double width = listed < count ? MORE_WIDTH * sheet->em : 0;
  for (guint i = 0; i < listed; i++)
    width = fmax(width, entry_width(sheet, &entries[i], room));
  HyRect plate = {area.x + margin, area.y + margin, width + 2 * margin, rows * height + margin};
  if (place == HY_LEGEND_TOP_RIGHT || place == HY_LEGEND_BOTTOM_RIGHT)
    plate.x = area.x + area.width - margin - plate.width;
  if (place == HY_LEGEND_BOTTOM_LEFT || place == HY_LEGEND_BOTTOM_RIGHT)
    plate.y = area.y + area.height - margin - plate.height;
  hy_display_list_add_rect(sheet->list, plate, hy_color_fade(sheet->theme->background, 0.92));
  hy_display_list_add_outline(sheet->list, plate, (HyStroke){sheet->theme->frame, hy_sheet_hairline(sheet)});
  for (guint i = 0; i < rows; i++) {
    HyPoint left = {plate.x + margin, plate.y + margin / 2 + (i + 0.5) * height};
    if (i < listed)
      draw_entry(sheet, &entries[i], left, width);
    else
      tell_of_more(sheet, left, count - listed);
  }
}

void hy_legend_draw(const HySheet *sheet, HyRect room) {
  if (sheet->figure->legend == HY_LEGEND_HIDDEN)
    return;
  if (sheet->figure->legend_place > HY_LEGEND_BELOW && sheet->plot->frames->len > 0)
    draw_within(sheet, hy_plot_panel(sheet->plot, 0)->area);
  double height = row_height(sheet);
  guint rows = (guint)round(room.height / height);
  for (guint row = 0, next = 0; row < rows && next < sheet->legend->len; row++)
    next = draw_row(sheet, next, take_top(&room, height), row + 1 == rows);
}

static void wrap(const HySheet *sheet, const char *text, HyTextStyle style, double room, GPtrArray *lines) {
  g_auto(GStrv) words = g_strsplit(text, " ", -1);
  g_autofree char *line = NULL;
  for (guint i = 0; words[i]; i++) {
    g_autofree char *word = hy_label_escape(words[i]);
    g_autofree char *longer = line ? g_strconcat(line, " ", word, NULL) : NULL;
    gboolean fits = longer && hy_sheet_measure(sheet, longer, style) <= room;
    if (line && !fits)
      g_ptr_array_add(lines, g_steal_pointer(&line));
    g_free(line);
    line = fits ? g_steal_pointer(&longer) : g_steal_pointer(&word);
  }
  if (line)
    g_ptr_array_add(lines, g_steal_pointer(&line));
}

void hy_notes_draw(const HySheet *sheet, HyRect *room) {
  const char *const *notes = sheet->figure->notes;
  HyTextStyle style = hy_sheet_label_style(sheet, 0.5, 0.5);
  double height = NOTE_HEIGHT * sheet->em, width = MIN(room->width - sheet->em, NOTE_WIDTH * sheet->em);
  g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; notes && notes[i]; i++)
    wrap(sheet, notes[i], style, width, lines);
  guint count = (guint)CLAMP(room->height / 2 / height, 0, lines->len);
  room->height -= count * height;
  for (guint i = 0; i < count; i++)
    hy_sheet_add_fitted_text(
        sheet, (HyPoint){room->x + room->width / 2, room->y + room->height + (i + 0.5) * height},
        lines->pdata[i], style, width);
}
