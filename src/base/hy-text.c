#include "base/hy-text.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>

G_DEFINE_QUARK(hy_text_error, hy_text_error)

#define UTF8_MARK "\xEF\xBB\xBF"
#define DOS_END_OF_FILE '\x1A'
#define READ_CHUNK ((gsize)64 * 1024)

/* Windows-1252 differs from Latin-1 only here. iconv refuses the five unassigned bytes, which do occur in
 * comments written in other code pages; Windows keeps them, and so do we. */
static const gunichar2 windows_1252_from_0x80[32] = {
    0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
    0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
    0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178,
};

static gboolean starts_with(const guchar *bytes, gsize size, const char *prefix) {
  gsize length = strlen(prefix);
  return size >= length && memcmp(bytes, prefix, length) == 0;
}

static HyEncoding detect_encoding(const guchar *bytes, gsize size, gsize *mark_size) {
  *mark_size = 2;
  if (starts_with(bytes, size, "\xFF\xFE"))
    return HY_ENCODING_UTF16_LE;
  if (starts_with(bytes, size, "\xFE\xFF"))
    return HY_ENCODING_UTF16_BE;
  *mark_size = starts_with(bytes, size, UTF8_MARK) ? 3 : 0;
  if (size > *mark_size && !g_utf8_validate_len((const char *)bytes, size, NULL))
    return HY_ENCODING_WINDOWS_1252;
  return *mark_size ? HY_ENCODING_UTF8_MARKED : HY_ENCODING_UTF8;
}

static char *decode_windows_1252(const guchar *bytes, gsize size) {
  GString *text = g_string_sized_new(size);
  for (gsize i = 0; i < size; i++) {
    gboolean is_special = bytes[i] >= 0x80 && bytes[i] < 0xA0;
    g_string_append_unichar(text, is_special ? windows_1252_from_0x80[bytes[i] - 0x80] : bytes[i]);
  }
  return g_string_free(text, FALSE);
}

static char *decode_utf16(const guchar *bytes, gsize size, gboolean big_endian) {
  if (size % 2 != 0)
    return NULL;
  g_autofree gunichar2 *units = g_new0(gunichar2, size / 2 + 1);
  for (gsize i = 0; i < size / 2; i++) {
    units[i] = bytes[2 * i + !big_endian] << 8 | bytes[2 * i + big_endian];
    if (units[i] == 0)
      return NULL;
  }
  return g_utf16_to_utf8(units, -1, NULL, NULL, NULL);
}

static char *decode(const guchar *bytes, gsize size, HyEncoding encoding) {
  if (size == 0)
    return g_strdup("");
  if (encoding == HY_ENCODING_UTF16_LE || encoding == HY_ENCODING_UTF16_BE)
    return decode_utf16(bytes, size, encoding == HY_ENCODING_UTF16_BE);
  if (memchr(bytes, 0, size))
    return NULL;
  if (encoding == HY_ENCODING_WINDOWS_1252)
    return decode_windows_1252(bytes, size);
  return g_strndup((const char *)bytes, size);
}

/* A stray control character is for the reader of the text to point at; many mean that it is not text. */
static gboolean looks_binary(const char *text) {
  gsize controls = 0, length = 0;
  for (; text[length] && length < READ_CHUNK; length++)
    controls += (guchar)text[length] < ' ' && !strchr("\t\n\r\f\v", text[length]);
  return controls > 4 && controls > length / 50;
}

static HyNewline normalize_newlines(char *text) {
  char *out = strchr(text, '\r');
  if (!out)
    return HY_NEWLINE_LF;
  HyNewline newline = memchr(text, '\n', out - text) ? HY_NEWLINE_LF
                      : out[1] == '\n'               ? HY_NEWLINE_CRLF
                                                     : HY_NEWLINE_CR;
  for (const char *in = out; *in; in++) {
    if (*in != '\r')
      *out++ = *in;
    else if (in[1] != '\n')
      *out++ = '\n';
  }
  *out = '\0';
  return newline;
}

char *hy_text_decode(const void *bytes, gsize size, HyTextFormat *format, GError **error) {
  gsize mark_size;
  HyEncoding encoding = detect_encoding(bytes, size, &mark_size);
  g_autofree char *text = decode(size ? (const guchar *)bytes + mark_size : NULL, size - mark_size, encoding);
  if (!text || looks_binary(text)) {
    g_set_error_literal(error, HY_TEXT_ERROR, HY_TEXT_ERROR_NOT_TEXT,
                        _("this is not a text file: it holds binary data; save it as plain text in UTF-8"));
    return NULL;
  }
  HyNewline newline = normalize_newlines(text);
  gsize length = strlen(text);
  if (length > 0 && text[length - 1] == DOS_END_OF_FILE)
    text[length - 1] = '\0';
  if (format)
    *format = (HyTextFormat){encoding, newline};
  return g_steal_pointer(&text);
}

