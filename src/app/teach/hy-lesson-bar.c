#include "app/teach/hy-lesson-bar.h"

#include <glib/gi18n-lib.h>

#include "app/document/hy-lesson-state.h"
#include "app/document/hy-view-keys.h"
#include "app/explore/hy-save.h"
#include "app/teach/hy-step-text.h"
#include "app/widgets/hy-math-label.h"
#include "app/widgets/hy-toast.h"
#include "app/widgets/hy-widgets.h"
#include "base/hy-output.h"
#include "type/hy-prose.h"
#include "view/hy-handout.h"

#define NO_STEP (-1)

struct _HyLessonBar {
  AdwBin parent_instance;
  HyDocument *document;
  HyMathLabel *title;
  HyStepText *text;
  GtkMenuButton *steps;
  GtkProgressBar *progress;
  GtkWidget *start, *controls, *previous, *next;
  GSimpleAction *export;

  int index;               /* of the step that is shown, or NO_STEP */
  guint n_revealed;        /* of its reveals */
  char *applied;           /* what that step set when it was last applied */
  gboolean wants_playback; /* as soon as its solution is there */
};

G_DEFINE_FINAL_TYPE(HyLessonBar, hy_lesson_bar, ADW_TYPE_BIN)

static int count_steps(HyLessonBar *self) {
  const HyModel *model = hy_document_get_model(self->document);
  return model != NULL ? (int)model->steps->len : 0;
}

static const HyLessonStep *step_at(HyLessonBar *self, int index) {
  return index == NO_STEP ? NULL : hy_document_get_model(self->document)->steps->pdata[index];
}

static guint count_reveals(HyLessonBar *self, int index) {
  return index == NO_STEP ? 0 : step_at(self, index)->reveals->len;
}

static gboolean is_withholding(HyLessonBar *self) {
  return hy_withheld_is_any(hy_lesson_state_get_withheld(hy_lesson_state_of(self->document)));
}

/* `solution` may be NULL. */
static void show_text(HyLessonBar *self, const HySolution *solution) {
  hy_step_text_show(self->text, hy_document_get_model(self->document), step_at(self, self->index),
                    self->n_revealed, solution ? solution->inputs : hy_document_get_inputs(self->document),
                    solution && !is_withholding(self) ? solution->arc : NULL);
}

static void show_next_button(HyLessonBar *self) {
  gboolean reveals = self->n_revealed < count_reveals(self, self->index);
  gtk_button_set_icon_name(GTK_BUTTON(self->next), reveals ? "view-reveal-symbolic" : "go-next-symbolic");
  gtk_widget_set_tooltip_text(self->next, reveals ? _("Reveal (Page Down)") : _("Next Step (Page Down)"));
  hy_widget_set_name(self->next, "%s", reveals ? _("Reveal") : _("Next Step"));
  hy_widget_set_style(self->next, "accent", reveals);
  gtk_widget_set_sensitive(self->next, reveals || self->index + 1 < count_steps(self));
}

static void show_step(HyLessonBar *self) {
  int count = count_steps(self);
  const HyLessonStep *step = step_at(self, self->index);
  g_simple_action_set_enabled(self->export, count > 0);
  gtk_widget_set_visible(GTK_WIDGET(self), count > 0);
  hy_widget_set_style(self, "running", step != NULL);
  gtk_widget_set_visible(self->start, step == NULL);
  gtk_widget_set_visible(self->controls, step != NULL);
  gtk_widget_set_visible(GTK_WIDGET(self->text), step != NULL);
  gtk_progress_bar_set_fraction(
      self->progress,
      step != NULL ? (self->index + (self->n_revealed + 1.0) / (step->reveals->len + 1)) / count : 0);
  if (step == NULL) {
    g_autofree char *title = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "A lesson in %d step", "A lesson in %d steps", count), count);
    hy_math_label_set_prose(self->title, title);
    return;
  }
  /* Translators: the place in a lesson, as in "step 2 of 6". */
  g_autofree char *place = g_strdup_printf(_("%d of %d"), self->index + 1, count);
  gtk_menu_button_set_label(self->steps, place);
  hy_math_label_set_prose(self->title, step->title);
  const HySolution *solution = hy_document_get_solution(self->document);
  show_text(self, solution && solution->inputs == hy_document_get_inputs(self->document) ? solution : NULL);
  gtk_widget_set_sensitive(self->previous, self->index > 0 || self->n_revealed > 0);
  show_next_button(self);
}

