#include "app/explore/hy-axes-popover.h"

#include <glib/gi18n-lib.h>

#include "app/document/hy-view-keys.h"
#include "app/explore/hy-controls.h"
#include "app/explore/hy-term-entry.h"
#include "app/widgets/hy-widgets.h"
#include "base/hy-number.h"
#include "view/hy-arc-figure.h"
#include "view/hy-key-text.h"

#define MAX_MODES 4

#define FLAG(key) #key, offsetof(HyView, key)

/* Each key is also the id of its check button. */
static const struct {
  const char *key;
  gsize offset;
  gboolean usual, is_for_phase;
} flags[] = {{FLAG(logx), FALSE, FALSE}, {FLAG(logy), FALSE, FALSE}, {FLAG(markzeno), TRUE, FALSE},
             {FLAG(sets), TRUE, TRUE},   {FLAG(field), TRUE, TRUE},  {FLAG(equal), FALSE, TRUE}};

static const char *const range_keys[] = {"trange", "jrange"};

struct _HyAxesPopover {
  GtkPopover parent;
  GtkCheckButton *checks[G_N_ELEMENTS(flags)];
  GtkEditable *limits[2][2];
  GtkWidget *mistake;
  GtkBox *colorings;
  HyTermEntry *color_entry;

  HyExplorer *explorer;
  HyDocument *document;
};

G_DEFINE_FINAL_TYPE(HyAxesPopover, hy_axes_popover, GTK_TYPE_POPOVER)

static gboolean flag_in_view(HyAxesPopover *self, guint flag) {
  return G_STRUCT_MEMBER(gboolean, hy_explorer_get_view(self->explorer), flags[flag].offset);
}

static HyRange range_in_view(HyAxesPopover *self, guint which) {
  const HyView *view = hy_explorer_get_view(self->explorer);
  return which == 0 ? view->trange : view->jrange;
}

static void on_flag_toggled(HyAxesPopover *self, GtkCheckButton *check) {
  for (guint i = 0; i < G_N_ELEMENTS(flags); i++)
    if (check == self->checks[i] && gtk_check_button_get_active(check) != flag_in_view(self, i))
      hy_key_set_flag(self->document, flags[i].key, gtk_check_button_get_active(check), flags[i].usual);
}

static gboolean commit_range(HyAxesPopover *self, guint which) {
  GtkEditable **fields = self->limits[which];
  double low, high;
  gboolean low_is_good = hy_editable_get_number(fields[0], -INFINITY, &low) && low < INFINITY;
  gboolean high_is_good =
      hy_editable_get_number(fields[1], INFINITY, &high) && high > -INFINITY && (!low_is_good || low <= high);
  hy_widget_set_error(fields[0], !low_is_good);
  hy_widget_set_error(fields[1], !high_is_good);
  if (!low_is_good || !high_is_good)
    return FALSE;
  g_autofree char *text = g_strdup_printf("[%s, %s]", HY_ROUNDED(low, 15), HY_ROUNDED(high, 15));
  /* A formula stays until another number is typed. */
  HyRange older = range_in_view(self, which);
  g_autofree char *same = g_strdup_printf("[%s, %s]", HY_ROUNDED(older.low, 15), HY_ROUNDED(older.high, 15));
  if (!g_str_equal(text, same))
    hy_document_set_view(self->document, range_keys[which], isinf(low) && isinf(high) ? NULL : text);
  return TRUE;
}

static void commit_ranges(HyAxesPopover *self) {
  gboolean t_is_good = commit_range(self, 0), j_is_good = commit_range(self, 1);
  gtk_widget_set_visible(self->mistake, !t_is_good || !j_is_good);
}

static void on_coloring_toggled(HyAxesPopover *self, GtkCheckButton *choice) {
  if (!gtk_check_button_get_active(choice))
    return;
  hy_document_set_view(self->document, "color", g_object_get_data(G_OBJECT(choice), "term"));
}

/* A NULL term is no colouring. Returns whether it is the one in use. */
static gboolean add_coloring(HyAxesPopover *self, const char *term, const char *title) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "margin-start", 4,
                                  "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 28, NULL);
  gboolean is_used = g_strcmp0(term, hy_document_get_view(self->document, "color")) == 0;
  GtkWidget *choice = g_object_new(GTK_TYPE_CHECK_BUTTON, "child", label, "active", is_used, "group",
                                   gtk_widget_get_first_child(GTK_WIDGET(self->colorings)), NULL);
  g_autofree char *name = term ? g_strdup_printf(_("Colour by %s"), term) : g_strdup(_("Plain colours"));
  hy_widget_describe(choice, name, NULL);
  g_object_set_data_full(G_OBJECT(choice), "term", g_strdup(term), g_free);
  g_signal_connect_swapped(choice, "toggled", G_CALLBACK(on_coloring_toggled), self);
  gtk_box_append(self->colorings, choice);
  return is_used;
}

