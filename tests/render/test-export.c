/* Exported files, as other programs read them: librsvg's rsvg-convert, and Poppler's tools. */
#include <string.h>

#include "hy-figure-file.h"
#include "hy-pixels.h"
#include "hy-sample-arcs.h"
#include "hy-test.h"
#include "render/hy-export.h"

#define AWKWARD "<b>A & \"B\"</b> %s"

typedef struct {
  HyScratch *scratch;
  HyTrace trace;
  HyFigure figure;
} Fixture;

static void set_up(Fixture *fixture, gconstpointer data) {
  fixture->scratch = hy_scratch_new();
  fixture->trace = (HyTrace){hy_sample_ball(0.8, 12, 30)};
  fixture->figure = (HyFigure){HY_PLOT_OVERVIEW,
                               720,
                               540,
                               .theme = HY_THEME_DARK,
                               .traces = &fixture->trace,
                               .n_traces = 1,
                               .title = AWKWARD " \\gamma_1",
                               .cursor = {TRUE, 1, 1}};
}

static void tear_down(Fixture *fixture, gconstpointer data) {
  hy_arc_unref(fixture->trace.arc);
  hy_scratch_free(fixture->scratch);
}

static gboolean try_export(Fixture *fixture, const char *name, GError **error) {
  HyImageFormat format;
  g_assert_true(hy_image_format_from_path(name, &format));
  return hy_figure_to_file(&fixture->figure, format, hy_scratch_path(fixture->scratch, name), error);
}

static const char *export(Fixture *fixture, const char *name) {
  g_autoptr(GError) error = NULL;
  try_export(fixture, name, &error);
  g_assert_no_error(error);
  return hy_scratch_path(fixture->scratch, name);
}

/* Runs in the scratch folder, and returns the output. */
static char *run(Fixture *fixture, const char *command) {
  g_auto(GStrv) arguments = g_strsplit(command, " ", -1);
  g_autoptr(GError) error = NULL;
  char *output = NULL;
  int status = 0;
  g_spawn_sync(hy_scratch_path(fixture->scratch, ""), arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
               &output, NULL, &status, &error);
  g_assert_no_error(error);
  g_assert_cmpint(status, ==, 0);
  return output;
}

static void test_png(Fixture *fixture, gconstpointer data) {
  fixture->figure.scale = 300 / 96.0;
  g_autoptr(HyImage) image = cairo_image_surface_create_from_png(export(fixture, "a.PNG"));
  g_assert_cmpint(cairo_image_surface_get_width(image), ==, 2250);
  g_assert_cmpint(hy_pixels_distance(image, 2, 2, 0xffffffff), ==, 0);
  g_autofree char *resolution = run(fixture, "identify -units PixelsPerInch -format %x a.PNG");
  hy_assert_close(g_ascii_strtod(resolution, NULL), 300, 1e-4);
}

/* What another program makes of a vector file is our own picture. Each sets text in its own way, so there is
 * none in these. */
static void test_vectors_look_the_same(Fixture *fixture, gconstpointer data) {
  const double values[] = {1, 2, 3, 5, 4, NAN};
  const HyPlotKind kinds[] = {HY_PLOT_OVERVIEW, HY_PLOT_PHASE, HY_PLOT_HEAT_MAP};
  for (guint i = 0; i < G_N_ELEMENTS(kinds); i++) {
    fixture->trace.style.start_marker = i == 0 ? HY_MARKER_RING : HY_MARKER_CROSS;
    fixture->figure = (HyFigure){kinds[i],
                                 200,
                                 160,
                                 4,
                                 .bare = TRUE,
                                 .traces = &fixture->trace,
                                 .n_traces = 1,
                                 .plane = hy_sample_ball_plane(),
                                 .heat_map = {values, 3, 2, 0, 1, 0, 1}};
    g_autoptr(HyImage) ours = cairo_image_surface_create_from_png(export(fixture, "a.png"));
    export(fixture, "a.svg");
    export(fixture, "a.pdf");
    const char *commands[] = {"rsvg-convert --zoom 4 --output b.png a.svg",
                              "pdftocairo -png -singlefile -r 384 a.pdf b"};
    for (guint k = 0; k < G_N_ELEMENTS(commands); k++) {
      g_free(run(fixture, commands[k]));
      g_autoptr(HyImage) theirs =
          cairo_image_surface_create_from_png(hy_scratch_path(fixture->scratch, "b.png"));
      hy_pixels_assert_alike(ours, theirs, 40);
    }
  }
}

