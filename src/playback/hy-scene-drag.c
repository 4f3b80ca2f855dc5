/* The held point of a shape is a function of the state, known only by its values. Damped least squares (as in
 * Levenberg's method) moves it toward the pointer: each step is the least change of the states, measured in
 * their ranges, that would close the gap if the function were linear, and it is damped until the gap shrinks.
 * That also works with one state for two coordinates, as for a pendulum, and with more states than two. */
#include "playback/hy-scene-drag.h"

#include "base/hy-number.h"

#define MAX_MOVERS 16
#define MAX_STEPS 60
/* In shares of a state's range: the difference for a derivative, and the longest step. */
#define NUDGE 1e-6
#define LONGEST_STEP 0.1
/* In pixels: how near a shape, and the tip of an arrow, the pointer must be; and the least way that a state's
 * whole range must move it. */
#define REACH 5
#define TIP_REACH 12
#define LEAST_TRAVEL 2

typedef struct {
  guint slot;
  HyRange limits;
  double unit;
  HyPoint slope; /* of the held point, for each unit */
} Mover;

struct HySceneDrag {
  HyBoundScene *scene;
  HyHybridTime start;
  HySceneCamera camera;
  HyPoint size; /* of the picture */
  double *state;
  GArray *movers; /* Mover */

  HyShape shape; /* without its points */
  guint segment;
  HyPoint share;  /* along a line's segment, or along each side of a rectangle */
  HyPoint offset; /* of the pointer from the held point */
};

/* An arrow is held by its length and direction, so that its tail stays. */
static HyPoint held_point(const HySceneDrag *drag, const double *x, const double *y) {
  const HyShape *shape = &drag->shape;
  if (shape->kind == HY_SHAPE_ARROW)
    return (HyPoint){x[1] - x[0], y[1] - y[0]};
  if (shape->kind == HY_SHAPE_RECTANGLE || (shape->kind == HY_SHAPE_LINE && !shape->is_filled)) {
    guint i = drag->segment;
    return (HyPoint){x[i] + drag->share.x * (x[i + 1] - x[i]), y[i] + drag->share.y * (y[i + 1] - y[i])};
  }
  HyPoint mean = {0, 0};
  for (guint i = 0; i < shape->n_points; i++)
    mean = (HyPoint){mean.x + x[i] / shape->n_points, mean.y + y[i] / shape->n_points};
  return mean;
}

static HyPoint locate(const HySceneDrag *drag) {
  const double *x, *y;
  hy_bound_scene_locate(drag->scene, drag->shape.id, drag->start.t, drag->start.j, drag->state, &x, &y);
  return held_point(drag, x, y);
}

static HyPoint to_scene(const HySceneDrag *drag, HySceneCamera camera, HyPoint pixel) {
  return (HyPoint){camera.center.x + (pixel.x - drag->size.x / 2) / camera.zoom,
                   camera.center.y - (pixel.y - drag->size.y / 2) / camera.zoom};
}

static gboolean touches_line(HySceneDrag *drag, const HyShape *line, HyPoint point, double reach) {
  gboolean is_within = FALSE, is_near = FALSE;
  for (guint i = 0; i < line->n_points - !line->is_filled; i++) {
    guint next = (i + 1) % line->n_points;
    HyPoint a = {line->x[i], line->y[i]}, b = {line->x[next], line->y[next]};
    double share = hy_segment_nearest(a, b, point),
           distance = hy_point_distance(hy_point_between(a, b, share), point);
    is_within ^=
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) * (b.x - a.x) / (b.y - a.y);
    if (distance < reach) {
      is_near = TRUE;
      reach = distance;
      drag->segment = i;
      drag->share = (HyPoint){share, share};
    }
  }
  return is_near || (is_within && line->is_filled);
}

static gboolean touches(HySceneDrag *drag, const HyShape *shape, HyPoint point, double zoom) {
  HyPoint first = {shape->x[0], shape->y[0]},
          last = {shape->x[shape->n_points - 1], shape->y[shape->n_points - 1]};
  double beyond = hy_point_distance(first, point) - shape->radius;
  HyRect rect = {first.x, first.y, last.x - first.x, last.y - first.y};
  switch (shape->kind) {
  case HY_SHAPE_CIRCLE:
    return (shape->is_filled ? beyond : fabs(beyond)) <= REACH / zoom;
  case HY_SHAPE_RECTANGLE:
    drag->segment = 0;
    drag->share = (HyPoint){fmax(fmin((point.x - rect.x) / rect.width, 1), 0),
                            fmax(fmin((point.y - rect.y) / rect.height, 1), 0)};
    return hy_rect_contains(hy_rect_grow(rect, REACH / zoom), point);
  case HY_SHAPE_LINE:
    return touches_line(drag, shape, point, REACH / zoom);
  case HY_SHAPE_ARROW:
    return hy_point_distance(last, point) <= MIN(TIP_REACH / zoom, hy_point_distance(first, last) / 2);
  default:
    return FALSE;
  }
}