static void set_read_error(GError **error, int code) {
  g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code), _("cannot read the file: %s"),
              g_strerror(code));
}

static void set_size_error(GError **error, gsize max_bytes) {
  g_autofree char *limit = g_format_size(max_bytes);
  g_set_error(error, HY_TEXT_ERROR, HY_TEXT_ERROR_TOO_LARGE,
              _("the file is too large: the limit on its size is %s"), limit);
}

/* In chunks, since a pipe has no size and may have no end. */
static gboolean read_all(FILE *file, gsize max_bytes, GString *bytes, GError **error) {
  while (!feof(file)) {
    gsize used = bytes->len;
    g_string_set_size(bytes, used + READ_CHUNK);
    g_string_set_size(bytes, used + fread(bytes->str + used, 1, READ_CHUNK, file));
    if (ferror(file)) {
      set_read_error(error, errno);
      return FALSE;
    }
    if (bytes->len > max_bytes) {
      set_size_error(error, max_bytes);
      return FALSE;
    }
  }
  return TRUE;
}

char *hy_text_read(const char *path, gsize max_bytes, HyTextFormat *format, GError **error) {
  GStatBuf status;
  if (g_stat(path, &status) == 0 && S_ISREG(status.st_mode) && (guint64)status.st_size > max_bytes) {
    set_size_error(error, max_bytes);
    return NULL;
  }
  /* Windows has no such file. */
  FILE *file = g_str_equal(path, "/dev/stdin") ? stdin : g_fopen(path, "rb");
  if (!file) {
    set_read_error(error, errno);
    return NULL;
  }
  g_autoptr(GString) bytes = g_string_new(NULL);
  gboolean is_read = read_all(file, max_bytes, bytes, error);
  if (file != stdin)
    fclose(file);
  return is_read ? hy_text_decode(bytes->str, bytes->len, format, error) : NULL;
}

/* More than 0xFF where there is no byte for it. */
static gunichar to_windows_1252(const char *text) {
  gunichar character = g_utf8_get_char(text);
  for (guint i = 0; character >= 0x80 && i < G_N_ELEMENTS(windows_1252_from_0x80); i++)
    if (windows_1252_from_0x80[i] == character)
      return 0x80 + i;
  return character;
}

const char *hy_text_find_misfit(const char *text, HyEncoding encoding) {
  for (; encoding == HY_ENCODING_WINDOWS_1252 && *text; text = g_utf8_next_char(text))
    if (to_windows_1252(text) > 0xFF)
      return text;
  return NULL;
}

static GString *encode_windows_1252(const char *text) {
  GString *bytes = g_string_new(NULL);
  for (; *text; text = g_utf8_next_char(text)) {
    g_assert(to_windows_1252(text) <= 0xFF);
    g_string_append_c(bytes, (char)to_windows_1252(text));
  }
  return bytes;
}

static GString *encode_utf16(const char *text, gboolean big_endian) {
  g_autofree gunichar2 *units = g_utf8_to_utf16(text, -1, NULL, NULL, NULL);
  if (!units)
    return NULL;
  GString *bytes = g_string_new(big_endian ? "\xFE\xFF" : "\xFF\xFE");
  for (const gunichar2 *unit = units; *unit; unit++) {
    guint16 ordered = big_endian ? GUINT16_TO_BE(*unit) : GUINT16_TO_LE(*unit);
    g_string_append_len(bytes, (const char *)&ordered, sizeof ordered);
  }
  return bytes;
}

GBytes *hy_text_encode(const char *text, HyTextFormat format) {
  static const char *const newlines[] = {"\n", "\r\n", "\r"};
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  g_autofree char *joined = g_strjoinv(newlines[format.newline], lines);

  GString *bytes = NULL;
  if (format.encoding == HY_ENCODING_WINDOWS_1252)
    bytes = encode_windows_1252(joined);
  else if (format.encoding == HY_ENCODING_UTF16_LE || format.encoding == HY_ENCODING_UTF16_BE)
    bytes = encode_utf16(joined, format.encoding == HY_ENCODING_UTF16_BE);
  if (!bytes)
    bytes =
        g_string_append(g_string_new(format.encoding == HY_ENCODING_UTF8_MARKED ? UTF8_MARK : ""), joined);
  return g_string_free_to_bytes(bytes);
}
