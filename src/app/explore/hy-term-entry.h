/* A field for a name or an expression to plot. On Enter it is compiled in the background, and a mistake is
 * shown under the field.
 *
 * Signal: accepted (HyTermEntry *, const char *text, gpointer). The text may be empty. */
#pragma once

#include <gtk/gtk.h>

#include "app/explore/hy-explorer.h"

#define HY_TYPE_TERM_ENTRY (hy_term_entry_get_type())
G_DECLARE_FINAL_TYPE(HyTermEntry, hy_term_entry, HY, TERM_ENTRY, GtkBox)

/* Call once. `name` is the placeholder and the accessible name. */
void hy_term_entry_attach(HyTermEntry *self, HyExplorer *explorer, const char *name);
void hy_term_entry_set_text(HyTermEntry *self, const char *text);
