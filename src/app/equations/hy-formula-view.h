/* One typeset formula, in the colour and at the size of the widget's font. */
#pragma once

#include <gtk/gtk.h>

#include "app/equations/hy-box.h"

#define HY_TYPE_FORMULA_VIEW (hy_formula_view_get_type())
G_DECLARE_FINAL_TYPE(HyFormulaView, hy_formula_view, HY, FORMULA_VIEW, GtkWidget)

/* Takes over the box. In a narrow place the type shrinks, down to a limit, until `fitted_width` ems fit:
 * give the formulas of one page the same, so that they keep one size. */
GtkWidget *hy_formula_view_new(HyBox *box, double fitted_width);
