#include "plot/hy-plot-kind.h"

#include "plot/parts/hy-arc-plots.h"
#include "plot/parts/hy-chart.h"
#include "plot/parts/hy-zeno-plot.h"

static const struct {
  HyPlotKindInfo info;
  const HyPainter *painter;
} kinds[HY_N_PLOT_KINDS] = {
    [HY_PLOT_OVERVIEW] = {{"overview", .shows_arcs = TRUE, HY_COLUMNS_AS_PANELS, .runs_along_t = TRUE},
                          &hy_overview_painter},
    [HY_PLOT_FLOWS] = {{"flows", .shows_arcs = TRUE, HY_COLUMNS_AS_PANELS, .runs_along_t = TRUE},
                       &hy_stack_painter},
    [HY_PLOT_JUMPS] = {{"jumps", .shows_arcs = TRUE, HY_COLUMNS_AS_PANELS}, &hy_stack_painter},
    [HY_PLOT_HYBRID] = {{"hybrid", .shows_arcs = TRUE, HY_COLUMNS_AS_PANELS, .runs_along_t = TRUE},
                        &hy_hybrid_painter},
    [HY_PLOT_PHASE] = {{"phase", .shows_arcs = TRUE, HY_COLUMNS_AS_AXES}, &hy_phase_painter},
    [HY_PLOT_DOMAIN] = {{"domain", .shows_arcs = TRUE, .runs_along_t = TRUE}, &hy_domain_painter},
    [HY_PLOT_ZENO] = {{"zeno", .shows_arcs = TRUE}, &hy_zeno_painter},
    [HY_PLOT_CHART] = {{"chart"}, &hy_chart_painter},
    [HY_PLOT_HEAT_MAP] = {{"heat-map"}, &hy_heat_map_painter},
};

const HyPlotKindInfo *hy_plot_kind_info(HyPlotKind kind) {
  g_assert(kind < HY_N_PLOT_KINDS);
  return &kinds[kind].info;
}

const HyPainter *hy_painter_for(HyPlotKind kind) {
  g_assert(kind < HY_N_PLOT_KINDS);
  return kinds[kind].painter;
}

const char *hy_plot_kind_name(HyPlotKind kind) {
  return hy_plot_kind_info(kind)->name;
}
