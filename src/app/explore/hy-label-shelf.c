#include "app/explore/hy-label-shelf.h"

#include "app/document/hy-lesson-state.h"
#include "app/document/hy-view-keys.h"
#include "view/hy-view-kinds.h"

#define SHELF "hy-label-shelf"

GVariant *hy_label_shelf_get(HyDocument *document) {
  return g_object_get_data(G_OBJECT(document), SHELF);
}

void hy_label_shelf_set(HyDocument *document, GVariant *shelf) {
  gboolean is_empty = !shelf || g_variant_n_children(shelf) == 0;
  g_object_set_data_full(G_OBJECT(document), SHELF, is_empty ? NULL : g_variant_ref(shelf),
                         (GDestroyNotify)g_variant_unref);
}

/* Where that key is shelved for the view. A lesson's step has labels of its own. */
static char *place_of(HyDocument *document, const HyView *view, const char *key) {
  const char *step = hy_lesson_state_get_step(hy_lesson_state_of(document));
  const HyViewKind *kind = view->kind;
  const char *owner = kind->traits & HY_VIEW_NEEDS_SWEEP ? hy_view_word("sweep", view->sweep)
                      : g_str_equal(key, "colorlabel")   ? "color"
                      : kind->traits & HY_VIEW_OF_ARCS   ? hy_plot_kind_name(kind->plot)
                                                         : kind->name;
  return g_strjoin("/", owner, key, step, NULL);
}

void hy_switch_kind(HyDocument *document, const char *key, const char *value) {
  static const char *const labels[] = {"xlabel", "ylabel", "zlabel", "colorlabel"};
  g_autoptr(HyView) before = hy_keys_parse(document);
  hy_document_set_view(document, key, value);
  g_autoptr(HyView) after = hy_keys_parse(document);
  g_autoptr(GVariantDict) shelf = g_variant_dict_new(hy_label_shelf_get(document));
  for (guint i = 0; i < G_N_ELEMENTS(labels); i++) {
    g_autofree char *former = place_of(document, before, labels[i]),
                    *next = place_of(document, after, labels[i]);
    g_autofree char *text = NULL;
    if (hy_document_get_view(document, labels[i]))
      g_variant_dict_insert(shelf, former, "s", hy_document_get_view(document, labels[i]));
    else
      g_variant_dict_remove(shelf, former);
    g_variant_dict_lookup(shelf, next, "s", &text);
    g_variant_dict_remove(shelf, next);
    hy_document_set_view(document, labels[i], text);
  }
  g_autoptr(GVariant) filled = g_variant_ref_sink(g_variant_dict_end(shelf));
  hy_label_shelf_set(document, filled);
}
