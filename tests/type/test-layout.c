/* Where things are put, against the rules of The TeXbook. Lengths are in ems, and a mu is 1/18 of one. */
#include <math.h>

#include "hy-jumble.h"
#include "hy-test.h"
#include "type/hy-font.h"
#include "type/hy-label.h"
#include "type/hy-type.h"

static HyTypesetter *typesetter;

/* So few are set that each stays good. */
static const HyBox *set(const char *formula) {
  return hy_typesetter_set(typesetter, (HyTypeRequest){formula, HY_FONT_EQUATIONS, .is_formula = TRUE});
}

static const HyGlyphRun *run_of(const HyBox *box, guint index) {
  g_assert_cmpuint(index, <, box->runs->len);
  return &g_array_index(box->runs, HyGlyphRun, index);
}

/* What the pieces take together, less what they take apart. */
static double mu_between(const char *const *pieces) {
  g_autofree char *whole = g_strjoinv(" ", (char **)pieces);
  double space = set(whole)->width;
  for (; *pieces; pieces++)
    space -= set(*pieces)->width;
  return 18 * space;
}

#define assert_mu(expected, ...)                                                                             \
  hy_assert_close(mu_between((const char *[]){__VA_ARGS__, NULL}), expected, 1e-9)

static void test_spaces(void) {
  assert_mu(4 + 4, "1", "+", "2");
  assert_mu(5 + 5, "1", "=", "2");
  assert_mu(3, "1", ",", "2");
  assert_mu(5 + 5, "1", "=", "-", "2");
  assert_mu(5 + 5, "1", ":", "=", "2");
  assert_mu(0, "(", "-", "1", "+", ")");
  assert_mu(3 + 3, "2", "\\sin", "2");
  assert_mu(0, "\\sin", "(", "2", ")");
  hy_assert_close(set("1\\quad{}")->width - set("1")->width, 1, 1e-9);
  hy_assert_close(set("1\\;\\!")->width - set("1")->width, 2.0 / 18, 1e-9);
  hy_assert_close(set("2^{1+1}")->width, set("2^{1{+}1}")->width, 1e-9);
}

static void test_scripts(void) {
  const HyBox *tower = set("2^{3^{4^5}}"), *pair = set("1_2^3");
  g_assert_cmpfloat(run_of(tower, 1)->size, <, 1);
  g_assert_cmpfloat(run_of(tower, 2)->size, <, run_of(tower, 1)->size);
  hy_assert_close(run_of(tower, 3)->size, run_of(tower, 2)->size, 1e-12);
  for (guint i = 1; i < 4; i++)
    g_assert_cmpfloat(run_of(tower, i)->y, <, run_of(tower, i - 1)->y);
  g_assert_cmpfloat_with_epsilon(run_of(pair, 1)->x, run_of(pair, 2)->x, 0.05);
  g_assert_cmpfloat(run_of(pair, 1)->y - set("2")->ascent * run_of(pair, 1)->size, >,
                    run_of(pair, 2)->y + 0.1);
  /* Neither a tall letter nor an accent moves them; a tall fence does. */
  g_assert_cmpfloat(run_of(set("\\dot h^2"), 1)->y, ==, run_of(set("x^2"), 1)->y);
  g_assert_cmpfloat(run_of(set("\\left(\\frac12\\right)^2"), 2)->y, <, run_of(set("x^2"), 1)->y - 0.3);
}

static void test_fractions(void) {
  const HyBox *box = set("\\frac{1}{234}");
  const HyGlyphRun *above = run_of(box, 0), *below = run_of(box, 1);
  hy_assert_close(above->x + above->width / 2, below->x + below->width / 2, 1e-9);
  g_assert_cmpfloat(above->y, <, -HY_BOX_AXIS);
  g_assert_cmpfloat(below->y - set("234")->ascent, >, -HY_BOX_AXIS);
  hy_assert_close(box->ascent, set("1")->ascent - above->y, 1e-9);
  const HyPathStep *corners = (const HyPathStep *)box->steps->data;
  hy_assert_close((corners[0].y[0] + corners[2].y[0]) / 2, -HY_BOX_AXIS, 1e-9);
  g_assert_cmpfloat(corners[0].x[0], <, below->x);
  g_assert_cmpfloat(above->size, ==, 1);
  g_assert_cmpfloat(run_of(hy_typesetter_set(typesetter, (HyTypeRequest){"\\frac12"}), 0)->size, <, 1);
}

