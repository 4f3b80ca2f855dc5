/* What the notation means, and what is said of mistakes in it. */
#include "type/hy-label.h"

#include "hy-test.h"
#include "type/hy-type.h"

/* As it is set: subscripts in [], superscripts in <> and italics between slashes. */
static void check(const char *notation, const char *expected) {
  static HyTypesetter *typesetter;
  if (!typesetter)
    typesetter = hy_typesetter_new();
  const HyBox *box = hy_typesetter_set(typesetter, (HyTypeRequest){notation});
  g_autoptr(GString) shown = g_string_new(NULL);
  for (guint i = 0; i < box->runs->len; i++) {
    const HyGlyphRun *run = &g_array_index(box->runs, HyGlyphRun, i);
    const char *slash = run->face & HY_FACE_ITALIC ? "/" : "", *marks = run->y > 0   ? "[]"
                                                                        : run->y < 0 ? "<>"
                                                                                     : "";
    g_string_append_printf(shown, "%.1s%s%s%s%s", marks, slash, pango_layout_get_text(run->layout), slash,
                           *marks ? marks + 1 : "");
  }
  g_assert_cmpstr(shown->str, ==, expected);
}

static void test_notation(void) {
  check("\\gamma = 9.8 m/s^2", "γ = 9.8 m/s<2>");
  check("x_1 + v_ref, \\tau_{max}", "x[1] + v[ref], τ[max]");
  check("10^{-3} x^+", "10<−3> x<+>");
  check("$x_i$ and $\\theta$", "/x/[/i/] and /θ/");
  check("\\Omega\\infty", "Ω∞");
  check("20\\circ C, 90^\\circ, $f \\circ g$", "20° C, 90°, /f/∘/g/");
  check("\\dot{x}_1^2", "/x/[1]<2>");
  check("$k_1x_1 - y'$", "/k/[1]/x/[1]−/y/′");
  check("$\\mathbb{R}^n \\mathcal{HA} \\Gamma$", "ℝ</n/>ℋ𝒜Γ");
  check("$\\mathscr{H} \\coloneqq x_{\\rm max} \\bm{y}$", "ℋ:=/x/[max]/y/");
  check("$\\sin x \\text{ if $y$ is}\\mathrm{d}t$", "sin/x/ if /y/ isd/t/");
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
    g_assert_null(hy_label_check(notation));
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

static void test_plain_form(void) {
  const char *cases[][2] = {{"$\\dot\\theta_1$ (rad/s^2)", "θ\u0307_1 (rad/s^2)"},
                            {"\\frac{a+b}{2}", "(a + b)/2"},
                            {"$\\|x\\| \\le \\sqrt{2 e^{1-t}}$", "‖x‖ ≤ √(2e^(1−t))"},
                            {"$\\begin{bmatrix} 1 & 2 \\\\ 3 & 4 \\end{bmatrix}$", "[1, 2; 3, 4]"}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = hy_label_to_text(cases[i][0]);
    g_assert_cmpstr(text, ==, cases[i][1]);
    g_assert_null(hy_label_check(cases[i][0]));
  }
}

static void test_mistakes_are_named(void) {
  const char *cases[][2] = {{"\\gama", "gama.*did you mean.*gamma"},
                            {"$\\bf{x}$", "did you mean.*mathbf"},
                            {"\\includegraphics{a}", "includegraphics.*not known"},
                            {"\\dot{x", "never closed"},
                            {"$\\frac{1}$", "frac.*lacks an argument"},
                            {"$x^2", "\\$.*never closed"},
                            {"$\\left( x$", "no .*right"},
                            {"$x \\right)$", "closes nothing"},
                            {"$\\left x \\right)$", "needs a fence"},
                            {"$x_{1}_{2}$", "two scripts"},
                            {"$x^$", "nothing follows"},
                            {"$\\begin{table}\\end{table}$", "table.*not known"}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *problem = hy_label_check(cases[i][0]);
    g_assert_nonnull(problem);
    hy_assert_matches(problem, cases[i][1]);
  }
  const char *fine[] = {"", "my_file", "$5 and $6", "50% {of} a & b", "a ^ b"};
  for (guint i = 0; i < G_N_ELEMENTS(fine); i++)
    g_assert_null(hy_label_check(fine[i]));
}

static char *check_nested(guint depth) {
  g_autoptr(GString) notation = g_string_new("x");
  for (guint i = 0; i < depth; i++)
    g_string_append(g_string_prepend(notation, "\\sqrt{"), "}");
  return hy_label_check(notation->str);
}

static void test_limits(void) {
  g_assert_null(check_nested(32));
  g_autofree char *deep = check_nested(33), *huge = check_nested(5000);
  hy_assert_matches(deep, "more than 32 deep");
  hy_assert_matches(huge, "longer than 1000 bytes");
}

static void test_pieces(void) {
  g_autoptr(HyLabel) label = hy_label_parse("Speed $\\dot x$_1 of \\gamma in m/s^2");
  const char *expected[][2] = {{"Speed "}, {"x\u03071", "$\\dot x$_1"}, {" of γ in m/"}, {"s2", "s^2"}};
  g_assert_cmpuint(label->pieces->len, ==, G_N_ELEMENTS(expected));
  for (guint i = 0; i < label->pieces->len; i++) {
    g_assert_cmpstr(g_array_index(label->pieces, HyLabelPiece, i).text, ==, expected[i][0]);
    g_assert_cmpstr(g_array_index(label->pieces, HyLabelPiece, i).notation, ==, expected[i][1]);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/label/notation", test_notation);
  g_test_add_func("/label/plain-text-stays", test_plain_text_stays);
  g_test_add_func("/label/bad-bytes", test_bad_bytes);
  g_test_add_func("/label/escape-shows-any-text", test_escape_shows_any_text);
  g_test_add_func("/label/names", test_names);
  g_test_add_func("/label/plain-form", test_plain_form);
  g_test_add_func("/label/mistakes-are-named", test_mistakes_are_named);
  g_test_add_func("/label/limits", test_limits);
  g_test_add_func("/label/pieces", test_pieces);
  return g_test_run();
}
