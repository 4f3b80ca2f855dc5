/* Named values, after, tables, stops, measures and chance, from the text of a model to what is printed. */
#include "hy-cli-fixture.h"

#include <math.h>
#include <string.h>

#define ROOM                                                                                                 \
  "state q = heating in {heating, cooling}\nstate z = 18\nparam pace = slow in {slow, fast}\n"               \
  "flow when q == heating, z' = 2 * pace; end\nflow, z' = -pace; end\n"                                      \
  "jump when q == heating && z >= 22, q+ = cooling; end\n"                                                   \
  "jump when q == cooling && z <= 18, q+ = heating; end\noption tspan = [0, 9]\n"
#define BALL                                                                                                 \
  "state h = 1, state v = 0\nflow when h >= 0, h' = v; v' = -2; end\n"                                       \
  "jump when h <= 0 && v <= 0, v+ = -v / 2; end\n"

static const HyFinished *with_model(HyCli *cli, int status, const char *text, const char *arguments) {
  hy_scratch_write(cli->scratch, "m.hyarc", text);
  return hy_cli(cli, status, arguments);
}

static void assert_refused(HyCli *cli, const char *text, const char *pattern) {
  hy_assert_matches(with_model(cli, 1, text, "run m.hyarc")->err, pattern);
}

static void test_named_values(HyCli *cli) {
  hy_assert_matches(with_model(cli, 0, ROOM, "run m.hyarc")->out, "^  q +heating +cooling$");
  const char *names =
      "\"value_names\": \\{\"q\": \\[\"heating\", \"cooling\"\\], \"pace\": \\[\"slow\", \"fast\"\\]\\}";
  hy_assert_matches(hy_cli(cli, 0, "check m.hyarc --json")->out, names);
  const char *json = hy_cli(cli, 0, "run m.hyarc --set q=cooling --set z=21 --tspan 0,8.5 --json")->out;
  hy_assert_matches(json, names);
  hy_assert_matches(json, "\"xf\": \\[2, 18\\.(5|49999)");
  hy_assert_matches(hy_cli(cli, 0, "run m.hyarc --select q --restrict-t 3,7 --resample 1")->out,
                    "^  q +cooling +heating$");
  const char *csv = hy_cli(cli, 0, "sweep m.hyarc --vary pace --tspan 0,8.5")->out;
  g_assert_cmpuint(hy_count_lines(csv), ==, 3);
  hy_assert_close(hy_cell(csv, 1, 2), 3, 0);
  hy_assert_close(hy_cell(csv, 2, 2), 5, 0);
  hy_assert_matches(hy_cli(cli, 2, "run m.hyarc --set q=3")->err, "one of heating, cooling");
  hy_assert_matches(hy_cli(cli, 2, "sweep m.hyarc --vary pace=1:2:3")->err, "1\\.5 is not a value");
}

static void test_named_value_mistakes(HyCli *cli) {
  assert_refused(cli, "state q = a in {a, b}\njump\n  q+ = 7\nend", ":3:8: .*one of a, b");
  assert_refused(cli, "state q = a in {a, b}\njump\n if j > 5\n  q+ = a\n else\n  q+ = q + 1\n end\nend",
                 ":6:.*one of a, b");
  assert_refused(cli, "state q = a in {a, b}\nflow, q' = 1; end", ":2:.*cannot flow");
  assert_refused(cli, "state q = 3 in {a, b}", ":1:11: .*one of a, b");
  assert_refused(cli, "state q = a in {a, b}\nstate r = a in {b, a}", ":2:17: .*value 2 already");
  assert_refused(cli, "state q = a in {a, a}", ":1:20: .*value 1 already");
  assert_refused(cli, "state q = 1 in {1, 2}", "list of names");
  assert_refused(cli, "param a = 1\nstate q = a in {a, b}", ":2:17: .*declared already");
  assert_refused(cli, "state q = a in {a, b}\nb = 3", ":2:1: .*names a value");
  assert_refused(cli, "k = b\nstate q = a in {a, b}", ":1:5: .*before it is declared");
}

