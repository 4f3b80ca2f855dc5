#include "hy-print-tree.h"

#include "base/hy-number.h"
#include "hy-test.h"

typedef struct {
  GString *out;
  const HyAst *parent;
} Printer;

static void print_node(GString *out, const HyAst *node);

static gboolean print_child(const HyAst *node, gpointer data) {
  const Printer *printer = data;

  if (node == printer->parent)
    return TRUE;
  g_string_append_c(printer->out, ' ');
  print_node(printer->out, node);
  return FALSE;
}

static gboolean print_leaf(GString *out, const HyAst *node) {
  if (node->kind == HY_AST_NUMBER || node->kind == HY_AST_IMAGINARY)
    g_string_append_printf(out, "%s%s", HY_ROUNDED(node->number, 15), node->kind == HY_AST_NUMBER ? "" : "i");
  else if (node->kind == HY_AST_CHARS)
    g_string_append_printf(out, "'%s'", node->text);
  else if (node->kind == HY_AST_STRING)
    g_string_append_printf(out, "\"%s\"", node->text);
  else if (node->kind == HY_AST_NAME || node->kind == HY_AST_HANDLE)
    g_string_append_printf(out, "%s%s", node->kind == HY_AST_NAME ? "" : "@", node->text);
  else if (node->kind == HY_AST_SUPER)
    g_string_append_printf(out, "%s@%s", node->super.name, node->super.base);
  else
    return FALSE;
  return TRUE;
}

static void print_head(GString *out, const HyAst *node) {
  static const char *const heads[] = {
      [HY_AST_COLON] = ":",       [HY_AST_END] = "end",
      [HY_AST_IGNORE] = "~",      [HY_AST_RANGE] = "range",
      [HY_AST_MATRIX] = "matrix", [HY_AST_CELL] = "cell",
      [HY_AST_ROW] = "row",       [HY_AST_APPLY] = "apply",
      [HY_AST_BRACE] = "brace",   [HY_AST_DYNAMIC_FIELD] = ".",
      [HY_AST_LAMBDA] = "lambda", [HY_AST_EXPRESSION] = "do",
      [HY_AST_ASSIGN] = "=",      [HY_AST_IF] = "if",
      [HY_AST_SWITCH] = "switch", [HY_AST_CLAUSE] = "clause",
      [HY_AST_FOR] = "for",       [HY_AST_WHILE] = "while",
      [HY_AST_BREAK] = "break",   [HY_AST_CONTINUE] = "continue",
      [HY_AST_RETURN] = "return", [HY_AST_GLOBAL] = "global",
      [HY_AST_TRY] = "try",       [HY_AST_PERSISTENT] = "persistent",
      [HY_AST_ERROR] = "error",
  };

  if (node->kind == HY_AST_UNARY)
    g_string_append(out, hy_operator_text(node->unary.op));
  else if (node->kind == HY_AST_CHAIN)
    for (guint i = 0; i + 1 < node->chain.operands.count; i++)
      g_string_append(out, hy_operator_text(node->chain.operators[i]));
  else if (node->kind == HY_AST_FIELD)
    g_string_append_printf(out, ".%s", node->field.name);
  else if (node->kind == HY_AST_FUNCTION)
    g_string_append_printf(out, "%s:%s", node->function->is_static ? "static" : "function",
                           node->function->name);
  else if (node->kind == HY_AST_CLASS)
    g_string_append_printf(out, "class:%s", node->classdef->name);
  else if (node->kind == HY_AST_PROPERTY)
    g_string_append_printf(out, "%s:%s", node->property.is_constant ? "constant" : "property",
                           node->property.name);
  else
    g_string_append(out, node->kind < G_N_ELEMENTS(heads) ? heads[node->kind] : "declaration");
}

static void print_node(GString *out, const HyAst *node) {
  if (print_leaf(out, node))
    return;
  g_string_append_c(out, '(');
  print_head(out, node);
  hy_ast_walk(node, print_child, &(Printer){out, node});
  g_string_append_c(out, ')');
}

char *hy_print_parsed(HyParseFunction parse, const char *text) {
  g_autoptr(HySource) source = hy_source_new("test", text, -1);
  g_autoptr(HyDiagnostic) problem = NULL;
  g_autoptr(HyTree) tree = parse(source, &problem);

  g_assert_true((tree == NULL) == (problem != NULL));
  if (!tree) {
    HyPosition position = hy_source_position(source, problem->span.start);
    return g_strdup_printf("%u:%u: %s", position.line, position.column, problem->message);
  }

  Printer printer = {g_string_new(NULL)};
  hy_ast_walk(tree->expression, print_child, &printer);
  hy_ast_walk(tree->classdef, print_child, &printer);
  hy_ast_walk_list(tree->statements, print_child, &printer);
  hy_ast_walk_list(tree->functions, print_child, &printer);
  return g_strchug(g_string_free(printer.out, FALSE));
}

void hy_check_trees(HyParseFunction parse, const HyParseCase *cases, gsize count) {
  for (gsize i = 0; i < count; i++) {
    g_autofree char *printed = hy_print_parsed(parse, cases[i].text);
    g_assert_cmpstr(printed, ==, cases[i].expected);
  }
}

void hy_check_errors(HyParseFunction parse, const HyParseCase *cases, gsize count) {
  for (gsize i = 0; i < count; i++) {
    g_autofree char *printed = hy_print_parsed(parse, cases[i].text);
    hy_assert_matches(printed, cases[i].expected);
  }
}
