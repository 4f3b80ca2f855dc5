/* The limits of docs/limits.md on solving, files and sweeps: just within each the work is done, and past it
 * comes what the table says. Those that take gigabytes run with `-m slow`. */
#include <unistd.h>

#include "hy-cli-fixture.h"

#define CPU_SECONDS 30
#define MEGABYTES 1000
#define SLOW_CPU_SECONDS 120
#define SLOW_MEGABYTES 8000

/* The status, and a pattern for standard output or, where there is one, the error. */
typedef struct {
  const char *number;
  int status;
  const char *pattern;
} Side;

/* Each # in the model and the options stands for a side's number. A side may be left out. */
typedef struct {
  const char *name, *model, *options;
  Side within, past;
} Limit;

#define ENDS(cause) "\"termination_cause\": \"" cause "\""
#define FINISHES ENDS("T_REACHED_END_OF_TSPAN")
#define FINAL(state) "\"xf\": \\[" state
#define CLOCK "state x = 0; flow, x' = 1; end"
/* The diagonal outweighs the rest of its row, so each relay brings its own state to 0. */
#define RELAYS_IN_A_SUM                                                                                      \
  "n = #; state x = 1 + sin(1:n)' / 2; flow, x' = -(2 * eye(n) + sin((1:n)' * (1:n)) / n) * sign(x); end"
#define MOVING_MASS                                                                                          \
  "n = #; state x = ones(n, 1); M = (2 + t) * eye(n) + x * x'; flow, x' = sum(M, 2); end; option mass = M"
/* Heat in a strip of # by 1,000 cells, whose Jacobian has # diagonals on either side. */
#define STRIP                                                                                                \
  "state x = ones(# * 1000, 1); u = reshape(x, #, 1000); flow, d = u([1, 1:end-1], :) + u([2:end, end], :) " \
  "+ u(:, [1, 1:end-1]) + "                                                                                  \
  "u(:, [2:end, end]) - 4 * u; x' = d(:) + 1; end"
#define ONE_STEP "--tspan 0,1 --maxstep 1 --initialstep 1"

