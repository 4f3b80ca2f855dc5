#include "hy-source.h"

#include <string.h>

struct HySource {
  char *name;
  char *text;
  gsize length;
  GArray *line_starts; /* guint */
};

static GArray *find_line_starts(const char *text) {
  GArray *starts = g_array_new(FALSE, FALSE, sizeof(guint));

  for (guint offset = 0;;) {
    g_array_append_val(starts, offset);
    offset += strcspn(text + offset, "\r\n");
    if (text[offset] == '\0')
      return starts;
    offset += text[offset] == '\r' && text[offset + 1] == '\n' ? 2 : 1;
  }
}

HySource *hy_source_new(const char *name, const char *text, gssize length) {
  g_return_val_if_fail(name != NULL && text != NULL, NULL);

  HySource *source = g_atomic_rc_box_new0(HySource);
  source->name = g_strdup(name);
  source->text = g_utf8_make_valid(text, length);
  source->length = strlen(source->text);
  source->line_starts = find_line_starts(source->text);
  return source;
}

HySource *hy_source_ref(HySource *source) {
  return g_atomic_rc_box_acquire(source);
}

static void clear_source(gpointer data) {
  HySource *source = data;

  g_free(source->name);
  g_free(source->text);
  g_array_unref(source->line_starts);
}

void hy_source_unref(HySource *source) {
  g_atomic_rc_box_release_full(source, clear_source);
}

const char *hy_source_name(const HySource *source) {
  return source->name;
}

const char *hy_source_text(const HySource *source) {
  return source->text;
}

gsize hy_source_length(const HySource *source) {
  return source->length;
}

static guint line_index(const HySource *source, guint offset) {
  guint low = 0;
  guint high = source->line_starts->len;

  while (high - low > 1) {
    guint middle = low + (high - low) / 2;
    if (g_array_index(source->line_starts, guint, middle) <= offset)
      low = middle;
    else
      high = middle;
  }
  return low;
}

HyPosition hy_source_position(const HySource *source, guint offset) {
  offset = MIN(offset, source->length);
  guint index = line_index(source, offset);
  guint start = g_array_index(source->line_starts, guint, index);

  return (HyPosition){index + 1, g_utf8_strlen(source->text + start, offset - start) + 1};
}

HySpan hy_source_line_at(HySource *source, guint offset) {
  guint start = g_array_index(source->line_starts, guint, line_index(source, offset));

  return (HySpan){source, start, start + strcspn(source->text + start, "\r\n")};
}

char *hy_span_text(HySpan span) {
  return span.source ? g_strndup(span.source->text + span.start, span.end - span.start) : g_strdup("");
}
