/* One number of a model: its name and label, an exact entry, a slider that can play by itself, and a reset.
 */
#pragma once

#include <gtk/gtk.h>

#include "app/document/hy-document.h"

#define HY_TYPE_VALUE_ROW (hy_value_row_get_type())
G_DECLARE_FINAL_TYPE(HyValueRow, hy_value_row, HY, VALUE_ROW, GtkBox)

/* Remove the row when the document's model no longer has that variable in those slots. */
HyValueRow *hy_value_row_new(HyDocument *document, HySlotKind kind);
/* `element` counts from 0, column by column. The row keeps no pointer to `variable`. */
void hy_value_row_bind(HyValueRow *self, const HyVariable *variable, guint element, gboolean shows_label);
