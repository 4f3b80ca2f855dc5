#include "arc/hy-arc.h"

#include <math.h>
#include <string.h>

G_DEFINE_QUARK(hy_arc_error, hy_arc_error)

#define FIRST_CAPACITY 64

static void zeno_clear(gpointer zeno) {
  g_free(((HyZeno *)zeno)->state);
}

HyArc *hy_arc_new(const char *const *names, const char *const *labels, guint n_states) {
  HyArc *arc = g_atomic_rc_box_new0(HyArc);
  arc->column_names = g_strdupv((char **)names);
  arc->n_states = n_states;
  arc->n_columns = g_strv_length(arc->column_names);
  arc->stride = HY_ARC_FIRST_COLUMN + (gsize)arc->n_columns;
  arc->column_labels = g_new0(char *, arc->n_columns + 1);
  for (guint i = 0; i < arc->n_columns; i++)
    arc->column_labels[i] = g_strdup(labels && labels[i] ? labels[i] : "");
  arc->slides = g_array_new(FALSE, FALSE, sizeof(HySlide));
  arc->switches = g_array_new(FALSE, FALSE, sizeof(double));
  arc->zeno_points = g_array_new(FALSE, FALSE, sizeof(HyZeno));
  g_array_set_clear_func(arc->zeno_points, zeno_clear);
  return arc;
}

HyArc *hy_arc_ref(HyArc *arc) {
  return g_atomic_rc_box_acquire(arc);
}

static void arc_clear(gpointer data) {
  HyArc *arc = data;
  g_strfreev(arc->column_names);
  g_strfreev(arc->column_labels);
  g_free(arc->rows);
  g_free(arc->jump_rows);
  g_free(arc->jump_blocks);
  g_strfreev(arc->block_names);
  g_array_unref(arc->slides);
  g_array_unref(arc->switches);
  g_free(arc->message);
  g_free(arc->stop_label);
  g_clear_pointer(&arc->value_names, g_array_unref);
  g_clear_pointer(&arc->measures, g_array_unref);
  zeno_clear(&arc->zeno);
  g_array_unref(arc->zeno_points);
}

void hy_arc_unref(HyArc *arc) {
  g_atomic_rc_box_release_full(arc, arc_clear);
}

static gboolean resize_rows(HyArc *arc, gsize capacity) {
  double *rows = g_try_realloc_n(arc->rows, capacity, arc->stride * sizeof(double));
  if (!rows && capacity > 0)
    return FALSE;
  arc->rows = rows;
  arc->row_capacity = capacity;
  return TRUE;
}

static gboolean resize_jumps(HyArc *arc, gsize capacity) {
  gsize *rows = g_try_renew(gsize, arc->jump_rows, capacity);
  if (!rows)
    return FALSE;
  arc->jump_rows = rows;
  arc->jump_capacity = MIN(arc->jump_capacity, capacity);
  guint32 *blocks = g_try_renew(guint32, arc->jump_blocks, capacity);
  if (!blocks)
    return FALSE;
  arc->jump_blocks = blocks;
  arc->jump_capacity = capacity;
  return TRUE;
}

/* By half, so that the memory in use stays within 1.5 times the numbers. */
static gsize grown(gsize capacity) {
  return MAX(capacity + capacity / 2, FIRST_CAPACITY);
}

gboolean hy_arc_reserve(HyArc *arc, gsize n_rows, gsize n_jumps) {
  return (n_rows <= arc->row_capacity || resize_rows(arc, n_rows)) &&
         (n_jumps <= arc->jump_capacity || resize_jumps(arc, n_jumps));
}

double *hy_arc_append(HyArc *arc, double t, double j, guint32 block) {
  if (G_UNLIKELY(arc->n_rows == arc->row_capacity) && !resize_rows(arc, grown(arc->n_rows)))
    return NULL;
  if (arc->n_rows > 0 && j > hy_arc_j(arc, arc->n_rows - 1)) {
    if (G_UNLIKELY(arc->n_jumps == arc->jump_capacity) && !resize_jumps(arc, grown(arc->n_jumps)))
      return NULL;
    arc->jump_rows[arc->n_jumps] = arc->n_rows - 1;
    arc->jump_blocks[arc->n_jumps++] = block;
  }
  double *row = arc->rows + arc->n_rows++ * arc->stride;
  row[HY_ARC_T] = t;
  row[HY_ARC_J] = j;
  return row + HY_ARC_FIRST_COLUMN;
}

void hy_arc_drop_jumps(HyArc *arc, gsize count) {
  g_assert(count > 0 && count <= arc->n_jumps && arc->slides->len == 0);
  const gsize n_dropped = arc->jump_rows[count - 1] + 1;
  arc->n_rows -= n_dropped;
  arc->n_jumps -= count;
  memmove(arc->rows, hy_arc_row(arc, n_dropped), arc->n_rows * arc->stride * sizeof(double));
  for (gsize jump = 0; jump < arc->n_jumps; jump++) {
    arc->jump_rows[jump] = arc->jump_rows[jump + count] - n_dropped;
    arc->jump_blocks[jump] = arc->jump_blocks[jump + count];
  }
}

void hy_arc_trim(HyArc *arc) {
  resize_rows(arc, arc->n_rows);
  if (arc->n_jumps > 0)
    resize_jumps(arc, arc->n_jumps);
}

static void value_names_clear(gpointer data) {
  HyValueNames *named = data;
  g_free(named->variable);
  g_strfreev(named->names);
}

static void measured_clear(gpointer measured) {
  g_free(((HyMeasured *)measured)->name);
}

static void append_note(GArray **notes, gconstpointer note, guint size, GDestroyNotify clear) {
  if (!*notes) {
    *notes = g_array_new(FALSE, FALSE, size);
    g_array_set_clear_func(*notes, clear);
  }
  g_array_append_vals(*notes, note, 1);
}

