#include "app/window/hy-value-row.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "app/widgets/hy-widgets.h"
#include "app/window/hy-field.h"
#include "app/window/hy-slider-range.h"
#include "app/window/hy-slots.h"
#include "app/window/hy-switches.h"
#include "app/window/hy-value-name.h"
#include "base/hy-number.h"

/* From one end of the slider to the other. */
#define PLAY_TIME (8.0 * G_TIME_SPAN_SECOND)
/* As many as the entry has room for. */
#define DRAWN_DIGITS 5

struct _HyValueRow {
  GtkBox parent_instance;
  HyValueName *name;
  GtkLabel *drawn;
  HyField *field;
  GtkRange *scale;
  GtkToggleButton *play;
  GtkWidget *reset;

  HyDocument *document;
  HySlotKind kind;
  guint slot;
  gboolean has_own_range, is_switch;
  HySliderRange own_range, range;
  gboolean is_showing, is_sliding;

  guint tick;
  gint64 last_frame;
  double phase; /* up the range from 0 to 1, and back down from 1 to 2 */
};

G_DEFINE_FINAL_TYPE(HyValueRow, hy_value_row, GTK_TYPE_BOX)

static double current_value(HyValueRow *self) {
  return hy_slots_value(self->document, self->kind, self->slot);
}

static double slider_step(HyValueRow *self) {
  gboolean is_whole =
      self->kind == HY_SLOT_PARAMETER ? self->is_switch : hy_slots_is_mode(self->document, self->slot);
  return is_whole && self->range.high - self->range.low >= 1 ? 1 : hy_slider_range_step(self->range);
}

/* A range of our own choosing stays while the value is within it and not lost next to zero. */
static HySliderRange range_for(HyValueRow *self, double value) {
  if (self->has_own_range)
    return hy_slider_range_holding(self->own_range, value);
  HySliderRange range = self->range;
  /* A mode's slider goes over the modes. Once the user has set it, its ends stay. */
  if (self->kind == HY_SLOT_INITIAL_STATE && hy_slots_is_mode(self->document, self->slot) &&
      !hy_slots_any_set(self->document, self->kind, self->slot, 1)) {
    const HySolution *solution = hy_document_get_solution(self->document);
    HyRange modes =
        hy_arc_index_range(solution->index, HY_ARC_FIRST_COLUMN + self->slot, 0, solution->arc->n_rows);
    range = modes.low < modes.high ? hy_slider_range_holding((HySliderRange){modes.low, modes.high}, value)
                                   : range;
  }
  gboolean is_lost = value != 0 && fabs(value) < hy_slider_range_step(range);
  if (range.low < range.high && value >= range.low && value <= range.high && !is_lost)
    return range;
  return hy_slider_range_around(value, self->kind == HY_SLOT_PARAMETER);
}

static void show_on_slider(HyValueRow *self, double value) {
  /* The ends must not move under the user's hand. */
  if (!self->is_sliding)
    self->range = range_for(self, value);
  double step = slider_step(self);
  double page = MAX(step, (self->range.high - self->range.low) / 10);
  GtkAdjustment *adjustment = gtk_range_get_adjustment(self->scale);
  value = isnan(value) ? self->range.low : CLAMP(value, self->range.low, self->range.high);
  self->is_showing = TRUE;
  gtk_adjustment_configure(adjustment, value, self->range.low, self->range.high, step, page, 0);
  self->is_showing = FALSE;
}

static void find_whether_switch(HyValueRow *self) {
  const HyModel *model = hy_document_get_model(self->document);
  self->is_switch = model && self->kind == HY_SLOT_PARAMETER && self->has_own_range &&
                    hy_parameter_is_switch(model->system, self->slot);
}

/* Until the user sets it, a random value is whatever the seed gives. */
static gboolean show_draw(HyValueRow *self) {
  const HyInputs *inputs = hy_document_get_inputs(self->document);
  const GArray *nodes = hy_slots_variables(self->document, self->kind)->nodes;
  gboolean is_drawn = inputs && !hy_slots_any_set(self->document, self->kind, self->slot, 1) &&
                      hy_graph_uses(hy_document_get_model(self->document)->system->graph,
                                    g_array_index(nodes, HyNode, self->slot)) &
                          HY_USES_RANDOM;
  g_autofree char *text =
      is_drawn ? g_strdup_printf(_("Drawn at random, with seed %s"), HY_ROUNDED(inputs->options.seed, 17))
               : NULL;
  hy_label_show(self->drawn, text);
  return is_drawn;
}

static void refresh(HyValueRow *self) {
  if (!hy_document_get_model(self->document))
    return;
  gboolean is_drawn = show_draw(self);
  if (hy_document_get_inputs(self->document) || !isnan(current_value(self))) {
    if (is_drawn)
      hy_field_show(self->field, HY_ROUNDED(current_value(self), DRAWN_DIGITS));
    else
      hy_field_show_number(self->field, current_value(self));
    show_on_slider(self, current_value(self));
  }
  hy_button_set_offered(self->reset, hy_slots_any_set(self->document, self->kind, self->slot, 1));
}

static void slide_to(HyValueRow *self, double value) {
  value = hy_slider_range_snap(self->range, slider_step(self), value);
  self->is_sliding = TRUE;
  if (value != current_value(self))
    hy_document_set_value(self->document, self->kind, self->slot, value);
  else
    show_on_slider(self, value);
  self->is_sliding = FALSE;
}

static void stop_playing(HyValueRow *self) {
  gtk_toggle_button_set_active(self->play, FALSE);
}

