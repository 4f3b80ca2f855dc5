#include "app/explore/hy-stored-run.h"

#include <glib/gi18n-lib.h>

#include "arc/hy-arc-files.h"
#include "hyeq/hy-open.h"
#include "model/hy-write-back.h"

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
  g_autoptr(HySettings) settings = hy_solution_dup_settings_to_repeat(solution);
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
  return hy_solution_solve(model, settings, cancellable, error);
}

gboolean hy_run_source_load(GVariant *source, GCancellable *cancellable, HyArcOrigin *origin,
                            GError **error) {
  if (hy_run_source_path(source))
    return hy_arc_origin_read(origin, hy_run_source_path(source), error);
  if (!g_variant_is_of_type(source, G_VARIANT_TYPE(SOLUTION_TYPE))) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _("what was kept of it is damaged"));
    return FALSE;
  }
  g_autoptr(HySolution) solution = solve_again(source, cancellable, error);
  if (solution) {
    *origin = hy_arc_origin_of(solution);
    return TRUE;
  }
  const char *samples;
  g_variant_get(source, "(&sa(ays)&s&s)", NULL, NULL, NULL, &samples);
  HyArc *arc = hy_arc_parse_csv(samples, NULL, NULL);
  if (arc) {
    *origin = (HyArcOrigin){NULL, arc, hy_arc_index_new(arc)};
    g_clear_error(error);
  }
  return arc != NULL;
}
