#include "hy-test.h"
#include "syntax/hy-parse.h"

#include <string.h>

static void test_positions(void) {
  g_autoptr(HySource) source = hy_source_new("m", "a\r\nγλ b\rc\n", -1);
  static const guint offsets[] = {0, 3, 8, 10, 12};
  static const HyPosition expected[] = {{1, 1}, {2, 1}, {2, 4}, {3, 1}, {4, 1}};

  for (guint i = 0; i < G_N_ELEMENTS(offsets); i++) {
    HyPosition position = hy_source_position(source, offsets[i]);
    g_assert_cmpuint(position.line, ==, expected[i].line);
    g_assert_cmpuint(position.column, ==, expected[i].column);
  }
}

static void test_column_in_long_line(void) {
  g_autoptr(GString) text = g_string_new("é\r\n");
  for (guint i = 0; i < 1000; i++)
    g_string_append(text, "a−γ");
  g_string_append(text, "\r\n\n");
  g_autoptr(HySource) source = hy_source_new("m", text->str, -1);

  for (guint i = 0; i < 1000; i++)
    g_assert_cmpuint(hy_source_position(source, 4 + 6 * i).column, ==, 1 + 3 * i);
  g_assert_cmpuint(hy_source_line_at(source, 5000).start, ==, 4);
  g_assert_cmpuint(hy_source_line_at(source, 5000).end, ==, 6004);
}

static void test_notes_on_habits(void) {
  static const char *const cases[][2] = {
      {"flow\nif a\nelse if b\nend\nend", "m:1:1: error: .*never closed(.|\n)*m:3:1: note: .*“elseif”"},
      {"flow\nif a\nelse if b\nend\nend\njump\nend", "m:6:1: error: (.|\n)*m:3:1: note: .*“elseif”"},
      {"if a\nelse if b\nend\nend\nflow", "never closed.*\n.*\n.*\\z"},
      {"param k = 1 in (0, 5)", "\na slider's range is written"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(HySource) source = hy_source_new("m", cases[i][0], -1);
    g_autoptr(HyDiagnostic) problem = NULL;
    g_assert_null(hy_parse_model(source, &problem));
    g_autofree char *text = hy_diagnostic_format(problem);
    hy_assert_matches(text, cases[i][1]);
  }
}

static void test_caret_and_note(void) {
  g_autoptr(HySource) source = hy_source_new("m.hyarc", "a\n\tγ = gama % \033[2J\n", -1);
  g_autoptr(HyDiagnostic) problem = NULL;

  g_assert_false(hy_fail(&problem, (HySpan){source, 8, 12}, "unknown %s", "name"));
  g_assert_false(hy_fail(&problem, (HySpan){source, 0, 1}, "only the first counts"));
  hy_diagnostic_add_note(problem, (HySpan){source, 1, 1}, "see here");

  g_autoptr(HyDiagnostic) copy = hy_diagnostic_copy(problem);
  g_autofree char *text = hy_diagnostic_format(copy);
  g_assert_cmpstr(text, ==,
                  "m.hyarc:2:6: error: unknown name\n"
                  "    \tγ = gama % \uFFFD[2J\n"
                  "    \t    ^~~~\n"
                  "m.hyarc:1:2: note: see here\n"
                  "    a\n"
                  "     ^");
}

static void test_long_line_is_cut(void) {
  g_autofree char *line = g_strnfill(100000, 'a');
  g_autoptr(HySource) source = hy_source_new("m", line, -1);
  g_autoptr(HyDiagnostic) problem =
      hy_diagnostic_new(HY_DIAGNOSTIC_ERROR, (HySpan){source, 50000, 50001}, "here");
  g_autofree char *text = hy_diagnostic_format(problem);

  hy_assert_matches(text, "^m:1:50001: error: here\n    …a{200}…\n {105}\\^$");
}

static void check_heading(const char *text, const char *title, const char *description) {
  g_autoptr(HySource) source = hy_source_new("m", text, -1);
  g_autoptr(HyTree) tree = hy_parse_model(source, NULL);

  g_assert_cmpstr(tree->title, ==, title);
  g_assert_cmpstr(tree->description, ==, description);
}

static void test_headings(void) {
  check_heading("\n%% Ball \r\n%\n% It falls\n# down.\n%\n% And up.\n\n% Not this\n", "Ball",
                "It falls down.\n\nAnd up.");
  check_heading("%-------\n% Ball\n%-------\na = 1", "Ball", NULL);
  check_heading("%{\nBall\nIt falls.\n%}\n", "Ball", "It falls.");
  check_heading("a = 1 % no\n% title\n", NULL, NULL);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/diagnostic/positions", test_positions);
  g_test_add_func("/diagnostic/caret-and-note", test_caret_and_note);
  g_test_add_func("/diagnostic/long-line-is-cut", test_long_line_is_cut);
  g_test_add_func("/diagnostic/headings", test_headings);
  g_test_add_func("/diagnostic/column-in-long-line", test_column_in_long_line);
  g_test_add_func("/diagnostic/notes-on-habits", test_notes_on_habits);
  return g_test_run();
}
