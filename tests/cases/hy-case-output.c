#include "hy-case-output.h"

#include <math.h>

#include "hy-test-process.h"
#include "hy-test.h"

double hy_node_number(JsonNode *node) {
  g_assert_true(JSON_NODE_HOLDS_VALUE(node));
  if (json_node_get_value_type(node) != G_TYPE_STRING)
    return json_node_get_double(node);
  hy_assert_matches(json_node_get_string(node), "^(-?inf|nan)$");
  return g_ascii_strtod(json_node_get_string(node), NULL);
}

guint hy_solution_column(const HySolution *solution, const char *name) {
  for (guint i = 0; i < solution->width; i++)
    if (g_str_equal(solution->header[i], name))
      return i;
  g_error("the CSV has no column %s", name);
}

static void read_samples(HySolution *solution) {
  g_autofree char *first_line = g_strndup(solution->csv, strcspn(solution->csv, "\n"));
  solution->header = g_strsplit(first_line, ",", -1);
  solution->width = g_strv_length(solution->header);
  solution->numbers = g_array_new(FALSE, FALSE, sizeof(double));
  for (char *end, *at = solution->csv + strlen(first_line) + 1; *at; at = end + 1) {
    double number = g_ascii_strtod(at, &end);
    g_array_append_val(solution->numbers, number);
    g_assert_true(end > at);
    g_assert_cmpint((guchar)*end, ==, solution->numbers->len % solution->width ? ',' : '\n');
  }
  solution->n_rows = solution->numbers->len / solution->width;
  g_assert_true(g_str_has_prefix(first_line, "t,j,"));
  g_assert_cmpuint(solution->n_rows, >, 0);
}

static double element(JsonObject *summary, const char *name, guint index) {
  return hy_node_number(json_array_get_element(json_object_get_array_member(summary, name), index));
}

static guint length(JsonObject *summary, const char *name) {
  return json_array_get_length(json_object_get_array_member(summary, name));
}

static void check_time_domain(const HySolution *solution, JsonObject *summary) {
  guint n_jumps = 0, n_flows = 0;
  double start = hy_solution_at(solution, 0, 0), shortest = INFINITY;
  for (gsize row = 0; row < solution->n_rows; row++) {
    double t = hy_solution_at(solution, row, 0), j = hy_solution_at(solution, row, 1);
    gboolean is_last = row + 1 == solution->n_rows;
    gboolean jumps = !is_last && hy_solution_at(solution, row + 1, 1) != j;
    if (jumps) {
      g_assert_cmpfloat(hy_solution_at(solution, row + 1, 0), ==, t);
      g_assert_cmpfloat(hy_solution_at(solution, row + 1, 1), ==, j + 1);
      g_assert_cmpfloat(element(summary, "jump_times", n_jumps++), ==, t);
    } else if (!is_last) {
      g_assert_cmpfloat(hy_solution_at(solution, row + 1, 0), >=, t);
    }
    if (jumps || (is_last && (n_jumps == 0 || t > start))) {
      hy_assert_close(element(summary, "flow_lengths", n_flows++), t - start, 1e-9);
      shortest = fmin(shortest, t - start);
      start = t;
    }
  }
  g_assert_cmpuint(length(summary, "jump_times"), ==, n_jumps);
  g_assert_cmpuint(length(summary, "flow_lengths"), ==, n_flows);
  g_assert_cmpint(json_object_get_int_member(summary, "jump_count"), ==, n_jumps);
  hy_assert_close(json_object_get_double_member(summary, "shortest_flow_length"), shortest, 1e-9);
}

static void check_ends(const HySolution *solution, JsonObject *summary) {
  gsize last = solution->n_rows - 1;
  double tf = hy_solution_at(solution, last, 0);
  hy_assert_close(json_object_get_double_member(summary, "tf"), tf, 0);
  hy_assert_close(json_object_get_double_member(summary, "jf"), hy_solution_at(solution, last, 1), 0);
  hy_assert_close(json_object_get_double_member(summary, "total_flow_length"),
                  tf - hy_solution_at(solution, 0, 0), 1e-9);
  guint n_states = length(summary, "state_names");
  g_assert_cmpuint(n_states, >, 0);
  g_assert_cmpuint(length(summary, "x0"), ==, n_states);
  g_assert_cmpuint(length(summary, "xf"), ==, n_states);
  for (guint i = 0; i < n_states; i++) {
    g_assert_cmpstr(json_array_get_string_element(json_object_get_array_member(summary, "state_names"), i),
                    ==, solution->header[2 + i]);
    hy_assert_close(element(summary, "x0", i), hy_solution_at(solution, 0, 2 + i), 0);
    hy_assert_close(element(summary, "xf", i), hy_solution_at(solution, last, 2 + i), 0);
  }
}

HySolution *hy_solution_new(const char *folder, const char *arguments) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autofree char *path = g_shell_quote(hy_scratch_path(scratch, "arc.csv"));
  g_autoptr(HyFinished) run = hy_cli_run(&(HyLaunch){folder}, 0, "%s --json --csv %s", arguments, path);
  HySolution *solution = g_new0(HySolution, 1);
  g_autoptr(GError) error = NULL;
  solution->summary = json_from_string(run->out, &error);
  g_assert_no_error(error);
  solution->csv = g_strdup(hy_scratch_read(scratch, "arc.csv"));
  read_samples(solution);
  check_time_domain(solution, json_node_get_object(solution->summary));
  check_ends(solution, json_node_get_object(solution->summary));
  return solution;
}

void hy_solution_free(HySolution *solution) {
  json_node_unref(solution->summary);
  g_free(solution->csv);
  g_strfreev(solution->header);
  g_array_unref(solution->numbers);
  g_free(solution);
}
