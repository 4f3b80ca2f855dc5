#include "view/hy-vary.h"

#include <glib/gi18n-lib.h>

#include "base/hy-number.h"
#include "base/hy-suggest.h"
#include "model/hy-typed.h"

#define REFUSE(error, ...)                                                                                   \
  (g_set_error(error, HY_SETTINGS_ERROR, HY_SETTINGS_ERROR_BAD_VALUE, __VA_ARGS__), FALSE)

GStrv hy_varied_names(const HySystem *system) {
  g_auto(GStrv) parameters = hy_variables_slot_names(&system->parameters);
  g_auto(GStrv) states = hy_variables_slot_names(&system->states);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  g_strv_builder_addv(names, (const char **)parameters);
  g_strv_builder_addv(names, (const char **)states);
  return g_strv_builder_end(names);
}

guint hy_varied_number(const HySystem *system, const HySweepAxis *axis) {
  return axis->slot + (axis->kind == HY_SLOT_PARAMETER ? 0 : hy_variables_slot_count(&system->parameters));
}

const HyVariable *hy_varied_variable(const HySystem *system, const HySweepAxis *axis) {
  return hy_variables_at_slot(axis->kind == HY_SLOT_PARAMETER ? &system->parameters : &system->states,
                              axis->slot);
}

GArray *hy_varied_list_offered(const HySystem *system) {
  GArray *numbers = g_array_new(FALSE, TRUE, sizeof(guint));
  guint n_parameters = hy_variables_slot_count(&system->parameters);
  for (guint number = 0; number < n_parameters + hy_variables_slot_count(&system->states); number++)
    if (number >= n_parameters ||
        !hy_varied_variable(system, &(HySweepAxis){HY_SLOT_PARAMETER, number})->is_hidden)
      g_array_append_val(numbers, number);
  return numbers;
}

double hy_varied_value(const HyInputs *inputs, const HySweepAxis *axis) {
  return (axis->kind == HY_SLOT_PARAMETER ? inputs->parameters : inputs->x0)[axis->slot];
}

HySweepAxis hy_varied_axis(const HySolution *solution, guint number, guint64 count) {
  const HySystem *system = solution->model->system;
  guint n_parameters = solution->inputs->n_parameters;
  gboolean is_parameter = number < n_parameters;
  HySweepAxis axis = {is_parameter ? HY_SLOT_PARAMETER : HY_SLOT_INITIAL_STATE,
                      is_parameter ? number : number - n_parameters, 0, 1, count};
  double value = hy_varied_value(solution->inputs, &axis);
  if (isfinite(2 * value) && value != 0) {
    axis.from = value - fabs(value) / 2;
    axis.to = value + fabs(value) / 2;
  }
  const HyVariable *variable = hy_varied_variable(system, &axis);
  if (variable->has_range && variable->low < variable->high) {
    axis.from = variable->low;
    axis.to = variable->high;
  }
  if (variable->value_names || variable->is_switch)
    axis = (HySweepAxis){axis.kind, axis.slot, -INFINITY, INFINITY};
  hy_varied_keep_to_names(system, &axis);
  return axis;
}

static gboolean find_slot(const HySystem *system, const char *name, HySweepAxis *axis, GError **error) {
  g_auto(GStrv) names = hy_varied_names(system);
  guint n_parameters = hy_variables_slot_count(&system->parameters);
  for (guint number = 0; names[number]; number++)
    if (g_str_equal(names[number], name)) {
      axis->kind = number < n_parameters ? HY_SLOT_PARAMETER : HY_SLOT_INITIAL_STATE;
      axis->slot = number < n_parameters ? number : number - n_parameters;
      return TRUE;
    }
  const HyVariable *parameter = hy_variables_find(&system->parameters, name);
  const HyVariable *whole = parameter ? parameter : hy_variables_find(&system->states, name);
  if (whole && whole->rows * whole->columns > 0)
    return REFUSE(error, _("name one element of `%s`, such as `%s`"), name,
                  names[whole->first_slot + (parameter ? 0 : n_parameters)]);
  const char *nearest = hy_suggest(name, (const char *const *)names, -1);
  return nearest
             ? REFUSE(error, _("there is no parameter or state `%s`; did you mean `%s`?"), name, nearest)
             : REFUSE(error, _("there is no parameter or state `%s`; `hyarc-cli check` lists them"), name);
}

