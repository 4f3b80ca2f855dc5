#include "hy-family.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_roots.h>

#define MIN_DRAWS 3
#define SLOW_FACTOR 10

typedef struct {
  char name[32];
  double value, within;
} Final;

void hy_write(HyDraw *draw, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_string_append_vprintf(draw->text, format, arguments);
  va_end(arguments);
  g_string_append_c(draw->text, '\n');
}

double hy_let(HyDraw *draw, const char *name, double value) {
  if (name != NULL)
    hy_write(draw, "%s = %.17g", name, value);
  return value;
}

static double to_three_digits(double value) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  return g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.3g", value), NULL);
}

double hy_between(HyDraw *draw, const char *name, double low, double high) {
  return hy_let(draw, name, to_three_digits(g_rand_double_range(draw->random, low, high)));
}

double hy_scale(HyDraw *draw, const char *name, double low, double high) {
  return hy_let(draw, name, to_three_digits(exp(g_rand_double_range(draw->random, log(low), log(high)))));
}

double hy_eighths(HyDraw *draw, const char *name, double low, double high) {
  return hy_let(draw, name, hy_whole(draw, NULL, (int)ceil(8 * low), (int)floor(8 * high)) / 8.0);
}

int hy_whole(HyDraw *draw, const char *name, int low, int high) {
  return (int)hy_let(draw, name, g_rand_int_range(draw->random, low, high + 1));
}

void hy_let_column(HyDraw *draw, const char *name, const double *values, guint count) {
  g_string_append_printf(draw->text, "%s = [", name);
  for (guint i = 0; i < count; i++)
    g_string_append_printf(draw->text, "%.17g%s", values[i], i + 1 < count ? "; " : "]\n");
}

void hy_expect_jump(HyDraw *draw, double t) {
  g_array_append_val(draw->jump_times, t);
}

void hy_expect_ticks(HyDraw *draw, double first, double period, int count) {
  for (int k = 0; k < count; k++)
    hy_expect_jump(draw, first + k * period);
  draw->end = first + (count - 0.5) * period;
}

void hy_expect_pairs(HyDraw *draw, double first, double second, double period, int count) {
  for (int k = 0; k < count; k++) {
    const int n_periods = k / 2;
    const double t = (k % 2 == 0 ? first : second) + n_periods * period;
    hy_expect_jump(draw, t);
    draw->end = t + (k % 2 == 0 ? second - first : first + period - second) / 2;
  }
}

void hy_expect_zeno(HyDraw *draw, double t, double within) {
  draw->has_any_jumps = TRUE;
  draw->cause = HY_CAUSE_ZENO;
  draw->zeno_time = t;
  draw->within = within;
  draw->end = t + (t - draw->start) * hy_between(draw, NULL, 0.2, 2);
}

void hy_expect_final(HyDraw *draw, const char *state, guint element, double value, double within) {
  Final final = {.value = value, .within = within};
  if (element > 0)
    g_snprintf(final.name, sizeof final.name, "%s(%u)", state, element);
  else
    g_strlcpy(final.name, state, sizeof final.name);
  g_array_append_val(draw->finals, final);
}

double hy_root(double (*function)(double x, void *data), const void *data, double low, double high) {
  gsl_function equation = {function, (void *)data};
  gsl_root_fsolver *solver = gsl_root_fsolver_alloc(gsl_root_fsolver_brent);
  int status = gsl_root_fsolver_set(solver, &equation, low, high);
  while (status == GSL_SUCCESS &&
         gsl_root_test_interval(gsl_root_fsolver_x_lower(solver), gsl_root_fsolver_x_upper(solver), 0,
                                1e-14) == GSL_CONTINUE)
    status = gsl_root_fsolver_iterate(solver);
  g_assert_cmpint(status, ==, GSL_SUCCESS);
  const double root = gsl_root_fsolver_root(solver);
  gsl_root_fsolver_free(solver);
  return root;
}

double hy_let_ball(HyDraw *draw, double height, double restitution) {
  hy_let(draw, "h0", height);
  hy_let(draw, "e", restitution);
  hy_let(draw, "g", GRAVITY);
  return sqrt(2 * height / GRAVITY) * (1 + restitution) / (1 - restitution);
}

