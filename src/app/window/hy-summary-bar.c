#include "app/window/hy-summary-bar.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "app/document/hy-cycle-finder.h"
#include "app/document/hy-lesson-state.h"
#include "app/document/hy-place-link.h"
#include "app/document/hy-verifier.h"
#include "app/widgets/hy-focus.h"
#include "app/widgets/hy-widgets.h"
#include "app/window/hy-script-panel.h"
#include "app/window/hy-summary-details.h"
#include "arc/hy-arc-summary.h"
#include "base/hy-number.h"
#include "view/hy-claims.h"

/* Progress is shown once the plots have stood still for this long. */
#define PROGRESS_DELAY_MS 250
/* A longer sentence is set in plain type, which has room for it. */
#define LONGEST_IN_BOLD 80
#define NO_BREAK "\u00a0"

struct _HySummaryBar {
  GtkBox parent_instance;
  GtkStack *pages;
  GtkImage *icon;
  /* Unlike a label, it takes new text without a new layout of the window. */
  GtkInscription *sentence;
  GtkLabel *explanation, *t_text, *j_text;
  GtkProgressBar *t_progress, *j_progress;
  GtkWidget *verified, *show_problem, *details_button, *details;

  HyDocument *document;
  char *rest; /* what the sentence leaves to the details */
  gboolean wants_details;
  guint progress_delay;
  HySolution *judged; /* or NULL: the solution that `claims` are about */
  GArray *claims;     /* or NULL; HyAssertionResult */
};

G_DEFINE_FINAL_TYPE(HySummaryBar, hy_summary_bar, GTK_TYPE_BOX)

/* As one paragraph, with a terminal's `backquotes` made proper ones. */
static GString *tidy(const char *text) {
  GString *shown = g_string_new(NULL);
  for (guint quotes = 0; *text; text++) {
    if (*text == '`')
      g_string_append(shown, quotes++ % 2 ? "”" : "“");
    else
      g_string_append_c(shown, *text == '\n' ? ' ' : *text);
  }
  return shown;
}

static void update_explanation(HySummaryBar *self) {
  gboolean shown = self->details && gtk_widget_get_visible(self->details);
  hy_part_set_visible(GTK_WIDGET(self->explanation), shown);
  if (shown)
    hy_label_update(self->explanation, self->rest);
}

static void say(HySummaryBar *self, HyOutcome outcome, const char *sentence, const char *rest) {
  static const char *const icons[] = {"object-select-symbolic", "dialog-information-symbolic",
                                      "dialog-warning-symbolic"};
  static const char *const styles[] = {"success", "accent", "error"};
  if (!gtk_widget_has_css_class(GTK_WIDGET(self->icon), styles[outcome])) {
    gtk_image_set_from_icon_name(self->icon, icons[outcome]);
    for (HyOutcome other = 0; other < G_N_ELEMENTS(styles); other++)
      hy_widget_set_style(self->icon, styles[other], other == outcome);
  }
  gtk_widget_set_opacity(GTK_WIDGET(self->icon), *sentence ? 1 : 0);
  g_autoptr(GString) text = tidy(sentence);
  if (g_str_has_suffix(text->str, "."))
    g_string_truncate(text, text->len - 1);
  g_string_replace(text, " = ", NO_BREAK "=" NO_BREAK, 0);
  gtk_inscription_set_text(self->sentence, text->str);
  hy_widget_set_style(self->sentence, "hy-news", g_utf8_strlen(text->str, -1) <= LONGEST_IN_BOLD);
  g_free(self->rest);
  self->rest = g_string_free(tidy(rest), FALSE);
  update_explanation(self);
}

static void say_mistake(HySummaryBar *self, HyOutcome outcome, const char *what, const char *why) {
  g_autofree char *sentence = g_strdup_printf("%s. %s", what, why);
  /* The line may be too short for it. */
  say(self, outcome, sentence, why);
}

