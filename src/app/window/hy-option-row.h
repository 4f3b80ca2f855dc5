/* One span or solver option: its title, a control that suits it, and a reset. */
#pragma once

#include <gtk/gtk.h>

#include "app/document/hy-document.h"

#define HY_TYPE_OPTION_ROW (hy_option_row_get_type())
G_DECLARE_FINAL_TYPE(HyOptionRow, hy_option_row, HY, OPTION_ROW, GtkBox)

GtkWidget *hy_option_row_new(HyDocument *document, HyOption option);
