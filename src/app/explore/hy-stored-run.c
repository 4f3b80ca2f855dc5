#include "app/explore/hy-stored-run.h"

#include <glib/gi18n-lib.h>

#include "arc/hy-arc-files.h"
#include "hyeq/hy-open.h"
#include "model/hy-write-back.h"
#include "solve/hy-solver.h"

/* The text of a .hyarc file, the paths and texts of its .m files, a checksum, and the samples. */
#define SOLUTION_TYPE "(sa(ays)ss)"
/* They are written again with each change of the workspace. */
#define MAX_STORED_NUMBERS 200000

GVariant *hy_run_source_of_file(const char *path) {
  return g_variant_ref_sink(g_variant_new_bytestring(path));
}

const char *hy_run_source_path(GVariant *source) {
  return g_variant_is_of_type(source, G_VARIANT_TYPE_BYTESTRING) ? g_variant_get_bytestring(source) : NULL;
}

/* The text is never written there, but a `use` line needs a folder to start from. */
static char *text_path(void) {
  return g_build_filename(g_get_user_state_dir(), "pinned.hyarc", NULL);
}

/* What a script loads is not stored, and shows only in the equations and the numbers that result. */
static char *checksum_of(const HyModel *model, const HyInputs *inputs) {
  if (!model->matlab_path)
    return g_strdup("");
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  gsize fingerprint = hy_model_fingerprint(model);
  g_checksum_update(checksum, (const guchar *)&fingerprint, sizeof fingerprint);
  g_checksum_update(checksum, (const guchar *)inputs->x0, (gssize)(inputs->n_states * sizeof(double)));
  return g_strdup(g_checksum_get_string(checksum));
}

/* A solve that was cancelled might never end by itself. */
static void end_spans_with_arc(HySettings *settings, const HySolution *solution) {
  const HyArc *arc = solution->arc;
  const HyOptions *options = &solution->inputs->options;
  double tspan[] = {options->tspan[0], arc->n_rows > 0 ? hy_arc_t(arc, arc->n_rows - 1) : options->tspan[0]};
  double jspan[] = {options->jspan[0], options->jspan[0] + (double)arc->n_jumps + 1};
  hy_settings_set_option(settings, HY_OPTION_TSPAN, (HyOptionValue){NULL, tspan, 2}, NULL);
  if (arc->n_jumps > 0 && jspan[1] < options->jspan[1])
    hy_settings_set_option(settings, HY_OPTION_JSPAN, (HyOptionValue){NULL, jspan, 2}, NULL);
}

/* As CSV, for the day when the data that a script loads has changed. Empty if there is no need or no room. */
static char *samples_of(const HySolution *solution) {
  const HyArc *arc = solution->arc;
  GString *text = g_string_new(NULL);
  if (solution->model->matlab_path &&
      arc->n_rows * (HY_ARC_FIRST_COLUMN + arc->n_columns) <= MAX_STORED_NUMBERS) {
    g_autoptr(HyOutput) output = hy_output_new_string(text);
    hy_arc_write_csv(arc, output);
    hy_output_commit(output, NULL);
  }
  return g_string_free(text, FALSE);
}

GVariant *hy_run_source_of_solution(const HySolution *solution) {
  const HyModel *model = solution->model;
  g_autoptr(HySettings) settings = hy_settings_copy(solution->settings);
  if (solution->arc->cause == HY_CAUSE_CANCELED)
    end_spans_with_arc(settings, solution);
  g_autofree char *path = text_path();
  g_autofree char *text = hy_model_write_back(model, settings, NULL, path);
  g_autofree char *checksum = checksum_of(model, solution->inputs);
  GVariantBuilder scripts = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ays)"));
  for (guint i = 0; i < model->matlab_trees->len; i++) {
    const HySource *script = ((const HyTree *)model->matlab_trees->pdata[i])->source;
    g_variant_builder_add(&scripts, "(^ays)", hy_source_name(script), hy_source_text(script));
  }
  g_autofree char *samples = samples_of(solution);
  return g_variant_ref_sink(g_variant_new(SOLUTION_TYPE, text, &scripts, checksum, samples));
}

