/* --figure, --view and --movie. */
#include "hy-cli-fixture.h"

static void write_ball(HyCli *cli, const char *name, const char *more) {
  g_autofree char *text = g_strconcat(hy_scratch_read(cli->scratch, "ball.hyarc"), "\n", more, NULL);
  hy_scratch_write(cli->scratch, name, text);
}

static const char *draw(HyCli *cli, const char *arguments) {
  g_autofree char *command = g_strconcat(arguments, " --figure out.svg", NULL);
  g_assert_cmpstr(hy_cli(cli, 0, command)->err, ==, "");
  return hy_scratch_read(cli->scratch, "out.svg");
}

static void test_keys_from_anywhere(HyCli *cli) {
  write_ball(cli, "own.hyarc",
             "view\n plot = flows\n show = energy\n tlim = [0, pi/2]\nend\n"
             "step other\n view\n  plot = domain\n end\nend\n");
  const char *own = draw(cli, "run own.hyarc");
  g_assert_cmpstr(own, ==,
                  draw(cli, "run ball.hyarc --view plot=flows --view show=energy --view tlim=0,pi/2"));
  g_assert_cmpstr(own, !=, draw(cli, "run own.hyarc --view tlim="));
  g_assert_cmpstr(draw(cli, "run own.hyarc --view tlim="), ==,
                  draw(cli, "run ball.hyarc --view plot=flows --plot-columns energy"));
  g_assert_cmpstr(draw(cli, "run own.hyarc --preset other"), ==,
                  draw(cli, "run ball.hyarc --view plot=domain"));

  hy_cli(cli, 0, "run own.hyarc --plot flows=a.svg");
  hy_cli(cli, 0, "run ball.hyarc --plot flows=b.svg");
  g_assert_cmpstr(hy_scratch_read(cli->scratch, "a.svg"), ==, hy_scratch_read(cli->scratch, "b.svg"));
}

static void test_size(HyCli *cli) {
  hy_cli(cli, 0, "run ball.hyarc --figure a.pdf --view 'size=3.5in x 2in'");
  hy_assert_matches(hy_shell(cli, 0, "pdfinfo a.pdf")->out, "252 x 144 pts");
  hy_cli(cli, 0, "run ball.hyarc --figure a.png --view layout=slide --plot flows=b.png");
  g_assert_cmpstr(hy_shell(cli, 0, "identify -format '%wx%h ' a.png b.png")->out, ==, "1920x1080 1920x1080 ");
}

static void test_slips(HyCli *cli) {
  write_ball(cli, "slip.hyarc", "view\n tlin = [0, 1]\nend\n");
  hy_assert_matches(hy_cli(cli, 0, "run slip.hyarc --figure a.svg")->err,
                    "\\Aslip.hyarc:\\d+:2: warning: .*tlim");
  hy_assert_matches(hy_cli(cli, 0, "check slip.hyarc")->err, "warning: .*tlim");
  static const char *const mistakes[][2] = {
      {"--figure b.svg --view tlin=0,1", "--view: .*tlim"},
      {"--figure b.svg --view plot=phse", "--view: .*phase"},
      {"--figure b.svg --view show=hh", "--view: .*hh"},
      {"--figure b.svg --view phase", "KEY=VALUE"},
      {"--view plot=phase", "--figure"},
      {"--figure b.jpg", "\\.tex"},
      {"--movie b.avi", "\\.gif"},
      {"--movie b.gif --view plot=sweep", "nothing moves"},
      {"--movie b.gif --view movie=scene", "no scene"},
      {"--figure b.svg --view run2=lambda=0.2 --transform h", "show=EXPR"},
  };
  guint files = hy_scratch_count(cli->scratch);
  for (guint i = 0; i < G_N_ELEMENTS(mistakes); i++) {
    g_autofree char *command = g_strconcat("run ball.hyarc ", mistakes[i][0], NULL);
    hy_assert_matches(hy_cli(cli, 2, command)->err, mistakes[i][1]);
  }
  g_assert_cmpuint(hy_scratch_count(cli->scratch), ==, files);
}

/* The ball first lands at t = 1, where the index becomes 3. */
static void test_fault_in_expression(HyCli *cli) {
  write_ball(cli, "table.hyarc", "a = [1, 2];\n");
  hy_assert_matches(hy_cli(cli, 0, "run table.hyarc --figure a.svg --view 'show=a(j+2)'")->err,
                    "warning: .*no value at t = 1: .*from 1 to 2");
}