static void test_after(HyCli *cli) {
  const char *csv =
      with_model(cli, 0, BALL "V = 2 * h + v^2 / 2\noutput dV = after(V) - V\noutput k = after(j)",
                 "run m.hyarc --jspan 0,1 --sample 5 --csv -")
          ->out;
  g_assert_true(isnan(hy_cell(csv, 1, 4)));
  hy_assert_close(hy_cell(csv, 2, 4), 0.5 - 2, 1e-12);
  hy_assert_close(hy_cell(csv, 2, 5), 1, 0);
  csv = hy_cli(cli, 0, "run m.hyarc --jspan 0,1 --sample 5 --transform 'after(der(h))' --csv -")->out;
  hy_assert_close(hy_cell(csv, 2, 2), 1, 1e-12);
  assert_refused(cli, "state x = 1\njump when after(x) < x, x+ = 0; end", ":2:11: .*circular");
  assert_refused(cli, "state x = 1\njump, x+ = rand; end\noutput y = after(x)", ":3:12: .*random numbers");
}

static void test_readmatrix(HyCli *cli) {
  static const char *const tables[] = {"0,0\n1,2.5\n2,0\n", "Rig 4\nwhen;force\n0;0\n1;2,5\n2;0\n",
                                       "# t f\n0 0\n1 2.5\n2 0"};
  hy_scratch_write(cli->scratch, "a/m.hyarc",
                   "U = readmatrix('u.csv');\nstate x = 0\nflow, x' = interp1(U(:, 1), U(:, 2), t); "
                   "end\noption tspan = [0, 2]");
  for (gsize i = 0; i < G_N_ELEMENTS(tables); i++) {
    hy_scratch_write(cli->scratch, "a/u.csv", tables[i]);
    hy_assert_close(hy_cell(hy_cli(cli, 0, "run a/m.hyarc --csv -")->out, -1, 2), 2.5, 1e-12);
  }
  hy_assert_matches(hy_cli(cli, 2, "run a/m.hyarc --csv a/u.csv")->err, "u\\.csv");
  g_assert_cmpstr(hy_scratch_read(cli->scratch, "a/u.csv"), ==, tables[2]);
  hy_scratch_write(cli->scratch, "a/u.csv", "0,O\n1,2.5\n2,0\n");
  hy_assert_matches(hy_cli(cli, 1, "run a/m.hyarc")->err, "m\\.hyarc:1:5: .*u\\.csv:1 .*“O”");
  hy_scratch_write(cli->scratch, "one.csv", "gain\n3\n4\n");
  hy_assert_close(
      hy_cell(with_model(cli, 0, "state x = norm(readmatrix('one.csv'))", "run m.hyarc --csv -")->out, 1, 2),
      5, 0);
  hy_scratch_write(cli->scratch, "one.csv", "gain\n1,5\n2\n2,25\n");
  assert_refused(cli, "state x = norm(readmatrix('one.csv'))", "one\\.csv:1 .*could be decimal");
  hy_scratch_write(cli->scratch, "one.csv", "Rig 4\n1,5\n2,0.5\n");
  hy_assert_close(
      hy_cell(with_model(cli, 0, "state x = numel(readmatrix('one.csv'))", "run m.hyarc --csv -")->out, 1, 2),
      4, 0);
  assert_refused(cli, "state x = readmatrix('none.csv')", ":1:11: .*no file “none\\.csv”");
}

/* The table is x y + x, which is its own bilinear interpolant. Along x = t, y = 1 + t its integral to 2 is
 * 8/3 + 4. */
