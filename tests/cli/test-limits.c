/* The limits of docs/limits.md on models and HyEQ set-ups: just within each the work is done, and past it
 * comes what the table says. The caps on processor time are far too tight for a cost that grows with the
 * square of these inputs. */
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "hy-cli-fixture.h"

#define CPU_SECONDS 30
#define MEGABYTES 3000

/* `head`, `opening` n times, `middle`, `closing` n times and `tail`. Each # in `opening` and `closing` is the
 * count so far, and in the others it is n. A $ is one less than a #. */
typedef struct {
  const char *head, *opening, *middle, *closing, *tail;
} Text;

typedef struct {
  const char *name, *command;
  guint within, past;
  const char *done;    /* in the output for `within` */
  const char *outcome; /* in the output for `past`, which is refused if this starts with "error" */
  Text text;
} Limit;

#define RUN "run limit.hyarc --json"
#define CHECK "check limit.hyarc"
#define RUN_SCRIPT "run limit.m --json"
#define CHECK_SCRIPT "check limit.m"

#define COMPILES "It compiles"
#define STARTS_AT(x) "\"x0\": \\[" x "\\]"
#define REFUSED(limit) "error: .*limit (is|of) " limit
#define LACKS(text) "(?s)\\A(?!.*" text ")"

#define SOLVE_FROM(x0) "HyEQsolver(@(x) 0 * x, @(x) x, @(x) 1, @(x) 0, " x0 ", [0 1], [0 1], 1);\n"
#define SOLVE(rate) "HyEQsolver(@(x) " rate ", @(x) 0, @(x) 1, @(x) 0, 0, [0 1], [0 1], 1);\n"
#define JUMP_ONCE_FROM(x0)                                                                                   \
  "HyEQsolver(@(x) 0, @g, @(x) 1, @(x) 1, " x0 ", [0 1], [0 1], 1);\nfunction y = g(x)\n"
#define TEN(text) text text text text text text text text text text
#define HUNDRED_BYTES "%" TEN("123456789") "12345678\n"
#define COUNT_TO_THOUSANDS "s = 0;\nfor i = 1:#\nfor k = 1:1000\ns = s + 1;\nend\nend\n"

