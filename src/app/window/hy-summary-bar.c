#include "app/window/hy-summary-bar.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "app/document/hy-cycle-finder.h"
#include "app/document/hy-verifier.h"
#include "app/widgets/hy-focus.h"
#include "app/widgets/hy-widgets.h"
#include "app/window/hy-place-link.h"
#include "app/window/hy-script-panel.h"
#include "app/window/hy-summary-details.h"
#include "arc/hy-arc-summary.h"
#include "base/hy-number.h"
#include "view/hy-claims.h"

/* Progress is shown once the plots have stood still for this long. */
#define PROGRESS_DELAY_MS 250
/* A text of more characters may be cut short, and so is its own tooltip. */
#define SURELY_FITS 50
/* The details have the rest. */
#define MAX_MEASURES 4

struct _HySummaryBar {
  GtkBox parent_instance;
  GtkStack *pages;
  GtkImage *icon;
  /* Unlike labels, these take new text without a new layout of the window. */
  GtkInscription *headline, *explanation;
  GtkLabel *whole_explanation, *t_text, *j_text;
  GtkProgressBar *t_progress, *j_progress;
  GtkWidget *verified, *show_problem, *details_button, *details;

  HyDocument *document;
  guint progress_delay;
  HySolution *judged; /* or NULL: the solution that `claims` are about */
  GArray *claims;     /* or NULL; HyAssertionResult */
};

G_DEFINE_FINAL_TYPE(HySummaryBar, hy_summary_bar, GTK_TYPE_BOX)

/* As one paragraph, with a terminal's `backquotes` made proper ones. */
static void show_text(GtkInscription *inscription, const char *text) {
  g_autoptr(GString) shown = g_string_new(NULL);
  for (guint quotes = 0; *text; text++) {
    if (*text == '`')
      g_string_append(shown, quotes++ % 2 ? "”" : "“");
    else
      g_string_append_c(shown, *text == '\n' ? ' ' : *text);
  }
  gtk_inscription_set_text(inscription, shown->str);
}

static void update_whole_explanation(HySummaryBar *self) {
  const char *text = gtk_inscription_get_text(self->explanation);
  if (text && gtk_widget_get_visible(GTK_WIDGET(self->whole_explanation)))
    hy_label_update(self->whole_explanation, text);
}

static void say(HySummaryBar *self, HyOutcome outcome, const char *headline, const char *explanation) {
  static const char *const icons[] = {"object-select-symbolic", "dialog-information-symbolic",
                                      "dialog-warning-symbolic"};
  static const char *const styles[] = {"success", "accent", "error"};
  if (!gtk_widget_has_css_class(GTK_WIDGET(self->icon), styles[outcome])) {
    gtk_image_set_from_icon_name(self->icon, icons[outcome]);
    for (HyOutcome other = 0; other < G_N_ELEMENTS(styles); other++)
      hy_widget_set_style(self->icon, styles[other], other == outcome);
  }
  gtk_widget_set_opacity(GTK_WIDGET(self->icon), *headline ? 1 : 0);
  show_text(self->headline, headline);
  show_text(self->explanation, explanation);
  update_whole_explanation(self);
}

static void say_problem(HySummaryBar *self, const HyDiagnostic *problem) {
  g_autofree char *request = hy_script_request(self->document);
  if (request) {
    say(self, HY_OUTCOME_NOTICE, _("The model needs a value"), request);
    return;
  }
  g_autofree char *explanation = hy_place_describe_problem(self->document, problem);
  say(self, HY_OUTCOME_FAILURE,
      hy_document_get_solution(self->document) ? _("The model has an error, so the plots are out of date")
                                               : _("The model has an error"),
      explanation);
}

static void append_sliding(GString *text, const HyArc *arc) {
  guint count = arc->slides->len;
  if (count == 0)
    return;
  const HySlide *slides = (const HySlide *)arc->slides->data;
  const char *from = HY_ROUNDED(hy_arc_t(arc, slides[0].first_row), 5);
  const char *to = HY_ROUNDED(hy_arc_t(arc, slides[count - 1].last_row), 5);
  if (count == 1)
    g_string_append_printf(text, _("Slides along a switching surface from t = %s to %s."), from, to);
  else
    g_string_append_printf(text,
                           g_dngettext(GETTEXT_PACKAGE, "Slides in %u stretch between t = %s and %s.",
                                       "Slides in %u stretches between t = %s and %s.", count),
                           count, from, to);
  g_string_append_c(text, ' ');
}

