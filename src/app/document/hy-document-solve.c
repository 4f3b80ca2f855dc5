/* A document's settings, and the solution that follows them. */
#include "app/document/hy-document-private.h"

#include "app/document/hy-solve-job.h"

/* During a drag, a solve may finish although the slider has moved on, or the plots would stand still. */
#define MIN_GRACE (100 * G_TIME_SPAN_MILLISECOND)
#define MAX_GRACE (500 * G_TIME_SPAN_MILLISECOND)

const HySettings *hy_document_get_settings(HyDocument *self) {
  return self->settings;
}

HyInputs *hy_document_get_inputs(HyDocument *self) {
  return self->inputs;
}

const char *hy_document_get_inputs_error(HyDocument *self) {
  return self->inputs_error;
}

HySolution *hy_document_get_solution(HyDocument *self) {
  return self->solution;
}

gboolean hy_document_get_progress(HyDocument *self, double *t, double *j) {
  *t = self->progress.t;
  *j = self->progress.j;
  return self->progress.shown;
}

static void replace_solution(HyDocument *self, HySolution *solution) {
  g_autoptr(HySolution) old = self->solution;
  self->solution = solution;
  if (old != solution)
    g_signal_emit_by_name(self, "solution-changed");
}

static void on_solved(gpointer data, gconstpointer input, gpointer solution, const GError *error) {
  g_autoptr(HyDocument) self = g_object_ref(data);
  replace_solution(self, hy_solution_ref(solution));
  hy_document_update_busy(self);
}

static void on_progress(gpointer data, GPtrArray *reports) {
  HyDocument *self = data;
  const HyHybridTime *reached = reports->pdata[reports->len - 1];
  self->progress = (HyInstant){TRUE, reached->t, reached->j};
  g_signal_emit_by_name(self, "progress");
}

void hy_document_start_solver(HyDocument *self) {
  self->solver = hy_job_new(&hy_solve_job, (HyJobListener){self, on_solved, on_progress});
}

static GTimeSpan grace(HyDocument *self) {
  const HyArc *arc = self->solution ? self->solution->arc : NULL;
  double usual = arc && arc->cause != HY_CAUSE_CANCELED ? arc->stats.seconds * G_TIME_SPAN_SECOND : 0;
  return usual > MAX_GRACE ? MIN_GRACE : CLAMP(2 * usual, MIN_GRACE, MAX_GRACE);
}

static void solve_if_due(HyDocument *self) {
  if (!self->solve_source)
    return;
  g_clear_handle_id(&self->solve_source, g_source_remove);
  hy_job_submit_with_grace(
      self->solver, hy_solve_request_new(self->compiled.model, self->settings, self->inputs), grace(self));
}

static gboolean on_solve_due(gpointer self) {
  solve_if_due(self);
  return G_SOURCE_REMOVE;
}

static void stop_solving(HyDocument *self) {
  g_clear_handle_id(&self->solve_source, g_source_remove);
  hy_job_abandon(self->solver);
}

static void solve_soon(HyDocument *self) {
  if (!self->inputs)
    stop_solving(self);
  else if (!self->solve_source)
    self->solve_source = g_idle_add_full(G_PRIORITY_DEFAULT, on_solve_due, self, NULL);
}

static void resolve_inputs(HyDocument *self) {
  g_autoptr(GError) error = NULL;
  g_clear_pointer(&self->inputs, hy_inputs_unref);
  g_clear_pointer(&self->inputs_error, g_free);
  self->inputs = self->settings ? hy_settings_resolve(self->settings, &error) : NULL;
  if (error)
    self->inputs_error = g_strdup(error->message);
}

void hy_document_replace_model(HyDocument *self, HyModel *model, HySettings *settings) {
  /* Those who hear of the change may still have to let go of these. */
  g_autoptr(HyModel) old_model = self->compiled.model;
  G_GNUC_UNUSED g_autoptr(HySettings) old_settings = self->settings;
  self->compiled.model = model;
  self->settings = settings;
  stop_solving(self);
  resolve_inputs(self);

  const HySolution *old = self->solution;
  gboolean keeps_arc = self->compile_changes_nothing && self->inputs && old && old->model == old_model;
  HySolution *kept =
      keeps_arc ? hy_solution_new(model, settings, self->inputs, old->index, old->fault) : NULL;
  if (!keeps_arc)
    solve_soon(self);
  if (!model)
    replace_solution(self, NULL);
  g_signal_emit_by_name(self, "model-changed");
  g_signal_emit_by_name(self, "settings-changed");
  if (keeps_arc)
    replace_solution(self, kept);
}

static void settings_changed(HyDocument *self) {
  self->compile_changes_nothing = FALSE;
  resolve_inputs(self);
  solve_soon(self);
  hy_document_update_busy(self);
  g_signal_emit_by_name(self, "settings-changed");
}

void hy_document_set_value(HyDocument *self, HySlotKind kind, guint slot, double value) {
  g_return_if_fail(self->settings != NULL);
  hy_settings_set(self->settings, kind, slot, value);
  settings_changed(self);
}

void hy_document_unset_value(HyDocument *self, HySlotKind kind, guint slot) {
  g_return_if_fail(self->settings != NULL);
  hy_settings_unset(self->settings, kind, slot);
  settings_changed(self);
}

gboolean hy_document_set_option(HyDocument *self, HyOption option, HyOptionValue value, GError **error) {
  g_return_val_if_fail(self->settings != NULL, FALSE);
  if (!hy_settings_set_option(self->settings, option, value, error))
    return FALSE;
  settings_changed(self);
  return TRUE;
}

void hy_document_unset_option(HyDocument *self, HyOption option) {
  g_return_if_fail(self->settings != NULL);
  hy_settings_unset_option(self->settings, option);
  settings_changed(self);
}

void hy_document_set_settings(HyDocument *self, const HySettings *settings) {
  g_return_if_fail(self->settings != NULL);
  HySystem *system = self->compiled.model->system;
  G_GNUC_UNUSED g_autoptr(HySettings) old = self->settings;
  if (!settings)
    self->settings = hy_settings_new(system);
  else if (hy_settings_system(settings) == system)
    self->settings = hy_settings_copy(settings);
  else
    self->settings = hy_settings_carry_over(settings, system);
  settings_changed(self);
}

void hy_document_cancel(HyDocument *self) {
  solve_if_due(self);
  hy_job_cancel(self->solver);
  hy_job_cancel(self->compiler);
}

void hy_document_settle(HyDocument *self, GTimeSpan patience) {
  gint64 deadline = g_get_monotonic_time() + patience;
  hy_job_wait(self->compiler, deadline);
  solve_if_due(self);
  hy_job_wait(self->solver, deadline);
}
