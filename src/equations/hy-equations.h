/* A model as a page of equations: its lines, and from them a picture or LaTeX. Any thread may call these. */
#pragma once

#include "equations/hy-math.h"
#include "model/hy-model.h"
#include "render/hy-export.h"

/* A heading, a formula, words, or a formula with words beside it. What it lacks is NULL. */
typedef struct {
  char *heading; /* plain text */
  HyTerm *formula;
  char *words; /* in the notation of type/hy-label.h */
} HyEquationLine;

/* Lines come in an array of HyEquationLine, which the caller unrefs. */
GPtrArray *hy_equation_lines_new(void);
/* Takes over `formula`, and copies the rest. */
void hy_equation_lines_add(GPtrArray *lines, const char *heading, HyTerm *formula, const char *words);

/* f, C, g and D, and all that they are written in. Choices and switches take their values in `inputs`, which
 * may be NULL. */
GPtrArray *hy_equations_of_model(const HyModel *model, const HyInputs *inputs);
/* Whether that gives the same lines for both. */
gboolean hy_equations_choose_alike(const HySystem *system, const HyInputs *a, const HyInputs *b);
/* The parameters and the initial state, with the values in `inputs`. */
GPtrArray *hy_equations_of_values(const HySystem *system, const HyInputs *inputs);
/* Both, or without `inputs` only the first. */
GPtrArray *hy_equations_of_page(const HyModel *model, const HyInputs *inputs);

/* One that knows the model's names. */
HyMath *hy_equations_new_math(const HyModel *model);

/* A formula of more ems than this shrinks alone, and does not take the page with it. */
#define HY_EQUATIONS_WIDEST_SHARED 19

/* Any member may be left zero. Lengths are in pixels. */
typedef struct {
  HyThemeKind theme;
  const char *font;
  double font_size;
  double width; /* if given, the type shrinks until all fits; the height is always what the lines need */
  double scale;
} HyEquationsStyle;

/* The caller frees these. */
HyDisplayList *hy_equations_draw(const GPtrArray *lines, HyEquationsStyle style);
/* Plain amsmath, for \input. */
char *hy_equations_to_latex(const GPtrArray *lines);
/* A file's contents: that LaTeX for HY_IMAGE_TEX, and else the picture, as for paper. Errors are those of
 * hy_export_list(). */
GBytes *hy_equations_export(const GPtrArray *lines, HyEquationsStyle style, HyImageFormat format,
                            GError **error);
