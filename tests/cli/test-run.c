#include "hy-cli-fixture.h"

#include <math.h>

static void test_words(HyCli *cli) {
  const HyFinished *run = hy_cli(cli, 0, "run ball.hyarc");
  hy_assert_matches(run->out, "\\ATest ball\n3 jumps\\. Reached the end of the j span at t = 2\\.5\\.\n");
  hy_assert_matches(run->out, "^  v +0 +0\\.25$");
  hy_assert_matches(run->out, "Jump times +1, 2, 2\\.5$");
  g_assert_cmpstr(run->err, ==, "");
  hy_assert_matches(hy_cli(cli, 0, "run ball.hyarc --jspan 0,inf")->out,
                    "^Zeno: infinitely many jumps accumulate at t = 3$");
  hy_assert_matches(hy_cli(cli, 0, "run ball.hyarc --preset dead --jspan 0,1000")->out,
                    "^Stuck at t = 1: after `bounce` the state is still in D\n  \\w");
}

static void test_values(HyCli *cli) {
  const char *csv = hy_cli(cli, 0,
                           "run --tspan 0,9 --tspan=0,1/2 ball.hyarc --set gamma=1 --x0 '5,gamma' "
                           "--set 'h=2^2' --json --csv -")
                        ->out;
  hy_assert_matches(csv, "\\At,j,h,v,energy\n0,0,4,1,4\\.5\n");
  hy_assert_close(hy_cell(csv, -1, 0), 0.5, 0);
  hy_assert_close(hy_cell(csv, -1, 2), 4 + 0.5 - 0.125, 1e-12);
}

static void test_every_solver_option(HyCli *cli) {
  const char *csv =
      hy_cli(cli, 0,
             "run ball.hyarc --tspan 0,0.5 --jspan 0,inf --priority flow --blocks random --method ODE45 "
             "--reltol 1e-10 --abstol 1e-9,1e-9 --maxstep 0.1 --initialstep 0.01 --refine 2 "
             "--sample 0.25 --seed 7 --nonnegative 1 --mass '[1 0; 0 2]' --maxmemory 10 "
             "--normcontrol --silent --csv -")
          ->out;
  g_assert_cmpuint(hy_count_lines(csv), ==, 4);
  hy_assert_close(hy_cell(csv, -1, 3), -0.5, 1e-9);
}

static void test_trace(HyCli *cli) {
  const char *trace = hy_cli(cli, 0, "run ball.hyarc --jspan 0,1 --trace")->err;
  hy_assert_matches(trace, "\\At=0 +j=0 +start .*\n.* decide flow.*\n.* method taylor\n(.* step +h=.*\n)+"
                           "t=1 +j=0 +cross .* root h=0 .*\n.* decide jump.*\nt=1 +j=1 +jump .*\n.* end ");
}

static void test_automatic_abstol(HyCli *cli) {
  hy_scratch_write(cli->scratch, "decay.hyarc", "state x = 1; flow, x' = -10 * x; end; option abstol = 1e-3");
  const char *csv = hy_cli(cli, 0, "run decay.hyarc --abstol auto --csv -")->out;
  hy_assert_close(hy_cell(csv, -1, 2) / exp(-100), 1, 1e-6);
}

static void test_flag_before_the_model(HyCli *cli) {
  hy_assert_matches(hy_cli(cli, 0, "run --normcontrol ball.hyarc")->out, "\\ATest ball");
  hy_assert_matches(hy_cli(cli, 2, "run ball.hyarc --normcontrol maybe")->err, "maybe|'on' or 'off'");
}

static void test_warning(HyCli *cli) {
  hy_scratch_write(cli->scratch, "slip.hyarc", "state x = 1\ntspan = [0 5];\n");
  hy_assert_matches(hy_cli(cli, 0, "run slip.hyarc")->err, "\\Aslip.hyarc:2:1: warning: .*option tspan");
  g_assert_cmpstr(hy_cli(cli, 0, "run slip.hyarc --silent")->err, ==, "");
}