/* clang-format off */
static const Limit limits[] = {
    {"file-size", RUN, 319999, 320000, STARTS_AT("1"), "error: .*limit.* 32.*MB", {"state x = 1\n", HUNDRED_BYTES}},
    {"syntax-nodes", CHECK, 416000, 417000, COMPILES, REFUSED("10000000 numbers, names"),
     {"state x = 1\nif false\n", "a = [" TEN("1 1 ") "];", "\nend\n"}},
    {"brackets", RUN, 256, 257, STARTS_AT("1"), REFUSED("256 levels"), {"state x = ", "(", "1", ")"}},
    {"blocks", RUN, 256, 257, STARTS_AT("2"), REFUSED("256 levels"),
     {"", "if true\n", "a = 2;\n", "end\n", "state x = a\n"}},
    {"signs", RUN, 1098, 1100, STARTS_AT("2"), REFUSED("1100 levels"), {"state x = ", "-", "2"}},
    {"calls", RUN, 255, 256, STARTS_AT("255"), "error: calls nest too deeply: the limit is 256",
     {"f = @(u) u;\n", "f = @(u) f(u) + 1;\n", "state x = f(0)\n"}},
    {"depth", RUN, 2490, 2500, "\"xf\": \\[2490\\]", REFUSED("2500 levels"),
     {"state x = #\njump when j == 0\nif x == 0\n", "elseif x == #\nx+ = #\n", "end\nend\n"}},
    {"value-nesting", RUN, 1000, 1001, STARTS_AT("1"), REFUSED("1000 levels"),
     {"c = 1;\nfor k = 1:#\nc = {c};\nend\nstate x = numel(c)\n"}},
    {"array", RUN, 16000000, 16000001, STARTS_AT("16000000"), REFUSED("16000000 elements"),
     {"state x = numel(zeros(#, 1))\n"}},
    {"value-memory", CHECK, 62, 64, COMPILES, REFUSED("512 MB"), {"state x = 1\n", "a# = # + zeros(1000000, 1);\n"}},
    {"steps", RUN, 15900, 16100, STARTS_AT("15900000"), REFUSED("50 million steps"),
     {COUNT_TO_THOUSANDS "state x = s\n"}},
    {"operations", CHECK, 15990, 16001, COMPILES, REFUSED("16 million operations"),
     {"state x = 1\ny = x * (1:1000);\nfor i = 1:#\ny = sin(y);\nend\n"}},
    {"cases", CHECK, 12, 13, COMPILES, REFUSED("4096 cases"), {"state x = ones(#, 1)\na = x(x > 0);\n"}},
    {"loop-on-the-state", RUN, 100, 101, "\"xf\": \\[0\\]", REFUSED("100 passes"),
     {"state x = #\njump when x > 0\nk = x;\nwhile k > 0\nk = k - 1;\nend\nx+ = k\nend\n"}},
    {"states", RUN, 100000, 100001, "T_REACHED", REFUSED("100000 components"),
     {"state x = ones(#, 1)\nflow\nx' = -x\nend\noption tspan = [0, 0.1]\n"}},
    {"parameters", CHECK, 2000000, 2000001, COMPILES, "error: the parameters .* 2000000 numbers",
     {"param p = ones(#, 1)\nstate x = 1\n"}},
    {"outputs", CHECK, 1000000, 1000001, COMPILES, "error: the outputs .* 1000000 numbers",
     {"state x = 1\noutput y = x * ones(#, 1)\n"}},
    {"block-values", CHECK, 1000, 1001, COMPILES, "error: .*blocks times components of the state is 100000000",
     {"state x = ones(100000, 1)\n", "jump when t == #\nend\n"}},
    {"assertions", CHECK, 10, 11, "10 assertions hold", "error: .*assertions: the limit is 1000000",
     {"state x = ones(100000, 1)\nflow\nend\n", "assert ones(100000, 1) in C\n"}},
    {"lesson-steps", CHECK, 1000, 1001, "s1000", REFUSED("1000 steps"), {"state x = 1\n", "step s#\nend\n"}},
    {"reveals", CHECK, 100, 101, COMPILES, REFUSED("100 reveals"), {"state x = 1\nstep s\n", "reveal j > #\n", "end\n"}},
    {"live-values", CHECK, 1000, 1001, COMPILES, REFUSED("1000"), {"state x = 1\nstep s\n", "% \\val{x + #}\n", "end\n"}},
    {"rates-that-wait", CHECK, 256, 257, COMPILES, REFUSED("256 levels"),
     {"n = #\nstate z = zeros(n + 1, 1)\nflow\nfor k = 1:n\nz(k)' = der(z(k + 1));\nend\nend\n"}},
    {"rates-with-a-mass-matrix", CHECK, 500, 501, COMPILES, REFUSED("500 rows"),
     {"n = #\nstate z = zeros(n, 1)\noption mass = 2 * eye(n)\nflow, z' = 1; end\noutput y = der(z(1))\n"}},
    {"warnings", CHECK, 20, 21, ":22:1: warning", "(?s)\\A(?!.*:23:1).*:22:1: warning",
     {"state x = 1\njump\n", "xplus = #;\n", "x+ = 0\nend\n"}},
    {"scene", CHECK, 999995, 999996, COMPILES, "error: the scene .* 2000000 numbers",
     {"state x = 1\nscene\nline(1:#, x)\nend\n"}},

    {"set-up/steps", RUN_SCRIPT, 6100, 6500, STARTS_AT("6100000"), REFUSED("20 million steps"),
     {"s = zeros(1);\nfor i = 1:#\nfor k = 1:1000\ns = s + 1;\nend\nend\n" SOLVE_FROM("s")}},
    {"set-up/operations", CHECK_SCRIPT, 1990, 2001, "param  gain", LACKS("gain"),
     {"gain = 2;\ny = gain * (1:1000);\nfor i = 1:#\ny = sin(y);\nend\n" SOLVE("gain")}},
    {"set-up/unparsed", CHECK_SCRIPT, 1000, 1001, COMPILES, "error: (?s).*cannot be read: the limit is 1000",
     {"", "a = * #;\n", SOLVE("1")}},
    {"set-up/states", CHECK_SCRIPT, 100000, 100001, COMPILES, "error: .*from 1 to 100000 numbers",
     {SOLVE_FROM("ones(#, 1)")}},
    {"set-up/size-on-the-state", RUN_SCRIPT, 100, 101, "\"xf\": \\[5050\\]", "error: .*from 0 to 100$",
     {JUMP_ONCE_FROM("#") "y = sum(1:x);\nend\n"}},
    {"set-up/count-in-an-index", RUN_SCRIPT, 1000, 1001, "\"xf\": \\[1000\\]", "error: .*from 0 to 1000$",
     {JUMP_ONCE_FROM("#") "v = ones(2000, 1);\ny = sum(v(1:x));\nend\n"}},
    {"set-up/chain-of-globals", CHECK_SCRIPT, 99, 100, COMPILES, REFUSED("99"),
     {"", "global a#\na# = zeros(1);\n", SOLVE("f(x)") "function y = f(x)\nb0 = x;\n", "global a#\nb# = a#; a# = b$;\n", "y = x;\nend\n"}},
    {"set-up/sliders", CHECK_SCRIPT, 2000, 2001, "param  a2000", "(?s)\\A(?!.*a2001).*param  a2000",
     {"s = zeros(1);\n", "a# = #; s = s + a#;\n", SOLVE("s")}},
    {"set-up/slider-elements", CHECK_SCRIPT, 2500, 2501, "param  gains", LACKS("gains"),
     {"gains = [", "# ", "];\n" SOLVE("sum(gains)")}},
    {"set-up/slider-elements-in-a-map", CHECK_SCRIPT, 64, 65, "param  gains", LACKS("gains"),
     {JUMP_ONCE_FROM("0") "gains = [", "# ", "];\ny = sum(gains);\nend\n"}},
    {"set-up/unnamed-sliders", CHECK_SCRIPT, 24, 25, "number24", "(?s)\\A(?!.*number25).*number24",
     {JUMP_ONCE_FROM("0") "y = x", " + #.5", ";\nend\n"}},
    {"set-up/draws", CHECK_SCRIPT, 100, 101, "draw100", "(?s)\\A(?!.*draw101).*draw100",
     {"s = zeros(1);\n", "s = s + rand;\n", SOLVE("s")}},
    {"set-up/noise", CHECK_SCRIPT, 250000, 250001, "noise1", "warning: .*the same for every seed", {"s = rand(#, 1);\n" SOLVE("s(7)")}},
    {"set-up/numbers-in-a-draw", CHECK_SCRIPT, 250, 251, "draw1", LACKS("draw1"), {"s = rand(#, 1);\n" SOLVE("sum(s)")}},
    {"set-up/calls-listed", CHECK_SCRIPT, 100, 101, "call 1 of 100;", "call 1 of 100;",
     {"for k = 1:#\n" SOLVE("k") "end\n"}},
    {"set-up/skipped-listed", CHECK_SCRIPT, 200, 201, "nosuch200", "(?s)\\A(?!.*nosuch201).*nosuch200",
     {"", "nosuch#(1);\n", SOLVE("1")}},
    {"set-up/assertions", CHECK_SCRIPT, 1000, 1001, "(?s)\\A(?!.*skipped).*1000 assertions hold",
     "not checked: the limit is 1000",
     {"s = HybridSystem(@(x) 0, @(x) 0, @(x) 1, @(x) 0);\n", "s.assertInC(#);\n", "s.solve(0, [0 1], [0 1]);\n"}},
};

