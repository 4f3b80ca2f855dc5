/* Passing messages, which any widget can send up to its window. */
#pragma once

#include <gtk/gtk.h>

/* The action that shows one. Its parameter is a string of plain text. */
#define HY_TOAST_ACTION "toast.show"

/* From a dialog it goes to the window under it. It is lost if `widget` is NULL or in no window any more. */
void hy_toast(GtkWidget *widget, const char *format, ...) G_GNUC_PRINTF(2, 3);
