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
  g_assert_null(strstr(hy_shell(cli, 0, "pdfinfo a.pdf")->out, "Date"));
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
  hy_scratch_write(cli->scratch, "in/data.csv", "t,h,v\n0,1,0\n1,2,0\n");
  g_assert_cmpstr(draw(cli, "run in/m.hyarc"), ==,
                  draw(cli, "run ball.hyarc --view plot=flows --view run2=in/data.csv"));
  hy_assert_matches(hy_cli(cli, 2, "run in/m.hyarc --figure a.svg --csv in/data.csv")->err, "would be lost");
  hy_assert_matches(draw(cli, "arc in/data.csv --view run2=in/data.csv --view name2=Again"), "Again");
}

static void test_labels_stay_with_their_components(HyCli *cli) {
  write_ball(cli, "m.hyarc", "view\n plot = flows\n show = h, v\n label = 'Height'\n ylim = [0, 1]\nend\n");
  const char *plain = draw(cli, "run ball.hyarc --view plot=flows --view show=v");
  g_assert_cmpstr(draw(cli, "run m.hyarc --view show=v"), ==, plain);
  g_assert_null(strstr(draw(cli, "run m.hyarc --select v"), "Height"));
  g_assert_null(strstr(draw(cli, "run m.hyarc --transform v"), "Height"));
  hy_assert_matches(draw(cli, "run m.hyarc --view tlim=0,1"), "Height");
}

static void test_columns_of_a_table(HyCli *cli) {
  static const char *const headers[] = {"t,v,h", "t (s),v (m/s),h [m]", "t,V,H"};
  const char *first = NULL;
  for (guint i = 0; i < G_N_ELEMENTS(headers); i++) {
    g_autofree char *table = g_strconcat(headers[i], "\n0,-3,1\n1,-4,2\n", NULL);
    hy_scratch_write(cli->scratch, "data.csv", i == 0 ? "t,h,v\n0,1,-3\n1,2,-4\n" : table);
    const char *svg = draw(cli, "run ball.hyarc --view plot=flows --view run2=data.csv");
    g_assert_cmpstr(svg, ==, first = first ? first : svg);
  }
  write_ball(cli, "m.hyarc", "view\n run2 = 'data.csv'\nend\n");
  hy_assert_matches(hy_cli(cli, 2, "run m.hyarc --csv data.csv")->err, "would be lost");
  hy_assert_matches(hy_cli(cli, 2, "sweep m.hyarc --runs 1 --csv data.csv")->err, "would be lost");
}

static void test_remarks(HyCli *cli) {
  hy_scratch_write(cli->scratch, "other.csv", "t,a,b\n0,1,2\n1,2,3\n");
  hy_scratch_write(cli->scratch, "height.csv", "t,h\n0,1\n1,2\n");
  static const char *const cases[][2] = {
      {"--view run2=other.csv", "in their order"},
      {"--view run2=height.csv --view show=h,v", "height.csv. gives no .v"},
      {"--view tlim=50,60", "ends at t = 2.5"},
      {"--view plot=phase --view show=v,energy", "show. does nothing.*phase"},
      {"--view vary=lambda=0:1:3", "plot=sweep"},
      {"--view name3=x", "no run"},
      {"--view plot=sweep --plot-columns v", "measure"},
      {"--view plot=sweep --view sweep=summary --view measure=zeno_time --view vary=lambda=0.5:1:2 --jspan "
       "0,30",
       "1 of 2 runs have no value"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *command = g_strconcat("run ball.hyarc --figure a.svg ", cases[i][0], NULL);
    hy_assert_matches(hy_cli(cli, 0, command)->err, cases[i][1]);
  }
  hy_assert_matches(hy_cli(cli, 1, "run ball.hyarc --figure b.svg --view trange=50,60")->err,
                    "nothing of the arc");
  hy_assert_matches(hy_cli(cli, 2, "run ball.hyarc --figure b.svg --view plot=sweep --select v")->err,
                    "--select");
}

static void test_repeated_flags(HyCli *cli) {
  hy_cli(cli, 0,
         "run ball.hyarc --figure a.svg --figure b.svg --view plot=sweep --view sweep=heatmap "
         "--view vary=lambda=0:1:2 --view vary=gamma=1:2:3");
  const char *both = draw(cli, "run ball.hyarc --view plot=sweep --view sweep=heatmap "
                               "--view vary=lambda=0:1:2,gamma=1:2:3");
  g_assert_cmpstr(hy_scratch_read(cli->scratch, "a.svg"), ==, both);
  g_assert_cmpstr(hy_scratch_read(cli->scratch, "b.svg"), ==, both);
}

/* The logistic map is periodic at r = 3.2, and at 3.9 loses a digit every five jumps. */
static void test_each_run_is_verified(HyCli *cli) {
  hy_scratch_write(
      cli->scratch, "map.hyarc",
      "param r = 3.2\nstate x = 0.3\njump\n x+ = r * x * (1 - x)\nend\noption jspan = [0, 150]\n");
  g_assert_null(strstr(draw(cli, "run map.hyarc --view plot=jumps --view run2=r=3.1"), "true solution"));
  hy_assert_matches(draw(cli, "run map.hyarc --view plot=jumps --view run2=r=3.9"), "not the true solution");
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
  hy_cli_add_test("/figure/labels-stay-with-their-components", test_labels_stay_with_their_components);
  hy_cli_add_test("/figure/columns-of-a-table", test_columns_of_a_table);
  hy_cli_add_test("/figure/remarks", test_remarks);
  hy_cli_add_test("/figure/repeated-flags", test_repeated_flags);
  hy_cli_add_test("/figure/each-run-is-verified", test_each_run_is_verified);
  hy_cli_add_test("/figure/latex", test_latex);
  hy_cli_add_test("/figure/movie", test_movie);
  hy_cli_add_test("/figure/interrupted", test_interrupted);
  return g_test_run();
}
