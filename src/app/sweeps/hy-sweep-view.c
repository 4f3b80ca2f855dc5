#include "app/sweeps/hy-sweep-view.h"

#include <glib/gi18n-lib.h>

#include "app/document/hy-job.h"
#include "app/document/hy-view-keys.h"
#include "app/explore/hy-plot-area.h"
#include "app/explore/hy-save.h"
#include "app/explore/hy-status-line.h"
#include "app/sweeps/hy-sweep-form.h"
#include "app/widgets/hy-widgets.h"
#include "base/hy-number.h"
#include "view/hy-sweep-chart.h"

/* The older chart stays for so long, so that a quick sweep follows a slider without flicker. */
#define PATIENCE_MILLISECONDS 200
/* Meanwhile a bifurcation diagram that has many times as many runs is shown with so few. */
#define COARSE_RUNS 48
#define MANY_TIMES 4

struct _HySweepView {
  GtkBox parent;
  HySweepForm *form;
  HyPlotArea *area;
  HyStatusLine *status;
  GtkProgressBar *progress;
  GtkWidget *stop, *restart, *export;

  HyDocument *document;
  HySweepRuns *sweep;  /* the newest, or NULL */
  HySweepChart *chart; /* or NULL; of that sweep, or for a moment of the one before, or of `coarse` */
  HySweepRuns *coarse; /* or NULL */
  HyJob *job, *coarse_job;
  HyView *view;              /* or NULL, after a change */
  const HySweepRow *pointed; /* of the chart's sweep, or NULL */
  HyInputs *loaded; /* or NULL: those whose initial state a click has set, which leaves the sweep be */

  HyJob *follower;
  HyBranches *branches;               /* or NULL; over the newest sweep */
  const char *followed_forcing;       /* interned; that of those, or of the follower's input */
  const HyBranchPoint *pointed_orbit; /* of those, or NULL */
  guint patience, updater;
};

static void hy_sweep_view_interface_init(HyPlotPageInterface *iface);
G_DEFINE_FINAL_TYPE_WITH_CODE(HySweepView, hy_sweep_view, GTK_TYPE_BOX,
                              G_IMPLEMENT_INTERFACE(HY_TYPE_PLOT_PAGE, hy_sweep_view_interface_init))

static HySweepRuns *shown_sweep(HySweepView *self) {
  return self->chart ? hy_sweep_chart_runs(self->chart) : NULL;
}

static char *describe_progress(HySweepView *self, const HySweepRuns *sweep) {
  guint done = sweep->rows->len, all = hy_sweep_count(&sweep->plan);
  if (!sweep->is_over)
    return g_strdup_printf(_("%u of %u runs"), done, all);
  if (sweep->ran_out_of_room && done < all)
    return g_strdup_printf(_("Memory is full after %u of %u runs. Try fewer, or shorter spans."), done, all);
  if (done < all)
    return g_strdup_printf(_("Stopped after %u of %u runs"), done, all);
  if (hy_job_is_busy(self->follower))
    return g_strdup(_("Following orbits…"));
  if (self->branches && self->branches->excuse) {
    g_auto(GStrv) parts = g_strsplit(self->branches->excuse, "`", -1);
    g_autofree char *plain = g_strjoinv("", parts);
    return g_strdup_printf(_("Not followed: %s"), plain);
  }
  if (sweep->setup.measure == HY_MEASURE_PERIOD && !sweep->setup.forcing &&
      hy_system_is_forced(sweep->solution->model->system))
    return g_strdup(_("The model reads t. Type the period of that forcing."));
  if (sweep->n_failed > 0)
    return g_strdup_printf(_("%u of %u runs failed. Click a run to load it."), sweep->n_failed, all);
  guint blank = hy_sweep_chart_count_blank(self->chart);
  if (sweep->n_ended_early > 0 && blank > 0)
    return g_strdup_printf(_("%u runs, %u ended early, %u without a value. Click one to load it."), all,
                           sweep->n_ended_early, blank);
  if (sweep->n_ended_early > 0)
    return g_strdup_printf(_("%u runs, %u ended early. Click one to load it."), all, sweep->n_ended_early);
  if (blank == all)
    return g_strdup(_("No run has a value to plot"));
  if (blank > 0)
    return g_strdup_printf(_("%u runs, %u without a value. Click one to load it."), all, blank);
  return g_strdup_printf(_("%u runs. Click one to load it."), all);
}

