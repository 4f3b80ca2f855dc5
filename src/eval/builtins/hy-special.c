/* Functions of each element that are built from the graph's operations, or computed by a routine. */
#include "eval/builtins/hy-arguments.h"
#include "eval/builtins/hy-linear-algebra.h"

#include <float.h>
#include <gsl/gsl_combination.h>

static HyScalar times(HyEvaluator *ev, double factor, HyScalar a) {
  return hy_multiply(ev, hy_number(factor), a);
}

static HyScalar reciprocal_of(HyEvaluator *ev, HyScalar a, int op) {
  return hy_divide(ev, hy_number(1), hy_unary(ev, op, a));
}

static HyScalar of_reciprocal(HyEvaluator *ev, HyScalar a, int op) {
  return hy_unary(ev, op, hy_divide(ev, hy_number(1), a));
}

static HyScalar to_radians(HyEvaluator *ev, HyScalar a, int variant) {
  return times(ev, G_PI / 180, a);
}

static HyScalar to_degrees(HyEvaluator *ev, HyScalar a, int variant) {
  return times(ev, 180 / G_PI, a);
}

static HyScalar in_degrees(HyEvaluator *ev, HyScalar a, int op) {
  return to_degrees(ev, hy_unary(ev, op, a), 0);
}

/* Into [0, turn], where a positive number of whole turns gives `turn` and not 0. */
static HyScalar wrap_from_zero(HyEvaluator *ev, HyScalar a, int is_degrees) {
  HyScalar turn = hy_number(is_degrees ? 360 : 2 * G_PI);
  HyScalar from_above = hy_subtract(ev, turn, hy_binary(ev, HY_OP_MOD, hy_unary(ev, HY_OP_NEG, a), turn));
  return hy_select(ev, hy_binary(ev, HY_OP_GT, a, hy_number(0)), from_above,
                   hy_binary(ev, HY_OP_MOD, a, turn));
}

/* Takes off whole turns, so that an angle within half a turn stays exactly as it is. */
static HyScalar wrap_around_zero(HyEvaluator *ev, HyScalar a, int is_degrees) {
  double turn = is_degrees ? 360 : 2 * G_PI;
  HyScalar size = hy_divide(ev, hy_unary(ev, HY_OP_ABS, a), hy_number(turn));
  HyScalar turns = hy_unary(ev, HY_OP_CEIL, hy_subtract(ev, size, hy_number(0.5)));
  return hy_subtract(ev, a, times(ev, turn, hy_multiply(ev, hy_unary(ev, HY_OP_SIGN, a), turns)));
}

static HyScalar heaviside(HyEvaluator *ev, HyScalar a, int variant) {
  return times(ev, 0.5, hy_add(ev, hy_unary(ev, HY_OP_SIGN, a), hy_number(1)));
}

static HyScalar sinc(HyEvaluator *ev, HyScalar a, int variant) {
  HyScalar angle = times(ev, G_PI, a);
  return hy_select(ev, hy_truth(ev, a), hy_divide(ev, hy_unary(ev, HY_OP_SIN, angle), angle), hy_number(1));
}

static HyScalar power_of_two(HyEvaluator *ev, HyScalar a, int variant) {
  return hy_binary(ev, HY_OP_POW, hy_number(2), a);
}

static HyScalar signed_root(HyEvaluator *ev, HyScalar a, HyScalar degree) {
  HyScalar root = hy_binary(ev, HY_OP_POW, hy_unary(ev, HY_OP_ABS, a), hy_divide(ev, hy_number(1), degree));
  return hy_multiply(ev, hy_unary(ev, HY_OP_SIGN, a), root);
}

static HyScalar special(HyEvaluator *ev, HyScalar a, int which) {
  /* During a flow a formula, which has derivatives and bounds, is worth more than the last digits. */
  if (which == HY_SPECIAL_CUBE_ROOT && hy_moves(ev, a))
    return signed_root(ev, a, hy_number(3));
  HyScalar result;
  hy_run_routine(ev, hy_routine_special, (const guint[4]){which}, &a, 1, &result, 1);
  return result;
}

static HyScalar factorial(HyEvaluator *ev, HyScalar a, int variant) {
  return special(ev, hy_add(ev, a, hy_number(1)), HY_SPECIAL_GAMMA);
}

