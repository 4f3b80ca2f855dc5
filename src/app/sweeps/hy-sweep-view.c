#include "app/sweeps/hy-sweep-view.h"

#include <glib/gi18n-lib.h>

#include "app/explore/hy-plot-area.h"
#include "app/explore/hy-save.h"
#include "app/explore/hy-status-line.h"
#include "app/explore/hy-view-keys.h"
#include "app/sweeps/hy-sweep-chart.h"
#include "app/sweeps/hy-sweep-form.h"
#include "app/widgets/hy-widgets.h"

#define COLLECT_MILLISECONDS 40
/* The older chart stays for so many collections, so that a quick sweep follows a slider without flicker. */
#define PATIENCE 5

struct _HySweepView {
  GtkBox parent;
  HySweepForm *form;
  HyPlotArea *area;
  HyStatusLine *status;
  GtkProgressBar *progress;
  GtkWidget *stop, *restart, *export;

  HyDocument *document;
  HySweepJob *job;     /* the newest, or NULL */
  HySweepChart *chart; /* or NULL; of that job, or for a moment of the one before */
  HyViewport view;
  const HySweepRow *pointed; /* of the chart's job, or NULL */
  guint collections, collector, updater;
};

static void hy_sweep_view_interface_init(HyPlotPageInterface *iface);
G_DEFINE_FINAL_TYPE_WITH_CODE(HySweepView, hy_sweep_view, GTK_TYPE_BOX,
                              G_IMPLEMENT_INTERFACE(HY_TYPE_PLOT_PAGE, hy_sweep_view_interface_init))

static HySweepJob *shown_job(HySweepView *self) {
  return self->chart ? hy_sweep_chart_job(self->chart) : NULL;
}

static char *describe_progress(HySweepView *self, const HySweepJob *job) {
  guint done = job->rows->len, all = hy_sweep_count(&job->plan);
  if (!job->is_over)
    return g_strdup_printf(_("%u of %u runs"), done, all);
  if (job->ran_out_of_room && done < all)
    return g_strdup_printf(_("Memory is full after %u of %u runs. Try fewer, or shorter spans."), done, all);
  if (done < all)
    return g_strdup_printf(_("Stopped after %u of %u runs"), done, all);
  if (job->n_failed > 0)
    return g_strdup_printf(_("%u of %u runs failed. Click a run to load it."), job->n_failed, all);
  guint blank = hy_sweep_chart_count_blank(self->chart);
  if (job->n_ended_early > 0 && blank > 0)
    return g_strdup_printf(_("%u runs, %u ended early, %u without a value. Click one to load it."), all,
                           job->n_ended_early, blank);
  if (job->n_ended_early > 0)
    return g_strdup_printf(_("%u runs, %u ended early. Click one to load it."), all, job->n_ended_early);
  if (blank == all)
    return g_strdup(_("No run has a value to plot"));
  if (blank > 0)
    return g_strdup_printf(_("%u runs, %u without a value. Click one to load it."), all, blank);
  return g_strdup_printf(_("%u runs. Click one to load it."), all);
}

static void show_status(HySweepView *self) {
  const HySweepJob *job = shown_job(self);
  gboolean is_running = job && !job->is_over;
  guint done = job ? job->rows->len : 0, all = job ? hy_sweep_count(&job->plan) : 1;
  g_autofree char *text = self->pointed ? hy_sweep_chart_readout(self->chart, self->pointed)
                          : job         ? describe_progress(self, job)
                                        : NULL;
  hy_status_line_show(self->status, self->pointed ? HY_STATUS_READOUT : HY_STATUS_NOTE, text);
  gtk_progress_bar_set_fraction(self->progress, (double)done / all);
  gtk_widget_set_visible(GTK_WIDGET(self->progress), is_running);
  gtk_widget_set_visible(self->stop, is_running);
  gtk_widget_set_visible(self->restart, !is_running && done < all && (job || !self->job));
  gtk_widget_set_visible(self->export, !is_running && done > 0);
}

static void redraw(HySweepView *self) {
  hy_plot_area_invalidate(self->area);
  show_status(self);
}

static void show_job(HySweepView *self) {
  const HySweepJob *older = shown_job(self);
  if (!older || !self->job || !hy_sweep_setup_equal(&older->setup, &self->job->setup))
    self->view = (HyViewport){0};
  self->pointed = NULL;
  g_clear_pointer(&self->chart, hy_sweep_chart_free);
  self->chart = self->job ? hy_sweep_chart_new(self->job) : NULL;
}

static gboolean collect(gpointer data) {
  HySweepView *self = data;
  guint before = self->job->rows->len;
  hy_sweep_job_collect(self->job);
  gboolean is_new = shown_job(self) != self->job;
  if (is_new && !self->job->is_over && ++self->collections < PATIENCE)
    return G_SOURCE_CONTINUE;
  if (is_new)
    show_job(self);
  if (is_new || self->job->is_over || self->job->rows->len > before)
    redraw(self);
  if (self->job->is_over)
    self->collector = 0;
  return !self->job->is_over;
}

