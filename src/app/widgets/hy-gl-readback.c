#include "app/widgets/hy-gl-readback.h"

#include <epoxy/gl.h>

static gboolean is_painted_by_cairo(GtkWidget *widget) {
  return GSK_IS_CAIRO_RENDERER(gtk_native_get_renderer(gtk_widget_get_native(widget)));
}

static cairo_surface_t *read_pixels(int width, int height) {
  static const cairo_user_data_key_t owner;
  guchar *pixels = g_malloc_n(height, 4 * (gsize)width);
  glPixelStorei(GL_PACK_INVERT_MESA, GL_TRUE);
  glReadPixels(0, 0, width, height, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, pixels);
  glPixelStorei(GL_PACK_INVERT_MESA, GL_FALSE);
  cairo_surface_t *image =
      cairo_image_surface_create_for_data(pixels, CAIRO_FORMAT_RGB24, width, height, 4 * width);
  cairo_surface_set_user_data(image, &owner, pixels, g_free);
  return image;
}

gboolean hy_gl_area_read_back(GtkGLArea *area, GtkSnapshot *snapshot) {
  GtkWidget *widget = GTK_WIDGET(area);
  int scale = gtk_widget_get_scale_factor(widget);
  int width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
  if (!is_painted_by_cairo(widget) || width == 0 || height == 0)
    return FALSE;
  gtk_gl_area_make_current(area);
  if (!epoxy_is_desktop_gl() || !epoxy_has_gl_extension("GL_MESA_pack_invert"))
    return FALSE;

  gboolean handled;
  gtk_gl_area_attach_buffers(area);
  glViewport(0, 0, width * scale, height * scale);
  g_signal_emit_by_name(area, "render", gtk_gl_area_get_context(area), &handled);
  cairo_surface_t *image = read_pixels(width * scale, height * scale);
  cairo_surface_set_device_scale(image, scale, scale);

  cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, width, height));
  cairo_set_source_surface(cr, image, 0, 0);
  cairo_paint(cr);
  cairo_destroy(cr);
  cairo_surface_destroy(image);
  return TRUE;
}
