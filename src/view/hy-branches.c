/* Orbits are looked for by settling: at a few values across the range that no stable branch covers yet, and
 * just past each period doubling. Each is then followed to both ends. So the result does not depend on the
 * value that the varied parameter has in the window. */
#include "view/hy-branches.h"

#include <glib/gi18n-lib.h>
#include <gsl/gsl_sort_double.h>

#include "view/hy-found-orbit.h"

#define PROBES 9
#define MAX_ORBITS 6
/* From an orbit that a probe has found. */
#define MAX_DOUBLINGS 2
/* An orbit with more jumps would only be a thicket of lines. */
#define MAX_JUMPS 16
/* In pixels. */
#define REACH 5.0

typedef struct {
  HyBranches *result;
  const HySweepAxis *axis;
  HySolver *solver;
  GCancellable *cancellable;
  GError *error; /* of the first search that failed */
} Follower;

static const HyBranchPoint *point_of(const HyBranch *branch, guint number) {
  return &g_array_index(branch->points, HyBranchPoint, number);
}

/* Of the stretch that ends at a point. At a bifurcation the verdict is a matter of rounding. */
static gboolean is_stable_before(const HyBranch *branch, guint number) {
  return point_of(branch, number - (point_of(branch, number)->bifurcation != HY_BIFURCATION_NONE))
      ->orbit->is_stable;
}

static double forcing_of(const HySettings *settings, gpointer data) {
  const HyBranches *result = data;
  const HyModel *model = result->sweep->solution->model;
  return hy_system_is_forced(model->system) ? hy_forcing_period(model, settings, result->forcing, NULL) : 0;
}

static HySettings *dup_settings_at(const HySweepRuns *sweep, double value) {
  HySettings *settings = hy_settings_copy(sweep->settings);
  hy_settings_set(settings, HY_SLOT_PARAMETER, sweep->setup.axes[0].slot, value);
  return settings;
}

static gboolean is_covered(const HyBranches *result, double value) {
  for (guint i = 0; i < result->branches->len; i++) {
    const HyBranch *branch = result->branches->pdata[i];
    for (guint k = 1; k < branch->points->len; k++)
      if ((point_of(branch, k - 1)->value - value) * (point_of(branch, k)->value - value) <= 0 &&
          is_stable_before(branch, k))
        return TRUE;
  }
  return FALSE;
}

static gboolean follow_from(Follower *follower, double value, const HyOrbit *half, guint doublings);

static void follow_doublings(Follower *follower, const HyBranch *branch, guint doublings) {
  for (guint k = 1; k + 1 < branch->points->len; k++) {
    const HyBranchPoint *point = point_of(branch, k);
    gboolean was_stable = is_stable_before(branch, k);
    if (point->bifurcation != HY_BIFURCATION_PERIOD_DOUBLING || was_stable == is_stable_before(branch, k + 1))
      continue;
    double toward_unstable = point_of(branch, was_stable ? k + 1 : k - 1)->value - point->value;
    /* Very near it a solution settles slowly, and far from it the period has doubled again. */
    double way = copysign((follower->axis->to - follower->axis->from) / 16, toward_unstable);
    for (guint trial = 0;
         trial < 4 && !follow_from(follower, point->value + way, point->orbit, doublings + 1); trial++)
      way /= 3;
  }
}

