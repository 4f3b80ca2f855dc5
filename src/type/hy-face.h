/* The cuts of a font family. */
#pragma once

/* Flags. */
typedef enum {
  HY_FACE_UPRIGHT = 0,
  HY_FACE_ITALIC = 1 << 0,
  HY_FACE_BOLD = 1 << 1,
  /* These choose a family of their own. */
  HY_FACE_SANS = 1 << 2,
  HY_FACE_MONO = 1 << 3,
  HY_FACE_ORNATE = 1 << 4, /* has the calligraphic and blackboard letters */
} HyFace;
