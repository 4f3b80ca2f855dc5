#include "eval/calls/hy-object.h"

#include "base/hy-suggest.h"
#include "eval/branches/hy-branch.h"
#include "eval/calls/hy-callee.h"
#include "eval/calls/hy-validation.h"
#include "eval/values/hy-list.h"
#include "eval/values/hy-storage.h"
#include "eval/variables/hy-scope.h"
#include "eval/walk/hy-expression.h"
#include "eval/walk/hy-statement.h"

struct HyClasses {
  GHashTable *of_files; /* HyTree → HyClass */
  GPtrArray *objects;
};

static void free_class(HyClass *class) {
  g_ptr_array_unref(class->bases);
  g_array_unref(class->properties);
  g_hash_table_unref(class->methods);
  g_hash_table_unref(class->property_numbers);
  g_free(class);
}

static void free_object(HyObject *object) {
  g_ptr_array_unref(object->slots);
  g_free(object);
}

HyClasses *hy_classes_new(void) {
  HyClasses *classes = g_new(HyClasses, 1);
  *classes = (HyClasses){
      .of_files = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)free_class),
      .objects = g_ptr_array_new_with_free_func((GDestroyNotify)free_object),
  };
  return classes;
}

void hy_classes_free(HyClasses *classes) {
  g_hash_table_unref(classes->of_files);
  g_ptr_array_unref(classes->objects);
  g_free(classes);
}

static const HyMember *property_at(const HyClass *class, guint index) {
  return &g_array_index(class->properties, HyMember, index);
}

int hy_class_property(const HyClass *class, const char *name) {
  return GPOINTER_TO_INT(g_hash_table_lookup(class->property_numbers, name)) - 1;
}

static void add_property(HyClass *class, const HyMember *member) {
  const char *name = member->definition->property.name;
  int index = hy_class_property(class, name);
  if (index >= 0) {
    g_array_index(class->properties, HyMember, index) = *member;
    return;
  }
  g_array_append_vals(class->properties, member, 1);
  g_hash_table_insert(class->property_numbers, (gpointer)name, GUINT_TO_POINTER(class->properties->len));
}

static void add_method(HyClass *class, const HyMember *member) {
  g_hash_table_insert(class->methods, (gpointer)member->definition->function->name,
                      g_memdup2(member, sizeof *member));
}

static gboolean inherit(HyEvaluator *ev, HyClass *class, const char *name) {
  static const char *const handles[] = {"handle", "matlab.mixin.Copyable", "matlab.mixin.SetGet", NULL};
  if (g_strv_contains(handles, name)) {
    class->is_handle = TRUE;
    return TRUE;
  }
  HyCallee callee;
  if (!hy_find_callee(ev, class->file, NULL, name, &callee))
    return FALSE;
  if (callee.file == NULL || callee.file->classdef == NULL)
    return hy_eval_unsupported(ev, _("the class “%s”, which %s is built on, was not found"), name,
                               class->name);
  const HyClass *base = hy_class_of_file(ev, callee.file);
  if (base == NULL)
    return FALSE;
  g_ptr_array_add(class->bases, (gpointer)base);
  class->is_handle |= base->is_handle;
  for (guint i = 0; i < base->properties->len; i++)
    add_property(class, property_at(base, i));
  GHashTableIter iter;
  gpointer method;
  g_hash_table_iter_init(&iter, base->methods);
  while (g_hash_table_iter_next(&iter, NULL, &method))
    add_method(class, method);
  return TRUE;
}

const HyClass *hy_class_of_file(HyEvaluator *ev, const HyTree *file) {
  HyClass *class = g_hash_table_lookup(ev->classes->of_files, file);
  if (class != NULL)
    return class->is_complete || hy_eval_fail(ev, _("the class “%s” is built on itself"), class->name) ? class
                                                                                                       : NULL;
  const HyAstClass *definition = file->classdef->classdef;
  class = g_new0(HyClass, 1);
  *class = (HyClass){file,
                     definition->name,
                     g_ptr_array_new(),
                     g_array_new(FALSE, FALSE, sizeof(HyMember)),
                     g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                     g_hash_table_new(g_str_hash, g_str_equal)};
  g_hash_table_insert(ev->classes->of_files, (gpointer)file, class);
  for (guint i = 0; i < definition->bases.count; i++)
    if (!inherit(ev, class, definition->bases.items[i]->text)) {
      g_hash_table_remove(ev->classes->of_files, file);
      return NULL;
    }
  for (guint i = 0; i < definition->properties.count; i++)
    add_property(class, &(HyMember){definition->properties.items[i], file});
  for (guint i = 0; i < definition->methods.count; i++)
    add_method(class, &(HyMember){definition->methods.items[i], file});
  class->is_complete = TRUE;
  return class;
}