static const Limit limits[] = {
    {"refine",
     CLOCK,
     ONE_STEP " --refine #",
     {"1e6", 0, FINISHES},
     {"1000001", 2, "error: .*refine.*million"}},
    {"first-j",
     "state x = 0; jump when x < 2, x+ = x + 1; end",
     "--jspan #,inf",
     {"2^52", 0, "\"jf\": 4503599627370498,"},
     {"2^52+1", 2, "error: .*jspan"}},
    {"seed", CLOCK, "--seed #", {"2^53", 0, FINISHES}, {"2^53+2", 2, "error: .*2\\^53"}},
    {"implicit-matrices", "state x = ones(#, 1); flow, x' = -x * sum(x); end", "--method radau",
     .past = {"4600", 1, "error: .*1 GB"}},
    {"dense-methods",
     "state x = ones(#, 1); flow, x' = 1; end",
     ONE_STEP " --method bsimp",
     {"200", 0, "\"method\": \"bsimp\""},
     {"201", 0, "\"method\": \"radau\""}},
    {"mass",
     MOVING_MASS,
     ONE_STEP,
     {"500", 0, FINAL("(2|1\\.99999)")},
     {"501", 1, "error: .*mass matrix.*limit"}},
    {"bounds",
     "state x = 0; flow, end; jump when sin(# * t) + cos(# * t) > 1.5, end",
     ONE_STEP,
     {"1e7", 0, FINISHES},
     {"2e7", 1, "error: .*comparison.*maxstep"}},
    {"switches",
     "state x = 0; flow, if t >= 1, x' = mod(floor(min((t - 1) * 1e11, #)), 2); end; end",
     "",
     {"19990", 0, FINISHES},
     {"20010", 1, "error: .*switches without end"}},
    /* Stability holds the steps of rkck to 3.7e-12. */
    {"stalled-steps",
     "state x = 0; flow, if t >= 1 && t < 1 + # * 3.7e-12, x' = 1e12 * (1 - x); end; end",
     "--method rkck",
     {"19000", 0, FINISHES},
     {"23000", 1, "error: .*gets nowhere"}},
    {"sliding",
     "state x = ones(#, 1); flow, x' = 0.5 - sign(x); end",
     "",
     {"256", 0, FINAL("(0, ){255}0\\]")},
     {"257", 1, "error: .*more than 256 switches"}},
    {"coupled-sliding",
     "state x = ones(#, 1); flow, x' = -sign(x) * (2 + sin(sqrt(1:#) * sign(x))); end",
     "",
     {"13", 0, FINAL("(0, ){12}0\\]")},
     {"30", 1, "error: .*more than 1\\d switches"}},
    {"sliding-in-a-sum", RELAYS_IN_A_SUM, "", {"60", 0, FINAL("(0, ){59}0\\]")}},
    {"sliding-in-a-sum-from-rest",
     "n = #; state x = zeros(n, 1); flow, x' = 0.5 - (eye(n) + ones(n) / n) * sign(x); end",
     "",
     {"256", 0, FINAL("(0, ){255}0\\]")},
     {"257", 1, "error: .*more than 256 switches"}},
    /* The first relay gives way at t = 1 / inv(A)(1, 1) = 400 / 399, so x(1) ends at (3 - t)^2 / 2. */
    {"one-of-many-slides-ends",
     "n = #; state x = zeros(n, 1); A = eye(n) + ones(n) / n; flow, x' = t * eye(n, 1) - A * sign(x); end",
     "--tspan 0,3",
     {"200", 0, FINAL("1\\.9949906\\d*, (0, ){198}0\\]")}},
    /* A sample has 100 numbers. */
    {"jumps-at-one-instant",
     "state x = zeros(98, 1); flow, end; jump when x(1) < #, x+ = x + 1; end",
     "--jspan 0,inf",
     {"80000", 0, FINISHES},
     {"80002", 0, ENDS("ZENO")}},
    {"zeno-blocks",
     "state x = 0; flow, end; jump when x < #, end; zeno, x+ = x + 1; end",
     "",
     {"100", 0, FINISHES},
     {"101", 0, FINAL("100\\]") "(?s).*\"instant\""}},
    /* One long flow in each cycle. Their sum is 1 / (1 - 0.999) + 9 / (1 - 0.999^24) = 1379.33. */
    {"zeno-cycle",
     CLOCK "; jump when x >= (1 + 9 * (mod(j, #) == 0)) * 0.999^j, x+ = 0; end",
     "--tspan 0,1e4 --jspan 0,310",
     {"24", 0, "\"time\": 1379\\.33"},
     {"25", 0, "\"period\": 1,"}},
};

static const Limit slow_limits[] = {
    {"implicit-matrices",
     STRIP,
     ONE_STEP " --method radau --sample 1",
     {"83", 0, FINAL("(2|1\\.99999)")},
     {"84", 1, "error: .*1 GB"}},
    {"sliding-in-all", RELAYS_IN_A_SUM, "", {"256", 0, FINAL("(0, ){255}0\\]")}},
    {"sliding-with-moving-gains",
     "n = #; state x = 1 + sin(1:n)' / 2; A = (1 + sin(t) / 4) * sin((1:n)' * (1:n)) / n; "
     "flow, x' = -(2 * eye(n) + A) * sign(x); end",
     "",
     {"160", 0, FINAL("(0, ){159}0\\]")}},
    /* A sample has 125 numbers, or 1,000 bytes. */
    {"arc-memory",
     "state x = zeros(123, 1); flow, end",
     "--tspan 0,# --sample 1",
     {"1.49e6", 0, FINISHES},
     {"1.51e6", 1, "error: .*1500 MB"}},
    {"resampling",
     "state x = zeros(123, 1); flow, end",
     "--tspan 0,# --resample 1",
     {"1e6", 0, FINISHES},
     {"1000001", 1, "error: .*1 GB"}},
    {"mat-file",
     "state x = zeros(125, 1); flow, end",
     "--tspan 0,# --sample 1 --maxmemory 3000 --mat arc.mat",
     {"1999999", 0, FINISHES},
     {"2e6", 1, "error: .*2 GB"}},
};

