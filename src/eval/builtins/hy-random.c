/* Random numbers, all made from the graph's uniform and normal draws. */
#include "eval/builtins/hy-arguments.h"
#include "eval/builtins/hy-linear-algebra.h"

static HyValue *draw(HyEvaluator *ev, HyOp distribution, const gsize size[3]) {
  g_autoptr(HyValue) draws = hy_value_new_array(ev, size[0], size[1], size[2]);
  if (!draws || !hy_eval_random(ev, distribution, draws->elements, hy_value_count(draws)))
    return NULL;
  return g_steal_pointer(&draws);
}

/* Of the size that the arguments from `first` on give, or else that of the largest before them. */
static HyValue *draw_for(HyCall *call, HyOp distribution, guint first) {
  gsize size[3];
  if (!hy_size_arguments(call, first, size))
    return NULL;
  for (guint i = 0; call->n_arguments == first && i < first; i++)
    for (guint d = 0; !hy_value_is_scalar(call->arguments[i]) && d < 3; d++)
      size[d] = hy_size_along(call->arguments[i], d + 1);
  return draw(call->ev, distribution, size);
}

static HyValue *stretch(HyCall *call, const HyValue *offset, const HyValue *scale, const HyValue *draws) {
  g_autoptr(HyValue) scaled = hy_zip_op(call->ev, call->builtin->name, HY_OP_MUL, scale, draws);
  return hy_zip_op(call->ev, call->builtin->name, HY_OP_ADD, offset, scaled);
}

static gboolean run_plain(HyCall *call) {
  /* rand('seed', 0) and its like set the generator in old scripts; here the seed is an option. */
  if (call->n_arguments == 2 && call->n_results == 0 && hy_value_is_text(call->arguments[0]))
    return TRUE;
  return hy_give(call, draw_for(call, call->builtin->variant, 0));
}

static gboolean run_randi(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyValue *range = call->arguments[0];
  gsize count = hy_value_count(range), size[3];
  if (count != 1 && count != 2)
    return hy_refuse_argument(call, 0, _("the highest number, or the lowest and the highest"));
  HyValue *draws = hy_size_arguments(call, 1, size) ? draw(ev, HY_OP_UNIFORM, size) : NULL;
  HyScalar low = count == 2 ? range->elements[0] : hy_number(1);
  HyScalar choices = hy_add(ev, hy_subtract(ev, range->elements[count - 1], low), hy_number(1));
  for (gsize i = 0; draws && i < hy_value_count(draws); i++)
    draws->elements[i] =
        hy_add(ev, low, hy_unary(ev, HY_OP_FLOOR, hy_multiply(ev, choices, draws->elements[i])));
  return hy_give(call, draws);
}

/* As many of the numbers from 1 to n, in a row, as the second argument asks for. */
static HyValue *shuffle(HyCall *call, gssize n) {
  gssize kept = n;
  if (!hy_whole_argument(call, 1, _("a size"), &kept))
    return NULL;
  if (kept < 0 || kept > n) {
    hy_refuse_argument(call, call->n_arguments - 1, _("a count from 0 to n"));
    return NULL;
  }
  g_autoptr(HyValue) keys = draw(call->ev, HY_OP_UNIFORM, (const gsize[]){1, n, 1});
  g_autoptr(HyValue) order =
      keys ? hy_call_routine(call->ev, &(HyMatrixRoutine){hy_routine_order, {n}, {keys}, 100}, 1, n) : NULL;
  return hy_block(call->ev, order, 0, 0, 1, kept);
}

static gboolean run_randperm(HyCall *call) {
  gssize n = 0;
  return hy_whole_argument(call, 0, _("a size"), &n) && hy_give(call, shuffle(call, n));
}

static gboolean run_randsample(HyCall *call) {
  const HyValue *population = call->arguments[0];
  gboolean is_count = hy_value_is_scalar(population);
  gssize n = hy_value_count(population);
  if (is_count && !hy_whole_argument(call, 0, _("a size"), &n))
    return FALSE;
  g_autoptr(HyValue) sample = shuffle(call, n);
  HyTable table = {population->elements, n, hy_number(NAN)};
  for (gsize i = 0; sample && !is_count && i < sample->columns; i++)
    sample->elements[i] = hy_lookup(call->ev, &table, sample->elements[i]);
  return hy_give(call, population->columns == 1 ? hy_as_column(call->ev, sample) : g_steal_pointer(&sample));
}