static void drop_job(HySweepView *self) {
  if (self->job)
    hy_sweep_job_cancel(self->job);
  g_clear_pointer(&self->job, hy_sweep_job_unref);
  g_clear_handle_id(&self->collector, g_source_remove);
}

static void start(HySweepView *self, HySolution *solution, const HySweepSetup *setup) {
  drop_job(self);
  self->job = hy_sweep_job_start(solution, setup);
  self->collections = 0;
  self->collector = g_timeout_add(COLLECT_MILLISECONDS, collect, self);
}

static gboolean update(gpointer data) {
  HySweepView *self = data;
  HySolution *solution = hy_document_get_solution(self->document);
  gtk_widget_set_sensitive(GTK_WIDGET(self), solution != NULL);
  if (solution) {
    HySweepSetup setup = hy_sweep_setup_read(self->document, solution);
    /* Likely values depend on the solution, and must not change along with it. */
    if (!hy_document_get_view(self->document, "measure") || !hy_document_get_view(self->document, "vary")) {
      hy_sweep_setup_write(&setup, self->document, solution);
      setup = hy_sweep_setup_read(self->document, solution);
    }
    hy_sweep_form_show(self->form, self->document, &setup);
    /* Whoever has just cancelled one solve does not want hundreds more. */
    if (solution->arc->cause != HY_CAUSE_CANCELED &&
        !(self->job && hy_sweep_job_answers(self->job, solution, &setup)))
      start(self, solution, &setup);
  }
  redraw(self);
  self->updater = 0;
  return G_SOURCE_REMOVE;
}

/* Several keys change at a time, and only the last state makes sense. */
static void update_soon(HySweepView *self) {
  if (!self->updater && gtk_widget_get_mapped(GTK_WIDGET(self)))
    self->updater = g_idle_add_full(G_PRIORITY_DEFAULT, update, self, NULL);
}

static void on_opened(HySweepView *self) {
  drop_job(self);
  show_job(self);
  redraw(self);
  update_soon(self);
}

static void on_stop(HySweepView *self) {
  if (self->job)
    hy_sweep_job_cancel(self->job);
}

static gboolean on_escape(GtkWidget *widget, GVariant *arguments, gpointer data) {
  on_stop(HY_SWEEP_VIEW(widget));
  /* The window's own solve is cancelled too. */
  return GDK_EVENT_PROPAGATE;
}

static void on_restart(HySweepView *self) {
  HySolution *solution = hy_document_get_solution(self->document);
  if (!solution)
    return;
  HySweepSetup setup = hy_sweep_setup_read(self->document, solution);
  start(self, solution, &setup);
}

typedef struct {
  HySweepJob *job;
  GPtrArray *rows;
} Export;

static void export_free(gpointer data) {
  Export *export = data;
  g_ptr_array_unref(export->rows);
  hy_sweep_job_unref(export->job);
  g_free(export);
}

static gboolean write_export(gconstpointer data, const char *path, GError **error) {
  const Export *export = data;
  return hy_sweep_job_write(export->job, export->rows, path, error);
}

static void on_export(HySweepView *self) {
  Export *export = g_new(Export, 1);
  *export = (Export){hy_sweep_job_ref(shown_job(self)), g_ptr_array_new()};
  g_ptr_array_extend(export->rows, export->job->rows, NULL, NULL);
  HySaveRequest request = {_("Export Sweep"), _("CSV files"), "-sweep.csv",
                           write_export,      export,         export_free};
  hy_save_ask(GTK_WIDGET(self), self->document, &request);
}

/* The varied values of the document's own solution. FALSE if that is of another model. */
static gboolean read_loaded(HySweepView *self, double values[2]) {
  const HySweepJob *job = shown_job(self);
  const HySolution *solution = hy_document_get_solution(self->document);
  if (!solution || solution->model != job->solution->model)
    return FALSE;
  for (guint i = 0; i < job->plan.n_axes; i++)
    values[i] = hy_varied_value(solution->inputs, &job->plan.axes[i]);
  return TRUE;
}

static gboolean describe(HyPlotPage *page, HyFigure *figure) {
  HySweepView *self = HY_SWEEP_VIEW(page);
  const HySweepJob *job = shown_job(self);
  if (!job)
    return FALSE;
  figure->view = self->view;
  double loaded[2];
  const double *marked = read_loaded(self, loaded) ? loaded : NULL;
  if (self->pointed && job->setup.kind == HY_SWEEP_FAN)
    marked = self->pointed->run.values;
  return hy_sweep_chart_describe(self->chart, hy_key_get_flag(self->document, "logmeasure", FALSE),
                                 figure->theme == HY_THEME_PRINT ? NULL : marked, figure);
}

