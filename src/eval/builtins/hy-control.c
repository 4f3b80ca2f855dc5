/* Control design for linear systems. A state-space model is a struct of its matrices. */
#include "eval/builtins/hy-arguments.h"
#include "eval/builtins/hy-linear-algebra.h"

enum {
  DISCRETE = 1,
  GAIN_FIRST = 2,
  GAIN_SECOND = 4
};

static gboolean has_size(const HyValue *a, gsize rows, gsize columns) {
  return a->rows == rows && a->columns == columns;
}

/* The square A, and a B with as many rows. */
static gboolean check_plant(HyCall *call, const HyValue *a, const HyValue *b) {
  return (a->rows == a->columns && a->rows == b->rows && hy_value_count(b) > 0) ||
         hy_refuse_sizes(call->ev, call->builtin->name, a, b);
}

/* Takes a routine's result, which is NaN where there is none. Fails at once, or for those parameters. */
G_GNUC_PRINTF(3, 4)
static HyValue *require_result(HyEvaluator *ev, HyValue *result, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  if (!result || hy_value_count(result) == 0 || hy_is_nan(ev, result->elements[0]).number != 1)
    return hy_guard_result(ev, result, message);
  hy_value_unref(result);
  hy_eval_fail(ev, "%s", message);
  return NULL;
}

/* a'b c */
static HyValue *sandwich(HyEvaluator *ev, const HyValue *a, const HyValue *b, const HyValue *c) {
  g_autoptr(HyValue) transposed = hy_transpose(ev, a);
  g_autoptr(HyValue) left = hy_product(ev, transposed, b);
  return hy_product(ev, left, c);
}

/* a - b c */
static HyValue *less_product(HyEvaluator *ev, const HyValue *a, const HyValue *b, const HyValue *c) {
  g_autoptr(HyValue) product = hy_product(ev, b, c);
  return hy_minus(ev, a, product);
}

/* Borrowed. */
static const HyValue *model_matrix(HyCall *call, const char *name) {
  const HyValue *model = call->arguments[0];
  const HyValue *field =
      model->kind == HY_VALUE_STRUCT && hy_value_count(model) == 1 ? hy_value_field(model, 0, name) : NULL;
  const HyValue *matrix = field ? hy_eval_resolve(call->ev, field) : NULL;
  if (matrix && matrix->kind == HY_VALUE_MATRIX && matrix->pages == 1)
    return matrix;
  if (matrix || !field)
    hy_refuse_argument(call, 0, _("a model made by ss"));
  return NULL;
}

/* The arguments as matrices, with a model in the first place standing for its A and B. */
static gboolean read_matrices(HyCall *call, const HyValue **matrices, guint least, guint most) {
  guint count = 0, first = 0;
  if (call->arguments[0]->kind != HY_VALUE_MATRIX) {
    matrices[count++] = model_matrix(call, "A");
    matrices[count++] = matrices[0] ? model_matrix(call, "B") : NULL;
    if (!matrices[1])
      return FALSE;
    first = 1;
  }
  for (guint i = first; i < call->n_arguments; i++) {
    if (count == most || !hy_value_is_numeric(call->arguments[i]))
      return hy_refuse_form(call);
    matrices[count++] = call->arguments[i];
  }
  return count >= least ? check_plant(call, matrices[0], matrices[1]) : hy_refuse_form(call);
}

/* An n×n weight, from a matrix, from one number, or from nothing. */
static HyValue *weight(HyCall *call, const HyValue *given, gsize n) {
  g_autoptr(HyValue) identity = hy_identity(call->ev, n, n);
  if (!identity || !given || hy_value_count(given) == 0)
    return g_steal_pointer(&identity);
  if (hy_value_is_scalar(given))
    return hy_apply_operator(call->ev, HY_OPERATOR_MTIMES, given, identity);
  if (has_size(given, n, n))
    return hy_value_ref(given);
  hy_refuse_sizes(call->ev, call->builtin->name, given, identity);
  return NULL;
}

typedef struct {
  const HyValue *a, *b, *q, *r, *cross_transposed;
  gboolean is_discrete;
} Regulator;

static HyValue *solve_riccati(HyEvaluator *ev, const Regulator *problem) {
  g_autoptr(HyValue) cross = hy_transpose(ev, problem->cross_transposed);
  gboolean has_cross = problem->cross_transposed != NULL;
  g_autoptr(HyValue) shift = hy_left_divide(ev, problem->r, problem->cross_transposed);
  g_autoptr(HyValue) a =
      has_cross ? less_product(ev, problem->a, problem->b, shift) : hy_value_ref(problem->a);
  g_autoptr(HyValue) q = has_cross ? less_product(ev, problem->q, cross, shift) : hy_value_ref(problem->q);
  if (!a || !q)
    return NULL;
  HyMatrixRoutine routine = {hy_routine_riccati,
                             {a->rows, problem->b->columns, problem->is_discrete},
                             {a, problem->b, q, problem->r},
                             200.0 + 4.0 * a->rows};
  return hy_call_routine(ev, &routine, a->rows, a->rows);
}

