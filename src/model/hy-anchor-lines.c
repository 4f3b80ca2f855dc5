/* Reads and writes the comments that hold anchors in a .hyarc file. See hy-anchors.h. */
#include "model/hy-anchors.h"

#include "model/hy-compiler.h"
#include "model/hy-edits.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define ANCHOR "((?:" HY_ANCHOR_ONLY ")?" HY_ANCHOR_FOR "[^%\r\n]+: [^\r\n]*«[^\r\n]*)"

/* A `set` line, or a comment that has a line to itself. */
typedef struct {
  char *name;
  HySpan line;
  HySpan anchor; /* where there is none, the empty end of the line */
  gboolean is_comment;
} Line;

typedef struct {
  GArray *lines;
  GRegex *after_set;
} Search;

static void line_clear(gpointer line) {
  g_free(((Line *)line)->name);
}

/* One that another statement follows has no room for an anchor. */
static gboolean add_set_line(const HyAst *node, gpointer data) {
  const Search *search = data;
  const char *after = hy_source_text(node->span.source) + node->span.end;

  if (node->kind != HY_AST_SET || !strchr("\r\n%#", after[strspn(after, " \t;,")]))
    return node->kind == HY_AST_STEP;

  guint end = hy_source_line_at(node->span.source, node->span.end).end;
  int start = (int)(end - node->span.end);
  g_autoptr(GMatchInfo) match = NULL;
  if (g_regex_match_full(search->after_set, after, start, 0, 0, &match, NULL))
    g_match_info_fetch_pos(match, 1, &start, NULL);

  Line line = {g_strdup(hy_ast_root_name(node->assign.targets.items[0])->text),
               node->span,
               {node->span.source, node->span.end + start, end}};
  g_array_append_val(search->lines, line);
  return FALSE;
}

static void add_comment_lines(GArray *lines, HySource *source) {
  g_autoptr(GRegex) pattern = g_regex_new("^% (\\w+) stands " ANCHOR, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;

  for (g_regex_match(pattern, hy_source_text(source), 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    int line_start, start, end;

    g_match_info_fetch_pos(match, 0, &line_start, NULL);
    g_match_info_fetch_pos(match, 2, &start, &end);
    Line line = {g_match_info_fetch(match, 1), {source, line_start, end}, {source, start, end}, TRUE};
    g_array_append_val(lines, line);
  }
}

static GArray *find_lines(const HyTree *tree) {
  g_autoptr(GRegex) after_set = g_regex_new("% *" ANCHOR, 0, 0, NULL);
  GArray *lines = g_array_new(FALSE, FALSE, sizeof(Line));

  g_array_set_clear_func(lines, line_clear);
  hy_ast_walk_list(tree->statements, add_set_line, &(Search){lines, after_set});
  add_comment_lines(lines, tree->source);
  return lines;
}

static void give_name(HyModel *model, HyVariable *parameter, const char *name) {
  HyVariable *holder = (HyVariable *)hy_variables_find(&model->system->parameters, name);
  char *old = parameter->name;

  if (holder) {
    parameter->name = holder->name;
    holder->name = old;
  } else {
    parameter->name = g_strdup(name);
    g_free(old);
  }
}

/* One name for each parameter, and one parameter for each name. */
static gboolean pair(GHashTable *names, GHashTable *parameters, HyVariable *parameter, const char *name) {
  const char *earlier = g_hash_table_lookup(names, parameter);

  if (earlier)
    return strcmp(earlier, name) == 0;
  g_hash_table_insert(names, parameter, (gpointer)name);
  return g_hash_table_insert(parameters, (gpointer)name, parameter);
}

static gboolean goes_by_order(const HyModel *model, const HyVariable *variable) {
  const char *anchor = hy_model_anchor(model, variable);

  return anchor && g_str_has_prefix(anchor, HY_ANCHOR_ONLY);
}

/* Nothing tells which number such a line was written for, so the user is shown the one that it gets. */
static void warn_of_loose_lines(HyModel *model, const GArray *lines, GHashTable *anchored) {
  for (guint i = 0; i < lines->len; i++) {
    const Line *line = &g_array_index(lines, Line, i);
    const HyVariable *parameter = hy_variables_find(&model->system->parameters, line->name);

    if (!g_hash_table_contains(anchored, line->name) && goes_by_order(model, parameter))
      g_ptr_array_add(model->warnings,
                      hy_diagnostic_new(HY_DIAGNOSTIC_WARNING, line->line,
                                        _("“%s” goes by the script's order. If it means the right number, "
                                          "save from the window, or end the line with: %% %s"),
                                        line->name, hy_model_anchor(model, parameter)));
  }
}

gboolean hy_anchors_bind(HyModel *model, HyDiagnostic **problem) {
  if (model->private->anchors)
    hy_anchors_choose(model->private->anchors);
  if (!model->tree || !model->matlab_path)
    return TRUE;

  g_autoptr(GArray) lines = find_lines(model->tree);
  g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) parameters = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < lines->len; i++) {
    const Line *line = &g_array_index(lines, Line, i);

    if (line->anchor.start == line->anchor.end || hy_model_find_missing(model, line->name))
      continue;

    g_autofree char *anchor = g_strstrip(hy_span_text(line->anchor));
    HyVariable *parameter = hy_anchors_find(model, line->name, anchor);
    if (!parameter || hy_variables_find(&model->system->states, line->name) ||
        !pair(names, parameters, parameter, line->name))
      return hy_fail(
          problem, line->line,
          _("“%s” was saved for “%s”, and the script has changed there. Delete this line, then choose "
            "the number again"),
          line->name, hy_anchor_quotation(anchor));
  }
  for (guint i = 0; i < lines->len; i++) {
    const char *name = g_array_index(lines, Line, i).name;
    HyVariable *parameter = g_hash_table_lookup(parameters, name);

    if (parameter)
      give_name(model, parameter, name);
  }
  warn_of_loose_lines(model, lines, parameters);
  return TRUE;
}

