/* --select has the solver keep fewer columns, and that must change nothing else. --verify has it keep all. */
#include "hy-cli-fixture.h"

/* With a clock, so that a Zeno point of the ball comes after more flows than the solver remembers. */
static const char late_ball[] = "state c = 0\nstate n = 0\nstate h = 1\nstate v = 0\n"
                                "flow when h >= 0\n c' = n < 6000\n h' = v\n v' = -2 * (n >= 6000)\nend\n"
                                "jump tick when c >= 1\n c+ = 0\n n+ = n + 1\nend\n"
                                "jump bounce when h <= 0 && v <= 0\n h+ = 0\n v+ = -v / 2\nend\n"
                                "option tspan = [0, 7000]\noption jspan = [0, Inf]\n";

static char *everything_from(HyCli *cli, const char *arguments, const char *more) {
  g_autofree char *script =
      g_strdup_printf("\"$HYARC_CLI\" run %s %s --csv a.csv --jumps-csv b.csv --plot flows=c.svg --json | "
                      "sed '/\"verified\"/d; s/\"seconds\".*//' && cat a.csv b.csv c.svg",
                      arguments, more);
  return g_strdup(hy_shell(cli, 0, script)->out);
}

static void test_same_as_all_columns(HyCli *cli) {
  static const char *const cases[] = {
      "ball.hyarc --jspan 0,inf --select v",
      "ball.hyarc --jspan 0,inf --select energy",
      "ball.hyarc --jspan 0,12 --select energy,v,v --restrict-t 0.3,2.9 --resample 0.25",
      "ball.hyarc --preset dead --jspan 0,inf --select 2",
      "ball-at-rest --select 2",
      "dry-friction --select 2 --sample 0.1",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *narrow = everything_from(cli, cases[i], "");
    g_autofree char *whole = everything_from(cli, cases[i], "--verify");
    g_assert_cmpstr(narrow, ==, whole);
  }
}

static void test_zeno_after_forgotten_jumps(HyCli *cli) {
  hy_scratch_write(cli->scratch, "late.hyarc", late_ball);
  hy_assert_matches(hy_cli(cli, 0, "run late.hyarc --select v")->out,
                    "^Zeno: infinitely many jumps accumulate at t = 6003$");
  hy_assert_matches(hy_cli(cli, 0, "run late.hyarc --select v,n --json")->out, "\"state\": \\[0, 6000\\]");
}

/* 10,001 samples of 102 numbers are 8 MB, and of 4 numbers 0.3 MB. */
static void test_memory(HyCli *cli) {
  hy_scratch_write(cli->scratch, "bank.hyarc",
                   "state z = ones(100, 1)\nflow\n z' = -(1:100)' .* z / 100\nend\n"
                   "option tspan = [0, 1]\noption sample = 1e-4\noption maxmemory = 1\n");
  hy_assert_matches(hy_cli(cli, 1, "run bank.hyarc")->err, "memory limit");
  const char *csv = hy_cli(cli, 0, "run bank.hyarc --select 'z(100),z(50)' --csv -")->out;
  g_assert_cmpuint(hy_count_lines(csv), ==, 10002);
  hy_assert_close(hy_cell(csv, -1, 2), 1 / G_E, 1e-7);
  hy_assert_close(hy_cell(csv, -1, 3) * hy_cell(csv, -1, 3), 1 / G_E, 1e-7);
}

/* Both ends of 100,000 jumps would be 80 MB. */
static void test_memory_of_jumps(HyCli *cli) {
  hy_scratch_write(cli->scratch, "count.hyarc",
                   "state z = zeros(100, 1)\njump\n z+ = z + (1:100)'\nend\n"
                   "option jspan = [0, 100000]\noption maxmemory = 5\n");
  const char *csv = hy_cli(cli, 0, "run count.hyarc --select 'z(7)' --csv -")->out;
  hy_assert_close(hy_cell(csv, -1, 2), 700000, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  hy_cli_add_test("/select/same-as-all-columns", test_same_as_all_columns);
  hy_cli_add_test("/select/zeno-after-forgotten-jumps", test_zeno_after_forgotten_jumps);
  hy_cli_add_test("/select/memory", test_memory);
  hy_cli_add_test("/select/memory-of-jumps", test_memory_of_jumps);
  return g_test_run();
}