/* `half` is NULL, or the orbit whose double is wanted. */
static gboolean follow_from(Follower *follower, double value, const HyOrbit *half, guint doublings) {
  HyBranches *result = follower->result;
  const HySweepAxis *axis = follower->axis;
  if (result->branches->len >= 2 * MAX_ORBITS || value < axis->from || value > axis->to ||
      is_covered(result, value) || g_cancellable_is_cancelled(follower->cancellable))
    return FALSE;
  g_autoptr(HySettings) settings = dup_settings_at(result->sweep, value);
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  HyOrbitRequest find = {{follower->cancellable}, forcing_of(settings, result)};
  g_autoptr(HyOrbit) orbit =
      inputs && !isnan(find.forcing)
          ? hy_orbit_find(follower->solver, inputs, &find, follower->error ? NULL : &follower->error)
          : NULL;
  if (!orbit || orbit->jump_count == 0 || orbit->jump_count > MAX_JUMPS ||
      (half && orbit->jump_count != 2 * half->jump_count))
    return FALSE;
  HyBranch *ways[2];
  for (guint i = 0; i < 2; i++) {
    HyBranchRequest request = {settings,   axis->slot, i == 0 ? axis->to : axis->from,
                               find.watch, forcing_of, .data = result};
    g_ptr_array_add(result->branches, ways[i] = hy_orbit_follow(follower->solver, orbit, &request));
  }
  for (guint i = 0; i < 2 && doublings < MAX_DOUBLINGS; i++)
    follow_doublings(follower, ways[i], doublings);
  return TRUE;
}

gboolean hy_view_follows_orbits(const HyView *view) {
  return view->follow && view->sweep == HY_SWEEP_BIFURCATION;
}

static char *excuse(const GError *error) {
  if (g_error_matches(error, HY_ORBIT_ERROR, HY_ORBIT_ERROR_NEEDS_PERIOD))
    return g_strdup_printf(_("%s; give it as `forcing`, such as 2*pi/omega"), error->message);
  return g_strdup(g_error_matches(error, HY_ORBIT_ERROR, HY_ORBIT_ERROR_REFUSED)
                      ? error->message
                      : _("no orbit with jumps was found to follow"));
}

HyBranches *hy_branches_follow(HySweepRuns *sweep, const HyView *view, GCancellable *cancellable) {
  HyBranches *result = g_atomic_rc_box_new(HyBranches);
  *result = (HyBranches){hy_sweep_runs_ref(sweep), g_intern_string(view->forcing),
                         g_ptr_array_new_with_free_func((GDestroyNotify)hy_branch_free)};
  HySweepAxis probes = sweep->setup.axes[0];
  if (sweep->setup.varies_seed || probes.kind != HY_SLOT_PARAMETER) {
    result->excuse = g_strdup(_("an orbit is followed over a parameter; vary one"));
    return result;
  }
  g_autoptr(HySolver) solver = hy_solver_new(sweep->solution->model->system);
  Follower follower = {result, &sweep->setup.axes[0], solver, cancellable};
  probes.count = PROBES;
  for (guint i = 0; i < PROBES; i++)
    follow_from(&follower, hy_sweep_axis_value(&probes, i), NULL, 0);
  if (result->branches->len == 0)
    result->excuse = excuse(follower.error);
  g_clear_error(&follower.error);
  return result;
}

HyBranches *hy_branches_ref(HyBranches *branches) {
  return g_atomic_rc_box_acquire(branches);
}

static void branches_clear(gpointer data) {
  HyBranches *branches = data;
  hy_sweep_runs_unref(branches->sweep);
  g_ptr_array_unref(branches->branches);
  g_free(branches->excuse);
}

void hy_branches_unref(HyBranches *branches) {
  g_atomic_rc_box_release_full(branches, branches_clear);
}

/* By rank, since the jump that counts as an orbit's first may change along a branch. */
static HyPoint place_of(const HyBranches *branches, const HyBranchPoint *point, gsize rank) {
  const HyOrbit *orbit = point->orbit;
  double values[MAX_JUMPS];
  gsize count = MIN(orbit->n_points, MAX_JUMPS);
  for (gsize i = 0; i < count; i++)
    values[i] = hy_orbit_x0(orbit)[i * orbit->stride + branches->sweep->setup.measure];
  gsl_sort(values, 1, count);
  return (HyPoint){point->value, rank < count ? values[count - 1 - rank] : NAN};
}