static char *read_out_orbit(const HyBranches *branches, const HyBranchPoint *point) {
  g_auto(GStrv) names = hy_varied_names(branches->sweep->solution->model->system);
  g_autofree char *orbit = hy_orbit_describe(point->orbit);
  return g_strdup_printf("%s = %s\u2003%s", names[branches->sweep->setup.axes[0].slot],
                         HY_ROUNDED(point->value, 7),
                         point->bifurcation ? hy_bifurcation_title(point->bifurcation) : orbit);
}

static void show_status(HySweepView *self) {
  const HySweepRuns *sweep = shown_sweep(self);
  /* That one is gone in a moment, and the line would only flicker. */
  if (sweep && !sweep->is_over && sweep != self->sweep)
    return;
  gboolean is_running = sweep && (!sweep->is_over || hy_job_is_busy(self->follower));
  guint done = sweep ? sweep->rows->len : 0, all = sweep ? hy_sweep_count(&sweep->plan) : 1;
  g_autofree char *text = self->pointed_orbit ? read_out_orbit(self->branches, self->pointed_orbit)
                          : self->pointed     ? hy_sweep_chart_readout(self->chart, self->pointed)
                          : sweep             ? describe_progress(self, sweep)
                                              : NULL;
  hy_status_line_show(self->status, self->pointed || self->pointed_orbit ? HY_STATUS_READOUT : HY_STATUS_NOTE,
                      text);
  gtk_progress_bar_set_fraction(self->progress, (double)done / all);
  gtk_widget_set_visible(GTK_WIDGET(self->progress), is_running);
  gtk_widget_set_visible(self->stop, is_running);
  gtk_widget_set_visible(self->restart, !is_running && done < all && (sweep || !self->sweep));
  gtk_widget_set_visible(self->export,
                         !is_running && done > 0 && !hy_document_get_presenting(self->document));
}

static void redraw(HySweepView *self) {
  hy_plot_area_invalidate(self->area);
  show_status(self);
}

static void show_sweep(HySweepView *self) {
  g_clear_handle_id(&self->patience, g_source_remove);
  hy_job_abandon(self->coarse_job);
  self->pointed = NULL;
  g_clear_pointer(&self->chart, hy_sweep_chart_free);
  self->chart = self->sweep ? hy_sweep_chart_new(self->sweep) : NULL;
  if (self->chart)
    hy_sweep_chart_set_branches(self->chart, self->branches);
  redraw(self);
}

static void lose_patience(gpointer data) {
  HySweepView *self = data;
  self->patience = 0;
  show_sweep(self);
}

static void report_row(HySweepRow *row, gpointer call) {
  hy_job_report(call, row);
}

/* The result is not NULL if there was no room for all. */
static gpointer solve(gconstpointer sweep, HyJobCall *call, GError **error) {
  return GINT_TO_POINTER(!hy_sweep_runs_solve(sweep, report_row, call, call->cancellable));
}

static const HyJobKind sweep_job = {"sweep", solve, (GDestroyNotify)hy_sweep_runs_unref,
                                    .free_report = (GDestroyNotify)hy_sweep_row_free};

static void add_rows(HySweepRuns *sweep, GPtrArray *reports) {
  gsize count;
  g_autofree gpointer *rows = g_ptr_array_steal(reports, &count);
  for (gsize i = 0; i < count; i++)
    hy_sweep_runs_add(sweep, rows[i]);
}

