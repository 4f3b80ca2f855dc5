#include "app/explore/hy-component-chips.h"

#include <glib/gi18n-lib.h>

#include "app/explore/hy-components.h"
#include "app/widgets/hy-button-row.h"
#include "app/widgets/hy-focus.h"
#include "app/widgets/hy-math-label.h"
#include "app/widgets/hy-shortcut.h"
#include "app/widgets/hy-widgets.h"
#include "type/hy-label.h"
#include "view/hy-arc-figure.h"
#include "view/hy-view-kinds.h"

#define MAX_CHIPS 6
/* In characters. A longer label gives way to the name. */
#define LONGEST_TITLE 16

typedef struct {
  GtkToggleButton *button;
  guint column;
  char *source; /* the name and label that it was made from */
} Chip;

struct _HyComponentChips {
  AdwBin parent;
  HyExplorer *explorer;
  Chip chips[MAX_CHIPS];
};

G_DEFINE_FINAL_TYPE(HyComponentChips, hy_component_chips, ADW_TYPE_BIN)

/* "Height" for "Height (m)". NULL if the name is the better title. */
static char *dup_title(const HyArc *arc, guint column) {
  const char *label = arc->column_labels[column], *unit = strstr(label, " (");
  g_autofree char *title = unit ? g_strndup(label, unit - label) : g_strdup(label);
  g_autofree char *text = hy_label_to_text(title);
  gboolean is_shared = hy_arc_label_is_of_array(arc, column);
  return *text && !is_shared && g_utf8_strlen(text, -1) <= LONGEST_TITLE ? g_steal_pointer(&title) : NULL;
}

static void name_chip(Chip *chip, const HyArc *arc) {
  const char *name = arc->column_names[chip->column];
  g_autofree char *source = g_strjoin("\n", name, arc->column_labels[chip->column], NULL);
  if (g_strcmp0(source, chip->source) == 0)
    return;
  g_free(chip->source);
  chip->source = g_steal_pointer(&source);
  HyMathLabel *label = HY_MATH_LABEL(gtk_button_get_child(GTK_BUTTON(chip->button)));
  g_autofree char *title = dup_title(arc, chip->column);
  if (title)
    hy_math_label_set_notation(label, title);
  else
    hy_math_label_set_name(label, name);
  g_autofree char *hint = g_strdup_printf(_("Show %s alone. With Ctrl, add it or take it away"), name);
  gtk_widget_set_tooltip_text(GTK_WIDGET(chip->button), hint);
  hy_widget_set_name(chip->button, _("Show %s"), name);
}

static gboolean has_column(const GArray *columns, guint column) {
  for (guint i = 0; i < columns->len; i++)
    if (g_array_index(columns, guint, i) == column)
      return TRUE;
  return FALSE;
}

static void sync_with_explorer(HyComponentChips *self) {
  const HyDerived *main = hy_explorer_get_main(self->explorer);
  const HyView *view = hy_explorer_get_view(self->explorer);
  gboolean has_list = main && view->kind->traits & HY_VIEW_OF_ARCS && !hy_view_is_portrait(view) &&
                      hy_plot_kind_info(view->kind->plot)->columns != HY_COLUMNS_UNUSED;
  g_autoptr(GArray) shown = hy_explorer_dup_columns(self->explorer);
  int band = has_list ? hy_view_find_band(view, main) : -1;
  guint count = 0;
  for (guint column = 0; has_list && column < main->origin.arc->n_columns && count < MAX_CHIPS; column++) {
    if ((int)column == band && !has_column(shown, column))
      continue;
    Chip *chip = &self->chips[count++];
    chip->column = column;
    name_chip(chip, main->arc);
    gtk_toggle_button_set_active(chip->button, has_column(shown, column));
  }
  for (guint i = 0; i < MAX_CHIPS; i++)
    hy_part_set_visible(GTK_WIDGET(self->chips[i].button), i < count);
  hy_part_set_visible(GTK_WIDGET(self), count > 1);
}

static gboolean is_adding(HyComponentChips *self) {
  GdkDevice *keyboard =
      gdk_seat_get_keyboard(gdk_display_get_default_seat(gtk_widget_get_display(GTK_WIDGET(self))));
  return keyboard && gdk_device_get_modifier_state(keyboard) & (HY_PRIMARY_MASK | GDK_SHIFT_MASK);
}

static void on_clicked(HyComponentChips *self, GtkToggleButton *button) {
  const Chip *chip = self->chips;
  while (chip->button != button)
    chip++;
  g_autoptr(GPtrArray) alone = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  g_ptr_array_add(alone, hy_derived_term(hy_explorer_get_main(self->explorer), chip->column));
  if (is_adding(self))
    hy_components_toggle(self->explorer, alone->pdata[0]);
  else
    hy_components_choose(self->explorer, alone);
  /* The click has turned the button over, also where nothing changed. */
  sync_with_explorer(self);
}

GtkWidget *hy_component_chips_new(HyExplorer *explorer) {
  HyButtonRow *row = hy_button_row_new(NULL);
  HyComponentChips *self = g_object_new(HY_TYPE_COMPONENT_CHIPS, "child", row, NULL);
  self->explorer = g_object_ref(explorer);
  for (guint i = 0; i < MAX_CHIPS; i++) {
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars",
                                    LONGEST_TITLE, NULL);
    self->chips[i].button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child",
                                         g_object_new(HY_TYPE_MATH_LABEL, "child", label, NULL), NULL);
    g_signal_connect_data(self->chips[i].button, "clicked", G_CALLBACK(on_clicked), self, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    hy_button_row_append(row, self->chips[i].button);
  }
  g_signal_connect_object(explorer, "changed", G_CALLBACK(sync_with_explorer), self, G_CONNECT_SWAPPED);
  sync_with_explorer(self);
  return GTK_WIDGET(self);
}

static void hy_component_chips_dispose(GObject *object) {
  HyComponentChips *self = HY_COMPONENT_CHIPS(object);
  if (self->explorer)
    g_signal_handlers_disconnect_by_data(self->explorer, self);
  g_clear_object(&self->explorer);
  for (guint i = 0; i < MAX_CHIPS; i++)
    g_clear_pointer(&self->chips[i].source, g_free);
  G_OBJECT_CLASS(hy_component_chips_parent_class)->dispose(object);
}

static void hy_component_chips_class_init(HyComponentChipsClass *class) {
  G_OBJECT_CLASS(class)->dispose = hy_component_chips_dispose;
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "chips");
}

static void hy_component_chips_init(HyComponentChips *self) {}
