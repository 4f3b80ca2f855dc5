/* A document's parameters and initial values, seen alike. */
#pragma once

#include "app/document/hy-document.h"

/* The document must have a model. */
const HyVariables *hy_slots_variables(HyDocument *document, HySlotKind kind);
/* A number for each slot, or NULL. */
const double *hy_slots_values(HyDocument *document, HySlotKind kind);
/* Also while the model refuses the values, so that the one at fault can be seen. NaN if it is not known. */
double hy_slots_value(HyDocument *document, HySlotKind kind, guint slot);

static inline guint hy_variable_size(const HyVariable *variable) {
  return variable->rows * variable->columns;
}

/* "h", "z(2)" or "A(1,2)", for an element counted from 0, column by column. The caller frees it. */
char *hy_variable_element_name(const HyVariable *variable, guint element);

/* FALSE, with the reason, for what can be no such value. */
gboolean hy_slots_check(HySlotKind kind, double value, GError **error);
gboolean hy_slots_any_set(HyDocument *document, HySlotKind kind, guint first, guint count);
/* Sets `count` slots in one change; NULL gives them the model's values again. */
void hy_slots_set(HyDocument *document, HySlotKind kind, guint first, guint count, const double *values);
/* Whether this state is a mode or a counter: no flow changes it, and the solution has it whole. */
gboolean hy_slots_is_mode(HyDocument *document, guint state);
