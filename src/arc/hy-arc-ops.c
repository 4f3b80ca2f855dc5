#include "arc/hy-arc-ops.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "base/hy-number.h"
#include "base/hy-suggest.h"

#define MAX_RESAMPLED_BYTES 1e9

static gboolean is_before(const HyArc *a, gsize a_row, const HyArc *b, gsize b_row) {
  return hy_arc_t(a, a_row) < hy_arc_t(b, b_row) || hy_arc_j(a, a_row) < hy_arc_j(b, b_row);
}

/* By hybrid time, since the rows of the two arcs need not correspond. */
static void copy_slides(HyArc *to, const HyArc *from) {
  gsize row = 0;
  for (guint i = 0; i < from->slides->len; i++) {
    HySlide source = g_array_index(from->slides, HySlide, i);
    while (row < to->n_rows && is_before(to, row, from, source.first_row))
      row++;
    HySlide slide = {row, row};
    while (slide.last_row + 1 < to->n_rows && !is_before(from, source.last_row, to, slide.last_row + 1))
      slide.last_row++;
    if (slide.last_row > slide.first_row)
      g_array_append_val(to->slides, slide);
    row = slide.last_row;
  }
}

static void copy_switches(HyArc *to, const HyArc *from) {
  for (guint i = 0; to->n_rows > 0 && i < from->switches->len; i++) {
    double t = g_array_index(from->switches, double, i);
    if (t >= hy_arc_t(to, 0) && t <= hy_arc_t(to, to->n_rows - 1))
      g_array_append_val(to->switches, t);
  }
}

/* The outputs have no extrapolated limit, and keep their values from the last sample before it. */
static double *compute_zeno_state(const HyArc *arc, const HyZeno *zeno, const HyColumns *columns,
                                  guint count) {
  gsize row = MAX(hy_arc_find_t(arc, zeno->time), 1) - 1;
  g_autofree double *limit = g_memdup2(hy_arc_columns(arc, row), arc->n_columns * sizeof(double));
  memcpy(limit, zeno->state, arc->n_states * sizeof(double));
  double *state = g_new(double, count);
  columns->compute(zeno->time, hy_arc_j(arc, row), limit, state, columns->data);
  return state;
}

static HyZeno copy_zeno(const HyArc *to, const HyArc *from, HyZeno zeno, const HyColumns *new_states) {
  if (zeno.state && new_states)
    zeno.state = from->n_rows > 0 ? compute_zeno_state(from, &zeno, new_states, to->n_states) : NULL;
  else
    zeno.state = g_memdup2(zeno.state, from->n_states * sizeof(double));
  return zeno;
}

/* `new_states` is NULL if the states are the same. */
static void copy_zeno_points(HyArc *to, const HyArc *from, const HyColumns *new_states) {
  to->zeno = copy_zeno(to, from, from->zeno, new_states);
  for (guint i = 0; i < from->zeno_points->len; i++) {
    HyZeno zeno = copy_zeno(to, from, g_array_index(from->zeno_points, HyZeno, i), new_states);
    g_array_append_val(to->zeno_points, zeno);
  }
}

/* With room for `n_rows`, and what is known of the solve that made `arc`, but for its Zeno points. */
static HyArc *derive(const HyArc *arc, const char *const *names, const char *const *labels, guint n_states,
                     gsize n_rows, GError **error) {
  g_autoptr(HyArc) result = hy_arc_new(names, labels, n_states);
  if (!hy_arc_reserve(result, n_rows, MIN(arc->n_jumps, n_rows))) {
    g_set_error_literal(error, HY_ARC_ERROR, HY_ARC_ERROR_TOO_LARGE,
                        _("there is not enough memory for the arc; use fewer samples or columns"));
    return NULL;
  }
  result->block_names = g_strdupv(arc->block_names);
  hy_arc_copy_notes(result, arc);
  return g_steal_pointer(&result);
}

static HyArc *derive_same_columns(const HyArc *arc, gsize n_rows, GError **error) {
  HyArc *result = derive(arc, (const char *const *)arc->column_names, (const char *const *)arc->column_labels,
                         arc->n_states, n_rows, error);
  if (result)
    copy_zeno_points(result, arc, NULL);
  return result;
}

