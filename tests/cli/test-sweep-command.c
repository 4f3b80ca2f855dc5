#include <math.h>
#include <signal.h>

#include "hy-cli-fixture.h"

#define GRID "sweep ball.hyarc --vary lambda=0.1:0.9:9 --vary h=1:100:3:log --jspan 0,20 --tspan 0,1000"

static void test_grid(HyCli *cli) {
  const char *csv = hy_cli(cli, 0, GRID)->out;
  hy_assert_matches(csv, "\\Alambda,h,termination_cause,jump_count,tf,zeno_time,h_final,v,energy\n");
  hy_assert_matches(csv, "^0\\.7,10,J_REACHED_END_OF_JSPAN,20,");
  g_assert_cmpuint(hy_count_lines(csv), ==, 28);
  for (int row = 0; row < 27; row++) {
    int tenths = row / 3 + 1;
    double lambda = tenths / 10.0, h = pow(10, row % 3);
    hy_assert_close(hy_cell(csv, row + 1, 0), lambda, 0);
    hy_assert_close(hy_cell(csv, row + 1, 1), h, 0);
    hy_assert_close(hy_cell(csv, row + 1, 5), sqrt(h) * (1 + lambda) / (1 - lambda), 1e-7);
  }
  g_assert_cmpstr(hy_cli(cli, 0, GRID " --threads 1")->out, ==, csv);
  g_assert_cmpstr(hy_cli(cli, 0, GRID " --threads 5 --csv -")->out, ==, csv);
}

static void test_seeds(HyCli *cli) {
  const char *csv = hy_cli(cli, 0, "sweep dice.hyarc --runs 3 --seed 10")->out;
  hy_assert_matches(csv, "\\Aseed,termination_cause,jump_count,tf,zeno_time,x\n10,\\w+,1,0,NaN,");
  g_assert_cmpfloat(hy_cell(csv, 2, 5), !=, hy_cell(csv, 3, 5));
  g_assert_cmpfloat(hy_cell(csv, 3, 5), ==,
                    hy_cell(hy_cli(cli, 0, "run dice.hyarc --seed 12 --csv -")->out, -1, 2));
}

static void test_typed_values_follow_each_run(HyCli *cli) {
  hy_scratch_write(cli->scratch, "still.hyarc",
                   "param k = 1, param m = 1, state x = 0\nflow, end\noutput y = m\n"
                   "step triple\nset m = 3 * k\nend\n");
  const char *const draws[] = {"--set x=1+rand", "--x0 1+rand"};
  for (guint i = 0; i < G_N_ELEMENTS(draws); i++) {
    g_autofree char *sweep = g_strconcat("sweep still.hyarc --runs 3 --seed 10 ", draws[i], NULL);
    g_autofree char *run = g_strconcat("run still.hyarc --seed 12 --csv - ", draws[i], NULL);
    const char *csv = hy_cli(cli, 0, sweep)->out;
    g_assert_cmpfloat(hy_cell(csv, 1, 5), !=, hy_cell(csv, 2, 5));
    g_assert_cmpfloat(hy_cell(csv, 3, 5), ==, hy_cell(hy_cli(cli, 0, run)->out, -1, 2));
  }
  hy_assert_matches(
      hy_cli(cli, 0, "sweep still.hyarc --preset triple --set k=9 --set x=k+m --tspan 0,5*k --vary k=1:2:2")
          ->out,
      "^1,\\w+,0,5,NaN,4,3\n2,\\w+,0,10,NaN,8,6$");
  hy_assert_matches(hy_cli(cli, 0, "sweep still.hyarc --set m=2*m --vary k=1:3:3 --threads 1")->out,
                    "^1,.*,2\n2,.*,2\n3,.*,2$");
}

