/* Lines of equations as a picture and as LaTeX. */
#include "equations/hy-equations.h"

#include <string.h>

#include "render/hy-typesetter.h"
#include "type/hy-font.h"
#include "type/hy-label.h"

/* In font sizes. */
#define MARGIN 0.4
#define LINE_GAP 0.35
#define HEADING_GAP 0.6
#define WORDS_GAP 1.2
#define WORDS_SIZE 0.85

static void free_line(gpointer data) {
  HyEquationLine *line = data;
  g_free(line->heading);
  hy_term_free(line->formula);
  g_free(line->words);
  g_free(line);
}

GPtrArray *hy_equation_lines_new(void) {
  return g_ptr_array_new_with_free_func(free_line);
}

void hy_equation_lines_add(GPtrArray *lines, const char *heading, HyTerm *formula, const char *words) {
  HyEquationLine line = {g_strdup(heading), formula, g_strdup(words)};
  g_ptr_array_add(lines, g_memdup2(&line, sizeof line));
}

/* A formula or a heading, and words: at a font size of 1, until it is placed. */
typedef struct {
  char *notation[2];
  HyTextStyle style[2];
  HyTextExtents extents[2];
  double x[2];
  HyTextExtents whole;
  double size, baseline;
} Row;

static Row measure_row(const HyEquationLine *line, const HyTheme *theme, const char *font,
                       HyTextMetrics metrics) {
  Row row = {{line->formula   ? g_strdup(line->formula->notation->str)
              : line->heading ? hy_label_escape(line->heading)
                              : NULL,
              g_strdup(line->words)},
             {line->formula ? (HyTextStyle){theme->text, 1, .is_formula = TRUE}
                            : (HyTextStyle){theme->text, WORDS_SIZE, .bold = TRUE},
              {theme->dim_text, WORDS_SIZE}}};
  for (guint i = 0; i < 2; i++) {
    if (row.notation[i] == NULL)
      continue;
    row.extents[i] = hy_text_measure(metrics, font, row.notation[i], row.style[i]);
    row.x[i] = row.whole.width > 0 ? row.whole.width + WORDS_GAP : 0;
    row.whole = (HyTextExtents){row.x[i] + row.extents[i].width, MAX(row.whole.ascent, row.extents[i].ascent),
                                MAX(row.whole.descent, row.extents[i].descent)};
  }
  return row;
}

/* Also frees its texts. */
static void draw_row(HyDisplayList *list, Row *row, double left) {
  for (guint i = 0; i < 2; i++) {
    HyTextStyle style = row->style[i];
    style.size *= row->size;
    HyPoint corner = {left + row->x[i] * row->size, row->baseline - row->extents[i].ascent * row->size};
    hy_display_list_add_text(list, corner, row->notation[i], style);
    g_free(row->notation[i]);
  }
}

HyDisplayList *hy_equations_draw(const GPtrArray *lines, HyEquationsStyle style) {
  const double usual_size = 16;
  const HyTheme *theme = hy_theme_get(style.theme);
  const char *font = style.font && *style.font ? style.font : HY_FONT_EQUATIONS;
  g_autoptr(HyTypesetter) typesetter = hy_typesetter_new();
  g_autofree Row *rows = g_new(Row, lines->len);
  double widest = 0;
  for (guint i = 0; i < lines->len; i++) {
    rows[i] = measure_row(lines->pdata[i], theme, font, hy_typesetter_metrics(typesetter));
    widest = MAX(widest, rows[i].whole.width);
  }

  double em = style.font_size > 0 ? style.font_size : usual_size;
  double width = style.width > 0 ? style.width : ceil((widest + 2 * MARGIN) * em);
  em = MIN(em, width / (MIN(widest, HY_EQUATIONS_WIDEST_SHARED) + 2 * MARGIN));
  double y = (MARGIN - LINE_GAP) * em;
  for (guint i = 0; i < lines->len; i++) {
    const HyEquationLine *line = lines->pdata[i];
    rows[i].size = MIN(em, (width - 2 * MARGIN * em) / MAX(rows[i].whole.width, 1e-3));
    y += (line->heading && i > 0 ? LINE_GAP + HEADING_GAP : LINE_GAP) * em;
    rows[i].baseline = y + rows[i].whole.ascent * rows[i].size;
    y = rows[i].baseline + rows[i].whole.descent * rows[i].size;
  }

  HyDisplayList *list = hy_display_list_new(width, ceil(y + MARGIN * em), style.scale, theme->background);
  hy_display_list_set_font(list, font);
  for (guint i = 0; i < lines->len; i++)
    draw_row(list, &rows[i], MARGIN * em);
  return list;
}

static gboolean is_formula(const GPtrArray *lines, guint index) {
  return index < lines->len && ((HyEquationLine *)lines->pdata[index])->formula != NULL;
}

char *hy_equations_to_latex(const GPtrArray *lines) {
  GString *tex = g_string_new(NULL);
  for (guint i = 0; i < lines->len; i++) {
    const HyEquationLine *line = lines->pdata[i];
    g_autofree char *heading = line->heading ? hy_label_escape(line->heading) : NULL;
    g_autofree char *words =
        heading || line->words ? hy_label_to_latex(heading ? heading : line->words) : NULL;
    if (line->formula == NULL) {
      g_string_append_printf(tex, heading ? "\\par\\noindent\\textbf{%s}\n" : "\\noindent{}%s\n", words);
      continue;
    }
    g_autofree char *formula = hy_formula_to_latex(line->formula->notation->str);
    g_string_append_printf(tex, "%s  & %s", i > 0 && is_formula(lines, i - 1) ? "" : "\\begin{align*}\n",
                           formula);
    if (words != NULL)
      g_string_append_printf(tex, " \\qquad \\text{%s}", words);
    g_string_append(tex, is_formula(lines, i + 1) ? " \\\\\n" : "\n\\end{align*}\n");
  }
  if (strstr(tex->str, "\\mathbb"))
    g_string_prepend(tex, "\\providecommand{\\mathbb}{\\mathbf}% amssymb has the real one\n");
  return g_string_free(tex, FALSE);
}

GBytes *hy_equations_export(const GPtrArray *lines, HyEquationsStyle style, HyImageFormat format,
                            GError **error) {
  if (format == HY_IMAGE_TEX) {
    char *tex = hy_equations_to_latex(lines);
    return g_bytes_new_take(tex, strlen(tex));
  }
  style.theme = HY_THEME_PRINT;
  style.scale = hy_image_format_scale(format, style.scale);
  g_autoptr(HyDisplayList) list = hy_equations_draw(lines, style);
  return hy_export_list(list, format, error);
}
