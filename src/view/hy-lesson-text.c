#include "view/hy-lesson-text.h"

#include <math.h>
#include <string.h>

#include "base/hy-number.h"
#include "model/hy-live-values.h"
#include "syntax/hy-comment.h"
#include "type/hy-label.h"
#include "view/hy-claims.h"

/* A whole number below this keeps all its digits, since it may be a count. */
#define LARGEST_COUNT 1e9

typedef struct {
  const HyModel *model;
  const HyInputs *inputs;
  const HyFigures *figures;
} Numbers;

/* As mathematics, without the dollar signs. */
static char *format_number(double number, int digits) {
  if (isnan(number))
    return g_strdup("\\text{–}");
  if (isinf(number))
    return g_strdup(number > 0 ? "\\infty" : "-\\infty");
  if (fabs(number) >= 1 && fabs(number) < LARGEST_COUNT)
    digits = MAX(digits, (int)log10(fabs(number) + 0.5) + 1);
  const char *text = HY_ROUNDED(number + 0.0, digits), *exponent = strchr(text, 'e');
  return exponent ? g_strdup_printf("%.*s \\cdot 10^{%d}", (int)(exponent - text), text,
                                    (int)g_ascii_strtoll(exponent + 1, NULL, 10))
                  : g_strdup(text);
}

static void append_value(GString *filled, const HyLiveValue *value, const Numbers *numbers,
                         gboolean is_in_math) {
  double number;
  gboolean is_known = numbers->inputs && hy_live_value_compute(value, numbers->model, numbers->inputs,
                                                               numbers->figures, &number);
  g_autofree char *text = is_known ? format_number(number, value->digits) : g_strdup("\\text{?}");
  g_string_append_printf(filled, is_in_math ? "{%s}" : "$%s$", text);
}

/* The end of the code, the mathematics or the character that starts here. */
static const char *skip(const char *at, const char *end) {
  const char *close = *at == '`' ? strchr(at + 1, '`') : NULL;
  return close ? close + 1
               : at + (at[0] == '\\' && at[1] == '$' ? 2 : MAX(hy_label_math_length(at, end - at), 1));
}

static char *fill(const char *text, const Numbers *numbers) {
  GString *filled = g_string_new(NULL);
  const char *end = text + strlen(text), *rest = text, *piece = text;
  for (HyLiveValue value; hy_live_value_find(rest, &value); rest = value.end) {
    while (skip(piece, end) <= value.start)
      piece = skip(piece, end);
    g_string_append_len(filled, rest, value.start - rest);
    append_value(filled, &value, numbers, *piece == '$');
  }
  return g_string_free(g_string_append(filled, rest), FALSE);
}

static void paragraph_clear(gpointer data) {
  HyParagraph *paragraph = data;
  g_free(paragraph->marker);
  g_free(paragraph->prose);
}

GArray *hy_lesson_text_fill(const char *text, const HyModel *model, const HyInputs *inputs,
                            const HyArc *arc) {
  HyFigures figures;
  g_autofree double *measures = arc ? hy_arc_read_figures(arc, model, &figures) : NULL;
  const Numbers numbers = {model, inputs, measures ? &figures : NULL};
  GArray *paragraphs = g_array_new(FALSE, FALSE, sizeof(HyParagraph));
  g_array_set_clear_func(paragraphs, paragraph_clear);
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  for (guint i = 0; lines[i]; i++) {
    const char *line = lines[i];
    gsize length = hy_comment_marker_length(line);
    if (!*line)
      continue;
    HyParagraph paragraph = {length == 0              ? NULL
                             : g_ascii_isdigit(*line) ? g_strndup(line, length - 1)
                                                      : g_strdup("•"),
                             fill(line + length, &numbers)};
    g_array_append_val(paragraphs, paragraph);
  }
  return paragraphs;
}