/* With lambda = 0.25 the Zeno time is 1 + 2 * 0.25 / 0.75. */
static void test_compared_runs(HyCli *cli) {
  const char *svg = draw(
      cli, "run ball.hyarc --tspan 0,4 --jspan 0,30 --view plot=flows --view run2=lambda=0.25 --view hide=1");
  hy_assert_matches(svg, "Zeno time 1\\.6667");
  hy_assert_matches(svg, "0\\.25");

  write_ball(cli, "in/m.hyarc", "view\n plot = flows\n run2 = 'data.csv'\nend\n");
  hy_scratch_write(cli->scratch, "in/data.csv", "t,h\n0,1\n1,2\n");
  g_assert_cmpstr(draw(cli, "run in/m.hyarc"), ==,
                  draw(cli, "run ball.hyarc --view plot=flows --view run2=in/data.csv"));
  hy_assert_matches(hy_cli(cli, 2, "run in/m.hyarc --figure a.svg --csv in/data.csv")->err, "would be lost");
  hy_assert_matches(draw(cli, "arc in/data.csv --view run2=in/data.csv --view name2=Again"), "Again");
}

static void test_latex(HyCli *cli) {
  hy_shell(
      cli, 0,
      "for kind in overview flows jumps hybrid phase zeno domain sweep scene equations; do\n"
      "  \"$HYARC_CLI\" run bouncing-ball --figure $kind.tex --view plot=$kind --view layout=column "
      "--view 'title=100% of #1 & $\\dot{h}$' || exit\n"
      "  echo \"\\\\begin{frame}\\\\input{$kind}\\\\end{frame}\" >> frames.tex\n"
      "  echo \"\\\\input{$kind}\\\\par\" >> figures.tex\n"
      "done\n"
      "head='\\usepackage{tikz,amsmath,amssymb}\\begin{document}'\n"
      "echo \"\\\\documentclass[twocolumn]{article}$head\\\\input{figures}\\\\end{document}\" > paper.tex\n"
      "echo \"\\\\documentclass{beamer}$head\\\\input{frames}\\\\end{document}\" > talk.tex\n"
      "pdflatex -halt-on-error paper && pdflatex -halt-on-error talk");
  hy_assert_matches(hy_shell(cli, 0, "pdfinfo talk.pdf")->out, "Pages: +10\n");
  hy_assert_matches(hy_shell(cli, 0, "pdftotext paper.pdf -")->out, "100% of #1 &");
}

static void test_movie(HyCli *cli) {
  hy_cli(
      cli, 0,
      "run bouncing-ball --movie a.gif --view movie=both --view duration=2 --view fps=5 --view size=400x200");
  hy_assert_matches(hy_shell(cli, 0, "identify -format '%Wx%H\\n' a.gif")->out, "\\A(400x200\n){10}\\z");
  hy_cli(cli, 0, "run bouncing-ball --movie a.pdf --view plot=scene --view duration=1 --view fps=3");
  hy_assert_matches(hy_shell(cli, 0, "pdfinfo a.pdf")->out, "Pages: +3\n");
}

static void test_interrupted(HyCli *cli) {
  static const char *const commands[][2] = {
      {"run endless.hyarc --set last=1 --figure old.svg --view plot=sweep --view vary=last=1:1e15:2",
       "old.svg"},
      {"run ball.hyarc --movie old.gif --view duration=400", "old.gif"},
      {"run endless.hyarc --movie old.gif", "old.gif"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
    hy_scratch_write(cli->scratch, commands[i][1], "old");
    GSubprocess *process = hy_cli_start(&cli->launch, commands[i][0]);
    hy_await_busy(process);
    g_subprocess_send_signal(process, SIGINT);
    g_autoptr(HyFinished) run = hy_process_finish(process);
    g_assert_cmpint(run->status, ==, 130);
    g_assert_cmpstr(hy_scratch_read(cli->scratch, commands[i][1]), ==, "old");
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  hy_cli_add_test("/figure/keys-from-anywhere", test_keys_from_anywhere);
  hy_cli_add_test("/figure/size", test_size);
  hy_cli_add_test("/figure/slips", test_slips);
  hy_cli_add_test("/figure/fault-in-expression", test_fault_in_expression);
  hy_cli_add_test("/figure/compared-runs", test_compared_runs);
  hy_cli_add_test("/figure/latex", test_latex);
  hy_cli_add_test("/figure/movie", test_movie);
  hy_cli_add_test("/figure/interrupted", test_interrupted);
  return g_test_run();
}
