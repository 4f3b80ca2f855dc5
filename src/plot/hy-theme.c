#include "plot/hy-theme.h"

#include <math.h>

/* The hues follow Okabe and Ito's palette for colour-blind readers, with red kept for jumps. */
#define ON_WHITE                                                                                             \
  .background = 0xffffffff, .flow = 0x1764c0ff, .jump = 0xd7301fff, .slide = 0x009e73ff, .zeno = 0x7b3fa8ff, \
  .undefined = 0x5e5c6418, .highlight = 0xf5a800ff, .flow_set = 0xe1eefbff, .jump_set = 0xfde5dfff,          \
  .both_sets = 0xe2d5f0ff, .field = 0x93a9c2ff, .palette = {0x1764c0ff, 0xe69f00ff, 0x009e73ff, 0xcc79a7ff,  \
                                                            0x56b4e9ff, 0xb34700ff, 0x3d3846ff, 0xb8b060ff}, \
  .doubt = 0xa85400ff, .ramp_start = 0, .ramp_end = 0.88

static const HyTheme themes[] = {
    [HY_THEME_LIGHT] = {ON_WHITE, .text = 0x2e3036ff, .dim_text = 0x5c5f68ff, .frame = 0xa9acb3ff,
                        .grid = 0xe9eaedff, .pane = 0xf9fafbff},
    [HY_THEME_PRINT] = {ON_WHITE, .text = 0x000000ff, .dim_text = 0x222222ff, .frame = 0x555555ff,
                        .grid = 0xe6e6e6ff, .pane = 0xfafafaff},
    [HY_THEME_DARK] = {.background = 0x1e1e1eff,
                       .text = 0xeeeeecff,
                       .dim_text = 0xb6b7bbff,
                       .frame = 0x66686dff,
                       .grid = 0x323336ff,
                       .pane = 0x242426ff,
                       .flow = 0x62a8f5ff,
                       .jump = 0xff6f5eff,
                       .slide = 0x3fd6a4ff,
                       .zeno = 0xcf9ff5ff,
                       .undefined = 0xffffff14,
                       .highlight = 0xffc933ff,
                       .doubt = 0xffa348ff,
                       .flow_set = 0x1f2e40ff,
                       .jump_set = 0x422826ff,
                       .both_sets = 0x3d3152ff,
                       .field = 0x5b7390ff,
                       .palette = {0x62a8f5ff, 0xf0b030ff, 0x2fc79aff, 0xd070b0ff, 0xd8f0ffff, 0xd9682aff,
                                   0xfff27aff, 0x77767bff},
                       .ramp_start = 0.25,
                       .ramp_end = 1},
};

const HyTheme *hy_theme_get(HyThemeKind kind) {
  g_return_val_if_fail(kind < G_N_ELEMENTS(themes), &themes[HY_THEME_LIGHT]);
  return &themes[kind];
}

static HyColor to_grey(HyColor color) {
  double luma = 0.299 * hy_color_channel(color, 0) + 0.587 * hy_color_channel(color, 1) +
                0.114 * hy_color_channel(color, 2);
  return hy_color_from_rgba(luma, luma, luma, hy_color_channel(color, 3));
}

HyTheme hy_theme_without_color(const HyTheme *theme) {
  HyColor paper = to_grey(theme->background), ink = to_grey(theme->text);
  HyTheme grey = {
      .background = paper,
      .text = ink,
      .dim_text = to_grey(theme->dim_text),
      .frame = to_grey(theme->frame),
      .grid = to_grey(theme->grid),
      .pane = to_grey(theme->pane),
      .flow = ink,
      .jump = hy_color_mix(paper, ink, 0.72),
      .slide = hy_color_mix(paper, ink, 0.45),
      .zeno = hy_color_mix(paper, ink, 0.85),
      .undefined = to_grey(theme->undefined),
      .highlight = hy_color_mix(paper, ink, 0.35),
      .doubt = hy_color_mix(paper, ink, 0.6),
      /* D is hatched, and so needs no shade. */
      .flow_set = hy_color_mix(paper, ink, 0.1),
      .jump_set = paper,
      .both_sets = hy_color_mix(paper, ink, 0.1),
      .field = hy_color_mix(paper, ink, 0.42),
      .ramp_start = theme->ramp_start * 1.5,
      .ramp_end = theme->ramp_end * 0.95,
      .is_grey = TRUE,
  };
  for (guint i = 0; i < HY_PALETTE_SIZE; i++)
    grey.palette[i] = i % 2 == 0 ? ink : hy_color_mix(paper, ink, 0.45);
  return grey;
}

guint hy_palette_entry_of_mode(double value) {
  return (guint)fmod(value < 0 ? 2 - value : value, HY_PALETTE_SIZE);
}

HyColor hy_theme_ramp(const HyTheme *theme, double share) {
  return theme->is_grey ? hy_color_mix(0x000000ff, 0xe6e6e6ff, share) : hy_color_ramp(share);
}

HyColor hy_color_from_rgba(double red, double green, double blue, double alpha) {
  const double channels[] = {red, green, blue, alpha};
  HyColor color = 0;
  for (guint i = 0; i < 4; i++)
    color = color << 8 | (channels[i] > 0 ? (guint32)(MIN(channels[i], 1) * 255 + 0.5) : 0);
  return color;
}

HyColor hy_color_mix(HyColor from, HyColor to, double share) {
  double mixed[4];
  for (guint i = 0; i < 4; i++)
    mixed[i] = (1 - share) * hy_color_channel(from, i) + share * hy_color_channel(to, i);
  return hy_color_from_rgba(mixed[0], mixed[1], mixed[2], mixed[3]);
}

HyColor hy_color_ramp(double share) {
  /* Nine evenly spaced colours of viridis, by Smith and van der Walt (CC0). */
  static const HyColor stops[] = {0x440154ff, 0x472d7bff, 0x3b528bff, 0x2c728eff, 0x21918cff,
                                  0x28ae80ff, 0x5ec962ff, 0xaddc30ff, 0xfde725ff};
  const guint last = G_N_ELEMENTS(stops) - 1;
  double place = share > 0 ? MIN(share, 1) * last : 0;
  guint below = MIN((guint)place, last - 1);
  return hy_color_mix(stops[below], stops[below + 1], place - below);
}
