#include "app/teach/hy-lesson-bar.h"

#include <glib/gi18n-lib.h>

#include "app/document/hy-lesson-state.h"
#include "app/widgets/hy-math-label.h"
#include "app/widgets/hy-toast.h"
#include "app/widgets/hy-widgets.h"
#include "model/hy-lesson.h"

#define NO_STEP (-1)

struct _HyLessonBar {
  AdwBin parent_instance;
  HyDocument *document;
  GtkLabel *title;
  HyMathLabel *text;
  GtkMenuButton *steps;
  GtkWidget *start, *controls, *previous, *next;

  int index;     /* of the step that is shown, or NO_STEP */
  char *applied; /* what that step set when it was last applied */
};

G_DEFINE_FINAL_TYPE(HyLessonBar, hy_lesson_bar, ADW_TYPE_BIN)

static int count_steps(HyLessonBar *self) {
  const HyModel *model = hy_document_get_model(self->document);
  return model != NULL ? (int)model->steps->len : 0;
}

static const HyLessonStep *step_at(HyLessonBar *self, int index) {
  return index == NO_STEP ? NULL : hy_document_get_model(self->document)->steps->pdata[index];
}

static char *prose_of(const char *text) {
  GString *prose = g_string_new(text);
  g_string_replace(prose, "\n\n", "\n", 0);
  /* A formula stays on one line, if it fits. */
  static const char *const signs[] = {"=", "+", "−", "≤", "≥", "<", ">", "→"};
  for (guint i = 0; i < G_N_ELEMENTS(signs); i++) {
    g_autofree char *loose = g_strconcat(" ", signs[i], " ", NULL);
    g_autofree char *bound = g_strconcat("\u00a0", signs[i], "\u00a0", NULL);
    g_string_replace(prose, loose, bound, 0);
  }
  /* In mathematics, a backslash and a space are a command. */
  g_string_replace(prose, "\\\u00a0", "\\ ", 0);
  return g_string_free(prose, FALSE);
}

static void show_step(HyLessonBar *self) {
  int count = count_steps(self);
  const HyLessonStep *step = step_at(self, self->index);
  gtk_widget_set_visible(GTK_WIDGET(self), count > 0);
  gtk_widget_set_visible(self->start, step == NULL);
  gtk_widget_set_visible(self->controls, step != NULL);
  gtk_widget_set_visible(GTK_WIDGET(self->text), step != NULL && step->text[0] != '\0');
  if (step == NULL) {
    g_autofree char *title = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "A lesson in %d step", "A lesson in %d steps", count), count);
    gtk_label_set_text(self->title, title);
    return;
  }
  /* Translators: the place in a lesson, as in "step 2 of 6". */
  g_autofree char *place = g_strdup_printf(_("%d of %d"), self->index + 1, count);
  g_autofree char *prose = prose_of(step->text);
  gtk_menu_button_set_label(self->steps, place);
  gtk_label_set_text(self->title, step->title);
  hy_math_label_set_prose(self->text, prose);
  gtk_widget_set_sensitive(self->previous, self->index > 0);
  gtk_widget_set_sensitive(self->next, self->index + 1 < count);
}

static void apply_view(HyDocument *document, const HyViewSetup *view) {
  g_auto(GStrv) keys = hy_document_dup_view_keys(document);
  for (char **key = keys; *key != NULL; key++)
    if (hy_view_setup_get(view, *key) == NULL)
      hy_document_set_view(document, *key, NULL);
  for (guint i = 0; i < hy_view_setup_count(view); i++)
    hy_document_set_view(document, hy_view_setup_key(view, i),
                         hy_view_setup_get(view, hy_view_setup_key(view, i)));
}

/* The step's lines without its sentences, so that mending a word does not put the sliders back. */
static char *settings_text(HyLessonBar *self, const HyLessonStep *step) {
  HyAstList statements = hy_document_get_model(self->document)->tree->statements;
  for (guint i = 0; i < statements.count; i++) {
    const HyAst *node = statements.items[i];
    if (node->kind == HY_AST_STEP && g_str_equal(node->block->label, step->name) &&
        node->block->body.count > 0)
      return hy_span_text(hy_span_join(node->block->body.items[0]->span, node->span));
  }
  return g_strdup("");
}