static void test_chain_in_a_script(HyCli *cli) {
  hy_scratch_write(
      cli->scratch, "chain.m",
      "x0 = eval('0 <= 2 <= 1');\n"
      "[t, j, x] = HyEQsolver(@(x) x' * 0 + 1, @(x) x, @(x) 0 <= x <= 1, @(x) 0, x0, [0 4], [0 1]);\n");
  const HyFinished *run = hy_cli(cli, 0, "run chain.m --csv -");
  hy_assert_matches(run->err, "\\Achain.m:2:54: warning: as in MATLAB");
  hy_assert_close(hy_cell(run->out, -1, 2), 1 + 4, 1e-12);
  const char *csv = hy_cli(cli, 0, "run chain.m --transform '[der(x^2), 0 <= x <= 1]' --csv -")->out;
  hy_assert_close(hy_cell(csv, -1, 2), 2 * 5, 1e-12);
  hy_assert_close(hy_cell(csv, -1, 3), 0, 0);
}

static void test_typed_rates(HyCli *cli) {
  const char *const primes[] = {"energy'", "h', v", "2 * v'", "x'"};
  for (guint i = 0; i < G_N_ELEMENTS(primes); i++) {
    g_autofree char *run = g_strdup_printf("run ball.hyarc --transform \"%s\"", primes[i]);
    hy_assert_matches(hy_cli(cli, 2, run)->err, "write der\\(\\w+\\) for the derivative");
  }
  hy_assert_matches(hy_cli(cli, 2, "run ball.hyarc --transform 'j % 2'")->err, "mod\\(a, b\\)");
  hy_assert_close(hy_cell(hy_cli(cli, 0, "run ball.hyarc --transform 'der(v)' --csv -")->out, -1, 2), -2, 0);

  hy_assert_matches(hy_cli(cli, 2, "run ball.hyarc --transform 'der(v)' --mass '2*eye(2)'")->err, "own flow");
  hy_scratch_write(cli->scratch, "rate.hyarc", "state x = 1\nflow, x' = -1; end\noutput y = der(x)\n");
  hy_assert_matches(hy_cli(cli, 2, "run rate.hyarc --nonnegative 1")->err, "own flow");
  hy_scratch_write(cli->scratch, "arc.csv", "t,x\n0,0\n1,1\n");
  hy_assert_matches(hy_cli(cli, 2, "arc arc.csv --transform 'der(x)'")->err, "no model here");
}

static void test_shaping(HyCli *cli) {
  const char *csv = hy_cli(cli, 0,
                           "run ball.hyarc --refine 1 --select 'y(2),1' --transform '[h; energy + j]' "
                           "--restrict-t 0.3,1.2 --csv -")
                        ->out;
  hy_assert_matches(csv, "\\At,j,y\\(2\\),y\\(1\\)\n0\\.3,0,");
  hy_assert_close(hy_cell(csv, 1, 3), 1 - 0.09, 1e-12);
  hy_assert_close(hy_cell(csv, -1, 2), 0.5 + 1, 1e-12);
  hy_assert_close(hy_cell(csv, -1, 3), 0.2 - 0.04, 1e-12);
  hy_assert_matches(hy_cli(cli, 0, "run ball.hyarc --select energy --restrict-j 1,1 --json")->out,
                    "\"state_names\": \\[\"energy\"\\]");
}

static void test_fault_in_a_transform(HyCli *cli) {
  hy_assert_matches(hy_cli(cli, 2, "run ball.hyarc --transform 'x(j + 1)'")->err,
                    "\\A--transform:1:1: error: .*index");
  hy_cli(cli, 0, "run ball.hyarc --transform 'x(j + 1)' --restrict-j 0,1");
}

static void test_arc_from_a_file(HyCli *cli) {
  hy_scratch_write(cli->scratch, "arc.csv", "t;z(1);z(2)\n0;0;1\n2;4;1\n");
  g_assert_cmpstr(
      hy_cli(cli, 0, "arc arc.csv --restrict-t 0.5,9 --resample 1 --transform 'sum(z) + t' --csv -")->out, ==,
      "t,j,y\n0.5,0,2.5\n1.5,0,5.5\n2,0,7\n");
  hy_shell(cli, 0,
           "\"$HYARC_CLI\" run ball.hyarc --csv - | tee first.csv | \"$HYARC_CLI\" arc - --csv again.csv\n"
           "cmp first.csv again.csv");
}

static void test_jump_table(HyCli *cli) {
  const char *csv = hy_cli(cli, 0, "run ball.hyarc --jumps-csv -")->out;
  hy_assert_matches(csv, "\\At,j,block,flow_length,h,v,h\\+,v\\+\n[^,]+,0,bounce,");
  hy_assert_close(hy_cell(csv, 3, 3), 0.5, 1e-9);
  hy_assert_close(hy_cell(csv, 3, 7), 0.25, 1e-9);
}

