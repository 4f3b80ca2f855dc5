#include "cli/hy-progress.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#define BAR_WIDTH 24
#define FIRST_BAR_MICROSECONDS 300000
#define NEXT_BAR_MICROSECONDS 100000
#define ERASE_LINE "\r\033[K"

HyProgress hy_progress_start(gboolean is_silent) {
  return (HyProgress){
      /* It is isatty(), but also makes a console of Windows obey escape codes. */
      .is_wanted = !is_silent && g_log_writer_supports_color(STDERR_FILENO),
      .next_time = g_get_monotonic_time() + FIRST_BAR_MICROSECONDS,
  };
}

void hy_progress_show(HyProgress *progress, double share, const char *format, ...) {
  if (!progress->is_wanted || g_get_monotonic_time() < progress->next_time)
    return;
  progress->next_time = g_get_monotonic_time() + NEXT_BAR_MICROSECONDS;
  progress->is_shown = TRUE;
  share = fmin(fmax(share, 0), 1);
  char bar[BAR_WIDTH + 1] = "";
  for (int i = 0; i < BAR_WIDTH; i++)
    bar[i] = i < share * BAR_WIDTH - 0.5 ? '#' : '-';
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *line = g_strdup_printf(ERASE_LINE "[%s] %3d%%  %s", bar, (int)(100 * share), text);
  fputs(line, stderr);
}

void hy_progress_show_drawing(double share, gpointer progress) {
  hy_progress_show(progress, share, "%s", _("drawing"));
}

void hy_progress_end(HyProgress *progress) {
  if (progress->is_shown)
    fputs(ERASE_LINE, stderr);
  progress->is_shown = FALSE;
}