/* The step's lines without its sentences, so that mending a word does not put the sliders back. */
static char *settings_text(HyLessonBar *self, const HyLessonStep *step) {
  HyAstList statements = hy_document_get_model(self->document)->tree->statements;
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < statements.count; i++) {
    const HyAst *node = statements.items[i];
    gboolean is_it = node->kind == HY_AST_STEP && g_str_equal(node->block->label, step->name);
    for (guint k = 0; is_it && k < node->block->body.count; k++) {
      g_autofree char *line = hy_span_text(node->block->body.items[k]->span);
      g_string_append_printf(text, "%s\n", line);
    }
  }
  return g_string_free(text, FALSE);
}

/* Sets the keys in which the two differ, and leaves the others as the user has them. */
static void change_view(HyDocument *document, const HyViewSetup *from, const HyViewSetup *to) {
  for (guint i = 0; i < hy_view_setup_count(from); i++)
    if (hy_view_setup_get(to, hy_view_setup_key(from, i)) == NULL)
      hy_document_set_view(document, hy_view_setup_key(from, i), NULL);
  for (guint i = 0; i < hy_view_setup_count(to); i++) {
    const char *key = hy_view_setup_key(to, i);
    if (g_strcmp0(hy_view_setup_get(from, key), hy_view_setup_get(to, key)) != 0)
      hy_document_set_view(document, key, hy_view_setup_get(to, key));
  }
}

static void stop_playback(HyLessonBar *self) {
  self->wants_playback = FALSE;
  hy_document_clear_cursor(self->document, HY_CURSOR_PLAYBACK);
}

static void resume_playback(HyLessonBar *self) {
  if (!self->wants_playback || hy_document_get_busy(self->document))
    return;
  self->wants_playback = FALSE;
  gtk_widget_activate_action(GTK_WIDGET(self), "win.play", NULL);
}

/* A curve that grows is played by itself. Until its solution is there, the cursor keeps it from showing. */
static void play_from(HyLessonBar *self, HyHybridTime moment) {
  g_autoptr(HyView) view = hy_keys_parse(self->document);
  if (!view->grow)
    return;
  hy_document_set_cursor(self->document, HY_CURSOR_PLAYBACK, moment.t, moment.j);
  self->wants_playback = TRUE;
  resume_playback(self);
}

static void go_to(HyLessonBar *self, int index, guint n_revealed) {
  const HyModel *model = hy_document_get_model(self->document);
  const HyLessonStep *step = step_at(self, index);
  g_autoptr(GError) error = NULL;
  g_autoptr(HySettings) settings = step != NULL ? hy_lesson_step_settings(step, model, &error) : NULL;
  if (error != NULL)
    hy_toast(GTK_WIDGET(self), "%s", error->message);
  self->index = index;
  self->n_revealed = MIN(n_revealed, count_reveals(self, index));
  g_free(self->applied);
  self->applied = step != NULL ? settings_text(self, step) : NULL;
  hy_lesson_state_set_step(hy_lesson_state_of(self->document), step != NULL ? step->name : NULL);
  stop_playback(self);
  if (step != NULL) {
    g_autoptr(HyViewSetup) from = hy_keys_dup(self->document),
                           to = hy_lesson_step_dup_view(step, self->n_revealed);
    hy_document_set_settings(self->document, settings);
    change_view(self->document, from, to);
  }
  hy_lesson_state_set_featured(hy_lesson_state_of(self->document),
                               step != NULL ? (const char *const *)step->sliders : NULL);
  show_step(self);
}

static void begin_step(HyLessonBar *self, int index) {
  go_to(self, index, 0);
  const HyInputs *inputs = hy_document_get_inputs(self->document);
  if (inputs != NULL)
    play_from(self, (HyHybridTime){inputs->options.tspan[0], inputs->options.jspan[0]});
}

/* FALSE if there is no solution. */
static gboolean find_end_in_sight(HyLessonBar *self, HyHybridTime *end) {
  const HySolution *solution = hy_document_get_solution(self->document);
  HyWithheld withheld = hy_lesson_state_get_withheld(hy_lesson_state_of(self->document));
  g_autoptr(HyArc) arc = solution != NULL ? hy_arc_withhold(solution->arc, withheld, NULL) : NULL;
  if (arc == NULL || arc->n_rows == 0)
    return FALSE;
  *end = (HyHybridTime){hy_arc_t(arc, arc->n_rows - 1), hy_arc_j(arc, arc->n_rows - 1)};
  return TRUE;
}

