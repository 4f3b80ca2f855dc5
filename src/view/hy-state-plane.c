#include "view/hy-state-plane.h"

#include <glib/gi18n-lib.h>

#include "base/hy-number.h"
#include "type/hy-label.h"
#include "view/hy-lyapunov.h"
#include "view/hy-slicing.h"

/* What a plane shares with its copies. Immutable. */
typedef struct {
  HySlice slice; /* without its system and solution */
  HyArc *arc;
  HySliced sliced;
  char *caption;
  GArray *layers; /* HyPlaneLayer: the functions', and then the borders */
} Shared;

struct HyStatePlane {
  Shared *shared;
  HyBoundFormula *boxes, *points, *flow;
  GPtrArray *layers; /* HyBoundFormula, or NULL for a layer that has none */
  double *state;     /* the whole of it, with the point of the plane put in */
  HyInterval *box;
};

gsize hy_slice_find_flow(const HyArc *arc, gsize row) {
  gsize later = hy_arc_find_t(arc, nextafter(hy_arc_t(arc, row), INFINITY));
  return later < arc->n_rows ? later - 1 : row;
}

static char *write_caption(const Shared *shared) {
  const GArray *held = shared->sliced.held;
  if (held->len == 0 || (!shared->slice.sets && !shared->sliced.flow && shared->layers->len == 0))
    return NULL;
  g_autoptr(GString) values = g_string_new(NULL);
  for (guint i = 0; i < MIN(held->len, HY_MAX_NAMED_HELD); i++) {
    guint field = g_array_index(held, guint, i);
    g_autofree char *name =
        hy_label_from_name(field == HY_ARC_T   ? "t"
                           : field == HY_ARC_J ? "j"
                                               : shared->arc->column_names[field - HY_ARC_FIRST_COLUMN]);
    double value = hy_arc_row(shared->arc, shared->slice.row)[field];
    const char *word = field < HY_ARC_FIRST_COLUMN
                           ? NULL
                           : hy_arc_value_name(shared->arc, field - HY_ARC_FIRST_COLUMN, value);
    g_autofree char *text = word ? hy_label_escape(word) : g_strdup(HY_ROUNDED(value, 4));
    g_string_append_printf(values, "%s%s = %s", i > 0 ? ", " : "", name, text);
  }
  g_string_replace(values, "-", "−", 0);
  if (held->len > HY_MAX_NAMED_HELD)
    g_string_append(values, ", …");
  if (shared->layers->len > 0)
    return g_strdup_printf(_("The plane for %s"), values->str);
  if (!shared->slice.sets || shared->sliced.n_held_in_sets == 0)
    return g_strdup_printf(_("Arrows for %s"), values->str);
  return g_strdup_printf(shared->sliced.flow ? _("Sets and arrows for %s") : _("Sets for %s"), values->str);
}

static guint count_functions(const Shared *shared) {
  return shared->slice.functions ? shared->slice.functions->functions->len : 0;
}

static const HyPlaneFunction *function_at(const Shared *shared, guint layer) {
  return &g_array_index(shared->slice.functions->functions, HyPlaneFunction, layer);
}

static void list_layers(Shared *shared) {
  const GArray *levels = shared->slice.levels;
  shared->layers = g_array_new(FALSE, FALSE, sizeof(HyPlaneLayer));
  for (guint i = 0; i < count_functions(shared); i++) {
    HyPlaneLayer layer = function_at(shared, i)->layer;
    layer.levels = levels ? (const double *)levels->data : NULL;
    layer.n_levels = levels ? levels->len : 0;
    g_array_append_val(shared->layers, layer);
  }
  if (shared->sliced.block)
    g_array_append_vals(shared->layers,
                        &(HyPlaneLayer){HY_LAYER_BORDERS, shared->sliced.cost, _("Border between flows")}, 1);
}

static void shared_clear(gpointer data) {
  Shared *shared = data;
  hy_inputs_unref(shared->slice.inputs);
  hy_arc_unref(shared->arc);
  hy_sliced_clear(&shared->sliced);
  g_free(shared->caption);
  g_array_unref(shared->layers);
  g_clear_pointer(&shared->slice.functions, hy_plane_functions_unref);
  g_clear_pointer(&shared->slice.levels, g_array_unref);
  g_clear_pointer(&shared->slice.basin, hy_basin_unref);
}

/* Takes the reference. */
static HyStatePlane *bind_plane(Shared *shared) {
  const HySliced *sliced = &shared->sliced;
  HyStatePlane *plane = g_new(HyStatePlane, 1);
  *plane = (HyStatePlane){shared, hy_formula_bind(sliced->boxes, NULL), hy_formula_bind(sliced->points, NULL),
                          sliced->flow ? hy_formula_bind(sliced->flow, NULL) : NULL};
  const HyInputs *inputs = shared->slice.inputs;
  plane->layers = g_ptr_array_new_with_free_func((GDestroyNotify)hy_bound_formula_free);
  for (guint i = 0; i < shared->layers->len; i++) {
    HyFormula *formula = i < count_functions(shared) ? function_at(shared, i)->formula : sliced->block;
    g_ptr_array_add(plane->layers, formula ? hy_formula_bind(formula, inputs->parameters) : NULL);
  }
  plane->state = g_memdup2(hy_arc_columns(shared->arc, shared->slice.row), inputs->n_states * sizeof(double));
  plane->box = g_new(HyInterval, inputs->n_states);
  return plane;
}

