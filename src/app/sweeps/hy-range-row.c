#include "app/sweeps/hy-range-row.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "app/explore/hy-controls.h"
#include "app/widgets/hy-widgets.h"
#include "base/hy-number.h"

struct _HyRangeRow {
  GtkBox parent;
  GtkDropDown *slot;
  GtkEditable *from, *to, *count;
  GtkToggleButton *log;
  gboolean is_of_seeds;
};

G_DEFINE_FINAL_TYPE(HyRangeRow, hy_range_row, GTK_TYPE_BOX)

static guint changed_signal;

/* Takes `name`. */
static void show_number(GtkEditable *field, double value, char *name) {
  const char *text = HY_ROUNDED(value, 15);
  if (!g_str_equal(text, gtk_editable_get_text(field)))
    gtk_editable_set_text(field, text);
  hy_widget_set_error(field, FALSE);
  hy_widget_describe(field, name, NULL);
  g_free(name);
}

void hy_range_row_show(HyRangeRow *self, GListModel *choices, guint choice, const HySweepAxis *axis,
                       gboolean is_of_seeds) {
  const char *name = gtk_string_list_get_string(GTK_STRING_LIST(choices), choice);
  gtk_drop_down_set_model(self->slot, choices);
  gtk_drop_down_set_selected(self->slot, choice);
  self->is_of_seeds = is_of_seeds;
  gtk_widget_set_sensitive(GTK_WIDGET(self->count), !is_of_seeds);
  gtk_widget_set_sensitive(GTK_WIDGET(self->log), !is_of_seeds);
  show_number(self->from, axis->from, g_strdup_printf(_("First value of %s"), name));
  show_number(self->to, axis->to, g_strdup_printf(_("Last value of %s"), name));
  show_number(self->count, (double)axis->count, g_strdup_printf(_("Number of values of %s"), name));
  gtk_toggle_button_set_active(self->log, axis->logarithmic);
}

guint hy_range_row_get_choice(HyRangeRow *self) {
  return gtk_drop_down_get_selected(self->slot);
}

char *hy_range_row_read(HyRangeRow *self, guint max_count, HySweepAxis *axis) {
  double from, to, count;
  gboolean from_is_good = hy_editable_get_number(self->from, NAN, &from) && isfinite(from);
  gboolean to_is_good = hy_editable_get_number(self->to, NAN, &to) &&
                        (from_is_good ? isfinite(to - from) && to > from : isfinite(to));
  gboolean count_is_good = hy_editable_get_number(self->count, NAN, &count) && count >= 2 &&
                           count <= max_count && count == floor(count);
  hy_widget_set_error(self->from, !from_is_good);
  hy_widget_set_error(self->to, !to_is_good);
  hy_widget_set_error(self->count, !count_is_good);
  if (!from_is_good || !to_is_good)
    return g_strdup(_("Type two numbers, the smaller one first."));
  count = self->is_of_seeds ? to - from + 1 : count;
  if (self->is_of_seeds &&
      (from < 0 || to >= 1e15 || from != floor(from) || to != floor(to) || count > max_count)) {
    hy_widget_set_error(self->to, TRUE);
    return g_strdup_printf(_("Seeds are whole numbers from 0, and at most %u are taken."), max_count);
  }
  if (!count_is_good)
    return g_strdup_printf(_("The number of values must be from 2 to %u."), max_count);
  gboolean is_logarithmic = gtk_toggle_button_get_active(self->log);
  hy_widget_set_error(self->from, is_logarithmic && from <= 0);
  if (is_logarithmic && from <= 0)
    return g_strdup(_("Values in even ratios must be above zero."));
  axis->logarithmic = is_logarithmic;
  axis->from = from;
  axis->to = to;
  axis->count = (guint64)count;
  return NULL;
}

static void commit(HyRangeRow *self) {
  g_signal_emit(self, changed_signal, 0);
}

static void hy_range_row_class_init(HyRangeRowClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  changed_signal =
      g_signal_new("changed", HY_TYPE_RANGE_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("sweeps/range-row.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyRangeRow, slot);
  gtk_widget_class_bind_template_child(widget_class, HyRangeRow, from);
  gtk_widget_class_bind_template_child(widget_class, HyRangeRow, to);
  gtk_widget_class_bind_template_child(widget_class, HyRangeRow, count);
  gtk_widget_class_bind_template_child(widget_class, HyRangeRow, log);
  gtk_widget_class_bind_template_callback(widget_class, commit);
}

static void hy_range_row_init(HyRangeRow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  hy_drop_down_set_up(self->slot);
}
