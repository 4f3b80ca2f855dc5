/* What a right click on an equation offers: copying and exporting it, or the whole page. */
#pragma once

#include "app/document/hy-document.h"
#include "app/equations/hy-formula-view.h"

typedef struct HyEquationsMenu HyEquationsMenu;

/* Gives `view` the actions "equations.…" and a popover. It borrows both arguments. */
HyEquationsMenu *hy_equations_menu_new(GtkWidget *view, HyDocument *document);
/* When the view is disposed of. */
void hy_equations_menu_free(HyEquationsMenu *menu);

/* Opens for a formula within the view from now on, and lets Ctrl+C copy it. */
void hy_equations_menu_serve(HyEquationsMenu *menu, HyFormulaView *formula);
