#include "cli/hy-report.h"

#include <glib/gi18n-lib.h>

#include "arc/hy-arc-summary.h"
#include "base/hy-number.h"
#include "cli/hy-typesetting.h"

#define DIGITS 6
#define MAX_COLUMNS_SHOWN 12
#define MAX_LIST_SHOWN 6

static void append_statement(GString *text, const HyArc *arc) {
  g_autoptr(HyStatement) statement = hy_arc_describe(arc);
  g_string_append_printf(text, "%s. %s\n", statement->jumps, statement->ending);
  if (!g_str_equal(statement->headline, statement->jumps))
    g_string_append_printf(text, "%s\n", statement->headline);
  /* For these the message is the error, on standard error. */
  if (statement->advice && arc->cause != HY_CAUSE_LIMIT_REACHED && arc->cause != HY_CAUSE_SOLVER_FAILED)
    hy_append_paragraph(text, "  ", statement->advice);
}

static const char *format_value(char buffer[HY_NUMBER_SIZE], const HyArc *arc, guint column, double value) {
  const char *name = hy_arc_value_name(arc, column, value);
  return name ? name : hy_number_round(buffer, value, DIGITS);
}

static void append_ends(GString *text, const HyArc *arc, const HySummary *summary) {
  HyTextTable table = hy_text_table_new(4);
  hy_text_table_add(&table, NULL, _("start"), _("end"), NULL);
  hy_text_table_add(&table, "t", HY_ROUNDED(summary->t0, DIGITS), HY_ROUNDED(summary->tf, DIGITS), NULL);
  hy_text_table_add(&table, "j", HY_ROUNDED(summary->j0, 16), HY_ROUNDED(summary->jf, 16), NULL);
  char first[HY_NUMBER_SIZE], last[HY_NUMBER_SIZE];
  for (guint i = 0; i < MIN(arc->n_columns, MAX_COLUMNS_SHOWN); i++)
    hy_text_table_add(&table, arc->column_names[i], format_value(first, arc, i, summary->x0[i]),
                      format_value(last, arc, i, summary->xf[i]), arc->column_labels[i]);
  hy_text_table_finish(&table, text);
  if (arc->n_columns > MAX_COLUMNS_SHOWN) {
    guint rest = arc->n_columns - MAX_COLUMNS_SHOWN;
    g_string_append_printf(
        text, g_dngettext(GETTEXT_PACKAGE, "  and %u more column\n", "  and %u more columns\n", rest), rest);
  }
}

static double jump_time(const HyArc *arc, gsize jump) {
  return hy_arc_t(arc, arc->jump_rows[jump]);
}

static double switch_time(const HyArc *arc, gsize index) {
  return g_array_index(arc->switches, double, index);
}

static double zeno_time(const HyArc *arc, gsize index) {
  return g_array_index(arc->zeno_points, HyZeno, index).time;
}

/* The first few and the last. */
static void add_list(HyTextTable *table, const char *name, double (*element)(const HyArc *, gsize),
                     const HyArc *arc, gsize count) {
  g_autoptr(GString) list = g_string_new(NULL);
  for (gsize i = 0; i < count; i++) {
    if (count > MAX_LIST_SHOWN && i == MAX_LIST_SHOWN - 2) {
      g_string_append(list, ", …");
      i = count - 1;
    }
    g_string_append_printf(list, "%s%s", i > 0 ? ", " : "", HY_ROUNDED(element(arc, i), DIGITS));
  }
  hy_text_table_add(table, name, list->str);
}

static void append_details(GString *text, const HyArc *arc, const HySummary *summary) {
  HyTextTable table = hy_text_table_new(2);
  for (guint i = 0; arc->measures && i < arc->measures->len; i++) {
    const HyMeasured *measured = &g_array_index(arc->measures, HyMeasured, i);
    hy_text_table_add(&table, measured->name, HY_ROUNDED(measured->value, DIGITS));
  }
  if (arc->n_jumps > 0) {
    add_list(&table, _("Jump times"), jump_time, arc, summary->jump_count);
    add_list(&table, _("Flow lengths"), hy_arc_flow_length, arc, summary->flow_count);
    hy_text_table_add(&table, _("Shortest flow"), HY_ROUNDED(summary->shortest_flow_length, DIGITS));
  }
  if (arc->n_jumps > 1)
    hy_text_table_add(&table, _("Least time between jumps"),
                      HY_ROUNDED(summary->shortest_time_between_jumps, DIGITS));
  if (arc->zeno_points->len > 1)
    add_list(&table, _("Zeno times"), zeno_time, arc, arc->zeno_points->len);
  if (arc->switches->len > 0)
    add_list(&table, _("Switches of f"), switch_time, arc, arc->switches->len);
  if (arc->slides->len > 0)
    hy_text_table_add(&table, _("Sliding stretches"), HY_ROUNDED(arc->slides->len, 16));
  hy_text_table_add(&table, _("Samples"), HY_ROUNDED((double)arc->n_rows, 16));
  if (arc->stats.method && arc->stats.steps > 0) {
    g_autofree char *steps = g_strdup_printf(_("%.0f by %s, and %.0f rejected"), (double)arc->stats.steps,
                                             arc->stats.method, (double)arc->stats.rejected_steps);
    hy_text_table_add(&table, _("Steps"), steps);
  }
  hy_text_table_finish(&table, text);
}

char *hy_report_arc(const char *title, const HyArc *whole, const HyArc *shown,
                    const HyVerification *verification, const HySummaryParts *parts) {
  GString *text = g_string_new(title);
  g_string_append_c(text, '\n');
  if (parts->statement)
    g_string_append(text, parts->statement);
  else
    append_statement(text, whole);
  if (parts->remark)
    hy_append_paragraph(text, "", parts->remark);
  if (verification) {
    g_autofree char *words = hy_verification_describe(verification);
    hy_append_paragraph(text, "", words);
  }
  if (shown->n_rows > 0) {
    HySummary summary = hy_arc_summarize(shown);
    append_ends(text, shown, &summary);
    append_details(text, shown, &summary);
  }
  return g_string_free(text, FALSE);
}
