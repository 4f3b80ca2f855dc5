#include "view/hy-state-plane.h"

#include <glib/gi18n-lib.h>

#include "base/hy-number.h"
#include "type/hy-label.h"
#include "view/hy-slicing.h"

#define MAX_NAMED 3

/* What a plane shares with its copies. Immutable. */
typedef struct {
  HySlice slice; /* without its system and solution */
  HyArc *arc;
  HySliced sliced;
  char *caption;
} Shared;

struct HyStatePlane {
  Shared *shared;
  HyBoundFormula *boxes, *points, *flow;
};

gsize hy_slice_find_flow(const HyArc *arc, gsize row) {
  gsize later = hy_arc_find_t(arc, nextafter(hy_arc_t(arc, row), INFINITY));
  return later < arc->n_rows ? later - 1 : row;
}

static char *write_caption(const Shared *shared) {
  const GArray *held = shared->sliced.held;
  if (held->len == 0 || (!shared->slice.sets && !shared->sliced.flow))
    return NULL;
  g_autoptr(GString) values = g_string_new(NULL);
  for (guint i = 0; i < MIN(held->len, MAX_NAMED); i++) {
    guint field = g_array_index(held, guint, i);
    g_autofree char *name =
        hy_label_from_name(field == HY_ARC_T   ? "t"
                           : field == HY_ARC_J ? "j"
                                               : shared->arc->column_names[field - HY_ARC_FIRST_COLUMN]);
    g_string_append_printf(values, "%s%s = %s", i > 0 ? ", " : "", name,
                           HY_ROUNDED(hy_arc_row(shared->arc, shared->slice.row)[field], 4));
  }
  g_string_replace(values, "-", "−", 0);
  if (held->len > MAX_NAMED)
    g_string_append(values, ", …");
  if (!shared->slice.sets || shared->sliced.n_held_in_sets == 0)
    return g_strdup_printf(_("Arrows for %s"), values->str);
  return g_strdup_printf(shared->sliced.flow ? _("Sets and arrows for %s") : _("Sets for %s"), values->str);
}

static void shared_clear(gpointer data) {
  Shared *shared = data;
  hy_inputs_unref(shared->slice.inputs);
  hy_arc_unref(shared->arc);
  hy_sliced_clear(&shared->sliced);
  g_free(shared->caption);
}

/* Takes the reference. */
static HyStatePlane *bind_plane(Shared *shared) {
  const HySliced *sliced = &shared->sliced;
  HyStatePlane *plane = g_new(HyStatePlane, 1);
  *plane = (HyStatePlane){shared, hy_formula_bind(sliced->boxes, NULL), hy_formula_bind(sliced->points, NULL),
                          sliced->flow ? hy_formula_bind(sliced->flow, NULL) : NULL};
  return plane;
}

static gboolean is_of_slice(const Shared *shared, const HySlice *slice) {
  const HySlice *own = &shared->slice;
  return own->inputs == slice->inputs && shared->arc == hy_arc_index_arc(slice->solution) &&
         own->row == slice->row && own->states[0] == slice->states[0] && own->states[1] == slice->states[1] &&
         own->sets == slice->sets && own->field == slice->field;
}

HyStatePlane *hy_state_plane_renew(HyStatePlane *older, const HySlice *slice) {
  if (older && is_of_slice(older->shared, slice))
    return older;
  g_clear_pointer(&older, hy_state_plane_free);
  Shared *shared = g_atomic_rc_box_new(Shared);
  *shared = (Shared){*slice, hy_arc_ref(hy_arc_index_arc(slice->solution))};
  hy_inputs_ref(slice->inputs);
  hy_sliced_init(&shared->sliced, slice);
  shared->slice.system = NULL;
  shared->slice.solution = NULL;
  shared->caption = write_caption(shared);
  return bind_plane(shared);
}

HyStatePlane *hy_state_plane_copy(const HyStatePlane *plane) {
  return bind_plane(g_atomic_rc_box_acquire(plane->shared));
}

void hy_state_plane_free(HyStatePlane *plane) {
  hy_bound_formula_free(plane->boxes);
  hy_bound_formula_free(plane->points);
  hy_bound_formula_free(plane->flow);
  g_atomic_rc_box_release_full(plane->shared, shared_clear);
  g_free(plane);
}

static HyMembership membership(HyInterval truth) {
  if (truth.low > truth.high || (truth.low == 0 && truth.high == 0))
    return HY_SET_OUTSIDE;
  return truth.low > 0 || truth.high < 0 ? HY_SET_INSIDE : HY_SET_UNDECIDED;
}

static void enclose(HyRange x, HyRange y, HyMembership sets[2], gpointer data) {
  const HyStatePlane *plane = data;
  HyInterval truths[2];
  hy_bound_formula_enclose(plane->boxes, 0, 0, (HyInterval[]){{x.low, x.high}, {y.low, y.high}}, truths);
  for (guint set = 0; set < 2; set++)
    if (sets[set] == HY_SET_UNDECIDED)
      sets[set] = membership(truths[set]);
}

static HyPlanePoint sample(HyPoint at, gpointer data) {
  const HyStatePlane *plane = data;
  double results[3];
  hy_bound_formula_run(plane->points, 0, 0, (double[]){at.x, at.y}, results);
  return (HyPlanePoint){{results[HY_SLICED_IN_C] == 1, results[HY_SLICED_IN_D] == 1},
                        isnan(results[HY_SLICED_REGION]) ? INFINITY : results[HY_SLICED_REGION]};
}

static gboolean flow(HyPoint at, HyPoint *derivative, gpointer data) {
  const HyStatePlane *plane = data;
  double results[3];
  hy_bound_formula_run(plane->flow, 0, 0, (double[]){at.x, at.y}, results);
  *derivative = (HyPoint){results[1], results[2]};
  return results[HY_SLICED_IN_C] == 1;
}

HyPhasePlane hy_state_plane_describe(HyStatePlane *plane) {
  const Shared *shared = plane->shared;
  return (HyPhasePlane){
      .enclose = shared->slice.sets ? enclose : NULL,
      .sample = sample,
      .flow = plane->flow ? flow : NULL,
      .data = plane,
      .cost = shared->sliced.cost,
      .caption = shared->caption,
      .sets_change = shared->sliced.n_held_in_sets > 0,
      .jumps_first = shared->slice.inputs->options.priority == HY_PRIORITY_JUMP,
  };
}
