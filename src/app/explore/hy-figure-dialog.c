#include "app/explore/hy-figure-dialog.h"

#include <glib/gi18n-lib.h>

#include "app/explore/hy-controls.h"
#include "app/explore/hy-figure-copy.h"
#include "app/explore/hy-figure-texture.h"
#include "app/explore/hy-save.h"
#include "app/explore/hy-style-group.h"
#include "app/widgets/hy-widgets.h"
#include "render/hy-export.h"

#define PIXELS_PER_INCH 96.0
#define POINTS_PER_INCH 72.0
#define PREVIEW_SIDE 1100.0
#define MAX_LABEL_ROWS 8
#define SHORTEST_SIDE 1.0 /* inches */
#define LONGEST_SIDE 50.0

typedef enum {
  UNIT_CENTIMETRES,
  UNIT_INCHES,
  UNIT_PIXELS,
} Unit;

struct _HyFigureDialog {
  AdwWindow parent;
  GtkPicture *preview;
  GtkLabel *caption;
  GtkWidget *export_button, *copy_button, *resolution_row;
  AdwComboRow *format, *unit, *legend;
  GtkSpinButton *width, *height, *resolution, *font_size;
  GtkSwitch *grid;
  AdwPreferencesGroup *text_group;
  GtkEditable *title, *x_label, *y_label;
  HyStyleGroup *styles;

  HyDocument *document;
  HyFigure *original;
  GtkEditable *label_rows[MAX_LABEL_ROWS];
  GPtrArray *column_labels;
  Unit shown_unit;
  gboolean is_drawing, is_outdated;
};

G_DEFINE_FINAL_TYPE(HyFigureDialog, hy_figure_dialog, ADW_TYPE_WINDOW)

static HyImageFormat chosen_format(HyFigureDialog *self) {
  return adw_combo_row_get_selected(self->format);
}

static double units_per_inch(HyFigureDialog *self, Unit unit) {
  return unit == UNIT_PIXELS ? gtk_spin_button_get_value(self->resolution) : unit == UNIT_INCHES ? 1 : 2.54;
}

static const char *text_or(GtkEditable *entry, const char *usual) {
  const char *text = gtk_editable_get_text(entry);
  return *text && gtk_widget_get_visible(GTK_WIDGET(entry)) ? text : usual;
}

/* What it points to lasts until the next call, or until a control changes. */
static HyFigure build_figure(HyFigureDialog *self) {
  HyFigure figure = *self->original;
  double pixels_per_unit = PIXELS_PER_INCH / units_per_inch(self, self->shown_unit);
  figure.width = gtk_spin_button_get_value(self->width) * pixels_per_unit;
  figure.height = gtk_spin_button_get_value(self->height) * pixels_per_unit;
  figure.scale = gtk_spin_button_get_value(self->resolution) / PIXELS_PER_INCH;
  figure.font_size = gtk_spin_button_get_value(self->font_size) * PIXELS_PER_INCH / POINTS_PER_INCH;
  figure.legend = adw_combo_row_get_selected(self->legend);
  figure.no_grid = !gtk_switch_get_active(self->grid);
  figure.title = text_or(self->title, figure.title);
  figure.x_label = text_or(self->x_label, figure.x_label);
  figure.y_label = text_or(self->y_label, figure.y_label);
  g_ptr_array_set_size(self->column_labels, 0);
  for (guint i = 0; i < figure.n_columns; i++) {
    const char *usual = figure.column_labels ? figure.column_labels[i] : NULL;
    g_ptr_array_add(self->column_labels,
                    (gpointer)(i < MAX_LABEL_ROWS ? text_or(self->label_rows[i], usual) : usual));
  }
  figure.column_labels = (const char *const *)self->column_labels->pdata;
  hy_style_group_apply(self->styles, &figure);
  return figure;
}

static void show_caption(HyFigureDialog *self, const HyFigure *figure) {
  double width = round(figure->width * figure->scale), height = round(figure->height * figure->scale);
  gboolean is_png = chosen_format(self) == HY_IMAGE_PNG;
  gboolean too_large = MAX(width, height) > HY_IMAGE_MAX_SIDE || width * height > HY_IMAGE_MAX_PIXELS;
  g_autofree char *size =
      too_large ? g_strdup_printf(_("%.0f × %.0f pixels are too many. Lower the size or the resolution."),
                                  width, height)
                : g_strdup_printf(_("%.0f × %.0f pixels"), width, height);
  gtk_label_set_text(self->caption, is_png ? size : _("Vector graphics with real text"));
  hy_widget_set_error(self->caption, is_png && too_large);
  gtk_widget_set_sensitive(self->export_button, !(is_png && too_large));
  gtk_widget_set_sensitive(self->copy_button, !too_large);
  gtk_widget_set_visible(self->resolution_row, is_png || self->shown_unit == UNIT_PIXELS);
}