gboolean hy_class_method(const HyClass *class, const char *name, HyCallee *callee) {
  const HyMember *method = g_hash_table_lookup(class->methods, name);
  if (method != NULL)
    *callee = (HyCallee){.function = method->definition, .file = method->file};
  return method != NULL;
}

static const HyClass *find_ancestor(const HyClass *class, const char *name) {
  const char *dot = strrchr(name, '.');
  const HyClass *found = strcmp(class->name, dot != NULL ? dot + 1 : name) == 0 ? class : NULL;
  for (guint i = 0; found == NULL && i < class->bases->len; i++)
    found = find_ancestor(class->bases->pdata[i], name);
  return found;
}

gboolean hy_value_is_a(const HyValue *value, const char *class_name) {
  return value->kind == HY_VALUE_OBJECT &&
         (find_ancestor(value->object->class, class_name) != NULL ||
          (value->object->class->is_handle && strcmp(class_name, "handle") == 0));
}

gboolean hy_fail_on_member(HyEvaluator *ev, const HyClass *class, const char *name) {
  g_autofree const char **names = g_new(const char *, class->properties->len + 1);
  for (guint i = 0; i < class->properties->len; i++)
    names[i] = property_at(class, i)->definition->property.name;
  const char *nearest = hy_suggest(name, names, class->properties->len);
  if (nearest != NULL)
    return hy_eval_unsupported(ev, _("%s has no property or method “%s”. Did you mean “%s”?"), class->name,
                               name, nearest);
  return hy_eval_unsupported(ev, _("%s has no property or method “%s” that is supported"), class->name, name);
}

HyValue *hy_property_default(HyEvaluator *ev, const HyClass *class, guint index, guint instance) {
  const HyMember *member = property_at(class, index);
  const HyAstProperty *property = &member->definition->property;
  if (property->value == NULL)
    return hy_implicit_default(ev, property);
  /* A constant is part of the set-up, even where f is the first to read it. */
  HyScope *outer = ev->frame.scope;
  HySpan span = ev->frame.span;
  gboolean in_model = ev->in_model;
  ev->in_model = in_model && !property->is_constant;
  ev->frame.scope = hy_scope_new_call(ev, member->file);
  HyValue *value = hy_evaluate_named(ev, property->value, HY_LITERAL_NAMED, property->name,
                                     property->is_constant ? 0 : instance);
  if (!hy_validate(ev, property, &value))
    g_clear_pointer(&value, hy_value_unref);
  if (value == NULL && (value = hy_recover(ev, member->definition->span)) != NULL) {
    g_autoptr(HyValue) unknown = value;
    value = hy_name_unknown(ev, property->name, unknown);
  }
  hy_scope_end_call(ev->frame.scope);
  ev->frame.scope = outer;
  ev->frame.span = span;
  ev->in_model = in_model;
  return value;
}

static HyValue *new_object(HyEvaluator *ev, const HyClass *class) {
  HyValue *value = hy_value_new_bare(ev, HY_VALUE_OBJECT);
  value->object = g_new(HyObject, 1);
  *value->object = (HyObject){class, g_ptr_array_new_with_free_func((GDestroyNotify)hy_slot_unref)};
  g_ptr_array_add(ev->classes->objects, value->object);
  for (guint i = 0; i < class->properties->len; i++) {
    HySlot *slot = hy_slot_new(property_at(class, i)->definition->property.name, ev->branches->serial);
    slot->value = hy_value_new_empty(ev);
    g_ptr_array_add(value->object->slots, slot);
    if (class->is_handle)
      hy_slot_share(ev, slot);
  }
  /* Objects last as long as the evaluator, so the limit on work must also bound their memory. */
  ev->budget.work += (guint64)(class->properties->len + 1) * 16 * HY_WORK_OF_STEP;
  return value;
}

static void set_slot(const HyValue *object, guint index, HyValue *value) {
  HySlot *slot = object->object->slots->pdata[index];
  hy_value_unref(slot->value);
  slot->value = value;
}

HyValue *hy_object_copy(HyEvaluator *ev, const HyValue *object) {
  HyValue *copy = new_object(ev, object->object->class);
  for (guint i = 0; i < object->object->slots->len; i++)
    set_slot(copy, i, hy_value_ref(hy_slot_value(object->object->slots->pdata[i])));
  return copy;
}

