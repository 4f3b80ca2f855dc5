/* A row of toggle buttons. It shows as many as there is room for, the first that is on before all others. */
#pragma once

#include <gtk/gtk.h>

#define HY_TYPE_BUTTON_ROW (hy_button_row_get_type())
G_DECLARE_FINAL_TYPE(HyButtonRow, hy_button_row, HY, BUTTON_ROW, GtkWidget)

/* `more`, which may be NULL, stands at the end while a button is left out. */
HyButtonRow *hy_button_row_new(GtkWidget *more);
void hy_button_row_append(HyButtonRow *self, GtkToggleButton *button);
