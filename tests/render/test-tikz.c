/* TikZ pictures, compiled by pdflatex and read back by Poppler's tools. */
#include <string.h>

#include "hy-figure-file.h"
#include "hy-pixels.h"
#include "hy-sample-arcs.h"
#include "hy-test.h"
#include "render/hy-export.h"

#define PACKAGES "\\usepackage{tikz,amsmath,amssymb}"

/* Runs in the scratch folder, and returns the output. */
static char *run(HyScratch *scratch, const char *command) {
  g_auto(GStrv) arguments = g_strsplit(command, " ", -1);
  g_autoptr(GError) error = NULL;
  char *output = NULL;
  int status = 0;
  g_spawn_sync(hy_scratch_path(scratch, ""), arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, NULL,
               &status, &error);
  g_assert_no_error(error);
  if (status != 0)
    g_error("%s failed:\n%s", command, output);
  return output;
}

static void export(HyScratch *scratch, const HyFigure *figure, const char *name) {
  HyImageFormat format;
  g_autoptr(GError) error = NULL;
  g_assert_true(hy_image_format_from_path(name, &format));
  hy_figure_to_file(figure, format, hy_scratch_path(scratch, name), &error);
  g_assert_no_error(error);
}

/* Makes main.pdf, and returns what pdflatex said. */
static char *compile(HyScratch *scratch, const char *document) {
  hy_scratch_write(scratch, "main.tex", document);
  return run(scratch, "pdflatex -interaction=nonstopmode -halt-on-error -no-shell-escape main.tex");
}

/* A page for each figure, of the picture's own size, must look like our PDF. They have no text, which each
 * sets in its own font. */
static void assert_alike(const HyFigure *figures, guint count, gboolean is_dense) {
  HyScratch *scratch = hy_scratch_new();
  g_autoptr(GString) document = g_string_new("\\documentclass{article}" PACKAGES "\\begin{document}\n"
                                             "\\pdfhorigin=0pt \\pdfvorigin=0pt\n");
  for (guint i = 0; i < count; i++) {
    g_autofree char *tex = g_strdup_printf("%u.tex", i), *pdf = g_strdup_printf("%u.pdf", i);
    export(scratch, &figures[i], tex);
    export(scratch, &figures[i], pdf);
    g_assert_cmpint(strstr(hy_scratch_read(scratch, tex), "PDF code") != NULL, ==, is_dense);
    g_string_append_printf(
        document,
        "\\setbox2\\hbox{\\input{%s}\\unskip}\\pdfpagewidth=\\wd2 \\pdfpageheight=\\ht2 \\shipout\\box2\n",
        tex);
  }
  g_string_append(document, "\\end{document}\n");
  g_free(compile(scratch, document->str));
  for (guint i = 0; i < count; i++) {
    g_autoptr(GString) size = g_string_new(NULL);
    g_string_printf(size, "-png -singlefile -r 384 -x 0 -y 0 -W %.0f -H %.0f", 4 * figures[i].width - 4,
                    4 * figures[i].height - 4);
    g_autofree char *draw_ours = g_strdup_printf("pdftocairo %s %u.pdf ours", size->str, i);
    g_autofree char *draw_theirs = g_strdup_printf("pdftocairo %s -f %u main.pdf theirs", size->str, i + 1);
    g_free(run(scratch, draw_ours));
    g_free(run(scratch, draw_theirs));
    g_autoptr(HyImage) ours = cairo_image_surface_create_from_png(hy_scratch_path(scratch, "ours.png"));
    g_autoptr(HyImage) theirs = cairo_image_surface_create_from_png(hy_scratch_path(scratch, "theirs.png"));
    hy_pixels_assert_alike(ours, theirs, 40);
  }
  hy_scratch_free(scratch);
}

