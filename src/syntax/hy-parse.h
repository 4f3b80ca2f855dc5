/* From text to a syntax tree. */
#pragma once

#include "syntax/hy-ast.h"

#define HY_MAX_WARNINGS 20

/* Immutable and shared between threads. It keeps its source, nodes and strings alive. */
typedef struct {
  HySource *source;
  HyAstList statements;      /* empty for a function file or a class file */
  HyAstList functions;       /* FUNCTION; a function file's main function is the first */
  const HyAst *classdef;     /* CLASS, or NULL */
  const HyAst *expression;   /* only from hy_parse_expression */
  char *title, *description; /* from the leading comment block; or NULL */
  GPtrArray *warnings;       /* HyDiagnostic */
  /* Private */
  struct HyArena *arena;
  GHashTable *functions_by_name;
} HyTree;

/* A .hyarc file. Its first mistake is the error. */
HyTree *hy_parse_model(HySource *source, HyDiagnostic **problem);
/* A .m file. A statement that does not parse, in a script or a function, becomes an HY_AST_ERROR; only
 * blocks that do not close and the limits are errors of the whole file. */
HyTree *hy_parse_matlab(HySource *source, HyDiagnostic **problem);
/* One expression, and nothing else. */
HyTree *hy_parse_expression(HySource *source, HyDiagnostic **problem);
/* The same with MATLAB's meanings, for text that a .m file evaluates. */
HyTree *hy_parse_matlab_expression(HySource *source, HyDiagnostic **problem);
/* One expression in brackets, which its author did not type. */
HyTree *hy_parse_bracketed_list(HySource *source, HyDiagnostic **problem);

HyTree *hy_tree_ref(HyTree *tree);
void hy_tree_unref(HyTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyTree, hy_tree_unref)

/* The first of its `functions` with that name, or NULL. */
const HyAst *hy_tree_function(const HyTree *tree, const char *name);

/* Whether `text` could be the name of a variable. */
gboolean hy_is_name(const char *text);
/* "h" for "ḣ" and for "ḧ", whether the dots are composed or combining; NULL if it has none. The caller frees
 * it. */
char *hy_name_without_dots(const char *name, guint *n_dots);