static void on_coarse_rows(gpointer owner, GPtrArray *reports) {
  add_rows(((HySweepView *)owner)->coarse, reports);
}

static void on_coarse_finished(gpointer owner, gconstpointer input, gpointer result, const GError *error) {
  HySweepView *self = owner;
  self->pointed = NULL;
  g_clear_pointer(&self->chart, hy_sweep_chart_free);
  self->chart = hy_sweep_chart_new(self->coarse);
  redraw(self);
}

static void on_rows(gpointer owner, GPtrArray *reports) {
  HySweepView *self = owner;
  add_rows(self->sweep, reports);
  if (shown_sweep(self) == self->sweep)
    redraw(self);
}

static void on_finished(gpointer owner, gconstpointer input, gpointer result, const GError *error) {
  HySweepView *self = owner;
  self->sweep->is_over = TRUE;
  self->sweep->ran_out_of_room = result != NULL;
  if (shown_sweep(self) == self->sweep)
    redraw(self);
  else
    show_sweep(self);
  g_signal_emit_by_name(self, "caught-up");
}

typedef struct {
  HySweepRuns *sweep;
  HyView *view;
} Following;

static void following_free(gpointer data) {
  Following *following = data;
  hy_sweep_runs_unref(following->sweep);
  hy_view_unref(following->view);
  g_free(following);
}

static gpointer follow(gconstpointer data, HyJobCall *call, GError **error) {
  const Following *following = data;
  return hy_branches_follow(following->sweep, following->view, call->cancellable);
}

static const HyJobKind follow_job = {"follow orbits", follow, following_free,
                                     (GDestroyNotify)hy_branches_unref};

static void set_branches(HySweepView *self, HyBranches *branches) {
  self->pointed_orbit = NULL;
  g_clear_pointer(&self->branches, hy_branches_unref);
  self->branches = branches ? hy_branches_ref(branches) : NULL;
  if (self->chart && shown_sweep(self) == self->sweep)
    hy_sweep_chart_set_branches(self->chart, branches);
}

static void on_followed(gpointer owner, gconstpointer input, gpointer branches, const GError *error) {
  set_branches(owner, branches);
  redraw(owner);
  g_signal_emit_by_name(owner, "caught-up");
}

static void update_branches(HySweepView *self, HyView *view) {
  gboolean is_wanted =
      self->sweep && self->sweep->setup.kind == HY_SWEEP_BIFURCATION && hy_view_follows_orbits(view);
  const char *forcing = g_intern_string(view->forcing);
  if (is_wanted && forcing == self->followed_forcing && (self->branches || hy_job_is_busy(self->follower)))
    return;
  hy_job_abandon(self->follower);
  set_branches(self, NULL);
  self->followed_forcing = forcing;
  if (is_wanted)
    hy_job_submit(self->follower, g_memdup2(&(Following){hy_sweep_runs_ref(self->sweep), hy_view_ref(view)},
                                            sizeof(Following)));
}

static gboolean answers(const HySweepView *self, const HySolution *solution, const HySweepSetup *setup) {
  const HyInputs *loaded = self->loaded, *inputs = solution->inputs;
  gboolean starts_as_loaded = loaded && loaded->n_states == inputs->n_states;
  for (guint i = 0; starts_as_loaded && i < inputs->n_states; i++)
    starts_as_loaded = loaded->x0[i] == inputs->x0[i];
  for (guint i = 0; starts_as_loaded && i < 2; i++)
    starts_as_loaded = loaded->options.tspan[i] == inputs->options.tspan[i];
  return self->sweep && hy_sweep_runs_answers(self->sweep, solution, setup, starts_as_loaded);
}

static void drop_sweep(HySweepView *self) {
  hy_job_abandon(self->follower);
  g_clear_pointer(&self->loaded, hy_inputs_unref);
  hy_job_abandon(self->job);
  hy_job_abandon(self->coarse_job);
  g_clear_pointer(&self->coarse, hy_sweep_runs_unref);
  g_clear_pointer(&self->sweep, hy_sweep_runs_unref);
  set_branches(self, NULL);
  g_clear_handle_id(&self->patience, g_source_remove);
}

