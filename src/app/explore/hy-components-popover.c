#include "app/explore/hy-components-popover.h"

#include <glib/gi18n-lib.h>

#include "app/document/hy-view-keys.h"
#include "app/explore/hy-components.h"
#include "app/explore/hy-controls.h"
#include "app/explore/hy-term-entry.h"
#include "app/widgets/hy-widgets.h"
#include "view/hy-arc-figure.h"
#include "view/hy-key-text.h"

#define SEARCH_FROM 12
#define MAX_ROWS 100
/* With fewer chosen, each is soon unticked by itself. */
#define CLEAR_FROM 7

struct _HyComponentsPopover {
  GtkPopover parent;
  GtkWidget *phase_hint, *swap, *more, *clear;
  GtkEditable *search;
  GtkBox *list;
  HyTermEntry *entry;
  GtkCheckButton *overlay;

  HyExplorer *explorer;
  HyDocument *document;
  GPtrArray *expressions; /* each that was chosen for this model, so that it can be chosen again */
};

G_DEFINE_FINAL_TYPE(HyComponentsPopover, hy_components_popover, GTK_TYPE_POPOVER)

static gboolean is_phase(HyComponentsPopover *self) {
  return hy_view_is_portrait(hy_explorer_get_view(self->explorer));
}

static gboolean find_term(GPtrArray *terms, const char *term, guint *place) {
  return g_ptr_array_find_with_equal_func(terms, term, g_str_equal, place);
}

static void sync_rows(HyComponentsPopover *self) {
  static const char *const axes[] = {"x", "y", "z"};
  g_autoptr(GPtrArray) chosen = hy_components_dup_chosen(self->explorer);
  for (GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(self->list)); row;
       row = gtk_widget_get_next_sibling(row)) {
    guint place = 0;
    gboolean is_chosen = find_term(chosen, g_object_get_data(G_OBJECT(row), "term"), &place);
    gtk_check_button_set_active(GTK_CHECK_BUTTON(row), is_chosen);
    gtk_label_set_text(
        GTK_LABEL(gtk_widget_get_last_child(gtk_check_button_get_child(GTK_CHECK_BUTTON(row)))),
        is_phase(self) && is_chosen && place < 3 ? axes[place] : "");
  }
  gtk_check_button_set_active(self->overlay, hy_explorer_get_view(self->explorer)->overlay);
  gtk_widget_set_visible(self->clear, chosen->len >= CLEAR_FROM);
}

static void set_chosen(HyComponentsPopover *self, GPtrArray *chosen) {
  hy_components_choose(self->explorer, chosen);
  sync_rows(self);
}

static void on_row_toggled(HyComponentsPopover *self, GtkCheckButton *row) {
  const char *term = g_object_get_data(G_OBJECT(row), "term");
  g_autoptr(GPtrArray) chosen = hy_components_dup_chosen(self->explorer);
  if (find_term(chosen, term, NULL) == gtk_check_button_get_active(row))
    return;
  hy_components_toggle(self->explorer, term);
  sync_rows(self);
}

/* An expression keeps its row when it is unticked. */
static void remember_expressions(HyComponentsPopover *self, const HyDerived *main) {
  g_autoptr(GPtrArray) chosen = hy_components_dup_chosen(self->explorer);
  g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; i < chosen->len; i++)
    if (!hy_arc_origin_find(&main->origin, chosen->pdata[i], columns) &&
        !find_term(self->expressions, chosen->pdata[i], NULL))
      g_ptr_array_add(self->expressions, g_strdup(chosen->pdata[i]));
}

static GtkWidget *new_label(const char *text, const char *style, gboolean expands) {
  return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", expands, "ellipsize",
                      PANGO_ELLIPSIZE_END, "max-width-chars", 24, "css-classes",
                      (const char *[]){style, NULL}, NULL);
}

/* The labels line up after the longest of `names`. */
static void add_row(HyComponentsPopover *self, GtkSizeGroup *names, const char *term, const char *name,
                    const char *label) {
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10));
  gtk_widget_set_margin_start(GTK_WIDGET(box), 4);
  gtk_box_append(box, new_label(name, NULL, FALSE));
  if (*label)
    gtk_size_group_add_widget(names, gtk_widget_get_first_child(GTK_WIDGET(box)));
  gtk_box_append(box, new_label(label, "dim-label", TRUE));
  gtk_box_append(box, new_label("", "accent", FALSE));
  GtkWidget *row = g_object_new(GTK_TYPE_CHECK_BUTTON, "child", box, NULL);
  g_autofree char *action = g_strdup_printf(_("Plot %s"), name);
  hy_widget_describe(row, action, NULL);
  g_object_set_data_full(G_OBJECT(row), "term", g_strdup(term), g_free);
  g_signal_connect_swapped(row, "toggled", G_CALLBACK(on_row_toggled), self);
  gtk_box_append(self->list, row);
}

static gboolean matches(const char *wanted, const char *name, const char *label) {
  return strstr(name, wanted) || g_str_match_string(wanted, label, TRUE);
}

