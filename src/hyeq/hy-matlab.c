#include "hyeq/hy-matlab.h"

#include "hyeq/hy-entry.h"
#include "hyeq/hy-files.h"

#define MAX_RUNS 40
/* Each diagram beside f.m takes a run of the set-up. */
#define MAX_COMPARED 8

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

/* A variable or a function that is missing may be one that the script meant to bring in. */
static void note_likely_causes(HySession *session) {
  const HyDiagnostic *lost = session->lost != NULL ? session->lost->diagnostic : NULL;
  if (lost != NULL && (session->report->missing->len > 0 || session->failed_load.source != NULL) &&
      !hy_is_same_place(session->problem->span, lost->span))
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

typedef struct {
  const char *matlab_path, *model_path;
  const HyOpenOptions *options;
  HySearch *search;
  const HyTree *entry;
  const char *folder;
  gboolean is_of_layout;
} Opening;

/* `diagram` may be NULL. */
static HyModel *run_set_up(Opening *opening, HySlDiagram *diagram, HyOpenReport *report,
                           HyDiagnostic **problem) {
  g_autoptr(GHashTable) sites = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) resized = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  HyPins pins = {sites, .resized = resized};
  /* All the runs together get a few times what one does. */
  guint64 steps_used = 0;
  for (guint run = 1;; run++) {
    g_auto(HySession) session = {
        opening->model_path, opening->options, report, opening->search, &pins, diagram};
    hy_search_restart(opening->search, opening->folder);
    g_ptr_array_set_size(report->missing, 0);
    hy_session_start(&session);
    if (run_once(&session, opening->entry)) {
      steps_used += hy_eval_steps_taken(session.ev);
      pins.is_all = run >= MAX_RUNS || steps_used > HY_MAX_SET_UP_STEPS;
      continue;
    }
    opening->is_of_layout = session.is_of_layout;
    g_ptr_array_extend(report->missing, session.supplied, copy_missing_value, NULL);
    if (session.model != NULL)
      return take_model(&session, opening->matlab_path, opening->entry);
    hy_fail_with(problem, g_steal_pointer(&session.problem));
    return NULL;
  }
}

static void append_option(GArray *nodes, const HySystem *system, HyOption option, HyNode fallback) {
  const GArray *given = system->option_nodes[option];
  g_array_append_vals(nodes, given != NULL ? (gconstpointer)given->data : &fallback,
                      given != NULL ? given->len : 1);
}

/* The initial state, the data, the spans and the rule, with the parameters' defaults, as nodes of `graph`.
 * There equal expressions are one node. The caller unrefs the array. */
static GArray *list_data(const HySystem *system, HyGraph *graph) {
  g_auto(HyNodeMap) copies = {0};
  const GArray *defaults = system->parameters.nodes;
  for (guint slot = 0; slot < defaults->len; slot++)
    hy_node_map_set(
        &copies, hy_graph_parameter(system->graph, slot),
        hy_graph_import(graph, system->graph, g_array_index(defaults, HyNode, slot), &copies, NULL, NULL));
  GArray *nodes = g_array_copy(system->states.nodes);
  for (HyBlockKind kind = HY_BLOCK_FLOW; kind <= HY_BLOCK_JUMP; kind++) {
    const HyBlock *block = system->blocks[kind]->len > 0 ? system->blocks[kind]->pdata[0] : NULL;
    g_array_append_vals(nodes, &(HyNode){block != NULL ? block->condition : HY_NODE_ZERO}, 1);
    if (block != NULL)
      g_array_append_vals(nodes, block->values, system->states.nodes->len);
  }
  append_option(nodes, system, HY_OPTION_TSPAN, HY_NODE_ZERO);
  append_option(nodes, system, HY_OPTION_JSPAN, HY_NODE_ZERO);
  append_option(nodes, system, HY_OPTION_PRIORITY, HY_NODE_ONE);
  for (HyNode *node = (HyNode *)nodes->data; node < (HyNode *)nodes->data + nodes->len; node++)
    *node = hy_graph_import(graph, system->graph, *node, &copies, NULL, NULL);
  return nodes;
}

static gboolean have_same_data(const HyModel *a, const HyModel *b) {
  g_autoptr(HyGraph) graph = hy_graph_new();
  g_autoptr(GArray) first = list_data(a->system, graph), second = list_data(b->system, graph);
  return first->len == second->len && memcmp(first->data, second->data, first->len * sizeof(HyNode)) == 0;
}

/* f.m, g.m, C.m and D.m only stand in for the diagram that MATLAB would run. So a diagram that differs is
 * solved in their place, if it is the only one. Takes `model`. */
static HyModel *defer_to_diagram(Opening *opening, HyModel *model, HyOpenReport *report) {
  g_autofree char *folder = g_path_get_dirname(hy_source_name(opening->entry->source));
  g_autoptr(GPtrArray) paths = hy_list_diagrams(folder);
  for (guint i = 0; i < paths->len; i++) {
    g_autoptr(HyDiagnostic) problem = NULL;
    HySlDiagram *diagram =
        i < MAX_COMPARED ? hy_search_read_diagram(opening->search, paths->pdata[i], &problem) : NULL;
    if (diagram != NULL && !hy_sl_diagram_uses_hyeq(diagram))
      continue;
    g_auto(HyOpenReport) own = {g_ptr_array_ref(report->files),
                                g_ptr_array_new_with_free_func((GDestroyNotify)hy_missing_value_free)};
    g_autoptr(HyModel) wired = diagram != NULL ? run_set_up(opening, diagram, &own, &problem) : NULL;
    if (wired != NULL && have_same_data(model, wired))
      continue;
    gboolean is_taken = wired != NULL && paths->len == 1;
    if (is_taken) {
      hy_model_unref(model);
      model = g_steal_pointer(&wired);
      g_ptr_array_unref(report->missing);
      report->missing = g_steal_pointer(&own.missing);
    }
    g_autofree char *name = g_filename_display_basename(paths->pdata[i]);
    HyDiagnostic *warning =
        hy_diagnostic_new(HY_DIAGNOSTIC_WARNING, hy_source_line_at(opening->entry->source, 0),
                          is_taken ? _("the diagram %s is solved, since it differs from f.m, g.m, C.m and "
                                       "D.m with this set-up; to solve those, move it to another folder")
                                   : _("f.m, g.m, C.m and D.m are solved, but the diagram %s may be another "
                                       "model; open it to have its wiring"),
                          name);
    if (problem != NULL)
      hy_diagnostic_add_note(warning, problem->span, "%s", problem->message);
    g_ptr_array_add(model->warnings, warning);
  }
  return model;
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
  Opening opening = {matlab_path, model_path, options, search, entry, folder};
  HyModel *model = run_set_up(&opening, diagram, report, problem);
  return model != NULL && opening.is_of_layout ? defer_to_diagram(&opening, model, report) : model;
}
