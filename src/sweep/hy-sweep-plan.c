#include "sweep/hy-sweep-plan.h"

#include <math.h>

#define MAX_DRAWN_ELEMENTS 100

/* A value that only rounding parts from a short decimal is that decimal: 0.3, not 0.30000000000000004. */
static double tidy(double value, double size, double rounding) {
  double decimals = 11 - floor(log10(size));
  if (!(decimals >= 0 && decimals <= 22))
    return value;
  double scale = pow(10, decimals), short_value = round(value * scale) / scale + 0.0;
  return fabs(short_value - value) <= rounding * size ? short_value : value;
}

double hy_sweep_axis_value(const HySweepAxis *axis, guint64 position) {
  if (position == 0 || axis->count < 2)
    return axis->from;
  if (position == axis->count - 1)
    return axis->to;
  double share = (double)position / (double)(axis->count - 1);
  if (axis->logarithmic) {
    double value = pow(10, (1 - share) * log10(axis->from) + share * log10(axis->to));
    return tidy(value, value, 32 * DBL_EPSILON);
  }
  return tidy((1 - share) * axis->from + share * axis->to, fmax(fabs(axis->from), fabs(axis->to)),
              2 * DBL_EPSILON);
}

static guint64 count_all(const HySweepPlan *plan) {
  guint64 count = MAX(plan->n_seeds, 1);
  for (guint i = 0; i < plan->n_axes; i++)
    if (!g_uint64_checked_mul(&count, count, plan->axes[i].count))
      return G_MAXUINT64;
  return count <= HY_MAX_SWEEP_RUNS ? count : G_MAXUINT64;
}

/* The first shards take one run more, until the remainder is used up. */
static guint64 shard_start(const HySweepPlan *plan, guint64 shard) {
  guint64 total = count_all(plan), n_shards = MAX(plan->n_shards, 1);
  return shard * (total / n_shards) + MIN(shard, total % n_shards);
}

guint64 hy_sweep_first(const HySweepPlan *plan) {
  return shard_start(plan, plan->shard);
}

guint64 hy_sweep_count(const HySweepPlan *plan) {
  g_return_val_if_fail(plan->shard < MAX(plan->n_shards, 1), 0);
  if (count_all(plan) == G_MAXUINT64)
    return G_MAXUINT64;
  return shard_start(plan, plan->shard + 1) - hy_sweep_first(plan);
}

guint64 hy_sweep_first_seed(const HySweepPlan *plan) {
  g_autoptr(HyInputs) inputs = hy_settings_resolve(plan->settings, NULL);
  return inputs ? inputs->options.seed : 0;
}

guint hy_sweep_column_count(const HySweepPlan *plan) {
  const HySystem *system = hy_settings_system(plan->settings);
  return hy_variables_slot_count(&system->states) + hy_variables_slot_count(&system->outputs);
}

/* A script's table of noise is not. */
static gboolean is_worth_listing(const HyVariable *parameter) {
  return !parameter->is_hidden && parameter->rows * parameter->columns <= MAX_DRAWN_ELEMENTS;
}

GArray *hy_sweep_list_drawn(const HySweepPlan *plan) {
  const HySystem *system = hy_settings_system(plan->settings);
  const guint count = hy_variables_slot_count(&system->parameters);
  g_autofree gboolean *is_drawn = g_new0(gboolean, count + 1);
  for (guint slot = 0; slot < count; slot++)
    is_drawn[slot] = (hy_graph_uses(system->graph, g_array_index(system->parameters.nodes, HyNode, slot)) &
                      HY_USES_RANDOM) &&
                     !hy_settings_is_set(plan->settings, HY_SLOT_PARAMETER, slot) &&
                     is_worth_listing(hy_variables_at_slot(&system->parameters, slot));
  for (guint i = 0; plan->redrawn && i < plan->redrawn->len; i++)
    is_drawn[g_array_index(plan->redrawn, guint, i)] = TRUE;
  for (guint i = 0; i < plan->n_axes; i++)
    if (plan->axes[i].kind == HY_SLOT_PARAMETER)
      is_drawn[plan->axes[i].slot] = FALSE;
  GArray *slots = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint slot = 0; slot < count; slot++)
    if (is_drawn[slot])
      g_array_append_val(slots, slot);
  return slots;
}

guint64 hy_sweep_apply(const HySweepPlan *plan, guint64 number, guint64 first_seed, HySettings *settings,
                       double *values) {
  guint64 n_seeds = MAX(plan->n_seeds, 1), seed = first_seed + number % n_seeds;
  if (n_seeds > 1)
    hy_settings_set_option(settings, HY_OPTION_SEED, (HyOptionValue){NULL, &(double){(double)seed}, 1}, NULL);
  number /= n_seeds;
  for (guint i = plan->n_axes; i-- > 0;) {
    const HySweepAxis *axis = &plan->axes[i];
    values[i] = hy_sweep_axis_value(axis, number % axis->count);
    hy_settings_set(settings, axis->kind, axis->slot, values[i]);
    number /= axis->count;
  }
  return seed;
}
