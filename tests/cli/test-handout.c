/* `handout`, as poppler reads it. */
#include "hy-cli-fixture.h"

static void write_lesson(HyCli *cli, const char *steps) {
  g_autofree char *text = g_strconcat(hy_scratch_read(cli->scratch, "ball.hyarc"), "\n", steps, NULL);
  hy_scratch_write(cli->scratch, "lesson.hyarc", text);
}

static void test_pages(HyCli *cli) {
  write_lesson(cli,
               "step ask \"When <b>&?\"\n % *Guess* first.\n option jspan = [0, Inf]\n sliders lambda\n"
               " view, plot = flows, run2 = 'lambda = 0.25', end\n reveal zeno\n % - At \\val{zeno_time} s.\n"
               " view, title = 'Shown last', end\n notes\n % Only on paper.\nend\n");
  g_assert_cmpstr(hy_cli(cli, 0, "handout lesson.hyarc --pdf a.pdf")->err, ==, "");
  /* The ball has one step of its own. */
  hy_assert_matches(hy_shell(cli, 0, "pdfinfo a.pdf")->out, "(?s)Pages: +2\n.*\\(A4\\)");
  hy_assert_matches(
      hy_shell(cli, 0, "pdftotext -layout -f 2 a.pdf -")->out,
      "(?s)2 of 2.*When <b>&\\?.*Guess first\\..*• +At 3 s\\..*Shown last.*= 0\\.25.*Zeno time 3"
      ".*= 0\\.5.*Only on paper");
  hy_shell(cli, 0, "\"$HYARC_CLI\" handout lesson.hyarc --pdf - | cmp - a.pdf");
}

static void test_long_notes(HyCli *cli) {
  g_autoptr(GString) step = g_string_new("step long\n notes\n");
  for (guint i = 1; i <= 100; i++)
    g_string_append_printf(step, " %% - item %u\n", i);
  write_lesson(cli, g_string_append(step, "end\n")->str);
  hy_cli(cli, 0, "handout lesson.hyarc --pdf a.pdf");
  hy_assert_matches(hy_shell(cli, 0, "pdftotext -f 2 -l 2 a.pdf -")->out, "item 100");
}

static void test_refusals(HyCli *cli) {
  hy_scratch_write(cli->scratch, "old.pdf", "old");
  write_lesson(cli, "step bare\n view, plot = scene, end\nend\n");
  hy_assert_matches(hy_cli(cli, 2, "handout ball.hyarc")->err, "--pdf");
  hy_assert_matches(hy_cli(cli, 2, "handout ball.hyarc --pdf ball.hyarc")->err, "would be lost");
  hy_assert_matches(hy_cli(cli, 1, "handout dice.hyarc --pdf old.pdf")->err, "no lesson");
  hy_assert_matches(hy_cli(cli, 1, "handout lesson.hyarc --pdf old.pdf")->err, "step “bare”.*no scene");
  g_assert_cmpstr(hy_scratch_read(cli->scratch, "old.pdf"), ==, "old");
}

static void test_bundled(HyCli *cli) {
  const HyFinished *run = hy_shell(cli, 0,
                                   "for name in $(\"$HYARC_CLI\" list | grep -o '^lesson-[a-z-]*'); do\n"
                                   "  \"$HYARC_CLI\" handout $name --pdf - | pdftotext - - || exit\ndone");
  g_assert_cmpstr(run->err, ==, "");
  /* The Zeno times are √(2 / 9.8) (1 + λ) / (1 - λ). */
  hy_assert_matches(run->out, "(?s)4\\.07 s.*17\\.6 s.*89\\.9 s");
  /* Notation or emphasis that was not understood would be printed as it was typed. */
  g_assert_false(g_regex_match_simple("[\\\\$`]|\\*\\*", run->out, 0, 0));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  hy_cli_add_test("/handout/pages", test_pages);
  hy_cli_add_test("/handout/long-notes", test_long_notes);
  hy_cli_add_test("/handout/refusals", test_refusals);
  hy_cli_add_test("/handout/bundled", test_bundled);
  return g_test_run();
}
