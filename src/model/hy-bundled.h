/* The models that are compiled into the programs. */
#pragma once

#include "syntax/hy-source.h"

typedef struct {
  char *name; /* "bouncing-ball" */
  char *title;
  char *description, *group; /* may be empty */
} HyBundledModel;

/* Every HyBundledModel, by group and then by title; none is compiled. The caller unrefs the array. */
GPtrArray *hy_bundled_list(void);
/* Its text, named "NAME.hyarc", or NULL if there is no such model. The caller unrefs it. */
HySource *hy_bundled_source(const char *name);
/* The bundled name that `name` may be a slip for, or NULL. The caller frees it. */
char *hy_bundled_nearest(const char *name);