static void add_words(GHashTable *words, const char *text) {
  g_auto(GStrv) parts = g_regex_split_simple("\\W+", text, 0, 0);

  for (char **part = parts; *part; part++)
    g_hash_table_add(words, g_strdup(*part));
}

/* All that outputs, steps, the view and so on might mean as a name. */
static GHashTable *find_words(const HyTree *tree, const HyViewSetup *view) {
  GHashTable *words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < tree->statements.count; i++) {
    const HyAst *statement = tree->statements.items[i];
    g_autofree char *text = hy_span_text(statement->span);

    if (statement->kind != HY_AST_VIEW && statement->kind != HY_AST_USE)
      add_words(words, text);
  }
  for (guint i = 0; i < hy_view_setup_count(view); i++)
    add_words(words, hy_view_setup_get(view, hy_view_setup_key(view, i)));
  return words;
}

static gboolean has_moved(const HyModel *model, const HyVariable *parameter, const HyModel *successor) {
  const char *anchor = hy_model_anchor(model, parameter);

  return anchor && hy_anchors_find(successor, parameter->name, anchor) !=
                       hy_variables_find(&successor->system->parameters, parameter->name);
}

void hy_write_anchors(HyEdits *edits, const HyTree *tree, const HyModel *model, const HyViewSetup *view,
                      const HyModel *successor) {
  g_autoptr(GArray) lines = find_lines(tree);
  g_autoptr(GHashTable) unanchored = find_words(tree, view);
  const GPtrArray *parameters = model->system->parameters.variables;

  for (guint i = 0; i < lines->len; i++) {
    const Line *line = &g_array_index(lines, Line, i);
    HySlotKind kind;
    const char *anchor = hy_model_anchor(model, hy_find_settable(model, line->name, &kind));

    if (line->is_comment) {
      hy_edits_remove(edits, line->line);
    } else if (anchor) {
      g_autofree char *text = g_strconcat(line->anchor.start == line->anchor.end ? "  % " : "", anchor, NULL);
      hy_edits_replace(edits, line->anchor, text);
      g_hash_table_remove(unanchored, line->name);
    }
  }
  for (guint i = 0; i < parameters->len; i++) {
    const HyVariable *parameter = parameters->pdata[i];

    if (g_hash_table_contains(unanchored, parameter->name) &&
        (goes_by_order(model, parameter) || (successor && has_moved(model, parameter, successor)))) {
      g_autofree char *comment =
          g_strdup_printf("%% %s stands %s", parameter->name, hy_model_anchor(model, parameter));
      hy_edits_add_line(edits, hy_last_statement(tree, HY_AST_USE), comment);
    }
  }
}

char *hy_model_anchor_moved_names(const HyModel *model, const HyModel *successor) {
  if (!model->tree || !model->matlab_path || !successor->tree ||
      strcmp(hy_source_text(model->tree->source), hy_source_text(successor->tree->source)) != 0)
    return NULL;

  g_autoptr(GHashTable) loose = find_words(model->tree, model->view);
  g_autoptr(GArray) lines = find_lines(model->tree);
  for (guint i = 0; i < lines->len; i++) {
    const Line *line = &g_array_index(lines, Line, i);

    if (line->anchor.start != line->anchor.end)
      g_hash_table_remove(loose, line->name);
  }

  const GPtrArray *parameters = model->system->parameters.variables;
  for (guint i = 0; i < parameters->len; i++) {
    const HyVariable *parameter = parameters->pdata[i];

    if (g_hash_table_contains(loose, parameter->name) && has_moved(model, parameter, successor)) {
      HyEdits *edits = hy_edits_new(model->tree->source);
      hy_write_anchors(edits, model->tree, model, model->view, successor);
      return hy_edits_finish(edits);
    }
  }
  return NULL;
}