static gboolean run_normrnd(HyCall *call) {
  g_autoptr(HyValue) draws = draw_for(call, HY_OP_NORMAL, 2);
  return hy_give(call, stretch(call, call->arguments[0], call->arguments[1], draws));
}

static gboolean run_unifrnd(HyCall *call) {
  g_autoptr(HyValue) draws = draw_for(call, HY_OP_UNIFORM, 2);
  g_autoptr(HyValue) width = draws ? hy_minus(call->ev, call->arguments[1], call->arguments[0]) : NULL;
  return hy_give(call, stretch(call, call->arguments[0], width, draws));
}

static HyScalar exponential(HyEvaluator *ev, HyScalar mean, HyScalar uniform, int variant) {
  return hy_multiply(ev, mean, hy_unary(ev, HY_OP_NEG, hy_unary(ev, HY_OP_LOG, uniform)));
}

static gboolean run_exprnd(HyCall *call) {
  g_autoptr(HyValue) draws = draw_for(call, HY_OP_UNIFORM, 1);
  return hy_give(call, hy_zip(call->ev, "exprnd", call->arguments[0], draws, exponential, 0));
}

static gboolean run_binornd(HyCall *call) {
  HyEvaluator *ev = call->ev;
  gssize trials = 0;
  if (!hy_whole_argument(call, 0, _("a count"), &trials) || !hy_eval_spend(ev, 100.0 * ABS(trials)))
    return FALSE;
  HyValue *successes = hy_value_new_number(ev, 0);
  for (gssize i = 0; successes && i < MAX(trials, 1); i++) {
    g_autoptr(HyValue) before = successes;
    g_autoptr(HyValue) draws = draw_for(call, HY_OP_UNIFORM, 2);
    g_autoptr(HyValue) hits =
        hy_zip_op(ev, "binornd", HY_OP_LT, draws, trials > 0 ? call->arguments[1] : before);
    successes = hits && hy_eval_spend(ev, 3.0 * hy_value_count(hits)) ? hy_plus(ev, before, hits) : NULL;
  }
  return hy_give(call, successes);
}

static gboolean run_mvnrnd(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyValue *covariance = call->arguments[1];
  gssize count = 1;
  if (!hy_require_square(call, 1) || !hy_whole_argument(call, 2, _("a size"), &count))
    return FALSE;
  if (hy_value_count(call->arguments[0]) != covariance->rows)
    return hy_refuse_sizes(ev, "mvnrnd", call->arguments[0], covariance);
  g_autoptr(HyValue) mean = hy_reshape(ev, call->arguments[0], 1, covariance->rows, 1);
  g_autoptr(HyValue) draws = draw(ev, HY_OP_NORMAL, (const gsize[]){MAX(count, 0), covariance->rows, 1});
  g_autoptr(HyValue) root = draws ? hy_matrix_power(ev, covariance, hy_number(0.5)) : NULL;
  g_autoptr(HyValue) spread = hy_product(ev, draws, root);
  return hy_give(call, hy_plus(ev, mean, spread));
}

const HyBuiltin hy_random_builtins[] = {
    {"rand", run_plain, 0, 4, 1, 0, HY_OP_UNIFORM, "rows, columns", N_("Random numbers between 0 and 1")},
    {"randn", run_plain, 0, 4, 1, 0, HY_OP_NORMAL, "rows, columns", N_("Normal random numbers")},
    {"randi", run_randi, 1, 4, 1, 0, 0, "[low, high], rows, columns", N_("Random whole numbers")},
    {"randperm", run_randperm, 1, 2, 1, 0, 0, "n, k", N_("The numbers from 1 to n in random order")},
    {"randsample", run_randsample, 2, 2, 1, 0, 0, "values, k", N_("A random sample, without replacement")},
    {"normrnd", run_normrnd, 2, 5, 1, 0, 0, "mu, sigma, rows, columns", N_("Normal random numbers")},
    {"mvnrnd", run_mvnrnd, 2, 3, 1, 0, 0, "mu, covariance, rows", N_("Normal random numbers")},
    {"unifrnd", run_unifrnd, 2, 5, 1, 0, 0, "low, high, rows, columns", N_("Uniform random numbers")},
    {"exprnd", run_exprnd, 1, 4, 1, 0, 0, "mean, rows, columns", N_("Exponential random numbers")},
    {"binornd", run_binornd, 2, 5, 1, 0, 0, "n, p, rows, columns", N_("Binomial random numbers")},
    {NULL},
};