void hy_spoil_properties(HyEvaluator *ev, const HyValue *object, const HyValue *unknown) {
  const HyClass *class = object->object->class;
  for (guint i = 0; i < class->properties->len; i++) {
    const HyMember *member = property_at(class, i);
    if (!member->definition->property.is_constant && !ev->host->is_library(ev->host_data, member->file))
      hy_slot_write(ev, object->object->slots->pdata[i],
                    hy_name_unknown(ev, member->definition->property.name, unknown));
  }
}

static gboolean find_super_call(const HyAst *node, gpointer data) {
  const HyClass **base = data;
  if (*base != NULL && node->kind == HY_AST_SUPER && find_ancestor(*base, node->super.base) == *base)
    *base = NULL;
  return TRUE;
}

/* The constructors of the bases run first, unless the class's own calls them. With none, they get its
 * arguments. */
static HyValue *run_constructor(HyEvaluator *ev, const HyClass *class, const HyValue *object,
                                const HyList *arguments) {
  HyCallee constructor = {0};
  gboolean has_own = hy_class_method(class, class->name, &constructor);
  g_autoptr(HyValue) self = hy_value_ref(object);
  for (guint i = 0; self != NULL && i < class->bases->len; i++) {
    const HyClass *base = class->bases->pdata[i];
    if (has_own)
      hy_ast_walk_list(constructor.function->function->body, find_super_call, &base);
    if (base != NULL) {
      g_autoptr(HyValue) earlier = self;
      self = run_constructor(ev, base, earlier, has_own ? &(HyList){0} : arguments);
    }
  }
  if (self == NULL || !has_own)
    return g_steal_pointer(&self);
  g_auto(HyList) results = {0};
  return hy_call_function(ev, &constructor, self, arguments, 1, &results) ? g_steal_pointer(&results.items[0])
                                                                          : NULL;
}

HyValue *hy_construct(HyEvaluator *ev, const HyTree *file, const HyList *arguments) {
  const HyClass *class = hy_class_of_file(ev, file);
  if (class == NULL)
    return NULL;
  g_autoptr(HyValue) object = new_object(ev, class);
  guint instance = ev->classes->objects->len;
  for (guint i = 0; i < class->properties->len; i++) {
    HyValue *value = hy_property_default(ev, class, i, instance);
    if (value == NULL)
      return NULL;
    set_slot(object, i, value);
  }
  return run_constructor(ev, class, object, arguments);
}

gboolean hy_call_super(HyEvaluator *ev, const HyAst *super, const HyList *arguments, guint n_results,
                       HyList *results) {
  const HyTree *file = ev->frame.scope->file;
  const HyClass *class = file != NULL ? g_hash_table_lookup(ev->classes->of_files, file) : NULL;
  const HyClass *base = class != NULL ? find_ancestor(class, super->super.base) : NULL;
  const HyValue *self = hy_scope_lookup(ev->frame.scope, super->super.name);
  if (base == NULL)
    return hy_eval_unsupported(ev, _("“%s” is not a base of this class"), super->super.base);
  if (self == NULL) {
    HyCallee method = {0};
    return hy_class_method(base, super->super.name, &method)
               ? hy_call_function(ev, &method, NULL, arguments, n_results, results)
               : hy_fail_on_member(ev, base, super->super.name);
  }
  HyValue *object = run_constructor(ev, base, self, arguments);
  if (object == NULL)
    return FALSE;
  hy_eval_assign_here(ev, super->super.name, hy_value_ref(object));
  hy_list_add(results, object);
  return TRUE;
}

gboolean hy_find_accessor(HyEvaluator *ev, const HyClass *class, const char *prefix, const char *name,
                          HyCallee *callee) {
  g_autofree char *method = g_strconcat(prefix, name, NULL);
  return hy_class_method(class, method, callee) && callee->function->function != ev->frame.scope->function;
}

HyValue *hy_get_property(HyEvaluator *ev, const HyValue *object, const char *name) {
  const HyClass *class = object->object->class;
  int index = hy_class_property(class, name);
  HyCallee getter = {0};
  if (index < 0) {
    hy_fail_on_member(ev, class, name);
    return NULL;
  }
  if (!hy_find_accessor(ev, class, "get.", name, &getter))
    return hy_value_ref(hy_slot_value(object->object->slots->pdata[index]));
  g_auto(HyList) arguments = {0};
  g_auto(HyList) results = {0};
  hy_list_add(&arguments, hy_value_ref(object));
  return hy_call_function(ev, &getter, NULL, &arguments, 1, &results) ? g_steal_pointer(&results.items[0])
                                                                      : NULL;
}
