#include "app/window/hy-slider-bar.h"

#include "app/document/hy-lesson-state.h"
#include "app/widgets/hy-focus.h"
#include "app/window/hy-option-row.h"
#include "app/window/hy-value-list.h"

struct _HySliderBar {
  AdwBin parent_instance;
  HyDocument *document;
  GtkBox *row;
  GtkWidget *options[HY_N_OPTIONS]; /* each made when a step first names it */
};

G_DEFINE_FINAL_TYPE(HySliderBar, hy_slider_bar, ADW_TYPE_BIN)

static void follow_parts(HySliderBar *self) {
  gboolean has_any = FALSE;
  for (GtkWidget *part = gtk_widget_get_first_child(GTK_WIDGET(self->row)); part;
       part = gtk_widget_get_next_sibling(part))
    has_any |= gtk_widget_get_visible(part);
  hy_part_set_visible(GTK_WIDGET(self), has_any);
}

static GtkWidget *add_part(HySliderBar *self, GtkWidget *part) {
  gtk_box_append(self->row, part);
  g_signal_connect_object(part, "notify::visible", G_CALLBACK(follow_parts), self, G_CONNECT_SWAPPED);
  return part;
}

static void show_options(HySliderBar *self) {
  const char *const *featured = hy_lesson_state_get_featured(hy_lesson_state_of(self->document));
  for (HyOption option = 0; option < HY_N_OPTIONS; option++) {
    gboolean matters = (featured && g_strv_contains(featured, hy_option_name(option))) ||
                       (option == HY_OPTION_SEED && hy_document_is_random(self->document));
    if (matters && !self->options[option])
      self->options[option] = add_part(self, hy_option_row_new(self->document, option));
    if (self->options[option])
      hy_part_set_visible(self->options[option], matters);
  }
  follow_parts(self);
}

GtkWidget *hy_slider_bar_new(HyDocument *document) {
  HySliderBar *self = g_object_new(HY_TYPE_SLIDER_BAR, NULL);
  self->document = g_object_ref(document);
  static const HyValueGroup groups[] = {HY_VALUES_PARAMETERS, HY_VALUES_INITIAL, HY_VALUES_MINOR};
  for (gsize i = 0; i < G_N_ELEMENTS(groups); i++)
    add_part(self, hy_value_list_new_row(document, groups[i]));
  g_signal_connect_object(document, "settings-changed", G_CALLBACK(show_options), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(hy_lesson_state_of(document), "featured-changed", G_CALLBACK(show_options), self,
                          G_CONNECT_SWAPPED);
  show_options(self);
  return GTK_WIDGET(self);
}

static void hy_slider_bar_finalize(GObject *object) {
  g_object_unref(HY_SLIDER_BAR(object)->document);
  G_OBJECT_CLASS(hy_slider_bar_parent_class)->finalize(object);
}

static void hy_slider_bar_class_init(HySliderBarClass *class) {
  G_OBJECT_CLASS(class)->finalize = hy_slider_bar_finalize;
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "sliderbar");
}

/* Rows that were squeezed would wrap their names, and take height from the figure. So they scroll. */
static void measure_unsqueezed(GtkWidget *holder, GtkOrientation orientation, int for_size, int *minimum,
                               int *natural, int *minimum_baseline, int *natural_baseline) {
  GtkWidget *row = gtk_widget_get_first_child(holder);
  gtk_widget_measure(row, GTK_ORIENTATION_HORIZONTAL, -1, NULL, natural, NULL, NULL);
  if (orientation == GTK_ORIENTATION_VERTICAL)
    gtk_widget_measure(row, orientation, *natural, NULL, natural, NULL, NULL);
  *minimum = *natural;
}

static void allocate_whole(GtkWidget *holder, int width, int height, int baseline) {
  gtk_widget_allocate(gtk_widget_get_first_child(holder), width, height, baseline, NULL);
}

static void hy_slider_bar_init(HySliderBar *self) {
  self->row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
  GtkWidget *holder = g_object_new(ADW_TYPE_BIN, "child", self->row, NULL);
  gtk_widget_set_layout_manager(holder, gtk_custom_layout_new(NULL, measure_unsqueezed, allocate_whole));
  GtkWidget *viewport = g_object_new(GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, "child", holder, NULL);
  adw_bin_set_child(ADW_BIN(self),
                    g_object_new(GTK_TYPE_SCROLLED_WINDOW, "vscrollbar-policy", GTK_POLICY_NEVER,
                                 "propagate-natural-width", TRUE, "child", viewport, NULL));
  gtk_widget_add_css_class(GTK_WIDGET(self), "hy-values");
}
