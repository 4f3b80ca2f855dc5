#include "render/hy-pdf.h"

#include <cairo-pdf.h>

#include "render/hy-cairo.h"

#define POINTS_PER_PIXEL 0.75

struct HyPdf {
  GByteArray *bytes;
  cairo_surface_t *pages;
  cairo_t *cr; /* or NULL: of the last page */
  int n_pages;
  cairo_status_t status;
};

HyPdf *hy_pdf_new(const char *title) {
  HyPdf *pdf = g_new0(HyPdf, 1);
  pdf->bytes = g_byte_array_new();
  pdf->pages = cairo_pdf_surface_create_for_stream(hy_cairo_append_bytes, pdf->bytes, 1, 1);
  cairo_pdf_surface_set_metadata(pdf->pages, CAIRO_PDF_METADATA_CREATOR, "Hyarc");
  /* With no date, the same pages are the same file. */
  cairo_pdf_surface_set_metadata(pdf->pages, CAIRO_PDF_METADATA_CREATE_DATE, "");
  if (title)
    cairo_pdf_surface_set_metadata(pdf->pages, CAIRO_PDF_METADATA_TITLE, title);
  return pdf;
}

void hy_pdf_free(HyPdf *pdf) {
  g_clear_pointer(&pdf->cr, cairo_destroy);
  cairo_surface_destroy(pdf->pages);
  g_byte_array_unref(pdf->bytes);
  g_free(pdf);
}

static void end_page(HyPdf *pdf) {
  if (!pdf->cr)
    return;
  cairo_show_page(pdf->cr);
  pdf->status = pdf->status ? pdf->status : cairo_status(pdf->cr);
  g_clear_pointer(&pdf->cr, cairo_destroy);
}

cairo_t *hy_pdf_add_page(HyPdf *pdf, double width, double height, const char *bookmark) {
  end_page(pdf);
  cairo_pdf_surface_set_size(pdf->pages, width * POINTS_PER_PIXEL, height * POINTS_PER_PIXEL);
  g_autofree char *link = g_strdup_printf("page=%d", ++pdf->n_pages);
  if (bookmark)
    cairo_pdf_surface_add_outline(pdf->pages, CAIRO_PDF_OUTLINE_ROOT, bookmark, link, 0);
  pdf->cr = cairo_create(pdf->pages);
  cairo_scale(pdf->cr, POINTS_PER_PIXEL, POINTS_PER_PIXEL);
  return pdf->cr;
}

GBytes *hy_pdf_finish(HyPdf *pdf, GError **error) {
  end_page(pdf);
  cairo_surface_finish(pdf->pages);
  cairo_status_t status = pdf->status ? pdf->status : cairo_surface_status(pdf->pages);
  return hy_cairo_check(status, error) ? g_bytes_new(pdf->bytes->data, pdf->bytes->len) : NULL;
}
