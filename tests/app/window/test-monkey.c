/* Does random things to the real window. No step may crash, warn or leak, and no solution may be shown after
 * that of a later request.
 *
 *     run-headless test-monkey [STEPS [SEED]]
 */
#include "hy-test-window.h"
#include "hy-test.h"
#include "model/hy-bundled.h"
#include "solve/hy-solver.h"
#include "view/hy-view-kinds.h"

/* A solve that lasts longer is cancelled. */
#define PATIENCE (300 * G_TIME_SPAN_MILLISECOND)

static guint step_count = 400, seed = 1;

typedef struct {
  GRand *random;
  HyWindow *window;
  HyDocument *document;
  HyScratch *scratch;
  GPtrArray *models;
  GPtrArray *requests; /* HyInputs: that of the solution which is shown, and all later ones */
  guint solutions, checks, files;
} Monkey;

static guint below(Monkey *m, guint count) {
  return g_rand_int_range(m->random, 0, count);
}

#define ONE_OF(m, table) (table)[below(m, G_N_ELEMENTS(table))]

static void on_settings_changed(Monkey *m) {
  HyInputs *inputs = hy_document_get_inputs(m->document);
  if (inputs)
    g_ptr_array_add(m->requests, hy_inputs_ref(inputs));
}

static void on_solution_changed(Monkey *m) {
  const HySolution *solution = hy_document_get_solution(m->document);
  guint place;
  if (!solution)
    return;
  g_assert_true(g_ptr_array_find(m->requests, solution->inputs, &place));
  g_ptr_array_remove_range(m->requests, 0, place);
  m->solutions++;
}

/* Where the user's attention is: the newest dialog or else the window, or a popover of that. */
static GtkWidget *front(void) {
  GtkWidget *window = hy_test_lookup(NULL, GTK_TYPE_WINDOW, NULL);
  GtkWidget *popover = hy_test_lookup(window, GTK_TYPE_POPOVER, NULL);
  return popover ? popover : window;
}

static void collect(GtkWidget *widget, GType type, GPtrArray *found) {
  if (!gtk_widget_get_mapped(widget) || !gtk_widget_is_sensitive(widget) || GTK_IS_WINDOW_CONTROLS(widget))
    return;
  if (G_TYPE_CHECK_INSTANCE_TYPE(widget, type))
    g_ptr_array_add(found, widget);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    collect(child, type, found);
}

static gpointer any(Monkey *m, GType type) {
  g_autoptr(GPtrArray) found = g_ptr_array_new();
  collect(front(), type, found);
  return found->len ? found->pdata[below(m, found->len)] : NULL;
}

static void move_slider(Monkey *m) {
  GtkRange *slider = any(m, GTK_TYPE_SCALE);
  GtkAdjustment *range = slider ? gtk_range_get_adjustment(slider) : NULL;
  if (slider)
    gtk_range_set_value(slider, g_rand_double_range(m->random, gtk_adjustment_get_lower(range),
                                                    gtk_adjustment_get_upper(range)));
}

static void type_value(Monkey *m) {
  static const char *const texts[] = {"0",     "1",     "2",    "-1",   "0,5", "30",   "1e-300",
                                      "1e300", "1e7",   "Inf",  "NaN",  "",    "pi/4", "[1 2]",
                                      "x(1)",  "t * j", "<b>&", "%s%n", "=1",  "é ("};
  GtkEditable *entry = any(m, GTK_TYPE_ENTRY);
  if (!entry)
    return;
  g_object_ref(entry);
  gtk_widget_grab_focus(GTK_WIDGET(entry));
  gtk_editable_set_text(entry, ONE_OF(m, texts));
  if (below(m, 4) > 0)
    g_signal_emit_by_name(gtk_editable_get_delegate(entry), "activate");
  g_object_unref(entry);
}

static void draw(Monkey *m) {
  hy_test_wait_for_frame(GTK_WIDGET(m->window));
}

/* One that is scrolled away would open its popover beyond the screen. */
static gboolean is_in_sight(GtkWidget *widget) {
  GtkWidget *native = GTK_WIDGET(gtk_widget_get_native(widget));
  graphene_point_t corner;
  return gtk_widget_compute_point(widget, native, &GRAPHENE_POINT_INIT(0, 0), &corner) && corner.y >= 0 &&
         corner.y < gtk_widget_get_height(native);
}

static void click(Monkey *m) {
  /* A hand clicks what has been drawn, not a button that is about to move. */
  draw(m);
  GtkWidget *button = any(m, below(m, 4) ? GTK_TYPE_BUTTON : GTK_TYPE_CHECK_BUTTON);
  /* The colour chooser is GTK's own. */
  if (!button || !is_in_sight(button) || gtk_widget_get_ancestor(button, GTK_TYPE_COLOR_BUTTON))
    return;
  g_autofree char *name = hy_test_name_of(button);
  g_test_message("  %s", name);
  g_signal_emit_by_name(button, GTK_IS_BUTTON(button) ? "clicked" : "activate");
}

