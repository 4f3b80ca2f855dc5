#include "automaton/hy-captions-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "automaton/hy-unparse-private.h"
#include "equations/hy-math-statements.h"

/* Of one block. */
#define MAX_EQUATIONS 8
#define MAX_FLOWS 4
/* Nodes of one line. */
#define BUDGET 200
/* In ems. Among centred lines, the second half of an equation could be taken for another. */
#define CONDITION_WIDTH 13
#define EQUATION_WIDTH 24

static const HyAstKind block_syntax[HY_N_BLOCK_KINDS] = {
    [HY_BLOCK_FLOW] = HY_AST_FLOW, [HY_BLOCK_JUMP] = HY_AST_JUMP, [HY_BLOCK_ZENO] = HY_AST_ZENO};

static GPtrArray *those_of_kind(HyAstList statements, HyAstKind kind) {
  GPtrArray *found = g_ptr_array_new();
  for (guint i = 0; i < statements.count; i++)
    if (statements.items[i]->kind == kind)
      g_ptr_array_add(found, (gpointer)statements.items[i]);
  return found;
}

void hy_captioner_init(HyCaptioner *captioner, HyModes *modes, HyMode *mode, HyMath *math) {
  const HyModel *model = modes->model;
  *captioner = (HyCaptioner){modes, mode, math, .trusts_text = model->matlab_path == NULL};
  captioner->folded = model->tree != NULL ? hy_fold_model(model, modes->inputs->parameters, mode->values)
                                          : (HyFolded){.pool = hy_ast_pool_new()};
  for (HyBlockKind kind = 0; kind < HY_N_BLOCK_KINDS; kind++)
    captioner->blocks[kind] = those_of_kind(captioner->folded.statements, block_syntax[kind]);
  captioner->stops = those_of_kind(captioner->folded.statements, HY_AST_STOP);
  for (guint i = 0; i < modes->slots->len; i++)
    captioner->trusts_text &= modes->states[g_array_index(modes->slots, guint, i)]->rows == 1;
}

void hy_captioner_clear(HyCaptioner *captioner) {
  for (HyBlockKind kind = 0; kind < HY_N_BLOCK_KINDS; kind++)
    g_ptr_array_unref(captioner->blocks[kind]);
  g_ptr_array_unref(captioner->stops);
  hy_folded_clear(&captioner->folded);
}

static const HyAst *syntax_of(const HyCaptioner *captioner, HyBlockKind kind, guint block) {
  return block < captioner->blocks[kind]->len ? captioner->blocks[kind]->pdata[block] : NULL;
}

static gboolean trusts(const HyCaptioner *captioner, const HyAst *node) {
  return captioner->trusts_text && node != NULL && !g_hash_table_contains(captioner->folded.unfinished, node);
}

static void clear_line(gpointer line) {
  hy_term_free(((HyCaptionLine *)line)->term);
}

static HyCaption caption_at(const HyAst *node) {
  HyCaption caption = {g_array_new(FALSE, FALSE, sizeof(HyCaptionLine)), node ? node->span : (HySpan){0}};
  g_array_set_clear_func(caption.lines, clear_line);
  return caption;
}

/* `block` may be past the last. */
static HyCaption new_caption(const HyCaptioner *captioner, HyBlockKind kind, guint block) {
  const HyAst *node = syntax_of(captioner, kind, block);
  if (node == NULL)
    node = captioner->modes->model->maps[kind == HY_BLOCK_FLOW ? HY_MAP_FLOW : HY_MAP_JUMP];
  return caption_at(node);
}

static void add_line(HyCaption *caption, HyCaptionRole role, HyTerm *term) {
  g_array_append_vals(caption->lines, &(HyCaptionLine){role, term}, 1);
}

static HyTerm *set(HyCaptioner *captioner, const HyAst *node) {
  captioner->math->budget = BUDGET;
  captioner->math->wrap_width = CONDITION_WIDTH;
  return hy_math_expression(captioner->math, node);
}

static const HyAst *unparse(HyCaptioner *captioner, HyNode node) {
  return hy_unparse(captioner->folded.pool, captioner->modes, node);
}

static const HyAst *condition_of(HyCaptioner *captioner, HyBlockKind kind, guint block, HyNode node) {
  const HyAst *syntax = syntax_of(captioner, kind, block);
  return syntax != NULL && trusts(captioner, syntax->block->condition) ? syntax->block->condition
                                                                       : unparse(captioner, node);
}