static void test_mat(HyCli *cli) {
  hy_cli(cli, 0, "run ball.hyarc --csv arc.csv --mat arc.mat");
  hy_scratch_write(
      cli->scratch, "compare.py",
      "import numpy, scipy.io\n"
      "mat = scipy.io.loadmat('arc.mat')\n"
      "csv = numpy.loadtxt('arc.csv', delimiter=',', skiprows=1)\n"
      "assert mat['x'].shape == (len(csv), 2)\n"
      "assert (numpy.hstack([mat[name] for name in ('t', 'j', 'x', 'outputs')]) == csv).all()\n");
  /* Debian's SciPy belongs to Debian's Python, which need not be the first on the path. */
  hy_shell(cli, 0, "OPENBLAS_NUM_THREADS=1 PATH=/usr/bin:$PATH python3 compare.py");
}

static void test_plots(HyCli *cli) {
  cli->launch.environment = (const char *[]){"DISPLAY=", "WAYLAND_DISPLAY=", NULL};
  hy_cli(cli, 0,
         "run ball.hyarc --plot flows=a.png --plot jumps=b.SVG --plot=hybrid=c.pdf --plot phase=d.png "
         "--plot-size 300x200 --plot-dpi 192 --plot-title '=Drop <&> \"%s\"' --plot-camera 30,20 "
         "--plot-color-by energy --plot-columns h,v --plot-log h --plot-font-size 9 --plot-overlay");
  /* A PNG's width and height are at these bytes. */
  g_assert_cmpmem(hy_scratch_read(cli->scratch, "a.png") + 12, 12, "IHDR\0\0\x02\x58\0\0\x01\x90", 12);
  hy_assert_matches(hy_shell(cli, 0, "xmllint --xpath 'string(/)' b.SVG")->out, "=Drop <&> \"%s\"");
  hy_assert_matches(hy_shell(cli, 0, "pdftotext c.pdf -")->out, "Drop");
}

static void test_check(HyCli *cli) {
  const char *text = hy_cli(cli, 0, "check ball.hyarc")->out;
  hy_assert_matches(text, "1 assertion holds");
  hy_assert_matches(text, "param +gamma +2 +Gravity");
  hy_assert_matches(text, "--preset +dead +No bounce");
  hy_assert_matches(hy_cli(cli, 0, "check ball.hyarc --set h=7 --json")->out,
                    "\"states\": {\"h\": 7, \"v\": 0}");
  hy_assert_matches(hy_cli(cli, 1, "check ball.hyarc --set gamma=4")->err, "^ball\\.hyarc:14:\\d+: error: ");
  g_assert_cmpstr(hy_cli(cli, 1, "run ball.hyarc --set gamma=4")->out, ==, "");
}

static void test_bundled(HyCli *cli) {
  hy_assert_matches(hy_cli(cli, 0, "list")->out, "^bouncing-ball +\\w");
  hy_shell(cli, 0, "\"$HYARC_CLI\" list --json | python3 -m json.tool | grep '\"name\": \"bouncing-ball\"'");
  hy_assert_matches(hy_cli(cli, 0,
                           "run bouncing-ball --set gamma=3.72 --set lambda=0.8 --x0 10,0 --tspan 0,20 "
                           "--jspan 0,30")
                        ->out,
                    "^14 jumps(.|\n)*Shortest flow +0\\.1515");
}

static void test_hyeq_script(HyCli *cli) {
  hy_scratch_write(cli->scratch, "run.m",
                   "rate = input('Rate?');\n"
                   "f = @(x) rate; g = @(x) 0; C = @(x) x <= 1; D = @(x) x >= 1;\n"
                   "[t, j, x] = HyEQsolver(f, g, C, D, 0, [0 0.25], [0 9], 1);\n"
                   "[t, j, x] = HyEQsolver(f, g, C, D, 0, [0 1.25], [0 9], 1);\n");
  hy_assert_matches(hy_cli(cli, 1, "run run.m")->err, "run\\.m:1:(.|\n)*--set");
  hy_assert_matches(hy_cli(cli, 0, "run run.m --set rate=2 --call 2")->out, "^2 jumps");
  hy_cli(cli, 2, "run run.m --set rate=2 --call 3");

  hy_scratch_write(cli->scratch, "two.m",
                   "k = 1;\n[t, j, up] = HyEQsolver(@(x) k, @(x) 0, @(x) 1, @(x) 0, 0, [0 1], [0 1]);\n"
                   "[s, j, down] = HyEQsolver(@(x) -100 * k, @(x) 0, @(x) 1, @(x) 0, 0, [0 1], [0 1]);\n"
                   "plot(t, up, s, down)\n");
  hy_assert_matches(hy_cli(cli, 0, "run two.m --set k=7 --figure two.svg")->err,
                    "1 of 2; --call .* 2 gives down");
  hy_assert_matches(hy_scratch_read(cli->scratch, "two.svg"), ">down<");
  hy_assert_matches(hy_scratch_read(cli->scratch, "two.svg"), "−600<");
  g_assert_cmpstr(hy_cli(cli, 0, "run two.m --call 1")->err, ==, "");
}

