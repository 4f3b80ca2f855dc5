/* A row of a form, with a control that is bound to one key of the view. It shows what the key means, and
 * writes the key only when the user changes the control, so that a formula stays. It says what is wrong with
 * the key, and has a button that takes the key away. */
#pragma once

#include <adwaita.h>

#include "app/explore/hy-explorer.h"

typedef struct HyKeyRow HyKeyRow;

/* One sort of control. */
typedef struct {
  const char *signal; /* for a change */
  GtkWidget *(*create)(const HyKeyRow *row);
  void (*show)(const HyKeyRow *row, const HyView *view);
  /* The key's new value, which the caller frees. NULL removes the key. */
  char *(*read)(const HyKeyRow *row, const HyView *view);
} HyKeyControl;

/* For an enum, a gboolean, a double, a label, an HyColor, a font's family, a side of `size`, and its unit. */
extern const HyKeyControl hy_word_control, hy_flag_control, hy_number_control, hy_label_control,
    hy_color_control, hy_font_control, hy_side_control, hy_unit_control;

typedef struct {
  const char *key;
  const char *title; /* untranslated */
  const HyKeyControl *control;
  gsize offset, stride;       /* of the value in HyView; a key with a stride takes a number */
  const char *const *choices; /* of a word: untranslated, in the order of its enum, and ending in NULL */
  gboolean is_usually_on;
  struct {
    double least, most, step;
    guint digits;
    double unit; /* 0 is 1; the view has so many times the number that is shown */
  } number;
  const char *const *presets; /* or NULL: the keys that a change takes away */
} HyKeyRowSpec;

struct HyKeyRow {
  const HyKeyRowSpec *spec;
  guint number;
  /* Shown while the view has 0. */
  union {
    double number;
    HyColor color;
  } usual;

  HyExplorer *explorer;
  GtkWidget *widget, *control, *reset;
  GtkLabel *problem;
  gulong handler;
};

/* `title` may be NULL, for that of the spec, which is static. The row lasts as long as its `widget`, which is
 * floating and must not outlive the explorer. */
HyKeyRow *hy_key_row_new(HyExplorer *explorer, const HyKeyRowSpec *spec, guint number, const char *title);
/* Follows the explorer's view. */
void hy_key_row_show(const HyKeyRow *row);
