/* What the real window exports, hyarc-cli draws again from the saved file, byte for byte. */
#include "app/explore/hy-figure-dialog.h"
#include "app/explore/hy-plot-view.h"
#include "hy-test-editor.h"
#include "view/hy-view-kinds.h"

#define SCENE "scene\n  line([-0.5, 0.5], [0, 0])\n  circle(0, h, 0.1)\nend\n"
#define TABLE "t,j,h,v\n0,0,1,0\n0.5,0,0.4,-2\n1,0,0,-3\n"
#define FIRST_JUMP(gamma) sqrt(2 / (gamma))

typedef struct {
  HyScratch *scratch;
  const char *path;
  HyWindow *window;
  HyDocument *document;
  guint n_files;
} Fixture;

static void open_window(Fixture *f) {
  f->window = hy_test_window_on(f->path);
  f->document = hy_window_get_document(f->window);
}

static void set_up(Fixture *f, gconstpointer text) {
  f->scratch = hy_scratch_new();
  hy_scratch_write(f->scratch, "data/lab.csv", TABLE);
  f->path = hy_scratch_write(f->scratch, "a.hyarc", text);
  open_window(f);
}

static void tear_down(Fixture *f, gconstpointer text) {
  hy_test_window_destroy(f->window);
  hy_scratch_free(f->scratch);
}

/* As the user does, so that the workspace stays. */
static void reopen(Fixture *f) {
  g_object_add_weak_pointer(G_OBJECT(f->window), (gpointer *)&f->window);
  gtk_window_close(GTK_WINDOW(f->window));
  HY_WAIT_UNTIL(g_atomic_pointer_get(&f->window) == NULL);
  open_window(f);
}

static void set_value(Fixture *f, const char *name, const char *text) {
  g_autofree char *entry = g_strconcat("Value of ", name, NULL);
  hy_test_enter(f->window, entry, text);
  hy_test_solved(f->window);
}

static void show_kind(Fixture *f, const char *name) {
  hy_test_activate(f->window, "plot", g_variant_new_string(name));
  hy_test_wait_for_frame(GTK_WIDGET(f->window));
}

static void open_table(Fixture *f) {
  hy_test_activate(f->window, "open-path",
                   g_variant_new_bytestring(hy_scratch_path(f->scratch, "data/lab.csv")));
}

static void save(Fixture *f) {
  hy_test_activate(f->window, "save", NULL);
  hy_test_solved(f->window);
}

static GBytes *read_bytes(const char *path) {
  char *contents;
  gsize size;
  g_assert_true(g_file_get_contents(path, &contents, &size, NULL));
  return g_bytes_new_take(contents, size);
}

static gboolean file_has(Fixture *f, const char *pattern) {
  g_autoptr(GBytes) text = read_bytes(f->path);
  return g_regex_match_simple(pattern, g_bytes_get_data(text, NULL), 0, 0);
}

static GtkWidget *open_dialog(Fixture *f, const char *action) {
  hy_test_activate(f->window, action, NULL);
  return hy_test_find(NULL, HY_TYPE_FIGURE_DIALOG, NULL);
}

static const char *new_path(Fixture *f, const char *ending) {
  g_autofree char *name = g_strdup_printf("file-%u%s", f->n_files++, ending);
  return hy_scratch_path(f->scratch, name);
}

/* From the dialog that is open. */
static const char *export(Fixture *f, const char *ending) {
  const char *path = new_path(f, ending);
  hy_test_click(hy_test_find(NULL, HY_TYPE_FIGURE_DIALOG, NULL), "Export…");
  hy_test_choose_file(path);
  HY_WAIT_UNTIL(!hy_test_lookup(NULL, HY_TYPE_FIGURE_DIALOG, NULL));
  return path;
}

