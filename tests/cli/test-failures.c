/* When the world goes wrong around a run, the message is clear and no older file is harmed. */
#include <signal.h>

#include "hy-cli-fixture.h"

#define MANY_SAMPLES "run ball.hyarc --sample 1e-4"

static void test_full_disk(HyCli *cli) {
  const char *const results[][2] = {{"--csv ", "old.csv"},
                                    {"--mat ", "old.mat"},
                                    {"--plot flows=", "old.png"},
                                    {"--plot hybrid=", "old.pdf"}};
  for (guint i = 0; i < G_N_ELEMENTS(results); i++) {
    hy_scratch_write(cli->scratch, results[i][1], "old");
    guint n_files = hy_scratch_count(cli->scratch);
    g_autofree char *command = g_strconcat(MANY_SAMPLES " ", results[i][0], results[i][1], NULL);
    cli->launch.file_bytes = 2000;
    hy_assert_matches(hy_cli(cli, 1, command)->err, "^hyarc-cli: error: cannot write “old\\.");
    g_assert_cmpstr(hy_scratch_read(cli->scratch, results[i][1]), ==, "old");
    g_assert_cmpuint(hy_scratch_count(cli->scratch), ==, n_files);
  }
  hy_cli(cli, 1, "sweep ball.hyarc --runs 1e9 --csv old.csv");
  g_assert_cmpstr(hy_scratch_read(cli->scratch, "old.csv"), ==, "old");
}

static void test_one_failure_spares_the_rest(HyCli *cli) {
  const HyFinished *run = hy_cli(cli, 1, "run ball.hyarc --csv /dev/full --jumps-csv jumps.csv");
  hy_assert_matches(run->err, "/dev/full.*No space");
  hy_assert_matches(run->out, "3 jumps");
  g_assert_cmpuint(hy_count_lines(hy_scratch_read(cli->scratch, "jumps.csv")), ==, 4);
  hy_assert_matches(hy_shell(cli, 1, "\"$HYARC_CLI\" list >/dev/full")->err, "standard output: No space");
}

static void test_bad_path_shows_before_the_solve(HyCli *cli) {
  hy_assert_matches(hy_cli(cli, 1, "run endless.hyarc --plot flows=no/a.png")->err, "no/a\\.png.*No such");
}

static void test_missing_input(HyCli *cli) {
  hy_assert_matches(hy_cli(cli, 1, "arc gone.csv")->err, "^gone\\.csv: error: .*No such");
  hy_assert_matches(hy_cli(cli, 1, "run bouncing-bal")->err, "error: .*bouncing-ball");
}

static void test_closed_pipe(HyCli *cli) {
  const HyFinished *run = hy_shell(cli, 1, "\"$HYARC_CLI\" " MANY_SAMPLES " --csv - | head -n 1");
  g_assert_cmpstr(run->out, ==, "t,j,h,v,energy\n");
  g_assert_cmpstr(run->err, ==, "hyarc-cli: error: cannot write to standard output: Broken pipe\n");
  hy_shell(cli, 1, "\"$HYARC_CLI\" sweep ball.hyarc --runs 1e9 | head -n 1");
}

static void test_fault_keeps_the_arc(HyCli *cli) {
  const HyFinished *run = hy_cli(cli, 1, "run fragile.hyarc --set k=4 --json --csv arc.csv");
  hy_assert_matches(run->err, "\\Afragile\\.hyarc:5:\\d+: error: ");
  hy_assert_matches(run->out, "SOLVER_FAILED");
  g_assert_cmpstr(hy_scratch_read(cli->scratch, "arc.csv"), ==, "t,j,x\n0,0,0\n");
}

