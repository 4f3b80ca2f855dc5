#include "app/window/hy-appearance.h"

#include <epoxy/gl.h>
#include <gtk/gtk.h>

/* Each folder of ui/ may have a style sheet. */
static void load_styles(const char *base) {
  g_auto(GStrv) folders = g_resources_enumerate_children(base, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  for (char **folder = folders; *folder; folder++) {
    g_autofree char *path = g_build_path("/", base, *folder, "style.css", NULL);
    if (!g_resources_get_info(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL, NULL, NULL))
      continue;
    g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
    gtk_css_provider_load_from_resource(provider, path);
    gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(provider),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  }
}

/* Where OpenGL is done in software, GTK takes five times as long over a frame with it as with cairo, and
 * still prefers it. Only the driver's name tells. The plots keep OpenGL: with cairo a frame takes up to a
 * third longer. */
static void choose_widget_renderer(void) {
  if (g_getenv("GSK_RENDERER"))
    return;
  g_autoptr(GdkGLContext) context = gdk_display_create_gl_context(gdk_display_get_default(), NULL);
  if (!context || !gdk_gl_context_realize(context, NULL))
    return;
  gdk_gl_context_make_current(context);
  const char *name = (const char *)glGetString(GL_RENDERER);
  if (name && (strstr(name, "llvmpipe") || strstr(name, "softpipe")))
    g_setenv("GSK_RENDERER", "cairo", TRUE);
  gdk_gl_context_clear_current();
}

/* Without a compositor, the strip beside a popover's arrow would be black. */
static gboolean remove_arrow(GSignalInvocationHint *hint, guint count, const GValue *values, gpointer data) {
  GtkWidget *widget = g_value_get_object(&values[0]);
  if (GTK_IS_POPOVER(widget) && !gdk_display_is_composited(gtk_widget_get_display(widget)))
    gtk_popover_set_has_arrow(GTK_POPOVER(widget), FALSE);
  return TRUE;
}

void hy_appearance_set_up(const char *resource_base) {
  load_styles(resource_base);
  choose_widget_renderer();
  g_autoptr(GTypeClass) widgets = g_type_class_ref(GTK_TYPE_WIDGET);
  g_signal_add_emission_hook(g_signal_lookup("realize", G_TYPE_FROM_CLASS(widgets)), 0, remove_arrow, NULL,
                             NULL);
}
