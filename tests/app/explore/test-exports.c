/* Figures and data go to files and the clipboard, and are read back. */
#include <signal.h>
#include <sys/resource.h>

#include "arc/hy-arc-files.h"
#include "plot-fixture.h"
#include "type/hy-font.h"

#define FLOWS BALL "view\n plot = flows\nend\n"

static GtkWindow *open_dialog(Fixture *f) {
  activate(f, "export-figure");
  GtkPicture *preview = hy_test_find(NULL, GTK_TYPE_PICTURE, NULL);
  HY_WAIT_UNTIL(gtk_picture_get_paintable(preview));
  return GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(preview)));
}

static void choose(GtkWindow *dialog, const char *row, guint choice) {
  gtk_drop_down_set_selected(hy_test_find(dialog, GTK_TYPE_DROP_DOWN, row), choice);
  while (g_main_context_iteration(NULL, FALSE))
    continue;
}

static void spin(GtkWindow *dialog, const char *name, double value) {
  gtk_spin_button_set_value(hy_test_find(dialog, GTK_TYPE_SPIN_BUTTON, name), value);
}

static void type(GtkWindow *dialog, const char *row, const char *text) {
  gtk_editable_set_text(hy_test_find(dialog, GTK_TYPE_ENTRY, row), text);
}

static void test_png(Fixture *f, gconstpointer text) {
  adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_FORCE_DARK);
  GtkWindow *dialog = open_dialog(f);
  hy_test_assert_controls_named(dialog);
  choose(dialog, "Unit", HY_UNIT_INCHES);
  spin(dialog, "Width", 4);
  spin(dialog, "Height", 4);
  spin(dialog, "Dots per inch", 150);
  HY_WAIT_UNTIL(hy_test_shows_text(dialog, "600 × 600 pixels"));
  GtkPicture *preview = hy_test_find(dialog, GTK_TYPE_PICTURE, NULL);
  HY_WAIT_UNTIL(gdk_paintable_get_intrinsic_aspect_ratio(gtk_picture_get_paintable(preview)) == 1);

  GtkColorChooser *color = hy_test_find(dialog, GTK_TYPE_COLOR_BUTTON, "Colour");
  gtk_color_chooser_set_rgba(color, &(GdkRGBA){0, 1, 0, 1});
  g_signal_emit_by_name(color, "color-set");
  choose(dialog, "Line of jumps", HY_LINE_NONE);
  choose(dialog, "Marker before a jump", HY_MARKER_NONE);
  choose(dialog, "Marker after a jump", HY_MARKER_NONE);
  hy_test_click(dialog, "Export…");
  g_autoptr(cairo_surface_t) image = cairo_image_surface_create_from_png(export_as(f, "figure.png"));
  g_assert_cmpint(cairo_image_surface_get_width(image), ==, 600);
  g_assert_cmpint(cairo_image_surface_get_height(image), ==, 600);
  g_assert_cmpuint(hy_test_count_color(image, 0xffffff, 0), >, 600 * 600 / 2);
  g_assert_cmpuint(hy_test_count_color(image, 0x00ff00, 10), >, 500);
  g_assert_cmpuint(hy_test_count_color(image, hy_theme_get(HY_THEME_PRINT)->jump >> 8, 10), ==, 0);
  g_assert_null(hy_test_lookup(NULL, GTK_TYPE_PICTURE, NULL));
  adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_DEFAULT);

  /* The set-up stays, and a size that cannot be is refused beforehand. */
  dialog = open_dialog(f);
  choose(dialog, "Unit", HY_UNIT_POINTS);
  g_assert_cmpfloat(gtk_spin_button_get_value(hy_test_find(dialog, GTK_TYPE_SPIN_BUTTON, "Width")), ==,
                    4 * 72);
  spin(dialog, "Dots per inch", 1200);
  spin(dialog, "Width", 2000);
  HY_WAIT_UNTIL(hy_test_shows_text(dialog, "too many"));
  g_assert_false(gtk_widget_is_sensitive(hy_test_find(dialog, GTK_TYPE_BUTTON, "Export…")));
}

