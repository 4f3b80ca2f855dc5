/* Keeps within the leak checker's sight what GtkSourceView loses. A suppression cannot name these, since the
 * stack of an allocation ends at g_malloc(). Compile it into each test program that opens the editor. */
#include <gtksourceview/gtksource.h>

#ifdef __SANITIZE_ADDRESS__

/* GtkSourceView 5.6 loses a font description and two empty arrays with each view that it frees. */
static GSList *volatile kept_views;
static void (*construct_view)(GObject *view);

static void construct_and_keep(GObject *view) {
  construct_view(view);
  kept_views = g_slist_prepend(kept_views, g_object_ref(view));
}

static gboolean keep_views(gpointer data) {
  GObjectClass *class = g_type_class_ref(GTK_SOURCE_TYPE_VIEW);
  construct_view = class->constructed;
  class->constructed = construct_and_keep;
  return G_SOURCE_REMOVE;
}

/* The class needs GTK, which is running by the time that the main loop is. */
__attribute__((constructor)) static void install(void) {
  g_idle_add_full(G_PRIORITY_HIGH, keep_views, NULL, NULL);
}

#endif