static void sketch_strand(const HyBranches *branches, const HyBranch *branch, gsize rank, HyColor color,
                          HySketch *sketch) {
  g_autofree HyPoint *points = g_new(HyPoint, branch->points->len);
  for (guint k = 0; k < branch->points->len; k++)
    points[k] = place_of(branches, point_of(branch, k), rank);
  for (guint first = 0, k = 1; k < branch->points->len; k++) {
    gboolean is_stable = is_stable_before(branch, k);
    if (k + 1 < branch->points->len && is_stable_before(branch, k + 1) == is_stable)
      continue;
    hy_sketch_add(sketch, (HyChartShape){points + first, k + 1 - first, color, is_stable ? 2.2 : 1.6,
                                         is_stable ? HY_LINE_SOLID : HY_LINE_DASHED,
                                         .label = is_stable ? _("Stable orbit") : _("Unstable orbit")});
    first = k;
  }
}

static void mark_bifurcations(const HyBranches *branches, const HyBranch *branch, HyColor color,
                              HySketch *sketch) {
  for (guint k = 0; k < branch->points->len; k++) {
    const HyBranchPoint *point = point_of(branch, k);
    /* The branch from which it was born has that mark. */
    if (!point->bifurcation || (branch->end == HY_BRANCH_HALVES && k + 1 == branch->points->len))
      continue;
    HyPoint places[MAX_JUMPS];
    for (gsize rank = 0; rank < MAX_JUMPS; rank++)
      places[rank] = place_of(branches, point, rank);
    hy_sketch_add(sketch, (HyChartShape){places, MIN(point->orbit->n_points, MAX_JUMPS), color, 4.5,
                                         .marker = HY_MARKER_DIAMOND,
                                         .caption = hy_bifurcation_title(point->bifurcation)});
  }
}

void hy_branches_sketch(const HyBranches *branches, const HyTheme *theme, HySketch *sketch) {
  for (guint i = 0; i < branches->branches->len; i++) {
    const HyBranch *branch = branches->branches->pdata[i];
    for (gsize rank = 0; rank < point_of(branch, 0)->orbit->n_points; rank++)
      sketch_strand(branches, branch, rank, theme->jump, sketch);
  }
  for (guint i = 0; i < branches->branches->len; i++)
    mark_bifurcations(branches, branches->branches->pdata[i], theme->text, sketch);
}

static HyPoint pixel_of(const HyPanel *panel, HyPoint place) {
  return hy_panel_to_pixel(panel, (const double[]){place.x, place.y, 0});
}

const HyBranchPoint *hy_branches_pick(const HyBranches *branches, const HyPanel *panel, HyPoint pixel) {
  const HyBranchPoint *nearest = NULL;
  double best = REACH;
  for (guint i = 0; i < branches->branches->len; i++) {
    const HyBranch *branch = branches->branches->pdata[i];
    for (guint k = 1; k < branch->points->len; k++) {
      for (gsize rank = 0; rank < point_of(branch, k)->orbit->n_points; rank++) {
        HyPoint a = pixel_of(panel, place_of(branches, point_of(branch, k - 1), rank)),
                b = pixel_of(panel, place_of(branches, point_of(branch, k), rank));
        double share = hy_segment_nearest(a, b, pixel),
               distance = hy_point_distance(hy_point_between(a, b, share), pixel);
        nearest = distance < best ? point_of(branch, k - (share < 0.5)) : nearest;
        best = fmin(best, distance);
      }
    }
  }
  return nearest;
}

HySettings *hy_branches_dup_settings(const HyBranches *branches, const HyBranchPoint *point) {
  const HyInputs *inputs = branches->sweep->solution->inputs;
  HySettings *settings = dup_settings_at(branches->sweep, point->value);
  for (guint slot = 0; slot < inputs->n_states; slot++)
    hy_settings_set(settings, HY_SLOT_INITIAL_STATE, slot, hy_orbit_x0(point->orbit)[slot]);
  const double *own = inputs->options.tspan, t0 = point->orbit->points[HY_ARC_T];
  if (t0 != own[0])
    hy_settings_set_option(settings, HY_OPTION_TSPAN,
                           (HyOptionValue){NULL, (double[]){t0, own[1] - own[0] + t0}, 2}, NULL);
  return settings;
}