static void test_vectors(Fixture *f, gconstpointer text) {
  set_view(f, "plot", "phase");
  GtkWindow *dialog = open_dialog(f);
  choose(dialog, "Format", 1);
  type(dialog, "Title", "Drop <\\lambda> & more");
  type(dialog, "Label of v", "Speed");
  hy_test_click(dialog, "Export…");
  export_as(f, "portrait");
  const char *svg = hy_scratch_read(f->scratch, "portrait.svg");
  hy_assert_matches(svg, "Drop &lt;.*λ.*&gt; &amp; more");
  hy_assert_matches(svg, ">Speed<");

  hy_test_click(open_dialog(f), "Export…");
  export_as(f, "portrait.pdf");
  g_assert_true(g_str_has_prefix(hy_scratch_read(f->scratch, "portrait.pdf"), "%PDF"));
}

static void test_layout(Fixture *f, gconstpointer text) {
  set_view(f, "size", "5 x 4 in");
  set_view(f, "fontsize", "14");
  set_view(f, "font", "serif");
  g_auto(GStrv) before = hy_document_dup_view_keys(f->document);
  GtkWindow *dialog = open_dialog(f);
  g_auto(GStrv) after = hy_document_dup_view_keys(f->document);
  g_assert_cmpstrv(before, after);
  choose(dialog, "Layout", HY_LAYOUT_SLIDE);
  HY_WAIT_UNTIL(hy_test_shows_text(dialog, "1920 × 1080 pixels"));
  g_auto(GStrv) keys = hy_document_dup_view_keys(f->document);
  g_assert_cmpstrv(keys, ((const char *[]){"font", "layout", "plot", NULL}));
  hy_test_click(dialog, "Reset Font");
  g_assert_null(hy_document_get_view(f->document, "font"));
  choose(dialog, "Font", 1);
  g_assert_true(hy_font_is_installed(hy_document_get_view(f->document, "font")));
}

static void test_problems_at_their_rows(Fixture *f, gconstpointer text) {
  set_view(f, "linewidth", "99");
  GtkWindow *dialog = open_dialog(f);
  GtkWidget *thickness = hy_test_find(dialog, GTK_TYPE_SPIN_BUTTON, "Line thickness");
  g_assert_true(
      hy_test_shows_text(gtk_widget_get_ancestor(thickness, GTK_TYPE_LIST_BOX_ROW), "from 0.1 to 10"));
  GtkWidget *row =
      gtk_widget_get_ancestor(hy_test_find(dialog, GTK_TYPE_ENTRY, "Label of v"), GTK_TYPE_LIST_BOX_ROW);
  type(dialog, "Label of v", "$\\dott{h}$");
  HY_WAIT_UNTIL(hy_test_shows_text(row, "\\dott"));
  type(dialog, "Label of v", "$\\dot{h}$");
  HY_WAIT_UNTIL(!hy_test_shows_text(row, "\\dott"));
}

static void test_cancelled_movie(Fixture *f, gconstpointer text) {
  const char *path = hy_scratch_write(f->scratch, "older.gif", "precious");
  activate(f, "export-movie");
  GtkWindow *dialog = GTK_WINDOW(gtk_widget_get_root(hy_test_find(NULL, GTK_TYPE_PICTURE, NULL)));
  hy_test_assert_controls_named(dialog);
  spin(dialog, "Length in seconds", 401);
  HY_WAIT_UNTIL(hy_test_shows_text(dialog, "at most 10000 frames"));
  spin(dialog, "Length in seconds", 400);
  hy_test_click(dialog, "Export…");
  hy_test_choose_file(path);
  GtkWidget *progress = hy_test_find(NULL, ADW_TYPE_MESSAGE_DIALOG, NULL);
  HY_WAIT_UNTIL(gtk_progress_bar_get_fraction(hy_test_find(progress, GTK_TYPE_PROGRESS_BAR, NULL)) > 0);
  hy_test_click(progress, "Cancel");
  HY_WAIT_UNTIL(hy_scratch_count(f->scratch) == 1);
  g_assert_cmpstr(hy_scratch_read(f->scratch, "older.gif"), ==, "precious");
  g_assert_true(gtk_widget_get_mapped(GTK_WIDGET(dialog)));

  set_view(f, "plot", "equations");
  HY_WAIT_UNTIL(hy_test_shows_text(dialog, "nothing moves in the view"));
}