static void test_locales(HyCli *cli) {
  g_autofree char *places = g_strconcat("LOCPATH=", cli->launch.folder, NULL);
  const char *command = "run ball.hyarc --set lambda=0.25 --tspan 0,1.25 --csv -";
  const char *plain = hy_cli(cli, 0, command)->out;
  hy_shell(cli, 0, "localedef -i de_DE -f ISO-8859-1 ./de_DE");
  cli->launch.environment = (const char *[]){places, "LC_ALL=de_DE", NULL};
  g_assert_cmpstr(hy_shell(cli, 0, "locale decimal_point")->out, ==, ",\n");
  g_assert_cmpstr(hy_cli(cli, 0, command)->out, ==, plain);
  hy_assert_matches(hy_cli(cli, 0, "run ball.hyarc --tspan 0,1.25 --json")->out, "\"tf\": 1\\.25,");

  cli->launch.environment = (const char *[]){"LC_ALL=C", NULL};
  hy_scratch_write(cli->scratch, "ö.hyarc", "state θ = 1\n");
  g_assert_cmpstr(hy_cli(cli, 0, "run ö.hyarc --set θ=2 --select θ --csv -")->out, ==, "t,j,θ\n0,0,2\n");
}

static void test_verify(HyCli *cli) {
  hy_assert_matches(hy_cli(cli, 0, "run ball.hyarc --tspan 0,1.5 --verify --json")->out,
                    ",\n  \"verified\": {\"t\": 1.5, \"j\": 1, \"agrees\": true}\n}\n$");
  hy_assert_matches(hy_cli(cli, 0, "run ball.hyarc --verify")->out, "\nVerified: ");
  g_assert_null(strstr(hy_cli(cli, 0, "run ball.hyarc --json")->out, "verified"));
  hy_cli(cli, 2, "sweep ball.hyarc --runs 2 --verify");

  hy_assert_matches(
      hy_cli(cli, 0, "run shaking-table --set lambda=0.75 --tspan 0,200 --verify --plot flows=a.svg")->out,
      "\nNot the true solution after t = ");
  hy_assert_matches(hy_scratch_read(cli->scratch, "a.svg"), "Not the true solution after");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  hy_cli_add_test("/run/words", test_words);
  hy_cli_add_test("/run/values", test_values);
  hy_cli_add_test("/run/every-solver-option", test_every_solver_option);
  hy_cli_add_test("/run/trace", test_trace);
  hy_cli_add_test("/run/automatic-abstol", test_automatic_abstol);
  hy_cli_add_test("/run/shaping", test_shaping);
  hy_cli_add_test("/run/fault-in-a-transform", test_fault_in_a_transform);
  hy_cli_add_test("/run/arc-from-a-file", test_arc_from_a_file);
  hy_cli_add_test("/run/jump-table", test_jump_table);
  hy_cli_add_test("/run/mat", test_mat);
  hy_cli_add_test("/run/plots", test_plots);
  hy_cli_add_test("/run/check", test_check);
  hy_cli_add_test("/run/flag-before-the-model", test_flag_before_the_model);
  hy_cli_add_test("/run/warning", test_warning);
  hy_cli_add_test("/run/chain-in-a-script", test_chain_in_a_script);
  hy_cli_add_test("/run/typed-rates", test_typed_rates);
  hy_cli_add_test("/run/bundled", test_bundled);
  hy_cli_add_test("/run/hyeq-script", test_hyeq_script);
  hy_cli_add_test("/run/locales", test_locales);
  hy_cli_add_test("/run/verify", test_verify);
  return g_test_run();
}
