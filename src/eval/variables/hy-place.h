/* Where a matrix lies within a variable, as in s.log or c{2}.v, so that it can be changed in place. */
#pragma once

#include "eval/hy-host.h"
#include "eval/values/hy-list.h"

#define HY_DEEPEST_PLACE 6

/* A variable, or an item of an item of ... its cell or struct. */
typedef struct {
  HySlot *slot;
  guint depth;
  guint items[HY_DEEPEST_PLACE]; /* 0 beyond `depth` */
} HyPlace;

#define HY_ONLY_ELEMENT G_MAXSIZE
/* Borrowed. */
HyValue *hy_place_value(const HyPlace *place);
/* Makes the value at the place unique, with all that hold it, where `*root` stands for the variable's value.
 * Returns where it is kept, or NULL on failure. */
HyValue **hy_place_open(HyEvaluator *ev, const HyPlace *place, HyValue **root);
/* Of two places in one variable. */
int hy_place_compare(const HyPlace *a, const HyPlace *b);
/* These run no code and never fail the evaluator. They return FALSE unless what is asked for plainly exists.
 */
/* Goes on to an element of a cell or, with `field`, to that of an element of a struct. */
gboolean hy_place_enter(HyPlace *place, gsize element, const char *field);
/* The one element that the indices name. */
gboolean hy_place_element(const HyPlace *place, HyValue *const *indices, guint count, gsize *element);
/* From an expression such as s(k).log, whose indices are numbers or variables. */
gboolean hy_place_find(HyEvaluator *ev, const HyAst *ast, HyPlace *place);

/* hy-edit.c */
/* Whether it has stored the value. If not, and there is no failure, that is for hy_store(). */
gboolean hy_try_edit(HyEvaluator *ev, const HyPlace *place, const HyList *arguments, const HyValue *value);

/* hy-spare-rows.c */
/* Of an array without pages. A matrix may be left with spare rows. */
gboolean hy_place_grow(HyEvaluator *ev, const HyPlace *place, gsize rows, gsize columns);
