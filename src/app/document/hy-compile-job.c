#include "app/document/hy-compile-job.h"

#include "view/hy-view-check.h"

void hy_compiled_clear(HyCompiled *compiled) {
  g_clear_pointer(&compiled->model, hy_model_unref);
  g_clear_pointer(&compiled->problem, hy_diagnostic_free);
  if (compiled->report)
    hy_open_report_clear(compiled->report);
  g_clear_pointer(&compiled->report, g_free);
}

static void add_unsaved(gpointer path, gpointer text, gpointer array) {
  HyUnsavedText unsaved = {path, text};
  g_array_append_val(array, unsaved);
}

static void add_assignment(gpointer name, gpointer text, gpointer array) {
  g_ptr_array_add(array, g_strconcat(name, "=", text, NULL));
}

static gpointer compile(gconstpointer input, HyJobCall *call, GError **error) {
  const HySources *sources = input;
  g_autoptr(GArray) unsaved = g_array_new(FALSE, FALSE, sizeof(HyUnsavedText));
  if (sources->path && sources->text)
    add_unsaved(sources->path, sources->text, unsaved);
  g_hash_table_foreach(sources->unsaved, add_unsaved, unsaved);
  g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
  g_hash_table_foreach(sources->supplied, add_assignment, values);
  g_ptr_array_add(values, NULL);

  HyOpenOptions options = {
      .call = sources->call,
      .values = (const char *const *)values->pdata,
      .x0 = sources->initial_state,
      .unsaved = (const HyUnsavedText *)unsaved->data,
      .n_unsaved = unsaved->len,
      .cancellable = call->cancellable,
  };
  HyCompiled *compiled = g_new0(HyCompiled, 1);
  compiled->report = g_new0(HyOpenReport, 1);
  if (sources->path)
    compiled->model = hy_open_model(sources->path, &options, compiled->report, &compiled->problem);
  else
    compiled->model =
        hy_open_model_text(sources->name, sources->text, &options, compiled->report, &compiled->problem);
  if (compiled->model)
    hy_model_check_views(compiled->model);
  return compiled;
}

static void compiled_free(gpointer compiled) {
  hy_compiled_clear(compiled);
  g_free(compiled);
}

const HyJobKind hy_compile_job = {"compile", compile, (GDestroyNotify)hy_sources_free, compiled_free};
