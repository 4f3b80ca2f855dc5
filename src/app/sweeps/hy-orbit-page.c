#include "app/sweeps/hy-orbit-page.h"

#include <glib/gi18n-lib.h>

#include "app/document/hy-orbit-job.h"
#include "app/document/hy-view-keys.h"
#include "app/explore/hy-plot-area.h"
#include "app/explore/hy-status-line.h"
#include "app/sweeps/hy-orbit-form.h"
#include "app/widgets/hy-widgets.h"
#include "base/hy-number.h"
#include "view/hy-key-text.h"
#include "view/hy-orbit-chart.h"
#include "view/hy-return-chart.h"
#include "view/hy-view-kinds.h"

/* The older picture stays for so long, so that it follows a slider without flicker. */
#define PATIENCE_MILLISECONDS 400
#define FRAME_PATIENCE (6 * G_TIME_SPAN_MILLISECOND)
/* In pixels. */
#define REACH 20.0

struct _HyOrbitPage {
  GtkBox parent;
  HyOrbitForm *form;
  HyPlotArea *area;
  HyStatusLine *status;
  GtkWidget *again;

  HyDocument *document;
  const HyViewKind *kind;
  HyView *view; /* or NULL, after a change */
  HyJob *job;
  /* What the newest input was made of. */
  HySolution *asked;
  char *asked_keys;
  /* At most one of these, by the kind. */
  HyFoundOrbit *found;
  HyReturns *returns;
  gboolean is_outdated; /* so that it is no longer shown */
  HySketch *sketch;
  int pointed; /* a multiplier or a return, or -1 */
  guint patience, updater;
};

static void hy_orbit_page_interface_init(HyPlotPageInterface *iface);
G_DEFINE_FINAL_TYPE_WITH_CODE(HyOrbitPage, hy_orbit_page, GTK_TYPE_BOX,
                              G_IMPLEMENT_INTERFACE(HY_TYPE_PLOT_PAGE, hy_orbit_page_interface_init))

static gpointer find_orbit(gconstpointer data, HyJobCall *call, GError **error) {
  const HyOrbitInput *input = data;
  HyOrbitAids aids = hy_orbit_job_aids(input, call);
  return hy_find_orbit_of_view(input->solution, input->view, &aids);
}

static gpointer find_returns(gconstpointer data, HyJobCall *call, GError **error) {
  const HyOrbitInput *input = data;
  HyOrbitAids aids = hy_orbit_job_aids(input, call);
  return hy_returns_new(input->solution, input->view, &aids);
}

static const HyJobKind orbit_job = HY_ORBIT_JOB("find the orbit", find_orbit, hy_found_orbit_unref),
                       returns_job = HY_ORBIT_JOB("find the return map", find_returns, hy_returns_unref);

static gboolean is_map(const HyOrbitPage *self) {
  return (self->kind->traits & HY_VIEW_NEEDS_RETURNS) != 0;
}

static HyView *get_view(HyOrbitPage *self) {
  if (!self->view)
    self->view = hy_keys_parse(self->document);
  return self->view;
}

static int count_points(const HyOrbitPage *self) {
  if (self->is_outdated)
    return 0;
  if (self->returns)
    return self->returns->excuse ? 0 : (int)self->returns->map->values->len - 1;
  return self->found && self->found->orbit ? (int)self->found->orbit->n_multipliers : 0;
}

static HyPoint point_at(const HyOrbitPage *self, int number) {
  if (self->found)
    return (HyPoint){creal(self->found->orbit->multipliers[number]),
                     cimag(self->found->orbit->multipliers[number])};
  const double *values = &g_array_index(self->returns->map->values, double, number);
  return (HyPoint){values[0], values[1]};
}

