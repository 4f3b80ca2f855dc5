/* The colours of plots. The palettes can be told apart with any common kind of colour blindness. */
#pragma once

#include <glib.h>

/* 0xRRGGBBAA, not premultiplied. In a style, 0 leaves the choice to the theme. */
typedef guint32 HyColor;

typedef enum {
  HY_THEME_LIGHT,
  HY_THEME_DARK,
  HY_THEME_PRINT,
} HyThemeKind;

#define HY_PALETTE_SIZE 8

typedef struct {
  HyColor background, text, dim_text, frame, grid, pane;
  HyColor flow, jump, slide, zeno, undefined, highlight, doubt;
  HyColor flow_set, jump_set, both_sets, field;
  /* For runs, components and modes. The first is `flow`. */
  HyColor palette[HY_PALETTE_SIZE];
  /* The part of the colour ramp that stands out against the background. */
  double ramp_start, ramp_end;
  gboolean is_grey; /* the palette is then two shades in turn */
} HyTheme;

/* A static table. */
const HyTheme *hy_theme_get(HyThemeKind kind);
HyTheme hy_theme_without_color(const HyTheme *theme);
/* From dark violet at 0 through teal to yellow at 1, rising evenly in lightness. */
HyColor hy_color_ramp(double share);
/* That ramp, or one from black to a light grey if the theme has no colour. */
HyColor hy_theme_ramp(const HyTheme *theme, double share);
HyColor hy_color_mix(HyColor from, HyColor to, double share);
/* Channels from 0 to 1. */
HyColor hy_color_from_rgba(double red, double green, double blue, double alpha);

/* Channel 0 is red and 3 is alpha; the result is from 0 to 1. */
static inline double hy_color_channel(HyColor color, guint channel) {
  return ((color >> (24 - 8 * channel)) & 0xff) / 255.0;
}

static inline HyColor hy_color_fade(HyColor color, double opacity) {
  return (color & 0xffffff00) | (guint32)((color & 0xff) * opacity + 0.5);
}

/* The palette's entry for a mode's whole value. Negative values start from pink, since the last entry
 * is too like the second for a relay's -1 and 1. */
guint hy_palette_entry_of_mode(double value);
