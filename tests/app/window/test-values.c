/* The side panel: sliders, entries and options. */
#include "hy-test-models.h"
#include "hy-test-window.h"
#include "hy-test.h"

static const HyInputs *inputs_of(HyWindow *window) {
  hy_test_solved(window);
  return hy_document_get_solution(hy_window_get_document(window))->inputs;
}

static const char *text_of(HyWindow *window, const char *name) {
  return gtk_editable_get_text(hy_test_find(window, GTK_TYPE_ENTRY, name));
}

static gboolean is_marked(HyWindow *window, const char *name) {
  return gtk_widget_has_css_class(hy_test_find(window, GTK_TYPE_ENTRY, name), "error");
}

static void unfold(HyWindow *window, const char *name) {
  gtk_expander_set_expanded(hy_test_find(window, GTK_TYPE_EXPANDER, name), TRUE);
}

static void test_slider_entry_and_reset(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  GtkRange *slider = hy_test_find(window, GTK_TYPE_SCALE, "lambda");
  gtk_range_set_value(slider, 0.7012);
  g_assert_cmpstr(text_of(window, "lambda"), ==, "0.7");
  hy_test_enter(window, "Value of h", "sqrt(16)");
  const HyArc *arc = hy_test_solved(window);
  hy_assert_close(hy_arc_t(arc, arc->jump_rows[1]), hy_test_ball_jump_time(9.8, 0.7, 4, 2), 1e-8);

  hy_test_enter(window, "lambda", "1,25");
  g_assert_cmpfloat(gtk_range_get_value(slider), ==, 1.25);
  hy_test_click(window, "Reset lambda");
  g_assert_cmpfloat(inputs_of(window)->parameters[1], ==, 0.9);
  g_assert_cmpfloat(gtk_adjustment_get_upper(gtk_range_get_adjustment(slider)), ==, 1);
  hy_test_activate(window, "reset", NULL);
  g_assert_cmpfloat(inputs_of(window)->x0[0], ==, 1);
}

static void test_bad_values_are_marked(void) {
  static const char *const cases[][3] = {
      {"Value of lambda", "fast", "0.5"}, {"Value of lambda", "1 2", "0.4"},
      {"Value of lambda", "0/0", "0.3"},  {"Value of h", "Inf", "2"},
      {"End of tspan", "-1", "5"},        {"End of jspan", "2.5", "Inf"},
      {"reltol", "-1", "1e-6"},
  };
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  unfold(window, "Solver");
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    const HyArc *before = hy_test_solved(window);
    hy_test_enter(window, cases[i][0], cases[i][1]);
    g_assert_true(is_marked(window, cases[i][0]));
    g_assert_cmpstr(text_of(window, cases[i][0]), ==, cases[i][1]);
    g_assert_true(hy_test_solved(window) == before);
    hy_test_enter(window, cases[i][0], cases[i][2]);
    g_assert_false(is_marked(window, cases[i][0]));
    g_assert_true(hy_document_get_busy(hy_window_get_document(window)));
  }
  hy_test_enter(window, "Value of gamma", "lamda");
  g_assert_true(hy_test_shows_text(window, "lamda"));
  hy_test_screenshot(window, "bad-value");
}

static void test_default_follows_its_parameter(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with("param a = 1\nparam b = 2 * a\nstate x = b\n");
  hy_test_enter(window, "Value of a", "30");
  g_assert_cmpstr(text_of(window, "Value of b"), ==, "60");
  g_assert_cmpfloat(gtk_range_get_value(hy_test_find(window, GTK_TYPE_SCALE, "x")), ==, 60);
}

