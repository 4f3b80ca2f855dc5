#include "view/hy-view-kinds.h"

#include <glib/gi18n-lib.h>

#include "view/hy-arc-figure.h"
#include "view/hy-automaton-picture.h"
#include "view/hy-equations-picture.h"
#include "view/hy-orbit-chart.h"
#include "view/hy-return-chart.h"
#include "view/hy-scene-picture.h"
#include "view/hy-sweep-chart.h"

#define ARCS(plot) HY_VIEW_OF_ARCS | HY_VIEW_PLAYS, plot, hy_arc_figure_draw

static const HyViewKind kinds[] = {
    {"overview", NC_("view", "Overview"), N_("Flows, jumps and the hybrid arc together"),
     ARCS(HY_PLOT_OVERVIEW)},
    {"flows", NC_("view", "Flows"), N_("Flows against t"), ARCS(HY_PLOT_FLOWS)},
    {"jumps", NC_("view", "Jumps"), N_("Jumps against j"), ARCS(HY_PLOT_JUMPS)},
    {"hybrid", NC_("view", "3D Arc"), N_("The hybrid arc over t and j"), ARCS(HY_PLOT_HYBRID)},
    {"phase", NC_("view", "Phase"), N_("Phase portrait, with the flow and jump sets"), ARCS(HY_PLOT_PHASE)},
    {"zeno", NC_("view", "Zeno"), N_("Flow lengths and jump times against j"), ARCS(HY_PLOT_ZENO)},
    {"domain", NC_("view", "Domain"), N_("The hybrid time domain"), ARCS(HY_PLOT_DOMAIN)},
    /* The window shows the table below the flows. */
    {"table", NC_("view", "Table"), N_("The table of jumps"), ARCS(HY_PLOT_FLOWS)},
    {"sweep", NC_("view", "Sweep"), N_("Many runs over a range of values"),
     HY_VIEW_NEEDS_MODEL | HY_VIEW_NEEDS_SWEEP, .draw = hy_sweep_chart_draw},
    {"orbit", NC_("view", "Orbit"), N_("The multipliers of the cycle, in the unit circle"),
     HY_VIEW_NEEDS_MODEL | HY_VIEW_NEEDS_ORBIT, .draw = hy_orbit_chart_draw},
    {"return", NC_("view", "Return"), N_("The return map, from each jump or section to the next"),
     HY_VIEW_NEEDS_MODEL | HY_VIEW_NEEDS_RETURNS, .draw = hy_return_chart_draw},
    {"scene", NC_("view", "Scene"), N_("The model's scene"), HY_VIEW_NEEDS_MODEL | HY_VIEW_PLAYS,
     .draw = hy_scene_picture_draw},
    {"automaton", NC_("view", "Automaton"), N_("The modes, and the jumps between them"),
     HY_VIEW_NEEDS_MODEL | HY_VIEW_PLAYS, .draw = hy_automaton_picture_draw,
     .locate = hy_automaton_picture_locate, .describe = hy_automaton_picture_describe},
    {"equations", NC_("view", "Equations"), N_("The model's equations"), HY_VIEW_NEEDS_MODEL,
     .draw = hy_equations_picture_draw, .write_latex = hy_equations_picture_write_latex},
};

const HyViewKind *hy_view_kind_at(guint index) {
  return index < G_N_ELEMENTS(kinds) ? &kinds[index] : NULL;
}

const HyViewKind *hy_view_kind_find(const char *name) {
  for (guint i = 0; i < G_N_ELEMENTS(kinds); i++)
    if (g_strcmp0(name, kinds[i].name) == 0)
      return &kinds[i];
  return NULL;
}

const char **hy_view_kind_names(void) {
  const char **names = g_new0(const char *, G_N_ELEMENTS(kinds) + 1);
  for (guint i = 0; i < G_N_ELEMENTS(kinds); i++)
    names[i] = kinds[i].name;
  return names;
}