/* Appends the time of a row, and returns the columns to be filled. */
static double *append_like(HyArc *to, const HyArc *from, gsize row) {
  double jumps_before = hy_arc_j(from, row) - hy_arc_j(from, 0);
  guint32 block = jumps_before >= 1 ? from->jump_blocks[(gsize)jumps_before - 1] : HY_NO_BLOCK;
  return hy_arc_append(to, hy_arc_t(from, row), hy_arc_j(from, row), block);
}

static void copy_row(HyArc *to, const HyArc *from, gsize row) {
  memcpy(append_like(to, from, row), hy_arc_columns(from, row), from->n_columns * sizeof(double));
}

/* A sample at `t`, in the flow from `row` to the next. */
static void interpolate(HyArc *to, const HyArc *from, gsize row, double t) {
  double share = (t - hy_arc_t(from, row)) / (hy_arc_t(from, row + 1) - hy_arc_t(from, row));
  double *columns = hy_arc_append(to, t, hy_arc_j(from, row), HY_NO_BLOCK);
  for (guint i = 0; i < from->n_columns; i++)
    columns[i] = hy_arc_value_at(from, (HyArcPlace){row, share}, HY_ARC_FIRST_COLUMN + i);
}

HyArc *hy_arc_restrict(const HyArc *arc, HyDomain domain, GError **error) {
  double from = domain.t[0], to = domain.t[1];
  gsize low = hy_arc_find_j(arc, domain.j[0]), high = hy_arc_find_j(arc, nextafter(domain.j[1], INFINITY));
  gsize first = MAX(low, hy_arc_find_t(arc, from));
  gsize end = MIN(high, hy_arc_find_t(arc, nextafter(to, INFINITY)));
  HyArc *result = derive_same_columns(arc, (end > first ? end - first : 0) + 2, error);
  if (!result || !(from <= to))
    return result;

  gboolean cuts_start = first > low && first < high && hy_arc_t(arc, first) > from;
  if (cuts_start)
    interpolate(result, arc, first - 1, from);
  for (gsize row = first; row < end; row++)
    copy_row(result, arc, row);
  if (end > low && end < high && hy_arc_t(arc, end - 1) < to && !(cuts_start && from == to))
    interpolate(result, arc, end - 1, to);
  copy_slides(result, arc);
  copy_switches(result, arc);
  return result;
}

static gboolean is_flow_end(const HyArc *arc, gsize row) {
  return row == 0 || row + 1 == arc->n_rows || hy_arc_j(arc, row - 1) < hy_arc_j(arc, row + 1);
}

HyArc *hy_arc_resample(const HyArc *arc, double step, GError **error) {
  g_return_val_if_fail(step > 0, NULL);
  double start = arc->n_rows ? hy_arc_t(arc, 0) : 0;
  double n_steps = arc->n_rows ? (hy_arc_t(arc, arc->n_rows - 1) - start) / step : 0;
  if (!(n_steps * arc->stride * sizeof(double) <= MAX_RESAMPLED_BYTES)) {
    g_set_error(error, HY_ARC_ERROR, HY_ARC_ERROR_TOO_LARGE,
                _("a sample every %s would pass the limit of 1 GB; use a longer step"), HY_ROUNDED(step, 6));
    return NULL;
  }
  HyArc *result = derive_same_columns(arc, (gsize)n_steps + 2 * arc->n_jumps + 3, error);
  if (!result)
    return NULL;

  guint64 next = 1;
  for (gsize row = 0; row < arc->n_rows; row++) {
    double t = hy_arc_t(arc, row);
    /* A grid point that only rounding parts from a sample is that sample. */
    double slack = MIN(4 * DBL_EPSILON * MAX(fabs(t), fabs(start)), step / 4);
    gboolean is_on_grid = FALSE;
    for (; next <= n_steps + 1 && start + next * step <= t + slack; next++) {
      if (start + next * step >= t - slack)
        is_on_grid = TRUE;
      else
        interpolate(result, arc, row - 1, start + next * step);
    }
    if (is_on_grid || is_flow_end(arc, row))
      copy_row(result, arc, row);
  }
  copy_slides(result, arc);
  copy_switches(result, arc);
  return result;
}

/* "z(2)" belongs to z, and "h (m)" or "h [m]" to h. */
static gboolean belongs_to(const char *column, const char *name) {
  if (!g_str_has_prefix(column, name))
    return FALSE;
  const char *rest = column + strlen(name);
  rest += strspn(rest, " ");
  return *rest == '(' || *rest == '[';
}