static void test_numbers_fit(void) {
  g_autoptr(HyTestWindow) window =
      hy_test_window_with("param a = pi / 4\nparam b = 0.0150884\nparam c = -pi * 1e-20\nstate x = 0\n");
  static const char *const shown[][2] = {
      {"Value of a", "0.7854"}, {"Value of b", "0.0150884"}, {"Value of c", "-3.142e-20"}};
  for (gsize i = 0; i < G_N_ELEMENTS(shown); i++) {
    g_assert_cmpstr(text_of(window, shown[i][0]), ==, shown[i][1]);
    GtkWidget *text =
        GTK_WIDGET(gtk_editable_get_delegate(hy_test_find(window, GTK_TYPE_ENTRY, shown[i][0])));
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(text, shown[i][1]);
    int width;
    pango_layout_get_pixel_size(layout, &width, NULL);
    HY_WAIT_UNTIL(gtk_widget_get_width(text) >= width);
  }
  /* What is shown does not replace the value. */
  g_signal_emit_by_name(hy_test_find(window, GTK_TYPE_ENTRY, "Value of a"), "activate");
  g_assert_cmpfloat(inputs_of(window)->parameters[0], ==, G_PI / 4);
}

static void test_refused_values_are_shown(void) {
  const char *text = "param T = 2\nstate mode = b in {a, b}\noption tspan = [0, T]\n";
  g_autoptr(HyTestWindow) window = hy_test_window_with(text);
  HyDocument *document = hy_window_get_document(window);
  hy_test_enter(window, "Value of T", "-3");
  HY_WAIT_UNTIL(hy_test_shows_text(window, "cannot be solved with these values"));
  g_assert_cmpstr(text_of(window, "Value of T"), ==, "-3");

  /* Also where they come back with the model, and no row has shown anything yet. */
  GVariantDict choices = G_VARIANT_DICT_INIT(NULL);
  hy_document_store_choices(document, &choices);
  g_autoptr(GVariant) stored = g_variant_ref_sink(g_variant_dict_end(&choices));
  hy_document_open_text(document, text, NULL, FALSE);
  hy_document_restore_choices(document, stored);
  HY_WAIT_UNTIL(hy_document_get_inputs_error(document));
  g_assert_cmpstr(text_of(window, "Value of T"), ==, "-3");
  g_assert_cmpuint(gtk_drop_down_get_selected(hy_test_find(window, GTK_TYPE_DROP_DOWN, "mode")), ==, 1);
}

static void test_keyboard(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  gtk_widget_grab_focus(hy_test_find(window, GTK_TYPE_ENTRY, "lambda"));
  hy_test_press(window, "ctrl+a 0 period 5 Tab Tab Right Right");
  HY_WAIT_UNTIL(inputs_of(window)->parameters[1] == 0.52);
  hy_test_press(window, "Tab space");
  HY_WAIT_UNTIL(inputs_of(window)->parameters[1] == 0.9);
  unfold(window, "Solver");
  hy_test_assert_controls_named(window);
}

static void test_mode_moves_in_whole_steps(void) {
  g_autoptr(HyTestWindow) window =
      hy_test_window_with("state q = 0 in [0, 1]\nstate x = 0\nflow when x <= 1\n x' = 1\nend\n"
                          "jump when x >= 1\n x+ = 0\n q+ = 1 - q\nend\n");
  gtk_range_set_value(hy_test_find(window, GTK_TYPE_SCALE, "q"), 0.7);
  g_assert_cmpfloat(inputs_of(window)->x0[0], ==, 1);
}

static void test_switch_moves_in_whole_steps(void) {
  static const struct {
    const char *statements;
    double reached;
  } cases[] = {
      {"if p\n x' = 1\nend", 1}, {"x' = (p == 2) - x", 1},   {"x' = p > 0.5 && x < 1", 1},
      {"x' = p > 0.25", 0.7},    {"x' = (p ~= 0) * p", 0.7}, {"x' = p\nend\nflow when p", 0.7},
      {"x' = 1", 0.7},
  };
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text =
        g_strdup_printf("param p = 0 in [0, 2]\nstate x = 0\nflow\n%s\nend\n", cases[i].statements);
    hy_document_set_text(hy_window_get_document(window), text);
    hy_test_solved(window);
    hy_test_activate(window, "reset", NULL);
    gtk_range_set_value(hy_test_find(window, GTK_TYPE_SCALE, "p"), 0.7);
    g_assert_cmpfloat(inputs_of(window)->parameters[0], ==, cases[i].reached);
  }
}

