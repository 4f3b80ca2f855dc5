/* Sets notation, and remembers what it has set. Keep one for as long as there are frames to draw. It stays on
 * the thread that made it. */
#pragma once

#include "type/hy-box.h"

typedef struct HyTypesetter HyTypesetter;

HyTypesetter *hy_typesetter_new(void);
void hy_typesetter_free(HyTypesetter *typesetter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyTypesetter, hy_typesetter_free)

typedef struct {
  const char *notation; /* of hy-label.h */
  const char *font;     /* NULL for the usual one */
  gboolean is_bold, is_formula;
} HyTypeRequest;

/* The box serves every size. It is good until the next call. */
const HyBox *hy_typesetter_set(HyTypesetter *typesetter, HyTypeRequest request);
