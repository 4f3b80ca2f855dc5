#include "equations/hy-fold.h"

#include <math.h>

/* A longer chain is not simplified, since that takes time with the square of its length. */
#define LONGEST_CHAIN 40
/* A definition of more nodes keeps its name; sooner within a block, where it is shown below. */
#define LONGEST_WRITTEN_OUT 40
#define LONGEST_LOCAL 12

/* What is known of an expression, or of a name. */
typedef struct {
  const HyAst *node;    /* how it is written; of a name, NULL for as itself */
  double value;         /* or NaN */
  gboolean decides;     /* the value comes from what was given, and not from constants alone */
  gboolean is_followed; /* FALSE if `node` may hide what the mode would simplify */
} Known;

static const Known nothing = {NULL, NAN, FALSE, TRUE};

typedef struct Scope {
  HyFolded *folded;
  gboolean writes_out;
  GHashTable *names; /* Known */
  const struct Scope *outer;
  gboolean is_followed; /* all that was folded in it so far */
  gboolean is_in_block;
} Scope;

static void scope_clear(Scope *scope) {
  g_hash_table_unref(scope->names);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scope, scope_clear)

static Scope scope_within(const Scope *outer) {
  return (Scope){
      outer->folded, outer->writes_out, g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free), outer,
      TRUE,          outer->is_in_block};
}

static const Known *look_up(const Scope *scope, const char *name) {
  const Known *known = NULL;
  for (; known == NULL && scope->names != NULL; scope = scope->outer)
    known = g_hash_table_lookup(scope->names, name);
  return known;
}

static void give(Scope *scope, const char *name, Known known) {
  g_hash_table_insert(scope->names, (gpointer)name, g_memdup2(&known, sizeof known));
}

static Known number(Scope *scope, double value) {
  return (Known){hy_build_number(scope->folded->pool, value), value, TRUE, TRUE};
}

static gboolean is_decided(Known a) {
  return a.decides && !isnan(a.value);
}

static Known as_condition(Scope *scope, Known a) {
  return is_decided(a) ? number(scope, a.value != 0) : a;
}

static Known fold(Scope *scope, const HyAst *node);

static Known join(Scope *scope, HyOperator op, Known a, Known b) {
  if (hy_operator_is(op, HY_GROUPS_CONNECTIVE)) {
    a = as_condition(scope, a);
    b = as_condition(scope, b);
  }
  Known result = {hy_build_binary(scope->folded->pool, op, a.node, b.node),
                  isnan(a.value) || isnan(b.value) ? NAN : hy_operator_apply(op, a.value, b.value),
                  a.decides || b.decides, a.is_followed && b.is_followed};
  hy_ast_is_number(result.node, &result.value);
  return hy_operator_is(op, HY_GROUPS_ARITHMETIC) ? result : as_condition(scope, result);
}

static Known fold_chain(Scope *scope, const HyAst *node) {
  const HyAstChain *chain = &node->chain;
  if (chain->operands.count > LONGEST_CHAIN)
    return (Known){node, NAN, FALSE, FALSE};
  Known before = fold(scope, chain->operands.items[0]), result = before;
  gboolean has_changed = before.node != chain->operands.items[0];
  gboolean connects = hy_operator_is(chain->operators[0], HY_GROUPS_CONNECTIVE);
  has_changed |= connects && is_decided(before);
  for (guint i = 1; i < chain->operands.count; i++) {
    Known next = fold(scope, chain->operands.items[i]);
    HyOperator op = chain->operators[i - 1];
    has_changed |= next.node != chain->operands.items[i] || (connects && is_decided(next));
    result = chain->each_holds && i > 1
                 ? join(scope, HY_OPERATOR_AND_THEN, result, join(scope, op, before, next))
                 : join(scope, op, result, next);
    before = next;
  }
  if (!has_changed && (hy_operator_is(chain->operators[0], HY_GROUPS_ARITHMETIC) || !is_decided(result)))
    result.node = node;
  return result;
}