void hy_arc_name_values(HyArc *arc, const char *variable, const char *const *names) {
  HyValueNames named = {g_strdup(variable), g_strdupv((char **)names)};
  append_note(&arc->value_names, &named, sizeof named, value_names_clear);
}

void hy_arc_add_measure(HyArc *arc, const char *name, double value) {
  HyMeasured measured = {g_strdup(name), value};
  append_note(&arc->measures, &measured, sizeof measured, measured_clear);
}

void hy_arc_copy_notes(HyArc *to, const HyArc *from) {
  g_assert(!to->value_names && !to->measures && !to->message && !to->stop_label);
  to->value_names = from->value_names ? g_array_ref(from->value_names) : NULL;
  to->measures = from->measures ? g_array_ref(from->measures) : NULL;
  to->cause = from->cause;
  to->message = g_strdup(from->message);
  to->stop_label = g_strdup(from->stop_label);
  to->stats = from->stats;
}

/* "q" or "q(2)", but not "q(2) + 1". */
static gboolean is_element(const char *column, const char *variable) {
  if (!g_str_has_prefix(column, variable))
    return FALSE;
  const char *rest = column + strlen(variable);
  return !*rest || (*rest == '(' && g_str_equal(rest + 1 + strspn(rest + 1, G_CSET_DIGITS), ")"));
}

const char *const *hy_arc_value_names(const HyArc *arc, guint column) {
  g_return_val_if_fail(column < arc->n_columns, NULL);
  for (guint i = 0; arc->value_names && i < arc->value_names->len; i++) {
    const HyValueNames *named = &g_array_index(arc->value_names, HyValueNames, i);
    if (is_element(arc->column_names[column], named->variable))
      return (const char *const *)named->names;
  }
  return NULL;
}

const char *hy_arc_value_name(const HyArc *arc, guint column, double value) {
  const char *const *names = hy_arc_value_names(arc, column);
  for (guint i = 0; names && names[i]; i++)
    if (value == i + 1)
      return names[i];
  return NULL;
}

void hy_arc_add_zeno_point(HyArc *arc, HyZeno zeno) {
  g_array_append_val(arc->zeno_points, zeno);
  zeno_clear(&arc->zeno);
  arc->zeno = zeno;
  arc->zeno.state = g_memdup2(zeno.state, arc->n_states * sizeof(double));
}

static gsize find_row(const HyArc *arc, gsize place, double value) {
  gsize low = 0, high = arc->n_rows;
  while (low < high) {
    gsize middle = low + (high - low) / 2;
    if (hy_arc_row(arc, middle)[place] < value)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

gsize hy_arc_find_t(const HyArc *arc, double t) {
  return find_row(arc, HY_ARC_T, t);
}

gsize hy_arc_find_j(const HyArc *arc, double j) {
  return find_row(arc, HY_ARC_J, j);
}

static HyArcPlace locate_between(const HyArc *arc, double t, gsize first, gsize last) {
  gsize row = hy_arc_find_t(arc, t);
  row = CLAMP(row, first, last);
  if (row == first || hy_arc_t(arc, row) <= t)
    return (HyArcPlace){row, 0};
  double before = hy_arc_t(arc, row - 1);
  return (HyArcPlace){row - 1, (t - before) / (hy_arc_t(arc, row) - before)};
}

HyArcPlace hy_arc_locate(const HyArc *arc, double t, double j) {
  g_return_val_if_fail(arc->n_rows > 0, (HyArcPlace){0});
  gsize flow = (gsize)fmin(fmax(round(j - hy_arc_j(arc, 0)), 0), (double)arc->n_jumps);
  return locate_between(arc, t, flow > 0 ? arc->jump_rows[flow - 1] + 1 : 0,
                        flow < arc->n_jumps ? arc->jump_rows[flow] : arc->n_rows - 1);
}

HyArcPlace hy_arc_locate_time(const HyArc *arc, double t) {
  g_return_val_if_fail(arc->n_rows > 0, (HyArcPlace){0});
  return locate_between(arc, t, 0, arc->n_rows - 1);
}

double hy_arc_value_at(const HyArc *arc, HyArcPlace place, gsize field) {
  double a = hy_arc_row(arc, place.row)[field];
  double b = place.share > 0 ? hy_arc_row(arc, place.row + 1)[field] : a;
  return a == b ? a : (1 - place.share) * a + place.share * b;
}

const char *hy_arc_jump_label(const HyArc *arc, gsize jump) {
  g_return_val_if_fail(jump < arc->n_jumps, NULL);
  guint32 block = arc->jump_blocks[jump];
  if (block == HY_NO_BLOCK || !arc->block_names || !*arc->block_names[block])
    return NULL;
  return arc->block_names[block];
}

double hy_arc_flow_length(const HyArc *arc, gsize jump) {
  g_return_val_if_fail(jump <= arc->n_jumps, 0);
  if (arc->n_rows == 0)
    return 0;
  gsize first = jump > 0 ? arc->jump_rows[jump - 1] : 0;
  gsize last = jump < arc->n_jumps ? arc->jump_rows[jump] : arc->n_rows - 1;
  return hy_arc_t(arc, last) - hy_arc_t(arc, first);
}

gboolean hy_arc_label_is_of_array(const HyArc *arc, guint column) {
  const char *label = arc->column_labels[column];
  return strchr(arc->column_names[column], '(') != NULL &&
         (arc->n_columns == 1 || (column > 0 && strcmp(arc->column_labels[column - 1], label) == 0) ||
          (column + 1 < arc->n_columns && strcmp(arc->column_labels[column + 1], label) == 0));
}
