/* Errors, notes and text for the terminal, and the exit status. */
#pragma once

#include "base/hy-output.h"
#include "syntax/hy-diagnostic.h"

typedef enum {
  HY_EXIT_OK = 0,
  HY_EXIT_FAILURE = 1,
  HY_EXIT_USAGE = 2,
  HY_EXIT_SIGNAL = 128, /* plus its number */
} HyExit;

/* Each of these prints an error and returns the status that goes with it. */
HyExit hy_complain(HyExit status, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The text of a model's fault starts with its own place, so it does not get the program's name. */
HyExit hy_complain_message(const char *message, gboolean is_fault);
/* The same for an error of settings or of a solve, whose code says whether it is a fault. */
HyExit hy_complain_error(const GError *error);
HyExit hy_complain_diagnostic(HyExit status, const HyDiagnostic *diagnostic);
/* About the value of `--option`. */
HyExit hy_complain_option(const char *option, const GError *error);

/* A line on standard error. */
void hy_remark(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Commits the output, and complains if that fails. */
HyExit hy_finish_output(HyOutput *output);
/* Writes all of `text` to standard output. */
HyExit hy_print(const char *text);
