#include "plot/parts/hy-growing.h"

#include "arc/hy-arc-ops.h"

struct HyGrowing {
  HyFigure figure;
  HyTrace traces[];
};

/* HyArcIndex, for the parts of those arcs that lie before `end`. Only the first is cut in j, since the others
 * count jumps of their own. Short of memory, an arc stays whole. */
static GPtrArray *cut_all(const GPtrArray *indexes, HyHybridTime end) {
  GPtrArray *parts = g_ptr_array_new_full(indexes->len, (GDestroyNotify)hy_arc_index_unref);
  for (guint i = 0; i < indexes->len; i++) {
    HyDomain domain = {{-INFINITY, end.t}, {-INFINITY, i == 0 ? end.j : INFINITY}};
    g_autoptr(HyArc) part = hy_arc_restrict(hy_arc_index_arc(indexes->pdata[i]), domain, NULL);
    g_ptr_array_add(parts, part ? hy_arc_index_new(part) : hy_arc_index_ref(indexes->pdata[i]));
  }
  return parts;
}

static void replace_arcs(GArray *curves, const GPtrArray *indexes) {
  for (guint i = curves->len; i-- > 0;) {
    HyCurve *curve = &g_array_index(curves, HyCurve, i);
    curve->index = indexes->pdata[curve->trace];
    curve->arc = hy_arc_index_arc(curve->index);
    if (curve->arc->n_rows == 0)
      g_array_remove_index(curves, i);
  }
}

HyGrowing *hy_growing_cut(HySheet *sheet) {
  const HyFigure *figure = sheet->figure;
  const HyArc *arc = hy_sheet_main_arc(sheet);
  if (!figure->grows || !figure->playhead.shown || !arc || arc->n_rows == 0)
    return NULL;
  HyArcPlace place = hy_arc_locate(arc, figure->playhead.t, figure->playhead.j);
  if (place.row + 1 == arc->n_rows)
    return NULL;
  HyHybridTime end = {hy_arc_value_at(arc, place, HY_ARC_T), hy_arc_j(arc, place.row)};

  HyPlot *plot = sheet->plot;
  G_GNUC_UNUSED g_autoptr(GPtrArray) whole = plot->indexes;
  g_autoptr(GPtrArray) whole_bundle = plot->bundle;
  plot->indexes = cut_all(plot->indexes, end);
  plot->bundle = whole_bundle ? cut_all(whole_bundle, (HyHybridTime){end.t, INFINITY}) : NULL;
  for (guint i = 0; i < plot->frames->len; i++) {
    const HyFrame *frame = plot->frames->pdata[i];
    replace_arcs(frame->curves, plot->indexes);
    replace_arcs(frame->strands, plot->bundle);
  }

  HyGrowing *growing = g_malloc(sizeof *growing + figure->n_traces * sizeof(HyTrace));
  growing->figure = *figure;
  for (guint i = 0; i < figure->n_traces; i++) {
    growing->traces[i] = figure->traces[i];
    growing->traces[i].index = plot->indexes->pdata[i];
    growing->traces[i].arc = hy_arc_index_arc(plot->indexes->pdata[i]);
  }
  growing->figure.traces = growing->traces;
  growing->figure.bundle = plot->bundle;
  growing->figure.cycle = NULL;
  growing->figure.no_zeno_mark |= end.t < arc->zeno.time;
  sheet->figure = &growing->figure;
  return growing;
}
