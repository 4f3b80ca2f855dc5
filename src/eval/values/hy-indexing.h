/* Reading and writing a(...). */
#pragma once

#include "eval/values/hy-list.h"

/* hy-subscript.c */
#define HY_OPEN G_MAXUINT

typedef struct {
  gboolean is_colon;
  gsize count;
  guint rows, columns, pages; /* as it was written */
  guint *at;                  /* from 0, or HY_OPEN; NULL for a colon */
  HyValue *open;              /* has the indices that are HY_OPEN; NULL if there is none */
  gsize reach;                /* the largest index that is known, from 1 */
} HySubscript;

typedef struct {
  HySubscript of[3];
  guint count;
  gsize extents[3]; /* of the array, as these subscripts see it */
} HySubscripts;

gsize hy_extent(const HyValue *value, guint position, guint count);
gboolean hy_subscripts_init(HyEvaluator *ev, HySubscripts *subscripts, const HyValue *array,
                            const HyList *arguments);
void hy_subscripts_clear(HySubscripts *subscripts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HySubscripts, hy_subscripts_clear)
gboolean hy_is_colon(const HyValue *value);
gboolean hy_is_open_mask(const HyValue *value);
HyScalar hy_index_fault(HyEvaluator *ev, gsize extent);

static inline guint hy_subscript_at(const HySubscript *subscript, gsize k) {
  return subscript->at != NULL ? subscript->at[k] : (guint)k;
}

/* hy-index.c */
HyValue *hy_index(HyEvaluator *ev, const HyValue *array, const HyList *arguments);

/* hy-store.c */
/* After `stored` is written into `array`: an integer class rounds it, and other unlike types become double.
 */
void hy_adapt_type(HyEvaluator *ev, HyValue *array, const HyValue *stored);
/* On failure `*place`, which may be NULL, keeps its meaning. */
gboolean hy_store(HyEvaluator *ev, HyValue **place, const HyList *arguments, const HyValue *value);
gboolean hy_delete(HyEvaluator *ev, HyValue **place, const HyList *arguments);
/* Whether `value` can be stored there. */
gboolean hy_subscripts_fit(const HySubscripts *subscripts, const HyValue *value);
/* The one element that the arguments name, which is added if need be. */
gboolean hy_reach_element(HyEvaluator *ev, HyValue **place, const HyList *arguments, gsize *index);

/* hy-lookup.c */
GHashTable *hy_lanes_new(void);
/* Among `count` elements of the array that lie `stride` apart. `index` is no number. */
HyScalar hy_lookup_in_lane(HyEvaluator *ev, const HyValue *array, guint start, guint stride, guint count,
                           HyScalar index, HyScalar fault);
