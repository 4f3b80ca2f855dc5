#include "hy-offscreen.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>

struct HyOffscreen {
  EGLDisplay display;
  EGLContext context;
  GLuint framebuffer, renderbuffer;
  int width, height;
  HyGlRenderer *renderer;
};

HyOffscreen *hy_offscreen_new(HyTypesetter *typesetter, gboolean embedded) {
  HyOffscreen *offscreen = g_new0(HyOffscreen, 1);
  offscreen->display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
  if (!eglInitialize(offscreen->display, NULL, NULL))
    g_error("There is no surfaceless EGL display. Install Mesa's EGL and its software renderer.");
  const EGLint core[] = {EGL_CONTEXT_MAJOR_VERSION,
                         3,
                         EGL_CONTEXT_MINOR_VERSION,
                         3,
                         EGL_CONTEXT_OPENGL_PROFILE_MASK,
                         EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                         EGL_NONE};
  const EGLint es[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
  eglBindAPI(embedded ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
  offscreen->context =
      eglCreateContext(offscreen->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, embedded ? es : core);
  if (!offscreen->context ||
      !eglMakeCurrent(offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, offscreen->context))
    g_error("EGL gives no context (error 0x%x).", eglGetError());
  g_assert_cmpint(epoxy_is_desktop_gl(), ==, !embedded);

  glGenFramebuffers(1, &offscreen->framebuffer);
  glGenRenderbuffers(1, &offscreen->renderbuffer);
  g_autoptr(GError) error = NULL;
  offscreen->renderer = hy_gl_renderer_new(typesetter, &error);
  g_assert_no_error(error);
  return offscreen;
}

void hy_offscreen_free(HyOffscreen *offscreen) {
  hy_gl_renderer_free(offscreen->renderer);
  glDeleteFramebuffers(1, &offscreen->framebuffer);
  glDeleteRenderbuffers(1, &offscreen->renderbuffer);
  eglMakeCurrent(offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(offscreen->display, offscreen->context);
  g_free(offscreen);
}

void hy_offscreen_draw(HyOffscreen *offscreen, const HyDisplayList *list) {
  int width = (int)ceil(list->width * list->scale), height = (int)ceil(list->height * list->scale);
  if (width != offscreen->width || height != offscreen->height) {
    offscreen->width = width;
    offscreen->height = height;
    glBindRenderbuffer(GL_RENDERBUFFER, offscreen->renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
    glBindFramebuffer(GL_FRAMEBUFFER, offscreen->framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, offscreen->renderbuffer);
  }
  hy_gl_renderer_draw(offscreen->renderer, list);
  glFinish();
  g_assert_cmphex(glGetError(), ==, GL_NO_ERROR);
}

cairo_surface_t *hy_offscreen_read(HyOffscreen *offscreen) {
  int width = offscreen->width, height = offscreen->height;
  g_autofree guint8 *bytes = g_malloc((gsize)4 * width * height);
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
  guint32 *pixels = (guint32 *)cairo_image_surface_get_data(image);
  for (int y = 0; y < height; y++) {
    for (int x = 0; x < width; x++) {
      const guint8 *rgba = bytes + 4 * ((height - 1 - y) * width + x);
      pixels[y * width + x] = (guint32)rgba[3] << 24 | rgba[0] << 16 | rgba[1] << 8 | rgba[2];
    }
  }
  cairo_surface_mark_dirty(image);
  return image;
}
