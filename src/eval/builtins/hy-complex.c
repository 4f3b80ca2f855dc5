#include "eval/builtins/hy-complex.h"

#include "eval/builtins/hy-arguments.h"
#include "eval/builtins/hy-array.h"

/* Larger arrays are grids for a plot, which must not use up the limits of the model. */
#define MAX_TURNING_COMPLEX 10000
/* How far down a formula is searched for a square root. */
#define MAX_FORMULA_DEPTH 8
/* In operations: each complex element has an error message written for it. */
#define COST_OF_ELEMENT 200.0

static const char *refusal(void) {
  return _("this value is complex, but arithmetic here is real; take its real, imag or abs");
}

/* The carrier is atan2(atan2(fault, real), imaginary), which the graph has no rule to simplify. */
HyScalar hy_from_parts(HyEvaluator *ev, HyComplexScalar z) {
  if (hy_is_zero(z.imaginary))
    return z.real;
  HyScalar marked = hy_binary(ev, HY_OP_ATAN2, hy_fault(ev, "%s", refusal()), z.real);
  HyScalar carrier = hy_binary(ev, HY_OP_ATAN2, marked, z.imaginary);
  return hy_select(ev, hy_binary(ev, HY_OP_EQ, z.imaginary, hy_number(0)), z.real, carrier);
}

static gboolean read_carrier(HyEvaluator *ev, HyNode node, HyComplexScalar *z) {
  const HyGraph *graph = hy_eval_graph(ev);
  if (hy_graph_op(graph, node) != HY_OP_ATAN2)
    return FALSE;
  HyNode marked = hy_graph_operand(graph, node, 0);
  if (hy_graph_op(graph, marked) != HY_OP_ATAN2)
    return FALSE;
  HyNode fault = hy_graph_operand(graph, marked, 0);
  const HyDiagnostic *error = hy_graph_op(graph, fault) == HY_OP_FAULT
                                  ? hy_fault_diagnostic(graph, hy_graph_slot(graph, fault))
                                  : NULL;
  if (!error || strcmp(error->message, refusal()) != 0)
    return FALSE;
  z->real = hy_from_node(ev, hy_graph_operand(graph, marked, 1));
  z->imaginary = hy_from_node(ev, hy_graph_operand(graph, node, 1));
  return TRUE;
}

HyComplexScalar hy_parts(HyEvaluator *ev, HyScalar a) {
  const HyComplexScalar real = {a, hy_number(0)};
  if (hy_is_number(a) || !(hy_uses(ev, a) & HY_USES_FAULT))
    return real;
  const HyGraph *graph = hy_eval_graph(ev);
  HyNode node = hy_to_node(ev, a);
  HyComplexScalar z;
  if (hy_graph_op(graph, node) != HY_OP_SELECT)
    return read_carrier(ev, node, &z) ? z : real;
  /* The select of an `if` could have these operands too, but not this condition. */
  gboolean is_ours = read_carrier(ev, hy_graph_operand(graph, node, 2), &z) &&
                     hy_same(z.real, hy_from_node(ev, hy_graph_operand(graph, node, 1))) &&
                     hy_same(hy_binary(ev, HY_OP_EQ, z.imaginary, hy_number(0)),
                             hy_from_node(ev, hy_graph_operand(graph, node, 0)));
  return is_ours ? z : real;
}

/* A real formula, read again as a complex one. Conjugation leaves no trace in a real formula, so that of a
 * part that has been conjugated anywhere is known only up to the sign of its imaginary part. */
typedef struct {
  HyComplexScalar z;
  gboolean is_sign_open;
} Reading;

