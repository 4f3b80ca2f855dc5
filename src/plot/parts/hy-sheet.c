#include "plot/parts/hy-sheet.h"

#include "plot/hy-label.h"

/* Type is made this much smaller before text is cut. */
#define SMALLEST_TYPE 0.8

const char *hy_sheet_given_label(const HySheet *sheet, guint column) {
  const HyFigure *figure = sheet->figure;
  for (guint i = 0; figure->column_labels && i < figure->n_columns; i++) {
    if (figure->columns[i] == column && figure->column_labels[i])
      return figure->column_labels[i];
  }
  return NULL;
}

/* The start of the plain text, as much as fits with an ellipsis. */
static char *shorten(const HySheet *sheet, const char *text, HyTextStyle style, double room) {
  g_autoptr(HyLabel) label = hy_label_parse(text);
  glong length = g_utf8_strlen(label->text->str, -1);
  for (double width = hy_sheet_measure(sheet, text, style);;) {
    length = MAX(MIN((glong)(length * room / width), length - 1), 0);
    g_autofree char *start = g_utf8_substring(label->text->str, 0, length);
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

void hy_sheet_add_side_label(const HySheet *sheet, HyPoint middle, const HyAxisLabel *label, double room) {
  const char *text = hy_sheet_choose_label(sheet, label, room);
  hy_sheet_add_fitted_text(sheet, middle, text, hy_sheet_side_label_style(sheet, text), room);
}
