/* Rotations in space. A quaternion is a row of four, with its scalar part first. */
#include "eval/builtins/hy-arguments.h"
#include "eval/builtins/hy-linear-algebra.h"

static gboolean run_rotation(HyCall *call) {
  HyEvaluator *ev = call->ev;
  HyScalar degrees;
  HyValue *rotation = hy_scalar_argument(call, 0, &degrees) ? hy_identity(ev, 3, 3) : NULL;
  if (!rotation)
    return FALSE;
  HyScalar angle = hy_multiply(ev, hy_number(G_PI / 180), degrees);
  guint from = (call->builtin->variant + 1) % 3, to = (call->builtin->variant + 2) % 3;
  HY_AT(rotation, from, from) = HY_AT(rotation, to, to) = hy_unary(ev, HY_OP_COS, angle);
  HY_AT(rotation, to, from) = hy_unary(ev, HY_OP_SIN, angle);
  HY_AT(rotation, from, to) = hy_unary(ev, HY_OP_NEG, HY_AT(rotation, to, from));
  return hy_give(call, rotation);
}

typedef struct {
  HyScalar part[4];
} Quaternion;

static gboolean require_quaternions(HyCall *call, guint which) {
  return call->arguments[which]->columns == 4 || hy_refuse_argument(call, which, _("rows of four numbers"));
}

/* A single row stands for every row. */
static Quaternion quaternion_at(const HyValue *a, gsize row) {
  Quaternion q;
  for (guint i = 0; i < 4; i++)
    q.part[i] = HY_AT(a, a->rows == 1 ? 0 : row, i);
  return q;
}

static Quaternion multiply(HyEvaluator *ev, Quaternion p, Quaternion q) {
  /* Units i and k multiply to unit i ^ k, with this sign. */
  static const int signs[4][4] = {{1, 1, 1, 1}, {1, -1, 1, -1}, {1, -1, -1, 1}, {1, 1, -1, -1}};
  Quaternion product = {0};
  for (guint i = 0; i < 4; i++)
    for (guint k = 0; k < 4; k++) {
      HyScalar term = hy_multiply(ev, p.part[i], q.part[k]), *sum = &product.part[i ^ k];
      *sum = signs[i][k] > 0 ? hy_add(ev, *sum, term) : hy_subtract(ev, *sum, term);
    }
  return product;
}

enum {
  CONJUGATED = 1,
  OVER_LENGTH = 2,
  OVER_SQUARE = 4
};

static Quaternion adjust(HyEvaluator *ev, Quaternion q, int how) {
  HyScalar length = hy_length(ev, q.part, 4);
  for (guint i = 0; i < 4; i++) {
    if (how & CONJUGATED && i > 0)
      q.part[i] = hy_unary(ev, HY_OP_NEG, q.part[i]);
    if (how & (OVER_LENGTH | OVER_SQUARE))
      q.part[i] = hy_divide(ev, q.part[i], length);
    if (how & OVER_SQUARE)
      q.part[i] = hy_divide(ev, q.part[i], length);
  }
  return q;
}

static gboolean run_quaternions(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyValue *a = call->arguments[0], *b = call->arguments[call->n_arguments - 1];
  if (!require_quaternions(call, 0) || !require_quaternions(call, call->n_arguments - 1))
    return FALSE;
  if (a->rows != b->rows && a->rows != 1 && b->rows != 1)
    return hy_refuse_sizes(ev, call->builtin->name, a, b);
  HyValue *result = hy_value_new_matrix(ev, a->rows == 1 ? b->rows : a->rows, 4);
  for (gsize row = 0; result && row < result->rows; row++) {
    Quaternion q = quaternion_at(a, row);
    q = call->n_arguments == 2 ? multiply(ev, q, quaternion_at(b, row))
                               : adjust(ev, q, call->builtin->variant);
    for (guint i = 0; i < 4; i++)
      HY_AT(result, row, i) = q.part[i];
  }
  return hy_give(call, result);
}