static Reading reread(HyEvaluator *ev, HyScalar a, guint depth) {
  const Reading real = {{a, hy_number(0)}, FALSE};
  if (depth == MAX_FORMULA_DEPTH || hy_uses(ev, a) != HY_USES_PARAMETER)
    return real;
  const HyGraph *graph = hy_eval_graph(ev);
  HyNode node = hy_to_node(ev, a);
  HyOp op = hy_graph_op(graph, node);
  gboolean is_binary = hy_op_has(op, HY_OP_IS_ARITHMETIC) || op == HY_OP_POW;
  if (!is_binary && op != HY_OP_NEG && op != HY_OP_SQRT && op != HY_OP_EXP)
    return real;
  Reading first = reread(ev, hy_from_node(ev, hy_graph_operand(graph, node, 0)), depth + 1);
  Reading second =
      is_binary ? reread(ev, hy_from_node(ev, hy_graph_operand(graph, node, 1)), depth + 1) : real;
  gboolean is_root = op == HY_OP_SQRT || (op == HY_OP_POW && second.z.real.number == 0.5);
  guint n_complex = !hy_is_zero(first.z.imaginary) + !hy_is_zero(second.z.imaginary);
  gboolean is_open = first.is_sign_open || second.is_sign_open;
  if ((n_complex == 0 && !is_root) || (n_complex == 2 && is_open))
    return real;
  return (Reading){hy_apply_to_parts(ev, op, first.z, second.z), is_open || hy_eval_is_conjugated(ev, a)};
}

HyComplexScalar hy_parts_of_formula(HyEvaluator *ev, HyScalar a, gboolean needs_sign) {
  HyComplexScalar z = hy_parts(ev, a);
  Reading x = reread(ev, z.real, 0), y = reread(ev, z.imaginary, 0);
  if ((x.is_sign_open || y.is_sign_open) && (needs_sign || !hy_is_zero(z.imaginary)))
    return z;
  return (HyComplexScalar){hy_subtract(ev, x.z.real, y.z.imaginary), hy_add(ev, x.z.imaginary, y.z.real)};
}

gboolean hy_is_complex(HyEvaluator *ev, const HyValue *a) {
  for (gsize i = 0, count = a ? hy_value_count(a) : 0; i < count; i++)
    if (!hy_is_number(a->elements[i]) && !hy_is_zero(hy_parts(ev, a->elements[i]).imaginary))
      return TRUE;
  return FALSE;
}

enum {
  REAL = 0,
  IMAGINARY = 1,
  MAGNITUDE = 2,
  WITH_SIGN = 4 /* the conjugate will not do */
};

static HyScalar aspect(HyEvaluator *ev, HyScalar a, int which) {
  HyComplexScalar z =
      hy_eval_in_set_up(ev) ? hy_parts_of_formula(ev, a, (which & WITH_SIGN) != 0) : hy_parts(ev, a);
  if (which != MAGNITUDE)
    return which & IMAGINARY ? z.imaginary : z.real;
  return hy_is_zero(z.imaginary) ? hy_unary(ev, HY_OP_ABS, a)
                                 : hy_binary(ev, HY_OP_HYPOT, z.real, z.imaginary);
}

static HyScalar depend_on(HyEvaluator *ev, HyScalar a, HyScalar other, int variant) {
  if (hy_is_number(other))
    return a;
  return hy_add(ev, a, hy_binary(ev, HY_OP_MUL, hy_number(0), hy_unary(ev, HY_OP_TANH, other)));
}

/* What fails for being complex, as sin(1i) does, looks like a real part. So each part fails where the other
 * does. */
static HyValue *take_part(HyEvaluator *ev, const HyValue *a, int which) {
  g_autoptr(HyValue) part = hy_map(ev, a, aspect, which);
  g_autoptr(HyValue) other = hy_map(ev, a, aspect, which ^ IMAGINARY);
  if (other && !hy_eval_may_fail(ev, other))
    return g_steal_pointer(&part);
  return hy_zip(ev, "complex", part, other, depend_on, 0);
}

HyValue *hy_real_part(HyEvaluator *ev, const HyValue *a) {
  return take_part(ev, a, REAL);
}

HyValue *hy_imaginary_part(HyEvaluator *ev, const HyValue *a) {
  return take_part(ev, a, IMAGINARY | WITH_SIGN);
}

