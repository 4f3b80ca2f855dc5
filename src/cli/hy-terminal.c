#include "cli/hy-terminal.h"

#include <stdio.h>

#include "solve/hy-solver.h"

/* Not g_printerr(), which turns λ into ? wherever the locale is unset, as it is in batch jobs. */
void hy_remark(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  /* On Windows, fprintf() would hand the console a byte at a time. */
  g_autofree char *line = g_strconcat(text, "\n", NULL);
  fputs(line, stderr);
}

HyExit hy_complain(HyExit status, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  hy_remark("hyarc-cli: error: %s", text);
  return status;
}

HyExit hy_complain_message(const char *message, gboolean is_fault) {
  if (!is_fault)
    return hy_complain(HY_EXIT_FAILURE, "%s", message);
  hy_remark("%s", message);
  return HY_EXIT_FAILURE;
}

HyExit hy_complain_error(const GError *error) {
  return hy_complain_message(error->message,
                             g_error_matches(error, HY_SETTINGS_ERROR, HY_SETTINGS_ERROR_FAULT) ||
                                 g_error_matches(error, HY_SOLVE_ERROR, HY_SOLVE_ERROR_FAULT));
}

HyExit hy_complain_diagnostic(HyExit status, const HyDiagnostic *diagnostic) {
  g_autofree char *text = hy_diagnostic_format(diagnostic);
  if (diagnostic->span.source)
    hy_remark("%s", text);
  else
    hy_remark("hyarc-cli: %s: %s", hy_severity_word(diagnostic->severity), text);
  return status;
}

HyExit hy_complain_option(const char *option, const GError *error) {
  return hy_complain(HY_EXIT_USAGE, "--%s: %s", option, error->message);
}

HyExit hy_finish_output(HyOutput *output) {
  g_autoptr(GError) error = NULL;
  return hy_output_commit(output, &error) ? HY_EXIT_OK : hy_complain(HY_EXIT_FAILURE, "%s", error->message);
}

HyExit hy_print(const char *text) {
  g_autoptr(HyOutput) output = hy_output_new_stdout();
  hy_output_print(output, text);
  return hy_finish_output(output);
}