/* Exact at right angles, unless the angle moves. */
static HyScalar of_degrees(HyEvaluator *ev, HyScalar a, int op) {
  if (hy_moves(ev, a))
    return hy_unary(ev, op, to_radians(ev, a, 0));
  HyScalar sine = special(ev, a, HY_SPECIAL_SINE_OF_DEGREES),
           cosine = special(ev, a, HY_SPECIAL_COSINE_OF_DEGREES);
  return op == HY_OP_SIN ? sine : op == HY_OP_COS ? cosine : hy_divide(ev, sine, cosine);
}

static HyScalar is_nan(HyEvaluator *ev, HyScalar a, int variant) {
  return hy_is_nan(ev, a);
}

static HyScalar against_largest(HyEvaluator *ev, HyScalar a, int op) {
  return hy_binary(ev, op, hy_unary(ev, HY_OP_ABS, a), hy_number(DBL_MAX));
}

static HyScalar nth_root(HyEvaluator *ev, HyScalar a, HyScalar degree, int variant) {
  if (!hy_moves(ev, a) && !hy_moves(ev, degree)) {
    HyScalar root;
    hy_run_routine(ev, hy_routine_root, (const guint[4]){0}, (HyScalar[]){a, degree}, 2, &root, 1);
    return root;
  }
  HyScalar is_odd = hy_binary(ev, HY_OP_EQ, hy_binary(ev, HY_OP_MOD, degree, hy_number(2)), hy_number(1));
  return hy_select(ev, is_odd, signed_root(ev, a, degree),
                   hy_binary(ev, HY_OP_POW, a, hy_divide(ev, hy_number(1), degree)));
}

static HyScalar angle_in_degrees(HyEvaluator *ev, HyScalar y, HyScalar x, int variant) {
  return to_degrees(ev, hy_binary(ev, HY_OP_ATAN2, y, x), 0);
}

static HyScalar phase(HyEvaluator *ev, HyScalar angle) {
  HyScalar turn = hy_number(2 * G_PI);
  return hy_divide(ev, hy_binary(ev, HY_OP_MOD, angle, turn), turn);
}

static HyScalar square_wave(HyEvaluator *ev, HyScalar angle, HyScalar percent, int variant) {
  HyScalar is_high = hy_binary(ev, HY_OP_LT, phase(ev, angle), hy_divide(ev, percent, hy_number(100)));
  return hy_select(ev, is_high, hy_number(1), hy_number(-1));
}

static HyScalar sawtooth(HyEvaluator *ev, HyScalar angle, HyScalar peak, int variant) {
  HyScalar one = hy_number(1), share = phase(ev, angle);
  HyScalar height = hy_divide(ev, share, peak);
  if (peak.number != 1)
    height = hy_binary(ev, HY_OP_MIN, height,
                       hy_divide(ev, hy_subtract(ev, one, share), hy_subtract(ev, one, peak)));
  return hy_subtract(ev, times(ev, 2, height), one);
}

static gboolean give_map(HyCall *call, HyUnaryFunction function, HyType type) {
  return hy_give(call,
                 hy_with_type(hy_map(call->ev, call->arguments[0], function, call->builtin->variant), type));
}

/* The variant is the second argument's default. */
static gboolean give_zip(HyCall *call, HyBinaryFunction function) {
  g_autoptr(HyValue) usual = hy_value_new_number(call->ev, call->builtin->variant);
  const HyValue *second = call->n_arguments > 1 ? call->arguments[1] : usual;
  return hy_give(call, hy_zip(call->ev, call->builtin->name, call->arguments[0], second, function, 0));
}

#define DEFINE_MAP(function, type)                                                                           \
  static gboolean run_##function(HyCall *call) {                                                             \
    return give_map(call, function, type);                                                                   \
  }
#define DEFINE_ZIP(function)                                                                                 \
  static gboolean run_##function(HyCall *call) {                                                             \
    return give_zip(call, function);                                                                         \
  }

DEFINE_MAP(reciprocal_of, HY_TYPE_DOUBLE)
DEFINE_MAP(to_radians, HY_TYPE_DOUBLE)
DEFINE_MAP(to_degrees, HY_TYPE_DOUBLE)
DEFINE_MAP(of_degrees, HY_TYPE_DOUBLE)
DEFINE_MAP(wrap_from_zero, HY_TYPE_DOUBLE)
DEFINE_MAP(wrap_around_zero, HY_TYPE_DOUBLE)
DEFINE_MAP(heaviside, HY_TYPE_DOUBLE)
DEFINE_MAP(sinc, HY_TYPE_DOUBLE)
DEFINE_MAP(power_of_two, HY_TYPE_DOUBLE)
DEFINE_MAP(special, HY_TYPE_DOUBLE)
DEFINE_MAP(factorial, HY_TYPE_DOUBLE)
DEFINE_MAP(is_nan, HY_TYPE_LOGICAL)
DEFINE_MAP(against_largest, HY_TYPE_LOGICAL)
DEFINE_ZIP(nth_root)
DEFINE_ZIP(angle_in_degrees)
DEFINE_ZIP(square_wave)
DEFINE_ZIP(sawtooth)