/* Such as a ground that is drawn around wherever the walker is. */
static gboolean is_scenery(const HySceneDrag *drag, const HyShape *shape, HySceneCamera camera) {
  for (guint i = 0; i < shape->n_points; i++) {
    if (fabs(shape->x[i] - camera.center.x) * camera.zoom > drag->size.x ||
        fabs(shape->y[i] - camera.center.y) * camera.zoom > drag->size.y)
      return TRUE;
  }
  return FALSE;
}

/* Modes and counters, which only jumps change, are left alone. */
static gboolean flows(const HySystem *system, guint slot) {
  const GPtrArray *blocks = system->blocks[HY_BLOCK_FLOW];
  for (guint i = 0; i < blocks->len; i++) {
    if (((const HyBlock *)blocks->pdata[i])->values[slot] != HY_NODE_ZERO)
      return TRUE;
  }
  return FALSE;
}

static GArray *list_candidates(const HySystem *system, const double *state) {
  GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Mover));
  for (guint slot = 0; slot < hy_variables_slot_count(&system->states); slot++) {
    const HyVariable *variable = hy_variables_at_slot(&system->states, slot);
    Mover mover = {slot, {-G_MAXDOUBLE, G_MAXDOUBLE}, MAX(fabs(state[slot]), 1)};
    if (variable->has_range && variable->low < variable->high) {
      mover.limits = (HyRange){MIN(variable->low, state[slot]), MAX(variable->high, state[slot])};
      mover.unit = mover.limits.high - mover.limits.low;
    }
    if (flows(system, slot) && !variable->value_names)
      g_array_append_val(candidates, mover);
  }
  return candidates;
}

/* How far the held point moves from `here`, for each unit by which these states do. They move by unequal
 * shares, so that their effects do not cancel. */
static HyPoint find_slope(const HySceneDrag *drag, HyPoint here, const Mover *movers, guint count) {
  g_autofree double *kept = g_new(double, count);
  for (guint i = 0; i < count; i++) {
    kept[i] = drag->state[movers[i].slot];
    drag->state[movers[i].slot] += NUDGE * movers[i].unit * sqrt(1 + G_PI * i / count);
  }
  HyPoint there = locate(drag);
  for (guint i = 0; i < count; i++)
    drag->state[movers[i].slot] = kept[i];
  return (HyPoint){(there.x - here.x) / NUDGE, (there.y - here.y) / NUDGE};
}

/* By halves, since a shape follows only a few of what may be thousands of states. */
static void find_movers(HySceneDrag *drag, HyPoint here, const Mover *candidates, guint count) {
  if (count == 0 || drag->movers->len > MAX_MOVERS)
    return;
  HyPoint slope = find_slope(drag, here, candidates, count);
  if (!(hypot(slope.x, slope.y) * drag->camera.zoom >= LEAST_TRAVEL))
    return;
  if (count == 1) {
    g_array_append_vals(drag->movers, candidates, 1);
    return;
  }
  find_movers(drag, here, candidates, count / 2);
  find_movers(drag, here, candidates + count / 2, count - count / 2);
}

HySceneDrag *hy_scene_drag_new(HyScenePlayer *player, const HyInputs *inputs, HyHybridTime moment,
                               const HySceneStyle *style, HyPoint pixel) {
  HyModel *model = hy_scene_player_model(player);
  HyHybridTime start = hy_scene_player_start(player);
  g_autoptr(HySceneDrag) drag = g_new(HySceneDrag, 1);
  *drag = (HySceneDrag){hy_scene_bind(model, inputs->parameters),
                        start,
                        hy_scene_player_camera(player, start, style),
                        {style->width, style->height},
                        g_memdup2(inputs->x0, inputs->n_states * sizeof(double)),
                        g_array_new(FALSE, FALSE, sizeof(Mover))};
  g_autoptr(GArray) candidates = list_candidates(model->system, drag->state);
  HySceneCamera camera = hy_scene_player_camera(player, moment, style);
  HyPoint point = to_scene(drag, camera, pixel);
  const HySceneFrame *frame = hy_scene_player_frame(player, moment);
  for (guint i = frame->n_shapes; i-- > 0;) {
    const HyShape *shape = &frame->shapes[i];
    if (shape->opacity == 0 || !touches(drag, shape, point, camera.zoom) || is_scenery(drag, shape, camera))
      continue;
    drag->shape =
        (HyShape){shape->kind, .id = shape->id, .n_points = shape->n_points, .is_filled = shape->is_filled};
    g_array_set_size(drag->movers, 0);
    find_movers(drag, locate(drag), (const Mover *)candidates->data, candidates->len);
    if (drag->movers->len == 0 || drag->movers->len > MAX_MOVERS)
      continue;
    /* An arrow keeps the length that it has at the start, wherever its tail is by now. */
    gboolean is_arrow = shape->kind == HY_SHAPE_ARROW;
    HyPoint held = is_arrow ? locate(drag) : held_point(drag, shape->x, shape->y);
    HyPoint from = is_arrow ? to_scene(drag, drag->camera, pixel) : point;
    drag->offset = (HyPoint){from.x - held.x, from.y - held.y};
    return g_steal_pointer(&drag);
  }
  return NULL;
}

