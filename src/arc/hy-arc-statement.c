/* The words in which both programs say what became of a solution. */
#include <glib/gi18n-lib.h>
#include <math.h>

#include "arc/hy-arc-summary.h"
#include "base/hy-number.h"

/* To four decimals, but never fewer than four digits. */
static const char *format_time(char buffer[HY_NUMBER_SIZE], double t) {
  int whole_digits = isfinite(t) && fabs(t) >= 1 ? (int)log10(fabs(t)) + 1 : 0;
  return hy_number_round(buffer, t, MIN(4 + whole_digits, 12));
}

#define TIME(t) format_time((char[HY_NUMBER_SIZE]){0}, (t))

static char *describe_jumps(gsize count) {
  if (count == 0)
    return g_strdup(_("No jumps"));
  return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%lu jump", "%lu jumps", count), (gulong)count);
}

static char *describe_ending(const HyArc *arc) {
  if (arc->n_rows == 0)
    return g_strdup(_("The arc has no samples."));
  const char *t = TIME(hy_arc_t(arc, arc->n_rows - 1));
  switch (arc->cause) {
  case HY_CAUSE_STATE_IS_INFINITE:
    return g_strdup_printf(_("The state becomes infinite at t = %s."), t);
  case HY_CAUSE_STATE_IS_NAN:
    return g_strdup_printf(_("The state or its flow is not a number at t = %s."), t);
  case HY_CAUSE_T_REACHED_END_OF_TSPAN:
    return g_strdup_printf(_("Reached the end of the t span at t = %s."), t);
  case HY_CAUSE_J_REACHED_END_OF_JSPAN:
    return g_strdup_printf(_("Reached the end of the j span at t = %s."), t);
  case HY_CAUSE_STATE_NOT_IN_C_UNION_D:
    return g_strdup_printf(_("The state can neither flow nor jump at t = %s."), t);
  case HY_CAUSE_CANCELED:
    return g_strdup_printf(_("Cancelled at t = %s."), t);
  case HY_CAUSE_ZENO:
    return g_strdup(_("Stopped at the Zeno point."));
  case HY_CAUSE_LIMIT_REACHED:
    return g_strdup_printf(_("Reached a limit at t = %s."), t);
  case HY_CAUSE_SOLVER_FAILED:
    return g_strdup_printf(_("The solver gave up at t = %s."), t);
  case HY_CAUSE_STOPPED:
    return g_strdup_printf(_("Stopped at t = %s: `%s`."), t, arc->stop_label);
  default:
    return g_strdup_printf(_("The arc ends at t = %s."), t);
  }
}

static char *describe_zeno(const HyArc *arc) {
  const char *t = TIME(arc->zeno.time);
  const guint count = arc->zeno_points->len;
  if (count > 1 && (arc->zeno.passed || arc->zeno.kind == HY_ZENO_ACCUMULATION))
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Zeno: %u point, from t = %s to t = %s",
                                       "Zeno: %u points, from t = %s to t = %s", count),
                           count, TIME(g_array_index(arc->zeno_points, HyZeno, 0).time), t);
  if (arc->zeno.kind == HY_ZENO_ACCUMULATION)
    return g_strdup_printf(_("Zeno: infinitely many jumps accumulate at t = %s"), t);
  if (arc->zeno.passed)
    return g_strdup_printf(_("Zeno: the state jumps without end at t = %s"), t);
  const char *label = arc->n_jumps > 0 ? hy_arc_jump_label(arc, arc->n_jumps - 1) : NULL;
  if (label)
    return g_strdup_printf(_("Stuck at t = %s: after `%s` the state is still in D"), t, label);
  return g_strdup_printf(_("Stuck at t = %s: after each jump the state is still in D"), t);
}

static const char *advise_on_zeno(const HyArc *arc) {
  if (arc->zeno.passed)
    return _("The model's `zeno` block takes the solution on from there.");
  if (arc->zeno.kind == HY_ZENO_INSTANT)
    return _("It jumps again and again, and no time passes. Narrow the jump condition so that it is false "
             "after the jump, make the jump leave D, or give flows priority.");
  if (arc->cause == HY_CAUSE_ZENO)
    return _("The flows shrink so fast that their lengths have a finite sum, and the solution is not defined "
             "beyond it. To go on, add a `zeno` block that says what happens there.");
  return _("This is a forecast from the shrinking flows so far. Longer t and j spans follow the solution "
           "closer to that time.");
}

/* For causes that came with no message. */
static const char *advise_on_cause(HyCause cause) {
  switch (cause) {
  case HY_CAUSE_STATE_IS_INFINITE:
    return _("Look for a division by zero, or for a term that grows faster than the state.");
  case HY_CAUSE_STATE_IS_NAN:
    return _("Look for 0/0, or for the root or logarithm of a negative number.");
  case HY_CAUSE_STATE_NOT_IN_C_UNION_D:
    return _("It is outside D, and no flow from it stays in C. If it should go on, widen one of the sets.");
  default:
    return NULL;
  }
}

/* Error messages start in lower case and have no full stop; one that starts with a file's name keeps it. */
static void append_sentence(GString *text, const char *words) {
  if (!words || !*words)
    return;
  if (text->len > 0)
    g_string_append_c(text, ' ');
  gsize first_word = strcspn(words, " ");
  gboolean is_located = memchr(words, ':', first_word) || strchr(words, '\n');
  if (!is_located && g_ascii_islower(*words) && first_word > 1)
    g_string_append_c(text, g_ascii_toupper(*words++));
  g_string_append(text, words);
  if (!is_located && !strchr(".?!", text->str[text->len - 1]))
    g_string_append_c(text, '.');
}

static HyOutcome judge(const HyArc *arc) {
  switch (arc->cause) {
  case HY_CAUSE_STATE_IS_INFINITE:
  case HY_CAUSE_STATE_IS_NAN:
  case HY_CAUSE_LIMIT_REACHED:
  case HY_CAUSE_SOLVER_FAILED:
    return HY_OUTCOME_FAILURE;
  case HY_CAUSE_STATE_NOT_IN_C_UNION_D:
  case HY_CAUSE_CANCELED:
  case HY_CAUSE_ZENO:
  case HY_CAUSE_STOPPED:
    return HY_OUTCOME_NOTICE;
  default:
    return arc->zeno.kind == HY_ZENO_NONE ? HY_OUTCOME_NORMAL : HY_OUTCOME_NOTICE;
  }
}

HyStatement *hy_arc_describe(const HyArc *arc) {
  HyStatement *statement = g_new0(HyStatement, 1);
  statement->outcome = judge(arc);
  statement->jumps = describe_jumps(arc->n_jumps);
  statement->ending = describe_ending(arc);

  gboolean is_zeno = arc->zeno.kind != HY_ZENO_NONE && statement->outcome != HY_OUTCOME_FAILURE;
  statement->headline = is_zeno ? describe_zeno(arc) : g_strdup(statement->jumps);

  GString *advice = g_string_new(NULL);
  append_sentence(advice, is_zeno ? advise_on_zeno(arc) : NULL);
  append_sentence(advice, arc->message ? arc->message : advise_on_cause(arc->cause));
  statement->advice = g_string_free(advice, advice->len == 0);
  return statement;
}

void hy_statement_free(HyStatement *statement) {
  g_free(statement->jumps);
  g_free(statement->headline);
  g_free(statement->ending);
  g_free(statement->advice);
  g_free(statement);
}
