#include "hy-cli-fixture.h"

#include <time.h>

#define BUSY_SECONDS 0.5

static const char *const models[][2] = {
    {"ball.hyarc", "% Test ball\n"
                   "param gamma = 2   % Gravity\n"
                   "param lambda = 0.5\n"
                   "state h = 1\n"
                   "state v = 0\n"
                   "flow when h >= 0\n h' = v\n v' = -gamma\nend\n"
                   "jump bounce when h <= 0 && v <= 0\n v+ = -lambda * v\nend\n"
                   "output energy = gamma * h + v^2 / 2\n"
                   "assert [0; gamma - 3] in D\n"
                   "option jspan = [0, 3]\n"
                   "step dead \"No bounce\"\n set lambda = 0\nend\n"},
    {"endless.hyarc", "param last = 1e15\nstate x = 1\nstate y = 0\nflow\n x' = y\n y' = -x\nend\n"
                      "option tspan = [0, last]\noption sample = 1000\noption maxstep = 0.1\n"},
    {"dice.hyarc", "state x = -1\njump when x < 0\n x+ = rand\nend\n"},
    {"fragile.hyarc", "param k = 1\na = [10, 20, 30];\nstate x = 0\njump when x == 0\n x+ = a(k + x)\nend\n"},
};

static void run_test(gconstpointer test) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)hy_finished_free);
  for (guint i = 0; i < G_N_ELEMENTS(models); i++)
    hy_scratch_write(scratch, models[i][0], models[i][1]);
  ((void (*)(HyCli *))test)(&(HyCli){scratch, {hy_scratch_path(scratch, "")}, runs});
}

void hy_cli_add_test(const char *path, void (*test)(HyCli *cli)) {
  g_test_add_data_func(path, test, run_test);
}

const HyFinished *hy_cli(HyCli *cli, int status, const char *arguments) {
  HyFinished *run = hy_cli_run(&cli->launch, status, "%s", arguments);
  g_ptr_array_add(cli->runs, run);
  return run;
}

const HyFinished *hy_shell(HyCli *cli, int status, const char *script) {
  const char *argv[] = {"bash", "-e", "-o", "pipefail", "-c", script, NULL};
  HyFinished *run = hy_process_finish(hy_process_start(&cli->launch, argv));
  if (run->status != status)
    g_error("%s: status %d, not %d: %.4000s", script, run->status, status, run->err);
  g_ptr_array_add(cli->runs, run);
  return run;
}

guint hy_count_lines(const char *text) {
  guint count = 0;
  for (; *text; text++)
    count += *text == '\n';
  return count;
}

double hy_cell(const char *csv, int row, guint column) {
  g_auto(GStrv) lines = g_strsplit(csv, "\n", -1);
  int n_lines = (int)hy_count_lines(csv);
  g_assert_cmpint(ABS(row), <, n_lines);
  g_auto(GStrv) cells = g_strsplit(lines[row < 0 ? n_lines + row : row], ",", -1);
  g_assert_cmpuint(column, <, g_strv_length(cells));
  return g_ascii_strtod(cells[column], NULL);
}

void hy_await_busy(GSubprocess *process) {
  clockid_t clock;
  g_assert_cmpint(
      clock_getcpuclockid((pid_t)g_ascii_strtoll(g_subprocess_get_identifier(process), NULL, 10), &clock), ==,
      0);
  for (struct timespec used = {0}; (double)used.tv_sec + 1e-9 * (double)used.tv_nsec < BUSY_SECONDS;
       g_usleep(5000))
    g_assert_no_errno(clock_gettime(clock, &used));
}
