/* Expressions and values that a user types on the command line or into a field. All may be called from any
 * thread. Errors are HY_SETTINGS_ERROR_BAD_VALUE, with a message of one line, and change nothing. */
#pragma once

#include "model/hy-change.h"
#include "model/hy-model.h"

GHashTable *hy_typed_faults_new(void);
/* A formula over t, j and the model's states and parameters, with one result for each element. The text may
 * use all of the model's names, and `x` for the full state unless the model has an `x` of its own. `inputs`,
 * which may be NULL, are those of the solution that the formula is for.
 *
 * With `faults` NULL a fault, such as an index out of range, is NaN. Otherwise there is one more result: the
 * number of a fault that the others need, or 0. `faults` gets each number's HyDiagnostic. */
HyFormula *hy_model_checked_formula(const HyModel *model, const HyInputs *inputs, const char *text,
                                    GHashTable *faults, GError **error);
/* The same for an arc that has only column names, which are the formula's states; `z(1)`, `z(2)` make up
 * `z`. It has no parameters. */
HyFormula *hy_columns_checked_formula(const char *const *names, guint count, const char *text,
                                      GHashTable *faults, GError **error);

/* The doubles, column by column, of "2*pi", "1,0", "1 0" or "[1 2; 3 4]". It may use the model's constants,
 * and its parameters as `settings` has them. Both may be NULL. The caller unrefs the array. */
GArray *hy_typed_numbers(const HyModel *model, const HySettings *settings, const char *text, GError **error);

/* "NAME=EXPR" or "NAME(INDEX)=EXPR", for a parameter or for a state's initial value. Here and below such
 * a value may be random: it is drawn from the seed that `settings` has at this moment. */
gboolean hy_typed_assignment(const HyModel *model, HySettings *settings, const char *text, GError **error);
/* Numbers as above, or a word with or without quotes. */
gboolean hy_typed_option(const HyModel *model, HySettings *settings, HyOption option, const char *text,
                         GError **error);

/* Those two, and the full initial state, as changes that are yet to be applied. The caller frees them. */
HyChange *hy_typed_assignment_change(const HyModel *model, const char *text, GError **error);
HyChange *hy_typed_initial_state_change(const HyModel *model, const char *text, GError **error);
HyChange *hy_typed_option_change(const HyModel *model, HyOption option, const char *text, GError **error);