static void say_problem(HySummaryBar *self, const HyDiagnostic *problem) {
  g_autofree char *request = hy_script_request(self->document);
  g_autofree char *words = hy_place_describe_problem(self->document, problem);
  if (request)
    say_mistake(self, HY_OUTCOME_NOTICE, _("The model needs a value"), request);
  else
    say_mistake(self, HY_OUTCOME_FAILURE, _("The model has an error"), words);
}

static char *describe_sliding(const HyArc *arc) {
  guint count = arc->slides->len;
  if (count == 0)
    return NULL;
  const HySlide *slides = (const HySlide *)arc->slides->data;
  const char *from = HY_ROUNDED(hy_arc_t(arc, slides[0].first_row), 5);
  const char *to = HY_ROUNDED(hy_arc_t(arc, slides[count - 1].last_row), 5);
  if (count == 1)
    return g_strdup_printf(_("Slides along a switching surface from t = %s to %s."), from, to);
  return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Slides in %u stretch between t = %s and %s.",
                                     "Slides in %u stretches between t = %s and %s.", count),
                         count, from, to);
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

static char *describe_cycle(HySummaryBar *self, const HySolution *solution) {
  const HyFoundOrbit *found = hy_cycle_finder_get_result(hy_cycle_finder_of(self->document));
  if (!found || found->solution->model != solution->model)
    return NULL;
  g_autofree char *cycle = hy_orbit_describe(found->orbit);
  return g_strdup_printf(found->orbit->is_stable ? _("Settles to %s") : _("Stays on %s"), cycle);
}

static char *describe_extent(const HyArc *arc, const HyStatement *statement) {
  const char *t = HY_ROUNDED(hy_arc_summarize(arc).tf, 5);
  /* Translators: the first is "No jumps" or "20 jumps". */
  return g_strdup_printf(arc->cause == HY_CAUSE_J_REACHED_END_OF_JSPAN
                             ? _("%s, where the j span ends, at t = %s")
                             : _("%s up to t = %s"),
                         statement->jumps, t);
}

static char *describe_failed_claim(HySummaryBar *self) {
  guint count;
  const HyDiagnostic *claim = find_failed_claim(self, &count);
  if (!claim)
    return NULL;
  g_autofree char *words = hy_place_describe_problem(self->document, claim);
  g_autofree char *verdict =
      g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u assertion fails", "%u assertions fail", count), count);
  return g_strdup_printf("%s. %s", verdict, words);
}

/* Takes `text`, which may be NULL. */
static void add_news(GPtrArray *news, char *text) {
  if (text)
    g_ptr_array_add(news, text);
}

/* All that can be said, the weightiest first: that is the sentence, and the rest is for the details. */
static void say_solution(HySummaryBar *self, const HySolution *solution) {
  const HyArc *arc = solution->arc;
  g_autoptr(HyStatement) statement = hy_arc_describe(arc);
  const HyVerification *verification = find_verification(self);
  gboolean differs = verification && verification->verdict == HY_VERDICT_DIFFERS;
  gboolean is_zeno = !g_str_equal(statement->headline, statement->jumps);
  gboolean ending_is_news = hy_arc_is_cut_short(arc) || (statement->outcome != HY_OUTCOME_NORMAL && !is_zeno);
  g_autoptr(GPtrArray) news = g_ptr_array_new_with_free_func(g_free);
  add_news(news, describe_failed_claim(self));
  HyOutcome outcome = news->len > 0 ? HY_OUTCOME_FAILURE
                      : differs     ? MAX(statement->outcome, HY_OUTCOME_NOTICE)
                                    : statement->outcome;
  add_news(news, ending_is_news ? g_strdup(statement->ending) : NULL);
  add_news(news, differs ? hy_verification_describe(verification) : NULL);
  add_news(news, is_zeno ? g_strdup(statement->headline) : NULL);
  add_news(news, statement->outcome == HY_OUTCOME_NORMAL ? describe_cycle(self, solution) : NULL);
  add_news(news, describe_sliding(arc));
  add_news(news, news->len == 0 ? describe_extent(arc, statement) : g_strdup(statement->jumps));
  add_news(news, ending_is_news ? NULL : g_strdup(statement->ending));
  add_news(news, g_strdup(statement->advice));

  g_autoptr(GString) rest = g_string_new(NULL);
  for (guint i = g_utf8_strlen(news->pdata[0], -1) <= LONGEST_IN_BOLD; i < news->len; i++)
    g_string_append_printf(rest, g_str_has_suffix(news->pdata[i], ".") ? "%s " : "%s. ",
                           (char *)news->pdata[i]);
  say(self, outcome, news->pdata[0], g_strchomp(rest->str));
}

