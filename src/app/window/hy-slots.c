#include "app/window/hy-slots.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "model/hy-compiler.h"

const HyVariables *hy_slots_variables(HyDocument *document, HySlotKind kind) {
  const HySystem *system = hy_document_get_model(document)->system;
  return kind == HY_SLOT_PARAMETER ? &system->parameters : &system->states;
}

const double *hy_slots_values(HyDocument *document, HySlotKind kind) {
  const HyInputs *inputs = hy_document_get_inputs(document);
  if (!inputs)
    return NULL;
  return kind == HY_SLOT_PARAMETER ? inputs->parameters : inputs->x0;
}

double hy_slots_value(HyDocument *document, HySlotKind kind, guint slot) {
  const double *values = hy_slots_values(document, kind);
  const HyModel *model = hy_document_get_model(document);
  if (values || !model)
    return values ? values[slot] : NAN;
  HyNode node = g_array_index(hy_slots_variables(document, kind)->nodes, HyNode, slot);
  double value;
  gboolean is_known = hy_settings_get(hy_document_get_settings(document), kind, slot, &value) ||
                      hy_default_is_number(model->system->graph, node, &value);
  return is_known ? value : NAN;
}

char *hy_variable_element_name(const HyVariable *variable, guint element) {
  if (hy_variable_size(variable) == 1)
    return g_strdup(variable->name);
  if (variable->rows == 1 || variable->columns == 1)
    return g_strdup_printf("%s(%u)", variable->name, element + 1);
  return g_strdup_printf("%s(%u,%u)", variable->name, element % variable->rows + 1,
                         element / variable->rows + 1);
}

gboolean hy_slots_check(HySlotKind kind, double value, GError **error) {
  /* A parameter may be infinite, as a bound that is switched off is. */
  if (isfinite(value) || (isinf(value) && kind == HY_SLOT_PARAMETER))
    return TRUE;
  g_set_error_literal(error, HY_SETTINGS_ERROR, HY_SETTINGS_ERROR_BAD_VALUE,
                      _("This needs a finite number."));
  return FALSE;
}

gboolean hy_slots_any_set(HyDocument *document, HySlotKind kind, guint first, guint count) {
  const HySettings *settings = hy_document_get_settings(document);
  for (guint i = 0; i < count; i++)
    if (hy_settings_is_set(settings, kind, first + i))
      return TRUE;
  return FALSE;
}

void hy_slots_set(HyDocument *document, HySlotKind kind, guint first, guint count, const double *values) {
  g_autoptr(HySettings) settings = hy_settings_copy(hy_document_get_settings(document));
  for (guint i = 0; i < count; i++) {
    if (values)
      hy_settings_set(settings, kind, first + i, values[i]);
    else
      hy_settings_unset(settings, kind, first + i);
  }
  hy_document_set_settings(document, settings);
}

gboolean hy_slots_is_mode(HyDocument *document, guint state) {
  const HySolution *solution = hy_document_get_solution(document);
  if (!solution || solution->model != hy_document_get_model(document))
    return FALSE;
  const GPtrArray *flows = solution->model->system->blocks[HY_BLOCK_FLOW];
  for (guint i = 0; i < flows->len; i++)
    if (((const HyBlock *)flows->pdata[i])->values[state] != HY_NODE_ZERO)
      return FALSE;
  /* A held measurement can start whole too, but jumps do not keep it so. */
  return solution->arc->n_jumps > 0 && hy_arc_index_is_discrete(solution->index, HY_ARC_FIRST_COLUMN + state);
}
