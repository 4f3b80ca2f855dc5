/* `sim`: a solver call whose system is a Simulink diagram, with the workspace as it stands at the call. */
#include "hyeq/hy-session.h"

struct HySim {
  HySlDiagram *diagram; /* or NULL, and then `failure` says why */
  const HyReason *failure;
  HyValue *const *arguments; /* those after the diagram's name */
  guint n_arguments;
};

char *hy_diagram_name(const char *path) {
  char *name = g_path_get_basename(path);
  if (hy_sl_is_diagram(name))
    *strrchr(name, '.') = '\0';
  return name;
}

static gboolean run_map(HyCall *call) {
  const HySession *session = hy_eval_host_data(call->ev);
  if (session->diagram_system == NULL)
    return hy_eval_unsupported(call->ev, _("“%s” has no value to give here"), call->builtin->name);
  return (call->results[0] = hy_sl_system_evaluate(session->diagram_system, call->builtin->variant)) != NULL;
}

static const HyBuiltin map_commands[HY_N_MAPS] = {
    {"hyarc_diagram_f", run_map, 1, 1, 1, 0, HY_MAP_FLOW},
    {"hyarc_diagram_C", run_map, 1, 1, 1, 0, HY_MAP_FLOW_SET},
    {"hyarc_diagram_g", run_map, 1, 1, 1, 0, HY_MAP_JUMP},
    {"hyarc_diagram_D", run_map, 1, 1, 1, 0, HY_MAP_JUMP_SET},
};

typedef struct {
  HyValue *values; /* a struct, for hy_sl_system_new() */
  const HyScope *workspace;
} Settings;

static gboolean read_setting(HySession *session, const char *name, const HyValue *value, Settings *settings) {
  static const char *const taken[] = {"StartTime", "StopTime", "RelTol", "AbsTol", "MaxStep", "InitialStep"};
  HyEvaluator *ev = session->ev;
  /* These choose the integrator and what is logged. */
  if (g_regex_match_simple(
          "^(Solver.*|Fixed.*|Refine|Save.*|.*SaveName|Return.*|Output.*|Decimation|MaxDataPoints|"
          "LimitDataPoints|SignalLogging.*|ZeroCross.*|SimulationMode|TimeOut|DstWorkspace)$",
          name, G_REGEX_CASELESS, 0))
    return TRUE;
  if ((value = hy_eval_resolve(ev, value)) == NULL)
    return FALSE;
  g_autofree char *text = hy_value_text(value);
  if (g_ascii_strcasecmp(name, "SrcWorkspace") == 0 && g_strcmp0(text, "parent") != 0) {
    settings->workspace = g_strcmp0(text, "current") == 0 ? hy_eval_scope(ev) : session->workspace;
    return TRUE;
  }
  for (gsize i = 0; i < G_N_ELEMENTS(taken); i++)
    if (g_ascii_strcasecmp(name, taken[i]) == 0) {
      hy_value_set_field(ev, settings->values, 0, taken[i], hy_value_ref(value));
      return TRUE;
    }
  return hy_eval_unsupported(ev, _("the setting %s of “sim” is not supported"), name);
}