static void update(HyFigureDialog *self);

static void on_preview_drawn(GObject *unused, GAsyncResult *result, gpointer data) {
  g_autofree GWeakRef *dialog = data;
  g_autoptr(HyFigureDialog) self = g_weak_ref_get(dialog);
  g_autoptr(GdkTexture) texture = hy_figure_render_finish(result, NULL);
  g_weak_ref_clear(dialog);
  if (!self)
    return;
  self->is_drawing = FALSE;
  gtk_picture_set_paintable(self->preview, GDK_PAINTABLE(texture));
  if (self->is_outdated)
    update(self);
}

static void update(HyFigureDialog *self) {
  if (!self->original)
    return;
  HyFigure figure = build_figure(self);
  show_caption(self, &figure);
  self->is_outdated = self->is_drawing;
  if (self->is_drawing)
    return;
  self->is_drawing = TRUE;
  figure.scale =
      gtk_widget_get_scale_factor(GTK_WIDGET(self)) * PREVIEW_SIDE / MAX(figure.width, figure.height);
  /* A dialog must not outlive its parent. */
  GWeakRef *dialog = g_new(GWeakRef, 1);
  g_weak_ref_init(dialog, self);
  hy_figure_render_async(&figure, on_preview_drawn, dialog);
}

static void show_side(GtkSpinButton *side, double value, double per_inch, Unit unit) {
  double step = unit == UNIT_PIXELS ? 10 : unit == UNIT_INCHES ? 0.25 : 0.5;
  gtk_spin_button_set_digits(side, unit == UNIT_PIXELS ? 0 : 2);
  gtk_adjustment_configure(gtk_spin_button_get_adjustment(side), unit == UNIT_PIXELS ? round(value) : value,
                           SHORTEST_SIDE * per_inch, LONGEST_SIDE * per_inch, step, 10 * step, 0);
}

/* Another unit keeps the size on paper, and another resolution the numbers that are shown. */
static void on_measure_changed(HyFigureDialog *self) {
  if (!self->original)
    return;
  Unit unit = adw_combo_row_get_selected(self->unit);
  double per_inch = units_per_inch(self, unit), factor = per_inch / units_per_inch(self, self->shown_unit);
  double width = factor * gtk_spin_button_get_value(self->width);
  double height = factor * gtk_spin_button_get_value(self->height);
  HyFigure *original = g_steal_pointer(&self->original); /* holds the preview back */
  self->shown_unit = unit;
  show_side(self->width, width, per_inch, unit);
  show_side(self->height, height, per_inch, unit);
  self->original = original;
  update(self);
}

typedef struct {
  HyFigure *figure;
  HyImageFormat format;
} Export;

static void export_free(gpointer export) {
  hy_figure_copy_free(((Export *)export)->figure);
  g_free(export);
}

/* An ending that was typed wins over the format that was chosen. */
static gboolean write_export(gconstpointer data, const char *path, GError **error) {
  const Export *export = data;
  HyImageFormat format;
  if (!hy_image_format_from_path(path, &format))
    format = export->format;
  return hy_export_to_file(export->figure, format, path, error);
}

static void on_export(HyFigureDialog *self) {
  static const char *const extensions[] = {"png", "svg", "pdf"};
  const char *filter_names[] = {_("PNG images"), _("SVG images"), _("PDF documents")};
  HyFigure figure = build_figure(self);
  Export *export = g_new(Export, 1);
  *export = (Export){hy_figure_copy(&figure), chosen_format(self)};
  g_autofree char *ending =
      g_strdup_printf("-%s.%s", hy_plot_kind_name(figure.kind), extensions[export->format]);
  HySaveRequest request = {
      _("Export Figure"), filter_names[export->format], ending, write_export, export, export_free, TRUE};
  hy_save_ask(GTK_WIDGET(self), self->document, &request);
}

static void on_copy(HyFigureDialog *self) {
  HyFigure figure = build_figure(self);
  hy_figure_to_clipboard(&figure, self->document);
  gtk_window_close(GTK_WINDOW(self));
}

/* A row keeps what was typed for as long as it labels the same thing. */
static void show_label_row(GtkEditable *row, const char *title) {
  gtk_widget_set_visible(GTK_WIDGET(row), title != NULL);
  if (!title || g_str_equal(title, adw_preferences_row_get_title(ADW_PREFERENCES_ROW(row))))
    return;
  adw_preferences_row_set_title(ADW_PREFERENCES_ROW(row), title);
  hy_widget_describe(row, title, NULL);
  gtk_editable_set_text(row, "");
}

