/* Sets a figure or a movie up, with a preview, and exports or copies it. It keeps nothing: each choice but
 * the format is a key of the view. */
#pragma once

#include <adwaita.h>

#include "app/explore/hy-subject.h"

#define HY_TYPE_FIGURE_DIALOG (hy_figure_dialog_get_type())
G_DECLARE_FINAL_TYPE(HyFigureDialog, hy_figure_dialog, HY, FIGURE_DIALOG, AdwWindow)

/* The caller destroys it before the subject's page goes, unless the user has closed it. */
GtkWindow *hy_figure_dialog_present(GtkWindow *parent, const HySubject *subject, gboolean is_movie);
