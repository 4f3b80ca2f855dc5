#include "base/hy-matio.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

static _Thread_local gboolean has_complained;

gboolean hy_matio_take_complaint(void) {
  gboolean answer = has_complained;
  has_complained = FALSE;
  return answer;
}

#if HY_HAS_MATIO
static void log_quietly(int level, char *message) {
  has_complained |= level <= MATIO_LOG_LEVEL_WARNING;
  g_debug("matio: %s", message);
}

gboolean hy_matio_init(GError **error) {
  static gsize is_quiet = 0;
  if (g_once_init_enter(&is_quiet)) {
    /* Newer releases of matio declare the message const. */
    G_GNUC_EXTENSION Mat_LogInitFunc("hyarc", (gpointer)log_quietly);
    g_once_init_leave(&is_quiet, 1);
  }
  return TRUE;
}
#else
gboolean hy_matio_init(GError **error) {
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                      _("this build of Hyarc has no MAT files; use CSV, or build it with matio"));
  return FALSE;
}
#endif
