/* The expressions in a block's dialog, and the variables of a mask. */
#include "simulink/hy-run-private.h"

#define MAX_IDENTIFIER_BYTES 63

char *hy_sl_identifier(const char *text) {
  GString *name = g_string_new(NULL);
  for (; *text != '\0' && name->len < MAX_IDENTIFIER_BYTES; text++)
    if (g_ascii_isalnum(*text))
      g_string_append_c(name, *text);
    else if (name->len > 0 && !g_str_has_suffix(name->str, "_"))
      g_string_append_c(name, '_');
  if (g_str_has_suffix(name->str, "_"))
    g_string_truncate(name, name->len - 1);
  if (!hy_is_name(name->str))
    g_string_prepend(name, "block_");
  return g_string_free(name, FALSE);
}

static HyValue *fail_with(HyEvaluator *ev, HyDiagnostic *problem) {
  g_autoptr(HyDiagnostic) owned = problem;
  hy_eval_unsupported(ev, "%s", owned->message);
  return hy_eval_put_up(ev);
}

/* It is run as the statement `name = text`, so that it is offered, labelled and explained as a script's is.
 */
HyValue *hy_sl_evaluate(const HySlRun *run, HySpan place, const HyScope *scope, const char *name,
                        const char *text, const char *label) {
  HyEvaluator *ev = run->ev;
  hy_eval_set_place(ev, place);
  if (!hy_eval_spend(ev, 8000 + 100.0 * (double)strlen(text)))
    return NULL;
  gboolean is_plain = name == NULL && text[strspn(text, "0123456789.+-[],; ")] == '\0';
  g_autofree char *variable = hy_sl_identifier(hy_is_name(text) ? text : name != NULL ? name : "value");
  g_autofree char *statement =
      g_strconcat(variable, " = ", text, label != NULL && !hy_is_name(text) ? "  % " : NULL, label, NULL);
  HyDiagnostic *problem = NULL;
  const HyTree *tree = hy_sl_parse(run->diagram, place, statement, &problem);
  if (tree == NULL)
    return fail_with(ev, problem);
  const HyAst *first =
      tree->statements.count == 1 && tree->functions.count == 0 ? tree->statements.items[0] : NULL;
  if (first == NULL || first->kind != HY_AST_ASSIGN) {
    g_autofree char *shown = hy_sl_one_line(text);
    hy_eval_unsupported(ev, _("“%s” is not an expression"), shown);
    return hy_eval_put_up(ev);
  }
  g_autoptr(HyScope) inner = hy_scope_new(scope);
  if (is_plain) {
    HyValue *value = hy_eval_matrix(ev, inner, first->assign.value, &problem);
    return value != NULL ? value : fail_with(ev, problem);
  }
  gboolean ok = hy_eval_run_file(ev, inner, tree);
  hy_eval_set_place(ev, place);
  if (ok && hy_scope_lookup(inner, variable) == NULL)
    ok = hy_eval_unsupported(ev, _("“%s” has no value to give here"), variable);
  if (!ok)
    return hy_eval_put_up(ev);
  HyValue *value = hy_scope_lookup(inner, variable);
  /* The name is ours, so the user is asked only for the variable that is lacking. */
  if (value->kind == HY_VALUE_UNKNOWN && name == NULL && !hy_is_name(text) &&
      g_strcmp0(value->reason->last_variable, variable) == 0) {
    g_clear_pointer(&value->reason->last_variable, g_free);
    if (g_strcmp0(value->reason->first_variable, variable) == 0)
      g_clear_pointer(&value->reason->first_variable, g_free);
  }
  return hy_value_ref(value);
}

typedef struct {
  const char *name, *value;
  const char *style;  /* edit, checkbox, popup and so on */
  GPtrArray *options; /* of a popup: strings */
  gboolean is_evaluated;
} Field;

static HyValue *evaluate_field(const HySlRun *run, const HySlBlock *block, const Field *field) {
  HyEvaluator *ev = run->ev;
  guint index = 0;
  if (!field->is_evaluated)
    return hy_value_new_text(ev, field->value);
  if (g_str_equal(field->style, "checkbox"))
    return hy_value_new_number(ev, g_str_equal(field->value, "on"));
  if (g_ptr_array_find_with_equal_func(field->options, field->value, g_str_equal, &index))
    return hy_value_new_number(ev, index + 1);
  if (!g_strv_contains((const char *const[]){"edit", "slider", "dial", "spinbox", NULL}, field->style)) {
    hy_sl_refuse(ev, block, _("its mask's field “%s” is of a kind that is not supported"), field->name);
    return hy_eval_put_up(ev);
  }
  return hy_sl_evaluate(run, block->place, hy_sl_set_up_of(run, block)->scope, field->name,
                        *field->value != '\0' ? field->value : "[]", block->path);
}

/* Fields see what is around the mask, and not each other. */
static gboolean define_field(const HySlRun *run, const HySlBlock *block, const Field *field) {
  HySlSetUp *set_up = hy_sl_set_up_of(run, block);
  if (g_str_equal(field->style, "promote"))
    return hy_sl_refuse(run->ev, block, _("its mask promotes a parameter, which is not supported"));
  if (!hy_is_name(field->name))
    return TRUE;
  HyValue *value = evaluate_field(run, block, field);
  if (value == NULL)
    return FALSE;
  if (set_up->mask == NULL)
    set_up->mask = hy_scope_new(set_up->scope);
  hy_scope_define(set_up->mask, field->name, value, NULL);
  return TRUE;
}

