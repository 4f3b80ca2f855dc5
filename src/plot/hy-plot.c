#include "plot/hy-plot.h"

#include "plot/parts/hy-axes.h"
#include "plot/parts/hy-bands.h"
#include "plot/parts/hy-color-key.h"
#include "plot/parts/hy-cube.h"
#include "plot/parts/hy-cycle.h"
#include "plot/parts/hy-doubt.h"
#include "plot/parts/hy-fit.h"
#include "plot/parts/hy-frames.h"
#include "plot/parts/hy-growing.h"
#include "plot/parts/hy-legend.h"
#include "plot/parts/hy-marks.h"
#include "plot/parts/hy-painter.h"
#include "plot/parts/hy-plane.h"
#include "plot/parts/hy-rises.h"
#include "plot/parts/hy-strands.h"
#include "plot/parts/hy-zeno-limit.h"

/* Larger pictures than any screen or page are laid out as if they were this size. */
#define LARGEST_SIDE 16384

static void draw_frame(HySheet *sheet, HyFrame *frame) {
  HyDisplayList *list = sheet->list;
  if (frame->panel.n_axes == 3) {
    hy_cube_draw(sheet, frame);
    hy_zeno_limit_draw(sheet, frame);
  } else {
    hy_display_list_set_clip(list, &frame->panel.area);
    hy_bands_draw(sheet, frame);
    if (!hy_plane_draw(sheet, frame))
      hy_axes_draw_grid(sheet, frame);
    hy_zeno_limit_draw(sheet, frame);
    hy_display_list_set_clip(list, NULL);
    hy_axes_draw_frame(sheet, frame);
    HyRect inside = hy_rect_grow(frame->panel.area, 1);
    hy_display_list_set_clip(list, &inside);
  }
  hy_strands_draw(sheet, frame);
  hy_cycle_draw(sheet, frame, FALSE);
  hy_rises_draw(sheet, frame);
  hy_marks_draw_under(sheet, frame);
  if (!hy_sheet_is_cancelled(sheet))
    hy_painter_for(frame->panel.kind)->draw(sheet, frame);
  hy_cycle_draw(sheet, frame, TRUE);
  g_clear_pointer(&frame->barred, hy_mask_free);
  hy_display_list_set_clip(list, NULL);
  hy_doubt_draw(sheet, frame);
  hy_zeno_limit_draw_caption(sheet, frame);
  hy_marks_draw_over(sheet, frame);
}

/* The colour bar is as high as the panels beside it. */
static void draw_color_bar(const HySheet *sheet, const HyColorKey *key, double left, double width) {
  HyRange extent = HY_RANGE_EMPTY;
  for (guint i = 0; i < sheet->plot->frames->len; i++) {
    HyRect area = hy_plot_panel(sheet->plot, i)->area;
    hy_range_join(&extent, (HyRange){area.y, area.y + area.height});
  }
  hy_color_key_draw(sheet, key, (HyRect){left, extent.low, width, extent.high - extent.low});
}

static void draw_figure(HySheet *sheet) {
  HyRect room = {0, 0, sheet->list->width, sheet->list->height}, legend = {0};
  const HyPainter *painter = hy_painter_for(sheet->figure->kind);
  hy_frames_choose_columns(sheet);
  if (painter->choose_colors)
    painter->choose_colors(sheet);
  if (!sheet->figure->bare) {
    room = hy_rect_grow(room, -0.4 * sheet->em);
    if (painter->fill_legend)
      painter->fill_legend(sheet);
    hy_bands_choose(sheet);
    hy_strands_fill_legend(sheet);
    hy_cycle_fill_legend(sheet);
    hy_rises_fill_legend(sheet);
    legend = hy_legend_make_room(sheet, &room);
    hy_notes_draw(sheet, &room);
  }
  double bar_width = hy_color_key_width(sheet, room.height - 3.5 * sheet->em);
  double heat_width = hy_color_key_heat_width(sheet);
  room.width = MAX(room.width - bar_width - heat_width, 1);
  room.height = MAX(room.height, 1);

  painter->add_frames(sheet, room);
  GPtrArray *frames = sheet->plot->frames;
  for (guint i = 0; i < frames->len; i++) {
    hy_fit_frame(sheet, frames->pdata[i]);
    if (hy_plot_panel(sheet->plot, i)->n_axes == 3)
      hy_cube_lay_out(sheet, frames->pdata[i]);
  }
  hy_axes_lay_out(sheet);
  G_GNUC_UNUSED g_autofree HyGrowing *growing = hy_growing_cut(sheet);
  for (guint i = 0; i < frames->len; i++)
    draw_frame(sheet, frames->pdata[i]);
  if (bar_width > 0)
    draw_color_bar(sheet, &sheet->key, room.x + room.width, bar_width);
  if (heat_width > 0)
    draw_color_bar(sheet, &sheet->heat, room.x + room.width + bar_width, heat_width);
  hy_legend_draw(sheet, legend);
  hy_marks_draw_selection(sheet);
}

