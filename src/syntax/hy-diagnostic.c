#include "syntax/hy-diagnostic.h"

/* How much of a long line is shown on each side of the caret, in characters. */
#define EXCERPT_REACH 100

G_GNUC_PRINTF(3, 0)
static HyDiagnostic *new_from_list(HySeverity severity, HySpan span, const char *format, va_list arguments) {
  HyDiagnostic *diagnostic = g_new0(HyDiagnostic, 1);

  diagnostic->severity = severity;
  diagnostic->span = span;
  diagnostic->message = g_strdup_vprintf(format, arguments);
  if (span.source)
    hy_source_ref(span.source);
  return diagnostic;
}

HyDiagnostic *hy_diagnostic_new(HySeverity severity, HySpan span, const char *format, ...) {
  va_list arguments;

  va_start(arguments, format);
  HyDiagnostic *diagnostic = new_from_list(severity, span, format, arguments);
  va_end(arguments);
  return diagnostic;
}

HyDiagnostic *hy_diagnostic_copy(const HyDiagnostic *diagnostic) {
  HyDiagnostic *copy = NULL;

  for (HyDiagnostic **link = &copy; diagnostic; diagnostic = diagnostic->note, link = &(*link)->note)
    *link = hy_diagnostic_new(diagnostic->severity, diagnostic->span, "%s", diagnostic->message);
  return copy;
}

void hy_diagnostic_free(HyDiagnostic *diagnostic) {
  while (diagnostic) {
    HyDiagnostic *note = diagnostic->note;

    g_clear_pointer(&diagnostic->span.source, hy_source_unref);
    g_free(diagnostic->message);
    g_free(diagnostic);
    diagnostic = note;
  }
}

gboolean hy_fail_with(HyDiagnostic **problem, HyDiagnostic *diagnostic) {
  if (problem && !*problem)
    *problem = diagnostic;
  else
    hy_diagnostic_free(diagnostic);
  return FALSE;
}

gboolean hy_fail(HyDiagnostic **problem, HySpan span, const char *format, ...) {
  va_list arguments;

  va_start(arguments, format);
  hy_fail_with(problem, new_from_list(HY_DIAGNOSTIC_ERROR, span, format, arguments));
  va_end(arguments);
  return FALSE;
}

void hy_diagnostic_add_note(HyDiagnostic *diagnostic, HySpan span, const char *format, ...) {
  va_list arguments;

  if (!diagnostic)
    return;
  while (diagnostic->note)
    diagnostic = diagnostic->note;
  va_start(arguments, format);
  diagnostic->note = new_from_list(HY_DIAGNOSTIC_NOTE, span, format, arguments);
  va_end(arguments);
}

static void append_marks(GString *marks, gunichar character, const char *at, const char *start,
                         const char *end) {
  if (at == start)
    g_string_append_c(marks, '^');
  else if (at > start && at < end)
    g_string_append_c(marks, '~');
  else if (at < start && !g_unichar_iszerowidth(character))
    g_string_append(marks, character == '\t' ? "\t" : g_unichar_iswide(character) ? "  " : " ");
}

static void append_excerpt(GString *out, HySpan span) {
  const char *text = hy_source_text(span.source);
  HySpan line = hy_source_line_at(span.source, span.start);
  const char *start = text + MIN(span.start, line.end);
  const char *at = start;
  g_autoptr(GString) marks = g_string_new("    ");

  g_string_append(out, "\n    ");
  for (guint n = 0; n < EXCERPT_REACH && at > text + line.start; n++)
    at = g_utf8_prev_char(at);
  if (at > text + line.start) {
    g_string_append(out, "…");
    g_string_append_c(marks, ' ');
  }
  for (guint n = 0; n < 2 * EXCERPT_REACH && at < text + line.end; n++, at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);

    /* A file must not be able to send commands to the terminal. */
    g_string_append_unichar(out, g_unichar_iscntrl(character) && character != '\t' ? 0xFFFD : character);
    append_marks(marks, character, at, start, text + span.end);
  }
  if (at == start)
    g_string_append_c(marks, '^');
  if (at < text + line.end)
    g_string_append(out, "…");
  g_string_append_printf(out, "\n%s", marks->str);
}

const char *hy_severity_word(HySeverity severity) {
  static const char *const words[] = {
      [HY_DIAGNOSTIC_ERROR] = "error", [HY_DIAGNOSTIC_WARNING] = "warning", [HY_DIAGNOSTIC_NOTE] = "note"};

  return words[severity];
}

char *hy_diagnostic_format(const HyDiagnostic *diagnostic) {
  GString *out = g_string_new(NULL);

  for (; diagnostic; diagnostic = diagnostic->note) {
    HySpan span = diagnostic->span;

    if (out->len > 0)
      g_string_append_c(out, '\n');
    if (span.source) {
      HyPosition position = hy_source_position(span.source, span.start);
      g_string_append_printf(out, "%s:%u:%u: %s: ", hy_source_name(span.source), position.line,
                             position.column, hy_severity_word(diagnostic->severity));
    }
    g_string_append(out, diagnostic->message);
    if (span.source && hy_source_length(span.source) > 0)
      append_excerpt(out, span);
  }
  return g_string_free(out, FALSE);
}
