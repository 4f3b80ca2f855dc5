/* The shaders. There is one for each kind of shape, since without a graphics card a pixel pays for every
 * branch. Private to this folder. */
#pragma once

#include <epoxy/gl.h>
#include <gio/gio.h>

/* With the meaning of each one's `shape` uniform, in device pixels. */
typedef enum {
  HY_PROGRAM_FLAT,
  HY_PROGRAM_LINE,   /* the reach of the line */
  HY_PROGRAM_DASHED, /* the same, and the lengths of a dash and of its gap */
  HY_PROGRAM_MARKER, /* the radius, the inner radius, and 0 for round, 1 for a square, 2 for a diamond */
  HY_PROGRAM_IMAGE,
  HY_N_PROGRAMS,
} HyProgramKind;

typedef struct {
  GLuint id;
  GLint size, color, shape; /* the places of its uniforms */
} HyProgram;

gboolean hy_program_build(HyProgram *program, HyProgramKind kind, GError **error);