/* So that the diagram follows a slider that moves on before all runs are in. */
static void start_coarse(HySweepView *self, HySolution *solution, HySweepSetup setup) {
  if (setup.kind != HY_SWEEP_BIFURCATION || setup.varies_seed ||
      setup.axes[0].count / MANY_TIMES < COARSE_RUNS)
    return;
  setup.axes[0].count = COARSE_RUNS;
  self->coarse = hy_sweep_runs_new(solution, &setup);
  hy_job_submit(self->coarse_job, hy_sweep_runs_ref(self->coarse));
}

static void start(HySweepView *self, HySolution *solution, const HySweepSetup *setup) {
  drop_sweep(self);
  if (self->chart)
    start_coarse(self, solution, *setup);
  self->sweep = hy_sweep_runs_new(solution, setup);
  self->patience = g_timeout_add_once(PATIENCE_MILLISECONDS, lose_patience, self);
  hy_job_submit(self->job, hy_sweep_runs_ref(self->sweep));
}

static HyView *get_view(HySweepView *self) {
  if (!self->view)
    self->view = hy_keys_parse(self->document);
  return self->view;
}

/* Likely values depend on the solution, and must not change along with it. */
static void fix_likely_values(HySweepView *self, const HySolution *solution) {
  HySweepSetup setup = hy_sweep_setup_read(get_view(self), solution, NULL);
  g_autofree char *axes = hy_sweep_setup_format_axes(&setup, solution->model->system);
  if (!get_view(self)->measure)
    hy_document_set_view(self->document, "measure", hy_measure_name(setup.measure, solution->arc));
  if (!get_view(self)->vary[0])
    hy_document_set_view(self->document, "vary", axes);
}

static gboolean update(gpointer data) {
  HySweepView *self = data;
  HySolution *solution = hy_document_get_solution(self->document);
  gtk_widget_set_sensitive(GTK_WIDGET(self), solution != NULL);
  if (solution) {
    if (!get_view(self)->measure || !get_view(self)->vary[0])
      fix_likely_values(self, solution);
    HySweepSetup setup = hy_sweep_setup_read(get_view(self), solution, NULL);
    hy_sweep_form_show(self->form, self->document, &setup, get_view(self));
    /* Whoever has just cancelled one solve does not want hundreds more. */
    if (solution->arc->cause != HY_CAUSE_CANCELED && !answers(self, solution, &setup))
      start(self, solution, &setup);
    update_branches(self, get_view(self));
  }
  redraw(self);
  self->updater = 0;
  g_signal_emit_by_name(self, "caught-up");
  return G_SOURCE_REMOVE;
}

/* Several keys change at a time, and only the last state makes sense. */
static void update_soon(HySweepView *self) {
  if (!self->updater && gtk_widget_get_mapped(GTK_WIDGET(self)))
    self->updater = g_idle_add_full(G_PRIORITY_DEFAULT, update, self, NULL);
}

static void on_view_changed(HySweepView *self) {
  g_clear_pointer(&self->view, hy_view_unref);
  update_soon(self);
}

static void on_opened(HySweepView *self) {
  drop_sweep(self);
  show_sweep(self);
  update_soon(self);
}

static void on_stop(HySweepView *self) {
  hy_job_cancel(self->job);
  hy_job_cancel(self->follower);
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
  HySweepSetup setup = hy_sweep_setup_read(get_view(self), solution, NULL);
  start(self, solution, &setup);
  update_branches(self, get_view(self));
}

static gboolean write_export(gpointer sweep, const char *path, const HyWatch *watch, GError **error) {
  return hy_sweep_runs_write(sweep, path, error);
}