/* The cap on processor time is too tight for a cost that grows with the square of these numbers. */
static const Limit sizes[] = {
    {"tables",
     "state x = 0; flow, s = 0; for i = 1:#, p = [1:20, i]; s = s + p(floor(t) + 1); end; x' = s; end",
     ONE_STEP,
     {"40000", 0, FINAL("40000\\]")}},
    {"switches-at-once",
     "state x = ones(#, 1); flow, x' = -2 - sign(x); end",
     "--refine 1",
     {"50000", 0, FINISHES}},
    {"comparisons-with-a-shared-term",
     "state x = zeros(#, 1); flow, x' = 1; end; jump when any(x + mean(x) >= 2 + (1:#)'), x+ = 0; end",
     "--refine 1",
     {"10000", 0, "\"jump_count\": 6,"}},
    /* The blocks end at their mean speed, which is 2.5. */
    {"friction-under-a-moving-load",
     "state v = 2.5 + sin(1:#)' - mean(sin(1:#)); s = (1 + sin(t) / 2) * sign(diff(v)); flow, v' = [s; 0] - "
     "[0; s]; end",
     "",
     {"80", 0, FINAL("((2\\.5(0{6}\\d*)?|2\\.4999999\\d*)(, |\\])){80}")}},
};

static char *fill_in(const char *text, const char *number) {
  GString *filled = g_string_new(text);
  g_string_replace(filled, "#", number, 0);
  return g_string_free(filled, FALSE);
}

static void check_sides(const Limit *limit, guint cpu_seconds, guint megabytes) {
  const Side sides[] = {limit->within, limit->past};
  for (guint i = 0; i < G_N_ELEMENTS(sides); i++) {
    if (sides[i].number == NULL)
      continue;
    g_autoptr(HyScratch) scratch = hy_scratch_new();
    g_autofree char *model = fill_in(limit->model, sides[i].number);
    g_autofree char *options = fill_in(limit->options, sides[i].number);
    hy_scratch_write(scratch, "limit.hyarc", model);
    const HyLaunch launch = {hy_scratch_path(scratch, ""), .cpu_seconds = cpu_seconds,
                             .megabytes = megabytes};
    g_autoptr(HyFinished) run = hy_cli_run(&launch, sides[i].status, "run limit.hyarc --json %s", options);
    hy_assert_matches(sides[i].status == 0 ? run->out : run->err, sides[i].pattern);
  }
}

static void test_limit(gconstpointer limit) {
  check_sides(limit, CPU_SECONDS, MEGABYTES);
}

static void test_slow_limit(gconstpointer limit) {
  check_sides(limit, SLOW_CPU_SECONDS, SLOW_MEGABYTES);
}

static void add_limits(const char *path, const Limit *list, gsize count, GTestDataFunc test) {
  for (gsize i = 0; i < count; i++) {
    g_autofree char *name = g_strconcat(path, "/", list[i].name, NULL);
    g_test_add_data_func(name, &list[i], test);
  }
}

static void cap(HyCli *cli, guint megabytes) {
  cli->launch.cpu_seconds = CPU_SECONDS;
  cli->launch.megabytes = megabytes;
}

static void test_jump_blocks(HyCli *cli) {
  cap(cli, MEGABYTES);
  cli->launch.cpu_seconds = 10;
  g_autoptr(GString) model = g_string_new(CLOCK "\n");
  for (guint i = 120000; i > 0; i--)
    g_string_append_printf(model, "jump when x >= %u, x+ = 0; end\n", i);
  hy_scratch_write(cli->scratch, "blocks.hyarc", model->str);
  hy_assert_matches(hy_cli(cli, 0, "run blocks.hyarc --tspan 0,2.5")->out, "^2 jumps");
}

