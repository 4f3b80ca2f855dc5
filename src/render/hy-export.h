/* Figures as files. SVG and PDF are vectors throughout, with text that can be searched and edited. Any
 * thread may export. */
#pragma once

#include <gio/gio.h>

#include "plot/hy-figure.h"

typedef enum {
  HY_IMAGE_PNG,
  HY_IMAGE_SVG,
  HY_IMAGE_PDF,
} HyImageFormat;

/* A picture has at most this many pixels along a side, and in all. */
#define HY_IMAGE_MAX_SIDE 16384
#define HY_IMAGE_MAX_PIXELS 100000000

/* By the name's ending, in any letter case. FALSE if it is not .png, .svg or .pdf. */
gboolean hy_image_format_from_path(const char *path, HyImageFormat *format);

/* The picture is on white, without cursor, playhead or rubber band. The figure's size is in pixels of 1/96
 * inch. A PNG has `scale` times as many, and records 96 * scale dots an inch. NULL, with a G_IO_ERROR, for a
 * size that is out of bounds. */
GBytes *hy_export_to_bytes(const HyFigure *figure, HyImageFormat format, GError **error);
/* On failure any older file is left as it was. */
gboolean hy_export_to_file(const HyFigure *figure, HyImageFormat format, const char *path, GError **error);