/* Shapes that have no limit of their own, and that a list or a copy in the wrong place would make quadratic. */
static const Limit long_inputs[] = {
    {"set-lines", RUN, 100000, .done = STARTS_AT("7"), .text = {"", "param p# = #\n", "state x = p#\n", "set p# = 7\n"}},
    {"set-elements", RUN, 100000, .done = STARTS_AT("200000"),
     .text = {"param p = ones(#, 1)\nstate x = sum(p)\n", "set p(#) = 2\n"}},
    {"fields", RUN, 150000, .done = STARTS_AT("150000"), .text = {"", "s.a# = #;\n", "state x = s.a#\n"}},
    {"appending", RUN, 500000, .done = STARTS_AT("1000000"),
     .text = {"a = []; b = [];\nfor k = 1:#\na = [a, k]; b = [b; k];\nend\nstate x = a(end) + b(end)\n"}},
    {"appending-items", RUN, 200000, .done = STARTS_AT("800000"),
     .text = {"a = ''; c = {}; s = struct('v', {});\nfor k = 1:#\na = [a, 'xy']; c = [c, {k}]; s = [s; struct('v', k)];\nend\n"
              "state x = numel(a) + c{end} + s(end).v\n"}},
    {"adding-rows", RUN, 200000, .done = STARTS_AT("600000"),
     .text = {"a = []; b = []; c = [];\nfor k = 1:#\na = [a; 0, k]; b(end + 1, :) = [0, k]; c(size(c, 1) + 1, :) = [0, k];\nend\n"
              "state x = a(end) + b(end) + c(end)\n"}},
    {"adding-rows-within", RUN, 150000, .done = STARTS_AT("600000"),
     .text = {"s.a = []; s.n = 0; c = {[], struct('v', {1, []})};\nfor k = 1:#\ns.a = [s.a; 0, k]; s.n = s.a(end, 2);\n"
              "c{1}(size(c{1}, 1) + 1, :) = [0, k]; c{2}(2).v(end + 1, :) = [0, k];\nend\n"
              "state x = s.a(end) + s.n + c{1}(end) + c{2}(2).v(end)\n"}},
    {"writes-within-under-an-if", RUN, 100000, .done = "\"xf\": \\[100001\\]",
     .text = {"state x = #\njump when j == 0\ns.v = zeros(#, 1); s.c = {s.v};\nfor k = 1:#\nif x > k\ns.v(k) = 1;\nelse\ns.c{1}(k) = 2;\nend\nend\n"
              "x+ = sum(s.v + s.c{1})\nend\n"}},
    {"writes-under-an-if", RUN, 100000, .done = "\"xf\": \\[99999\\]",
     .text = {"state x = #\njump when j == 0\nv = zeros(#, 1);\nfor k = 1:#\nif x > k\nv(k) = 1;\nend\nend\nx+ = sum(v)\nend\n"}},
    {"lookups", RUN, 100000, .done = "\"xf\": \\[10000100000\\]",
     .text = {"state x = 0\njump when j == 0\nv = 2 * (1:#); s = 0;\nfor k = 1:#\ns = s + v(x + k);\nend\nx+ = s\nend\n"}},
    {"one-line", CHECK, 50000, .done = COMPILES, .text = {"state x = 1; a = 1:3;", " b = a(x + #);"}},
    {"functions", RUN_SCRIPT, 100000, .done = STARTS_AT("100000"),
     .text = {"", "a = f#();\n", SOLVE_FROM("a"), "function y = f#\ny = abs(#);\nend\n"}},
    {"unknown-names", CHECK_SCRIPT, 20000, .done = COMPILES, .text = {"", "a# = b#;\n", SOLVE("1")}},
};
/* clang-format on */