static void test_shapes_match_our_pdf(void) {
  g_autoptr(HyArc) ball = hy_sample_ball(0.8, 12, 30);
  const HyTrace traces[] = {{ball}, {ball, .style = {.start_marker = HY_MARKER_CROSS, HY_MARKER_SQUARE}}};
  const double values[] = {1, 2, 3, 5, 4, NAN};
  HyFigure figures[] = {
      {HY_PLOT_OVERVIEW, .traces = traces, .n_traces = 1},
      {HY_PLOT_PHASE, .traces = traces + 1, .n_traces = 1, .plane = hy_sample_ball_plane(),
       .greyscale = TRUE},
      {HY_PLOT_HEAT_MAP, .heat_map = {values, 3, 2, 0, 1, 0, 1}},
  };
  for (guint i = 0; i < G_N_ELEMENTS(figures); i++) {
    figures[i].width = 240;
    figures[i].height = 160;
    figures[i].bare = TRUE;
  }
  assert_alike(figures, G_N_ELEMENTS(figures), FALSE);
}

#define MAP_SIDE 500
#define N_ITERATES ((gsize)MAP_SIDE * MAP_SIDE)

typedef struct {
  HyTrace million, chaotic; /* the second has too few jumps to stripe its portrait */
  double rates[N_ITERATES], iterates[N_ITERATES];
  HySeries diagram, few;
  HyFigure figures[5];
} Dense;

/* The logistic map gives a bifurcation diagram, and a heat map that is mostly noise. */
static Dense *make_dense(double width, double height, gboolean bare) {
  Dense *dense = g_new0(Dense, 1);
  dense->million.arc = hy_sample_ringing(1000000, 10000, 5);
  dense->million.index = hy_arc_index_new(dense->million.arc);
  dense->chaotic.arc = hy_sample_ringing(1000000, 100, 5);
  for (gsize i = 0; i < N_ITERATES; i++) {
    double last = i > 0 ? dense->iterates[i - 1] : 0.3;
    dense->rates[i] = 3.5 + 0.499 * i / N_ITERATES;
    dense->iterates[i] = dense->rates[i] * last * (1 - last);
  }
  dense->diagram = (HySeries){dense->rates, dense->iterates, N_ITERATES};
  dense->few = (HySeries){dense->rates + N_ITERATES - 4000, dense->iterates + N_ITERATES - 4000, 4000};
  const HyFigure figures[] = {
      {HY_PLOT_OVERVIEW, .traces = &dense->million, .n_traces = 1},
      {HY_PLOT_PHASE, .traces = &dense->chaotic, .n_traces = 1, .plane = hy_sample_ball_plane()},
      {HY_PLOT_CHART, .series = &dense->diagram, .n_series = 1},
      {HY_PLOT_CHART, .series = &dense->few, .n_series = 1},
      {HY_PLOT_HEAT_MAP, .heat_map = {dense->iterates, MAP_SIDE, MAP_SIDE, 0, 1, 0, 1}},
  };
  for (guint i = 0; i < G_N_ELEMENTS(figures); i++) {
    dense->figures[i] = figures[i];
    dense->figures[i].width = width;
    dense->figures[i].height = height;
    dense->figures[i].bare = bare;
  }
  return dense;
}

static void free_dense(Dense *dense) {
  hy_arc_index_unref(dense->million.index);
  hy_arc_unref(dense->million.arc);
  hy_arc_unref(dense->chaotic.arc);
  g_free(dense);
}

static void test_dense_data_matches_our_pdf(void) {
  Dense *dense = make_dense(400, 240, TRUE);
  /* Poppler thins out the noise of a fine image in its own way, so this one has large cells. */
  dense->figures[4].heat_map = (HyHeatMap){dense->iterates + N_ITERATES / 2, 66, 59, 0, 1, 0, 1};
  assert_alike(dense->figures, G_N_ELEMENTS(dense->figures), TRUE);
  free_dense(dense);
}