/* "edit,popup(a,b|c)" has two. The caller frees them. */
static GStrv split_styles(const char *text) {
  g_autoptr(GStrvBuilder) styles = g_strv_builder_new();
  for (const char *at = text; *at != '\0'; at += *at == ',') {
    gsize length = strcspn(at, ",(");
    length += at[length] == '(' ? strcspn(at + length, ")") : 0;
    g_autofree char *style = g_strndup(at, length);
    g_strv_builder_add(styles, style);
    at += length + strcspn(at + length, ",");
  }
  return g_strv_builder_end(styles);
}

/* Up to R2012a: MaskVariables "T=@1;name=&2;" picks from MaskValueString "10|ball". */
static gboolean read_listed_fields(const HySlRun *run, const HySlBlock *block) {
  g_auto(GStrv) variables = g_strsplit(hy_element_value(block->element, "MaskVariables", ""), ";", -1);
  g_auto(GStrv) values = g_strsplit(hy_element_value(block->element, "MaskValueString", ""), "|", -1);
  g_auto(GStrv) styles = split_styles(hy_element_value(block->element, "MaskStyleString", ""));
  guint n_values = g_strv_length(values), n_styles = g_strv_length(styles);
  for (guint i = 0; variables[i] != NULL; i++) {
    char *equals = strchr(variables[i], '=');
    if (equals == NULL || equals[1] == '\0')
      continue;
    *equals = '\0';
    guint64 k = g_ascii_strtoull(equals + 2, NULL, 10) - 1;
    const char *style = k < n_styles ? styles[k] : "edit";
    if (!hy_eval_spend(run->ev, 100.0 * (double)strlen(style)))
      return FALSE;
    g_auto(GStrv) words =
        g_strsplit(g_str_has_prefix(style, "popup(") ? style + strlen("popup(") : "", "|", -1);
    g_autoptr(GPtrArray) options = g_ptr_array_new();
    for (guint n = 0; words[n] != NULL; n++)
      g_ptr_array_add(options, words[n]);
    if (!define_field(run, block,
                      &(Field){g_strstrip(variables[i]), k < n_values ? values[k] : "", style, options,
                               equals[1] == '@'}))
      return FALSE;
  }
  return TRUE;
}

/* A value, or else the text of a child, as the versions differ. */
static const char *read_text(const HyElement *element, const char *key, const char *fallback) {
  const HyElement *child = hy_element_child(element, key);
  return hy_element_value(element, key, child != NULL && child->text != NULL ? child->text : fallback);
}

static gboolean read_field(const HySlRun *run, const HySlBlock *block, const HyElement *element) {
  g_autoptr(GPtrArray) options = g_ptr_array_new();
  hy_element_collect(element, "Option", options);
  hy_element_collect(element, "Cell", options);
  for (guint i = 0; i < options->len; i++) {
    const char *text = ((const HyElement *)options->pdata[i])->text;
    options->pdata[i] = (gpointer)(text != NULL ? text : "");
  }
  Field field = {hy_element_value(element, "Name", ""), read_text(element, "Value", ""),
                 hy_element_value(element, "Type", "edit"), options,
                 g_str_equal(hy_element_value(element, "Evaluate", "on"), "on")};
  return define_field(run, block, &field);
}

/* In a .mdl file, the objects in an array take their class from it. */
static void collect_fields(const HyElement *mask, GPtrArray *fields) {
  for (guint i = 0; i < mask->children->len; i++) {
    const HyElement *child = mask->children->pdata[i];
    if (g_str_equal(child->name, "MaskParameter") ||
        g_str_equal(hy_element_value(child, "ClassName", ""), "Simulink.MaskParameter"))
      g_ptr_array_add(fields, (gpointer)child);
    else if (g_str_equal(hy_element_value(child, "Type", ""), "Simulink.MaskParameter"))
      g_ptr_array_extend(fields, child->children, NULL, NULL);
  }
}

gboolean hy_sl_read_mask(const HySlRun *run, const HySlBlock *block) {
  HySlSetUp *set_up = hy_sl_set_up_of(run, block);
  g_autoptr(GPtrArray) masks = g_ptr_array_new(), fields = g_ptr_array_new();
  hy_element_collect(block->element, "Mask", masks);
  hy_element_collect(block->element, "Simulink.Mask", masks);
  const HyElement *mask = masks->len > 0 ? masks->pdata[0] : NULL;
  const char *code =
      read_text(mask, "Initialization", hy_element_value(block->element, "MaskInitialization", ""));
  if (*code != '\0' && g_regex_match_simple("^\\h*[^%\\s]", code, G_REGEX_MULTILINE, 0))
    return hy_sl_refuse(run->ev, block, _("its mask has initialisation code, which is not run"));
  if (mask != NULL)
    collect_fields(mask, fields);
  for (guint i = 0; i < fields->len; i++)
    if (!read_field(run, block, fields->pdata[i]))
      return FALSE;
  if (!read_listed_fields(run, block))
    return FALSE;
  set_up->scope = set_up->mask != NULL ? set_up->mask : set_up->scope;
  return TRUE;
}