/* `more` is NULL, or another argument. */
static void assert_drawn_again(Fixture *f, const char *exported, const char *flag, const char *more) {
  const char *drawn = new_path(f, strrchr(exported, '.'));
  const char *argv[] = {g_getenv("HYARC_CLI"), "run", f->path, flag, drawn, more, NULL};
  g_autofree char *output = NULL, *remarks = NULL;
  int status;
  g_assert_true(
      g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output, &remarks, &status, NULL));
  g_test_message("%s", remarks);
  g_assert_true(g_spawn_check_wait_status(status, NULL));
  g_autoptr(GBytes) ours = read_bytes(exported), theirs = read_bytes(drawn);
  g_assert_cmpuint(g_bytes_get_size(ours), >, 100);
  g_assert_true(g_bytes_equal(ours, theirs));
}

/* Exports from the dialog that is open, and saves. */
static const char *assert_same_figure(Fixture *f, const char *ending) {
  const char *exported = export(f, ending);
  save(f);
  assert_drawn_again(f, exported, "--figure", NULL);
  return exported;
}

static void assert_view_is_saved(Fixture *f) {
  open_dialog(f, "export-figure");
  assert_same_figure(f, ".svg");
}

static void choose(GtkWidget *dialog, const char *row, guint choice) {
  gtk_drop_down_set_selected(hy_test_find(dialog, GTK_TYPE_DROP_DOWN, row), choice);
}

static void spin(GtkWidget *dialog, const char *row, double value) {
  gtk_spin_button_set_value(hy_test_find(dialog, GTK_TYPE_SPIN_BUTTON, row), value);
}

static void type_if_offered(GtkWidget *dialog, const char *row, const char *text) {
  GtkWidget *entry = hy_test_lookup(dialog, GTK_TYPE_ENTRY, row);
  if (entry)
    gtk_editable_set_text(GTK_EDITABLE(entry), text);
}

static void zoom_in(Fixture *f) {
  HyPlotPage *page = (HyPlotPage *)hy_test_lookup(f->window, HY_TYPE_PLOT_PAGE, NULL);
  if (!page)
    return;
  HY_WAIT_UNTIL(!hy_plot_page_is_behind(page));
  hy_test_activate(f->window, "fit", NULL);
  g_auto(GStrv) before = hy_document_dup_view_keys(f->document);
  GtkWidget *area = hy_test_find(page, GTK_TYPE_GL_AREA, NULL);
  gtk_widget_grab_focus(area);
  hy_test_press(area, "plus");
  for (gint64 since = g_get_monotonic_time();; hy_test_iterate(since, "a key of limits")) {
    g_auto(GStrv) after = hy_document_dup_view_keys(f->document);
    if (g_strv_length(after) > g_strv_length(before))
      break;
  }
}

static void dress_and_compare(Fixture *f, guint turn) {
  static const char *const endings[] = {".svg", ".png", ".tex", ".pdf"};
  zoom_in(f);
  GtkWidget *dialog = open_dialog(f, "export-figure");
  choose(dialog, "Layout", turn % 4);
  spin(dialog, "Height", 7.5);
  spin(dialog, "Font size in points", 9);
  type_if_offered(dialog, "Title", " It's 100% “$\\lambda_1$”, <&> ");
  type_if_offered(dialog, "Horizontal axis", "Along, in s");
  type_if_offered(dialog, "Vertical axis", "$\\hat{u}$");
  type_if_offered(dialog, "Label of v", "$\\dot{h}$");
  if (hy_test_lookup(dialog, GTK_TYPE_DROP_DOWN, "Line of flows"))
    choose(dialog, "Line of flows", 1 + turn % 3);
  assert_same_figure(f, endings[turn % G_N_ELEMENTS(endings)]);
}

static HyFigure figure_with_runs(Fixture *f, guint count) {
  HyPlotPage *page = hy_test_find(f->window, HY_TYPE_PLOT_PAGE, NULL);
  for (gint64 since = g_get_monotonic_time();; hy_test_iterate(since, "so many runs")) {
    HyFigure figure = {0};
    if (hy_plot_page_describe(page, &figure) && figure.n_traces == count)
      return figure;
  }
}

