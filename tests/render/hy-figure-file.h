/* A figure that belongs to no view, drawn as for paper and written out. */
#pragma once

#include "base/hy-output.h"
#include "render/hy-export.h"

static inline GBytes *hy_figure_to_bytes(const HyFigure *figure, HyImageFormat format, GError **error) {
  g_autoptr(HyDisplayList) list = hy_export_draw(figure, format, error);
  return list ? hy_export_titled_list(list, figure->title, format, error) : NULL;
}

static inline gboolean hy_figure_to_file(const HyFigure *figure, HyImageFormat format, const char *path,
                                         GError **error) {
  g_autoptr(GBytes) bytes = hy_figure_to_bytes(figure, format, error);
  return bytes && hy_output_save(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}