static const HyVerification *find_verification(HySummaryBar *self) {
  return hy_verifier_get_result(hy_verifier_of(self->document), hy_document_get_solution(self->document));
}

/* The first assertion on the whole solution that fails, or NULL; and how many do. */
static const HyDiagnostic *find_failed_claim(HySummaryBar *self, guint *count) {
  HySolution *solution = hy_document_get_solution(self->document);
  if (solution != self->judged) {
    g_clear_pointer(&self->claims, g_array_unref);
    g_clear_pointer(&self->judged, hy_solution_unref);
    if (solution && hy_model_count_claims(solution->model) > 0) {
      self->judged = hy_solution_ref(solution);
      self->claims = hy_arc_check_claims(solution->arc, solution->model, solution->inputs);
    }
  }
  const HyDiagnostic *first = NULL;
  *count = 0;
  for (guint i = 0; self->claims && i < self->claims->len; i++) {
    const HyDiagnostic *failure = g_array_index(self->claims, HyAssertionResult, i).failure;
    first = first ? first : failure;
    *count += failure != NULL;
  }
  return first;
}

/* What the button leads to, or NULL. */
static const HyDiagnostic *find_mistake(HySummaryBar *self) {
  const HyDiagnostic *problem = hy_document_get_problem(self->document);
  guint count;
  return problem || hy_document_get_inputs_error(self->document) ? problem : find_failed_claim(self, &count);
}

static void append_measures(GString *text, const HyArc *arc) {
  guint count = arc->measures ? arc->measures->len : 0;
  for (guint i = 0; i < MIN(count, MAX_MEASURES); i++) {
    HyMeasured measure = g_array_index(arc->measures, HyMeasured, i);
    g_string_append_printf(text, "%s = %s%s", measure.name,
                           isnan(measure.value) ? "–" : HY_ROUNDED(measure.value, 5),
                           i + 1 == count          ? ". "
                           : i + 1 == MAX_MEASURES ? ", … "
                                                   : ", ");
  }
}

/* Where the solution has no other news. */
static char *describe_cycle(HySummaryBar *self, const HySolution *solution, const HyStatement *statement) {
  const HyFoundOrbit *found = hy_cycle_finder_get_result(hy_cycle_finder_of(self->document));
  if (!found || found->solution->model != solution->model || statement->outcome != HY_OUTCOME_NORMAL ||
      !g_str_equal(statement->headline, statement->jumps))
    return NULL;
  g_autofree char *cycle = hy_orbit_describe(found->orbit);
  return g_strdup_printf(found->orbit->is_stable ? _("Settles to %s") : _("Stays on %s"), cycle);
}

static void say_solution(HySummaryBar *self, const HySolution *solution) {
  g_autoptr(HyStatement) statement = hy_arc_describe(solution->arc);
  gboolean has_failed = statement->outcome == HY_OUTCOME_FAILURE;
  g_autofree char *cycle = describe_cycle(self, solution, statement);
  gboolean ending_is_news = has_failed || (solution->arc->cause == HY_CAUSE_STOPPED &&
                                           g_str_equal(statement->headline, statement->jumps));
  g_autofree char *headline = g_strdup(ending_is_news ? statement->ending
                                       : cycle        ? cycle
                                                      : statement->headline);
  if (g_str_has_suffix(headline, "."))
    headline[strlen(headline) - 1] = '\0';

  g_autoptr(GString) explanation = g_string_new(NULL);
  guint n_failed;
  const HyDiagnostic *claim = find_failed_claim(self, &n_failed);
  g_autofree char *verdict = NULL;
  if (claim) {
    g_autofree char *words = hy_place_describe_problem(self->document, claim);
    g_string_append_printf(explanation, "%s. %s. ", words, headline);
    verdict = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%u assertion fails", "%u assertions fail", n_failed), n_failed);
  }
  const HyVerification *verification = find_verification(self);
  gboolean differs = verification && verification->verdict == HY_VERDICT_DIFFERS;
  if (differs) {
    g_autofree char *words = hy_verification_describe(verification);
    g_string_append_printf(explanation, "%s ", words);
  }
  if (!g_str_equal(headline, statement->jumps))
    g_string_append_printf(explanation, "%s. ", statement->jumps);
  append_measures(explanation, solution->arc);
  append_sliding(explanation, solution->arc);
  if (!ending_is_news)
    g_string_append_printf(explanation, "%s ", statement->ending);
  g_string_append(explanation, statement->advice ? statement->advice : "");
  say(self,
      claim                    ? HY_OUTCOME_FAILURE
      : differs && !has_failed ? HY_OUTCOME_NOTICE
                               : statement->outcome,
      claim ? verdict : headline, g_strchomp(explanation->str));
}