static double positive_or(double value, double usual, double most) {
  return value > 0 ? MIN(value, most) : usual;
}

HyPlot *hy_plot_new(const HyFigure *figure, HyTextMetrics metrics) {
  g_return_val_if_fail(figure->kind < HY_N_PLOT_KINDS && metrics.extents != NULL, NULL);
  HyTheme theme = hy_figure_theme(figure);
  HyPlot *plot = g_atomic_rc_box_new0(HyPlot);
  plot->list =
      hy_display_list_new(positive_or(figure->width, 1, LARGEST_SIDE),
                          positive_or(figure->height, 1, LARGEST_SIDE), figure->scale, theme.background);
  hy_display_list_set_font(plot->list, figure->font);
  plot->frames = g_ptr_array_new_with_free_func((GDestroyNotify)hy_frame_free);
  plot->indexes = g_ptr_array_new_with_free_func((GDestroyNotify)hy_arc_index_unref);
  for (guint i = 0; i < figure->n_traces; i++) {
    const HyTrace *trace = &figure->traces[i];
    g_ptr_array_add(plot->indexes,
                    trace->index ? hy_arc_index_ref(trace->index) : hy_arc_index_new(trace->arc));
  }

  plot->bundle = figure->bundle ? g_ptr_array_ref(figure->bundle) : NULL;

  g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(guint));
  g_autoptr(GArray) legend = hy_legend_new();
  HySheet sheet = {
      .figure = figure,
      .theme = &theme,
      .metrics = metrics,
      .plot = plot,
      .list = plot->list,
      .em = MAX(positive_or(figure->font_size, HY_DEFAULT_FONT_SIZE, 400), 1),
      .weight = positive_or(figure->line_scale, 1, 20),
      .columns = columns,
      .legend = legend,
  };
  draw_figure(&sheet);
  hy_axis_label_clear(&sheet.key.label);
  hy_axis_label_clear(&sheet.heat.label);
  return plot;
}

HyPlot *hy_plot_ref(HyPlot *plot) {
  return g_atomic_rc_box_acquire(plot);
}

static void clear_plot(gpointer data) {
  HyPlot *plot = data;
  g_clear_pointer(&plot->list, hy_display_list_free);
  g_ptr_array_unref(plot->frames);
  g_ptr_array_unref(plot->indexes);
  g_clear_pointer(&plot->bundle, g_ptr_array_unref);
}

void hy_plot_unref(HyPlot *plot) {
  g_atomic_rc_box_release_full(plot, clear_plot);
}

HyDisplayList *hy_plot_draw(const HyFigure *figure, HyTextMetrics metrics) {
  g_autoptr(HyPlot) plot = hy_plot_new(figure, metrics);
  return g_steal_pointer(&plot->list);
}

HyDisplayList *hy_plot_display_list(HyPlot *plot) {
  return plot->list;
}

guint hy_plot_panel_count(const HyPlot *plot) {
  return plot->frames->len;
}

const HyPanel *hy_plot_panel(const HyPlot *plot, guint number) {
  g_return_val_if_fail(number < plot->frames->len, NULL);
  return &((const HyFrame *)plot->frames->pdata[number])->panel;
}

const HyPanel *hy_plot_panel_at(const HyPlot *plot, HyPoint pixel) {
  for (guint i = 0; i < plot->frames->len; i++) {
    if (hy_rect_contains(hy_plot_panel(plot, i)->cell, pixel))
      return hy_plot_panel(plot, i);
  }
  return NULL;
}

gboolean hy_plot_is_abridged(const HyPlot *plot) {
  return plot->is_abridged;
}