/* The sliders stay where they are. */
static void reveal(HyLessonBar *self, guint n_revealed) {
  const HyLessonStep *step = step_at(self, self->index);
  g_autoptr(HyViewSetup) from = hy_lesson_step_dup_view(step, self->n_revealed),
                         to = hy_lesson_step_dup_view(step, n_revealed);
  HyHybridTime before = {0}, after = {0};
  gboolean has_arc = find_end_in_sight(self, &before);
  if (g_strcmp0(hy_view_setup_get(from, "withhold"), hy_view_setup_get(to, "withhold")) != 0)
    stop_playback(self);
  self->n_revealed = n_revealed;
  change_view(self->document, from, to);
  show_step(self);
  if (has_arc && find_end_in_sight(self, &after) && (after.t > before.t || after.j > before.j))
    play_from(self, before);
}

static void go_on(HyLessonBar *self) {
  if (self->n_revealed < count_reveals(self, self->index))
    reveal(self, self->n_revealed + 1);
  else if (self->index + 1 < count_steps(self))
    begin_step(self, self->index + 1);
}

/* To the step before as it was left, with all of it revealed. */
static void go_back(HyLessonBar *self) {
  if (self->n_revealed > 0)
    reveal(self, self->n_revealed - 1);
  else if (self->index > 0)
    go_to(self, self->index - 1, G_MAXUINT);
}

static void fill_menu(GtkMenuButton *button, gpointer data) {
  HyLessonBar *self = data;
  g_autoptr(GMenu) menu = g_menu_new(), steps = g_menu_new(), more = g_menu_new();
  for (int i = 0; i < count_steps(self); i++) {
    g_autoptr(HyProse) title = hy_prose_parse(step_at(self, i)->title);
    g_autoptr(GString) label = g_string_new(NULL);
    g_string_printf(label, "%d. %s", i + 1, hy_prose_text(title));
    g_string_replace(label, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target(item, "win.show-step", "s", step_at(self, i)->name);
    g_menu_append_item(steps, item);
  }
  g_menu_append(more, _("Export _Handout…"), "win.export-handout");
  g_menu_append_section(menu, NULL, G_MENU_MODEL(steps));
  g_menu_append_section(menu, NULL, G_MENU_MODEL(more));
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static int find_step(HyLessonBar *self, const char *name) {
  for (int i = 0; name != NULL && i < count_steps(self); i++)
    if (g_str_equal(step_at(self, i)->name, name))
      return i;
  return NO_STEP;
}

/* An edit keeps the place in the lesson, and takes effect in the step that is shown. */
static void on_compiled(HyLessonBar *self) {
  if (self->index != NO_STEP) {
    int found = find_step(self, hy_lesson_state_get_step(hy_lesson_state_of(self->document)));
    int index = found != NO_STEP ? found : MIN(self->index, count_steps(self) - 1);
    g_autofree char *now = found != NO_STEP ? settings_text(self, step_at(self, found)) : NULL;
    self->index = index;
    if (g_strcmp0(now, self->applied) != 0)
      go_to(self, index, self->n_revealed);
  }
  show_step(self);
}

/* While a slider is dragged, the numbers are those of the solution in the plots. */
static void on_solution_changed(HyLessonBar *self) {
  const HySolution *solution = hy_document_get_solution(self->document);
  if (self->index != NO_STEP && self->index < count_steps(self) && solution != NULL &&
      solution->model == hy_document_get_model(self->document))
    show_text(self, solution);
}

static void on_cursor_changed(HyLessonBar *self) {
  self->wants_playback &= hy_document_get_cursor_of(self->document, HY_CURSOR_PLAYBACK, NULL, NULL);
}

static void on_opened(HyLessonBar *self) {
  self->index = NO_STEP;
  self->n_revealed = 0;
  show_step(self);
}

static void on_previous(GSimpleAction *action, GVariant *parameter, gpointer self) {
  go_back(self);
}

static void on_next(GSimpleAction *action, GVariant *parameter, gpointer self) {
  go_on(self);
}

static void on_show(GSimpleAction *action, GVariant *name, gpointer self) {
  int index = find_step(self, g_variant_get_string(name, NULL));
  if (index != NO_STEP)
    begin_step(self, index);
}

static void on_leave(GSimpleAction *action, GVariant *parameter, gpointer self) {
  if (HY_LESSON_BAR(self)->index != NO_STEP)
    go_to(self, NO_STEP, 0);
}

static gboolean write_handout(gpointer model, const char *path, const HyWatch *watch, GError **error) {
  g_autoptr(GBytes) pdf = hy_handout_new(model, watch, error);
  return pdf && hy_output_save(path, g_bytes_get_data(pdf, NULL), g_bytes_get_size(pdf), error);
}

static void on_export(HyLessonBar *self) {
  if (hy_document_get_stale(self->document)) {
    hy_toast(GTK_WIDGET(self), _("Not exported: the model has an error"));
    return;
  }
  hy_save_ask(GTK_WIDGET(self), self->document,
              &(HySaveRequest){_("Export Handout"), NULL, "-handout.pdf", write_handout,
                               hy_model_ref(hy_document_get_model(self->document)),
                               (GDestroyNotify)hy_model_unref, _("Exporting the Handout")});
}

/* A presenter's clicker must turn the page even while a slider has the focus. */
static gboolean on_key(HyLessonBar *self, guint key, guint code, GdkModifierType modifiers) {
  gboolean forward = key == GDK_KEY_Page_Down || key == GDK_KEY_KP_Page_Down;
  gboolean back = key == GDK_KEY_Page_Up || key == GDK_KEY_KP_Page_Up;
  if ((!forward && !back) || (modifiers & gtk_accelerator_get_default_mod_mask()) != 0 ||
      count_steps(self) == 0)
    return FALSE;
  GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self)));
  if (focus != NULL && gtk_widget_get_mapped(focus) &&
      (GTK_IS_TEXT_VIEW(focus) || gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER) != NULL))
    return FALSE;
  (forward ? go_on : go_back)(self);
  return TRUE;
}