static void test_failed_solve_spares_older_files(HyCli *cli) {
  const char *const commands[] = {"run fragile.hyarc --set k=4", MANY_SAMPLES " --maxmemory 0.01"};
  hy_scratch_write(cli->scratch, "arc.csv", "old");
  hy_scratch_write(cli->scratch, "arc.mat", "old");
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_autofree char *command = g_strconcat(commands[i], " --csv arc.csv --mat arc.mat", NULL);
    hy_assert_matches(hy_cli(cli, 1, command)->err, "`arc.mat` is kept .* `arc.partial(-2)?.mat`");
    g_assert_cmpstr(hy_scratch_read(cli->scratch, "arc.csv"), ==, "old");
    g_assert_cmpstr(hy_scratch_read(cli->scratch, "arc.mat"), ==, "old");
  }
  g_assert_cmpstr(hy_scratch_read(cli->scratch, "arc.partial.csv"), ==, "t,j,x\n0,0,0\n");
}

static HyFinished *signal_a_solve(HyCli *cli, int signal_number) {
  hy_scratch_write(cli->scratch, "arc.csv", "old");
  GSubprocess *process = hy_cli_start(&cli->launch, "run endless.hyarc --json --csv arc.csv");
  hy_await_busy(process);
  g_subprocess_send_signal(process, signal_number);
  return hy_process_finish(process);
}

static void test_interrupt(HyCli *cli) {
  g_autoptr(HyFinished) run = signal_a_solve(cli, SIGINT);
  g_assert_cmpint(run->status, ==, 130);
  hy_assert_matches(run->out, "\"termination_cause\": \"CANCELED\"");
  hy_assert_matches(run->err, "`arc.csv` is kept .* `arc.partial.csv`");
  g_assert_cmpstr(hy_scratch_read(cli->scratch, "arc.csv"), ==, "old");
  g_assert_cmpfloat(hy_cell(hy_scratch_read(cli->scratch, "arc.partial.csv"), -1, 0), >, 0);

  hy_scratch_write(cli->scratch, "arc.partial.csv", "hours of work");
  g_autoptr(HyFinished) again = signal_a_solve(cli, SIGTERM);
  g_assert_cmpint(again->status, ==, 143);
  g_assert_cmpstr(hy_scratch_read(cli->scratch, "arc.partial.csv"), ==, "hours of work");
  g_assert_cmpfloat(hy_cell(hy_scratch_read(cli->scratch, "arc.partial-2.csv"), -1, 0), >, 0);
}

static void test_interrupt_with_no_older_file(HyCli *cli) {
  GSubprocess *process = hy_cli_start(&cli->launch, "run endless.hyarc --csv new.csv");
  hy_await_busy(process);
  g_subprocess_send_signal(process, SIGINT);
  g_autoptr(HyFinished) run = hy_process_finish(process);
  g_assert_cmpint(run->status, ==, 130);
  g_assert_cmpfloat(hy_cell(hy_scratch_read(cli->scratch, "new.csv"), -1, 0), >, 0);
}

/* Nothing has been solved yet, so the program ends at once and writes nothing. */
static void test_interrupt_while_compiling(HyCli *cli) {
  hy_scratch_write(cli->scratch, "slow.hyarc",
                   "function y = f(x), y = x + 1; end\nk = 0; while k >= 0, k = f(k); end\nstate x = k");
  GSubprocess *process = hy_cli_start(&cli->launch, "run slow.hyarc --json");
  hy_await_busy(process);
  g_subprocess_send_signal(process, SIGINT);
  g_autoptr(HyFinished) run = hy_process_finish(process);
  g_assert_cmpint(run->status, ==, 130);
  g_assert_cmpstr(run->out, ==, "");
  g_assert_cmpstr(run->err, ==, "");
}

static void test_interrupted_sweep(HyCli *cli) {
  hy_scratch_write(cli->scratch, "runs.csv", "old");
  GSubprocess *process =
      hy_cli_start(&cli->launch, "sweep endless.hyarc --vary last=1:1e15:2 --csv runs.csv");
  hy_await_busy(process);
  g_subprocess_send_signal(process, SIGINT);
  g_autoptr(HyFinished) run = hy_process_finish(process);
  g_assert_cmpint(run->status, ==, 130);
  hy_assert_matches(run->err, "runs.partial.csv");
  g_assert_cmpstr(hy_scratch_read(cli->scratch, "runs.csv"), ==, "old");
  g_assert_cmpuint(hy_count_lines(hy_scratch_read(cli->scratch, "runs.partial.csv")), ==, 2);
}

