/* A PDF in memory. Lengths are in pixels of 1/96 inch. */
#pragma once

#include <cairo.h>
#include <glib.h>

typedef struct HyPdf HyPdf;

/* `title` is plain text, or NULL. */
HyPdf *hy_pdf_new(const char *title);
void hy_pdf_free(HyPdf *pdf);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyPdf, hy_pdf_free)

/* Borrowed, to draw with until the next page. `bookmark`, or NULL, is its entry in the reader's outline. */
cairo_t *hy_pdf_add_page(HyPdf *pdf, double width, double height, const char *bookmark);
/* Only free the PDF afterwards. */
GBytes *hy_pdf_finish(HyPdf *pdf, GError **error);
