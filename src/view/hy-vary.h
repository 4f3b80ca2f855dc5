/* What a sweep varies: a parameter or an initial value, by its name or its number. */
#pragma once

#include "sweep/hy-sweep.h"
#include "view/hy-solution.h"

/* "NAME=FROM:TO:COUNT" or "NAME=FROM:TO:COUNT:log", whose numbers may be expressions. Without the count it is
 * 0, and with the name alone the ends are NaN too. */
gboolean hy_vary_parse(const HyModel *model, const HySettings *settings, const char *text, HySweepAxis *axis,
                       GError **error);
/* The caller frees it. */
char *hy_vary_format(const HySystem *system, const HySweepAxis *axis);

/* What can be varied is numbered from 0: the parameters' slots, then the states'. The caller frees the
 * names. */
GStrv hy_varied_names(const HySystem *system);
guint hy_varied_number(const HySystem *system, const HySweepAxis *axis);
/* The numbers (guint) of those that are the user's to set. The caller unrefs the array. */
GArray *hy_varied_list_offered(const HySystem *system);
const HyVariable *hy_varied_variable(const HySystem *system, const HySweepAxis *axis);
/* Over the slider's range, or else around the value in the solution. */
HySweepAxis hy_varied_axis(const HySolution *solution, guint number, guint64 count);
double hy_varied_value(const HyInputs *inputs, const HySweepAxis *axis);
/* Of the values 1, 2 and so on of what is varied, or NULL. */
const char *const *hy_varied_value_names(const HySystem *system, const HySweepAxis *axis);
/* What has named values, or is a switch, takes each of its values within the range once. */
void hy_varied_keep_to_names(const HySystem *system, HySweepAxis *axis);
gboolean hy_sweep_axis_equal(const HySweepAxis *a, const HySweepAxis *b);