static void add_equation(GPtrArray *terms, HyTerm *left, HyTerm *right) {
  g_ptr_array_add(terms, hy_math_relate(left, "=", right));
}

/* A flow lists all that ever flows, so that a mode of rest says so. A jump lists what it changes. */
static gboolean is_worth_a_line(const HyCaptioner *captioner, HyBlockKind kind, guint slot, gboolean is_set) {
  return isnan(captioner->mode->values[slot]) &&
         (is_set || (kind == HY_BLOCK_FLOW && captioner->modes->inputs->n_states <= MAX_EQUATIONS &&
                     hy_modes_ever_flows(captioner->modes->model->system, slot)));
}

static HyMark mark_of(HyBlockKind kind) {
  return kind == HY_BLOCK_FLOW ? HY_MARK_DOT : HY_MARK_PLUS;
}

static gboolean note_name(const HyAst *node, gpointer names) {
  if (node->kind == HY_AST_NAME)
    g_hash_table_add(names, (gpointer)node->text);
  return TRUE;
}

typedef struct {
  const HyCaptioner *captioner;
  GHashTable *read;
  gboolean is_needed;
} Needs;

static gboolean find_needed(const HyAst *node, gpointer data) {
  Needs *needs = data;
  if (hy_ast_has(node, HY_AST_IS_CONTROL))
    return TRUE;
  if (node->kind != HY_AST_ASSIGN && node->kind != HY_AST_DERIVATIVE && node->kind != HY_AST_NEXT)
    return FALSE;
  const char *name = hy_ast_root_name(node->assign.targets.items[0])->text;
  const HyVariable *state = hy_variables_find(&needs->captioner->modes->model->system->states, name);
  needs->is_needed |= state != NULL ? isnan(needs->captioner->mode->values[state->first_slot])
                                    : g_hash_table_contains(needs->read, name);
  return FALSE;
}

/* Without the variables that were written out, or that served only the next mode. */
static HyAstList needed_statements(HyCaptioner *captioner, HyAstList body) {
  g_autoptr(GHashTable) read = g_hash_table_new(g_str_hash, g_str_equal);
  g_autofree const HyAst **kept = g_new(const HyAst *, body.count + 1);
  guint first = body.count;
  for (guint i = body.count; i-- > 0;) {
    Needs needs = {captioner, read};
    hy_ast_walk(body.items[i], find_needed, &needs);
    if (needs.is_needed) {
      kept[--first] = body.items[i];
      hy_ast_walk(body.items[i], note_name, read);
    }
  }
  return hy_build_list(captioner->folded.pool, kept + first, body.count - first);
}

static void add_from_text(HyCaptioner *captioner, GPtrArray *terms, HyBlockKind kind, HyAstList body) {
  const GPtrArray *states = captioner->modes->model->system->states.variables;
  body = needed_statements(captioner, body);
  for (guint i = 0; i < states->len && terms->len <= MAX_EQUATIONS; i++) {
    const HyVariable *state = states->pdata[i];
    HyTarget target = {kind == HY_BLOCK_FLOW ? HY_AST_DERIVATIVE : HY_AST_NEXT, state->name};
    guint n_parts = hy_statements_set_parts(body, target) ? MIN(state->rows, HY_MATH_MAX_ITEMS) : 0;
    for (target.index = n_parts > 0; target.index <= n_parts; target.index++) {
      if (!is_worth_a_line(captioner, kind, state->first_slot + MAX(target.index, 1) - 1,
                           hy_statements_last_setter(body, target) != NULL))
        continue;
      captioner->math->budget = BUDGET;
      HyTerm *index = target.index > 0 ? hy_math_number(target.index, 0) : NULL;
      add_equation(terms, hy_math_name(state->name, index, NULL, mark_of(kind)),
                   hy_math_value(captioner->math, body, target));
    }
  }
  guint first_local = terms->len;
  captioner->math->budget = BUDGET;
  hy_math_add_definitions(captioner->math, terms, body, NULL);
  for (guint i = first_local; i < terms->len; i++)
    terms->pdata[i] = hy_math_phrase(
        NULL, i == first_local ? C_("in a formula", "where") : C_("in a formula", "and"), terms->pdata[i]);
}

