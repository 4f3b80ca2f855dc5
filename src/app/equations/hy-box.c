#include "app/equations/hy-box.h"

#include <math.h>
#include <string.h>

/* Text is shaped at this many units to the em, and scaled when it is drawn. */
#define SHAPING_SIZE 64.0
#define MATH_FONTS                                                                                           \
  "C059, TeX Gyre Schola, Century Schoolbook, Cambria, DejaVu Serif, DejaVu Math TeX Gyre, serif"
#define SCRIPT_SCALE 0.72

typedef struct {
  HyBox *box;
  double x, y, scale;
} Child;

PangoContext *hy_box_context_new(void) {
  PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options(context, options);
  cairo_font_options_destroy(options);
  pango_context_set_round_glyph_positions(context, FALSE);
  return context;
}

HyBox *hy_box_new(void) {
  HyBox *box = g_new0(HyBox, 1);
  box->text = g_string_new(NULL);
  box->children = g_array_new(FALSE, FALSE, sizeof(Child));
  return box;
}

void hy_box_free(HyBox *box) {
  if (box == NULL)
    return;
  for (guint i = 0; i < box->children->len; i++)
    hy_box_free(g_array_index(box->children, Child, i).box);
  g_array_unref(box->children);
  g_string_free(box->text, TRUE);
  g_clear_object(&box->layout);
  g_free(box);
}

static void paint_text(const HyBox *box, cairo_t *cr) {
  cairo_translate(cr, box->indent, 0);
  cairo_scale(cr, 1 / SHAPING_SIZE, 1 / SHAPING_SIZE);
  cairo_move_to(cr, 0, 0);
  pango_cairo_show_layout_line(cr, pango_layout_get_line_readonly(box->layout, 0));
}

static PangoLayout *shape(PangoContext *context, const char *text, HyFace face) {
  g_autoptr(PangoFontDescription) font = pango_font_description_new();
  pango_font_description_set_family_static(font, MATH_FONTS);
  pango_font_description_set_absolute_size(font, SHAPING_SIZE * PANGO_SCALE);
  if (face == HY_FACE_ITALIC)
    pango_font_description_set_style(font, PANGO_STYLE_ITALIC);
  if (face == HY_FACE_BOLD)
    pango_font_description_set_weight(font, PANGO_WEIGHT_BOLD);
  PangoLayout *layout = pango_layout_new(context);
  pango_layout_set_font_description(layout, font);
  pango_layout_set_single_paragraph_mode(layout, TRUE);
  pango_layout_set_text(layout, text, -1);
  return layout;
}

HyBox *hy_box_text(PangoContext *context, const char *text, HyFace face) {
  HyBox *box = hy_box_new();
  g_string_assign(box->text, text);
  box->layout = shape(context, text, face);
  box->paint = paint_text;
  box->is_word = TRUE;

  PangoRectangle ink, logical;
  pango_layout_line_get_extents(pango_layout_get_line_readonly(box->layout, 0), &ink, &logical);
  double unit = 1 / (SHAPING_SIZE * PANGO_SCALE);
  box->width = logical.width * unit;
  box->ascent = fmax(-ink.y * unit, 0);
  box->descent = fmax((ink.y + ink.height) * unit, 0);
  if (face == HY_FACE_ITALIC) {
    box->overhang = fmax((ink.x + ink.width) * unit - box->width, 0);
    box->middle = box->width / 2 + 0.12 * box->ascent;
    box->indent = fmax(-ink.x * unit, 0);
    box->width += box->indent;
    box->middle += box->indent;
  }
  return box;
}

void hy_box_place(HyBox *parent, HyBox *box, double x, double y, double scale) {
  Child child = {box, x, y, scale};
  g_array_append_val(parent->children, child);
  parent->width = fmax(parent->width, x + box->width * scale);
  parent->ascent = fmax(parent->ascent, box->ascent * scale - y);
  parent->descent = fmax(parent->descent, box->descent * scale + y);
}

HyBox *hy_box_append(HyBox *row, HyBox *box) {
  row->is_word = row->text->len == 0 && box->is_word;
  g_string_append(row->text, box->text->str);
  hy_box_place(row, box, row->width + row->overhang, 0, 1);
  row->overhang = box->overhang;
  return row;
}

