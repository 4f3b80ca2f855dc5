/* A mistake in a model, with its place. Passed out through `HyDiagnostic **problem`, as a GError is. */
#pragma once

#include "syntax/hy-source.h"

typedef enum {
  HY_DIAGNOSTIC_ERROR,
  HY_DIAGNOSTIC_WARNING,
  HY_DIAGNOSTIC_NOTE,
} HySeverity;

typedef struct HyDiagnostic {
  HySeverity severity;
  HySpan span; /* holds a reference to its source, if it has one */
  char *message;
  struct HyDiagnostic *note; /* a related place, such as the call that led here; or NULL */
} HyDiagnostic;

HyDiagnostic *hy_diagnostic_new(HySeverity severity, HySpan span, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
HyDiagnostic *hy_diagnostic_copy(const HyDiagnostic *diagnostic);
void hy_diagnostic_free(HyDiagnostic *diagnostic);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyDiagnostic, hy_diagnostic_free)

/* Stores an error, unless `problem` is NULL or holds one already. Returns FALSE, to be returned in turn. */
gboolean hy_fail(HyDiagnostic **problem, HySpan span, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Takes `diagnostic`, and stores it by the same rule. Returns FALSE. */
gboolean hy_fail_with(HyDiagnostic **problem, HyDiagnostic *diagnostic);
/* Appends a note. `diagnostic` may be NULL. */
void hy_diagnostic_add_note(HyDiagnostic *diagnostic, HySpan span, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Editors and scripts look for these words, so they are not translated. */
const char *hy_severity_word(HySeverity severity);
/* "FILE:LINE:COLUMN: error: message", the line and a caret, and the notes likewise; with no place, the
 * message alone. No final newline. The caller frees it. */
char *hy_diagnostic_format(const HyDiagnostic *diagnostic);
