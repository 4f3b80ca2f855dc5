#include "base/hy-text.h"
#include "hy-print-tree.h"
#include "hy-test.h"

#include <string.h>

typedef struct {
  const char *before, *middle, *after;
} Pattern;

static char *repeat(const char *start, Pattern pattern, guint times) {
  GString *text = g_string_new(start);

  for (guint i = 0; i < times; i++)
    g_string_append(text, pattern.before);
  g_string_append(text, pattern.middle);
  for (guint i = 0; i < times; i++)
    g_string_append(text, pattern.after);
  return g_string_free(text, FALSE);
}

static const Pattern deep_patterns[] = {
    {"(", "1", ")"},         {"[", "1", "]"},
    {"{", "1", "}"},         {"f(", "1", ")"},
    {"-(", "1", ")"},        {"sin(1 + 2 * -", "1", ")"},
    {"~", "1", ""},          {"@() ", "1", ""},
    {"", "a", "'"},          {"", "a", ".b"},
    {"", "a", "(1)"},        {"", "1", ":2"},
    {"", "a", "^2'"},        {"a.(", "b", ")"},
    {"if 1\n", "", "end\n"}, {"for k = 1\n", "", "end\n"},
};

static gpointer check_depths(gpointer data) {
  for (guint i = 0; i < G_N_ELEMENTS(deep_patterns); i++) {
    g_autofree char *allowed = repeat("", deep_patterns[i], 200);
    g_autofree char *refused = repeat("", deep_patterns[i], 50000);
    g_autofree char *tree = hy_print_parsed(hy_parse_matlab, allowed);
    g_autofree char *model_error = hy_print_parsed(hy_parse_model, refused);
    g_autofree char *matlab_error = hy_print_parsed(hy_parse_matlab, refused);

    hy_assert_matches(tree, "^\\((?!error)");
    hy_assert_matches(model_error, "nested too deeply: the limit is (256|1100) levels");
    hy_assert_matches(matlab_error, "nested too deeply: the limit is (256|1100) levels");
  }
  return NULL;
}

static void test_depth_on_a_worker(void) {
  g_thread_join(g_thread_new("parser", check_depths, NULL));
}

static void test_long_is_not_deep(void) {
  static const Pattern patterns[] = {{"", "1", " + a*b"}, {"", "a", " && b < 1"}, {"", "2", "^1"}};

  for (guint i = 0; i < G_N_ELEMENTS(patterns); i++) {
    g_autofree char *text = repeat("", patterns[i], 100000);
    g_autoptr(HySource) source = hy_source_new("long", text, -1);
    g_autoptr(HyTree) tree = hy_parse_expression(source, NULL);

    g_assert_cmpuint(tree->expression->chain.operands.count, ==, 100001);
    g_assert_cmpuint(tree->expression->depth, <=, 3);
  }

  g_autofree char *text = repeat("if a\n", (Pattern){"elseif b\n", "end", ""}, 10000);
  g_autoptr(HySource) source = hy_source_new("long", text, -1);
  g_autoptr(HyTree) tree = hy_parse_model(source, NULL);
  g_assert_cmpuint(tree->statements.items[0]->choice.clauses.count, ==, 10001);
}

static void test_many_functions_without_ends(void) {
  g_autofree char *text = repeat("", (Pattern){"function f\n", "", ""}, 1000);
  g_autoptr(HySource) source = hy_source_new("many", text, -1);
  g_autoptr(HyTree) tree = hy_parse_matlab(source, NULL);

  g_assert_cmpuint(tree->functions.count, ==, 1000);
}

static void test_size(void) {
  g_autofree char *text = g_strnfill(HY_MAX_SOURCE_BYTES + 1, '%');
  g_autofree char *error = hy_print_parsed(hy_parse_model, text);

  hy_assert_matches(error, "too large: the limit is 32 MB");
  text[HY_MAX_SOURCE_BYTES] = '\0';
  text[0] = 'a';
  g_autofree char *tree = hy_print_parsed(hy_parse_model, text);
  g_assert_cmpstr(tree, ==, "(do a)");
}

/* Whatever comes, the parser ends with a tree or with an error inside the text. */
static void test_jumbled_tokens(void) {
  g_auto(GStrv) words = g_strsplit("a|x'|1|.5|'|\"|(|)|[|]|{|}|,|;|\n|\n| | "
                                   "|=|==|+|-|^|:|~|@|.|...|%|%{\n|%}\n|’|$|if |else |end |for |switch |"
                                   "case |try |catch |function |classdef "
                                   "|properties|methods|arguments|global |param |state |flow |jump |when |"
                                   "in |assert |scene\n|view\n|step |set |use |circle(|sliders ",
                                   "|", -1);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);

  for (guint round = 0; round < 20000; round++) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int n = g_rand_int_range(random, 1, 14); n > 0; n--)
      g_string_append(text, words[g_rand_int_range(random, 0, g_strv_length(words))]);

    g_autoptr(HySource) source = hy_source_new("jumble", text->str, -1);
    g_autoptr(HyDiagnostic) problem = NULL;
    g_autoptr(HyTree) tree = (round % 2 ? hy_parse_model : hy_parse_matlab)(source, &problem);
    g_assert_true(tree || (problem->span.start <= problem->span.end && problem->span.end <= text->len));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/limits/depth-on-a-worker", test_depth_on_a_worker);
  g_test_add_func("/limits/long-is-not-deep", test_long_is_not_deep);
  g_test_add_func("/limits/many-functions-without-ends", test_many_functions_without_ends);
  g_test_add_func("/limits/size", test_size);
  g_test_add_func("/limits/jumbled-tokens", test_jumbled_tokens);
  return g_test_run();
}
