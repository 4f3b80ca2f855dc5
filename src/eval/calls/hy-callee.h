/* Finding functions, and calling them. */
#pragma once

#include "eval/core/hy-evaluator.h"
#include "eval/values/hy-list.h"

struct HyCallables {
  GHashTable *functions; /* name → a model's FUNCTION */
  GHashTable *builtins;  /* name → HyBuiltin */
};

HyCallables *hy_callables_new(void);
void hy_callables_free(HyCallables *callables);

typedef struct HyClosure {
  const HyAst *lambda; /* or else a name, or else the whole file */
  char *name;
  const HyTree *file;
  HyScope *enclosing; /* for nested functions */
  HyValue *receiver;
  GHashTable *captured;
} HyClosure;

typedef struct {
  const HyAst *function;
  const HyTree *file; /* with no function: a script or a class */
  HyScope *enclosing;
  const HyBuiltin *builtin;
  gboolean is_package;
} HyCallee;

/* Finding nothing leaves it zero, and is not a failure. */
gboolean hy_find_callee(HyEvaluator *ev, const HyTree *file, HyScope *enclosing, const char *name,
                        HyCallee *callee);
gboolean hy_callee_exists(const HyCallee *callee);
/* A method of one of the arguments comes first. */
gboolean hy_call_callee(HyEvaluator *ev, const HyCallee *callee, const char *name, const HyList *arguments,
                        guint n_results, HyList *results);
gboolean hy_call_handle(HyEvaluator *ev, const HyValue *handle, const HyList *arguments, guint n_results,
                        HyList *results);
HyValue *hy_make_lambda(HyEvaluator *ev, const HyAst *lambda);
HyValue *hy_make_handle(HyEvaluator *ev, const char *name);
void hy_closure_free(HyClosure *closure);

/* hy-function.c */
/* `self` is the object under construction, or NULL. */
gboolean hy_call_function(HyEvaluator *ev, const HyCallee *callee, const HyValue *self,
                          const HyList *arguments, guint n_results, HyList *results);
gboolean hy_call_lambda(HyEvaluator *ev, const HyClosure *closure, const HyList *arguments, guint n_results,
                        HyList *results);
gboolean hy_ends_in(HyAstList names, const char *name);

/* hy-builtin-call.c */
gboolean hy_call_builtin(HyEvaluator *ev, const HyBuiltin *builtin, const HyList *arguments, guint n_results,
                         HyList *results);
