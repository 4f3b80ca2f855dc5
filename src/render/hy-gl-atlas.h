/* A texture that keeps the texts of recent frames, each drawn once by cairo. Private to this folder. */
#pragma once

#include <epoxy/gl.h>

#include "render/hy-typesetter.h"

#define HY_ATLAS_SIDE 2048

typedef struct HyAtlas HyAtlas;

/* In device pixels. */
typedef struct {
  HyRect rect;    /* in the texture */
  HyPoint origin; /* of the baseline, from the rectangle's corner */
} HyAtlasEntry;

HyAtlas *hy_atlas_new(HyTypesetter *typesetter);
void hy_atlas_free(HyAtlas *atlas);

GLuint hy_atlas_texture(const HyAtlas *atlas);
/* Adds the text if it is new. NULL if the atlas is full: draw what uses it, clear it, and ask again. */
const HyAtlasEntry *hy_atlas_find(HyAtlas *atlas, const HyDisplayList *list, const HyItem *item);
void hy_atlas_clear(HyAtlas *atlas);

/* A new texture, bound, that shows its pixels unblended. They are cairo's ARGB32, or NULL. */
GLuint hy_gl_texture_new(int width, int height, const void *pixels);
