/* What the equations say as plain text and as LaTeX, and where they are drawn. */
#include "equations/hy-equations.h"
#include "equations/hy-math.h"
#include "hy-test-process.h"
#include "hy-test.h"
#include "hyeq/hy-open.h"
#include "model/hy-bundled.h"
#include "model/hy-typed.h"
#include "render/hy-typesetter.h"
#include "type/hy-label.h"
#include "type/hy-noad-private.h"

static char *lines_text(const GPtrArray *lines) {
  GString *text = g_string_new("\n");
  for (guint i = 0; i < lines->len; i++) {
    const HyEquationLine *line = lines->pdata[i];
    char *problem = NULL;
    if (line->formula)
      hy_noad_free(hy_noad_read(line->formula->notation->str, TRUE, &problem));
    g_assert_cmpstr(problem, ==, NULL);
    g_string_append_printf(text, "%s\n",
                           line->formula   ? line->formula->text->str
                           : line->heading ? line->heading
                                           : line->words);
  }
  /* Dotted letters are composed, as they are typed below. */
  char *composed = g_utf8_normalize(text->str, -1, G_NORMALIZE_NFC);
  g_string_free(text, TRUE);
  return composed;
}

static char *page_text(const HyModel *model) {
  g_autoptr(GPtrArray) lines = hy_equations_of_model(model, NULL);
  return lines_text(lines);
}

static char *equations_of(const char *source) {
  g_autoptr(HyDiagnostic) problem = NULL;
  g_autoptr(HyModel) model = hy_model_compile_text("test.hyarc", source, &problem);
  g_assert_cmpstr(problem ? problem->message : NULL, ==, NULL);
  return page_text(model);
}

static void assert_has_line(const char *page, const char *line) {
  g_autofree char *whole = g_strconcat("\n", line, "\n", NULL);
  if (!strstr(page, whole))
    g_error("no line “%s” in%s", line, page);
}

static HyTerm *set(const char *expression) {
  static const char *const variables[] = {"a",  "b",     "c",    "x",    "A",   "theta",
                                          "x1", "v_ref", "xhat", "mass", "gain"};
  g_autoptr(HySource) source = hy_source_new("test", expression, -1);
  g_autoptr(HyTree) tree = hy_parse_expression(source, NULL);
  g_autoptr(HyMath) math = hy_math_new();
  for (guint i = 0; i < G_N_ELEMENTS(variables); i++)
    g_hash_table_add(math->variables, (gpointer)variables[i]);
  return hy_math_expression(math, tree->expression);
}

