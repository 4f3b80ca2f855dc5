/* test-cases FOLDER: runs hyarc-cli on models whose answers are known. FOLDER/cases.json has a line for each:
 *
 *   name, args         the test's name, and the command line
 *   source             where the expected values come from
 *   summary            members of --json. Integers and strings must be equal, "any" is anything, and other
 *                      numbers agree to `tolerance` (1e-9), which is relative above 1.
 *   samples            of the CSV: header, rows, last, at (values at times), within, longest_gap
 *   steps              bounds on the number of steps
 *   repeatable         a seed decides the arc
 *   refused            instead of a solution, this exit status; with patterns for the place (points_at) and
 *                      for the message (says)
 */
#include <math.h>

#include "hy-case-output.h"
#include "hy-test-process.h"
#include "hy-test.h"

#define DEFAULT_TOLERANCE 1e-9

static const char *folder;

typedef struct {
  const HySolution *solution;
  double tolerance;
  gsize row;
} Check;

static void compare(const char *name, JsonNode *got, JsonNode *want, double tolerance);

static void compare_members(JsonObject *got, JsonObject *want, double tolerance) {
  g_autoptr(GList) names = json_object_get_members(want);
  for (const GList *name = names; name; name = name->next)
    compare(name->data, json_object_get_member(got, name->data), json_object_get_member(want, name->data),
            tolerance);
}

static gboolean is_same_value(JsonNode *got, JsonNode *want, double tolerance) {
  if (!JSON_NODE_HOLDS_VALUE(want))
    return FALSE;
  GType type = json_node_get_value_type(want);
  if (type == G_TYPE_STRING || json_node_get_value_type(got) == G_TYPE_STRING)
    return json_node_equal(got, want);
  return hy_test_is_close(json_node_get_double(got), json_node_get_double(want),
                          type == G_TYPE_DOUBLE ? tolerance : 0);
}

static void compare(const char *name, JsonNode *got, JsonNode *want, double tolerance) {
  if (!got)
    g_error("there is no %s", name);
  if (JSON_NODE_HOLDS_VALUE(want) && g_strcmp0(json_node_get_string(want), "any") == 0)
    return;
  gboolean is_same_kind = json_node_get_node_type(got) == json_node_get_node_type(want);
  if (is_same_kind && JSON_NODE_HOLDS_OBJECT(want)) {
    compare_members(json_node_get_object(got), json_node_get_object(want), tolerance);
  } else if (is_same_kind && JSON_NODE_HOLDS_ARRAY(want)) {
    JsonArray *gots = json_node_get_array(got), *wants = json_node_get_array(want);
    if (json_array_get_length(gots) != json_array_get_length(wants))
      g_error("%s has %u elements, not %u", name, json_array_get_length(gots), json_array_get_length(wants));
    for (guint i = 0; i < json_array_get_length(wants); i++)
      compare(name, json_array_get_element(gots, i), json_array_get_element(wants, i), tolerance);
  } else if (!is_same_kind || !(JSON_NODE_HOLDS_NULL(want) || is_same_value(got, want, tolerance))) {
    g_error("%s is %s, not %s", name, json_to_string(got, FALSE), json_to_string(want, FALSE));
  }
}

static void check_cell(JsonObject *values, const char *name, JsonNode *want, gpointer data) {
  const Check *check = data;
  g_autoptr(JsonNode) got = json_node_new(JSON_NODE_VALUE);
  json_node_set_double(
      got, hy_solution_at(check->solution, check->row, hy_solution_column(check->solution, name)));
  compare(name, got, want, check->tolerance);
}

static void check_at_time(JsonArray *list, guint index, JsonNode *entry, gpointer data) {
  Check check = *(Check *)data;
  double t = json_array_get_double_element(json_node_get_array(entry), 0);
  for (check.row = 0; fabs(hy_solution_at(check.solution, check.row, 0) - t) >= 1e-12; check.row++)
    if (check.row + 1 == check.solution->n_rows)
      g_error("there is no sample at t = %g", t);
  json_object_foreach_member(json_array_get_object_element(json_node_get_array(entry), 1), check_cell,
                             &check);
}

static void check_between(double value, JsonArray *bounds) {
  g_assert_cmpfloat(value, >=, json_array_get_double_element(bounds, 0));
  g_assert_cmpfloat(value, <=, json_array_get_double_element(bounds, 1));
}

static void check_within(JsonObject *ranges, const char *name, JsonNode *bounds, gpointer data) {
  const HySolution *solution = ((Check *)data)->solution;
  guint column = hy_solution_column(solution, name);
  for (gsize row = 0; row < solution->n_rows; row++)
    check_between(hy_solution_at(solution, row, column), json_node_get_array(bounds));
}