static void on_export(HySweepView *self) {
  HySaveRequest request = {_("Export Sweep"),
                           _("CSV files"),
                           "-sweep.csv",
                           write_export,
                           hy_sweep_runs_ref(shown_sweep(self)),
                           (GDestroyNotify)hy_sweep_runs_unref};
  hy_save_ask(GTK_WIDGET(self), self->document, &request);
}

/* The varied values of the document's own solution. FALSE if that is of another model. */
static gboolean read_loaded(HySweepView *self, double values[2]) {
  const HySweepRuns *sweep = shown_sweep(self);
  const HySolution *solution = hy_document_get_solution(self->document);
  if (!solution || solution->model != sweep->solution->model)
    return FALSE;
  for (guint i = 0; i < sweep->plan.n_axes; i++)
    values[i] = hy_varied_value(solution->inputs, &sweep->plan.axes[i]);
  return TRUE;
}

static gboolean describe(HyPlotPage *page, HyFigure *figure) {
  HySweepView *self = HY_SWEEP_VIEW(page);
  const HySweepRuns *sweep = shown_sweep(self);
  if (!sweep)
    return FALSE;
  double loaded[2];
  const double *marked = read_loaded(self, loaded) ? loaded : NULL;
  if (self->pointed && sweep->setup.kind == HY_SWEEP_FAN)
    marked = self->pointed->run.values;
  return hy_sweep_chart_describe(self->chart, get_view(self), marked, figure);
}

static void set_view(HyPlotPage *page, const HyViewport *view) {
  HySweepView *self = HY_SWEEP_VIEW(page);
  if (!self->chart)
    return;
  g_autofree char *limits = hy_sweep_chart_format_limits(self->chart, view);
  hy_document_set_view(self->document, "sweeplim", limits);
  hy_plot_area_invalidate(self->area);
}

static const HyBranchPoint *pick_orbit(HySweepView *self, const HyPlot *plot, const HyPoint *pixel) {
  const HyPanel *panel = pixel ? hy_plot_panel_at(plot, *pixel) : NULL;
  return panel && self->branches && shown_sweep(self) == self->sweep && hy_rect_contains(panel->area, *pixel)
             ? hy_branches_pick(self->branches, panel, *pixel)
             : NULL;
}

static void point_at(HySweepView *self, const HySweepRow *row, const HyBranchPoint *orbit) {
  if (row == self->pointed && orbit == self->pointed_orbit)
    return;
  self->pointed = row;
  self->pointed_orbit = orbit;
  show_status(self);
  if (shown_sweep(self)->setup.kind == HY_SWEEP_FAN)
    hy_plot_area_invalidate(self->area);
}

static void point(HyPlotPage *page, const HyPlot *plot, const HyPoint *pixel) {
  HySweepView *self = HY_SWEEP_VIEW(page);
  if (self->chart)
    point_at(self, pixel ? hy_sweep_chart_pick(self->chart, plot, *pixel) : NULL,
             pick_orbit(self, plot, pixel));
}

static void step(HyPlotPage *page, const HyPlot *plot, int steps) {
  HySweepView *self = HY_SWEEP_VIEW(page);
  const GPtrArray *rows = self->chart ? shown_sweep(self)->rows : NULL;
  if (!rows || rows->len == 0)
    return;
  gint64 number = self->pointed ? (gint64)self->pointed->run.number + steps : 0;
  point_at(self, rows->pdata[CLAMP(number, 0, (gint64)rows->len - 1)], NULL);
}

