#include "app/explore/hy-style-group.h"

#include <glib/gi18n-lib.h>

#include "app/widgets/hy-widgets.h"
#include "type/hy-label.h"

struct _HyStyleGroup {
  AdwPreferencesGroup parent;
  AdwComboRow *run, *flow_line, *jump_line, *start_marker, *end_marker;
  GtkWidget *flow_row, *jump_row;
  GtkColorChooser *flow_color, *jump_color;
  GtkSpinButton *thickness;

  const HyFigure *figure;
  HyTraceStyle chosen[HY_MAX_RUNS]; /* zero where the user has left it alone */
  HyTrace traces[HY_MAX_RUNS];
  HySeries series;
  gboolean is_syncing;
};

G_DEFINE_FINAL_TYPE(HyStyleGroup, hy_style_group, ADW_TYPE_PREFERENCES_GROUP)

static guint changed_signal;

static gboolean has_runs(const HyFigure *figure) {
  return figure->n_traces > 0 && figure->n_traces <= HY_MAX_RUNS && figure->coloring != HY_COLOR_BY_TRACE;
}

static guint chosen_run(HyStyleGroup *self) {
  guint run = adw_combo_row_get_selected(self->run);
  return run < HY_MAX_RUNS ? run : 0;
}

static HyColor first_color(HyColor a, HyColor b, HyColor c) {
  return a ? a : b ? b : c;
}

static void show_color(GtkColorChooser *button, HyColor color) {
  gtk_color_chooser_set_rgba(button, &(GdkRGBA){hy_color_channel(color, 0), hy_color_channel(color, 1),
                                                hy_color_channel(color, 2), 1});
}

/* The choices of each row are in the order of its enum, after AUTO. */
static void show_choice(AdwComboRow *row, guint value, guint usual) {
  adw_combo_row_set_selected(row, (value ? value : usual) - 1);
}

static void show_run(HyStyleGroup *self) {
  if (!self->figure)
    return;
  guint run = chosen_run(self);
  const HyTheme *theme = hy_theme_get(HY_THEME_PRINT);
  HyTraceStyle chosen = self->chosen[run], own = {0};
  if (run < self->figure->n_traces)
    own = self->figure->traces[run].style;
  self->is_syncing = TRUE;
  show_color(self->flow_color, first_color(chosen.flow_color, own.flow_color, theme->flow));
  show_color(self->jump_color, first_color(chosen.jump_color, own.jump_color, theme->jump));
  show_choice(self->flow_line, chosen.flow_line, HY_LINE_SOLID);
  show_choice(self->jump_line, chosen.jump_line, HY_LINE_DASHED);
  show_choice(self->start_marker, chosen.start_marker, HY_MARKER_RING);
  show_choice(self->end_marker, chosen.end_marker, HY_MARKER_DISC);
  self->is_syncing = FALSE;
}

static void announce(HyStyleGroup *self) {
  g_signal_emit(self, changed_signal, 0);
}

static void on_color_set(HyStyleGroup *self, GtkColorChooser *button) {
  HyTraceStyle *style = &self->chosen[chosen_run(self)];
  GdkRGBA rgba;
  gtk_color_chooser_get_rgba(button, &rgba);
  *(button == self->flow_color ? &style->flow_color : &style->jump_color) =
      hy_color_from_rgba(rgba.red, rgba.green, rgba.blue, 1);
  announce(self);
}

/* The other rows stay automatic: overlaid components, for one, need their dotted lines. */
static void on_choice(HyStyleGroup *self, GParamSpec *property, AdwComboRow *row) {
  if (self->is_syncing || !self->figure)
    return;
  HyTraceStyle *style = &self->chosen[chosen_run(self)];
  guint value = adw_combo_row_get_selected(row) + 1;
  if (row == self->flow_line)
    style->flow_line = value;
  else if (row == self->jump_line)
    style->jump_line = value;
  else if (row == self->start_marker)
    style->start_marker = value;
  else
    style->end_marker = value;
  announce(self);
}

void hy_style_group_set_figure(HyStyleGroup *self, const HyFigure *figure) {
  gboolean of_runs = has_runs(figure);
  self->figure = figure;
  g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
  for (guint i = 0; of_runs && i < figure->n_traces; i++) {
    g_autoptr(HyLabel) label = hy_label_parse(figure->traces[i].label ? figure->traces[i].label : "");
    gtk_string_list_append(names, label->text->str);
  }
  adw_combo_row_set_model(self->run, G_LIST_MODEL(names));
  gtk_widget_set_visible(GTK_WIDGET(self->run), of_runs && figure->n_traces > 1);
  gpointer run_rows[] = {self->jump_row, self->flow_line, self->jump_line, self->start_marker,
                         self->end_marker};
  for (guint i = 0; i < G_N_ELEMENTS(run_rows); i++)
    gtk_widget_set_visible(run_rows[i], of_runs);
  gtk_widget_set_visible(self->flow_row, of_runs || figure->n_series == 1);
  adw_preferences_row_set_title(ADW_PREFERENCES_ROW(self->flow_row),
                                of_runs ? _("Colour of flows") : _("Colour"));
  gtk_widget_set_visible(GTK_WIDGET(self), figure->kind != HY_PLOT_HEAT_MAP);
  show_run(self);
}

