#include "hyeq/hy-matlab.h"

#include "hyeq/hy-entry.h"
#include "hyeq/hy-files.h"

#define MAX_RUNS 40

static gpointer copy_missing_value(gconstpointer data, gpointer unused) {
  const HyMissingValue *value = data;
  return hy_missing_value_new(value->name, hy_diagnostic_copy(value->reason), value->supplied);
}

static gboolean holds_source(const HyModel *model, const HySource *source) {
  for (guint i = 0; i < model->matlab_trees->len; i++)
    if (((const HyTree *)model->matlab_trees->pdata[i])->source == source)
      return TRUE;
  return FALSE;
}

/* "run.m" says little, so such a file is known by its folder. */
static char *make_title(const char *entry) {
  g_autofree char *path = g_canonicalize_filename(entry, NULL);
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *file = g_filename_display_basename(path);
  if (g_regex_match_simple("^(run|main|initiali[sz](e|ation))\\.m$", file, G_REGEX_CASELESS, 0))
    return g_filename_display_basename(folder);
  return hy_sl_is_diagram(file) ? hy_diagram_name(file)
                                : g_strndup(file, strlen(file) - MIN(strlen(file), 2));
}

static HyModel *take_model(HySession *session, const char *matlab_path, const HyTree *entry) {
  HyModel *model = g_steal_pointer(&session->model);
  const GPtrArray *trees = hy_search_trees(session->search);
  model->matlab_path = g_strdup(matlab_path);
  model->title = make_title(
      hy_source_name(session->opened != NULL ? hy_sl_diagram_place(session->opened).source : entry->source));
  if (session->opened != NULL && entry->statements.count > 0) {
    g_autofree char *script = g_filename_display_basename(hy_source_name(entry->source));
    model->description = g_strdup_printf(_("A Simulink diagram, with the variables that %s sets."), script);
  }
  model->call = hy_session_chosen_call(session);
  model->has_typed_x0 = session->has_typed_x0;
  for (guint i = 0; i < trees->len; i++)
    g_ptr_array_add(model->matlab_trees, hy_tree_ref(trees->pdata[i]));
  for (guint i = 0; i < session->calls->len; i++) {
    HySpan call = g_array_index(session->calls, HySpan, i);
    if (!holds_source(model, call.source))
      call = hy_source_line_at(entry->source, 0);
    g_array_append_val(model->solver_calls, call);
  }
  for (guint i = 0; i < session->skipped->len; i++)
    g_ptr_array_add(model->skipped, hy_diagnostic_copy(session->skipped->pdata[i]));
  if (session->fixed_draw.source != NULL)
    g_ptr_array_add(
        model->warnings,
        hy_diagnostic_new(HY_DIAGNOSTIC_WARNING, session->fixed_draw,
                          _("these random numbers are the same for every seed, since they decide a "
                            "size or pass a limit; draw fewer, or draw them in g")));
  hy_read_plots(session, model);
  hy_names_apply(session, model);
  hy_noise_note(session, model);
  g_ptr_array_extend(model->missing, session->supplied, copy_missing_value, NULL);
  return model;
}

static void explain_no_call(HySession *session, const HyTree *entry) {
  guint n_calls = session->calls->len;
  if (n_calls > 0) {
    session->report->is_bad_option = TRUE;
    hy_fail(&session->problem, (HySpan){0},
            ngettext("there is no solver call %u: the script makes only %u call",
                     "there is no solver call %u: the script makes only %u calls", n_calls),
            hy_session_chosen_call(session), n_calls);
    return;
  }
  hy_fail_on_file(
      &session->problem, hy_source_name(entry->source),
      _("no call of HyEQsolver, hybridsolver, sim or a system's solve method is reached here. Open the "
        "script that runs the model, or the Simulink diagram."));
  for (guint i = 0; i < MIN(session->skipped->len, 3); i++) {
    const HyDiagnostic *skipped = session->skipped->pdata[i];
    hy_diagnostic_add_note(session->problem, skipped->span, _("this was skipped: %s"), skipped->message);
  }
}

