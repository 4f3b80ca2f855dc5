/* What the user sees of a command while it runs: errors, the progress bar, and the effect of Ctrl+C. */
#pragma once

#include "hy-diagnostic.h"
#include "hy-output.h"

#include <gio/gio.h>

typedef enum {
  HY_EXIT_OK = 0,
  HY_EXIT_FAILURE = 1,
  HY_EXIT_USAGE = 2,
  HY_EXIT_INTERRUPTED = 130,
} HyExit;

/* Each of these prints an error and returns the status that goes with it. */
HyExit hy_complain(HyExit status, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* For a text that may have its place already. */
HyExit hy_complain_located(const char *text);
HyExit hy_complain_diagnostic(HyExit status, const HyDiagnostic *diagnostic);
/* About the value of `--option`. */
HyExit hy_complain_option(const char *option, const GError *error);

/* A line on standard error. */
void hy_remark(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Commits the output, and complains if that fails. */
HyExit hy_finish_output(HyOutput *output);
/* Writes all of `text` to standard output. */
HyExit hy_print(const char *text);

/* Call before any thread starts. From then on a closed pipe or a full quota is an error like any other. */
void hy_signals_init(void);
/* Between these two calls, the first Ctrl+C or SIGTERM cancels the result, which is borrowed. At any other
 * time it ends the program. */
GCancellable *hy_interrupt_catch(void);
/* The status that goes with the signal, or HY_EXIT_OK if none came. */
HyExit hy_interrupt_release(void);

typedef struct {
  gboolean is_wanted, is_shown;
  gint64 next_time;
} HyProgress;

/* It shows only on a terminal, and only once the work has taken a while. */
HyProgress hy_progress_start(gboolean is_silent);
void hy_progress_show(HyProgress *progress, double share, const char *format, ...) G_GNUC_PRINTF(3, 4);
void hy_progress_end(HyProgress *progress);
