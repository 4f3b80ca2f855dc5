/* Families of models with known answers. A kind draws a model's numbers from a seed, writes the model, and
 * works out what its solution must be, in closed form or as the root of one.
 *
 * Every draw must be within reach of double precision: what decides a jump is at least a millionth of the
 * terms in its guard, unless it decays to an exact 0; the span ends well between two jumps; the solution is
 * unique.
 *
 * `-m slow` draws ten times as many. An argument such as "reltol=1e-12 maxstep=0.01" changes every solve,
 * which shows whether an answer that is missed can be met at all. */
#pragma once

#include "hy-solving.h"

#define GRAVITY 9.8

typedef struct {
  GRand *random;
  guint variant; /* successive draws take successive variants */
  GString *text;
  double start, end;

  /* The answer. It begins as no jumps, the end of the span, and no Zeno diagnosis. */
  GArray *jump_times;
  gboolean has_any_jumps; /* then they are not checked */
  GArray *finals;
  HyCause cause;
  double stop_time, zeno_time; /* or NaN */
  double within;               /* the absolute tolerance of every time */
} HyDraw;

typedef struct {
  const char *name;
  void (*draw)(HyDraw *draw);
  guint n_variants;
} HyKind;

/* The whole of main(). Each draw is a test, and one that fails prints its model. */
int hy_families_run(int argc, char **argv, const char *group, const HyKind *kinds, gsize count);

/* Adds lines to the model. */
void hy_write(HyDraw *draw, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* These define a constant of the model, unless `name` is NULL, and return its value. */
double hy_let(HyDraw *draw, const char *name, double value);
/* To three digits, as people write them: evenly, and evenly in the logarithm. */
double hy_between(HyDraw *draw, const char *name, double low, double high);
double hy_scale(HyDraw *draw, const char *name, double low, double high);
/* A multiple of 1/8, so that arithmetic on a few is exact. */
double hy_eighths(HyDraw *draw, const char *name, double low, double high);
int hy_whole(HyDraw *draw, const char *name, int low, int high);
void hy_let_column(HyDraw *draw, const char *name, const double *values, guint count);

/* Elements of an array: that of the draw's variant, and one at random. */
#define HY_VARIANT(draw, array) ((array)[(draw)->variant % G_N_ELEMENTS(array)])
#define HY_ANY(draw, array) ((array)[hy_whole((draw), NULL, 0, G_N_ELEMENTS(array) - 1)])

void hy_expect_jump(HyDraw *draw, double t);
/* These two also end the span, halfway to the jump that would come next. */
void hy_expect_ticks(HyDraw *draw, double first, double period, int count);
/* Two jumps in each period. */
void hy_expect_pairs(HyDraw *draw, double first, double second, double period, int count);
/* The solution ends at a Zeno point, well within the span. */
void hy_expect_zeno(HyDraw *draw, double t, double within);
/* `element` counts from 1, and is 0 for a scalar. `within` is absolute. */
void hy_expect_final(HyDraw *draw, const char *state, guint element, double value, double within);

/* By Brent's method. The function must change sign between `low` and `high`. */
double hy_root(double (*function)(double x, void *data), const void *data, double low, double high);

/* Models that several groups use. */

/* Defines h0, e and g, and returns the Zeno time of a ball that is dropped from h0. */
double hy_let_ball(HyDraw *draw, double height, double restitution);
#define HY_BALL_FLOW "flow when h >= 0, h' = v; v' = -g; end\n"
#define HY_BALL_JUMP "jump when h <= 0 && v <= 0, v+ = -e * v; end\n"
#define HY_BALL "state h = h0; state v = 0\n" HY_BALL_FLOW HY_BALL_JUMP
/* A billiard in the disc of radius R, which is where `gauge` is at most `limit`. */
void hy_draw_round_billiard(HyDraw *draw, const char *gauge, const char *limit);