static gboolean give_real_map(HyCall *call, HyUnaryFunction function) {
  const HyValue *a = call->arguments[0];
  HyValue *result = hy_map(call->ev, a, function, call->builtin->variant);
  return hy_give(call, hy_keep_real(call->ev, call->builtin->name, result, a));
}

static gboolean run_of_reciprocal(HyCall *call) {
  return give_real_map(call, of_reciprocal);
}

static gboolean run_in_degrees(HyCall *call) {
  return give_real_map(call, in_degrees);
}

static gboolean run_eps(HyCall *call) {
  if (call->n_arguments == 0 || hy_is_word(call, 0, "double"))
    return hy_give_scalar(call, hy_number(DBL_EPSILON));
  return hy_value_is_text(call->arguments[0]) ? hy_refuse_form(call) : run_special(call);
}

/* A row for each way to choose k elements of the vector, in the order of their places. */
static HyValue *combinations(HyEvaluator *ev, const HyValue *vector, gsize k, double count) {
  HyValue *rows = hy_value_new_matrix(ev, (gsize)MIN(count, HY_MAX_ELEMENTS + 1.0), k);
  if (!rows || hy_value_count(rows) == 0)
    return rows;
  gsl_combination *places = gsl_combination_calloc(hy_value_count(vector), k);
  for (gsize row = 0; row < rows->rows; row++, gsl_combination_next(places))
    for (gsize i = 0; i < k; i++)
      HY_AT(rows, row, i) = vector->elements[gsl_combination_get(places, i)];
  gsl_combination_free(places);
  return rows;
}

static gboolean run_nchoosek(HyCall *call) {
  HyEvaluator *ev = call->ev;
  gssize k = 0;
  const HyValue *a = call->arguments[0];
  if (!hy_whole_argument(call, 1, _("a count"), &k) || !hy_eval_spend(ev, 3.0 * ABS(k)))
    return FALSE;
  HyScalar n = hy_value_is_scalar(a) ? a->elements[0] : hy_number(hy_value_count(a)),
           ways = hy_number(k >= 0);
  /* The shorter product does not pass through the huge coefficients in the middle. */
  gssize factors = n.number == floor(n.number) && k <= n.number ? (gssize)MIN(k, n.number - k) : k;
  for (gssize i = 0; i < factors; i++)
    ways = hy_divide(ev, hy_multiply(ev, ways, hy_subtract(ev, n, hy_number(i))), hy_number(i + 1));
  if (hy_value_is_scalar(a))
    return hy_give_scalar(call, ways);
  return hy_give(call, combinations(ev, a, MAX(k, 0), isnan(ways.number) ? INFINITY : round(ways.number)));
}

static HyScalar normal_law(HyEvaluator *ev, HyScalar distance, HyScalar sigma, int is_cumulative) {
  HyScalar z = times(ev, 1 / G_SQRT2, hy_divide(ev, distance, sigma)), minus_z = hy_unary(ev, HY_OP_NEG, z);
  if (is_cumulative)
    return times(ev, 0.5, hy_unary(ev, HY_OP_ERFC, minus_z));
  return hy_divide(ev, hy_unary(ev, HY_OP_EXP, hy_multiply(ev, minus_z, z)),
                   times(ev, sqrt(2 * G_PI), sigma));
}

static gboolean run_normal_law(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyValue *x = call->arguments[0];
  g_autoptr(HyValue) distance = call->n_arguments > 1 ? hy_minus(ev, x, call->arguments[1]) : hy_value_ref(x);
  g_autoptr(HyValue) sigma =
      call->n_arguments > 2 ? hy_value_ref(call->arguments[2]) : hy_value_new_number(ev, 1);
  return hy_give(call, hy_zip(ev, call->builtin->name, distance, sigma, normal_law, call->builtin->variant));
}

