/* What colours stand for, and the bar that shows it. */
#pragma once

#include "plot/parts/hy-sheet.h"

/* These fill in the sheet's key: for curves, as the figure's `coloring` says; only if that is by trace; and
 * for cells, which have the whole ramp. */
void hy_color_key_choose(HySheet *sheet);
void hy_color_key_choose_for_fan(HySheet *sheet);
void hy_color_key_choose_for_cells(HySheet *sheet, HyRange values);

/* For a heat map beneath a portrait. Its range is set when that is drawn. */
void hy_color_key_choose_for_heat(HySheet *sheet, const HyPlaneLayer *layer);
/* Fills in a key with a column's modes. FALSE if the column is not a mode, or has too many values. */
gboolean hy_color_key_find_modes(const HySheet *sheet, guint column, HyColorKey *key);
/* Its name, or else its number. The caller frees it. */
char *hy_color_key_name_mode(const HyColorKey *key, guint mode);

/* The colour of a value on the bar. */
HyColor hy_color_key_color(const HySheet *sheet, double value);
/* Which of so many shades a value has, and the look of a shade. Each mode has one to itself. */
guint hy_color_key_find_shade(const HyColorKey *key, double value, guint n_shades);
HyLook hy_color_key_shade(const HySheet *sheet, const HyColorKey *key, guint shade, guint n_shades);

/* The room that the bar needs to the right of the panels; 0 if there is none. */
double hy_color_key_width(const HySheet *sheet, double height);
double hy_color_key_heat_width(const HySheet *sheet);
void hy_color_key_draw(const HySheet *sheet, const HyColorKey *key, HyRect room);
