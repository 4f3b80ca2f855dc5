/* Choosing what is plotted: components, expressions, options, other runs, and rows of the table. */
#include "plot-fixture.h"
#include "type/hy-label.h"

#define FLOWS BALL "view\n plot = flows\nend\n"

static const HyArc *main_arc(Fixture *f) {
  return shown_figure(f).traces[0].arc;
}

static void test_components(Fixture *f, gconstpointer text) {
  hy_test_click(f->view, "Components");
  hy_test_click(f->view, "Plot energy");
  hy_test_click(f->view, "Plot v");
  hy_test_assert_controls_named(f->view);
  g_assert_cmpstr(hy_document_get_view(f->document, "show"), ==, "h, energy");
  g_assert_cmpint(panel_number(f, 1).axes[1].id, ==, ENERGY);
  hy_test_click(f->view, "Overlay in one plot");
  g_assert_cmpuint(hy_plot_panel_count(hy_plot_area_get_plot(plot_area(f))), ==, 1);
  g_assert_true(draws_text(f, "energy"));

  hy_test_click(f->view, "Plot h");
  hy_test_click(f->view, "Plot energy");
  g_assert_cmpstr(hy_document_get_view(f->document, "show"), ==, "energy");
  g_assert_true(gtk_check_button_get_active(hy_test_find(f->view, GTK_TYPE_CHECK_BUTTON, "Plot energy")));
}

static void test_phase_components(Fixture *f, gconstpointer text) {
  set_view(f, "plot", "phase");
  hy_test_click(f->view, "Components");
  hy_test_click(f->view, "Swap Axes");
  g_assert_cmpint(panel_number(f, 0).axes[0].id, ==, V);
  hy_test_click(f->view, "Plot energy");
  g_assert_cmpuint(panel_number(f, 0).n_axes, ==, 3);
  g_assert_cmpstr(hy_document_get_view(f->document, "phase"), ==, "v, h, energy");
  g_assert_null(hy_document_get_view(f->document, "show"));
}

static void test_many_components(Fixture *f, gconstpointer text) {
  g_assert_cmpuint(shown_figure(f).n_columns, ==, 4);
  hy_test_click(f->view, "Components");
  hy_test_find(f->view, GTK_TYPE_LABEL, "Search to find");
  hy_test_enter(f->view, "Search the components", "200");
  hy_test_click(f->view, "Plot z(200)");
  g_assert_cmpuint(shown_figure(f).columns[4], ==, 199);

  g_assert_null(hy_test_lookup(f->view, GTK_TYPE_BUTTON, "Keep Only the First"));
  hy_test_enter(f->view, "Add an expression", "z");
  HY_WAIT_UNTIL(shown_figure(f).n_columns == 200);
  hy_test_click(f->view, "Keep Only the First");
  g_assert_cmpstr(hy_document_get_view(f->document, "show"), ==, "z(1)");
}

static void test_expression(Fixture *f, gconstpointer text) {
  hy_test_click(f->view, "Components");
  hy_test_enter(f->view, "Add an expression", "gama * h");
  hy_test_find(f->view, GTK_TYPE_LABEL, "gamma");
  g_assert_null(hy_document_get_view(f->document, "show"));

  hy_test_enter(f->view, "Add an expression", "max(h, 0) + gamma * t^2 / 2");
  HY_WAIT_UNTIL(shown_figure(f).n_columns == 3);
  guint column = shown_figure(f).columns[2];
  for (gsize row = 0; row <= main_arc(f)->jump_rows[0]; row++)
    hy_assert_close(hy_arc_columns(main_arc(f), row)[column], 1, 1e-8);
  g_autoptr(HyLabel) label = hy_label_parse(shown_figure(f).column_labels[2]);
  g_assert_cmpstr(label->text->str, ==, "max(h, 0) + γ · t2 / 2");

  /* It follows the sliders, and the model says so once it no longer fits. */
  hy_document_set_value(f->document, HY_SLOT_INITIAL_STATE, H, 5);
  HY_WAIT_UNTIL(hy_arc_columns(main_arc(f), 0)[column] == 5);
  hy_document_set_text(f->document, "state h = 1\nstate v = 0\nflow\n h' = -h\nend\n");
  set_view(f, "show", "h, max(h, 0) + gamma * t^2 / 2");
  HY_WAIT_UNTIL(status_has(f, "Cannot plot"));
  g_assert_cmpuint(shown_figure(f).n_columns, ==, 1);

  /* A prime would only show h again. */
  set_view(f, "show", "v, h'");
  HY_WAIT_UNTIL(status_has(f, "write der(h) for the derivative"));
  set_view(f, "show", "v, der(h)");
  HY_WAIT_UNTIL(shown_figure(f).n_columns == 2);
  for (gsize row = 0; row < main_arc(f)->n_rows; row++) {
    const double *columns = hy_arc_columns(main_arc(f), row);
    g_assert_cmpfloat(columns[shown_figure(f).columns[1]], ==, -columns[0]);
  }
}