static void go_to(HyLessonBar *self, int index) {
  const HyModel *model = hy_document_get_model(self->document);
  const HyLessonStep *step = step_at(self, index);
  g_autoptr(GError) error = NULL;
  g_autoptr(HySettings) settings = step != NULL ? hy_lesson_step_settings(step, model, &error) : NULL;
  if (error != NULL)
    hy_toast(GTK_WIDGET(self), "%s", error->message);
  self->index = index;
  g_free(self->applied);
  self->applied = step != NULL ? settings_text(self, step) : NULL;
  hy_lesson_state_set_step(hy_lesson_state_of(self->document), step != NULL ? step->name : NULL);
  hy_document_clear_cursor(self->document, HY_CURSOR_PLAYBACK);
  if (step != NULL) {
    hy_document_set_settings(self->document, settings);
    apply_view(self->document, step->view);
  }
  hy_lesson_state_set_featured(hy_lesson_state_of(self->document),
                               step != NULL ? (const char *const *)step->sliders : NULL);
  show_step(self);
}

static void move_by(HyLessonBar *self, int offset) {
  if (self->index + offset >= 0 && self->index + offset < count_steps(self))
    go_to(self, self->index + offset);
}

static void fill_menu(GtkMenuButton *button, gpointer data) {
  HyLessonBar *self = data;
  g_autoptr(GMenu) menu = g_menu_new();
  for (int i = 0; i < count_steps(self); i++) {
    g_autoptr(GString) label = g_string_new(NULL);
    g_string_printf(label, "%d. %s", i + 1, step_at(self, i)->title);
    g_string_replace(label, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target(item, "win.show-step", "s", step_at(self, i)->name);
    g_menu_append_item(menu, item);
  }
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
      go_to(self, index);
  }
  show_step(self);
}

static void on_opened(HyLessonBar *self) {
  self->index = NO_STEP;
  show_step(self);
}

static void on_previous_clicked(HyLessonBar *self) {
  move_by(self, -1);
}

static void on_next_clicked(HyLessonBar *self) {
  move_by(self, 1);
}

static void on_previous(GSimpleAction *action, GVariant *parameter, gpointer self) {
  move_by(self, -1);
}

static void on_next(GSimpleAction *action, GVariant *parameter, gpointer self) {
  move_by(self, 1);
}

static void on_show(GSimpleAction *action, GVariant *name, gpointer self) {
  int index = find_step(self, g_variant_get_string(name, NULL));
  if (index != NO_STEP)
    go_to(self, index);
}

static void on_leave(GSimpleAction *action, GVariant *parameter, gpointer self) {
  if (HY_LESSON_BAR(self)->index != NO_STEP)
    go_to(self, NO_STEP);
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
  move_by(self, forward ? 1 : -1);
  return TRUE;
}

void hy_lesson_bar_add_actions(HyLessonBar *self, GActionMap *window) {
  static const GActionEntry entries[] = {{"previous-step", on_previous},
                                         {"next-step", on_next},
                                         {"show-step", on_show, "s"},
                                         {"leave-lesson", on_leave}};
  g_action_map_add_action_entries(window, entries, G_N_ELEMENTS(entries), self);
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
  g_object_unref(self->document);
  G_OBJECT_CLASS(hy_lesson_bar_parent_class)->finalize(object);
}

static void hy_lesson_bar_class_init(HyLessonBarClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = hy_lesson_bar_finalize;
  gtk_widget_class_set_css_name(widget_class, "lessonbar");
  g_type_ensure(HY_TYPE_MATH_LABEL);
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("teach/lesson-bar.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyLessonBar, title);
  gtk_widget_class_bind_template_child(widget_class, HyLessonBar, text);
  gtk_widget_class_bind_template_child(widget_class, HyLessonBar, steps);
  gtk_widget_class_bind_template_child(widget_class, HyLessonBar, start);
  gtk_widget_class_bind_template_child(widget_class, HyLessonBar, controls);
  gtk_widget_class_bind_template_child(widget_class, HyLessonBar, previous);
  gtk_widget_class_bind_template_child(widget_class, HyLessonBar, next);
  gtk_widget_class_bind_template_callback(widget_class, on_previous_clicked);
  gtk_widget_class_bind_template_callback(widget_class, on_next_clicked);
}

static void hy_lesson_bar_init(HyLessonBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_menu_button_set_create_popup_func(self->steps, fill_menu, self, NULL);
}

GtkWidget *hy_lesson_bar_new(HyDocument *document) {
  HyLessonBar *self = g_object_new(HY_TYPE_LESSON_BAR, NULL);
  self->document = g_object_ref(document);
  g_signal_connect_object(document, "opened", G_CALLBACK(on_opened), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "compiled", G_CALLBACK(on_compiled), self, G_CONNECT_SWAPPED);
  on_opened(self);
  return GTK_WIDGET(self);
}
