/* One typeset formula, in the colour and at the size of the widget's font. It has the signal of
 * hy-context-menu.h. */
#pragma once

#include <gtk/gtk.h>

#include "equations/hy-term.h"

#define HY_TYPE_FORMULA_VIEW (hy_formula_view_get_type())
G_DECLARE_FINAL_TYPE(HyFormulaView, hy_formula_view, HY, FORMULA_VIEW, GtkWidget)

/* In a narrow place the type shrinks, down to a limit, until `fitted_width` ems fit: give the formulas of one
 * page the same, so that they keep one size. */
GtkWidget *hy_formula_view_new(const HyTerm *formula, double fitted_width);
const char *hy_formula_view_get_notation(HyFormulaView *self);

/* In ems. */
double hy_formula_width(const HyTerm *formula);