static void test_arc_memory(HyCli *cli) {
  cap(cli, 300);
  const HyFinished *run = hy_cli(cli, 1, "run endless.hyarc --sample 1e-3 --maxmemory 32");
  hy_assert_matches(run->err, "error: .*maxmemory");
  /* A sample is four doubles, so a million fit. */
  hy_assert_matches(run->out, "Samples +1000000$");
}

/* Whichever allocation is the first not to fit, the arc so far is kept. It needs a cap on addresses, which a
 * sanitizer cannot bear, so it is among the slow tests: those run without one. */
static void test_set_up_memory(HyCli *cli) {
  const char *const models[] = {
      "n = 600; state x = ones(n, 1); flow, x' = sum(cos(x' - 2 * x), 2); end",
      "n = 501; state x = ones(n, 1); flow, x' = x; end; option mass = (2 + t) * eye(n) + x * x'",
      "state x = ones(30, 1); flow, x' = -sign(x) * (2 + sin(sqrt(1:30) * sign(x))); end",
      "state x = ones(4000, 1); flow, x' = -x * sum(x); end; option method = 'radau'",
  };
  for (guint i = 0; i < G_N_ELEMENTS(models); i++)
    for (guint megabytes = 150; megabytes <= 250; megabytes += 50) {
      cap(cli, megabytes);
      hy_scratch_write(cli->scratch, "large.hyarc", models[i]);
      const HyFinished *run = hy_cli(cli, 1, "run large.hyarc --json");
      hy_assert_matches(run->err, "error: .*no memory left to set up.*fewer states");
      hy_assert_matches(run->out, ENDS("LIMIT_REACHED"));
      hy_assert_matches(run->out, "\"x0\": \\[1, 1, ");
    }
}

static const HyFinished *read_table(HyCli *cli, int status, const char *printer) {
  g_autofree char *script =
      g_strdup_printf("{ %s; } > table.csv; \"$HYARC_CLI\" arc table.csv --json", printer);
  return hy_shell(cli, status, script);
}

#define COLUMNS(last) "echo t,j,$(seq -s, -f x%.0f 3 " last "); echo 0,0,$(seq -s, 3 " last ")"

static void test_csv_shape(HyCli *cli) {
  cap(cli, 300);
  hy_assert_matches(read_table(cli, 0, COLUMNS("100000"))->out, "99999, 100000\\]");
  hy_assert_matches(read_table(cli, 1, COLUMNS("100001"))->err, "error: .*100000");
  hy_assert_matches(read_table(cli, 0, "seq -f title%.0f 9999; echo 0,0,7")->out, FINAL("7\\]"));
  hy_assert_matches(read_table(cli, 1, "seq -f title%.0f 10000; echo 0,0,7")->err, "error: .*10000");
  hy_assert_matches(read_table(cli, 0, "echo 0,9e15,7")->out, "\"jf\": 9000000000000000,");
  hy_assert_matches(read_table(cli, 1, "echo 0,9000000000000001,7")->err, "error: j is");
}

static void test_csv_too_large(HyCli *cli) {
  cap(cli, 300);
  g_assert_no_errno(truncate(hy_scratch_write(cli->scratch, "huge.csv", "t,x\n"), 1000000001));
  hy_assert_matches(hy_cli(cli, 1, "arc huge.csv")->err, "error: .*limit.*1\\.0.GB");
  hy_assert_matches(hy_cli(cli, 1, "run /dev/zero")->err, "error: .*limit");
}

/* 25 million rows of 40 bytes. */
static void test_largest_csv(HyCli *cli) {
  cli->launch.cpu_seconds = SLOW_CPU_SECONDS;
  const HyFinished *run = read_table(cli, 0, "seq -f %08.0f,0,0.12345678901234,0.123456789 25000000");
  hy_assert_matches(run->out, "\"tf\": 25000000,");
}