HyBox *hy_box_append_space(HyBox *row, double width, const char *spoken) {
  row->width += row->overhang + width;
  row->overhang = 0;
  g_string_append(row->text, spoken);
  return row;
}

/* What the page shows by position, a line of text must show by parentheses. */
static void speak_grouped(HyBox *box, const char *prefix, const HyBox *part) {
  g_string_append_printf(box->text, part->is_word ? "%s%s" : "%s(%s)", prefix, part->text->str);
}

HyBox *hy_box_scripts(HyBox *base, HyBox *subscript, HyBox *superscript) {
  HyBox *box = hy_box_append(hy_box_new(), base);
  box->overhang = 0;
  if (subscript != NULL) {
    double drop = fmax(superscript != NULL ? 0.27 : 0.18, base->descent - 0.12);
    speak_grouped(box, "_", subscript);
    hy_box_place(box, subscript, base->width + 0.01, fmax(drop, subscript->ascent * SCRIPT_SCALE - 0.4),
                 SCRIPT_SCALE);
  }
  if (superscript != NULL) {
    box->is_raised = TRUE;
    double rise = fmax(0.4, base->ascent - 0.36);
    speak_grouped(box, g_str_equal(superscript->text->str, "+") ? "" : "^", superscript);
    hy_box_place(box, superscript, base->width + base->overhang + 0.04,
                 -fmax(rise, superscript->descent * SCRIPT_SCALE + 0.15), SCRIPT_SCALE);
  }
  box->width += 0.04;
  return box;
}

static void paint_fraction_rule(const HyBox *box, cairo_t *cr) {
  cairo_rectangle(cr, 0.08, -HY_BOX_AXIS - 0.025, box->width - 0.16, 0.05);
  cairo_fill(cr);
}

HyBox *hy_box_fraction(HyBox *numerator, HyBox *denominator) {
  HyBox *box = hy_box_new();
  /* A fraction of two single digits is set small, as a coefficient. */
  gboolean small = numerator->text->len == 1 && g_ascii_isdigit(numerator->text->str[0]) &&
                   denominator->text->len == 1 && g_ascii_isdigit(denominator->text->str[0]);
  double scale = small ? SCRIPT_SCALE : 1;
  box->width = fmax(numerator->width, denominator->width) * scale + 0.34;
  box->paint = paint_fraction_rule;
  speak_grouped(box, "", numerator);
  speak_grouped(box, "/", denominator);
  hy_box_place(box, numerator, (box->width - numerator->width * scale) / 2,
               -HY_BOX_AXIS - (0.14 + fmax(numerator->descent, small ? 0.05 : 0.2)) * scale, scale);
  hy_box_place(box, denominator, (box->width - denominator->width * scale) / 2,
               -HY_BOX_AXIS + (0.18 + fmax(denominator->ascent, 0.62)) * scale, scale);
  return box;
}

#define ROOT_SIGN_WIDTH 0.68

static void paint_root_sign(const HyBox *box, cairo_t *cr) {
  double top = 0.03 - box->ascent, bottom = box->descent, hook = bottom - fmin(0.45 * (bottom - top), 0.65);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  cairo_move_to(cr, 0.05, hook + 0.09);
  cairo_line_to(cr, 0.17, hook);
  cairo_line_to(cr, 0.36, bottom);
  cairo_line_to(cr, ROOT_SIGN_WIDTH - 0.04, top);
  cairo_line_to(cr, box->width - 0.03, top);
  cairo_set_line_width(cr, 0.048);
  cairo_stroke(cr);
  cairo_move_to(cr, 0.17, hook + 0.02);
  cairo_line_to(cr, 0.335, bottom - 0.07);
  cairo_set_line_width(cr, 0.08);
  cairo_stroke(cr);
}

HyBox *hy_box_root(HyBox *body) {
  HyBox *box = hy_box_new();
  speak_grouped(box, "√", body);
  hy_box_place(box, body, ROOT_SIGN_WIDTH + 0.03, 0, 1);
  box->width += body->overhang + 0.1;
  box->ascent = fmax(box->ascent, 0.6) + 0.2;
  box->descent = fmax(box->descent, 0.08) + 0.04;
  box->paint = paint_root_sign;
  return box;
}

