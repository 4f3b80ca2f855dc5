/* Runs the models in language/. A line "%%% name" starts a model, and comments in it say what to expect:
 *
 *     %! PATTERN        compiling fails on this line, with a message that matches
 *     %? PATTERN        the next warning is on this line, and matches; there are no others
 *     %> no warnings
 *     %> set A=B        as --set does, for the checks below it
 *     %> f = 1 2        f (or g) at the initial state; "none" outside the set, "fault" at an error
 *     %> EXPR = 1 2     an expression at the initial state
 *     %> OPTION is TEXT an option's value
 *     %> assertions: PATTERN    one "ok" or message for each, with "|" between them
 */
#include "hy-test-model.h"
#include "model/hy-assertions.h"
#include "model/hy-typed.h"

#include <string.h>

#define FOLDER SOURCE_FOLDER "/tests/model/language"

static char *print_map(const HyModel *model, const HyInputs *inputs, HyBlockKind kind) {
  g_autoptr(HyFormula) formula = hy_system_formula(model->system, kind);
  g_autofree char *all = hy_test_print_results(formula, inputs);

  if (!g_str_has_suffix(all, " 0"))
    return g_strdup("fault");
  return all[0] == '0' ? g_strdup("none") : g_strndup(all + 2, strlen(all) - 4);
}

static char *print_value(const HyModel *model, const HyInputs *inputs, const char *expression) {
  g_autoptr(GError) error = NULL;

  if (g_str_equal(expression, "f") || g_str_equal(expression, "g"))
    return print_map(model, inputs, *expression == 'f' ? HY_BLOCK_FLOW : HY_BLOCK_JUMP);

  g_autoptr(HyFormula) formula = hy_model_checked_formula(model, NULL, expression, NULL, &error);
  g_assert_no_error(error);
  return hy_test_print_results(formula, inputs);
}

static void check_assertions(const HyModel *model, const HyInputs *inputs, const char *pattern) {
  g_autoptr(GArray) results = hy_model_check_assertions(model, inputs);
  g_auto(GStrv) patterns = g_strsplit(pattern, "|", -1);

  g_assert_cmpuint(results->len, ==, g_strv_length(patterns));
  for (guint i = 0; i < results->len; i++) {
    const HyDiagnostic *failure = g_array_index(results, HyAssertionResult, i).failure;
    hy_assert_matches(failure ? failure->message : "ok", patterns[i]);
  }
}

static void run_check(const HyModel *model, HySettings *settings, const char *check) {
  g_autoptr(GError) error = NULL;
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, &error);
  g_auto(GStrv) option = g_strsplit(check, " is ", 2);
  g_auto(GStrv) sides = g_strsplit(check, " = ", 2);
  HyOption which;

  g_assert_no_error(error);
  if (g_str_has_prefix(check, "set ")) {
    hy_typed_assignment(model, settings, check + strlen("set "), &error);
    g_assert_no_error(error);
  } else if (g_str_equal(check, "no warnings")) {
    g_assert_cmpuint(model->warnings->len, ==, 0);
  } else if (g_str_has_prefix(check, "assertions: ")) {
    check_assertions(model, inputs, check + strlen("assertions: "));
  } else if (hy_option_find(option[0], &which)) {
    g_autofree char *value = hy_options_format(&inputs->options, which);
    g_assert_cmpstr(value, ==, option[1]);
  } else {
    g_autofree char *value = print_value(model, inputs, sides[0]);
    g_assert_cmpstr(value, ==, sides[1]);
  }
}

static void check_diagnostic(const HyDiagnostic *diagnostic, const char *text, const char *mark) {
  g_autofree char *pattern = g_strndup(mark + 3, strcspn(mark + 3, "\n"));
  g_autofree char *shown = hy_diagnostic_format(diagnostic);

  g_test_message("%s", shown);
  hy_assert_matches(diagnostic->message, pattern);
  g_assert_cmpuint(hy_source_position(diagnostic->span.source, diagnostic->span.start).line, ==,
                   hy_source_position(diagnostic->span.source, mark - text).line);
}

static void check_error(const char *text, const char *mark) {
  g_autoptr(HyDiagnostic) problem = NULL;
  g_autoptr(HyModel) model = hy_model_compile_text("test.hyarc", text, &problem);

  g_assert_null(model);
  check_diagnostic(problem, text, mark);
}

static void check_warnings(const HyModel *model, const char *text) {
  guint count = 0;

  for (const char *mark = strstr(text, "%? "); mark; mark = strstr(mark + 1, "%? ")) {
    g_assert_cmpuint(count, <, model->warnings->len);
    check_diagnostic(model->warnings->pdata[count++], text, mark);
  }
  if (count > 0)
    g_assert_cmpuint(model->warnings->len, ==, count);
}

static void run_model(gconstpointer data) {
  const char *text = data;

  if (strstr(text, "%! ")) {
    check_error(text, strstr(text, "%! "));
    return;
  }

  g_autoptr(HyModel) model = hy_test_compile(text);
  g_autoptr(HySettings) settings = hy_settings_new(model->system);
  check_warnings(model, text);
  g_assert_nonnull(strstr(text, "%> "));
  for (const char *mark = strstr(text, "%> "); mark; mark = strstr(mark + 1, "%> ")) {
    g_autofree char *check = g_strndup(mark + 3, strcspn(mark + 3, "\n"));
    g_test_message("%s", check);
    run_check(model, settings, check);
  }
}

static void add_file(const char *name) {
  g_autofree char *path = g_build_filename(FOLDER, name, NULL);
  g_autofree char *text = NULL;

  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  g_auto(GStrv) models = g_strsplit(text, "%%% ", -1);
  for (char **model = models + 1; *model; model++) {
    int length = strcspn(*model, "\n");
    g_autofree char *test = g_strdup_printf("/language/%s/%.*s", name, length, *model);
    g_test_add_data_func_full(test, g_strdup(*model + length + 1), run_model, g_free);
  }
}

/* Each listing in the reference that declares a state is a whole model. */
static void test_reference_listings(void) {
  g_autofree char *text = NULL;
  guint count = 0;

  g_assert_true(g_file_get_contents(SOURCE_FOLDER "/docs/language.md", &text, NULL, NULL));
  g_auto(GStrv) parts = g_strsplit(text, "```", -1);
  for (char **part = parts; *part; part++)
    if (g_str_has_prefix(*part, "matlab\n") && strstr(*part, "\nstate ")) {
      hy_model_unref(hy_test_compile(*part + strlen("matlab\n")));
      count++;
    }
  g_assert_cmpuint(count, >=, 5);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);

  g_autoptr(GDir) folder = g_dir_open(FOLDER, 0, NULL);
  for (const char *name = g_dir_read_name(folder); name; name = g_dir_read_name(folder))
    add_file(name);
  g_test_add_func("/language/reference-listings", test_reference_listings);
  return g_test_run();
}