/* x ends at the mean of 400 uniform numbers, whose standard deviation is 1/sqrt(12 * 400) = 0.0144. */
static void test_tables_of_noise_follow_the_seed(HyCli *cli) {
  const char *const tables[] = {"w = rand(1, 400);\n", "for k = 1:500\nw(k) = rand;\nend\nw = w(101:500);\n"};
  for (guint i = 0; i < G_N_ELEMENTS(tables); i++) {
    g_autofree char *script = g_strconcat(
        tables[i],
        "HyEQsolver(@(x, t) w(min(floor(t) + 1, 400)) / 400, @(x) x, @(x) 1, @(x) 0, 0, [0 400], [0 1]);\n",
        NULL);
    hy_scratch_write(cli->scratch, "noise.m", script);
    const HyFinished *run = hy_cli(cli, 0, "sweep noise.m --runs 50");
    g_assert_cmpstr(run->err, ==, "");
    double squares = 0;
    for (int row = 1; row <= 50; row++)
      squares += pow(hy_cell(run->out, row, 5) - 0.5, 2);
    g_assert_cmpfloat(hy_cell(run->out, 1, 5), !=, hy_cell(run->out, 2, 5));
    hy_assert_close(sqrt(squares / 50), 0.0144, 0.005);
  }
}

static void test_failed_runs(HyCli *cli) {
  const HyFinished *run = hy_cli(cli, 1, "sweep fragile.hyarc --vary k=0:4:5");
  hy_assert_matches(run->out, "^0,SOLVER_FAILED,.*\n1,.*,10\n2,.*,20\n3,.*,30\n4,SOLVER_FAILED,");
  hy_assert_matches(run->err, "\\Afragile\\.hyarc:5:(.|\n)*2 of 5 runs failed");
}

/* The commands of docs/sweeps.md. */
static void test_gnu_parallel(HyCli *cli) {
  hy_cli(cli, 0, GRID " --runs 2 --csv whole.csv");
  hy_shell(cli, 0,
           "export HOME=$PWD\n"
           "parallel --quote \"$HYARC_CLI\" " GRID
           " --runs 2 --threads 1 --shard {}/8 --csv part{}.csv ::: {1..8}\n"
           "awk 'NR == 1 || FNR > 1' part{1..8}.csv | cmp - whole.csv");
  g_assert_cmpuint(hy_count_lines(hy_scratch_read(cli->scratch, "part8.csv")), ==, 1 + 54 / 8);
  g_assert_cmpuint(hy_count_lines(hy_cli(cli, 0, "sweep dice.hyarc --runs 2 --shard 3/3")->out), ==, 1);
}

/* The first run is brief and the second endless, so the first row shows while the sweep goes on. */
static void check_stop_keeps_rows(HyCli *cli, int signal_number, const char *name) {
  g_autofree char *command = g_strconcat("sweep endless.hyarc --vary last=1:1e15:2 --csv ", name, NULL);
  GSubprocess *process = hy_cli_start(&cli->launch, command);
  while (!g_file_test(hy_scratch_path(cli->scratch, name), G_FILE_TEST_EXISTS) ||
         hy_count_lines(hy_scratch_read(cli->scratch, name)) < 2) {
    g_assert_nonnull(g_subprocess_get_identifier(process));
    g_usleep(10000);
  }
  g_subprocess_send_signal(process, signal_number);
  g_autoptr(HyFinished) run = hy_process_finish(process);
  g_assert_cmpint(run->status, ==, 128 + signal_number);
  hy_assert_matches(run->err, "after 1 of 2 runs");
  g_assert_cmpuint(hy_count_lines(hy_scratch_read(cli->scratch, name)), ==, 2);
  hy_assert_close(hy_cell(hy_scratch_read(cli->scratch, name), 1, 5), cos(1), 1e-7);
}

static void test_interrupt(HyCli *cli) {
  check_stop_keeps_rows(cli, SIGINT, "interrupted.csv");
  check_stop_keeps_rows(cli, SIGTERM, "terminated.csv");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  hy_cli_add_test("/sweep-command/grid", test_grid);
  hy_cli_add_test("/sweep-command/seeds", test_seeds);
  hy_cli_add_test("/sweep-command/tables-of-noise-follow-the-seed", test_tables_of_noise_follow_the_seed);
  hy_cli_add_test("/sweep-command/typed-values-follow-each-run", test_typed_values_follow_each_run);
  hy_cli_add_test("/sweep-command/failed-runs", test_failed_runs);
  hy_cli_add_test("/sweep-command/gnu-parallel", test_gnu_parallel);
  hy_cli_add_test("/sweep-command/interrupt", test_interrupt);
  return g_test_run();
}
