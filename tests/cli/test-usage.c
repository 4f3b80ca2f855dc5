#include "hy-cli-fixture.h"
#include "system/hy-options.h"

static void test_mistakes(HyCli *cli) {
  const char *const mistakes[][2] = {
      {"", "command is missing"},
      {"rnu ball.hyarc", "did you mean `run`"},
      {"run", "needs a MODEL"},
      {"run ball.hyarc --tspan 0 5", "unexpected argument `5`"},
      {"run ball.hyarc --tpsan=0,5", "did you mean --tspan"},
      {"run ball.hyarc --RelTol 1", "did you mean --reltol"},
      {"run ball.hyarc --tspan", "--tspan"},
      {"run ball.hyarc --method euler", "method"},
      {"run ball.hyarc --preset deaf", "dead"},
      {"run ball.hyarc --set gamma", "--set"},
      {"run ball.hyarc --call 0", "whole number"},
      {"run ball.hyarc --restrict-t 2,1", "lower end first"},
      {"run ball.hyarc --restrict-t 1", "2 numbers"},
      {"run ball.hyarc --restrict-t 7,8", "t from 0 to 2.5"},
      {"run ball.hyarc --resample 0", "above zero"},
      {"run ball.hyarc --transform 'h +'", "--transform"},
      {"run ball.hyarc --transform '[]'", "--transform"},
      {"run ball.hyarc --select enrgy", "did you mean `energy`"},
      {"run ball.hyarc --select ''", "--select"},
      {"run ball.hyarc --plot a.png", "KIND=FILE"},
      {"run ball.hyarc --plot pie=a.png", "flows, jumps"},
      {"run ball.hyarc --plot flows=a.gif", "\\.png"},
      {"run ball.hyarc --plot-size 5x5", "--plot-size"},
      {"run ball.hyarc --csv - --mat /dev/stdout", "two results"},
      {"run ball.hyarc --csv a.csv --mat ./a.csv", "two results"},
      {"run ball.hyarc --csv ./ball.hyarc", "would be lost"},
      {"sweep ball.hyarc --runs 2 --csv dice.hyarc", "would be lost"},
      {"arc table.csv --mat ./table.csv", "would be lost"},
      {"run endless.hyarc --select z", "no column `z`"},
      {"arc arc.csv --tspan 0,1", "unknown option --tspan"},
      {"list ball.hyarc", "unexpected"},
      {"sweep ball.hyarc", "needs --vary"},
      {"sweep ball.hyarc --vary lambda", "NAME=FROM:TO:COUNT"},
      {"sweep ball.hyarc --vary ''", "NAME=FROM:TO:COUNT"},
      {"sweep ball.hyarc --vary lamda=0:1:2", "did you mean `lambda`"},
      {"sweep ball.hyarc --vary lambda=0:0.1:0.9", "whole number"},
      {"sweep ball.hyarc --vary lambda=0:inf:2", "finite"},
      {"sweep ball.hyarc --vary lambda=0:1:2:log", "above zero"},
      {"sweep ball.hyarc --vary h=0:1:2 --vary h=0:1:3", "same value"},
      {"sweep ball.hyarc --vary h=0:1:1e12 --vary v=0:1:1e12", "limit"},
      {"sweep ball.hyarc --runs 2 --seed 2^53", "smaller --seed"},
      {"sweep ball.hyarc --runs 2 --shard 0/2", "K from 1 to N"},
      {"sweep ball.hyarc --runs 2 --shard 3/2", "K from 1 to N"},
      {"sweep ball.hyarc --runs 2 --threads 1025", "from 1 to 1024"},
  };
  hy_scratch_write(cli->scratch, "table.csv", "0,0,1\n");
  guint n_files = hy_scratch_count(cli->scratch);
  for (guint i = 0; i < G_N_ELEMENTS(mistakes); i++) {
    const HyFinished *run = hy_cli(cli, 2, mistakes[i][0]);
    hy_assert_matches(run->err, "\\Ahyarc-cli: error: ");
    hy_assert_matches(run->err, mistakes[i][1]);
    g_assert_cmpstr(run->out, ==, "");
  }
  g_assert_cmpuint(hy_scratch_count(cli->scratch), ==, n_files);
}

static void test_help(HyCli *cli) {
  hy_assert_matches(hy_cli(cli, 0, "--version")->out, "^hyarc-cli \\d+\\.\\d+\\.\\d+$");
  hy_assert_matches(hy_cli(cli, 0, "--help")->out, "^  sweep MODEL +Solve");
  const char *help = hy_cli(cli, 0, "run -h")->out;
  g_assert_cmpstr(hy_cli(cli, 0, "help run")->out, ==, help);
  for (HyOption option = 0; option < HY_N_OPTIONS; option++) {
    g_autofree char *pattern = g_strdup_printf("^  --%s=", hy_option_name(option));
    hy_assert_matches(help, pattern);
  }
}

static char *read_source(const char *path) {
  char *text = NULL;
  g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, path, NULL), &text, NULL, NULL));
  return text;
}

static void test_options_are_documented(HyCli *cli) {
  g_autofree char *page = read_source("docs/command-line.md"), *sweeps = read_source("docs/sweeps.md");
  g_autofree char *roff = read_source("data/hyarc-cli.1");
  g_autoptr(GString) manual = g_string_new(roff);
  g_string_replace(manual, "\\-", "-", 0);
  const char *listing =
      hy_shell(cli, 0,
               "for c in run sweep; do \"$HYARC_CLI\" $c -h; done | grep -o '^  --[a-z0-9-]*' | xargs")
          ->out;
  g_auto(GStrv) options = g_strsplit_set(listing, " \n", -1);
  g_assert_cmpuint(g_strv_length(options), >, 40);
  for (guint i = 0; options[i]; i++)
    if (!strstr(manual->str, options[i]) || !(strstr(page, options[i]) || strstr(sweeps, options[i])))
      g_error("%s is missing from docs/ or from the man page", options[i]);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  hy_cli_add_test("/usage/mistakes", test_mistakes);
  hy_cli_add_test("/usage/help", test_help);
  hy_cli_add_test("/usage/options-are-documented", test_options_are_documented);
  return g_test_run();
}
