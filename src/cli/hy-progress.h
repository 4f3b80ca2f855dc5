/* The progress bar. */
#pragma once

#include <glib.h>

typedef struct {
  gboolean is_wanted, is_shown;
  gint64 next_time;
} HyProgress;

/* It shows only on a terminal, and only once the work has taken a while. */
HyProgress hy_progress_start(gboolean is_silent);
void hy_progress_show(HyProgress *progress, double share, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* For a HyWatch. */
void hy_progress_show_drawing(double share, gpointer progress);
void hy_progress_end(HyProgress *progress);
