/* Opening models, the panels, and what is remembered. */
#include "app/document/hy-view-keys.h"
#include "app/explore/hy-picture-page.h"
#include "app/explore/hy-plot-area.h"
#include "app/teach/hy-scene-view.h"
#include "app/widgets/hy-toast.h"
#include "app/window/hy-application.h"
#include "hy-test-models.h"
#include "hy-test-window.h"
#include "hy-test.h"
#include "model/hy-bundled.h"
#include "view/hy-view-kinds.h"

static const char *title_of(HyWindow *window) {
  hy_test_solved(window);
  return hy_document_get_title(hy_window_get_document(window));
}

static gboolean shows(HyWindow *window, GType type, const char *name) {
  return hy_test_lookup(GTK_WIDGET(window), type, name) != NULL;
}

static GtkWidget *open_picker(HyWindow *window) {
  hy_test_activate(window, "models", NULL);
  return GTK_WIDGET(gtk_widget_get_root(hy_test_find(NULL, GTK_TYPE_SEARCH_ENTRY, "Search models")));
}

static void test_picker(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  GtkWidget *picker = open_picker(window);
  g_autoptr(GPtrArray) models = hy_bundled_list();
  for (guint i = 0; i < models->len; i++) {
    const HyBundledModel *model = models->pdata[i];
    GtkPicture *picture =
        hy_test_find(hy_test_find(picker, GTK_TYPE_FLOW_BOX_CHILD, model->title), GTK_TYPE_PICTURE, NULL);
    HY_WAIT_UNTIL(gtk_picture_get_paintable(picture));
    g_assert_cmpint(gdk_paintable_get_intrinsic_width(gtk_picture_get_paintable(picture)), >, 100);
  }
  hy_test_assert_controls_named(picker);
  hy_test_screenshot(picker, "picker");

  hy_test_enter(picker, "Search models", "no such thing");
  g_assert_true(hy_test_shows_text(picker, "No Model Found"));
  gtk_editable_set_text(hy_test_find(picker, GTK_TYPE_SEARCH_ENTRY, NULL), "THERMO");
  GtkWidget *card = hy_test_find(picker, GTK_TYPE_FLOW_BOX_CHILD, "Thermostat");
  HY_WAIT_UNTIL(!hy_test_lookup(picker, GTK_TYPE_FLOW_BOX_CHILD, "Bouncing ball"));

  hy_test_wait_for_frame(card);
  hy_test_point(card, 20, 20, "click 1");
  HY_WAIT_UNTIL(g_str_equal(title_of(window), "Thermostat"));

  /* An earlier card tells of a bucket. */
  hy_test_enter(open_picker(window), "Search models", "buck");
  HY_WAIT_UNTIL(g_str_has_prefix(title_of(window), "Buck"));
}

static void test_open_and_recent(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_SLOW);
  hy_test_press(window, "ctrl+o");
  hy_test_choose_file(hy_scratch_write(scratch, "mine.hyarc", HY_TEST_BALL));
  HY_WAIT_UNTIL(g_str_equal(title_of(window), "Test ball"));

  g_autoptr(HyTestWindow) other = hy_test_window_new();
  gtk_widget_activate(hy_test_find(open_picker(other), GTK_TYPE_FLOW_BOX_CHILD, "mine.hyarc"));
  g_assert_cmpstr(title_of(other), ==, "Test ball");
}

static void test_failures(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  hy_test_activate(window, "open-path", g_variant_new_bytestring(hy_scratch_path(scratch, "<gone>.hyarc")));
  GtkWidget *dialog = hy_test_find(NULL, ADW_TYPE_MESSAGE_DIALOG, NULL);
  g_assert_true(hy_test_shows_text(dialog, "“<gone>.hyarc”"));
  hy_test_click(dialog, "Close");
  g_assert_cmpstr(title_of(window), ==, "Test ball");

  const char *path = hy_scratch_write(scratch, "typo.hyarc", "state x = 1\nflow\n x' = sine(x)\nend\n");
  hy_test_activate(window, "open-path", g_variant_new_bytestring(path));
  g_assert_null(hy_test_solved(window));
  g_assert_true(hy_test_shows_text(hy_test_find(window, ADW_TYPE_STATUS_PAGE, NULL), "Line 3: "));
  hy_test_click(window, "Show in Editor");
  hy_test_find(window, GTK_TYPE_TEXT_VIEW, NULL);
  hy_test_screenshot(window, "error");
}

