#include "model/hy-anchors.h"

#include "model/hy-compiler.h"

#include <string.h>

typedef struct {
  HyVariable *parameter;
  char *name; /* or NULL */
  GStrv quotations;
  char *anchor;
  gboolean has_own_name;
} Number;

struct HyAnchors {
  GPtrArray *numbers;
  GHashTable *by_parameter;
  GHashTable *by_quotation; /* without blanks → a GPtrArray of the numbers that it fits */
};

static void number_free(gpointer data) {
  Number *number = data;

  g_free(number->name);
  g_strfreev(number->quotations);
  g_free(number->anchor);
  g_free(number);
}

void hy_anchors_free(HyAnchors *anchors) {
  g_hash_table_unref(anchors->by_quotation);
  g_hash_table_unref(anchors->by_parameter);
  g_ptr_array_unref(anchors->numbers);
  g_free(anchors);
}

static char *without_blanks(const char *text) {
  GString *key = g_string_new(text);

  g_string_replace(key, " ", "", 0);
  return g_string_free(key, FALSE);
}

static GPtrArray *numbers_that_fit(const HyAnchors *anchors, const char *quotation) {
  g_autofree char *key = without_blanks(quotation);

  return g_hash_table_lookup(anchors->by_quotation, key);
}

static void index_quotation(HyAnchors *anchors, Number *number, const char *quotation) {
  GPtrArray *fitting = numbers_that_fit(anchors, quotation);

  if (!fitting) {
    fitting = g_ptr_array_new();
    g_hash_table_insert(anchors->by_quotation, without_blanks(quotation), fitting);
  }
  if (fitting->len == 0 || fitting->pdata[fitting->len - 1] != number)
    g_ptr_array_add(fitting, number);
}

void hy_model_add_quotations(HyModel *model, const HyVariable *parameter, const char *name,
                             GStrv quotations) {
  HyAnchors *anchors = model->private->anchors;
  Number *number = g_new(Number, 1);

  g_assert(quotations[0] != NULL);
  if (!anchors) {
    anchors = model->private->anchors = g_new(HyAnchors, 1);
    *anchors = (HyAnchors){
        g_ptr_array_new_with_free_func(number_free), g_hash_table_new(NULL, NULL),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref)};
  }
  *number = (Number){(HyVariable *)parameter, g_strdup(name), quotations};
  g_ptr_array_add(anchors->numbers, number);
  g_hash_table_insert(anchors->by_parameter, number->parameter, number);
  for (char **quotation = quotations; *quotation; quotation++)
    index_quotation(anchors, number, *quotation);
}

/* The least detail that fits no other. What reads the same, as the passes of a loop do, goes by its order. */
static char *choose_quotation(HyAnchors *anchors, Number *number) {
  char **quotation = number->quotations;
  guint index = 0;

  while (quotation[1] && numbers_that_fit(anchors, *quotation)->len > 1)
    quotation++;

  GPtrArray *alike = numbers_that_fit(anchors, *quotation);
  if (alike->len == 1)
    return g_strdup(*quotation);
  g_ptr_array_find(alike, number, &index);

  char *counted = g_strdup_printf("%s (%u of %u)", *quotation, index + 1, alike->len);
  index_quotation(anchors, number, counted);
  return counted;
}

void hy_anchors_choose(HyAnchors *anchors) {
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) shared = g_hash_table_new(g_str_hash, g_str_equal);

  for (guint i = 0; i < anchors->numbers->len; i++) {
    const Number *number = anchors->numbers->pdata[i];
    if (number->name && !g_hash_table_add(seen, number->name))
      g_hash_table_add(shared, number->name);
  }
  for (guint i = 0; i < anchors->numbers->len; i++) {
    Number *number = anchors->numbers->pdata[i];
    g_autofree char *quotation = choose_quotation(anchors, number);

    number->has_own_name = number->name && !g_hash_table_contains(shared, number->name);
    /* With its value, it can be told from a namesake that is added later. */
    const char *valued = number->has_own_name ? number->quotations[1] : NULL;
    number->anchor =
        g_strconcat(HY_ANCHOR_ONLY HY_ANCHOR_FOR,
                    valued && numbers_that_fit(anchors, valued)->len == 1 ? valued : quotation, NULL);
  }
}

static const Number *number_of(const HyModel *model, const HyVariable *variable) {
  const HyAnchors *anchors = model->private->anchors;

  return anchors ? g_hash_table_lookup(anchors->by_parameter, variable) : NULL;
}

static gboolean goes_by_name(const Number *number) {
  return number->has_own_name && strcmp(number->name, number->parameter->name) == 0;
}

const char *hy_model_anchor(const HyModel *model, const HyVariable *variable) {
  const Number *number = number_of(model, variable);

  if (!number || hy_model_find_missing(model, variable->name))
    return NULL;
  return number->anchor + (goes_by_name(number) ? strlen(HY_ANCHOR_ONLY) : 0);
}

const char *hy_anchor_quotation(const char *anchor) {
  const char *start = strstr(anchor, HY_ANCHOR_FOR);

  return start ? start + strlen(HY_ANCHOR_FOR) : anchor;
}

HyVariable *hy_anchors_find(const HyModel *model, const char *name, const char *anchor) {
  const HyAnchors *anchors = model->private->anchors;

  if (!anchors)
    return NULL;

  const Number *named = number_of(model, hy_variables_find(&model->system->parameters, name));
  if (named && goes_by_name(named) && !g_str_has_prefix(anchor, HY_ANCHOR_ONLY))
    return named->parameter;

  const GPtrArray *fitting = numbers_that_fit(anchors, hy_anchor_quotation(anchor));
  return fitting && fitting->len == 1 ? ((const Number *)fitting->pdata[0])->parameter : NULL;
}

const HyVariable *hy_model_find_anchored(const HyModel *model, HySlotKind kind, const char *name,
                                         const char *anchor) {
  HySlotKind found_kind;
  const HyVariable *named = hy_find_settable(model, name, &found_kind);

  if (anchor && kind == HY_SLOT_PARAMETER)
    return hy_anchors_find(model, name, anchor);
  return found_kind == kind ? named : NULL;
}

/* The words, and what lies between them. */
static GStrv split_at_words(const char *text) {
  return g_regex_split_simple("(\\w+)", text, 0, 0);
}

GVariant *hy_model_anchor_words(const HyModel *model, const char *text) {
  GVariantBuilder anchors = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));
  g_auto(GStrv) parts = split_at_words(text);

  for (char **part = parts; *part; part++) {
    const char *anchor = hy_model_anchor(model, hy_variables_find(&model->system->parameters, *part));
    if (anchor)
      g_variant_builder_add(&anchors, "{ss}", *part, anchor);
  }
  return g_variant_builder_end(&anchors);
}

char *hy_model_follow_words(const HyModel *model, const char *text, GVariant *anchors) {
  g_autoptr(GString) followed = g_string_new(NULL);
  g_auto(GStrv) parts = split_at_words(text);

  for (char **part = parts; *part; part++) {
    const char *anchor = NULL;
    const HyVariable *parameter =
        g_variant_lookup(anchors, *part, "&s", &anchor) ? hy_anchors_find(model, *part, anchor) : NULL;

    if (anchor && !parameter)
      return NULL;
    g_string_append(followed, parameter ? parameter->name : *part);
  }
  return g_string_free(g_steal_pointer(&followed), FALSE);
}