static void test_log_axes(Fixture *f, gconstpointer text) {
  set_view(f, "show", "energy");
  hy_test_click(f->view, "Plot Options");
  hy_test_click(f->view, "Logarithmic vertical");
  hy_test_assert_controls_named(f->view);
  g_assert_true(panel_number(f, 0).axes[1].log);
  g_assert_false(panel_number(f, 0).axes[0].log);
  hy_test_click(f->view, "Logarithmic horizontal");
  g_assert_true(panel_number(f, 0).axes[0].log);
}

static void test_restrict(Fixture *f, gconstpointer text) {
  hy_test_click(f->view, "Plot Options");
  hy_test_enter(f->view, "Restrict t from", "0,5");
  hy_test_enter(f->view, "Restrict j to", "1");
  HY_WAIT_UNTIL(main_arc(f)->n_jumps == 1);
  g_assert_cmpfloat(hy_arc_t(main_arc(f), 0), ==, 0.5);
  hy_assert_close(hy_arc_t(main_arc(f), main_arc(f)->n_rows - 1), 2, 1e-8);

  hy_test_enter(f->view, "Restrict t to", "0.1");
  hy_test_find(f->view, GTK_TYPE_LABEL, "the smaller one first");
  g_assert_cmpstr(hy_document_get_view(f->document, "trange"), ==, "[0.5, Inf]");
  hy_test_enter(f->view, "Restrict t to", "");
  hy_test_enter(f->view, "Restrict t from", "50");
  HY_WAIT_UNTIL(main_arc(f)->n_rows == 0);
  settle(f);
}

static void test_coloring(Fixture *f, gconstpointer text) {
  hy_test_click(f->view, "Plot Options");
  hy_test_click(f->view, "Colour by q");
  g_assert_cmpint(shown_figure(f).coloring, ==, HY_COLOR_BY_COLUMN);
  g_assert_cmpuint(shown_figure(f).color_column, ==, 1);
  g_assert_null(hy_test_lookup(f->view, GTK_TYPE_CHECK_BUTTON, "Colour by x"));
  hy_test_enter(f->view, "Colour by an expression", "x + 10");
  HY_WAIT_UNTIL(shown_figure(f).color_column == 2);
  g_assert_cmpfloat(hy_arc_columns(main_arc(f), 0)[2], ==, 10.5);
  hy_test_click(f->view, "Plain colours");
  g_assert_cmpint(shown_figure(f).coloring, ==, HY_COLOR_PLAIN);
}

static void assert_legend(Fixture *f, guint trace, const char *text) {
  g_autoptr(HyLabel) label = hy_label_parse(shown_figure(f).traces[trace].label);
  g_assert_cmpstr(label->text->str, ==, text);
}

