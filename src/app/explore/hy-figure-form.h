/* Which keys the dialog of a figure or a movie offers, and in what order. */
#pragma once

#include "app/explore/hy-key-row.h"

/* Adds to `column` a group of rows for each thing that the picture has a use for. Returns the rows
 * (HyKeyRow), which are yet to be shown; the caller unrefs the array. */
GPtrArray *hy_figure_form_fill(GtkBox *column, HyExplorer *explorer, const HyPicture *picture,
                               gboolean is_movie);
