#include "app/document/hy-solving.h"

#include "app/document/hy-solve-job.h"

/* During a drag, a solve may finish although the slider has moved on, or the plots would stand still. */
#define MIN_GRACE (100 * G_TIME_SPAN_MILLISECOND)
#define MAX_GRACE (500 * G_TIME_SPAN_MILLISECOND)

typedef struct {
  HySolving shown;
  gpointer owner;
  HySolvingChanged changed;
  HyJob *job;
  guint due_source;
} Solving;

static void announce(const Solving *self, HySolvingChange change) {
  self->changed(self->owner, change);
}

static void replace_solution(Solving *self, HySolution *solution) {
  g_autoptr(HySolution) old = self->shown.solution;
  self->shown.solution = solution;
  if (old != solution)
    announce(self, HY_SOLVING_SOLUTION);
}

static void on_solved(gpointer data, gconstpointer input, gpointer solution, const GError *error) {
  Solving *self = data;
  G_GNUC_UNUSED g_autoptr(GObject) owner = g_object_ref(self->owner);
  replace_solution(self, hy_solution_ref(solution));
  announce(self, HY_SOLVING_BUSY);
}

static void on_progress(gpointer data, GPtrArray *reports) {
  Solving *self = data;
  self->shown.progress = *(const HyHybridTime *)reports->pdata[reports->len - 1];
  announce(self, HY_SOLVING_PROGRESS);
}

HySolving *hy_solving_new(gpointer owner, HySolvingChanged changed) {
  g_return_val_if_fail(G_IS_OBJECT(owner) && changed != NULL, NULL);
  Solving *self = g_new(Solving, 1);
  *self = (Solving){.owner = owner, .changed = changed};
  self->job = hy_job_new(&hy_solve_job, (HyJobListener){self, on_solved, on_progress});
  return &self->shown;
}

void hy_solving_free(HySolving *solving) {
  Solving *self = (Solving *)solving;
  g_clear_handle_id(&self->due_source, g_source_remove);
  hy_job_free(self->job);
  g_clear_pointer(&solving->solution, hy_solution_unref);
  g_clear_pointer(&solving->inputs, hy_inputs_unref);
  g_clear_pointer(&solving->settings, hy_settings_free);
  g_clear_pointer(&solving->model, hy_model_unref);
  g_free(solving->inputs_error);
  g_free(self);
}

static GTimeSpan grace(const HySolution *last) {
  const HyArc *arc = last ? last->arc : NULL;
  double usual = arc && arc->cause != HY_CAUSE_CANCELED ? arc->stats.seconds * G_TIME_SPAN_SECOND : 0;
  return usual > MAX_GRACE ? MIN_GRACE : CLAMP(2 * usual, MIN_GRACE, MAX_GRACE);
}

static void solve_if_due(Solving *self) {
  if (!self->due_source)
    return;
  g_clear_handle_id(&self->due_source, g_source_remove);
  hy_job_submit_with_grace(self->job,
                           hy_solve_request_new(self->shown.model, self->shown.settings, self->shown.inputs),
                           grace(self->shown.solution));
}

static gboolean on_solve_due(gpointer self) {
  solve_if_due(self);
  return G_SOURCE_REMOVE;
}

static void stop_solving(Solving *self) {
  g_clear_handle_id(&self->due_source, g_source_remove);
  hy_job_abandon(self->job);
}

static void solve_soon(Solving *self) {
  if (!self->shown.inputs)
    stop_solving(self);
  else if (!self->due_source)
    self->due_source = g_idle_add_full(G_PRIORITY_DEFAULT, on_solve_due, self, NULL);
}

static void resolve_inputs(HySolving *solving) {
  g_autoptr(GError) error = NULL;
  g_clear_pointer(&solving->inputs, hy_inputs_unref);
  g_clear_pointer(&solving->inputs_error, g_free);
  solving->inputs = solving->settings ? hy_settings_resolve(solving->settings, &error) : NULL;
  if (error)
    solving->inputs_error = g_strdup(error->message);
}

void hy_solving_set_model(HySolving *solving, HyModel *model, HySettings *settings, gboolean gives_same_arc) {
  g_return_if_fail((model == NULL) == (settings == NULL));
  Solving *self = (Solving *)solving;
  /* Those who hear of the change may still have to let go of these. */
  g_autoptr(HyModel) old_model = solving->model;
  G_GNUC_UNUSED g_autoptr(HySettings) old_settings = solving->settings;
  solving->model = model;
  solving->settings = settings;
  stop_solving(self);
  resolve_inputs(solving);

  const HySolution *old = solving->solution;
  HySolution *kept = NULL;
  if (gives_same_arc && solving->inputs && old && old->model == old_model)
    kept = hy_solution_new(model, settings, solving->inputs, old->index, old->fault);
  else
    solve_soon(self);
  if (!model)
    replace_solution(self, NULL);
  announce(self, HY_SOLVING_MODEL);
  announce(self, HY_SOLVING_SETTINGS);
  if (kept)
    replace_solution(self, kept);
}

void hy_solving_update(HySolving *solving) {
  g_return_if_fail(solving->settings != NULL);
  Solving *self = (Solving *)solving;
  resolve_inputs(solving);
  solve_soon(self);
  announce(self, HY_SOLVING_BUSY);
  announce(self, HY_SOLVING_SETTINGS);
}

gboolean hy_solving_is_busy(const HySolving *solving) {
  const Solving *self = (const Solving *)solving;
  return self->due_source || hy_job_is_busy(self->job);
}

void hy_solving_cancel(HySolving *solving) {
  Solving *self = (Solving *)solving;
  solve_if_due(self);
  hy_job_cancel(self->job);
}

void hy_solving_wait(HySolving *solving, gint64 deadline) {
  Solving *self = (Solving *)solving;
  solve_if_due(self);
  hy_job_wait(self->job, deadline);
}