static HyModel *open_model(const char *text, GVariantIter *scripts, GCancellable *cancellable,
                           GError **error) {
  g_autofree char *path = text_path();
  g_autoptr(GArray) texts = g_array_new(FALSE, FALSE, sizeof(HyUnsavedText));
  HyUnsavedText file = {path, text};
  do
    g_array_append_val(texts, file);
  while (g_variant_iter_next(scripts, "(^&ay&s)", &file.path, &file.text));
  HyOpenOptions options = {
      .unsaved = (const HyUnsavedText *)texts->data, .n_unsaved = texts->len, .cancellable = cancellable};
  g_autoptr(HyDiagnostic) problem = NULL;
  HyModel *model = hy_open_model(path, &options, NULL, &problem);
  if (!model)
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, problem->message);
  return model;
}

static HySolution *solve_again(GVariant *source, GCancellable *cancellable, GError **error) {
  const char *text, *checksum;
  g_autoptr(GVariantIter) scripts = NULL;
  g_variant_get(source, "(&sa(ays)&s&s)", &text, &scripts, &checksum, NULL);
  g_autoptr(HyModel) model = open_model(text, scripts, cancellable, error);
  g_autoptr(HySettings) settings = model ? hy_settings_new(model->system) : NULL;
  g_autoptr(HyInputs) inputs = model ? hy_settings_resolve(settings, error) : NULL;
  if (!inputs)
    return NULL;
  g_autofree char *now = checksum_of(model, inputs);
  if (!g_str_equal(now, checksum)) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                        _("the data that it was computed from has changed"));
    return NULL;
  }
  g_autoptr(HySolver) solver = hy_solver_new(model->system);
  g_autoptr(GError) fault = NULL;
  g_autoptr(HyArc) arc = hy_solver_run(solver, inputs, &(HySolveRequest){.cancellable = cancellable}, &fault);
  g_autoptr(HyArcIndex) index = hy_arc_index_new(arc);
  return hy_solution_new(model, settings, inputs, index, fault ? fault->message : NULL);
}

static void free_origin(gpointer origin) {
  hy_arc_origin_clear(origin);
  g_free(origin);
}

static void load_in_thread(GTask *task, gpointer unused, gpointer source, GCancellable *cancellable) {
  GError *error = NULL;
  HyArcOrigin origin = {0};
  if (hy_run_source_path(source)) {
    origin.arc = hy_arc_read_csv(hy_run_source_path(source), NULL, &error);
  } else if (g_variant_is_of_type(source, G_VARIANT_TYPE(SOLUTION_TYPE))) {
    g_autoptr(HySolution) solution = solve_again(source, cancellable, &error);
    const char *samples;
    g_variant_get(source, "(&sa(ays)&s&s)", NULL, NULL, NULL, &samples);
    if (solution)
      origin = hy_arc_origin_copy(&(HyArcOrigin){solution, solution->arc, solution->index});
    else if ((origin.arc = hy_arc_parse_csv(samples, NULL, NULL)))
      g_clear_error(&error);
  } else {
    g_set_error_literal(&error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _("what was kept of it is damaged"));
  }
  if (origin.arc && !origin.index)
    origin.index = hy_arc_index_new(origin.arc);
  if (error)
    g_task_return_error(task, error);
  else
    g_task_return_pointer(task, g_memdup2(&origin, sizeof origin), free_origin);
}

void hy_run_load_async(GVariant *source, GCancellable *cancellable, GAsyncReadyCallback callback,
                       gpointer data) {
  g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
  g_task_set_task_data(task, g_variant_ref(source), (GDestroyNotify)g_variant_unref);
  g_task_run_in_thread(task, load_in_thread);
}

gboolean hy_run_load_finish(GAsyncResult *result, HyArcOrigin *origin, GError **error) {
  g_autofree HyArcOrigin *loaded = g_task_propagate_pointer(G_TASK(result), error);
  if (loaded)
    *origin = *loaded;
  return loaded != NULL;
}