static void show_tick(HySummaryBar *self) {
  const HyVerification *verification = find_verification(self);
  gboolean agrees = verification && verification->verdict == HY_VERDICT_AGREES &&
                    !hy_document_get_problem(self->document) && !hy_document_get_inputs_error(self->document);
  hy_part_set_visible(self->verified, agrees);
}

static void show_statement(HySummaryBar *self) {
  const HyDiagnostic *problem = hy_document_get_problem(self->document);
  const char *inputs_error = hy_document_get_inputs_error(self->document);
  const HySolution *solution = hy_document_get_solution(self->document);
  if (problem)
    say_problem(self, problem);
  else if (inputs_error)
    say(self, HY_OUTCOME_FAILURE, _("The model cannot be solved with these values"), inputs_error);
  else if (solution)
    say_solution(self, solution);
  else
    say(self, HY_OUTCOME_NORMAL, "", "");
  show_tick(self);
  hy_part_set_visible(self->show_problem, find_mistake(self) != NULL);
  hy_part_set_visible(self->details_button, !problem && (solution || hy_document_get_busy(self->document)) &&
                                                !hy_document_get_presenting(self->document));
}

static void show_progress_in(GtkProgressBar *bar, GtkLabel *label, const char *name, double value,
                             const double span[2]) {
  g_autofree char *text =
      isfinite(span[1]) ? g_strdup_printf(_("%s = %s of %s"), name, HY_ROUNDED(value, *name == 't' ? 5 : 15),
                                          HY_ROUNDED(span[1], 9))
                        : g_strdup_printf("%s = %s", name, HY_ROUNDED(value, *name == 't' ? 5 : 15));
  gtk_label_set_text(label, text);
  gtk_progress_bar_set_fraction(bar, span[1] > span[0] ? (value - span[0]) / (span[1] - span[0]) : 0);
}

static void show_progress(HySummaryBar *self) {
  const HyInputs *inputs = hy_document_get_inputs(self->document);
  double t, j;
  if (inputs && hy_document_get_progress(self->document, &t, &j)) {
    show_progress_in(self->t_progress, self->t_text, "t", t, inputs->options.tspan);
    show_progress_in(self->j_progress, self->j_text, "j", j, inputs->options.jspan);
  } else {
    gtk_label_set_text(self->t_text, _("Preparing the model…"));
    gtk_label_set_text(self->j_text, "");
    gtk_progress_bar_set_fraction(self->t_progress, 0);
    gtk_progress_bar_set_fraction(self->j_progress, 0);
  }
}

static void on_progress(HySummaryBar *self) {
  if (gtk_widget_get_mapped(GTK_WIDGET(self->t_progress)))
    show_progress(self);
}

static gboolean reveal_progress(gpointer data) {
  HySummaryBar *self = data;
  self->progress_delay = 0;
  show_progress(self);
  gtk_stack_set_visible_child_name(self->pages, "progress");
  return G_SOURCE_REMOVE;
}

static void await_progress(HySummaryBar *self) {
  g_clear_handle_id(&self->progress_delay, g_source_remove);
  gtk_stack_set_visible_child_name(self->pages, "statement");
  if (hy_document_get_busy(self->document))
    self->progress_delay = g_timeout_add(PROGRESS_DELAY_MS, reveal_progress, self);
}

