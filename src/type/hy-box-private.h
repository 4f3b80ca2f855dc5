/* Building boxes. Every function takes over the boxes that it is given. */
#pragma once

#include "type/hy-box.h"
#include "type/hy-noad-private.h"

#define HY_RULE_THICKNESS 0.055

/* Turns text into glyphs, and remembers them. */
typedef struct HyShaper HyShaper;

HyShaper *hy_shaper_new(void);
void hy_shaper_free(HyShaper *shaper);

HyBox *hy_box_new(void);
void hy_box_free(HyBox *box);
/* As high and as deep as its ink. */
HyBox *hy_box_glyphs(HyShaper *shaper, const char *text, const char *family, HyFace face);
/* For a box of glyphs. Text fonts pad their signs, each in its own way, and a formula has its own spaces. */
HyBox *hy_box_trim(HyBox *sign);
/* Puts `box` with the start of its baseline at (x, y), and grows to hold it. */
void hy_box_place(HyBox *parent, HyBox *box, double x, double y, double scale);
void hy_box_append(HyBox *row, HyBox *box);
void hy_box_append_space(HyBox *row, double width);

void hy_box_add_rule(HyBox *box, double x, double y, double width, double height);
/* One of ( [ { | ‖ ⌊ ⌈ ⟨ or their mates, reaching so far above and below the axis. */
HyBox *hy_box_fence(gunichar fence, double reach);
/* `degree` may be NULL. */
HyBox *hy_box_root(HyBox *body, HyBox *degree, double degree_scale);
HyBox *hy_box_accent(HyBox *base, HyAccentShape shape, gboolean is_wide);

/* `family` may be NULL. */
HyBox *hy_box_from_noad(HyShaper *shaper, const HyNoad *list, const char *family, gboolean is_bold,
                        gboolean is_displayed);
