/* A field for a name or an expression to plot. On Enter it is compiled in the background, and a mistake is
 * shown under the field.
 *
 * Signal: accepted (HyTermEntry *, const char *text, gpointer). The text may be empty. */
#pragma once

#include <gtk/gtk.h>

#include "app/explore/hy-explorer.h"

#define HY_TYPE_TERM_ENTRY (hy_term_entry_get_type())
G_DECLARE_FINAL_TYPE(HyTermEntry, hy_term_entry, HY, TERM_ENTRY, GtkBox)

/* Called on another thread, for each term of the text. */
typedef gboolean (*HyTermCheck)(const HyArcOrigin *origin, const char *term, GError **error);

/* Call once. `name` is the placeholder and the accessible name. */
void hy_term_entry_attach(HyTermEntry *self, HyExplorer *explorer, const char *name);
/* For terms that are not just any that can be plotted. */
void hy_term_entry_specialise(HyTermEntry *self, HyTermCheck check, const char *placeholder,
                              const char *help);
void hy_term_entry_set_text(HyTermEntry *self, const char *text);
