/* What a file says about the diagram as a whole: its settings, callbacks and logs. */
#include "simulink/hy-wiring-private.h"

gboolean hy_sl_is_diagram(const char *path) {
  const char *dot = strrchr(path, '.');
  return dot != NULL && (g_ascii_strcasecmp(dot, ".slx") == 0 || g_ascii_strcasecmp(dot, ".mdl") == 0);
}

const char *hy_sl_block_in(const char *source_name) {
  for (const char *dot = strchr(source_name, '.'); dot != NULL; dot = strchr(dot + 1, '.'))
    if (g_ascii_strncasecmp(dot, ".slx/", strlen(".slx/")) == 0 ||
        g_ascii_strncasecmp(dot, ".mdl/", strlen(".mdl/")) == 0)
      return strchr(dot, '/') + 1;
  return NULL;
}

HySpan hy_sl_diagram_place(const HySlDiagram *diagram) {
  return (HySpan){diagram->source, 0, 0};
}

gboolean hy_sl_diagram_uses_hyeq(const HySlDiagram *diagram) {
  for (guint i = 0; i < diagram->blocks->len; i++) {
    const HySlBlock *block = diagram->blocks->pdata[i];
    if (block->hybrid != NULL || hy_sl_is_link_to_hyeq(block))
      return TRUE;
  }
  return FALSE;
}

const GPtrArray *hy_sl_diagram_logged(const HySlDiagram *diagram) {
  return diagram->logged;
}

const GArray *hy_sl_diagram_callbacks(const HySlDiagram *diagram) {
  return diagram->callbacks;
}

HyTree *hy_sl_parse(HySlDiagram *diagram, HySpan origin, const char *text, HyDiagnostic **problem) {
  g_autofree char *key = g_strdup_printf("%p %s", (const void *)origin.source, text);
  HyTree *tree = g_hash_table_lookup(diagram->trees, key);
  if (tree != NULL)
    return tree;
  g_autoptr(HySource) source = hy_source_new(hy_source_name(origin.source), text, -1);
  if ((tree = hy_parse_matlab(source, problem)) != NULL)
    g_hash_table_insert(diagram->trees, g_steal_pointer(&key), tree);
  return tree;
}

static const char *find_value(const HyElement *element, const char *key, const char *fallback) {
  return hy_element_value(hy_element_holding(element, key), key, fallback);
}

/* The active one of the file's sets of settings. The oldest files have them in the model itself. */
static const HyElement *find_configuration(const HySlDiagram *diagram) {
  const HyElement *root = diagram->file->root;
  g_autoptr(GPtrArray) sets = g_ptr_array_new();
  hy_element_collect(hy_element_child(root, "simulink/configSetInfo.xml"), "ConfigSet", sets);
  for (guint i = 0; i < sets->len; i++)
    if (g_str_equal(hy_element_value(sets->pdata[i], "Active", ""), "true")) {
      const char *part = hy_element_value(sets->pdata[i], "PartName", "");
      return hy_element_child(root, part + (*part == '/'));
    }
  hy_element_collect(root, "Simulink.ConfigSet", sets);
  hy_element_collect(root, "Simulink.ConfigSetRef", sets);
  const char *active = NULL;
  for (guint i = 0; i < sets->len; i++)
    if (g_str_equal(hy_element_value(sets->pdata[i], "PropName", ""), "ActiveConfigurationSet"))
      active = hy_element_value(sets->pdata[i], "ObjectID", NULL);
  for (guint i = 0; i < sets->len; i++)
    if (active == NULL || g_str_equal(hy_element_value(sets->pdata[i], "ObjectID", ""), active))
      return sets->pdata[i];
  return diagram->model;
}

static gboolean has_own_workspace(const HySlDiagram *diagram) {
  const GPtrArray *parts = diagram->file->root->children;
  for (guint i = 0; i < parts->len; i++)
    if (g_ascii_strncasecmp(((const HyElement *)parts->pdata[i])->name, "simulink/modelWorkspace",
                            strlen("simulink/modelWorkspace")) == 0)
      return TRUE;
  return hy_element_holding(diagram->model, "WSMdlFileData") != NULL ||
         *find_value(diagram->model, "WSSourceFileName", "") != '\0' ||
         *find_value(diagram->model, "WSMATLABCode", "") != '\0' ||
         *find_value(diagram->model, "DataDictionary", "") != '\0';
}

