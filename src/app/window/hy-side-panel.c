#include "app/window/hy-side-panel.h"

#include "app/widgets/hy-focus.h"
#include "app/widgets/hy-widgets.h"
#include "app/window/hy-option-row.h"
#include "app/window/hy-script-panel.h"
#include "app/window/hy-value-list.h"

#define DESCRIPTION_LINES 4

struct _HySidePanel {
  AdwBin parent_instance;
  GtkScrolledWindow *scroller;
  GtkBox *sections, *parameters, *initial_values, *domain, *domain_rows, *solver_rows;
  GtkExpander *minor, *solver;
  GtkToggleButton *description_button;
  GtkLabel *description;

  HyDocument *document;
  GtkWidget *options[HY_N_OPTIONS]; /* only those that are of the problem */
  gboolean has_solver_rows;
};

G_DEFINE_FINAL_TYPE(HySidePanel, hy_side_panel, ADW_TYPE_BIN)

static gboolean option_matters(HySidePanel *self, HyOption option) {
  const HyInputs *inputs = hy_document_get_inputs(self->document);
  if (option == HY_OPTION_SEED)
    return hy_document_is_random(self->document);
  if (!inputs)
    return TRUE;
  GPtrArray *const *blocks = hy_document_get_model(self->document)->system->blocks;
  if (option == HY_OPTION_PRIORITY)
    return blocks[HY_BLOCK_FLOW]->len > 0 && blocks[HY_BLOCK_JUMP]->len > 0;
  return option != HY_OPTION_BLOCKS || inputs->options.blocks != HY_BLOCKS_FIRST ||
         blocks[HY_BLOCK_JUMP]->len > 1;
}

static void show_options(HySidePanel *self) {
  gboolean has_model = hy_document_get_model(self->document) != NULL;
  for (HyOption option = 0; option < HY_N_OPTIONS; option++)
    if (self->options[option])
      hy_part_set_visible(self->options[option], option_matters(self, option));
  hy_part_set_visible(GTK_WIDGET(self->domain), has_model);
  hy_part_set_visible(GTK_WIDGET(self->solver), has_model);
}

static void show_description(HySidePanel *self) {
  const HyModel *model = hy_document_get_model(self->document);
  gboolean is_whole = gtk_toggle_button_get_active(self->description_button);
  g_autofree char *text = g_strdup(model && model->description ? model->description : "");
  /* The limit on lines holds for each paragraph. */
  if (!is_whole)
    g_strdelimit(text, "\n", ' ');
  hy_label_update(self->description, text);
  gtk_label_set_lines(self->description, is_whole ? -1 : DESCRIPTION_LINES);
  gtk_label_set_ellipsize(self->description, is_whole ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END);
  hy_part_set_visible(GTK_WIDGET(self->description_button), *text != '\0');
}

static void on_opened(HySidePanel *self) {
  gtk_toggle_button_set_active(self->description_button, FALSE);
  gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
}

static void on_solver_unfolded(HySidePanel *self) {
  if (self->has_solver_rows)
    return;
  self->has_solver_rows = TRUE;
  for (HyOption option = 0; option < HY_N_OPTIONS; option++)
    if (!self->options[option])
      gtk_box_append(self->solver_rows, hy_option_row_new(self->document, option));
}

gboolean hy_side_panel_is_empty(HySidePanel *self) {
  for (GtkWidget *section = gtk_widget_get_first_child(GTK_WIDGET(self->sections)); section;
       section = gtk_widget_get_next_sibling(section))
    if (gtk_widget_get_visible(section))
      return FALSE;
  return TRUE;
}

static void add_contents(HySidePanel *self) {
  HyDocument *document = self->document;
  gtk_box_insert_child_after(self->sections, hy_script_panel_new(document),
                             GTK_WIDGET(self->description_button));
  gtk_box_append(self->parameters,
                 hy_value_list_new(document, HY_VALUES_PARAMETERS, GTK_WIDGET(self->parameters)));
  gtk_box_append(self->initial_values,
                 hy_value_list_new(document, HY_VALUES_INITIAL, GTK_WIDGET(self->initial_values)));
  gtk_expander_set_child(self->minor, hy_value_list_new(document, HY_VALUES_MINOR, GTK_WIDGET(self->minor)));
  for (HyOption option = 0; option < HY_N_OPTIONS; option++) {
    if (!hy_option_info(option)->is_of_problem)
      continue;
    self->options[option] = hy_option_row_new(document, option);
    gtk_box_append(self->domain_rows, self->options[option]);
  }
}

GtkWidget *hy_side_panel_new(HyDocument *document) {
  HySidePanel *self = g_object_new(HY_TYPE_SIDE_PANEL, NULL);
  self->document = g_object_ref(document);
  add_contents(self);
  static const HyHandler handlers[] = {
      {"opened", G_CALLBACK(on_opened)},
      {"model-changed", G_CALLBACK(show_description)},
      {"settings-changed", G_CALLBACK(show_options)},
      {0},
  };
  hy_connect_all(document, handlers, self);
  show_description(self);
  show_options(self);
  return GTK_WIDGET(self);
}

static void hy_side_panel_finalize(GObject *object) {
  g_object_unref(HY_SIDE_PANEL(object)->document);
  G_OBJECT_CLASS(hy_side_panel_parent_class)->finalize(object);
}

static void hy_side_panel_class_init(HySidePanelClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = hy_side_panel_finalize;
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("window/side-panel.ui"));
  gtk_widget_class_bind_template_child(widget_class, HySidePanel, scroller);
  gtk_widget_class_bind_template_child(widget_class, HySidePanel, sections);
  gtk_widget_class_bind_template_child(widget_class, HySidePanel, description_button);
  gtk_widget_class_bind_template_child(widget_class, HySidePanel, description);
  gtk_widget_class_bind_template_child(widget_class, HySidePanel, parameters);
  gtk_widget_class_bind_template_child(widget_class, HySidePanel, initial_values);
  gtk_widget_class_bind_template_child(widget_class, HySidePanel, domain);
  gtk_widget_class_bind_template_child(widget_class, HySidePanel, domain_rows);
  gtk_widget_class_bind_template_child(widget_class, HySidePanel, minor);
  gtk_widget_class_bind_template_child(widget_class, HySidePanel, solver);
  gtk_widget_class_bind_template_child(widget_class, HySidePanel, solver_rows);
  gtk_widget_class_bind_template_callback(widget_class, show_description);
  gtk_widget_class_bind_template_callback(widget_class, on_solver_unfolded);
}

static void hy_side_panel_init(HySidePanel *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