void hy_lesson_bar_add_actions(HyLessonBar *self, GActionMap *window) {
  static const GActionEntry entries[] = {{"previous-step", on_previous},
                                         {"next-step", on_next},
                                         {"show-step", on_show, "s"},
                                         {"leave-lesson", on_leave}};
  g_action_map_add_action_entries(window, entries, G_N_ELEMENTS(entries), self);
  g_action_map_add_action(window, G_ACTION(self->export));
  GtkEventController *keys = gtk_event_controller_key_new();
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  g_signal_connect_object(keys, "key-pressed", G_CALLBACK(on_key), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller(GTK_WIDGET(window), keys);
}

const HyShortcut *hy_lesson_bar_shortcuts(void) {
  static const HyShortcut shortcuts[] = {
      {N_("Teaching"), N_("Next step of the lesson"), "Page_Down"},
      {N_("Teaching"), N_("Previous step of the lesson"), "Page_Up"},
      {NULL},
  };
  return shortcuts;
}

static void hy_lesson_bar_finalize(GObject *object) {
  HyLessonBar *self = HY_LESSON_BAR(object);
  g_free(self->applied);
  g_object_unref(self->export);
  g_object_unref(self->document);
  G_OBJECT_CLASS(hy_lesson_bar_parent_class)->finalize(object);
}

static void hy_lesson_bar_class_init(HyLessonBarClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = hy_lesson_bar_finalize;
  gtk_widget_class_set_css_name(widget_class, "lessonbar");
  g_type_ensure(HY_TYPE_MATH_LABEL);
  g_type_ensure(HY_TYPE_STEP_TEXT);
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("teach/lesson-bar.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyLessonBar, title);
  gtk_widget_class_bind_template_child(widget_class, HyLessonBar, text);
  gtk_widget_class_bind_template_child(widget_class, HyLessonBar, steps);
  gtk_widget_class_bind_template_child(widget_class, HyLessonBar, progress);
  gtk_widget_class_bind_template_child(widget_class, HyLessonBar, start);
  gtk_widget_class_bind_template_child(widget_class, HyLessonBar, controls);
  gtk_widget_class_bind_template_child(widget_class, HyLessonBar, previous);
  gtk_widget_class_bind_template_child(widget_class, HyLessonBar, next);
  gtk_widget_class_bind_template_callback(widget_class, go_back);
  gtk_widget_class_bind_template_callback(widget_class, go_on);
}

static void hy_lesson_bar_init(HyLessonBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_menu_button_set_create_popup_func(self->steps, fill_menu, self, NULL);
  self->export = g_simple_action_new("export-handout", NULL);
  g_signal_connect_object(self->export, "activate", G_CALLBACK(on_export), self, G_CONNECT_SWAPPED);
}

GtkWidget *hy_lesson_bar_new(HyDocument *document) {
  HyLessonBar *self = g_object_new(HY_TYPE_LESSON_BAR, NULL);
  self->document = g_object_ref(document);
  static const HyHandler handlers[] = {
      {"opened", G_CALLBACK(on_opened)},
      {"compiled", G_CALLBACK(on_compiled)},
      {"solution-changed", G_CALLBACK(on_solution_changed)},
      {"cursor-changed", G_CALLBACK(on_cursor_changed)},
      {"notify::busy", G_CALLBACK(resume_playback)},
      {NULL},
  };
  hy_connect_all(document, handlers, self);
  on_opened(self);
  return GTK_WIDGET(self);
}