static gboolean is_same_place(HySpan a, HySpan b) {
  return a.source == b.source && a.start == b.start;
}

/* A variable or a function that is missing may be one that the script meant to bring in. */
static void note_likely_causes(HySession *session) {
  const HyDiagnostic *lost = session->lost != NULL ? session->lost->diagnostic : NULL;
  if (lost != NULL && (session->report->missing->len > 0 || session->failed_load.source != NULL) &&
      !is_same_place(session->problem->span, lost->span))
    hy_diagnostic_add_note(session->problem, lost->span, _("this was skipped: %s"), lost->message);
  const HyDiagnostic *dropped = session->dropped_folders;
  if (dropped != NULL)
    hy_diagnostic_add_note(session->problem, dropped->span, "%s", dropped->message);
}

/* Returns whether the set-up must be run again. If not, the session has a model or a problem. */
static gboolean run_once(HySession *session, const HyTree *entry) {
  gboolean ok = hy_run_entry(session, entry);
  g_autoptr(HyReason) failure = ok ? NULL : hy_eval_take_reason(session->ev);
  if (g_cancellable_is_cancelled(session->options->cancellable)) {
    g_clear_pointer(&session->model, hy_model_unref);
    hy_fail(&session->problem, (HySpan){0}, _("cancelled"));
    return FALSE;
  }
  if (session->model != NULL)
    return FALSE;
  if (session->must_rerun)
    return TRUE;
  /* Most variables that g resizes are logs. Only a model that fails may have needed one. */
  if (session->problem != NULL && !session->pins->keeps_sizes &&
      g_hash_table_size(session->pins->resized) > 0) {
    session->pins->keeps_sizes = TRUE;
    return TRUE;
  }
  /* A long computation on parameters is cheap on plain numbers. */
  if (failure != NULL && failure->kind == HY_FAILURE_LIMIT && session->problem == NULL &&
      hy_graph_size(session->graph) > HY_MAX_SET_UP_NODES / 8 && hy_candidates_pin_newest(session))
    return TRUE;
  if (failure != NULL && session->problem == NULL)
    hy_session_lacks(session, failure);
  if (session->problem == NULL)
    explain_no_call(session, entry);
  else
    note_likely_causes(session);
  return FALSE;
}

HyModel *hy_matlab_open(const char *matlab_path, const char *model_path, const HyOpenOptions *options,
                        HyOpenReport *report, HyDiagnostic **problem) {
  g_autoptr(HySearch) search = hy_search_new(options, report);
  g_autofree char *entry_path = hy_find_entry(matlab_path, search, problem);
  if (entry_path == NULL)
    return NULL;
  HySlDiagram *diagram = NULL;
  if (hy_sl_is_diagram(entry_path) && (diagram = hy_search_read_diagram(search, entry_path, problem)) == NULL)
    return NULL;
  const HyTree *entry = diagram != NULL ? hy_read_set_up(entry_path, diagram, search, problem)
                                        : hy_search_read(search, entry_path, problem);
  if (entry == NULL)
    return NULL;
  g_autofree char *folder = hy_entry_folder(entry_path);
  g_autoptr(GHashTable) sites = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) resized = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  HyPins pins = {sites, .resized = resized};
  /* All the runs together get a few times what one does. */
  guint64 steps_used = 0;
  for (guint run = 1;; run++) {
    g_auto(HySession) session = {model_path, options, report, search, &pins, diagram};
    hy_search_restart(search, folder);
    g_ptr_array_set_size(report->missing, 0);
    hy_session_start(&session);
    if (run_once(&session, entry)) {
      steps_used += hy_eval_steps_taken(session.ev);
      pins.is_all = run >= MAX_RUNS || steps_used > HY_MAX_SET_UP_STEPS;
      continue;
    }
    g_ptr_array_extend(report->missing, session.supplied, copy_missing_value, NULL);
    if (session.model != NULL)
      return take_model(&session, matlab_path, entry);
    hy_fail_with(problem, g_steal_pointer(&session.problem));
    return NULL;
  }
}