static void test_signs_cover_what_they_hold(void) {
  const HyBox *body = set("\\frac{a+b}{c}");
  const char *around[] = {"\\left\\| \\frac{a+b}{c} \\right\\rangle", "\\sqrt{\\frac{a+b}{c}}"};
  for (guint i = 0; i < G_N_ELEMENTS(around); i++) {
    g_assert_cmpfloat(set(around[i])->ascent, >, body->ascent);
    g_assert_cmpfloat(set(around[i])->descent, >, body->descent);
  }
  const HyBox *column = set("\\begin{bmatrix} a \\\\ b^2 \\\\ c_1 \\end{bmatrix}");
  hy_assert_close(column->ascent - HY_BOX_AXIS, column->descent + HY_BOX_AXIS, 1e-12);
  hy_assert_close(column->ascent, set("\\begin{bmatrix} 0 \\\\ 0 \\\\ 0 \\end{bmatrix}")->ascent, 1e-12);
}

static void test_accents(void) {
  const HyBox *letter = set("x"), *dotted = set("\\dot x");
  const HyPathStep *dot = (const HyPathStep *)dotted->steps->data;
  g_assert_cmpfloat(dotted->width, ==, letter->width);
  g_assert_cmpfloat(-dot->y[0], >, letter->ascent);
  g_assert_cmpfloat(dot->x[0], >, letter->width / 2); /* it follows the slant */
  g_assert_cmpfloat(dot->x[0], <, letter->width);
  g_assert_cmpfloat(set("\\dot{\\hat x}")->ascent, >, dotted->ascent);
  g_assert_cmpfloat(set("ẋ")->ascent, ==, dotted->ascent);
}

static void test_fonts(void) {
  g_assert_true(hy_font_is_installed("DejaVu Sans Mono"));
  g_assert_true(hy_font_is_installed("dejavu serif"));
  g_assert_true(hy_font_is_installed("serif"));
  g_assert_false(hy_font_is_installed("No Such Family"));
  g_assert_false(hy_font_is_installed(""));
  const char *mono = "DejaVu Sans Mono";
  hy_assert_close(hy_typesetter_set(typesetter, (HyTypeRequest){"iii", mono})->width,
                  hy_typesetter_set(typesetter, (HyTypeRequest){"WWW", mono})->width, 1e-9);
  g_assert_cmpfloat(hy_typesetter_set(typesetter, (HyTypeRequest){"iii"})->width, <, 1);
}

static void test_anything_is_set(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  for (guint i = 0; i < 4000; i++) {
    g_autofree char *notation = hy_jumble(random, i % 100 == 0 ? 5000 : 1 + i % 20);
    const HyBox *box = hy_typesetter_set(typesetter, (HyTypeRequest){notation, .is_formula = i % 3 == 0});
    g_assert_true(isfinite(box->width + box->ascent + box->descent) && box->width >= 0);
    g_autoptr(HyLabel) label = hy_label_parse(notation);
    g_autofree char *problem = hy_label_check(notation);
    g_assert_true(g_utf8_validate(label->text->str, label->text->len, NULL));
    g_assert_true(problem == NULL || g_utf8_validate(problem, -1, NULL));
    for (guint k = 0; k < label->pieces->len; k++) {
      const char *piece = g_array_index(label->pieces, HyLabelPiece, k).notation;
      g_assert_true(piece == NULL ||
                    (strlen(piece) <= 3 * HY_LABEL_MAX_BYTES && g_utf8_validate(piece, -1, NULL)));
    }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  typesetter = hy_typesetter_new();
  g_test_add_func("/layout/spaces", test_spaces);
  g_test_add_func("/layout/scripts", test_scripts);
  g_test_add_func("/layout/fractions", test_fractions);
  g_test_add_func("/layout/signs-cover-what-they-hold", test_signs_cover_what_they_hold);
  g_test_add_func("/layout/accents", test_accents);
  g_test_add_func("/layout/fonts", test_fonts);
  g_test_add_func("/layout/anything-is-set", test_anything_is_set);
  int status = g_test_run();
  hy_typesetter_free(typesetter);
  return status;
}
