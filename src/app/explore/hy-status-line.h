/* The text under a plot. What is too long for one line takes two in smaller type. Its height is the same for
 * any text, so the plot stays still. */
#pragma once

#include <gtk/gtk.h>

typedef enum {
  HY_STATUS_READOUT, /* values, with an em space between them */
  HY_STATUS_NOTE,
  HY_STATUS_HINT, /* left out where it would be cut short */
  HY_STATUS_WARNING,
} HyStatusKind;

#define HY_TYPE_STATUS_LINE (hy_status_line_get_type())
G_DECLARE_FINAL_TYPE(HyStatusLine, hy_status_line, HY, STATUS_LINE, GtkWidget)

/* `text` may be NULL. */
void hy_status_line_show(HyStatusLine *self, HyStatusKind kind, const char *text);
