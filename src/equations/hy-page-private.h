/* What the pages for .hyarc files and for HyEQ files share. */
#pragma once

#include "equations/hy-equations.h"
#include "equations/hy-math-statements.h"

typedef struct {
  const HyModel *model;
  HyAstList statements; /* of a .hyarc file, with the choices folded in */
  HyMath *math;
  GPtrArray *lines;
  /* The letters for the state and for each HyMap, which yield to the model's own names. */
  const char *state, *maps[HY_N_MAPS];
  /* The names that the lines so far use, whose definitions the page must give. */
  GHashTable *needed;
} HyPage;

HyTerm *hy_page_letter(const char *name, guint number);
HyTerm *hy_page_space(HyPage *page);
/* The points, called `state`, at which `condition` holds. Takes it over. */
HyTerm *hy_page_set(const char *state, HyTerm *condition);
void hy_page_add_equation(HyPage *page, HyTerm *left, HyTerm *right);
/* The local variables of statements that are equations, after the word "where". */
void hy_page_add_locals(HyPage *page, HyAstList statements, const char *except);
/* `left`, which is taken over, as the result of a FUNCTION or a LAMBDA. */
void hy_page_add_function(HyPage *page, HyTerm *left, const HyAst *function);
void hy_page_note_needs(HyPage *page, const HyAst *node);

void hy_page_add_blocks(HyPage *page);
void hy_page_add_matlab_maps(HyPage *page);