/* TeX holds a whole page in its memory. */
static void test_dense_figures_fit_on_one_slide(void) {
  HyScratch *scratch = hy_scratch_new();
  Dense *dense = make_dense(605, 340, FALSE);
  g_autoptr(GString) document =
      g_string_new("\\documentclass{beamer}" PACKAGES "\\begin{document}\\begin{frame}\n");
  for (guint i = 0; i < G_N_ELEMENTS(dense->figures); i++) {
    g_autofree char *name = g_strdup_printf("%u.tex", i);
    export(scratch, &dense->figures[i], name);
    g_string_append_printf(document, "\\scalebox{0.2}{\\input{%s}}\\scalebox{0.2}{\\input{%s}}\\par\n", name,
                           name);
  }
  g_string_append(document, "\\end{frame}\\end{document}\n");
  g_autofree char *said = compile(scratch, document->str);
  hy_assert_matches(said, "Output written on main.pdf \\(1 page");
  free_dense(dense);
  hy_scratch_free(scratch);
}

/* The box of a word in the output of pdftotext -bbox. */
static HyRect find_word(const char *words, const char *word) {
  g_autofree char *pattern =
      g_strdup_printf("xMin=\"(\\S+)\" yMin=\"(\\S+)\" xMax=\"(\\S+)\" yMax=\"(\\S+)\">%s<", word);
  g_auto(GStrv) parts = g_regex_split_simple(pattern, words, 0, 0);
  g_assert_cmpuint(g_strv_length(parts), >, 5);
  double sides[4];
  for (guint i = 0; i < 4; i++)
    sides[i] = g_ascii_strtod(parts[i + 1], NULL);
  return (HyRect){sides[0], sides[1], sides[2] - sides[0], sides[3] - sides[1]};
}

static void test_text_is_set_by_the_document(gconstpointer class) {
  HyScratch *scratch = hy_scratch_new();
  g_autoptr(HyArc) ball = hy_sample_ball(0.8, 12, 30);
  HyFigure figure = {HY_PLOT_FLOWS,
                     8.6 / 2.54 * 96,
                     6 / 2.54 * 96,
                     .font_size = 8 / 72.27 * 96,
                     .traces = &(HyTrace){ball},
                     .n_traces = 1,
                     .font = "Helvetica",
                     .title = "50% & #1 \\input{x} ~ $\\dot{x} \\in \\mathbb{R}$",
                     .x_label = "Elapsed"};
  export(scratch, &figure, "ball.tex");
  export(scratch, &figure, "ball.pdf");
  hy_assert_matches(hy_scratch_read(scratch, "ball.tex"), "^%.*tikz,amsmath,amssymb");
  gboolean is_slide = g_str_equal(class, "beamer");
  g_autofree char *document = g_strdup_printf(
      "\\documentclass{%s}" PACKAGES "\\begin{document}%s\n"
      "\\setbox2\\hbox{\\input{ball}\\unskip}\\typeout{size \\the\\wd2, \\the\\ht2, \\the\\dp2}\n"
      "\\setbox4\\hbox{\\fontsize{8}{10}\\selectfont Elapsed}\\typeout{word \\the\\wd4}\\box2 "
      "%s\\end{document}\n",
      (const char *)class, is_slide ? "\\begin{frame}" : "", is_slide ? "\\end{frame}" : "");
  g_autofree char *said = compile(scratch, document);
  g_assert_null(strstr(said, "Size substitutions"));
  g_assert_null(strstr(said, "Overfull"));
  /* 8.6 cm and 6 cm are 244.69 pt and 170.72 pt. */
  hy_assert_matches(said, "size 244\\.(69|70)\\d*pt, 170\\.7[12]\\d*pt, 0\\.0pt");

  g_autofree char *text = run(scratch, "pdftotext main.pdf -");
  hy_assert_matches(text, "50% & #1 .input.x");
  g_autofree char *fonts = run(scratch, "pdffonts main.pdf");
  g_assert_nonnull(strstr(fonts, is_slide ? "CMSS8" : "CMR8"));
  g_autofree char *theirs = run(scratch, "pdftotext -bbox main.pdf -");
  g_autofree char *ours = run(scratch, "pdftotext -bbox ball.pdf -");
  hy_assert_close(find_word(theirs, "Elapsed").width * 72.27 / 72,
                  g_ascii_strtod(strstr(said, "word ") + 5, NULL), 0.01);
  /* Each word is where ours is, measured from a tick. */
  const char *const words[] = {"Elapsed", "undefined", "3"};
  for (guint i = 0; i < G_N_ELEMENTS(words); i++) {
    HyPoint a = hy_rect_center(find_word(theirs, words[i])), a0 = hy_rect_center(find_word(theirs, "1"));
    HyPoint b = hy_rect_center(find_word(ours, words[i])), b0 = hy_rect_center(find_word(ours, "1"));
    g_test_message("%s", words[i]);
    g_assert_cmpfloat(hypot(a.x - a0.x - b.x + b0.x, a.y - a0.y - b.y + b0.y), <, 1.5);
  }
  hy_scratch_free(scratch);
}