/* The ninth of overlaid components has the colour of the first, and only its dots tell it apart. */
static void test_marker_leaves_lines_alone(Fixture *f, gconstpointer text) {
  GtkWindow *dialog = open_dialog(f);
  choose(dialog, "Format", 1);
  choose(dialog, "Marker after a jump", HY_MARKER_SQUARE);
  hy_test_click(dialog, "Export…");
  export_as(f, "nine.svg");
  hy_assert_matches(hy_scratch_read(f->scratch, "nine.svg"), "stroke-dasharray");
}

static void test_clipboard(Fixture *f, gconstpointer text) {
  set_view(f, "size", "4 x 3 in");
  activate(f, "copy-figure");
  HY_WAIT_UNTIL(strstr(f->toast, "Copied"));
  GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(f->view));
  g_auto(GValue) value = G_VALUE_INIT;
  g_value_init(&value, GDK_TYPE_TEXTURE);
  g_assert_true(gdk_content_provider_get_value(gdk_clipboard_get_content(clipboard), &value, NULL));
  const char *path = hy_scratch_path(f->scratch, "copy.png");
  g_assert_true(gdk_texture_save_to_png(g_value_get_object(&value), path));
  g_autoptr(cairo_surface_t) image = cairo_image_surface_create_from_png(path);
  g_assert_cmpint(cairo_image_surface_get_width(image), ==, 4 * 300);
  g_assert_cmpuint(hy_test_count_color(image, hy_theme_get(HY_THEME_PRINT)->flow >> 8, 10), >, 1000);
  gdk_clipboard_set_content(clipboard, NULL);
}

static HyArc *read_back(const char *path) {
  g_autoptr(GError) error = NULL;
  HyArc *arc = hy_arc_read_csv(path, NULL, &error);
  g_assert_no_error(error);
  return arc;
}

static void test_samples(Fixture *f, gconstpointer text) {
  activate(f, "export-csv");
  g_autoptr(HyArc) arc = read_back(export_as(f, "all.csv"));
  const HyArc *solved = hy_document_get_solution(f->document)->arc;
  g_assert_cmpmem(arc->rows, arc->n_rows * arc->stride * sizeof(double), solved->rows,
                  solved->n_rows * solved->stride * sizeof(double));
}

static void test_samples_as_plotted(Fixture *f, gconstpointer text) {
  set_view(f, "color", "j");
  set_view(f, "trange", "[0.3, 0.7]");
  set_view(f, "show", "h, max(v, -1), j");
  HY_WAIT_UNTIL(shown_figure(f).n_columns == 3);
  activate(f, "export-csv");
  g_autoptr(HyArc) arc = read_back(export_as(f, "part.csv"));
  g_assert_cmpstrv(arc->column_names, ((const char *[]){"h", "v", "energy", "max(v, -1)", NULL}));
  g_assert_cmpfloat(hy_arc_t(arc, 0), ==, 0.3);
  hy_assert_close(hy_arc_columns(arc, 0)[H], 0.91, 1e-10);
  g_assert_cmpfloat(hy_arc_columns(arc, arc->n_rows - 1)[3], ==, -1);
}