static void on_settings_changed(HySummaryBar *self) {
  if (hy_document_get_inputs_error(self->document))
    show_statement(self);
}

static void on_show_problem(HySummaryBar *self) {
  const HyDiagnostic *mistake = find_mistake(self);
  if (mistake)
    hy_place_show(self->document, mistake->span);
}

static gboolean on_query_tooltip(GtkInscription *inscription, int x, int y, gboolean by_keyboard,
                                 GtkTooltip *tooltip) {
  const char *text = gtk_inscription_get_text(inscription);
  gtk_tooltip_set_text(tooltip, text);
  return text && g_utf8_strlen(text, -1) > SURELY_FITS;
}

void hy_summary_bar_show_details(HySummaryBar *self, gboolean shown) {
  if (shown && !self->details) {
    self->details = hy_summary_details_new(self->document);
    gtk_box_append(GTK_BOX(self), self->details);
  }
  if (self->details)
    hy_part_set_visible(self->details, shown);
  hy_part_set_visible(GTK_WIDGET(self->explanation), !shown);
  hy_part_set_visible(GTK_WIDGET(self->whole_explanation), shown);
  update_whole_explanation(self);
}

GtkWidget *hy_summary_bar_new(HyDocument *document) {
  HySummaryBar *self = g_object_new(HY_TYPE_SUMMARY_BAR, NULL);
  self->document = g_object_ref(document);
  static const HyHandler handlers[] = {
      {"opened", G_CALLBACK(show_statement)},
      {"compiled", G_CALLBACK(show_statement)},
      {"notify::presenting", G_CALLBACK(show_statement)},
      {"settings-changed", G_CALLBACK(on_settings_changed)},
      {"solution-changed", G_CALLBACK(show_statement)},
      {"solution-changed", G_CALLBACK(await_progress)},
      {"notify::busy", G_CALLBACK(await_progress)},
      {"progress", G_CALLBACK(on_progress)},
      {0},
  };
  hy_connect_all(document, handlers, self);
  g_signal_connect_object(hy_verifier_of(document), "changed", G_CALLBACK(show_statement), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(hy_cycle_finder_of(document), "changed", G_CALLBACK(show_statement), self,
                          G_CONNECT_SWAPPED);
  show_statement(self);
  await_progress(self);
  return GTK_WIDGET(self);
}

static void hy_summary_bar_dispose(GObject *object) {
  HySummaryBar *self = HY_SUMMARY_BAR(object);
  g_clear_handle_id(&self->progress_delay, g_source_remove);
  g_clear_pointer(&self->claims, g_array_unref);
  g_clear_pointer(&self->judged, hy_solution_unref);
  g_clear_object(&self->document);
  G_OBJECT_CLASS(hy_summary_bar_parent_class)->dispose(object);
}

static void hy_summary_bar_class_init(HySummaryBarClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = hy_summary_bar_dispose;
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("window/summary-bar.ui"));
  gtk_widget_class_bind_template_child(widget_class, HySummaryBar, pages);
  gtk_widget_class_bind_template_child(widget_class, HySummaryBar, icon);
  gtk_widget_class_bind_template_child(widget_class, HySummaryBar, headline);
  gtk_widget_class_bind_template_child(widget_class, HySummaryBar, explanation);
  gtk_widget_class_bind_template_child(widget_class, HySummaryBar, whole_explanation);
  gtk_widget_class_bind_template_child(widget_class, HySummaryBar, t_text);
  gtk_widget_class_bind_template_child(widget_class, HySummaryBar, j_text);
  gtk_widget_class_bind_template_child(widget_class, HySummaryBar, t_progress);
  gtk_widget_class_bind_template_child(widget_class, HySummaryBar, j_progress);
  gtk_widget_class_bind_template_child(widget_class, HySummaryBar, verified);
  gtk_widget_class_bind_template_child(widget_class, HySummaryBar, show_problem);
  gtk_widget_class_bind_template_child(widget_class, HySummaryBar, details_button);
  gtk_widget_class_bind_template_callback(widget_class, on_show_problem);
  gtk_widget_class_bind_template_callback(widget_class, on_query_tooltip);
}

static void hy_summary_bar_init(HySummaryBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