static void build_colorings(HyAxesPopover *self) {
  const HyDerived *main = hy_explorer_get_main(self->explorer);
  hy_box_remove_all(self->colorings);
  gboolean found = add_coloring(self, NULL, _("Nothing"));
  found |= add_coloring(self, "j", _("Number of jumps j"));
  for (guint i = 0, modes = 0; main && i < main->origin.arc->n_columns && modes < MAX_MODES; i++) {
    if (!hy_arc_index_is_discrete(main->index, HY_ARC_FIRST_COLUMN + i))
      continue;
    g_autofree char *term = hy_derived_term(main, i);
    g_autofree char *title = g_strdup_printf(_("Mode %s"), main->arc->column_names[i]);
    found |= add_coloring(self, term, title);
    modes++;
  }
  const char *typed = hy_document_get_view(self->document, "color");
  if (!found)
    add_coloring(self, typed, typed);
}

static void on_color_accepted(HyAxesPopover *self, const char *text) {
  g_auto(GStrv) terms = hy_list_split(text);
  hy_document_set_view(self->document, "color", terms[0]);
  hy_term_entry_set_text(self->color_entry, "");
  build_colorings(self);
}

static void hy_axes_popover_show(GtkWidget *widget) {
  HyAxesPopover *self = HY_AXES_POPOVER(widget);
  for (guint i = 0; i < G_N_ELEMENTS(flags); i++) {
    gtk_check_button_set_active(self->checks[i], flag_in_view(self, i));
    gtk_widget_set_visible(GTK_WIDGET(self->checks[i]),
                           !flags[i].is_for_phase ||
                               hy_view_is_portrait(hy_explorer_get_view(self->explorer)));
  }
  for (guint which = 0; which < 2; which++) {
    const double limits[] = {range_in_view(self, which).low, range_in_view(self, which).high};
    for (guint end = 0; end < 2; end++) {
      gtk_editable_set_text(self->limits[which][end],
                            isfinite(limits[end]) ? HY_ROUNDED(limits[end], 15) : "");
      hy_widget_set_error(self->limits[which][end], FALSE);
    }
  }
  gtk_widget_set_visible(self->mistake, FALSE);
  build_colorings(self);
  GTK_WIDGET_CLASS(hy_axes_popover_parent_class)->show(widget);
}

static void hy_axes_popover_finalize(GObject *object) {
  g_object_unref(HY_AXES_POPOVER(object)->explorer);
  G_OBJECT_CLASS(hy_axes_popover_parent_class)->finalize(object);
}

static void hy_axes_popover_class_init(HyAxesPopoverClass *klass) {
  static const char *const limit_ids[] = {"t_from", "t_to", "j_from", "j_to"};
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = hy_axes_popover_finalize;
  widget_class->show = hy_axes_popover_show;
  g_type_ensure(HY_TYPE_TERM_ENTRY);
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("explore/axes-popover.ui"));
  for (guint i = 0; i < G_N_ELEMENTS(flags); i++)
    gtk_widget_class_bind_template_child_full(widget_class, flags[i].key, FALSE,
                                              offsetof(HyAxesPopover, checks) + i * sizeof(gpointer));
  for (guint i = 0; i < G_N_ELEMENTS(limit_ids); i++)
    gtk_widget_class_bind_template_child_full(widget_class, limit_ids[i], FALSE,
                                              offsetof(HyAxesPopover, limits) + i * sizeof(gpointer));
  gtk_widget_class_bind_template_child(widget_class, HyAxesPopover, mistake);
  gtk_widget_class_bind_template_child(widget_class, HyAxesPopover, colorings);
  gtk_widget_class_bind_template_child(widget_class, HyAxesPopover, color_entry);
  gtk_widget_class_bind_template_callback(widget_class, on_flag_toggled);
  gtk_widget_class_bind_template_callback(widget_class, on_color_accepted);
  gtk_widget_class_bind_template_callback(widget_class, commit_ranges);
}

static void hy_axes_popover_init(HyAxesPopover *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *hy_axes_popover_new(HyExplorer *explorer) {
  HyAxesPopover *self = g_object_new(HY_TYPE_AXES_POPOVER, NULL);
  self->explorer = g_object_ref(explorer);
  self->document = hy_explorer_get_document(explorer);
  hy_term_entry_attach(self->color_entry, explorer, _("Colour by an expression"));
  return GTK_WIDGET(self);
}
