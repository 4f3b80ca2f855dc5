#include "syntax/hy-source.h"

#include <string.h>

/* A line may be megabytes long, so columns are counted from the nearest of these marks. */
#define BYTES_BETWEEN_MARKS 256

struct HySource {
  char *name;
  char *text;
  gsize length;
  GArray *line_starts; /* guint */
  guint *marks;        /* how many characters come before each */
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

static guint count_characters(const char *text, guint length) {
  guint count = 0;

  for (guint i = 0; i < length; i++)
    count += ((guchar)text[i] & 0xC0) != 0x80;
  return count;
}

static guint *find_marks(const char *text, gsize length) {
  guint *marks = g_new0(guint, length / BYTES_BETWEEN_MARKS + 1);

  for (gsize i = 0; i < length / BYTES_BETWEEN_MARKS; i++)
    marks[i + 1] = marks[i] + count_characters(text + i * BYTES_BETWEEN_MARKS, BYTES_BETWEEN_MARKS);
  return marks;
}

HySource *hy_source_new(const char *name, const char *text, gssize length) {
  g_return_val_if_fail(name != NULL && text != NULL, NULL);

  HySource *source = g_atomic_rc_box_new0(HySource);
  source->name = g_strdup(name);
  source->text = g_utf8_make_valid(text, length);
  source->length = strlen(source->text);
  source->line_starts = find_line_starts(source->text);
  source->marks = find_marks(source->text, source->length);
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
  g_free(source->marks);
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

static guint characters_before(const HySource *source, guint offset) {
  guint rest = offset % BYTES_BETWEEN_MARKS;

  return source->marks[offset / BYTES_BETWEEN_MARKS] + count_characters(source->text + offset - rest, rest);
}

HyPosition hy_source_position(const HySource *source, guint offset) {
  offset = MIN(offset, source->length);
  guint index = line_index(source, offset);
  guint start = g_array_index(source->line_starts, guint, index);

  return (HyPosition){index + 1, characters_before(source, offset) - characters_before(source, start) + 1};
}

HySpan hy_source_line_at(HySource *source, guint offset) {
  const GArray *starts = source->line_starts;
  guint index = line_index(source, offset);
  HySpan line = {source, g_array_index(starts, guint, index),
                 index + 1 < starts->len ? g_array_index(starts, guint, index + 1) : source->length};

  while (line.end > line.start && strchr("\r\n", source->text[line.end - 1]))
    line.end--;
  return line;
}

char *hy_span_text(HySpan span) {
  return span.source ? g_strndup(span.source->text + span.start, span.end - span.start) : g_strdup("");
}