static void set_view(HyPlotPage *page, const HyViewport *view) {
  HY_SWEEP_VIEW(page)->view = *view;
  hy_plot_area_invalidate(HY_SWEEP_VIEW(page)->area);
}

static void point_at(HySweepView *self, const HySweepRow *row) {
  if (row == self->pointed)
    return;
  self->pointed = row;
  show_status(self);
  if (shown_job(self)->setup.kind == HY_SWEEP_FAN)
    hy_plot_area_invalidate(self->area);
}

static void point(HyPlotPage *page, const HyPlot *plot, const HyPoint *pixel) {
  HySweepView *self = HY_SWEEP_VIEW(page);
  if (self->chart)
    point_at(self, pixel ? hy_sweep_chart_pick(self->chart, plot, *pixel) : NULL);
}

static void step(HyPlotPage *page, const HyPlot *plot, int steps) {
  HySweepView *self = HY_SWEEP_VIEW(page);
  const GPtrArray *rows = self->chart ? shown_job(self)->rows : NULL;
  if (!rows || rows->len == 0)
    return;
  gint64 number = self->pointed ? (gint64)self->pointed->run.number + steps : 0;
  point_at(self, rows->pdata[CLAMP(number, 0, (gint64)rows->len - 1)]);
}

static void click(HyPlotPage *page, const HyPlot *plot, const HyPoint *pixel) {
  HySweepView *self = HY_SWEEP_VIEW(page);
  const HySweepJob *job = shown_job(self);
  if (!job || job->solution->model != hy_document_get_model(self->document))
    return;
  const HySweepRow *row = pixel ? hy_sweep_chart_pick(self->chart, plot, *pixel) : self->pointed;
  for (guint i = 0; row && i < job->plan.n_axes; i++)
    hy_document_set_value(self->document, job->plan.axes[i].kind, job->plan.axes[i].slot, row->run.values[i]);
}

static void hy_sweep_view_interface_init(HyPlotPageInterface *iface) {
  iface->describe = describe;
  iface->set_view = set_view;
  iface->point = point;
  iface->step = step;
  iface->click = click;
}

static void hy_sweep_view_dispose(GObject *object) {
  HySweepView *self = HY_SWEEP_VIEW(object);
  drop_job(self);
  g_clear_handle_id(&self->updater, g_source_remove);
  g_clear_pointer(&self->chart, hy_sweep_chart_free);
  gtk_widget_dispose_template(GTK_WIDGET(self), HY_TYPE_SWEEP_VIEW);
  g_clear_object(&self->document);
  G_OBJECT_CLASS(hy_sweep_view_parent_class)->dispose(object);
}

static void hy_sweep_view_class_init(HySweepViewClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = hy_sweep_view_dispose;
  g_type_ensure(HY_TYPE_PLOT_AREA);
  g_type_ensure(HY_TYPE_STATUS_LINE);
  g_type_ensure(HY_TYPE_SWEEP_FORM);
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("sweeps/sweep-view.ui"));
  gtk_widget_class_bind_template_child(widget_class, HySweepView, form);
  gtk_widget_class_bind_template_child(widget_class, HySweepView, area);
  gtk_widget_class_bind_template_child(widget_class, HySweepView, status);
  gtk_widget_class_bind_template_child(widget_class, HySweepView, progress);
  gtk_widget_class_bind_template_child(widget_class, HySweepView, stop);
  gtk_widget_class_bind_template_child(widget_class, HySweepView, restart);
  gtk_widget_class_bind_template_child(widget_class, HySweepView, export);
  gtk_widget_class_bind_template_callback(widget_class, on_stop);
  gtk_widget_class_bind_template_callback(widget_class, on_restart);
  gtk_widget_class_bind_template_callback(widget_class, on_export);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Escape, 0, on_escape, NULL);
}

static void hy_sweep_view_init(HySweepView *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *hy_sweep_view_new(HyDocument *document) {
  HySweepView *self = g_object_new(HY_TYPE_SWEEP_VIEW, NULL);
  self->document = g_object_ref(document);
  hy_plot_area_attach(self->area, HY_PLOT_PAGE(self), document);
  g_signal_connect_after(self, "map", G_CALLBACK(update_soon), NULL);
  g_signal_connect_object(document, "solution-changed", G_CALLBACK(update_soon), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "view-changed", G_CALLBACK(update_soon), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "opened", G_CALLBACK(on_opened), self, G_CONNECT_SWAPPED);
  show_status(self);
  return GTK_WIDGET(self);
}

gboolean hy_sweep_view_get_busy(HySweepView *self) {
  return self->updater != 0 || self->collector != 0;
}
