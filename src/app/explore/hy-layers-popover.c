#include "app/explore/hy-layers-popover.h"

#include <glib/gi18n-lib.h>

#include "app/document/hy-view-keys.h"
#include "app/explore/hy-bundle-control.h"
#include "app/explore/hy-key-field.h"
#include "app/widgets/hy-widgets.h"
#include "view/hy-view-kinds.h"

#define WIDTH 400
#define VERDICT_CHARS 52
#define MAX_HEIGHT 600

enum {
  BANDS,
  LYAPUNOV,
  LEVELS,
  SHADE,
  HEAT,
  N_FIELDS,
};

struct _HyLayersPopover {
  GtkPopover parent;
  HyBundleControl *bundle;
  HyKeyField *fields[N_FIELDS];
  GtkLabel *verdict;
  GtkWidget *rule, *plane;
  GtkCheckButton *borders;

  HyExplorer *explorer;
  gboolean has_modes;
};

G_DEFINE_FINAL_TYPE(HyLayersPopover, hy_layers_popover, GTK_TYPE_POPOVER)

static gboolean check_function(const HyArcOrigin *origin, const char *term, GError **error) {
  if (!origin->solution)
    return hy_arc_origin_check_term(origin, term, error);
  g_autoptr(HyFormula) formula = hy_scalar_formula(origin->solution, term, error);
  return formula != NULL;
}

static gboolean check_heat(const HyArcOrigin *origin, const char *term, GError **error) {
  g_auto(HyBasinOutcome) outcome = {0};
  return origin->solution && hy_is_basin_term(origin->solution, term)
             ? hy_basin_outcome_read(&outcome, origin->solution, term, error)
             : check_function(origin, term, error);
}

static const HyKeyFieldSpec specs[N_FIELDS] = {
    [BANDS] = {"bands", N_("Bands of modes"), N_("A mode to show behind the plots against t"), N_("A mode"),
               hy_arc_origin_check_term},
    [LYAPUNOV] = {"lyapunov", N_("Lyapunov candidate"),
                  N_("A function of the state, which is marked wherever it rises"),
                  N_("An output or expression"), check_function},
    [LEVELS] = {"levels", N_("Level sets"), N_("Up to eight expressions, with commas between them"),
                N_("Expressions"), check_function},
    [SHADE] = {"shade", N_("Shaded sets"), N_("Up to eight conditions, with commas between them"),
               N_("Conditions"), check_function},
    [HEAT] = {"heat", N_("Heat map"),
              N_("An expression, or the outcome of the solution from each point, such as “last of x”"),
              N_("An expression or outcome"), check_heat},
};

static void offer_columns(HyLayersPopover *self, const HyDerived *main) {
  const HyArc *arc = main->origin.arc;
  for (guint column = 0; column < arc->n_columns; column++) {
    g_autofree char *term = hy_derived_term(main, column);
    if (hy_derived_is_mode(main, column)) {
      self->has_modes = TRUE;
      hy_key_field_offer(self->fields[BANDS], term, arc->column_names[column]);
    } else if (column >= arc->n_states) {
      hy_key_field_offer(self->fields[LYAPUNOV], term, arc->column_names[column]);
      hy_key_field_offer(self->fields[LEVELS], term, arc->column_names[column]);
    }
  }
}

/* What is particular to the model comes first, since few are shown. */
static void offer_outcomes(HyLayersPopover *self, const HyDerived *main) {
  const HySolution *solution = main->origin.solution;
  HyKeyField *heat = self->fields[HEAT];
  const GArray *measures = solution->model->system->measures;
  for (guint i = 0; i < measures->len; i++) {
    const char *name = g_array_index(measures, HyMeasureDefinition, i).name;
    hy_key_field_offer(heat, name, name);
  }
  if (solution->arc->zeno.kind != HY_ZENO_NONE)
    hy_key_field_offer(heat, "zeno_time", _("Zeno time"));
  hy_key_field_offer(heat, "jump_count", _("Jumps"));
  for (guint state = 0; state < solution->arc->n_states; state++) {
    g_autofree char *last = g_strconcat("last of ", solution->arc->column_names[state], NULL);
    hy_key_field_offer(heat, last, last);
  }
}

static void make_offers(HyLayersPopover *self) {
  const HyDerived *main = hy_explorer_get_main(self->explorer);
  const char *named_state = NULL;
  for (guint state = 0; main && state < main->arc->n_states && !named_state; state++)
    named_state = hy_arc_value_names(main->arc, state) ? main->arc->column_names[state] : NULL;
  for (guint i = 0; i < N_FIELDS; i++)
    hy_key_field_start_offers(self->fields[i], i == BANDS ? named_state : NULL);
  self->has_modes = hy_explorer_get_view(self->explorer)->bands[0] != NULL;
  if (main)
    offer_columns(self, main);
  if (main && main->origin.solution)
    offer_outcomes(self, main);
}

