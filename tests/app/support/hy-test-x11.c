/* Reading pixels from the X server. */
#include "hy-test-x11.h"

#include <cairo-xlib.h>
#include <gdk/x11/gdkx.h>

#include "hy-test-gui.h"

G_GNUC_BEGIN_IGNORE_DEPRECATIONS
gulong hy_test_x11_window(GtkNative *native) {
  return gdk_x11_surface_get_xid(gtk_native_get_surface(native));
}

static Display *x11_display(void) {
  return gdk_x11_display_get_xdisplay(gdk_display_get_default());
}
G_GNUC_END_IGNORE_DEPRECATIONS

void hy_test_x11_to_window(GtkWidget *widget, double *x, double *y) {
  GtkNative *native = gtk_widget_get_native(widget);
  graphene_point_t point;
  double left, top;
  g_assert_true(gtk_widget_compute_point(widget, GTK_WIDGET(native), &GRAPHENE_POINT_INIT(*x, *y), &point));
  gtk_native_get_surface_transform(native, &left, &top);
  *x = (point.x + left) * gtk_widget_get_scale_factor(widget);
  *y = (point.y + top) * gtk_widget_get_scale_factor(widget);
}

cairo_surface_t *hy_test_capture(gpointer widget) {
  hy_test_wait_for_frame(widget);
  Display *display = x11_display();
  Window window = hy_test_x11_window(gtk_widget_get_native(widget));
  XWindowAttributes attributes;
  XGetWindowAttributes(display, window, &attributes);
  g_autoptr(cairo_surface_t) screen =
      cairo_xlib_surface_create(display, window, attributes.visual, attributes.width, attributes.height);

  double x = 0, y = 0;
  int scale = gtk_widget_get_scale_factor(widget);
  hy_test_x11_to_window(widget, &x, &y);
  cairo_surface_t *image = cairo_image_surface_create(
      CAIRO_FORMAT_RGB24, gtk_widget_get_width(widget) * scale, gtk_widget_get_height(widget) * scale);
  cairo_t *cr = cairo_create(image);
  cairo_set_source_surface(cr, screen, -(int)x, -(int)y);
  cairo_paint(cr);
  cairo_destroy(cr);
  cairo_surface_flush(image);
  return image;
}

static gsize pixel_count(cairo_surface_t *image) {
  return (gsize)cairo_image_surface_get_width(image) * cairo_image_surface_get_height(image);
}

/* Rows of four-byte pixels have no padding. */
static guint32 pixel_at(cairo_surface_t *image, gsize i) {
  return ((const guint32 *)cairo_image_surface_get_data(image))[i] & 0xffffff;
}

static gboolean is_near(guint32 a, guint32 b, guint tolerance) {
  for (int shift = 0; shift < 24; shift += 8)
    if (ABS((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)) > (int)tolerance)
      return FALSE;
  return TRUE;
}

guint hy_test_count_color(cairo_surface_t *image, guint32 color, guint tolerance) {
  guint count = 0;
  for (gsize i = 0, n = pixel_count(image); i < n; i++)
    count += is_near(pixel_at(image, i), color, tolerance);
  return count;
}

guint hy_test_count_differences(cairo_surface_t *a, cairo_surface_t *b) {
  g_assert_cmpint(cairo_image_surface_get_width(a), ==, cairo_image_surface_get_width(b));
  g_assert_cmpint(cairo_image_surface_get_height(a), ==, cairo_image_surface_get_height(b));
  guint count = 0;
  for (gsize i = 0, n = pixel_count(a); i < n; i++)
    count += pixel_at(a, i) != pixel_at(b, i);
  return count;
}

void hy_test_screenshot(gpointer widget, const char *name) {
  const char *folder = g_getenv("HYARC_SCREENSHOTS");
  if (!folder)
    return;
  g_autofree char *path = g_strdup_printf("%s/%s.png", folder, name);
  g_autoptr(cairo_surface_t) image = hy_test_capture(widget);
  g_assert_cmpint(cairo_surface_write_to_png(image, path), ==, CAIRO_STATUS_SUCCESS);
}