static void test_pins(Fixture *f, gconstpointer text) {
  const HyColor *palette = hy_theme_get(HY_THEME_LIGHT)->palette;
  hy_test_click(f->view, "Compare Runs");
  hy_test_click(f->view, "Pin This Run");
  set_parameter(f, LAMBDA, 0.75);
  assert_legend(f, 0, "λ = 0.75");
  assert_legend(f, 1, "λ = 0.5");
  hy_assert_close(shown_figure(f).traces[1].arc->zeno.time, 3, 1e-7);
  g_assert_cmpuint(count_color(f, palette[1]), >, 100);

  hy_test_click(f->view, "Compare Runs");
  hy_test_enter(f->view, "Name of λ = 0.5", "\\alpha <soft> & $low");
  hy_test_assert_controls_named(f->view);
  assert_legend(f, 1, "α <soft> & $low");
  hy_test_click(f->view, "Colour of λ = 0.5");
  hy_test_click(f->view, "Colour 3");
  g_assert_cmphex(shown_figure(f).traces[1].style.flow_color, ==, palette[3]);
  hy_test_click(f->view, "Show λ = 0.5");
  g_assert_cmpuint(shown_figure(f).n_traces, ==, 1);
  hy_test_click(f->view, "Show λ = 0.5");
  hy_test_click(f->view, "Remove λ = 0.5");
  g_assert_cmpuint(shown_figure(f).n_traces, ==, 1);
}

static void test_pins_differ_slightly(Fixture *f, gconstpointer text) {
  activate(f, "pin");
  hy_document_set_value(f->document, HY_SLOT_INITIAL_STATE, H, 1 + 1e-9);
  hy_document_set_option(f->document, HY_OPTION_JSPAN, (HyOptionValue){NULL, (double[]){0, 3}, 2}, NULL);
  settle(f);
  assert_legend(f, 0, "h(0) = 1.000000001, jspan = [0, 3]");
  assert_legend(f, 1, "h(0) = 1, jspan = [0, 6]");

  for (int i = 0; i < 7; i++)
    activate(f, "pin");
  hy_assert_matches(f->toast, "At most 8 runs");
  open_text(f, BALL);
  g_assert_cmpuint(shown_figure(f).n_traces, ==, 1);
}

static void test_csv(Fixture *f, gconstpointer text) {
  hy_test_click(f->view, "Compare Runs");
  hy_test_click(f->view, "Open CSV");
  hy_test_choose_file(hy_scratch_write(f->scratch, "lab_1.csv", "t;j;h\n0;0;1\n0,5;0;0,7\n1;0;0,1\n"));
  HY_WAIT_UNTIL(shown_figure(f).n_traces == 2);
  assert_legend(f, 1, "lab_1.csv");
  g_assert_cmpfloat(hy_arc_columns(shown_figure(f).traces[1].arc, 1)[0], ==, 0.7);

  hy_test_click(f->view, "Compare Runs");
  hy_test_click(f->view, "Show Current run");
  g_assert_cmpuint(main_arc(f)->n_rows, ==, 3);
  set_view(f, "show", "2 * h");
  HY_WAIT_UNTIL(shown_figure(f).columns[0] == 1);
  g_assert_cmpfloat(hy_arc_columns(main_arc(f), 1)[1], ==, 1.4);
  hy_test_click(f->view, "Remove lab_1.csv");
  g_assert_cmpuint(main_arc(f)->n_jumps, ==, 6);
}

static void open_csv(Fixture *f, const char *name, const char *text) {
  g_autoptr(GFile) file = g_file_new_for_path(hy_scratch_write(f->scratch, name, text));
  hy_plot_view_open_csv(f->view, file);
}

static void test_foreign_and_bad_csv(Fixture *f, gconstpointer text) {
  open_csv(f, "other.csv", "t,a,b,c,d\n0,1,2,3,4\n1,2,3,4,5\n");
  HY_WAIT_UNTIL(strstr(f->toast, "shown alone"));
  g_assert_cmpuint(shown_figure(f).n_traces, ==, 1);
  g_assert_cmpuint(shown_figure(f).n_columns, ==, 4);

  open_csv(f, "<bad>.csv", "t,j,h\n0,0,1\n2,0,1\n1,0,1\n");
  GtkWindow *dialog = hy_test_find(NULL, ADW_TYPE_MESSAGE_DIALOG, NULL);
  g_assert_true(hy_test_shows_text(dialog, "Could Not Open"));
  g_assert_true(hy_test_shows_text(dialog, "“<bad>.csv”: "));
  g_assert_true(hy_test_shows_text(dialog, "Line 4"));
  hy_test_click(dialog, "Close");
}

