#include "model/hy-write-back.h"

#include "model/hy-compiler.h"
#include "model/hy-edits.h"

#include <string.h>

char *hy_relative_path(const char *target, const char *from_file) {
  g_autoptr(GFile) file = g_file_new_for_path(target);
  g_autoptr(GFile) from = from_file ? g_file_new_for_path(from_file) : NULL;
  g_autoptr(GString) path = g_string_new(NULL);

  for (GFile *folder = from ? g_file_get_parent(from) : NULL; folder; folder = g_file_get_parent(from)) {
    g_autofree char *rest =
        g_file_equal(folder, file) ? g_strdup(".") : g_file_get_relative_path(folder, file);

    g_object_unref(from);
    from = folder;
    if (rest)
      return g_strconcat(path->str, g_strdelimit(rest, G_DIR_SEPARATOR_S, '/'), NULL);
    g_string_append(path, "../");
  }
  return g_file_get_path(file);
}

static char *format_use(const HyModel *model, const char *path) {
  g_autofree char *relative = hy_relative_path(model->matlab_path, path);
  g_autofree char *quoted = hy_quote(relative);

  return model->call > 1 ? g_strdup_printf("use %s call %u", quoted, model->call)
                         : g_strdup_printf("use %s", quoted);
}

static void write_use(HyEdits *edits, const HyModel *model, const char *path) {
  g_autoptr(HyReference) reference = hy_reference_read(model->tree, path);
  g_autofree char *written = g_canonicalize_filename(reference->path, NULL);
  g_autofree char *actual = g_canonicalize_filename(model->matlab_path, NULL);

  if (strcmp(written, actual) != 0 || MAX(reference->call, 1) != MAX(model->call, 1)) {
    g_autofree char *line = format_use(model, path);
    hy_edits_replace(edits, reference->span, line);
  }
}

const HyAst *hy_find_set_value(const HyTree *tree, const char *name) {
  for (guint i = tree->statements.count; i > 0; i--) {
    const HyAst *statement = tree->statements.items[i - 1];
    const HyAst *target = statement->kind == HY_AST_SET ? statement->assign.targets.items[0] : NULL;

    if (target && target->kind == HY_AST_NAME && strcmp(target->text, name) == 0)
      return statement->assign.value;
  }
  return NULL;
}

/* Whether the sliders replace all of the value, so that the line they get is enough. */
static gboolean is_overruled(const HyModel *model, const HySettings *settings, const char *name) {
  HySlotKind kind;
  const HyVariable *variable = hy_find_settable(model, name, &kind);

  for (guint i = 0; variable && i < hy_variable_count(variable); i++)
    if (!hy_slot_is_changed(settings, kind, variable->first_slot + i))
      return FALSE;
  return variable != NULL;
}

/* Above the other new `set` lines, so that a slider on such a value wins. */
static void write_supplied(HyEdits *edits, const HyTree *tree, const HyMissingValue *missing) {
  g_autoptr(HySource) source = hy_source_new("", missing->supplied, -1);
  g_autoptr(HyTree) parsed = hy_parse_expression(source, NULL);
  g_autofree char *value =
      parsed ? hy_span_text(parsed->expression->span) : g_strdup_printf("[%s]", missing->supplied);
  const HyAst *old = hy_find_set_value(tree, missing->name);

  if (old) {
    hy_edits_replace(edits, old->span, value);
  } else {
    g_autofree char *line = g_strdup_printf("set %s = %s", missing->name, value);
    hy_edits_add_line(edits, hy_last_statement(tree, HY_AST_USE), line);
  }
}

static HyTree *new_referrer(const HyModel *model, const char *path) {
  g_autofree char *title = g_strdelimit(g_strdup(model->title), "\r\n", ' ');
  g_autofree char *use = format_use(model, path);
  g_autofree char *text = g_strdup_printf("%% %s\n\n%s\n", title, use);
  g_autoptr(HySource) source = hy_source_new("", text, -1);

  return hy_parse_model(source, NULL);
}

char *hy_model_write_back(const HyModel *model, const HySettings *settings, const HyViewSetup *view,
                          const char *path) {
  g_return_val_if_fail(hy_settings_system(settings) == model->system, NULL);

  g_autoptr(HyTree) tree = model->tree ? hy_tree_ref(model->tree) : new_referrer(model, path);
  HyEdits *edits = hy_edits_new(tree->source);

  if (model->tree && model->matlab_path)
    write_use(edits, model, path);
  if (model->matlab_path)
    hy_write_anchors(edits, tree, model, view ? view : model->view, NULL);
  hy_write_values(edits, tree, model, settings);
  for (guint i = 0; i < model->missing->len; i++) {
    const HyMissingValue *missing = model->missing->pdata[i];
    if (missing->supplied && !is_overruled(model, settings, missing->name))
      write_supplied(edits, tree, missing);
  }
  hy_write_options(edits, tree, model, settings);
  if (view)
    hy_write_view(edits, tree, model->view, view);
  return hy_edits_finish(edits);
}
