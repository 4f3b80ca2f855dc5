#include "app/document/hy-lesson-state.h"

#include "app/document/hy-view-keys.h"
#include "base/hy-text.h"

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
  if (!hy_document_get_view(self->document, "withhold"))
    return HY_WITHHELD_NOTHING;
  g_autoptr(HyView) view = hy_key_parse(self->document, "withhold", hy_document_get_model(self->document),
                                        hy_document_get_settings(self->document));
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
  g_signal_emit_by_name(self, "featured-changed");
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

static void hy_lesson_state_finalize(GObject *object) {
  g_free(HY_LESSON_STATE(object)->step);
  g_strfreev(HY_LESSON_STATE(object)->featured);
  G_OBJECT_CLASS(hy_lesson_state_parent_class)->finalize(object);
}

static void hy_lesson_state_class_init(HyLessonStateClass *class) {
  G_OBJECT_CLASS(class)->finalize = hy_lesson_state_finalize;
  g_signal_new("featured-changed", HY_TYPE_LESSON_STATE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               0);
}

static void hy_lesson_state_init(HyLessonState *self) {}
