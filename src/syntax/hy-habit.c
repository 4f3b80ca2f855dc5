#include "syntax/hy-habit.h"

#include <glib/gi18n-lib.h>

const char *hy_advise_on_command(const char *name) {
  static const char *const housekeeping[] = {"clc",   "clear",  "clearvars", "clf",
                                             "close", "format", "syms",      NULL};
  static const char *const showing[] = {"disp", "figure",  "fprintf", "grid",   "hold",   "legend",
                                        "plot", "subplot", "title",   "xlabel", "ylabel", NULL};
  static const char *const solving[] = {"HyEQsolver", "hybridsolver", "ode15s", "ode23", "ode45", NULL};

  if (g_strv_contains(housekeeping, name))
    return _("A model has no need of it: delete the line.");
  if (g_strv_contains(showing, name))
    return _("The states are plotted without it; to see another value, write “output NAME = …”.");
  if (g_strv_contains(solving, name))
    return _("A model is solved without it. A HyEQ script opens as it is, if its name ends in .m.");
  return NULL;
}
