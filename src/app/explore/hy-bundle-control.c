#include "app/explore/hy-bundle-control.h"

#include <glib/gi18n-lib.h>

#include "app/explore/hy-controls.h"
#include "app/explore/hy-key-field.h"
#include "base/hy-number.h"
#include "view/hy-arc-figure.h"

/* A square, so that a grid has just as many. */
#define USUAL_COUNT 49
/* Of the range that a state has on the solution: how far the first box reaches to each side of its start. */
#define USUAL_REACH 0.25

typedef enum {
  OFF,
  SEEDS,
  GRID,
  BOX,
  N_SORTS,
} Sort;

static const struct {
  const char *title, *help;
} sorts[N_SORTS] = {
    {N_("Off"), N_("One solution")},
    {N_("Seeds"), N_("Solutions that differ in their random choices")},
    {N_("Grid"), N_("Solutions from an even grid of starting values")},
    {N_("Box"), N_("Solutions from points scattered over a box, each with a seed of its own")},
};

struct _HyBundleControl {
  GtkBox parent;
  GtkToggleButton *sorts[N_SORTS];
  GtkWidget *count_row, *hint;
  GtkSpinButton *count;
  HyKeyField *from;

  HyExplorer *explorer;
  HyDocument *document;
  gboolean is_quiet;
};

G_DEFINE_FINAL_TYPE(HyBundleControl, hy_bundle_control, GTK_TYPE_BOX)

static Sort sort_of(const HyView *view) {
  return view->bundle == 0                      ? OFF
         : !view->bundlefrom[0]                 ? SEEDS
         : view->bundlespread == HY_SPREAD_GRID ? GRID
                                                : BOX;
}

static HyRange range_around_start(const HySolution *solution, guint state) {
  const HyVariable *variable = hy_variables_at_slot(&solution->model->system->states, state);
  HyRange seen = hy_arc_index_range(solution->index, HY_ARC_FIRST_COLUMN + state, 0, solution->arc->n_rows);
  double start = solution->inputs->x0[state], width = seen.high - seen.low;
  double reach = USUAL_REACH * (width > 0 && isfinite(width) ? width : fmax(fabs(start), 1));
  HyRange range = {start - reach, start + reach};
  if (variable->value_names)
    return (HyRange){1, g_strv_length(variable->value_names)};
  if (variable->has_range && variable->low < variable->high && start >= variable->low &&
      start <= variable->high)
    return (HyRange){fmax(range.low, variable->low), fmin(range.high, variable->high)};
  return range;
}

/* Of the first two states that are plotted and flow; if there is none, of the first state. */
static char *write_usual_box(HyBundleControl *self, const HySolution *solution) {
  g_autoptr(GArray) columns = hy_explorer_dup_columns(self->explorer);
  guint states[2] = {0}, count = 0;
  for (guint i = 0; i < columns->len && count < 2; i++) {
    guint column = g_array_index(columns, guint, i);
    if (column < solution->arc->n_states && (count == 0 || column != states[0]) &&
        !hy_arc_index_is_discrete(solution->index, HY_ARC_FIRST_COLUMN + column))
      states[count++] = column;
  }
  HyRange sides[] = {range_around_start(solution, states[0]), range_around_start(solution, states[1])};
  char *box = hy_bundle_format_box(solution->model->system, states, sides);
  if (count < 2)
    *g_strrstr(box, ", ") = '\0';
  return box;
}

static void on_sort_toggled(HyBundleControl *self, GtkToggleButton *button) {
  const HySolution *solution = hy_document_get_solution(self->document);
  if (self->is_quiet || !gtk_toggle_button_get_active(button) || !solution || solution->arc->n_states == 0)
    return;
  g_autoptr(HyView) view = hy_view_ref(hy_explorer_get_view(self->explorer));
  gboolean has_starts = button == self->sorts[GRID] || button == self->sorts[BOX];
  g_autofree char *box = has_starts && !view->bundlefrom[0] ? write_usual_box(self, solution) : NULL;
  self->is_quiet = TRUE;
  /* Off keeps the box, for the next time. */
  if (box || button == self->sorts[SEEDS])
    hy_document_set_view(self->document, "bundlefrom", box);
  hy_document_set_view(self->document, "bundlespread", button == self->sorts[BOX] ? "box" : NULL);
  if (button == self->sorts[OFF])
    hy_document_set_view(self->document, "bundle", NULL);
  else if (view->bundle == 0)
    hy_document_set_view(self->document, "bundle", HY_ROUNDED(gtk_spin_button_get_value(self->count), 6));
  self->is_quiet = FALSE;
  hy_bundle_control_show(self);
}

