#include "app/explore/hy-errand.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#include "app/document/hy-job.h"
#include "app/widgets/hy-failure-dialog.h"
#include "app/widgets/hy-widgets.h"

/* Quicker work would only make the dialog flash. */
#define PATIENCE_MILLISECONDS 400

typedef struct {
  HyErrand errand;
  HyJob *job;
  GApplication *application; /* or NULL; held meanwhile */
  guint patience;
  double share;
  GtkWidget *parent, *below, *dialog, *bar; /* weak */
} Progress;

static void report(double share, gpointer call) {
  hy_job_report(call, g_memdup2(&share, sizeof share));
}

static gpointer run(gconstpointer input, HyJobCall *call, GError **error) {
  const HyErrand *errand = input;
  errand->run(errand->data, &(HyWatch){call->cancellable, report, call}, error);
  return NULL;
}

static const HyJobKind errand_job = {"errand", run, .free_report = g_free};

static void on_reported(gpointer owner, GPtrArray *shares) {
  Progress *self = owner;
  self->share = *(const double *)shares->pdata[shares->len - 1];
  if (self->bar && isfinite(self->share))
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->bar), self->share);
}

static void show_dialog(gpointer data) {
  Progress *self = data;
  GtkWindow *parent = hy_shown_window_of(self->parent ? self->parent : self->below);
  self->patience = 0;
  g_set_weak_pointer(&self->dialog, adw_message_dialog_new(parent, self->errand.heading, NULL));
  g_set_weak_pointer(&self->bar, gtk_progress_bar_new());
  hy_widget_set_name(self->bar, "%s", self->errand.heading);
  gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->bar), isfinite(self->share) ? self->share : 0);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(self->dialog);
  adw_message_dialog_set_extra_child(dialog, self->bar);
  adw_message_dialog_add_response(dialog, "cancel", _("_Cancel"));
  adw_message_dialog_set_close_response(dialog, "cancel");
  g_signal_connect_swapped(dialog, "response", G_CALLBACK(hy_job_cancel), self->job);
  gtk_window_present(GTK_WINDOW(dialog));
}

static void on_finished(gpointer owner, gconstpointer input, gpointer result, const GError *error) {
  g_autofree Progress *self = owner;
  g_clear_handle_id(&self->patience, g_source_remove);
  if (self->dialog) {
    g_signal_handlers_disconnect_by_data(self->dialog, self->job);
    gtk_window_destroy(GTK_WINDOW(self->dialog));
  }
  if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    self->errand.done(self->errand.data, self->parent ? self->parent : self->below, error);
  self->errand.free_data(self->errand.data);
  hy_job_free(self->job);
  g_clear_weak_pointer(&self->parent);
  g_clear_weak_pointer(&self->below);
  g_clear_weak_pointer(&self->dialog);
  g_clear_weak_pointer(&self->bar);
  if (self->application)
    g_application_release(self->application);
}

void hy_errand_run(GtkWidget *parent, const HyErrand *errand) {
  Progress *self = g_new(Progress, 1);
  *self = (Progress){*errand, hy_job_new(&errand_job, (HyJobListener){self, on_finished, on_reported}),
                     g_application_get_default()};
  GtkWindow *window = hy_shown_window_of(parent);
  g_set_weak_pointer(&self->parent, parent);
  g_set_weak_pointer(&self->below, window ? GTK_WIDGET(gtk_window_get_transient_for(window)) : NULL);
  if (self->application)
    g_application_hold(self->application);
  if (errand->heading)
    self->patience = g_timeout_add_once(PATIENCE_MILLISECONDS, show_dialog, self);
  hy_job_submit(self->job, &self->errand);
}