static gboolean read_settings(HySlDiagram *diagram, HyDiagnostic **problem) {
  HySpan place = hy_sl_diagram_place(diagram);
  const HyElement *configuration = find_configuration(diagram);
  diagram->solver = hy_element_holding(configuration, "StopTime");
  if (diagram->solver == NULL && configuration != diagram->model)
    return hy_fail(problem, place,
                   _("the solver's settings are not in this file. Make a configuration of its own active."));
  if (has_own_workspace(diagram))
    return hy_fail(
        problem, place,
        _("a model workspace or a data dictionary is not supported. Set its variables in a script."));
  if (g_str_equal(find_value(configuration, "LoadInitialState", "off"), "on"))
    return hy_fail(problem, place,
                   _("the setting LoadInitialState is not supported. Give the blocks their initial states."));
  g_ptr_array_add(diagram->logged, (gpointer)find_value(configuration, "TimeSaveName", "tout"));
  g_ptr_array_add(diagram->logged, (gpointer)find_value(configuration, "OutputSaveName", "yout"));
  g_ptr_array_add(diagram->logged, (gpointer)find_value(configuration, "StateSaveName", "xout"));
  g_ptr_array_add(diagram->logged, (gpointer)find_value(configuration, "FinalStateName", "xFinal"));
  return TRUE;
}

static void add_callback(HySlDiagram *diagram, HySlCallback callback) {
  if (*callback.code != '\0')
    g_array_append_val(diagram->callbacks, callback);
}

static void list_callbacks_and_logs(HySlDiagram *diagram) {
  static const char *const automatic[] = {"PreLoadFcn", "PostLoadFcn", "InitFcn", "StartFcn"};
  for (gsize i = 0; i < G_N_ELEMENTS(automatic); i++)
    add_callback(diagram, (HySlCallback){automatic[i], hy_source_name(diagram->source),
                                         find_value(diagram->model, automatic[i], ""), HY_SL_BEFORE_RUN});
  add_callback(diagram, (HySlCallback){"StopFcn", hy_source_name(diagram->source),
                                       find_value(diagram->model, "StopFcn", ""), HY_SL_AFTER_RUN});
  for (guint i = 0; i < diagram->blocks->len; i++) {
    const HySlBlock *block = diagram->blocks->pdata[i];
    if (block->is_commented)
      continue;
    add_callback(diagram, (HySlCallback){"InitFcn", block->path, hy_sl_parameter(block, "InitFcn", ""),
                                         HY_SL_BEFORE_RUN});
    if (strstr(block->name, "nitiali") != NULL)
      add_callback(diagram, (HySlCallback){"OpenFcn", block->path, hy_sl_parameter(block, "OpenFcn", ""),
                                           HY_SL_ON_CLICK});
    if (hy_sl_is(block, "ToWorkspace"))
      g_ptr_array_add(diagram->logged, (gpointer)hy_sl_parameter(block, "VariableName", "simulink_output"));
  }
}

static gboolean read_diagram(HySlDiagram *diagram, const char *path, HyDiagnostic **problem) {
  g_autoptr(GError) error = NULL;
  if ((diagram->file = hy_element_tree_read(path, &error)) == NULL)
    return hy_fail(problem, hy_sl_diagram_place(diagram), "%s", error->message);
  const HyElement *part = hy_element_child(diagram->file->root, "simulink/blockdiagram.xml");
  const HyElement *top = part != NULL ? hy_element_child(part, "ModelInformation") : diagram->file->root;
  if ((diagram->model = hy_element_child(top, "Model")) == NULL)
    return hy_fail(problem, hy_sl_diagram_place(diagram),
                   hy_element_child(top, "Library") != NULL
                       ? _("this is a library of blocks: open a diagram that uses them")
                       : _("this is not a Simulink diagram"));
  if (!read_settings(diagram, problem) || !hy_sl_read_blocks(diagram, problem))
    return FALSE;
  list_callbacks_and_logs(diagram);
  return TRUE;
}

HySlDiagram *hy_sl_diagram_read(const char *path, HyDiagnostic **problem) {
  HySlDiagram *diagram = g_new(HySlDiagram, 1);
  *diagram = (HySlDiagram){
      .source = hy_source_new(path, "", 0),
      .blocks = g_ptr_array_new_with_free_func((GDestroyNotify)hy_sl_block_free),
      .logged = g_ptr_array_new(),
      .callbacks = g_array_new(FALSE, FALSE, sizeof(HySlCallback)),
      .trees = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)hy_tree_unref),
  };
  if (!read_diagram(diagram, path, problem))
    g_clear_pointer(&diagram, hy_sl_diagram_free);
  return diagram;
}

void hy_sl_diagram_free(HySlDiagram *diagram) {
  g_hash_table_unref(diagram->trees);
  g_array_unref(diagram->callbacks);
  g_ptr_array_unref(diagram->logged);
  g_ptr_array_unref(diagram->blocks);
  hy_source_unref(diagram->source);
  g_clear_pointer(&diagram->file, hy_element_tree_free);
  g_free(diagram);
}
