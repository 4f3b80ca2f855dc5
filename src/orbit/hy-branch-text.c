/* A branch in words and as a table. */
#include "arc/hy-arc-files.h"
#include "base/hy-number.h"
#include "orbit/hy-branch.h"

#include <glib/gi18n-lib.h>

static const struct {
  const char *name, *title;
} bifurcations[] = {
    [HY_BIFURCATION_PERIOD_DOUBLING] = {"period_doubling", N_("period doubling")},
    [HY_BIFURCATION_FOLD] = {"fold", N_("fold")},
    [HY_BIFURCATION_TORUS] = {"torus", N_("torus")},
    [HY_BIFURCATION_GRAZING] = {"grazing", N_("grazing")},
    [HY_BIFURCATION_BRANCH_POINT] = {"branch_point", N_("branch point")},
};

static const struct {
  const char *name, *reason;
} ends[] = {
    [HY_BRANCH_REACHED] = {"reached", NULL},
    [HY_BRANCH_GRAZES] = {"grazing", N_("the orbit gains or loses an event there")},
    [HY_BRANCH_SHRINKS] = {"equilibrium", N_("the orbit shrinks to an equilibrium")},
    [HY_BRANCH_SLOWS] = {"infinite_period", N_("the period grows without bound")},
    [HY_BRANCH_HALVES] = {"half_period", N_("it meets the orbit of half the period")},
    [HY_BRANCH_CLOSES] = {"loop", N_("it is a closed loop")},
    [HY_BRANCH_LEAVES] = {"turned_back", N_("it has turned back, and was followed no further")},
    [HY_BRANCH_TOO_LONG] = {"limit", N_("it passes the limit on points")},
    [HY_BRANCH_LOST] = {"lost", N_("Newton's method fails beyond it")},
    [HY_BRANCH_CANCELED] = {"canceled", N_("it was cancelled")},
    [HY_BRANCH_DETUNED] = {"forcing", N_("beyond it the forcing no longer has the period that was given. "
                                         "Write that period in terms of the parameter, as in 2*pi/omega")},
};

const char *hy_bifurcation_name(HyBifurcation kind) {
  return bifurcations[kind].name;
}

const char *hy_bifurcation_title(HyBifurcation kind) {
  return kind != HY_BIFURCATION_NONE ? _(bifurcations[kind].title) : NULL;
}

const char *hy_branch_end_name(HyBranchEnd end) {
  return ends[end].name;
}

char *hy_branch_describe_end(const HyBranch *branch, const char *name) {
  const HyBranchPoint *last = &g_array_index(branch->points, HyBranchPoint, branch->points->len - 1);
  if (branch->end == HY_BRANCH_REACHED)
    return g_strdup_printf(_("The branch reaches %s = %s."), name, HY_ROUNDED(last->value, 7));
  return g_strdup_printf(_("The branch ends at %s = %s: %s."), name, HY_ROUNDED(last->value, 7),
                         _(ends[branch->end].reason));
}

static void write_names(HyOutput *output, const HyVariables *variables) {
  g_auto(GStrv) names = hy_variables_slot_names(variables);
  for (guint i = 0; names[i] != NULL; i++)
    hy_csv_write_next_text(output, names[i]);
}

void hy_branch_write_csv(const HyBranch *branch, const HySystem *system, guint slot, HyOutput *output) {
  g_auto(GStrv) parameters = hy_variables_slot_names(&system->parameters);
  hy_csv_write_text(output, parameters[slot]);
  hy_output_print(output, ",period,jump_count,stable,bifurcation,t0");
  write_names(output, &system->states);
  write_names(output, &system->outputs);
  for (guint i = 1; i <= g_array_index(branch->points, HyBranchPoint, 0).orbit->n_multipliers; i++) {
    g_autofree char *pair = g_strdup_printf(",multiplier%u_re,multiplier%u_im", i, i);
    hy_output_print(output, pair);
  }
  hy_output_print(output, "\n");
  for (guint i = 0; i < branch->points->len; i++) {
    const HyBranchPoint *point = &g_array_index(branch->points, HyBranchPoint, i);
    const HyOrbit *orbit = point->orbit;
    hy_output_print_number(output, point->value);
    hy_csv_write_numbers(output, (double[]){orbit->period, orbit->jump_count, orbit->is_stable}, 3);
    hy_csv_write_next_text(output, point->bifurcation ? hy_bifurcation_name(point->bifurcation) : "");
    hy_csv_write_numbers(output, &orbit->points[HY_ARC_T], 1);
    hy_csv_write_numbers(output, hy_orbit_x0(orbit), orbit->stride - HY_ARC_FIRST_COLUMN);
    hy_csv_write_numbers(output, (const double *)orbit->multipliers, 2 * (gsize)orbit->n_multipliers);
    hy_output_print(output, "\n");
  }
}
