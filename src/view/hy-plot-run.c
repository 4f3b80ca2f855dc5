#include "view/hy-plot-run.h"

#include <glib/gi18n-lib.h>

#include "base/hy-number.h"
#include "model/hy-anchors.h"
#include "type/hy-label.h"
#include "view/hy-key-text.h"
#include "view/hy-run-key.h"
#include "view/hy-view-kinds.h"

#define MAX_DIFFERENCES 3

void hy_plot_run_clear(HyPlotRun *run) {
  hy_arc_origin_clear(&run->origin);
  g_clear_pointer(&run->derived, hy_derived_unref);
  g_clear_pointer(&run->path, g_free);
  g_clear_pointer(&run->difference, g_free);
}

static void run_free(gpointer run) {
  hy_plot_run_clear(run);
  g_free(run);
}

static HyPlotRun *add_run(GPtrArray *runs, guint number) {
  HyPlotRun *run = g_new(HyPlotRun, 1);
  *run = (HyPlotRun){number};
  g_ptr_array_add(runs, run);
  return run;
}

GPtrArray *hy_plot_runs_load(const HyView *view, const HyArcOrigin *origin, const HySolution *solution,
                             GCancellable *cancellable, GError **error) {
  HyModel *model = solution ? solution->model : NULL;
  g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func(run_free);
  add_run(runs, 1)->origin = hy_arc_origin_copy(origin);
  for (guint i = 1; i < HY_MAX_RUNS && view->kind->traits & HY_VIEW_OF_ARCS; i++) {
    const char *source = view->runs[i].source;
    if (!source)
      continue;
    HyPlotRun *run = add_run(runs, i + 1);
    g_autoptr(GError) cause = NULL;
    run->path = hy_run_key_path(source, model);
    if (!hy_run_key_load(source, model, solution ? solution->settings : NULL, cancellable, &run->origin,
                         &cause)) {
      g_set_error(error, cause->domain, cause->code, _("cannot compare with “%s”: %s"), source,
                  cause->message);
      return NULL;
    }
  }
  g_autoptr(HyRecipe) recipe = hy_recipe_of_view(view);
  for (guint i = 0; i < runs->len; i++) {
    HyPlotRun *run = runs->pdata[i];
    run->derived = hy_derive(&run->origin, recipe);
  }
  hy_plot_runs_compare(runs);
  return g_steal_pointer(&runs);
}

char *hy_plot_run_label(const HyPlotRun *run, const HyView *view) {
  if (view && view->runs[run->number - 1].name)
    return g_strdup(view->runs[run->number - 1].name);
  if (run->path) {
    g_autofree char *name = g_filename_display_basename(run->path);
    return hy_label_escape(name);
  }
  if (run->difference)
    return g_strdup(run->difference);
  return run->number > 1 ? g_strdup_printf(_("Pinned run %u"), run->number - 1) : g_strdup(_("Current run"));
}

/* The differences of one run, as they are found. */
typedef struct {
  HyPlotRun *run;
  GString *text;
  guint count;
} Notes;

static void note(Notes *notes, const char *name, const char *value) {
  if (++notes->count <= MAX_DIFFERENCES)
    g_string_append_printf(notes->text, "%s%s = %s", notes->count > 1 ? ", " : "", name, value);
  else if (notes->count == MAX_DIFFERENCES + 1)
    g_string_append(notes->text, ", …");
}

/* An edit may have moved it. NaN where the run's model has no such element. */
static double value_in(const HyPlotRun *run, HySlotKind kind, const HyModel *own, const HyVariable *variable,
                       guint element) {
  const HyModel *model = run->origin.solution->model;
  const HyVariable *found =
      model == own ? variable
                   : hy_model_find_anchored(model, kind, variable->name, hy_model_anchor(own, variable));
  const HyInputs *inputs = run->origin.solution->inputs;
  if (!found || element >= found->rows * found->columns)
    return NAN;
  return (kind == HY_SLOT_PARAMETER ? inputs->parameters : inputs->x0)[found->first_slot + element];
}