/* The ball starts in the middle of a chord, and reflection keeps the chords equally long. */
void hy_draw_round_billiard(HyDraw *draw, const char *gauge, const char *limit) {
  const double radius = hy_between(draw, "R", 0.4, 4), speed = hy_between(draw, "speed", 0.4, 4);
  const double offset = hy_between(draw, "offset", 0.1 * radius, 0.9 * radius);
  hy_write(draw,
           "state p = [offset; 0]; state v = [0; speed]; gauge = %s; limit = %s\n"
           "flow when gauge <= limit, p' = v; end\n"
           "jump when gauge >= limit && dot(p, v) >= 0, v+ = v - 2 * dot(p, v) / dot(p, p) * p; end",
           gauge, limit);
  const double chord = 2 * sqrt(radius * radius - offset * offset) / speed;
  hy_expect_ticks(draw, chord / 2, chord, hy_whole(draw, NULL, 3, 25));
}

typedef struct {
  const HyKind *kind;
  guint number;
  const char *changes;
} Case;

static gboolean agrees(const char *what, double got, double want, double within) {
  if (fabs(got - want) <= within)
    return TRUE;
  g_test_fail_printf("%s is %.17g, not within %.2g of %.17g", what, got, within, want);
  return FALSE;
}

static guint column_of(const HyArc *arc, const char *name) {
  for (guint i = 0; i < arc->n_states; i++)
    if (g_str_equal(arc->column_names[i], name))
      return i;
  g_error("there is no state %s", name);
}

static gboolean is_answer(const HyArc *arc, const HyDraw *draw) {
  const gboolean is_zeno = !isnan(draw->zeno_time);
  if (arc->cause != draw->cause) {
    g_test_fail_printf("it ends at t = %g with cause %d, not %d. %s", hy_test_final_time(arc), arc->cause,
                       draw->cause, arc->message != NULL ? arc->message : "");
    return FALSE;
  }
  gboolean is_right =
      agrees("the kind of Zeno", arc->zeno.kind, is_zeno ? HY_ZENO_ACCUMULATION : HY_ZENO_NONE, 0) &&
      (!is_zeno || agrees("the Zeno time", arc->zeno.time, draw->zeno_time, draw->within)) &&
      (isnan(draw->stop_time) ||
       agrees("the last t", hy_test_final_time(arc), draw->stop_time, draw->within)) &&
      (draw->has_any_jumps || agrees("the number of jumps", (double)arc->n_jumps, draw->jump_times->len, 0));
  for (guint i = 0; is_right && i < draw->jump_times->len; i++)
    is_right = agrees("a jump's time", hy_test_jump_time(arc, i), g_array_index(draw->jump_times, double, i),
                      draw->within);
  for (guint i = 0; is_right && i < draw->finals->len; i++) {
    const Final *final = &g_array_index(draw->finals, Final, i);
    is_right =
        agrees(final->name, hy_test_final(arc, column_of(arc, final->name)), final->value, final->within);
  }
  return is_right;
}

static void test_draw(gconstpointer data) {
  const Case *test = data;
  g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(test->kind->name) + test->number);
  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double)),
                    finals = g_array_new(FALSE, FALSE, sizeof(Final));
  HyDraw draw = {.random = random,
                 .variant = test->number % test->kind->n_variants,
                 .text = text,
                 .jump_times = times,
                 .finals = finals,
                 .cause = HY_CAUSE_T_REACHED_END_OF_TSPAN,
                 .stop_time = NAN,
                 .zeno_time = NAN,
                 .within = 1e-6};
  test->kind->draw(&draw);
  g_assert_cmpfloat(draw.end, >, draw.start);
  /* The limit on memory ends a solve that has lost its way. */
  hy_write(&draw, "option tspan = [%.17g, %.17g]; option jspan = [0, 1e5]; option maxmemory = 50", draw.start,
           draw.end);
  g_autoptr(HyArc) arc = hy_test_solve(text->str, test->changes);
  if (!is_answer(arc, &draw) || g_test_verbose())
    g_test_message("%s", text->str);
}

int hy_families_run(int argc, char **argv, const char *group, const HyKind *kinds, gsize count) {
  g_test_init(&argc, &argv, NULL);
  for (const HyKind *kind = kinds; kind < kinds + count; kind++)
    for (guint i = 0; i < MAX(MIN_DRAWS, kind->n_variants) * (g_test_slow() ? SLOW_FACTOR : 1); i++) {
      g_autofree char *path = g_strdup_printf("/%s/%s/%u", group, kind->name, i);
      const Case test = {kind, i, argv[1]};
      g_test_add_data_func_full(path, g_memdup2(&test, sizeof test), test_draw, g_free);
    }
  /* Or the first draw that fails would end the run. */
  g_test_set_nonfatal_assertions();
  return g_test_run();
}
