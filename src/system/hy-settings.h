/* What a user has set on top of a system's own values, and the numbers that result. */
#pragma once

#include "system/hy-system.h"

typedef enum {
  HY_SLOT_PARAMETER,
  HY_SLOT_INITIAL_STATE,
} HySlotKind;

/* Mutable: give a worker a copy. */
typedef struct HySettings HySettings;

/* With nothing set. Keeps a reference to the system. */
HySettings *hy_settings_new(HySystem *system);
HySettings *hy_settings_copy(const HySettings *settings);
/* Settings for another system, with what was set for each variable of the same name and size, and each
 * option that still makes sense. */
HySettings *hy_settings_carry_over(const HySettings *settings, HySystem *system);
void hy_settings_free(HySettings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HySettings, hy_settings_free)

HySystem *hy_settings_system(const HySettings *settings);

void hy_settings_set(HySettings *settings, HySlotKind kind, guint slot, double value);
void hy_settings_unset(HySettings *settings, HySlotKind kind, guint slot);
gboolean hy_settings_is_set(const HySettings *settings, HySlotKind kind, guint slot);
/* The value that was set. If there is none, returns FALSE and leaves `value` alone. */
gboolean hy_settings_get(const HySettings *settings, HySlotKind kind, guint slot, double *value);

/* A value that makes no sense changes nothing. */
gboolean hy_settings_set_option(HySettings *settings, HyOption option, HyOptionValue value, GError **error);
void hy_settings_unset_option(HySettings *settings, HyOption option);
/* Whether it is set. `value`, which may be NULL, gets it as it was given, until the option next changes. */
gboolean hy_settings_get_option(const HySettings *settings, HyOption option, HyOptionValue *value);

/* Fails if the variable has named values, and this is none of them. */
gboolean hy_variable_check_value(const HyVariable *variable, double value, GError **error);

/* Everything that one solve starts from. Immutable. */
typedef struct {
  guint n_parameters, n_states;
  double *parameters;
  double *x0;
  HyOptions options;
} HyInputs;

/* What is not set takes the system's value, which follows the parameters that it is written in. */
HyInputs *hy_settings_resolve(const HySettings *settings, GError **error);
/* Fails if `mass` or `nonnegative` makes the flow differ from the system's own, from which rates are made. */
gboolean hy_inputs_check_rates(const HyInputs *inputs, GError **error);
HyInputs *hy_inputs_ref(HyInputs *inputs);
void hy_inputs_unref(HyInputs *inputs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyInputs, hy_inputs_unref)
