#include "hy-anchors.h"

#include "hy-compiler.h"
#include "hy-edits.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define ONLY "only "
#define FOR "for "

typedef struct {
  HyVariable *parameter;
  char *name; /* or NULL */
  GStrv quotations;
  char *anchor;
  gboolean has_own_name;
} Number;

struct HyAnchors {
  GPtrArray *numbers;
  GHashTable *by_parameter;
  GHashTable *by_quotation; /* without blanks → a GPtrArray of the numbers that it fits */
};

static void number_free(gpointer data) {
  Number *number = data;

  g_free(number->name);
  g_strfreev(number->quotations);
  g_free(number->anchor);
  g_free(number);
}

void hy_anchors_free(HyAnchors *anchors) {
  g_hash_table_unref(anchors->by_quotation);
  g_hash_table_unref(anchors->by_parameter);
  g_ptr_array_unref(anchors->numbers);
  g_free(anchors);
}

static char *without_blanks(const char *text) {
  GString *key = g_string_new(text);

  g_string_replace(key, " ", "", 0);
  return g_string_free(key, FALSE);
}

static GPtrArray *numbers_that_fit(const HyAnchors *anchors, const char *quotation) {
  g_autofree char *key = without_blanks(quotation);

  return g_hash_table_lookup(anchors->by_quotation, key);
}

static void index_quotation(HyAnchors *anchors, Number *number, const char *quotation) {
  GPtrArray *fitting = numbers_that_fit(anchors, quotation);

  if (!fitting) {
    fitting = g_ptr_array_new();
    g_hash_table_insert(anchors->by_quotation, without_blanks(quotation), fitting);
  }
  if (fitting->len == 0 || fitting->pdata[fitting->len - 1] != number)
    g_ptr_array_add(fitting, number);
}

void hy_model_add_quotations(HyModel *model, const HyVariable *parameter, const char *name,
                             GStrv quotations) {
  HyAnchors *anchors = model->private->anchors;
  Number *number = g_new(Number, 1);

  g_assert(quotations[0] != NULL);
  if (!anchors) {
    anchors = model->private->anchors = g_new(HyAnchors, 1);
    *anchors = (HyAnchors){
        g_ptr_array_new_with_free_func(number_free), g_hash_table_new(NULL, NULL),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref)};
  }
  *number = (Number){(HyVariable *)parameter, g_strdup(name), quotations};
  g_ptr_array_add(anchors->numbers, number);
  g_hash_table_insert(anchors->by_parameter, number->parameter, number);
  for (char **quotation = quotations; *quotation; quotation++)
    index_quotation(anchors, number, *quotation);
}

/* The least detail that fits no other. What reads the same, as the passes of a loop do, goes by its order. */
static char *choose_quotation(HyAnchors *anchors, Number *number) {
  char **quotation = number->quotations;
  guint index = 0;

  while (quotation[1] && numbers_that_fit(anchors, *quotation)->len > 1)
    quotation++;

  GPtrArray *alike = numbers_that_fit(anchors, *quotation);
  if (alike->len == 1)
    return g_strdup(*quotation);
  g_ptr_array_find(alike, number, &index);

  char *counted = g_strdup_printf("%s (%u of %u)", *quotation, index + 1, alike->len);
  index_quotation(anchors, number, counted);
  return counted;
}

static void choose_anchors(HyAnchors *anchors) {
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) shared = g_hash_table_new(g_str_hash, g_str_equal);

  for (guint i = 0; i < anchors->numbers->len; i++) {
    const Number *number = anchors->numbers->pdata[i];
    if (number->name && !g_hash_table_add(seen, number->name))
      g_hash_table_add(shared, number->name);
  }
  for (guint i = 0; i < anchors->numbers->len; i++) {
    Number *number = anchors->numbers->pdata[i];
    g_autofree char *quotation = choose_quotation(anchors, number);

    number->has_own_name = number->name && !g_hash_table_contains(shared, number->name);
    /* With its value, it can be told from a namesake that is added later. */
    const char *valued = number->has_own_name ? number->quotations[1] : NULL;
    number->anchor = g_strconcat(
        ONLY FOR, valued && numbers_that_fit(anchors, valued)->len == 1 ? valued : quotation, NULL);
  }
}

static const Number *number_of(const HyModel *model, const HyVariable *variable) {
  const HyAnchors *anchors = model->private->anchors;

  return anchors ? g_hash_table_lookup(anchors->by_parameter, variable) : NULL;
}

static gboolean goes_by_name(const Number *number) {
  return number->has_own_name && strcmp(number->name, number->parameter->name) == 0;
}

const char *hy_model_anchor(const HyModel *model, const HyVariable *variable) {
  const Number *number = number_of(model, variable);

  if (!number || hy_model_find_missing(model, variable->name))
    return NULL;
  return number->anchor + (goes_by_name(number) ? strlen(ONLY) : 0);
}