static void show_keys(HyLayersPopover *self) {
  const HyView *view = hy_explorer_get_view(self->explorer);
  const HyDerived *main = hy_explorer_get_main(self->explorer);
  const HySolution *solution = main ? main->origin.solution : NULL;
  HyPlotKind plot = view->kind->plot;
  hy_bundle_control_show(self->bundle);
  for (guint i = 0; i < N_FIELDS; i++)
    hy_key_field_show(self->fields[i]);
  g_autofree char *verdict =
      main && main->lyapunov.rises ? hy_lyapunov_verdict(&main->lyapunov, main->arc) : NULL;
  hy_label_show(self->verdict, plot != HY_PLOT_DOMAIN ? verdict : NULL);
  gtk_widget_set_visible(GTK_WIDGET(self->fields[LYAPUNOV]), plot != HY_PLOT_DOMAIN);
  gtk_widget_set_visible(self->rule, plot != HY_PLOT_DOMAIN);
  gtk_widget_set_visible(GTK_WIDGET(self->fields[BANDS]),
                         self->has_modes && (plot == HY_PLOT_FLOWS || plot == HY_PLOT_OVERVIEW));
  gtk_widget_set_visible(self->plane, hy_explorer_shows_state_plane(self->explorer));
  gtk_check_button_set_active(self->borders, view->borders);
  gtk_widget_set_visible(GTK_WIDGET(self->borders),
                         view->borders ||
                             (solution && solution->model->system->blocks[HY_BLOCK_FLOW]->len > 1));
}

static void on_changed(HyLayersPopover *self) {
  if (gtk_widget_get_visible(GTK_WIDGET(self)))
    show_keys(self);
}

static void on_borders_toggled(HyLayersPopover *self) {
  gboolean is_active = gtk_check_button_get_active(self->borders);
  if (is_active != hy_explorer_get_view(self->explorer)->borders)
    hy_key_set_flag(hy_explorer_get_document(self->explorer), "borders", is_active, FALSE);
}

static void hy_layers_popover_show(GtkWidget *widget) {
  make_offers(HY_LAYERS_POPOVER(widget));
  show_keys(HY_LAYERS_POPOVER(widget));
  GTK_WIDGET_CLASS(hy_layers_popover_parent_class)->show(widget);
}

static void hy_layers_popover_finalize(GObject *object) {
  g_object_unref(HY_LAYERS_POPOVER(object)->explorer);
  G_OBJECT_CLASS(hy_layers_popover_parent_class)->finalize(object);
}

static void hy_layers_popover_class_init(HyLayersPopoverClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = hy_layers_popover_finalize;
  GTK_WIDGET_CLASS(klass)->show = hy_layers_popover_show;
}

static void hy_layers_popover_init(HyLayersPopover *self) {
  gtk_widget_add_css_class(GTK_WIDGET(self), "layers-popover");
  self->verdict = hy_paragraph_new("", "caption");
  /* The popover is as high as its text would be at the least width. */
  g_object_set(self->verdict, "width-chars", VERDICT_CHARS, "max-width-chars", VERDICT_CHARS, NULL);
  self->rule = gtk_separator_new(GTK_ORIENTATION_HORIZONTAL);
  self->plane = gtk_box_new(GTK_ORIENTATION_VERTICAL, 10);
  self->borders = GTK_CHECK_BUTTON(gtk_check_button_new_with_label(_("Borders between flow blocks")));
  g_signal_connect_swapped(self->borders, "toggled", G_CALLBACK(on_borders_toggled), self);
}

static GtkWidget *new_column(HyLayersPopover *self) {
  GtkBox *column = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 10,
                                "width-request", WIDTH, "css-name", "layers", NULL);
  gpointer rows[] = {self->bundle,           self->rule,    self->fields[BANDS],
                     self->fields[LYAPUNOV], self->verdict, self->plane};
  gpointer of_plane[] = {gtk_separator_new(GTK_ORIENTATION_HORIZONTAL), self->fields[LEVELS],
                         self->fields[SHADE], self->fields[HEAT], self->borders};
  for (guint i = 0; i < G_N_ELEMENTS(rows); i++)
    gtk_box_append(column, rows[i]);
  for (guint i = 0; i < G_N_ELEMENTS(of_plane); i++)
    gtk_box_append(GTK_BOX(self->plane), of_plane[i]);
  return GTK_WIDGET(column);
}

GtkWidget *hy_layers_popover_new(HyExplorer *explorer) {
  HyLayersPopover *self = g_object_new(HY_TYPE_LAYERS_POPOVER, NULL);
  g_autoptr(GtkSizeGroup) titles = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
  self->explorer = g_object_ref(explorer);
  self->bundle = hy_bundle_control_new(explorer, titles);
  for (guint i = 0; i < N_FIELDS; i++)
    self->fields[i] = hy_key_field_new(explorer, &specs[i], titles);
  gtk_popover_set_child(GTK_POPOVER(self),
                        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", new_column(self), "hscrollbar-policy",
                                     GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                                     "propagate-natural-width", TRUE, "max-content-height", MAX_HEIGHT,
                                     NULL));
  g_signal_connect_object(explorer, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(hy_explorer_get_document(explorer), "opened", G_CALLBACK(gtk_popover_popdown), self,
                          G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}