static void append_numbered(GString *text, const char *part, guint number) {
  for (; part && *part; part++) {
    if (*part == '#' || *part == '$')
      g_string_append_printf(text, "%u", number - (*part == '$'));
    else
      g_string_append_c(text, *part);
  }
}

static char *write_out(const Text *parts, guint n) {
  GString *text = g_string_new(NULL);
  append_numbered(text, parts->head, n);
  for (guint i = 1; parts->opening && i <= n; i++)
    append_numbered(text, parts->opening, i);
  append_numbered(text, parts->middle, n);
  for (guint i = 1; parts->closing && i <= n; i++)
    append_numbered(text, parts->closing, i);
  append_numbered(text, parts->tail, n);
  return g_string_free(text, FALSE);
}

static void check_run(HyScratch *scratch, const char *command, const char *pattern) {
  HyLaunch launch = {hy_scratch_path(scratch, ""), .cpu_seconds = CPU_SECONDS, .megabytes = MEGABYTES};
  g_autoptr(HyFinished) run = hy_cli_run(&launch, g_str_has_prefix(pattern, "error"), "%s", command);
  g_autofree char *output = g_strconcat(run->out, run->err, NULL);
  hy_assert_matches(output, pattern);
}

static void check_at(const Limit *limit, guint n, const char *pattern) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_auto(GStrv) words = g_strsplit(limit->command, " ", -1);
  g_autofree char *text = write_out(&limit->text, n);
  hy_scratch_write(scratch, words[1], text);
  check_run(scratch, limit->command, pattern);
}

static void test_limit(gconstpointer data) {
  const Limit *limit = data;
  check_at(limit, limit->within, limit->done);
  if (limit->outcome)
    check_at(limit, limit->past, limit->outcome);
}

static void write_at(int file, gsize offset, gconstpointer data, gsize size) {
  g_assert_cmpint(pwrite(file, data, size, offset), ==, size);
}