static void test_interp2(HyCli *cli) {
  const char *csv =
      with_model(cli, 0,
                 "xs = [0 0.5 3]; ys = [4 2 1.5 0]; [X, Y] = meshgrid(xs, ys); T = X .* Y + X;\n"
                 "state a = 0\nstate b = [interp2(X, Y, T, 2, 3), interp2(xs, ys, T, 0.4, 1.9, 'nearest'), "
                 "interp2(xs, ys, T, 9, 1, 'linear', -1), interp2([1 2; 3 4], 1.5, 2), "
                 "sum(interp2(xs, ys, T, [1 2], [1; 3]) * [1; 10])]\n"
                 "flow, a' = interp2(xs, ys, T, t, 1 + t); end\noption tspan = [0, 2]",
                 "run m.hyarc --csv -")
          ->out;
  const double wanted[] = {8.0 / 3 + 4, 8, 1.5, -1, 3.5, 2 + 4 + 40 + 80};
  for (guint i = 0; i < G_N_ELEMENTS(wanted); i++)
    hy_assert_close(hy_cell(csv, -1, 2 + i), wanted[i], 1e-10);
  assert_refused(cli, "state x = interp2(1:3, 1:2, eye(2), 1, 1)", "an x for each column");
  assert_refused(cli, "state x = interp2([1 3 2], 1:3, eye(3), 1, 1)", "rise or fall");
}

static void test_stops(HyCli *cli) {
  const char *words =
      with_model(cli, 0, "state x = 0, param k = 1\nflow when x <= 2, x' = k; end\nstop fell when x >= 2",
                 "run m.hyarc")
          ->out;
  hy_assert_matches(words, "Stopped at t = 2: `fell`");
  g_assert_null(strstr(words, "widen"));
  hy_assert_matches(hy_cli(cli, 0, "run m.hyarc --select x --json")->out,
                    "\"STOPPED\",\n  \"stop_label\": \"fell\"");
  hy_assert_matches(
      hy_cli(cli, 0, "sweep m.hyarc --vary k=0:1:2")->out,
      "\\Ak,termination_cause,stop_label,jump_count.*\n0,T_[A-Z_]+,,0,10,.*\n1,STOPPED,fell,0,");
  assert_refused(cli, "state x = 0\nstop when x > 1", ":2:6: .*a label and a condition");
  assert_refused(cli, "state x = 0\nstop fell", ":2:.*a label and a condition");
  assert_refused(cli, "a = [1 2]\nstate x = 1\njump, x+ = x + 1; end\nstop out when a(x) > 5", ":4:.*index");
}

static void test_measures(HyCli *cli) {
  const char *text =
      BALL "measure peak = max of abs(v)\noption jspan = [0, 2]\n"
           "assert peak <= 2.1 && jump_count == 2\nassert (tf > 1) && isnan(zeno_time)\nassert(peak > 1)";
  hy_assert_matches(with_model(cli, 0, text, "check m.hyarc")->out, "its 3 assertions hold");
  hy_assert_matches(
      hy_cli(cli, 0, "run m.hyarc --measure 'low = min of x' --select h --restrict-t 0,0.5 --json")->out,
      "\"measures\": \\{\"peak\": (2|1\\.99999|2\\.00000)\\d*, \"low\": -(2|1\\.99999)");
  hy_assert_matches(hy_cli(cli, 1, "check m.hyarc --set h=4")->err,
                    ":6:1: error: the assertion fails: peak = 4, jump_count = 2");
  hy_assert_matches(hy_cli(cli, 1, "run m.hyarc --set h=4")->out, "^  peak +4$");
  const char *csv = hy_cli(cli, 0, "sweep m.hyarc --vary h=1:9:2 --measure 'down = time of h <= 0'")->out;
  hy_assert_matches(csv, ",v,peak,down\n");
  hy_assert_close(hy_cell(csv, 2, 7), 6, 1e-12);
  hy_assert_close(hy_cell(csv, 2, 8), 3, 1e-12);
  hy_assert_matches(hy_cli(cli, 2, "run m.hyarc --measure 'a = max of w'")->err, "unknown name “w”");
  hy_assert_matches(hy_cli(cli, 2, "run m.hyarc --measure 'peak = max of h'")->err, "declared already");
  assert_refused(cli, BALL "measure a = max(h)", ":4:13: .*max of abs");
  assert_refused(cli, BALL "measure a = median of h", ":4:13: .*there are max, min");
  assert_refused(cli, BALL "measure a = mean of [h; v]", ":4:21: .*one number");
  assert_refused(cli, BALL "measure a = max of h\noutput b = a", ":5:12: .*only after the solve");
  assert_refused(cli, BALL "assert h >= 0", ":4:8: .*of a measure");
  assert_refused(cli, BALL "assert [1; 0]", ":4:8: .*in C");
}

