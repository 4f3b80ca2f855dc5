#include "view/hy-claims.h"

#include <math.h>

#include "arc/hy-arc-summary.h"

double *hy_arc_read_figures(const HyArc *arc, const HyModel *model, HyFigures *figures) {
  const guint count = arc->measures ? arc->measures->len : 0;
  if (arc->n_rows == 0 || hy_arc_is_cut_short(arc))
    return NULL;
  g_return_val_if_fail(count == model->system->measures->len, NULL);
  double *measures = g_new(double, count + 1);
  for (guint i = 0; i < count; i++)
    measures[i] = g_array_index(arc->measures, HyMeasured, i).value;
  *figures = (HyFigures){(double)arc->n_jumps, hy_arc_t(arc, arc->n_rows - 1),
                         arc->zeno.kind != HY_ZENO_NONE ? arc->zeno.time : NAN, measures};
  return measures;
}

GArray *hy_arc_check_claims(const HyArc *arc, const HyModel *model, const HyInputs *inputs) {
  HyFigures figures;
  g_autofree double *measures = hy_arc_read_figures(arc, model, &figures);
  return measures ? hy_model_check_claims(model, inputs, &figures) : NULL;
}
