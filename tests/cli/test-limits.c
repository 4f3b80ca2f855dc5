/* Each limit of docs/limits.md that the command line can meet: just within it the work is done, and past it
 * comes an error that names it. The caps on processor time are far too tight for a cost that grows with the
 * square of these inputs. */
#include <unistd.h>

#include "hy-cli-fixture.h"

#define CPU_SECONDS 30
#define MEGABYTES 3000

/* The file is `head`, `opening` n times, `middle`, `closing` n times and `tail`. Each # in `opening` is the
 * count so far, and in the others it is n. */
typedef struct {
  const char *name, *command;
  guint within, past;
  const char *complaint;
  const char *head, *opening, *middle, *closing, *tail;
} Limit;

#define MODEL "run limit.hyarc --json"
#define CHECK "check limit.hyarc"
#define TABLE "arc limit.csv --json"
#define SOLVE(rate) "HyEQsolver(@(x) " rate ", @(x) 0, @(x) 1, @(x) 0, 0, [0 1], [0 1], 1);\n"
#define TEN(text) text text text text text text text text text text
#define HUNDRED_BYTES "%" TEN("123456789") "12345678\n"

static const Limit limits[] = {
    {"file-size", MODEL, 319999, 320000, "32.*MB", "state x = 1\n", HUNDRED_BYTES},
    {"syntax-nodes", CHECK, 400000, 480000, "limit|most", "state x = 1\nif false\n", "a = [" TEN("1 1 ") "];",
     "\nend\n"},
    {"brackets", MODEL, 250, 257, "256", "state x = ", "(", "1", ")"},
    {"blocks", MODEL, 250, 257, "256", "state x = 1\n", "if true\n", "a = 1;\n", "end\n"},
    {"array", CHECK, 16000000, 16000001, "limit|most", "state x = 1\na = zeros(#, 1);\n"},
    {"steps", CHECK, 10000000, 60000000, "limit|most",
     "state x = 1\ns = 0;\nfor i = 1:#/1000\n"
     "for k = 1:1000\ns = s + 1;\nend\nend\n"},
    {"operations", CHECK, 15, 17, "limit|most",
     "state x = 1\ny = x * (1:1000);\nfor i = 1:#000\ny = sin(y);\nend\n"},
    {"value-memory", CHECK, 60, 65, "512", "state x = 1\n", "a# = # + zeros(1000000, 1);\n"},
    {"calls", CHECK, 250, 260, "256", "f = @(u) u;\n", "f = @(u) f(u) + 1;\n", "state x = f(0)\n"},
    {"loop-on-the-state", MODEL, 99, 101, "100",
     "state x = #\njump when x > 0\nk = x;\nwhile k > 0\nk = k - 1;\nend\nx+ = k\nend\n"},
    {"states", MODEL, 100000, 100001, "100,?000",
     "state x = ones(#, 1)\nflow\nx' = -x\nend\noption tspan = [0, 0.1]\n"},
    {"parameters", CHECK, 2000000, 2000001, "limit|most", "param p = ones(#, 1)\nstate x = 1\n"},
    {"outputs", CHECK, 1000000, 1000001, "limit|most", "state x = 1\noutput y = x * ones(#, 1)\n"},
    {"block-values", CHECK, 1000, 1001, "limit|most", "state x = ones(100000, 1)\n",
     "jump when t == #\nend\n"},
    {"assertions", CHECK, 10, 11, "limit|most", "state x = ones(100000, 1)\nflow\nend\n",
     "assert ones(100000, 1) in C\n"},
    {"lesson-steps", CHECK, 1000, 1001, "1,?000", "state x = 1\n", "step s#\nend\n"},
    {"set-up", "check limit.m", 5000, 40000, "limit|most",
     "s = 0;\nfor i = 1:#\nfor k = 1:1000\ns = s + 1;\nend\nend\n" SOLVE("s")},
    {"csv-columns", TABLE, 99998, 99999, "100000", "t,j", ",x#", "\n0,0", ",1"},
    {"csv-title", TABLE, 9999, 10000, "10000", "", "title\n", "0,0,1\n"},
};

static void append_numbered(GString *text, const char *part, guint number) {
  for (; part && *part; part++) {
    if (*part == '#')
      g_string_append_printf(text, "%u", number);
    else
      g_string_append_c(text, *part);
  }
}