static void test_draws(HyCli *cli) {
  const char *text = "param k = 1 + rand\nparam c = 0\nstate x = 0\nflow, x' = k + 0 * noise(0.5); "
                     "end\noption tspan = [0, k]";
  const char *csv = with_model(cli, 0, text, "sweep m.hyarc --runs 3 --set c=randn")->out;
  hy_assert_matches(csv, "\\Aseed,termination_cause,.*,x,k,c\n");
  for (int row = 1; row <= 3; row++) {
    g_assert_cmpfloat(hy_cell(csv, row, 6), !=, hy_cell(csv, row % 3 + 1, 6));
    hy_assert_close(hy_cell(csv, row, 5), pow(hy_cell(csv, row, 6), 2), 1e-12);
  }
  hy_assert_matches(hy_cli(cli, 0, "sweep m.hyarc --runs 1 --set k=2")->out, ",zeno_time,x\n");
  g_assert_null(strstr(hy_cli(cli, 0, "check m.hyarc --json")->out, "noise"));
  assert_refused(cli, "state x = 0\nflow, x' = noise(0); end", ":2:12: .*above 0");
  assert_refused(cli, "param h = -1\nstate x = 0\nflow, x' = noise(h); end", ":3:12: .*above 0");
  assert_refused(cli, "state x = 1\nflow, x' = noise(x); end", ":2:12: .*cannot change");
  assert_refused(cli, "state x = 0\nflow, x' = noise(1, 'pink'); end", ":2:12: .*'normal' or 'uniform'");
  assert_refused(cli, "state x = 0\nflow, x' = noise(1e-9); end", "limit of 1e8 draws");
  assert_refused(cli, "state x = 0\nflow, x' = noise(1e-6); end\noption tspan = [1e7, 1e7 + 1]",
                 "1e12 since t = 0");
}

#define SAW "state x = 0\nflow, x' = 1; end\njump when x >= 1, x+ = 0; end\n"

static void test_orbits(HyCli *cli) {
  const char *words =
      with_model(cli, 0, SAW "measure usual = mean of x\nmeasure late = time of x >= 0.75", "orbit m.hyarc")
          ->out;
  hy_assert_matches(words, "^  usual +0\\.5$");
  hy_assert_matches(words, "^  late +0\\.75$");
  hy_assert_matches(with_model(cli, 1, SAW "stop full when x >= 0.5", "orbit m.hyarc")->err,
                    "no orbit: .*`full`");
  hy_assert_matches(with_model(cli, 1, SAW "jump when x >= 1, end", "orbit m.hyarc --blocks random")->err,
                    "at random");
  hy_assert_matches(
      with_model(cli, 1, "state x = 0\nflow, x' = noise(1); end", "orbit m.hyarc --period 1")->err,
      "has noise");
}

static void test_words_as_names(HyCli *cli) {
  const char *text = "param noise = 1, param stop = 2\nmeasure = 3; after = 4; of = 5; blocks = 6;\nstate x "
                     "= noise + stop + measure + after + of + blocks";
  const HyFinished *run = with_model(cli, 0, text, "run m.hyarc --csv -");
  hy_assert_close(hy_cell(run->out, 1, 2), 21, 0);
  g_assert_cmpstr(run->err, ==, "");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  hy_cli_add_test("/modelling/named-values", test_named_values);
  hy_cli_add_test("/modelling/named-value-mistakes", test_named_value_mistakes);
  hy_cli_add_test("/modelling/after", test_after);
  hy_cli_add_test("/modelling/readmatrix", test_readmatrix);
  hy_cli_add_test("/modelling/interp2", test_interp2);
  hy_cli_add_test("/modelling/stops", test_stops);
  hy_cli_add_test("/modelling/measures", test_measures);
  hy_cli_add_test("/modelling/draws", test_draws);
  hy_cli_add_test("/modelling/words-as-names", test_words_as_names);
  hy_cli_add_test("/modelling/orbits", test_orbits);
  return g_test_run();
}
