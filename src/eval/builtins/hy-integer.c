/* MATLAB's integer classes, which come in with loaded data. An operation is done in doubles, and its result
 * is then rounded and saturated. */
#include "eval/builtins/hy-integer.h"

#include "eval/builtins/hy-arguments.h"
#include "eval/builtins/hy-array.h"

static HyScalar saturate(HyEvaluator *ev, HyScalar a, HyType type) {
  double span = ldexp(1, hy_type_properties[type].bits),
         low = hy_type_properties[type].is_signed ? -span / 2 : 0;
  HyScalar whole = hy_binary(ev, HY_OP_MAX, hy_unary(ev, HY_OP_ROUND, a), hy_number(low));
  whole = hy_binary(ev, HY_OP_MIN, whole, hy_number(low + span - 1));
  return hy_select(ev, hy_is_nan(ev, a), hy_number(0), hy_is_zero(whole) ? hy_number(0) : whole);
}

void hy_cast(HyEvaluator *ev, HyValue *value, HyType type) {
  value->type = type;
  for (gsize i = 0; hy_type_is_integer(type) && i < hy_value_count(value); i++)
    value->elements[i] = saturate(ev, value->elements[i], type);
}

static HyValue *converted(HyEvaluator *ev, const HyValue *a, HyType type) {
  HyValue *copy = hy_value_copy(ev, a);
  if (copy)
    hy_cast(ev, copy, type);
  return copy;
}

HyValue *hy_in_integer_class(HyEvaluator *ev, HyValue *result, const HyValue *a, const HyValue *b) {
  gboolean is_first = hy_type_is_integer(a->type), is_second = hy_type_is_integer(b->type);
  if (!result || result->type != HY_TYPE_DOUBLE || (!is_first && !is_second))
    return result;
  g_autoptr(HyValue) plain = result;
  if (!is_first || !is_second || a->type == b->type)
    return converted(ev, plain, is_first ? a->type : b->type);
  hy_eval_fail(ev, _("%s and %s cannot be combined; convert them with double"), hy_value_class_name(a),
               hy_value_class_name(b));
  return NULL;
}

gboolean hy_keep_integer_class(HyCall *call) {
  static const char *const of_first[] = {"abs",    "ceil",     "conj",      "cummax", "cummin", "cumprod",
                                         "cumsum", "diff",     "fix",       "floor",  "full",   "imag",
                                         "median", "nonzeros", "prod",      "real",   "round",  "sign",
                                         "sum",    "trace",    "factorial", "clip",   NULL};
  static const char *const of_both[] = {"blkdiag", "cross", "dot", "kron",     "max",
                                        "min",     "mod",   "rem", "toeplitz", NULL};
  if (call->n_arguments == 0)
    return TRUE;
  const HyValue *a = call->arguments[0], *b = call->arguments[call->n_arguments > 1];
  if (!hy_type_is_integer(a->type) && !hy_type_is_integer(b->type))
    return TRUE;
  gboolean takes_both = g_strv_contains(of_both, call->builtin->name);
  return (!takes_both && !g_strv_contains(of_first, call->builtin->name)) ||
         hy_give(call, hy_in_integer_class(call->ev, call->results[0], a, takes_both ? b : a));
}

static gboolean run_conversion(HyCall *call) {
  if (call->arguments[0]->type == HY_TYPE_STRING)
    return hy_refuse_form(call);
  return hy_give(call, converted(call->ev, call->arguments[0], call->builtin->variant));
}

#define CLASS(name, type)                                                                                    \
  { name, run_conversion, 1, 1, 1, HY_TAKES_PAGES, type, "x", N_("In that integer class") }

const HyBuiltin hy_integer_builtins[] = {
    CLASS("int8", HY_TYPE_INT8),     CLASS("uint8", HY_TYPE_UINT8),   CLASS("int16", HY_TYPE_INT16),
    CLASS("uint16", HY_TYPE_UINT16), CLASS("int32", HY_TYPE_INT32),   CLASS("uint32", HY_TYPE_UINT32),
    CLASS("int64", HY_TYPE_INT64),   CLASS("uint64", HY_TYPE_UINT64), {NULL},
};
