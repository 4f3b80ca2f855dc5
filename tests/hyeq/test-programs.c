/* Random programs from ask-octave.py, each run on plain numbers and on the state. */
#include "hy-test-hyeq.h"

static const char *table_path = SOURCE_FOLDER "/random-programs.tsv";

static char *run_program(const char *x, const char *program, gboolean on_state) {
  g_autofree char *text = g_strdup_printf("HyEQsolver(@(x) x, @g, @(x) 0, @(x) 1, [%s], [0 1], [0 1]);\n"
                                          "function y = g(x)\n%s[%s]';\n%s\n"
                                          "y = [size(r), sum(r(:)' .* (1:numel(r))), 0];\nend\n",
                                          x, on_state ? "% " : "x = ", x, program);
  g_autoptr(HyDiagnostic) problem = NULL;
  HyOpenOptions options = {.unsaved = &(HyUnsavedText){"program.m", text}, .n_unsaved = 1};
  g_autoptr(HyModel) model = hy_open_model("program.m", &options, NULL, &problem);
  return model != NULL ? hy_test_data_at(model, HY_BLOCK_JUMP, NULL, NULL) : hy_diagnostic_format(problem);
}

static void test_table(void) {
  g_autofree char *table = NULL;
  g_assert_true(g_file_get_contents(table_path, &table, NULL, NULL));
  g_auto(GStrv) lines = g_strsplit(g_strchomp(table), "\n", -1);
  g_assert_cmpuint(g_strv_length(lines), >, 50);
  guint n_past_limit = 0;
  for (guint i = 1; lines[i] != NULL; i++) {
    g_auto(GStrv) cells = g_strsplit(lines[i], "\t", 3);
    g_auto(GStrv) digest = g_strsplit(cells[2], " ", 3);
    g_autofree char *want =
        g_strdup_printf("1: %s %s %.10g 0", digest[0], digest[1], g_ascii_strtod(digest[2], NULL) + 0.0);
    for (gboolean on_state = FALSE; on_state <= TRUE; on_state++) {
      g_autofree char *got = run_program(cells[0], cells[1], on_state);
      /* Sizes that depend on the state in very many ways are refused, but never computed wrongly. */
      gboolean is_past_limit = on_state && strstr(got, "in too many ways") != NULL;
      n_past_limit += is_past_limit;
      if (is_past_limit || strcmp(got, want) == 0)
        continue;
      g_test_message("line %u, on %s: wanted %s, got %s", i + 1, on_state ? "the state" : "numbers", want,
                     got);
      g_test_fail();
    }
  }
  g_test_message("%u of %u are past the limit on cases", n_past_limit, g_strv_length(lines) - 1);
  g_assert_cmpuint(n_past_limit, <=, g_strv_length(lines) / 50);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  table_path = argc > 1 ? argv[1] : table_path;
  g_test_add_func("/hyeq/random-programs", test_table);
  return g_test_run();
}
