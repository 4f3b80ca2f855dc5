#include "view/hy-found-orbit.h"

#include <glib/gi18n-lib.h>

#include "model/hy-typed.h"

/* The derivatives of a solution cost the square of this. */
#define MAX_UNASKED_STATES 24
/* Two orbits whose periods and ranges agree to these shares are one. */
#define SAME_PERIOD 1e-6
#define SAME_RANGE 0.05
/* As a share of its range. */
#define CLOSED 1e-3

double hy_forcing_period(const HyModel *model, const HySettings *settings, const char *text, GError **error) {
  if (!text)
    return 0;
  g_autoptr(GArray) typed = hy_typed_numbers(model, settings, text, error);
  double period = typed && typed->len == 1 ? g_array_index(typed, double, 0) : NAN;
  if (period > 0 && isfinite(period))
    return period;
  if (typed)
    g_set_error_literal(error, HY_SETTINGS_ERROR, HY_SETTINGS_ERROR_BAD_VALUE,
                        _("a period is one number above zero, such as 2*pi/omega"));
  return NAN;
}

gboolean hy_orbit_closes_in(const HyOrbit *orbit, guint column) {
  double miss = hy_arc_columns(orbit->arc, orbit->arc->n_rows - 1)[column] - hy_orbit_x0(orbit)[column];
  return fabs(miss) <=
         CLOSED * (orbit->high[column] - orbit->low[column]) + SAME_PERIOD * fabs(orbit->high[column]);
}

static HyFoundOrbit *found_new(HySolution *solution, const HyView *view) {
  HyFoundOrbit *found = g_atomic_rc_box_new0(HyFoundOrbit);
  found->solution = hy_solution_ref(solution);
  found->forcing = g_intern_string(view->forcing);
  return found;
}

static HyFoundOrbit *search(HySolution *solution, const HyView *view, const HyOrbitAids *aids,
                            HyOrbitRequest request) {
  HySystem *system = solution->model->system;
  HyFoundOrbit *found = found_new(solution, view);
  g_autoptr(GError) error = NULL;
  if (hy_system_is_forced(system))
    request.forcing = hy_forcing_period(solution->model, solution->settings, view->forcing, &error);
  if (error) {
    found->excuse = g_strdup_printf(_("in “%s”: %s"), "forcing", error->message);
    return found;
  }
  request.watch.cancellable = aids->cancellable;
  request.solution = solution->arc;
  g_autoptr(HySolver) own = aids->solver ? NULL : hy_solver_new(system);
  found->orbit = hy_orbit_find(own ? own : aids->solver, solution->inputs, &request, &error);
  if (g_error_matches(error, HY_ORBIT_ERROR, HY_ORBIT_ERROR_NEEDS_PERIOD))
    found->excuse = g_strdup_printf(_("%s; give it as `forcing`, such as 2*pi/omega"), error->message);
  else if (error)
    found->excuse = g_strdup(error->message);
  return found;
}

static gboolean are_one(const HyOrbit *a, const HyOrbit *b) {
  if (!b || a->jump_count != b->jump_count || fabs(a->period - b->period) > SAME_PERIOD * a->period)
    return FALSE;
  /* Under a forcing they share the period. The width of a range is the same wherever a tally stands. */
  for (guint i = 0; i < a->arc->n_states; i++) {
    double width = a->high[i] - a->low[i];
    if (fabs(b->high[i] - b->low[i] - width) > SAME_RANGE * width + SAME_PERIOD * fabs(a->high[i]))
      return FALSE;
  }
  return TRUE;
}

HyFoundOrbit *hy_find_orbit_of_view(HySolution *solution, const HyView *view, const HyOrbitAids *aids) {
  const HyFoundOrbit *start = aids->start;
  gboolean counts = view->cyclejumps != HY_ANY_JUMP_COUNT;
  HyOrbitRequest request = {.counts_jumps = counts, .jump_count = counts ? view->cyclejumps : 0};
  if (start && start->orbit && start->solution->model == solution->model &&
      (!counts || start->orbit->jump_count == view->cyclejumps))
    request.start = start->orbit;
  HyFoundOrbit *found = search(solution, view, aids, request);
  if (request.start && found->orbit && !counts) {
    g_autoptr(HyFoundOrbit) settled =
        found->orbit->is_stable ? search(solution, view, aids, (HyOrbitRequest){0}) : NULL;
    found->is_kept = !settled || !are_one(found->orbit, settled->orbit);
  }
  return found;
}

HyFoundOrbit *hy_find_settled_orbit(HySolution *solution, const HyView *view, const HyOrbitAids *aids) {
  return solution->inputs->n_states <= MAX_UNASKED_STATES && solution->arc->cause != HY_CAUSE_CANCELED &&
                 solution->arc->n_rows > 1
             ? search(solution, view, aids, (HyOrbitRequest){0})
             : found_new(solution, view);
}

HyFoundOrbit *hy_found_orbit_ref(HyFoundOrbit *found) {
  return g_atomic_rc_box_acquire(found);
}

static void found_clear(gpointer data) {
  HyFoundOrbit *found = data;
  hy_solution_unref(found->solution);
  g_clear_pointer(&found->orbit, hy_orbit_unref);
  g_free(found->excuse);
}

void hy_found_orbit_unref(HyFoundOrbit *found) {
  g_atomic_rc_box_release_full(found, found_clear);
}