static gboolean is_of_slice(const Shared *shared, const HySlice *slice) {
  const HySlice *own = &shared->slice;
  return own->inputs == slice->inputs && shared->arc == hy_arc_index_arc(slice->solution) &&
         own->row == slice->row && own->states[0] == slice->states[0] && own->states[1] == slice->states[1] &&
         own->sets == slice->sets && own->field == slice->field && own->borders == slice->borders &&
         own->functions == slice->functions && own->basin == slice->basin &&
         (!own->functions || own->levels == slice->levels);
}

HyStatePlane *hy_state_plane_renew(HyStatePlane *older, const HySlice *slice) {
  if (older && is_of_slice(older->shared, slice))
    return older;
  g_clear_pointer(&older, hy_state_plane_free);
  Shared *shared = g_atomic_rc_box_new(Shared);
  *shared = (Shared){*slice, hy_arc_ref(hy_arc_index_arc(slice->solution))};
  hy_inputs_ref(slice->inputs);
  shared->slice.functions = slice->functions ? hy_plane_functions_ref(slice->functions) : NULL;
  shared->slice.levels = slice->levels ? g_array_ref(slice->levels) : NULL;
  shared->slice.basin = slice->basin ? hy_basin_ref(slice->basin) : NULL;
  hy_sliced_init(&shared->sliced, slice);
  list_layers(shared);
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
  g_ptr_array_unref(plane->layers);
  g_free(plane->state);
  g_free(plane->box);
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

static gboolean grows_at(const HyStatePlane *plane, guint layer, const double *row) {
  HyInterval change = hy_bounds_near(plane->layers->pdata[layer], row[HY_ARC_T], row[HY_ARC_J], plane->state,
                                     plane->shared->slice.inputs->n_states, plane->box);
  return change.low > 0 && change.low <= change.high;
}

static double evaluate(guint layer, HyPoint at, gpointer data) {
  const HyStatePlane *plane = data;
  const Shared *shared = plane->shared;
  HyLayerKind kind = g_array_index(shared->layers, HyPlaneLayer, layer).kind;
  HyBoundFormula *formula = plane->layers->pdata[layer];
  if (!formula)
    return kind == HY_LAYER_HEAT && shared->slice.basin ? hy_basin_value(shared->slice.basin, at) : NAN;
  const double *row = hy_arc_row(shared->arc, shared->slice.row), point[] = {at.x, at.y};
  for (guint axis = 0; axis < 2; axis++)
    plane->state[shared->slice.states[axis]] = point[axis];
  double value;
  hy_bound_formula_run(formula, row[HY_ARC_T], row[HY_ARC_J], kind == HY_LAYER_BORDERS ? point : plane->state,
                       &value);
  if (kind == HY_LAYER_GROWTH)
    return value > 0 && sample(at, data).sets[function_at(shared, layer)->set] && grows_at(plane, layer, row);
  return kind == HY_LAYER_SET ? fabs(value) > 0 : value;
}

static HyMembership enclose_layer(guint layer, HyRange x, HyRange y, gboolean is_tiny, gpointer data) {
  const HyStatePlane *plane = data;
  const HySlice *slice = &plane->shared->slice;
  const HyPlaneFunction *function = function_at(plane->shared, layer);
  if (!function->formula)
    return HY_SET_OUTSIDE;
  const double *row = hy_arc_row(plane->shared->arc, slice->row);
  for (guint i = 0; i < slice->inputs->n_states; i++)
    plane->box[i] = (HyInterval){plane->state[i], plane->state[i]};
  plane->box[slice->states[0]] = (HyInterval){x.low, x.high};
  plane->box[slice->states[1]] = (HyInterval){y.low, y.high};
  HyInterval bounds;
  hy_bound_formula_enclose(plane->layers->pdata[layer], row[HY_ARC_T], row[HY_ARC_J], plane->box, &bounds);
  if (function->layer.kind == HY_LAYER_SET)
    return membership(bounds);

  G_STATIC_ASSERT(HY_BLOCK_FLOW == 0 && HY_BLOCK_JUMP == 1);
  HyMembership sets[] = {HY_SET_UNDECIDED, HY_SET_UNDECIDED};
  enclose(x, y, sets, data);
  HyMembership in_set = sets[function->set];
  if (in_set == HY_SET_OUTSIDE || !(bounds.high > 0))
    return HY_SET_OUTSIDE;
  /* The bounds of a tiny box are no wider than rounding, and those of a change that is zero along a line
   * never part from it. So the middle decides. */
  if (is_tiny && in_set == HY_SET_INSIDE)
    return evaluate(layer, (HyPoint){x.low / 2 + x.high / 2, y.low / 2 + y.high / 2}, data) == 1
               ? HY_SET_INSIDE
               : HY_SET_OUTSIDE;
  return bounds.low > 0 ? in_set : is_tiny ? HY_SET_OUTSIDE : HY_SET_UNDECIDED;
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
      .layers = (const HyPlaneLayer *)shared->layers->data,
      .n_layers = shared->layers->len,
      .evaluate = evaluate,
      .enclose_layer = enclose_layer,
  };
}
