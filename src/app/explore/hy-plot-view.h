/* All the plots of a document, with the toolbar that chooses among them and sets them up.
 * What it shows is the document's view set-up, whose keys are listed in docs/figures.md.
 *
 * Signal: changed (HyPlotView *, gpointer), when the view or the runs may have. */
#pragma once

#include <adwaita.h>

#include "app/document/hy-document.h"
#include "app/widgets/hy-shortcut.h"

#define HY_TYPE_PLOT_VIEW (hy_plot_view_get_type())
G_DECLARE_FINAL_TYPE(HyPlotView, hy_plot_view, HY, PLOT_VIEW, AdwBin)

GtkWidget *hy_plot_view_new(HyDocument *document);

/* Moves the toolbar to the start of a row of the window, so that it also spans what is beside the view. */
void hy_plot_view_move_toolbar(HyPlotView *self, GtkBox *row);
/* The buttons for the groups of views. */
GtkWidget *hy_plot_view_new_switcher(HyPlotView *self);

/* Adds the actions of the plots and their exports to the window, where the toolbar looks for them. Call it
 * once. */
void hy_plot_view_add_actions(HyPlotView *self, GActionMap *window);
const HyShortcut *hy_plot_view_shortcuts(void);
/* Borrowed. */
GMenuModel *hy_plot_view_get_export_menu(HyPlotView *self);

/* Reads an arc in the background and shows it beside the solution. A failure is shown to the user. */
void hy_plot_view_open_csv(HyPlotView *self, GFile *file);

/* Its part of a workspace (see hy-workspace.h): the runs that are compared, and the shelf of labels. */
void hy_plot_view_store(HyPlotView *self, GVariantDict *workspace);
/* Call once the document is opened. Returns whether there are runs to come. */
gboolean hy_plot_view_restore(HyPlotView *self, GVariant *workspace);
void hy_plot_view_reset(HyPlotView *self);

/* Adds a view that is not a plot of one solution, as the sweep is. `name` is its value of the key "plot".
 * `page` implements HyPlotPage if it has axes. While it is hidden, the picture page stands in. */
void hy_plot_view_add_page(HyPlotView *self, const char *name, GtkWidget *page);
/* For a picture of that kind outside the plots, which has the signal of hy-context-menu.h. */
void hy_plot_view_offer_exports(HyPlotView *self, GtkWidget *picture, const char *kind);
