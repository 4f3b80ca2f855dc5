#include "type/hy-type.h"

#include "type/hy-box-private.h"

/* Panning brings new tick labels for ever; past this many texts, all are forgotten. */
#define MAX_TEXTS 3000

struct HyTypesetter {
  HyShaper *shaper;
  GHashTable *boxes; /* by HyTypeRequest */
};

static guint hash_request(gconstpointer request) {
  return g_str_hash(((const HyTypeRequest *)request)->notation);
}

static gboolean requests_are_equal(gconstpointer first, gconstpointer second) {
  const HyTypeRequest *a = first, *b = second;
  return !a->is_bold == !b->is_bold && !a->is_formula == !b->is_formula &&
         g_str_equal(a->notation, b->notation) && g_strcmp0(a->font, b->font) == 0;
}

static void free_request(gpointer data) {
  HyTypeRequest *request = data;
  g_free((char *)request->notation);
  g_free((char *)request->font);
  g_free(request);
}

HyTypesetter *hy_typesetter_new(void) {
  HyTypesetter *typesetter = g_new(HyTypesetter, 1);
  typesetter->shaper = hy_shaper_new();
  typesetter->boxes =
      g_hash_table_new_full(hash_request, requests_are_equal, free_request, (GDestroyNotify)hy_box_free);
  return typesetter;
}

void hy_typesetter_free(HyTypesetter *typesetter) {
  g_hash_table_unref(typesetter->boxes);
  hy_shaper_free(typesetter->shaper);
  g_free(typesetter);
}

const HyBox *hy_typesetter_set(HyTypesetter *typesetter, HyTypeRequest request) {
  g_return_val_if_fail(request.notation != NULL, NULL);
  HyBox *box = g_hash_table_lookup(typesetter->boxes, &request);
  if (box)
    return box;
  if (g_hash_table_size(typesetter->boxes) >= MAX_TEXTS)
    g_hash_table_remove_all(typesetter->boxes);
  g_autoptr(HyNoad) list = hy_noad_read(request.notation, request.is_formula, NULL);
  box = hy_box_from_noad(typesetter->shaper, list, request.font, request.is_bold, request.is_formula);
  request.notation = g_strdup(request.notation);
  request.font = g_strdup(request.font);
  g_hash_table_insert(typesetter->boxes, g_memdup2(&request, sizeof request), box);
  return box;
}
