#include "equations/hy-term.h"

#include <string.h>

#include "type/hy-label.h"

/* In ems. */
#define CHARACTER_WIDTH 0.52
#define SPACE_WIDTH 0.24
#define SCRIPT_SIZE 0.74

HyTerm *hy_term_new(void) {
  HyTerm *term = g_new(HyTerm, 1);
  *term = (HyTerm){g_string_new(NULL), g_string_new(NULL)};
  return term;
}

void hy_term_free(HyTerm *term) {
  if (term == NULL)
    return;
  g_string_free(term->notation, TRUE);
  g_string_free(term->text, TRUE);
  g_free(term);
}

HyTerm *hy_term_styled(const char *command, const char *text) {
  HyTerm *term = hy_term_new();
  g_autofree char *escaped = hy_label_escape(text);
  if (command != NULL)
    g_string_printf(term->notation, "\\%s{%s}", command, escaped);
  else
    g_string_assign(term->notation, escaped);
  g_string_assign(term->text, text);
  term->width = CHARACTER_WIDTH * (double)g_utf8_strlen(text, -1);
  term->is_word = TRUE;
  return term;
}

HyTerm *hy_term_upright(const char *text) {
  gboolean is_sign = g_utf8_strlen(text, -1) == 1 && !g_ascii_isalpha(text[0]) && !strchr("\\&~'", text[0]);
  if (is_sign || text[strspn(text, "0123456789.−×∞")] == '\0')
    return hy_term_styled(NULL, text);
  return hy_term_styled(text[1] == '\0' && g_ascii_isalpha(text[0]) ? "mathrm" : "text", text);
}

HyTerm *hy_term_operator(const char *name) {
  static const char *const usual[] = {"sin",  "cos", "tan", "arcsin", "arccos", "arctan", "sinh", "cosh",
                                      "tanh", "exp", "ln",  "min",    "max",    "det",    NULL};
  HyTerm *term = hy_term_styled("operatorname", name);
  if (g_strv_contains(usual, name))
    g_string_printf(term->notation, "\\%s ", name);
  return term;
}

/* Writes the notation of `part` after `before`, so many levels deeper. Frees the part. */
static void take(HyTerm *term, const char *before, HyTerm *part, guint levels, const char *after) {
  const guint room_for_names = 4;
  gboolean fits = part->depth + levels + room_for_names <= HY_LABEL_MAX_DEPTH;
  g_string_append_printf(term->notation, "%s%s%s", before, fits ? part->notation->str : "⋯", after);
  term->depth = MAX(term->depth, (fits ? part->depth : 0) + levels);
  term->is_cut |= part->is_cut || !fits;
  term->is_tall |= part->is_tall;
  hy_term_free(part);
}

HyTerm *hy_term_append(HyTerm *row, HyTerm *term) {
  row->is_word = row->text->len == 0 && term->is_word;
  row->width += term->width;
  g_string_append(row->text, term->text->str);
  take(row, "", term, 0, "");
  return row;
}

HyTerm *hy_term_append_space(HyTerm *row, const char *notation, const char *text) {
  row->width += SPACE_WIDTH;
  g_string_append(row->notation, notation);
  g_string_append(row->text, text);
  return row;
}

/* An empty term that has the plain text and the width of `model`. */
static HyTerm *term_like(const HyTerm *model) {
  HyTerm *term = hy_term_new();
  g_string_assign(term->text, model->text->str);
  term->width = model->width;
  term->is_word = model->is_word;
  return term;
}

HyTerm *hy_term_set_apart(HyTerm *term) {
  if (!g_str_has_prefix(term->notation->str, "−"))
    return term;
  HyTerm *group = term_like(term);
  take(group, "{", term, 1, "}");
  return group;
}

HyTerm *hy_term_level_with(HyTerm *term, const HyTerm *other) {
  if (!other->is_tall)
    return term;
  g_string_append_printf(term->notation, "\\vphantom{%s}", other->notation->str);
  term->depth = MAX(term->depth, other->depth + 1);
  term->is_tall = TRUE;
  return term;
}

/* What the page shows by position, a line of text must show by parentheses. */
static void speak_grouped(HyTerm *term, const char *prefix, const HyTerm *part) {
  g_string_append_printf(term->text, part->is_word ? "%s%s" : "%s(%s)", prefix, part->text->str);
}

HyTerm *hy_term_scripts(HyTerm *base, HyTerm *subscript, HyTerm *superscript) {
  HyTerm *term = hy_term_append(hy_term_new(), base);
  term->width += SCRIPT_SIZE * MAX(subscript ? subscript->width : 0, superscript ? superscript->width : 0);
  if (subscript != NULL) {
    speak_grouped(term, "_", subscript);
    take(term, "_{", subscript, 1, "}");
  }
  if (superscript != NULL) {
    term->is_raised = TRUE;
    term->is_tall |= superscript->depth > 0;
    speak_grouped(term, g_str_equal(superscript->text->str, "+") ? "" : "^", superscript);
    take(term, "^{", superscript, 1, "}");
  }
  return term;
}