static HyFinished *run_at(const Limit *limit, guint n, int status) {
  g_autoptr(GString) text = g_string_new(NULL);
  append_numbered(text, limit->head, n);
  for (guint i = 1; limit->opening && i <= n; i++)
    append_numbered(text, limit->opening, i);
  append_numbered(text, limit->middle, n);
  for (guint i = 1; limit->closing && i <= n; i++)
    append_numbered(text, limit->closing, n);
  append_numbered(text, limit->tail, n);

  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_auto(GStrv) words = g_strsplit(limit->command, " ", -1);
  hy_scratch_write(scratch, words[1], text->str);
  HyLaunch launch = {hy_scratch_path(scratch, ""), .cpu_seconds = CPU_SECONDS, .megabytes = MEGABYTES};
  return hy_cli_run(&launch, status, "%s", limit->command);
}

static void test_limit(gconstpointer data) {
  const Limit *limit = data;
  g_autoptr(HyFinished) within = run_at(limit, limit->within, 0);
  g_assert_cmpstr(within->out, !=, "");
  g_autoptr(HyFinished) past = run_at(limit, limit->past, 1);
  g_autofree char *pattern = g_strdup_printf("error: .*(%s)", limit->complaint);
  hy_assert_matches(past->err, pattern);
}

static void test_csv_size(HyCli *cli) {
  cli->launch.megabytes = 300;
  g_assert_no_errno(truncate(hy_scratch_write(cli->scratch, "huge.csv", "t,x\n"), 1000000001));
  hy_assert_matches(hy_cli(cli, 1, "arc huge.csv")->err, "error: .*limit.*1\\.0.GB");
  hy_assert_matches(hy_cli(cli, 1, "run /dev/zero")->err, "error: .*limit");
}

static void test_arc_memory(HyCli *cli) {
  cli->launch.megabytes = 300;
  const HyFinished *run = hy_cli(cli, 1, "run endless.hyarc --sample 1e-3 --maxmemory 32");
  hy_assert_matches(run->err, "error: .*maxmemory");
  /* A sample is four doubles, so a million fit. */
  hy_assert_matches(run->out, "Samples +(9\\d{5}|10\\d{5})$");
}

static void test_refine(HyCli *cli) {
  hy_assert_matches(hy_cli(cli, 0, "run endless.hyarc --set last=1e-6 --sample none --refine 1e6")->out,
                    "Samples +\\d{7}$");
  hy_assert_matches(hy_cli(cli, 2, "run endless.hyarc --refine 1000001")->err, "error: .*refine");
}

static void test_resampling(HyCli *cli) {
  cli->launch.megabytes = 300;
  hy_assert_matches(hy_cli(cli, 1, "run ball.hyarc --resample 1e-9")->err, "error: .*1 GB");
}

static void test_image_size(HyCli *cli) {
  hy_cli(cli, 0, "run ball.hyarc --plot flows=wide.png --plot-size 16384x100");
  hy_assert_matches(hy_cli(cli, 2, "run ball.hyarc --plot flows=a.png --plot-size 16385x100")->err, "16384");
  hy_assert_matches(hy_cli(cli, 1, "run ball.hyarc --plot flows=a.png --plot-dpi 1500")->err,
                    "error: .*pixels");
}

/* Were it to keep even 100 bytes of each run, it would pass the cap. */
static void test_sweep_memory(HyCli *cli) {
  cli->launch.environment = (const char *[]){"MALLOC_ARENA_MAX=1", NULL};
  cli->launch.megabytes = 150;
  const char *count = hy_shell(cli, 0, "\"$HYARC_CLI\" sweep dice.hyarc --runs 1e6 --threads 2 | wc -l")->out;
  g_assert_cmpstr(count, ==, "1000001\n");
  hy_assert_matches(hy_cli(cli, 0, "sweep dice.hyarc --runs 1e12 --shard 1000000000/1000000000")->out,
                    "^999999999999,");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(limits); i++) {
    g_autofree char *path = g_strconcat("/limits/", limits[i].name, NULL);
    g_test_add_data_func(path, &limits[i], test_limit);
  }
  hy_cli_add_test("/limits/csv-size", test_csv_size);
  hy_cli_add_test("/limits/arc-memory", test_arc_memory);
  hy_cli_add_test("/limits/refine", test_refine);
  hy_cli_add_test("/limits/resampling", test_resampling);
  hy_cli_add_test("/limits/image-size", test_image_size);
  hy_cli_add_test("/limits/sweep-memory", test_sweep_memory);
  return g_test_run();
}