static void test_every_kind(Fixture *f, gconstpointer text) {
  hy_test_activate(f->window, "pin", NULL);
  set_value(f, "lambda", "0.7");
  open_table(f);
  figure_with_runs(f, 3);
  hy_document_set_cursor(f->document, HY_CURSOR_PLAYBACK, 0.3, 0);
  for (guint i = 0; hy_view_kind_at(i); i++) {
    g_test_message("%s", hy_view_kind_at(i)->name);
    /* The ball has no orbit. */
    if (hy_view_kind_at(i)->traits & HY_VIEW_NEEDS_ORBIT)
      continue;
    show_kind(f, hy_view_kind_at(i)->name);
    dress_and_compare(f, i);
  }
  g_assert_true(file_has(f, "at = \\[0.3, 0\\]"));
}

static void test_sweeps(Fixture *f, gconstpointer text) {
  show_kind(f, "sweep");
  for (guint kind = 0; kind <= HY_SWEEP_HEAT_MAP; kind++) {
    HY_WAIT_UNTIL(!hy_plot_page_is_behind(hy_test_find(f->window, HY_TYPE_PLOT_PAGE, NULL)));
    GtkDropDown *chooser = hy_test_find(f->window, GTK_TYPE_DROP_DOWN, "Kind of sweep");
    gtk_drop_down_set_selected(chooser, kind);
    g_assert_null(hy_document_get_view(f->document, "xlabel"));
    hy_document_set_view(f->document, "vary",
                         kind == HY_SWEEP_HEAT_MAP ? "lambda=0.3:0.8:6, gamma=2:20:5" : "lambda=0.3:0.8:9");
    dress_and_compare(f, kind);
    g_assert_true(kind == HY_SWEEP_FAN || file_has(f, hy_view_word("sweep", (int)kind)));
  }
  /* The export is asked for before this sweep has begun. */
  hy_document_set_view(f->document, "sweeplim", NULL);
  hy_document_set_view(f->document, "sweep", "summary");
  hy_document_set_view(f->document, "vary", "gamma=0.1:30:40:log");
  assert_view_is_saved(f);
  g_assert_true(file_has(f, ":log"));

  hy_document_set_view(f->document, "sweep", "histogram");
  dress_and_compare(f, 0);
}

static void press_in_layers(Fixture *f, const char *const *buttons) {
  GtkMenuButton *layers = hy_test_find(f->window, GTK_TYPE_MENU_BUTTON, "Layers");
  gtk_menu_button_popup(layers);
  for (; *buttons; buttons++)
    hy_test_click(f->window, *buttons);
  gtk_menu_button_popdown(layers);
  hy_test_wait_for_frame(GTK_WIDGET(f->window));
}

static void test_layers(Fixture *f, gconstpointer text) {
  show_kind(f, "flows");
  press_in_layers(f, (const char *[]){"Bundle: Box", "Lyapunov candidate: fall", NULL});
  assert_view_is_saved(f);
  g_assert_true(file_has(f, "bundle = 49") && file_has(f, "bundlefrom") && file_has(f, "lyapunov = fall"));

  /* With equal axes the window's basin is over other axes than the paper's. */
  show_kind(f, "phase");
  hy_document_set_view(f->document, "heatcells", "12");
  hy_document_set_view(f->document, "shade", "h >= 0.5, abs(v) <= 1");
  press_in_layers(f, (const char *[]){"Bundle: Grid", "Level sets: fall", "Heat map: last of h", NULL});
  assert_view_is_saved(f);
  hy_document_set_view(f->document, "equal", "true");
  dress_and_compare(f, 1);
  g_assert_true(file_has(f, "heat = 'last of h'") && file_has(f, "levels = fall"));
}