static gboolean is_withheld(HySummaryBar *self) {
  return hy_withheld_is_any(hy_lesson_state_get_withheld(hy_lesson_state_of(self->document)));
}

static void show_tick(HySummaryBar *self) {
  const HyVerification *verification = find_verification(self);
  gboolean agrees = verification && verification->verdict == HY_VERDICT_AGREES &&
                    !hy_document_get_problem(self->document) && !hy_document_get_inputs_error(self->document);
  hy_part_set_visible(self->verified, agrees && !hy_document_get_presenting(self->document));
}

static void show_statement(HySummaryBar *self) {
  const HyDiagnostic *problem = hy_document_get_problem(self->document);
  const char *inputs_error = hy_document_get_inputs_error(self->document);
  const HySolution *solution = hy_document_get_solution(self->document);
  if (problem)
    say_problem(self, problem);
  else if (inputs_error)
    say_mistake(self, HY_OUTCOME_FAILURE, _("The model cannot be solved with these values"), inputs_error);
  else if (solution && is_withheld(self))
    say(self, HY_OUTCOME_NOTICE,
        hy_document_get_presenting(self->document) ? "" : _("The outcome is withheld"), "");
  else if (solution)
    say_solution(self, solution);
  else
    say(self, HY_OUTCOME_NORMAL, "", "");
  show_tick(self);
  hy_part_set_visible(self->show_problem, find_mistake(self) != NULL);
  hy_part_set_visible(self->details_button, (problem || solution || hy_document_get_busy(self->document)) &&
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

static void reveal_progress(gpointer data) {
  HySummaryBar *self = data;
  self->progress_delay = 0;
  show_progress(self);
  gtk_stack_set_visible_child_name(self->pages, "progress");
}

static void await_progress(HySummaryBar *self) {
  g_clear_handle_id(&self->progress_delay, g_source_remove);
  gtk_stack_set_visible_child_name(self->pages, "statement");
  if (hy_document_get_busy(self->document))
    self->progress_delay = g_timeout_add_once(PROGRESS_DELAY_MS, reveal_progress, self);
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

static gboolean on_query_tooltip(HySummaryBar *self, int x, int y, gboolean by_keyboard,
                                 GtkTooltip *tooltip) {
  gtk_tooltip_set_text(tooltip, self->rest);
  return *self->rest != '\0';
}

void hy_summary_bar_show_details(HySummaryBar *self, gboolean shown) {
  if (shown && !self->details) {
    self->details = hy_summary_details_new(self->document);
    gtk_box_append(GTK_BOX(self), self->details);
  }
  if (self->details)
    hy_part_set_visible(self->details, shown && !is_withheld(self));
  self->wants_details = shown;
  update_explanation(self);
}

static void on_withheld_changed(HySummaryBar *self) {
  hy_summary_bar_show_details(self, self->wants_details);
  show_statement(self);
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
      {"view-changed::withhold", G_CALLBACK(on_withheld_changed)},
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
  g_clear_pointer(&self->rest, g_free);
  g_clear_object(&self->document);
  G_OBJECT_CLASS(hy_summary_bar_parent_class)->dispose(object);
}

static void hy_summary_bar_class_init(HySummaryBarClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = hy_summary_bar_dispose;
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("window/summary-bar.ui"));
  gtk_widget_class_bind_template_child(widget_class, HySummaryBar, pages);
  gtk_widget_class_bind_template_child(widget_class, HySummaryBar, icon);
  gtk_widget_class_bind_template_child(widget_class, HySummaryBar, sentence);
  gtk_widget_class_bind_template_child(widget_class, HySummaryBar, explanation);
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
