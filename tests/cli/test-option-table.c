/* What is written by hand about the solver's options must agree with their table. */
#include "hy-cli-fixture.h"
#include "system/hy-options.h"

static char *read_source(const char *path) {
  char *text = NULL;
  g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, path, NULL), &text, NULL, NULL));
  return text;
}

static void test_defaults_in_the_manual(HyCli *cli) {
  g_autofree char *page = read_source("docs/solutions.md");
  g_auto(HyOptions) defaults;
  hy_options_init(&defaults, 1);
  for (HyOption option = 0; option < HY_N_OPTIONS; option++) {
    g_autofree char *value = hy_options_format(&defaults, option);
    g_autoptr(GString) row = g_string_new(NULL);
    g_string_printf(row, "| `%s` | `%s` |", hy_option_name(option), value);
    g_string_replace(row, "e-0", "e-", 0);
    if (!strstr(page, row->str))
      g_error("docs/solutions.md lacks the row %s", row->str);
  }
}

static void test_completion(HyCli *cli) {
  for (HyOption option = 0; option < HY_N_OPTIONS; option++) {
    const HyOptionInfo *info = hy_option_info(option);
    if (info->kind != HY_OPTION_KIND_CHOICE && info->kind != HY_OPTION_KIND_SWITCH)
      continue;
    g_autofree char *path = g_shell_quote(g_test_get_filename(G_TEST_DIST, "data/hyarc-cli.bash", NULL));
    g_autofree char *script =
        g_strdup_printf("_init_completion() { words=(\"$HYARC_CLI\" run --%s ''); cword=3; prev=${words[2]}; "
                        "cur=; }; source %s; _hyarc_cli; printf '%%s\\n' \"${COMPREPLY[@]}\"",
                        info->name, path);
    const char *offered = hy_shell(cli, 0, script)->out;
    guint count = 0;
    for (; info->words[count].word; count++) {
      g_autofree char *line = g_strdup_printf("^%s$", info->words[count].word);
      hy_assert_matches(offered, line);
    }
    g_assert_cmpuint(hy_count_lines(offered), ==, count);
  }
}

static void test_man_page(HyCli *cli) {
  g_autofree char *roff = read_source("data/hyarc-cli.1");
  for (HyOption option = 0; option < HY_N_OPTIONS; option++) {
    const HyOptionInfo *info = hy_option_info(option);
    g_autofree char *flag = g_strconcat("\\-\\-", info->name, NULL);
    const char *start = strstr(strstr(roff, ".SS Solver options"), flag);
    g_assert_nonnull(start);
    g_autofree char *entry = g_strndup(start, strstr(start, "\n.") - start);
    for (const HyOptionWord *each = info->words; info->kind == HY_OPTION_KIND_CHOICE && each->word; each++)
      hy_assert_matches(entry, hy_option_word(option, each->value));
  }
}

/* Each takes a value other than its default, and no other option moves. */
static void test_options_are_apart(HyCli *cli) {
  static const double numbers[] = {1, 2, 3, 4}, half[] = {0.5};
  for (HyOption option = 0; option < HY_N_OPTIONS; option++) {
    const HyOptionValue tries[] = {{NULL, numbers + 1, 1},
                                   {NULL, half, 1},
                                   {NULL, numbers, 2},
                                   {NULL, numbers, 4},
                                   {hy_option_word(option, 1)}};
    g_auto(HyOptions) defaults, changed;
    hy_options_init(&defaults, 2);
    hy_options_init(&changed, 2);
    for (gsize i = 0; i < G_N_ELEMENTS(tries) && !hy_options_set(&changed, option, tries[i], NULL);)
      i++;
    for (HyOption other = 0; other < HY_N_OPTIONS; other++) {
      g_autofree char *before = hy_options_format(&defaults, other),
                      *after = hy_options_format(&changed, other);
      g_assert_cmpint(g_str_equal(before, after), ==, other != option);
    }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  hy_cli_add_test("/option-table/defaults-in-the-manual", test_defaults_in_the_manual);
  hy_cli_add_test("/option-table/completion", test_completion);
  hy_cli_add_test("/option-table/man-page", test_man_page);
  hy_cli_add_test("/option-table/options-are-apart", test_options_are_apart);
  return g_test_run();
}
