#include "app/document/hy-cycle-finder.h"

#include "app/document/hy-orbit-job.h"
#include "app/document/hy-view-keys.h"

#define PATIENCE_MILLISECONDS 200
/* A search that fails is the longest, so the next waits until a slider has rested this long. */
#define REST_MILLISECONDS 80
#define FRAME_PATIENCE (2 * G_TIME_SPAN_MILLISECOND)

struct _HyCycleFinder {
  GObject parent;
  HyDocument *document; /* which owns this */
  HyJob *job;
  HyFoundOrbit *found;
  gboolean is_drawn;
  guint delay;    /* before the next search */
  guint patience; /* runs while `found` is of an older solution */
};

G_DEFINE_FINAL_TYPE(HyCycleFinder, hy_cycle_finder, G_TYPE_OBJECT)

static gpointer find(gconstpointer data, HyJobCall *call, GError **error) {
  const HyOrbitInput *input = data;
  HyOrbitAids aids = hy_orbit_job_aids(input, call);
  return hy_find_settled_orbit(input->solution, input->view, &aids);
}

static const HyJobKind find_job = HY_ORBIT_JOB("find the cycle", find, hy_found_orbit_unref);

static void take(HyCycleFinder *self, HyFoundOrbit *found) {
  g_clear_handle_id(&self->patience, g_source_remove);
  g_autoptr(HyFoundOrbit) older = self->found;
  self->found = found && found->orbit ? hy_found_orbit_ref(found) : NULL;
  if (older || self->found)
    g_signal_emit_by_name(self, "changed");
}

static void lose_patience(gpointer data) {
  HyCycleFinder *self = data;
  self->patience = 0;
  take(self, NULL);
}

static void await(HyCycleFinder *self) {
  if (self->found && !self->patience && (self->delay || hy_job_is_busy(self->job)))
    self->patience = g_timeout_add_once(PATIENCE_MILLISECONDS, lose_patience, self);
}

static void on_found(gpointer self, gconstpointer input, gpointer found, const GError *error) {
  take(self, found);
  await(self);
}

static void search(gpointer data) {
  HyCycleFinder *self = data;
  HySolution *solution = hy_document_get_solution(self->document);
  self->delay = 0;
  g_autoptr(HyView) view = hy_key_parse(self->document, "forcing", NULL, NULL);
  hy_orbit_job_submit(self->job, solution, view, NULL);
}

static void start_over(HyCycleFinder *self) {
  HySolution *solution = hy_document_get_solution(self->document);
  g_clear_handle_id(&self->delay, g_source_remove);
  hy_job_abandon(self->job);
  if (!solution || (self->found && self->found->solution->model != solution->model))
    take(self, NULL);
  if (!solution)
    return;
  if (self->found && self->is_drawn) {
    search(self);
    hy_job_wait(self->job, g_get_monotonic_time() + FRAME_PATIENCE);
  } else {
    /* Not before this frame is drawn, which needs the cores. */
    self->delay = g_timeout_add_once(self->found ? 0 : REST_MILLISECONDS, search, self);
  }
  await(self);
}

HyCycleFinder *hy_cycle_finder_of(HyDocument *document) {
  HyCycleFinder *self = g_object_get_data(G_OBJECT(document), "hy-cycle-finder");
  if (self)
    return self;
  self = g_object_new(HY_TYPE_CYCLE_FINDER, NULL);
  self->document = document;
  g_object_set_data_full(G_OBJECT(document), "hy-cycle-finder", self, g_object_unref);
  g_signal_connect_object(document, "solution-changed", G_CALLBACK(start_over), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "view-changed::forcing", G_CALLBACK(start_over), self, G_CONNECT_SWAPPED);
  start_over(self);
  return self;
}

void hy_cycle_finder_set_drawn(HyCycleFinder *self, gboolean is_drawn) {
  self->is_drawn = is_drawn;
}

HyFoundOrbit *hy_cycle_finder_get_result(HyCycleFinder *self) {
  return self->found;
}

static void hy_cycle_finder_finalize(GObject *object) {
  HyCycleFinder *self = HY_CYCLE_FINDER(object);
  g_clear_handle_id(&self->patience, g_source_remove);
  g_clear_handle_id(&self->delay, g_source_remove);
  hy_job_free(self->job);
  g_clear_pointer(&self->found, hy_found_orbit_unref);
  G_OBJECT_CLASS(hy_cycle_finder_parent_class)->finalize(object);
}

static void hy_cycle_finder_class_init(HyCycleFinderClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = hy_cycle_finder_finalize;
  g_signal_new("changed", HY_TYPE_CYCLE_FINDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void hy_cycle_finder_init(HyCycleFinder *self) {
  self->job = hy_job_new(&find_job, (HyJobListener){self, on_found});
}