static Known fold_unary(Scope *scope, const HyAst *node) {
  HyOperator op = node->unary.op;
  Known a = fold(scope, node->unary.operand);
  if (op == HY_OPERATOR_NOT)
    a = as_condition(scope, a);
  a.node = a.node == node->unary.operand ? node : hy_build_unary(scope->folded->pool, op, a.node);
  if (!isnan(a.value))
    a.value = op == HY_OPERATOR_NOT ? a.value == 0 : op == HY_OPERATOR_NEGATE ? -a.value : a.value;
  return a;
}

/* Of a matrix, a row, an index or a call, whose `parts` lie within `node`. */
static Known fold_parts(Scope *scope, const HyAst *node, const HyAstList *parts, gboolean follows_numbers) {
  g_autofree const HyAst **items = g_new(const HyAst *, parts->count + 1);
  Known result = {node, NAN, FALSE, TRUE};
  gboolean has_changed = FALSE;
  for (guint i = 0; i < parts->count; i++) {
    Known part = fold(scope, parts->items[i]);
    gboolean is_new = part.node != parts->items[i];
    items[i] = part.node;
    has_changed |= is_new;
    result.is_followed &= part.is_followed && (follows_numbers || !is_new || isnan(part.value));
  }
  if (has_changed) {
    HyAst *copy = hy_build_copy(scope->folded->pool, node);
    *(parts == &node->list ? &copy->list : &copy->apply.arguments) =
        hy_build_list(scope->folded->pool, items, parts->count);
    result.node = copy;
  }
  return result;
}

static Known fold_apply(Scope *scope, const HyAst *node) {
  const HyAst *base = node->apply.base;
  const Known *variable = base->kind == HY_AST_NAME ? look_up(scope, base->text) : NULL;
  Known result = fold_parts(scope, node, &node->apply.arguments, variable != NULL);
  /* A value has no rate, and after a jump a mode may be another. */
  if (variable == NULL && base->kind == HY_AST_NAME &&
      (g_str_equal(base->text, "der") || g_str_equal(base->text, "after")))
    return (Known){node, NAN, FALSE, result.node == node};
  Known whole = fold(scope, base);
  result.is_followed &= whole.is_followed && whole.node == base;
  return result;
}

static Known fold(Scope *scope, const HyAst *node) {
  switch (node->kind) {
  case HY_AST_NUMBER:
    return (Known){node, node->number, FALSE, TRUE};
  case HY_AST_NAME: {
    const Known *found = look_up(scope, node->text);
    Known known = found != NULL ? *found : nothing;
    if (found == NULL && (g_str_equal(node->text, "true") || g_str_equal(node->text, "false")))
      known.value = node->text[0] == 't';
    known.node = known.node != NULL ? known.node : node;
    return known;
  }
  case HY_AST_UNARY:
    return fold_unary(scope, node);
  case HY_AST_CHAIN:
    return fold_chain(scope, node);
  case HY_AST_MATRIX:
  case HY_AST_ROW:
    return fold_parts(scope, node, &node->list, TRUE);
  case HY_AST_APPLY:
  case HY_AST_BRACE:
    return fold_apply(scope, node);
  default:
    return (Known){node, NAN, FALSE, TRUE};
  }
}

static gboolean takes_room(const HyAst *node, gpointer room) {
  return --*(int *)room >= 0;
}

/* `is_chosen`: it stands in a branch that the given values chose. */
static void define(Scope *scope, const char *name, const HyAst *written, Known known, gboolean is_chosen) {
  double value = 0;
  gboolean is_number = hy_ast_is_number(known.node, &value), is_again = look_up(scope, name) != NULL;
  gboolean is_special = known.node != written || (is_chosen && scope->writes_out);
  known.decides |= is_chosen;
  int room = scope->is_in_block ? LONGEST_LOCAL : LONGEST_WRITTEN_OUT;
  if (is_special && !is_number && scope->writes_out)
    hy_ast_walk(known.node, takes_room, &room);
  if (!is_special || (!is_number && (!scope->writes_out || room < 0)))
    known.node = NULL;
  give(scope, name, known);
  /* The formulas that are written out may hold the name in its old meaning. */
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, scope->names);
  for (Known *other;
       is_again && scope->writes_out && g_hash_table_iter_next(&iter, NULL, (gpointer *)&other);)
    if (other->node != NULL && !hy_ast_is_number(other->node, &value))
      *other = (Known){NULL, other->value, other->decides, FALSE};
}