static HyScalar conjugate(HyEvaluator *ev, HyScalar a, int rereads) {
  HyComplexScalar z = rereads ? hy_parts_of_formula(ev, a, TRUE) : hy_parts(ev, a);
  hy_eval_note_conjugate(ev, z.real);
  hy_eval_note_conjugate(ev, z.imaginary);
  return hy_from_parts(ev, (HyComplexScalar){z.real, hy_unary(ev, HY_OP_NEG, z.imaginary)});
}

void hy_note_conjugates(HyEvaluator *ev, const HyValue *a) {
  for (gsize i = 0; a && a->kind == HY_VALUE_MATRIX && i < hy_value_count(a); i++)
    hy_eval_note_conjugate(ev, a->elements[i]);
}

HyValue *hy_conjugate(HyEvaluator *ev, const HyValue *a) {
  return hy_map(ev, a, conjugate, hy_eval_in_set_up(ev));
}

HyValue *hy_magnitude(HyEvaluator *ev, const HyValue *a) {
  return hy_map(ev, a, aspect, MAGNITUDE);
}

static HyValue *zip_dearly(HyEvaluator *ev, const char *name, const HyValue *a, const HyValue *b,
                           HyBinaryFunction function, int variant) {
  double cost = COST_OF_ELEMENT;
  for (guint d = 1; a && b && d <= 3; d++)
    cost *= MAX(hy_size_along(a, d), hy_size_along(b, d));
  return a && b && hy_eval_spend(ev, cost) ? hy_zip(ev, name, a, b, function, variant) : NULL;
}

static HyScalar pair_up(HyEvaluator *ev, HyScalar real, HyScalar imaginary, int variant) {
  return hy_from_parts(ev, (HyComplexScalar){real, imaginary});
}

HyValue *hy_complex(HyEvaluator *ev, HyValue *real, HyValue *imaginary) {
  g_autoptr(HyValue) first = real;
  g_autoptr(HyValue) second = imaginary;
  return zip_dearly(ev, "complex", first, second, pair_up, 0);
}

HyValue *hy_imaginary_literal(HyEvaluator *ev, double factor) {
  return hy_value_new_scalar(ev, pair_up(ev, hy_number(0), hy_number(factor), 0));
}

/* Whether real operands in a script's set-up give a complex result. Only then is it built as one, which costs
 * far more; hy_parts_of_formula serves the parameters' other values. */
static gboolean leaves_the_reals(HyEvaluator *ev, HyScalar result, HyScalar a, HyScalar b) {
  double number = 0;
  return hy_eval_in_set_up(ev) && hy_eval_peek(ev, result, &number) && isnan(number) &&
         hy_eval_peek(ev, a, &number) && !isnan(number) && hy_eval_peek(ev, b, &number) && !isnan(number);
}

static void guard_root(HyEvaluator *ev, HyScalar real) {
  hy_eval_guard(
      ev, real,
      _("with these parameters this value is complex, but a real one is needed; choose other values, or "
        "write these into the file, whose set-up can then work with complex roots"));
}

/* Guards a root that is real as a .m file stands. In a model NaN is its meaning. */
static HyScalar as_root(HyEvaluator *ev, HyScalar real) {
  double number = 0;
  if (!hy_is_number(real) && hy_eval_peek(ev, real, &number) && !isnan(number))
    guard_root(ev, real);
  return real;
}

HyValue *hy_keep_real(HyEvaluator *ev, const char *name, HyValue *result, const HyValue *operand) {
  g_autoptr(HyValue) owned = result;
  for (gsize i = 0; owned && i < hy_value_count(operand); i++) {
    HyScalar real = owned->elements[i], a = operand->elements[i];
    if (!leaves_the_reals(ev, real, a, a)) {
      as_root(ev, real);
    } else if (hy_is_number(real)) {
      hy_eval_unsupported(ev, _("“%s” gives a complex number here, which is not supported"), name);
      return NULL;
    } else {
      guard_root(ev, real);
    }
  }
  return g_steal_pointer(&owned);
}