static HyValue *optimal_gain(HyEvaluator *ev, const Regulator *problem, const HyValue *x) {
  g_autoptr(HyValue) identity = hy_identity(ev, x->rows, x->rows);
  g_autoptr(HyValue) pull = sandwich(ev, problem->b, x, problem->is_discrete ? problem->a : identity);
  g_autoptr(HyValue) right =
      !problem->cross_transposed ? g_steal_pointer(&pull) : hy_plus(ev, pull, problem->cross_transposed);
  if (!problem->is_discrete)
    return hy_left_divide(ev, problem->r, right);
  g_autoptr(HyValue) bxb = sandwich(ev, problem->b, x, problem->b);
  g_autoptr(HyValue) left = hy_plus(ev, problem->r, bxb);
  return hy_left_divide(ev, left, right);
}

static gboolean is_discrete_design(HyCall *call, gboolean *is_discrete) {
  *is_discrete = call->builtin->variant & DISCRETE;
  if (call->arguments[0]->kind == HY_VALUE_MATRIX)
    return TRUE;
  const HyValue *period = model_matrix(call, "Ts");
  if (!period)
    return FALSE;
  /* A period of 0 means continuous time, so one that is written so cannot stay a parameter. */
  HyScalar step = hy_value_is_scalar(period) ? period->elements[0] : hy_number(0);
  double number = 1;
  gboolean is_zero = hy_eval_peek(call->ev, step, &number) && number == 0;
  *is_discrete = !is_zero;
  return !is_zero || hy_eval_number(call->ev, step, _("a period"), &number);
}

static gboolean run_regulator(HyCall *call) {
  HyEvaluator *ev = call->ev;
  int variant = call->builtin->variant;
  const HyValue *given[5] = {NULL};
  Regulator problem = {0};
  if (!read_matrices(call, given, 3, 5) || !is_discrete_design(call, &problem.is_discrete))
    return FALSE;
  g_autoptr(HyValue) q = weight(call, given[2], given[0]->rows);
  g_autoptr(HyValue) r = q ? weight(call, given[3], given[1]->columns) : NULL;
  gboolean has_cross = given[4] && hy_value_count(given[4]) > 0 &&
                       !(hy_value_is_scalar(given[4]) && hy_is_zero(given[4]->elements[0]));
  if (r && has_cross && !hy_same_size(given[4], given[1]))
    return hy_refuse_sizes(ev, call->builtin->name, given[1], given[4]);
  g_autoptr(HyValue) cross_transposed = has_cross ? hy_transpose(ev, given[4]) : NULL;
  problem = (Regulator){given[0], given[1], q, r, cross_transposed, problem.is_discrete};
  g_autoptr(HyValue) x =
      require_result(ev, r ? solve_riccati(ev, &problem) : NULL,
                     _("'%s' finds no gain that stabilises this system"), call->builtin->name);
  if (!x)
    return FALSE;
  g_autoptr(HyValue) gain = optimal_gain(ev, &problem, x);
  guint gain_place = variant & GAIN_FIRST    ? 0
                     : variant & GAIN_SECOND ? 1
                                             : 2,
        poles_place = gain_place == 2 ? 1 : 2;
  if (!gain || !hy_give_at(call, gain_place == 0, hy_value_ref(x)) ||
      !hy_give_at(call, gain_place, hy_value_ref(gain)))
    return FALSE;
  if (call->n_results <= poles_place)
    return TRUE;
  g_autoptr(HyValue) closed = less_product(ev, problem.a, problem.b, gain);
  return hy_give_at(call, poles_place, hy_eigenvalues(ev, closed, NULL));
}

static gboolean give_sylvester(HyCall *call, const HyValue *b, const HyValue *c) {
  const HyValue *a = call->arguments[0];
  if (!b || !c || !hy_require_square(call, 0))
    return FALSE;
  if (b->rows != b->columns || !has_size(c, a->rows, b->rows))
    return hy_refuse_sizes(call->ev, call->builtin->name, a, c);
  HyMatrixRoutine routine = {
      hy_routine_sylvester, {a->rows, b->rows, call->builtin->variant}, {a, b, c}, 20.0 + a->rows};
  return hy_give(call,
                 require_result(call->ev, hy_call_routine(call->ev, &routine, c->rows, c->columns),
                                _("the equation given to '%s' has no unique solution"), call->builtin->name));
}

