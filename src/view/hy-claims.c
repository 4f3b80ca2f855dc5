#include "view/hy-claims.h"

#include <math.h>

#include "arc/hy-arc-summary.h"

GArray *hy_arc_check_claims(const HyArc *arc, const HyModel *model, const HyInputs *inputs) {
  const guint count = arc->measures ? arc->measures->len : 0;
  if (arc->n_rows == 0 || hy_arc_is_cut_short(arc))
    return NULL;
  g_return_val_if_fail(count == model->system->measures->len, NULL);
  g_autofree double *measures = g_new(double, count + 1);
  for (guint i = 0; i < count; i++)
    measures[i] = g_array_index(arc->measures, HyMeasured, i).value;
  const HyFigures figures = {(double)arc->n_jumps, hy_arc_t(arc, arc->n_rows - 1),
                             arc->zeno.kind != HY_ZENO_NONE ? arc->zeno.time : NAN, measures};
  return hy_model_check_claims(model, inputs, &figures);
}
