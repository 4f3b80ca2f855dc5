/* Polynomials, as rows of coefficients from the highest power down. */
#include "eval/builtins/hy-arguments.h"
#include "eval/builtins/hy-linear-algebra.h"

/* a b + c */
static HyScalar multiply_add(HyEvaluator *ev, HyScalar a, HyScalar b, HyScalar c) {
  HyComplexScalar product = {hy_multiply(ev, a, b), hy_number(0)}, x = hy_parts(ev, a), y = hy_parts(ev, b),
                  z = hy_parts(ev, c);
  if (!hy_is_zero(x.imaginary) || !hy_is_zero(y.imaginary))
    product = hy_apply_to_parts(ev, HY_OP_MUL, x, y);
  return hy_from_parts(
      ev, (HyComplexScalar){hy_add(ev, product.real, z.real), hy_add(ev, product.imaginary, z.imaginary)});
}

static gboolean run_polyval(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyValue *p = call->arguments[0], *x = call->arguments[1];
  if (!hy_eval_spend(ev, 2.0 * hy_value_count(p) * hy_value_count(x)))
    return FALSE;
  HyValue *result = hy_value_new_matrix(ev, x->rows, x->columns);
  for (gsize i = 0; result && i < hy_value_count(x); i++)
    for (gsize k = 0; k < hy_value_count(p); k++)
      result->elements[i] =
          k == 0 ? p->elements[0] : multiply_add(ev, result->elements[i], x->elements[i], p->elements[k]);
  return hy_give(call, result);
}

static gboolean run_polyder(HyCall *call) {
  const HyValue *p = call->arguments[0];
  gsize degree = MAX(hy_value_count(p), 1) - 1;
  HyValue *result = hy_value_new_matrix(call->ev, 1, MAX(degree, 1));
  for (gsize i = 0; result && i < degree; i++)
    result->elements[i] = hy_multiply(call->ev, hy_number(degree - i), p->elements[i]);
  return hy_give(call, result);
}

static gboolean run_conv(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyValue *a = call->arguments[0], *b = call->arguments[1];
  gsize m = hy_value_count(a), n = hy_value_count(b), count = MAX(m + n, 1) - 1;
  gboolean is_row = (m > n ? a : b)->rows == 1;
  HyValue *result =
      hy_eval_spend(ev, 2.0 * m * n) ? hy_value_new_matrix(ev, is_row ? 1 : count, is_row ? count : 1) : NULL;
  for (gsize i = 0; result && i < m; i++)
    for (gsize k = 0; k < n; k++)
      result->elements[i + k] = multiply_add(ev, a->elements[i], b->elements[k], result->elements[i + k]);
  return hy_give(call, result);
}

static gboolean run_poly(HyCall *call) {
  const HyValue *a = call->arguments[0];
  if (hy_is_vector(a))
    return hy_give(call, hy_polynomial_with_roots(call->ev, a));
  g_autoptr(HyValue) roots = hy_require_square(call, 0) ? hy_eigenvalues(call->ev, a, NULL) : NULL;
  g_autoptr(HyValue) p = hy_polynomial_with_roots(call->ev, roots);
  return hy_give(call, hy_real_part(call->ev, p));
}

static gboolean run_roots(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyScalar *p = call->arguments[0]->elements;
  gsize count = hy_value_count(call->arguments[0]);
  /* A leading zero lowers the degree, so it cannot stay a parameter. */
  for (double leading = 0; count > 0 && hy_eval_peek(ev, *p, &leading) && leading == 0; count--)
    if (!hy_eval_number(ev, *p++, _("a size"), &leading))
      return FALSE;
  gsize n_zeros = 0;
  for (; count > 1 && hy_is_zero(p[count - 1]); count--)
    n_zeros++;
  gsize degree = MAX(count, 1) - 1;
  g_autoptr(HyValue) companion = hy_value_new_matrix(ev, degree, degree);
  for (gsize i = 0; companion && i < degree; i++) {
    HY_AT(companion, 0, i) = hy_unary(ev, HY_OP_NEG, hy_divide(ev, p[i + 1], p[0]));
    if (i > 0)
      HY_AT(companion, i, i - 1) = hy_number(1);
  }
  g_autoptr(HyValue) others = hy_eigenvalues(ev, companion, NULL);
  HyValue *roots = others ? hy_value_new_matrix(ev, n_zeros + degree, 1) : NULL;
  if (roots)
    hy_paste(roots, n_zeros, 0, others);
  return hy_give(call, roots);
}

static gboolean run_polyfit(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyValue *x = call->arguments[0];
  gssize degree = 0;
  if (!hy_whole_argument(call, 2, _("a size"), &degree))
    return FALSE;
  g_autoptr(HyValue) powers = hy_value_new_matrix(ev, hy_value_count(x), MAX(degree, 0) + 1);
  for (gsize i = 0; powers && i < hy_value_count(powers); i++) {
    gsize exponent = powers->columns - 1 - i / powers->rows;
    powers->elements[i] = hy_binary(ev, HY_OP_POW, x->elements[i % powers->rows], hy_number(exponent));
  }
  g_autoptr(HyValue) y = hy_as_column(ev, call->arguments[1]);
  g_autoptr(HyValue) coefficients = hy_left_divide(ev, powers, y);
  return hy_give(call, hy_transpose(ev, coefficients));
}

const HyBuiltin hy_polynomial_builtins[] = {
    {"polyval", run_polyval, 2, 2, 1, 0, 0, "p, x", N_("Value of a polynomial")},
    {"polyder", run_polyder, 1, 1, 1, 0, 0, "p", N_("Derivative of a polynomial")},
    {"polyfit", run_polyfit, 3, 3, 1, 0, 0, "x, y, degree", N_("The polynomial that fits best")},
    {"conv", run_conv, 2, 2, 1, 0, 0, "p, q", N_("Product of two polynomials")},
    {"poly", run_poly, 1, 1, 1, 0, 0, "roots", N_("The polynomial with these roots or eigenvalues")},
    {"roots", run_roots, 1, 1, 1, 0, 0, "p", N_("Roots of a polynomial")},
    {NULL},
};