static void on_slid(HyValueRow *self) {
  if (self->is_showing)
    return;
  stop_playing(self);
  slide_to(self, gtk_range_get_value(self->scale));
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data) {
  HyValueRow *self = HY_VALUE_ROW(widget);
  gint64 now = gdk_frame_clock_get_frame_time(clock), elapsed = self->last_frame ? now - self->last_frame : 0;
  self->last_frame = now;
  /* A slow model sets the pace, so that each value is seen. */
  if (hy_document_get_busy(self->document))
    return G_SOURCE_CONTINUE;
  self->phase = fmod(self->phase + MIN(elapsed / PLAY_TIME, 0.02), 2);
  double share = self->phase <= 1 ? self->phase : 2 - self->phase;
  slide_to(self, self->range.low + share * (self->range.high - self->range.low));
  return G_SOURCE_CONTINUE;
}

static void on_play_toggled(HyValueRow *self) {
  gboolean plays = gtk_toggle_button_get_active(self->play);
  gtk_button_set_icon_name(GTK_BUTTON(self->play),
                           plays ? "media-playback-pause-symbolic" : "media-playback-start-symbolic");
  if (plays) {
    double width = self->range.high - self->range.low;
    self->phase = width > 0 ? (gtk_range_get_value(self->scale) - self->range.low) / width : 0;
    self->last_frame = 0;
    self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), on_tick, NULL, NULL);
  } else {
    gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->tick);
  }
}

static void on_reset(HyValueRow *self) {
  stop_playing(self);
  hy_document_unset_value(self->document, self->kind, self->slot);
  hy_field_revert(self->field);
}

static gboolean apply_typed(HyField *field, const char *text, gpointer data, GError **error) {
  HyValueRow *self = data;
  double value;
  if (!*text) {
    on_reset(self);
    return TRUE;
  }
  if (!hy_read_typed_number(self->document, text, &value, error) || !hy_slots_check(self->kind, value, error))
    return FALSE;
  stop_playing(self);
  hy_document_set_value(self->document, self->kind, self->slot, value);
  return TRUE;
}

static void name_controls(HyValueRow *self, const char *name) {
  hy_widget_set_name(self->scale, "%s", hy_value_name_get_spoken(self->name));
  hy_widget_set_name(self->field, _("Value of %s"), hy_value_name_get_spoken(self->name));
  hy_widget_set_name(self->play, _("Play through %s"), name);
  hy_widget_set_name(self->reset, _("Reset %s"), name);
}

void hy_value_row_bind(HyValueRow *self, const HyVariable *variable, guint element, gboolean shows_label) {
  g_autofree char *name = hy_variable_element_name(variable, element);
  stop_playing(self);
  self->slot = variable->first_slot + element;
  self->has_own_range = variable->has_range && variable->low < variable->high;
  self->own_range = (HySliderRange){variable->low, variable->high};
  self->range = (HySliderRange){0, 0};
  find_whether_switch(self);
  hy_value_name_set(self->name, name,
                    shows_label || variable->element_labels ? hy_variable_label(variable, element) : NULL);
  name_controls(self, name);
  refresh(self);
  hy_field_revert(self->field);
}

HyValueRow *hy_value_row_new(HyDocument *document, HySlotKind kind) {
  HyValueRow *self = g_object_new(HY_TYPE_VALUE_ROW, NULL);
  self->document = g_object_ref(document);
  self->kind = kind;
  g_signal_connect_object(document, "model-changed", G_CALLBACK(find_whether_switch), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "settings-changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
  /* Only a solution tells whether a state is a mode. */
  if (kind == HY_SLOT_INITIAL_STATE)
    g_signal_connect_object(document, "solution-changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
  return self;
}

static void hy_value_row_dispose(GObject *object) {
  g_clear_object(&HY_VALUE_ROW(object)->document);
  G_OBJECT_CLASS(hy_value_row_parent_class)->dispose(object);
}

static void hy_value_row_unroot(GtkWidget *widget) {
  HyValueRow *self = HY_VALUE_ROW(widget);
  /* The row may outlive its place, and its slot. */
  g_signal_handlers_disconnect_by_data(self->document, self);
  GTK_WIDGET_CLASS(hy_value_row_parent_class)->unroot(widget);
}

static void hy_value_row_class_init(HyValueRowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = hy_value_row_dispose;
  widget_class->unroot = hy_value_row_unroot;
  g_type_ensure(HY_TYPE_FIELD);
  g_type_ensure(HY_TYPE_VALUE_NAME);
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("window/value-row.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyValueRow, name);
  gtk_widget_class_bind_template_child(widget_class, HyValueRow, field);
  gtk_widget_class_bind_template_child(widget_class, HyValueRow, scale);
  gtk_widget_class_bind_template_child(widget_class, HyValueRow, play);
  gtk_widget_class_bind_template_child(widget_class, HyValueRow, reset);
  gtk_widget_class_bind_template_callback(widget_class, on_slid);
  gtk_widget_class_bind_template_callback(widget_class, on_play_toggled);
  gtk_widget_class_bind_template_callback(widget_class, on_reset);
  gtk_widget_class_bind_template_callback(widget_class, stop_playing);
}

static void hy_value_row_init(HyValueRow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->drawn = hy_paragraph_new("", "caption");
  gtk_widget_add_css_class(GTK_WIDGET(self->drawn), "dim-label");
  g_object_set(self->drawn, "visible", FALSE, "margin-start", 4, NULL);
  gtk_widget_insert_after(GTK_WIDGET(self->drawn), GTK_WIDGET(self),
                          gtk_widget_get_first_child(GTK_WIDGET(self)));
  GtkLabel *complaint = hy_field_complaint_new();
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(complaint));
  hy_field_connect(self->field, complaint, apply_typed, self);
  hy_widget_ignore_wheel(self->scale);
}