static void add_from_graph(HyCaptioner *captioner, GPtrArray *terms, HyBlockKind kind, guint block,
                           HyNode where) {
  HyModes *modes = captioner->modes;
  for (guint slot = 0; slot < modes->inputs->n_states && terms->len <= MAX_EQUATIONS; slot++) {
    HyNode value = hy_modes_import(modes, captioner->mode, hy_modes_block(modes, kind, block)->values[slot]);
    value = hy_modes_assume(modes, captioner->mode, where, value);
    HyNode idle = kind == HY_BLOCK_FLOW ? HY_NODE_ZERO : hy_graph_state(modes->graph, slot);
    if (!is_worth_a_line(captioner, kind, slot, value != idle))
      continue;
    captioner->math->budget = BUDGET;
    const HyAst *target = hy_unparse_slot(captioner->folded.pool, modes->states[slot], slot);
    HyTerm *left = hy_math_target(captioner->math, target, mark_of(kind));
    add_equation(terms, left, hy_math_right_side(captioner->math, unparse(captioner, value)));
  }
}

static gboolean has_choice(HyAstList body) {
  for (guint i = 0; i < body.count; i++)
    if (hy_ast_has(body.items[i], HY_AST_IS_CONTROL))
      return TRUE;
  return FALSE;
}

/* `where` is where the block is used. `is_split`: that settles some of its branches. */
static void add_equations(HyCaptioner *captioner, HyCaption *caption, HyBlockKind kind, guint block,
                          HyNode where, gboolean is_split) {
  const HyAst *syntax = syntax_of(captioner, kind, block);
  g_autoptr(GPtrArray) terms = g_ptr_array_new();
  captioner->math->wrap_width = EQUATION_WIDTH;
  if (trusts(captioner, syntax) && hy_statements_are_equations(syntax->block->body) &&
      !(is_split && has_choice(syntax->block->body)))
    add_from_text(captioner, terms, kind, syntax->block->body);
  else
    add_from_graph(captioner, terms, kind, block, where);
  for (guint i = 0; i < terms->len; i++)
    if (i < MAX_EQUATIONS)
      add_line(caption, HY_CAPTION_EQUATION, terms->pdata[i]);
    else
      hy_term_free(terms->pdata[i]);
  if (terms->len > MAX_EQUATIONS)
    add_line(caption, HY_CAPTION_EQUATION, hy_term_upright("⋮"));
}

gboolean hy_modes_vary(const HyModes *modes, guint slot) {
  for (guint i = 1; i < modes->modes->len; i++)
    if (((HyMode *)modes->modes->pdata[i])->values[slot] != ((HyMode *)modes->modes->pdata[0])->values[slot])
      return TRUE;
  return FALSE;
}

/* The label of the mode's one flow block, unless other modes flow by that too; else NULL. */
static const char *flow_name(const HyModes *modes, const HyMode *mode) {
  if (mode->flows->len != 1)
    return NULL;
  guint block = g_array_index(mode->flows, guint, 0);
  for (guint i = 0; i < modes->modes->len; i++) {
    const HyMode *other = modes->modes->pdata[i];
    for (guint k = 0; other != mode && k < other->flows->len; k++)
      if (g_array_index(other->flows, guint, k) == block)
        return NULL;
  }
  return hy_modes_block(modes, HY_BLOCK_FLOW, block)->label;
}

static void add_name(HyCaption *caption, const char *name) {
  g_autofree char *words = g_strdelimit(g_strdup(name), "_", ' ');
  add_line(caption, HY_CAPTION_NAME, hy_term_styled(NULL, words));
}

static void add_heading(HyCaptioner *captioner, HyCaption *caption) {
  const HyModes *modes = captioner->modes;
  g_autoptr(GString) names = g_string_new(NULL);
  g_autoptr(HyTerm) values = hy_term_new();
  for (guint i = 0; i < modes->slots->len; i++) {
    guint slot = g_array_index(modes->slots, guint, i);
    double value = captioner->mode->values[slot];
    const char *name = hy_variable_value_name(modes->states[slot], value);
    if (name != NULL)
      g_string_append_printf(names, names->len > 0 ? ", %s" : "%s", name);
    else if (hy_modes_vary(modes, slot))
      hy_math_add_item(values, hy_math_relate(set(captioner, hy_unparse_slot(captioner->folded.pool,
                                                                             modes->states[slot], slot)),
                                              "=", hy_math_number(value, 0)));
  }
  const char *name = names->len > 0 ? names->str : flow_name(modes, captioner->mode);
  if (name != NULL)
    add_name(caption, name);
  if (values->text->len > 0)
    add_line(caption, HY_CAPTION_VALUES, g_steal_pointer(&values));
}