/* Its columns are the axes, each turned by the first argument as adjusted by the variant. */
static HyValue *rotation_matrix(HyCall *call) {
  HyEvaluator *ev = call->ev;
  if (!require_quaternions(call, 0) || (call->arguments[0]->rows != 1 && !hy_refuse_form(call)))
    return NULL;
  Quaternion q = adjust(ev, quaternion_at(call->arguments[0], 0), call->builtin->variant | OVER_LENGTH);
  HyValue *matrix = hy_value_new_matrix(ev, 3, 3);
  for (guint column = 0; matrix && column < 3; column++) {
    Quaternion axis = {0};
    axis.part[column + 1] = hy_number(1);
    Quaternion turned = multiply(ev, multiply(ev, q, axis), adjust(ev, q, CONJUGATED));
    for (guint row = 0; row < 3; row++)
      HY_AT(matrix, row, column) = turned.part[row + 1];
  }
  return matrix;
}

static gboolean run_matrix(HyCall *call) {
  g_autoptr(HyValue) matrix = rotation_matrix(call);
  return hy_give(call, call->n_arguments == 2 ? hy_product(call->ev, call->arguments[1], matrix)
                                              : g_steal_pointer(&matrix));
}

/* In radians, or radians a second. */
static gboolean read_unit(HyCall *call, guint which, double *size) {
  static const struct {
    const char *name;
    double size;
  } units[] = {{"rad", 1},   {"deg", G_PI / 180},   {"rev", 2 * G_PI},
               {"rad/s", 1}, {"deg/s", G_PI / 180}, {"rpm", G_PI / 30}};
  for (int i = 0; i < 3; i++)
    if (hy_is_word(call, which, units[call->builtin->variant + i].name)) {
      *size = units[call->builtin->variant + i].size;
      return TRUE;
    }
  return hy_refuse_form(call);
}

static gboolean run_conversion(HyCall *call) {
  double from = 1, to = 1;
  if (!read_unit(call, 1, &from) || !read_unit(call, 2, &to))
    return FALSE;
  g_autoptr(HyValue) factor = hy_value_new_number(call->ev, from / to);
  return hy_give(call, hy_zip_op(call->ev, call->builtin->name, HY_OP_MUL, factor, call->arguments[0]));
}

const HyBuiltin hy_rotation_builtins[] = {
    {"rotx", run_rotation, 1, 1, 1, 0, 0, "degrees", N_("Rotation about that axis")},
    {"roty", run_rotation, 1, 1, 1, 0, 1, "degrees", N_("Rotation about that axis")},
    {"rotz", run_rotation, 1, 1, 1, 0, 2, "degrees", N_("Rotation about that axis")},
    {"quatmultiply", run_quaternions, 2, 2, 1, 0, 0, "p, q", N_("Product of quaternions")},
    {"quatconj", run_quaternions, 1, 1, 1, 0, CONJUGATED, "q", "[q(1), -q(2:4)]"},
    {"quatinv", run_quaternions, 1, 1, 1, 0, CONJUGATED | OVER_SQUARE, "q", "quatconj(q) / norm(q)^2"},
    {"quatnormalize", run_quaternions, 1, 1, 1, 0, OVER_LENGTH, "q", "q / norm(q)"},
    {"quat2rotm", run_matrix, 1, 1, 1, 0, 0, "q", N_("Rotation matrix of a quaternion")},
    {"quat2dcm", run_matrix, 1, 1, 1, 0, CONJUGATED, "q", "quat2rotm(q)'"},
    {"quatrotate", run_matrix, 2, 2, 1, 0, 0, "q, row", "row * quat2rotm(q)"},
    {"convang", run_conversion, 3, 3, 1, 0, 0, "x, 'deg', 'rad'", N_("In another unit")},
    {"convangvel", run_conversion, 3, 3, 1, 0, 3, "x, 'rpm', 'rad/s'", N_("In another unit")},
    {NULL},
};
