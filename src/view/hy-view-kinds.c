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
    {"overview", NC_("view", "Overview"), N_("Flows, jumps and the hybrid arc together"), HY_GROUP_SOLUTION,
     HY_ABOUT_ANYTHING, ARCS(HY_PLOT_OVERVIEW)},
    {"flows", NC_("view", "Flows"), N_("Flows against t"), HY_GROUP_SOLUTION, HY_ABOUT_FLOWS,
     ARCS(HY_PLOT_FLOWS)},
    {"jumps", NC_("view", "Jumps"), N_("Jumps against j"), HY_GROUP_SOLUTION, HY_ABOUT_JUMPS,
     ARCS(HY_PLOT_JUMPS)},
    {"hybrid", NC_("view", "3D Arc"), N_("The hybrid arc over t and j"), HY_GROUP_SOLUTION,
     HY_ABOUT_FLOWS_AND_JUMPS, ARCS(HY_PLOT_HYBRID)},
    {"phase", NC_("view", "Phase"), N_("Phase portrait, with the flow and jump sets"), HY_GROUP_PHASE,
     HY_ABOUT_PLANE, ARCS(HY_PLOT_PHASE)},
    {"domain", NC_("view", "Domain"), N_("The hybrid time domain"), HY_GROUP_TIME, HY_ABOUT_JUMPS,
     ARCS(HY_PLOT_DOMAIN)},
    {"zeno", NC_("view", "Zeno"), N_("Flow lengths and jump times against j"), HY_GROUP_TIME, HY_ABOUT_ZENO,
     ARCS(HY_PLOT_ZENO)},
    /* The window shows the table below the flows. */
    {"table", NC_("view", "Table"), N_("The table of jumps"), HY_GROUP_TIME, HY_ABOUT_JUMPS,
     ARCS(HY_PLOT_FLOWS)},
    {"sweep", NC_("view", "Sweep"), N_("Many runs over a range of values"), HY_GROUP_ANALYSIS,
     HY_ABOUT_ANYTHING, HY_VIEW_NEEDS_MODEL | HY_VIEW_NEEDS_SWEEP, .draw = hy_sweep_chart_draw},
    {"orbit", NC_("view", "Orbit"), N_("The multipliers of the cycle, in the unit circle"), HY_GROUP_ANALYSIS,
     HY_ABOUT_CYCLES, HY_VIEW_NEEDS_MODEL | HY_VIEW_NEEDS_ORBIT, .draw = hy_orbit_chart_draw},
    {"return", NC_("view", "Return"), N_("The return map, from each jump or section to the next"),
     HY_GROUP_ANALYSIS, HY_ABOUT_CYCLES, HY_VIEW_NEEDS_MODEL | HY_VIEW_NEEDS_RETURNS,
     .draw = hy_return_chart_draw},
    {"scene", NC_("view", "Scene"), N_("The model's scene"), HY_GROUP_SCENE, HY_ABOUT_SCENE,
     HY_VIEW_NEEDS_MODEL | HY_VIEW_PLAYS, .draw = hy_scene_picture_draw},
    {"automaton", NC_("view", "Automaton"), N_("The modes, and the jumps between them"), HY_GROUP_MODEL,
     HY_ABOUT_JUMPS, HY_VIEW_NEEDS_MODEL | HY_VIEW_PLAYS, .draw = hy_automaton_picture_draw,
     .locate = hy_automaton_picture_locate, .describe = hy_automaton_picture_describe},
    {"equations", NC_("view", "Equations"), N_("The model's equations"), HY_GROUP_MODEL, HY_ABOUT_ANYTHING,
     HY_VIEW_NEEDS_MODEL, .draw = hy_equations_picture_draw, .write_latex = hy_equations_picture_write_latex},
};

const HyViewGroupInfo *hy_view_group_info(HyViewGroup group) {
  static const HyViewGroupInfo groups[HY_N_VIEW_GROUPS] = {
      [HY_GROUP_SOLUTION] = {NC_("view", "Solution"), N_("The solution against t, against j and over both")},
      [HY_GROUP_PHASE] = {NC_("view", "Phase"), N_("Phase portrait, with the flow and jump sets")},
      [HY_GROUP_TIME] = {NC_("view", "Time"), N_("When the solution flows and jumps")},
      [HY_GROUP_SCENE] = {NC_("view", "Scene"), N_("The model's scene")},
      [HY_GROUP_MODEL] = {NC_("view", "Model"), N_("The automaton and the equations")},
      [HY_GROUP_ANALYSIS] = {NC_("view", "Analysis"), N_("Sweeps, cycles and return maps")},
  };
  g_assert(group < HY_N_VIEW_GROUPS);
  return &groups[group];
}

gboolean hy_view_kind_applies(const HyViewKind *kind, const HyModel *model, const HyArc *arc) {
  if (kind->traits & HY_VIEW_NEEDS_MODEL && !model)
    return FALSE;
  gboolean is_zeno = arc && arc->zeno.kind != HY_ZENO_NONE;
  gboolean flows = !model || model->system->blocks[HY_BLOCK_FLOW]->len > 0 ||
                   (arc && arc->n_rows > 0 && hy_arc_t(arc, 0) < hy_arc_t(arc, arc->n_rows - 1));
  gboolean jumps = (model && model->system->blocks[HY_BLOCK_JUMP]->len > 0) || (arc && arc->n_jumps > 0);
  switch (kind->topic) {
  case HY_ABOUT_PLANE:
    return arc && arc->n_columns > 1;
  case HY_ABOUT_FLOWS:
    return flows;
  case HY_ABOUT_JUMPS:
    return jumps;
  case HY_ABOUT_FLOWS_AND_JUMPS:
    return flows && jumps;
  case HY_ABOUT_ZENO:
    return is_zeno;
  case HY_ABOUT_SCENE:
    return model && model->scene;
  case HY_ABOUT_CYCLES:
    return !is_zeno;
  default:
    return TRUE;
  }
}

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
