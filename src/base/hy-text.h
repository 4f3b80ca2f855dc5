/* Text files as people save them: UTF-8 with or without a mark, UTF-16, Windows-1252; LF, CRLF or CR. */
#pragma once

#include <glib.h>

#define HY_TEXT_ERROR (hy_text_error_quark())
GQuark hy_text_error_quark(void);

typedef enum {
  HY_TEXT_ERROR_TOO_LARGE,
  HY_TEXT_ERROR_NOT_TEXT,
} HyTextError;

/* The largest model or script file. */
#define HY_MAX_SOURCE_BYTES ((gsize)32 * 1000 * 1000)

typedef enum {
  HY_ENCODING_UTF8,
  HY_ENCODING_UTF8_MARKED,
  HY_ENCODING_UTF16_LE,
  HY_ENCODING_UTF16_BE,
  HY_ENCODING_WINDOWS_1252,
} HyEncoding;

typedef enum {
  HY_NEWLINE_LF,
  HY_NEWLINE_CRLF,
  HY_NEWLINE_CR,
} HyNewline;

/* How a file was saved, so that it can be saved the same way. All zero is plain UTF-8 with LF. */
typedef struct {
  HyEncoding encoding;
  HyNewline newline;
} HyTextFormat;

/* Valid UTF-8 with LF line ends and no mark, which the caller frees; NULL for binary data. `format` may be
 * NULL. Errors here and below say what is wrong but do not name the file: the caller gives the place. */
char *hy_text_decode(const void *bytes, gsize size, HyTextFormat *format, GError **error);

/* Reads and decodes a file, or a pipe, of at most `max_bytes`. I/O errors are in G_FILE_ERROR. */
char *hy_text_read(const char *path, gsize max_bytes, HyTextFormat *format, GError **error);

/* The first character of `text` that the encoding cannot hold, or NULL. */
const char *hy_text_find_misfit(const char *text, HyEncoding encoding);
/* The bytes that hold `text`, which has no such character, in `format`. The caller unrefs them. */
GBytes *hy_text_encode(const char *text, HyTextFormat format);

/* Replaces an owned string with a copy of `text`, which may be NULL or the old string itself. */
static inline void hy_text_assign(char **string, const char *text) {
  char *copy = g_strdup(text);
  g_free(*string);
  *string = copy;
}
