/* Classes and their objects. */
#pragma once

#include "eval/calls/hy-callee.h"

/* A property or a method, and the class file that it is written in. */
typedef struct {
  const HyAst *definition;
  const HyTree *file;
} HyMember;

typedef struct {
  const HyTree *file;
  const char *name;
  GPtrArray *bases;   /* HyClass, borrowed */
  GArray *properties; /* HyMember, inherited ones first */
  GHashTable *methods;
  GHashTable *property_numbers; /* name → index, from 1 */
  gboolean is_handle, is_complete;
} HyClass;

/* Belongs to its evaluator, since handles may refer to each other in a ring. */
typedef struct HyObject {
  const HyClass *class;
  GPtrArray *slots; /* one for each property */
} HyObject;

HyClasses *hy_classes_new(void);
void hy_classes_free(HyClasses *classes);

const HyClass *hy_class_of_file(HyEvaluator *ev, const HyTree *file);
gboolean hy_class_method(const HyClass *class, const char *name, HyCallee *callee);
int hy_class_property(const HyClass *class, const char *name);
HyValue *hy_property_default(HyEvaluator *ev, const HyClass *class, guint index, guint instance);
HyValue *hy_construct(HyEvaluator *ev, const HyTree *file, const HyList *arguments);
gboolean hy_call_super(HyEvaluator *ev, const HyAst *super, const HyList *arguments, guint n_results,
                       HyList *results);
/* Whether the class has a `get.` or `set.` method for the property, other than the one now running. */
gboolean hy_find_accessor(HyEvaluator *ev, const HyClass *class, const char *prefix, const char *name,
                          HyCallee *callee);
HyValue *hy_object_copy(HyEvaluator *ev, const HyValue *object);
/* Makes those unknown that the user's own classes declare. */
void hy_spoil_properties(HyEvaluator *ev, const HyValue *object, const HyValue *unknown);
gboolean hy_fail_on_member(HyEvaluator *ev, const HyClass *class, const char *name);
