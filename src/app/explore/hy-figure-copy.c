#include "app/explore/hy-figure-copy.h"

#include "view/hy-state-plane.h"

typedef struct {
  HyFigure figure;
  GPtrArray *blocks;
} Copy;

static gpointer copy_block(Copy *copy, gconstpointer block, gsize size) {
  gpointer own = g_memdup2(block, size);
  g_ptr_array_add(copy->blocks, own);
  return own;
}

static const char *copy_text(Copy *copy, const char *text) {
  return text ? copy_block(copy, text, strlen(text) + 1) : NULL;
}

static void copy_traces(Copy *copy, HyFigure *figure) {
  HyTrace *traces = copy_block(copy, figure->traces, figure->n_traces * sizeof *traces);
  for (guint i = 0; i < figure->n_traces; i++) {
    hy_arc_ref(traces[i].arc);
    if (traces[i].index)
      hy_arc_index_ref(traces[i].index);
    traces[i].label = copy_text(copy, traces[i].label);
  }
  figure->traces = traces;

  const char **labels = copy_block(copy, figure->column_labels, figure->n_columns * sizeof *labels);
  for (guint i = 0; labels && i < figure->n_columns; i++)
    labels[i] = copy_text(copy, labels[i]);
  figure->column_labels = labels;
  figure->columns = copy_block(copy, figure->columns, figure->n_columns * sizeof(guint));
}

static void copy_chart(Copy *copy, HyFigure *figure) {
  HySeries *series = copy_block(copy, figure->series, figure->n_series * sizeof *series);
  for (guint i = 0; i < figure->n_series; i++) {
    series[i].x = copy_block(copy, series[i].x, series[i].count * sizeof(double));
    series[i].y = copy_block(copy, series[i].y, series[i].count * sizeof(double));
  }
  figure->series = series;
  figure->apart = copy_block(copy, figure->apart, figure->n_apart * sizeof(HyRect));
  figure->apart_label = copy_text(copy, figure->apart_label);
  HyHeatMap *map = &figure->heat_map;
  map->values = copy_block(copy, map->values, (gsize)map->columns * map->rows * sizeof(double));
}

HyFigure *hy_figure_copy(const HyFigure *figure) {
  Copy *copy = g_new(Copy, 1);
  *copy = (Copy){*figure, g_ptr_array_new_with_free_func(g_free)};
  HyFigure *own = &copy->figure;
  copy_traces(copy, own);
  copy_chart(copy, own);
  own->title = copy_text(copy, own->title);
  own->font = copy_text(copy, own->font);
  own->x_label = copy_text(copy, own->x_label);
  own->y_label = copy_text(copy, own->y_label);
  own->color_label = copy_text(copy, own->color_label);
  own->candidate_label = copy_text(copy, own->candidate_label);
  own->bundle_label = copy_text(copy, own->bundle_label);
  own->rises = own->rises ? g_array_ref(own->rises) : NULL;
  own->bundle = own->bundle ? g_ptr_array_ref(own->bundle) : NULL;
  if (own->plane.data)
    own->plane.data = hy_state_plane_copy(own->plane.data);
  return own;
}

void hy_figure_copy_free(HyFigure *copy) {
  for (guint i = 0; i < copy->n_traces; i++) {
    hy_arc_unref(copy->traces[i].arc);
    if (copy->traces[i].index)
      hy_arc_index_unref(copy->traces[i].index);
  }
  g_clear_pointer(&copy->rises, g_array_unref);
  g_clear_pointer(&copy->bundle, g_ptr_array_unref);
  g_clear_pointer(&copy->plane.data, hy_state_plane_free);
  g_ptr_array_unref(((Copy *)copy)->blocks);
  g_free(copy);
}
