/* The controls for one axis of a sweep: what is varied, from where to where, and in how many values.
 *
 * Signal: changed (HyRangeRow *, gpointer), when something has been chosen or typed. */
#pragma once

#include <gtk/gtk.h>

#include "view/hy-sweep-setup.h"

#define HY_TYPE_RANGE_ROW (hy_range_row_get_type())
G_DECLARE_FINAL_TYPE(HyRangeRow, hy_range_row, HY, RANGE_ROW, GtkBox)

/* `choices` is a GtkStringList of what can be varied. Seeds are consecutive, so they have only their ends. */
void hy_range_row_show(HyRangeRow *self, GListModel *choices, guint choice, const HySweepAxis *axis,
                       gboolean is_of_seeds);
guint hy_range_row_get_choice(HyRangeRow *self);
/* Writes the numbers into `axis`; or else leaves it, and returns what is wrong, which the caller frees. */
char *hy_range_row_read(HyRangeRow *self, guint max_count, HySweepAxis *axis);