static void test_follows_a_matrix(Fixture *f, gconstpointer text) {
  hy_scratch_write(f->scratch, "gravity.csv", "2\n");
  hy_document_set_text(f->document, "g = readmatrix('gravity.csv')\nstate h = 1\nstate v = 0\n"
                                    "flow when h >= 0\n h' = v\n v' = -g\nend\n"
                                    "jump when h <= 0 && v <= 0\n v+ = -v / 2\nend\n");
  save(f);
  hy_test_assert_first_jump(f->window, FIRST_JUMP(2.0));
  const HyModel *before = hy_document_get_model(f->document);
  hy_scratch_write(f->scratch, "gravity.csv", "8.0\n");
  HY_WAIT_UNTIL(hy_document_get_model(f->document) != before);
  hy_test_assert_first_jump(f->window, FIRST_JUMP(8.0));
}

static void test_orbits(Fixture *f, gconstpointer text) {
  static const char *const kinds[] = {"orbit", "phase", "return", "sweep"};
  HY_WAIT_UNTIL(hy_test_shows_text(f->window, "Settles to"));
  for (guint i = 0; i < G_N_ELEMENTS(kinds); i++) {
    show_kind(f, kinds[i]);
    dress_and_compare(f, i);
    g_assert_true(i != 2 || file_has(f, "plot = return\n"));
  }
}

static void test_chaos_is_pale(Fixture *f, gconstpointer text) {
  open_dialog(f, "export-figure");
  g_autoptr(GBytes) pale = read_bytes(assert_same_figure(f, ".svg"));
  gtk_switch_set_active(hy_test_find(open_dialog(f, "export-figure"), GTK_TYPE_SWITCH, "Verify"), FALSE);
  g_autoptr(GBytes) plain = read_bytes(assert_same_figure(f, ".svg"));
  g_assert_false(g_bytes_equal(pale, plain));
}

static void test_movie(Fixture *f, gconstpointer text) {
  show_kind(f, "flows");
  GtkWidget *dialog = open_dialog(f, "export-movie");
  choose(dialog, "Shows", HY_MOVIE_OF_BOTH);
  spin(dialog, "Length in seconds", 2);
  spin(dialog, "Frames a second", 3);
  HY_WAIT_UNTIL(hy_test_shows_text(dialog, "Frames: 6, of 960 × 600 pixels"));
  const char *exported = export(f, ".gif");
  save(f);
  assert_drawn_again(f, exported, "--movie", NULL);
}

static void choose_from_menu(GtkWidget *picture, const char *item) {
  g_test_message("%s of a %s", item, G_OBJECT_TYPE_NAME(picture));
  /* As with a hand, the picture is at rest and the pointer is there before the click. */
  HyPlotPage *page = (HyPlotPage *)gtk_widget_get_ancestor(picture, HY_TYPE_PLOT_PAGE);
  HY_WAIT_UNTIL(!page || !hy_plot_page_is_behind(page));
  hy_test_wait_for_frame(picture);
  hy_test_point(picture, 40, 70, NULL);
  hy_test_wait_for_frame(picture);
  hy_test_point(picture, 30, 60, "click 3");
  GtkWidget *label = hy_test_find(hy_test_find(NULL, GTK_TYPE_POPOVER_MENU, NULL), GTK_TYPE_LABEL, item);
  g_signal_emit_by_name(gtk_widget_get_parent(label), "clicked");
}

static void test_menu_of_the_scene(Fixture *f, gconstpointer text) {
  GtkWidget *scene = hy_test_find(f->window, g_type_from_name("HySceneView"), NULL);
  hy_document_set_cursor(f->document, HY_CURSOR_PLAYBACK, 0.6, 1);
  choose_from_menu(scene, "Export Figure");
  const char *exported = export(f, ".svg");
  g_assert_null(hy_document_get_view(f->document, "plot"));
  save(f);
  g_assert_true(file_has(f, "at = \\[0.6, 1\\]"));
  assert_drawn_again(f, exported, "--figure", "--view=plot=scene");

  hy_document_set_view(f->document, "duration", "0.2");
  choose_from_menu(scene, "Export Movie");
  exported = export(f, ".gif");
  save(f);
  assert_drawn_again(f, exported, "--movie", "--view=plot=scene");

  static const char *const kinds[] = {"flows", "sweep", "equations"};
  for (guint i = 0; i < G_N_ELEMENTS(kinds); i++) {
    show_kind(f, kinds[i]);
    GtkWidget *area = hy_test_lookup(f->window, GTK_TYPE_GL_AREA, NULL);
    choose_from_menu(area ? area : hy_test_find(f->window, g_type_from_name("HyPicturePage"), NULL),
                     "Export Figure");
    assert_same_figure(f, ".svg");
  }
  g_assert_true(gtk_widget_get_mapped(scene));
  show_kind(f, "scene");
  g_assert_false(gtk_widget_get_mapped(scene));
}

