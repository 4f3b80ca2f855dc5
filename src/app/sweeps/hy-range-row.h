/* The controls for one axis of a sweep: what is varied, from where to where, and in how many values.
 *
 * Signal: changed (HyRangeRow *, gpointer), when something has been chosen or typed. */
#pragma once

#include <gtk/gtk.h>

#include "view/hy-sweep-setup.h"

#define HY_TYPE_RANGE_ROW (hy_range_row_get_type())
G_DECLARE_FINAL_TYPE(HyRangeRow, hy_range_row, HY, RANGE_ROW, GtkBox)

/* `choices` names what can be varied, and `number` is that of the axis. */
void hy_range_row_show(HyRangeRow *self, GListModel *choices, guint number, const HySweepAxis *axis);
/* Changes `axis` to what the controls say. If that makes no sense, it marks the field and returns what is
 * wrong, which the caller frees. */
char *hy_range_row_read(HyRangeRow *self, const HySolution *solution, guint max_count, HySweepAxis *axis);
