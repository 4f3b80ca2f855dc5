/* A matrix or a long vector, in the same room whatever its size: an entry for all of it, and a slider for one
 * chosen element. */
#pragma once

#include <gtk/gtk.h>

#include "app/document/hy-document.h"

#define HY_TYPE_ARRAY_ROW (hy_array_row_get_type())
G_DECLARE_FINAL_TYPE(HyArrayRow, hy_array_row, HY, ARRAY_ROW, GtkBox)

/* Remove the row when the document's model no longer has that variable in those slots. */
GtkWidget *hy_array_row_new(HyDocument *document, HySlotKind kind, const HyVariable *variable);