static void show_label_rows(HyFigureDialog *self, const HyFigure *figure) {
  gboolean is_chart = figure->n_traces == 0;
  gboolean has_x =
      figure->kind != HY_PLOT_PHASE && figure->kind != HY_PLOT_HYBRID && figure->kind != HY_PLOT_OVERVIEW;
  gboolean has_columns = !is_chart && figure->kind != HY_PLOT_DOMAIN && figure->kind != HY_PLOT_ZENO;
  gtk_widget_set_visible(GTK_WIDGET(self->x_label), has_x);
  gtk_widget_set_visible(GTK_WIDGET(self->y_label),
                         is_chart || (has_columns && figure->overlay && figure->kind != HY_PLOT_PHASE));
  for (guint i = 0; i < MAX_LABEL_ROWS; i++) {
    g_autofree char *title = NULL;
    if (has_columns && i < figure->n_columns)
      title = g_strdup_printf(_("Label of %s"), figure->traces[0].arc->column_names[figure->columns[i]]);
    show_label_row(self->label_rows[i], title);
  }
}

void hy_figure_dialog_present(HyFigureDialog *self, const HyFigure *figure) {
  HyFigure *older = g_steal_pointer(&self->original), *copy = hy_figure_copy(figure);
  show_label_rows(self, copy);
  hy_style_group_set_figure(self->styles, copy);
  g_clear_pointer(&older, hy_figure_copy_free);
  self->original = copy;
  gtk_picture_set_paintable(self->preview, NULL);
  on_measure_changed(self);
  hy_present_large(GTK_WINDOW(self), gtk_window_get_transient_for(GTK_WINDOW(self)));
}

/* By the names that the template gives them. The unit and the resolution come before what is measured in
 * them. */
static const char *const stored_controls[] = {"format", "unit",      "resolution", "width",
                                              "height", "font_size", "legend",     "grid",
                                              "title",  "x_label",   "y_label"};

static GObject *control_named(HyFigureDialog *self, const char *name) {
  return gtk_widget_get_template_child(GTK_WIDGET(self), HY_TYPE_FIGURE_DIALOG, name);
}

static GVariant *read_control(gpointer control) {
  if (ADW_IS_COMBO_ROW(control))
    return g_variant_new_uint32(adw_combo_row_get_selected(control));
  if (GTK_IS_SPIN_BUTTON(control))
    return g_variant_new_double(gtk_spin_button_get_value(control));
  if (GTK_IS_SWITCH(control))
    return g_variant_new_boolean(gtk_switch_get_active(control));
  return g_variant_new_string(gtk_editable_get_text(control));
}

static void restore_control(gpointer control, GVariant *setup, const char *name) {
  guint choice;
  double number;
  gboolean is_on;
  const char *text;
  if (ADW_IS_COMBO_ROW(control) && g_variant_lookup(setup, name, "u", &choice) &&
      choice < g_list_model_get_n_items(adw_combo_row_get_model(control)))
    adw_combo_row_set_selected(control, choice);
  else if (GTK_IS_SPIN_BUTTON(control) && g_variant_lookup(setup, name, "d", &number) && isfinite(number))
    gtk_spin_button_set_value(control, number);
  else if (GTK_IS_SWITCH(control) && g_variant_lookup(setup, name, "b", &is_on))
    gtk_switch_set_active(control, is_on);
  else if (ADW_IS_ENTRY_ROW(control) && g_variant_lookup(setup, name, "&s", &text))
    gtk_editable_set_text(control, text);
}

GVariant *hy_figure_dialog_store(HyFigureDialog *self) {
  GVariantDict setup = G_VARIANT_DICT_INIT(NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(stored_controls); i++)
    g_variant_dict_insert_value(&setup, stored_controls[i],
                                read_control(control_named(self, stored_controls[i])));
  GVariantBuilder labels = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ss)"));
  for (guint i = 0; i < MAX_LABEL_ROWS; i++)
    g_variant_builder_add(&labels, "(ss)",
                          adw_preferences_row_get_title(ADW_PREFERENCES_ROW(self->label_rows[i])),
                          gtk_editable_get_text(self->label_rows[i]));
  g_variant_dict_insert_value(&setup, "labels", g_variant_builder_end(&labels));
  hy_style_group_store(self->styles, &setup);
  return g_variant_dict_end(&setup);
}