static void test_failure_at_the_start(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = hy_application_add_window(HY_APPLICATION(g_application_get_default()));
  g_autoptr(GFile) gone = g_file_new_for_path(hy_scratch_path(scratch, "gone.hyarc"));
  hy_window_open(window, gone);
  g_assert_true(gtk_widget_get_visible(GTK_WIDGET(window)));
  hy_test_click(hy_test_find(NULL, ADW_TYPE_MESSAGE_DIALOG, NULL), "Close");
  hy_test_click(window, "Choose a Model");
  hy_test_enter(NULL, "Search models", "thermostat");
  HY_WAIT_UNTIL(g_str_equal(title_of(window), "Thermostat"));
  hy_test_find(window, GTK_TYPE_SCALE, NULL);
  g_assert_false(hy_test_shows_text(window, "No Model Is Open"));
}

static void drop(HyWindow *window, const char *path) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_auto(GValue) value = G_VALUE_INIT;
  g_value_take_boxed(g_value_init(&value, GDK_TYPE_FILE_LIST), gdk_file_list_new_from_array(&file, 1));
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(GTK_WIDGET(window));
  gboolean taken = FALSE;
  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
    if (GTK_IS_DROP_TARGET(controller))
      g_signal_emit_by_name(controller, "drop", &value, 0.0, 0.0, &taken);
  }
  g_assert_true(taken);
}

static void test_drop_asks_about_typed_text(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_SLOW);
  const char *path = hy_scratch_write(scratch, "ball.hyarc", HY_TEST_BALL);
  hy_document_set_text(hy_window_get_document(window), "% Typed\n" HY_TEST_SLOW);
  drop(window, path);
  hy_test_click(hy_test_find(NULL, ADW_TYPE_MESSAGE_DIALOG, NULL), "Cancel");
  g_assert_cmpstr(title_of(window), ==, "Typed");
  drop(window, path);
  hy_test_click(hy_test_find(NULL, ADW_TYPE_MESSAGE_DIALOG, NULL), "Discard");
  HY_WAIT_UNTIL(g_str_equal(title_of(window), "Test ball"));
}

static void assert_fits(HyWindow *window) {
  int width, height;
  hy_test_wait_for_frame(GTK_WIDGET(window));
  gtk_widget_measure(GTK_WIDGET(window), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  g_assert_cmpint(width, <=, 1024);
  gtk_widget_measure(GTK_WIDGET(window), GTK_ORIENTATION_VERTICAL, 1024, &height, NULL, NULL, NULL);
  g_assert_cmpint(height, <=, 700);
}

static void test_every_model_fits_a_projector(void) {
  g_settings_set(hy_test_preferences(), "window-size", "(ii)", 1024, 700);
  g_autoptr(HyTestWindow) window = hy_test_window_new();
  g_autoptr(GPtrArray) models = hy_bundled_list();
  for (guint i = 0; i < models->len; i++) {
    hy_window_open_bundled(window, ((const HyBundledModel *)models->pdata[i])->name);
    g_assert_nonnull(hy_test_solved(window));
    assert_fits(window);
    hy_test_assert_controls_named(window);
  }
  static const char *const toggles[] = {"details", "edit", "side-panel", "equations", "equations", "present"};
  for (gsize i = 0; i < G_N_ELEMENTS(toggles); i++) {
    hy_test_activate(window, toggles[i], NULL);
    assert_fits(window);
    hy_test_assert_controls_named(window);
  }
}

static void test_scene_follows_the_room(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL "scene\n circle(0, h, 1)\nend\n");
  gtk_window_set_default_size(GTK_WINDOW(window), 1050, 700);
  HY_WAIT_UNTIL(gtk_widget_get_width(GTK_WIDGET(window)) <= 1050);
  GtkWidget *scene = hy_test_find(window, HY_TYPE_SCENE_VIEW, NULL);
  hy_test_activate(window, "edit", NULL);
  HY_WAIT_UNTIL(gtk_widget_get_width(scene) > gtk_widget_get_height(scene));
  g_assert_true(gtk_widget_get_mapped(scene));
  gtk_window_set_default_size(GTK_WINDOW(window), 1380, 700);
  HY_WAIT_UNTIL(gtk_widget_get_width(scene) < gtk_widget_get_height(scene));
}