static char *read_out(const HyOrbitPage *self) {
  HyPoint point = point_at(self, self->pointed);
  if (self->returns)
    return g_strdup_printf(_("t = %s\u2003%s = %s\u2003next: %s"),
                           HY_ROUNDED(g_array_index(self->returns->map->times, double, self->pointed), 6),
                           self->returns->solution->arc->column_names[self->returns->column],
                           HY_ROUNDED(point.x, 7), HY_ROUNDED(point.y, 7));
  g_autofree char *value = hy_multiplier_format(self->found->orbit->multipliers[self->pointed], 7);
  return g_strdup_printf(_("Multiplier %s\u2003modulus %s"), value, HY_ROUNDED(hypot(point.x, point.y), 7));
}

static const char *find_note(const HyOrbitPage *self) {
  if (self->is_outdated)
    return is_map(self) ? _("Finding the return map…") : _("Finding the orbit…");
  if (self->found && self->found->is_kept)
    return _("Followed from earlier values. The solution does not settle to it.");
  if (self->returns && !self->returns->excuse && self->returns->map->curve->len == 0)
    return _("No curve: the next return depends on more than this value.");
  return NULL;
}

static void show_status(HyOrbitPage *self) {
  self->pointed = self->pointed < count_points(self) ? self->pointed : -1;
  g_autofree char *readout = self->pointed >= 0 ? read_out(self) : NULL;
  hy_status_line_show(self->status, readout ? HY_STATUS_READOUT : HY_STATUS_NOTE,
                      readout ? readout : find_note(self));
  hy_button_set_offered(self->again, self->found && self->found->is_kept);
}

static void redraw(HyOrbitPage *self) {
  if (hy_document_get_solution(self->document) && get_view(self)->kind == self->kind)
    hy_orbit_form_show(self->form, self->document, get_view(self), self->returns ? self->returns->column : 0);
  hy_plot_area_invalidate(self->area);
  show_status(self);
}

static void lose_patience(gpointer data) {
  HyOrbitPage *self = data;
  self->patience = 0;
  self->is_outdated = TRUE;
  redraw(self);
}

static void await(HyOrbitPage *self) {
  if (!self->patience && hy_job_is_busy(self->job))
    self->patience = g_timeout_add_once(PATIENCE_MILLISECONDS, lose_patience, self);
}

static void drop_result(HyOrbitPage *self) {
  g_clear_handle_id(&self->patience, g_source_remove);
  g_clear_pointer(&self->found, hy_found_orbit_unref);
  g_clear_pointer(&self->returns, hy_returns_unref);
  self->is_outdated = FALSE;
}

static void on_finished(gpointer owner, gconstpointer input, gpointer result, const GError *error) {
  HyOrbitPage *self = owner;
  drop_result(self);
  if (is_map(self))
    self->returns = hy_returns_ref(result);
  else
    self->found = hy_found_orbit_ref(result);
  await(self);
  redraw(self);
  g_signal_emit_by_name(self, "caught-up");
}

/* Those of the view's keys that bear on the work, as one text. */
static char *join_keys(const HyOrbitPage *self, const HyView *view) {
  g_autofree char *limits =
      hy_limits_format((const HyRange *)view->returnlim->data, MIN(view->returnlim->len, 1));
  const char *forcing = view->forcing ? view->forcing : "";
  return is_map(self) ? g_strjoin("\n", forcing, view->component ? view->component : "",
                                  view->section ? view->section : "", limits, NULL)
                      : g_strdup_printf("%s\n%u", forcing, view->cyclejumps);
}

static void ask(HyOrbitPage *self, HySolution *solution) {
  g_autofree char *keys = join_keys(self, get_view(self));
  gboolean has_same_keys = g_strcmp0(keys, self->asked_keys) == 0;
  if (solution == self->asked && has_same_keys)
    return;
  if (!has_same_keys && !is_map(self)) {
    hy_job_abandon(self->job);
    drop_result(self);
  }
  hy_orbit_job_submit(self->job, solution, get_view(self), self->found);
  g_clear_pointer(&self->asked, hy_solution_unref);
  self->asked = hy_solution_ref(solution);
  g_free(self->asked_keys);
  self->asked_keys = g_steal_pointer(&keys);
  await(self);
}

