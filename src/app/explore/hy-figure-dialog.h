/* Sets a figure up for paper, with a preview, and exports or copies it. Closing only hides the dialog, so
 * that the next figure gets the same set-up. */
#pragma once

#include <adwaita.h>

#include "app/document/hy-document.h"
#include "plot/hy-figure.h"

#define HY_TYPE_FIGURE_DIALOG (hy_figure_dialog_get_type())
G_DECLARE_FINAL_TYPE(HyFigureDialog, hy_figure_dialog, HY, FIGURE_DIALOG, AdwWindow)

/* `setup` is NULL, or a dictionary (a{sv}) from hy_figure_dialog_store(). */
HyFigureDialog *hy_figure_dialog_new(GtkWindow *parent, HyDocument *document, GVariant *setup);
/* All that its controls hold. The result is floating. */
GVariant *hy_figure_dialog_store(HyFigureDialog *self);
/* Takes a copy of the figure, whose size does not matter. */
void hy_figure_dialog_present(HyFigureDialog *self, const HyFigure *figure);
