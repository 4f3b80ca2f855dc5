#include "app/explore/hy-backdrop.h"

#include "app/document/hy-job.h"
#include "view/hy-arc-figure.h"
#include "view/hy-view-kinds.h"

/* During a drag, work may go on for so long although the slider has moved, or nothing would ever show. */
#define GRACE (300 * G_TIME_SPAN_MILLISECOND)
/* How long a frame waits for a bundle, if the last one took no longer. */
#define FRAME_PATIENCE (25 * G_TIME_SPAN_MILLISECOND)
/* Equal axes widen with the colour bar, which follows the basin. So they may show this much less than it. */
#define EQUAL_AXES_SLACK 1.1

typedef struct {
  HySolution *solution;
  HyView *view;
  HyPanel panel; /* of a basin, as are the states */
  guint states[2];
  GTimeSpan time; /* that a bundle took; the job's alone until it has finished */
} Order;

struct HyBackdrop {
  HyExplorer *explorer;
  void (*changed)(gpointer owner);
  gpointer owner;

  HyJob *bundle_job, *basin_job;
  Order *bundle_order, *basin_order; /* the newest, or NULL */
  HyBundle *bundle;
  HyBasin *basin;
  GTimeSpan bundle_time;
};

static Order *order_new(HySolution *solution, HyView *view) {
  Order *order = g_atomic_rc_box_new(Order);
  *order = (Order){hy_solution_ref(solution), hy_view_ref(view)};
  return order;
}

static void order_clear(gpointer order) {
  hy_solution_unref(((Order *)order)->solution);
  hy_view_unref(((Order *)order)->view);
}

static void order_unref(gpointer order) {
  g_atomic_rc_box_release_full(order, order_clear);
}

static void submit(HyJob *job, Order **newest, Order *order) {
  g_clear_pointer(newest, order_unref);
  *newest = order;
  hy_job_submit_with_grace(job, g_atomic_rc_box_acquire(order), GRACE);
}

static void report_part(gpointer part, gpointer call) {
  hy_job_report(call, part);
}

/* Solutions like one that the user had to cancel might never end. */
static gboolean can_repeat(const HySolution *solution) {
  return solution && solution->arc->cause != HY_CAUSE_CANCELED;
}

/* The bundle */

static gpointer solve_bundle(gconstpointer input, HyJobCall *call, GError **error) {
  Order *order = (Order *)input;
  gint64 start = g_get_monotonic_time();
  HyBundle *bundle =
      hy_bundle_solve(order->solution, order->view, &(HyWatch){call->cancellable, NULL, call, report_part});
  order->time = g_get_monotonic_time() - start;
  return bundle;
}

static const HyJobKind bundle_kind = {"bundle", solve_bundle, order_unref, (GDestroyNotify)hy_bundle_unref,
                                      (GDestroyNotify)hy_bundle_unref};

static void take_bundle(HyBackdrop *self, HyBundle *bundle) {
  g_clear_pointer(&self->bundle, hy_bundle_unref);
  self->bundle = bundle ? hy_bundle_ref(bundle) : NULL;
  self->changed(self->owner);
}

static void on_bundle_solved(gpointer owner, gconstpointer order, gpointer bundle, const GError *error) {
  ((HyBackdrop *)owner)->bundle_time = ((const Order *)order)->time;
  take_bundle(owner, bundle);
}

static void on_bundle_grown(gpointer owner, GPtrArray *parts) {
  ((HyBackdrop *)owner)->bundle_time = G_MAXINT64;
  take_bundle(owner, parts->pdata[parts->len - 1]);
}

static void drop_bundle(HyBackdrop *self) {
  hy_job_abandon(self->bundle_job);
  g_clear_pointer(&self->bundle_order, order_unref);
  g_clear_pointer(&self->bundle, hy_bundle_unref);
}

void hy_backdrop_follow(HyBackdrop *self) {
  g_autoptr(HyPicture) picture = hy_explorer_new_picture(self->explorer);
  const Order *last = self->bundle_order;
  if (!can_repeat(picture->solution) || !hy_view_has_bundle(picture->view)) {
    drop_bundle(self);
  } else if (!last || last->solution != picture->solution ||
             !hy_bundles_agree(picture->solution, last->view, picture->view)) {
    gboolean is_quick = !hy_job_is_busy(self->bundle_job) && self->bundle_time < FRAME_PATIENCE;
    submit(self->bundle_job, &self->bundle_order, order_new(picture->solution, picture->view));
    if (is_quick)
      hy_job_wait(self->bundle_job, g_get_monotonic_time() + FRAME_PATIENCE);
  }
}

/* The basin */

static gpointer solve_basin(gconstpointer input, HyJobCall *call, GError **error) {
  const Order *order = input;
  return hy_basin_solve(order->solution, order->view, &order->panel, order->states,
                        &(HyWatch){call->cancellable, NULL, call, report_part});
}