static gboolean is_digit(const HyTerm *term) {
  return term->text->len == 1 && g_ascii_isdigit(term->text->str[0]);
}

HyTerm *hy_term_fraction(HyTerm *numerator, HyTerm *denominator) {
  HyTerm *term = hy_term_new();
  /* A fraction of two single digits is set small, as a coefficient. */
  gboolean is_small = is_digit(numerator) && is_digit(denominator);
  term->width = MAX(numerator->width, denominator->width) + SPACE_WIDTH;
  term->is_tall = TRUE;
  speak_grouped(term, "", numerator);
  speak_grouped(term, "/", denominator);
  take(term, is_small ? "\\tfrac{" : "\\dfrac{", numerator, 1, "}");
  take(term, "{", denominator, 1, "}");
  return term;
}

HyTerm *hy_term_root(HyTerm *body) {
  HyTerm *term = hy_term_new();
  term->width = body->width + CHARACTER_WIDTH + SPACE_WIDTH;
  term->is_tall = TRUE;
  speak_grouped(term, "√", body);
  take(term, "\\sqrt{", body, 1, "}");
  return term;
}

HyTerm *hy_term_fenced(HyTerm *body, HyFence fence) {
  static const struct {
    const char *left, *right, *left_text, *right_text;
  } fences[] = {
      [HY_FENCE_PARENTHESIS] = {"(", ")", "(", ")"},
      [HY_FENCE_BRACE] = {"\\{", "\\}", "{", "}"},
      [HY_FENCE_LEFT_BRACE] = {"\\{", ".", "{", ""},
      [HY_FENCE_BAR] = {"\\lvert ", "\\rvert ", "|", "|"},
      [HY_FENCE_DOUBLE_BAR] = {"\\lVert ", "\\rVert ", "‖", "‖"},
      [HY_FENCE_FLOOR] = {"\\lfloor ", "\\rfloor ", "⌊", "⌋"},
      [HY_FENCE_CEILING] = {"\\lceil ", "\\rceil ", "⌈", "⌉"},
  };
  gboolean grows = body->is_tall || fence == HY_FENCE_LEFT_BRACE;
  g_autofree char *left = g_strconcat(grows ? "\\left" : "", fences[fence].left, NULL);
  g_autofree char *right = g_strconcat(grows ? "\\right" : "", fences[fence].right, NULL);
  HyTerm *term = hy_term_new();
  g_string_printf(term->text, "%s%s%s", fences[fence].left_text, body->text->str, fences[fence].right_text);
  term->width = body->width + CHARACTER_WIDTH + SPACE_WIDTH;
  term->is_word = fence != HY_FENCE_LEFT_BRACE;
  take(term, left, body, grows ? 1 : 0, right);
  return term;
}

HyTerm *hy_term_accent(HyTerm *base, HyTermAccent accent) {
  static const char *const forms[][2] = {[HY_TERM_DOT] = {"\\dot{", "\u0307"},
                                         [HY_TERM_HAT] = {"\\hat{", "\u0302"},
                                         [HY_TERM_BAR] = {"\\bar{", "\u0304"},
                                         [HY_TERM_TILDE] = {"\\tilde{", "\u0303"}};
  HyTerm *term = term_like(base);
  g_string_append(term->text, forms[accent][1]);
  take(term, forms[accent][0], base, 1, "}");
  return term;
}

HyTerm *hy_term_grid(GPtrArray *cells, guint columns, HyGrid grid) {
  static const struct {
    const char *begin, *end, *left_text, *right_text, *column_text, *row_text;
  } grids[] = {
      [HY_GRID_MATRIX] = {"\\begin{bmatrix}", "\\end{bmatrix}", "[", "]", ", ", "; "},
      [HY_GRID_CASES] = {"\\begin{cases}", "\\end{cases}", "{", "}", " ", "; "},
      [HY_GRID_LINES] = {"\\begin{array}{l}", "\\end{array}", "", "", "", " "},
      [HY_GRID_STEPS] = {"\\begin{array}{l}", "\\end{array}", "", "", "", "; "},
  };
  HyTerm *term = hy_term_new();
  g_string_assign(term->notation, grids[grid].begin);
  g_string_assign(term->text, grids[grid].left_text);
  double row_width = 0;
  for (guint i = 0; i < cells->len; i++) {
    HyTerm *cell = cells->pdata[i];
    gboolean starts_row = i % columns == 0;
    row_width = (starts_row ? 0 : row_width) + cell->width + 1;
    term->width = MAX(term->width, row_width);
    g_string_append(term->text, i == 0 ? "" : starts_row ? grids[grid].row_text : grids[grid].column_text);
    g_string_append(term->text, cell->text->str);
    take(term, i == 0 ? "" : starts_row ? " \\\\ " : " & ", cell, 1, "");
  }
  g_ptr_array_unref(cells);
  g_string_append(term->notation, grids[grid].end);
  g_string_append(term->text, grids[grid].right_text);
  term->is_tall = TRUE;
  term->is_word = grid == HY_GRID_MATRIX;
  return term;
}