/* Takes the result of real arithmetic on a large array, and returns it unless it should be complex. */
static HyValue *if_still_real(HyEvaluator *ev, HyValue *result, const HyValue *operand) {
  g_autoptr(HyValue) owned = result;
  for (gsize i = 0; owned && i < hy_value_count(operand); i++) {
    if (leaves_the_reals(ev, owned->elements[i], operand->elements[i], operand->elements[i])) {
      hy_eval_unsupported(ev, _("this array is complex, and too large: the limit is %u elements"),
                          MAX_TURNING_COMPLEX);
      return NULL;
    }
    as_root(ev, owned->elements[i]);
  }
  return g_steal_pointer(&owned);
}

static HyScalar operate_on_one(HyEvaluator *ev, HyScalar a, int op) {
  HyComplexScalar z = hy_parts(ev, a);
  if (hy_is_zero(z.imaginary)) {
    HyScalar real = hy_unary(ev, op, a);
    if (op == HY_OP_EXP)
      return real;
    if (!leaves_the_reals(ev, real, a, a))
      return as_root(ev, real);
  } else if (op == HY_OP_ASIN || op == HY_OP_ACOS) {
    return hy_unary(ev, op, a);
  }
  return hy_from_parts(ev, hy_apply_to_parts(ev, op, z, z));
}

HyValue *hy_map_complex(HyEvaluator *ev, HyOp op, const HyValue *a) {
  if (hy_value_count(a) > MAX_TURNING_COMPLEX && !hy_is_complex(ev, a))
    return if_still_real(ev, hy_map_op(ev, op, a), a);
  return hy_map(ev, a, operate_on_one, op);
}

HyScalar hy_complex_binary(HyEvaluator *ev, HyScalar first, HyScalar second, int op) {
  HyComplexScalar a = hy_parts(ev, first), b = hy_parts(ev, second);
  if (hy_is_zero(a.imaginary) && hy_is_zero(b.imaginary)) {
    HyScalar real = hy_binary(ev, op, first, second);
    if (op != HY_OP_POW || second.number == floor(second.number))
      return real;
    if (!leaves_the_reals(ev, real, first, second))
      return as_root(ev, real);
  }
  switch (op) {
  case HY_OP_ADD:
  case HY_OP_SUB:
  case HY_OP_MUL:
  case HY_OP_DIV:
  case HY_OP_POW:
    return hy_from_parts(ev, hy_apply_to_parts(ev, op, a, b));
  case HY_OP_EQ:
  case HY_OP_NE:
    return hy_binary(ev, op == HY_OP_EQ ? HY_OP_AND : HY_OP_OR, hy_binary(ev, op, a.real, b.real),
                     hy_binary(ev, op, a.imaginary, b.imaginary));
  case HY_OP_LT:
  case HY_OP_LE:
  case HY_OP_GT:
  case HY_OP_GE:
    /* MATLAB orders complex numbers by their real parts. */
    return hy_binary(ev, op, a.real, b.real);
  default:
    return hy_binary(ev, op, first, second);
  }
}

HyValue *hy_zip_complex(HyEvaluator *ev, const char *name, HyOp op, const HyValue *a, const HyValue *b) {
  if (hy_is_complex(ev, a) || hy_is_complex(ev, b))
    return hy_with_type(zip_dearly(ev, name, a, b, hy_complex_binary, op), hy_result_type(op));
  if (op != HY_OP_POW || !a || !b)
    return hy_zip_op(ev, name, op, a, b);
  if (hy_value_count(a) > MAX_TURNING_COMPLEX && (hy_value_is_scalar(b) || hy_same_size(a, b)))
    return if_still_real(ev, hy_zip_op(ev, name, op, a, b), a);
  return hy_zip(ev, name, a, b, hy_complex_binary, op);
}
