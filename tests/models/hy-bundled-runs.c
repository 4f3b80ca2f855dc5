#include "hy-bundled-runs.h"

#include "model/hy-bundled.h"
#include "model/hy-typed.h"
#include "solve/hy-solver.h"

HyModel *hy_test_compile(const char *name, const char *text) {
  g_autoptr(HyDiagnostic) problem = NULL;
  HyModel *model = hy_model_compile_text(name, text, &problem);
  if (!model)
    g_error("%s", hy_diagnostic_format(problem));
  return model;
}

HyModel *hy_test_bundled(const char *name) {
  g_autoptr(HySource) source = hy_bundled_source(name);
  g_assert_nonnull(source);
  return hy_test_compile(name, hy_source_text(source));
}

void hy_test_change(const HyModel *model, HySettings *settings, const char *changes) {
  g_auto(GStrv) assignments = g_strsplit(changes, ";", -1);
  for (char **assignment = assignments; *assignment; assignment++) {
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) sides = g_strsplit(*assignment, "=", 2);
    HyOption option;
    if (hy_option_find(g_strstrip(sides[0]), &option))
      hy_typed_option(model, settings, option, g_strstrip(sides[1]), &error);
    else
      hy_typed_assignment(model, settings, *assignment, &error);
    g_assert_no_error(error);
  }
}

HyArc *hy_test_solve(const char *name, const char *changes) {
  g_autoptr(HyModel) model = hy_test_bundled(name);
  g_autoptr(HySettings) settings = hy_settings_new(model->system);
  hy_test_change(model, settings, changes);
  return hy_test_solve_settings(settings);
}

double hy_test_at(const HyArc *arc, gsize row, const char *column) {
  if (g_str_equal(column, "t"))
    return hy_arc_t(arc, row);
  for (guint i = 0; i < arc->n_columns; i++)
    if (g_str_equal(arc->column_names[i], column))
      return hy_arc_columns(arc, row)[i];
  g_error("there is no column %s", column);
}

double hy_test_measure(const HyArc *arc, const char *name) {
  for (guint i = 0; arc->measures && i < arc->measures->len; i++)
    if (g_str_equal(g_array_index(arc->measures, HyMeasured, i).name, name))
      return g_array_index(arc->measures, HyMeasured, i).value;
  g_error("there is no measure %s", name);
}