static void test_half_typed_value_goes_with_its_model(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  hy_test_press(window, "Shift_L");
  HY_WAIT_UNTIL(gtk_window_is_active(GTK_WINDOW(window)));
  GtkWidget *entry = hy_test_find(window, GTK_TYPE_ENTRY, "Value of gamma");
  gtk_widget_grab_focus(entry);
  gtk_editable_set_text(GTK_EDITABLE(entry), "3");
  hy_document_open_text(hy_window_get_document(window), HY_TEST_SLOW, NULL, FALSE);
  g_assert_cmpfloat(inputs_of(window)->parameters[0], ==, 1);
}

static void test_slider_plays(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  hy_test_enter(window, "Value of lambda", "0.98");
  hy_test_click(window, "Play through lambda");
  HY_WAIT_UNTIL(inputs_of(window)->parameters[1] > 0.98);
  HY_WAIT_UNTIL(inputs_of(window)->parameters[1] < 0.98);
  hy_test_enter(window, "Value of lambda", "0.5");
  g_assert_false(gtk_toggle_button_get_active(hy_test_find(window, GTK_TYPE_BUTTON, "Play through lambda")));
}

static void test_vectors_and_matrices(void) {
  g_autoptr(HyTestWindow) window =
      hy_test_window_with("param A = [0 1; -2 -3] % Plant\nstate z = [1; 0] % Angle\n"
                          "state w = zeros(10000, 1)\nflow\n z' = A * z\nend\n"
                          "option sample = 1\nview\n show = z\nend\n");
  g_assert_cmpstr(text_of(window, "All elements of A"), ==, "[0 1; -2 -3]");
  gtk_spin_button_set_value(hy_test_find(window, GTK_TYPE_SPIN_BUTTON, "Row of A"), 2);
  hy_test_enter(window, "Value of A(2,1)", "-5");
  g_assert_cmpstr(text_of(window, "All elements of A"), ==, "[0 1; -5 -3]");
  hy_test_enter(window, "All elements of A", "[1 2 3]");
  g_assert_true(is_marked(window, "All elements of A"));
  hy_test_enter(window, "All elements of A", "[-1 2; 3 -8]");
  g_assert_cmpfloat(inputs_of(window)->parameters[1], ==, 3);

  hy_test_enter(window, "Value of z(2)", "4");
  hy_test_enter(window, "All elements of w", "1:10000");
  gtk_spin_button_set_value(hy_test_find(window, GTK_TYPE_SPIN_BUTTON, "Element of w"), 9999);
  g_assert_cmpstr(text_of(window, "Value of w(9999)"), ==, "9999");
  g_assert_cmpfloat(inputs_of(window)->x0[1], ==, 4);
  g_assert_cmpfloat(inputs_of(window)->x0[10001], ==, 10000);
  hy_test_assert_controls_named(window);
  hy_test_screenshot(window, "arrays");
  hy_test_click(window, "Reset all elements of w");
  g_assert_cmpfloat(inputs_of(window)->x0[10001], ==, 0);
}

static void test_many_states(void) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (int i = 1; i <= 200; i++)
    g_string_append_printf(text, "state s%d = %d\n", i, i);
  g_autoptr(HyTestWindow) window = hy_test_window_with(g_string_append(text, "flow\n s1' = 1\nend\n")->str);
  g_assert_true(hy_test_shows_text(window, "1–16 of 200"));
  hy_test_click(window, "Next values");
  g_assert_cmpstr(text_of(window, "Value of s17"), ==, "17");
  hy_test_screenshot(window, "many-states");
  gtk_editable_set_text(hy_test_find(window, GTK_TYPE_SEARCH_ENTRY, "Find an initial value"), "s199");
  hy_test_enter(window, "Value of s199", "-1");
  g_assert_cmpfloat(inputs_of(window)->x0[198], ==, -1);
}