static void click(HyPlotPage *page, const HyPlot *plot, const HyPoint *pixel) {
  HySweepView *self = HY_SWEEP_VIEW(page);
  const HySweepRuns *sweep = shown_sweep(self);
  if (!sweep || sweep->solution->model != hy_document_get_model(self->document))
    return;
  const HySweepRow *row = pixel ? hy_sweep_chart_pick(self->chart, plot, *pixel) : self->pointed;
  const HyBranchPoint *orbit = pick_orbit(self, plot, pixel);
  if (!row && !orbit)
    return;
  g_autoptr(HySettings) settings =
      orbit ? hy_branches_dup_settings(self->branches, orbit) : hy_sweep_runs_dup_settings(sweep, row);
  /* The solution falls off an unstable orbit, which the Orbit view would then not find. */
  if (orbit || self->loaded)
    hy_document_set_view(self->document, "cyclejumps",
                         orbit && !orbit->orbit->is_stable ? HY_ROUNDED(orbit->orbit->jump_count, 9) : NULL);
  g_clear_pointer(&self->loaded, hy_inputs_unref);
  self->loaded = orbit || sweep->setup.carries ? hy_settings_resolve(settings, NULL) : NULL;
  hy_document_set_settings(self->document, settings);
}

static gboolean is_behind(HyPlotPage *page) {
  const HySweepView *self = HY_SWEEP_VIEW(page);
  return self->updater != 0 || hy_job_is_busy(self->job) || hy_job_is_busy(self->follower);
}

/* One that the user has stopped goes as far as it got. */
static void lend(HyPlotPage *page, HyPicture *picture) {
  const HySweepView *self = HY_SWEEP_VIEW(page);
  HySweepRuns *sweep = self->sweep;
  if (!sweep || !sweep->is_over || !picture->solution)
    return;
  HySweepSetup setup = hy_sweep_setup_read(picture->view, picture->solution, NULL);
  if (!answers(self, picture->solution, &setup))
    return;
  picture->sweep = hy_sweep_runs_ref(sweep);
  if (self->branches && hy_view_follows_orbits(picture->view) &&
      g_strcmp0(self->followed_forcing, picture->view->forcing) == 0)
    picture->branches = hy_branches_ref(self->branches);
}

static void hy_sweep_view_interface_init(HyPlotPageInterface *iface) {
  iface->is_behind = is_behind;
  iface->lend = lend;
  iface->describe = describe;
  iface->set_view = set_view;
  iface->point = point;
  iface->step = step;
  iface->click = click;
}

static void hy_sweep_view_dispose(GObject *object) {
  HySweepView *self = HY_SWEEP_VIEW(object);
  if (self->job)
    drop_sweep(self);
  g_clear_pointer(&self->job, hy_job_free);
  g_clear_pointer(&self->coarse_job, hy_job_free);
  g_clear_pointer(&self->follower, hy_job_free);
  g_clear_pointer(&self->view, hy_view_unref);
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
  self->job = hy_job_new(&sweep_job, (HyJobListener){self, on_finished, on_rows});
  self->coarse_job = hy_job_new(&sweep_job, (HyJobListener){self, on_coarse_finished, on_coarse_rows});
  self->follower = hy_job_new(&follow_job, (HyJobListener){self, on_followed});
  gtk_widget_init_template(GTK_WIDGET(self));
}

const HySweepRuns *hy_sweep_view_get_shown(HySweepView *self) {
  return shown_sweep(self);
}

GtkWidget *hy_sweep_view_new(HyDocument *document) {
  HySweepView *self = g_object_new(HY_TYPE_SWEEP_VIEW, NULL);
  self->document = g_object_ref(document);
  hy_plot_area_attach(self->area, HY_PLOT_PAGE(self), document);
  g_signal_connect_after(self, "map", G_CALLBACK(update_soon), NULL);
  g_signal_connect_object(document, "solution-changed", G_CALLBACK(on_view_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "view-changed", G_CALLBACK(on_view_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "opened", G_CALLBACK(on_opened), self, G_CONNECT_SWAPPED);
  show_status(self);
  g_signal_connect_object(document, "notify::presenting", G_CALLBACK(show_status), self, G_CONNECT_SWAPPED);
  g_object_bind_property(document, "presenting",
                         gtk_widget_get_ancestor(GTK_WIDGET(self->form), GTK_TYPE_SCROLLED_WINDOW), "visible",
                         G_BINDING_INVERT_BOOLEAN);
  return GTK_WIDGET(self);
}