static void test_labels_belong_to_their_kind(Fixture *f, gconstpointer text) {
  show_kind(f, "flows");
  g_assert_null(figure_with_runs(f, 1).x_label);
  g_assert_null(figure_with_runs(f, 1).y_label);
  hy_document_set_view(f->document, "xlabel", "Time");
  show_kind(f, "table");
  g_assert_cmpstr(figure_with_runs(f, 1).x_label, ==, "Time");
  show_kind(f, "jumps");
  g_assert_null(figure_with_runs(f, 1).x_label);
  save(f);
  reopen(f);
  show_kind(f, "phase");
  g_assert_cmpstr(figure_with_runs(f, 1).column_labels[0], ==, "Height");
  g_assert_cmpstr(figure_with_runs(f, 1).column_labels[1], ==, "Speed");
  show_kind(f, "flows");
  g_assert_cmpstr(figure_with_runs(f, 1).x_label, ==, "Time");
}

/* Compared runs */

static gboolean jumps_first_at(const HyTrace *trace, double t) {
  return trace->arc->n_jumps > 0 && hy_test_is_close(hy_arc_t(trace->arc, trace->arc->jump_rows[0]), t, 1e-7);
}

/* Those that are no keys, loaded or not. */
static guint count_unsaved_runs(Fixture *f) {
  g_auto(GVariantDict) stored = G_VARIANT_DICT_INIT(NULL);
  hy_plot_view_store(hy_test_find(f->window, HY_TYPE_PLOT_VIEW, NULL), &stored);
  g_autoptr(GVariant) runs = g_variant_dict_lookup_value(&stored, "runs", NULL);
  return runs ? g_variant_n_children(runs) : 0;
}

static void await_second_run(Fixture *f, double first_jump) {
  HY_WAIT_UNTIL(jumps_first_at(&figure_with_runs(f, 2).traces[1], first_jump));
}

static void test_pin_save_reopen(Fixture *f, gconstpointer text) {
  hy_test_activate(f->window, "pin", NULL);
  set_value(f, "gamma", "2");
  assert_view_is_saved(f);
  g_assert_true(file_has(f, "run2 = 'gamma = 9.8'"));
  g_assert_cmpuint(count_unsaved_runs(f), ==, 0);
  reopen(f);
  g_assert_cmpuint(count_unsaved_runs(f), ==, 0);
  await_second_run(f, FIRST_JUMP(9.8));

  /* The run stays as it is while the sliders move, so its key must say more. */
  set_value(f, "h", "4");
  await_second_run(f, FIRST_JUMP(9.8));
  assert_view_is_saved(f);
  g_assert_true(file_has(f, "run2 = 'gamma = 9.8, h = 1'"));
  await_second_run(f, FIRST_JUMP(9.8));
  reopen(f);
  await_second_run(f, FIRST_JUMP(9.8));
  g_assert_false(file_has(f, "run3"));
}

static void test_pin_without_a_difference(Fixture *f, gconstpointer text) {
  hy_test_activate(f->window, "pin", NULL);
  assert_view_is_saved(f);
  set_value(f, "gamma", "2");
  assert_view_is_saved(f);
  reopen(f);
  await_second_run(f, FIRST_JUMP(9.8));
}

