#include "solve/observe/hy-narrowing.h"

HyArc *hy_narrowing_begin(const HyArc *whole, const HySolveRequest *request) {
  g_autofree const char **names = g_new0(const char *, request->n_columns + 1);
  g_autofree const char **labels = g_new0(const char *, request->n_columns + 1);
  guint n_states = 0;
  for (guint i = 0; i < request->n_columns; i++) {
    const guint column = request->columns[i];
    g_assert(column < whole->n_columns && (i == 0 || column > request->columns[i - 1]));
    names[i] = whole->column_names[column];
    labels[i] = whole->column_labels[column];
    n_states += column < whole->n_states;
  }
  HyArc *narrow = hy_arc_new(names, labels, n_states);
  narrow->block_names = g_strdupv(whole->block_names);
  narrow->value_names = whole->value_names != NULL ? g_array_ref(whole->value_names) : NULL;
  for (gsize row = 0; row < whole->n_rows; row++) {
    double *picked = hy_arc_append(narrow, hy_arc_t(whole, row), hy_arc_j(whole, row), HY_NO_BLOCK);
    if (picked != NULL)
      hy_narrowing_pick(request, hy_arc_columns(whole, row), picked);
  }
  return narrow;
}

double *hy_narrowing_append(HyArc *whole, double t, double j, guint32 block) {
  if (whole->n_rows >= 2 && hy_arc_j(whole, whole->n_rows - 2) == j)
    whole->n_rows--;
  return hy_arc_append(whole, t, j, block);
}

void hy_narrowing_pick(const HySolveRequest *request, const double *columns, double *picked) {
  for (guint i = 0; i < request->n_columns; i++)
    picked[i] = columns[request->columns[i]];
}

static HyZeno narrow_zeno(const HyArc *narrow, HyZeno zeno, const HySolveRequest *request) {
  const double *state = zeno.state;
  zeno.state = state != NULL ? g_new(double, narrow->n_states + 1) : NULL;
  for (guint i = 0; state != NULL && i < narrow->n_states; i++)
    zeno.state[i] = state[request->columns[i]];
  return zeno;
}

void hy_narrowing_end(HyArc *narrow, const HyArc *whole, const HySolveRequest *request) {
  narrow->stats = whole->stats;
  narrow->zeno = narrow_zeno(narrow, whole->zeno, request);
  for (guint i = 0; i < whole->zeno_points->len; i++) {
    const HyZeno zeno = narrow_zeno(narrow, g_array_index(whole->zeno_points, HyZeno, i), request);
    g_array_append_val(narrow->zeno_points, zeno);
  }
}
