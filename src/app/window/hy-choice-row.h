/* A value of a model that has names, as a list to choose from; or one that is true or false, as a switch. */
#pragma once

#include <gtk/gtk.h>

#include "app/document/hy-document.h"

#define HY_TYPE_CHOICE_ROW (hy_choice_row_get_type())
G_DECLARE_FINAL_TYPE(HyChoiceRow, hy_choice_row, HY, CHOICE_ROW, GtkBox)

/* The row keeps no pointer to `variable`. Remove it when the document's model no longer has that one. */
HyChoiceRow *hy_choice_row_new(HyDocument *document, HySlotKind kind, const HyVariable *variable);