HyCaption hy_caption_of_mode(HyCaptioner *captioner) {
  HyModes *modes = captioner->modes;
  const GArray *flows = captioner->mode->flows;
  HyCaption caption =
      new_caption(captioner, HY_BLOCK_FLOW, flows->len > 0 ? g_array_index(flows, guint, 0) : G_MAXUINT);
  add_heading(captioner, &caption);
  guint n_heading = caption.lines->len;
  for (guint i = 0; i < MIN(flows->len, MAX_FLOWS); i++) {
    guint block = g_array_index(flows, guint, i);
    HyNode where =
        hy_modes_import(modes, captioner->mode, hy_modes_block(modes, HY_BLOCK_FLOW, block)->condition);
    HyTerm *condition =
        where != HY_NODE_ONE ? set(captioner, condition_of(captioner, HY_BLOCK_FLOW, block, where)) : NULL;
    if (flows->len > 1)
      add_line(&caption, HY_CAPTION_CONDITION,
               condition == NULL
                   ? hy_term_upright(C_("in a formula", "otherwise"))
                   : hy_math_phrase(NULL, i == 0 ? C_("in a formula", "if") : C_("in a formula", "else if"),
                                    g_steal_pointer(&condition)));
    add_equations(captioner, &caption, HY_BLOCK_FLOW, block, where, FALSE);
    if (condition != NULL)
      add_line(&caption, HY_CAPTION_CONDITION, condition);
  }
  if (flows->len > MAX_FLOWS)
    add_line(&caption, HY_CAPTION_CONDITION, hy_term_upright("⋮"));
  if (caption.lines->len == n_heading)
    add_line(&caption, HY_CAPTION_CONDITION,
             hy_term_upright(flows->len > 0 ? _("time passes") : _("no flow")));
  return caption;
}

static const HyAst *guard_of(HyCaptioner *captioner, const HyTransition *transition) {
  HyModes *modes = captioner->modes;
  HyNode outside = hy_graph_unary(modes->graph, HY_OP_NOT, transition->guard);
  const HyAst *branch = unparse(captioner, transition->branch);
  if (transition->branch != HY_NODE_ONE &&
      !hy_modes_may_hold(modes, captioner->mode,
                         hy_graph_binary(modes->graph, HY_OP_AND, transition->branch, outside)))
    return branch;
  return hy_build_binary(captioner->folded.pool, HY_OPERATOR_AND_THEN,
                         condition_of(captioner, transition->kind, transition->block, transition->guard),
                         branch);
}

HyCaption hy_caption_of_transition(HyCaptioner *captioner, const HyTransition *transition) {
  HyCaption caption = new_caption(captioner, transition->kind, transition->block);
  const char *label = hy_modes_block(captioner->modes, transition->kind, transition->block)->label;
  if (transition->kind == HY_BLOCK_ZENO || label != NULL)
    add_name(&caption, transition->kind == HY_BLOCK_ZENO ? _("Zeno point") : label);
  if (transition->guard != HY_NODE_ONE || transition->branch != HY_NODE_ONE)
    add_line(&caption, HY_CAPTION_CONDITION, set(captioner, guard_of(captioner, transition)));
  else if (transition->kind != HY_BLOCK_ZENO)
    add_line(&caption, HY_CAPTION_CONDITION, hy_term_upright(C_("in a formula", "always")));
  add_equations(captioner, &caption, transition->kind, transition->block, transition->taken,
                transition->branch != HY_NODE_ONE);
  return caption;
}

HyCaption hy_caption_of_stop(HyCaptioner *captioner, guint stop) {
  const HyAst *syntax = captioner->stops->pdata[stop], *condition = syntax->block->condition;
  HyNode node =
      hy_modes_import(captioner->modes, captioner->mode,
                      g_array_index(captioner->modes->model->system->stops, HyStop, stop).condition);
  HyCaption caption = caption_at(syntax);
  add_line(&caption, HY_CAPTION_CONDITION,
           node == HY_NODE_ONE
               ? hy_term_upright(C_("in a formula", "always"))
               : set(captioner, trusts(captioner, condition) ? condition : unparse(captioner, node)));
  return caption;
}

HyCaption hy_caption_of_end(HyCaptioner *captioner, guint stop) {
  HyCaption caption = caption_at(captioner->stops->pdata[stop]);
  add_name(&caption, g_array_index(captioner->modes->model->system->stops, HyStop, stop).label);
  return caption;
}