static void save_as(Fixture *f, const char *name) {
  f->path = hy_scratch_path(f->scratch, name);
  hy_test_activate(f->window, "save-as", NULL);
  hy_test_choose_file(f->path);
  HY_WAIT_UNTIL(g_file_test(f->path, G_FILE_TEST_EXISTS));
  hy_test_solved(f->window);
}

static void test_save_as_with_a_table(Fixture *f, gconstpointer text) {
  open_table(f);
  figure_with_runs(f, 2);
  save(f);
  g_assert_true(file_has(f, "run2 = '?data/lab.csv"));
  hy_scratch_write(f->scratch, "paper/notes.txt", "");
  save_as(f, "paper/b.hyarc");
  g_assert_true(file_has(f, "run2 = '?../data/lab.csv"));
  assert_view_is_saved(f);
  g_assert_true(file_has(f, "run2 = '?../data/lab.csv"));
  reopen(f);
  g_assert_cmpuint(figure_with_runs(f, 2).traces[1].arc->n_rows, ==, 3);
}

static void test_run_from_before_an_edit(Fixture *f, gconstpointer text) {
  hy_test_activate(f->window, "pin", NULL);
  hy_test_edit(f->window, "-gamma", "-2 * gamma");
  hy_test_solved(f->window);
  hy_test_activate(f->window, "save", NULL);
  HY_WAIT_UNTIL(hy_test_shows_text(f->window, "before an edit"));
  hy_test_solved(f->window);
  g_assert_false(file_has(f, "run2"));
  reopen(f);
  await_second_run(f, FIRST_JUMP(9.8));
  hy_test_assert_first_jump(f->window, FIRST_JUMP(2 * 9.8));
}

static void test_keyed_run_follows_an_edit(Fixture *f, gconstpointer text) {
  await_second_run(f, FIRST_JUMP(2.0));
  hy_test_edit(f->window, "-gamma", "-2 * gamma");
  await_second_run(f, FIRST_JUMP(4.0));
  assert_view_is_saved(f);
  g_assert_true(file_has(f, "run2 = 'gamma = 4 / 2'"));
}

static void test_step_with_a_run(Fixture *f, gconstpointer text) {
  hy_test_activate(f->window, "pin", NULL);
  hy_test_activate(f->window, "next-step", NULL);
  hy_test_assert_first_jump(f->window, FIRST_JUMP(1.6));
  HY_WAIT_UNTIL(jumps_first_at(&figure_with_runs(f, 3).traces[1], sqrt(2 * 3 / 1.6)));
  g_assert_true(jumps_first_at(&figure_with_runs(f, 3).traces[2], FIRST_JUMP(9.8)));
  hy_test_click(f->window, "Leave Lesson");
  await_second_run(f, FIRST_JUMP(9.8));

  hy_test_activate(f->window, "reset-workspace", NULL);
  hy_test_activate(f->window, "next-step", NULL);
  open_dialog(f, "export-figure");
  assert_drawn_again(f, export(f, ".svg"), "--figure", "--preset=moon");
}

static void test_remove_keyed_run(Fixture *f, gconstpointer text) {
  figure_with_runs(f, 2);
  GtkMenuButton *runs = hy_test_find(f->window, GTK_TYPE_MENU_BUTTON, "Compare Runs");
  gtk_menu_button_popup(runs);
  hy_test_click(runs, "Remove");
  gtk_menu_button_popdown(runs);
  figure_with_runs(f, 1);
  reopen(f);
  g_assert_null(hy_document_get_view(f->document, "run2"));
  assert_view_is_saved(f);
  g_assert_false(file_has(f, "run2|name2"));
}

static void test_missing_table(Fixture *f, gconstpointer text) {
  HY_WAIT_UNTIL(hy_test_shows_text(f->window, "Cannot compare with “gone.csv”"));
  figure_with_runs(f, 1);
  set_value(f, "gamma", "2");
  save(f);
  g_assert_true(file_has(f, "run2 = '?gone.csv"));
  hy_scratch_write(f->scratch, "gone.csv", TABLE);
  hy_document_recompile(f->document);
  figure_with_runs(f, 2);
  assert_view_is_saved(f);
}

