/* Draws display lists, text included, with OpenGL 3.2 core or OpenGL ES 3.0. Every function needs the
 * renderer's context to be current. */
#pragma once

#include <gio/gio.h>

#include "render/hy-typesetter.h"

typedef struct HyGlRenderer HyGlRenderer;

/* NULL, with a G_IO_ERROR, if the context is too old: draw with cairo then. The typesetter must outlive the
 * renderer. */
HyGlRenderer *hy_gl_renderer_new(HyTypesetter *typesetter, GError **error);
void hy_gl_renderer_free(HyGlRenderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyGlRenderer, hy_gl_renderer_free)

/* Clears the bound framebuffer, whose size is the list's times its scale, and draws the list on it. It needs
 * no depth, stencil or multisampling. */
void hy_gl_renderer_draw(HyGlRenderer *renderer, const HyDisplayList *list);
