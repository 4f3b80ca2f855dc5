#include "base/hy-text.h"
#include "hy-test.h"

#define BYTES(literal) literal, sizeof(literal) - 1

static void test_formats(void) {
  const struct {
    const char *bytes;
    gsize size;
    HyTextFormat format;
  } files[] = {
      {BYTES("\xC3\xB6\n\xE2\x82\xAC"), {HY_ENCODING_UTF8, HY_NEWLINE_LF}},
      {BYTES("\xEF\xBB\xBF\xC3\xB6\r\n\xE2\x82\xAC"), {HY_ENCODING_UTF8_MARKED, HY_NEWLINE_CRLF}},
      {BYTES("\xFF\xFE\xF6\0\r\0\n\0\xAC\x20"), {HY_ENCODING_UTF16_LE, HY_NEWLINE_CRLF}},
      {BYTES("\xFE\xFF\0\xF6\0\n\x20\xAC"), {HY_ENCODING_UTF16_BE, HY_NEWLINE_LF}},
      {BYTES("\xF6\r\x80"), {HY_ENCODING_WINDOWS_1252, HY_NEWLINE_CR}},
  };
  for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
    HyTextFormat format;
    g_autofree char *text = hy_text_decode(files[i].bytes, files[i].size, &format, NULL);
    g_assert_cmpstr(text, ==, "ö\n€");
    g_assert_cmpint(format.encoding, ==, files[i].format.encoding);
    g_assert_cmpint(format.newline, ==, files[i].format.newline);
    g_autoptr(GBytes) again = hy_text_encode(text, format);
    g_assert_cmpmem(g_bytes_get_data(again, NULL), g_bytes_get_size(again), files[i].bytes, files[i].size);
  }
}

static void check_decodes(const char *bytes, gsize size, const char *expected) {
  g_autoptr(GError) error = NULL;
  g_autofree char *text = hy_text_decode(bytes, size, NULL, &error);
  g_assert_cmpstr(text, ==, expected);
  if (!expected)
    g_assert_error(error, HY_TEXT_ERROR, HY_TEXT_ERROR_NOT_TEXT);
}

static void test_odd_files(void) {
  check_decodes(NULL, 0, "");
  check_decodes(BYTES("\xEF\xBB\xBF"), "");
  check_decodes(BYTES("a\r\nb\rc\nd\x1A"), "a\nb\nc\nd");
  check_decodes(BYTES("% \x81\x8D"), "% \xC2\x81\xC2\x8D");
}

static void test_binary(void) {
  check_decodes(BYTES("PK\3\4\0\0"), NULL);
  check_decodes(BYTES("\1\2\3\4\5\6 words"), NULL);
  check_decodes(BYTES("\xFF\xFEx"), NULL);
  check_decodes(BYTES("\xFF\xFE\0\xD8x\0"), NULL);
}

static void test_letters_beyond_the_encoding(void) {
  g_assert_cmpstr(hy_text_find_misfit("ö€λx", HY_ENCODING_WINDOWS_1252), ==, "λx");
  g_assert_null(hy_text_find_misfit("ö€", HY_ENCODING_WINDOWS_1252));
  g_assert_null(hy_text_find_misfit("öλ", HY_ENCODING_UTF16_LE));
}

static void check_refused(const char *path, GQuark domain, int code) {
  g_autoptr(GError) error = NULL;
  g_assert_null(hy_text_read(path, 4, NULL, &error));
  g_assert_error(error, domain, code);
}

static void test_read(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autofree char *text = hy_text_read(hy_scratch_write(scratch, "four", "1234"), 4, NULL, NULL);
  g_assert_cmpstr(text, ==, "1234");
  check_refused(hy_scratch_write(scratch, "five", "12345"), HY_TEXT_ERROR, HY_TEXT_ERROR_TOO_LARGE);
  check_refused("/dev/zero", HY_TEXT_ERROR, HY_TEXT_ERROR_TOO_LARGE);
  check_refused(hy_scratch_path(scratch, "absent"), G_FILE_ERROR, G_FILE_ERROR_NOENT);
  check_refused(hy_scratch_path(scratch, ""), G_FILE_ERROR, G_FILE_ERROR_ISDIR);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/text/formats", test_formats);
  g_test_add_func("/text/odd-files", test_odd_files);
  g_test_add_func("/text/binary", test_binary);
  g_test_add_func("/text/letters-beyond-the-encoding", test_letters_beyond_the_encoding);
  g_test_add_func("/text/read", test_read);
  return g_test_run();
}