static const char *quotation_in(const char *anchor) {
  const char *start = strstr(anchor, FOR);

  return start ? start + strlen(FOR) : anchor;
}

static HyVariable *find_parameter(const HyModel *model, const char *name, const char *anchor) {
  const HyAnchors *anchors = model->private->anchors;

  if (!anchors)
    return NULL;

  const Number *named = number_of(model, hy_variables_find(&model->system->parameters, name));
  if (named && goes_by_name(named) && !g_str_has_prefix(anchor, ONLY))
    return named->parameter;

  const GPtrArray *fitting = numbers_that_fit(anchors, quotation_in(anchor));
  return fitting && fitting->len == 1 ? ((const Number *)fitting->pdata[0])->parameter : NULL;
}

const HyVariable *hy_model_find_anchored(const HyModel *model, HySlotKind kind, const char *name,
                                         const char *anchor) {
  HySlotKind found_kind;
  const HyVariable *named = hy_find_settable(model, name, &found_kind);

  if (anchor && kind == HY_SLOT_PARAMETER)
    return find_parameter(model, name, anchor);
  return found_kind == kind ? named : NULL;
}

static gboolean add_set_line(const HyAst *node, gpointer lines) {
  if (node->kind == HY_AST_SET)
    g_ptr_array_add(lines, (gpointer)node);
  return node->kind == HY_AST_STEP;
}

static GPtrArray *set_lines_of(const HyTree *tree) {
  GPtrArray *lines = g_ptr_array_new();

  hy_ast_walk_list(tree->statements, add_set_line, lines);
  return lines;
}

static const char *name_set_by(const HyAst *line) {
  return hy_ast_root_name(line->assign.targets.items[0])->text;
}

/* Where the anchor is, or else the empty end of the line. FALSE if another statement follows on the line. */
static gboolean locate_anchor(const HyAst *line, HySpan *anchor) {
  HySource *source = line->span.source;
  const char *after = hy_source_text(source) + line->span.end;
  guint end = hy_source_line_at(source, line->span.end).end;
  g_autoptr(GMatchInfo) match = NULL;
  int start = (int)(end - line->span.end);

  if (!strchr("\r\n%#", after[strspn(after, " \t;,")]))
    return FALSE;

  g_autoptr(GRegex) pattern =
      memchr(after, '%', start) ? g_regex_new("% *((?:" ONLY ")?" FOR "[^%]+: .*«)", 0, 0, NULL) : NULL;
  if (pattern && g_regex_match_full(pattern, after, start, 0, 0, &match, NULL))
    g_match_info_fetch_pos(match, 1, &start, NULL);
  *anchor = (HySpan){source, line->span.end + start, end};
  return TRUE;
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

gboolean hy_anchors_bind(HyModel *model, HyDiagnostic **problem) {
  if (model->private->anchors)
    choose_anchors(model->private->anchors);
  if (!model->tree || !model->matlab_path)
    return TRUE;

  g_autoptr(GPtrArray) lines = set_lines_of(model->tree);
  g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) parameters = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < lines->len; i++) {
    const HyAst *line = lines->pdata[i];
    const char *name = name_set_by(line);
    HySpan span;

    if (!locate_anchor(line, &span) || span.start == span.end || hy_model_find_missing(model, name))
      continue;

    g_autofree char *anchor = g_strstrip(hy_span_text(span));
    HyVariable *parameter = find_parameter(model, name, anchor);
    if (!parameter || hy_variables_find(&model->system->states, name) ||
        !pair(names, parameters, parameter, name))
      return hy_fail(
          problem, line->span,
          _("“%s” was saved for “%s”, and the script has changed there. Delete this line, then set "
            "the value again"),
          name, quotation_in(anchor));
  }
  for (guint i = 0; i < lines->len; i++) {
    HyVariable *parameter = g_hash_table_lookup(parameters, name_set_by(lines->pdata[i]));
    if (parameter)
      give_name(model, parameter, name_set_by(lines->pdata[i]));
  }
  return TRUE;
}

void hy_write_anchors(HyEdits *edits, const HyTree *tree, const HyModel *model) {
  g_autoptr(GPtrArray) lines = set_lines_of(tree);

  for (guint i = 0; i < lines->len; i++) {
    HySlotKind kind;
    HySpan span;
    const char *anchor = hy_model_anchor(model, hy_find_settable(model, name_set_by(lines->pdata[i]), &kind));

    if (anchor && locate_anchor(lines->pdata[i], &span)) {
      g_autofree char *text = g_strconcat(span.start == span.end ? "  % " : "", anchor, NULL);
      hy_edits_replace(edits, span, text);
    }
  }
}
