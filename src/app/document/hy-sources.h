/* All that a model is opened from: its texts, and what HyEQ files leave to the user. */
#pragma once

#include <glib.h>

typedef struct {
  char *path;          /* or NULL */
  char *name;          /* what errors call a text that has no path */
  char *text;          /* NULL for a folder */
  GHashTable *unsaved; /* from the paths of other files to their text */

  /* The choices for a script. */
  guint call;           /* or 0 */
  GHashTable *supplied; /* from the names of missing values to expressions */
  char *initial_state;  /* or NULL */
} HySources;

/* With empty tables, which own their strings. */
HySources *hy_sources_new(void);
HySources *hy_sources_copy(const HySources *sources);
void hy_sources_free(HySources *sources);

gboolean hy_sources_has_choices(const HySources *sources);
void hy_sources_clear_choices(HySources *sources);
/* These two keep the choices under the key "script" of a workspace. The second says whether it took any. */
void hy_sources_store_choices(const HySources *sources, GVariantDict *workspace);
gboolean hy_sources_restore_choices(HySources *sources, GVariant *workspace);