static void test_grid(Fixture *f, gconstpointer text) {
  activate(f, "export-grid");
  GtkWindow *dialog = hy_test_find(NULL, ADW_TYPE_MESSAGE_DIALOG, NULL);
  GtkEditable *step = hy_test_find(dialog, GTK_TYPE_ENTRY, "Step in t");
  static const char *const refused[] = {"0", "-1", "soon", "", "1e-12"};
  for (guint i = 0; i < G_N_ELEMENTS(refused); i++) {
    gtk_editable_set_text(step, refused[i]);
    g_assert_false(adw_message_dialog_get_response_enabled(ADW_MESSAGE_DIALOG(dialog), "export"));
  }
  gtk_editable_set_text(step, "0,3");
  hy_test_click(dialog, "Export…");
  g_autoptr(HyArc) arc = read_back(export_as(f, "grid.csv"));
  for (gsize row = 0; row <= 3; row++) {
    hy_assert_close(hy_arc_t(arc, row), 0.3 * row, 1e-15);
    hy_assert_close(hy_arc_columns(arc, row)[H], 1 - pow(0.3 * row, 2), 1e-10);
  }
  g_assert_cmpuint(arc->jump_rows[0], ==, 4);
  g_assert_cmpuint(arc->n_jumps, ==, 6);
}

static void test_jumps_and_mat(Fixture *f, gconstpointer text) {
  activate(f, "export-jumps");
  export_as(f, "jumps.csv");
  g_auto(GStrv) lines = g_strsplit(hy_scratch_read(f->scratch, "jumps.csv"), "\n", -1);
  g_assert_cmpuint(g_strv_length(lines), ==, 1 + 6 + 1);
  hy_assert_close(g_ascii_strtod(lines[3], NULL), 2.5, 1e-9);
  hy_assert_matches(lines[3], ",2,bounce,");

  activate(f, "export-mat");
  export_as(f, "arc.mat");
  g_assert_true(g_str_has_prefix(hy_scratch_read(f->scratch, "arc.mat"), "MATLAB 5.0 MAT-file"));
}

/* A limit on the size of this program's files stands for a disk that fills up. */
static void test_failure(Fixture *f, gconstpointer text) {
  const char *path = hy_scratch_write(f->scratch, "older.csv", "precious");
  g_assert_true(
      hy_document_set_option(f->document, HY_OPTION_SAMPLE, (HyOptionValue){NULL, &(double){2e-5}, 1}, NULL));
  settle(f);
  struct rlimit usual;
  g_assert_cmpint(getrlimit(RLIMIT_FSIZE, &usual), ==, 0);
  g_assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
  g_assert_cmpint(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 22, usual.rlim_max}), ==, 0);
  activate(f, "export-csv");
  hy_test_choose_file(path);
  GtkWindow *dialog = hy_test_find(NULL, ADW_TYPE_MESSAGE_DIALOG, NULL);
  g_assert_cmpint(setrlimit(RLIMIT_FSIZE, &usual), ==, 0);

  g_assert_true(hy_test_shows_text(dialog, "Could Not Export"));
  g_assert_true(hy_test_shows_text(dialog, "“older.csv”: "));
  g_assert_true(hy_test_shows_text(dialog, "too large"));
  g_assert_cmpstr(hy_scratch_read(f->scratch, "older.csv"), ==, "precious");
  g_assert_cmpuint(hy_scratch_count(f->scratch), ==, 1);
  hy_test_click(dialog, "Close");
}

int main(int argc, char **argv) {
  hy_test_gui_init(&argc, &argv);
  add_plot_test("/exports/png", FLOWS, test_png);
  add_plot_test("/exports/vectors", FLOWS, test_vectors);
  add_plot_test(
      "/exports/marker-leaves-lines-alone",
      "state z = (1:9)'\nflow\n z' = -z\nend\nview\n plot = flows\n show = z\n overlay = true\nend\n",
      test_marker_leaves_lines_alone);
  add_plot_test("/exports/layout", FLOWS, test_layout);
  add_plot_test("/exports/problems-at-their-rows", FLOWS, test_problems_at_their_rows);
  add_plot_test("/exports/cancelled-movie", FLOWS, test_cancelled_movie);
  add_plot_test("/exports/clipboard", FLOWS, test_clipboard);
  add_plot_test("/exports/samples", FLOWS, test_samples);
  add_plot_test("/exports/samples-as-plotted", FLOWS, test_samples_as_plotted);
  add_plot_test("/exports/grid", FLOWS, test_grid);
  add_plot_test("/exports/jumps-and-mat", FLOWS, test_jumps_and_mat);
  add_plot_test("/exports/failure", FLOWS, test_failure);
  return g_test_run();
}
