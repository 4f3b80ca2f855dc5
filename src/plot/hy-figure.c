#include "plot/hy-figure.h"

static const char *const kind_names[HY_N_PLOT_KINDS] = {"overview", "flows", "jumps", "hybrid",  "phase",
                                                        "domain",   "zeno",  "chart", "heat-map"};

const char *hy_plot_kind_name(HyPlotKind kind) {
  g_return_val_if_fail(kind < HY_N_PLOT_KINDS, NULL);
  return kind_names[kind];
}

gboolean hy_plot_kind_from_name(const char *name, HyPlotKind *kind) {
  for (HyPlotKind each = 0; each < HY_N_PLOT_KINDS; each++) {
    if (g_ascii_strcasecmp(name, kind_names[each]) == 0) {
      *kind = each;
      return TRUE;
    }
  }
  return FALSE;
}