static void check_samples(JsonObject *samples, const char *key, JsonNode *want, gpointer data) {
  Check *check = data;
  const HySolution *solution = check->solution;
  if (g_str_equal(key, "header")) {
    g_assert_cmpuint(solution->width, ==, json_array_get_length(json_node_get_array(want)));
    for (guint i = 0; i < solution->width; i++)
      g_assert_cmpstr(solution->header[i], ==, json_array_get_string_element(json_node_get_array(want), i));
  } else if (g_str_equal(key, "rows")) {
    g_assert_cmpuint(solution->n_rows, ==, json_node_get_int(want));
  } else if (g_str_equal(key, "last")) {
    check->row = solution->n_rows - 1;
    json_object_foreach_member(json_node_get_object(want), check_cell, check);
  } else if (g_str_equal(key, "at")) {
    json_array_foreach_element(json_node_get_array(want), check_at_time, check);
  } else if (g_str_equal(key, "within")) {
    json_object_foreach_member(json_node_get_object(want), check_within, check);
  } else {
    g_assert_cmpstr(key, ==, "longest_gap");
    for (gsize row = 1; row < solution->n_rows; row++)
      g_assert_cmpfloat(hy_solution_at(solution, row, 0) - hy_solution_at(solution, row - 1, 0), <=,
                        json_node_get_double(want));
  }
}

static void check_seed_decides(const HySolution *solution, const char *arguments) {
  g_autoptr(HySolution) again = hy_solution_new(folder, arguments);
  g_assert_true(g_str_equal(again->csv, solution->csv));
  g_autofree char *reseeded = g_strconcat(arguments, " --seed 987", NULL);
  g_autoptr(HySolution) other = hy_solution_new(folder, reseeded);
  g_assert_false(g_str_equal(other->csv, solution->csv));
}

static void check_solved(JsonObject *entry, const char *arguments) {
  g_autoptr(HySolution) solution = hy_solution_new(folder, arguments);
  Check check = {solution, json_object_get_double_member_with_default(entry, "tolerance", DEFAULT_TOLERANCE)};
  if (json_object_has_member(entry, "summary"))
    compare("summary", solution->summary, json_object_get_member(entry, "summary"), check.tolerance);
  if (json_object_has_member(entry, "samples"))
    json_object_foreach_member(json_object_get_object_member(entry, "samples"), check_samples, &check);
  if (json_object_has_member(entry, "steps")) {
    JsonObject *stats = json_object_get_object_member(json_node_get_object(solution->summary), "stats");
    check_between(json_object_get_double_member(stats, "steps"),
                  json_object_get_array_member(entry, "steps"));
  }
  if (json_object_get_boolean_member_with_default(entry, "repeatable", FALSE))
    check_seed_decides(solution, arguments);
}

static void check_patterns(JsonObject *entry, const char *key, const char *lead, const char *text) {
  JsonArray *patterns = json_object_get_array_member(entry, key);
  for (guint i = 0; i < json_array_get_length(patterns); i++) {
    g_autofree char *pattern =
        g_strdup_printf("(?i)%s(%s)", lead, json_array_get_string_element(patterns, i));
    hy_assert_matches(text, pattern);
  }
}

static void check_refused(JsonObject *entry, const char *arguments) {
  int status = (int)json_object_get_int_member(entry, "refused");
  g_autoptr(HyFinished) run = hy_cli_run(&(HyLaunch){folder}, status, "%s", arguments);
  hy_assert_matches(run->err, "error: ");
  check_patterns(entry, "points_at", "", run->err);
  check_patterns(entry, "says", "error: .*", run->err);
}

static void test_case(gconstpointer data) {
  JsonObject *entry = (JsonObject *)data;
  JsonArray *words = json_object_get_array_member(entry, "args");
  g_autoptr(GString) arguments = g_string_new(NULL);
  for (guint i = 0; i < json_array_get_length(words); i++) {
    g_autofree char *word = g_shell_quote(json_array_get_string_element(words, i));
    g_string_append_printf(arguments, " %s", word);
  }
  (json_object_has_member(entry, "refused") ? check_refused : check_solved)(entry, arguments->str);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_assert_cmpint(argc, ==, 2);
  folder = argv[1];
  g_autofree char *listing = g_build_filename(folder, "cases.json", NULL);
  g_autofree char *group = g_path_get_basename(folder);
  g_autoptr(JsonParser) parser = json_parser_new();
  g_autoptr(GError) error = NULL;
  json_parser_load_from_file(parser, listing, &error);
  g_assert_no_error(error);

  JsonArray *cases = json_node_get_array(json_parser_get_root(parser));
  for (guint i = 0; i < json_array_get_length(cases); i++) {
    JsonObject *entry = json_array_get_object_element(cases, i);
    g_autofree char *path = g_strdup_printf("/%s/%s", group, json_object_get_string_member(entry, "name"));
    g_test_add_data_func(path, entry, test_case);
  }
  return g_test_run();
}
