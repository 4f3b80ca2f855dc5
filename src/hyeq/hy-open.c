#include "hyeq/hy-open.h"

#include "base/hy-output.h"
#include "hyeq/hy-files.h"
#include "hyeq/hy-matlab.h"
#include "model/hy-bundled.h"
#include "model/hy-model-builder.h"
#include "model/hy-typed.h"
#include "simulink/hy-simulink.h"

#include <glib/gi18n-lib.h>

void hy_open_report_clear(HyOpenReport *report) {
  g_clear_pointer(&report->files, g_ptr_array_unref);
  g_clear_pointer(&report->missing, g_ptr_array_unref);
  *report = (HyOpenReport){0};
}

gboolean hy_open_took_value(const HyModel *model, const char *assignment) {
  g_autofree char *name = g_strstrip(g_strndup(assignment, strcspn(assignment, "=")));
  return hy_model_find_missing(model, name) != NULL;
}

gboolean hy_is_textless(const char *path) {
  return g_file_test(path, hy_sl_is_diagram(path) ? G_FILE_TEST_EXISTS : G_FILE_TEST_IS_DIR);
}

gboolean hy_would_replace_input(const char *path, const GPtrArray *files) {
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
    return FALSE;
  for (guint i = 0; files != NULL && i < files->len; i++)
    if (hy_is_same_file(path, files->pdata[i]))
      return TRUE;
  return g_regex_match_simple("\\.(hyarc|m|mdl|slx)$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* A class that no script solves takes the size of its state from `set x`, if that is plain numbers. */
static const char *saved_x0(const HyReference *reference) {
  const char *text = NULL;
  for (char **value = reference->values; *value != NULL; value++)
    if (g_str_has_prefix(*value, "x="))
      text = *value + strlen("x=");
  g_autoptr(GArray) numbers = text != NULL ? hy_typed_numbers(NULL, NULL, text, NULL) : NULL;
  return numbers != NULL ? text : NULL;
}

static HyValue *read_table(HyEvaluator *ev, const HyModel *model, const char *name, gpointer report) {
  return hy_read_table(ev, name, model->path, report);
}

/* Takes `model`, which may be NULL. */
static HyModel *finish(HyModel *model, HyTree *tree, const HyOpenOptions *options, HyOpenReport *report,
                       HyDiagnostic **problem) {
  HyFinishing finishing = {options->cancellable, options->measures, read_table, report};
  if (model == NULL || hy_model_finish(model, tree, &finishing, problem))
    return model;
  report->is_bad_option |= finishing.has_bad_measure;
  hy_model_unref(model);
  return NULL;
}

static HyModel *open_reference(HyTree *tree, const HyReference *reference, const char *path,
                               const HyOpenOptions *options, HyOpenReport *report, HyDiagnostic **problem) {
  if (!hy_file_exists(reference->path, options)) {
    hy_fail(problem, reference->span, _("there is no file or folder %s. Has it been moved?"),
            reference->path);
    return NULL;
  }
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_addv(builder, (const char **)reference->values);
  if (options->values != NULL)
    g_strv_builder_addv(builder, (const char **)options->values);
  g_auto(GStrv) values = g_strv_builder_end(builder);
  HyOpenOptions merged = *options;
  merged.values = (const char *const *)values;
  merged.call = options->call != 0 ? options->call : reference->call;
  merged.x0 = options->x0 != NULL ? options->x0 : saved_x0(reference);
  HyModel *model = hy_matlab_open(reference->path, path, &merged, report, problem);
  report->is_bad_option &= options->call != 0 || options->x0 != NULL;
  report->needs_x0 &= model == NULL;
  return finish(model, tree, options, report, problem);
}

static HyModel *open_source(HySource *source, const char *path, const HyOpenOptions *options,
                            HyOpenReport *report, HyDiagnostic **problem) {
  g_autoptr(HyTree) tree = hy_parse_model(source, problem);
  if (tree == NULL)
    return NULL;
  g_autoptr(HyReference) reference = hy_reference_read(tree, path);
  if (reference != NULL)
    return open_reference(tree, reference, path, options, report, problem);
  if (options->call > 1) {
    report->is_bad_option = TRUE;
    hy_fail(problem, (HySpan){0}, _("only a HyEQ script has solver calls to choose from"));
    return NULL;
  }
  return finish(hy_model_new(path), tree, options, report, problem);
}

static gboolean is_matlab(const char *name) {
  return g_str_has_suffix(name, ".m") || g_str_has_suffix(name, ".M") || hy_sl_is_diagram(name) ||
         g_file_test(name, G_FILE_TEST_IS_DIR);
}

static HyModel *open_named(const char *name, const HyOpenOptions *options, HyOpenReport *report,
                           HyDiagnostic **problem) {
  gboolean exists = hy_file_exists(name, options);
  g_autoptr(HySource) bundled = exists ? NULL : hy_bundled_source(name);
  if (bundled != NULL)
    return open_source(bundled, NULL, options, report, problem);
  if (!exists && strpbrk(name, "./\\") == NULL) {
    g_autofree char *nearest = hy_bundled_nearest(name);
    if (nearest != NULL)
      hy_fail(problem, (HySpan){0}, _("there is no file or bundled model “%s”. Did you mean “%s”?"), name,
              nearest);
    else
      hy_fail(problem, (HySpan){0}, _("there is no file or bundled model “%s”"), name);
    return NULL;
  }
  if (is_matlab(name))
    return finish(hy_matlab_open(name, name, options, report, problem), NULL, options, report, problem);
  g_autoptr(HySource) source = hy_read_source(name, options, report, problem);
  return source != NULL ? open_source(source, name, options, report, problem) : NULL;
}

static void start_report(HyOpenReport *report) {
  hy_open_report_clear(report);
  report->files = g_ptr_array_new_with_free_func(g_free);
  report->missing = g_ptr_array_new_with_free_func((GDestroyNotify)hy_missing_value_free);
}

HyModel *hy_open_model(const char *name, const HyOpenOptions *options, HyOpenReport *report,
                       HyDiagnostic **problem) {
  g_auto(HyOpenReport) unwanted = {0};
  report = report != NULL ? report : &unwanted;
  start_report(report);
  return open_named(name, options != NULL ? options : &(HyOpenOptions){0}, report, problem);
}

HyModel *hy_open_model_text(const char *name, const char *text, const HyOpenOptions *options,
                            HyOpenReport *report, HyDiagnostic **problem) {
  g_auto(HyOpenReport) unwanted = {0};
  report = report != NULL ? report : &unwanted;
  start_report(report);
  g_autoptr(HySource) source = hy_source_new(name, text, -1);
  return open_source(source, NULL, options != NULL ? options : &(HyOpenOptions){0}, report, problem);
}

HyModel *hy_open_other_call(const HyModel *model, guint call, GCancellable *cancellable,
                            HyDiagnostic **problem) {
  g_autofree HyUnsavedText *texts = g_new(HyUnsavedText, model->matlab_trees->len);
  for (guint i = 0; i < model->matlab_trees->len; i++) {
    HySource *source = ((const HyTree *)model->matlab_trees->pdata[i])->source;
    texts[i] = (HyUnsavedText){hy_source_name(source), hy_source_text(source)};
  }
  g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < model->missing->len; i++) {
    const HyMissingValue *value = model->missing->pdata[i];
    if (value->supplied != NULL)
      g_ptr_array_add(values, g_strconcat(value->name, "=", value->supplied, NULL));
  }
  g_ptr_array_add(values, NULL);
  HyOpenOptions options = {.call = call,
                           .values = (const char *const *)values->pdata,
                           .unsaved = texts,
                           .n_unsaved = model->matlab_trees->len,
                           .cancellable = cancellable};
  return hy_open_model(model->matlab_path, &options, NULL, problem);
}