static void build_rows(HyComponentsPopover *self) {
  const HyDerived *main = hy_explorer_get_main(self->explorer);
  const HyArc *arc = main ? main->origin.arc : NULL;
  const char *wanted = gtk_editable_get_text(self->search);
  hy_box_remove_all(self->list);
  g_autoptr(GtkSizeGroup) names = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
  guint count = 0;
  for (guint i = 0; arc && i < arc->n_columns && count <= MAX_ROWS; i++) {
    if (!matches(wanted, arc->column_names[i], arc->column_labels[i]) || ++count > MAX_ROWS)
      continue;
    g_autofree char *term = hy_derived_term(main, i);
    add_row(self, names, term, arc->column_names[i], arc->column_labels[i]);
  }
  remember_expressions(self, main);
  for (guint i = 0; i < self->expressions->len; i++)
    add_row(self, names, self->expressions->pdata[i], self->expressions->pdata[i], "");
  gtk_widget_set_visible(GTK_WIDGET(self->search), arc && arc->n_columns >= SEARCH_FROM);
  gtk_widget_set_visible(self->more, count > MAX_ROWS);
  sync_rows(self);
}

static void on_accepted(HyComponentsPopover *self, const char *text) {
  const HyDerived *main = hy_explorer_get_main(self->explorer);
  g_autoptr(GPtrArray) chosen = hy_components_dup_chosen(self->explorer);
  g_autoptr(GPtrArray) added = g_ptr_array_new_with_free_func(g_free);
  g_auto(GStrv) terms = hy_list_split(text);
  for (guint i = 0; main && terms[i]; i++)
    hy_components_expand(main, terms[i], added);
  g_autoptr(GHashTable) present = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < chosen->len; i++)
    g_hash_table_add(present, chosen->pdata[i]);
  for (guint i = 0; i < added->len; i++)
    if (g_hash_table_add(present, added->pdata[i]))
      g_ptr_array_add(chosen, g_strdup(added->pdata[i]));
  set_chosen(self, chosen);
  hy_term_entry_set_text(self->entry, "");
  build_rows(self);
}

static void on_swap(HyComponentsPopover *self) {
  g_autoptr(GPtrArray) chosen = hy_components_dup_chosen(self->explorer);
  if (chosen->len > 1)
    g_ptr_array_add(chosen, g_ptr_array_steal_index(chosen, 0));
  set_chosen(self, chosen);
}

static void on_clear(HyComponentsPopover *self) {
  g_autoptr(GPtrArray) chosen = hy_components_dup_chosen(self->explorer);
  g_ptr_array_set_size(chosen, MIN(chosen->len, 1));
  gtk_widget_grab_focus(GTK_WIDGET(self->overlay));
  set_chosen(self, chosen);
}

static void on_overlay_toggled(HyComponentsPopover *self) {
  gboolean is_active = gtk_check_button_get_active(self->overlay);
  if (is_active != hy_explorer_get_view(self->explorer)->overlay)
    hy_key_set_flag(self->document, "overlay", is_active, FALSE);
}

static void on_opened(HyComponentsPopover *self) {
  g_ptr_array_set_size(self->expressions, 0);
  gtk_editable_set_text(self->search, "");
  gtk_popover_popdown(GTK_POPOVER(self));
}

static void hy_components_popover_show(GtkWidget *widget) {
  HyComponentsPopover *self = HY_COMPONENTS_POPOVER(widget);
  gtk_widget_set_visible(self->phase_hint, is_phase(self));
  gtk_widget_set_visible(self->swap, is_phase(self));
  gtk_widget_set_visible(GTK_WIDGET(self->overlay), !is_phase(self));
  build_rows(self);
  GTK_WIDGET_CLASS(hy_components_popover_parent_class)->show(widget);
}

static void hy_components_popover_finalize(GObject *object) {
  HyComponentsPopover *self = HY_COMPONENTS_POPOVER(object);
  g_ptr_array_unref(self->expressions);
  g_object_unref(self->explorer);
  G_OBJECT_CLASS(hy_components_popover_parent_class)->finalize(object);
}

static void hy_components_popover_class_init(HyComponentsPopoverClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = hy_components_popover_finalize;
  widget_class->show = hy_components_popover_show;
  g_type_ensure(HY_TYPE_TERM_ENTRY);
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("explore/components-popover.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyComponentsPopover, phase_hint);
  gtk_widget_class_bind_template_child(widget_class, HyComponentsPopover, swap);
  gtk_widget_class_bind_template_child(widget_class, HyComponentsPopover, more);
  gtk_widget_class_bind_template_child(widget_class, HyComponentsPopover, clear);
  gtk_widget_class_bind_template_child(widget_class, HyComponentsPopover, search);
  gtk_widget_class_bind_template_child(widget_class, HyComponentsPopover, list);
  gtk_widget_class_bind_template_child(widget_class, HyComponentsPopover, entry);
  gtk_widget_class_bind_template_child(widget_class, HyComponentsPopover, overlay);
  gtk_widget_class_bind_template_callback(widget_class, build_rows);
  gtk_widget_class_bind_template_callback(widget_class, on_accepted);
  gtk_widget_class_bind_template_callback(widget_class, on_swap);
  gtk_widget_class_bind_template_callback(widget_class, on_clear);
  gtk_widget_class_bind_template_callback(widget_class, on_overlay_toggled);
}

static void hy_components_popover_init(HyComponentsPopover *self) {
  self->expressions = g_ptr_array_new_with_free_func(g_free);
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *hy_components_popover_new(HyExplorer *explorer) {
  HyComponentsPopover *self = g_object_new(HY_TYPE_COMPONENTS_POPOVER, NULL);
  self->explorer = g_object_ref(explorer);
  self->document = hy_explorer_get_document(explorer);
  hy_term_entry_attach(self->entry, explorer, _("Add an expression"));
  g_signal_connect_object(self->document, "opened", G_CALLBACK(on_opened), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}
