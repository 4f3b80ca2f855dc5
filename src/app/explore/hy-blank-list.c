#include "app/explore/hy-blank-list.h"

struct _HyBlankList {
  GObject parent;
  guint count;
};

static GType blank_list_get_item_type(GListModel *model) {
  return G_TYPE_OBJECT;
}

static guint blank_list_get_n_items(GListModel *model) {
  return HY_BLANK_LIST(model)->count;
}

static gpointer blank_list_get_item(GListModel *model, guint position) {
  return position < HY_BLANK_LIST(model)->count ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static void blank_list_model_init(GListModelInterface *iface) {
  iface->get_item_type = blank_list_get_item_type;
  iface->get_n_items = blank_list_get_n_items;
  iface->get_item = blank_list_get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(HyBlankList, hy_blank_list, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, blank_list_model_init))

static void hy_blank_list_class_init(HyBlankListClass *klass) {}
static void hy_blank_list_init(HyBlankList *self) {}

void hy_blank_list_resize(HyBlankList *self, guint count) {
  guint before = self->count, kept = MIN(before, count);
  self->count = count;
  if (count != before)
    g_list_model_items_changed(G_LIST_MODEL(self), kept, before - kept, count - kept);
}