static void collect_element(GMarkupParseContext *context, const char *name, const char **attributes,
                            const char **values, gpointer texts, GError **error) {
  g_assert_true(g_strv_contains(
      (const char *[]){"svg", "title", "g", "clipPath", "path", "text", "tspan", NULL}, name));
}

static void collect_text(GMarkupParseContext *context, const char *text, gsize length, gpointer texts,
                         GError **error) {
  g_string_append_len(texts, text, (gssize)length);
}

static void test_svg_has_text(Fixture *fixture, gconstpointer data) {
  export(fixture, "a.svg");
  g_autoptr(GString) texts = g_string_new(NULL);
  const GMarkupParser parser = {.start_element = collect_element, .text = collect_text};
  g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, texts, NULL);
  g_assert_true(g_markup_parse_context_parse(context, hy_scratch_read(fixture->scratch, "a.svg"), -1, NULL));
  g_assert_true(g_markup_parse_context_end_parse(context, NULL));
  g_assert_nonnull(strstr(texts->str, AWKWARD " γ1"));
  g_assert_nonnull(strstr(texts->str, "Velocity (m/s)"));
}

static void test_pdf_has_text_and_no_image(Fixture *fixture, gconstpointer data) {
  fixture->figure.coloring = HY_COLOR_BY_COLUMN;
  export(fixture, "a.pdf");
  g_autofree char *text = run(fixture, "pdftotext a.pdf -");
  g_assert_nonnull(strstr(text, AWKWARD " γ"));
  g_assert_nonnull(strstr(text, "Velocity (m/s)"));
  g_autofree char *images = run(fixture, "pdfimages -list a.pdf");
  hy_assert_matches(images, "---\n$");
  g_autofree char *info = run(fixture, "pdfinfo a.pdf");
  hy_assert_matches(info, "540 x 405 pts");
}

static void test_long_arc_gives_a_small_svg(Fixture *fixture, gconstpointer data) {
  hy_arc_unref(fixture->trace.arc);
  fixture->trace.arc = hy_sample_ringing(1000000, 10000, 5);
  fixture->figure.width = 1280;
  fixture->figure.height = 800;
  g_autoptr(GBytes) svg = hy_figure_to_bytes(&fixture->figure, HY_IMAGE_SVG, NULL);
  g_assert_cmpuint(g_bytes_get_size(svg), <, 2000000);
}

static void assert_fails(Fixture *fixture, const char *name, const char *pattern) {
  g_autoptr(GError) error = NULL;
  g_assert_false(try_export(fixture, name, &error));
  hy_assert_matches(error->message, pattern);
}

static void test_failure_leaves_the_older_file(Fixture *fixture, gconstpointer data) {
  hy_scratch_write(fixture->scratch, "a.png", "older");
  assert_fails(fixture, "missing/a.svg", "missing");
  const double scales[] = {100, -1, NAN, 1e-9};
  for (guint i = 0; i < G_N_ELEMENTS(scales); i++) {
    fixture->figure.scale = scales[i];
    assert_fails(fixture, "a.png", "Choose a size");
  }
  g_assert_cmpstr(hy_scratch_read(fixture->scratch, "a.png"), ==, "older");
  g_assert_cmpuint(hy_scratch_count(fixture->scratch), ==, 1);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add("/export/png", Fixture, NULL, set_up, test_png, tear_down);
  g_test_add("/export/vectors-look-the-same", Fixture, NULL, set_up, test_vectors_look_the_same, tear_down);
  g_test_add("/export/svg-has-text", Fixture, NULL, set_up, test_svg_has_text, tear_down);
  g_test_add("/export/pdf-has-text-and-no-image", Fixture, NULL, set_up, test_pdf_has_text_and_no_image,
             tear_down);
  g_test_add("/export/long-arc-gives-a-small-svg", Fixture, NULL, set_up, test_long_arc_gives_a_small_svg,
             tear_down);
  g_test_add("/export/failure-leaves-the-older-file", Fixture, NULL, set_up,
             test_failure_leaves_the_older_file, tear_down);
  return g_test_run();
}
