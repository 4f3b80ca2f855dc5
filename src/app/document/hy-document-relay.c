#include "app/document/hy-document.h"

void hy_document_toast(HyDocument *self, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_signal_emit_by_name(self, "toast", valid);
}
