#include "plot/hy-label.h"

/* Subscripts in [], superscripts in <> and italics between slashes. */
static void check(const char *notation, const char *expected) {
  g_autoptr(HyLabel) label = hy_label_parse(notation);
  g_autoptr(GString) shown = g_string_new(NULL);
  for (guint i = 0; i < label->runs->len; i++) {
    const HyLabelRun *run = &g_array_index(label->runs, HyLabelRun, i);
    const char *slash = run->italic ? "/" : "", *marks = run->level < 0 ? "[]" : run->level > 0 ? "<>" : "";
    g_string_append_printf(shown, "%.1s%s%.*s%s%s", marks, slash, (int)(run->end - run->start),
                           label->text->str + run->start, slash, *marks ? marks + 1 : "");
  }
  g_assert_cmpstr(shown->str, ==, expected);
}

static void test_notation(void) {
  check("\\gamma = 9.8 m/s^2", "γ = 9.8 m/s<2>");
  check("x_1 + v_ref, \\tau_{max}", "x[1] + v[ref], τ[max]");
  check("10^{-3} x^+", "10<-3> x<+>");
  check("$x_i$ and $\\theta$", "/x/[/i/] and /θ/");
  check("\\Omega\\infty", "Ω∞");
}

static void test_plain_text_stays(void) {
  const char *texts[] = {
      "my_file_name", "<b>&amp;</b> %s %n", "$5 and $6", "C:\\data\\run", "a ^ b", "x_{open", "", "_"};
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
    check(texts[i], texts[i]);
}

static void test_bad_bytes(void) {
  check("a\xff\nb\x01", "a\xef\xbf\xbd b ");
}

static void test_escape_shows_any_text(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  const char characters[] = "\\_^${}xpi1 ";
  for (guint trial = 0; trial < 3000; trial++) {
    char text[10] = {0};
    for (guint i = 0; i + 1 < sizeof text; i++)
      text[i] = characters[g_rand_int_range(random, 0, sizeof characters - 1)];
    g_autofree char *notation = hy_label_escape(text);
    check(notation, text);
    g_autoptr(HyLabel) unescaped = hy_label_parse(text);
    g_assert_cmpuint(unescaped->text->len, <=, strlen(text));
  }
}

static void test_names(void) {
  const char *cases[][2] = {{"h", "/h/"},
                            {"theta", "/θ/"},
                            {"z(2)", "/z/[2]"},
                            {"omega1", "/ω/[1]"},
                            {"A(1,2)", "/A/[1,2]"},
                            {"v_ref", "/v/[ref]"},
                            {"λ", "/λ/"},
                            {"energy", "energy"},
                            {"in", "in"},
                            {"x^2/2", "x^2/2"},
                            {"tank_level", "tank_level"},
                            {"", ""}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *notation = hy_label_from_name(cases[i][0]);
    check(notation, cases[i][1]);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/label/notation", test_notation);
  g_test_add_func("/label/plain-text-stays", test_plain_text_stays);
  g_test_add_func("/label/bad-bytes", test_bad_bytes);
  g_test_add_func("/label/escape-shows-any-text", test_escape_shows_any_text);
  g_test_add_func("/label/names", test_names);
  return g_test_run();
}
