/* Says where a script writes a number, in words that an edit elsewhere leaves true: no line numbers, and no
 * more of the line than it takes. Saved files hold these (see hy-anchors.h), so their form must stay. */
#include "hyeq/hy-session.h"

#define MAX_BYTES 60

/* On one line, and not too long. */
static void append_code(GString *quotation, const char *start, const char *end) {
  const char *stop = end;
  if (end - start > MAX_BYTES)
    stop = g_utf8_find_prev_char(start, start + MAX_BYTES + 1);
  for (const char *at = start; at < stop; at++)
    if (!g_ascii_isspace(*at))
      g_string_append_c(quotation, *at);
    else if (!g_str_has_suffix(quotation->str, " "))
      g_string_append_c(quotation, ' ');
  if (stop < end)
    g_string_append(quotation, "…");
}

/* A term ends where a sum or a list goes on, but takes in a comparison. */
static gboolean ends_term(const char *at, const char *text) {
  gboolean compares = (at > text && strchr("<>=~", at[-1]) != NULL) || at[1] == '=';
  return strchr("+-,&|", *at) != NULL || (*at == '=' && !compares);
}

/* The far end of the statement or the term that goes on from `from`; `step` is 1 or -1. */
static const char *find_edge(const char *text, const char *from, int step, gboolean is_term) {
  const char *opening = step > 0 ? "([{" : ")]}", *closing = step > 0 ? ")]}" : "([{", *edge = from;
  for (int depth = 0; ABS(edge - from) < MAX_BYTES && (step > 0 || edge > text); edge += step) {
    const char *at = step > 0 ? edge : edge - 1;
    if (strchr("\r\n;%#", *at) != NULL ||
        (is_term && depth == 0 && (strchr(closing, *at) != NULL || ends_term(at, text))))
      break;
    depth += (strchr(opening, *at) != NULL) - (strchr(closing, *at) != NULL);
  }
  while (((guchar)*edge & 0xC0) == 0x80)
    edge -= step;
  return edge;
}

static void append_file(GString *quotation, HySpan span, const HyAstFunction *function) {
  const char *block = hy_sl_block_in(hy_source_name(span.source));
  g_autofree char *file =
      block != NULL ? g_utf8_make_valid(block, -1) : g_filename_display_basename(hy_source_name(span.source));
  g_autofree char *own = function != NULL ? g_strconcat(function->name, ".m", NULL) : NULL;
  g_string_append(quotation, g_strdelimit(file, "%\r\n", '_'));
  if (own != NULL && g_ascii_strcasecmp(own, file) != 0)
    g_string_append_printf(quotation, ">%s", function->name);
  g_string_append(quotation, ": ");
}

/* `@(x)` and `if` are no part of the term that happens to come first. */
static const char *skip_head(const char *start, const char *end) {
  g_autoptr(GRegex) head = g_regex_new("^\\s*(@\\s*\\(.*?\\)|(if|elseif|while)\\b)", 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  int length = 0;
  if (g_regex_match_full(head, start, end - start, 0, 0, &match, NULL))
    g_match_info_fetch_pos(match, 0, NULL, &length);
  return start + length;
}

/* Returns where in the script it ends. */
static const char *append_site(GString *quotation, HySpan span, gboolean is_term, gboolean has_value) {
  const char *text = hy_source_text(span.source), *start = text + span.start, *end = text + span.end;
  const char *edge = find_edge(text, end, 1, is_term);
  const char *first = find_edge(text, start, -1, is_term);
  append_code(quotation, is_term ? skip_head(first, start) : first, start);
  g_string_append(quotation, "«");
  append_code(quotation, start, has_value ? end : start);
  g_string_append(quotation, "»");
  append_code(quotation, end, edge);
  g_string_truncate(quotation, strlen(g_strchomp(quotation->str)));
  return edge;
}

/* Equal numbers share a slider, so one more of them is a change too. */
static char *quote_term(const HyCandidate *candidate) {
  GString *quotation = g_string_new(NULL);
  append_file(quotation, candidate->span, candidate->function);
  append_site(quotation, candidate->span, TRUE, TRUE);
  if (candidate->sites->len > 1)
    g_string_append_printf(quotation, " and %u more", candidate->sites->len - 1);
  return g_string_free(quotation, FALSE);
}

typedef enum {
  WITHOUT_VALUE,
  WITH_VALUE,
  WITH_NEXT_STATEMENT,
} Detail;

static void append_maker(GString *quotation, HySpan maker, Detail detail) {
  const char *text = hy_source_text(maker.source), *start = text + maker.start;
  const char *end = find_edge(text, start, 1, FALSE);
  g_string_append(quotation, " of ");
  const char *equals = detail == WITHOUT_VALUE ? memchr(start, '=', end - start) : NULL;
  append_code(quotation, start, equals != NULL ? equals : end);
}

static void append_next_statement(GString *quotation, const char *text, const char *at) {
  for (at += strspn(at, "; \t\r\n"); *at == '%' || *at == '#'; at += strspn(at, "; \t\r\n"))
    at += strcspn(at, "\n");
  g_string_append(quotation, "; ");
  append_code(quotation, at, find_edge(text, at, 1, FALSE));
}

static char *quote_statement(const HyCandidate *candidate, Detail detail) {
  GString *quotation = g_string_new(NULL);
  append_file(quotation, candidate->span, candidate->function);
  const char *end = append_site(quotation, candidate->span, FALSE, detail != WITHOUT_VALUE);
  if (detail == WITH_NEXT_STATEMENT)
    append_next_statement(quotation, hy_source_text(candidate->span.source), end);
  if (candidate->maker.source != NULL)
    append_maker(quotation, candidate->maker, detail);
  return g_strchomp(g_string_free(quotation, FALSE));
}

GStrv hy_candidate_quote(const HyCandidate *candidate) {
  static const Detail details[] = {WITHOUT_VALUE, WITH_VALUE, WITH_NEXT_STATEMENT};
  GStrv quotations = g_new0(char *, G_N_ELEMENTS(details) + 1);
  guint count = 0;
  if (candidate->is_nameless && candidate->distribution == HY_OP_CONSTANT)
    quotations[count++] = quote_term(candidate);
  else
    for (gsize i = candidate->is_nameless ? 1 : 0; i < G_N_ELEMENTS(details); i++)
      quotations[count++] = quote_statement(candidate, details[i]);
  return quotations;
}
