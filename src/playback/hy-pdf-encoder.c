/* A movie as a PDF with a page for each frame. Cairo writes each page out as it ends, and the fonts once. */
#include <cairo-pdf.h>

#include "playback/hy-encoder-private.h"
#include "render/hy-cairo.h"

#define POINTS_PER_PIXEL 0.75

static cairo_status_t write_bytes(void *output, const unsigned char *bytes, unsigned int size) {
  hy_output_write(output, bytes, size);
  return CAIRO_STATUS_SUCCESS;
}

static gpointer pdf_start(const HyEncoding *encoding, GError **error) {
  const HyMovie *movie = encoding->movie;
  cairo_surface_t *pages = cairo_pdf_surface_create_for_stream(
      write_bytes, encoding->output, movie->width * POINTS_PER_PIXEL, movie->height * POINTS_PER_PIXEL);
  cairo_pdf_surface_set_metadata(pages, CAIRO_PDF_METADATA_CREATOR, "Hyarc");
  /* pdfTeX warns of any later version than its own. */
  cairo_pdf_surface_restrict_to_version(pages, CAIRO_PDF_VERSION_1_5);
  return pages;
}

static cairo_t *pdf_begin_frame(gpointer pages) {
  cairo_t *cr = cairo_create(pages);
  cairo_scale(cr, POINTS_PER_PIXEL, POINTS_PER_PIXEL);
  return cr;
}

static gboolean pdf_end_frame(gpointer pages, guint frame, GError **error) {
  cairo_surface_show_page(pages);
  return hy_cairo_check(cairo_surface_status(pages), error);
}

static gboolean pdf_finish(gpointer pages, GError **error) {
  cairo_surface_finish(pages);
  return hy_cairo_check(cairo_surface_status(pages), error);
}

static void pdf_free(gpointer pages) {
  cairo_surface_destroy(pages);
}

const HyEncoder hy_pdf_encoder = {
    .ending = ".pdf",
    .max_fps = HY_MOVIE_MAX_FPS,
    .is_vector = TRUE,
    .side_step = 1,
    .start = pdf_start,
    .begin_frame = pdf_begin_frame,
    .end_frame = pdf_end_frame,
    .finish = pdf_finish,
    .free = pdf_free,
};