static void restore(HyFigureDialog *self, GVariant *setup) {
  for (gsize i = 0; i < G_N_ELEMENTS(stored_controls); i++) {
    gpointer control = control_named(self, stored_controls[i]);
    self->shown_unit = adw_combo_row_get_selected(self->unit);
    if (control == self->width || control == self->height)
      show_side(control, gtk_spin_button_get_value(control), units_per_inch(self, self->shown_unit),
                self->shown_unit);
    restore_control(control, setup, stored_controls[i]);
  }
  g_autoptr(GVariant) labels = g_variant_lookup_value(setup, "labels", G_VARIANT_TYPE("a(ss)"));
  for (gsize i = 0; labels && i < MIN(g_variant_n_children(labels), MAX_LABEL_ROWS); i++) {
    const char *title, *text;
    g_variant_get_child(labels, i, "(&s&s)", &title, &text);
    show_label_row(self->label_rows[i], title);
    gtk_editable_set_text(self->label_rows[i], text);
  }
  hy_style_group_restore(self->styles, setup);
}

static void hy_figure_dialog_dispose(GObject *object) {
  HyFigureDialog *self = HY_FIGURE_DIALOG(object);
  HyFigure *original = g_steal_pointer(&self->original);
  G_OBJECT_CLASS(hy_figure_dialog_parent_class)->dispose(object);
  g_clear_pointer(&original, hy_figure_copy_free);
  g_clear_pointer(&self->column_labels, g_ptr_array_unref);
  g_clear_object(&self->document);
}

static void hy_figure_dialog_class_init(HyFigureDialogClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = hy_figure_dialog_dispose;
  g_type_ensure(HY_TYPE_STYLE_GROUP);
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("explore/figure-dialog.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyFigureDialog, preview);
  gtk_widget_class_bind_template_child(widget_class, HyFigureDialog, caption);
  gtk_widget_class_bind_template_child(widget_class, HyFigureDialog, export_button);
  gtk_widget_class_bind_template_child(widget_class, HyFigureDialog, copy_button);
  gtk_widget_class_bind_template_child(widget_class, HyFigureDialog, resolution_row);
  gtk_widget_class_bind_template_child(widget_class, HyFigureDialog, format);
  gtk_widget_class_bind_template_child(widget_class, HyFigureDialog, unit);
  gtk_widget_class_bind_template_child(widget_class, HyFigureDialog, legend);
  gtk_widget_class_bind_template_child(widget_class, HyFigureDialog, width);
  gtk_widget_class_bind_template_child(widget_class, HyFigureDialog, height);
  gtk_widget_class_bind_template_child(widget_class, HyFigureDialog, resolution);
  gtk_widget_class_bind_template_child(widget_class, HyFigureDialog, font_size);
  gtk_widget_class_bind_template_child(widget_class, HyFigureDialog, grid);
  gtk_widget_class_bind_template_child(widget_class, HyFigureDialog, text_group);
  gtk_widget_class_bind_template_child(widget_class, HyFigureDialog, title);
  gtk_widget_class_bind_template_child(widget_class, HyFigureDialog, x_label);
  gtk_widget_class_bind_template_child(widget_class, HyFigureDialog, y_label);
  gtk_widget_class_bind_template_child(widget_class, HyFigureDialog, styles);
  gtk_widget_class_bind_template_callback(widget_class, update);
  gtk_widget_class_bind_template_callback(widget_class, on_measure_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_export);
  gtk_widget_class_bind_template_callback(widget_class, on_copy);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void hy_figure_dialog_init(HyFigureDialog *self) {
  self->column_labels = g_ptr_array_new();
  gtk_widget_init_template(GTK_WIDGET(self));
  GtkSpinButton *spin_buttons[] = {self->width, self->height, self->resolution, self->font_size};
  for (guint i = 0; i < G_N_ELEMENTS(spin_buttons); i++)
    hy_widget_ignore_wheel(spin_buttons[i]);
  for (guint i = 0; i < MAX_LABEL_ROWS; i++) {
    self->label_rows[i] = g_object_new(ADW_TYPE_ENTRY_ROW, "use-markup", FALSE, NULL);
    g_signal_connect_swapped(self->label_rows[i], "changed", G_CALLBACK(update), self);
    adw_preferences_group_add(self->text_group, GTK_WIDGET(self->label_rows[i]));
  }
}

HyFigureDialog *hy_figure_dialog_new(GtkWindow *parent, HyDocument *document, GVariant *setup) {
  HyFigureDialog *self = g_object_new(HY_TYPE_FIGURE_DIALOG, "transient-for", parent, NULL);
  self->document = g_object_ref(document);
  if (setup)
    restore(self, setup);
  return self;
}