/* The least difference between two of the values that is not zero; infinite if all agree. */
static double least_gap(const double *values, guint count) {
  double gap = INFINITY;
  for (guint a = 0; a < count; a++)
    for (guint b = 0; b < a; b++)
      if (fabs(values[a] - values[b]) > 0)
        gap = MIN(gap, fabs(values[a] - values[b]));
  return gap;
}

static void note_values(Notes *notes, guint count, HySlotKind kind, const HyVariable *variable,
                        const char *name, const double *values) {
  double gap = least_gap(values, count);
  if (isinf(gap))
    return;
  g_autofree char *symbol = hy_label_from_name(name);
  g_autofree char *label = g_strconcat(symbol, kind == HY_SLOT_PARAMETER ? "" : "(0)", NULL);
  for (guint i = 0; i < count; i++) {
    const char *word = hy_variable_value_name(variable, values[i]);
    g_autofree char *text =
        word ? hy_label_escape(word) : g_strdup(HY_ROUNDED(values[i], MAX(4, hy_digits_for(values[i], gap))));
    if (!isnan(values[i]))
      note(&notes[i], label, text);
  }
}

static void compare_values(Notes *notes, guint count, HySlotKind kind) {
  const HyModel *model = notes[0].run->origin.solution->model;
  const HyVariables *own = kind == HY_SLOT_PARAMETER ? &model->system->parameters : &model->system->states;
  g_auto(GStrv) names = hy_variables_slot_names(own);
  g_autofree double *values = g_new(double, count);
  for (guint v = 0; v < own->variables->len; v++) {
    const HyVariable *variable = own->variables->pdata[v];
    for (guint element = 0; element < variable->rows * variable->columns; element++) {
      for (guint i = 0; i < count; i++)
        values[i] = value_in(notes[i].run, kind, model, variable, element);
      note_values(notes, count, kind, variable, names[variable->first_slot + element], values);
    }
  }
}

static void compare_option(Notes *notes, guint count, HyOption option) {
  g_auto(GStrv) values = g_new0(char *, count + 1);
  gboolean differs = FALSE;
  for (guint i = 0; i < count; i++) {
    values[i] = hy_options_format(&notes[i].run->origin.solution->inputs->options, option);
    differs |= !g_str_equal(values[i], values[0]);
  }
  for (guint i = 0; differs && i < count; i++) {
    g_autofree char *start = g_utf8_substring(values[i], 0, MIN(24, g_utf8_strlen(values[i], -1)));
    note(&notes[i], hy_option_name(option), start);
  }
}

void hy_plot_runs_compare(GPtrArray *runs) {
  g_autofree Notes *notes = g_new0(Notes, runs->len);
  guint count = 0;
  for (guint i = 0; i < runs->len; i++) {
    HyPlotRun *run = runs->pdata[i];
    if (run->origin.solution)
      notes[count++] = (Notes){run, g_string_new(NULL)};
  }
  if (count > 1) {
    compare_values(notes, count, HY_SLOT_PARAMETER);
    compare_values(notes, count, HY_SLOT_INITIAL_STATE);
    for (HyOption option = 0; option < HY_N_OPTIONS; option++)
      compare_option(notes, count, option);
  }
  for (guint i = 0; i < count; i++) {
    HyPlotRun *run = notes[i].run;
    const HyModel *model = run->origin.solution->model, *newest = notes[0].run->origin.solution->model;
    if (model != newest && hy_model_fingerprint(model) != hy_model_fingerprint(newest))
      g_string_append_printf(notes[i].text, "%s%s", notes[i].count ? ", " : "", _("before an edit"));
    g_free(run->difference);
    run->difference = g_string_free(notes[i].text, notes[i].text->len == 0);
  }
}