/* An orbit is followed only while the user sees it move. */
static void forget(HyOrbitPage *self) {
  hy_job_abandon(self->job);
  g_clear_handle_id(&self->updater, g_source_remove);
  g_clear_pointer(&self->asked, hy_solution_unref);
  g_clear_pointer(&self->asked_keys, g_free);
  drop_result(self);
}

static gboolean update(gpointer data) {
  HyOrbitPage *self = data;
  HySolution *solution = hy_document_get_solution(self->document);
  self->updater = 0;
  gtk_widget_set_sensitive(GTK_WIDGET(self), solution != NULL);
  if (solution)
    ask(self, solution);
  else
    forget(self);
  /* Where a slider moves, the result brings the next frame. */
  if (!hy_job_is_busy(self->job) || !self->found)
    redraw(self);
  g_signal_emit_by_name(self, "caught-up");
  return G_SOURCE_REMOVE;
}

/* Several keys change at a time, and only the last state makes sense. */
static void update_soon(HyOrbitPage *self) {
  g_clear_pointer(&self->view, hy_view_unref);
  if (!self->updater && gtk_widget_get_mapped(GTK_WIDGET(self)))
    self->updater = g_idle_add_full(G_PRIORITY_DEFAULT, update, self, NULL);
}

/* A quick search is shown in the same frame as the slider that caused it. */
static void on_solution_changed(HyOrbitPage *self) {
  update_soon(self);
  if (!self->updater)
    return;
  g_clear_handle_id(&self->updater, g_source_remove);
  update(self);
  hy_job_wait(self->job, g_get_monotonic_time() + FRAME_PATIENCE);
}

static void start_over(HyOrbitPage *self) {
  forget(self);
  update_soon(self);
}

static gboolean describe(HyPlotPage *page, HyFigure *figure) {
  HyOrbitPage *self = HY_ORBIT_PAGE(page);
  if (self->is_outdated || !(self->found || self->returns))
    return FALSE;
  if (self->found)
    hy_orbit_chart_describe(self->found, get_view(self), self->sketch, figure);
  else
    hy_return_chart_describe(self->returns, get_view(self), self->sketch, figure);
  figure->has_marked_point = self->pointed >= 0;
  if (figure->has_marked_point)
    figure->marked_point = point_at(self, self->pointed);
  return TRUE;
}

static void set_view(HyPlotPage *page, const HyViewport *viewport) {
  HyOrbitPage *self = HY_ORBIT_PAGE(page);
  HyRange ranges[2];
  for (guint i = 0; i < 2; i++) {
    HyAxisView axis = hy_viewport_get_axis(viewport, i == 0 ? HY_AXIS_CHART_X : HY_AXIS_CHART_Y);
    ranges[i] = axis.fixed ? axis.range : (HyRange){NAN, NAN};
  }
  g_autofree char *limits = hy_limits_format(ranges, 2);
  hy_document_set_view(self->document, is_map(self) ? "returnlim" : "orbitlim", limits);
  hy_plot_area_invalidate(self->area);
}

static void set_pointed(HyOrbitPage *self, int number) {
  if (number == self->pointed)
    return;
  self->pointed = number;
  show_status(self);
  hy_plot_area_invalidate(self->area);
}

static void point(HyPlotPage *page, const HyPlot *plot, const HyPoint *pixel) {
  HyOrbitPage *self = HY_ORBIT_PAGE(page);
  int nearest = -1;
  double best = REACH;
  for (int i = 0; pixel && i < count_points(self); i++) {
    HyPoint values = point_at(self, i);
    double distance = hy_point_distance(
        *pixel, hy_panel_to_pixel(hy_plot_panel(plot, 0), (const double[]){values.x, values.y, 0}));
    nearest = distance < best ? i : nearest;
    best = fmin(best, distance);
  }
  set_pointed(self, nearest);
}

