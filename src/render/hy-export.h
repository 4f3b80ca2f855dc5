/* Figures and display lists as files. SVG, PDF and TikZ are vectors throughout, with text that can be
 * searched and edited. Any thread may export. */
#pragma once

#include <gio/gio.h>

#include "plot/hy-figure.h"

typedef enum {
  HY_IMAGE_PNG,
  HY_IMAGE_SVG,
  HY_IMAGE_PDF,
  HY_IMAGE_TEX, /* a TikZ picture for \input */
  HY_N_IMAGE_FORMATS,
} HyImageFormat;

typedef struct {
  const char *ending; /* with its dot */
  const char *name;
  double scale; /* at which its display lists are made; 0 for pixels, whose scale the user chooses */
  GBytes *(*write)(const HyDisplayList *list, const char *title, GError **error);
} HyImageFormatInfo;

/* A picture has at most this many pixels along a side, and in all. */
#define HY_IMAGE_MAX_SIDE 16384
#define HY_IMAGE_MAX_PIXELS 100000000

const HyImageFormatInfo *hy_image_format_info(HyImageFormat format);
/* By the name's ending, in any letter case. FALSE if no format has it. */
gboolean hy_image_format_from_path(const char *path, HyImageFormat *format);
/* The scale at which to make a display list for this format, if the user asked for `scale` (0 is 1). */
double hy_image_format_scale(HyImageFormat format, double scale);

/* The figure as for paper: on white, without cursor or rubber band. The caller frees the list.
 * NULL, with a G_IO_ERROR, for a size that is out of bounds. */
HyDisplayList *hy_export_draw(const HyFigure *figure, HyImageFormat format, GError **error);

/* A list's size is in pixels of 1/96 inch. A PNG has `scale` times as many, and records 96 * scale dots an
 * inch. NULL, with a G_IO_ERROR, for a size that is out of bounds. */
GBytes *hy_export_list(const HyDisplayList *list, HyImageFormat format, GError **error);
/* The same with a title, or NULL, for the file's properties. It is not drawn. */
GBytes *hy_export_titled_list(const HyDisplayList *list, const char *title, HyImageFormat format,
                              GError **error);