static void test_scene_grows_with_the_room(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL "scene\n circle(0, h, 1)\nend\n");
  GtkWidget *scene = hy_test_find(window, HY_TYPE_SCENE_VIEW, NULL);
  int narrow = gtk_widget_get_width(scene);
  hy_test_activate(window, "side-panel", NULL);
  gtk_window_set_default_size(GTK_WINDOW(window), 1390, 700);
  HY_WAIT_UNTIL(gtk_widget_get_width(scene) > narrow + 55);
}

static void test_side_panel_returns_with_the_room(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  gtk_window_set_default_size(GTK_WINDOW(window), 1050, 700);
  HY_WAIT_UNTIL(gtk_widget_get_width(GTK_WIDGET(window)) <= 1050);
  hy_test_activate(window, "edit", NULL);
  g_assert_false(shows(window, GTK_TYPE_SCALE, "lambda"));
  gtk_window_set_default_size(GTK_WINDOW(window), 1390, 700);
  hy_test_find(window, GTK_TYPE_SCALE, "lambda");
}

static void test_figure_dialog_uses_the_room(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  gtk_window_set_default_size(GTK_WINDOW(window), 1390, 890);
  HY_WAIT_UNTIL(gtk_widget_get_height(GTK_WIDGET(window)) > 870);
  hy_test_activate(window, "export-figure", NULL);
  GtkWidget *dialog = GTK_WIDGET(gtk_widget_get_root(hy_test_find(NULL, GTK_TYPE_LABEL, "Dots per inch")));
  hy_test_wait_for_frame(dialog);
  g_assert_cmpint(gtk_widget_get_height(dialog), >, 740);
}

static void test_zeno_zoom_shows_something(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  GtkRange *zoom = hy_test_find(window, GTK_TYPE_SCALE, "Zeno zoom");
  gtk_range_set_value(zoom, 3);
  g_assert_cmpint(hy_test_solved(window)->cause, ==, HY_CAUSE_ZENO);
  hy_document_set_settings(hy_window_get_document(window), NULL);
  g_assert_cmpuint(hy_test_solved(window)->n_jumps, ==, 20);
  hy_test_wait_for_frame(GTK_WIDGET(window));
  gtk_range_set_value(zoom, 4);
  g_assert_cmpint(hy_test_solved(window)->cause, ==, HY_CAUSE_ZENO);

  hy_test_activate(window, "reset", NULL);
  g_assert_cmpuint(hy_test_solved(window)->n_jumps, ==, 20);
  HY_WAIT_UNTIL(gtk_range_get_value(zoom) == 0);
}

static void test_toast_leaves_the_zeno_zoom_free(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  GtkWidget *zoom = hy_test_find(window, GTK_TYPE_SCALE, "Zeno zoom");
  gtk_range_set_value(GTK_RANGE(zoom), 3);
  GtkWidget *toast = hy_test_find(window, GTK_TYPE_LABEL, "The spans now reach");
  while (!g_str_equal(gtk_widget_get_css_name(toast), "toast"))
    toast = gtk_widget_get_parent(toast);
  hy_test_wait_for_frame(toast);
  graphene_rect_t bounds;
  g_assert_true(gtk_widget_compute_bounds(toast, zoom, &bounds));
  g_assert_cmpfloat(bounds.origin.y + bounds.size.height, <=, 0);
}

static void test_all_methods_are_in_sight(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with("state x = 1\n");
  gtk_expander_set_expanded(hy_test_find(window, GTK_TYPE_EXPANDER, "Solver"), TRUE);
  GtkWidget *methods = hy_test_find(window, GTK_TYPE_DROP_DOWN, "method");
  hy_test_wait_for_frame(methods);
  gtk_widget_activate(methods);
  GtkWidget *list = hy_test_find(methods, GTK_TYPE_LIST_VIEW, NULL);
  hy_test_wait_for_frame(list);
  GtkAdjustment *scrolling = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(list));
  g_assert_cmpfloat(gtk_adjustment_get_page_size(scrolling), ==, gtk_adjustment_get_upper(scrolling));
}

static void test_details_hold_the_whole_explanation(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  gtk_window_set_default_size(GTK_WINDOW(window), 1024, 700);
  hy_test_activate(window, "edit", NULL);
  hy_test_activate(window, "details", NULL);
  HY_WAIT_UNTIL(gtk_widget_get_width(GTK_WIDGET(window)) <= 1024);
  hy_test_wait_for_frame(GTK_WIDGET(window));
  PangoLayout *layout = gtk_label_get_layout(hy_test_find(window, GTK_TYPE_LABEL, "20 jumps. "));
  g_assert_cmpint(pango_layout_get_line_count(layout), >, 2);
  g_assert_false(pango_layout_is_ellipsized(layout));
}