static void paint_accent(const HyBox *box, cairo_t *cr) {
  cairo_translate(cr, box->middle, 0.06 - box->ascent);
  cairo_set_line_width(cr, 0.045);
  switch ((HyAccent)box->variant) {
  case HY_ACCENT_DOT:
    cairo_new_sub_path(cr);
    cairo_arc(cr, 0, 0, 0.062, 0, 2 * G_PI);
    cairo_fill(cr);
    return;
  case HY_ACCENT_HAT:
    cairo_move_to(cr, -0.15, 0.07);
    cairo_line_to(cr, 0, -0.05);
    cairo_line_to(cr, 0.15, 0.07);
    break;
  case HY_ACCENT_BAR:
    cairo_move_to(cr, -0.19, 0.02);
    cairo_line_to(cr, 0.19, 0.02);
    break;
  case HY_ACCENT_TILDE:
    cairo_move_to(cr, -0.18, 0.05);
    cairo_curve_to(cr, -0.08, -0.14, 0.08, 0.16, 0.18, -0.03);
    break;
  }
  cairo_stroke(cr);
}

HyBox *hy_box_accent(HyBox *base, HyAccent accent) {
  static const char *const combining[] = {"\u0307", "\u0302", "\u0304", "\u0303"};
  HyBox *box = hy_box_append(hy_box_new(), base);
  g_string_append(box->text, combining[accent]);
  box->middle = base->middle > 0 ? base->middle : base->width / 2;
  box->ascent += 0.21;
  box->paint = paint_accent;
  box->variant = accent;
  return box;
}

static double share_of_slack(const char *alignment, guint column) {
  char letter = alignment[MIN(column, strlen(alignment) - 1)];
  return letter == 'l' ? 0 : letter == 'c' ? 0.5 : 1;
}

/* Returns where the row ends below `top`. */
static double place_row(HyBox *grid, HyBox **cells, const double *widths, double top,
                        const HyGridStyle *style) {
  double ascent = 0.75, descent = 0.25, x = 0;
  for (guint column = 0; column < style->columns; column++) {
    ascent = fmax(ascent, cells[column]->ascent);
    descent = fmax(descent, cells[column]->descent);
  }
  for (guint column = 0; column < style->columns; column++) {
    HyBox *cell = cells[column];
    if (column > 0 && cell->text->len > 0)
      g_string_append(grid->text, style->spoken_column_gap);
    g_string_append(grid->text, cell->text->str);
    hy_box_place(grid, cell, x + (widths[column] - cell->width) * share_of_slack(style->alignment, column),
                 top + ascent, 1);
    x += widths[column] + (widths[column] > 0 ? style->column_gap : 0);
  }
  return top + ascent + descent;
}

HyBox *hy_box_grid(GPtrArray *cells, const HyGridStyle *style) {
  HyBox *grid = hy_box_new();
  g_autofree double *widths = g_new0(double, MAX(style->columns, 1));
  for (guint i = 0; i < cells->len; i++)
    widths[i % style->columns] = fmax(widths[i % style->columns], ((HyBox *)cells->pdata[i])->width);
  double height = 0;
  for (guint i = 0; i < cells->len; i += style->columns) {
    if (i > 0) {
      height += style->row_gap;
      g_string_append(grid->text, style->spoken_row_gap);
    }
    height = place_row(grid, (HyBox **)cells->pdata + i, widths, height, style);
  }
  g_ptr_array_unref(cells);

  grid->ascent = height / 2 + HY_BOX_AXIS;
  grid->descent = height / 2 - HY_BOX_AXIS;
  for (guint i = 0; i < grid->children->len; i++)
    g_array_index(grid->children, Child, i).y -= grid->ascent;
  return grid;
}

void hy_box_paint(const HyBox *box, cairo_t *cr) {
  for (guint i = 0; i < box->children->len; i++) {
    const Child *child = &g_array_index(box->children, Child, i);
    cairo_save(cr);
    cairo_translate(cr, child->x, child->y);
    cairo_scale(cr, child->scale, child->scale);
    hy_box_paint(child->box, cr);
    cairo_restore(cr);
  }
  if (box->paint != NULL) {
    cairo_save(cr);
    cairo_new_path(cr);
    box->paint(box, cr);
    cairo_restore(cr);
  }
}