#define MAP(name, function, variant, help)                                                                   \
  { name, run_##function, 1, 1, 1, HY_TAKES_PAGES, variant, "x", help }

const HyBuiltin hy_special_builtins[] = {
    MAP("sec", reciprocal_of, HY_OP_COS, "1 / cos(x)"),
    MAP("csc", reciprocal_of, HY_OP_SIN, "1 / sin(x)"),
    MAP("cot", reciprocal_of, HY_OP_TAN, "1 / tan(x)"),
    MAP("sech", reciprocal_of, HY_OP_COSH, "1 / cosh(x)"),
    MAP("csch", reciprocal_of, HY_OP_SINH, "1 / sinh(x)"),
    MAP("coth", reciprocal_of, HY_OP_TANH, "1 / tanh(x)"),
    MAP("asec", of_reciprocal, HY_OP_ACOS, "acos(1 / x)"),
    MAP("acsc", of_reciprocal, HY_OP_ASIN, "asin(1 / x)"),
    MAP("acot", of_reciprocal, HY_OP_ATAN, "atan(1 / x)"),
    MAP("deg2rad", to_radians, 0, N_("Degrees to radians")),
    MAP("rad2deg", to_degrees, 0, N_("Radians to degrees")),
    MAP("sind", of_degrees, HY_OP_SIN, "sin(deg2rad(x))"),
    MAP("cosd", of_degrees, HY_OP_COS, "cos(deg2rad(x))"),
    MAP("tand", of_degrees, HY_OP_TAN, "tan(deg2rad(x))"),
    MAP("asind", in_degrees, HY_OP_ASIN, "rad2deg(asin(x))"),
    MAP("acosd", in_degrees, HY_OP_ACOS, "rad2deg(acos(x))"),
    MAP("atand", in_degrees, HY_OP_ATAN, "rad2deg(atan(x))"),
    {"atan2d", run_angle_in_degrees, 2, 2, 1, HY_TAKES_PAGES, 0, "y, x", "rad2deg(atan2(y, x))"},
    MAP("wrapToPi", wrap_around_zero, FALSE, N_("The same angle, within half a turn of zero")),
    MAP("wrapTo180", wrap_around_zero, TRUE, N_("The same angle, within half a turn of zero")),
    MAP("wrapTo2Pi", wrap_from_zero, FALSE, N_("The same angle, between zero and one turn")),
    MAP("wrapTo360", wrap_from_zero, TRUE, N_("The same angle, between zero and one turn")),
    MAP("heaviside", heaviside, 0, "(sign(x) + 1) / 2"),
    MAP("sinc", sinc, 0, "sin(pi * x) / (pi * x)"),
    {"square", run_square_wave, 1, 2, 1, HY_TAKES_PAGES, 50, "t, percent", N_("Square wave of period 2π")},
    {"sawtooth", run_sawtooth, 1, 2, 1, HY_TAKES_PAGES, 1, "t, peak", N_("Sawtooth wave of period 2π")},
    MAP("pow2", power_of_two, 0, "2 .^ x"),
    MAP("cbrt", special, HY_SPECIAL_CUBE_ROOT, "nthroot(x, 3)"),
    {"nthroot", run_nth_root, 2, 2, 1, HY_TAKES_PAGES, 0, "x, n", N_("Real n-th root")},
    MAP("erfinv", special, HY_SPECIAL_INVERSE_ERF, N_("Inverse error function")),
    MAP("gamma", special, HY_SPECIAL_GAMMA, N_("Gamma function")),
    MAP("gammaln", special, HY_SPECIAL_LOG_GAMMA, "log(gamma(x))"),
    MAP("factorial", factorial, 0, "prod(1:x)"),
    {"nchoosek", run_nchoosek, 2, 2, 1, 0, 0, "n, k",
     N_("Binomial coefficient, or all the choices from a vector")},
    {"normpdf", run_normal_law, 1, 3, 1, 0, FALSE, "x, mu, sigma", N_("Normal probability density")},
    {"normcdf", run_normal_law, 1, 3, 1, 0, TRUE, "x, mu, sigma", N_("Normal distribution function")},
    {"eps", run_eps, 0, 1, 1, HY_TAKES_PAGES, HY_SPECIAL_SPACING, "x",
     N_("Gap from x, or 1, to the next number")},
    MAP("isnan", is_nan, 0, N_("True where it is NaN")),
    MAP("isinf", against_largest, HY_OP_GT, N_("True where it is infinite")),
    MAP("isfinite", against_largest, HY_OP_LE, N_("True where it is neither infinite nor NaN")),
    {NULL},
};