static void test_state_is_kept(void) {
  HyWindow *first = hy_test_window_with(HY_TEST_BALL);
  gtk_window_set_default_size(GTK_WINDOW(first), 1100, 640);
  HY_WAIT_UNTIL(gtk_widget_get_width(GTK_WIDGET(first)) <= 1100);
  hy_test_click(first, "Side panel");
  hy_test_click(first, "Details");
  gtk_window_close(GTK_WINDOW(first));

  g_autoptr(HyTestWindow) window = hy_test_window_new();
  hy_window_open_bundled(window, "bouncing-ball");
  hy_test_solved(window);
  int width, height;
  gtk_window_get_default_size(GTK_WINDOW(window), &width, &height);
  g_assert_cmpint(width, ==, 1100);
  g_assert_cmpint(height, ==, 640);
  g_assert_false(shows(window, GTK_TYPE_SCALE, "lambda"));
  g_assert_true(hy_test_shows_text(window, "Final state"));
}

#define AWKWARD "<b>a & \"b\" %s %n _c</i>"

static void test_text_stays_text(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_SLOW);
  const char *path =
      hy_scratch_write(scratch, "<&%s_>.hyarc",
                       "% Title " AWKWARD "\n% About " AWKWARD "\nparam a = 1 % Label " AWKWARD
                       "\nparam A = eye(2) % Matrix " AWKWARD "\nstate x = 1 % =" AWKWARD "\n");
  hy_test_activate(window, "open-path", g_variant_new_bytestring(path));
  hy_test_solved(window);
  hy_toast(GTK_WIDGET(window), "Toast %s", AWKWARD);
  static const char *const shown[] = {"Title " AWKWARD, "About " AWKWARD, "Label " AWKWARD, "Matrix " AWKWARD,
                                      "=" AWKWARD,      "Toast " AWKWARD, "<&%s_>.hyarc"};
  for (gsize i = 0; i < G_N_ELEMENTS(shown); i++)
    hy_test_find(window, GTK_TYPE_LABEL, shown[i]);
  hy_test_find(window, GTK_TYPE_SCALE, "a, Label " AWKWARD);
  GtkWidget *picker = open_picker(window);
  hy_test_find(picker, GTK_TYPE_LABEL, "<&%s_>.hyarc");
  hy_toast(picker, "From a dialog %s", AWKWARD);
  gtk_window_close(GTK_WINDOW(picker));
  hy_test_find(window, GTK_TYPE_LABEL, "From a dialog " AWKWARD);

  hy_document_open_text(hy_window_get_document(window), "state x = 1 & < 2\n", NULL, FALSE);
  hy_test_solved(window);
  const char *message = hy_document_get_problem(hy_window_get_document(window))->message;
  hy_assert_matches(message, "<");
  g_assert_true(hy_test_shows_text(hy_test_find(window, ADW_TYPE_STATUS_PAGE, NULL), message));
}

static void test_help_windows(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  hy_test_press(window, "ctrl+question");
  GtkWidget *shortcuts =
      GTK_WIDGET(gtk_widget_get_root(hy_test_find(NULL, GTK_TYPE_LABEL, "Keyboard Shortcuts")));
  g_assert_true(hy_test_shows_text(shortcuts, "Cancel solving"));
  g_assert_true(hy_test_shows_text(shortcuts, "Leave the text"));
  hy_test_screenshot(shortcuts, "shortcuts");
  gtk_window_close(GTK_WINDOW(shortcuts));
  g_assert_true(gtk_widget_activate_action(GTK_WIDGET(window), "app.about", NULL));
  GtkWidget *about = hy_test_find(NULL, ADW_TYPE_ABOUT_WINDOW, NULL);
  hy_test_screenshot(about, "about");
  gtk_window_close(GTK_WINDOW(about));
  hy_test_press(window, "F1");
  HY_WAIT_UNTIL(g_list_model_get_n_items(gtk_window_get_toplevels()) == 2);
}