static void test_notation(void) {
  static const char *const cases[][2] = {
      {"theta * x1 + v_ref", "θ x_1 + v_ref"},
      {"xhat(2)^2", "x\u0302_2^2"},
      {"mass * gain", "mass · gain"},
      {"a * 2", "a · 2"},
      {"2 * pi * a", "2 π a"},
      {"1e-9 + 2.5e22", "10^−9 + 2.5 × 10^22"},
      {"sqrt(a + b) / abs(c)", "(√(a + b))/|c|"},
      {"norm(x) <= floor(a)", "‖x‖ ≤ ⌊a⌋"},
      {"exp(-a * b)", "e^(−a b)"},
      {"A' * x + A \\ x", "A^T x + A^−1 x"},
      {"[a, b; c, 0]", "[a, b; c, 0]"},
      {"sign(x(1))", "sgn(x_1)"},
      {"der(theta) + der(x(2))^2", "θ\u0307 + x\u0307_2^2"},
      {"der(a + b)", "d/(dt)(a + b)"},
      {"\u1e8b(2) + theta\u0307", "x\u0307_2 + θ\u0307"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(HyTerm) term = set(cases[i][0]);
    g_assert_cmpstr(term->text->str, ==, cases[i][1]);
  }
}

static void test_grouping_keeps_the_meaning(void) {
  static const char *const cases[][2] = {
      {"a - (b - c)", "a − (b − c)"},
      {"a - -b", "a − (−b)"},
      {"a * -b", "a (−b)"},
      {"-(a + b) * c", "−(a + b) c"},
      {"-a^2", "−a^2"},
      {"(-a)^2", "(−a)^2"},
      {"(a * b)^2", "(a b)^2"},
      {"(a / b)^2", "(a/b)^2"},
      {"a^2^3", "(a^2)^3"},
      {"exp(a)^2", "(e^a)^2"},
      {"a / (b * c)", "a/(b c)"},
      {"(a + b) / c", "(a + b)/c"},
      {"x^(a / b * c)", "x^((a / b) c)"},
      {"a < b <= c", "a < b ≤ c"},
      {"(a < b) < c", "(a < b) < c"},
      {"a > 0 || b > 0 && c > 0", "a > 0 or (b > 0 and c > 0)"},
      {"der(a + b)^2", "(d/(dt)(a + b))^2"},
      {"~a == b", "(¬a) = b"},
      {"a > 0 == b", "(a > 0) = b"},
      {"~(a == b)", "¬(a = b)"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(HyTerm) term = set(cases[i][0]);
    g_assert_cmpstr(term->text->str, ==, cases[i][1]);
  }
}

static void test_latex(void) {
  static const char *const cases[][2] = {
      {"theta * x1 + v_ref", "\\theta x_{1} + v_{\\mathrm{ref}}"},
      {"-xhat(2)^2 / mass", "-\\dfrac{\\hat{x}_{2}^{2}}{\\mathit{mass}}"},
      {"2 * sin(a) * sign(b)", "2\\sin(a)\\operatorname{sgn}(b)"},
      {"norm(x) <= abs(a / b)", "\\lVert x\\rVert \\le \\left|\\dfrac{a}{b}\\right|"},
      {"[a, b; c, 0]", "\\begin{bmatrix} a & b \\\\ c & 0 \\end{bmatrix}"},
      {"'50% \\input{a}'", "\\text{'50\\% \\textbackslash{}input\\{a\\}'}"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(HyTerm) term = set(cases[i][0]);
    g_autofree char *latex = hy_formula_to_latex(term->notation->str);
    g_assert_cmpstr(latex, ==, cases[i][1]);
  }
}

static GPtrArray *bundled_page(const char *name) {
  g_autoptr(HyModel) model = hy_open_model(name, NULL, NULL, NULL);
  g_autoptr(HySettings) settings = hy_settings_new(model->system);
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  return hy_equations_of_page(model, inputs);
}

static void assert_all_is_inside(const HyDisplayList *list) {
  g_autoptr(HyTypesetter) typesetter = hy_typesetter_new();
  double bottom = 0;
  for (guint i = 0; i < list->items->len; i++) {
    const HyItem *item = &g_array_index(list->items, HyItem, i);
    HyPoint origin = hy_typesetter_origin(typesetter, list, item);
    const HyBox *box = hy_typesetter_box(typesetter, list, item);
    double size = item->text.style.size;
    g_assert_cmpfloat(origin.x + box->width * size, <=, list->width);
    if (item->text.style.is_formula)
      g_assert_cmpfloat(origin.y - box->ascent * size, >, bottom);
    bottom = MAX(bottom, origin.y + box->descent * size);
  }
  g_assert_cmpfloat(bottom, <, list->height);
}

static void test_picture_holds_the_page(void) {
  g_autoptr(GPtrArray) lines = bundled_page("pendulum-wall");
  g_autoptr(HyDisplayList) natural = hy_equations_draw(lines, (HyEquationsStyle){.font_size = 16});
  g_autoptr(HyDisplayList) twice = hy_equations_draw(lines, (HyEquationsStyle){.font_size = 32});
  g_autoptr(HyDisplayList) narrow =
      hy_equations_draw(lines, (HyEquationsStyle){.font_size = 32, .width = 200});
  g_assert_cmpuint(natural->items->len, >=, lines->len);
  g_assert_cmpfloat_with_epsilon(twice->width, 2 * natural->width, 2);
  g_assert_cmpfloat_with_epsilon(twice->height, 2 * natural->height, 2);
  g_assert_cmpfloat(narrow->width, ==, 200);
  assert_all_is_inside(natural);
  assert_all_is_inside(narrow);
}

/* Continued fractions nest deeper than TeX can, and a matrix may have more columns than bmatrix takes. */
static GPtrArray *awkward_page(void) {
  g_autoptr(GString) source = g_string_new("param my_gain = 1 % 50% of a & b #1, \\input{x} $\\dot x$\n"
                                           "state größe = 1\nflow first_one\n größe' = my_gain");
  for (guint i = 0; i < 100; i++)
    g_string_append(source, " / größe");
  g_string_append(source, "\nend\noutput y = [1 2 3 4 5 6 7 8 9 10 11 12] * ones(12, 1)\n");
  g_autoptr(HyModel) model = hy_model_compile_text("test.hyarc", source->str, NULL);
  g_autofree char *text = page_text(model);
  assert_has_line(text, "The model is too long to be shown in full.");
  g_autoptr(HySettings) settings = hy_settings_new(model->system);
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  return hy_equations_of_page(model, inputs);
}

static void test_pdflatex_takes_every_model(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(GPtrArray) bundled = hy_bundled_list();
  g_autoptr(GString) article =
      g_string_new("\\documentclass{article}\\usepackage{amsmath}\\begin{document}\n");
  g_autoptr(GString) slides = g_string_new("\\documentclass{beamer}\\begin{document}\n");
  for (guint i = 0; i <= bundled->len; i++) {
    g_autoptr(GPtrArray) lines =
        i < bundled->len ? bundled_page(((HyBundledModel *)bundled->pdata[i])->name) : awkward_page();
    g_autofree char *latex = hy_equations_to_latex(lines), *name = g_strdup_printf("model%u.tex", i);
    hy_scratch_write(scratch, name, latex);
    g_string_append_printf(article, "\\input{%s}\\clearpage\n", name);
    g_string_append_printf(slides, "\\begin{frame}\\input{%s}\\end{frame}\n", name);
  }
  GString *documents[] = {article, slides};
  for (guint i = 0; i < G_N_ELEMENTS(documents); i++) {
    hy_scratch_write(scratch, "main.tex", g_string_append(documents[i], "\\end{document}\n")->str);
    const char *argv[] = {"pdflatex",         "-halt-on-error", "-interaction=nonstopmode",
                          "-no-shell-escape", "main.tex",       NULL};
    g_autoptr(HyFinished) run = hy_process_finish(hy_process_start(
        &(HyLaunch){hy_scratch_path(scratch, ""), .cpu_seconds = 30, .megabytes = 1000}, argv));
    if (run->status != 0)
      g_error("%s", run->out);
    g_assert_null(strstr(hy_scratch_read(scratch, "main.log"), "Missing character"));
  }
}

static void test_ball(void) {
  g_autofree char *page = equations_of("param gamma = 9.8\nparam lambda = 0.9\nstate h = 1\nstate y = 0\n"
                                       "flow when h >= 0\n h' = y\n y' = -gamma\nend\n"
                                       "jump when h <= 0 && y <= 0\n y+ = -lambda * y\nend\n"
                                       "output E = gamma * h + y^2 / 2\n");
  assert_has_line(page, "x = (h, y) ∈ ℝ^2");
  assert_has_line(page, "[ḣ; ẏ] = f(x) = [y; −γ]");
  assert_has_line(page, "C = {x : h ≥ 0}");
  assert_has_line(page, "[h+; y+] = g(x) = [h; −λ y]");
  assert_has_line(page, "D = {x : h ≤ 0 and y ≤ 0}");
  assert_has_line(page, "E = γ h + y^2/2");
}

static void test_dots_and_chains(void) {
  g_autofree char *page = equations_of("state h = 1\nstate y = 0\n"
                                       "flow when 0 <= h <= 2\n ḣ = y\n ẏ = -ḣ\nend\n"
                                       "jump when h <= 0 && der(h) <= 0\n y+ = -y\nend\n");
  assert_has_line(page, "[ḣ; ẏ] = f(x) = [y; −ḣ]");
  assert_has_line(page, "C = {x : 0 ≤ h ≤ 2}");
  assert_has_line(page, "D = {x : h ≤ 0 and ḣ ≤ 0}");

  g_autoptr(HySource) source = hy_source_new("test.m", "0 < 2 < 1", -1);
  g_autoptr(HyTree) tree = hy_parse_matlab_expression(source, NULL);
  g_autoptr(HyMath) math = hy_math_new();
  g_autoptr(HyTerm) term = hy_math_expression(math, tree->expression);
  g_assert_cmpstr(term->text->str, ==, "(0 < 2) < 1");
}

static void test_blocks_and_cases(void) {
  g_autofree char *page = equations_of("param g = 1\nstate x = 1\nstate y = 0\nunused = 5\nk = 2 * g\n"
                                       "flow up when y > 0\n x' = 1\n if x > 1\n  x' = k\n end\nend\n"
                                       "flow\n if x > 2\n elseif x > 1\n  y' = sat(x)\n end\nend\n"
                                       "function r = sat(u)\n r = min(u, 1)\nend\n");
  assert_has_line(page, "f(z) = {f_1(z) if z ∈ C_1; f_2(z) else if z ∈ C_2}");
  assert_has_line(page, "[ẋ; ẏ] = f_1(z) = [{k if x > 1; 1 otherwise}; 0]");
  assert_has_line(page, "[ẋ; ẏ] = f_2(z) = [0; {0 if x > 2; sat(x) if x > 1; 0 otherwise}]");
  assert_has_line(page, "C_2 = ℝ^2");
  assert_has_line(page, "D = ∅");
  assert_has_line(page, "k = 2 g");
  assert_has_line(page, "sat(u) = min(u, 1)");
  g_assert_nonnull(strstr(page, "G(z)"));
  g_assert_null(strstr(page, "unused"));
}

static void test_local_that_hides_a_definition(void) {
  g_autofree char *page =
      equations_of("state x = 1\nk = 2\nlow = x < 0\nflow\n if low\n  k = 3\n end\n x' = k\nend\n");
  assert_has_line(page, "k = {3 if low}");
  assert_has_line(page, "k = 2");
  assert_has_line(page, "low = (x < 0)");
}

static void test_order_that_matters(void) {
  g_autofree char *page = equations_of("state x = [1; 2]\n"
                                       "flow\n a = 1\n x(1)' = a\n a = a + 1\n x(2)' = a\nend\n"
                                       "jump when t > 1\n for k = 1:2\n  x(k)+ = k\n end\nend\n");
  assert_has_line(page, "f(x) : {a ← 1; ẋ_1 = a; a ← a + 1; ẋ_2 = a");
  assert_has_line(page, "g(x) : {for k = 1, …, 2; x_k+ = k");
}

static void test_hyeq_files(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "f.m",
                   "function out = f(x)\nglobal gamma\nx2 = x(2);\nout = [x2; -gamma];\nend\n");
  hy_scratch_write(scratch, "C.m", "function in = C(x)\nif x(1) >= 0\n in = 1;\nelse\n in = 0;\nend\nend\n");
  const char *run =
      hy_scratch_write(scratch, "run.m",
                       "global gamma\ngamma = 9.8;\nD = 2;\n"
                       "HyEQsolver(@f, @(x) -x / D, @C, @(x) x(1) < 0, [1; 0], [0 1], [0 1], 1);\n");
  g_autoptr(HyModel) model = hy_open_model(run, NULL, NULL, NULL);
  g_autofree char *page = page_text(model);
  assert_has_line(page, "f(x) = [x_2; −γ]");
  assert_has_line(page, "C = {x : x_1 ≥ 0}");
  assert_has_line(page, "g(x) = −x/D");
  assert_has_line(page, "𝒟 = {x : x_1 < 0}");
  g_assert_null(strstr(page, "where"));
}

static void test_huge_model_is_cut(void) {
  g_autoptr(GString) source = g_string_new("state x = 1\nflow\n x' = 0\n");
  for (int i = 0; i < 60; i++)
    g_string_append_printf(source, " if x > %d\n  if x < 99\n   x' = %d\n  end\n end\n", i, i);
  g_string_append(source, "end\n");
  g_autofree char *page = equations_of(source->str);
  assert_has_line(page, "The model is too long to be shown in full.");
}

/* Each # in `line_format` is the count so far. */
static gboolean is_cut(const char *head, const char *line_format, int count, const char *tail) {
  g_autoptr(GString) source = g_string_new("state x = 1\n");
  g_string_append(source, head);
  for (int i = 0; i < count; i++) {
    g_autoptr(GString) line = g_string_new(line_format);
    g_autofree char *number = g_strdup_printf("%d", i);
    g_string_replace(line, "#", number, 0);
    g_string_append(source, line->str);
  }
  g_autofree char *page = equations_of(g_string_append(source, tail)->str);
  return strstr(page, "too long to be shown in full") != NULL;
}

static void test_most_blocks_and_lines(void) {
  g_assert_false(is_cut("", "jump when x == #\n x+ = 0\nend\n", 40, ""));
  g_assert_true(is_cut("", "jump when x == #\n x+ = 0\nend\n", 41, ""));
  g_assert_false(is_cut("", "output y# = x\n", 40, ""));
  g_assert_true(is_cut("", "output y# = x\n", 41, ""));
  g_assert_false(is_cut("flow\n", "a# = 2 * x\n", 185, "end\n"));
  g_assert_true(is_cut("flow\n", "a# = 2 * x\n", 200, "end\n"));
}

static void test_bundled_models_are_whole(void) {
  g_autoptr(GPtrArray) bundled = hy_bundled_list();
  for (guint i = 0; i < bundled->len; i++) {
    g_autoptr(HyModel) model = hy_open_model(((HyBundledModel *)bundled->pdata[i])->name, NULL, NULL, NULL);
    g_autofree char *page = page_text(model);
    g_assert_null(strstr(page, "too long"));
    g_assert_null(strchr(page, '*'));
  }
}

static char *page_with(const char *source, const char *setting) {
  g_autoptr(HyModel) model = hy_model_compile_text("test.hyarc", source, NULL);
  g_autoptr(HySettings) settings = hy_settings_new(model->system);
  g_assert_true(hy_typed_assignment(model, settings, setting, NULL));
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  g_autoptr(GPtrArray) lines = hy_equations_of_page(model, inputs);
  return lines_text(lines);
}

static void test_choices_are_folded_in(void) {
  static const char source[] = "param guard = right in {naive, right}\nparam drag = false\nparam k = 1\n"
                               "state h = 1, state y = 0\nstate q = air in {air, ground}\n"
                               "is_naive = guard == naive\n"
                               "flow when q == air && k > 0\n  h' = y\n  y' = -9 - drag * k * y\nend\n"
                               "jump when h <= 0 && (y <= 0 || is_naive)\n"
                               "  if drag, y+ = 0; else, y+ = -y; end\nend\n"
                               "zeno when drag\n  q+ = ground\nend\n";
  g_autofree char *usual = page_with(source, "k=2"), *naive = page_with(source, "guard=naive");
  g_autofree char *dragged = page_with(source, "drag=true");
  assert_has_line(usual, "q ∈ {air, ground}");
  assert_has_line(usual, "C = {x : q = air and k > 0}");
  assert_has_line(usual, "D = {x : h ≤ 0 and y ≤ 0}");
  assert_has_line(usual, "[ḣ; ẏ; q̇] = f(x) = [y; −9; 0]");
  assert_has_line(usual, "[h+; y+; q+] = g(x) = [h; −y; q]");
  assert_has_line(usual, "guard = right");
  assert_has_line(usual, "drag = false");
  assert_has_line(usual, "q(0, 0) = air");
  g_assert_null(strstr(usual, "Zeno"));
  g_assert_null(strstr(usual, "naive"));
  assert_has_line(naive, "D = {x : h ≤ 0}");
  assert_has_line(dragged, "[ḣ; ẏ; q̇] = f(x) = [y; −9 − k y; 0]");
  assert_has_line(dragged, "[h+; y+; q+] = g(x) = [h; 0; q]");
  assert_has_line(dragged, "[h+; y+; q+] = [h; y; ground]");
}

static void test_stops_measures_and_noise(void) {
  g_autofree char *page = page_with(
      "param k = 1\nstate h = 1\noutput V = h^2\n"
      "flow\n  h' = -k + noise(0.1) + noise(k, 'uniform')\nend\njump when h <= 0\n  h+ = 1\nend\n"
      "output change = after(V) - V + after(2 * h)\nstop fell when abs(h) >= 3\n"
      "measure peak = max of abs(h)\nmeasure cost = integral of V + 1\nmeasure arrival = time of h <= 0\n",
      "k=2");
  assert_has_line(page, "ḣ = f(h) = −k + noise_0.1(t) + noise_(k, uniform)(t)");
  assert_has_line(page, "change = V+ − V + (2 h)+");
  assert_has_line(page, "Stop: fell\nif |h| ≥ 3");
  assert_has_line(page, "peak = max |h|\ncost = ∫ (V + 1) dt\narrival = min {t : h ≤ 0}");
  assert_has_line(page, "Parameters\nk = 2\nInitial state");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  hy_process_cap_self(30, 1000);
  g_test_add_func("/equations/notation", test_notation);
  g_test_add_func("/equations/grouping-keeps-the-meaning", test_grouping_keeps_the_meaning);
  g_test_add_func("/equations/latex", test_latex);
  g_test_add_func("/equations/picture-holds-the-page", test_picture_holds_the_page);
  g_test_add_func("/equations/pdflatex-takes-every-model", test_pdflatex_takes_every_model);
  g_test_add_func("/equations/ball", test_ball);
  g_test_add_func("/equations/dots-and-chains", test_dots_and_chains);
  g_test_add_func("/equations/blocks-and-cases", test_blocks_and_cases);
  g_test_add_func("/equations/local-that-hides-a-definition", test_local_that_hides_a_definition);
  g_test_add_func("/equations/order-that-matters", test_order_that_matters);
  g_test_add_func("/equations/hyeq-files", test_hyeq_files);
  g_test_add_func("/equations/huge-model-is-cut", test_huge_model_is_cut);
  g_test_add_func("/equations/most-blocks-and-lines", test_most_blocks_and_lines);
  g_test_add_func("/equations/bundled-models-are-whole", test_bundled_models_are_whole);
  g_test_add_func("/equations/choices-are-folded-in", test_choices_are_folded_in);
  g_test_add_func("/equations/stops-measures-and-noise", test_stops_measures_and_noise);
  return g_test_run();
}
