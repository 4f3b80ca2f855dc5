#include "app/window/hy-summary-details.h"

#include <glib/gi18n-lib.h>

#include "app/widgets/hy-widgets.h"
#include "arc/hy-arc-summary.h"
#include "base/hy-number.h"

#define DIGITS 5
/* Of a long list, so many from its start and from its end. */
#define HEAD 8
#define TAIL 2
/* Unbounded, wrapped text would make the window's least height that of a column of single letters. */
#define MAX_LINES 3

typedef void (*Writer)(GString *text, const HyArc *arc, const HySummary *summary);

static void write_list(GString *text, const HyArc *arc, gsize count,
                       void (*write_item)(GString *text, const HyArc *arc, gsize index)) {
  for (gsize i = 0; i < count; i++) {
    g_string_append(text, i > 0 ? ",  " : "");
    if (i == HEAD && count > HEAD + TAIL) {
      g_string_append(text, "…,  ");
      i = count - TAIL;
    }
    write_item(text, arc, i);
  }
  if (count == 0)
    g_string_append(text, "—");
}

static void write_component(GString *text, const HyArc *arc, gsize index) {
  g_string_append_printf(text, "%s = %s", arc->column_names[index],
                         HY_ROUNDED(hy_arc_columns(arc, arc->n_rows - 1)[index], DIGITS));
}

static void write_jump_time(GString *text, const HyArc *arc, gsize index) {
  g_string_append(text, HY_ROUNDED(hy_arc_t(arc, arc->jump_rows[index]), DIGITS));
}

static void write_flow_length(GString *text, const HyArc *arc, gsize index) {
  g_string_append(text, HY_ROUNDED(hy_arc_flow_length(arc, index), DIGITS - 1));
}

static void write_final_state(GString *text, const HyArc *arc, const HySummary *summary) {
  if (arc->n_rows > 0)
    g_string_append_printf(text, "t = %s,  j = %s:  ", HY_ROUNDED(summary->tf, DIGITS),
                           HY_ROUNDED(summary->jf, 15));
  write_list(text, arc, arc->n_rows > 0 ? arc->n_states : 0, write_component);
}

static void write_measures(GString *text, const HyArc *arc, const HySummary *summary) {
  for (guint i = 0; arc->measures && i < arc->measures->len; i++) {
    HyMeasured measure = g_array_index(arc->measures, HyMeasured, i);
    g_string_append_printf(text, "%s%s = %s", i > 0 ? ",  " : "", measure.name,
                           isnan(measure.value) ? "–" : HY_ROUNDED(measure.value, DIGITS));
  }
}

static void write_jump_times(GString *text, const HyArc *arc, const HySummary *summary) {
  write_list(text, arc, arc->n_jumps, write_jump_time);
}

static void write_flow_lengths(GString *text, const HyArc *arc, const HySummary *summary) {
  write_list(text, arc, summary->flow_count, write_flow_length);
}

static void write_slide(GString *text, const HyArc *arc, gsize index) {
  HySlide slide = g_array_index(arc->slides, HySlide, index);
  g_string_append_printf(text, "[%s, %s]", HY_ROUNDED(hy_arc_t(arc, slide.first_row), DIGITS),
                         HY_ROUNDED(hy_arc_t(arc, slide.last_row), DIGITS));
}

static void write_flows(GString *text, const HyArc *arc, const HySummary *summary) {
  g_string_append_printf(
      text, _("shortest %s, longest %s, in all %s"), HY_ROUNDED(summary->shortest_flow_length, DIGITS - 1),
      HY_ROUNDED(summary->longest_flow_length, DIGITS - 1), HY_ROUNDED(summary->total_flow_length, DIGITS));
  if (arc->slides->len > 0) {
    g_string_append(text, _("; sliding for t in "));
    write_list(text, arc, arc->slides->len, write_slide);
  }
}

static void write_steps(GString *text, const HyArc *arc, const HySummary *summary) {
  const HyStats *stats = &arc->stats;
  g_string_append_printf(text, _("%s taken, %s rejected"), HY_ROUNDED(stats->steps, 15),
                         HY_ROUNDED(stats->rejected_steps, 15));
  if (stats->method)
    g_string_append_printf(text, " (%s)", stats->method);
  g_string_append_printf(text, ",  %s ms", HY_ROUNDED(stats->seconds * 1000, stats->seconds < 0.1 ? 2 : 6));
}

static void write_evaluations(GString *text, const HyArc *arc, const HySummary *summary) {
  g_string_append_printf(text, _("%s of f, %s of its Jacobian"), HY_ROUNDED(arc->stats.f_evaluations, 15),
                         HY_ROUNDED(arc->stats.jacobian_evaluations, 15));
}

static const struct {
  const char *title;
  Writer write;
} lines[] = {
    {N_("Final state"), write_final_state},
    {N_("Measures"), write_measures},
    {N_("Jump times"), write_jump_times},
    {N_("Flow lengths"), write_flow_lengths},
    {N_("Flows"), write_flows},
    {N_("Steps"), write_steps},
    {N_("Evaluations"), write_evaluations},
};

struct _HySummaryDetails {
  GtkBox parent_instance;
  HyDocument *document;
  GtkLabel *values[G_N_ELEMENTS(lines)];
};

G_DEFINE_FINAL_TYPE(HySummaryDetails, hy_summary_details, GTK_TYPE_BOX)

static void refresh(HySummaryDetails *self) {
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  const HySolution *solution = hy_document_get_solution(self->document);
  HySummary summary = solution ? hy_arc_summarize(solution->arc) : (HySummary){0};
  for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (solution)
      lines[i].write(text, solution->arc, &summary);
    hy_label_update(self->values[i], text->str);
    gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->values[i])), text->len > 0);
  }
}

GtkWidget *hy_summary_details_new(HyDocument *document) {
  HySummaryDetails *self =
      g_object_new(HY_TYPE_SUMMARY_DETAILS, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2, NULL);
  self->document = g_object_ref(document);
  g_signal_connect_object(document, "solution-changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect(self, "map", G_CALLBACK(refresh), NULL);
  return GTK_WIDGET(self);
}

static void hy_summary_details_finalize(GObject *object) {
  g_object_unref(HY_SUMMARY_DETAILS(object)->document);
  G_OBJECT_CLASS(hy_summary_details_parent_class)->finalize(object);
}

static void hy_summary_details_class_init(HySummaryDetailsClass *class) {
  G_OBJECT_CLASS(class)->finalize = hy_summary_details_finalize;
}

/* Not a grid, whose wrapped labels GTK 4.22 measures wrongly. */
static void hy_summary_details_init(HySummaryDetails *self) {
  gtk_widget_add_css_class(GTK_WIDGET(self), "hy-details");
  g_autoptr(GtkSizeGroup) titles = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
  for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
    GtkWidget *title =
        g_object_new(GTK_TYPE_LABEL, "label", _(lines[i].title), "xalign", 0.0, "yalign", 0.0, NULL);
    gtk_widget_add_css_class(title, "dim-label");
    self->values[i] = hy_paragraph_new(NULL, "numeric");
    gtk_label_set_lines(self->values[i], MAX_LINES);
    gtk_label_set_ellipsize(self->values[i], PANGO_ELLIPSIZE_END);
    gtk_label_set_selectable(self->values[i], TRUE);
    gtk_size_group_add_widget(titles, title);
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    gtk_box_append(GTK_BOX(row), title);
    gtk_box_append(GTK_BOX(row), GTK_WIDGET(self->values[i]));
    gtk_box_append(GTK_BOX(self), row);
  }
}