void hy_scene_drag_free(HySceneDrag *drag) {
  hy_bound_scene_free(drag->scene);
  g_array_unref(drag->movers);
  g_free(drag->state);
  g_free(drag);
}

const HySceneCamera *hy_scene_drag_camera(const HySceneDrag *drag) {
  return &drag->camera;
}

/* With the slopes as the columns of J, the step is Jᵀ (J Jᵀ + λ I)⁻¹ gap. It is taken back, and FALSE is
 * returned, unless it brings the point nearer. */
static gboolean try_step(HySceneDrag *drag, HyPoint here, HyPoint goal, double damping) {
  const Mover *movers = (const Mover *)drag->movers->data;
  guint count = drag->movers->len;
  double xx = 0, xy = 0, yy = 0, changes[MAX_MOVERS], kept[MAX_MOVERS], longest = LONGEST_STEP;
  for (guint i = 0; i < count; i++) {
    xx += movers[i].slope.x * movers[i].slope.x;
    xy += movers[i].slope.x * movers[i].slope.y;
    yy += movers[i].slope.y * movers[i].slope.y;
  }
  double lambda = damping * (xx + yy), determinant = (xx + lambda) * (yy + lambda) - xy * xy;
  if (!isnormal(determinant))
    return FALSE;
  HyPoint gap = {goal.x - here.x, goal.y - here.y};
  HyPoint pull = {((yy + lambda) * gap.x - xy * gap.y) / determinant,
                  ((xx + lambda) * gap.y - xy * gap.x) / determinant};
  for (guint i = 0; i < count; i++) {
    changes[i] = movers[i].slope.x * pull.x + movers[i].slope.y * pull.y;
    longest = MAX(longest, fabs(changes[i]));
  }
  for (guint i = 0; i < count; i++) {
    double *value = &drag->state[movers[i].slot];
    kept[i] = *value;
    *value = CLAMP(kept[i] + changes[i] * LONGEST_STEP / longest * movers[i].unit, movers[i].limits.low,
                   movers[i].limits.high);
  }
  if (hy_point_distance(locate(drag), goal) < hy_point_distance(here, goal))
    return TRUE;
  for (guint i = 0; i < count; i++)
    drag->state[movers[i].slot] = kept[i];
  return FALSE;
}

static double round_value(const HySceneDrag *drag, const Mover *mover) {
  double value = drag->state[mover->slot];
  double per_pixel = mover->unit / fmax(hypot(mover->slope.x, mover->slope.y) * drag->camera.zoom, 100);
  double grain = pow(10, floor(log10(per_pixel))), rounded;
  return hy_number_parse(HY_ROUNDED(round(value / grain) * grain, 15), &rounded) && isfinite(rounded)
             ? CLAMP(rounded + 0.0, mover->limits.low, mover->limits.high)
             : value;
}

void hy_scene_drag_to(HySceneDrag *drag, HyPoint pixel, HySettings *settings) {
  Mover *movers = (Mover *)drag->movers->data;
  HyPoint goal = to_scene(drag, drag->camera, pixel);
  goal = (HyPoint){goal.x - drag->offset.x, goal.y - drag->offset.y};
  double damping = 1e-3;
  for (guint step = 0; step < MAX_STEPS && damping < 1e3; step++) {
    HyPoint here = locate(drag);
    for (guint i = 0; i < drag->movers->len; i++)
      movers[i].slope = find_slope(drag, here, &movers[i], 1);
    damping = try_step(drag, here, goal, damping) ? MAX(damping / 4, 1e-6) : damping * 8;
  }
  for (guint i = 0; i < drag->movers->len; i++)
    hy_settings_set(settings, HY_SLOT_INITIAL_STATE, movers[i].slot, round_value(drag, &movers[i]));
}