static void test_unknown_key_and_formula(Fixture *f, gconstpointer text) {
  hy_test_buffer(f->window);
  HY_WAIT_UNTIL(hy_test_shows_text(f->window, "a view has no key “tlin”; did you mean “tlim”?"));
  GtkWidget *dialog = open_dialog(f, "export-figure");
  GtkSpinButton *thickness = hy_test_find(dialog, GTK_TYPE_SPIN_BUTTON, "Line thickness");
  hy_assert_close(gtk_spin_button_get_value(thickness), 1.29, 1e-12);
  gtk_spin_button_update(thickness);
  type_if_offered(dialog, "Title", "Drop");
  assert_same_figure(f, ".svg");
  g_assert_true(file_has(f, "  tlin = \\[0, 2\\]\n"));
  g_assert_true(file_has(f, "  linewidth = lambda / 0.7\n"));
  g_assert_true(file_has(f, "title = '?Drop"));
}

static void add(const char *name, const char *text, void (*test)(Fixture *, gconstpointer)) {
  g_autofree char *path = g_strconcat("/saved-views/", name, NULL);
  g_test_add(path, Fixture, text, set_up, test, tear_down);
}

#define WITH_VIEW(keys) HY_TEST_BALL "view\n" keys "end\n"

int main(int argc, char **argv) {
  hy_test_window_init(&argc, &argv);
  add("every-kind", HY_TEST_BALL SCENE, test_every_kind);
  add("sweeps", HY_TEST_BALL, test_sweeps);
  add("orbits", HY_TEST_FISH, test_orbits);
  add("chaos-is-pale",
      "state x = 1\nstate y = 1\nstate z = 1\nflow\n x' = 10 * (y - x)\n y' = x * (28 - z) - y\n"
      " z' = x * y - 8 / 3 * z\nend\noption tspan = [0, 60]\nview\n plot = flows\nend\n",
      test_chaos_is_pale);
  add("layers", HY_TEST_BALL "output fall = gamma * h + v^2 / 2\n", test_layers);
  add("follows-a-matrix", HY_TEST_BALL, test_follows_a_matrix);
  add("movie", HY_TEST_BALL SCENE, test_movie);
  add("menu-of-the-scene", HY_TEST_BALL SCENE, test_menu_of_the_scene);
  add("labels-belong-to-their-kind", WITH_VIEW("  plot = phase\n  xlabel = 'Height'\n  ylabel = 'Speed'\n"),
      test_labels_belong_to_their_kind);
  add("pin-save-reopen", HY_TEST_BALL, test_pin_save_reopen);
  add("pin-without-a-difference", HY_TEST_BALL, test_pin_without_a_difference);
  add("save-as-with-a-table", HY_TEST_BALL, test_save_as_with_a_table);
  add("run-from-before-an-edit", HY_TEST_BALL, test_run_from_before_an_edit);
  add("keyed-run-follows-an-edit", WITH_VIEW("  run2 = 'gamma = 4 / 2'\n"), test_keyed_run_follows_an_edit);
  add("step-with-a-run",
      HY_TEST_BALL "step moon\n  set gamma = 1.6\n  view\n    run2 = 'h = 3'\n  end\nend\n",
      test_step_with_a_run);
  add("remove-keyed-run", WITH_VIEW("  run2 = 'gamma = 2'\n  name2 = 'Slow'\n"), test_remove_keyed_run);
  add("missing-table", WITH_VIEW("  run2 = 'gone.csv'\n"), test_missing_table);
  add("unknown-key-and-formula", WITH_VIEW("  tlin = [0, 2]\n  linewidth = lambda / 0.7\n"),
      test_unknown_key_and_formula);
  return g_test_run();
}