/* One that outlived its window would crash GTK 4.8 when a tooltip fell due. */
static void check_popover_goes_with(HyWindow *window, GtkWidget *opener) {
  gpointer popover = NULL;
  gtk_widget_activate(opener);
  g_set_weak_pointer(&popover, hy_test_find(opener, GTK_TYPE_POPOVER, NULL));
  hy_test_wait_for_frame(popover);
  hy_test_window_destroy(window);
  HY_WAIT_UNTIL(!popover);
}

static void test_open_menu_goes_with_its_window(void) {
  HyWindow *window = hy_test_window_with(HY_TEST_BALL);
  check_popover_goes_with(window, hy_test_find(window, GTK_TYPE_MENU_BUTTON, "Export"));
}

static void test_open_list_goes_with_its_dialog(void) {
  HyWindow *window = hy_test_window_with(HY_TEST_BALL);
  hy_test_activate(window, "export-figure", NULL);
  GtkWidget *dialog = NULL;
  HY_WAIT_UNTIL((dialog = hy_test_lookup(NULL, GTK_TYPE_WINDOW, NULL)) != GTK_WIDGET(window));
  hy_test_wait_for_frame(dialog);
  check_popover_goes_with(window, hy_test_find(dialog, GTK_TYPE_DROP_DOWN, NULL));
}

static void test_panel_appears_under_an_open_menu(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  hy_test_activate(window, "side-panel", NULL);
  hy_test_wait_for_frame(GTK_WIDGET(window));
  GtkWidget *button = hy_test_find(window, GTK_TYPE_MENU_BUTTON, "Compare Runs");
  gtk_menu_button_popup(GTK_MENU_BUTTON(button));
  hy_test_wait_for_frame(hy_test_find(button, GTK_TYPE_POPOVER, NULL));
  hy_test_activate(window, "side-panel", NULL);
  hy_test_wait_for_frame(GTK_WIDGET(window));
  /* The older GTK cannot move an open menu safely, so there it is closed. */
  gboolean is_open = hy_test_lookup(button, GTK_TYPE_POPOVER, NULL) != NULL;
  g_assert_cmpint(is_open, ==, gtk_get_minor_version() >= 22);
}

static void test_closed_menu_hands_back_the_focus(void) {
  HyWindow *window = hy_test_window_with(HY_TEST_BALL);
  GtkWidget *button = hy_test_find(window, GTK_TYPE_MENU_BUTTON, "Compare Runs");
  gtk_menu_button_popup(GTK_MENU_BUTTON(button));
  gpointer popover = NULL;
  g_set_weak_pointer(&popover, hy_test_find(button, GTK_TYPE_POPOVER, NULL));
  hy_test_wait_for_frame(popover);
  GtkWidget *inner = hy_test_find(popover, GTK_TYPE_BUTTON, NULL);
  g_assert_true(gtk_widget_grab_focus(inner));
  gtk_popover_popdown(popover);
  gtk_widget_set_visible(inner, FALSE);
  hy_test_wait_for_frame(GTK_WIDGET(window));
  g_assert_true(gtk_window_get_focus(GTK_WINDOW(window)) == gtk_widget_get_first_child(button));
  hy_test_window_destroy(window);
  g_assert_null(popover);
}

static void test_table_left_with_the_focus_is_freed(void) {
  HyWindow *window = hy_test_window_with(HY_TEST_BALL);
  hy_document_set_view(hy_window_get_document(window), "plot", "table");
  GtkWidget *list = hy_test_find(window, GTK_TYPE_COLUMN_VIEW, NULL);
  gpointer table = NULL;
  g_set_weak_pointer(&table, gtk_widget_get_ancestor(list, ADW_TYPE_BIN));
  hy_test_wait_for_frame(list);
  g_assert_true(gtk_widget_child_focus(list, GTK_DIR_TAB_FORWARD));
  hy_document_set_view(hy_window_get_document(window), "plot", "flows");
  hy_document_set_view(hy_window_get_document(window), "plot", "sweep");
  hy_test_window_destroy(window);
  g_assert_null(table);
}

static guint count_changes(GtkWidget *canvas, cairo_surface_t *before) {
  g_autoptr(cairo_surface_t) now = hy_test_capture(canvas);
  return hy_test_count_differences(before, now);
}

static void note_line(guint *line, const char *path, guint shown) {
  *line = shown;
}

