#include "plot/parts/hy-sheet.h"

#include <string.h>

#include "type/hy-label.h"

/* Type is made this much smaller before text is cut. */
#define SMALLEST_TYPE 0.8

HyLook hy_sheet_look(const HySheet *sheet, guint number, gboolean may_dot) {
  static const HyMarker badges[] = {HY_MARKER_AUTO, HY_MARKER_SQUARE, HY_MARKER_CROSS, HY_MARKER_DIAMOND};
  gboolean is_grey = sheet->theme->is_grey;
  /* The number's digits choose the colour, then the line, then the badge. Dashes are left to jumps. */
  guint rest = number / (is_grey ? 2 : HY_PALETTE_SIZE);
  gboolean is_dotted = may_dot && rest % 2 == 1;
  rest /= may_dot ? 2 : 1;
  return (HyLook){sheet->theme->palette[number % HY_PALETTE_SIZE], is_dotted ? HY_LINE_DOTTED : HY_LINE_SOLID,
                  is_grey ? badges[rest % G_N_ELEMENTS(badges)] : HY_MARKER_AUTO};
}

static const char *find_given_label(const HySheet *sheet, guint column) {
  const HyFigure *figure = sheet->figure;
  for (guint i = 0; figure->column_labels && i < figure->n_columns; i++) {
    if (figure->columns[i] == column && figure->column_labels[i])
      return figure->column_labels[i];
  }
  return NULL;
}

const char *hy_sheet_shared_label(const HySheet *sheet) {
  const char *shared = "";
  for (guint i = 0; i < sheet->columns->len; i++) {
    const char *label = hy_sheet_main_arc(sheet)->column_labels[g_array_index(sheet->columns, guint, i)];
    if (i > 0 && strcmp(label, shared) != 0)
      return "";
    shared = label;
  }
  return shared;
}

/* As the elements of a vector do. */
static gboolean shares_label(const HySheet *sheet, guint column) {
  const HyArc *arc = hy_sheet_main_arc(sheet);
  for (guint i = 0; i < sheet->columns->len; i++) {
    guint other = g_array_index(sheet->columns, guint, i);
    if (other != column && strcmp(arc->column_labels[other], arc->column_labels[column]) == 0)
      return TRUE;
  }
  return hy_arc_label_is_of_array(arc, column);
}

HyAxisLabel hy_sheet_label_column(const HySheet *sheet, guint column) {
  const HyArc *arc = hy_sheet_main_arc(sheet);
  const char *given = find_given_label(sheet, column), *label = arc->column_labels[column];
  if (given)
    return (HyAxisLabel){g_strdup(given)};
  char *name = hy_label_from_name(arc->column_names[column]);
  return (HyAxisLabel){!*label                       ? g_strdup(name)
                       : shares_label(sheet, column) ? g_strdup_printf("%s: %s", name, label)
                                                     : g_strdup(label),
                       name};
}

void hy_axis_label_clear(HyAxisLabel *label) {
  g_clear_pointer(&label->text, g_free);
  g_clear_pointer(&label->short_text, g_free);
}

/* The start of the plain text, as much as fits with an ellipsis. */
static char *shorten(const HySheet *sheet, const char *text, HyTextStyle style, double room) {
  g_autofree char *plain = hy_label_to_text(text);
  glong length = g_utf8_strlen(plain, -1);
  for (double width = hy_sheet_measure(sheet, text, style);;) {
    length = MAX(MIN((glong)(length * room / width), length - 1), 0);
    g_autofree char *start = g_utf8_substring(plain, 0, length);
    g_autofree char *escaped = hy_label_escape(g_strchomp(start));
    g_autofree char *shortened = g_strconcat(escaped, "…", NULL);
    width = hy_sheet_measure(sheet, shortened, style);
    if (width <= room || length == 0)
      return g_steal_pointer(&shortened);
  }
}

void hy_sheet_add_fitted_text(const HySheet *sheet, HyPoint position, const char *text, HyTextStyle style,
                              double room) {
  if (hy_sheet_measure(sheet, text, style) > room)
    style.size *= SMALLEST_TYPE;
  g_autofree char *shortened = NULL;
  if (room > 0 && hy_sheet_measure(sheet, text, style) > room)
    shortened = shorten(sheet, text, style, room);
  if (room > 0)
    hy_display_list_add_text(sheet->list, position, shortened ? shortened : text, style);
}

const char *hy_sheet_choose_label(const HySheet *sheet, const HyAxisLabel *label, double room) {
  double width = hy_sheet_measure(sheet, label->text, hy_sheet_label_style(sheet, 0, 0));
  return SMALLEST_TYPE * width <= 0.98 * room || !label->short_text ? label->text : label->short_text;
}

GStrv hy_sheet_break_line(const HySheet *sheet, const char *text, HyTextStyle style, double room) {
  double whole = hy_sheet_measure(sheet, text, style), best = room;
  const char *cut = NULL;
  int depth = 0;
  for (gsize i = 0, end = strnlen(text, HY_LABEL_MAX_BYTES); i < end;
       i += text[i] == '\\' ? 2 : MAX(hy_label_math_length(text + i, end - i), 1)) {
    const char *at = text + i;
    depth += (*at == '{') - (*at == '}');
    if (*at != ' ' || depth > 0)
      continue;
    double rest = hy_sheet_measure(sheet, at + 1, style);
    if (MAX(rest, whole - rest) < best) {
      best = MAX(rest, whole - rest);
      cut = at;
    }
  }
  char *lines[] = {cut ? g_strndup(text, cut - text) : NULL, cut ? g_strdup(cut + 1) : NULL, NULL};
  return cut ? g_memdup2(lines, sizeof lines) : NULL;
}

void hy_sheet_add_side_label(const HySheet *sheet, HyPoint middle, const HyAxisLabel *label, double room) {
  const char *text = hy_sheet_choose_label(sheet, label, room);
  hy_sheet_add_fitted_text(sheet, middle, text, hy_sheet_side_label_style(sheet, text), room);
}