/* sim(name, tspan, simset(…)), sim(name, struct) and sim(name, 'StopTime', '5', …). */
static gboolean read_settings(HySession *session, const HySim *sim, Settings *settings) {
  HyEvaluator *ev = session->ev;
  for (guint i = 0; i < sim->n_arguments; i++) {
    const HyValue *argument = hy_eval_resolve(ev, sim->arguments[i]);
    if (argument == NULL)
      return FALSE;
    g_autofree char *name = hy_value_text(argument);
    gsize count = hy_value_count(argument);
    gboolean ok = TRUE;
    if (name != NULL && i + 1 < sim->n_arguments) {
      ok = read_setting(session, name, sim->arguments[++i], settings);
    } else if (argument->kind == HY_VALUE_STRUCT && count == 1) {
      for (guint k = 0; ok && k < argument->n_fields; k++)
        ok = read_setting(session, argument->fields[k], argument->items[k], settings);
    } else if (i == 0 && name == NULL && argument->kind == HY_VALUE_MATRIX && count > 0) {
      hy_value_set_field(ev, settings->values, 0, "StopTime",
                         hy_value_new_scalar(ev, argument->elements[count - 1]));
      if (count > 1)
        hy_value_set_field(ev, settings->values, 0, "StartTime",
                           hy_value_new_scalar(ev, argument->elements[0]));
    } else if (count > 0) {
      ok = hy_eval_unsupported(ev, _("argument %u of “sim” is not supported"), i + 2);
    }
    if (!ok)
      return FALSE;
  }
  return TRUE;
}

