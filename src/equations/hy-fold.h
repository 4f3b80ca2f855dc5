/* Partial evaluation of a .hyarc file, for the reader: some names take their values, the conditions that
 * these decide go, and so do the branches that are then dead. All else keeps the author's names and form. */
#pragma once

#include "equations/hy-build.h"
#include "model/hy-model.h"

typedef struct {
  /* The top level, with the blocks and the outputs in their order. A condition that is decided is a number.
   */
  HyAstList statements;
  /* Those conditions and blocks in which a value went where it cannot be followed, as into a function. They
   * are still true, but may show what a writer would have left out. */
  GHashTable *unfinished;
  HyAstPool *pool;
} HyFolded;

/* The parameters that are choices or switches take their values in `parameters`. With `mode`, which has a
 * value or NaN for each component of the state, those states take theirs too, definitions that depend on
 * either are written out, and any parameter decides a condition. */
HyFolded hy_fold_model(const HyModel *model, const double *parameters, const double *mode);
void hy_folded_clear(HyFolded *folded);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HyFolded, hy_folded_clear)

/* Whether it has named values, or is true or false. */
gboolean hy_fold_takes(const HyVariable *parameter);