static void on_count_changed(HyBundleControl *self) {
  if (!self->is_quiet && hy_explorer_get_view(self->explorer)->bundle > 0)
    hy_document_set_view(self->document, "bundle", HY_ROUNDED(gtk_spin_button_get_value(self->count), 6));
}

void hy_bundle_control_show(HyBundleControl *self) {
  if (self->is_quiet)
    return;
  const HyView *view = hy_explorer_get_view(self->explorer);
  Sort sort = sort_of(view);
  self->is_quiet = TRUE;
  gtk_toggle_button_set_active(self->sorts[sort], TRUE);
  if (sort != OFF && view->bundle != gtk_spin_button_get_value(self->count))
    gtk_spin_button_set_value(self->count, view->bundle);
  self->is_quiet = FALSE;
  hy_key_field_show(self->from);
  gtk_widget_set_visible(GTK_WIDGET(self->sorts[SEEDS]),
                         sort == SEEDS || hy_document_is_random(self->document));
  gtk_widget_set_visible(self->count_row, sort != OFF);
  gtk_widget_set_visible(GTK_WIDGET(self->from), sort >= GRID);
  gtk_widget_set_visible(self->hint, sort >= GRID && hy_explorer_shows_state_plane(self->explorer));
}

static gboolean check_start(const HyArcOrigin *origin, const char *term, GError **error) {
  HySweepAxis axis;
  return !origin->solution ||
         hy_vary_parse(origin->solution->model, origin->solution->settings, term, &axis, error);
}

static const HyKeyFieldSpec from_spec = {"bundlefrom", N_("Starting from"),
                                         N_("Initial values or parameters, each as NAME=FROM:TO"),
                                         N_("NAME=FROM:TO"), check_start};

static GtkWidget *add_row(HyBundleControl *self, GtkSizeGroup *titles, const char *title, gpointer control) {
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, NULL);
  gtk_size_group_add_widget(titles, label);
  gtk_box_append(GTK_BOX(row), label);
  gtk_box_append(GTK_BOX(row), control);
  gtk_box_append(GTK_BOX(self), row);
  return row;
}

static GtkWidget *new_sort_buttons(HyBundleControl *self) {
  GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  gtk_widget_add_css_class(line, "linked");
  for (Sort sort = 0; sort < N_SORTS; sort++) {
    self->sorts[sort] =
        g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", _(sorts[sort].title), "group", self->sorts[OFF], NULL);
    g_autofree char *name = g_strdup_printf("%s: %s", _("Bundle"), _(sorts[sort].title));
    hy_widget_describe(self->sorts[sort], name, _(sorts[sort].help));
    g_signal_connect_swapped(self->sorts[sort], "toggled", G_CALLBACK(on_sort_toggled), self);
    gtk_box_append(GTK_BOX(line), GTK_WIDGET(self->sorts[sort]));
  }
  return line;
}

static void hy_bundle_control_finalize(GObject *object) {
  g_object_unref(HY_BUNDLE_CONTROL(object)->explorer);
  G_OBJECT_CLASS(hy_bundle_control_parent_class)->finalize(object);
}

static void hy_bundle_control_class_init(HyBundleControlClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = hy_bundle_control_finalize;
}

static void hy_bundle_control_init(HyBundleControl *self) {
  self->count = GTK_SPIN_BUTTON(gtk_spin_button_new_with_range(1, HY_MAX_BUNDLE, 1));
  gtk_spin_button_set_increments(self->count, 10, 100);
  gtk_spin_button_set_value(self->count, USUAL_COUNT);
  hy_widget_set_name(self->count, "%s", _("Solutions in the bundle"));
  hy_widget_ignore_wheel(self->count);
  g_signal_connect_swapped(self->count, "value-changed", G_CALLBACK(on_count_changed), self);
}

HyBundleControl *hy_bundle_control_new(HyExplorer *explorer, GtkSizeGroup *titles) {
  HyBundleControl *self =
      g_object_new(HY_TYPE_BUNDLE_CONTROL, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
  self->explorer = g_object_ref(explorer);
  self->document = hy_explorer_get_document(explorer);
  add_row(self, titles, _("Bundle"), new_sort_buttons(self));
  self->count_row = add_row(self, titles, _("Solutions"), self->count);
  self->from = hy_key_field_new(explorer, &from_spec, titles);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->from));
  GtkWidget *hint = gtk_label_new(_("Or drag a box in the plane."));
  gtk_widget_add_css_class(hint, "caption");
  gtk_widget_add_css_class(hint, "dim-label");
  self->hint = add_row(self, titles, "", hint);
  return self;
}