static gboolean parse_number(const HyModel *model, const HySettings *settings, const char *text,
                             double *number, GError **error) {
  if (!hy_number_parse(text, number)) {
    g_autoptr(GArray) typed = hy_typed_numbers(model, settings, text, error);
    if (!typed)
      return FALSE;
    *number = typed->len == 1 ? g_array_index(typed, double, 0) : NAN;
  }
  return isfinite(*number) || REFUSE(error, _("`%s` is not one finite number"), text);
}

gboolean hy_vary_parse(const HyModel *model, const HySettings *settings, const char *text, HySweepAxis *axis,
                       GError **error) {
  g_autofree char *name = g_strstrip(g_strndup(text, strcspn(text, "=")));
  const char *equals = strchr(text, '=');
  g_auto(GStrv) parts = g_strsplit(equals ? equals + 1 : "", ":", -1);
  guint n_parts = g_strv_length(parts);
  *axis = (HySweepAxis){.from = NAN, .to = NAN};
  axis->logarithmic = n_parts == 4 && g_str_equal(g_strstrip(parts[3]), "log");
  if (!*name || (equals && n_parts != 2 && n_parts != 3 && !axis->logarithmic))
    return REFUSE(error, _("write NAME=FROM:TO:COUNT, as in lambda=0.1:0.9:9"));
  double count = 0, *numbers[] = {&axis->from, &axis->to, &count};
  if (!find_slot(model->system, name, axis, error))
    return FALSE;
  for (guint i = 0; i < MIN(n_parts, G_N_ELEMENTS(numbers)); i++)
    if (!parse_number(model, settings, parts[i], numbers[i], error))
      return FALSE;
  if (n_parts >= 3 && (count < 1 || count != floor(count)))
    return REFUSE(error, _("in FROM:TO:COUNT, the count must be a whole number from 1, not `%s`"), parts[2]);
  if (axis->logarithmic && !(axis->from > 0 && axis->to > 0))
    return REFUSE(error, _("with :log, both ends must be above zero"));
  axis->count = (guint64)fmin(count, 2.0 * HY_MAX_SWEEP_RUNS);
  return TRUE;
}

char *hy_vary_format(const HySystem *system, const HySweepAxis *axis) {
  g_auto(GStrv) names = hy_varied_names(system);
  return g_strdup_printf("%s=%s:%s:%" G_GUINT64_FORMAT "%s", names[hy_varied_number(system, axis)],
                         HY_ROUNDED(axis->from, 15), HY_ROUNDED(axis->to, 15), axis->count,
                         axis->logarithmic ? ":log" : "");
}

const char *const *hy_varied_value_names(const HySystem *system, const HySweepAxis *axis) {
  return (const char *const *)hy_varied_variable(system, axis)->value_names;
}

void hy_varied_keep_to_names(const HySystem *system, HySweepAxis *axis) {
  const HyVariable *variable = hy_varied_variable(system, axis);
  if (!variable->value_names && !variable->is_switch)
    return;
  double first = !variable->is_switch, last = variable->is_switch ? 1 : g_strv_length(variable->value_names);
  double from = fmax(ceil(fmin(axis->from, axis->to)), first),
         to = fmin(floor(fmax(axis->from, axis->to)), last);
  axis->from = from < to ? from : first;
  axis->to = from < to ? to : last;
  axis->count = (guint64)(axis->to - axis->from) + 1;
  axis->logarithmic = FALSE;
}

gboolean hy_sweep_axis_equal(const HySweepAxis *a, const HySweepAxis *b) {
  return a->kind == b->kind && a->slot == b->slot && a->from == b->from && a->to == b->to &&
         a->count == b->count && a->logarithmic == b->logarithmic;
}
