#include "app/explore/hy-components.h"

#include "app/document/hy-view-keys.h"
#include "view/hy-arc-figure.h"

static gboolean is_phase(HyExplorer *explorer) {
  return hy_view_is_portrait(hy_explorer_get_view(explorer));
}

static void add_column_terms(GPtrArray *terms, const HyDerived *main, const GArray *columns) {
  for (guint i = 0; i < columns->len; i++)
    g_ptr_array_add(terms, hy_derived_term(main, g_array_index(columns, guint, i)));
}

void hy_components_expand(const HyDerived *main, const char *term, GPtrArray *terms) {
  g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(guint));
  if (hy_arc_origin_find(&main->origin, term, columns))
    add_column_terms(terms, main, columns);
  else
    g_ptr_array_add(terms, g_strdup(term));
}

GPtrArray *hy_components_dup_chosen(HyExplorer *explorer) {
  GPtrArray *chosen = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  const HyDerived *main = hy_explorer_get_main(explorer);
  const HyView *view = hy_explorer_get_view(explorer);
  GStrv terms = is_phase(explorer) ? view->phase : view->show;
  for (guint i = 0; main && terms[i]; i++)
    hy_components_expand(main, terms[i], chosen);
  if (main && !terms[0]) {
    g_autoptr(GArray) usual = hy_explorer_dup_columns(explorer);
    add_column_terms(chosen, main, usual);
  }
  return chosen;
}

/* A label that was typed for a component goes with it to its new place. */
static void move_labels(HyDocument *document, const HyView *before, GPtrArray *old_terms,
                        const GPtrArray *terms) {
  static const char *const axis_keys[] = {"xlabel", "ylabel", "zlabel"};
  const char *axes[] = {before->xlabel, before->ylabel, before->zlabel};
  gboolean is_portrait = hy_view_is_portrait(before);
  const char *const *labels = is_portrait ? axes : (const char *const *)before->labels;
  guint count = is_portrait ? G_N_ELEMENTS(axes) : HY_MAX_LABELS;
  for (guint i = 0, old; i < count; i++) {
    gboolean stays = i < terms->len &&
                     g_ptr_array_find_with_equal_func(old_terms, terms->pdata[i], g_str_equal, &old) &&
                     old < count;
    if (is_portrait)
      hy_document_set_view(document, axis_keys[i], stays ? labels[old] : NULL);
    else
      hy_key_set_numbered(document, "label", i + 1, stays ? labels[old] : NULL);
  }
}

void hy_components_choose(HyExplorer *explorer, GPtrArray *terms) {
  HyDocument *document = hy_explorer_get_document(explorer);
  while (is_phase(explorer) && terms->len > 3)
    g_ptr_array_remove_index(terms, 2);
  if (terms->len == 0)
    return;
  g_autoptr(HyView) before = hy_view_ref(hy_explorer_get_view(explorer));
  g_autoptr(GPtrArray) old_terms = hy_components_dup_chosen(explorer);
  /* Limits belong to places in the list. */
  hy_document_set_view(document, is_phase(explorer) ? "phaselim" : "ylim", NULL);
  hy_key_set_list(document, is_phase(explorer) ? "phase" : "show", (const char *const *)terms->pdata);
  move_labels(document, before, old_terms, terms);
}

void hy_components_toggle(HyExplorer *explorer, const char *term) {
  g_autoptr(GPtrArray) chosen = hy_components_dup_chosen(explorer);
  guint place;
  if (g_ptr_array_find_with_equal_func(chosen, term, g_str_equal, &place))
    g_ptr_array_remove_index(chosen, place);
  else
    g_ptr_array_add(chosen, g_strdup(term));
  hy_components_choose(explorer, chosen);
}