static void step(HyPlotPage *page, const HyPlot *plot, int steps) {
  HyOrbitPage *self = HY_ORBIT_PAGE(page);
  set_pointed(self, MIN(self->pointed < 0 ? 0 : MAX(self->pointed + steps, 0), count_points(self) - 1));
}

static gboolean is_behind(HyPlotPage *page) {
  const HyOrbitPage *self = HY_ORBIT_PAGE(page);
  return self->updater != 0 || hy_job_is_busy(self->job);
}

static void lend(HyPlotPage *page, HyPicture *picture) {
  HyOrbitPage *self = HY_ORBIT_PAGE(page);
  g_autofree char *keys = join_keys(self, picture->view);
  if (hy_job_is_busy(self->job) || picture->solution != self->asked || g_strcmp0(keys, self->asked_keys) != 0)
    return;
  picture->orbit = self->found ? hy_found_orbit_ref(self->found) : NULL;
  picture->returns = self->returns ? hy_returns_ref(self->returns) : NULL;
}

static void hy_orbit_page_interface_init(HyPlotPageInterface *iface) {
  iface->is_behind = is_behind;
  iface->lend = lend;
  iface->describe = describe;
  iface->set_view = set_view;
  iface->point = point;
  iface->step = step;
  iface->click = point;
}

static void hy_orbit_page_dispose(GObject *object) {
  HyOrbitPage *self = HY_ORBIT_PAGE(object);
  if (self->job)
    forget(self);
  g_signal_handlers_disconnect_by_func(self, forget, NULL);
  g_clear_pointer(&self->job, hy_job_free);
  gtk_widget_dispose_template(GTK_WIDGET(self), HY_TYPE_ORBIT_PAGE);
  g_clear_pointer(&self->view, hy_view_unref);
  g_clear_pointer(&self->sketch, hy_sketch_free);
  g_clear_object(&self->document);
  G_OBJECT_CLASS(hy_orbit_page_parent_class)->dispose(object);
}

static void hy_orbit_page_class_init(HyOrbitPageClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = hy_orbit_page_dispose;
  g_type_ensure(HY_TYPE_PLOT_AREA);
  g_type_ensure(HY_TYPE_STATUS_LINE);
  g_type_ensure(HY_TYPE_ORBIT_FORM);
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("sweeps/orbit-page.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyOrbitPage, form);
  gtk_widget_class_bind_template_child(widget_class, HyOrbitPage, area);
  gtk_widget_class_bind_template_child(widget_class, HyOrbitPage, status);
  gtk_widget_class_bind_template_child(widget_class, HyOrbitPage, again);
  gtk_widget_class_bind_template_callback(widget_class, start_over);
}

static void hy_orbit_page_init(HyOrbitPage *self) {
  self->sketch = hy_sketch_new();
  self->pointed = -1;
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *hy_orbit_page_new(HyDocument *document, const char *kind) {
  static const HyHandler handlers[] = {{"solution-changed", G_CALLBACK(on_solution_changed)},
                                       {"view-changed", G_CALLBACK(update_soon)},
                                       {"opened", G_CALLBACK(start_over)},
                                       {NULL}};
  HyOrbitPage *self = g_object_new(HY_TYPE_ORBIT_PAGE, NULL);
  self->document = g_object_ref(document);
  self->kind = hy_view_kind_find(kind);
  self->job = hy_job_new(is_map(self) ? &returns_job : &orbit_job, (HyJobListener){self, on_finished});
  hy_widget_set_name(self->area, "%s", _(self->kind->description));
  hy_plot_area_attach(self->area, HY_PLOT_PAGE(self), document);
  g_signal_connect_after(self, "map", G_CALLBACK(update_soon), NULL);
  g_signal_connect(self, "unmap", G_CALLBACK(forget), NULL);
  hy_connect_all(document, handlers, self);
  g_object_bind_property(document, "presenting",
                         gtk_widget_get_ancestor(GTK_WIDGET(self->form), GTK_TYPE_SCROLLED_WINDOW), "visible",
                         G_BINDING_INVERT_BOOLEAN);
  return GTK_WIDGET(self);
}