static void choose(Monkey *m) {
  GtkDropDown *choice = any(m, GTK_TYPE_DROP_DOWN);
  guint count = choice && gtk_drop_down_get_model(choice)
                    ? g_list_model_get_n_items(gtk_drop_down_get_model(choice))
                    : 0;
  if (count > 0)
    gtk_drop_down_set_selected(choice, below(m, count));
}

static void unfold(Monkey *m) {
  GtkExpander *expander = any(m, GTK_TYPE_EXPANDER);
  if (expander)
    gtk_expander_set_expanded(expander, !gtk_expander_get_expanded(expander));
}

static void use_action(Monkey *m) {
  g_auto(GStrv) names = g_action_group_list_actions(G_ACTION_GROUP(m->window));
  const char *name = names[below(m, g_strv_length(names))];
  g_test_message("  %s", name);
  if (!g_action_group_get_action_parameter_type(G_ACTION_GROUP(m->window), name))
    g_action_group_activate_action(G_ACTION_GROUP(m->window), name, NULL);
}

static void change_view(Monkey *m) {
  g_autofree const char **kinds = hy_view_kind_names();
  hy_test_activate(m->window, "plot", g_variant_new_string(kinds[below(m, g_strv_length((GStrv)kinds))]));
}

static void change_model(Monkey *m) {
  const HyBundledModel *model = m->models->pdata[below(m, m->models->len)];
  g_test_message("  %s", model->name);
  hy_window_open_bundled(m->window, model->name);
}

static void edit(Monkey *m) {
  static const char *const pieces[] = {
      "", "", "1", "-", "(", "\n", "% ", "end\n", "\nparam extra = 2\n", "\nstate more = [1; 2]\n"};
  g_autoptr(GString) text = g_string_new(hy_document_get_text(m->document));
  const char *start = g_utf8_offset_to_pointer(text->str, below(m, g_utf8_strlen(text->str, -1) + 1));
  const char *piece = ONE_OF(m, pieces);
  gsize place = start - text->str, line = strcspn(start, "\n");
  if (*piece)
    g_string_insert(text, place + (*piece == '\n' ? line : 0), piece);
  else
    g_string_erase(text, place, line);
  hy_document_set_text(m->document, text->str);
}

static void export(Monkey *m) {
  static const char *const actions[] = {"export-csv", "export-figure", "export-figure", "export-movie",
                                        "export-handout"};
  g_action_group_activate_action(G_ACTION_GROUP(m->window), ONE_OF(m, actions), NULL);
}

static void turn(Monkey *m) {
  GtkSpinButton *number = any(m, GTK_TYPE_SPIN_BUTTON);
  GtkSwitch *flag = any(m, GTK_TYPE_SWITCH);
  if (number && below(m, 3))
    gtk_spin_button_spin(number, below(m, 2) ? GTK_SPIN_PAGE_FORWARD : GTK_SPIN_PAGE_BACKWARD, 0);
  else if (flag)
    gtk_switch_set_active(flag, !gtk_switch_get_active(flag));
}

static void open_menu(Monkey *m) {
  static const char *const types[] = {"HyPlotArea", "HyPicturePage", "HySceneView"};
  GtkWidget *picture = any(m, g_type_from_name(ONE_OF(m, types)));
  if (picture)
    g_signal_emit_by_name(picture, "context-menu", 20.0, 20.0);
}

static void open_layers(Monkey *m) {
  draw(m);
  GtkWidget *button = hy_test_lookup(m->window, GTK_TYPE_MENU_BUTTON, "Layers");
  if (button && gtk_widget_is_sensitive(button) && is_in_sight(button))
    gtk_menu_button_popup(GTK_MENU_BUTTON(button));
}

/* A lesson has many steps, which single actions would seldom get far into. */
static void teach(Monkey *m) {
  const HyModel *model = hy_document_get_model(m->document);
  if (model && model->steps->len == 0)
    hy_window_open_bundled(m->window, below(m, 2) ? "lesson-zeno" : "lesson-hybrid-time");
  hy_document_settle(m->document, PATIENCE);
  for (guint count = 1 + below(m, 6); count > 0; count--) {
    hy_test_activate(m->window, below(m, 4) ? "next-step" : "previous-step", NULL);
    draw(m);
  }
}

static void cancel(Monkey *m) {
  hy_test_activate(m->window, "cancel", NULL);
}

static void resize(Monkey *m) {
  gtk_window_set_default_size(GTK_WINDOW(m->window), 700 + below(m, 700), 400 + below(m, 500));
}

/* Once all is quiet, the arc is the one that the settings give, to the last bit. */
static void check(Monkey *m) {
  hy_document_settle(m->document, PATIENCE);
  if (hy_document_get_busy(m->document)) {
    hy_document_cancel(m->document);
    return;
  }
  const HySolution *solution = hy_document_get_solution(m->document);
  const HyInputs *inputs = hy_document_get_inputs(m->document);
  if (!inputs)
    return;
  g_assert_true(solution->model == hy_document_get_model(m->document) && solution->inputs == inputs);
  if (solution->arc->cause == HY_CAUSE_CANCELED)
    return;
  g_autoptr(HySolver) solver = hy_solver_new(solution->model->system);
  g_autoptr(HyArc) arc = hy_solver_run(solver, inputs, NULL, NULL);
  g_assert_cmpmem(solution->arc->rows, solution->arc->n_rows * arc->stride * sizeof(double), arc->rows,
                  arc->n_rows * arc->stride * sizeof(double));
  m->checks++;
}