static void test_resampling(HyCli *cli) {
  cap(cli, 300);
  hy_assert_matches(hy_cli(cli, 1, "run ball.hyarc --resample 1e-9")->err, "error: .*1 GB");
}

/* Were it to keep even 100 bytes of each run, it would pass the cap. */
static void test_sweep_runs(HyCli *cli) {
  cap(cli, 150);
  cli->launch.environment = (const char *[]){"MALLOC_ARENA_MAX=1", NULL};
  const char *count = hy_shell(cli, 0, "\"$HYARC_CLI\" sweep dice.hyarc --runs 1e6 --threads 2 | wc -l")->out;
  g_assert_cmpstr(count, ==, "1000001\n");
  hy_assert_matches(hy_cli(cli, 0, "sweep dice.hyarc --runs 1e12 --shard 2147483647/2147483647")->out,
                    "^999999999999,");
  hy_assert_matches(hy_cli(cli, 2, "sweep dice.hyarc --runs 1e12 --vary x=0:1:2")->err, "error: .*limit");
  hy_assert_matches(hy_cli(cli, 2, "sweep dice.hyarc --runs 1e12 --shard 1/2147483648")->err,
                    "error: --shard");
}

/* The runs slide on the switches in different orders. Kept from run to run, their regimes take 3 GB. */
static void test_sweep_slides(HyCli *cli) {
  cli->launch.cpu_seconds = 4 * SLOW_CPU_SECONDS;
  cli->launch.megabytes = 2000;
  hy_scratch_write(cli->scratch, "slides.hyarc",
                   "param p = 1; state x = 1 + sin(p * (1:13)') / 2\n"
                   "flow, x' = -sign(x) * (2 + sin(sqrt(1:13) * sign(x))); end");
  const char *rows = hy_cli(cli, 0, "sweep slides.hyarc --vary p=1:90:150 --threads 1")->out;
  hy_assert_matches(rows, "\\A.*\n(.*T_REACHED_END_OF_TSPAN.*(,0){13}\n){150}\\z");
}

static void test_sweep_threads(HyCli *cli) {
  /* Addresses, for stacks that are hardly used. */
  cap(cli, 16000);
  const char *rows = hy_cli(cli, 0, "sweep dice.hyarc --runs 5000 --threads 1024")->out;
  g_assert_cmpstr(rows, ==, hy_cli(cli, 0, "sweep dice.hyarc --runs 5000 --threads 1")->out);
  g_assert_cmpuint(hy_count_lines(rows), ==, 5001);
  hy_assert_matches(hy_cli(cli, 2, "sweep dice.hyarc --runs 5000 --threads 1025")->err, "error: .*1024");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  add_limits("/limits", limits, G_N_ELEMENTS(limits), test_limit);
  add_limits("/sizes", sizes, G_N_ELEMENTS(sizes), test_limit);
  hy_cli_add_test("/sizes/jump-blocks", test_jump_blocks);
  hy_cli_add_test("/limits/arc-memory", test_arc_memory);
  hy_cli_add_test("/limits/csv-shape", test_csv_shape);
  hy_cli_add_test("/limits/csv-too-large", test_csv_too_large);
  hy_cli_add_test("/limits/resampling", test_resampling);
  hy_cli_add_test("/limits/sweep-runs", test_sweep_runs);
  hy_cli_add_test("/limits/sweep-threads", test_sweep_threads);
  if (g_test_slow()) {
    add_limits("/slow", slow_limits, G_N_ELEMENTS(slow_limits), test_slow_limit);
    hy_cli_add_test("/slow/set-up-memory", test_set_up_memory);
    hy_cli_add_test("/slow/largest-csv", test_largest_csv);
    hy_cli_add_test("/slow/sweep-slides", test_sweep_slides);
  }
  return g_test_run();
}
