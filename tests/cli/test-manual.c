/* Runs each example of the manual that ends in a line "gives: TEXT", and looks for that text. */
#include "hy-cli-fixture.h"

/* With one space for any run of them, as a page quotes a table. */
static char *squeeze(const char *text) {
  g_autoptr(GRegex) spaces = g_regex_new("\\s+", 0, 0, NULL);
  return g_regex_replace_literal(spaces, text, -1, 0, " ", 0, NULL);
}

static void run_example(HyCli *cli, const char *page, const GMatchInfo *example) {
  g_autofree char *language = g_match_info_fetch(example, 1), *text = g_match_info_fetch(example, 2);
  g_autofree char *expected = g_match_info_fetch(example, 3);
  gboolean is_model = g_str_equal(language, "matlab");
  if (is_model)
    hy_scratch_write(cli->scratch, "example.hyarc", text);
  g_autofree char *script = g_strdup_printf("hyarc-cli() { \"$HYARC_CLI\" \"$@\" 2>&1 || [ $? -le 3 ]; }\n%s",
                                            is_model ? "hyarc-cli run example.hyarc" : text);
  g_autofree char *printed = squeeze(hy_shell(cli, 0, script)->out);
  if (!strstr(printed, expected))
    g_test_fail_printf("%s promises “%s” of\n%sbut that prints: %s", page, expected, text, printed);
}

static void test_examples(HyCli *cli) {
  g_autoptr(GRegex) pattern = g_regex_new("```(matlab|sh)\n([^`]*)[%#] gives: (.*)\n```", 0, 0, NULL);
  g_autoptr(GDir) folder = g_dir_open(g_test_get_filename(G_TEST_DIST, "docs", NULL), 0, NULL);
  guint count = 0;
  for (const char *page; (page = g_dir_read_name(folder));) {
    g_autofree char *text = NULL;
    if (!g_str_has_suffix(page, ".md"))
      continue;
    g_assert_true(
        g_file_get_contents(g_test_get_filename(G_TEST_DIST, "docs", page, NULL), &text, NULL, NULL));
    g_autoptr(GMatchInfo) example = NULL;
    for (g_regex_match(pattern, text, 0, &example); g_match_info_matches(example);
         g_match_info_next(example, NULL), count++)
      run_example(cli, page, example);
  }
  g_assert_cmpuint(count, >=, 35);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  hy_cli_add_test("/manual/examples", test_examples);
  return g_test_run();
}