/* The name, without its package, if the statement only runs a script. The caller frees it. */
static char *script_run_by(const HyAst *statement) {
  g_autofree char *text = hy_span_text(statement->span);
  g_autoptr(GRegex) bare =
      g_regex_new("^(?:run[ ('\"]+)?(?:\\w+\\.)*?(\\w+)(?:\\.m)?['\") ;,]*$", 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  return g_regex_match(bare, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

GStrv hy_scripts_of_callbacks(HySearch *search, const HySlDiagram *diagram) {
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  const GArray *callbacks = hy_sl_diagram_callbacks(diagram);
  for (guint i = 0; i < callbacks->len; i++) {
    const HySlCallback *callback = &g_array_index(callbacks, HySlCallback, i);
    const HyTree *code = callback->occasion != HY_SL_AFTER_RUN
                             ? hy_search_parse(search, "", callback->code, FALSE, NULL)
                             : NULL;
    for (guint k = 0; code != NULL && k < code->statements.count; k++) {
      g_autofree char *name = script_run_by(code->statements.items[k]);
      if (name != NULL)
        g_strv_builder_add(names, name);
    }
  }
  return g_strv_builder_end(names);
}

/* Ends the failure, for which every later `sim` is refused. */
static HyReason *bar_later_calls(HySession *session) {
  HyReason *reason = hy_eval_take_reason(session->ev);
  if (session->diagram_edit == NULL)
    session->diagram_edit = hy_reason_ref(reason);
  return reason;
}

/* A later `sim` would run another diagram than the file's. The variant only gives a handle on a part of a
 * diagram, but what a script does with that cannot be followed. */
static gboolean run_edit(HyCall *call) {
  hy_eval_unsupported(
      call->ev,
      call->builtin->variant
          ? _("“%s” gives a handle that may change a diagram, which is not supported. Let the block "
              "take a variable, and set that.")
          : _("“%s” changes a diagram, which is not supported. Let the block take a variable, and set "
              "that."),
      call->builtin->name);
  g_autoptr(HyReason) reason = bar_later_calls(hy_eval_host_data(call->ev));
  return hy_eval_fail_for(call->ev, reason);
}

/* Whether leaving it out changes no variable that matters: it prints, plots, changes folder, or runs the very
 * script that we have just run. */
static gboolean is_dispensable(const HySession *session, const HyAst *statement) {
  const HyAst *value = statement->kind == HY_AST_ASSIGN       ? statement->assign.value
                       : statement->kind == HY_AST_EXPRESSION ? statement->value
                                                              : NULL;
  const HyAst *root = value != NULL ? hy_ast_root_name(value) : NULL;
  if (root == NULL)
    return FALSE;
  const HyBuiltin *command = g_hash_table_lookup(session->commands, root->text);
  if (g_str_equal(root->text, "cd") || (statement->kind == HY_AST_EXPRESSION && command != NULL &&
                                        (command->flags & HY_IGNORES_ARGUMENTS) && command->run != run_edit))
    return TRUE;
  g_autofree char *script = script_run_by(statement);
  g_autofree char *file = script != NULL ? g_strconcat(script, ".m", NULL) : NULL;
  g_autofree char *entry = g_path_get_basename(hy_source_name(session->entry->source));
  return g_strcmp0(file, entry) == 0;
}

static gboolean check_callbacks(HySession *session, const HySlDiagram *diagram, HySlOccasion occasion) {
  const GArray *callbacks = hy_sl_diagram_callbacks(diagram);
  for (guint i = 0; i < callbacks->len; i++) {
    const HySlCallback *callback = &g_array_index(callbacks, HySlCallback, i);
    const HyTree *code = hy_search_parse(session->search, "", callback->code, FALSE, NULL);
    gboolean is_harmless = code != NULL;
    for (guint k = 0; is_harmless && k < code->statements.count; k++)
      is_harmless = is_dispensable(session, code->statements.items[k]);
    if (callback->occasion == occasion && !is_harmless) {
      hy_eval_set_place(session->ev, hy_sl_diagram_place(diagram));
      return hy_eval_unsupported(
          session->ev,
          _("the callback %s of “%s” may set variables, and no callback is run. Move its "
            "code into the script."),
          callback->name, callback->owner);
    }
  }
  return TRUE;
}

/* Simulink runs a block's code at every step, and not only at jumps. */
static gboolean check_no_hidden_state(HySession *session, const HySlSystem *system) {
  const HyVariables *states = &session->model->system->states;
  if (hy_variables_slot_count(states) == hy_value_count(system->x0))
    return TRUE;
  const HyVariable *hidden = states->variables->pdata[states->variables->len - 1];
  hy_eval_unsupported(
      session->ev,
      _("a block keeps “%s” from call to call, so the solution would depend on Simulink's steps. "
        "Make it a component of the state."),
      hidden->name);
  g_clear_pointer(&session->model, hy_model_unref);
  return FALSE;
}

gboolean hy_assemble_diagram(HySession *session, const HySim *sim) {
  HyEvaluator *ev = session->ev;
  const HyReason *failure = sim->failure != NULL ? sim->failure : session->diagram_edit;
  if (failure != NULL)
    return hy_eval_fail_for(ev, failure);
  g_autoptr(HyValue) values = hy_value_new_struct(ev);
  Settings settings = {values, session->workspace};
  if (!read_settings(session, sim, &settings) || !check_callbacks(session, sim->diagram, HY_SL_BEFORE_RUN))
    return FALSE;
  g_autoptr(HySlSystem) system = hy_sl_system_new(ev, sim->diagram, settings.workspace, values);
  if (system == NULL)
    return FALSE;
  HySolverCall call = {.x0 = system->x0,
                       .tspan = system->tspan,
                       .jspan = system->jspan,
                       .rule = system->rule,
                       .options = system->options,
                       .diagram = system};
  g_autoptr(GPtrArray) handles = g_ptr_array_new_with_free_func((GDestroyNotify)hy_value_unref);
  for (HyMap map = 0; map < HY_N_MAPS; map++) {
    g_ptr_array_add(handles, hy_eval_named_handle(ev, map_commands[map].name, NULL));
    call.maps[map] = handles->pdata[map];
    HyTree *code = NULL;
    call.definitions[map] = hy_sl_system_definition(system, map, &code);
    if (code != NULL)
      hy_search_add_tree(session->search, code);
  }
  session->diagram_system = system;
  gboolean ok = hy_assemble_model(session, &call);
  session->diagram_system = NULL;
  memcpy(session->logs, system->logs, sizeof session->logs);
  /* The blocks' own names tell their states apart, where their code may well use the same words. */
  if (system->parts->len > 0)
    g_array_set_size(session->state_names, 0);
  return ok && check_no_hidden_state(session, system);
}

static char *locate_file(HySession *session, const char *name, const char *extension) {
  g_autofree char *file = g_strconcat(name, hy_sl_is_diagram(name) ? "" : extension, NULL);
  if (strpbrk(file, "/\\") == NULL)
    return hy_sl_is_diagram(name) ? hy_search_locate(session->search, hy_eval_file(session->ev), file, FALSE)
                                  : hy_locate_by_name(session, name, extension);
  g_autofree char *path = hy_search_resolve(session->search, file);
  return g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path) : NULL;
}

/* The nearer of NAME.slx and NAME.mdl, or in one folder the first. */
static HySlDiagram *find_diagram(HySession *session, const char *name) {
  g_autofree char *slx = locate_file(session, name, ".slx"), *mdl = locate_file(session, name, ".mdl");
  g_autofree char *own_slx = g_strconcat(name, ".slx", NULL), *own_mdl = g_strconcat(name, ".mdl", NULL);
  g_autofree char *near_slx = hy_search_resolve(session->search, own_slx);
  g_autofree char *near_mdl = hy_search_resolve(session->search, own_mdl);
  gboolean takes_mdl = slx == NULL || (g_strcmp0(mdl, near_mdl) == 0 && !g_str_equal(slx, near_slx));
  const char *path = takes_mdl ? mdl : slx;
  if (path == NULL) {
    hy_eval_unsupported(session->ev, _("the Simulink diagram “%s” was not found, as a .slx or a .mdl file"),
                        name);
    return NULL;
  }
  HyDiagnostic *problem = NULL;
  HySlDiagram *diagram = hy_search_read_diagram(session->search, path, &problem);
  if (diagram == NULL)
    hy_session_fail_with(session, problem);
  return diagram;
}

gboolean hy_simulate(HySession *session, HySlDiagram *diagram) {
  hy_eval_set_place(session->ev, hy_sl_diagram_place(diagram));
  return hy_run_solver_call(session, &(HySolverCall){.sim = &(HySim){diagram}});
}

static gboolean is_opened(const HySession *session, const char *name) {
  g_autofree char *opened = hy_diagram_name(hy_source_name(hy_sl_diagram_place(session->opened).source));
  g_autofree char *wanted = hy_diagram_name(name);
  return g_str_equal(opened, wanted);
}

/* To Workspace blocks replace variables such as t, j and x. Without the diagram that may be any. */
static void forget_logged(HySession *session, const HySlDiagram *diagram, const HyValue *unknown) {
  if (diagram == NULL) {
    hy_forget_variables(session, unknown->reason, NULL);
    return;
  }
  const GPtrArray *names = hy_sl_diagram_logged(diagram);
  hy_eval_charge(session->ev, names->len);
  for (guint i = 0; i < names->len; i++)
    if (hy_is_name(names->pdata[i]))
      hy_eval_assign_here(session->ev, names->pdata[i],
                          hy_name_unknown(session->ev, names->pdata[i], unknown));
}

static gboolean run_sim(HyCall *call) {
  HyEvaluator *ev = call->ev;
  HySession *session = hy_eval_host_data(ev);
  g_autofree char *name = hy_value_text(call->arguments[0]);
  HySim sim = {.arguments = call->arguments + 1, .n_arguments = call->n_arguments - 1};
  gboolean is_counted = session->opened == NULL || (name != NULL && is_opened(session, name));
  if (session->opened != NULL && is_counted)
    sim.diagram = session->opened;
  else if (name == NULL && call->arguments[0]->kind == HY_VALUE_UNKNOWN)
    hy_eval_fail_for(ev, call->arguments[0]->reason);
  else if (name == NULL)
    hy_eval_unsupported(ev, _("“%s” needs text as its argument number %u"), call->builtin->name, 1);
  else
    sim.diagram = find_diagram(session, name);
  g_autoptr(HyReason) failure = sim.diagram == NULL ? hy_eval_take_reason(ev) : NULL;
  sim.failure = failure;
  /* Some other diagram, as one that integrates a Riccati equation, is a part of the set-up. */
  if (session->opened == NULL && sim.diagram != NULL && !hy_sl_diagram_uses_hyeq(sim.diagram)) {
    hy_eval_unsupported(ev, _("this diagram has no hybrid block of the HyEQ library"));
    hy_give_unknowns(call);
    forget_logged(session, sim.diagram, call->results[0]);
    session->plain_sim = hy_eval_place(ev);
    return hy_eval_fail_for(ev, call->results[0]->reason);
  }
  if (is_counted && !hy_run_solver_call(session, &(HySolverCall){.sim = &sim}))
    return FALSE;
  HySpan place = hy_eval_place(ev);
  if (sim.diagram != NULL && !check_callbacks(session, sim.diagram, HY_SL_AFTER_RUN))
    hy_reason_unref(bar_later_calls(session));
  hy_eval_set_place(ev, place);
  hy_eval_unsupported(ev, _("this needs the solution of an earlier solver call, which is not computed"));
  hy_give_unknowns(call);
  if (call->n_results != 1)
    forget_logged(session, sim.diagram, call->results[0]);
  return TRUE;
}

static gboolean run_simset(HyCall *call) {
  HyEvaluator *ev = call->ev;
  gboolean extends = call->n_arguments % 2 == 1 && call->arguments[0]->kind == HY_VALUE_STRUCT &&
                     hy_value_count(call->arguments[0]) == 1;
  HyValue *settings = call->results[0] =
      extends ? hy_value_copy(ev, call->arguments[0]) : hy_value_new_struct(ev);
  for (guint i = extends; settings != NULL && i < call->n_arguments; i += 2) {
    g_autofree char *name = hy_value_text(call->arguments[i]);
    if (name == NULL || i + 1 == call->n_arguments)
      return hy_eval_fail(ev, _("“simset” takes pairs of a name and a value"));
    hy_value_set_field(ev, settings, 0, name, hy_value_ref(call->arguments[i + 1]));
  }
  return settings != NULL;
}

static gboolean run_get_param(HyCall *call) {
  g_autofree char *name = hy_value_text(call->arguments[1]);
  if (name == NULL || g_regex_match_simple("(Object|Handles?|Workspace)$", name, G_REGEX_CASELESS, 0))
    return run_edit(call);
  return hy_eval_unsupported(call->ev, _("“%s” has no value to give here"), call->builtin->name);
}

#define LAZY (HY_TAKES_ANYTHING | HY_TAKES_UNKNOWN)
#define HANDLE(name)                                                                                         \
  { name, run_edit, 0, HY_ANY_NUMBER, HY_ANY_NUMBER, LAZY | HY_IGNORES_ARGUMENTS, TRUE }
#define EDIT(name)                                                                                           \
  { name, run_edit, 0, HY_ANY_NUMBER, HY_ANY_NUMBER, LAZY | HY_IGNORES_ARGUMENTS }

void hy_add_sim(HySession *session) {
  static const HyBuiltin table[] = {
      {"sim", run_sim, 1, HY_ANY_NUMBER, HY_ANY_NUMBER, LAZY},
      {"simset", run_simset, 0, HY_ANY_NUMBER, 1, LAZY},
      EDIT("add_block"),
      EDIT("add_line"),
      EDIT("delete_block"),
      EDIT("delete_line"),
      EDIT("replace_block"),
      EDIT("set_param"),
      EDIT("setActiveConfigSet"),
      HANDLE("gcbh"),
      HANDLE("getActiveConfigSet"),
      HANDLE("getConfigSet"),
      HANDLE("getSimulinkBlockHandle"),
      HANDLE("sfroot"),
      EDIT("Simulink.SimulationInput"),
      {"get_param", run_get_param, 2, 2, 1, LAZY, TRUE},
  };
  hy_session_add_commands(session, table, G_N_ELEMENTS(table));
  hy_session_add_commands(session, map_commands, G_N_ELEMENTS(map_commands));
}
