#include "hy-fuzz.h"

#include "hy-arc-summary.h"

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
  hy_arc_write_json(arc, output);
  hy_output_commit(output, NULL);
  g_assert_true(g_utf8_validate(json->str, -1, NULL));
}
