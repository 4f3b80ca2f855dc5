/* Labels as LaTeX, with pdflatex as the judge. */
#include "hy-jumble.h"
#include "hy-test-process.h"
#include "hy-test.h"
#include "type/hy-commands-private.h"
#include "type/hy-label.h"

static void test_spelling(void) {
  const char *cases[][2] = {
      {"Height (m)", "Height (m)"},
      {"\\dot{x}", "$\\dot{x}$"},
      {"$\\|x\\|^2 \\le \\frac12$", "$\\|x\\|^{2} \\le \\frac{1}{2}$"},
      {"v_ref in m/s^2", "v$_{\\text{ref}}$ in m/s$^{2}$"},
      {"$x \\in \\mathbb R$", "$x \\in \\mathbb{R}$"},
      {"50% & #1 my_file~", "50\\% \\& \\#1 my\\_file\\textasciitilde{}"},
      {"\\input{a}", "\\textbackslash{}input\\{a\\}"},
      {"$\\mathscr{H}\\coloneqq\\bm{x}_{\\rm in}$", "$\\mathcal{H} : = \\boldsymbol{x}_{\\mathrm{in}}$"},
      {"λ ≤ ü₂", "$\\lambda$ $\\le$ \\\"{u}${}_{2}$"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *latex = hy_label_to_latex(cases[i][0]);
    g_assert_cmpstr(latex, ==, cases[i][1]);
  }
}

static void add_label(GString *body, const char *notation) {
  g_autofree char *latex = hy_label_to_latex(notation);
  g_string_append_printf(body, "\\mbox{%s}\\par\n", latex);
}

static HyFinished *run_in(HyScratch *scratch, const char *const *argv) {
  HyFinished *run =
      hy_process_finish(hy_process_start(&(HyLaunch){hy_scratch_path(scratch, ""), .cpu_seconds = 20}, argv));
  if (run->status != 0)
    g_error("%s", run->out + MAX((gssize)strlen(run->out) - 1500, 0));
  return run;
}

static void compile(HyScratch *scratch, const GString *body) {
  g_autofree char *document =
      g_strconcat("\\documentclass{article}\\usepackage{amsmath,amssymb}\\begin{document}\n", body->str,
                  "\\end{document}\n", NULL);
  hy_scratch_write(scratch, "main.tex", document);
  hy_finished_free(run_in(scratch, (const char *[]){"pdflatex", "-halt-on-error", "-interaction=nonstopmode",
                                                    "-no-shell-escape", "main.tex", NULL}));
}

static void test_text_stays_text(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(GString) body = g_string_new(NULL);
  hy_scratch_write(scratch, "other.tex", "INCLUDED");
  add_label(body, "50% a&b #1 <c> \\input{other} $\\input{other}$ ^^5cinput other end");
  compile(scratch, body);
  g_autoptr(HyFinished) run = run_in(scratch, (const char *[]){"pdftotext", "main.pdf", "-", NULL});
  hy_assert_matches(run->out, "50% a&b #1 <c> \\\\input\\{other\\}.*other end");
  g_assert_null(strstr(run->out, "INCLUDED"));
}

static void test_every_character_compiles(void) {
  static const gunichar ranges[][2] = {{1, 0x180},        {0x300, 0x400},   {0x2000, 0x2320},
                                       {0x27e0, 0x2800},  {0x2a70, 0x2ab8}, {0x1d49c, 0x1d4b6},
                                       {0x1d538, 0x1d552}};
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(GString) body = g_string_new(NULL);
  for (guint i = 0; i < G_N_ELEMENTS(ranges); i++) {
    for (gunichar character = ranges[i][0]; character < ranges[i][1]; character++) {
      char text[7] = {0};
      g_unichar_to_utf8(character, text);
      const HyCommand *symbol = hy_command_for_character(HY_COMMAND_SYMBOL, character);
      g_autofree char *notation =
          g_strdup_printf("a%s $a%s^2 \\%s$", text, text, symbol ? symbol->name : ",");
      add_label(body, notation);
    }
  }
  compile(scratch, body);
  g_assert_null(strstr(hy_scratch_read(scratch, "main.log"), "Missing character"));
}

static void test_anything_compiles(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(GString) body = g_string_new(NULL);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint i = 0; i < (g_test_slow() ? 40000 : 3000); i++) {
    g_autofree char *notation = hy_jumble(random, 1 + i % 20);
    add_label(body, notation);
  }
  add_label(body, "$a +^2 ' \\begin{cases} \\sqrt[\\begin{matrix} a & b \\end{matrix}]{x} \\end{cases}$");
  static const char *const openings[] = {"\\hat{",
                                         "\\hat{x",
                                         "x^{",
                                         "\\frac{1}{",
                                         "\\sqrt[",
                                         "\\sqrt[3]{",
                                         "\\sqrt[3]{\\vphantom{",
                                         "\\left(",
                                         "\\text{a$",
                                         "\\begin{cases}",
                                         "\\begin{bmatrix}",
                                         "\\vphantom{",
                                         "\\boldsymbol{a",
                                         "\\overline{",
                                         "\\operatorname{"};
  for (guint i = 0; i < G_N_ELEMENTS(openings); i++) {
    g_autoptr(GString) nested = g_string_new("$");
    for (guint depth = 0; depth < 60; depth++)
      g_string_append(nested, openings[i]);
    add_label(body, g_string_append(nested, "x$")->str);
  }
  compile(scratch, body);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/latex/spelling", test_spelling);
  g_test_add_func("/latex/text-stays-text", test_text_stays_text);
  g_test_add_func("/latex/every-character-compiles", test_every_character_compiles);
  g_test_add_func("/latex/anything-compiles", test_anything_compiles);
  return g_test_run();
}