static gboolean forget_targets(const HyAst *node, gpointer data) {
  Scope *scope = data;
  HyAstList targets = node->kind == HY_AST_ASSIGN ? node->assign.targets
                      : node->kind == HY_AST_FOR  ? (HyAstList){&node->loop.variable, 1}
                                                  : (HyAstList){0};
  for (guint i = 0; i < targets.count; i++) {
    const HyAst *name = hy_ast_root_name(targets.items[i]);
    if (name != NULL)
      define(scope, name->text, name, (Known){name, NAN, FALSE, TRUE}, FALSE);
  }
  return hy_ast_has(node, HY_AST_IS_CONTROL);
}

static void fold_statements(Scope *scope, HyAstList statements, gboolean is_chosen, GPtrArray *result);

/* In a scope of their own. */
static HyAstList fold_body(Scope *scope, HyAstList statements) {
  g_auto(Scope) inner = scope_within(scope);
  g_autoptr(GPtrArray) result = g_ptr_array_new();
  fold_statements(&inner, statements, FALSE, result);
  scope->is_followed &= inner.is_followed;
  return hy_build_list(scope->folded->pool, (const HyAst **)result->pdata, result->len);
}

static Known fold_test(Scope *scope, const HyAst *subject, const HyAst *test) {
  if (subject == NULL)
    return as_condition(scope, fold(scope, test));
  HyAstList cases =
      test->kind == HY_AST_CELL && test->list.count == 1 ? test->list.items[0]->list : (HyAstList){&test, 1};
  Known any = number(scope, 0), left = fold(scope, subject);
  for (guint i = 0; i < cases.count; i++)
    any =
        join(scope, HY_OPERATOR_OR_ELSE, any, join(scope, HY_OPERATOR_EQ, left, fold(scope, cases.items[i])));
  if (isnan(any.value) || !left.decides)
    return (Known){test, NAN, FALSE, any.is_followed};
  return any;
}

static void fold_choice(Scope *scope, const HyAst *node, GPtrArray *result) {
  HyAstPool *pool = scope->folded->pool;
  g_autoptr(GPtrArray) kept = g_ptr_array_new();
  for (guint i = 0; i < node->choice.clauses.count; i++) {
    const HyAst *clause = node->choice.clauses.items[i];
    Known test =
        clause->clause.test ? fold_test(scope, node->choice.subject, clause->clause.test) : number(scope, 1);
    scope->is_followed &= test.is_followed;
    if (is_decided(test) && test.value == 0)
      continue;
    if (is_decided(test) && kept->len == 0) {
      fold_statements(scope, clause->clause.body, TRUE, result);
      return;
    }
    HyAst *copy = hy_build_copy(pool, clause);
    copy->clause.test = is_decided(test) ? NULL : test.node;
    copy->clause.body = fold_body(scope, clause->clause.body);
    g_ptr_array_add(kept, copy);
    if (is_decided(test))
      break;
  }
  if (kept->len == 0)
    return;
  HyAst *copy = hy_build_copy(pool, node);
  copy->choice.clauses = hy_build_list(pool, (const HyAst **)kept->pdata, kept->len);
  hy_ast_walk(copy, forget_targets, scope);
  g_ptr_array_add(result, copy);
}

static const HyAst *fold_assignment(Scope *scope, const HyAst *node, gboolean is_chosen) {
  Known known = fold(scope, node->assign.value);
  const HyAst *target = node->assign.targets.items[0];
  if (node->kind != HY_AST_ASSIGN)
    scope->is_followed &= known.is_followed;
  else if (node->assign.targets.count == 1 && target->kind == HY_AST_NAME)
    define(scope, target->text, node->assign.value, known, is_chosen);
  else
    forget_targets(node, scope);
  HyAst *copy = hy_build_copy(scope->folded->pool, node);
  copy->assign.value = known.node;
  return copy;
}

static const HyAst *fold_loop(Scope *scope, const HyAst *node) {
  HyAst *copy = hy_build_copy(scope->folded->pool, node);
  hy_ast_walk(node, forget_targets, scope);
  if (node->kind == HY_AST_FOR)
    copy->loop.body = fold_body(scope, node->loop.body);
  else if (node->kind == HY_AST_WHILE)
    copy->clause.body = fold_body(scope, node->clause.body);
  return copy;
}