gboolean hy_arc_find_columns(const HyArc *arc, const char *name, GArray *columns, GError **error) {
  for (guint i = 0; i < arc->n_columns; i++) {
    if (g_str_equal(arc->column_names[i], name)) {
      g_array_append_val(columns, i);
      return TRUE;
    }
  }
  guint64 number;
  if (arc->n_columns > 0 && g_ascii_string_to_unsigned(name, 10, 1, arc->n_columns, &number, NULL)) {
    guint column = number - 1;
    g_array_append_val(columns, column);
    return TRUE;
  }
  guint before = columns->len;
  for (guint i = 0; i < arc->n_columns; i++)
    if (belongs_to(arc->column_names[i], name))
      g_array_append_val(columns, i);
  if (columns->len > before)
    return TRUE;

  const char *nearest = hy_suggest(name, (const char *const *)arc->column_names, -1);
  if (nearest)
    g_set_error(error, HY_ARC_ERROR, HY_ARC_ERROR_NO_SUCH_COLUMN,
                _("there is no column `%s`; did you mean `%s`?"), name, nearest);
  else
    g_set_error(error, HY_ARC_ERROR, HY_ARC_ERROR_NO_SUCH_COLUMN,
                _("there is no column `%s`; give a name such as `%s`, or a number from 1 to %u"), name,
                arc->n_columns ? arc->column_names[0] : "x", arc->n_columns);
  return FALSE;
}

/* Each row gets the first `n_kept` columns of `arc`, and then the computed ones. */
static void compute_rows(HyArc *to, const HyArc *arc, guint n_kept, const HyColumns *columns) {
  for (gsize row = 0; row < arc->n_rows; row++) {
    double *results = append_like(to, arc, row);
    memcpy(results, hy_arc_columns(arc, row), n_kept * sizeof(double));
    columns->compute(hy_arc_t(arc, row), hy_arc_j(arc, row), hy_arc_columns(arc, row), results + n_kept,
                     columns->data);
  }
  g_array_append_vals(to->slides, arc->slides->data, arc->slides->len);
  copy_switches(to, arc);
}

HyArc *hy_arc_replace_columns(const HyArc *arc, const HyColumns *columns, GError **error) {
  guint count = g_strv_length((char **)columns->names);
  HyArc *result = derive(arc, columns->names, columns->labels, count, arc->n_rows, error);
  if (!result)
    return NULL;
  compute_rows(result, arc, 0, columns);
  copy_zeno_points(result, arc, columns);
  return result;
}

HyArc *hy_arc_append_columns(const HyArc *arc, const HyColumns *columns, GError **error) {
  guint kept = arc->n_columns, total = kept + g_strv_length((char **)columns->names);
  g_autofree const char **names = g_new0(const char *, total + 1);
  g_autofree const char **labels = g_new0(const char *, total + 1);
  for (guint i = 0; i < total; i++) {
    names[i] = i < kept ? arc->column_names[i] : columns->names[i - kept];
    labels[i] = i < kept ? arc->column_labels[i] : columns->labels ? columns->labels[i - kept] : NULL;
  }
  HyArc *result = derive(arc, names, labels, arc->n_states, arc->n_rows, error);
  if (!result)
    return NULL;
  compute_rows(result, arc, kept, columns);
  copy_zeno_points(result, arc, NULL);
  return result;
}

typedef struct {
  const guint *columns;
  guint count;
} Selection;

static void pick(double t, double j, const double *columns, double *results, gpointer data) {
  const Selection *selection = data;
  for (guint i = 0; i < selection->count; i++)
    results[i] = columns[selection->columns[i]];
}

HyArc *hy_arc_select(const HyArc *arc, const guint *columns, guint count, GError **error) {
  g_autofree const char **names = g_new0(const char *, count + 1);
  g_autofree const char **labels = g_new0(const char *, count + 1);
  for (guint i = 0; i < count; i++) {
    g_return_val_if_fail(columns[i] < arc->n_columns, NULL);
    names[i] = arc->column_names[columns[i]];
    labels[i] = arc->column_labels[columns[i]];
  }
  Selection selection = {columns, count};
  return hy_arc_replace_columns(arc, &(HyColumns){names, labels, pick, &selection}, error);
}
