#include "model/hy-stored-settings.h"

#include "model/hy-anchors.h"
#include "model/hy-compiler.h"
#include "model/hy-edits.h"

/* The name, with those of its values on further lines; the anchor; the rows and columns; and for each element
 * that is set its index, default and value. */
#define VARIABLE "(smsuua(udd))"
/* A word, or else numbers. */
#define VALUE "(msad)"
/* The name, the default and the value. */
#define OPTION "(s" VALUE VALUE ")"
#define STORED "(a" VARIABLE "a" VARIABLE "a" OPTION ")"

/* Defaults that follow parameters cannot be told apart here: all are NaN. */
static double default_of(const HySystem *system, const GArray *nodes, guint index) {
  double number;

  return hy_default_is_number(system->graph, g_array_index(nodes, HyNode, index), &number) ? number : NAN;
}

static GVariant *store_variables(const HyModel *model, const HySettings *settings, HySlotKind kind) {
  const HyVariables *variables = hy_variables_of_kind(model->system, kind);
  GVariantBuilder all = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" VARIABLE));

  for (guint i = 0; i < variables->variables->len; i++) {
    const HyVariable *variable = variables->variables->pdata[i];
    g_autoptr(GVariantBuilder) elements = NULL;

    for (guint k = 0; k < hy_variable_count(variable); k++) {
      guint slot = variable->first_slot + k;
      double value;

      if (!hy_slot_is_changed(settings, kind, slot) || !hy_settings_get(settings, kind, slot, &value))
        continue;
      elements = elements ? elements : g_variant_builder_new(G_VARIANT_TYPE("a(udd)"));
      g_variant_builder_add(elements, "(udd)", k, default_of(model->system, variables->nodes, slot), value);
    }
    if (!elements)
      continue;

    g_autoptr(GString) names = g_string_new(variable->name);
    for (guint k = 0; variable->value_names && variable->value_names[k]; k++)
      g_string_append_printf(names, "\n%s", variable->value_names[k]);
    g_variant_builder_add(&all, VARIABLE, names->str, hy_model_anchor(model, variable), variable->rows,
                          variable->columns, elements);
  }
  return g_variant_builder_end(&all);
}

static GVariant *store_value(HyOptionValue value) {
  return g_variant_new(
      "(ms@ad)", value.word,
      g_variant_new_fixed_array(G_VARIANT_TYPE_DOUBLE, value.numbers, value.count, sizeof(double)));
}

static GVariant *store_default(const HySystem *system, HyOption option) {
  const GArray *nodes = system->option_nodes[option];
  guint count = nodes ? nodes->len : 0;
  g_autofree double *numbers = g_new(double, count + 1);

  for (guint i = 0; i < count; i++)
    numbers[i] = default_of(system, nodes, i);
  return store_value((HyOptionValue){system->option_words[option], numbers, count});
}

static GVariant *store_options(const HySystem *system, const HySettings *settings) {
  GVariantBuilder all = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" OPTION));
  HyOptionValue value;

  for (HyOption option = 0; option < HY_N_OPTIONS; option++)
    if (hy_settings_get_option(settings, option, &value))
      g_variant_builder_add(&all, "(s@" VALUE "@" VALUE ")", hy_option_name(option),
                            store_default(system, option), store_value(value));
  return g_variant_builder_end(&all);
}

GVariant *hy_settings_store(const HyModel *model, const HySettings *settings) {
  g_return_val_if_fail(hy_settings_system(settings) == model->system, NULL);

  GVariant *parts[] = {store_variables(model, settings, HY_SLOT_PARAMETER),
                       store_variables(model, settings, HY_SLOT_INITIAL_STATE),
                       store_options(model->system, settings)};
  g_autoptr(GVariant) stored = g_variant_ref_sink(g_variant_new_tuple(parts, G_N_ELEMENTS(parts)));

  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    if (g_variant_n_children(parts[i]) > 0)
      return g_steal_pointer(&stored);
  return NULL;
}

/* A named value keeps its name, whatever number that has now. It is NaN if the name is gone. */
static double renumber(const HyVariable *variable, GStrv old_names, double value) {
  if (!variable->value_names || !old_names[0])
    return value;
  for (guint old = 0; old_names[old]; old++)
    for (guint now = 0; value == old + 1 && variable->value_names[now]; now++)
      if (g_str_equal(old_names[old], variable->value_names[now]))
        return now + 1;
  return NAN;
}

static gboolean takes(const HyVariable *variable, double value) {
  return !(variable->value_names || variable->is_switch) || hy_variable_value_name(variable, value);
}

static void restore_variables(const HyModel *model, HySettings *settings, HySlotKind kind,
                              GVariantIter *all) {
  const GArray *nodes = hy_variables_of_kind(model->system, kind)->nodes;
  const char *name, *anchor;
  guint rows, columns, index;
  double old_default, value;
  GVariantIter *elements;

  while (g_variant_iter_loop(all, "(&sm&suua(udd))", &name, &anchor, &rows, &columns, &elements)) {
    g_auto(GStrv) names = g_strsplit(name, "\n", -1);
    const HyVariable *variable = names[0] ? hy_model_find_anchored(model, kind, names[0], anchor) : NULL;

    if (!variable || variable->rows != rows || variable->columns != columns)
      continue;
    while (g_variant_iter_next(elements, "(udd)", &index, &old_default, &value)) {
      value = renumber(variable, names + 1, value);
      if (index < hy_variable_count(variable) && takes(variable, value) &&
          hy_same(hy_number(renumber(variable, names + 1, old_default)),
                  hy_number(default_of(model->system, nodes, variable->first_slot + index))))
        hy_settings_set(settings, kind, variable->first_slot + index, value);
    }
  }
}

static void restore_options(const HySystem *system, HySettings *settings, GVariantIter *all) {
  const char *name, *word;
  GVariant *old_default, *array;
  HyOption option;

  while (g_variant_iter_loop(all, "(&s@" VALUE "(m&s@ad))", &name, &old_default, &word, &array)) {
    if (!hy_option_find(name, &option))
      continue;

    g_autoptr(GVariant) now = g_variant_ref_sink(store_default(system, option));
    gsize count;
    const double *numbers = g_variant_get_fixed_array(array, &count, sizeof(double));
    if (g_variant_equal(now, old_default))
      hy_settings_set_option(settings, option, (HyOptionValue){word, numbers, count}, NULL);
  }
}

HySettings *hy_settings_restore(const HyModel *model, GVariant *stored) {
  HySettings *settings = hy_settings_new(model->system);
  g_autoptr(GVariantIter) parameters = NULL;
  g_autoptr(GVariantIter) states = NULL;
  g_autoptr(GVariantIter) options = NULL;

  if (!stored || !g_variant_is_of_type(stored, G_VARIANT_TYPE(STORED)))
    return settings;
  g_variant_get(stored, STORED, &parameters, &states, &options);
  restore_variables(model, settings, HY_SLOT_PARAMETER, parameters);
  restore_variables(model, settings, HY_SLOT_INITIAL_STATE, states);
  restore_options(model->system, settings, options);
  return settings;
}

HySettings *hy_model_carry_over(const HyModel *old_model, const HySettings *old_settings,
                                const HyModel *model) {
  g_autoptr(GVariant) stored = hy_settings_store(old_model, old_settings);

  return hy_settings_restore(model, stored);
}