static const HyAst *fold_block(Scope *scope, const HyAst *node) {
  HyAst *copy = hy_build_copy(scope->folded->pool, node);
  HyAstBlock *block = hy_ast_pool_keep(scope->folded->pool, node->block, sizeof *block);
  copy->block = block;
  if (block->condition != NULL) {
    Known condition = as_condition(scope, fold(scope, block->condition));
    block->condition = condition.node;
    if (!condition.is_followed)
      g_hash_table_add(scope->folded->unfinished, (gpointer)condition.node);
  }
  g_auto(Scope) inner = scope_within(scope);
  inner.is_in_block = TRUE;
  block->body = fold_body(&inner, block->body);
  if (!inner.is_followed)
    g_hash_table_add(scope->folded->unfinished, copy);
  return copy;
}

static const HyAst *fold_output(Scope *scope, const HyAst *node) {
  Known known = fold(scope, node->declaration.value);
  define(scope, node->declaration.name->text, node->declaration.value, known, FALSE);
  HyAst *copy = hy_build_copy(scope->folded->pool, node);
  copy->declaration.value = known.node;
  return copy;
}

static const HyAst *fold_measure(Scope *scope, const HyAst *node) {
  HyAst *copy = hy_build_copy(scope->folded->pool, node);
  copy->measure.value = fold(scope, node->measure.value).node;
  return copy;
}

static void fold_statements(Scope *scope, HyAstList statements, gboolean is_chosen, GPtrArray *result) {
  for (guint i = 0; i < statements.count; i++) {
    const HyAst *node = statements.items[i];
    if (node->kind == HY_AST_IF || node->kind == HY_AST_SWITCH) {
      fold_choice(scope, node, result);
      continue;
    }
    if (node->kind == HY_AST_ASSIGN || node->kind == HY_AST_DERIVATIVE || node->kind == HY_AST_NEXT)
      node = fold_assignment(scope, node, is_chosen);
    else if (hy_ast_has(node, HY_AST_IS_CONTROL))
      node = fold_loop(scope, node);
    else if (hy_ast_has(node, HY_AST_IS_MAP) || node->kind == HY_AST_STOP)
      node = fold_block(scope, node);
    else if (node->kind == HY_AST_OUTPUT)
      node = fold_output(scope, node);
    else if (node->kind == HY_AST_MEASURE)
      node = fold_measure(scope, node);
    g_ptr_array_add(result, (gpointer)node);
  }
}

gboolean hy_fold_takes(const HyVariable *parameter) {
  return parameter->value_names != NULL || parameter->is_switch;
}

static void bind_variables(Scope *scope, const HyVariables *variables, const double *values,
                           gboolean are_states) {
  for (guint i = 0; i < variables->variables->len; i++) {
    const HyVariable *variable = variables->variables->pdata[i];
    double value = values && variable->rows * variable->columns == 1 ? values[variable->first_slot] : NAN;
    if (!isnan(value) && (are_states || hy_fold_takes(variable)))
      give(scope, variable->name, number(scope, value));
    else
      give(scope, variable->name, scope->writes_out ? (Known){NULL, value, !isnan(value), TRUE} : nothing);
    for (guint k = 0; variable->value_names != NULL && variable->value_names[k] != NULL; k++)
      give(scope, variable->value_names[k], (Known){NULL, k + 1, FALSE, TRUE});
  }
}

HyFolded hy_fold_model(const HyModel *model, const double *parameters, const double *mode) {
  HyFolded folded = {.unfinished = g_hash_table_new(NULL, NULL), .pool = hy_ast_pool_new()};
  const Scope outside = {&folded, mode != NULL};
  g_auto(Scope) scope = scope_within(&outside);
  bind_variables(&scope, &model->system->parameters, parameters, FALSE);
  bind_variables(&scope, &model->system->states, mode, TRUE);
  folded.statements = fold_body(&scope, model->tree->statements);
  return folded;
}

void hy_folded_clear(HyFolded *folded) {
  g_clear_pointer(&folded->unfinished, g_hash_table_unref);
  g_clear_pointer(&folded->pool, g_ptr_array_unref);
}