static gboolean run_lyap(HyCall *call) {
  if (call->n_arguments == 3)
    return give_sylvester(call, call->arguments[1], call->arguments[2]);
  g_autoptr(HyValue) transposed = hy_transpose(call->ev, call->arguments[0]);
  return give_sylvester(call, transposed, call->arguments[1]);
}

static gboolean run_sylvester(HyCall *call) {
  g_autoptr(HyValue) negated = hy_map_op(call->ev, HY_OP_NEG, call->arguments[2]);
  return give_sylvester(call, call->arguments[1], negated);
}

static HyValue *controllability(HyEvaluator *ev, const HyValue *a, const HyValue *b) {
  g_autoptr(HyValue) all = hy_value_new_matrix(ev, a->rows, (gsize)a->rows * b->columns);
  g_autoptr(HyValue) block = hy_value_ref(b);
  for (gsize i = 0; all && i < a->rows; i++) {
    hy_paste(all, 0, i * b->columns, block);
    g_autoptr(HyValue) previous = block;
    block = hy_product(ev, a, previous);
    if (!block)
      return NULL;
  }
  return g_steal_pointer(&all);
}

static gboolean run_ctrb(HyCall *call) {
  const HyValue *given[2] = {NULL};
  return read_matrices(call, given, 2, 2) && hy_give(call, controllability(call->ev, given[0], given[1]));
}

static gboolean run_obsv(HyCall *call) {
  g_autoptr(HyValue) a = hy_transpose(call->ev, call->arguments[0]);
  g_autoptr(HyValue) c = hy_transpose(call->ev, call->arguments[1]);
  g_autoptr(HyValue) dual = a && c && check_plant(call, a, c) ? controllability(call->ev, a, c) : NULL;
  return hy_give(call, hy_transpose(call->ev, dual));
}

/* The real parts in one column and the imaginary parts in the next. */
static HyValue *split_poles(HyCall *call, const HyValue *poles) {
  HyValue *parts = hy_value_new_matrix(call->ev, hy_value_count(poles), 2);
  for (gsize i = 0; parts && i < parts->rows; i++) {
    HyComplexScalar pole = hy_parts_of_formula(call->ev, poles->elements[i], FALSE);
    HY_AT(parts, i, 0) = pole.real;
    HY_AT(parts, i, 1) = pole.imaginary;
  }
  return parts;
}

static gboolean run_place(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyValue *a = call->arguments[0], *b = call->arguments[1], *poles = call->arguments[2];
  if (!check_plant(call, a, b))
    return FALSE;
  if (b->columns > 1)
    return hy_eval_unsupported(ev,
                               _("'%s' is supported for one input only: with several, many gains place the "
                                 "same poles, and ours would not be MATLAB's"),
                               call->builtin->name);
  if (hy_value_count(poles) != a->rows)
    return hy_refuse_sizes(ev, call->builtin->name, a, poles);
  for (gsize i = 0; i < a->rows; i++)
    if (hy_is_number(poles->elements[i]) && isnan(poles->elements[i].number))
      return hy_eval_fail(
          ev, _("a pole given to '%s' is NaN; for the root of a negative number, write 1i * sqrt(-x)"),
          call->builtin->name);
  g_autoptr(HyValue) parts = split_poles(call, poles);
  HyMatrixRoutine routine = {hy_routine_place, {a->rows}, {a, b, parts}, 10};
  return hy_give(
      call,
      require_result(ev, parts ? hy_call_routine(ev, &routine, 1, a->rows) : NULL,
                     _("'%s' finds no gain: the system must be controllable, and complex poles must come "
                       "in conjugate pairs"),
                     call->builtin->name));
}

static const char *const model_fields[] = {"A", "B", "C", "D", "Ts"};

static HyValue *new_model(HyEvaluator *ev, const HyValue *const parts[5]) {
  HyValue *model = hy_value_new_struct(ev);
  hy_value_set_field(ev, model, 0, HY_STATE_SPACE_FIELD, hy_value_new_matrix(ev, 0, 0));
  for (guint i = 0; i < G_N_ELEMENTS(model_fields); i++)
    hy_value_set_field(ev, model, 0, model_fields[i], hy_value_ref(parts[i]));
  return model;
}

static gboolean run_ss(HyCall *call) {
  HyValue *const *given = call->arguments;
  g_autoptr(HyValue) zero = hy_value_new_number(call->ev, 0);
  g_autoptr(HyValue) zeros = hy_value_new_matrix(call->ev, given[2]->rows, given[1]->columns);
  if (!zeros || !check_plant(call, given[0], given[1]))
    return FALSE;
  gboolean has_no_d =
      hy_value_count(given[3]) == 0 || (hy_value_is_scalar(given[3]) && hy_is_zero(given[3]->elements[0]));
  const HyValue *parts[] = {given[0], given[1], given[2], has_no_d ? zeros : given[3],
                            call->n_arguments > 4 ? given[4] : zero};
  return hy_give(call, new_model(call->ev, parts));
}

