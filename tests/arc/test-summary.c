#include <json-glib/json-glib.h>
#include <math.h>

#include "arc/hy-arc-ops.h"
#include "arc/hy-arc-summary.h"
#include "hy-test.h"

/* Flows of 0.25 and 0.2018, then two jumps at one instant. */
static HyArc *stuck_ball(void) {
  const double rows[] = {0, 0, 1, 0.25, 0, 0, 0.25, 1, 1, 0.4518, 1, 0, 0.4518, 2, 0, 0.4518, 3, -INFINITY};
  HyArc *arc = hy_test_arc_new("h\"\\\t", rows, 6);
  arc->block_names = g_strsplit("bounce", ",", -1);
  arc->jump_blocks[2] = 0;
  return arc;
}

static void test_figures(void) {
  g_autoptr(HyArc) arc = stuck_ball();
  HySummary summary = hy_arc_summarize(arc);
  g_assert_cmpuint(summary.flow_count, ==, 3);
  g_assert_cmpfloat(summary.shortest_flow_length, ==, 0);
  g_assert_cmpfloat(summary.longest_flow_length, ==, 0.25);
  *hy_arc_append(arc, 2, 3, HY_NO_BLOCK) = 0;
  g_assert_cmpuint(hy_arc_summarize(arc).flow_count, ==, 4);

  g_autoptr(HyArc) point = hy_test_arc_new("x", (double[]){1, 0, 5}, 1);
  g_assert_cmpuint(hy_arc_summarize(point).flow_count, ==, 1);
  g_autoptr(HyArc) empty = hy_test_arc_new("x", NULL, 0);
  g_assert_null(hy_arc_summarize(empty).xf);
}

static JsonNode *parse_summary(const HyArc *arc) {
  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(HyOutput) output = hy_output_new_string(text);
  hy_arc_write_json_with(arc, NULL, output);
  hy_output_commit(output, NULL);
  JsonNode *root = json_from_string(text->str, NULL);
  g_assert_nonnull(root);
  return root;
}

static void check_member(JsonNode *root, const char *name, const char *expected) {
  g_autofree char *text = json_to_string(json_object_get_member(json_node_get_object(root), name), FALSE);
  g_assert_cmpstr(text, ==, expected);
}

static void test_json(void) {
  g_autoptr(HyArc) arc = stuck_ball();
  g_autoptr(JsonNode) root = parse_summary(arc);
  check_member(root, "state_names", "[\"h\\\"\\\\\\t\"]");
  check_member(root, "xf", "[\"-inf\"]");
  check_member(root, "jump_labels", "[null,null,\"bounce\"]");
  check_member(root, "termination_cause", "null");
  check_member(root, "stats", "null");

  g_autoptr(HyArc) empty = hy_test_arc_new("x", NULL, 0);
  g_autoptr(JsonNode) nothing = parse_summary(empty);
  check_member(nothing, "xf", "[]");
  check_member(nothing, "outputs", "{}");
  check_member(nothing, "shortest_time_between_jumps", "null");
}

/* The flows last 0.25, 2, 1.5 and 0.25. */
static void test_json_of_events(void) {
  g_autoptr(HyArc) arc = hy_arc_new((const char *[]){"x", "y", NULL}, NULL, 1);
  const double times[] = {0, 0.25, 2.25, 3.75, 4};
  for (guint row = 0; row < 8; row++) {
    const guint j = row / 2;
    double *columns = hy_arc_append(arc, times[(row + 1) / 2], j, HY_NO_BLOCK);
    columns[0] = row;
    columns[1] = row + 0.5;
  }
  g_array_append_vals(arc->switches, (double[]){0.5, 2.5}, 2);
  for (guint i = 1; i <= 2; i++)
    hy_arc_add_zeno_point(arc, (HyZeno){HY_ZENO_INSTANT, times[i], g_new0(double, 1), .passed = TRUE});
  const char *points = "[{\"kind\":\"instant\",\"time\":0.25,\"state\":[0],\"passed\":true},"
                       "{\"kind\":\"instant\",\"time\":2.25,\"state\":[0],\"passed\":true}]";
  g_autoptr(JsonNode) root = parse_summary(arc);
  check_member(root, "shortest_time_between_jumps", "1.5");
  check_member(root, "outputs", "{\"y\":7.5}");
  check_member(root, "switches", "[0.5,2.5]");
  check_member(root, "zeno_points", points);
  g_autoptr(HyStatement) statement = hy_arc_describe(arc);
  g_assert_cmpstr(statement->headline, ==, "Zeno: 2 points, from t = 0.25 to t = 2.25");

  g_autoptr(HyArc) part = hy_arc_restrict(arc, (HyDomain){{1, 3}, {0, 9}}, NULL);
  g_autoptr(JsonNode) restricted = parse_summary(part);
  check_member(restricted, "shortest_time_between_jumps", "null");
  check_member(restricted, "switches", "[2.5]");
  check_member(restricted, "zeno_points", points);
}

static void check_words(const HyArc *arc, HyOutcome outcome, const char *headline, const char *ending,
                        const char *advice) {
  g_autoptr(HyStatement) statement = hy_arc_describe(arc);
  g_assert_cmpint(statement->outcome, ==, outcome);
  g_assert_cmpstr(statement->headline, ==, headline);
  hy_assert_matches(statement->ending, ending);
  hy_assert_matches(statement->advice ? statement->advice : "", advice);
}

static void test_words(void) {
  g_autoptr(HyArc) arc = stuck_ball();
  arc->cause = HY_CAUSE_J_REACHED_END_OF_JSPAN;
  check_words(arc, HY_OUTCOME_NORMAL, "3 jumps", "end of the j span", "^$");
  arc->zeno = (HyZeno){HY_ZENO_INSTANT, 0.45175395};
  check_words(arc, HY_OUTCOME_NOTICE, "Stuck at t = 0.4518: after `bounce` the state is still in D", "j span",
              "jump condition");
  arc->zeno = (HyZeno){HY_ZENO_ACCUMULATION, 8.58332507};
  const char *zeno = "Zeno: infinitely many jumps accumulate at t = 8.5833";
  check_words(arc, HY_OUTCOME_NOTICE, zeno, "j span", "forecast");
  arc->cause = HY_CAUSE_ZENO;
  check_words(arc, HY_OUTCOME_NOTICE, zeno, "Zeno point", "add a `zeno` block");
  arc->cause = HY_CAUSE_SOLVER_FAILED;
  arc->message = g_strdup("the step became too small");
  check_words(arc, HY_OUTCOME_FAILURE, "3 jumps", "gave up at t = 0.4518", "^The step became too small\\.$");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/summary/figures", test_figures);
  g_test_add_func("/summary/json", test_json);
  g_test_add_func("/summary/json-of-events", test_json_of_events);
  g_test_add_func("/summary/words", test_words);
  return g_test_run();
}
