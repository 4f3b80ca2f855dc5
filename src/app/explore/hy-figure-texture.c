#include "app/explore/hy-figure-texture.h"

#include <glib/gi18n-lib.h>

#include "app/explore/hy-figure-copy.h"
#include "render/hy-export.h"

static void render_in_thread(GTask *task, gpointer unused, gpointer figure, GCancellable *cancellable) {
  GError *error = NULL;
  g_autoptr(GBytes) png = hy_export_to_bytes(figure, HY_IMAGE_PNG, &error);
  GdkTexture *texture = png ? gdk_texture_new_from_bytes(png, &error) : NULL;
  if (texture)
    g_task_return_pointer(task, texture, g_object_unref);
  else
    g_task_return_error(task, error);
}

void hy_figure_render_async(const HyFigure *figure, GAsyncReadyCallback done, gpointer data) {
  g_autoptr(GTask) task = g_task_new(NULL, NULL, done, data);
  g_task_set_task_data(task, hy_figure_copy(figure), (GDestroyNotify)hy_figure_copy_free);
  g_task_run_in_thread(task, render_in_thread);
}

GdkTexture *hy_figure_render_finish(GAsyncResult *result, GError **error) {
  return g_task_propagate_pointer(G_TASK(result), error);
}

static void on_drawn_for_clipboard(GObject *unused, GAsyncResult *result, gpointer data) {
  g_autoptr(HyDocument) document = data;
  g_autoptr(GError) error = NULL;
  g_autoptr(GdkTexture) texture = hy_figure_render_finish(result, &error);
  if (!texture) {
    hy_document_toast(document, _("Could not copy the figure: %s"), error->message);
    return;
  }
  gdk_clipboard_set_texture(gdk_display_get_clipboard(gdk_display_get_default()), texture);
  hy_document_toast(document, _("Copied the figure"));
}

void hy_figure_to_clipboard(const HyFigure *figure, HyDocument *document) {
  hy_figure_render_async(figure, on_drawn_for_clipboard, g_object_ref(document));
}
