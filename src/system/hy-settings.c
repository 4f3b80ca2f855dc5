#include "system/hy-settings.h"

#include "base/hy-number.h"
#include "system/hy-defaults.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct {
  gboolean is_set;
  char *word;
  double *numbers;
  guint count;
} SetOption;

struct HySettings {
  HySystem *system;
  guint n_parameters, n_states;
  double *overrides; /* as hy_defaults_compute() takes them */
  SetOption options[HY_N_OPTIONS];
};

static gsize overrides_size(const HySettings *settings) {
  return 2 * sizeof(double) * ((gsize)settings->n_parameters + settings->n_states + 1);
}

static double *override_of(const HySettings *settings, HySlotKind kind, guint slot) {
  return settings->overrides + 2 * (gsize)(kind == HY_SLOT_PARAMETER ? slot : settings->n_parameters + slot);
}

static gboolean has_slot(const HySettings *settings, HySlotKind kind, guint slot) {
  return slot < (kind == HY_SLOT_PARAMETER ? settings->n_parameters : settings->n_states);
}

HySettings *hy_settings_new(HySystem *system) {
  HySettings *settings = g_new0(HySettings, 1);
  settings->system = hy_system_ref(system);
  settings->n_parameters = hy_variables_slot_count(&system->parameters);
  settings->n_states = hy_variables_slot_count(&system->states);
  settings->overrides = g_malloc0(overrides_size(settings));
  return settings;
}

static void copy_options(const HySettings *from, HySettings *to) {
  HyOptionValue value;
  for (HyOption option = 0; option < HY_N_OPTIONS; option++)
    if (hy_settings_get_option(from, option, &value))
      hy_settings_set_option(to, option, value, NULL);
}

HySettings *hy_settings_copy(const HySettings *settings) {
  HySettings *copy = hy_settings_new(settings->system);
  memcpy(copy->overrides, settings->overrides, overrides_size(settings));
  copy_options(settings, copy);
  return copy;
}

static const HyVariables *variables_of(const HySettings *settings, HySlotKind kind) {
  return kind == HY_SLOT_PARAMETER ? &settings->system->parameters : &settings->system->states;
}

/* A named value keeps its name, whatever number that has now. One whose name is gone is no longer set. */
static void renumber(HySettings *to, HySlotKind kind, const HyVariable *variable, const HyVariable *twin) {
  for (guint i = 0; i < variable->rows * variable->columns; i++) {
    double *override = override_of(to, kind, variable->first_slot + i);
    const char *name = hy_variable_value_name(twin->value_names != NULL ? twin : variable, override[1]);
    guint place = 0;
    while (variable->value_names[place] != NULL && g_strcmp0(variable->value_names[place], name) != 0)
      place++;
    override[0] = override[0] != 0 && variable->value_names[place] != NULL;
    override[1] = place + 1;
  }
}

static void carry_variables(const HySettings *from, HySettings *to, HySlotKind kind) {
  const GPtrArray *earlier = variables_of(from, kind)->variables, *later = variables_of(to, kind)->variables;
  g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < earlier->len; i++) {
    HyVariable *variable = g_ptr_array_index(earlier, i);
    g_hash_table_insert(by_name, variable->name, variable);
  }
  for (guint i = 0; i < later->len; i++) {
    const HyVariable *variable = g_ptr_array_index(later, i);
    const HyVariable *twin = g_hash_table_lookup(by_name, variable->name);
    if (twin == NULL || twin->rows != variable->rows || twin->columns != variable->columns)
      continue;
    memcpy(override_of(to, kind, variable->first_slot), override_of(from, kind, twin->first_slot),
           2 * sizeof(double) * twin->rows * twin->columns);
    if (variable->value_names != NULL)
      renumber(to, kind, variable, twin);
  }
}

HySettings *hy_settings_carry_over(const HySettings *settings, HySystem *system) {
  HySettings *carried = hy_settings_new(system);
  carry_variables(settings, carried, HY_SLOT_PARAMETER);
  carry_variables(settings, carried, HY_SLOT_INITIAL_STATE);
  copy_options(settings, carried);
  return carried;
}

void hy_settings_free(HySettings *settings) {
  if (settings == NULL)
    return;
  for (HyOption option = 0; option < HY_N_OPTIONS; option++)
    hy_settings_unset_option(settings, option);
  hy_system_unref(settings->system);
  g_free(settings->overrides);
  g_free(settings);
}

HySystem *hy_settings_system(const HySettings *settings) {
  return settings->system;
}

void hy_settings_set(HySettings *settings, HySlotKind kind, guint slot, double value) {
  g_return_if_fail(has_slot(settings, kind, slot));
  override_of(settings, kind, slot)[0] = 1;
  override_of(settings, kind, slot)[1] = value;
}

void hy_settings_unset(HySettings *settings, HySlotKind kind, guint slot) {
  g_return_if_fail(has_slot(settings, kind, slot));
  override_of(settings, kind, slot)[0] = 0;
}

gboolean hy_settings_is_set(const HySettings *settings, HySlotKind kind, guint slot) {
  g_return_val_if_fail(has_slot(settings, kind, slot), FALSE);
  return override_of(settings, kind, slot)[0] != 0;
}

gboolean hy_settings_get(const HySettings *settings, HySlotKind kind, guint slot, double *value) {
  if (!hy_settings_is_set(settings, kind, slot))
    return FALSE;
  *value = override_of(settings, kind, slot)[1];
  return TRUE;
}

