/* `orbit`, and the exponent and carrying of `run` and `sweep`. */
#include <math.h>

#include "hy-cli-fixture.h"

/* x decays at the rate a for one unit of t, and is then kicked up by 1. */
static void write_kicked(HyCli *cli) {
  hy_scratch_write(
      cli->scratch, "kicked.hyarc",
      "param a = 1, param b = 1, state x = 0, state tau = 0\nflow when tau <= 1\nx' = -a * x\ntau' = 1\nend\n"
      "jump when tau >= 1\nx+ = x + b\ntau+ = 0\nend\noption tspan = [0, 50]\n");
}

static void test_summary(HyCli *cli) {
  write_kicked(cli);
  hy_assert_matches(hy_cli(cli, 0, "orbit kicked.hyarc")->out,
                    "cycle of period 1 with 1 jump; stable(.|\n)*0\\.3678794");
  const char *json = hy_cli(cli, 0, "orbit kicked.hyarc --json")->out;
  hy_assert_matches(json, "\"multipliers\": \\[\\[0\\.36787944\\d*, 0\\]\\],\n  \"stable\": true");
  hy_assert_matches(json, "\"x0\": \\[1\\.58197670\\d*, 0\\]");
  hy_assert_matches(json, "\"t0\": 0,");
}

static void test_arc_is_one_period(HyCli *cli) {
  write_kicked(cli);
  const char *csv = hy_cli(cli, 0, "orbit kicked.hyarc --select x --sample 0.25 --figure x.svg --csv -")->out;
  g_assert_cmpuint(hy_count_lines(csv), ==, 7);
  hy_assert_close(hy_cell(csv, 3, 2), exp(-0.5) / (1 - exp(-1)), 1e-9);
  hy_assert_close(hy_cell(csv, -1, 0), 1, 1e-9);
  hy_assert_close(hy_cell(csv, -1, 2), hy_cell(csv, 1, 2), 1e-9);
  hy_assert_matches(hy_scratch_read(cli->scratch, "x.svg"), "</svg>");
}

static void test_follow(HyCli *cli) {
  write_kicked(cli);
  const char *csv = hy_cli(cli, 0, "orbit kicked.hyarc --set b=3*a --follow a=2 --branch-csv -")->out;
  hy_assert_matches(csv,
                    "\\Aa,period,jump_count,stable,bifurcation,t0,x,tau,multiplier1_re,multiplier1_im\n");
  hy_assert_close(hy_cell(csv, -1, 0), 2, 0);
  hy_assert_close(hy_cell(csv, -1, 6), 6 / (1 - exp(-2)), 1e-9);
  hy_assert_matches(
      hy_cli(cli, 0, "orbit impact-oscillator --period 2*pi/omega --follow omega=2.7 --json")->out,
      "\"bifurcations\": \\[{\"kind\": \"period_doubling\", \"value\": 2\\.653347\\d*, \"period\": 2\\.368");
  hy_assert_matches(hy_cli(cli, 0, "orbit rimless-wheel --follow slope=0")->err, "note: .*without bound");
}

static void test_no_orbit(HyCli *cli) {
  hy_scratch_write(cli->scratch, "old.csv", "kept");
  hy_assert_matches(hy_cli(cli, 1, "orbit bouncing-ball --csv old.csv")->err, "error: no orbit: .*Zeno");
  g_assert_cmpstr(hy_scratch_read(cli->scratch, "old.csv"), ==, "kept");
  hy_assert_matches(hy_cli(cli, 1, "orbit impact-oscillator")->err, "reads t.*--period");
  hy_assert_matches(hy_cli(cli, 1, "orbit dice.hyarc")->err, "random");
  hy_assert_matches(hy_cli(cli, 1, "orbit bouncing-ball --jumps 1")->err, "Newton");
}

static void test_usage(HyCli *cli) {
  const char *const slips[][2] = {
      {"orbit ball.hyarc --jumps 1.5", "whole number"},
      {"orbit ball.hyarc --period 0", "above zero"},
      {"orbit ball.hyarc --follow lambda", "NAME=TO"},
      {"orbit ball.hyarc --follow lamda=1", "did you mean `lambda`"},
      {"orbit ball.hyarc --branch-csv b.csv", "needs --follow"},
      {"orbit ball.hyarc --follow lambda=1 --branch-csv b.csv --csv b.csv", "two results"},
      {"sweep ball.hyarc --runs 2 --carry", "needs a --vary"},
      {"sweep ball.hyarc --vary lambda=0:1:4 --carry --shard 1/2", "no --shard"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(slips); i++)
    hy_assert_matches(hy_cli(cli, 2, slips[i][0])->err, slips[i][1]);
}

static void test_exponent(HyCli *cli) {
  hy_scratch_write(cli->scratch, "decay.hyarc", "param a = 2, state x = 1\nflow, x' = -a * x, end\n");
  hy_assert_matches(hy_cli(cli, 0, "run decay.hyarc --lyapunov")->out, "exponent is -2\\.$");
  hy_assert_matches(hy_cli(cli, 0, "run decay.hyarc --lyapunov --verify --json")->out,
                    "\"verified\".*,\n  \"lyapunov_exponent\": -(2|1\\.99999)");
  const char *csv = hy_cli(cli, 0, "sweep decay.hyarc --vary a=1:3:3 --lyapunov")->out;
  hy_assert_matches(csv, ",x,lyapunov_exponent$");
  hy_assert_close(hy_cell(csv, 3, 6), -3, 1e-6);
}

static void test_carry(HyCli *cli) {
  hy_scratch_write(cli->scratch, "sum.hyarc",
                   "param a = 0, param b = 0, state x = 0\nflow, x' = a + b, end\n");
  const char *csv =
      hy_cli(cli, 0, "sweep sum.hyarc --tspan 0,1 --vary a=0:10:2 --vary b=1:3:3 --runs 2 --carry")->out;
  const double sums[] = {1, 3, 6, 11, 23, 36};
  for (int row = 0; row < 12; row++)
    hy_assert_close(hy_cell(csv, row + 1, 7), sums[row / 2], 1e-12);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  hy_cli_add_test("/orbit-command/summary", test_summary);
  hy_cli_add_test("/orbit-command/arc-is-one-period", test_arc_is_one_period);
  hy_cli_add_test("/orbit-command/follow", test_follow);
  hy_cli_add_test("/orbit-command/no-orbit", test_no_orbit);
  hy_cli_add_test("/orbit-command/usage", test_usage);
  hy_cli_add_test("/orbit-command/exponent", test_exponent);
  hy_cli_add_test("/orbit-command/carry", test_carry);
  return g_test_run();
}