static const HyJobKind basin_kind = {"basin", solve_basin, order_unref, (GDestroyNotify)hy_basin_unref,
                                     (GDestroyNotify)hy_basin_unref};

static void on_basin_solved(gpointer owner, gconstpointer order, gpointer basin, const GError *error) {
  HyBackdrop *self = owner;
  g_clear_pointer(&self->basin, hy_basin_unref);
  self->basin = basin ? hy_basin_ref(basin) : NULL;
  self->changed(self->owner);
}

static void on_basin_refined(gpointer owner, GPtrArray *parts) {
  on_basin_solved(owner, NULL, parts->pdata[parts->len - 1], NULL);
}

static void drop_basin(HyBackdrop *self) {
  hy_job_abandon(self->basin_job);
  g_clear_pointer(&self->basin_order, order_unref);
  g_clear_pointer(&self->basin, hy_basin_unref);
}

static gboolean covers(const HyPanel *ordered, const HyPanel *shown) {
  for (guint i = 0; i < 2; i++) {
    HyRange outer = ordered->axes[i].range, inner = shown->axes[i].range;
    double slack = shown->is_equal ? EQUAL_AXES_SLACK : 1;
    if (ordered->axes[i].log != shown->axes[i].log || inner.low < outer.low || inner.high > outer.high ||
        outer.high - outer.low > slack * (inner.high - inner.low))
      return FALSE;
  }
  return TRUE;
}

static gboolean is_of_outcome(const Order *order, const HySolution *solution, const HyView *view) {
  return order && order->solution == solution && g_strcmp0(order->view->heat[0], view->heat[0]) == 0 &&
         order->view->heatcells == view->heatcells;
}

void hy_backdrop_cover(HyBackdrop *self, const HyPlot *plot) {
  HyView *view = hy_explorer_get_view(self->explorer);
  const HyDerived *main = hy_explorer_get_main(self->explorer);
  g_autoptr(GArray) columns = hy_view_dup_columns(view, main, 3);
  guint states[2];
  if (!view->heat[0] || !hy_view_is_portrait(view) || hy_plot_panel_count(plot) == 0 ||
      !hy_find_plane_states(main, columns, states) || !can_repeat(main->origin.solution) ||
      !hy_is_basin_term(main->origin.solution, view->heat[0])) {
    drop_basin(self);
    return;
  }
  const Order *last = self->basin_order;
  const HyPanel *panel = hy_plot_panel(plot, 0);
  if (is_of_outcome(last, main->origin.solution, view) && memcmp(last->states, states, sizeof states) == 0 &&
      covers(&last->panel, panel))
    return;
  Order *order = order_new(main->origin.solution, view);
  order->panel = *panel;
  memcpy(order->states, states, sizeof states);
  submit(self->basin_job, &self->basin_order, order);
}

/* Both */

HyBackdrop *hy_backdrop_new(HyExplorer *explorer, void (*changed)(gpointer owner), gpointer owner) {
  HyBackdrop *self = g_new(HyBackdrop, 1);
  *self = (HyBackdrop){explorer, changed, owner,
                       hy_job_new(&bundle_kind, (HyJobListener){self, on_bundle_solved, on_bundle_grown}),
                       hy_job_new(&basin_kind, (HyJobListener){self, on_basin_solved, on_basin_refined})};
  return self;
}

void hy_backdrop_clear(HyBackdrop *self) {
  drop_bundle(self);
  drop_basin(self);
}

void hy_backdrop_free(HyBackdrop *self) {
  hy_backdrop_clear(self);
  hy_job_free(self->bundle_job);
  hy_job_free(self->basin_job);
  g_free(self);
}

gboolean hy_backdrop_is_behind(const HyBackdrop *self) {
  return hy_job_is_busy(self->bundle_job) || hy_job_is_busy(self->basin_job);
}

gboolean hy_backdrop_is_refining(const HyBackdrop *self) {
  return hy_job_is_busy(self->basin_job) && self->basin &&
         self->basin->side < self->basin_order->view->heatcells;
}

const HyBundle *hy_backdrop_get_bundle(const HyBackdrop *self) {
  return self->bundle;
}

void hy_backdrop_show(const HyBackdrop *self, HyPicture *picture) {
  picture->bundle = self->bundle ? hy_bundle_ref(self->bundle) : NULL;
  picture->basin = self->basin ? hy_basin_ref(self->basin) : NULL;
}

void hy_backdrop_lend(const HyBackdrop *self, HyPicture *picture) {
  if (hy_backdrop_is_behind(self))
    return;
  if (self->bundle && picture->solution && hy_bundle_answers(self->bundle, picture->solution, picture->view))
    picture->bundle = hy_bundle_ref(self->bundle);
  if (self->basin && picture->n_runs > 0 &&
      is_of_outcome(self->basin_order, picture->runs[0].derived->origin.solution, picture->view))
    picture->basin = hy_basin_ref(self->basin);
}
