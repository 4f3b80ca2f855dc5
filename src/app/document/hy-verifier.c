#include "app/document/hy-verifier.h"

#include "app/document/hy-job.h"

#define REST_MILLISECONDS 400
/* Nobody asked for this work, so it is given up after so many seconds, and so many times those of the solve.
 */
#define PATIENCE_SECONDS 30
#define PATIENCE_FACTOR 100

struct _HyVerifier {
  GObject parent;
  HyDocument *document; /* which owns this */
  HyJob *job;
  guint timer; /* to start, and then to give up */
  HyArc *arc;  /* or NULL: the one that the result is for */
  HyVerification result;
};

G_DEFINE_FINAL_TYPE(HyVerifier, hy_verifier, G_TYPE_OBJECT)

static gpointer verify(gconstpointer data, HyJobCall *call, GError **error) {
  const HySolution *solution = data;
  g_autoptr(HySolver) solver = hy_solver_new(solution->model->system);
  HyVerification result = hy_verify(solver, solution->settings, solution->arc,
                                    &(HySolveRequest){.cancellable = call->cancellable});
  return g_memdup2(&result, sizeof result);
}

static const HyJobKind verify_job = {"verify", verify, (GDestroyNotify)hy_solution_unref, g_free};

/* Any change drops the work, so this is for the present solution. */
static void on_verified(gpointer data, gconstpointer input, gpointer result, const GError *error) {
  HyVerifier *self = data;
  g_assert(self->arc == NULL);
  g_clear_handle_id(&self->timer, g_source_remove);
  self->arc = hy_arc_ref(((const HySolution *)input)->arc);
  self->result = *(const HyVerification *)result;
  g_signal_emit_by_name(self, "changed");
  if (self->result.verdict == HY_VERDICT_DIFFERS)
    g_signal_emit_by_name(self, "differs");
}

static gboolean give_up(gpointer data) {
  HyVerifier *self = data;
  self->timer = 0;
  hy_job_cancel(self->job);
  return G_SOURCE_REMOVE;
}

static void on_rest(gpointer data) {
  HyVerifier *self = data;
  HySolution *solution = hy_document_get_solution(self->document);
  hy_job_submit(self->job, hy_solution_ref(solution));
  self->timer = g_timeout_add_seconds(
      PATIENCE_SECONDS + (guint)(PATIENCE_FACTOR * solution->arc->stats.seconds), give_up, self);
}

static void start_over(HyVerifier *self) {
  g_clear_handle_id(&self->timer, g_source_remove);
  hy_job_abandon(self->job);
  const HySolution *solution = hy_document_get_solution(self->document);
  if (self->arc && !hy_verifier_get_result(self, solution)) {
    g_clear_pointer(&self->arc, hy_arc_unref);
    g_signal_emit_by_name(self, "changed");
  }
  if (!self->arc && solution && solution->arc->cause != HY_CAUSE_CANCELED && solution->arc->n_rows > 1 &&
      !hy_document_get_busy(self->document))
    self->timer = g_timeout_add_once(REST_MILLISECONDS, on_rest, self);
}

HyVerifier *hy_verifier_of(HyDocument *document) {
  HyVerifier *self = g_object_get_data(G_OBJECT(document), "hy-verifier");
  if (self)
    return self;
  self = g_object_new(HY_TYPE_VERIFIER, NULL);
  self->document = document;
  g_object_set_data_full(G_OBJECT(document), "hy-verifier", self, g_object_unref);
  g_signal_connect_object(document, "solution-changed", G_CALLBACK(start_over), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "notify::busy", G_CALLBACK(start_over), self, G_CONNECT_SWAPPED);
  start_over(self);
  return self;
}

const HyVerification *hy_verifier_get_result(HyVerifier *self, const HySolution *solution) {
  return solution && solution->arc == self->arc ? &self->result : NULL;
}

static void hy_verifier_finalize(GObject *object) {
  HyVerifier *self = HY_VERIFIER(object);
  g_clear_handle_id(&self->timer, g_source_remove);
  hy_job_free(self->job);
  g_clear_pointer(&self->arc, hy_arc_unref);
  G_OBJECT_CLASS(hy_verifier_parent_class)->finalize(object);
}

static void hy_verifier_class_init(HyVerifierClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = hy_verifier_finalize;
  g_signal_new("changed", HY_TYPE_VERIFIER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new("differs", HY_TYPE_VERIFIER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void hy_verifier_init(HyVerifier *self) {
  self->job = hy_job_new(&verify_job, (HyJobListener){self, on_verified});
}