static void test_every_option(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  unfold(window, "Solver");
  static const char *const typed[][2] = {
      {"End of tspan", "3"},   {"Start of tspan", "1"}, {"End of jspan", "7"},   {"reltol", "1e-6"},
      {"abstol", "1e-7 1e-5"}, {"maxstep", "0,5"},      {"initialstep", "0.01"}, {"refine", "4"},
      {"sample", "0.25"},      {"nonnegative", "1"},    {"mass", "[1 0; 0 2]"},  {"maxmemory", "50"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(typed); i++)
    hy_test_enter(window, typed[i][0], typed[i][1]);
  gtk_drop_down_set_selected(hy_test_find(window, GTK_TYPE_DROP_DOWN, "priority"), 1);
  gtk_drop_down_set_selected(hy_test_find(window, GTK_TYPE_DROP_DOWN, "method"), HY_METHOD_RK8PD);
  gtk_switch_set_active(hy_test_find(window, GTK_TYPE_SWITCH, "normcontrol"), TRUE);

  const HyOptions *o = &inputs_of(window)->options;
  const double got[] = {o->tspan[0],    o->tspan[1], o->jspan[1], o->reltol,  o->abstol[1], o->maxstep,
                        o->initialstep, o->refine,   o->sample,   o->mass[3], o->maxmemory};
  const double expected[] = {1, 3, 7, 1e-6, 1e-5, 0.5, 0.01, 4, 0.25, 2, 50};
  g_assert_cmpmem(got, sizeof got, expected, sizeof expected);
  g_assert_true(o->normcontrol && o->nonnegative[0] && !o->nonnegative[1]);
  g_assert_cmpint(o->priority, ==, HY_PRIORITY_FLOW);
  hy_test_click(window, "Details");
  g_assert_true(hy_test_shows_text(window, "rk8pd"));
  hy_test_screenshot(window, "options");

  /* The list has every method, and no other name for one. */
  GtkDropDown *methods = hy_test_find(window, GTK_TYPE_DROP_DOWN, "method");
  g_assert_cmpuint(g_list_model_get_n_items(gtk_drop_down_get_model(methods)), ==, HY_N_METHODS);
  hy_test_click(window, "Reset method");
  hy_test_enter(window, "maxstep", "");
  g_assert_cmpint(inputs_of(window)->options.method, ==, HY_METHOD_AUTO);
  g_assert_cmpstr(text_of(window, "maxstep"), ==, "auto");
}

static void test_seed(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  g_assert_null(hy_test_lookup(GTK_WIDGET(window), GTK_TYPE_ENTRY, "seed"));
  gtk_drop_down_set_selected(hy_test_find(window, GTK_TYPE_DROP_DOWN, "priority"), HY_PRIORITY_RANDOM);
  g_assert_cmpstr(text_of(window, "seed"), ==, "0");

  hy_document_open_text(hy_window_get_document(window), "state x = rand\n", NULL, FALSE);
  double first = inputs_of(window)->x0[0];
  hy_test_click(window, "Another seed");
  g_assert_cmpfloat(inputs_of(window)->x0[0], !=, first);
  hy_test_enter(window, "seed", "0");
  g_assert_cmpfloat(inputs_of(window)->x0[0], ==, first);
}

static void test_choices_and_switches(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(
      "param speed = slow in {slow, fast}\nparam back = false\nstate q = idle in {idle, busy}\nstate x = 0\n"
      "flow\n x' = (1 - 2 * back) * speed * q\nend\noption tspan = [0, 1]\n");
  g_assert_null(hy_test_lookup(window, GTK_TYPE_SCALE, "speed"));
  g_assert_null(hy_test_lookup(window, GTK_TYPE_SCALE, "back"));
  GtkDropDown *speed = hy_test_find(window, GTK_TYPE_DROP_DOWN, "speed");
  gtk_drop_down_set_selected(speed, 1);
  gtk_drop_down_set_selected(hy_test_find(window, GTK_TYPE_DROP_DOWN, "q"), 1);
  GtkWidget *back = hy_test_find(window, GTK_TYPE_SWITCH, "back");
  gtk_widget_grab_focus(back);
  hy_test_press(back, "space");
  HY_WAIT_UNTIL(inputs_of(window)->parameters[1] == 1);
  const HyArc *arc = hy_test_solved(window);
  hy_assert_close(hy_arc_columns(arc, arc->n_rows - 1)[1], -4, 1e-9);
  hy_test_assert_controls_named(window);

  hy_test_click(window, "Reset speed");
  g_assert_cmpuint(gtk_drop_down_get_selected(speed), ==, 0);
  hy_document_set_text(hy_window_get_document(window),
                       "param speed = slow in {slow, fast, wild}\nstate x = 0\nflow\n x' = speed\nend\n");
  hy_test_solved(window);
  speed = hy_test_find(window, GTK_TYPE_DROP_DOWN, "speed");
  g_assert_cmpuint(g_list_model_get_n_items(gtk_drop_down_get_model(speed)), ==, 3);
}

static void test_chance(void) {
  g_autoptr(HyTestWindow) window =
      hy_test_window_with("param m = 1 + rand\nstate x = 0\nflow\n x' = m\nend\n");
  hy_test_find(window, GTK_TYPE_LABEL, "Drawn at random, with seed 0");
  double first = inputs_of(window)->parameters[0];
  hy_test_click(window, "Another seed");
  hy_test_find(window, GTK_TYPE_LABEL, "Drawn at random, with seed 1");
  g_assert_cmpfloat(inputs_of(window)->parameters[0], !=, first);
  hy_assert_close(g_ascii_strtod(text_of(window, "Value of m"), NULL), inputs_of(window)->parameters[0],
                  1e-4);
  hy_test_enter(window, "Value of m", "3");
  g_assert_false(hy_test_shows_text(window, "Drawn at random"));

  HyDocument *document = hy_window_get_document(window);
  hy_document_open_text(document, "state x = 0\nflow\n x' = noise(0.1)\nend\n", NULL, FALSE);
  hy_test_solved(window);
  hy_test_find(window, GTK_TYPE_BUTTON, "Another seed");
  g_assert_null(hy_test_lookup(window, GTK_TYPE_EXPANDER, "Other Numbers"));

  hy_document_open_text(document, "state x = 0\njump\n x+ = 1\nend\njump\n x+ = 2\nend\n", NULL, FALSE);
  hy_test_solved(window);
  g_assert_null(hy_test_lookup(window, GTK_TYPE_BUTTON, "Another seed"));
  gtk_drop_down_set_selected(hy_test_find(window, GTK_TYPE_DROP_DOWN, "(blocks)"), HY_BLOCKS_RANDOM);
  hy_test_find(window, GTK_TYPE_BUTTON, "Another seed");
}

int main(int argc, char **argv) {
  hy_test_window_init(&argc, &argv);
  g_test_add_func("/values/slider-entry-and-reset", test_slider_entry_and_reset);
  g_test_add_func("/values/bad-values-are-marked", test_bad_values_are_marked);
  g_test_add_func("/values/default-follows-its-parameter", test_default_follows_its_parameter);
  g_test_add_func("/values/numbers-fit", test_numbers_fit);
  g_test_add_func("/values/refused-values-are-shown", test_refused_values_are_shown);
  g_test_add_func("/values/keyboard", test_keyboard);
  g_test_add_func("/values/mode-moves-in-whole-steps", test_mode_moves_in_whole_steps);
  g_test_add_func("/values/switch-moves-in-whole-steps", test_switch_moves_in_whole_steps);
  g_test_add_func("/values/half-typed-value-goes-with-its-model", test_half_typed_value_goes_with_its_model);
  g_test_add_func("/values/slider-plays", test_slider_plays);
  g_test_add_func("/values/vectors-and-matrices", test_vectors_and_matrices);
  g_test_add_func("/values/many-states", test_many_states);
  g_test_add_func("/values/every-option", test_every_option);
  g_test_add_func("/values/seed", test_seed);
  g_test_add_func("/values/choices-and-switches", test_choices_and_switches);
  g_test_add_func("/values/chance", test_chance);
  return g_test_run();
}
