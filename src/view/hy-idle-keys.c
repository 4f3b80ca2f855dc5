#include "view/hy-idle-keys.h"

#include <glib/gi18n-lib.h>

#include "view/hy-arc-figure.h"
#include "view/hy-view-kinds.h"

static gboolean is_among(const char *stem, const char *names) {
  g_auto(GStrv) list = g_strsplit(names, " ", -1);
  return g_strv_contains((const char *const *)list, stem);
}

static const char *why_idle_in_arcs(const HyView *view, const char *stem, guint number) {
  if (is_among(stem, "sweep vary measure logmeasure sweeplim follow carry"))
    return _("it is for plot=sweep");
  if (is_among(stem, "name palette flowcolor jumpcolor flowline jumpline startmarker endmarker") &&
      number > 1 && !view->runs[number - 1].source)
    return _("there is no run of that number");
  if (hy_view_is_portrait(view))
    return is_among(stem, "show overlay ylim overlaylim label") ||
                   (g_strv_length(view->phase) != 1 && is_among(stem, "tlim jlim zoom"))
               ? _("a portrait takes phase, phaselim, xlabel and ylabel; trange keeps a part of the arc")
               : NULL;
  if (is_among(stem, "phase phaselim sets field equal zlabel levels levelvalues shade borders heat cycle"))
    return _("it is for plot=phase");
  if (view->overlay && is_among(stem, "ylim flowcolor"))
    return _("overlaid components have a colour each, and share overlaylim");
  if (!view->overlay && g_str_equal(stem, "ylabel") && g_strv_length(view->show) > 1)
    return _("each panel has a key of its own: label, label2 and so on");
  return NULL;
}

const char *hy_view_why_idle(const HyView *view, const char *key) {
  g_autofree char *stem = g_strndup(key, strcspn(key, G_CSET_DIGITS));
  guint64 number = 1;
  g_ascii_string_to_unsigned(key + strlen(stem), 10, 1, HY_MAX_RUNS, &number, NULL);
  if (!(view->kind->traits & HY_VIEW_NEEDS_ORBIT) && is_among(stem, "cyclejumps orbitlim"))
    return _("it is for plot=orbit");
  if (!(view->kind->traits & HY_VIEW_NEEDS_RETURNS) && is_among(stem, "component section returnlim"))
    return _("it is for plot=return");
  if (view->kind->traits & (HY_VIEW_NEEDS_ORBIT | HY_VIEW_NEEDS_RETURNS) &&
      is_among(stem, "show phase color trange jrange logx logy log tlim jlim ylim phaselim run vary follow"))
    return _(
        "an orbit takes forcing, cyclejumps and orbitlim; a return map component, section and returnlim");
  if (view->sweep != HY_SWEEP_BIFURCATION && g_str_equal(stem, "follow"))
    return _("it is for sweep=bifurcation");
  if (view->kind->traits & HY_VIEW_OF_ARCS)
    return why_idle_in_arcs(view, stem, (guint)number);
  if (view->kind->traits & HY_VIEW_NEEDS_SWEEP &&
      is_among(stem, "show phase color overlay trange jrange logx logy log tlim jlim ylim phaselim zoom run"))
    return _("a sweep takes vary, measure, logmeasure and sweeplim");
  return NULL;
}
