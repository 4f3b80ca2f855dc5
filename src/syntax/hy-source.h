/* A piece of program text, and places in it. */
#pragma once

#include <glib.h>

/* Immutable and shared between threads. */
typedef struct HySource HySource;

/* Copies `text`, which is UTF-8 with any line ends; invalid bytes become U+FFFD. `length` may be -1.
 * `name` is what errors call it: a path, or a word such as "--set". */
HySource *hy_source_new(const char *name, const char *text, gssize length);
HySource *hy_source_ref(HySource *source);
void hy_source_unref(HySource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HySource, hy_source_unref)

const char *hy_source_name(const HySource *source);
/* Ends in a NUL. */
const char *hy_source_text(const HySource *source);
gsize hy_source_length(const HySource *source);

/* The bytes from `start` up to `end`. It borrows the source, which is NULL for no place at all. */
typedef struct {
  HySource *source;
  guint start, end;
} HySpan;

/* Both count from 1, and the column counts characters. */
typedef struct {
  guint line, column;
} HyPosition;

HyPosition hy_source_position(const HySource *source, guint offset);
/* The line that holds `offset`, without its line end. */
HySpan hy_source_line_at(HySource *source, guint offset);

/* From the start of `first` to the end of `last`. */
static inline HySpan hy_span_join(HySpan first, HySpan last) {
  return (HySpan){first.source, first.start, last.end};
}

/* The caller frees it. */
char *hy_span_text(HySpan span);
