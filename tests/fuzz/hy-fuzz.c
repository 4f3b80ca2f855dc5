#include "hy-fuzz.h"

#include "arc/hy-arc-summary.h"
#include "base/hy-text.h"

#define DEADLINE_MICROSECONDS 250000

static gpointer watch_deadlines(gpointer queue) {
  for (GCancellable *current = g_async_queue_pop(queue); current;) {
    GCancellable *next = g_async_queue_timeout_pop(queue, DEADLINE_MICROSECONDS);
    if (!next)
      g_cancellable_cancel(current);
    g_object_unref(current);
    current = next ? next : g_async_queue_pop(queue);
  }
  return NULL;
}

GCancellable *hy_fuzz_deadline(void) {
  static GAsyncQueue *queue;
  if (!queue) {
    queue = g_async_queue_new();
    g_thread_unref(g_thread_new("deadlines", watch_deadlines, queue));
  }
  GCancellable *deadline = g_cancellable_new();
  g_async_queue_push(queue, g_object_ref(deadline));
  return deadline;
}

HyModel *hy_fuzz_compile(const uint8_t *data, size_t size) {
  g_autofree char *text = hy_text_decode(data, size, NULL, NULL);
  if (!text)
    return NULL;
  g_autoptr(HySource) source = hy_source_new("fuzz.hyarc", text, -1);
  g_autoptr(HyDiagnostic) problem = NULL;
  g_autoptr(HyTree) tree = hy_parse_model(source, &problem);
  g_autoptr(GCancellable) deadline = hy_fuzz_deadline();
  HyModel *model = tree ? hy_model_compile(tree, NULL, deadline, &problem) : NULL;
  hy_fuzz_check_outcome(model, problem);
  return model;
}

void hy_fuzz_check_outcome(const HyModel *model, const HyDiagnostic *problem) {
  g_assert_true(!model != !problem);
  if (problem) {
    g_autofree char *text = hy_diagnostic_format(problem);
    g_assert_true(*problem->message && g_utf8_validate(text, -1, NULL));
  }
}

void hy_fuzz_check_arc(const HyArc *arc) {
  for (gsize row = 1; row < arc->n_rows; row++) {
    double t = hy_arc_t(arc, row - 1), j = hy_arc_j(arc, row - 1);
    gboolean flows = hy_arc_j(arc, row) == j && hy_arc_t(arc, row) >= t;
    g_assert_true(flows || (hy_arc_j(arc, row) == j + 1 && hy_arc_t(arc, row) == t));
  }
  g_autoptr(HyStatement) statement = hy_arc_describe(arc);
  g_assert_true(*statement->headline && *statement->ending);
  g_autoptr(GString) json = g_string_new(NULL);
  g_autoptr(HyOutput) output = hy_output_new_string(json);
  hy_arc_write_json_with(arc, NULL, output);
  hy_output_commit(output, NULL);
  g_assert_true(g_utf8_validate(json->str, -1, NULL));
}
