#include "render/hy-export.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "render/hy-cairo.h"
#include "render/hy-pdf.h"
#include "render/hy-svg.h"
#include "render/hy-tikz.h"
#include "type/hy-label.h"

#define PIXELS_PER_METRE (96 / 0.0254)
/* Vector files are decimated as if for so many dots in each pixel. Their hairlines are then lines. */
#define VECTOR_SCALE 4
/* Computer Modern, at the sizes of a figure, is about this much wider than our usual font. */
#define TEX_WIDENING 1.18

static void put_big_endian(guint8 *bytes, guint32 value) {
  value = GUINT32_TO_BE(value);
  memcpy(bytes, &value, sizeof value);
}

static guint32 png_checksum(const guint8 *bytes, gsize size) {
  guint32 crc = G_MAXUINT32;
  for (gsize i = 0; i < size; i++) {
    crc ^= bytes[i];
    for (guint bit = 0; bit < 8; bit++)
      crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}

/* Cairo cannot record a resolution, so a pHYs chunk is put in after the header's. */
static void record_resolution(GByteArray *png, double scale) {
  const guint header_size = 33;
  guint8 chunk[21] = {0, 0, 0, 9, 'p', 'H', 'Y', 's', [16] = 1};
  put_big_endian(chunk + 8, (guint32)round(scale * PIXELS_PER_METRE));
  memcpy(chunk + 12, chunk + 8, 4);
  put_big_endian(chunk + 17, png_checksum(chunk + 4, 13));
  guint rest = png->len - header_size;
  g_byte_array_set_size(png, png->len + sizeof chunk);
  memmove(png->data + header_size + sizeof chunk, png->data + header_size, rest);
  memcpy(png->data + header_size, chunk, sizeof chunk);
}

static GBytes *write_png(const HyDisplayList *list, const char *title, GError **error) {
  g_autoptr(HyTypesetter) typesetter = hy_typesetter_new();
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  cairo_surface_t *image = hy_cairo_render(list, typesetter);
  cairo_status_t status = cairo_surface_write_to_png_stream(image, hy_cairo_append_bytes, bytes);
  cairo_surface_destroy(image);
  if (!hy_cairo_check(status, error))
    return NULL;
  record_resolution(bytes, list->scale);
  return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
}

static GBytes *write_pdf(const HyDisplayList *list, const char *title, GError **error) {
  g_autoptr(HyTypesetter) typesetter = hy_typesetter_new();
  g_autofree char *plain = title && *title ? hy_label_to_text(title) : NULL;
  g_autoptr(HyPdf) pdf = hy_pdf_new(plain);
  hy_cairo_draw(hy_pdf_add_page(pdf, list->width, list->height, NULL), list, typesetter);
  return hy_pdf_finish(pdf, error);
}

static GBytes *write_svg(const HyDisplayList *list, const char *title, GError **error) {
  return hy_svg_write(list, title);
}

static GBytes *write_tikz(const HyDisplayList *list, const char *title, GError **error) {
  return hy_tikz_write(list);
}

static const HyImageFormatInfo formats[HY_N_IMAGE_FORMATS] = {
    [HY_IMAGE_PNG] = {".png", "PNG", 0, write_png},
    [HY_IMAGE_SVG] = {".svg", "SVG", VECTOR_SCALE, write_svg},
    [HY_IMAGE_PDF] = {".pdf", "PDF", VECTOR_SCALE, write_pdf},
    [HY_IMAGE_TEX] = {".tex", "TikZ", VECTOR_SCALE, write_tikz},
};

const HyImageFormatInfo *hy_image_format_info(HyImageFormat format) {
  g_return_val_if_fail(format < HY_N_IMAGE_FORMATS, NULL);
  return &formats[format];
}

gboolean hy_image_format_from_path(const char *path, HyImageFormat *format) {
  const char *ending = strrchr(path, '.');
  for (HyImageFormat each = 0; ending && each < HY_N_IMAGE_FORMATS; each++) {
    if (g_ascii_strcasecmp(ending, formats[each].ending) == 0) {
      *format = each;
      return TRUE;
    }
  }
  return FALSE;
}

double hy_image_format_scale(HyImageFormat format, double scale) {
  double fixed = hy_image_format_info(format)->scale;
  return fixed != 0 ? fixed : scale != 0 ? scale : 1;
}

static gboolean check_size(double width, double height, double scale, HyImageFormat format, GError **error) {
  scale = hy_image_format_info(format)->scale == 0 ? hy_image_format_scale(format, scale) : 1;
  double across = width * scale, down = height * scale;
  if (width >= 1 && height >= 1 && MIN(across, down) >= 1 && MAX(across, width) <= HY_IMAGE_MAX_SIDE &&
      MAX(down, height) <= HY_IMAGE_MAX_SIDE && across * down <= HY_IMAGE_MAX_PIXELS)
    return TRUE;
  g_set_error(
      error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
      _("A picture of %.0f × %.0f pixels cannot be made. Choose a size and resolution that give from 1 "
        "to %d pixels along each side, and at most %d million in all."),
      across, down, HY_IMAGE_MAX_SIDE, HY_IMAGE_MAX_PIXELS / 1000000);
  return FALSE;
}

static HyTextExtents measure_for_tex(const char *text, const char *font, HyTextStyle style,
                                     gpointer typesetter) {
  HyTextExtents box = hy_text_measure(hy_typesetter_metrics(typesetter), font, text, style);
  box.width *= font ? 1 : TEX_WIDENING;
  return box;
}

HyDisplayList *hy_export_draw(const HyFigure *figure, HyImageFormat format, GError **error) {
  if (!check_size(figure->width, figure->height, figure->scale, format, error))
    return NULL;
  HyFigure printed = *figure;
  printed.theme = HY_THEME_PRINT;
  printed.scale = hy_image_format_scale(format, figure->scale);
  printed.cursor.shown = printed.has_selection = FALSE;
  g_autoptr(HyTypesetter) typesetter = hy_typesetter_new();
  HyTextMetrics metrics = hy_typesetter_metrics(typesetter);
  if (format == HY_IMAGE_TEX)
    metrics.extents = measure_for_tex;
  return hy_plot_draw(&printed, metrics);
}

GBytes *hy_export_titled_list(const HyDisplayList *list, const char *title, HyImageFormat format,
                              GError **error) {
  if (!check_size(list->width, list->height, list->scale, format, error))
    return NULL;
  return hy_image_format_info(format)->write(list, title, error);
}

GBytes *hy_export_list(const HyDisplayList *list, HyImageFormat format, GError **error) {
  return hy_export_titled_list(list, NULL, format, error);
}
