#include "app/document/hy-lesson-state.h"

#include "base/hy-text.h"
#include "view/hy-view.h"

struct _HyLessonState {
  GObject parent_instance;
  HyDocument *document; /* which owns this */
  char *step;
  GStrv featured;
};

G_DEFINE_FINAL_TYPE(HyLessonState, hy_lesson_state, G_TYPE_OBJECT)

const char *hy_lesson_state_get_step(HyLessonState *self) {
  g_return_val_if_fail(HY_IS_LESSON_STATE(self), NULL);
  return self->step;
}

void hy_lesson_state_set_step(HyLessonState *self, const char *name) {
  g_return_if_fail(HY_IS_LESSON_STATE(self));
  hy_text_assign(&self->step, name);
  hy_document_set_choices_aside(self->document, name != NULL);
}

HyWithheld hy_lesson_state_get_withheld(HyLessonState *self) {
  const char *text = hy_document_get_view(self->document, "withhold");
  if (!text)
    return HY_WITHHELD_NOTHING;
  g_autoptr(HyViewSetup) setup = hy_view_setup_new();
  hy_view_setup_set(setup, "withhold", text);
  g_autoptr(HyView) view =
      hy_view_parse(setup, hy_document_get_model(self->document), hy_document_get_settings(self->document));
  return view->withhold;
}

const char *const *hy_lesson_state_get_featured(HyLessonState *self) {
  g_return_val_if_fail(HY_IS_LESSON_STATE(self), NULL);
  return (const char *const *)self->featured;
}

void hy_lesson_state_set_featured(HyLessonState *self, const char *const *names) {
  g_return_if_fail(HY_IS_LESSON_STATE(self));
  const char *const *old = hy_lesson_state_get_featured(self);
  if (names == old || (names && old && g_strv_equal(names, old)))
    return;
  g_strfreev(self->featured);
  self->featured = g_strdupv((GStrv)names);
  g_object_notify(G_OBJECT(self), "featured");
}

static void on_opened(HyLessonState *self) {
  hy_lesson_state_set_step(self, NULL);
  hy_lesson_state_set_featured(self, NULL);
}

HyLessonState *hy_lesson_state_of(HyDocument *document) {
  g_return_val_if_fail(HY_IS_DOCUMENT(document), NULL);
  HyLessonState *self = g_object_get_data(G_OBJECT(document), "hy-lesson-state");
  if (self)
    return self;
  self = g_object_new(HY_TYPE_LESSON_STATE, NULL);
  self->document = document;
  g_object_set_data_full(G_OBJECT(document), "hy-lesson-state", self, g_object_unref);
  g_signal_connect_object(document, "opened", G_CALLBACK(on_opened), self, G_CONNECT_SWAPPED);
  return self;
}

static void hy_lesson_state_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  g_value_set_boxed(value, HY_LESSON_STATE(object)->featured);
}

static void hy_lesson_state_finalize(GObject *object) {
  g_free(HY_LESSON_STATE(object)->step);
  g_strfreev(HY_LESSON_STATE(object)->featured);
  G_OBJECT_CLASS(hy_lesson_state_parent_class)->finalize(object);
}

static void hy_lesson_state_class_init(HyLessonStateClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  object_class->get_property = hy_lesson_state_get_property;
  object_class->finalize = hy_lesson_state_finalize;
  g_object_class_install_property(
      object_class, 1,
      g_param_spec_boxed("featured", NULL, NULL, G_TYPE_STRV, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
}

static void hy_lesson_state_init(HyLessonState *self) {}
