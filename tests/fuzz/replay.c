/* replay FOLDER: a test for each input that was once worth keeping. The targets hold the assertions. */
#include "hy-fuzz.h"

static void test_input(gconstpointer path) {
  g_autofree char *bytes = NULL;
  gsize size;
  g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
  LLVMFuzzerTestOneInput((const uint8_t *)bytes, size);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_assert_cmpint(argc, ==, 2);
  g_autoptr(GDir) folder = g_dir_open(argv[1], 0, NULL);
  g_assert_nonnull(folder);
  for (const char *name; (name = g_dir_read_name(folder));) {
    g_autofree char *test = g_strconcat("/replay/", name, NULL);
    g_test_add_data_func_full(test, g_build_filename(argv[1], name, NULL), test_input, g_free);
  }
  return g_test_run();
}
