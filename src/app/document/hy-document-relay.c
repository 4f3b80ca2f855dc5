/* For the panels that reach the lesson and the toasts through the document. */
#include "app/document/hy-lesson-state.h"

static void relay_featured(HyDocument *self, GParamSpec *spec) {
  g_signal_emit_by_name(self, "notify::featured", spec);
}

static HyLessonState *lesson_of(HyDocument *self) {
  HyLessonState *lesson = hy_lesson_state_of(self);
  if (!g_signal_handler_find(lesson, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, self))
    g_signal_connect_swapped(lesson, "notify::featured", G_CALLBACK(relay_featured), self);
  return lesson;
}

const char *const *hy_document_get_featured(HyDocument *self) {
  return hy_lesson_state_get_featured(lesson_of(self));
}

void hy_document_set_featured(HyDocument *self, const char *const *names) {
  hy_lesson_state_set_featured(lesson_of(self), names);
}

const char *hy_document_get_step(HyDocument *self) {
  return hy_lesson_state_get_step(lesson_of(self));
}

void hy_document_set_step(HyDocument *self, const char *name) {
  hy_lesson_state_set_step(lesson_of(self), name);
}

void hy_document_toast(HyDocument *self, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_signal_emit_by_name(self, "toast", valid);
}