/* The texts of the row that is selected, parted by "|". */
static void append_cells(GtkWidget *widget, GString *texts, gboolean is_selected) {
  is_selected |= (gtk_widget_get_state_flags(widget) & GTK_STATE_FLAG_SELECTED) != 0;
  if (is_selected && GTK_IS_INSCRIPTION(widget) && gtk_widget_get_mapped(widget))
    g_string_append_printf(texts, "%s|", gtk_inscription_get_text(GTK_INSCRIPTION(widget)));
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    append_cells(child, texts, is_selected);
}

static gboolean selected_row_is(GtkColumnView *table, const char *cells) {
  g_autoptr(GString) texts = g_string_new(NULL);
  append_cells(GTK_WIDGET(table), texts, FALSE);
  return g_str_equal(texts->str, cells);
}

static void test_table(Fixture *f, gconstpointer text) {
  set_view(f, "plot", "table");
  GtkColumnView *table = hy_test_find(f->view, GTK_TYPE_COLUMN_VIEW, NULL);
  GtkSelectionModel *rows = gtk_column_view_get_model(table);
  g_assert_cmpuint(g_list_model_get_n_items(G_LIST_MODEL(rows)), ==, 6);
  gtk_selection_model_select_item(rows, 2, TRUE);
  HY_WAIT_UNTIL(selected_row_is(table, "3|2.5|bounce|0.5|0|0|-0.5|0.25|"));
  g_assert_true(status_has(f, "j = 2 → 3\u2003h = 0\u2003v = -0.5 → 0.25"));
  set_parameter(f, LAMBDA, 0.25);
  g_assert_true(selected_row_is(table, "3|1.625|bounce|0.125|0|0|-0.125|0.03125|"));

  point_at(f, pixel_of(f, 1, 1, -2), "click 1");
  HY_WAIT_UNTIL(gtk_selection_model_is_selected(rows, 0));
  g_signal_emit_by_name(table, "activate", 1);
  hy_assert_close(axis_range(f, 0, 0).low, 1.5 - 1.25 * 0.5, 1e-5);
  set_view(f, "plot", "hybrid");
  g_assert_true(shown_figure(f).has_marked_jump);
  g_assert_cmpuint(shown_figure(f).marked_jump, ==, 0);
}

static void test_a_million_rows(Fixture *f, gconstpointer text) {
  set_view(f, "plot", "table");
  GtkColumnView *table = hy_test_find(f->view, GTK_TYPE_COLUMN_VIEW, NULL);
  g_assert_cmpuint(g_list_model_get_n_items(G_LIST_MODEL(gtk_column_view_get_model(table))), ==, 1000000);
  hy_test_point(table, 200, 45, "click 1");
  HY_WAIT_UNTIL(shown_figure(f).has_marked_jump);
  hy_test_press(f->view, "End");
  HY_WAIT_UNTIL(selected_row_is(table, "1000000|0|–|0|999999|1000000|"));
  g_assert_cmpuint(shown_figure(f).marked_jump, ==, 999999);
}

int main(int argc, char **argv) {
  hy_test_gui_init(&argc, &argv);
  add_plot_test("/choices/components", FLOWS, test_components);
  add_plot_test("/choices/phase-components", FLOWS, test_phase_components);
  add_plot_test("/choices/many-components",
                "state z = ones(200, 1)\nflow\n z' = -z\nend\nview\n plot = flows\nend\n",
                test_many_components);
  add_plot_test("/choices/expression", FLOWS, test_expression);
  add_plot_test("/choices/log-axes", FLOWS, test_log_axes);
  add_plot_test("/choices/restrict", FLOWS, test_restrict);
  add_plot_test("/choices/coloring",
                "state x = 0.5\nstate q = 1\nflow\n x' = q\nend\njump when q * x >= 1\n q+ = -q\nend\n",
                test_coloring);
  add_plot_test("/choices/pins", FLOWS, test_pins);
  add_plot_test("/choices/pins-differ-slightly", FLOWS, test_pins_differ_slightly);
  add_plot_test("/choices/csv", FLOWS, test_csv);
  add_plot_test("/choices/foreign-and-bad-csv", FLOWS, test_foreign_and_bad_csv);
  add_plot_test("/choices/table", FLOWS, test_table);
  add_plot_test("/choices/a-million-rows", "state n = 0\njump\n n+ = n + 1\nend\noption jspan = [0, 1e6]\n",
                test_a_million_rows);
  return g_test_run();
}
