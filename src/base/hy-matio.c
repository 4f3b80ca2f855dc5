#include "base/hy-matio.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <gmodule.h>

static gboolean fill_table(HyMatio *table) {
#ifdef HY_MATIO_SONAME
  GModule *module = g_module_open(HY_MATIO_SONAME, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
  if (!module)
    return FALSE;
  g_module_make_resident(module);
  gboolean is_whole = TRUE;
#define FIND(name) is_whole &= g_module_symbol(module, #name, (gpointer *)&table->name);
#else
  gboolean is_whole = TRUE;
#define FIND(name) table->name = name;
#endif
  HY_MATIO_FUNCTIONS(FIND)
  return is_whole;
}

static _Thread_local gboolean has_complained;

gboolean hy_matio_take_complaint(void) {
  gboolean answer = has_complained;
  has_complained = FALSE;
  return answer;
}

static void log_quietly(int level, char *message) {
  has_complained |= level <= MATIO_LOG_LEVEL_WARNING;
  g_debug("matio: %s", message);
}

static gpointer load_once(gpointer table) {
  if (!fill_table(table))
    return NULL;
  ((HyMatio *)table)->Mat_LogInitFunc("hyarc", log_quietly);
  return table;
}

const HyMatio *hy_matio_load(GError **error) {
  static GOnce once = G_ONCE_INIT;
  static HyMatio table;
  const HyMatio *matio = g_once(&once, load_once, &table);
  if (!matio)
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                        _("MAT files need the matio library, which cannot be loaded; install it"));
  return matio;
}
