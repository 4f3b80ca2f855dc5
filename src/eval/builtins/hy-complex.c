#include "hy-complex.h"

#include "hy-arguments.h"
#include "hy-array.h"

#define MAX_WHOLE_POWER 64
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
  if (hy_graph_op(graph, fault) != HY_OP_FAULT ||
      !strstr(hy_graph_fault_text(graph, hy_graph_slot(graph, fault)), refusal()))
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

gboolean hy_is_complex(HyEvaluator *ev, const HyValue *a) {
  for (gsize i = 0, count = a ? hy_value_count(a) : 0; i < count; i++)
    if (!hy_is_number(a->elements[i]) && !hy_is_zero(hy_parts(ev, a->elements[i]).imaginary))
      return TRUE;
  return FALSE;
}

enum {
  REAL,
  IMAGINARY,
  CONJUGATE,
  MAGNITUDE
};

static HyScalar aspect(HyEvaluator *ev, HyScalar a, int which) {
  HyComplexScalar z = hy_parts(ev, a);
  switch (which) {
  case REAL:
    return z.real;
  case IMAGINARY:
    return z.imaginary;
  case CONJUGATE:
    return hy_from_parts(ev, (HyComplexScalar){z.real, hy_unary(ev, HY_OP_NEG, z.imaginary)});
  default:
    return hy_is_zero(z.imaginary) ? hy_unary(ev, HY_OP_ABS, a)
                                   : hy_binary(ev, HY_OP_HYPOT, z.real, z.imaginary);
  }
}

HyValue *hy_real_part(HyEvaluator *ev, const HyValue *a) {
  return hy_map(ev, a, aspect, REAL);
}

HyValue *hy_imaginary_part(HyEvaluator *ev, const HyValue *a) {
  return hy_map(ev, a, aspect, IMAGINARY);
}

HyValue *hy_conjugate(HyEvaluator *ev, const HyValue *a) {
  return hy_map(ev, a, aspect, CONJUGATE);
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

HyComplexScalar hy_multiply_parts(HyEvaluator *ev, HyComplexScalar a, HyComplexScalar b) {
  return (HyComplexScalar){
      hy_subtract(ev, hy_multiply(ev, a.real, b.real), hy_multiply(ev, a.imaginary, b.imaginary)),
      hy_add(ev, hy_multiply(ev, a.real, b.imaginary), hy_multiply(ev, a.imaginary, b.real)),
  };
}

static HyComplexScalar quotient(HyEvaluator *ev, HyComplexScalar a, HyComplexScalar b) {
  if (!hy_is_zero(b.imaginary)) {
    HyComplexScalar conjugate = {b.real, hy_unary(ev, HY_OP_NEG, b.imaginary)};
    a = hy_multiply_parts(ev, a, conjugate);
    b = hy_multiply_parts(ev, b, conjugate);
  }
  return (HyComplexScalar){hy_divide(ev, a.real, b.real), hy_divide(ev, a.imaginary, b.real)};
}

static HyComplexScalar whole_power(HyEvaluator *ev, HyComplexScalar z, int exponent) {
  const HyComplexScalar one = {hy_number(1), hy_number(0)};
  HyComplexScalar power = one;
  for (int i = 0; i < ABS(exponent); i++)
    power = hy_multiply_parts(ev, power, z);
  return exponent < 0 ? quotient(ev, one, power) : power;
}

static HyScalar operate(HyEvaluator *ev, HyScalar first, HyScalar second, int op) {
  HyComplexScalar a = hy_parts(ev, first), b = hy_parts(ev, second);
  if (hy_is_zero(a.imaginary) && hy_is_zero(b.imaginary))
    return hy_binary(ev, op, first, second);
  switch (op) {
  case HY_OP_ADD:
  case HY_OP_SUB:
    return pair_up(ev, hy_binary(ev, op, a.real, b.real), hy_binary(ev, op, a.imaginary, b.imaginary), 0);
  case HY_OP_MUL:
    return hy_from_parts(ev, hy_multiply_parts(ev, a, b));
  case HY_OP_DIV:
    return hy_from_parts(ev, quotient(ev, a, b));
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
    if (op == HY_OP_POW && second.number == floor(second.number) && fabs(second.number) <= MAX_WHOLE_POWER)
      return hy_from_parts(ev, whole_power(ev, a, (int)second.number));
    return hy_binary(ev, op, first, second);
  }
}

HyValue *hy_zip_complex(HyEvaluator *ev, const char *name, HyOp op, const HyValue *a, const HyValue *b) {
  if (!hy_is_complex(ev, a) && !hy_is_complex(ev, b))
    return hy_zip_op(ev, name, op, a, b);
  return hy_with_type(zip_dearly(ev, name, a, b, operate, op), hy_result_type(op));
}