static void test_loaded_files_are_kept(HyCli *cli) {
  hy_cli(cli, 0, "run ball.hyarc --mat data.mat");
  hy_scratch_write(cli->scratch, "rate.txt", "2\n");
  hy_scratch_write(cli->scratch, "run.m",
                   "load data.mat\nload rate.txt\nk = 1;\n"
                   "HyEQsolver(@(y) k * rate, @(y) 0, @(y) 1, @(y) 0, x(1), [0 1], [0 1], 1);\n");
  hy_scratch_write(cli->scratch, "saved.hyarc", "use 'run.m'\n");
  hy_shell(cli, 0, "cp data.mat copy.mat && ln -s data.mat link.mat && cp run.m UPPER.M");
  hy_assert_matches(hy_cli(cli, 2, "run run.m --mat data.mat")->err, "`data.mat` .* would be lost");
  hy_cli(cli, 2, "run saved.hyarc --mat ./link.mat");
  hy_cli(cli, 2, "run run.m --jumps-csv rate.txt");
  hy_cli(cli, 2, "run run.m --csv UPPER.M");
  hy_cli(cli, 2, "sweep run.m --vary k=1:2:2 --csv rate.txt");
  hy_shell(cli, 0, "cmp data.mat copy.mat");
  g_assert_cmpstr(hy_scratch_read(cli->scratch, "rate.txt"), ==, "2\n");
  hy_cli(cli, 0, "run run.m --mat copy.mat");

  hy_cli(cli, 0, "run ball.hyarc --csv arc.csv");
  hy_shell(cli, 2, "\"$HYARC_CLI\" arc - --select h --csv arc.csv < arc.csv");
}

static void test_kill(HyCli *cli) {
  g_autoptr(HyFinished) run = signal_a_solve(cli, SIGKILL);
  g_assert_cmpint(run->status, ==, -SIGKILL);
  g_assert_cmpstr(hy_scratch_read(cli->scratch, "arc.csv"), ==, "old");
}

/* The script types Ctrl+C into a terminal once the bar shows there. */
static void test_progress_bar(HyCli *cli) {
  hy_scratch_write(cli->scratch, "watch.py",
                   "import os, pty, sys\n"
                   "child, terminal = pty.fork()\n"
                   "if child == 0:\n"
                   "    os.execv(sys.argv[1], sys.argv[1:])\n"
                   "seen = b''\n"
                   "while b'j = 0' not in seen:\n"
                   "    seen += os.read(terminal, 4096)\n"
                   "os.write(terminal, b'\\x03')\n"
                   "print(seen.decode())\n"
                   "sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))\n");
  hy_assert_matches(hy_shell(cli, 130, "python3 watch.py \"$HYARC_CLI\" run endless.hyarc")->out,
                    "\\[-+\\] +0% +t = [0-9]");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  hy_cli_add_test("/failures/full-disk", test_full_disk);
  hy_cli_add_test("/failures/one-failure-spares-the-rest", test_one_failure_spares_the_rest);
  hy_cli_add_test("/failures/bad-path-shows-before-the-solve", test_bad_path_shows_before_the_solve);
  hy_cli_add_test("/failures/missing-input", test_missing_input);
  hy_cli_add_test("/failures/closed-pipe", test_closed_pipe);
  hy_cli_add_test("/failures/fault-keeps-the-arc", test_fault_keeps_the_arc);
  hy_cli_add_test("/failures/failed-solve-spares-older-files", test_failed_solve_spares_older_files);
  hy_cli_add_test("/failures/interrupt", test_interrupt);
  hy_cli_add_test("/failures/kill", test_kill);
  hy_cli_add_test("/failures/progress-bar", test_progress_bar);
  hy_cli_add_test("/failures/interrupt-with-no-older-file", test_interrupt_with_no_older_file);
  hy_cli_add_test("/failures/interrupt-while-compiling", test_interrupt_while_compiling);
  hy_cli_add_test("/failures/interrupted-sweep", test_interrupted_sweep);
  hy_cli_add_test("/failures/loaded-files-are-kept", test_loaded_files_are_kept);
  return g_test_run();
}