static void answer_chooser(Monkey *m, GtkFileChooser *chooser) {
  g_autofree char *suggested = NULL;
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  if (gtk_file_chooser_get_action(chooser) == GTK_FILE_CHOOSER_ACTION_SAVE)
    suggested = gtk_file_chooser_get_current_name(chooser);
  G_GNUC_END_IGNORE_DEPRECATIONS
  const char *suffix = suggested ? strrchr(suggested, '.') : NULL;
  g_autofree char *name = suffix ? g_strdup_printf("file-%u%s", m->files++, suffix) : NULL;
  hy_test_choose_file(name ? hy_scratch_path(m->scratch, name) : NULL);
}

static void dismiss(Monkey *m) {
  GtkWidget *dialog = front();
  if (GTK_IS_POPOVER(dialog))
    gtk_popover_popdown(GTK_POPOVER(dialog));
  else
    gtk_window_close(GTK_WINDOW(dialog));
}

static void confirm(Monkey *m) {
  GtkWidget *dialog = front();
  GtkWidget *button = GTK_IS_WINDOW(dialog) ? gtk_window_get_default_widget(GTK_WINDOW(dialog)) : NULL;
  if (GTK_IS_BUTTON(button) && gtk_widget_is_sensitive(button))
    g_signal_emit_by_name(button, "clicked");
}

typedef struct {
  const char *name;
  void (*act)(Monkey *m);
  guint weight_in_window, weight_in_dialog;
} Move;

static const Move moves[] = {
    {"slider", move_slider, 36, 1}, {"type", type_value, 8, 3},    {"click", click, 8, 6},
    {"choose", choose, 3, 2},       {"unfold", unfold, 1, 0},      {"action", use_action, 6, 0},
    {"view", change_view, 4, 0},    {"model", change_model, 5, 0}, {"edit", edit, 6, 0},
    {"export", export, 3, 0},       {"cancel", cancel, 3, 0},      {"resize", resize, 1, 0},
    {"draw", draw, 10, 2},          {"check", check, 8, 0},        {"dismiss", dismiss, 0, 2},
    {"confirm", confirm, 0, 3},     {"turn", turn, 1, 3},          {"menu", open_menu, 1, 0},
    {"layers", open_layers, 4, 0},  {"teach", teach, 3, 0},
};

static const Move *pick_move(Monkey *m, gboolean in_dialog) {
  for (;;) {
    const Move *move = &ONE_OF(m, moves);
    if (below(m, moves[0].weight_in_window) < (in_dialog ? move->weight_in_dialog : move->weight_in_window))
      return move;
  }
}

static void take_step(Monkey *m, guint step) {
  GtkWidget *window = front();
  if (GTK_IS_FILE_CHOOSER_DIALOG(window)) {
    answer_chooser(m, GTK_FILE_CHOOSER(window));
    return;
  }
  const Move *move = pick_move(m, window != GTK_WIDGET(m->window));
  g_test_message("%u %s", step, move->name);
  move->act(m);
  /* GTK 4.8 leaks a widget that is hidden with the focus in it, if another follows within the frame. No hand
   * is that quick, so only sliders and edits come in bursts. */
  if (move->act != move_slider && move->act != edit && move->act != draw)
    draw(m);
  /* Sometimes the next step comes before anything else has had its turn. */
  for (guint turns = below(m, 4); turns > 0; turns--)
    g_main_context_iteration(NULL, FALSE);
}

static void test_monkey(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(GPtrArray) models = hy_bundled_list();
  g_autoptr(GPtrArray) requests = g_ptr_array_new_with_free_func((GDestroyNotify)hy_inputs_unref);
  HyWindow *window = hy_test_window_new();
  Monkey m = {random, window, hy_window_get_document(window), scratch, models, requests};
  g_signal_connect_swapped(m.document, "settings-changed", G_CALLBACK(on_settings_changed), &m);
  g_signal_connect_swapped(m.document, "solution-changed", G_CALLBACK(on_solution_changed), &m);
  change_model(&m);
  check(&m);
  for (guint step = 1; step <= step_count; step++)
    take_step(&m, step);
  hy_test_window_destroy(window);
  g_test_message("%u steps from seed %u: %u solutions shown, %u solved again, %u files", step_count, seed,
                 m.solutions, m.checks, m.files);
  g_assert_cmpuint(m.solutions, >, 0);
}

int main(int argc, char **argv) {
  hy_test_window_init(&argc, &argv);
  if (argc > 1)
    step_count = g_ascii_strtoull(argv[1], NULL, 10);
  if (argc > 2)
    seed = g_ascii_strtoull(argv[2], NULL, 10);
  g_test_add_func("/monkey", test_monkey);
  return g_test_run();
}