static void test_legend_leaves_room_for_computer_modern(void) {
  HyScratch *scratch = hy_scratch_new();
  g_autoptr(HyArc) ball = hy_sample_ball(0.8, 12, 30);
  const HyTrace traces[] = {{ball, .label = "Restitution measured on the third day of the first trial"},
                            {ball, .label = "Next"}};
  HyFigure figure = {HY_PLOT_JUMPS, 450, 200, .font_size = 8 / 72.27 * 96, .traces = traces, .n_traces = 2};
  export(scratch, &figure, "ball.tex");
  g_free(compile(scratch,
                 "\\documentclass{article}" PACKAGES "\\begin{document}\\input{ball}\\end{document}\n"));
  g_autofree char *words = run(scratch, "pdftotext -bbox main.pdf -");
  HyRect last = find_word(words, "trial");
  /* Between them stands the next entry's line, which is about two font sizes long. */
  g_assert_cmpfloat(find_word(words, "Next").x - (last.x + last.width), >, 2.5 * 8);
  hy_scratch_free(scratch);
}

static void test_far_shapes_and_formulas_compile(void) {
  HyScratch *scratch = hy_scratch_new();
  g_autoptr(HyDisplayList) list = hy_display_list_new(200, 100, 4, 0xffffffff);
  hy_display_list_add_polygon(list, (const HyPoint[]){{-1e9, 0}, {1e9, 50}, {0, 1e9}}, 3, 0x11223380);
  hy_display_list_add_marker(list, (HyPoint){0, 90050}, HY_MARKER_DISC, 90000, 0x445566ff);
  hy_display_list_add_segment(list, (HyPoint){0, 0}, (HyPoint){1, 1},
                              (HyStroke){0x77889910, 9e5, HY_LINE_DASHED});
  hy_display_list_add_text(list, (HyPoint){10, 10}, "\\frac{a}{b}",
                           (HyTextStyle){0xff, 30, .is_formula = TRUE});
  g_autoptr(GBytes) tex = hy_export_list(list, HY_IMAGE_TEX, NULL);
  g_autofree char *text = g_strndup(g_bytes_get_data(tex, NULL), g_bytes_get_size(tex));
  hy_scratch_write(scratch, "far.tex", text);
  g_free(compile(scratch, "\\documentclass{article}" PACKAGES
                          "\\pagestyle{empty}\\begin{document}\\input{far}\\end{document}\n"));
  g_autofree char *shown = run(scratch, "pdftotext main.pdf -");
  hy_assert_matches(shown, "^a\\s+b\\s*$");
  hy_scratch_free(scratch);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/tikz/shapes-match-our-pdf", test_shapes_match_our_pdf);
  g_test_add_func("/tikz/dense-data-matches-our-pdf", test_dense_data_matches_our_pdf);
  g_test_add_func("/tikz/dense-figures-fit-on-one-slide", test_dense_figures_fit_on_one_slide);
  g_test_add_data_func("/tikz/text-in-an-article", "article", test_text_is_set_by_the_document);
  g_test_add_data_func("/tikz/text-in-beamer", "beamer", test_text_is_set_by_the_document);
  g_test_add_func("/tikz/far-shapes-and-formulas-compile", test_far_shapes_and_formulas_compile);
  g_test_add_func("/tikz/legend-leaves-room-for-computer-modern",
                  test_legend_leaves_room_for_computer_modern);
  return g_test_run();
}