/* In the format of MATLAB 4: a header and a name before each column. What is not written reads as zeros. */
static void test_mat_size(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "limit.m", "load big\n" SOLVE_FROM("numel(abc) + numel(def)"));
  int file = g_open(hy_scratch_write(scratch, "big.mat", ""), O_WRONLY, 0);
  const gint32 header[] = {G_BYTE_ORDER == G_BIG_ENDIAN ? 1000 : 0, 12499997, 1, 0, 4};
  for (gsize i = 0; i < 2; i++) {
    write_at(file, i * 100000000, header, sizeof header);
    write_at(file, i * 100000000 + sizeof header, i == 0 ? "abc" : "def", 4);
  }
  g_assert_no_errno(ftruncate(file, 200000000));
  check_run(scratch, RUN_SCRIPT, STARTS_AT("24999994"));
  g_assert_no_errno(ftruncate(file, 200000001));
  check_run(scratch, RUN_SCRIPT, "error: .*“abc”(?s).*limit is 200 MB");
  g_close(file, NULL);
}

/* In the format of MATLAB 5: the variable c, with the number 7 inside so many cells. */
static void check_nested_cells(guint depth, const char *pattern) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "limit.m", "load deep\nwhile iscell(c), c = c{1}; end\n" SOLVE_FROM("c"));
  int file = g_open(hy_scratch_write(scratch, "deep.mat", "MATLAB 5.0 MAT-file"), O_WRONLY, 0);
  write_at(file, 124, (const guint16[]){0x0100, 'M' << 8 | 'I'}, 4);
  gsize offset = 128;
  for (guint level = 0; level <= depth; level++, offset += 48) {
    const guint32 matrix[] = {14, 48 * (depth - level) + 56, 6, 8, level < depth ? 1 : 6, 0, 5, 8, 1,
                              1,  level == 0 ? 0x10001 : 1,  0};
    write_at(file, offset, matrix, sizeof matrix);
  }
  write_at(file, 128 + 44, "c", 1);
  write_at(file, offset, (const guint32[]){9, 8}, 8);
  write_at(file, offset + 8, &(double){7}, 8);
  g_close(file, NULL);
  check_run(scratch, RUN_SCRIPT, pattern);
}

static void test_mat_nesting(void) {
  check_nested_cells(32, STARTS_AT("7"));
  check_nested_cells(33, REFUSED("32 levels"));
}

static void test_table_size(void) {
  for (guint lines = 319999; lines <= 320000; lines++) {
    g_autoptr(HyScratch) scratch = hy_scratch_new();
    g_autofree char *table = write_out(&(Text){"3 4\n", HUNDRED_BYTES}, lines);
    hy_scratch_write(scratch, "table.txt", table);
    hy_scratch_write(scratch, "limit.m", SOLVE_FROM("sum(load('table.txt'))"));
    check_run(scratch, RUN_SCRIPT, lines == 319999 ? STARTS_AT("7") : "error: .*limit.* 32.*MB");
  }
}

/* The function is in the last of n folders. */
static void check_folders(const char *script, guint n, const char *pattern) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  for (guint i = 1; i <= n; i++) {
    g_autofree char *name = g_strdup_printf("all/%u", 10000 + i);
    g_assert_no_errno(g_mkdir_with_parents(hy_scratch_path(scratch, name), 0700));
  }
  g_autofree char *function = g_strdup_printf("all/%u/seven.m", 10000 + n);
  hy_scratch_write(scratch, function, "function y = seven\ny = 7;\nend\n");
  g_autofree char *text = write_out(&(Text){script, .tail = SOLVE_FROM("seven()")}, n);
  hy_scratch_write(scratch, "limit.m", text);
  check_run(scratch, RUN_SCRIPT, pattern);
}

static void test_folders(void) {
  const char *one_by_one = "for k = 1:#, addpath(sprintf('all/%d', 10000 + k)); end\n";
  check_folders(one_by_one, 2000, STARTS_AT("7"));
  check_folders(one_by_one, 2001, "error: .*“seven”(?s).*limit is 2000");
  check_folders("addpath(genpath('all'))\n", 999, STARTS_AT("7"));
  check_folders("addpath(genpath('all'))\n", 1000, "error: .*“seven”(?s).*limit is 1000");
}

static void add_table(const char *prefix, const Limit *table, gsize count) {
  for (gsize i = 0; i < count; i++) {
    g_autofree char *path = g_strconcat(prefix, table[i].name, NULL);
    g_test_add_data_func(path, &table[i], test_limit);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  add_table("/limits/", limits, G_N_ELEMENTS(limits));
  add_table("/limits/long/", long_inputs, G_N_ELEMENTS(long_inputs));
  g_test_add_func("/limits/set-up/mat-size", test_mat_size);
  g_test_add_func("/limits/set-up/mat-nesting", test_mat_nesting);
  g_test_add_func("/limits/set-up/table-size", test_table_size);
  g_test_add_func("/limits/set-up/folders", test_folders);
  return g_test_run();
}
