#include "app/explore/hy-jump-table.h"

#include <glib/gi18n-lib.h>

#include "app/explore/hy-blank-list.h"
#include "app/explore/hy-readout.h"
#include "app/widgets/hy-widgets.h"
#include "base/hy-number.h"
#include "view/hy-key-text.h"

#define MAX_COMPONENTS 6

/* After these come two fields for each component. */
enum {
  FIELD_J,
  FIELD_T,
  FIELD_BLOCK,
  FIELD_FLOW_LENGTH,
  FIRST_COMPONENT_FIELD,
};

struct _HyJumpTable {
  AdwBin parent;
  GtkColumnView *view;
  GtkSingleSelection *selection;
  GtkWidget *empty;

  HyBlankList *rows;
  HyArc *arc;
  guint components[MAX_COMPONENTS], n_components;
  GHashTable *cells; /* each GtkListItem that is bound, to its field */
  gboolean is_quiet;
};

G_DEFINE_FINAL_TYPE(HyJumpTable, hy_jump_table, ADW_TYPE_BIN)

enum {
  JUMP_SELECTED,
  JUMP_ACTIVATED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

static const char *cell_text(HyJumpTable *self, guint jump, guint field, char buffer[HY_NUMBER_SIZE]) {
  const HyArc *arc = self->arc;
  if (!arc || jump >= arc->n_jumps || field >= FIRST_COMPONENT_FIELD + 2 * self->n_components)
    return "";
  gsize row = arc->jump_rows[jump];
  double t = hy_arc_t(arc, row), flow = hy_arc_flow_length(arc, jump);
  switch (field) {
  case FIELD_J:
    return hy_number_round(buffer, hy_arc_j(arc, row) + 1, 15);
  case FIELD_T:
    /* Enough digits to tell it from the jump before. */
    return hy_number_round(buffer, t, flow > 0 ? CLAMP(hy_digits_for(t, flow), 6, 12) : 6);
  case FIELD_BLOCK:
    return hy_arc_jump_label(arc, jump) ? hy_arc_jump_label(arc, jump) : "–";
  case FIELD_FLOW_LENGTH:
    return hy_number_round(buffer, flow, 5);
  default:
    field -= FIRST_COMPONENT_FIELD;
    guint column = self->components[field / 2];
    return hy_readout_value(buffer, arc, column, hy_arc_columns(arc, row + field % 2)[column]);
  }
}

static void fill_cell(gpointer item, gpointer field, gpointer self) {
  char buffer[HY_NUMBER_SIZE];
  gtk_inscription_set_text(
      GTK_INSCRIPTION(gtk_list_item_get_child(item)),
      cell_text(self, gtk_list_item_get_position(item), GPOINTER_TO_UINT(field), buffer));
}

static void on_setup(GObject *factory, GtkListItem *item, HyJumpTable *self) {
  guint field = GPOINTER_TO_UINT(g_object_get_data(factory, "field"));
  gtk_list_item_set_child(item, g_object_new(GTK_TYPE_INSCRIPTION, "min-chars", field == FIELD_J ? 7 : 10,
                                             "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL));
}

static void on_bind(GObject *factory, GtkListItem *item, HyJumpTable *self) {
  gpointer field = g_object_get_data(factory, "field");
  g_hash_table_insert(self->cells, item, field);
  fill_cell(item, field, self);
}

static void on_unbind(GObject *factory, GtkListItem *item, HyJumpTable *self) {
  g_hash_table_remove(self->cells, item);
}

/* A NULL title hides the column. It is made when it is first shown. */
static void set_column(HyJumpTable *self, guint field, const char *title) {
  g_autoptr(GtkColumnViewColumn) column =
      g_list_model_get_item(gtk_column_view_get_columns(self->view), field);
  if (!column && !title)
    return;
  if (!column) {
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_object_set_data(G_OBJECT(factory), "field", GUINT_TO_POINTER(field));
    g_signal_connect(factory, "setup", G_CALLBACK(on_setup), self);
    g_signal_connect(factory, "bind", G_CALLBACK(on_bind), self);
    g_signal_connect(factory, "unbind", G_CALLBACK(on_unbind), self);
    column = gtk_column_view_column_new(title, factory);
    gtk_column_view_column_set_expand(column, field != FIELD_J);
    gtk_column_view_column_set_resizable(column, TRUE);
    gtk_column_view_append_column(self->view, column);
  }
  gtk_column_view_column_set_visible(column, title != NULL);
  if (title)
    gtk_column_view_column_set_title(column, title);
}

static void set_component_columns(HyJumpTable *self) {
  for (guint i = 0; i < MAX_COMPONENTS; i++) {
    const char *name = i < self->n_components ? self->arc->column_names[self->components[i]] : NULL;
    /* Translators: a column of the table of jumps. %s is the name of a state. */
    g_autofree char *before = name ? g_strdup_printf(_("%s before"), name) : NULL;
    /* Translators: a column of the table of jumps. %s is the name of a state. */
    g_autofree char *after = name ? g_strdup_printf(_("%s after"), name) : NULL;
    set_column(self, FIRST_COMPONENT_FIELD + 2 * i, before);
    set_column(self, FIRST_COMPONENT_FIELD + 2 * i + 1, after);
  }
}

void hy_jump_table_set_arc(HyJumpTable *self, HyArc *arc, const GArray *columns) {
  guint count = arc ? MIN(columns->len, MAX_COMPONENTS) : 0;
  gboolean same = arc == self->arc && count == self->n_components;
  for (guint i = 0; i < count; i++) {
    same &= self->components[i] == g_array_index(columns, guint, i);
    self->components[i] = g_array_index(columns, guint, i);
  }
  if (same)
    return;
  HyArc *older = self->arc;
  self->arc = arc ? hy_arc_ref(arc) : NULL;
  g_clear_pointer(&older, hy_arc_unref);
  self->n_components = count;
  set_component_columns(self);
  self->is_quiet = TRUE;
  hy_blank_list_resize(self->rows, arc ? MIN(arc->n_jumps, G_MAXINT) : 0);
  self->is_quiet = FALSE;
  gtk_widget_set_visible(self->empty, g_list_model_get_n_items(G_LIST_MODEL(self->rows)) == 0);
  g_hash_table_foreach(self->cells, fill_cell, self);
}

void hy_jump_table_select(HyJumpTable *self, guint jump) {
  jump = jump < g_list_model_get_n_items(G_LIST_MODEL(self->rows)) ? jump : GTK_INVALID_LIST_POSITION;
  if (jump == gtk_single_selection_get_selected(self->selection))
    return;
  self->is_quiet = TRUE;
  gtk_single_selection_set_selected(self->selection, jump);
  self->is_quiet = FALSE;
  for (GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(self->view));
       child && jump != GTK_INVALID_LIST_POSITION; child = gtk_widget_get_next_sibling(child))
    if (GTK_IS_LIST_VIEW(child))
      gtk_widget_activate_action(child, "list.scroll-to-item", "u", jump);
}

static void on_selected(HyJumpTable *self) {
  if (!self->is_quiet)
    g_signal_emit(self, signals[JUMP_SELECTED], 0, gtk_single_selection_get_selected(self->selection));
}

static void on_activate(HyJumpTable *self, guint jump) {
  g_signal_emit(self, signals[JUMP_ACTIVATED], 0, jump);
}

static void hy_jump_table_dispose(GObject *object) {
  HY_JUMP_TABLE(object)->is_quiet = TRUE;
  gtk_widget_dispose_template(GTK_WIDGET(object), HY_TYPE_JUMP_TABLE);
  G_OBJECT_CLASS(hy_jump_table_parent_class)->dispose(object);
}

static void hy_jump_table_finalize(GObject *object) {
  HyJumpTable *self = HY_JUMP_TABLE(object);
  g_clear_pointer(&self->arc, hy_arc_unref);
  g_hash_table_unref(self->cells);
  g_object_unref(self->rows);
  G_OBJECT_CLASS(hy_jump_table_parent_class)->finalize(object);
}

static void hy_jump_table_class_init(HyJumpTableClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = hy_jump_table_dispose;
  G_OBJECT_CLASS(klass)->finalize = hy_jump_table_finalize;
  signals[JUMP_SELECTED] = g_signal_new("jump-selected", HY_TYPE_JUMP_TABLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                        NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[JUMP_ACTIVATED] = g_signal_new("jump-activated", HY_TYPE_JUMP_TABLE, G_SIGNAL_RUN_LAST, 0, NULL,
                                         NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("explore/jump-table.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyJumpTable, view);
  gtk_widget_class_bind_template_child(widget_class, HyJumpTable, selection);
  gtk_widget_class_bind_template_child(widget_class, HyJumpTable, empty);
  gtk_widget_class_bind_template_callback(widget_class, on_selected);
  gtk_widget_class_bind_template_callback(widget_class, on_activate);
}

static void hy_jump_table_init(HyJumpTable *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->cells = g_hash_table_new(NULL, NULL);
  self->rows = g_object_new(HY_TYPE_BLANK_LIST, NULL);
  gtk_single_selection_set_model(self->selection, G_LIST_MODEL(self->rows));
  set_column(self, FIELD_J, _("Jump"));
  set_column(self, FIELD_T, "t");
  set_column(self, FIELD_BLOCK, _("Block"));
  set_column(self, FIELD_FLOW_LENGTH, _("Flow length"));
}