void hy_style_group_apply(HyStyleGroup *self, HyFigure *figure) {
  figure->line_scale = gtk_spin_button_get_value(self->thickness);
  if (figure->n_series == 1) {
    self->series = figure->series[0];
    self->series.color = first_color(self->chosen[0].flow_color, self->series.color, 0);
    figure->series = &self->series;
  }
  if (!has_runs(figure))
    return;
  for (guint i = 0; i < figure->n_traces; i++) {
    HyTraceStyle own = figure->traces[i].style, *style = &self->traces[i].style;
    self->traces[i] = figure->traces[i];
    *style = self->chosen[i];
    style->flow_color = first_color(style->flow_color, own.flow_color, 0);
    style->jump_color = first_color(style->jump_color, own.jump_color, 0);
  }
  figure->traces = self->traces;
}

void hy_style_group_store(HyStyleGroup *self, GVariantDict *setup) {
  GVariantBuilder styles = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(uuuuuu)"));
  for (const HyTraceStyle *style = self->chosen; style < self->chosen + HY_MAX_RUNS; style++)
    g_variant_builder_add(&styles, "(uuuuuu)", style->flow_color, style->jump_color, style->flow_line,
                          style->jump_line, style->start_marker, style->end_marker);
  g_variant_dict_insert_value(setup, "styles", g_variant_builder_end(&styles));
  g_variant_dict_insert(setup, "thickness", "d", gtk_spin_button_get_value(self->thickness));
}

static guint offered(AdwComboRow *row, guint value) {
  return value <= g_list_model_get_n_items(adw_combo_row_get_model(row)) ? value : 0;
}

void hy_style_group_restore(HyStyleGroup *self, GVariant *setup) {
  double thickness;
  if (g_variant_lookup(setup, "thickness", "d", &thickness) && isfinite(thickness))
    gtk_spin_button_set_value(self->thickness, thickness);
  g_autoptr(GVariant) styles = g_variant_lookup_value(setup, "styles", G_VARIANT_TYPE("a(uuuuuu)"));
  for (gsize i = 0; styles && i < MIN(g_variant_n_children(styles), HY_MAX_RUNS); i++) {
    guint flow_color, jump_color, flow_line, jump_line, start, end;
    g_variant_get_child(styles, i, "(uuuuuu)", &flow_color, &jump_color, &flow_line, &jump_line, &start,
                        &end);
    self->chosen[i] = (HyTraceStyle){flow_color,
                                     jump_color,
                                     offered(self->flow_line, flow_line),
                                     offered(self->jump_line, jump_line),
                                     offered(self->start_marker, start),
                                     offered(self->end_marker, end)};
  }
}

static void hy_style_group_class_init(HyStyleGroupClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  changed_signal =
      g_signal_new("changed", HY_TYPE_STYLE_GROUP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("explore/style-group.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyStyleGroup, run);
  gtk_widget_class_bind_template_child(widget_class, HyStyleGroup, flow_line);
  gtk_widget_class_bind_template_child(widget_class, HyStyleGroup, jump_line);
  gtk_widget_class_bind_template_child(widget_class, HyStyleGroup, start_marker);
  gtk_widget_class_bind_template_child(widget_class, HyStyleGroup, end_marker);
  gtk_widget_class_bind_template_child(widget_class, HyStyleGroup, flow_row);
  gtk_widget_class_bind_template_child(widget_class, HyStyleGroup, jump_row);
  gtk_widget_class_bind_template_child(widget_class, HyStyleGroup, flow_color);
  gtk_widget_class_bind_template_child(widget_class, HyStyleGroup, jump_color);
  gtk_widget_class_bind_template_child(widget_class, HyStyleGroup, thickness);
  gtk_widget_class_bind_template_callback(widget_class, show_run);
  gtk_widget_class_bind_template_callback(widget_class, announce);
  gtk_widget_class_bind_template_callback(widget_class, on_color_set);
  gtk_widget_class_bind_template_callback(widget_class, on_choice);
}

static void hy_style_group_init(HyStyleGroup *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  hy_widget_ignore_wheel(self->thickness);
}