/* Its jumps are at t = 1, 2 and so on. */
static void test_automaton(void) {
  g_autoptr(HyTestWindow) window =
      hy_test_window_with("state q = up in {up, down}\nstate x = 0\n"
                          "flow when q == up && x <= 1, x' = 1, end\n"
                          "flow when q == down && x >= 0, x' = -1, end\n"
                          "jump when q == up && x >= 1, q+ = down, end\n"
                          "jump when q == down && x <= 0, q+ = up, end\n"
                          "option tspan = [0, 4.5]\nview\n plot = automaton\nend\n");
  HyDocument *document = hy_window_get_document(window);
  GtkWidget *canvas =
      hy_test_find(hy_test_find(window, HY_TYPE_PICTURE_PAGE, NULL), GTK_TYPE_DRAWING_AREA, NULL);
  HY_WAIT_UNTIL(gtk_drawing_area_get_content_width(GTK_DRAWING_AREA(canvas)) > 0);
  static const double instants[][2] = {{0.9, 0}, {1.01, 1}, {1.99, 1}, {2.01, 2}};
  for (guint i = 0; i < G_N_ELEMENTS(instants); i++) {
    g_autoptr(cairo_surface_t) before = hy_test_capture(canvas);
    hy_document_set_cursor(document, HY_CURSOR_PLAYBACK, instants[i][0], instants[i][1]);
    HY_WAIT_UNTIL(count_changes(canvas, before) > 100);
    g_autofree char *name = g_strdup_printf("automaton-%u", i);
    hy_test_screenshot(window, name);
  }

  g_autoptr(HyView) view = hy_keys_parse(document);
  g_autoptr(HyPicture) picture = hy_picture_new_alone(view, hy_document_get_solution(document));
  HyFigure sheet = hy_plot_area_sheet(canvas, document);
  HyPoint pixel = {0, sheet.height / 2};
  while (!view->kind->locate(picture, &sheet, pixel).source && pixel.x < sheet.width)
    pixel.x += 10;
  guint line = 0;
  g_signal_connect_swapped(document, "show-source", G_CALLBACK(note_line), &line);
  hy_test_point(canvas, pixel.x + 40, pixel.y, "click 1");
  HY_WAIT_UNTIL(line > 0);
  g_assert_cmpuint(line, ==, 3);
  hy_test_find(window, GTK_TYPE_TEXT_VIEW, NULL);
}

int main(int argc, char **argv) {
  hy_test_window_init(&argc, &argv);
  g_test_add_func("/window/picker", test_picker);
  g_test_add_func("/window/open-and-recent", test_open_and_recent);
  g_test_add_func("/window/failures", test_failures);
  g_test_add_func("/window/failure-at-the-start", test_failure_at_the_start);
  g_test_add_func("/window/drop-asks-about-typed-text", test_drop_asks_about_typed_text);
  g_test_add_func("/window/every-model-fits-a-projector", test_every_model_fits_a_projector);
  g_test_add_func("/window/scene-follows-the-room", test_scene_follows_the_room);
  g_test_add_func("/window/scene-grows-with-the-room", test_scene_grows_with_the_room);
  g_test_add_func("/window/side-panel-returns-with-the-room", test_side_panel_returns_with_the_room);
  g_test_add_func("/window/figure-dialog-uses-the-room", test_figure_dialog_uses_the_room);
  g_test_add_func("/window/zeno-zoom-shows-something", test_zeno_zoom_shows_something);
  g_test_add_func("/window/toast-leaves-the-zeno-zoom-free", test_toast_leaves_the_zeno_zoom_free);
  g_test_add_func("/window/all-methods-are-in-sight", test_all_methods_are_in_sight);
  g_test_add_func("/window/details-hold-the-whole-explanation", test_details_hold_the_whole_explanation);
  g_test_add_func("/window/state-is-kept", test_state_is_kept);
  g_test_add_func("/window/text-stays-text", test_text_stays_text);
  g_test_add_func("/window/help-windows", test_help_windows);
  g_test_add_func("/window/open-menu-goes-with-its-window", test_open_menu_goes_with_its_window);
  g_test_add_func("/window/open-list-goes-with-its-dialog", test_open_list_goes_with_its_dialog);
  g_test_add_func("/window/panel-appears-under-an-open-menu", test_panel_appears_under_an_open_menu);
  g_test_add_func("/window/closed-menu-hands-back-the-focus", test_closed_menu_hands_back_the_focus);
  g_test_add_func("/window/table-left-with-the-focus-is-freed", test_table_left_with_the_focus_is_freed);
  g_test_add_func("/window/automaton", test_automaton);
  return g_test_run();
}