gboolean hy_settings_set_option(HySettings *settings, HyOption option, HyOptionValue value, GError **error) {
  g_auto(HyOptions) trial;
  hy_options_init(&trial, settings->n_states);
  if (!hy_options_set(&trial, option, value, error))
    return FALSE;
  const guint count = value.word == NULL ? value.count : 0;
  const SetOption set = {TRUE, g_strdup(value.word), g_memdup2(value.numbers, count * sizeof(double)), count};
  hy_settings_unset_option(settings, option);
  settings->options[option] = set;
  return TRUE;
}

void hy_settings_unset_option(HySettings *settings, HyOption option) {
  g_free(settings->options[option].word);
  g_free(settings->options[option].numbers);
  settings->options[option] = (SetOption){0};
}

gboolean hy_settings_get_option(const HySettings *settings, HyOption option, HyOptionValue *value) {
  const SetOption *set = &settings->options[option];
  if (value != NULL)
    *value = (HyOptionValue){set->word, set->numbers, set->count};
  return set->is_set;
}

gboolean hy_variable_check_value(const HyVariable *variable, double value, GError **error) {
  if (variable->value_names == NULL || hy_variable_value_name(variable, value) != NULL)
    return TRUE;
  g_autofree char *list = g_strjoinv(", ", variable->value_names);
  g_set_error(error, HY_SETTINGS_ERROR, HY_SETTINGS_ERROR_BAD_VALUE,
              _("%s is not a value of “%s”; give one of %s"), HY_ROUNDED(value, 15), variable->name, list);
  return FALSE;
}

/* `numbers` holds those of the system's options in turn, and is left after them. */
static gboolean apply_options(const HySettings *settings, const double **numbers, HyOptions *options,
                              GError **error) {
  const HySystem *system = settings->system;
  for (HyOption option = 0; option < HY_N_OPTIONS; option++) {
    const GArray *nodes = option == HY_OPTION_MASS ? NULL : system->option_nodes[option];
    HyOptionValue value = {system->option_words[option], *numbers, nodes != NULL ? nodes->len : 0};
    *numbers += value.count;
    if (settings->options[option].is_set)
      hy_settings_get_option(settings, option, &value);
    else if (nodes == NULL && value.word == NULL)
      continue;
    if (!hy_options_set(options, option, value, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean check_named_values(const HyVariables *variables, const double *values, GError **error) {
  for (guint i = 0; i < variables->variables->len; i++) {
    const HyVariable *variable = variables->variables->pdata[i];
    for (guint k = 0; variable->value_names != NULL && k < variable->rows * variable->columns; k++)
      if (!hy_variable_check_value(variable, values[variable->first_slot + k], error))
        return FALSE;
  }
  return TRUE;
}

static HyInputs *resolve_with_seed(const HySettings *settings, guint64 seed, GError **error) {
  g_autoptr(HyInputs) inputs = g_atomic_rc_box_new0(HyInputs);
  inputs->n_parameters = settings->n_parameters;
  inputs->n_states = settings->n_states;
  inputs->parameters = hy_defaults_compute(settings->system->defaults, settings->overrides, seed);
  inputs->x0 = inputs->parameters + settings->n_parameters;
  hy_options_init(&inputs->options, settings->n_states);
  const double *numbers = inputs->x0 + settings->n_states;
  if (!apply_options(settings, &numbers, &inputs->options, error))
    return NULL;
  if (*numbers != 0) {
    g_set_error_literal(error, HY_SETTINGS_ERROR, HY_SETTINGS_ERROR_FAULT,
                        hy_graph_fault_text(settings->system->graph, (guint)*numbers));
    return NULL;
  }
  if (!check_named_values(&settings->system->parameters, inputs->parameters, error) ||
      !check_named_values(&settings->system->states, inputs->x0, error))
    return NULL;
  /* The system's own mass matrix is overruled by the identity. */
  if (settings->options[HY_OPTION_MASS].word != NULL &&
      settings->system->option_nodes[HY_OPTION_MASS] != NULL) {
    inputs->options.mass = g_new0(double, (gsize)settings->n_states * settings->n_states);
    for (gsize i = 0; i < settings->n_states; i++)
      inputs->options.mass[i * settings->n_states + i] = 1;
  }
  if (settings->system->reads_rates && !hy_inputs_check_rates(inputs, error))
    return NULL;
  return g_steal_pointer(&inputs);
}

/* The model's own seed is among the values that a seed is needed to compute, so it may take two rounds. */
HyInputs *hy_settings_resolve(const HySettings *settings, GError **error) {
  const SetOption *set = &settings->options[HY_OPTION_SEED];
  const guint64 seed = set->is_set ? (guint64)set->numbers[0] : 0;
  g_autoptr(HyInputs) inputs = resolve_with_seed(settings, seed, error);
  if (inputs != NULL && inputs->options.seed != seed)
    return resolve_with_seed(settings, inputs->options.seed, error);
  return g_steal_pointer(&inputs);
}

gboolean hy_inputs_check_rates(const HyInputs *inputs, GError **error) {
  if (inputs->options.mass == NULL && inputs->options.nonnegative == NULL)
    return TRUE;
  g_set_error_literal(error, HY_SETTINGS_ERROR, HY_SETTINGS_ERROR_BAD_VALUE,
                      _("der follows the model's own flow, which mass and nonnegative would change; put the "
                        "mass matrix, or that condition, into the model"));
  return FALSE;
}

HyInputs *hy_inputs_ref(HyInputs *inputs) {
  return g_atomic_rc_box_acquire(inputs);
}

static void clear_inputs(gpointer data) {
  HyInputs *inputs = data;
  g_free(inputs->parameters);
  hy_options_clear(&inputs->options);
}

void hy_inputs_unref(HyInputs *inputs) {
  if (inputs != NULL)
    g_atomic_rc_box_release_full(inputs, clear_inputs);
}
