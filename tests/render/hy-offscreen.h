/* OpenGL with no display, through Mesa's surfaceless EGL platform. */
#pragma once

#include "render/hy-gl.h"

typedef struct HyOffscreen HyOffscreen;

/* Makes its context current. Aborts, saying why, if there is none to be had. */
HyOffscreen *hy_offscreen_new(HyTypesetter *typesetter, gboolean embedded);
void hy_offscreen_free(HyOffscreen *offscreen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyOffscreen, hy_offscreen_free)

/* Returns when the frame is finished. */
void hy_offscreen_draw(HyOffscreen *offscreen, const HyDisplayList *list);
/* The last frame as a new image, which the caller destroys. */
cairo_surface_t *hy_offscreen_read(HyOffscreen *offscreen);