static gboolean run_ssdata(HyCall *call) {
  for (guint i = 0; i < G_N_ELEMENTS(model_fields); i++) {
    const HyValue *part = model_matrix(call, model_fields[i]);
    if (!part)
      return FALSE;
    hy_give_at(call, i, hy_value_ref(part));
  }
  return TRUE;
}

/* With a zero-order hold: expm([A B; 0 0] T) = [Ad Bd; 0 I]. */
static gboolean run_c2d(HyCall *call) {
  HyEvaluator *ev = call->ev;
  HyCall plain = *call;
  plain.n_arguments -= hy_is_word(call, call->n_arguments - 1, "zoh") ? 1 : 0;
  const HyValue *given[3] = {NULL};
  if (!read_matrices(&plain, given, 3, 3))
    return FALSE;
  gboolean is_discrete = FALSE;
  if (!is_discrete_design(call, &is_discrete))
    return FALSE;
  if (is_discrete)
    return hy_refuse_argument(call, 0, _("a model in continuous time"));
  if (!hy_value_is_scalar(given[2]))
    return hy_refuse_form(call);
  gsize n = given[0]->rows, m = given[1]->columns;
  g_autoptr(HyValue) joint = hy_value_new_matrix(ev, n + m, n + m);
  if (!joint)
    return FALSE;
  hy_paste(joint, 0, 0, given[0]);
  hy_paste(joint, 0, n, given[1]);
  g_autoptr(HyValue) scaled = hy_apply_operator(ev, HY_OPERATOR_MTIMES, joint, given[2]);
  g_autoptr(HyValue) held = hy_matrix_exponential(ev, scaled);
  g_autoptr(HyValue) a = hy_block(ev, held, 0, 0, n, n);
  g_autoptr(HyValue) b = hy_block(ev, held, 0, n, n, m);
  if (!a || !b)
    return FALSE;
  if (call->arguments[0]->kind == HY_VALUE_MATRIX)
    return hy_give(call, g_steal_pointer(&a)) && hy_give_at(call, 1, g_steal_pointer(&b));
  const HyValue *c = model_matrix(call, "C"), *d = c ? model_matrix(call, "D") : NULL;
  return d && hy_give(call, new_model(ev, (const HyValue *[]){a, b, c, d, given[2]}));
}

#define RICCATI(name, variant, help)                                                                         \
  { name, run_regulator, 3, 5, 3, HY_TAKES_ANY_KIND, variant, "A, B, Q, R, N", help }

const HyBuiltin hy_control_builtins[] = {
    RICCATI("lqr", GAIN_FIRST, N_("Optimal gain, in continuous time")),
    RICCATI("dlqr", GAIN_FIRST | DISCRETE, N_("Optimal gain, in discrete time")),
    RICCATI("care", 0, N_("Solution of a Riccati equation")),
    RICCATI("dare", DISCRETE, N_("Solution of a Riccati equation")),
    RICCATI("icare", GAIN_SECOND, N_("Solution of a Riccati equation")),
    RICCATI("idare", GAIN_SECOND | DISCRETE, N_("Solution of a Riccati equation")),
    {"lyap", run_lyap, 2, 3, 1, 0, 0, "A, Q", "A*X + X*A' + Q = 0"},
    {"dlyap", run_lyap, 2, 3, 1, 0, DISCRETE, "A, Q", "A*X*A' - X + Q = 0"},
    {"sylvester", run_sylvester, 3, 3, 1, 0, 0, "A, B, C", "A*X + X*B = C"},
    {"ctrb", run_ctrb, 1, 2, 1, HY_TAKES_ANY_KIND, 0, "A, B", "[B, A*B, A^2*B, …]"},
    {"obsv", run_obsv, 2, 2, 1, 0, 0, "A, C", "[C; C*A; C*A^2; …]"},
    {"place", run_place, 3, 3, 1, 0, 0, "A, B, poles", N_("The gain that gives these poles")},
    {"acker", run_place, 3, 3, 1, 0, 0, "A, B, poles", N_("The gain that gives these poles")},
    {"ss", run_ss, 4, 5, 1, 0, 0, "A, B, C, D", N_("A state-space model")},
    {"ssdata", run_ssdata, 1, 1, 5, HY_TAKES_ANY_KIND, 0, "model", N_("The matrices of a state-space model")},
    {"c2d", run_c2d, 2, 3, 2, HY_TAKES_ANY_KIND, 0, "model, period", N_("Sampled with a zero-order hold")},
    {NULL},
};
